/** Everything that decides a run. Each tab of the playground makes one. */
export interface Scene {
  scenario: string;
  settings: string;
  /** By `fileKey`. */
  files: ReadonlyMap<string, Uint8Array>;
  /** One of the files, which is played in place of the scenario. */
  replay?: string;
}

export const SCENARIO = "scenario.wl";
export const SETTINGS = "settings.toml";

/** A dropped file has no folder, so a path finds a file by its last word. */
export function fileKey(path: string): string {
  return (path.split(/[\\/]/).at(-1) ?? "").toLowerCase();
}

/** A file's name as a scenario can have it, between quotes. */
export function safeName(name: string): string {
  return fileKey(name).replace(/["#\p{Cc}\p{Zl}\p{Zp}]/gu, "_");
}

/** A point as a scenario has it. */
export function pointText(point: readonly number[]): string {
  return point.map((each) => Number(each.toFixed(3)) + 0).join(",");
}

/** Where a run is in its scenario: within the `wait` on this line, or else past the end. */
export type Position = { line: number; waited_s: number; left_s: number } | undefined;

/** The scenario with a command at that moment, which splits its `wait` in two. */
export function withCommand(scenario: string, position: Position, command: string): string {
  const lines = scenario.trimEnd().split(/\r\n|\r|\n/);
  if (position === undefined) {
    return [...lines, command, "wait 600", ""].join("\n");
  }
  // Rounded up, since a wait of a little less would lose a tick.
  const wait = (seconds: number): string => `wait ${Math.ceil(seconds * 1e4 - 1e-6) / 1e4}`;
  const old = lines[position.line - 1] ?? "";
  const comment = old.match(/\s*#.*/)?.[0] ?? "";
  const parts =
    position.waited_s > 0
      ? [wait(position.waited_s), command, wait(position.left_s) + comment]
      : [command, old];
  return [...lines.toSpliced(position.line - 1, 1, ...parts), ""].join("\n");
}
