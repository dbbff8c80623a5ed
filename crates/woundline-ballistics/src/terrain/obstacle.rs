//! Finding the next solid or liquid tile in a bullet's way, and measuring its path through that.

use woundline_core::math::{self, IVec2, Vec2, ivec2};

use super::{SKIN, Side, Terrain, Walk, clearance::MARGIN};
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

/// A straight path through one tile.
pub(crate) struct Chord {
    /// Just inside the tile.
    pub(crate) start: Vec2,
    pub(crate) length: f32,
    /// The side through which it leaves.
    pub(crate) exit: Side,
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
        let tile = math::floor2(from);
        if clear.0 & 1 == 0 && self.is_obstacle(tile) && crossed != Some(tile) {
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
            if let Some(crossing) = walk.find(|crossing| self.is_obstacle(crossing.tile)) {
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

    /// `direction` has a length of 1.
    pub(crate) fn chord(&self, face: &Face, direction: Vec2) -> Chord {
        let corner = face.tile.as_vec2();
        let start = face.point.clamp(corner + SKIN, corner + (1.0 - SKIN));
        let ahead = Vec2::select(direction.cmpgt(Vec2::ZERO), corner + 1.0 - start, start - corner);
        let lengths = ahead / direction.abs().max(Vec2::splat(math::TINY));
        let exit = match lengths.x < lengths.y {
            true if direction.x > 0.0 => Side::Right,
            true => Side::Left,
            false if direction.y > 0.0 => Side::Above,
            false => Side::Below,
        };
        // A wall that is drawn as a diagonal of tiles has no thickness where their corners touch.
        let is_seam = face.side.is_some_and(|entry| {
            entry.offset().dot(exit.offset()) == 0
                && self.is_solid(face.tile - entry.offset() + exit.offset())
                && !self.is_solid(face.tile - entry.offset())
                && !self.is_solid(face.tile + exit.offset())
        });
        let length = lengths.min_element();
        Chord { start, length: if is_seam { math::max(length, 1.0) } else { length }, exit }
    }

    /// The point just outside the nearest open face of a breakable tile, if `point` is inside that
    /// tile and within `depth` of the face.
    pub(crate) fn open_face_near(&self, point: Vec2, depth: f32) -> Option<Vec2> {
        let tile = math::floor2(point);
        self.health(tile)?;
        let inside = point - tile.as_vec2();
        let faces = [
            (1.0 - inside.y, ivec2(0, 1)),
            (inside.x, ivec2(-1, 0)),
            (1.0 - inside.x, ivec2(1, 0)),
            (inside.y, ivec2(0, -1)),
        ];
        let is_open = |tile: IVec2| self.index(tile).is_some() && !self.is_solid(tile);
        let near =
            faces.into_iter().filter(|(gap, out)| *gap <= depth + SKIN && is_open(tile + *out));
        let (gap, out) = near.reduce(|best, next| if next.0 < best.0 { next } else { best })?;
        Some(point + out.as_vec2() * (gap + SKIN))
    }
}
