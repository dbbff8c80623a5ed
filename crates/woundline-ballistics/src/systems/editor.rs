//! Changing tiles and voxels, and dealing with the shards that a change buries, floods or leaves in
//! mid-air.

use woundline_core::{
    Error, ErrorKind, Result,
    math::{IVec2, IVec3, Vec3},
    source::Source,
};

use crate::{
    events::{Event, LevelDamage, TileDamage},
    level::{Aabb, LevelElement, Surface, VoxelBox, including, skin_at, unsigned},
    scenery::Scenery,
    settings::MaterialKind,
    shards::{Shard, ShardData, Support},
    state::{Config, Output, State},
    terrain::{MaterialId, Tile, TileRect},
};

/// Changes tiles and voxels, and reports each change.
pub(crate) struct Editor<'a> {
    config: &'a Config,
    state: &'a mut State,
    events: &'a mut Vec<Event>,
}

/// Whether there is still something for a resting shard to rest on.
pub(super) fn is_supported(scenery: Scenery<'_>, position: Vec3, data: &ShardData) -> bool {
    match scenery.level {
        Some(_) => scenery
            .first_solid([
                position,
                position + data.side().offset().as_vec3() * (8.0 * skin_at(position)),
            ])
            .is_some(),
        None => scenery.terrain.is_solid(data.support(position.truncate())),
    }
}

impl<'a> Editor<'a> {
    pub(crate) fn new(config: &'a Config, state: &'a mut State, output: &'a mut Output) -> Self {
        Self { config, state, events: &mut output.events }
    }

