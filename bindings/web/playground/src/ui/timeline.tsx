// Playing, pausing and scrubbing.

import type { JSX } from "preact";
import { lookUp } from "../simulation/pace";
import {
  frame,
  isPlaying,
  progress,
  scrubTo,
  seek,
  shown,
  speed,
  step,
  togglePlaying,
} from "../state/player";
import { clock } from "./words";

const SPEEDS = [
  [0, "Auto"],
  [0.02, "1/50×"],
  [0.2, "1/5×"],
  [1, "1×"],
  [10, "10×"],
  [60, "60×"],
] as const;
const MAX_MARKS = 60;

function Marks(): JSX.Element {
  const { log = [], pace = { steps: [0], screen_s: [0] } } = shown.value?.survey ?? {};
  const lines = log.filter((line) => line.tone !== "plain").slice(0, MAX_MARKS);
  const share = (at: number): number => lookUp(at, pace.steps, pace.screen_s) / (pace.screen_s.at(-1) || 1);
  return (
    <div class="marks" aria-hidden="true">
      {lines.map((line) => (
        <i key={line} class={line.tone} style={{ left: `${100 * share(line.step)}%` }} />
      ))}
    </div>
  );
}

export function Timeline(): JSX.Element {
  const { steps = 0, tickRate = 60 } = shown.value?.survey ?? {};
  const within = Math.min(Math.max(step.value - (frame.value?.step ?? 0), 0), 1);
  const time = clock((frame.value?.seconds ?? 0) + within / tickRate);
  return (
    <div class="timeline">
      <button
        type="button"
        class="play"
        aria-label={isPlaying.value ? "Pause" : "Play"}
        disabled={steps === 0}
        onClick={togglePlaying}
      >
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={isPlaying.value ? "M3 2h4v12H3zM9 2h4v12H9z" : "M4 2l10 6-10 6z"} />
        </svg>
      </button>
      <button
        type="button"
        class="nudge"
        aria-label="One tick back"
        onClick={() => seek(Math.ceil(step.value) - 1)}
      >
        ‹
      </button>
      <button
        type="button"
        class="nudge"
        aria-label="One tick on"
        onClick={() => seek(Math.floor(step.value) + 1)}
      >
        ›
      </button>
      <div class="track">
        <Marks />
        <input
          type="range"
          aria-label="Time"
          aria-valuetext={time}
          max={1}
          step={0.002}
          value={progress.value}
          onInput={(event) => scrubTo(event.currentTarget.valueAsNumber)}
        />
      </div>
      <time>{time}</time>
      <select
        aria-label="Speed"
        value={speed.value}
        onChange={(event) => {
          speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
