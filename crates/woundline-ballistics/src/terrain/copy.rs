//! Tiles in bulk: as runs for files and messages, and by chunk for a rollback.

use std::iter;

use serde::{Deserialize, Serialize};
use woundline_core::{Result, codec::ensure, math::IVec2};

use super::{CHUNK_SHIFT, MaterialId, Terrain, Tile, TileRect, clearance::MARGIN};

/// The tiles of a rectangle, run-length encoded, row by row from the bottom.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TileRuns {
    pub(crate) rect: TileRect,
    pub(crate) runs: Vec<(u32, Tile)>,
}

impl TileRuns {
    pub(crate) fn each_mut(&mut self) -> impl Iterator<Item = &mut Tile> {
        self.runs.iter_mut().map(|(_, tile)| tile)
    }

    /// Each tile with its position. [`Terrain::check_runs`] must have passed.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let each =
            self.runs.iter().flat_map(|(count, tile)| iter::repeat_n(*tile, *count as usize));
        self.rect.tiles().zip(each)
    }
}

impl Terrain {
    pub(crate) fn whole(&self) -> TileRect {
        let [width, height] = self.size();
        TileRect { x: 0, y: 0, width, height }
    }

    pub(crate) fn chunk_rect(&self, chunk: u32) -> TileRect {
        let ([width, height], across, side) = (self.size(), self.chunks().across, 1 << CHUNK_SHIFT);
        let (x, y) = (chunk % across * side, chunk / across * side);
        TileRect { x, y, width: side.min(width - x), height: side.min(height - y) }
    }

    pub(crate) fn runs(&self, rect: TileRect) -> TileRuns {
        let mut runs: Vec<(u32, Tile)> = Vec::new();
        for row in self.rows(rect) {
            for (&material, &damage) in iter::zip(&self.tiles[row.clone()], &self.damage[row]) {
                let tile = Tile { material: MaterialId(material), damage };
                match runs.last_mut() {
                    Some((count, last)) if *last == tile => *count += 1,
                    _ => runs.push((1, tile)),
                }
            }
        }
        TileRuns { rect, runs }
    }

    pub(crate) fn check_runs(&self, TileRuns { rect, runs }: &TileRuns) -> Result<()> {
        self.check_rect(*rect)?;
        let count: u64 = runs.iter().map(|(count, _)| u64::from(*count)).sum();
        ensure(
            count == u64::from(rect.width * rect.height),
            "the tiles do not fill their rectangle",
        )?;
        runs.iter().try_for_each(|(_, tile)| tile.check(&self.materials))
    }

    /// Sets tiles and ignores the shards among them, for a caller that replaces those too.
    pub(crate) fn overwrite(&mut self, runs: &TileRuns) -> Result<()> {
        self.check_runs(runs)?;
        runs.tiles().for_each(|(at, tile)| _ = self.set(at, tile));
        self.refresh_clearance(runs.rect);
        Ok(())
    }

    /// Copies the tiles of a terrain with the same settings, and returns where they differed.
    pub(crate) fn copy_from(&mut self, other: &Self) -> Option<TileRect> {
        (self.solid_tiles, self.sum_of_digests) = (other.solid_tiles, other.sum_of_digests);
        if self.size != other.size {
            self.size = other.size;
            self.tiles.clone_from(&other.tiles);
            self.damage.clone_from(&other.damage);
            self.clearance.clone_from(&other.clearance);
            self.chunk_digests.clone_from(&other.chunk_digests);
            return Some(self.whole());
        }
        let mut changed = None;
        for (chunk, digest) in (0..).zip(&other.chunk_digests) {
            if std::mem::replace(&mut self.chunk_digests[chunk as usize], *digest) == *digest {
                continue;
            }
            let rect = self.chunk_rect(chunk);
            for row in other.rows(rect) {
                self.tiles[row.clone()].copy_from_slice(&other.tiles[row.clone()]);
                self.damage[row.clone()].copy_from_slice(&other.damage[row]);
            }
            for row in other.rows(other.around(rect, MARGIN as i32)) {
                self.clearance[row.clone()].copy_from_slice(&other.clearance[row]);
            }
            changed = Some(TileRect::including(
                Some(TileRect::including(changed, rect.first())),
                rect.last(),
            ));
        }
        changed
    }

    fn rows(&self, rect: TileRect) -> impl Iterator<Item = std::ops::Range<usize>> {
        let starts =
            (rect.y..rect.y + rect.height).map(move |y| (y * self.size.x as u32 + rect.x) as usize);
        starts.map(move |start| start..start + rect.width as usize)
    }
}
