//! Names every public item that `woundline` had in release 1. If this stops compiling, so does
//! somebody's game: mend the library, and never this file.
//!
//! It covers the items that come from other crates, which `cargo-semver-checks` cannot see.

#![allow(clippy::type_complexity, reason = "it spells out signatures")]

#[macro_use]
mod macros;

use std::{
    borrow::Borrow,
    fmt::{Debug, Display},
    hash::Hash,
    ops::{Deref, Range},
    panic::{RefUnwindSafe, UnwindSafe},
    str::FromStr,
};

use bytemuck::{Pod, Zeroable};
use serde::{Serialize, de::DeserializeOwned};
use woundline::{
    Advanced, Air, Anatomy, Armour, ArmourFate, Assembly, Attack, Attacker, Autopsy, Bodies,
    BodyDef, BodyEvent, BodyId, Breathing, Burst, Cast, Creature, DamageType, DeathCause,
    Detonation, Divergence, EffectFn, EffectState, EffectStep, Error, ErrorKind, Event, EventKind,
    Explosion, Faculty, Finding, Fired, Forecast, Geometry, Harm, Hit, Impact, ItemFate, Layer,
    Location, MAX_FILE_BYTES, Map, Material, MaterialId, MaterialKind, Mind, Name, PartId,
    PartInfo, PartRef, ParticleCounts, ParticleInstance, ParticlePool, Replay, Result,
    SIMULATION_VERSION, Scatter, Settings, Severance, ShapeDef, ShapeId, ShardCounts, ShardDef,
    ShardId, ShardInfo, ShardInstance, ShardState, Shot, SimdLevel, Snapshot, Source, SourceKind,
    Subsystem, Terrain, Tile, TileDamage, TileRect, Treatment, Vitals, Weapon, WeaponField, World,
    WoundCounts, WoundInfo, WoundKind, body,
    console::{Command, Console, Record, Reply, Role, SavedFile, Script},
    self_test,
};

