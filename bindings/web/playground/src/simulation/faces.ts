// Turns tiles or voxels into the faces that can be seen.

import type { Material, Vector3, World } from "woundline";
import { isClear, surfaceColour } from "../view/palette";
import { inSpace } from "./paths";
import type { Faces } from "./protocol";

const MAX_CELLS = 64_000_000;
const MAX_FACES = 1_000_000;

/** A tile is drawn as a block from this far behind the plane to this far before it, in tiles. */
const TILE_DEPTH = [-2.5, 0.6] as const;

/** Each side's axis and direction, and its corners in the order that faces outwards. */
const SIDES: readonly [axis: number, way: number, corners: readonly number[]][] = [
  [0, -1, [0, 4, 6, 2]],
  [0, 1, [1, 3, 7, 5]],
  [1, -1, [0, 1, 5, 4]],
  [1, 1, [2, 6, 7, 3]],
  [2, -1, [0, 2, 3, 1]],
  [2, 1, [4, 5, 7, 6]],
];

function packed({ corners, colours }: { corners: number[]; colours: number[] }): Faces {
  return { corners: Float32Array.from(corners), colours: Uint8Array.from(colours) };
}

/** It is `undefined` for a grid that is too large to draw. */
export function facesOf(
  world: World,
  materials: readonly Material[],
): { opaque: Faces; clear: Faces } | undefined {
  const { size, origin, cell_size, solid } = world.grid();
  const counts: Vector3 = [size[0], size[1], size[2] ?? 1];
  const [width, height, depth] = counts;
  const [opaque, clear] = [0, 1].map(() => ({ corners: [] as number[], colours: [] as number[] }));
  const isEmpty = world.is3d && solid === 0 && width * height * depth > MAX_CELLS / 16;
  if (opaque === undefined || clear === undefined || (!isEmpty && width * height * depth > MAX_CELLS)) {
    return undefined;
  }
  const cells = isEmpty
    ? []
    : world.cells(
        size.map(() => 0),
        size.map(Number),
      );
  const [low, strides, flat] = [inSpace(origin), [1, width * depth, width], !world.is3d];
  const [clears, colours] = [materials.map(isClear), materials.map(surfaceColour)];
  let faces = 0;
  for (let index = 0; index < cells.length; index++) {
    const material = cells[index] ?? 0;
    if (material === 0) {
      continue;
    }
    const at: Vector3 = [
      index % width,
      Math.floor(index / (width * depth)),
      Math.floor(index / width) % depth,
    ];
    // Each cell has its own shade, which shows the grid without lines.
    const shade = 0.94 + 0.12 * ((Math.imul(index ^ (index >> 7), 0x9e3779b1) >>> 24) / 255);
    const list = clears[material] ? clear : opaque;
    for (const [axis, way, corners] of SIDES) {
      const next = (at[axis] ?? 0) + way;
      const beside =
        next >= 0 && next < (counts[axis] ?? 0) ? (cells[index + way * (strides[axis] ?? 0)] ?? 0) : 0;
      if (beside !== 0 && (beside === material || !clears[beside])) {
        continue;
      }
      if (++faces > MAX_FACES) {
        return undefined;
      }
      for (const corner of corners) {
        const z = flat ? TILE_DEPTH[corner >> 2 === 0 ? 0 : 1] : at[2] + (corner >> 2);
        list.corners.push(
          low[0] + (at[0] + (corner & 1)) * cell_size,
          low[1] + (at[1] + ((corner >> 1) & 1)) * cell_size,
          low[2] + z * cell_size,
        );
        for (const channel of colours[material] ?? []) {
          // Vertex colours are linear.
          list.colours.push(Math.min(255, 255 * ((channel * shade) / 255) ** 2.2 + 0.5));
        }
      }
    }
  }
  return { opaque: packed(opaque), clear: packed(clear) };
}
