//! Changing tiles, and dealing with the shards that a change buries, floods or leaves in mid-air.

use woundline_core::{
    Error, ErrorKind, Result,
    math::{self, IVec2, Vec2},
    source::Source,
};

use crate::{
    events::{Event, TileDamage},
    shapes::Grid,
    shards::Shard,
    state::{Config, Output, State, Targets},
    terrain::{Side, Terrain, Tile, TileRect},
};

/// Changes tiles and reports each change.
pub(crate) struct TileEditor<'a> {
    config: &'a Config,
    state: &'a mut State,
    events: &'a mut Vec<Event>,
}

impl<'a> TileEditor<'a> {
    pub(crate) fn new(config: &'a Config, state: &'a mut State, output: &'a mut Output) -> Self {
        Self { config, state, events: &mut output.events }
    }

    pub(crate) fn terrain(&self) -> &Terrain {
        &self.state.terrain
    }

    /// Replaces the map with one of air, removes all that flies, and drops the pending hits.
    pub(crate) fn new_map(
        &mut self,
        targets: &mut Targets,
        [width, height]: [u32; 2],
    ) -> Result<()> {
        let terrain = Terrain::new(&self.config.settings, width, height)?;
        targets.grid = Grid::new(terrain.dimensions(), &self.config.tuning)?;
        targets.shapes.mark_grid_replaced();
        targets.hits.iter_mut().for_each(|hit| hit.dropped = true);
        self.state.pool.clear(terrain.chunks());
        self.state.missiles.clear();
        self.events.push(Event::TerrainChanged(terrain.whole()));
        self.state.terrain = terrain;
        Ok(())
    }

    pub(crate) fn fill(&mut self, rect: TileRect, tile: Tile) -> Result<()> {
        self.terrain().check_rect(rect)?;
        self.terrain().check_tile(tile)?;
        self.write(rect.tiles().map(|at| (at, tile)));
        Ok(())
    }

    pub(crate) fn write_rect(&mut self, rect: TileRect, tiles: &[Tile]) -> Result<()> {
        self.terrain().check_rect(rect)?;
        let (TileRect { width, height, .. }, given) = (rect, tiles.len());
        let wanted = width * height;
        if given != wanted as usize {
            let why =
                format!("a rectangle of {width} x {height} takes {wanted} tiles, not {given}");
            return Err(Error::new(ErrorKind::OutOfRange, why));
        }
        tiles.iter().try_for_each(|tile| self.terrain().check_tile(*tile))?;
        self.write(rect.tiles().zip(tiles.iter().copied()));
        Ok(())
    }

    /// Writes tiles that have been checked, and removes the flying shards that they bury.
    pub(crate) fn write(&mut self, tiles: impl Iterator<Item = (IVec2, Tile)>) {
        let State { terrain, pool, .. } = self.state;
        let (mut changed, mut buries) = (None, false);
        tiles.for_each(|(at, tile)| {
            let was_solid = terrain.is_solid(at);
            if terrain.set(at, tile) {
                changed = Some(TileRect::including(changed, at));
                buries |= !was_solid && terrain.is_solid(at);
            }
        });
        let Some(changed) = changed else { return };
        if buries {
            let (low, high) = (changed.first().as_vec2(), changed.last().as_vec2() + 1.0);
            let inside = |at: Vec2| (at.cmpge(low) & at.cmplt(high)).all();
            pool.remove_flying(|at, _| inside(at) && terrain.is_solid(math::floor2(at)));
        }
        self.after_change(changed);
    }

    /// Damages one tile, and finishes the change.
    pub(crate) fn damage_one(&mut self, at: IVec2, amount: u32, source: Source) {
        let Some(dealt) = self.damage(at, amount, source) else { return };
        let rect = TileRect::including(None, at);
        if dealt.broken {
            self.finish_damage(rect);
        } else if self.config.owns_tiles {
            // A tile that still stands changes neither the clearance nor any shard.
            self.events.push(Event::TerrainChanged(rect));
        }
    }

    /// Reports damage to a tile that can take it, and applies it unless the game or a server owns
    /// the tiles. After the last tile, call [`finish_damage`](Self::finish_damage).
    pub(crate) fn damage(&mut self, at: IVec2, amount: u32, source: Source) -> Option<TileDamage> {
        let terrain = &mut self.state.terrain;
        let health = terrain.health(at).filter(|_| amount > 0)?;
        let place = [at.x as u32, at.y as u32];
        let (tile, damage) = (terrain.tile(place)?, amount.min(health.into()) as u16);
        let broken = damage == health;
        if self.config.owns_tiles {
            terrain
                .set(at, if broken { Tile::default() } else { tile.damaged(tile.damage + damage) });
        }
        let dealt = TileDamage { tile: place, material: tile.material, damage, broken, source };
        self.events.push(Event::TileDamaged(dealt));
        Some(dealt)
    }

    pub(crate) fn finish_damage(&mut self, damaged: TileRect) {
        if self.config.owns_tiles {
            self.after_change(damaged);
        }
    }

    /// Updates the clearance, and the resting shards in and around the tiles that changed.
    fn after_change(&mut self, changed: TileRect) {
        let now = self.state.now();
        let State { terrain, pool, cooling, .. } = self.state;
        terrain.refresh_clearance(changed);
        self.events.push(Event::TerrainChanged(changed));
        for chunk in terrain.chunks().under(terrain.around(changed, 1)) {
            pool.visit_chunk(chunk, |pool, index| {
                let position = pool.position(index);
                if terrain.is_liquid(math::floor2(position)) {
                    cooling.quench(pool.data_mut(index));
                }
                let buried = terrain.is_solid(math::floor2(position));
                let stays = !buried && terrain.is_solid(pool.data(index).support(position));
                if stays || !self.config.owns_shards {
                    return false;
                }
                let mut shard = pool.take_resting(index);
                if !buried {
                    shard.data.set_support(Side::Below, false);
                    pool.launch(&Shard { since: now, ..shard }, &self.config.tuning);
                }
                true
            });
        }
    }
}
