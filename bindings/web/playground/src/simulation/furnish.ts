// Finds places for people and a grenade in a level that the user has dropped in.

import type { Vector3, World } from "woundline";
import type { BreachSetup } from "../scene/breach";
import { inSpace } from "./paths";

const PEOPLE = 6;
const TRIES = 200;
const GOLDEN_ANGLE = 2.399963;

export type Furnishing = Pick<BreachSetup, "people" | "toss">;

/** In how many of eight directions there is a wall near a place, or 0 if one is too near. */
function wallsAround(world: World, [x, y, z]: Vector3): number {
  const meets = (metres: number, turn: number): boolean =>
    world.castRay([x, y + 1.2, z], [x + metres * Math.cos(turn), y + 1.2, z + metres * Math.sin(turn)]) !==
    undefined;
  const turns = Array.from({ length: 8 }, (_, index) => (index * Math.PI) / 4);
  return turns.some((turn) => meets(1.5, turn)) ? 0 : turns.filter((turn) => meets(10, turn)).length;
}

/** The lowest floor may be only the bottom of a box round the level. A floor above it that has walls is better. */
function amongWalls(world: World, lowest: Vector3): Vector3 {
  const [x, y, z] = lowest;
  for (let index = 0; index < TRIES && wallsAround(world, lowest) === 0; index++) {
    const [east, south] = [
      x + (index / 8) * Math.cos(index * GOLDEN_ANGLE),
      z + (index / 8) * Math.sin(index * GOLDEN_ANGLE),
    ];
    const over = (height: number): number | undefined =>
      world.castRay([east, height + 0.05, south], [east, y + 200, south])?.point[1];
    for (let floor = over(y); floor !== undefined; floor = over(floor)) {
      const place: Vector3 = [east, floor, south];
      if ((over(floor) ?? floor) - floor > 2.2 && wallsAround(world, place) >= 5) {
        return place;
      }
    }
  }
  return lowest;
}

/** `lowest` is on a floor. The people stand on floors within sight of the grenade. */
export function furnish(world: World, lowest: Vector3): Furnishing {
  const middle = amongWalls(world, lowest);
  const [x, y, z] = middle;
  const eye: Vector3 = [x, y + 1.2, z];
  const people: BreachSetup["people"] = [];
  for (let index = 0; index < TRIES && people.length < PEOPLE; index++) {
    const [turn, reach] = [index * GOLDEN_ANGLE, 1.6 + ((index * 0.618) % 1) * 3.4];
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
