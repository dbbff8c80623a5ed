// The colours of the scene.

import type { Material } from "woundline";

export const BACKGROUND = 0x0d1119;
/** Behind a 2D world. */
export const SKY = 0x1d2a3f;

/** These are toned down from their dust, so that fragments and blood stand out. */
const SURFACES: Readonly<Record<string, [number, number, number]>> = {
  concrete: [122, 130, 143],
  dirt: [78, 70, 64],
  sand: [158, 146, 118],
  plank: [168, 122, 78],
  sheet_metal: [78, 112, 118],
  rock: [92, 95, 106],
  water: [70, 140, 200],
  glass: [150, 205, 225],
};

export function surfaceColour(material: Material): [number, number, number] {
  return Object.hasOwn(SURFACES, material.name)
    ? (SURFACES[material.name] ?? material.colour)
    : material.colour;
}

export function isClear(material: Material): boolean {
  return material.kind === "liquid" || material.name === "glass";
}
