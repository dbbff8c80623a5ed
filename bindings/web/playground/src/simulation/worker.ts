// The simulation's thread. It runs a scene once to survey it, and then again as far as the page wants to see.

import { expose } from "comlink";
import init, { type SelfTest, selfTest } from "woundline";
import type { Position, Scene } from "../scene/scene";
import { frameOf } from "./frame";
import { type Furnishing, furnish } from "./furnish";
import { inSpace } from "./paths";
import { outlooks, Tally } from "./prognosis";
import type { Answer, Examination, Frame, Known, Odds, Outlook, Survey } from "./protocol";
import { type Observer, problemOf, Run } from "./run";
import { Surveyor } from "./surveyor";

/** How long it works before it looks for a request to stop. */
const SLICE_MS = 40;

let loaded: { scene: Scene; surveyor: Surveyor; id: string; run: Run | undefined } | undefined;
let queue: Promise<unknown> = Promise.resolve();
let isStopping = false;

/** Requests take turns, since each may move the run. */
function inTurn<T>(work: () => T | Promise<T>): Promise<Answer<T>> {
  const answer = queue.then(async (): Promise<Answer<T>> => {
    try {
      await init();
      isStopping = false;
      return { value: await work() };
    } catch (error) {
      return { problem: problemOf(error) };
    }
  });
  queue = answer;
  return answer;
}

function breathe(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

async function runTo(run: Run, step: number, observe?: Observer, onSlice?: () => void): Promise<void> {
  run.runCommands(observe);
  let due = performance.now() + SLICE_MS;
  while (run.step < step && !run.isOver && !isStopping) {
    run.advance(observe);
    if (run.step % 16 === 0 && performance.now() > due) {
      onSlice?.();
      await breathe();
      due = performance.now() + SLICE_MS;
    }
  }
}

async function withRun<T>(run: Run, work: (run: Run) => Promise<T>): Promise<T> {
  try {
    return await work(run);
  } finally {
    run.free();
  }
}

function current(): NonNullable<typeof loaded> {
  if (loaded === undefined) {
    throw new Error("no scene is loaded");
  }
  return loaded;
}

function forgetRun(): void {
  loaded?.run?.free();
  loaded &&= { ...loaded, run: undefined };
}

/** Going back runs the scene again from its start, which gives the same bits. */
async function seek(step: number): Promise<Run> {
  if ((current().run?.step ?? 0) > step) {
    forgetRun();
  }
  const run = current().run ?? new Run(current().scene);
  current().run = run;
  await runTo(run, step);
  return run;
}

const api = {
  /** A scene that cannot start leaves the last one loaded. */
  load: (scene: Scene, onProgress: (seconds: number, total?: number) => void): Promise<Answer<Survey>> =>
    inTurn(() =>
      withRun(new Run(scene), async (run) => {
        const surveyor = new Surveyor();
        await runTo(run, Infinity, surveyor.observe, () =>
          onProgress(run.step / run.world.tickRate, run.seconds),
        );
        const survey = surveyor.finish(run, !run.isOver);
        forgetRun();
        loaded = { scene, surveyor, id: String(Math.random()), run: undefined };
        return survey;
      }),
    ),

  /** Ends the work in hand early. It does not wait its turn. */
  stop: (): void => {
    isStopping = true;
  },

  /** Tries a scene up to its first `wait`, without loading it. */
  check: (scene: Scene): Promise<Answer<Furnishing | undefined>> =>
    inTurn(() =>
      withRun(new Run(scene, { particles: false }), async (run) => {
        await runTo(run, 0);
        if (run.problem) {
          throw new Error(run.problem.reason);
        }
        const [first] = run.world.bodies();
        const feet = run.world.is3d && first !== undefined && run.world.body(first).position;
        return feet ? furnish(run.world, inSpace(feet)) : undefined;
      }),
    ),

  frame: (step: number, known: Known): Promise<Answer<Frame>> =>
    inTurn(async () => {
      const run = await seek(step);
      const { id, surveyor } = current();
      const name = (steps: number[]): string => `${id} ${steps.findLastIndex((each) => each <= run.step)}`;
      const { meshes, cells, bodies } = surveyor.changes;
      return frameOf(run, { meshes: name(meshes), cells: name(cells), bodies: name(bodies) }, known);
    }),

  examine: (step: number, id: number): Promise<Answer<Examination>> =>
    inTurn(async () => {
      const { world } = await seek(step);
      const all = world.bodies().map((each) => world.vitals(each));
      const names = new Map(all.map(({ tag, name }) => [tag, name]));
      return {
        id,
        xray: world.xray(id, 350, 400),
        autopsy: world.autopsy(id),
        signs: world.signs(id),
        advice: world.advice(id),
        names,
      };
    }),

  forecast: (step: number, id: number): Promise<Answer<Outlook[]>> =>
    inTurn(async () => outlooks((await seek(step)).world, id)),

  /** Tries a command at a step, and says where in the scenario that is. */
  tryLine: (step: number, line: string): Promise<Answer<Position>> =>
    inTurn(async () => {
      const run = await seek(step);
      run.tryLine(line);
      const position = run.position;
      forgetRun();
      return position;
    }),

  save: (step: number): Promise<Answer<Uint8Array>> => inTurn(async () => (await seek(step)).world.save()),

  record: (steps: number): Promise<Answer<Uint8Array>> =>
    inTurn(() =>
      withRun(new Run(current().scene, { particles: false }), async (run) => {
        run.world.startRecording();
        await runTo(run, steps);
        return run.world.finishRecording();
      }),
    ),

  odds: (scenes: Scene[], onProgress: (odds: Odds) => void): Promise<Answer<Odds>> =>
    inTurn(async () => {
      const tally = new Tally();
      for (const scene of scenes) {
        await withRun(new Run(scene, { particles: false }), async (run) => {
          await runTo(run, Infinity);
          if (run.isOver) {
            tally.add(run);
          }
        });
        onProgress(tally.odds);
        await breathe();
        if (isStopping) {
          break;
        }
      }
      return tally.odds;
    }),

  selfTest: (): Promise<Answer<SelfTest>> => inTurn(selfTest),
};

export type WorkerApi = typeof api;

expose(api);
