import type { WoundlineError } from "../error.js";

/** A line of `woundline run --json`, with the sentence that the timeline has for it. */
export interface ConsoleRecord {
  /** The simulated seconds. */
  t: number;
  event: string;
  sentence: string;
  [field: string]: unknown;
}

/** What a `save` command wrote, for the caller to store. */
export interface SavedFile {
  path: string;
  bytes: Uint8Array;
}

/** What one command did. */
export interface Reply {
  records: ConsoleRecord[];
  /** The ticks to run before the next command. */
  wait_ticks: number;
  /** For an `expect` that did not hold, what was found instead. */
  unmet?: WoundlineError;
  saved?: SavedFile;
}

/** What a whole text did. */
export interface Outcome {
  records: ConsoleRecord[];
  unmet: WoundlineError[];
  saved: SavedFile[];
}

/** Where a replay first differed from its recording. */
export interface Divergence {
  tick: number;
  subsystems: string[];
}
