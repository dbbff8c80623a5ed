//! Rectangles of tiles.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Error, ErrorKind, Result,
    math::{IVec2, IVec3, ivec2},
};

use super::Terrain;

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TileRect {
    /// The leftmost column.
    pub x: u32,
    /// The lowest row.
    pub y: u32,
    /// How many columns.
    pub width: u32,
    /// How many rows.
    pub height: u32,
}

impl TileRect {
    /// The rectangle with these two opposite corners, both included.
    pub fn between([x0, y0]: [u32; 2], [x1, y1]: [u32; 2]) -> Self {
        let (width, height) =
            (x0.abs_diff(x1).saturating_add(1), y0.abs_diff(y1).saturating_add(1));
        Self { x: x0.min(x1), y: y0.min(y1), width, height }
    }

    pub(crate) fn of([first, last]: [IVec3; 2]) -> Self {
        Self::between([first.x as u32, first.y as u32], [last.x as u32, last.y as u32])
    }

    pub(crate) fn first(self) -> IVec2 {
        ivec2(self.x as i32, self.y as i32)
    }

    pub(crate) fn last(self) -> IVec2 {
        self.first() + ivec2(self.width as i32, self.height as i32) - 1
    }

    /// Row by row, from the bottom.
    pub(crate) fn tiles(self) -> impl Iterator<Item = IVec2> {
        let (first, last) = (self.first(), self.last());
        (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| ivec2(x, y)))
    }

    /// The smallest rectangle that holds `rect`, if there is one, and `tile`.
    pub(crate) fn including(rect: Option<Self>, tile: IVec2) -> Self {
        let (first, last) =
            rect.map_or((tile, tile), |rect| (rect.first().min(tile), rect.last().max(tile)));
        Self::between([first.x as u32, first.y as u32], [last.x as u32, last.y as u32])
    }
}

impl Terrain {
    /// The part of the map from `first` to `last`, both included, if there is any.
    pub(crate) fn clip(&self, first: IVec2, last: IVec2) -> Option<TileRect> {
        let (first, last) = (first.max(IVec2::ZERO), last.min(self.size - 1));
        first
            .cmple(last)
            .all()
            .then(|| TileRect::including(Some(TileRect::including(None, first)), last))
    }

    /// `rect`, which is on the map, with a margin as far as the map allows.
    pub(crate) fn around(&self, rect: TileRect, margin: i32) -> TileRect {
        self.clip(rect.first() - margin, rect.last() + margin).unwrap_or(rect)
    }

    pub(crate) fn check_rect(&self, rect: TileRect) -> Result<()> {
        let [width, height] = self.size();
        let (right, top) =
            (u64::from(rect.x) + u64::from(rect.width), u64::from(rect.y) + u64::from(rect.height));
        if right > width.into() || top > height.into() {
            let (x, y) = (right.saturating_sub(1), top.saturating_sub(1));
            let why = format!(
                "the tile {x},{y} is outside the map, whose last tile is {},{}",
                width - 1,
                height - 1
            );
            return Err(Error::new(ErrorKind::OutOfRange, why));
        }
        Ok(())
    }
}
