//! Terrain, shards, hit shapes and pending hits.

use super::common::{Id, Source};
use crate::Name;

frozen! {
    struct Counters {
        tick: u64, next_burst: u32, temperature: f32, cooling: u64, evicted: u64, refused: u64,
    }

    struct Terrain { size: [u32; 2], runs: Option<TileRuns> }

    /// Row by row from the bottom, each tile after the number of times that it repeats.
    struct TileRuns { rect: TileRect, runs: Vec<(u32, Tile)> }

    struct TileRect { x: u32, y: u32, width: u32, height: u32 }

    /// `material` counts the materials of the file's own settings: air, then the rest by name.
    struct Tile { material: u8, damage: u16 }

    struct Shard { position: [f32; 2], velocity: [f32; 2], since: u32, data: ShardData }

    /// `class` and `material` count the entries of the file's own settings, by name. `weapon` counts
    /// none, `custom`, the explosives and then the weapons.
    struct ShardData {
        id: u64, tag: u64, instigator: u64, mask: u32, cold_at: u32, class: u8, material: u8,
        weapon: u8, size: u8, rotation: u8, damage_percent: u8, counts: u8, flags: u8,
    }

    struct Shape { outline: Outline, properties: Properties, armour: Option<Armour>, stepped: bool }

    struct Outline { centre: [f32; 2], axis: [f32; 2], half: [f32; 2], radius: f32 }

    struct Properties { tag: u64, mask: u32, group: Option<Group>, delicate: bool, treads: bool }

    enum Group { Game(u64), Body(u64) }

    struct Armour { kind: Name, durability: f32 }

    struct Hit {
        shape: Id, shape_tag: u64, source: Source, point: [f32; 2], normal: [f32; 2],
        direction: [f32; 2], velocity: [f32; 2], class: Name, heat: f32, damage: f32, absorbed: f32,
        impulse: [f32; 2], embeds: bool, breaks_bone: bool, dropped: bool,
    }
}
