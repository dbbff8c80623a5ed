//! The methods for terrain, shards and hit shapes. Each that changes them builds an input.

use woundline_ballistics::{
    AnyGeometry, Applied, Armour, Attack, Ballistics, Burst, Detonation, Explosion, Geometry, Hit,
    Input, Material, Scatter, ShapeDef, ShapeId, ShardCounts, ShardDef, ShardInfo, ShardInstance,
    SimdLevel, Terrain, Tile, TileRect,
};
use woundline_core::{Name, Result, point::check_dimension, workers::Workers};

use super::World;
use crate::{
    input,
    map::{Map, find_place},
};

/// Terrain, shards and hit shapes. In a world without them, changes are errors and lists are empty.
impl World {
    /// The tiles, to read and to cast rays and boxes against. A 3D world has a [level](Self::level)
    /// instead.
    pub fn terrain(&self) -> Result<&Terrain> {
        self.state.ballistics()?.terrain()
    }

    /// Every material, air first.
    pub fn materials(&self) -> Result<&[Material]> {
        Ok(self.state.ballistics()?.materials())
    }

    /// Replaces the map with one of air, and removes all that flies. Bodies and shapes stay. A 3D
    /// world that has neither becomes 2D.
    pub fn new_map(&mut self, width: u32, height: u32) -> Result<()> {
        self.apply_to_ballistics(Input::NewMap([width, height])).map(drop)
    }

    /// Sets a rectangle to undamaged tiles of a material. Shards that it buries are removed.
    pub fn fill(&mut self, rect: TileRect, material: &str) -> Result<()> {
        let tile = Tile::new(self.terrain()?.material_id(material)?);
        self.apply_to_ballistics(Input::Fill(rect, tile)).map(drop)
    }

    /// Sets a rectangle's tiles row by row, from the bottom left. A game that owns the terrain
    /// mirrors its tiles with this, and should answer an explosion's damage before the next step.
    pub fn write_tiles(&mut self, rect: TileRect, tiles: &[Tile]) -> Result<()> {
        self.apply_to_ballistics(Input::WriteTiles(rect, tiles.into())).map(drop)
    }

    /// The ambient temperature in degrees Celsius.
    pub fn temperature(&self) -> Result<f32> {
        Ok(self.state.ballistics()?.temperature())
    }

    /// Sets the ambient temperature.
    pub fn set_temperature(&mut self, celsius: f32) -> Result<()> {
        self.apply_to_ballistics(Input::Temperature(celsius)).map(drop)
    }

    /// Digs the crater and throws the shards at once. The pressure lands with the next step's hits.
    /// Returns `None` for an explosion of range 0.
    pub fn explode(&mut self, explosion: Explosion) -> Result<Option<Detonation>> {
        applied!(self.apply_to_ballistics(Input::Explode(explosion)), Applied::Explosion(detonation) => detonation)
    }

    /// Throws loose shards.
    pub fn scatter(&mut self, scatter: Scatter) -> Result<Burst> {
        applied!(self.apply_to_ballistics(Input::Scatter(scatter)), Applied::Burst(burst) => burst)
    }

    /// Throws the game's own shards, as one burst in this order. One that is faster than
    /// `shards.max_speed` is slowed to that; for real speeds, [fire](Self::fire) projectiles.
    pub fn add_shards(&mut self, shards: &[ShardDef], attack: Attack) -> Result<Burst> {
        applied!(self.apply_to_ballistics(Input::AddShards(shards.into(), attack)), Applied::Burst(burst) => burst)
    }

    /// Removes every shard, projectile and thrown thing.
    pub fn clear_shards(&mut self) -> Result<()> {
        self.apply_to_ballistics(Input::ClearShards).map(drop)
    }

    /// The use of the shard pool.
    pub fn shard_counts(&self) -> ShardCounts {
        self.state.ballistics.as_ref().map(Ballistics::shard_counts).unwrap_or_default()
    }

    /// Every shard, in no particular order.
    pub fn shards(&self) -> impl Iterator<Item = ShardInfo> {
        self.state.ballistics.iter().flat_map(Ballistics::shards)
    }

