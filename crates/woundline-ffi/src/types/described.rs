//! Generated from the description of vitals and events. Do not edit it: run `WOUNDLINE_REGENERATE=1
//! cargo test -p woundline-ffi --test generated`.

use std::ffi::c_char;

use woundline_core::describe::Value;

use super::{common::{WlName, WlPath, WlRect, WlSource, WlVec2, WlVoxelBox}, value::{FromValue, z_of}};

/// The kinds of event. Skip any that you do not know.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum WlEventKind {
    /// An event that this header has no name for.
    #[default] Unknown,
    /// An explosion went off. Sets `source`, `point`, `amount` (the range), `count` (the total
    /// shards).
    Explosion,
    /// A shot was fired. A ray names the shape or the tile that it met first, if any. Sets
    /// `source`, `point`, `end`, `amount` (the power), `shape`, `tiles`, `projectiles`,
    /// `refused_projectiles`.
    Shot,
    /// A blast, shard or bullet damaged or broke one tile. Sets `source`, `tiles`, `amount` (the
    /// damage), `detail` (the material), `WL_EVENT_FLAGS_BROKEN`.
    TileDamaged,
    /// Some tiles within a rectangle have changed. Sets `tiles`.
    TerrainChanged,
    /// A shard, a bullet, a blast or debris underfoot hit a shape. It names the part, if the shape
    /// belongs to one. Sets the part, `source`, `shape`, `shape_tag`, `point`, `normal`,
    /// `direction`, `impulse`, `heat`, `amount` (the damage), `name` (the class),
    /// `WL_EVENT_FLAGS_EMBEDS`, `WL_EVENT_FLAGS_BREAKS_BONE`, `WL_EVENT_FLAGS_DROPPED`, `through`,
    /// `WL_EVENT_FLAGS_RICOCHETED`.
    Hit,
    /// A shape no longer has its armour. It names the part, if the shape belongs to one. Sets the
    /// part, `shape`, `name` (the armour), `WL_EVENT_FLAGS_DROPPED`.
    ArmourLost,
    /// A departing part no longer holds its weapon. Sets the part, `name` (the weapon),
    /// `WL_EVENT_FLAGS_DROPPED`.
    WeaponLost,
    /// The part was hurt from outside. Sets the part, `amount` (the damage), `source`.
    Wounded,
    /// The part has a new wound, which may have merged with an older one. Sets the part,
    /// `WL_EVENT_FLAGS_ATTACHED`, `detail` (a `WlWoundKind`), `source`.
    WoundOpened,
    /// The part begins to lose blood. Sets the part, `WL_EVENT_FLAGS_ATTACHED`.
    Bleeding,
    /// The part has stopped bleeding. Sets the part, `WL_EVENT_FLAGS_ATTACHED`.
    StoppedBleeding,
    /// The part has used up its reserve of oxygen. Sets the part, `WL_EVENT_FLAGS_ATTACHED`.
    Starving,
    /// The part has oxygen again. Sets the part, `WL_EVENT_FLAGS_ATTACHED`.
    StoppedStarving,
    /// The part has left its body, and still exists. Sets the part, `WL_EVENT_FLAGS_ATTACHED`.
    Severed,
    /// The part has been destroyed. Sets the part, `WL_EVENT_FLAGS_ATTACHED`.
    Destroyed,
    /// The game has removed the part. Sets the part.
    Despawned,
    /// The body has lost consciousness. Sets the body.
    Unconscious,
    /// The body has regained consciousness. Sets the body.
    Conscious,
    /// The body has no heartbeat. Sets the body.
    HeartStopped,
    /// The body has a heartbeat again. Sets the body.
    HeartStarted,
    /// The body has stopped breathing. Sets the body.
    BreathingStopped,
    /// The body breathes again. Sets the body.
    BreathingStarted,
    /// The body has died. The source is the one that is most to blame. Sets the body, `detail` (a
    /// `WlDeathCause`), `source`.
    Died,
    /// Stepping the part failed, and was given up. The message says why. Sets the part, `text` (the
    /// message).
    Fault,
    /// A blow went into the part, or met its armour. Sets the part, `path`, `length_m`, `energy_j`,
    /// `WL_EVENT_FLAGS_EXIT`, `stopped_by`, `source`.
    Track,
    /// The body can no longer act. The source is the one that is most to blame. Sets the body,
    /// `source`.
    Downed,
    /// A wound was dropped, because `bodies.wound_capacity` is used up by the living. Sets the
    /// part, `detail` (a `WlWoundKind`).
    WoundRefused,
    /// A bullet went into a wall or water, came out of a wall, or glanced off. Sets `impact_kind`,
    /// `source`, `point`, `normal`, `direction`, `speed_mps`, `tiles`, `detail` (the material),
    /// `voxels`, `mesh`, `triangle`.
    Impact,
    /// An explosive was thrown. Its explosion will have the same source. Sets `source`, `point`,
    /// `velocity`, `fuse_s`.
    Thrown,
    /// A departing part no longer wears or holds one of the game's items. Sets the part, `item`,
    /// `WL_EVENT_FLAGS_DROPPED`.
    ItemLost,
    /// The wave of a physical explosive reached a body. It names the part at which it is measured.
    /// Sets the part, `source`, `pressure_kpa`.
    Blast,
    /// A blast, shard or bullet damaged one voxel, or reports damage to a triangle. Sets `source`,
    /// `point`, `voxels`, `mesh`, `triangle`, `amount` (the damage), `detail` (the material),
    /// `WL_EVENT_FLAGS_BROKEN`.
    LevelDamaged,
    /// Some voxels within a box have changed; or, without a box, the meshes or the whole level.
    /// Sets `voxels`.
    LevelChanged,
    /// The body has a new condition. Sets the body, `condition`.
    ConditionBegan,
    /// The body is rid of a condition. Sets the body, `condition`.
    ConditionEnded,
}

