//! The damage that a blast does to tiles, and how much of it gets past them.

use woundline_core::{
    math::{self, IVec2, Vec2, ivec2},
    source::Source,
};

use super::tiles::TileEditor;
use crate::{
    rules::{blast, cover},
    settings::{BlastSettings, Explosive, MAX_RANGE},
    state::Config,
    terrain::{MaterialId, SKIN, Terrain, TileRect, Walk},
};

const MAX_SIDE: usize = 2 * (MAX_RANGE as usize + 1) + 1;

/// The tiles that the latest blast broke. They are kept apart from the terrain because a game
/// that owns it has not removed them yet, and the blast must already reach past them.
pub(crate) struct Crater {
    centre: IVec2,
    radius: i32,
    /// What each tile was made of, or air if it did not break.
    broken: Vec<MaterialId>,
    rubble: Vec<([u16; 2], MaterialId)>,
}

impl Crater {
    pub(crate) fn new() -> Self {
        let area = MAX_SIDE * MAX_SIDE;
        let (broken, rubble) = (vec![MaterialId::AIR; area], Vec::with_capacity(area));
        Self { centre: IVec2::ZERO, radius: 0, broken, rubble }
    }

    /// Damages the tiles around `origin`, and returns how many broke. It works from the centre
    /// outwards along each axis, so every tile that could shield another is damaged before it.
    pub(crate) fn carve(
        &mut self,
        tiles: &mut TileEditor<'_>,
        rules: &BlastSettings,
        explosive: &Explosive,
        origin: Vec2,
        source: Source,
    ) -> u32 {
        let (centre, radius) = (math::floor2(origin), explosive.range as i32 + 1);
        (self.centre, self.radius) = (centre, radius);
        self.broken[..(2 * radius + 1).pow(2) as usize].fill(MaterialId::AIR);
        self.rubble.clear();
        let outwards = || (0..=radius).chain((-radius..0).rev());
        let (mut damaged, mut broken) = (None, 0);
        for tile in outwards().flat_map(|y| outwards().map(move |x| centre + ivec2(x, y))) {
            if tiles.terrain().health(tile).is_none()
                || !self.is_exposed(tiles.terrain(), origin, tile)
            {
                continue;
            }
            let distance = origin.distance(origin.clamp(tile.as_vec2(), tile.as_vec2() + 1.0));
            let amount = blast::terrain_damage(rules, explosive, distance);
            let Some(dealt) = tiles.damage(tile, amount, source) else { continue };
            damaged = Some(TileRect::including(damaged, tile));
            if let Some(index) = self.index(tile).filter(|_| dealt.broken) {
                self.broken[index] = dealt.material;
                broken += 1;
                let shards = tiles.terrain().materials()[dealt.material.index()].shards;
                self.rubble
                    .extend(shards.map(|_| ([tile.x as u16, tile.y as u16], dealt.material)));
            }
        }
        damaged.into_iter().for_each(|rect| tiles.finish_damage(rect));
        broken
    }

    /// The broken tiles that throw shards, each with what it was made of.
    pub(crate) fn rubble(&self) -> &[([u16; 2], MaterialId)] {
        &self.rubble
    }

    pub(crate) fn is_open(&self, terrain: &Terrain, tile: IVec2) -> bool {
        !terrain.is_solid(tile) || self.broken_at(tile) != MaterialId::AIR
    }

    /// The share of the blast that gets past the tiles that it broke, on its way to a point or to the
    /// first tile that survived, and whether it reaches the point. The charge's own tile takes none.
    pub(crate) fn share_towards(
        &self,
        config: &Config,
        terrain: &Terrain,
        [origin, point]: [Vec2; 2],
    ) -> (f32, bool) {
        let tile_m = config.tuning.metres_per_tile;
        let (length_m, mut kg_per_m2) = (origin.distance(point) * tile_m, 0.0);
        let mut walk = Walk::new(origin, point).peekable();
        while let Some(crossing) = walk.next_if(|crossing| self.is_open(terrain, crossing.tile)) {
            let left = walk.peek().map_or(1.0, |next| next.fraction);
            let cover = &terrain.materials()[self.broken_at(crossing.tile).index()].cover;
            kg_per_m2 +=
                cover.kg_per_m2((left - crossing.fraction) * length_m * cover.fill(tile_m));
        }
        (
            cover::blast_share(&config.settings.cover, math::max(kg_per_m2, 0.0)),
            walk.peek().is_none(),
        )
    }

    fn broken_at(&self, tile: IVec2) -> MaterialId {
        self.index(tile).map_or(MaterialId::AIR, |index| self.broken[index])
    }

    /// Whether no surviving tile lies between the blast and a point.
    fn has_line_of_sight(&self, terrain: &Terrain, origin: Vec2, point: Vec2) -> bool {
        Walk::new(origin, point).all(|crossing| self.is_open(terrain, crossing.tile))
    }

    /// Whether the blast reaches the middle of either face that is turned towards it. With a ray to
    /// the centre of the tile, a flat floor would shield itself.
    fn is_exposed(&self, terrain: &Terrain, origin: Vec2, tile: IVec2) -> bool {
        let inward = (self.centre - tile).signum();
        let middle = |face: IVec2| tile.as_vec2() + 0.5 + face.as_vec2() * (0.5 + SKIN);
        tile == self.centre
            || [ivec2(inward.x, 0), ivec2(0, inward.y)].into_iter().any(|face| {
                face != IVec2::ZERO
                    && self.is_open(terrain, tile + face)
                    && self.has_line_of_sight(terrain, origin, middle(face))
            })
    }

    fn index(&self, tile: IVec2) -> Option<usize> {
        let (at, side) = (tile - self.centre + self.radius, 2 * self.radius + 1);
        (at.min_element() >= 0 && at.max_element() < side).then(|| (at.y * side + at.x) as usize)
    }
}