    /// Fills `buffer` with every shard, as one slice for an instanced draw. Keep the buffer between
    /// frames and it stops allocating. A server that never asks pays nothing for it. In a 3D world it
    /// is empty.
    pub fn shard_instances<'a>(&self, buffer: &'a mut Vec<ShardInstance>) -> &'a [ShardInstance] {
        buffer.clear();
        if let Some(ballistics) = self.state.ballistics.as_ref().filter(|_| !self.is_3d()) {
            buffer.extend(ballistics.shard_instances().map(|(_, instance)| instance.flat()));
        }
        buffer
    }

    /// Adds a hit shape for one of the game's own things, such as a turret.
    pub fn add_shape(&mut self, def: ShapeDef) -> Result<ShapeId> {
        applied!(self.apply_to_ballistics(Input::AddShape(def)), Applied::Shape(shape) => shape)
    }

    /// Moves one of the game's shapes.
    pub fn move_shape(&mut self, shape: ShapeId, geometry: Geometry) -> Result<()> {
        self.apply_to_ballistics(Input::MoveShape(shape, AnyGeometry::Flat(geometry))).map(drop)
    }

    /// Changes all of one of the game's shapes but its id and armour.
    pub fn redefine_shape(&mut self, shape: ShapeId, def: ShapeDef) -> Result<()> {
        self.apply_to_ballistics(Input::RedefineShape(shape, def)).map(drop)
    }

    /// Removes one of the game's shapes.
    pub fn remove_shape(&mut self, shape: ShapeId) -> Result<()> {
        self.apply_to_ballistics(Input::RemoveShape(shape)).map(drop)
    }

    /// Puts new armour of a kind from the settings on any shape, or takes its armour off.
    pub fn set_armour(&mut self, shape: ShapeId, kind: Option<&str>) -> Result<()> {
        self.apply_to_ballistics(Input::SetArmour(shape, kind.map(Name::lookup))).map(drop)
    }

    /// The game's own number for a shape.
    pub fn shape_tag(&self, shape: ShapeId) -> Result<u64> {
        self.state.ballistics()?.shape_tag(shape)
    }

    /// The armour on a shape, or on the part that it stands for.
    pub fn armour(&self, shape: ShapeId) -> Result<Option<Armour>> {
        match self.part_of(shape) {
            Some(part) => self.bodies()?.armour(part),
            None => self.state.ballistics()?.armour(shape),
        }
    }

    /// The hits that will land when the step finishes: blasts and shots in the order of their calls,
    /// steps on debris by shape, shards by id, then projectiles and thrown things, oldest first.
    /// Indices hold until then.
    pub fn pending_hits(&self) -> &[Hit] {
        self.state.ballistics.as_ref().map_or(&[], Ballistics::pending_hits)
    }

    /// Changes the damage of a pending hit, before armour.
    pub fn set_hit_damage(&mut self, index: usize, damage: f32) -> Result<()> {
        self.apply_to_ballistics(Input::SetHitDamage(index.try_into().unwrap_or(u32::MAX), damage))
            .map(drop)
    }

    /// Keeps a pending hit from wounding, wearing armour or raising an event. Its shard is still
    /// used up, and its bullet slowed; to let them pass through, use masks.
    pub fn drop_hit(&mut self, index: usize) -> Result<()> {
        self.apply_to_ballistics(Input::DropHit(index.try_into().unwrap_or(u32::MAX))).map(drop)
    }

    /// The vector instructions in use: by default the widest that the machine has.
    pub fn simd_level(&self) -> SimdLevel {
        self.state.ballistics.as_ref().map_or(SimdLevel::Scalar, Ballistics::simd_level)
    }

    /// Uses other vector instructions. This changes the speed and never a result.
    pub fn set_simd_level(&mut self, level: SimdLevel) -> Result<()> {
        self.state.ballistics.as_mut().map_or(Ok(()), |ballistics| ballistics.set_simd_level(level))
    }

    /// Shares the flight of shards, the tracing of wounds and the tick of bodies among this many
    /// threads, which needs the `threads` feature if it is above 1. This changes the speed and never
    /// a result, but handing work to the threads may allocate.
    pub fn set_threads(&mut self, count: u32) -> Result<()> {
        self.stages.workers = match Workers::new(count) {
            // Release 1 accepted any count in a world without ballistics.
            Err(_) if self.state.ballistics.is_none() => Workers::default(),
            workers => workers?,
        };
        self.state.ballistics.iter_mut().for_each(|it| it.set_workers(self.stages.workers.clone()));
        Ok(())
    }

    /// Replaces the terrain and the named places, and removes every shard and particle. Bodies and
    /// shapes stay. [`Map::warnings`] lists what may surprise its designer.
    pub fn load_map(&mut self, map: &Map) -> Result<()> {
        let tiles = map.tiles_for(self.materials()?)?;
        self.apply(input::Input::LoadMap(tiles)).map(drop)
    }

    /// The map's named places. A name may stand more than once.
    pub fn places(&self) -> &[(Name, [f32; 2])] {
        &self.state.places
    }

    /// The one place with this name.
    pub fn place(&self, name: &str) -> Result<[f32; 2]> {
        check_dimension("a place of two coordinates", false, self.is_3d())?;
        find_place(self.state.places.iter().copied(), name)
    }

    pub(super) fn apply_to_ballistics(&mut self, input: Input<'_>) -> Result<Applied> {
        applied!(self.apply(input::Input::Ballistics(input)), input::Applied::Ballistics(applied) => applied)
    }
}
