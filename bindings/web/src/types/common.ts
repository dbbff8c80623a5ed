/** The contents of a file or a message. A string stands for its UTF-8. */
export type Bytes = string | Uint8Array | ArrayBuffer;

/** The files that a text names, by their paths as it has them. */
export type Files =
  Readonly<Record<string, Bytes>> | ReadonlyMap<string, Bytes> | ((path: string) => Bytes | undefined);

/** `[x, y]` in a 2D world, and `[x, y, z]` in a 3D one. y is up. */
export type Point = readonly number[] | Float32Array | Float64Array;

/** A point or a direction in a report, with as many coordinates as the world has. */
export type Vector = [x: number, y: number, z?: number];

export type Vector3 = [x: number, y: number, z: number];

/** Red, green, blue and opacity, each up to 255. */
export type Colour = [number, number, number, number];

export type ParticlePool = "lit" | "glowing" | "sparks";

/** A box of tiles or voxels. */
export interface CellBox {
  first: Vector;
  size: Vector;
}

/** What did some harm, and who. */
export interface Source {
  kind: "direct" | "shard" | "blast" | "debris" | "bullet";
  /** It may be empty. */
  weapon: string;
  /** The number of the explosion or the shot. */
  burst?: number;
  /** The shard's or the projectile's number within that. */
  shard?: number;
  /** The game's own numbers for the attacker and for the attack, or 0. */
  instigator: number;
  tag: number;
}

/** A body as an event names it. A part that was spawned loose has one without an id. */
export interface BodyKey {
  id?: number;
  name: string;
  tag: number;
}

/** A part as an event names it. */
export interface PartKey {
  id: number;
  name: string;
}

/** A hit shape. A ball is a circle in 2D. */
export type Geometry =
  | { kind: "ball"; centre: Vector; radius: number }
  | { kind: "capsule"; from: Vector; to: Vector; radius: number }
  | {
      kind: "box";
      centre: Vector;
      size: Vector;
      /** In 2D, in radians. */
      angle?: number;
      /** In 3D, a quaternion. */
      rotation?: [number, number, number, number];
    }
  | {
      /** All that is within `radii` of the segment from `-half` to `half`, turned and then moved. */
      kind: "swept_ellipsoid";
      centre: Vector3;
      half: Vector3;
      radii: Vector3;
      rotation: [number, number, number, number];
    };

/** What an explosion, a shot or a throw sent flying. */
export interface Burst {
  /** Its number in each `Source`. An explosive without a range has none. */
  burst?: number;
  launched: number;
  /** Those that found their pool full. */
  refused: number;
}

/** The names that a world's settings give to things. */
export interface Names {
  explosives: string[];
  cartridges: string[];
  weapons: string[];
  blows: string[];
  armour: string[];
  drugs: string[];
  fluids: string[];
  treatments: string[];
  /** By the `material` and the `class` of a shard's instance. */
  shard_materials: string[];
  shard_classes: string[];
}

/** How full a world's pools are. The first six count shards. */
export interface Counts {
  flying: number;
  stuck: number;
  debris: number;
  capacity: number;
  evicted: number;
  refused: number;
  projectiles: number;
  projectiles_refused: number;
  thrown: number;
  particles: number;
}
