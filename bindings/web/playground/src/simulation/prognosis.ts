// Forecasts for one body, and the odds over many runs.

import type { Part, PlannedTreatment, World } from "woundline";
import { HORIZON_S, type Odds, type Outlook } from "./protocol";
import type { Run } from "./run";

/** A body's future as it is, and with each kind of care that it can be given. */
export function outlooks(world: World, id: number): Outlook[] {
  const { parts, vitals } = world.body(id);
  const [root] = parts;
  if (root === undefined || !vitals.alive) {
    return [];
  }
  const isTaken = (step: PlannedTreatment): boolean => {
    try {
      return world.forecast(id, [step], 0) !== undefined;
    } catch {
      return false;
    }
  };
  const outer = parts.filter((part) => !part.organ);
  const hasOrgans = (part: Part): boolean => parts.some((each) => each.organ && each.parent === part.id);
  const limbs = outer.filter((part) => part.bleeding && !hasOrgans(part));
  const on = (some: Part[], treatment: string): PlannedTreatment[] =>
    some.map((part) => ({ part: part.id, treatment })).filter(isTaken);
  const blood = [{ part: root.id, ml: 1000 }].filter(isTaken);
  const surgery = on(outer, "suture");
  const plans: [string, PlannedTreatment[]][] = [
    ["Bandages", on(outer, "bandage")],
    ["Tourniquets", on(limbs, "tourniquet")],
    ["Needle", on([root], "needle")],
    ["Airway", vitals.conditions.includes("blocked_airway") ? on([root], "airway") : []],
    ["Defibrillator", on([root], "defibrillate")],
    ["Surgery and blood", surgery.length > 0 ? [...surgery, ...blood] : []],
  ];
  return [["Left alone", []] as const, ...plans.filter(([, plan]) => plan.length > 0)].map(
    ([label, plan]) => ({
      label,
      forecast: world.forecast(id, plan, HORIZON_S),
    }),
  );
}

/** Counts what became of the first body of each run. */
export class Tally {
  readonly #odds: Odds = { runs: 0, wounded: 0, down: 0, dead: 0, deadLater: 0, crossed: [] };
  readonly #deaths: number[] = [];
  readonly #crossed = new Map<string, number>();

  add({ world }: Run): void {
    const [id = 0] = world.bodies();
    const { vitals, parts, tracks } = world.body(id);
    const later = world.forecast(id, [], HORIZON_S - world.seconds).death_s;
    const death_s = world.autopsy(id).died_s ?? (later === undefined ? undefined : world.seconds + later);
    const odds = this.#odds;
    odds.runs++;
    odds.wounded += Number(
      !vitals.alive || vitals.blood_lost_ml > 0 || parts.some((part) => part.wounds.length > 0),
    );
    odds.down += Number(vitals.downed);
    odds.dead += Number(!vitals.alive);
    odds.deadLater += Number(death_s !== undefined);
    this.#deaths.push(...(death_s === undefined ? [] : [death_s]));
    const steps = tracks.flatMap((track) => track.steps.filter((step) => step.kind !== "entered"));
    for (const name of new Set(steps.map((step) => step.name))) {
      this.#crossed.set(name, (this.#crossed.get(name) ?? 0) + 1);
    }
  }

  get odds(): Odds {
    const death_s = this.#deaths.toSorted((a, b) => a - b)[this.#deaths.length >> 1];
    return { ...this.#odds, death_s, crossed: [...this.#crossed].toSorted((a, b) => b[1] - a[1]) };
  }
}