impl FromValue for WlEventKind {
    fn from_value(value: Value<'_>) -> Self {
        match if let Value::Word(word) = value { word } else { "none" } {
            "unknown" => Self::Unknown,
            "explosion" => Self::Explosion,
            "shot" => Self::Shot,
            "tile_damaged" => Self::TileDamaged,
            "terrain_changed" => Self::TerrainChanged,
            "hit" => Self::Hit,
            "armour_lost" => Self::ArmourLost,
            "weapon_lost" => Self::WeaponLost,
            "wounded" => Self::Wounded,
            "wound_opened" => Self::WoundOpened,
            "bleeding" => Self::Bleeding,
            "stopped_bleeding" => Self::StoppedBleeding,
            "starving" => Self::Starving,
            "stopped_starving" => Self::StoppedStarving,
            "severed" => Self::Severed,
            "destroyed" => Self::Destroyed,
            "despawned" => Self::Despawned,
            "unconscious" => Self::Unconscious,
            "conscious" => Self::Conscious,
            "heart_stopped" => Self::HeartStopped,
            "heart_started" => Self::HeartStarted,
            "breathing_stopped" => Self::BreathingStopped,
            "breathing_started" => Self::BreathingStarted,
            "died" => Self::Died,
            "fault" => Self::Fault,
            "track" => Self::Track,
            "downed" => Self::Downed,
            "wound_refused" => Self::WoundRefused,
            "impact" => Self::Impact,
            "thrown" => Self::Thrown,
            "item_lost" => Self::ItemLost,
            "blast" => Self::Blast,
            "level_damaged" => Self::LevelDamaged,
            "level_changed" => Self::LevelChanged,
            "condition_began" => Self::ConditionBegan,
            "condition_ended" => Self::ConditionEnded,
            _ => Self::default(),
        }
    }
}

/// What it has to breathe.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum WlAirQuality {
    /// Ordinary air.
    #[default] Room,
    /// Less oxygen.
    Thin,
    /// More oxygen.
    Rich,
    /// No air.
    Blocked,
    /// A vacuum.
    Vacuum,
}

impl FromValue for WlAirQuality {
    fn from_value(value: Value<'_>) -> Self {
        match if let Value::Word(word) = value { word } else { "none" } {
            "room" => Self::Room,
            "thin" => Self::Thin,
            "rich" => Self::Rich,
            "blocked" => Self::Blocked,
            "vacuum" => Self::Vacuum,
            _ => Self::default(),
        }
    }
}

/// How it breathes.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum WlBreathSign {
    /// It is quiet.
    #[default] Normal,
    /// It is fast, or takes effort.
    Laboured,
    /// It is too slow.
    Shallow,
    /// The body tries to breathe, and no air moves.
    Obstructed,
    /// The body does not try.
    Absent,
}

impl FromValue for WlBreathSign {
    fn from_value(value: Value<'_>) -> Self {
        match if let Value::Word(word) = value { word } else { "none" } {
            "normal" => Self::Normal,
            "laboured" => Self::Laboured,
            "shallow" => Self::Shallow,
            "obstructed" => Self::Obstructed,
            "absent" => Self::Absent,
            _ => Self::default(),
        }
    }
}

