// Generated from the description of vitals and events. Do not edit it: run `WOUNDLINE_REGENERATE=1 cargo test -p woundline-ffi --test generated`.

import type { BodyKey, CellBox, PartKey, Source, Vector } from "./common.js";

export type Air = "room" | "thin" | "rich" | "blocked" | "vacuum";
export type ArmourFate = "worn_out" | "dropped" | "destroyed";
export type BreathSign = "normal" | "laboured" | "shallow" | "obstructed" | "absent";
export type Breathing = "easy" | "difficult" | "suffocating";
export type Condition = "pneumothorax" | "haemothorax" | "tamponade" | "blocked_airway" | "anaemia" | "fibrillation" | "hypothermia" | "hyperthermia" | "burns" | "infection" | "concussion" | "sedation" | "overdose";
export type DamageType = "crush" | "slash" | "puncture" | "pressure" | "heat" | "cold" | "shock" | "rad" | "acid" | "toxic" | "oxy";
export type DeathCause = "trauma" | "blood_loss" | "heart_failure" | "suffocation" | "brain_cut_off" | "killed" | "pneumothorax" | "tamponade" | "hypothermia" | "heatstroke" | "burns" | "sepsis" | "overdose";
export type Faculty = "consciousness" | "heartbeat" | "breathing";
export type HeartRhythm = "normal" | "fibrillation" | "asystole";
export type ImpactKind = "entry" | "exit" | "ricochet";
export type ItemFate = "dropped" | "destroyed";
export type Layer = "muscle" | "bone" | "circulatory" | "nerve" | "organ";
export type Mind = "clear" | "anxious" | "confused" | "lethargic" | "unconscious";
export type Posture = "standing" | "crouching" | "prone" | "lying";
export type PulseSign = "normal" | "weak" | "absent";
export type Responsiveness = "alert" | "voice" | "pain" | "unresponsive";
export type Side = "front" | "back" | "left" | "right" | "above" | "below";
export type SkinSign = "normal" | "pale" | "blue" | "flushed";
export type WoundKind = "cut" | "puncture" | "arterial" | "internal" | "burn" | "fracture" | "stump" | "embedded" | "spinal" | "pneumothorax";

/** A body at one moment. */
export interface Vitals {
  /** The body's name, which may be empty. */
  name: string;
  /** The game's own number for the body. */
  tag: number;
  /** Whether it lives, which it does until its last brain is lost. */
  alive: boolean;
  /** Whether it is awake. A `classic` body is for as long as it lives. */
  conscious: boolean;
  /** What the body died of. */
  death?: DeathCause;
  /** Whether its metabolism is stopped. */
  suspended: boolean;
  /** The number of attached parts, organs included. */
  parts: number;
  /** The number of parts that blood vessels reach, whether or not blood flows. */
  perfused: number;
  /** What the perfused parts need, in mmol a second. */
  oxygen_demand: number;
  /** The oxygen in the blood, in mmol. */
  oxygen_mmol: number;
  /** How well the oxygen in the blood covers the demand. */
  breathing: Breathing;
  /** The damage on all attached parts. */
  damage: number;
  /** The blood that it holds. */
  blood_ml: number;
  /** The blood that it has spilled. */
  blood_lost_ml: number;
  /** Beats a minute of its fastest heart, or 0 without one. */
  heart_rate: number;
  /** The blood that it has regrown or been given. */
  blood_gained_ml: number;
  /** The blood that it is losing, in mL a minute. */
  bleeding_ml_per_min: number;
  /** How well it can walk, from 0 to 1, by the state of its feet and legs. It is 1 for an anatomy without feet. */
  walking_speed: number;
  /** How well it can grip, from 0 to 1, by the state of its hands and arms. */
  grip: number;
  /** How well it can see, from 0 to 1, by the state of its eyes. */
  sight: number;
  /** What it has to breathe. */
  air: Air;
  /** How clearly it thinks. */
  mind: Mind;
  /** Its pain, from 0 to 1. It is 0 without a physiology. */
  pain: number;
  /** Whether it is being given CPR. */
  cpr: boolean;
  /** The blood that its hearts pump, in mL a minute. It needs a physiology. */
  cardiac_output?: number;
  /** Mean arterial pressure, in mmHg. It needs a physiology. */
  mean_pressure?: number;
  /** Breaths a minute. It needs a physiology. */
  breath_rate?: number;
  /** The blood's saturation with oxygen, as a percentage. It needs a physiology. */
  saturation?: number;
  /** Whether it cannot act: it is dead, unconscious, cut off from its brain, paralysed from the neck, or without any hand or foot. */
  downed: boolean;
  /** The haemoglobin in its blood. It needs a physiology. */
  haemoglobin_g?: number;
  /** In °C. It needs a physiology. */
  core_temperature?: number;
  /** The air that is trapped in its chest, from 0 to 1. */
  pneumothorax: number;
  /** How far infection has gone, from 0 to 1. */
  infection: number;
  /** How deeply drugs sedate it, from 0 to 1. */
  sedation: number;
  /** The rhythm of its heart. */
  rhythm: HeartRhythm;
  /** The blood that lies in its chest. */
  chest_blood_ml: number;
  /** The blood that lies round its heart. */
  pericardial_blood_ml: number;
  /** The share of its skin that is burned. */
  burned: number;
  /** The plasma and saline that have left its vessels, other than by bleeding. */
  fluid_lost_ml: number;
  /** Whether a needle vents its chest. */
  needle: boolean;
  /** Whether its airway is held open. */
  airway: boolean;
  /** Whether it is being given oxygen. */
  oxygen: boolean;
  /** One bit for each condition that it has, or had when it died. The lowest is the first in the list of conditions. */
  condition_bits: number;
  /** Those bits by name. */
  conditions: Condition[];
}

