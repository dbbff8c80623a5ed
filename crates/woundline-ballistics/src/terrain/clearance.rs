//! For each tile, how far it is to the nearest one that needs a closer look: a solid, a liquid or
//! the rim of the map. A shard whose move spans fewer tiles than that can skip the sweep.

use woundline_core::math::ivec2;

use super::{Terrain, TileRect};
use crate::MaterialKind;

/// Distances stop here, which keeps updates local. It clears a move of 3 tiles a tick: 180 tiles a
/// second at 60 Hz.
const CAP: u8 = 4;
pub(super) const MARGIN: usize = CAP as usize - 1;

/// With its margins, a row of a block fits in a `u64`.
const BLOCK: usize = 64 - 2 * MARGIN;

impl Terrain {
    /// Row by row, in steps of a chess king.
    pub(crate) fn clearance(&self) -> &[u8] {
        &self.clearance
    }

    /// For a map of air, where only the rim matters.
    pub(super) fn reset_clearance(&mut self) {
        self.clearance.fill(CAP);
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

    /// Grows the obstacles by one tile at a time. A tile's distance is the number of stages that
    /// have not reached it.
    fn refresh_block(&mut self, block: TileRect) {
        let corner = block.first() - MARGIN as i32;
        let rows = block.height as usize + 2 * MARGIN;
        let mut stages = [[0_u64; 64]; CAP as usize];
        for (row, bits) in (0..).zip(&mut stages[0][..rows]) {
            for column in 0..block.width as i32 + 2 * MARGIN as i32 {
                let tile = corner + ivec2(column, row);
                let rim = tile.x == 0
                    || tile.y == 0
                    || tile.x == self.size.x - 1
                    || tile.y == self.size.y - 1;
                let empty = self
                    .material(tile)
                    .is_some_and(|material| material.kind == MaterialKind::Empty);
                *bits |= u64::from(rim || !empty) << column;
            }
        }
        for stage in 1..stages.len() {
            for row in 1..rows - 1 {
                let near =
                    stages[stage - 1][row - 1..=row + 1].iter().fold(0, |all, bits| all | bits);
                stages[stage][row] = near | near << 1 | near >> 1;
            }
        }
        for tile in block.tiles() {
            let offset = tile - corner;
            let unreached =
                stages.iter().filter(|stage| stage[offset.y as usize] >> offset.x & 1 == 0);
            self.clearance[(tile.y * self.size.x + tile.x) as usize] = unreached.count() as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use woundline_core::random::Random;

    use super::*;
    use crate::{Settings, Tile};

    #[test]
    fn local_updates_match_a_brute_force_search() {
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

                for (tile, clearance) in whole.tiles().zip(terrain.clearance()) {
                    let to_rim = tile.min(terrain.size - 1 - tile).min_element();
                    let near = terrain.around(TileRect::including(None, tile), 4).tiles();
                    let obstacles =
                        near.filter(|at| terrain.is_solid(*at) || terrain.is_liquid(*at));
                    let nearest =
                        obstacles.map(|at| (at - tile).abs().max_element()).fold(to_rim, i32::min);
                    assert_eq!(
                        i32::from(*clearance),
                        nearest.min(CAP.into()),
                        "{tile} in round {round}"
                    );
                }
            }
        }
    }
}
