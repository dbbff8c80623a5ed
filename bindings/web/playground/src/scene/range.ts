// The Range's choices, and the scenario that they stand for.

import * as v from "valibot";
import type { Vector3 } from "woundline";
import { pointText, type Scene } from "./scene";

export const Triple = v.strictTuple([v.number(), v.number(), v.number()]);

export const CARTRIDGES = {
  pistol_9mm: "9 mm",
  rifle_556: "5.56 mm",
  rifle_762: "7.62 mm",
  heavy_50: ".50 BMG",
  buckshot: "Buckshot",
} as const;
export const BLOWS = { knife: "Knife", axe: "Axe", club: "Club" } as const;
export const ARMOUR = { helmet: "Helmet", vest: "Soft vest", plate: "Plate" } as const;
export const POSTURES = { standing: "Standing", crouching: "Crouching", prone: "Prone" } as const;
export const COVER = {
  none: "None",
  glass: "Glass",
  plank: "Plank",
  sheet_metal: "Sheet metal",
  wood: "Timber",
  sand: "Sandbags",
  concrete: "Concrete",
} as const;
const THICKNESS_M = { glass: 0.01, plank: 0.03, sheet_metal: 0.005, wood: 0.25, sand: 0.4, concrete: 0.2 };

export function keyOf<T extends object>(choices: T): v.PicklistSchema<(keyof T & string)[], undefined> {
  return v.picklist(Object.keys(choices) as (keyof T & string)[]);
}

export const RangeSetup = v.object({
  weapon: keyOf({ ...CARTRIDGES, ...BLOWS }),
  armour: v.array(keyOf(ARMOUR)),
  posture: keyOf(POSTURES),
  cover: keyOf(COVER),
  aim: v.optional(v.object({ from: Triple, at: Triple })),
  /** How far the odds' strikes stray from the aim. */
  spread_cm: v.number(),
  /** The scenario, once Triage has put treatments into it. */
  treated: v.optional(v.string()),
});
export type RangeSetup = v.InferOutput<typeof RangeSetup>;

export const FIRST_RANGE: RangeSetup = {
  weapon: "rifle_556",
  armour: [],
  posture: "standing",
  cover: "none",
  aim: { from: [2.4, 1.6, 5.2], at: [0.05, 1.29, 0.1] },
  spread_cm: 3,
};

/** The offset of one of many strikes, on a spiral that fills a disc across the line evenly. */
function stray({ from, at }: { from: Vector3; at: Vector3 }, radius: number, turn: number): Vector3 {
  const [x, z] = [at[0] - from[0], at[2] - from[2]];
  const side = (radius * Math.cos(turn)) / (Math.hypot(x, z) || 1);
  return [z * side, radius * Math.sin(turn), -x * side];
}

function strike(setup: RangeSetup, share: number, turn: number): string[] {
  if (setup.aim === undefined) {
    return [];
  }
  const { from, at } = setup.aim;
  const offset = stray(setup.aim, (setup.spread_cm / 100) * Math.sqrt(share), turn);
  const length = Math.hypot(at[0] - from[0], at[1] - from[1], at[2] - from[2]);
  const along = (metres: number): string =>
    pointText(
      at.map((each, axis) => each + (offset[axis] ?? 0) + ((each - (from[axis] ?? 0)) * metres) / length),
    );
  // A blade starts within reach, and so on the target's side of any cover.
  return setup.weapon in BLOWS
    ? [`melee ${setup.weapon} ${along(-0.4)} ${along(0.4)}`]
    : [`shoot ${setup.weapon} ${along(-length)} ${along(0)}`];
}

function scene(setup: RangeSetup, seed: number, attack: string[], seconds: number): Scene {
  const far = setup.cover === "none" ? 0 : 1.3 + THICKNESS_M[setup.cover];
  const lines = [
    "map range.obj",
    "spawn target 0,0,0",
    `posture target ${setup.posture}`,
    ...setup.armour.map((item) => `wear target ${item}`),
    ...(far > 0 ? [`cover screen ${setup.cover} -1.1,0,1.3 ${pointText([1.3, 2, far])}`] : []),
    ...attack,
    ...(attack.length > 0 ? [`wait ${seconds}`] : []),
  ];
  return { scenario: `${lines.join("\n")}\n`, settings: `world.seed = ${seed}\n`, files: new Map() };
}

export function rangeScene(setup: RangeSetup): Scene {
  const made = scene(setup, 1, strike(setup, 0, 0), 1800);
  return { ...made, scenario: setup.treated ?? made.scenario };
}

/** The same strike with other seeds and a straying aim. Each runs until its first effects are over. */
export function trialScenes(setup: RangeSetup, count: number): Scene[] {
  const GOLDEN_ANGLE = 2.399963;
  return Array.from({ length: count }, (_, index) =>
    scene(setup, index + 1, strike(setup, index / count, index * GOLDEN_ANGLE), 10),
  );
}
