//! The stored form of each type that a file or a hash holds.

use woundline_core::{
    Result,
    format::{Storable, codes, v1, v2::Entry, v2_weapons},
    storable,
};

use super::Counters;
use crate::{
    events::{BulletHit, Hit},
    input::{
        Attack, Charge, Explosion, Impact, Input, Launch, ProjectileDef, Scatter, ShardDef, Shot,
        Throw,
    },
    missiles::{Past, Projectile, Thrown},
    settings::{Bullet, Weapon},
    shapes::{Geometry, Group, Outline, Properties, Shape, ShapeDef, ShapeId},
    shards::{Shard, ShardData},
    terrain::{MaterialId, Tile, TileRect, TileRuns},
};

storable! {
    struct Counters => v1::Counters { tick, next_burst, temperature, cooling, evicted, refused };
    struct TileRuns => v1::TileRuns { rect, runs };
    struct TileRect => v1::TileRect { x, y, width, height };
    struct Tile => v1::Tile { material, damage };
    newtype MaterialId => u8;
    struct Shard => v1::Shard { position, velocity, since, data };
    struct ShardData => v1::ShardData {
        id, tag, instigator, mask, cold_at, class, material, weapon, size, rotation, damage_percent,
        counts, flags,
    };
    newtype ShapeId => v1::Id;
    struct Shape => v1::Shape { outline, properties, armour, stepped } - unstored { material };
    struct Outline => v1::Outline { centre, axis, half, radius };
    struct Properties => v1::Properties { tag, mask, group, delicate, treads };
    enum Group => v1::Group { Game(group), Body(body) };
    struct Hit => v1::Hit {
        shape, shape_tag, source, point, normal, direction, velocity, class, heat, damage, absorbed,
        impulse, embeds, breaks_bone, dropped,
    } - unstored { distance, through, bullet };
    enum Geometry => codes::Geometry {
        Circle { centre, radius }, Capsule { from, to, radius }, Box { centre, size, angle },
    };

    enum Input<'_> => v1::BallisticsInput {
        NewMap(size), Fill(rect, tile), WriteTiles(rect, tiles), Temperature(celsius),
        Explode(explosion), Shoot(shot), Impact(impact), Scatter(scatter), AddShards(defs, attack),
        RemoveShards(ids), ClearShards, AddShape(def), MoveShape(shape, geometry),
        RedefineShape(shape, def), RemoveShape(shape), SetArmour(shape, kind),
        SetHitDamage(hit, damage), DropHit(hit), PutArmour(shape, armour),
    } - elsewhere { Fire, Throw, AirVelocity };
    struct Attack => v1::Attack { instigator, tag, mask };
    struct Explosion => v1::Explosion {
        charge, origin, attack, tile_damage, pressure, shards, effects,
    };
    enum Charge => v1::Charge { Named(name), Custom { range, tile_damage } };
    struct Shot => v1::Shot { weapon, origin, direction, attack, range, skipped, as_metal };
    struct Impact => v1::Impact { weapon, point, normal, direction, attack, as_metal, harmless };
    struct Scatter => v1::Scatter { origin, count, speed, material, attack };
    struct ShardDef => v1::ShardDef { class, material, position, velocity, heat, damage_share };
    struct ShapeDef => v1::ShapeDef { geometry, properties } - unstored { material };

    struct Projectile => v2_weapons::Projectile {
        id, position, velocity, since, round, ricochets, crossed, attack,
    } - unstored { past };
    struct Past => v2_weapons::ProjectilePast { skipped, passed, contacts, through, origin, drift };
    struct Thrown => v2_weapons::Thrown { id, position, velocity, since, fuse, explosion, skipped };
    struct ProjectileDef => v2_weapons::ProjectileDef {
        cartridge, origin, direction, attack, skipped, speed_mps, spread,
    };
    struct Throw => v2_weapons::Throw { explosion, launch, fuse_s, skipped };
    enum Launch => v2_weapons::Launch { Velocity(velocity), Target(point) };
}

impl Input<'_> {
    /// The input as a replay stores it.
    pub fn to_entry(&self) -> Entry {
        use v2_weapons::Input::{AirVelocity, Cover, Fire, Throw};
        Entry::Weapons(match *self {
            Self::Fire(def) => Fire(def.to_stored()),
            Self::Throw(throw) => Throw(throw.to_stored()),
            Self::AirVelocity(velocity) => AirVelocity(velocity),
            Self::AddShape(def @ ShapeDef { material: Some(material), .. }) => {
                Cover(None, def.to_stored(), material)
            }
            Self::RedefineShape(shape, def @ ShapeDef { material: Some(material), .. }) => {
                Cover(Some(shape.to_stored()), def.to_stored(), material)
            }
            _ => return Entry::Input(v1::Input::Ballistics(self.to_stored())),
        })
    }

    /// The reverse of [`to_entry`](Self::to_entry), for the inputs that release 1 did not have.
    pub fn from_weapons_entry(stored: v2_weapons::Input) -> Result<Self> {
        use v2_weapons::Input::{AirVelocity, Cover, Fire, Throw};
        Ok(match stored {
            Fire(def) => Self::Fire(Storable::from_stored(def)?),
            Throw(throw) => Self::Throw(Storable::from_stored(throw)?),
            AirVelocity(velocity) => Self::AirVelocity(velocity),
            Cover(shape, def, material) => {
                let def = ShapeDef::from_stored(def)?.material(&material);
                let shape: Option<ShapeId> = Storable::from_stored(shape)?;
                shape.map_or(Self::AddShape(def), |shape| Self::RedefineShape(shape, def))
            }
        })
    }
}

impl Storable for BulletHit {
    type Stored = v2_weapons::BulletHit;

    fn to_stored(&self) -> Self::Stored {
        let Self { bullet: Bullet { mass_g, calibre_mm, tumbles_after_m }, number } = *self;
        v2_weapons::BulletHit { mass_g, calibre_mm, tumbles_after_m, number }
    }

    fn from_stored(stored: Self::Stored) -> Result<Self> {
        let v2_weapons::BulletHit { mass_g, calibre_mm, tumbles_after_m, number } = stored;
        Ok(Self { bullet: Bullet { mass_g, calibre_mm, tumbles_after_m }, number })
    }
}

impl Storable for Weapon {
    type Stored = v1::Weapon;

    fn to_stored(&self) -> v1::Weapon {
        let Self { name, structure_damage, knockback, shots_per_fire, muzzle_reach } = *self;
        v1::Weapon { name, structure_damage, knockback, shots_per_fire, muzzle_reach }
    }

    /// Inputs trust a weapon's figures, so they are checked here.
    fn from_stored(stored: v1::Weapon) -> Result<Self> {
        let weapon = Self::new(stored.structure_damage, stored.knockback, stored.shots_per_fire)?;
        Ok(Self { name: stored.name, ..weapon.with_muzzle_reach(stored.muzzle_reach)? })
    }
}
