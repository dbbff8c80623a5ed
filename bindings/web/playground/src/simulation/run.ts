// A scene that is being run, a tick at a time.

import {
  CommandConsole,
  Replay,
  type Reply,
  Script,
  World,
  type WorldOptions,
  WoundlineError,
} from "woundline";
import { fileKey, type Position, SCENARIO, type Scene, SETTINGS } from "../scene/scene";
import type { Problem } from "./protocol";

/** An error, with the file whose line it names. */
class InFile extends Error {
  readonly problem: Problem;

  constructor(error: unknown, file: string) {
    super();
    this.problem = problemOf(error, file);
  }
}

export function problemOf(error: unknown, file?: string): Problem {
  if (error instanceof InFile) {
    return error.problem;
  }
  if (!(error instanceof WoundlineError)) {
    return { reason: error instanceof Error ? error.message : String(error) };
  }
  const { line, start, end, file: named } = error.place ?? {};
  return { reason: error.reason, file: named === undefined ? file : fileKey(named), line, start, end };
}

function inFile<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new InFile(error, file);
  }
}

/** Is shown the world after each tick and each command, before its events are cleared. */
export type Observer = (run: Run, reply?: Reply) => void;

export class Run {
  readonly world: World;
  readonly usedFiles = new Set<string>();
  step = 0;
  isOver = false;
  /** What ended it early. */
  problem: Problem | undefined;

  readonly #console = new CommandConsole();
  readonly #source: Script | Replay;
  readonly #name: string;
  #next = 0;
  #wait = { line: 0, ticks: 0, left: 0 };

  /** It throws if the scene cannot start. */
  constructor(scene: Scene, options: WorldOptions = {}) {
    const read = (path: string): Uint8Array | undefined => {
      this.usedFiles.add(fileKey(path));
      return scene.files.get(fileKey(path));
    };
    const world = inFile(SETTINGS, () => new World({ settings: scene.settings, ...options }));
    this.world = world;
    this.#name = scene.replay ?? SCENARIO;
    try {
      this.#source = inFile(this.#name, () =>
        scene.replay === undefined
          ? new Script(world, scene.scenario, read)
          : new Replay(read(scene.replay) ?? "", world),
      );
    } catch (error) {
      world.free();
      throw error;
    }
  }

  /** The simulated time that it will take, which a replay does not tell. */
  get seconds(): number | undefined {
    return this.#source instanceof Script ? this.#source.seconds : undefined;
  }

  get position(): Position {
    const { line, ticks, left } = this.#wait;
    const rate = this.world.tickRate;
    return left > 0 ? { line, waited_s: (ticks - left) / rate, left_s: left / rate } : undefined;
  }

  get replay(): Replay | undefined {
    return this.#source instanceof Replay ? this.#source : undefined;
  }

  /** Runs the commands that are due, up to the next `wait`. */
  runCommands(observe?: Observer): void {
    const script = this.#source;
    while (script instanceof Script && this.#wait.left === 0 && !this.isOver) {
      if (this.#next === script.length) {
        this.isOver = true;
        return;
      }
      try {
        const reply = this.#console.runCommand(this.world, script, this.#next);
        this.#wait = { line: script.line(this.#next++), ticks: reply.wait_ticks, left: reply.wait_ticks };
        observe?.(this, reply);
      } catch (error) {
        this.#fail(error);
      }
      this.world.clearEvents();
    }
  }

  /** Runs one tick, and the commands after it. */
  advance(observe?: Observer): void {
    if (this.#source instanceof Replay) {
      try {
        this.isOver = !this.#source.step(this.world);
      } catch (error) {
        this.#fail(error);
      }
    } else {
      this.world.step();
      this.#wait.left--;
    }
    this.step++;
    observe?.(this);
    this.world.clearEvents();
    this.runCommands(observe);
  }

  /** Runs a line that is no part of the scene. It throws if the line is refused. */
  tryLine(line: string): void {
    this.#console.run(this.world, line);
  }

  free(): void {
    this.#source.free();
    this.#console.free();
    this.world.free();
  }

  #fail(error: unknown): void {
    this.problem = problemOf(error, this.#name);
    this.isOver = true;
  }
}
