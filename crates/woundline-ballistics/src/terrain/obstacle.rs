//! Finding the next solid or liquid tile in a missile's way.

use woundline_core::math::{self, IVec2, Vec2};

use super::{Side, Terrain, Walk, clearance::MARGIN};
use crate::settings::MaterialKind;

/// Where a path meets a tile.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    pub(crate) fraction: f32,
    /// Just outside the tile, unless the path began inside it.
    pub(crate) point: Vec2,
    pub(crate) tile: IVec2,
    /// The side through which the tile before it was left, if there was one.
    pub(crate) side: Option<Side>,
}

/// The longest piece of a path, along either axis, that the clearance of its middle can cover.
const PIECE: f32 = 2.0 * MARGIN as f32 - 0.1;

/// A bit for each piece of a short path on the map that is already known to meet no tile.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ClearPieces(pub(crate) u8);

impl ClearPieces {
    /// A path that is shorter than [`LONGEST`](Self::LONGEST) along each axis has this many. It
    /// covers a rifle's bullet at 60 ticks a second.
    pub(crate) const COUNT: i32 = 6;
    pub(crate) const SHARE: f32 = 1.0 / Self::COUNT as f32;
    pub(crate) const LONGEST: f32 = Self::COUNT as f32 * PIECE;
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << Self::COUNT) - 1);
}

impl Terrain {
    #[inline]
    pub(crate) fn is_obstacle(&self, tile: IVec2) -> bool {
        self.material(tile).is_some_and(|material| material.kind != MaterialKind::Empty)
    }

    /// The first solid or liquid tile from `from` to `to`, either of which may be off the map. The
    /// tile that holds `from` counts too, unless it is `crossed`.
    #[inline]
    pub(crate) fn first_obstacle(
        &self,
        from: Vec2,
        to: Vec2,
        crossed: Option<IVec2>,
        clear: ClearPieces,
    ) -> Option<Face> {
        self.first_tile([from, to], crossed, clear, |tile| self.is_obstacle(tile))
    }

    /// As [`first_obstacle`](Self::first_obstacle), among the obstacles for which `counts` is true.
    #[inline]
    pub(crate) fn first_tile(
        &self,
        [from, to]: [Vec2; 2],
        crossed: Option<IVec2>,
        clear: ClearPieces,
        counts: impl Fn(IVec2) -> bool,
    ) -> Option<Face> {
        let tile = math::floor2(from);
        if clear.0 & 1 == 0 && counts(tile) && crossed != Some(tile) {
            return Some(Face { fraction: 0.0, point: from, tile, side: None });
        }
        let ([first, last], [from, to]) = match self.holds(from) && self.holds(to) {
            true => ([0.0, 1.0], [from, to]),
            false => self.cut_to_map(from, to - from)?,
        };
        let span = (to - from).abs().max_element();
        let count = if span < ClearPieces::LONGEST {
            ClearPieces::COUNT
        } else {
            (span / PIECE) as i32 + 1
        };
        let stride = (to - from) * (1.0 / count as f32);
        let cut = |piece: i32| if piece == count { to } else { from + stride * piece as f32 };
        let mut piece = 0;
        loop {
            piece += u32::from(clear.0).unbounded_shr(piece as u32).trailing_ones() as i32 + 1;
            if piece > count {
                return None;
            }
            let (start, end) = (cut(piece - 1), cut(piece));
            if clear == ClearPieces::NONE && self.is_clear(start, end) {
                continue;
            }
            let mut walk = Walk::new(start, end);
            if let Some(crossing) = walk.find(|crossing| counts(crossing.tile)) {
                let along = ((piece - 1) as f32 + crossing.fraction) / count as f32;
                return Some(Face {
                    fraction: first + (last - first) * along,
                    point: walk.contact(crossing),
                    tile: crossing.tile,
                    side: Some(crossing.side),
                });
            }
        }
    }
}