/** What can be seen, heard and felt of a body. */
export interface Signs {
  /** What it responds to. */
  responsiveness: Responsiveness;
  /** How its pulse feels. */
  pulse: PulseSign;
  /** The beats that can be counted in a minute. */
  pulse_rate: number;
  /** How it breathes. */
  breaths: BreathSign;
  /** The breaths that can be counted in a minute. It is 0 without a physiology. */
  breath_rate: number;
  /** How its skin looks. */
  skin: SkinSign;
  /** One side of its chest hardly moves: a lung is collapsed or lost. */
  uneven_chest: boolean;
  /** The veins of its neck stand out: air or blood presses on the heart. */
  swollen_neck_veins: boolean;
  /** It bleeds where that can be seen. */
  bleeding: boolean;
}

/** The fields of each event. Later releases may add events and fields. */
export interface EventFields {
  /** An explosion went off. */
  explosion: {
    /** What did it, and who. */
    source: Source;
    /** Where it happened or began. */
    point: Vector;
    range: number;
    total_shards: number;
  };
  /** A shot was fired. A ray names the shape or the tile that it met first, if any. */
  shot: {
    source: Source;
    point: Vector;
    /** Where a ray first met something, or else ended. For projectiles it is where they start. */
    end: Vector;
    power: number;
    shape?: number;
    tiles?: CellBox;
    /** The projectiles that took off; 0 for a ray. */
    projectiles: number;
    /** The projectiles that did not, because their pool was full. */
    refused_projectiles: number;
  };
  /** A blast, shard or bullet damaged or broke one tile. */
  tile_damaged: {
    source: Source;
    tiles: CellBox;
    damage: number;
    material: number;
    /** The tile has no health left. */
    broken: boolean;
  };
  /** Some tiles within a rectangle have changed. */
  terrain_changed: {
    /** A rectangle of one tile or more. */
    tiles: CellBox;
  };
  /** A shard, a bullet, a blast or debris underfoot hit a shape. It names the part, if the shape belongs to one. */
  hit: {
    body?: BodyKey;
    part?: PartKey;
    source: Source;
    /** The hit shape. */
    shape: number;
    /** The game's own number for the hit shape. */
    shape_tag: number;
    point: Vector;
    /** The outward normal of the shape that was hit. */
    normal: Vector;
    /** The direction of the shard, bullet or blast, with a length of 1. */
    direction: Vector;
    /** The push for the game's physics, in kg times the game's units a second. A blast's whole push on a body or a group is in one of its hits. */
    impulse: Vector;
    /** The shard's heat, from 0 to 1. */
    heat: number;
    damage: number;
    class: string;
    /** The shard stays in the wound. */
    embeds: boolean;
    /** The hit breaks the bone. */
    breaks_bone: boolean;
    /** The pending hit has been dropped; or the armour or weapon fell, and was not destroyed. */
    dropped: boolean;
    /** The materials and bodies that the bullet came through, in order. */
    through: string[];
    /** The bullet has glanced off something. */
    ricocheted: boolean;
  };
  /** A shape no longer has its armour. It names the part, if the shape belongs to one. */
  armour_lost: {
    body?: BodyKey;
    part?: PartKey;
    shape: number;
    armour: string;
    fate: ArmourFate;
  };
  /** A departing part no longer holds its weapon. */
  weapon_lost: {
    body: BodyKey;
    part: PartKey;
    weapon: string;
    fate: ItemFate;
  };
  /** A bullet went into a wall or water, came out of a wall, or glanced off. */
  impact: {
    /** What the bullet did. */
    kind: ImpactKind;
    source: Source;
    point: Vector;
    normal: Vector;
    direction: Vector;
    /** The speed at which the bullet arrived, or for an exit left. */
    speed_mps: number;
    tiles?: CellBox;
    material: number;
    /** A box of one voxel or more. */
    voxels?: CellBox;
    /** The mesh, by its id in the level. */
    mesh?: number;
    /** The triangle's place in that mesh. */
    triangle?: number;
  };
  /** An explosive was thrown. Its explosion will have the same source. */
  thrown: {
    source: Source;
    point: Vector;
    /** In the game's units a second. */
    velocity: Vector;
    /** The time until it goes off. */
    fuse_s: number;
  };
  /** The wave of a physical explosive reached a body. It names the part at which it is measured. */
  blast: {
    body: BodyKey;
    part: PartKey;
    source: Source;
    /** The incident peak. */
    pressure_kpa: number;
  };
  /** A blast, shard or bullet damaged one voxel, or reports damage to a triangle. */
  level_damaged: {
    source: Source;
    point: Vector;
    voxels?: CellBox;
    mesh?: number;
    triangle?: number;
    damage: number;
    material: number;
    broken: boolean;
  };
  /** Some voxels within a box have changed; or, without a box, the meshes or the whole level. */
  level_changed: {
    voxels?: CellBox;
  };
  /** The part was hurt from outside. */
  wounded: {
    body: BodyKey;
    part: PartKey;
    damage: number;
    source: Source;
  };
  /** The part has a new wound, which may have merged with an older one. */
  wound_opened: {
    body: BodyKey;
    part: PartKey;
    attached: boolean;
    /** The kind of wound. */
    kind: WoundKind;
    source: Source;
  };
  /** The part begins to lose blood. */
  bleeding: {
    body: BodyKey;
    part: PartKey;
    /** The part was in a body, and not loose. */
    attached: boolean;
  };
  /** The part has stopped bleeding. */
  stopped_bleeding: {
    body: BodyKey;
    part: PartKey;
    attached: boolean;
  };
  /** The part has used up its reserve of oxygen. */
  starving: {
    body: BodyKey;
    part: PartKey;
    attached: boolean;
  };
  /** The part has oxygen again. */
  stopped_starving: {
    body: BodyKey;
    part: PartKey;
    attached: boolean;
  };
  /** The part has left its body, and still exists. */
  severed: {
    body: BodyKey;
    part: PartKey;
    attached: boolean;
  };
  /** The part has been destroyed. */
  destroyed: {
    body: BodyKey;
    part: PartKey;
    attached: boolean;
  };
  /** The game has removed the part. */
  despawned: {
    body: BodyKey;
    part: PartKey;
  };
  /** A departing part no longer wears or holds one of the game's items. */
  item_lost: {
    body: BodyKey;
    part: PartKey;
    /** The game's own number for the item. */
    item: number;
    fate: ItemFate;
  };
  /** The body has lost consciousness. */
  unconscious: {
    body: BodyKey;
  };
  /** The body has regained consciousness. */
  conscious: {
    body: BodyKey;
  };
  /** The body has no heartbeat. */
  heart_stopped: {
    body: BodyKey;
  };
  /** The body has a heartbeat again. */
  heart_started: {
    body: BodyKey;
  };
  /** The body has stopped breathing. */
  breathing_stopped: {
    body: BodyKey;
  };
  /** The body breathes again. */
  breathing_started: {
    body: BodyKey;
  };
  /** The body has died. The source is the one that is most to blame. */
  died: {
    body: BodyKey;
    cause: DeathCause;
    source?: Source;
  };
  /** Stepping the part failed, and was given up. The message says why. */
  fault: {
    body: BodyKey;
    part: PartKey;
    message: string;
  };
  /** A blow went into the part, or met its armour. */
  track: {
    body: BodyKey;
    part: PartKey;
    /** The names of the parts, organs and structures that the blow crossed, in order. */
    path: string[];
    /** How far the blow went inside the body. */
    length_m: number;
    /** The energy that the blow left in the body. */
    energy_j: number;
    /** The blow came out again. */
    exit: boolean;
    /** The armour that stopped the blow. */
    stopped_by?: string;
    source: Source;
  };
  /** The body can no longer act. The source is the one that is most to blame. */
  downed: {
    body: BodyKey;
    source?: Source;
  };
  /** A wound was dropped, because `bodies.wound_capacity` is used up by the living. */
  wound_refused: {
    body: BodyKey;
    part: PartKey;
    kind: WoundKind;
  };
  /** The body has a new condition. */
  condition_began: {
    body: BodyKey;
    /** Something that is wrong with a body, apart from its wounds. */
    condition: Condition;
  };
  /** The body is rid of a condition. */
  condition_ended: {
    body: BodyKey;
    condition: Condition;
  };
}

/** Something that happened, and the ticks that had run by then. */
export type WorldEvent = {
  [Name in keyof EventFields]: { event: Name; tick: number } & EventFields[Name];
}[keyof EventFields];
