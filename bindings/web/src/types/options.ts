import type { Bytes, Files, Point, Vector3 } from "./common.js";
import type { Side } from "./described.js";

export interface WorldOptions {
  /** A settings file, in TOML. */
  settings?: Bytes;
  /** These two override the file. */
  seed?: number;
  tick_rate?: number;
  /** `false` leaves bodies alone, for a game that detects its own hits. */
  ballistics?: boolean;
  bodies?: boolean;
  /** `false` suits a server. */
  particles?: boolean;
}

export interface LevelOptions {
  /** The voxels along each axis. A level of meshes alone needs none. */
  size?: Readonly<Vector3>;
  voxel_m?: number;
  origin?: Readonly<Vector3>;
}

export interface MapOptions {
  /** For what names no material in a 3D level; by default `concrete`. */
  material?: string;
  /** Makes a map from Tiled the floor plan of a 3D world. */
  plan?: boolean;
  /** The buffers, tilesets and templates that the file names. */
  files?: Files;
}

export interface MeshData {
  /** x, y and z of each. */
  vertices: ArrayLike<number>;
  /** Three indices into `vertices` for each. */
  triangles: ArrayLike<number>;
  materials: readonly string[];
  /** For each triangle, an index into `materials`. With one material it may be left out. */
  material_indices?: ArrayLike<number>;
}

export interface SpawnOptions {
  name?: string;
  /** The game's own number for it. An attack whose `instigator` is this number is blamed on it. */
  tag?: number;
}

export interface ShapeOptions {
  /** Makes it cover. */
  material?: string;
  tag?: number;
  /** It is hit only by attacks whose mask shares a bit with this. */
  mask?: number;
  /** The shapes of one group take a blast together. */
  group?: number;
}

/** The game's own numbers for an attacker and for an attack, which come back in each `Source`. */
export interface Blame {
  instigator?: number;
  tag?: number;
}

export interface AttackOptions extends Blame {
  mask?: number;
}

export interface ExplosionOptions extends AttackOptions {
  /** The direction of an explosive that has a fan. */
  aim?: Point;
  /** `false` leaves out that part of the explosion. */
  tile_damage?: boolean;
  pressure?: boolean;
  shards?: boolean;
  effects?: boolean;
}

export interface ShotOptions extends AttackOptions {
  /** The body that fires, which is not hit on the way out. */
  sender?: number;
}

export type ThrowOptions = ExplosionOptions &
  ShotOptions & { fuse_s?: number } & ({ target: Point } | { velocity: Point });

export interface StrikeOptions extends Blame {
  /** By default the front. The point is then drawn by seed. */
  side?: Side;
  /** Aims at a structure of the body, such as `spine`. */
  structure?: string;
  /** In place of those two, in the world's coordinates. */
  point?: Point;
  direction?: Point;
}

/** A treatment for a forecast, or so many mL of a fluid for the part's body: by default, of blood. */
export type PlannedTreatment =
  { part: number; treatment: string } | { part: number; ml: number; fluid?: string };

/** A treatment that would help. Above an urgency of 0.8 the body has minutes to live, and below 0.3 it can wait. */
export type Advice = PlannedTreatment & { urgency: number };