/// How well the oxygen in the blood covers the demand.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum WlBreathing {
    /// With room to spare.
    #[default] Easy,
    /// Barely.
    Difficult,
    /// Not at all.
    Suffocating,
}

impl FromValue for WlBreathing {
    fn from_value(value: Value<'_>) -> Self {
        match if let Value::Word(word) = value { word } else { "none" } {
            "easy" => Self::Easy,
            "difficult" => Self::Difficult,
            "suffocating" => Self::Suffocating,
            _ => Self::default(),
        }
    }
}

/// Something that is wrong with a body, apart from its wounds.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum WlCondition {
    /// Air is trapped in the chest. It collapses a lung, and then keeps blood from the heart.
    #[default] Pneumothorax,
    /// Blood in the chest presses on a lung.
    Haemothorax,
    /// Blood round the heart keeps it from filling.
    Tamponade,
    /// Wounds of the face or neck choke a body that is unconscious.
    BlockedAirway,
    /// Fluids have thinned the blood.
    Anaemia,
    /// A heart quivers, and pumps nothing.
    Fibrillation,
    /// The core is at least 2 °C too cold.
    Hypothermia,
    /// The core is at least 1 °C too hot, from fever or from its surroundings.
    Hyperthermia,
    /// At least a tenth of the skin is burned.
    Burns,
    /// Wounds are infected.
    Infection,
    /// A blow to the head has dazed it.
    Concussion,
    /// Drugs cloud its mind.
    Sedation,
    /// It has more of a drug than is safe.
    Overdose,
}

impl FromValue for WlCondition {
    fn from_value(value: Value<'_>) -> Self {
        match if let Value::Word(word) = value { word } else { "none" } {
            "pneumothorax" => Self::Pneumothorax,
            "haemothorax" => Self::Haemothorax,
            "tamponade" => Self::Tamponade,
            "blocked_airway" => Self::BlockedAirway,
            "anaemia" => Self::Anaemia,
            "fibrillation" => Self::Fibrillation,
            "hypothermia" => Self::Hypothermia,
            "hyperthermia" => Self::Hyperthermia,
            "burns" => Self::Burns,
            "infection" => Self::Infection,
            "concussion" => Self::Concussion,
            "sedation" => Self::Sedation,
            "overdose" => Self::Overdose,
            _ => Self::default(),
        }
    }
}

/// What the body died of.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum WlDeathCause {
    /// There is none.
    #[default] None,
    /// The brain, or the part around it, was destroyed by wounds or an effect.
    Trauma,
    /// The brain starved, with too little blood left.
    BloodLoss,
    /// The brain starved, with the heart missing, stopped or too slow.
    HeartFailure,
    /// The brain starved, with too little oxygen in the blood.
    Suffocation,
    /// The brain was cut off from the body's blood.
    BrainCutOff,
    /// The game killed the creature.
    Killed,
    /// The brain starved, with air in the chest keeping blood from the heart.
    Pneumothorax,
    /// The brain starved, with blood round the heart keeping it from filling.
    Tamponade,
    /// Cold stopped the heart.
    Hypothermia,
    /// Heat stopped the heart.
    Heatstroke,
    /// The brain starved, with too much plasma lost through burns.
    Burns,
    /// The brain starved, with the pressure brought down by infection.
    Sepsis,
    /// Too much of a drug stopped the heart.
    Overdose,
}

impl FromValue for WlDeathCause {
    fn from_value(value: Value<'_>) -> Self {
        match if let Value::Word(word) = value { word } else { "none" } {
            "none" => Self::None,
            "trauma" => Self::Trauma,
            "blood_loss" => Self::BloodLoss,
            "heart_failure" => Self::HeartFailure,
            "suffocation" => Self::Suffocation,
            "brain_cut_off" => Self::BrainCutOff,
            "killed" => Self::Killed,
            "pneumothorax" => Self::Pneumothorax,
            "tamponade" => Self::Tamponade,
            "hypothermia" => Self::Hypothermia,
            "heatstroke" => Self::Heatstroke,
            "burns" => Self::Burns,
            "sepsis" => Self::Sepsis,
            "overdose" => Self::Overdose,
            _ => Self::default(),
        }
    }
}

/// The rhythm of its heart.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum WlHeartRhythm {
    /// It beats, at whatever rate.
    #[default] Normal,
    /// It quivers. A defibrillator mends that.
    Fibrillation,
    /// It is still, or there is none.
    Asystole,
}

