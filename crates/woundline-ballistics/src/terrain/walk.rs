//! The tiles that a segment passes through.

use woundline_core::math::{self, IVec2, Vec2, ivec2};

use super::SKIN;

/// A side of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Below,
    Above,
    Left,
    Right,
}

impl Side {
    pub(crate) fn from_bits(bits: u32) -> Self {
        [Self::Below, Self::Above, Self::Left, Self::Right][bits as usize & 3]
    }

    /// From a tile to its neighbour on this side.
    #[inline]
    pub(crate) fn offset(self) -> IVec2 {
        [ivec2(0, -1), ivec2(0, 1), ivec2(-1, 0), ivec2(1, 0)][self as usize]
    }

    /// The normal of that neighbour's face.
    #[inline]
    pub(crate) fn normal(self) -> Vec2 {
        (-self.offset()).as_vec2()
    }
}

/// One step of a [`Walk`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    /// The tile entered.
    pub(crate) tile: IVec2,
    /// The side through which the tile before it was left.
    pub(crate) side: Side,
    /// How far along the segment, from 0 to 1.
    pub(crate) fraction: f32,
}

/// Yields each tile after the first, up to the one that holds the end.
///
/// The number of steps along each axis is fixed by the two end tiles, and rounding only decides
/// their order. So the walk always arrives, never leaves the box of its ends, and, as it never
/// steps diagonally, cannot slip between two solids that touch at a corner or meet a buried face.
#[derive(Clone)]
pub(crate) struct Walk {
    from: Vec2,
    delta: Vec2,
    tile: IVec2,
    last: IVec2,
}

impl Walk {
    #[inline]
    pub(crate) fn new(from: Vec2, to: Vec2) -> Self {
        Self { from, delta: to - from, tile: math::floor2(from), last: math::floor2(to) }
    }

    /// Where the segment meets a crossing, kept just inside the tile before it.
    #[inline]
    pub(crate) fn contact(&self, crossing: Crossing) -> Vec2 {
        let corner = (crossing.tile - crossing.side.offset()).as_vec2();
        // Going one tile too far makes the clamp put it on the face, even if rounding left it
        // short.
        let point = self.from + self.delta * crossing.fraction + crossing.side.offset().as_vec2();
        let clamp =
            |value: f32, low: f32| math::min(math::max(value, low + SKIN), low + (1.0 - SKIN));
        Vec2::new(clamp(point.x, corner.x), clamp(point.y, corner.y))
    }
}

impl Iterator for Walk {
    type Item = Crossing;

    #[inline]
    fn next(&mut self) -> Option<Crossing> {
        if self.tile == self.last {
            return None;
        }
        let (right, up) = (self.last.x > self.tile.x, self.last.y > self.tile.y);
        let lines = (self.tile + ivec2(right.into(), up.into())).as_vec2();
        let fractions = (lines - self.from) / self.delta;
        let sideways = (self.tile.y == self.last.y)
            | ((self.tile.x != self.last.x) & (fractions.x < fractions.y));
        let side = Side::from_bits(if sideways { 2 + u32::from(right) } else { up.into() });
        // Arithmetic, since the next step would have to wait for a table.
        let steps = ivec2(right.into(), up.into()) * 2 - 1;
        self.tile += steps * ivec2(sideways.into(), (!sideways).into());
        let fraction = if sideways { fractions.x } else { fractions.y };
        Some(Crossing { tile: self.tile, side, fraction: math::min(fraction.abs(), 1.0) })
    }
}
