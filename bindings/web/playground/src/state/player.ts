// Has the worker run the scene, and plays it back.

import { batch, computed, effect, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { Scene } from "../scene/scene";
import { withShipped } from "../scene/shipped";
import { lookUp } from "../simulation/pace";
import type { Frame, Known, Problem, Survey } from "../simulation/protocol";
import { Simulation } from "../simulation/simulation";
import { complain } from "./notices";
import { place, scene, source } from "./work";

/** How long typing must pause before the scene is run. */
const TYPING_MS = 500;

export const simulation = new Simulation();

/** The run that is on screen. It outlasts an edit that cannot run. */
export const shown = signal<{ scene: Scene; survey: Survey; place: string } | undefined>(undefined);
export const frame = signal<Frame | undefined>(undefined);
/** Why the current scene cannot start. */
export const refusal = signal<Problem | undefined>(undefined);
/** What the worker is doing, if that may take a while. */
export const busy = signal<{ text: string; share?: number } | undefined>(undefined);

/** The moment that is shown, in steps. */
export const step = signal(0);
export const isPlaying = signal(false);
/** Simulated seconds in one of the screen's, or 0 for the survey's pace. */
export const speed = signal(0);

export const isCurrent = computed(() => shown.value?.scene === scene.value);
export const problems = computed(() =>
  refusal.value ? [refusal.value] : (shown.value?.survey.problems ?? []),
);

/** The share of the timeline that has been played. */
export const progress = computed(() => {
  const { steps = [0], screen_s = [0] } = shown.value?.survey.pace ?? {};
  return lookUp(step.value, steps, screen_s) / (screen_s.at(-1) || 1);
});

let turn = 0;
let known: Known = {};
let isFetching = false;
let resumeAt: number | undefined;
let fetched: { survey: Survey; step: number } | undefined;

export function seek(to: number): void {
  batch(() => {
    isPlaying.value = false;
    step.value = Math.min(Math.max(to, 0), shown.value?.survey.steps ?? 0);
  });
}

export function scrubTo(share: number): void {
  const { steps = [0], screen_s = [0] } = shown.value?.survey.pace ?? {};
  seek(lookUp(share * (screen_s.at(-1) ?? 0), screen_s, steps));
}

export function togglePlaying(): void {
  if (step.value >= (shown.value?.survey.steps ?? 0)) {
    seek(0);
  }
  isPlaying.value = !isPlaying.value;
}

/** The next run is shown from this step, and not from its start. */
export function resumeFrom(at: number): void {
  resumeAt = at;
}

export async function cancel(): Promise<void> {
  if (!(await simulation.stop())) {
    complain("The run did not stop when it was asked to, so it was thrown away. Your work is unchanged.");
  }
}

export async function run(): Promise<void> {
  const [mine, next, where] = [++turn, scene.peek(), place.peek()];
  busy.value = { text: "Running" };
  await simulation.stop();
  if (mine !== turn) {
    return;
  }
  const onProgress = (seconds: number, total?: number): void => {
    if (mine === turn && busy.peek()) {
      busy.value = {
        text: `Running: ${Math.round(seconds).toLocaleString("en")} s`,
        share: total ? seconds / total : undefined,
      };
    }
  };
  const { value: survey, problem } = await simulation.ask((worker) =>
    worker.load(withShipped(next), proxy(onProgress)),
  );
  batch(() => {
    // The worker now has this scene, even if a later one is on its way.
    if (survey) {
      shown.value = { scene: next, survey, place: where };
      step.value = Math.min(resumeAt ?? 0, survey.steps);
      isPlaying.value = resumeAt === undefined && !survey.stopped;
    }
    if (mine === turn) {
      [busy.value, refusal.value, resumeAt] = [undefined, problem, undefined];
    }
  });
}

/** One request is open at a time, and it is always for the latest moment. */
async function fetchFrames(): Promise<void> {
  isFetching = true;
  for (;;) {
    const [survey, wanted] = [shown.peek()?.survey, Math.floor(step.peek())];
    if (survey === undefined || (fetched?.survey === survey && fetched.step === wanted)) {
      break;
    }
    fetched = { survey, step: wanted };
    const slow = setTimeout(() => {
      busy.value ??= SEEKING;
    }, 300);
    const { value } = await simulation.ask((worker) => worker.frame(wanted, known));
    clearTimeout(slow);
    if (busy.peek() === SEEKING) {
      busy.value = undefined;
    }
    if (value && survey === shown.peek()?.survey) {
      known = value.known;
      frame.value = value;
      if (value.step < wanted && !busy.peek()) {
        seek(value.step);
      }
    }
  }
  isFetching = false;
}

const SEEKING = { text: "Seeking" };

function play(last: number, now: number): void {
  const survey = shown.value?.survey;
  if (isPlaying.value && survey && busy.value !== SEEKING) {
    const seconds = Math.min(now - last, 100) / 1000;
    const { steps, screen_s } = survey.pace;
    const paced = (): number => lookUp(lookUp(step.value, steps, screen_s) + seconds, screen_s, steps);
    step.value = Math.min(
      speed.value > 0 ? step.value + seconds * speed.value * survey.tickRate : paced(),
      survey.steps,
    );
    isPlaying.value = step.value < survey.steps;
  }
  requestAnimationFrame((next) => play(now, next));
}

export function startPlayer(): void {
  effect(() => {
    scene.value;
    const isTyping =
      source.peek() === "script" && shown.peek()?.place === place.peek() && resumeAt === undefined;
    const timer = setTimeout(run, isTyping ? TYPING_MS : 0);
    return () => clearTimeout(timer);
  });
  effect(() => {
    shown.value;
    step.value;
    if (!isFetching) {
      void fetchFrames();
    }
  });
  requestAnimationFrame((now) => play(now, now));
}