impl FromValue for WlHeartRhythm {
    fn from_value(value: Value<'_>) -> Self {
        match if let Value::Word(word) = value { word } else { "none" } {
            "normal" => Self::Normal,
            "fibrillation" => Self::Fibrillation,
            "asystole" => Self::Asystole,
            _ => Self::default(),
        }
    }
}

/// What the bullet did.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum WlImpactKind {
    /// It went into a solid or a liquid. Unless an exit follows, it stopped there.
    #[default] Entry,
    /// It came out of a solid.
    Exit,
    /// It glanced off.
    Ricochet,
}

impl FromValue for WlImpactKind {
    fn from_value(value: Value<'_>) -> Self {
        match if let Value::Word(word) = value { word } else { "none" } {
            "entry" => Self::Entry,
            "exit" => Self::Exit,
            "ricochet" => Self::Ricochet,
            _ => Self::default(),
        }
    }
}

/// How clearly it thinks.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum WlMind {
    /// As at rest.
    #[default] Clear,
    /// The reflex is near its limit, or the pain is strong.
    Anxious,
    /// The brain gets markedly less oxygen.
    Confused,
    /// It gets barely enough.
    Lethargic,
    /// Unconscious, or dead.
    Unconscious,
}

impl FromValue for WlMind {
    fn from_value(value: Value<'_>) -> Self {
        match if let Value::Word(word) = value { word } else { "none" } {
            "clear" => Self::Clear,
            "anxious" => Self::Anxious,
            "confused" => Self::Confused,
            "lethargic" => Self::Lethargic,
            "unconscious" => Self::Unconscious,
            _ => Self::default(),
        }
    }
}

/// How its pulse feels.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum WlPulseSign {
    /// It is easily felt.
    #[default] Normal,
    /// The pressure is low.
    Weak,
    /// None can be felt, though the heart may still beat.
    Absent,
}

impl FromValue for WlPulseSign {
    fn from_value(value: Value<'_>) -> Self {
        match if let Value::Word(word) = value { word } else { "none" } {
            "normal" => Self::Normal,
            "weak" => Self::Weak,
            "absent" => Self::Absent,
            _ => Self::default(),
        }
    }
}

/// What it responds to.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum WlResponsiveness {
    /// It is awake, and makes sense.
    #[default] Alert,
    /// It answers when it is spoken to.
    Voice,
    /// It responds only to pain.
    Pain,
    /// It responds to nothing.
    Unresponsive,
}

impl FromValue for WlResponsiveness {
    fn from_value(value: Value<'_>) -> Self {
        match if let Value::Word(word) = value { word } else { "none" } {
            "alert" => Self::Alert,
            "voice" => Self::Voice,
            "pain" => Self::Pain,
            "unresponsive" => Self::Unresponsive,
            _ => Self::default(),
        }
    }
}

/// How its skin looks.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum WlSkinSign {
    /// Warm and dry.
    #[default] Normal,
    /// Pale and cold: shock, thin blood, cold or death.
    Pale,
    /// Blue at the lips: too little oxygen.
    Blue,
    /// Flushed and hot: fever or heat.
    Flushed,
}

impl FromValue for WlSkinSign {
    fn from_value(value: Value<'_>) -> Self {
        match if let Value::Word(word) = value { word } else { "none" } {
            "normal" => Self::Normal,
            "pale" => Self::Pale,
            "blue" => Self::Blue,
            "flushed" => Self::Flushed,
            _ => Self::default(),
        }
    }
}

/// The kind of wound.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u32)]
pub enum WlWoundKind {
    /// From `slash` damage.
    #[default] Cut,
    /// From `puncture` damage.
    Puncture,
    /// The part's main artery is open.
    Arterial,
    /// From `crush` or `pressure` damage, or in an organ. No bandage reaches it.
    Internal,
    /// From `heat`, `cold`, `shock` or `acid` damage.
    Burn,
    /// A broken bone.
    Fracture,
    /// Where another part was. It is on the part that remains.
    Stump,
    /// A shard that is still there. It does not heal until it is extracted.
    Embedded,
    /// The spinal cord is cut where it runs through the part.
    Spinal,
    /// Air leaks into the chest: from a lung, or through the wall if a track made it.
    Pneumothorax,
}

