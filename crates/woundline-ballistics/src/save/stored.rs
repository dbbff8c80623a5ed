//! The stored form of each type that a file or a hash holds.

use woundline_core::{
    Result,
    codec::corrupt,
    format::{Storable, codes, v1, v2::Entry, v2_history, v2_space, v2_weapons},
    point::Point,
    storable,
};

use super::Counters;
use crate::{
    events::{BulletHit, Hit},
    input::{
        Attack, Charge, Explosion, Impact, Input, Launch, LevelInput, ProjectileDef, Scatter,
        ShardDef, Shot, Throw,
    },
    level::{MeshRef, MeshStore},
    missiles::{Past, Projectile, ProjectileDepth, Thrown},
    settings::{Bullet, Weapon},
    shapes::{
        AnyGeometry, Geometry, Geometry3d, Group, Outline, Place, Properties, Shape, ShapeDef,
        ShapeId, Volume,
    },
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
    } - unstored { distance, through, bullet, depth };
    enum Geometry => codes::Geometry {
        Circle { centre, radius }, Capsule { from, to, radius }, Box { centre, size, angle },
    };

    enum Input<'_> => v1::BallisticsInput {
        NewMap(size), Fill(rect, tile), WriteTiles(rect, tiles), Temperature(celsius),
        Explode(explosion), Shoot(shot), Impact(impact), Scatter(scatter), AddShards(defs, attack),
        RemoveShards(ids), ClearShards, AddShape(def), MoveShape(shape, geometry),
        RedefineShape(shape, def), RemoveShape(shape), SetArmour(shape, kind),
        SetHitDamage(hit, damage), DropHit(hit), PutArmour(shape, armour),
    } - elsewhere { Fire, Throw, AirVelocity, Level, KeepHistory, Lag };
    struct Attack => v1::Attack { instigator, tag, mask };
    struct Explosion => v1::Explosion {
        charge, origin, attack, tile_damage, pressure, shards, effects,
    } - unstored { aim };
    enum Charge => v1::Charge { Named(name), Custom { range, tile_damage } };
    struct Shot => v1::Shot { weapon, origin, direction, attack, range, skipped, as_metal };
    struct Impact => v1::Impact { weapon, point, normal, direction, attack, as_metal, harmless };
    struct Scatter => v1::Scatter { origin, count, speed, material, attack };
    struct ShardDef => v1::ShardDef { class, material, position, velocity, heat, damage_share };
    struct ShapeDef => v1::ShapeDef { geometry, properties } - unstored { material };

    struct Projectile => v2_weapons::Projectile {
        id, position, velocity, since, round, ricochets, crossed, attack,
    } - unstored { past };
    struct Past => v2_weapons::ProjectilePast { skipped, passed, contacts, through, origin, drift } - unstored { lag };
    enum Place => v2_history::Place { Flat(outline, turn), Solid(volume) };
    struct Thrown => v2_weapons::Thrown { id, position, velocity, since, fuse, explosion, skipped };
    struct ProjectileDef => v2_weapons::ProjectileDef {
        cartridge, origin, direction, attack, skipped, speed_mps, spread,
    };
    struct Throw => v2_weapons::Throw { explosion, launch, fuse_s, skipped };
    enum Launch => v2_weapons::Launch { Velocity(velocity), Target(point) };

    struct ProjectileDepth => v2_space::ProjectileDepth { position, velocity, crossed };
    enum Geometry3d => v2_space::Geometry {
        Sphere { centre, radius }, Capsule { from, to, radius }, Box { centre, size, rotation },
        SweptEllipsoid { centre, half, radii, rotation },
    };
}

impl Storable for AnyGeometry {
    type Stored = codes::Geometry;

    fn to_stored(&self) -> Self::Stored {
        let Self::Flat(geometry) = self else { unreachable!("it has another stored type") };
        geometry.to_stored()
    }

    fn from_stored(stored: Self::Stored) -> Result<Self> {
        Geometry::from_stored(stored).map(Self::Flat)
    }
}

impl Storable for Volume {
    type Stored = v2_space::Volume;

    fn to_stored(&self) -> Self::Stored {
        let [centre, half, radii] = [self.centre, self.half, self.radii].map(Into::into);
        v2_space::Volume { centre, rotation: self.rotation.to_stored(), half, radii }
    }

    fn from_stored(
        v2_space::Volume { centre, rotation, half, radii }: Self::Stored,
    ) -> Result<Self> {
        let [centre, half, radii] = [centre, half, radii].map(Into::into);
        Ok(Self { centre, rotation: Storable::from_stored(rotation)?, half, radii })
    }
}

