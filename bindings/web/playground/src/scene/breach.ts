// The Breach's choices, and the scenario that they stand for.

import * as v from "valibot";
import { ARMOUR, keyOf, POSTURES, Triple } from "./range";
import { pointText, type Scene } from "./scene";

export const EXPLOSIVES = { grenade: "Grenade", mortar: "Mortar bomb", dynamite: "Dynamite" } as const;
export const MAX_PEOPLE = 24;

export const BreachSetup = v.object({
  explosive: keyOf(EXPLOSIVES),
  armour: v.array(keyOf(ARMOUR)),
  posture: keyOf(POSTURES),
  people: v.array(v.object({ at: Triple, facing: v.number() })),
  toss: v.object({ from: Triple, at: Triple }),
  seed: v.number(),
  /** The scenario, once Triage has put treatments into it. */
  treated: v.optional(v.string()),
});
export type BreachSetup = v.InferOutput<typeof BreachSetup>;

/** A level of the user's own: its file's name, and that file with any that it names. */
export const OwnLevel = v.object({ name: v.string(), files: v.map(v.string(), v.instance(Uint8Array)) });
export type OwnLevel = { name: string; files: Map<string, Uint8Array> };

export const FIRST_BREACH: BreachSetup = {
  explosive: "grenade",
  armour: [],
  posture: "standing",
  people: [
    { at: [3.5, 0, 3.3], facing: 170 },
    { at: [1.5, 0, 1.5], facing: 80 },
    { at: [5.3, 0, 4.2], facing: 180 },
    { at: [3.3, 0, 1.5], facing: 120 },
    { at: [5.5, 0, 0.7], facing: 140 },
    { at: [7.5, 0, 2.5], facing: 100 },
  ],
  toss: { from: [-1.2, 1.5, 3.7], at: [1.2, 0, 3.2] },
  seed: 1,
};

export function breachScene(setup: BreachSetup, level: OwnLevel | undefined): Scene {
  const people = setup.people.flatMap(({ at, facing }, index) => {
    const name = `guard_${index + 1}`;
    return [
      `spawn ${name} ${pointText(at)}`,
      `face ${name} ${Math.round(facing)}`,
      ...(setup.posture === "standing" ? [] : [`posture ${name} ${setup.posture}`]),
      ...setup.armour.map((item) => `wear ${name} ${item}`),
    ];
  });
  const lines = [
    level ? `map "${level.name}"` : "map maps/house.obj",
    ...people,
    `throw ${setup.explosive} ${pointText(setup.toss.from)} ${pointText(setup.toss.at)} 1`,
    "wait 1800",
  ];
  return {
    scenario: setup.treated ?? `${lines.join("\n")}\n`,
    settings: `world.seed = ${setup.seed}\n`,
    files: level?.files ?? new Map(),
  };
}