impl FromValue for WlWoundKind {
    fn from_value(value: Value<'_>) -> Self {
        match if let Value::Word(word) = value { word } else { "none" } {
            "cut" => Self::Cut,
            "puncture" => Self::Puncture,
            "arterial" => Self::Arterial,
            "internal" => Self::Internal,
            "burn" => Self::Burn,
            "fracture" => Self::Fracture,
            "stump" => Self::Stump,
            "embedded" => Self::Embedded,
            "spinal" => Self::Spinal,
            "pneumothorax" => Self::Pneumothorax,
            _ => Self::default(),
        }
    }
}

/// Bits of `WlEvent.flags`.
#[repr(u32)]
pub enum WlEventFlags {
    /// None of them.
    None = 0,
    /// The part was in a body, and not loose.
    Attached = 1,
    /// The tile has no health left.
    Broken = 2,
    /// The shard stays in the wound.
    Embeds = 4,
    /// The hit breaks the bone.
    BreaksBone = 8,
    /// The pending hit has been dropped; or the armour or weapon fell, and was not destroyed.
    Dropped = 16,
    /// The blow came out again.
    Exit = 32,
    /// The bullet has glanced off something.
    Ricocheted = 64,
}

/// Something that happened. Its kind says which members are set; the others are zero. "The body" is
/// `body`, `body_tag` and `body_name`. "The part" is those, with `part`, `part_name` and
/// `WL_EVENT_FLAGS_ATTACHED`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WlEvent {
    /// What happened.
    pub kind: WlEventKind,
    /// `WlEventFlags`.
    pub flags: u32,
    /// The tick in which it happened.
    pub tick: u64,
    /// The body that it happened to, or that its part came from.
    pub body: u64,
    /// The game's own number for that body.
    pub body_tag: u64,
    /// The part. By now the id may be stale.
    pub part: u64,
    /// The hit shape.
    pub shape: u64,
    /// The game's own number for the hit shape.
    pub shape_tag: u64,
    /// What did it, and who.
    pub source: WlSource,
    /// Null, or text that is valid as long as the array.
    pub text: *const c_char,
    /// The body's name.
    pub body_name: WlName,
    /// The part's name, such as "arm_left".
    pub part_name: WlName,
    /// A name, as the event's kind says.
    pub name: WlName,
    /// A value of an enum or an index, as the event's kind says.
    pub detail: u32,
    /// A number of things, as the event's kind says.
    pub count: u32,
    /// Damage or another figure, as the event's kind says.
    pub amount: f32,
    /// The shard's heat, from 0 to 1.
    pub heat: f32,
    /// Where it happened or began.
    pub point: WlVec2,
    /// Where a ray first met something, or else ended. For projectiles it is where they start.
    pub end: WlVec2,
    /// The outward normal of the shape that was hit.
    pub normal: WlVec2,
    /// The direction of the shard, bullet or blast, with a length of 1.
    pub direction: WlVec2,
    /// The push for the game's physics, in kg times the game's units a second. A blast's whole push
    /// on a body or a group is in one of its hits.
    pub impulse: WlVec2,
    /// A rectangle of one tile or more.
    pub tiles: WlRect,
    /// The names of the parts, organs and structures that the blow crossed, in order.
    pub path: WlPath,
    /// How far the blow went inside the body.
    pub length_m: f32,
    /// The energy that the blow left in the body.
    pub energy_j: f32,
    /// The armour that stopped the blow. Zero where absent.
    pub stopped_by: WlName,
    /// The projectiles that took off; 0 for a ray.
    pub projectiles: u32,
    /// The projectiles that did not, because their pool was full.
    pub refused_projectiles: u32,
    /// The materials and bodies that the bullet came through, in order.
    pub through: WlPath,
    /// What the bullet did.
    pub impact_kind: WlImpactKind,
    /// The speed at which the bullet arrived, or for an exit left.
    pub speed_mps: f32,
    /// In the game's units a second.
    pub velocity: WlVec2,
    /// The time until it goes off.
    pub fuse_s: f32,
    /// The game's own number for the item.
    pub item: u64,
    /// A box of one voxel or more. Zero where absent.
    pub voxels: WlVoxelBox,
    /// The mesh, by its id in the level. Zero where absent.
    pub mesh: u64,
    /// The triangle's place in that mesh. Zero where absent.
    pub triangle: u32,
    /// The incident peak.
    pub pressure_kpa: f32,
    /// In a 3D world, the z of `point`.
    pub point_z: f32,
    /// In a 3D world, the z of `end`.
    pub end_z: f32,
    /// In a 3D world, the z of `normal`.
    pub normal_z: f32,
    /// In a 3D world, the z of `direction`.
    pub direction_z: f32,
    /// In a 3D world, the z of `impulse`.
    pub impulse_z: f32,
    /// In a 3D world, the z of `velocity`.
    pub velocity_z: f32,
    /// Something that is wrong with a body, apart from its wounds.
    pub condition: WlCondition,
}

