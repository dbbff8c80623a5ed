// The command line, whose files and hashes the package must match. `npm test` builds it first.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export function inRepository(path: string): string {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

/** Runs `woundline` with `--json`, and returns its records. */
export function native(words: string[], input = ""): Record<string, unknown>[] {
  const program = process.env.WOUNDLINE ?? inRepository("target/debug/woundline");
  const { status, stdout, stderr, error } = spawnSync(program, [...words, "--json"], {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (status !== 0) {
    throw new Error(`woundline ${words.join(" ")} failed: ${error ?? stderr}`);
  }
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function nativeHash(words: string[], input = ""): unknown {
  return native(words, input).findLast((record) => "hash" in record)?.hash;
}