    pub(crate) fn scenery(&self) -> Scenery<'_> {
        self.state.scenery()
    }

    pub(crate) fn fill(&mut self, rect: TileRect, tile: Tile) -> Result<()> {
        self.state.tiles()?.check_rect(rect)?;
        tile.check(self.state.terrain.materials())?;
        self.write(rect.tiles().map(|at| (at, tile)));
        Ok(())
    }

    pub(crate) fn write_rect(&mut self, rect: TileRect, tiles: &[Tile]) -> Result<()> {
        self.state.tiles()?.check_rect(rect)?;
        let (TileRect { width, height, .. }, given) = (rect, tiles.len());
        let wanted = width * height;
        if given != wanted as usize {
            let why =
                format!("a rectangle of {width} x {height} takes {wanted} tiles, not {given}");
            return Err(Error::new(ErrorKind::OutOfRange, why));
        }
        tiles.iter().try_for_each(|tile| tile.check(self.state.terrain.materials()))?;
        self.write(rect.tiles().zip(tiles.iter().copied()));
        Ok(())
    }

    /// Writes tiles that have been checked.
    pub(crate) fn write(&mut self, tiles: impl Iterator<Item = (IVec2, Tile)>) {
        let (terrain, mut changed, mut buries) = (&mut self.state.terrain, None, false);
        tiles.for_each(|(at, tile)| {
            let was_solid = terrain.is_solid(at);
            if terrain.set(at, tile) {
                changed = Some(including(changed, at.extend(0)));
                buries |= !was_solid && terrain.is_solid(at);
            }
        });
        changed.into_iter().for_each(|changed| self.finish_write(changed, buries));
    }

    /// Call once the cells between two corners have been written. If any may have become solid, it
    /// removes the flying shards that are now inside one.
    pub(crate) fn finish_write(&mut self, changed: [IVec3; 2], buries: bool) {
        let State { terrain, level, pool, .. } = self.state;
        let scenery = Scenery { terrain, level: level.as_deref() };
        if buries {
            let is_buried = |cell: IVec3| {
                (cell.cmpge(changed[0]) & cell.cmple(changed[1])).all()
                    && scenery.cell(cell).kind.is_solid()
            };
            pool.remove_flying(|at, _| is_buried(scenery.cell_of(at)));
        }
        pool.forget_open_boxes();
        self.after_change(changed);
    }

    /// Damages what a missile has met, and finishes the change.
    pub(crate) fn damage_surface(&mut self, surface: &Surface, amount: u32, source: Source) {
        match surface.cell() {
            Some(cell) => self.damage_one(cell, amount, source),
            None => {
                self.events.extend(triangle_damage(self.state.scenery(), surface, amount, source))
            }
        }
    }

    /// Damages one tile or voxel, and finishes the change.
    pub(crate) fn damage_one(&mut self, at: IVec3, amount: u32, source: Source) {
        match self.damage(at, amount, source) {
            Some((_, true)) => self.finish_damage([at; 2]),
            // One that still stands changes neither the clearance nor any shard.
            Some(_) if self.config.owns_tiles => self.report_change([at; 2]),
            _ => {}
        }
    }

    /// Reports damage to a cell that can take it, and applies it unless the game or a server owns
    /// the cells. Returns its material, and whether it broke. After the last cell, call
    /// [`finish_damage`](Self::finish_damage).
    pub(crate) fn damage(
        &mut self,
        at: IVec3,
        amount: u32,
        source: Source,
    ) -> Option<(MaterialId, bool)> {
        let scenery = self.state.scenery();
        let health = scenery.health(at).filter(|_| amount > 0)?;
        let (whole, damage) = (scenery.cell(at), amount.min(health.into()) as u16);
        let (material, broken, [x, y, z]) = (whole.id, damage == health, unsigned(at));
        let left = if broken {
            Tile::default()
        } else {
            Tile::new(material).damaged(whole.health? - health + damage)
        };
        let Aabb { low, high } = scenery.cell_bounds(at);
        self.events.push(match scenery.level {
            Some(_) => {
                let (element, point) = (LevelElement::Voxel([x, y, z]), low.midpoint(high).into());
                Event::LevelDamaged(LevelDamage {
                    element,
                    point,
                    material,
                    damage,
                    broken,
                    source,
                })
            }
            None => {
                Event::TileDamaged(TileDamage { tile: [x, y], material, damage, broken, source })
            }
        });
        match &mut self.state.level {
            _ if !self.config.owns_tiles => false,
            Some(level) => level.voxels.set(at, left),
            None => self.state.terrain.set(at.truncate(), left),
        };
        Some((material, broken))
    }

    pub(crate) fn finish_damage(&mut self, damaged: [IVec3; 2]) {
        if self.config.owns_tiles {
            self.after_change(damaged);
        }
    }

    fn report_change(&mut self, changed: [IVec3; 2]) {
        self.events.push(match self.state.level {
            Some(_) => Event::LevelChanged(Some(VoxelBox::of(changed))),
            None => Event::TerrainChanged(TileRect::of(changed)),
        });
    }

    fn after_change(&mut self, changed @ [first, last]: [IVec3; 2]) {
        if self.state.level.is_none() {
            self.state.terrain.refresh_clearance(TileRect::of(changed));
        }
        self.report_change(changed);
        let scenery = self.state.scenery();
        self.update_resting(scenery.cell_bounds(first).union(scenery.cell_bounds(last)));
    }

    /// Quenches, removes or wakes the resting shards in and around a box that has changed.
    pub(crate) fn update_resting(&mut self, area: Aabb) {
        let now = self.state.now();
        let State { terrain, level, pool, cooling, .. } = self.state;
        let scenery = Scenery { terrain, level: level.as_deref() };
        pool.chunks().for_each_near(terrain, [area.low, area.high], |chunk| {
            pool.visit_chunk(chunk, |pool, index| {
                let position = pool.position(index);
                if level.is_some() && !area.grown(0.1).holds(position) {
                    return false;
                }
                let medium = scenery.medium(position);
                if medium == MaterialKind::Liquid {
                    pool.quench_resting(index, *cooling);
                }
                let stays = !medium.is_solid() && is_supported(scenery, position, pool.data(index));
                if stays || !self.config.owns_shards {
                    return false;
                }
                let mut shard = pool.take_resting(index);
                if !medium.is_solid() {
                    shard.data.set_support(Support::Below, false);
                    pool.launch(&Shard { since: now, ..shard }, &self.config.tuning);
                }
                true
            });
        });
    }
}

/// The report of damage to a triangle, which is never applied.
pub(super) fn triangle_damage(
    scenery: Scenery<'_>,
    surface: &Surface,
    amount: u32,
    source: Source,
) -> Option<Event> {
    let Surface { element, point, material, .. } = *surface;
    let health = scenery.material(material).health.filter(|_| amount > 0)?;
    let damage = amount.min(health.into()) as u16;
    Some(Event::LevelDamaged(LevelDamage {
        element,
        point: point.into(),
        material,
        damage,
        broken: damage == health,
        source,
    }))
}
