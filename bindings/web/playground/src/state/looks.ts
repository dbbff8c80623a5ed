// How the scene is drawn, and what a click on it does.

import { computed, signal } from "@preact/signals";
import type { Vector3 } from "woundline";
import { MAX_PEOPLE } from "../scene/breach";
import type { Looks, Pick } from "../view/stage";
import { complain } from "./notices";
import { chosen } from "./patient";
import { breach, changeBreach, changeRange, source, tab } from "./work";

const xrays = { range: signal(true), breach: signal(false), script: signal(false) };
/** Each tab has its own. */
export const isXray = computed(() => xrays[source.value]);
export const showsPaths = signal(true);
/** At its largest, nothing is cut away. */
export const cut_m = signal(2.1);
export const MAX_CUT_M = 8;
export const breachTool = signal<"throw" | "person">("throw");

export const looks = computed(
  (): Looks => ({
    xray: isXray.value.value,
    paths: showsPaths.value,
    cut_m: source.value === "range" || cut_m.value >= MAX_CUT_M ? undefined : cut_m.value,
    upright: source.value === "range",
  }),
);

export const hint = computed(() => {
  const breaching = breachTool.value === "throw" ? "a floor to throw there" : "a floor to put a person there";
  return {
    range: "the person to strike there",
    breach: breaching,
    triage: "a person to examine",
    script: undefined,
  }[tab.value];
});

/** The distance from which a gun is fired, and from which a grenade is tossed. */
const FIRING_M = 6;
const TOSSING_M = 1.6;

function behind({ point, back }: Pick, metres: number): Vector3 {
  return [point[0] + back[0] * metres, point[1] + back[1] * metres, point[2] + back[2] * metres];
}

export function click(pick: (what: "people" | "level") => Pick | undefined): void {
  const found = pick(tab.value === "breach" ? "level" : "people");
  if (found === undefined) {
    return;
  }
  if (tab.value === "range") {
    const room = found.back[1] < 0 ? (0.9 * found.point[1]) / -found.back[1] : Infinity;
    changeRange({ aim: { from: behind(found, Math.min(FIRING_M, room)), at: found.point } });
  } else if (tab.value !== "breach") {
    chosen.value = found.body;
  } else if (breachTool.value === "throw") {
    changeBreach({ toss: { from: behind(found, TOSSING_M), at: found.point } });
  } else if (!found.isFloor || breach.value.people.length >= MAX_PEOPLE) {
    complain(
      found.isFloor
        ? `The Breach takes ${MAX_PEOPLE} people. A script can have more.`
        : "A person needs a floor to stand on.",
    );
  } else {
    const facing = (Math.atan2(found.back[2], found.back[0]) * 180) / Math.PI;
    changeBreach({ people: [...breach.value.people, { at: found.point, facing }] });
  }
}
