// Messages that stay on screen until they are dismissed.

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  isError: boolean;
  /** Shown beside the text, to be copied. */
  link?: string;
}

const MAX_NOTICES = 4;

export const notices = signal<readonly Notice[]>([]);

export function notify(notice: Notice): void {
  const isReplaced = (other: Notice): boolean => other.text === notice.text || other.link !== undefined;
  notices.value = [...notices.peek().filter((other) => !isReplaced(other)), notice].slice(-MAX_NOTICES);
}

export function complain(text: string): void {
  notify({ text, isError: true });
}

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
