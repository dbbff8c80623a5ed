/**
 * Damage for multiplayer games. Await `init()` once, and then make a `World`.
 *
 * @module
 */

import { WoundlineError } from "./error.js";
import type { Bytes, ClientOptions, WorldOptions } from "./types/index.js";
import load, * as wasm from "./wasm/woundline.js";

export type { ErrorKind, ErrorPlace } from "./error.js";
export type { Field, Instances } from "./instances.js";
export type * from "./types/index.js";
export type { Snapshot } from "./wasm/woundline.js";
export { Replay, Script, Server } from "./wasm/woundline.js";
export { WoundlineError };

/** Where the WebAssembly is, or the WebAssembly itself. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;
let isLoaded = false;

async function loadFrom(source: WasmSource): Promise<void> {
  // Node's `fetch` reads no files. An `import` of this module would trouble bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  const isFile =
    files !== undefined &&
    (source instanceof URL
      ? source.protocol === "file:"
      : typeof source === "string" && !/^\w{2,}:/.test(source));
  await load({ module_or_path: isFile ? await files.readFile(source as string | URL) : source });
  isLoaded = true;
}

/**
 * Loads the WebAssembly, by default from beside this file. Call it once in each page or worker;
 * later calls do nothing.
 */
export default function init(source?: WasmSource): Promise<void> {
  loading ??= loadFrom(source ?? new URL("./wasm/woundline_bg.wasm", import.meta.url)).catch(
    (cause: unknown) => {
      loading = undefined;
      const why = `cannot load Woundline's WebAssembly${cause instanceof WebAssembly.CompileError ? ", which needs SIMD" : ""}: ${String(cause)}`;
      throw Object.assign(new WoundlineError(why, "unavailable"), { cause });
    },
  );
  return loading;
}

function checkLoaded(): void {
  if (!isLoaded) {
    throw new WoundlineError("Woundline is not loaded yet: `await init()` first", "unavailable");
  }
}

/** What `selfTest` checked. */
export interface SelfTest {
  /** The kinds of vector instructions with which it ran. */
  simd: string[];
  /** It rises with each release whose results differ from the last one's. */
  simulation_version: number;
}

/**
 * Checks that this machine gives the same bits as every other, as multiplayer, saves and replays
 * need. It takes about a second, and throws if there is a difference.
 */
export function selfTest(): SelfTest {
  checkLoaded();
  return { simd: wasm.selfTest(), simulation_version: wasm.simulationVersion() };
}

/** A simulation, in 2D or 3D. A point is `[x, y]` or `[x, y, z]`, to suit it. */
export class World extends wasm.World {
  /** A 2D world of air. `newLevel` and `loadMap` can make it 3D. */
  constructor(options?: WorldOptions) {
    checkLoaded();
    super(options);
  }
}

/** A kind of creature, to spawn bodies from. */
export class Creature extends wasm.Creature {
  /** The preset `human`, `action` or `classic`; or, with `file`, a creature file under this name. */
  constructor(name: string, file?: Bytes) {
    checkLoaded();
    super(name, file);
  }
}

/** Runs the command language of scenario files. */
export class CommandConsole extends wasm.CommandConsole {
  constructor() {
    checkLoaded();
    super();
  }
}

/** A copy of a server's world, which flies the shards itself. It has no socket and no clock. */
export class Client extends wasm.Client {
  constructor(options?: ClientOptions) {
    checkLoaded();
    super(options);
  }
}
