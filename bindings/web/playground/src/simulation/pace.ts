// Shares out the playback's time: slow motion for a burst, real time while things fly, and then faster and faster.

import type { Pace } from "./protocol";

/** The ticks since a burst, and the seconds of playback that lead up to each. */
const SLOW_MOTION: readonly [ticks: number, seconds: number][] = [
  [0.3, 1.5],
  [1, 0.8],
  [2, 0.45],
  [4, 0.4],
  [10, 0.4],
];

/** A battle would crawl if each of its shots were slowed. */
const SLOWED_BURSTS = 4;

/** After an event, each doubling of the time since takes this long. */
const DOUBLING_S = 0.9;

/** `bursts` are the steps at which something was fired, thrown or set off, with whether to slow it. */
export function paceOf(steps: number, tickRate: number, bursts: readonly [number, boolean][]): Pace {
  const pace: Pace = { steps: [0], screen_s: [0] };
  const add = (step: number, seconds: number, until: number): void => {
    const [last = 0, shown = 0] = [pace.steps.at(-1), pace.screen_s.at(-1)];
    const end = Math.min(step, until);
    if (end > last) {
      pace.steps.push(end);
      pace.screen_s.push(shown + (seconds * (end - last)) / (step - last));
    }
  };
  const starts: [number, boolean][] = [[0, false], ...new Map(bursts)];
  let slowed = 0;
  starts.forEach(([start, isFast], index) => {
    const until = starts[index + 1]?.[0] ?? steps;
    if (isFast && slowed++ < SLOWED_BURSTS) {
      for (const [ticks, seconds] of SLOW_MOTION) {
        add(start + ticks, seconds, until);
      }
    }
    add(start + 2 * tickRate, 2, until);
    for (let ticks = 4 * tickRate; start + ticks / 2 < until; ticks *= 2) {
      add(start + ticks, DOUBLING_S, until);
    }
  });
  return pace;
}

/** Looks a value up in one list of a pace, and gives its match in the other. */
export function lookUp(value: number, from: readonly number[], to: readonly number[]): number {
  const after = from.findIndex((each) => each > value);
  if (after <= 0) {
    return (after === 0 ? to[0] : to.at(-1)) ?? 0;
  }
  const [a = 0, b = 1, c = 0, d = 0] = [from[after - 1], from[after], to[after - 1], to[after]];
  return c + ((value - a) / (b - a)) * (d - c);
}
