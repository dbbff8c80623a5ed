//! Damage to tiles, and what a blast can see once it has done it.

use woundline_core::{
    math::{self, IVec2, Vec2, ivec2},
    source::Source,
};

use crate::{
    Ballistics, Event, Terrain, Tile, TileDamage, TileRect,
    settings::MAX_RANGE,
    terrain::{SKIN, Walk},
};

const MAX_SIDE: usize = 2 * (MAX_RANGE as usize + 1) + 1;

/// The tiles that the latest blast broke. They are noted apart from the terrain because a host
/// that owns it has yet to remove them, and the blast must already reach past them.
pub(crate) struct Crater {
    centre: IVec2,
    radius: i32,
    broken: Vec<bool>,
    count: u32,
    /// Those that throw shards, with the material of the shards.
    rubble: Vec<([u16; 2], u8)>,
}

impl Crater {
    pub(crate) fn new() -> Self {
        let (broken, rubble) =
            (vec![false; MAX_SIDE * MAX_SIDE], Vec::with_capacity(MAX_SIDE * MAX_SIDE));
        Self { centre: IVec2::ZERO, radius: 0, broken, count: 0, rubble }
    }

    pub(crate) fn broken_tiles(&self) -> u32 {
        self.count
    }

    pub(crate) fn rubble(&self) -> &[([u16; 2], u8)] {
        &self.rubble
    }

    pub(crate) fn is_open(&self, terrain: &Terrain, tile: IVec2) -> bool {
        !terrain.is_solid(tile) || self.index(tile).is_some_and(|index| self.broken[index])
    }

    /// Whether no surviving tile lies between the blast and a point.
    pub(crate) fn sees(&self, terrain: &Terrain, origin: Vec2, point: Vec2) -> bool {
        Walk::new(origin, point).all(|crossing| self.is_open(terrain, crossing.tile))
    }

    /// Whether it sees the middle of either face that is turned towards it. A ray to the centre
    /// would have a flat floor shield itself.
    fn exposes(&self, terrain: &Terrain, origin: Vec2, tile: IVec2) -> bool {
        let inward = (self.centre - tile).signum();
        tile == self.centre
            || [ivec2(inward.x, 0), ivec2(0, inward.y)].into_iter().any(|face| {
                face != IVec2::ZERO
                    && self.is_open(terrain, tile + face)
                    && self.sees(
                        terrain,
                        origin,
                        tile.as_vec2() + 0.5 + face.as_vec2() * (0.5 + SKIN),
                    )
            })
    }

    fn reset(&mut self, centre: IVec2, radius: i32) {
        (self.centre, self.radius, self.count) = (centre, radius, 0);
        self.broken[..(2 * radius + 1).pow(2) as usize].fill(false);
        self.rubble.clear();
    }

    fn index(&self, tile: IVec2) -> Option<usize> {
        let (at, side) = (tile - self.centre + self.radius, 2 * self.radius + 1);
        (at.min_element() >= 0 && at.max_element() < side).then(|| (at.y * side + at.x) as usize)
    }
}

impl Ballistics {
    /// Damages the tiles around `origin`, from the centre outwards along each axis, so that all
    /// that could shield a tile has had its turn before it.
    pub(crate) fn carve(&mut self, origin: Vec2, range: f32, damage: f32, source: Source) {
        let (centre, radius) = (math::floor2(origin), range as i32 + 1);
        self.crater.reset(centre, radius);
        let outwards = || (0..=radius).chain((-radius..0).rev());
        let mut changed = None;
        for tile in outwards().flat_map(|y| outwards().map(move |x| centre + ivec2(x, y))) {
            if self.terrain.health(tile).is_none()
                || !self.crater.exposes(&self.terrain, origin, tile)
            {
                continue;
            }
            let distance = origin.distance(origin.clamp(tile.as_vec2(), tile.as_vec2() + 1.0));
            let amount = (damage * self.falloff(distance, range) + 0.5) as u32;
            let Some(dealt) = self.damage_tile(tile, amount, source) else { continue };
            changed = Some(TileRect::including(changed, tile));
            if let Some(index) = self.crater.index(tile).filter(|_| dealt.broken) {
                self.crater.broken[index] = true;
                self.crater.count += 1;
                let shards = self.terrain.materials()[dealt.material.index()].shards;
                self.crater
                    .rubble
                    .extend(shards.map(|shards| ([tile.x as u16, tile.y as u16], shards)));
            }
        }
        if let Some(changed) = changed.filter(|_| !self.host_owned()) {
            self.after_terrain_change(changed);
        }
    }

    /// Reports damage to a tile that can take it, and applies it unless the host owns the terrain.
    pub(crate) fn damage_tile(
        &mut self,
        at: IVec2,
        amount: u32,
        source: Source,
    ) -> Option<TileDamage> {
        let health = self.terrain.health(at).filter(|_| amount > 0)?;
        let place = [at.x as u32, at.y as u32];
        let (tile, damage) = (self.terrain.tile(place)?, amount.min(health.into()) as u16);
        let dealt = TileDamage {
            tile: place,
            material: tile.material,
            damage,
            broken: damage == health,
            source,
        };
        if !self.host_owned() {
            self.terrain.set(
                at,
                if dealt.broken { Tile::default() } else { tile.damaged(tile.damage + damage) },
            );
        }
        self.events.push(Event::TileDamaged(dealt));
        Some(dealt)
    }
}
