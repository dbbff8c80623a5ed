//! The marks that bullets leave in tiles and in cover shapes, as a cut through the wall shows them.

use std::collections::VecDeque;

use woundline::{
    BulletImpact, Event, EventKind, Geometry, Hit, ImpactKind, MaterialId, ShapeId, SourceKind,
    Terrain, World,
};
use woundline_core::math::Vec2;
use woundline_host::play::cover::CoverShape;

use super::{Grid, Shape, ground, shape::Style};

pub(crate) const MAX_HOLES: usize = 512;
const DARK: [u8; 4] = [12, 10, 12, 240];
/// In tiles, and larger than life, so that a hole shows at the usual zoom.
const BORE: f32 = 0.055;

/// What a hole is in. It goes when that does.
#[derive(Clone, Copy)]
enum Support {
    Tile([u32; 2], MaterialId),
    /// With its outline, once that has been seen. Moving the shape mends it.
    Cover(ShapeId, Option<Geometry>),
}

struct Hole {
    tick: u64,
    support: Support,
    /// The freshly broken material around it, and the hole itself.
    shapes: [Shape; 2],
}

#[derive(Default)]
pub(crate) struct Holes {
    /// Oldest first.
    holes: VecDeque<Hole>,
}

fn paler(colour: [u8; 3]) -> [u8; 4] {
    let [red, green, blue] = colour.map(|channel| channel / 2 + 120);
    [red, green, blue, 190]
}

fn in_tile(terrain: &Terrain, grid: Grid, impact: &BulletImpact) -> Option<[Shape; 2]> {
    let material = terrain.materials().get(impact.material.index())?;
    let point = grid.tiles(impact.point);
    let [way, along] = [Vec2::from(impact.direction), Vec2::from(impact.normal).perp()];
    let [rim, hole] = match impact.kind {
        _ if !material.kind.is_solid() => return None,
        ImpactKind::Ricochet => [(0.45, 0.12), (0.3, BORE)]
            .map(|(half, radius)| Shape::line(point - along * half, point + along * half, radius)),
        // A sheet is drawn somewhere inside its tile, so its hole runs right across that.
        ImpactKind::Entry if ground::is_sheet(material) => {
            [BORE * 2.0, BORE].map(|radius| Shape::line(point, point + way * 0.9, radius))
        }
        ImpactKind::Entry => {
            [Shape::disc(point, 0.17), Shape::line(point, point + way * 0.4, BORE)]
        }
        _ if ground::is_sheet(material) => return None,
        // A bullet tears out more than it punches in.
        _ => [Shape::disc(point, 0.3), Shape::line(point - way * 0.35, point, BORE * 1.9)],
    };
    Some([rim.styled(Style::Hole, paler(material.dust)), hole.styled(Style::Hole, DARK)])
}

fn in_cover(grid: Grid, hit: &Hit) -> [Shape; 2] {
    let centre = grid.tiles(hit.point) - Vec2::from(hit.normal) * BORE * 2.0;
    [(BORE * 2.0, paler([200; 3])), (BORE * 1.2, DARK)]
        .map(|(radius, colour)| Shape::disc(centre, radius).styled(Style::Flat, colour))
}

impl Holes {
    pub(super) fn on_event(&mut self, world: &World, event: &Event) {
        let (Ok(terrain), grid) = (world.terrain(), Grid::of(world)) else { return };
        let (support, shapes) = match &event.kind {
            EventKind::Impact(impact) => {
                let Some(shapes) = in_tile(terrain, grid, impact) else { return };
                (Support::Tile(impact.tile, impact.material), shapes)
            }
            EventKind::Hit { hit, part: None, .. } if hit.source.kind == SourceKind::Bullet => {
                (Support::Cover(hit.shape, None), in_cover(grid, hit))
            }
            EventKind::TerrainChanged(rect) if terrain.size() == [rect.width, rect.height] => {
                return self.holes.clear();
            }
            _ => return,
        };
        if self.holes.len() == MAX_HOLES {
            self.holes.pop_front();
        }
        self.holes.push_back(Hole { tick: event.tick, support, shapes });
    }

    /// Drops those whose tile or shape has gone, and after a rewind those that have yet to be made.
    pub(super) fn follow(&mut self, world: &World, cover: &[CoverShape]) {
        let tile_at = |tile: [u32; 2]| world.terrain().ok()?.tile(tile);
        self.holes.retain_mut(|hole| match &mut hole.support {
            _ if hole.tick > world.tick() => false,
            Support::Tile(tile, material) => {
                tile_at(*tile).is_some_and(|tile| tile.material == *material)
            }
            Support::Cover(id, outline) => cover.iter().any(|shape| {
                shape.id == *id && *outline.get_or_insert(shape.geometry) == shape.geometry
            }),
        });
    }

    #[cfg(test)]
    pub(crate) fn len(&self) -> usize {
        self.holes.len()
    }

    pub(super) fn draw(&self, into: &mut Vec<Shape>) {
        // All the rims first, so that none covers its neighbour's hole.
        for layer in 0..2 {
            into.extend(self.holes.iter().map(|hole| hole.shapes[layer]));
        }
    }
}
