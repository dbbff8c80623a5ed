import type { Colour, Geometry, Source, Vector, Vector3 } from "./common.js";
import type {
  Condition,
  DeathCause,
  Faculty,
  Layer,
  Posture,
  Signs,
  Vitals,
  WoundKind,
} from "./described.js";

export interface Body {
  id: number;
  vitals: Vitals;
  /** Its feet. A client has these three only if its server sends poses. */
  position?: Vector;
  facing?: number;
  posture?: Posture;
  /** Those that are attached, each parent before its children. */
  parts: Part[];
  /** Those that it remembers, oldest first. */
  tracks: TrackInfo[];
  signs: Signs;
  /** Whether a client gets only its outward signs. It then has no organs or tracks, and the vitals that do not show are neutral. */
  is_outward_only: boolean;
}

/** A limb or an organ. */
export interface Part {
  id: number;
  name: string;
  parent?: number;
  organ: boolean;
  /** Whether blood vessels reach it. */
  perfused: boolean;
  starving: boolean;
  bleeding: boolean;
  /** How long its oxygen would last without blood. */
  reserve_s: number;
  damage: number;
  /** The damage that destroys it. */
  destroyed_at: number;
  tourniquet: boolean;
  /** The damage on each layer that it has. */
  layers: Partial<Record<Layer, number>>;
  armour?: { kind: string; durability: number };
  weapon?: string;
  wounds: Wound[];
  /** Its hit shape, which an organ lacks. */
  geometry?: Geometry;
}

export interface Wound {
  kind: WoundKind;
  part: string;
  /** The part that was lost here. */
  stump_of?: string;
  size: number;
  bleeding_ml_per_min: number;
  lost_ml: number;
  source: Source;
  /** How many have merged into it. */
  count: number;
  opened_s: number;
  dressed: boolean;
  tied: boolean;
  /** In the creature's frame. */
  place?: Vector3;
  /** Whether a missile came out here. */
  exit: boolean;
  structure?: string;
}

/**
 * One shape of an anatomy: all that is within `radii` of the segment between `from` and `to`. It is
 * in the creature's frame, in which it stands at the origin and faces -z, in metres.
 */
export interface Solid {
  name: string;
  /** The part that it is, or is in. */
  part: string;
  kind: "part" | "organ" | "bone" | "artery" | "spine" | "viscera";
  from: Vector3;
  to: Vector3;
  radii: Vector3;
  /** The thickness of its wall, if it is hollow. */
  shell_m?: number;
  /** The height of each bar and gap, if it is level bars as the ribs are. */
  slats_m?: number;
}

/** What a blow has just done. */
export interface Track {
  /** The parts, organs and structures that it crossed. */
  path: string[];
  /** In the creature's frame. */
  entry: Vector3;
  direction: Vector3;
  length_m: number;
  /** What it left in the body. */
  energy_j: number;
  exit: boolean;
  exit_energy_j: number;
  exit_speed_mps: number;
  /** The armour that stopped it. */
  stopped_by?: string;
}

/** A track that a body remembers. */
export interface TrackInfo {
  source: Source;
  at_s: number;
  energy_j: number;
  steps: { name: string; kind: "entered" | "crossed" | "broke" | "opened" | "cut" | "bruised" }[];
  /** Its two ends in each of its first three parts, in the creature's frame. */
  lines: [Vector3, Vector3][];
  end: "exited" | "lodged" | "spent" | "stopped";
  stopped_by?: string;
  /** The materials and bodies that it came through first. */
  through: string[];
  ricocheted: boolean;
  sentence: string;
}

/** Each is missing if it does not come within the horizon. */
export interface Forecast {
  collapse_s?: number;
  death_s?: number;
  cause?: DeathCause;
  /** How far each time may be from the real body's. */
  tolerance_s: number;
}

export interface Autopsy {
  /** These two are missing while it lives. */
  cause?: DeathCause;
  died_s?: number;
  /** The one that is most to blame. */
  source?: Source;
  failures: { faculty: Faculty; t: number }[];
  attackers: { instigator: number; share: number; lost_ml: number }[];
  /** Each wound with its share of the blame, and whether the body still has it. */
  findings: { wound: Wound; share: number; present: boolean }[];
  /** The blood that no listed wound let out. */
  other_lost_ml: number;
  /** Those that it had when it died, or has now. */
  conditions: Condition[];
  tracks: TrackInfo[];
}

/** A picture, with y down. Paint its marks in order, on its background. */
export interface XRay {
  size: [width: number, height: number];
  background: Colour;
  text_size: number;
  marks: Mark[];
}

export type Mark =
  | { kind: "shape"; points: [number, number][]; fill: Colour; colour: Colour; width: number }
  | { kind: "line"; points: [number, number][]; colour: Colour; width: number }
  | { kind: "text"; centre: [number, number]; text: string; colour: Colour };