impl WlEvent {
    /// Callers pass a constant name, so once this is inlined only one arm is left.
    #[inline(always)]
    pub(crate) fn store(&mut self, field: &str, value: Value<'_>) {
        match field {
            "source" => self.source = WlSource::from_value(value),
            "point" => (self.point, self.point_z) = (WlVec2::from_value(value), z_of(value)),
            "range" => self.amount = f32::from_value(value),
            "total_shards" => self.count = u32::from_value(value),
            "end" => (self.end, self.end_z) = (WlVec2::from_value(value), z_of(value)),
            "power" => self.amount = f32::from_value(value),
            "shape" => self.shape = u64::from_value(value),
            "tiles" => self.tiles = WlRect::from_value(value),
            "projectiles" => self.projectiles = u32::from_value(value),
            "refused_projectiles" => self.refused_projectiles = u32::from_value(value),
            "damage" => self.amount = f32::from_value(value),
            "material" => self.detail = u32::from_value(value),
            "broken" => self.flags |= u32::from_value(value) * WlEventFlags::Broken as u32,
            "shape_tag" => self.shape_tag = u64::from_value(value),
            "normal" => (self.normal, self.normal_z) = (WlVec2::from_value(value), z_of(value)),
            "direction" => (self.direction, self.direction_z) = (WlVec2::from_value(value), z_of(value)),
            "impulse" => (self.impulse, self.impulse_z) = (WlVec2::from_value(value), z_of(value)),
            "heat" => self.heat = f32::from_value(value),
            "class" => self.name = WlName::from_value(value),
            "embeds" => self.flags |= u32::from_value(value) * WlEventFlags::Embeds as u32,
            "breaks_bone" => self.flags |= u32::from_value(value) * WlEventFlags::BreaksBone as u32,
            "dropped" => self.flags |= u32::from_value(value) * WlEventFlags::Dropped as u32,
            "through" => self.through = WlPath::from_value(value),
            "ricocheted" => self.flags |= u32::from_value(value) * WlEventFlags::Ricocheted as u32,
            "armour" => self.name = WlName::from_value(value),
            "weapon" => self.name = WlName::from_value(value),
            "impact_kind" => self.impact_kind = WlImpactKind::from_value(value),
            "speed_mps" => self.speed_mps = f32::from_value(value),
            "voxels" => self.voxels = WlVoxelBox::from_value(value),
            "mesh" => self.mesh = u64::from_value(value),
            "triangle" => self.triangle = u32::from_value(value),
            "velocity" => (self.velocity, self.velocity_z) = (WlVec2::from_value(value), z_of(value)),
            "fuse_s" => self.fuse_s = f32::from_value(value),
            "pressure_kpa" => self.pressure_kpa = f32::from_value(value),
            "attached" => self.flags |= u32::from_value(value) * WlEventFlags::Attached as u32,
            "kind" => self.detail = WlWoundKind::from_value(value) as u32,
            "item" => self.item = u64::from_value(value),
            "cause" => self.detail = WlDeathCause::from_value(value) as u32,
            "path" => self.path = WlPath::from_value(value),
            "length_m" => self.length_m = f32::from_value(value),
            "energy_j" => self.energy_j = f32::from_value(value),
            "exit" => self.flags |= u32::from_value(value) * WlEventFlags::Exit as u32,
            "stopped_by" => self.stopped_by = WlName::from_value(value),
            "condition" => self.condition = WlCondition::from_value(value),
            _ => {}
        }
    }
}

/// Bits of `WlVitals.flags`.
#[repr(u32)]
pub enum WlBodyFlags {
    /// None of them.
    None = 0,
    /// Whether it lives, which it does until its last brain is lost.
    Alive = 1,
    /// Whether it is awake. A `classic` body is for as long as it lives.
    Conscious = 2,
    /// Whether it is being given CPR.
    Cpr = 4,
    /// It has a physiology, and so a pressure, a breath rate and a saturation.
    Physiology = 8,
    /// Whether it cannot act: it is dead, unconscious, cut off from its brain, paralysed from the
    /// neck, or without any hand or foot.
    Downed = 16,
    /// Whether its metabolism is stopped.
    Suspended = 32,
    /// Whether a needle vents its chest.
    Needle = 64,
    /// Whether its airway is held open.
    Airway = 128,
    /// Whether it is being given oxygen.
    Oxygen = 256,
}

