import type { Geometry, Source, Vector } from "./common.js";

/** The tiles of a 2D world, or the voxels of a 3D one. */
export interface Grid {
  size: Vector;
  /** The low corner of the first cell. */
  origin: Vector;
  cell_size: number;
  /** How many cells are solid. */
  solid: number;
}

export interface Material {
  name: string;
  kind: "empty" | "liquid" | "soft" | "hard" | "metallic";
  /** It is missing for a material that cannot be broken. */
  health?: number;
  /** That of its dust, in sRGB. */
  colour: [number, number, number];
}

export interface Mesh {
  vertices: Float32Array;
  triangles: Uint32Array;
  materials: string[];
  /** For each triangle, an index into `materials`. It is empty if there is only one. */
  material_indices: Uint8Array;
}

export interface Place {
  name: string;
  point: Vector;
}

export interface Cover {
  id: number;
  geometry: Geometry;
  /** An index into `materials()`. */
  material: number;
}

export interface Thrown {
  source: Source;
  position: Vector;
  velocity: Vector;
  fuse_s: number;
}

interface Contact {
  /** The share of the way from the start to the end. */
  fraction: number;
  point: Vector;
  normal: Vector;
}

/** Where a ray met a cell, or else a triangle. */
export interface Cast extends Contact {
  material: number;
  cell?: Vector;
  mesh?: number;
  triangle?: number;
}

/** Where a ray met a hit shape, which may be a part's. */
export interface ShapeCast extends Contact {
  shape: number;
  part?: number;
  body?: number;
}
