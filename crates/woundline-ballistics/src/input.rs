//! Every change from outside, and the one function that checks and applies them.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use woundline_core::{
    Error, ErrorKind, Name, Result, check,
    math::{self, IVec2, Vec2},
    source::ShardId,
};

use crate::{
    Armour, Attack, Ballistics, Burst, Detonation, Event, Explosion, Fired, Geometry, Impact,
    Scatter, ShapeDef, ShapeId, ShardDef, Shot, Terrain, Tile, TileRect, settings::TEMPERATURES,
    shapes::Grid, shard::Shard, terrain::Side,
};

/// A change to the ballistics half.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Input<'a> {
    /// Replaces the map with one of air, of this width and height, removes every shard, and
    /// drops the pending hits.
    NewMap([u32; 2]),
    /// Sets every tile of a rectangle.
    Fill(TileRect, Tile),
    /// Sets a rectangle's tiles row by row, from the bottom.
    WriteTiles(TileRect, Cow<'a, [Tile]>),
    /// Sets the ambient temperature.
    Temperature(f32),
    /// Sets off an explosion.
    Explode(Explosion),
    /// Fires a shot.
    Shoot(Shot),
    /// Lands a bullet that the game traced itself.
    Impact(Impact),
    /// Throws loose shards.
    Scatter(Scatter),
    /// Adds shards as one burst.
    AddShards(Cow<'a, [ShardDef]>, Attack),
    /// Removes those of these shards that exist.
    RemoveShards(Cow<'a, [ShardId]>),
    /// Removes every shard.
    ClearShards,
    /// Adds a hit shape.
    AddShape(ShapeDef),
    /// Moves one.
    MoveShape(ShapeId, Geometry),
    /// Changes all of one but its id and armour.
    RedefineShape(ShapeId, ShapeDef),
    /// Removes one.
    RemoveShape(ShapeId),
    /// Puts new armour of this kind on a shape, or takes its armour off.
    SetArmour(ShapeId, Option<Name>),
    /// Changes the damage of a pending hit.
    SetHitDamage(u32, f32),
    /// Keeps a pending hit from landing.
    DropHit(u32),
    /// Puts armour on a shape as it was left.
    PutArmour(ShapeId, Armour),
}

impl Input<'_> {
    /// A copy that borrows nothing.
    pub fn to_static(&self) -> Input<'static> {
        match *self {
            Self::NewMap(size) => Input::NewMap(size),
            Self::Fill(rect, tile) => Input::Fill(rect, tile),
            Self::WriteTiles(rect, ref tiles) => Input::WriteTiles(rect, tiles.to_vec().into()),
            Self::Temperature(celsius) => Input::Temperature(celsius),
            Self::Explode(explosion) => Input::Explode(explosion),
            Self::Shoot(shot) => Input::Shoot(shot),
            Self::Impact(impact) => Input::Impact(impact),
            Self::Scatter(scatter) => Input::Scatter(scatter),
            Self::AddShards(ref shards, attack) => Input::AddShards(shards.to_vec().into(), attack),
            Self::RemoveShards(ref ids) => Input::RemoveShards(ids.to_vec().into()),
            Self::ClearShards => Input::ClearShards,
            Self::AddShape(def) => Input::AddShape(def),
            Self::MoveShape(shape, geometry) => Input::MoveShape(shape, geometry),
            Self::RedefineShape(shape, def) => Input::RedefineShape(shape, def),
            Self::RemoveShape(shape) => Input::RemoveShape(shape),
            Self::SetArmour(shape, kind) => Input::SetArmour(shape, kind),
            Self::SetHitDamage(hit, damage) => Input::SetHitDamage(hit, damage),
            Self::DropHit(hit) => Input::DropHit(hit),
            Self::PutArmour(shape, armour) => Input::PutArmour(shape, armour),
        }
    }
}

/// What an input made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Applied {
    /// Nothing that the caller needs to know.
    Done,
    /// A hit shape.
    Shape(ShapeId),
    /// An explosion, or none if its range was 0.
    Explosion(Option<Detonation>),
    /// A shot.
    Shot(Fired),
    /// The chips of an impact, or none if it was harmless.
    Chips(Option<Burst>),
    /// Shards.
    Burst(Burst),
}

impl Ballistics {
    /// Checks an input and applies it. After an error nothing has changed.
    pub fn apply(&mut self, input: &Input<'_>) -> Result<Applied> {
        let first_event = self.events.len();
        let applied = self.carry_out(input)?;
        self.note_input(input, first_event);
        Ok(applied)
    }

