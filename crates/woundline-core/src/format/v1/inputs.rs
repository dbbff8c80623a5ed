//! The entries of a replay.

use super::{
    ballistics::{Armour, Group, Properties, Tile, TileRect},
    bodies::Harm,
    common::{Id, Source},
    world::{Creature, Map},
};
use crate::{
    Name,
    format::codes::{Air, Geometry, Treatment, WoundKind},
};

/// The digests that differ from those of the tick before, each with the number of its subsystem.
pub type Changes = Vec<(u8, [u8; 4])>;

frozen! {
    enum Entry { Step(Changes), Begin, Input(Input), Load, Keyframe, End(Changes), Start(u32) }

    enum Input {
        Ballistics(BallisticsInput), Hurt(Id, Vec<Harm>, Source), Body(BodyInput), LoadMap(Map),
        LoadBody(Vec<u8>, [f32; 2]),
    }

    enum BallisticsInput {
        NewMap([u32; 2]), Fill(TileRect, Tile), WriteTiles(TileRect, Vec<Tile>), Temperature(f32),
        Explode(Explosion), Shoot(Shot), Impact(Impact), Scatter(Scatter),
        AddShards(Vec<ShardDef>, Attack), RemoveShards(Vec<u64>), ClearShards, AddShape(ShapeDef),
        MoveShape(Id, Geometry), RedefineShape(Id, ShapeDef), RemoveShape(Id),
        SetArmour(Id, Option<Name>), SetHitDamage(u32, f32), DropHit(u32), PutArmour(Id, Armour),
    }

    enum BodyInput {
        Spawn(Creature, [f32; 2], BodyDef), SpawnPart(Creature, Name, [f32; 2], BodyDef),
        Attach { part: Id, parent: Id }, AttachNew(Creature, Name, Id), Move(Id, [f32; 2]),
        Pose(Id, Geometry), Mask(Id, u32), Wear(Id, Name), TakeOff(Id, Name),
        Hold(Id, Option<Name>), Rename(Id, Name), Tag(Id, u64), Suspend(Id, bool),
        HeartRate(Id, f64), Heal(Id, Harm), Wound(Id, WoundKind, Option<f32>, Source),
        Bleed(Id, f64, Source), Treat(Id, Treatment), UndoTreatment(Id, Treatment),
        Transfuse(Id, f64), Air(Id, Air), Sever(Id), Destroy(Id), Kill(Id), Despawn(Id),
        DespawnPart(Id), GiveItem(Id, u64), TakeItem(Id, u64), AddEffect(Id, Name, [f64; 4]),
        RemoveEffect(Id, Name),
    }

    struct Attack { instigator: u64, tag: u64, mask: u32 }

    struct Explosion {
        charge: Charge, origin: [f32; 2], attack: Attack, tile_damage: bool, pressure: bool,
        shards: bool, effects: bool,
    }

    enum Charge { Named(Name), Custom { range: f32, tile_damage: f32 } }

    struct Weapon {
        name: Name, structure_damage: f32, knockback: f32, shots_per_fire: f32, muzzle_reach: f32,
    }

    struct Shot {
        weapon: Weapon, origin: [f32; 2], direction: [f32; 2], attack: Attack, range: Option<f32>,
        skipped: Option<Group>, as_metal: bool,
    }

    struct Impact {
        weapon: Weapon, point: [f32; 2], normal: [f32; 2], direction: Option<[f32; 2]>,
        attack: Attack, as_metal: bool, harmless: bool,
    }

    struct Scatter { origin: [f32; 2], count: u32, speed: f32, material: Option<Name>, attack: Attack }

    struct ShardDef {
        class: Name, material: Name, position: [f32; 2], velocity: [f32; 2], heat: Option<f32>,
        damage_share: f32,
    }

    struct ShapeDef { geometry: Geometry, properties: Properties }

    struct BodyDef { name: Name, tag: u64, assembly: Assembly, suspended: bool }

    enum Assembly { Whole, WithoutOrgans, RootOnly }
}