/// A body at one moment.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WlVitals {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlBodyFlags`.
    pub flags: u32,
    /// The game's own number for the body.
    pub tag: u64,
    /// The blood that it holds.
    pub blood_ml: f64,
    /// The blood that it has spilled.
    pub blood_lost_ml: f64,
    /// The blood that it is losing, in mL a minute.
    pub bleeding_ml_per_min: f64,
    /// Beats a minute of its fastest heart, or 0 without one.
    pub heart_rate: f64,
    /// Mean arterial pressure, in mmHg. It needs a physiology. Zero where absent.
    pub mean_pressure: f64,
    /// Breaths a minute. It needs a physiology. Zero where absent.
    pub breath_rate: f64,
    /// The blood's saturation with oxygen, as a percentage. It needs a physiology. Zero where
    /// absent.
    pub saturation: f64,
    /// Its pain, from 0 to 1. It is 0 without a physiology.
    pub pain: f64,
    /// The damage on all attached parts.
    pub damage: f32,
    /// How well it can walk, from 0 to 1, by the state of its feet and legs. It is 1 for an anatomy
    /// without feet.
    pub walking_speed: f32,
    /// How well it can grip, from 0 to 1, by the state of its hands and arms.
    pub grip: f32,
    /// How well it can see, from 0 to 1, by the state of its eyes.
    pub sight: f32,
    /// Where its feet are, if it is in a world.
    pub feet: WlVec2,
    /// What the body died of. Zero where absent.
    pub death: WlDeathCause,
    /// The body's name, which may be empty.
    pub name: WlName,
    /// The number of attached parts, organs included.
    pub parts: u32,
    /// The number of parts that blood vessels reach, whether or not blood flows.
    pub perfused: u32,
    /// What the perfused parts need, in mmol a second.
    pub oxygen_demand: f64,
    /// The oxygen in the blood, in mmol.
    pub oxygen_mmol: f64,
    /// How well the oxygen in the blood covers the demand.
    pub breathing: WlBreathing,
    /// The blood that it has regrown or been given.
    pub blood_gained_ml: f64,
    /// What it has to breathe.
    pub air: WlAirQuality,
    /// How clearly it thinks.
    pub mind: WlMind,
    /// The blood that its hearts pump, in mL a minute. It needs a physiology. Zero where absent.
    pub cardiac_output: f64,
    /// In a 3D world, the z of `feet`.
    pub feet_z: f32,
    /// The haemoglobin in its blood. It needs a physiology. Zero where absent.
    pub haemoglobin_g: f64,
    /// In °C. It needs a physiology. Zero where absent.
    pub core_temperature: f64,
    /// The air that is trapped in its chest, from 0 to 1.
    pub pneumothorax: f64,
    /// How far infection has gone, from 0 to 1.
    pub infection: f64,
    /// How deeply drugs sedate it, from 0 to 1.
    pub sedation: f64,
    /// The rhythm of its heart.
    pub rhythm: WlHeartRhythm,
    /// The blood that lies in its chest.
    pub chest_blood_ml: f64,
    /// The blood that lies round its heart.
    pub pericardial_blood_ml: f64,
    /// The share of its skin that is burned.
    pub burned: f32,
    /// The plasma and saline that have left its vessels, other than by bleeding.
    pub fluid_lost_ml: f64,
    /// One bit for each condition that it has, or had when it died. The lowest is the first in the
    /// list of conditions.
    pub condition_bits: u32,
}

