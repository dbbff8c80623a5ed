// Figures and states as words.

import type { Vitals } from "woundline";

export function spaced(name: string): string {
  return name.replaceAll("_", " ");
}

/** "0.25 s", "48 s", "3 min 20 s", "2 h 5 min". */
export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) {
    return `${seconds.toFixed(seconds < 9.95 ? 1 : 0)}\u00a0s`;
  }
  const [large, small, units] =
    whole < 3600
      ? [whole / 60, whole % 60, ["min", "s"]]
      : [whole / 3600, Math.floor(whole / 60) % 60, ["h", "min"]];
  return `${Math.floor(large)}\u00a0${units[0]}${small > 0 ? ` ${small}\u00a0${units[1]}` : ""}`;
}

/** "0:02.517". */
export function clock(seconds: number): string {
  const milliseconds = Math.round(seconds * 1000);
  return `${Math.floor(milliseconds / 60_000)}:${((milliseconds % 60_000) / 1000).toFixed(3).padStart(6, "0")}`;
}

export function condition(vitals: Vitals): { text: string; tone: "dead" | "down" | "hurt" | "well" } {
  if (!vitals.alive) {
    return { text: "dead", tone: "dead" };
  }
  if (vitals.downed) {
    return { text: vitals.conscious ? "down" : "unconscious", tone: "down" };
  }
  return vitals.damage + vitals.blood_lost_ml + vitals.pain + vitals.conditions.length > 0
    ? { text: "wounded", tone: "hurt" }
    : { text: "unhurt", tone: "well" };
}
