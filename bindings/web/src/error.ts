/** What kind of mistake an error tells of. Later releases may add kinds. */
export type ErrorKind =
  | "stale_id"
  | "not_finite"
  | "out_of_range"
  | "unknown_name"
  | "syntax"
  | "limit"
  | "anatomy"
  | "not_applicable"
  | "unavailable"
  | "corrupt"
  | "refused";

/** Where in a text an error is. */
export interface ErrorPlace {
  /** The file, if it is another than the text that was handed over. */
  file?: string;
  /** Counted from 1. */
  line: number;
  /** The whole line. */
  text: string;
  /** `text.slice(start, end)` is at fault. */
  start: number;
  end: number;
}

/** A call was refused, and changed nothing. */
export class WoundlineError extends Error {
  override readonly name: string = "WoundlineError";
  readonly kind: ErrorKind;
  /** The message without its file and line. */
  readonly reason: string;
  readonly place: ErrorPlace | undefined;

  constructor(message: string, kind: ErrorKind, reason: string = message, place?: ErrorPlace) {
    super(message);
    this.kind = kind;
    this.reason = reason;
    this.place = place;
  }
}