impl WlVitals {
    /// Callers pass a constant name, so once this is inlined only one arm is left.
    #[inline(always)]
    pub(crate) fn store(&mut self, field: &str, value: Value<'_>) {
        match field {
            "name" => self.name = WlName::from_value(value),
            "tag" => self.tag = u64::from_value(value),
            "alive" => self.flags |= u32::from_value(value) * WlBodyFlags::Alive as u32,
            "conscious" => self.flags |= u32::from_value(value) * WlBodyFlags::Conscious as u32,
            "death" => self.death = WlDeathCause::from_value(value),
            "suspended" => self.flags |= u32::from_value(value) * WlBodyFlags::Suspended as u32,
            "parts" => self.parts = u32::from_value(value),
            "perfused" => self.perfused = u32::from_value(value),
            "oxygen_demand" => self.oxygen_demand = f64::from_value(value),
            "oxygen_mmol" => self.oxygen_mmol = f64::from_value(value),
            "breathing" => self.breathing = WlBreathing::from_value(value),
            "damage" => self.damage = f32::from_value(value),
            "blood_ml" => self.blood_ml = f64::from_value(value),
            "blood_lost_ml" => self.blood_lost_ml = f64::from_value(value),
            "heart_rate" => self.heart_rate = f64::from_value(value),
            "blood_gained_ml" => self.blood_gained_ml = f64::from_value(value),
            "bleeding_ml_per_min" => self.bleeding_ml_per_min = f64::from_value(value),
            "walking_speed" => self.walking_speed = f32::from_value(value),
            "grip" => self.grip = f32::from_value(value),
            "sight" => self.sight = f32::from_value(value),
            "air" => self.air = WlAirQuality::from_value(value),
            "mind" => self.mind = WlMind::from_value(value),
            "pain" => self.pain = f64::from_value(value),
            "cpr" => self.flags |= u32::from_value(value) * WlBodyFlags::Cpr as u32,
            "cardiac_output" => self.cardiac_output = f64::from_value(value),
            "mean_pressure" => self.mean_pressure = f64::from_value(value),
            "breath_rate" => self.breath_rate = f64::from_value(value),
            "saturation" => self.saturation = f64::from_value(value),
            "downed" => self.flags |= u32::from_value(value) * WlBodyFlags::Downed as u32,
            "haemoglobin_g" => self.haemoglobin_g = f64::from_value(value),
            "core_temperature" => self.core_temperature = f64::from_value(value),
            "pneumothorax" => self.pneumothorax = f64::from_value(value),
            "infection" => self.infection = f64::from_value(value),
            "sedation" => self.sedation = f64::from_value(value),
            "rhythm" => self.rhythm = WlHeartRhythm::from_value(value),
            "chest_blood_ml" => self.chest_blood_ml = f64::from_value(value),
            "pericardial_blood_ml" => self.pericardial_blood_ml = f64::from_value(value),
            "burned" => self.burned = f32::from_value(value),
            "fluid_lost_ml" => self.fluid_lost_ml = f64::from_value(value),
            "needle" => self.flags |= u32::from_value(value) * WlBodyFlags::Needle as u32,
            "airway" => self.flags |= u32::from_value(value) * WlBodyFlags::Airway as u32,
            "oxygen" => self.flags |= u32::from_value(value) * WlBodyFlags::Oxygen as u32,
            "condition_bits" => self.condition_bits = u32::from_value(value),
            "physiology" => self.flags |= u32::from_value(value) * WlBodyFlags::Physiology as u32,
            _ => {}
        }
    }
}

/// Bits of `WlSigns.flags`.
#[repr(u32)]
pub enum WlSignFlags {
    /// None of them.
    None = 0,
    /// One side of its chest hardly moves: a lung is collapsed or lost.
    UnevenChest = 1,
    /// The veins of its neck stand out: air or blood presses on the heart.
    SwollenNeckVeins = 2,
    /// It bleeds where that can be seen.
    Bleeding = 4,
}

/// What can be seen, heard and felt of a body.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WlSigns {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlSignFlags`.
    pub flags: u32,
    /// What it responds to.
    pub responsiveness: WlResponsiveness,
    /// How its pulse feels.
    pub pulse: WlPulseSign,
    /// The beats that can be counted in a minute.
    pub pulse_rate: u32,
    /// How it breathes.
    pub breaths: WlBreathSign,
    /// The breaths that can be counted in a minute. It is 0 without a physiology.
    pub breath_rate: u32,
    /// How its skin looks.
    pub skin: WlSkinSign,
}

impl WlSigns {
    /// Callers pass a constant name, so once this is inlined only one arm is left.
    #[inline(always)]
    pub(crate) fn store(&mut self, field: &str, value: Value<'_>) {
        match field {
            "responsiveness" => self.responsiveness = WlResponsiveness::from_value(value),
            "pulse" => self.pulse = WlPulseSign::from_value(value),
            "pulse_rate" => self.pulse_rate = u32::from_value(value),
            "breaths" => self.breaths = WlBreathSign::from_value(value),
            "breath_rate" => self.breath_rate = u32::from_value(value),
            "skin" => self.skin = WlSkinSign::from_value(value),
            "uneven_chest" => self.flags |= u32::from_value(value) * WlSignFlags::UnevenChest as u32,
            "swollen_neck_veins" => self.flags |= u32::from_value(value) * WlSignFlags::SwollenNeckVeins as u32,
            "bleeding" => self.flags |= u32::from_value(value) * WlSignFlags::Bleeding as u32,
            _ => {}
        }
    }
}
