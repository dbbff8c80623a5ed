// The open tab, each tab's choices, and the scene that they make.

import { batch, computed } from "@preact/signals";
import * as v from "valibot";
import { BreachSetup, breachScene, FIRST_BREACH, OwnLevel } from "../scene/breach";
import { FIRST_RANGE, keyOf, RangeSetup, rangeScene } from "../scene/range";
import type { Scene } from "../scene/scene";
import { draft, draftName, editDraft } from "./drafts";
import { kept } from "./storage";

export const TABS = { range: "Range", breach: "Breach", triage: "Triage", script: "Script" } as const;
export type Tab = keyof typeof TABS;

export const tab = kept<Tab>("tab", keyOf(TABS), "breach");
/** The tab whose scene is shown. Triage has none of its own. */
export const source = kept<Exclude<Tab, "triage">>(
  "source",
  v.picklist(["range", "breach", "script"]),
  "breach",
);
export const range = kept<RangeSetup>("range", RangeSetup, FIRST_RANGE);
export const breach = kept<BreachSetup>("breach", BreachSetup, FIRST_BREACH);
export const level = kept<OwnLevel | undefined>("level", v.optional(OwnLevel), undefined);

export const scene = computed((): Scene => {
  switch (source.value) {
    case "range":
      return rangeScene(range.value);
    case "breach":
      return breachScene(breach.value, level.value);
    case "script":
      return draft.value;
  }
});

/** The camera is pointed afresh when this changes. */
export const place = computed(() => {
  const within = { range: "", breach: level.value?.name, script: draftName.value }[source.value];
  return `${source.value} ${within}`;
});

export function openTab(next: Tab): void {
  batch(() => {
    tab.value = next;
    source.value = next === "triage" ? source.value : next;
  });
}

export function changeRange(change: Partial<RangeSetup>): void {
  range.value = { ...range.value, treated: undefined, ...change };
}

export function changeBreach(change: Partial<BreachSetup>): void {
  breach.value = { ...breach.value, treated: undefined, ...change };
}

/** Replaces the scenario of whichever tab's scene is shown. */
export function rewriteScenario(scenario: string): void {
  const rewrite = {
    range: (): void => changeRange({ treated: scenario }),
    breach: (): void => changeBreach({ treated: scenario }),
    script: (): void => editDraft({ scenario }),
  };
  rewrite[source.value]();
}
