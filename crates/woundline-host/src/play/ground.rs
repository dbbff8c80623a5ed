//! The tiles, as a creature meets them. Lengths are in tiles from the map's corner.

use woundline::{Terrain, World};
use woundline_core::math::{self, IVec2, Vec2, ivec2};

/// How fast creatures fall, in tiles a second each second.
pub const GRAVITY: f32 = 30.0;

/// A box may reach this far into a tile and still count as beside it.
const TOUCH: f32 = 0.01;

#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    /// Without it, the ground is an endless floor at the origin.
    terrain: Option<&'a Terrain>,
    origin: Vec2,
    /// The size of a tile in the game's units.
    pub(super) tile: f32,
}

impl<'a> Ground<'a> {
    /// The ground for a creature whose feet are here. Off the map, it is a floor under those feet.
    pub(super) fn at(world: &'a World, feet: [f32; 2]) -> Self {
        let terrain = world.terrain().ok();
        let tile = terrain.map_or(1.0, Terrain::tile_size);
        let terrain = terrain.filter(|terrain| {
            let x = (feet[0] - terrain.origin()[0]) / tile;
            (0.0..=terrain.size()[0] as f32).contains(&x) && feet[1] >= terrain.origin()[1]
        });
        Self { terrain, origin: terrain.map_or(feet, Terrain::origin).into(), tile }
    }

    pub(super) fn tiles(&self, point: [f32; 2]) -> Vec2 {
        (Vec2::from(point) - self.origin) / self.tile
    }

    pub(super) fn units(&self, tiles: Vec2) -> [f32; 2] {
        (tiles * self.tile + self.origin).into()
    }

    /// The sides and the bottom of the map are walls.
    pub(super) fn is_solid(&self, tile: IVec2) -> bool {
        let is_wall = |terrain: &Terrain| {
            !(0..terrain.size()[0] as i32).contains(&tile.x) || terrain.is_solid(tile)
        };
        tile.y < 0 || self.terrain.is_some_and(is_wall)
    }

    /// The solid tiles that a box reaches into.
    pub(super) fn solids_in(&self, [low, high]: [Vec2; 2]) -> impl Iterator<Item = IVec2> {
        let (low, high) = (math::floor2(low), math::floor2(high));
        let row = move |y: i32| (low.x..=high.x).map(move |x| ivec2(x, y));
        (low.y..=high.y).flat_map(row).filter(|tile| self.is_solid(*tile))
    }

    /// Whether a box that stands on `feet` is clear of every solid.
    pub(super) fn has_room(&self, feet: Vec2, size: Vec2) -> bool {
        let low = feet - Vec2::X * size.x / 2.0;
        self.solids_in([low + TOUCH, low + size - TOUCH]).next().is_none()
    }

    /// The top of the first solid tile under a point, or `lowest` if that is higher.
    pub(super) fn floor_under(&self, point: Vec2, lowest: f32) -> Vec2 {
        let IVec2 { x, y } = math::floor2(point);
        let floor = (math::floor(lowest) - 1..y).rev().find(|y| self.is_solid(ivec2(x, *y)));
        let floor = floor.map(|y| y as f32 + 1.0).filter(|top| *top > lowest - 0.25);
        point.with_y(floor.unwrap_or(lowest))
    }

    /// The shortest move that takes a disc out of the tile that it is deepest in. It is `None` for a
    /// disc that is clear, and zero for one that is buried.
    pub(super) fn way_out(&self, centre: Vec2, radius: f32) -> Option<Vec2> {
        let own = math::floor2(centre);
        let nearest_in = |tile: IVec2| centre.clamp(tile.as_vec2(), tile.as_vec2() + 1.0);
        let shorter =
            |a: Vec2, b: Vec2| if b.length_squared() < a.length_squared() { b } else { a };
        if self.is_solid(own) {
            let open = [IVec2::Y, IVec2::X, IVec2::NEG_X, IVec2::NEG_Y]
                .into_iter()
                .filter(|side| !self.is_solid(own + *side));
            let ways = open.map(|side| nearest_in(own + side) - centre + side.as_vec2() * radius);
            return Some(ways.reduce(shorter).unwrap_or_default());
        }
        let near = self.solids_in([centre - radius, centre + radius]);
        let away = near.map(|tile| centre - nearest_in(tile)).reduce(shorter)?;
        let depth = radius - away.length();
        (depth > 0.0).then(|| away.normalize_or(Vec2::Y) * depth)
    }
}