impl Input<'_> {
    /// The way that its explosive is aimed, which a replay stores apart.
    pub fn aim(&self) -> Option<[f32; 3]> {
        let (Self::Explode(explosion) | Self::Throw(Throw { explosion, .. })) = self else {
            return None;
        };
        explosion.aim.map(|aim| aim.vec3().into())
    }

    /// The reverse of [`aim`](Self::aim), once its points have their z.
    pub fn set_aim(&mut self, aim: [f32; 3]) -> Result<()> {
        let explosion = self.explosion_mut().ok_or_else(|| corrupt("an aim is of nothing"))?;
        explosion.aim = Some(Point::new(aim.into(), explosion.origin.z().is_some()));
        Ok(())
    }

    /// The reverse of [`to_entry`](Self::to_entry), for the inputs that only a 3D world has.
    pub fn from_space_entry(stored: v2_space::Input, meshes: &MeshStore) -> Result<Self> {
        use v2_space::Input::*;
        let solid = |geometry: v2_space::Geometry| {
            Geometry3d::from_stored(geometry).map(AnyGeometry::Solid)
        };
        Ok(Self::Level(match stored {
            NewLevel(grid) => LevelInput::New(Storable::from_stored(grid)?),
            FillVoxels(area, tile) => {
                LevelInput::Fill(Storable::from_stored(area)?, Storable::from_stored(tile)?)
            }
            WriteVoxels(area, tiles) => {
                LevelInput::Write(Storable::from_stored(area)?, Storable::from_stored(tiles)?)
            }
            AddMesh(digest) => LevelInput::AddMesh(MeshRef::from(meshes.get(digest)?)),
            RemoveMesh(mesh) => LevelInput::RemoveMesh(Storable::from_stored(mesh)?),
            SetPlaces(places) => LevelInput::SetPlaces(places.into()),
            MoveShape(shape, geometry) => {
                return Ok(Self::MoveShape(Storable::from_stored(shape)?, solid(geometry)?));
            }
            DefineShape(shape, geometry, properties, material) => {
                let def = ShapeDef {
                    geometry: solid(geometry)?,
                    properties: Storable::from_stored(properties)?,
                    material,
                };
                let shape: Option<ShapeId> = Storable::from_stored(shape)?;
                return Ok(
                    shape.map_or(Self::AddShape(def), |shape| Self::RedefineShape(shape, def))
                );
            }
        }))
    }

    fn to_space_entry(&self) -> Option<v2_space::Input> {
        use v2_space::Input::*;
        let define = |shape: Option<ShapeId>, def: &ShapeDef| {
            let AnyGeometry::Solid(geometry) = def.geometry else { return None };
            Some(DefineShape(
                shape.to_stored(),
                geometry.to_stored(),
                def.properties.to_stored(),
                def.material,
            ))
        };
        Some(match self {
            Self::Level(LevelInput::New(grid)) => NewLevel(grid.to_stored()),
            Self::Level(LevelInput::Fill(area, tile)) => {
                FillVoxels(area.to_stored(), tile.to_stored())
            }
            Self::Level(LevelInput::Write(area, tiles)) => {
                WriteVoxels(area.to_stored(), tiles.to_stored())
            }
            Self::Level(LevelInput::AddMesh(mesh)) => AddMesh(mesh.digest),
            Self::Level(LevelInput::RemoveMesh(mesh)) => RemoveMesh(mesh.to_stored()),
            Self::Level(LevelInput::SetPlaces(places)) => SetPlaces(places.to_vec()),
            Self::MoveShape(shape, AnyGeometry::Solid(geometry)) => {
                MoveShape(shape.to_stored(), geometry.to_stored())
            }
            Self::AddShape(def) => define(None, def)?,
            Self::RedefineShape(shape, def) => define(Some(*shape), def)?,
            _ => return None,
        })
    }

    /// The input as a replay stores it, less its [aim](Self::aim) and the z of its
    /// [points](Self::visit_points).
    pub fn to_entry(&self) -> Entry {
        use v2_weapons::Input::{AirVelocity, Cover, Fire, Throw};
        if let Some(input) = self.to_space_entry() {
            return Entry::Space(input);
        }
        Entry::Weapons(match *self {
            Self::Fire(def) => Fire(def.to_stored()),
            Self::Throw(throw) => Throw(throw.to_stored()),
            Self::AirVelocity(velocity) => AirVelocity(velocity.xy()),
            Self::AddShape(def @ ShapeDef { material: Some(material), .. }) => {
                Cover(None, def.to_stored(), material)
            }
            Self::RedefineShape(shape, def @ ShapeDef { material: Some(material), .. }) => {
                Cover(Some(shape.to_stored()), def.to_stored(), material)
            }
            Self::KeepHistory(seconds) => return Entry::KeepHistory(seconds),
            Self::Lag(ticks) => return Entry::Lag(ticks),
            _ => return Entry::Input(v1::Input::Ballistics(self.to_stored())),
        })
    }

    /// The reverse of [`to_entry`](Self::to_entry), for the inputs that release 1 did not have.
    pub fn from_weapons_entry(stored: v2_weapons::Input) -> Result<Self> {
        use v2_weapons::Input::{AirVelocity, Cover, Fire, Throw};
        Ok(match stored {
            Fire(def) => Self::Fire(Storable::from_stored(def)?),
            Throw(throw) => Self::Throw(Storable::from_stored(throw)?),
            AirVelocity(velocity) => Self::AirVelocity(velocity.into()),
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
        let Self { bullet: Bullet { mass_g, calibre_mm, tumbles_after_m }, number, lag: _ } = *self;
        v2_weapons::BulletHit { mass_g, calibre_mm, tumbles_after_m, number }
    }

    fn from_stored(stored: Self::Stored) -> Result<Self> {
        let v2_weapons::BulletHit { mass_g, calibre_mm, tumbles_after_m, number } = stored;
        Ok(Self { bullet: Bullet { mass_g, calibre_mm, tumbles_after_m }, number, lag: None })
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