    fn carry_out(&mut self, input: &Input<'_>) -> Result<Applied> {
        let frame = self.frame();
        match *input {
            Input::NewMap([width, height]) => self.new_map(width, height)?,
            Input::Fill(rect, tile) => {
                self.terrain.check_rect(rect)?;
                self.terrain.check_tile(tile)?;
                self.write(rect.tiles().map(|at| (at, tile)));
            }
            Input::WriteTiles(rect, ref tiles) => self.write_tiles(rect, tiles)?,
            Input::Temperature(celsius) => {
                self.temperature =
                    math::snap(check::within("the temperature", celsius, TEMPERATURES)?)
            }
            Input::Explode(ref explosion) => {
                return self.explode(explosion).map(Applied::Explosion);
            }
            Input::Shoot(ref shot) => return self.shoot(shot).map(Applied::Shot),
            Input::Impact(ref impact) => return self.impact(impact).map(Applied::Chips),
            Input::Scatter(ref scatter) => return self.scatter(scatter).map(Applied::Burst),
            Input::AddShards(ref shards, attack) => {
                return self.add_shards(shards, attack).map(Applied::Burst);
            }
            Input::RemoveShards(ref ids) => self.remove_shards(ids),
            Input::ClearShards => self.pool.clear(self.terrain.chunks()),
            Input::AddShape(def) => return self.shapes.add(def, frame).map(Applied::Shape),
            Input::MoveShape(shape, geometry) => self.shapes.place(shape, geometry, frame)?,
            Input::RedefineShape(shape, def) => self.shapes.redefine(shape, def, frame)?,
            Input::RemoveShape(shape) => self.shapes.remove(shape)?,
            Input::SetArmour(shape, kind) => self.set_armour(shape, kind)?,
            Input::SetHitDamage(hit, damage) => {
                let damage = check::within("the damage of a hit", damage, 0.0..=1e6)?;
                self.pending_hit(hit)?.damage = math::snap(damage);
            }
            Input::DropHit(hit) => self.pending_hit(hit)?.dropped = true,
            Input::PutArmour(shape, armour) => {
                let slot = self.shapes.slot(shape)?;
                self.check_armour(armour)?;
                self.shapes.all[slot].armour = Some(armour);
            }
        }
        Ok(Applied::Done)
    }

    pub(crate) fn new_map(&mut self, width: u32, height: u32) -> Result<()> {
        let terrain = Terrain::new(&self.settings, width, height)?;
        self.grid = Grid::new(terrain.dimensions(), &self.tuning)?;
        self.shapes.invalidate();
        self.hits.iter_mut().for_each(|hit| hit.dropped = true);
        self.pool.clear(terrain.chunks());
        self.terrain = terrain;
        self.events.push(Event::TerrainChanged(TileRect { x: 0, y: 0, width, height }));
        Ok(())
    }

    fn write_tiles(&mut self, rect: TileRect, tiles: &[Tile]) -> Result<()> {
        self.terrain.check_rect(rect)?;
        let wanted = rect.width * rect.height;
        if tiles.len() != wanted as usize {
            let why = format!(
                "a rectangle of {} x {} takes {wanted} tiles, not {}",
                rect.width,
                rect.height,
                tiles.len()
            );
            return Err(Error::new(ErrorKind::OutOfRange, why));
        }
        tiles.iter().try_for_each(|tile| self.terrain.check_tile(*tile))?;
        self.write(rect.tiles().zip(tiles.iter().copied()));
        Ok(())
    }

    pub(crate) fn write(&mut self, tiles: impl Iterator<Item = (IVec2, Tile)>) {
        let (mut changed, mut buries) = (None, false);
        tiles.for_each(|(at, tile)| {
            let was_solid = self.terrain.is_solid(at);
            if self.terrain.set(at, tile) {
                changed = Some(TileRect::including(changed, at));
                buries |= !was_solid && self.terrain.is_solid(at);
            }
        });
        if let Some(changed) = changed.filter(|_| buries) {
            let (low, high) = (changed.first().as_vec2(), changed.last().as_vec2() + 1.0);
            let inside = |at: Vec2| (at.cmpge(low) & at.cmplt(high)).all();
            self.pool.remove_flying(|at, _| inside(at) && self.terrain.is_solid(math::floor2(at)));
        }
        if let Some(changed) = changed {
            self.after_terrain_change(changed);
        }
    }

    /// Updates the clearance, and the resting shards that were buried, flooded or left in mid-air.
    pub(crate) fn after_terrain_change(&mut self, changed: TileRect) {
        self.terrain.refresh_clearance(changed);
        self.events.push(Event::TerrainChanged(changed));
        let (terrain, now, follows) = (&self.terrain, self.now(), self.follows());
        for chunk in terrain.chunks().under(terrain.around(changed, 1)) {
            self.pool.visit_chunk(chunk, |pool, index| {
                let position = pool.position(index);
                if terrain.is_liquid(math::floor2(position)) {
                    self.cooling.quench(pool.record_mut(index));
                }
                let buried = terrain.is_solid(math::floor2(position));
                if follows || !buried && terrain.is_solid(pool.record(index).support(position)) {
                    return false;
                }
                let mut shard = pool.take_resting(index);
                if !buried {
                    shard.record.set_support(Side::Below, false);
                    pool.launch(&Shard { since: now, ..shard }, &self.tuning);
                }
                true
            });
        }
    }

    pub(crate) fn remove_shards(&mut self, ids: &[ShardId]) {
        // Nothing is kept to find a shard by its id, as only replicas ask, and seldom.
        let mut sorted = std::mem::take(&mut self.spent);
        let kept = sorted.len();
        sorted.extend_from_slice(ids);
        sorted[kept..].sort_unstable();
        let listed = |id: ShardId| sorted[kept..].binary_search(&id).is_ok();
        let flying = self.pool.flying().len();
        if !ids.is_empty() {
            self.pool.remove_flying(|_, record| listed(record.id()));
        }
        if flying - self.pool.flying().len() < ids.len() {
            for index in self.pool.resting() {
                if listed(self.pool.record(index).id()) {
                    self.pool.take_resting(index);
                }
            }
        }
        sorted.truncate(kept);
        self.spent = sorted;
    }
}