fields! { Advanced { ticks: u64, skipped: u64; .. } }
variants! { Air: Oxygen(f64), Blocked, Vacuum; _ }
fields! { Armour { kind: Name, durability: f32; .. } }
variants! { ArmourFate: WornOut = 0, Dropped = 1, Destroyed = 2; _ }
variants! { Assembly: Whole = 0, WithoutOrgans = 1, RootOnly = 2; _ }
fields! { Attacker { instigator: u64, share: f64, lost_ml: f64; .. } }
fields! { Autopsy { death: Option<(DeathCause, f64)>, failures: Vec<(Faculty, f64)>, attackers: Vec<Attacker>,
findings: Vec<Finding>, other_lost_ml: f64; .. } }
variants! { BodyEvent: Wounded { part: PartRef, damage: f32, source: Source; .. }, Starving { part: PartRef; .. },
Bleeding { part: PartRef; .. }, StoppedStarving { part: PartRef; .. }, StoppedBleeding { part: PartRef; .. },
WoundOpened { part: PartRef, kind: WoundKind, source: Source; .. }, FacultyLost { body: BodyId, name: Name,
tag: u64, faculty: Faculty; .. }, FacultyRegained { body: BodyId, name: Name, tag: u64, faculty: Faculty; .. },
Severed { part: PartRef, how: Severance; .. }, Destroyed { part: PartRef; .. }, Despawned { part: PartRef; .. },
ItemLost { part: PartRef, item: u64, fate: ItemFate; .. }, Died { body: BodyId, name: Name, tag: u64,
cause: DeathCause, source: Option<Source>; .. }, Fault { part: PartRef, message: String; .. }; _ }
variants! { Breathing: Easy = 0, Difficult = 1, Suffocating = 2; _ }
fields! { Burst { number: u32, shards: u32, refused: u32; .. } }
fields! { Cast { fraction: f32, point: [f32; 2], normal: [f32; 2], tile: [u32; 2], material: MaterialId; .. } }
variants! { DamageType: Crush = 0, Slash = 1, Puncture = 2, Pressure = 3, Heat = 4, Cold = 5, Shock = 6, Rad = 7,
Acid = 8, Toxic = 9, Oxy = 10; _ }
variants! { DeathCause: Trauma = 0, BloodLoss = 1, HeartFailure = 2, Suffocation = 3, BrainCutOff = 4, Killed = 5; _ }
fields! { Detonation { source: Source, origin: [f32; 2], range: f32, shards: u32, secondary_shards: u32,
refused_shards: u32, broken_tiles: u32, effects: bool; .. } }
fields! { Divergence { tick: u64, subsystems: Vec<Subsystem>; .. } }
variants! { ErrorKind: StaleId = 0, NotFinite = 1, OutOfRange = 2, UnknownName = 3, Syntax = 4, Limit = 5, Anatomy = 6,
NotApplicable = 7, Unavailable = 8, Corrupt = 9, Refused = 10; _ }
fields! { Event { tick: u64, kind: EventKind; .. } }
variants! { EventKind: Explosion(Detonation), Shot(Fired), TileDamaged(TileDamage), TerrainChanged(TileRect), Hit {
hit: Hit, part: Option<PartRef>; .. }, ArmourLost { shape: ShapeId, part: Option<PartRef>, armour: Armour,
fate: ArmourFate; .. }, WeaponLost { part: PartRef, weapon: Weapon, fate: ItemFate; .. }, Body(BodyEvent); _ }
variants! { Faculty: Consciousness = 0, Heartbeat = 1, Breathing = 2; _ }
fields! { Finding { wound: WoundInfo, share: f64, present: bool; .. } }
fields! { Fired { source: Source, power: f32, origin: [f32; 2], end: [f32; 2], shape: Option<ShapeId>,
tile: Option<[u32; 2]>, chips: u32; .. } }
fields! { Forecast { collapse_s: Option<f64>, death_s: Option<f64>, cause: Option<DeathCause>; .. } }
variants! { Geometry: Circle { centre: [f32; 2], radius: f32 }, Capsule { from: [f32; 2], to: [f32; 2], radius: f32 },
Box { centre: [f32; 2], size: [f32; 2], angle: f32 }; _ }
fields! { Harm { layer: Layer, kind: DamageType, amount: f32; .. } }
fields! { Hit { shape: ShapeId, shape_tag: u64, source: Source, point: [f32; 2], normal: [f32; 2], direction: [f32; 2],
velocity: [f32; 2], class: Name, heat: f32, damage: f32, absorbed: f32, impulse: [f32; 2], embeds: bool,
breaks_bone: bool, dropped: bool; .. } }
variants! { ItemFate: Dropped = 0, Destroyed = 1; _ }
variants! { Layer: Muscle = 0, Bone = 1, Circulatory = 2, Nerve = 3, Organ = 4; _ }
fields! { Location { file: Option<String>, line: usize, text: String, span: Range<usize>; .. } }
fields! { Material { id: MaterialId, name: Name, kind: MaterialKind, health: Option<u16>, dust: [u8; 3]; .. } }
variants! { MaterialKind: Empty = 0, Liquid = 1, Soft = 2, Hard = 3, Metallic = 4; _ }
variants! { Mind: Clear = 0, Anxious = 1, Confused = 2, Lethargic = 3, Unconscious = 4; _ }
fields! { PartInfo { part: PartRef, parent: Option<PartId>, organ: bool, perfused: bool, starving: bool, bleeding: bool,
reserve_s: f64, damage: f32, destroyed_at: f32, heart_rate: Option<f64>, tourniquet: bool; .. } }
fields! { PartRef { id: PartId, name: Name, tag: u64, attached: bool, body: Option<BodyId>, body_name: Name,
body_tag: u64; .. } }
fields! { ParticleCounts { live: u32, capacity: u32, evicted: u64, dropped_effects: u64; .. } }
fields! { ParticleInstance { position: [f32; 2], velocity: [f32; 2], size: f32, stretch_s: f32, rotation: f32,
colour: [u8; 4] } }
variants! { ParticlePool: Lit = 0, Glowing = 1, Sparks = 2; _ }
fields! { Reply { records: Vec<Record>, wait_ticks: u64, unmet: Option<Error>, saved: Option<SavedFile>; .. } }
variants! { Role: Player = 0, Admin = 1; _ }
fields! { SavedFile { path: String, bytes: Vec<u8>; .. } }
variants! { Severance: Cut = 0, Fell = 1, Carried = 2; _ }
fields! { ShardCounts { flying: u32, stuck: u32, debris: u32, capacity: u32, evicted: u64, refused: u64; .. } }
fields! { ShardInfo { id: ShardId, state: ShardState, position: [f32; 2], velocity: [f32; 2], class: Name,
material: Name, heat: f32, size: f32, opacity: f32, source: Source; .. } }
fields! { ShardInstance { position: [f32; 2], velocity: [f32; 2], size: f32, rotation: f32, heat: f32, opacity: f32,
material: u32, class: u32 } }
variants! { ShardState: Flying = 0, Stuck = 1, Debris = 2; _ }
variants! { SimdLevel: Scalar = 0, Sse2 = 1, Sse42 = 2, Avx2 = 3, Avx512 = 4, Neon = 5, Simd128 = 6; _ }
fields! { Source { kind: SourceKind, shard: Option<ShardId>, burst: Option<u32>, weapon: Name, tag: u64,
instigator: u64; .. } }
variants! { SourceKind: Direct = 0, Shard = 1, Blast = 2, Debris = 3, Bullet = 4; _ }
variants! { Subsystem: Terrain = 0, Shards = 1, Shapes = 2, Bodies = 3, Rigs = 4, Inputs = 5; _ }
fields! { Tile { material: MaterialId, damage: u16; .. } }
fields! { TileDamage { tile: [u32; 2], material: MaterialId, damage: u16, broken: bool, source: Source; .. } }
fields! { TileRect { x: u32, y: u32, width: u32, height: u32 } }
variants! { Treatment: Bandage, Tourniquet, Splint, Extract, Suture, Cpr, Restart, Transfusion(f64), Drug(Name); _ }
fields! { Vitals { name: Name, tag: u64, alive: bool, conscious: bool, death: Option<DeathCause>, suspended: bool,
parts: u32, perfused: u32, oxygen_demand: f64, oxygen_mmol: f64, breathing: Breathing, damage: f32, blood_ml: f64,
blood_lost_ml: f64, heart_rate: f64, blood_gained_ml: f64, bleeding_ml_per_min: f64, walking_speed: f32, grip: f32,
sight: f32, air: Air, mind: Mind, pain: f64, cpr: bool, cardiac_output: Option<f64>, mean_pressure: Option<f64>,
breath_rate: Option<f64>, saturation: Option<f64>; .. } }
type Field = WeaponField<'static>;
variants! { Field: Integer(i64), Float(f64), Text(&'static str); _ }
fields! { WoundCounts { held: u32, refused: u64; .. } }
fields! { WoundInfo { kind: WoundKind, part: Name, stump_of: Option<Name>, size: f32, bleeding_ml_per_min: f64,
lost_ml: f64, source: Source, count: u32, opened_s: f64, dressed: bool, tied: bool; .. } }
variants! { WoundKind: Cut = 0, Puncture = 1, Arterial = 2, Internal = 3, Burn = 4, Fracture = 5, Stump = 6,
Embedded = 7; _ }
fields! { body::Event { tick: u64, kind: BodyEvent; .. } }

members! { Anatomy: preset: fn(&str) -> Result<Anatomy>; }
generic! {
    fn from_toml(a: impl AsRef<[u8]>) -> Result<Anatomy> { Anatomy::from_toml(a) }
    fn part_names(a: &Anatomy) -> impl Iterator<Item = &Name> + Clone { Anatomy::part_names(a) }
}
members! { ArmourFate: name: fn(ArmourFate) -> &'static str; }
members! { Attack: by: fn(u64) -> Attack; tag: fn(Attack, u64) -> Attack; mask: fn(Attack, u32) -> Attack; }
members! { Bodies:
    spawn: fn(&mut Bodies, &Anatomy, BodyDef) -> Result<BodyId>;
    spawn_part: fn(&mut Bodies, &Anatomy, &str, BodyDef) -> Result<PartId>;
    attach: fn(&mut Bodies, PartId, PartId) -> Result<()>;
    attach_new: fn(&mut Bodies, &Anatomy, &str, PartId) -> Result<PartId>;
    rename: fn(&mut Bodies, PartId, Name) -> Result<()>; set_part_tag: fn(&mut Bodies, PartId, u64) -> Result<()>;
    set_suspended: fn(&mut Bodies, BodyId, bool) -> Result<()>;
    set_heart_rate: fn(&mut Bodies, PartId, f64) -> Result<()>; set_air: fn(&mut Bodies, BodyId, Air) -> Result<()>;
    give_item: fn(&mut Bodies, PartId, u64) -> Result<()>; take_item: fn(&mut Bodies, PartId, u64) -> Result<bool>;
    autopsy: fn(&Bodies, BodyId) -> Result<Autopsy>; new: fn(&body::Settings) -> Result<Bodies>;
    advance: fn(&mut Bodies, f64) -> Result<Advanced>; tick: fn(&Bodies) -> u64;
    settings: fn(&Bodies) -> &body::Settings; events: fn(&Bodies) -> &[body::Event]; clear_events: fn(&mut Bodies);
    hash: fn(&Bodies) -> u64; register_effect: fn(&mut Bodies, &str, EffectFn) -> Result<()>;
    add_effect: fn(&mut Bodies, PartId, &str, EffectState) -> Result<()>;
    remove_effect: fn(&mut Bodies, PartId, &str) -> Result<bool>;
    forecast: fn(&Bodies, BodyId, &[(PartId, Treatment)], f64) -> Result<Forecast>;
    hurt: fn(&mut Bodies, PartId, &[Harm], Source) -> Result<f32>; heal: fn(&mut Bodies, PartId, Harm) -> Result<()>;
    sever: fn(&mut Bodies, PartId) -> Result<()>; destroy: fn(&mut Bodies, PartId) -> Result<()>;
    kill: fn(&mut Bodies, BodyId) -> Result<()>; despawn: fn(&mut Bodies, BodyId) -> Result<()>;
    despawn_part: fn(&mut Bodies, PartId) -> Result<()>; step: fn(&mut Bodies);
    treat: fn(&mut Bodies, PartId, Treatment) -> Result<()>;
    undo_treatment: fn(&mut Bodies, PartId, Treatment) -> Result<()>;
    transfuse: fn(&mut Bodies, BodyId, f64) -> Result<f64>; part_count: fn(&Bodies) -> u32;
    find_body: fn(&Bodies, &str) -> Option<BodyId>; find_tagged: fn(&Bodies, u64) -> Option<BodyId>;
    find_part: fn(&Bodies, BodyId, &str) -> Result<PartId>; has_part: fn(&Bodies, PartId) -> bool;
    vitals: fn(&Bodies, BodyId) -> Result<Vitals>; part: fn(&Bodies, PartId) -> Result<PartInfo>;
    damage: fn(&Bodies, PartId, Layer, DamageType) -> Result<f32>;
    add_wound: fn(&mut Bodies, PartId, WoundKind, Option<f32>, Source) -> Result<()>;
    set_bleed: fn(&mut Bodies, PartId, f64, Source) -> Result<()>; wound_counts: fn(&Bodies) -> WoundCounts;
}
generic! {
    fn items(a: &Bodies, b: PartId) -> Result<impl Iterator<Item = u64>> { Bodies::items(a, b) }
    fn doses(a: &Bodies, b: BodyId) -> Result<impl Iterator<Item = Name>> { Bodies::doses(a, b) }
    fn effect_names(a: &Bodies) -> impl Iterator<Item = &Name> + Clone { Bodies::effect_names(a) }
    fn effects(a: &Bodies, b: PartId) -> Result<impl Iterator<Item = (Name, EffectState)>> { Bodies::effects(a, b) }
    fn bodies(a: &Bodies) -> impl Iterator<Item = BodyId> { Bodies::bodies(a) }
    fn loose_parts(a: &Bodies) -> impl Iterator<Item = PartId> { Bodies::loose_parts(a) }
    fn parts(a: &Bodies, b: BodyId) -> Result<impl Iterator<Item = PartId>> { Bodies::parts(a, b) }
    fn subtree(a: &Bodies, b: PartId) -> Result<impl Iterator<Item = PartId>> { Bodies::subtree(a, b) }
    fn organs(a: &Bodies, b: PartId) -> Result<impl Iterator<Item = PartId>> { Bodies::organs(a, b) }
    fn layers(a: &Bodies, b: PartId) -> Result<impl Iterator<Item = (Layer, f32)>> { Bodies::layers(a, b) }
    fn wounds(a: &Bodies, b: PartId) -> Result<impl Iterator<Item = WoundInfo>> { Bodies::wounds(a, b) }
}
members! { BodyDef:
    new: fn() -> BodyDef; name: fn(BodyDef, Name) -> BodyDef; tag: fn(BodyDef, u64) -> BodyDef;
    assembly: fn(BodyDef, Assembly) -> BodyDef; suspended: fn(BodyDef, bool) -> BodyDef;
}
members! { BodyEvent: body: fn(&BodyEvent) -> Option<BodyId>; }
members! { BodyId: index: fn(BodyId) -> u32; to_bits: fn(BodyId) -> u64; from_bits: fn(u64) -> BodyId; }
members! { Breathing: name: fn(Breathing) -> &'static str; }
members! { Command: line: fn(&Command) -> usize; blame: fn(&Command, Error) -> Error; }
members! { Console:
    new: fn() -> Console; set_cursor: fn(&mut Console, [f32; 2]) -> Result<()>;
    set_player: fn(&mut Console, Option<BodyId>); show_weapon: fn(&mut Console, &str, Weapon, &[(&str, &str)]);
    hide_weapon: fn(&mut Console); set_renderer: fn(&mut Console, Name); highlight_seconds: fn(&Console, &World) -> f64;
    run: fn(&mut Console, &mut World, &Command) -> Result<Reply>;
}
members! { Creature:
    preset: fn(&str) -> Result<Creature>; name: fn(&Creature) -> Name; anatomy: fn(&Creature) -> &Anatomy;
}
generic! { fn from_toml(a: &str, b: impl AsRef<[u8]>) -> Result<Creature> { Creature::from_toml(a, b) } }
members! { DamageType: ALL: &'static [DamageType]; name: fn(DamageType) -> &'static str; }
members! { DeathCause: name: fn(DeathCause) -> &'static str; }
members! { EffectStep:
    seconds: fn(&EffectStep<'static>) -> f64; state: for<'a> fn(&'a mut EffectStep<'static>) -> &'a mut EffectState;
    is_perfused: fn(&EffectStep<'static>) -> bool; damage: fn(&EffectStep<'static>, Layer) -> f32;
    hurt: fn(&mut EffectStep<'static>, Harm); heal: fn(&mut EffectStep<'static>, Harm);
    finish: fn(&mut EffectStep<'static>);
}
members! { Error:
    kind: fn(&Error) -> ErrorKind; message: fn(&Error) -> &str; location: fn(&Error) -> Option<&Location>;
}
generic! { fn new(a: ErrorKind, b: impl AsRef<str>) -> Error { Error::new(a, b) } }
members! { Explosion:
    new: fn(&str, [f32; 2]) -> Explosion; custom: fn(f32, f32, [f32; 2]) -> Explosion;
    attack: fn(Explosion, Attack) -> Explosion; tile_damage: fn(Explosion, bool) -> Explosion;
    pressure: fn(Explosion, bool) -> Explosion; shards: fn(Explosion, bool) -> Explosion;
    effects: fn(Explosion, bool) -> Explosion;
}
members! { Faculty: ALL: &'static [Faculty]; name: fn(Faculty) -> &'static str; }
members! { Geometry:
    transformed: fn(Geometry, f32, [f32; 2]) -> Geometry; bounds: fn(Geometry) -> Result<[[f32; 2]; 2]>;
}
members! { Harm: new: fn(Layer, DamageType, f32) -> Harm; scaled: fn(Harm, f32) -> Harm; }
members! { Impact:
    new: fn(Weapon, [f32; 2], [f32; 2]) -> Impact; direction: fn(Impact, [f32; 2]) -> Impact;
    attack: fn(Impact, Attack) -> Impact; as_metal: fn(Impact, bool) -> Impact; harmless: fn(Impact, bool) -> Impact;
}
members! { Layer: ALL: &'static [Layer]; name: fn(Layer) -> &'static str; }
members! { Map: MAX_BYTES: usize; size: fn(&Map) -> [u32; 2]; }
generic! {
    fn from_tmx(a: &str, b: impl FnMut(&str) -> std::io::Result<Vec<u8>>) -> Result<Map> { Map::from_tmx(a, b) }
}
members! { MaterialId: AIR: MaterialId; index: fn(MaterialId) -> usize; }
members! { MaterialKind: is_solid: fn(MaterialKind) -> bool; }
members! { Mind: ALL: &'static [Mind]; name: fn(Mind) -> &'static str; }
members! { Name: new: fn(&str) -> Result<Name>; as_str: fn(&Name) -> &str; matches: fn(&Name, &str) -> bool; }
members! { PartId: index: fn(PartId) -> u32; to_bits: fn(PartId) -> u64; from_bits: fn(u64) -> PartId; }
members! { ParticlePool: ALL: &'static [ParticlePool]; }
members! { Record:
    of_event: fn(&World, &Event) -> Option<Record>; seconds: fn(&Record) -> f64; event: fn(&Record) -> &str;
    text: for<'a> fn(&'a Record, &str) -> Option<&'a str>; flag: fn(&Record, &str) -> Option<bool>;
    number: fn(&Record, &str) -> Option<f64>; to_json: fn(&Record) -> String;
}
members! { Replay:
    open: fn(&[u8], &mut World) -> Result<Replay>; simulation_version: fn(&Replay) -> u32;
    divergence: fn(&Replay) -> Option<&Divergence>; step: fn(&mut Replay, &mut World) -> Result<bool>;
}
members! { Role: name: fn(Role) -> &'static str; }
members! { Scatter:
    new: fn([f32; 2], u32, f32) -> Scatter; material: fn(Scatter, &str) -> Scatter;
    attack: fn(Scatter, Attack) -> Scatter;
}
members! { Script: commands: fn(&Script) -> &[Command]; seconds: fn(&Script) -> f64; }
generic! {
    fn parse(a: &World, b: impl AsRef<[u8]>, c: impl FnMut(&str) -> std::io::Result<Vec<u8>>) -> Result<Script> { Script::parse(a, b, c) }
    fn check_role(a: impl AsRef<[u8]>, b: Role) -> Result<()> { Script::check_role(a, b) }
}
members! { Settings:
    to_toml: fn(&Settings) -> String; with_seed: fn(Settings, u64) -> Settings;
    with_tick_rate: fn(Settings, f64) -> Settings; with_map_size: fn(Settings, u32, u32) -> Settings;
    with_shard_capacity: fn(Settings, u32) -> Settings; without_bodies: fn(Settings) -> Settings;
    without_ballistics: fn(Settings) -> Settings; without_particles: fn(Settings) -> Settings;
    seed: fn(&Settings) -> u64; tick_rate: fn(&Settings) -> f64; max_catch_up_s: fn(&Settings) -> f64;
}
generic! {
    fn from_toml(a: impl AsRef<[u8]>) -> Result<Settings> { Settings::from_toml(a) }
    fn explosives(a: &Settings) -> impl Iterator<Item = &Name> { Settings::explosives(a) }
    fn weapons(a: &Settings) -> impl Iterator<Item = &Name> { Settings::weapons(a) }
    fn armour(a: &Settings) -> impl Iterator<Item = &Name> { Settings::armour(a) }
    fn drugs(a: &Settings) -> impl Iterator<Item = &Name> { Settings::drugs(a) }
    fn shard_materials(a: &Settings) -> impl Iterator<Item = &Name> { Settings::shard_materials(a) }
    fn classes(a: &Settings) -> impl Iterator<Item = &Name> { Settings::classes(a) }
}
members! { ShapeDef:
    new: fn(Geometry) -> ShapeDef; tag: fn(ShapeDef, u64) -> ShapeDef; mask: fn(ShapeDef, u32) -> ShapeDef;
    group: fn(ShapeDef, u64) -> ShapeDef; delicate: fn(ShapeDef, bool) -> ShapeDef;
    treads: fn(ShapeDef, bool) -> ShapeDef;
}
members! { ShapeId: index: fn(ShapeId) -> u32; to_bits: fn(ShapeId) -> u64; from_bits: fn(u64) -> ShapeId; }
members! { ShardDef:
    new: fn(&str, [f32; 2], [f32; 2]) -> ShardDef; material: fn(ShardDef, &str) -> ShardDef;
    heat: fn(ShardDef, f32) -> ShardDef; damage_share: fn(ShardDef, f32) -> ShardDef;
}
members! { ShardId: burst: fn(ShardId) -> u32; to_bits: fn(ShardId) -> u64; from_bits: fn(u64) -> ShardId; }
members! { ShardState: name: fn(ShardState) -> &'static str; }
members! { Shot:
    new: fn(Weapon, [f32; 2], [f32; 2]) -> Shot; attack: fn(Shot, Attack) -> Shot; range: fn(Shot, f32) -> Shot;
    skip_group: fn(Shot, u64) -> Shot; as_metal: fn(Shot, bool) -> Shot;
}
members! { SimdLevel: name: fn(SimdLevel) -> &'static str; }
generic! { fn available() -> impl Iterator<Item = SimdLevel> { SimdLevel::available() } }
members! { Snapshot: tick: fn(&Snapshot) -> u64; }
members! { Source: direct: fn(u64, u64) -> Source; }
members! { SourceKind: name: fn(SourceKind) -> &'static str; }
members! { Terrain:
    cast_ray: fn(&Terrain, [f32; 2], [f32; 2]) -> Result<Option<Cast>>;
    cast_box: fn(&Terrain, [f32; 2], [f32; 2], [f32; 2]) -> Result<Option<Cast>>; size: fn(&Terrain) -> [u32; 2];
    origin: fn(&Terrain) -> [f32; 2]; tile_size: fn(&Terrain) -> f32; solid_tiles: fn(&Terrain) -> u32;
    tile: fn(&Terrain, [u32; 2]) -> Option<Tile>; locate: fn(&Terrain, [f32; 2]) -> Option<[u32; 2]>;
    materials: fn(&Terrain) -> &[Material]; material_id: fn(&Terrain, &str) -> Result<MaterialId>;
}
members! { Tile: new: fn(MaterialId) -> Tile; damaged: fn(Tile, u16) -> Tile; }
members! { TileRect: between: fn([u32; 2], [u32; 2]) -> TileRect; }
members! { Weapon:
    with_muzzle_reach: fn(Weapon, f32) -> Result<Weapon>; power: fn(&Weapon) -> f32; name: fn(&Weapon) -> Name;
    structure_damage: fn(&Weapon) -> f32; knockback: fn(&Weapon) -> f32; shots_per_fire: fn(&Weapon) -> f32;
    muzzle_reach: fn(&Weapon) -> f32;
}
generic! {
    fn new<'a>(a: impl Into<WeaponField<'a>>, b: impl Into<WeaponField<'a>>, c: impl Into<WeaponField<'a>>) -> Result<Weapon> { Weapon::new(a, b, c) }
}
members! { World:
    start_recording: fn(&mut World) -> Result<()>; drain_recording: fn(&mut World) -> Result<Vec<u8>>;
    finish_recording: fn(&mut World) -> Result<Vec<u8>>; save_body: fn(&World, BodyId) -> Result<Vec<u8>>;
    load_body: fn(&mut World, &[u8], [f32; 2]) -> Result<BodyId>; retune: fn(&mut World, &Settings) -> Result<()>;
    snapshot: fn(&World) -> Result<Snapshot>; snapshot_into: fn(&World, &mut Snapshot) -> Result<()>;
    restore: fn(&mut World, &Snapshot) -> Result<()>; save: fn(&World) -> Result<Vec<u8>>;
    load: fn(&mut World, &[u8]) -> Result<()>; terrain: fn(&World) -> Result<&Terrain>;
    new_map: fn(&mut World, u32, u32) -> Result<()>; fill: fn(&mut World, TileRect, &str) -> Result<()>;
    write_tiles: fn(&mut World, TileRect, &[Tile]) -> Result<()>; temperature: fn(&World) -> Result<f32>;
    set_temperature: fn(&mut World, f32) -> Result<()>;
    explode: fn(&mut World, Explosion) -> Result<Option<Detonation>>; scatter: fn(&mut World, Scatter) -> Result<Burst>;
    add_shards: fn(&mut World, &[ShardDef], Attack) -> Result<Burst>; clear_shards: fn(&mut World) -> Result<()>;
    shard_counts: fn(&World) -> ShardCounts;
    shard_instances: for<'a> fn(&World, &'a mut Vec<ShardInstance>) -> &'a [ShardInstance];
    add_shape: fn(&mut World, ShapeDef) -> Result<ShapeId>; move_shape: fn(&mut World, ShapeId, Geometry) -> Result<()>;
    redefine_shape: fn(&mut World, ShapeId, ShapeDef) -> Result<()>;
    remove_shape: fn(&mut World, ShapeId) -> Result<()>;
    set_armour: fn(&mut World, ShapeId, Option<&str>) -> Result<()>; shape_tag: fn(&World, ShapeId) -> Result<u64>;
    armour: fn(&World, ShapeId) -> Result<Option<Armour>>; pending_hits: fn(&World) -> &[Hit];
    set_hit_damage: fn(&mut World, usize, f32) -> Result<()>; drop_hit: fn(&mut World, usize) -> Result<()>;
    simd_level: fn(&World) -> SimdLevel; set_simd_level: fn(&mut World, SimdLevel) -> Result<()>;
    set_threads: fn(&mut World, u32) -> Result<()>;
    spawn: fn(&mut World, &Creature, [f32; 2], BodyDef) -> Result<BodyId>;
    spawn_part: fn(&mut World, &Creature, &str, [f32; 2], BodyDef) -> Result<PartId>;
    attach: fn(&mut World, PartId, PartId) -> Result<()>;
    attach_new: fn(&mut World, &Creature, &str, PartId) -> Result<PartId>;
    move_body: fn(&mut World, BodyId, [f32; 2]) -> Result<()>;
    pose_part: fn(&mut World, PartId, Geometry) -> Result<()>; set_body_mask: fn(&mut World, BodyId, u32) -> Result<()>;
    wear: fn(&mut World, BodyId, &str) -> Result<()>; take_off: fn(&mut World, BodyId, &str) -> Result<bool>;
    hurt: fn(&mut World, PartId, &[Harm], Source) -> Result<f32>; heal: fn(&mut World, PartId, Harm) -> Result<()>;
    sever: fn(&mut World, PartId) -> Result<()>; destroy: fn(&mut World, PartId) -> Result<()>;
    kill: fn(&mut World, BodyId) -> Result<()>; despawn: fn(&mut World, BodyId) -> Result<()>;
    despawn_part: fn(&mut World, PartId) -> Result<()>; set_heart_rate: fn(&mut World, PartId, f64) -> Result<()>;
    set_suspended: fn(&mut World, BodyId, bool) -> Result<()>; rename: fn(&mut World, PartId, Name) -> Result<()>;
    set_part_tag: fn(&mut World, PartId, u64) -> Result<()>; give_item: fn(&mut World, PartId, u64) -> Result<()>;
    take_item: fn(&mut World, PartId, u64) -> Result<bool>;
    register_effect: fn(&mut World, &str, EffectFn) -> Result<()>;
    add_effect: fn(&mut World, PartId, &str, EffectState) -> Result<()>;
    remove_effect: fn(&mut World, PartId, &str) -> Result<bool>; creature_of: fn(&World, PartId) -> Result<&Creature>;
    body_position: fn(&World, BodyId) -> Result<[f32; 2]>;
    part_geometry: fn(&World, PartId) -> Result<Option<Geometry>>;
    shape_of: fn(&World, PartId) -> Result<Option<ShapeId>>; part_of: fn(&World, ShapeId) -> Option<PartId>;
    add_wound: fn(&mut World, PartId, WoundKind, Option<f32>, Source) -> Result<()>;
    set_bleed: fn(&mut World, PartId, f64, Source) -> Result<()>; set_air: fn(&mut World, BodyId, Air) -> Result<()>;
    treat: fn(&mut World, PartId, Treatment) -> Result<()>;
    undo_treatment: fn(&mut World, PartId, Treatment) -> Result<()>;
    transfuse: fn(&mut World, BodyId, f64) -> Result<f64>; weapon: fn(&World, &str) -> Result<Weapon>;
    shoot: fn(&mut World, Shot) -> Result<Fired>; shoot_as: fn(&mut World, BodyId, Shot) -> Result<Fired>;
    impact: fn(&mut World, Impact) -> Result<Option<Burst>>;
    muzzle_blast: fn(&mut World, Weapon, [f32; 2], [f32; 2]) -> Result<()>;
    poll_weapon: fn(&mut World, u64, bool) -> bool; forget_weapon: fn(&mut World, u64);
    hold: fn(&mut World, BodyId, Option<&str>) -> Result<()>;
    held_weapon: fn(&World, BodyId) -> Result<Option<(Weapon, PartId)>>; load_map: fn(&mut World, &Map) -> Result<()>;
    places: fn(&World) -> &[(Name, [f32; 2])]; place: fn(&World, &str) -> Result<[f32; 2]>;
    particle_instances: for<'a> fn(&World, ParticlePool, &'a mut Vec<ParticleInstance>) -> &'a [ParticleInstance];
    particle_counts: fn(&World) -> ParticleCounts; clear_particles: fn(&mut World);
    play_effect: fn(&mut World, &str, [f32; 2], [f32; 2]) -> Result<()>;
    set_wind: fn(&mut World, [f32; 2]) -> Result<()>; new: fn(&Settings) -> Result<World>; step: fn(&mut World);
    advance: fn(&mut World, f64) -> Result<Advanced>; begin_step: fn(&mut World) -> Result<()>;
    finish_step: fn(&mut World) -> Result<()>; tick: fn(&World) -> u64; seconds: fn(&World) -> f64;
    tick_fraction: fn(&World) -> f64; settings: fn(&World) -> &Settings; events: fn(&World) -> &[Event];
    clear_events: fn(&mut World); hash: fn(&World) -> u64; bodies: fn(&World) -> Result<&Bodies>;
}
generic! { fn shards(a: &World) -> impl Iterator<Item = ShardInfo> { World::shards(a) } }
members! { WoundKind: ALL: &'static [WoundKind]; name: fn(WoundKind) -> &'static str; }
members! { body::Settings:
    with_metabolic_rate: fn(body::Settings, f64) -> body::Settings;
    with_capacity: fn(body::Settings, u32, u32) -> body::Settings; metabolic_rate: fn(&body::Settings) -> f64;
    body_capacity: fn(&body::Settings) -> u32; part_capacity: fn(&body::Settings) -> u32;
    wound_capacity: fn(&body::Settings) -> u32;
}
generic! {
    fn from_toml(a: impl AsRef<[u8]>) -> Result<body::Settings> { body::Settings::from_toml(a) }
    fn drugs(a: &body::Settings) -> impl Iterator<Item = &Name> + Clone { body::Settings::drugs(a) }
}

implements! { Advanced, Air, Anatomy, Armour, ArmourFate, Assembly, Attack, Attacker, Autopsy, Bodies, BodyDef,
BodyEvent, BodyId, Breathing, Burst, Cast, Command, Console, Creature, DamageType, DeathCause, Detonation,
Divergence, EffectStep<'static>, Error, ErrorKind, Event, EventKind, Explosion, Faculty, Finding, Fired, Forecast,
Geometry, Harm, Hit, Impact, ItemFate, Layer, Location, Map, Material, MaterialId, MaterialKind, Mind, Name, PartId,
PartInfo, PartRef, ParticleCounts, ParticleInstance, ParticlePool, Record, Replay, Reply, Role, SavedFile, Scatter,
Script, Settings, Severance, ShapeDef, ShapeId, ShardCounts, ShardDef, ShardId, ShardInfo, ShardInstance,
ShardState, Shot, SimdLevel, Snapshot, Source, SourceKind, Subsystem, Terrain, Tile, TileDamage, TileRect,
Treatment, Vitals, Weapon, WeaponField<'static>, World, WoundCounts, WoundInfo, WoundKind, body::Event,
body::Settings: Send + Sync + Unpin + Debug }
implements! { Advanced, Air, Anatomy, Armour, ArmourFate, Assembly, Attack, Attacker, Autopsy, Bodies, BodyDef,
BodyEvent, BodyId, Breathing, Burst, Cast, Console, Creature, DamageType, DeathCause, Detonation, Divergence,
EffectStep<'static>, Error, ErrorKind, Event, EventKind, Explosion, Faculty, Finding, Fired, Forecast, Geometry,
Harm, Hit, Impact, ItemFate, Layer, Location, Map, Material, MaterialId, MaterialKind, Mind, Name, PartId, PartInfo,
PartRef, ParticleCounts, ParticleInstance, ParticlePool, Record, Replay, Reply, Role, SavedFile, Scatter, Settings,
Severance, ShapeDef, ShapeId, ShardCounts, ShardDef, ShardId, ShardInfo, ShardInstance, ShardState, Shot, SimdLevel,
Source, SourceKind, Subsystem, Terrain, Tile, TileDamage, TileRect, Treatment, Vitals, Weapon, WeaponField<'static>,
WoundCounts, WoundInfo, WoundKind, body::Event, body::Settings: UnwindSafe + RefUnwindSafe }
implements! { Advanced, Air, Anatomy, Armour, ArmourFate, Assembly, Attack, Attacker, Autopsy, BodyDef, BodyEvent,
BodyId, Breathing, Burst, Cast, Console, Creature, DamageType, DeathCause, Detonation, Divergence, Error, ErrorKind,
Event, EventKind, Explosion, Faculty, Finding, Fired, Forecast, Geometry, Harm, Hit, Impact, ItemFate, Layer,
Location, Map, Material, MaterialId, MaterialKind, Mind, Name, PartId, PartInfo, PartRef, ParticleCounts,
ParticleInstance, ParticlePool, Record, Replay, Reply, Role, SavedFile, Scatter, Settings, Severance, ShapeDef,
ShapeId, ShardCounts, ShardDef, ShardId, ShardInfo, ShardInstance, ShardState, Shot, SimdLevel, Source, SourceKind,
Subsystem, Tile, TileDamage, TileRect, Treatment, Vitals, Weapon, WeaponField<'static>, WoundCounts, WoundInfo,
WoundKind, body::Event, body::Settings: Clone }
implements! { Advanced, Air, Armour, ArmourFate, Assembly, Attack, Attacker, Autopsy, BodyEvent, BodyId, Breathing,
Burst, Cast, DamageType, DeathCause, Detonation, Divergence, Error, ErrorKind, Event, EventKind, Faculty, Finding,
Fired, Forecast, Geometry, Harm, Hit, ItemFate, Layer, Location, Material, MaterialId, MaterialKind, Mind, Name,
PartId, PartInfo, PartRef, ParticleCounts, ParticleInstance, ParticlePool, Record, Role, Settings, Severance,
ShapeId, ShardCounts, ShardId, ShardInfo, ShardInstance, ShardState, SimdLevel, Source, SourceKind, Subsystem, Tile,
TileDamage, TileRect, Treatment, Vitals, Weapon, WeaponField<'static>, WoundCounts, WoundInfo, WoundKind,
body::Event, body::Settings: PartialEq }
implements! { Advanced, Air, Armour, ArmourFate, Assembly, Attack, Attacker, BodyDef, BodyId, Breathing, Burst, Cast,
DamageType, DeathCause, Detonation, ErrorKind, Explosion, Faculty, Finding, Fired, Forecast, Geometry, Harm, Hit,
Impact, ItemFate, Layer, Material, MaterialId, MaterialKind, Mind, Name, PartId, PartInfo, PartRef, ParticleCounts,
ParticleInstance, ParticlePool, Role, Scatter, Severance, ShapeDef, ShapeId, ShardCounts, ShardDef, ShardId,
ShardInfo, ShardInstance, ShardState, Shot, SimdLevel, Source, SourceKind, Subsystem, Tile, TileDamage, TileRect,
Treatment, Vitals, Weapon, WeaponField<'static>, WoundCounts, WoundInfo, WoundKind: Copy }
implements! { Air, Armour, ArmourFate, Assembly, Attack, BodyDef, BodyEvent, BodyId, Breathing, DamageType, DeathCause,
Detonation, Event, EventKind, Explosion, Faculty, Fired, Geometry, Harm, Hit, Impact, ItemFate, Layer, MaterialId,
MaterialKind, Mind, Name, PartId, PartInfo, PartRef, ParticlePool, Role, Scatter, Settings, Severance, ShapeDef,
ShapeId, ShardDef, ShardId, Shot, Source, SourceKind, Tile, TileDamage, TileRect, Treatment, Vitals, Weapon,
WoundInfo, WoundKind, body::Settings: Serialize }
implements! { Air, Armour, ArmourFate, Assembly, Attack, BodyDef, BodyEvent, BodyId, Breathing, DamageType, DeathCause,
Detonation, Event, EventKind, Explosion, Faculty, Fired, Geometry, Harm, Hit, Impact, ItemFate, Layer, MaterialId,
MaterialKind, Mind, Name, PartId, PartInfo, PartRef, ParticlePool, Role, Scatter, Severance, ShapeDef, ShapeId,
ShardDef, ShardId, Shot, Source, SourceKind, Tile, TileDamage, TileRect, Treatment, Vitals, Weapon, WoundInfo,
WoundKind: DeserializeOwned }
implements! { Advanced, ArmourFate, Assembly, Attack, BodyId, Breathing, Burst, DamageType, DeathCause, Divergence,
Error, ErrorKind, Faculty, ItemFate, Layer, Location, MaterialId, MaterialKind, Mind, Name, PartId, PartRef,
ParticleCounts, ParticlePool, Role, Severance, ShapeId, ShardCounts, ShardId, ShardState, SimdLevel, Source,
SourceKind, Subsystem, Tile, TileRect, WoundCounts, WoundKind: Eq }
implements! { ArmourFate, BodyId, Breathing, DamageType, DeathCause, ErrorKind, Faculty, ItemFate, Layer, MaterialId,
MaterialKind, Mind, Name, PartId, ParticlePool, Role, Severance, ShapeId, ShardId, ShardState, SimdLevel,
SourceKind, Subsystem, Tile, TileRect, WoundKind: Hash }
implements! { Air, Assembly, Attack, BodyDef, Console, MaterialId, Name, ParticleCounts, ParticleInstance, Reply,
Settings, ShardCounts, ShardInstance, Source, SourceKind, Tile, WoundCounts, body::Settings: Default }
implements! { DamageType, Error, Faculty, Layer, Mind, Name, Record, ShardId, Subsystem, Treatment, WoundKind: Display }
implements! { BodyId, DamageType, Faculty, Layer, Mind, Name, PartId, ShapeId, ShardId, WoundKind: PartialOrd + Ord }
implements! { DamageType, Faculty, Layer, Mind, WoundKind: FromStr<Err = Error> }
implements! { ParticleInstance, ShardInstance: Pod + Zeroable }
implements! { Error: std::error::Error }
implements! { Name: Deref<Target = str> + AsRef<str> + Borrow<str> + for<'a> PartialEq<&'a str> }
implements! { WeaponField<'static>: From<i32> + From<u32> + From<i64> + From<f32> + From<f64> + From<&'static str> }

same! { Advanced = body::Advanced; Air = body::Air; Anatomy = body::Anatomy; Assembly = body::Assembly;
Attacker = body::Attacker; Autopsy = body::Autopsy; Bodies = body::Bodies; BodyDef = body::BodyDef;
BodyEvent = body::BodyEvent; BodyId = body::BodyId; Breathing = body::Breathing; DamageType = body::DamageType;
DeathCause = body::DeathCause; EffectFn = body::EffectFn; EffectFn = fn(&mut EffectStep<'_>);
EffectState = body::EffectState; EffectState = [f64; 4]; EffectStep = body::EffectStep; Error = body::Error;
ErrorKind = body::ErrorKind; Faculty = body::Faculty; Finding = body::Finding; Forecast = body::Forecast;
Harm = body::Harm; ItemFate = body::ItemFate; Layer = body::Layer; Location = body::Location; Mind = body::Mind;
Name = body::Name; PartId = body::PartId; PartInfo = body::PartInfo; PartRef = body::PartRef;
Result<u8> = body::Result<u8>; Result<u8> = std::result::Result<u8, Error>; Severance = body::Severance;
ShardId = body::ShardId; Source = body::Source; SourceKind = body::SourceKind; Treatment = body::Treatment;
Vitals = body::Vitals; WoundCounts = body::WoundCounts; WoundInfo = body::WoundInfo; WoundKind = body::WoundKind; }

const _: usize = MAX_FILE_BYTES;
const _: u32 = SIMULATION_VERSION;
const _: fn(u32) -> Result<()> = self_test;
