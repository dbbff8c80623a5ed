// A monitor for one body: its figures now, and their course over the whole run.

import type { JSX } from "preact";
import type { Body } from "woundline";
import { lookUp } from "../simulation/pace";
import { progress, shown } from "../state/player";

const CURVES = [
  ["blood_ml", "blood"],
  ["heart_rate", "pulse"],
  ["pressure", "pressure"],
] as const;

function Course({ id }: { id: number }): JSX.Element | null {
  const survey = shown.value?.survey;
  const history = survey?.casualties.find((each) => each.id === id)?.history ?? [];
  if (survey === undefined || history.length < 2) {
    return null;
  }
  const { steps, screen_s } = survey.pace;
  const xs = history.map(({ step }) => (300 * lookUp(step, steps, screen_s)) / (screen_s.at(-1) || 1));
  return (
    <svg
      class="course"
      role="img"
      aria-label="Blood, pulse and pressure over the timeline"
      viewBox="0 0 300 64"
      preserveAspectRatio="none"
    >
      {CURVES.map(([field, tone]) => {
        const top = field === "blood_ml" ? Math.max(...history.map((each) => each.blood_ml), 1) : 200;
        return (
          <polyline
            key={field}
            class={tone}
            points={history.map((each, at) => `${xs[at]},${62 - (58 * each[field]) / top}`).join(" ")}
          />
        );
      })}
    </svg>
  );
}

function Cursor(): JSX.Element {
  return <i class="cursor" style={{ left: `${100 * progress.value}%` }} />;
}

export function Monitor({ body: { id, vitals } }: { body: Body }): JSX.Element {
  const figures = [
    ["Pulse", vitals.heart_rate, "/min", "pulse"],
    ["Pressure", vitals.mean_pressure, "mmHg", "pressure"],
    ["Blood", vitals.blood_ml, "mL", "blood"],
    ["Oxygen", vitals.alive ? vitals.saturation : undefined, "%", ""],
    ["Breaths", vitals.breath_rate, "/min", ""],
    ["Bleeding", vitals.bleeding_ml_per_min, "mL/min", ""],
  ] as const;
  return (
    <div class="monitor">
      <dl>
        {figures.map(([label, value, unit, tone]) => (
          <div key={label} class={tone}>
            <dt>{label}</dt>
            <dd data-testid={label}>
              {value === undefined ? "–" : Math.round(value)} <small>{unit}</small>
            </dd>
          </div>
        ))}
      </dl>
      <div class="chart">
        <Course id={id} />
        <Cursor />
      </div>
      <p class="quiet">
        {vitals.alive
          ? `Mind ${vitals.mind}, pain ${Math.round(100 * vitals.pain)}%, walks at ${Math.round(100 * vitals.walking_speed)}%${vitals.core_temperature === undefined ? "" : `, ${vitals.core_temperature.toFixed(1)}\u00a0°C`}.`
          : "Dead."}
      </p>
    </div>
  );
}
