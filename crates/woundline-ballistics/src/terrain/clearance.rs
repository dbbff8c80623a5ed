//! A tile's clearance is a rectangle around it that holds no solid, no liquid and none of the map's
//! outermost tiles. A shard that ends its move in that rectangle can skip the sweep.
//!
//! A byte holds how many tiles it reaches left, right, down and up, in two bits each from the
//! lowest. With a byte of 0, even a move within the tile needs the sweep.

use woundline_core::math::{self, IVec2, Vec2, ivec2};

use super::{Terrain, TileRect};
use crate::settings::MaterialKind;

/// The farthest reach, which keeps updates local. It clears a move of 3 tiles a tick: 180 tiles a
/// second at 60 Hz.
pub(super) const MARGIN: usize = 3;
const WIDE_OPEN: u8 = u8::MAX;

/// With its margins, a row of a block fits in a `u64`.
const BLOCK: usize = 64 - 2 * MARGIN;

/// `obstacles` has a byte for each of the 7 rows around a tile, and a bit for each column. Growing
/// the sides in turn gives the whole of the open side of a floor or a wall.
fn rectangle(obstacles: u64) -> u8 {
    const COLUMN: u64 = 0x0001_0101_0101_0101;
    const ROW: u64 = 0x7F;
    let (mut columns, mut rows) = (COLUMN << MARGIN, ROW << (8 * MARGIN));
    if obstacles == 0 || obstacles & columns & rows != 0 {
        return if obstacles == 0 { WIDE_OPEN } else { 0 };
    }
    let mut reach = 0;
    for _ in 0..MARGIN {
        for side in 0..4 {
            let wider = match side {
                0 => (columns | columns >> 1, rows),
                1 => (columns | columns << 1, rows),
                2 => (columns, rows | rows >> 8),
                _ => (columns, rows | rows << 8),
            };
            if obstacles & wider.0 & wider.1 == 0 {
                (columns, rows) = wider;
                reach += 1 << (2 * side);
            }
        }
    }
    reach
}

impl Terrain {
    /// Every tile's clearance, row by row.
    pub(crate) fn clearance(&self) -> &[u8] {
        &self.clearance
    }

    /// Whether the clearance of a segment's middle shows that it meets nothing. The segment spans
    /// less than twice [`MARGIN`] along each axis.
    #[inline]
    pub(super) fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let middle = math::floor2((from + to) / 2.0);
        let reach = self.index(middle).map_or(0, |index| self.clearance[index]);
        if reach == WIDE_OPEN || reach == 0 {
            return reach != 0;
        }
        let way =
            |x: u8, y: u8| -> IVec2 { ivec2((reach >> x & 3).into(), (reach >> y & 3).into()) };
        let (low, high) = ((middle - way(0, 4)).as_vec2(), (middle + way(2, 6) + 1).as_vec2());
        (from.min(to).cmpge(low) & from.max(to).cmplt(high)).all()
    }

    /// Sets the clearance of a map of air, in which only the outermost tiles are obstacles.
    pub(super) fn reset_clearance(&mut self) {
        self.clearance.fill(WIDE_OPEN);
        let [right, top] = self.size().map(|side| side - 1);
        for (from, to) in [
            ([0, 0], [right, 0]),
            ([0, 0], [0, top]),
            ([0, top], [right, top]),
            ([right, 0], [right, top]),
        ] {
            self.refresh_clearance(TileRect::between(from, to));
        }
    }

    /// Brings the clearance up to date after the tiles in `changed` were written.
    pub(crate) fn refresh_clearance(&mut self, changed: TileRect) {
        let area = self.around(changed, MARGIN as i32);
        let (right, top) = (area.x + area.width, area.y + area.height);
        for y in (area.y..top).step_by(BLOCK) {
            for x in (area.x..right).step_by(BLOCK) {
                let (width, height) = ((right - x).min(BLOCK as u32), (top - y).min(BLOCK as u32));
                self.refresh_block(TileRect { x, y, width, height });
            }
        }
    }

    fn refresh_block(&mut self, block: TileRect) {
        let corner = block.first() - MARGIN as i32;
        // Every bit starts as an obstacle, which those on or past the edge of the map remain.
        let mut rows = [u64::MAX; 64];
        let columns = corner.x.max(1)..(block.last().x + 1 + MARGIN as i32).min(self.size.x - 1);
        for y in corner.y.max(1)..(block.last().y + 1 + MARGIN as i32).min(self.size.y - 1) {
            for x in columns.clone() {
                let material =
                    &self.materials[usize::from(self.tiles[(y * self.size.x + x) as usize])];
                rows[(y - corner.y) as usize] ^=
                    u64::from(material.kind == MaterialKind::Empty) << (x - corner.x);
            }
        }
        for (column, x) in (block.x..block.x + block.width).enumerate() {
            let mut window = 0;
            for (row, bits) in rows[..block.height as usize + 2 * MARGIN].iter().enumerate() {
                window = window >> 8 | (bits >> column & 0x7F) << (16 * MARGIN);
                if let Some(row) = row.checked_sub(2 * MARGIN) {
                    let at = (block.y as usize + row) * self.size.x as usize + x as usize;
                    self.clearance[at] = rectangle(window);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use woundline_core::{
        math::{IVec2, ivec2},
        random::Random,
    };

    use super::*;
    use crate::{settings::Settings, terrain::Tile};

    #[test]
    fn after_local_updates_each_rectangle_is_empty_and_could_not_be_larger() {
        let mut random = Random::new(1, 0, 0);
        for [width, height] in [[1, 1], [7, 90], [130, 70]] {
            let mut terrain = Terrain::new(&Settings::default(), width, height).unwrap();
            let whole = TileRect { x: 0, y: 0, width, height };
            for round in 0..40 {
                let corner = [random.count([0, width - 1]), random.count([0, height - 1])];
                let reach = if round % 8 == 0 { 100 } else { 2 };
                let rect = TileRect::between(
                    corner,
                    corner.map(|at| at.saturating_sub(random.count([0, reach]))),
                );
                let material = terrain
                    .material_id(["air", "rock", "air", "water", "rock"][round % 5])
                    .unwrap();
                rect.tiles().for_each(|tile| _ = terrain.set(tile, Tile::new(material)));
                terrain.refresh_clearance(rect);

                let is_open = |at: IVec2| {
                    at.min(terrain.size - 1 - at).min_element() > 0
                        && !terrain.is_solid(at)
                        && terrain
                            .material(at)
                            .is_none_or(|it| it.kind != crate::MaterialKind::Liquid)
                };
                for (tile, clearance) in whole.tiles().zip(terrain.clearance()) {
                    let is_empty = |[left, right, down, up]: [i32; 4]| {
                        (-down..=up).all(|y| (-left..=right).all(|x| is_open(tile + ivec2(x, y))))
                    };
                    let reach = [0, 2, 4, 6].map(|shift| i32::from(clearance >> shift & 3));
                    assert!(*clearance == 0 || is_empty(reach), "{tile} in round {round}");
                    for side in (0..4).filter(|side| reach[*side] < 3) {
                        let mut larger = reach;
                        larger[side] += 1;
                        assert!(!is_empty(larger), "{tile} in round {round}");
                    }
                }
            }
        }
    }
}
