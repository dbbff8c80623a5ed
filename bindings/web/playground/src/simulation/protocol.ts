// What the worker tells the page. A step counts the ticks of a run, which a `load` does not set back.

import type {
  Advice,
  Autopsy,
  Body,
  Cover,
  Field,
  Forecast,
  Material,
  Mesh,
  Part,
  SavedFile,
  Signs,
  Solid,
  Thrown,
  Vector3,
  XRay,
} from "woundline";

export interface Problem {
  reason: string;
  file?: string;
  line?: number;
  /** The part of that line that is at fault. */
  start?: number;
  end?: number;
}

export type Answer<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Problem };

export interface LogLine {
  step: number;
  seconds: number;
  text: string;
  tone: "grave" | "blast" | "plain";
}

/** What became of a body that was hurt. */
export interface Casualty {
  id: number;
  name: string;
  /** The way that the hardest hit pushed it. */
  push: Vector3;
  /** The steps at which it went down, and at which it got up again, in turn. */
  falls: number[];
  down_s?: number;
  died_s?: number;
  cause?: string;
  history: { step: number; blood_ml: number; heart_rate: number; pressure: number }[];
}

/** Playback time against steps, so that a blast takes seconds and a long wait does not take minutes. */
export interface Pace {
  steps: number[];
  screen_s: number[];
}

/** A whole run. */
export interface Survey {
  steps: number;
  /** The world's time at its end. */
  seconds: number;
  tickRate: number;
  /** It is missing if the run did not reach its end. */
  hash?: string;
  stopped: boolean;
  /** What ended it early, and the `expect` lines that failed. */
  problems: Problem[];
  /** What was too much to keep or to show. */
  notes: string[];
  log: LogLine[];
  casualties: Casualty[];
  blasts: { step: number; point: Vector3 }[];
  /** `PATH_FLOATS` for each end of each stretch that something flew. */
  paths: Float32Array;
  pace: Pace;
  /** Where the people and the explosions are. */
  sights: Vector3[];
  usedFiles: string[];
  saved: SavedFile[];
}

/** x, y, z, the step, the speed in m/s, and a `PathKind`. */
export const PATH_FLOATS = 6;
export const PathKind = { shard: 0, wounding: 1, bullet: 2, thrown: 3 } as const;

export interface Sprites {
  floats: Float32Array;
  stride: number;
  fields: Readonly<Record<string, Field>>;
}

/** The open faces of tiles or voxels, four corners each. */
export interface Faces {
  corners: Float32Array;
  colours: Uint8Array;
}

/** What the page has of the scenery and the anatomies, and so need not be sent again. */
export interface Known {
  meshes?: string;
  cells?: string;
  bodies?: string;
}

/** The world at one step. */
export interface Frame {
  step: number;
  seconds: number;
  is3d: boolean;
  /** The world's units in a metre. */
  metre: number;
  materials: Material[];
  bodies: Body[];
  loose: Part[];
  cover: Cover[];
  thrown: Thrown[];
  shards: Sprites;
  particles: { lit: Sprites; glowing: Sprites; sparks: Sprites };
  notes: string[];
  known: Known;
  meshes?: Mesh[];
  cells?: { opaque: Faces; clear: Faces };
  solids?: Map<number, Solid[]>;
}

/** One body at one step. */
export interface Examination {
  id: number;
  xray?: XRay;
  autopsy: Autopsy;
  signs: Signs;
  advice: Advice[];
  /** The names of the attackers, by their numbers. */
  names: Map<number, string>;
}

/** How far a forecast looks. */
export const HORIZON_S = 1800;

export interface Outlook {
  label: string;
  forecast: Forecast;
}

/** How many of some runs had each outcome. */
export interface Odds {
  runs: number;
  wounded: number;
  down: number;
  dead: number;
  deadLater: number;
  /** The median time to death of those who die. */
  death_s?: number;
  crossed: [name: string, runs: number][];
}
