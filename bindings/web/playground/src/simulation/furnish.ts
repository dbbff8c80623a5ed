// Finds places for people and a grenade in a level that the user has dropped in.

import type { Vector3, World } from "woundline";
import type { BreachSetup } from "../scene/breach";
import { inSpace } from "./paths";

const PEOPLE = 6;
const TRIES = 200;

export type Furnishing = Pick<BreachSetup, "people" | "toss">;

/** `middle` is on a floor. The people stand on floors within sight of it. */
export function furnish(world: World, middle: Vector3): Furnishing {
  const [x, y, z] = middle;
  const eye: Vector3 = [x, y + 1.2, z];
  const people: BreachSetup["people"] = [];
  for (let index = 0; index < TRIES && people.length < PEOPLE; index++) {
    const [turn, reach] = [index * 2.399963, 1.6 + ((index * 0.618) % 1) * 3.4];
    const around = (metres: number): Vector3 => [
      x + metres * Math.cos(turn),
      eye[1],
      z + metres * Math.sin(turn),
    ];
    const above = around(reach);
    const floor = world.castRay(above, [above[0], y - 1, above[2]]);
    const isApart = people.every(({ at }) => Math.hypot(at[0] - above[0], at[2] - above[2]) > 1);
    if (floor && floor.normal[1] > 0.7 && isApart && !world.castRay(eye, around(reach + 0.4))) {
      people.push({ at: inSpace(floor.point), facing: ((turn * 180) / Math.PI + 180) % 360 });
    }
  }
  if (people.length === 0) {
    people.push({ at: [x + 0.4, y, z], facing: 180 });
  }
  return { people, toss: { from: [x - 0.3, y + 1.2, z], at: middle } };
}
