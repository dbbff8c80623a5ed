//! Version 2 of saves, saved bodies and replays: tagged sections of version 1's types.
//!
//! A released section or entry never changes. A new feature adds its own.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::{
    codes,
    sections::{List, Pool, Value},
    v1, v2_history, v2_medicine, v2_space, v2_weapons, v2_wounds,
};
use crate::Name;

macro_rules! sections {
    ($($(#[$doc:meta])* $name:ident: $form:ident<$type:ty> = $tag:literal,)*) => {
        $($(#[$doc])* pub const $name: $form<$type> = $form($tag, PhantomData);)*

        /// The tag of every section.
        pub const TAGS: &[&str] = &[$($tag),*];
    };
}

sections! {
    /// The simulation version that wrote the file.
    SIMULATION: Value<u32> = "simulation",
    /// Every setting, as TOML. A saved world must have it.
    SETTINGS: Value<String> = "settings",
    /// The world's tick, and whether a step has begun and not finished.
    CLOCK: Value<(u64, bool)> = "clock",
    /// The map's named points.
    PLACES: List<(Name, [f32; 2])> = "places",

    /// The clocks and counts of the ballistics.
    COUNTERS: Value<v1::Counters> = "counters",
    /// The tiles.
    TERRAIN: Value<v1::Terrain> = "terrain",
    /// Each shard in order of id, and whether it rests.
    SHARDS: List<(v1::Shard, bool)> = "shards",
    /// The hit shapes.
    SHAPES: Pool<v1::Shape> = "shapes",
    /// The hits that have yet to land.
    HITS: List<v1::Hit> = "hits",

    /// Every creature that a body or part was made from.
    CREATURES: List<v1::Creature> = "creatures",
    /// For each anatomy in use, the index of a creature that has it.
    ANATOMIES: List<u32> = "anatomies",
    /// The metabolic tick, and the count of refused wounds.
    BODY_COUNTERS: Value<(u64, u64)> = "body_counters",
    /// The names that parts and wounds refer to by index.
    NAMES: List<Name> = "names",
    /// The bodies.
    BODIES: Pool<v1::Body> = "bodies",
    /// The roots of the loose parts.
    LOOSE: Pool<v1::LoosePart> = "loose",
    /// The parts.
    PARTS: Pool<v1::Part> = "parts",
    /// Items, effects and doses.
    ATTACHMENTS: Pool<v1::Attachment> = "attachments",
    /// The wounds.
    WOUNDS: Pool<v1::Wound> = "wounds",
    /// The body that each piece came from.
    ORIGINS: Pool<v1::Origin> = "origins",

    /// Where each body of a world stands, by the index of its id.
    FEET: List<[f32; 2]> = "feet",
    /// Where each part of a world is, by the index of its id.
    PLACEMENTS: List<Option<v1::Placement>> = "placements",
    /// The size of a tile in the world that a saved body came from.
    TILE_SIZE: Value<f32> = "tile_size",
    /// Where each part of a saved body is, by the index of its id.
    CARRIED_PLACEMENTS: List<v1::CarriedPlacement> = "carried_placements",

    // A list of pairs adds to the entries of another section: each is an index, and what it adds.
    /// How far from its explosion each pending blast hit is.
    HIT_DISTANCES: List<(u32, Option<f32>)> = "hit_distances",
    /// The place of each wound, and the blood that was given back.
    WOUND_DETAILS: List<(u32, v2_wounds::WoundDetail)> = "wound_details",
    /// The armour on each part.
    WORN: List<(u32, v2_wounds::Worn)> = "worn",
    /// Who gave each effect and dose.
    CULPRITS: List<(u32, Option<v2_wounds::Culprit>)> = "culprits",
    /// The metabolic tick in which each loose part came loose.
    LOOSE_SINCE: List<(u32, Option<u64>)> = "loose_since",
    /// The tracks that bodies remember.
    TRACKS: Pool<v2_wounds::Track> = "tracks",
    /// The newest track of each body.
    FIRST_TRACKS: List<(u32, Option<u32>)> = "first_tracks",
    /// How many blows the game has struck, which seeds the next one.
    STRIKES: Value<u64> = "strikes",
    /// The facing and posture of each body.
    STANCES: List<(u32, v2_wounds::Stance)> = "stances",
    /// How each part is turned.
    ATTITUDES: List<(u32, Option<v2_wounds::Attitude>)> = "attitudes",
    /// How fast each loose part moves sideways.
    DRIFTS: List<(u32, f32)> = "drifts",

    /// The projectiles in flight, in the order in which they were fired.
    PROJECTILES: List<v2_weapons::Projectile> = "projectiles",
    /// What each of them has met.
    PROJECTILE_PASTS: List<(u32, v2_weapons::ProjectilePast)> = "projectile_pasts",
    /// How many projectiles have been refused.
    REFUSED_PROJECTILES: Value<u64> = "refused_projectiles",
    /// The thrown things, in the order in which they were thrown.
    THROWN: List<v2_weapons::Thrown> = "thrown",
    /// The wind that projectiles feel, in metres a second.
    AIR_VELOCITY: Value<[f32; 2]> = "air_velocity",
    /// The material of each shape that is cover.
    SHAPE_MATERIALS: List<(u32, Option<u8>)> = "shape_materials",
    /// The bullet of each pending hit.
    HIT_BULLETS: List<(u32, Option<v2_weapons::BulletHit>)> = "hit_bullets",
    /// What the bullet of each pending hit came through.
    HITS_THROUGH: List<(u32, v2_weapons::Through)> = "hits_through",
    /// What the bullet of each track came through.
    TRACKS_THROUGH: List<(u32, v2_weapons::Through)> = "tracks_through",

    /// The grid of a 3D world's voxels. A world without it is 2D.
    VOXEL_GRID: Value<v2_space::VoxelGrid> = "voxel_grid",
    /// Each brick of voxels that is not all air.
    BRICKS: List<v2_space::Brick> = "bricks",
    /// The digest of each mesh in the level.
    PIECES: Pool<u64> = "pieces",
    /// Those meshes, once each. A state in a replay leaves them to the entries before it.
    MESHES: List<v2_space::Mesh> = "meshes",
    /// The level's named points.
    LEVEL_PLACES: List<(Name, [f32; 3])> = "level_places",
    /// The z of each shard's position and velocity.
    SHARD_DEPTHS: List<(u32, [f32; 2])> = "shard_depths",
    /// What each projectile has in a third dimension.
    PROJECTILE_DEPTHS: List<(u32, v2_space::ProjectileDepth)> = "projectile_depths",
    /// The z of each thrown thing's position and velocity.
    THROWN_DEPTHS: List<(u32, [f32; 2])> = "thrown_depths",
    /// The way that each thrown explosive is aimed.
    THROWN_AIMS: List<(u32, Option<[f32; 3]>)> = "thrown_aims",
    /// The z of the wind that projectiles feel.
    AIR_DEPTH: Value<f32> = "air_depth",
    /// The solid form of each hit shape, whose outline is then its shadow on the ground.
    VOLUMES: List<(u32, Option<v2_space::Volume>)> = "volumes",
    /// The z of each pending hit's point, normal, direction, velocity and impulse.
    HIT_DEPTHS: List<(u32, Option<[f32; 5]>)> = "hit_depths",
    /// The z of each body's feet.
    FEET_DEPTHS: List<(u32, f32)> = "feet_depths",
    /// Where each part is in three dimensions.
    MOUNTS: List<(u32, Option<v2_space::Mount>)> = "mounts",

    /// The conditions of each body.
    CONDITIONS: List<(u32, v2_medicine::Conditions)> = "conditions",
    /// How long each body has dozed since its last step.
    DOZING: List<(u32, Option<f32>)> = "dozing",
    /// Whether surgery has cleaned each wound.
    CLEANED: List<(u32, bool)> = "cleaned",
    /// Where the hit shapes were in the latest ticks.
    HISTORY: Value<v2_history::History> = "history",
    /// How many ticks into that history each projectile flies.
    PROJECTILE_LAGS: List<(u32, Option<f32>)> = "projectile_lags",
    /// The same, for the bullet of each pending hit.
    HIT_LAGS: List<(u32, Option<f32>)> = "hit_lags",
}

/// One thing that happened in a replay. A block is a run of these, or else the sections of a world.
#[derive(Serialize, Deserialize)]
pub enum Entry {
    /// The first entry: the simulation version.
    Start(u32),
    /// The world was replaced by the state in the next block.
    Load,
    /// The next block holds the world's state at this point, to return to after a difference.
    Keyframe,
    /// `begin_step` ran.
    Begin,
    /// A tick ran, or the rest of one.
    Step(v1::Changes),
    /// The last entry.
    End(v1::Changes),
    /// An input that release 1 had.
    Input(v1::Input),
    /// The sections of a saved body were loaded, with its feet at this point.
    LoadBody(Vec<u8>, [f32; 2]),
    /// A blow, or other harm that names its source.
    Attack(v2_wounds::AttackInput),
    /// A body was posed.
    Pose(v1::Id, v2_wounds::Pose),
    /// A loose part was put at a point, with a velocity.
    PlacePart(v1::Id, [f32; 2], [f32; 2]),
    /// A body was despawned with the parts that it had lost.
    DespawnWithPieces(v1::Id),
    /// A projectile, a throw, the air's velocity, or a shape with a material.
    Weapons(v2_weapons::Input),
    /// The next entry is of a 3D world. This is the z of each of its points, in order.
    Depths(Vec<f32>),
    /// The next entry's explosive is aimed this way.
    Aim([f32; 3]),
    /// A mesh, which later entries and states know by its digest.
    Mesh(v2_space::Mesh),
    /// A change to a 3D level or shape.
    Space(v2_space::Input),
    /// A body was posed in 3D.
    Pose3d(v1::Id, v2_space::Pose),
    /// A body was given so many mL of a fluid.
    Infuse(v1::Id, Name, f64),
    /// What surrounds a body was set.
    Expose(v1::Id, codes::Exposure),
    /// The history of hit shapes was given this length in seconds.
    KeepHistory(f32),
    /// Attacks began to be resolved so many ticks into that history, or ceased to be.
    Lag(Option<f32>),
    /// A spawn of a creature that the file has spelled out, by its index among the first 256 spawns that did.
    SpawnAgain(u32, [f32; 2], v1::BodyDef),
}
