//! Rays and boxes cast against the solid tiles.

use woundline_core::{
    Result,
    math::{self, IVec2, Vec2, ivec2},
};

use super::{MAX_MAP_SIDE, MaterialId, SKIN, Terrain, Walk};

/// Where a ray or box first meets a solid tile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cast {
    /// The share of the way that was free, from 0 to 1.
    pub fraction: f32,
    /// Where the ray ends, just outside the tile, or where the centre of the box stops.
    pub point: [f32; 2],
    /// The normal of the face that was met. It is zero if the cast began inside the tile.
    pub normal: [f32; 2],
    /// The tile's column and row.
    pub tile: [u32; 2],
    /// What the tile is made of.
    pub material: MaterialId,
}

/// A [`Cast`] in tiles.
#[derive(Clone, Copy)]
pub(crate) struct TileCast {
    pub(crate) fraction: f32,
    pub(crate) point: Vec2,
    pub(crate) normal: Vec2,
    pub(crate) tile: IVec2,
}

impl Terrain {
    /// The first solid tile from `from` to `to`. Either may lie outside the map. A start exactly
    /// on a face is on its air side.
    pub fn cast_ray(&self, from: [f32; 2], to: [f32; 2]) -> Result<Option<Cast>> {
        let from = self.frame.origin_in("the start of the ray", from)?;
        let to = self.frame.point_in("the end of the ray", to)?;
        Ok(self.ray(from, to).and_then(|contact| self.to_cast(contact)))
    }

    /// The first solid tile that an upright box meets as it moves by `motion`. Touching is not
    /// overlapping, so a box slides along a floor without catching on its seams.
    pub fn cast_box(
        &self,
        centre: [f32; 2],
        size: [f32; 2],
        motion: [f32; 2],
    ) -> Result<Option<Cast>> {
        let centre = self.frame.point_in("the centre of the box", centre)?;
        let motion = self.frame.vector_in("the motion of the box", motion)?;
        let [width, height] =
            size.map(|side| self.frame.length_in("the size of the box", side, MAX_MAP_SIDE as f32));
        let half = Vec2::new(width?, height?) / 2.0;
        Ok(self.swept_box(centre, half, motion).and_then(|contact| self.to_cast(contact)))
    }

    pub(crate) fn ray(&self, from: Vec2, to: Vec2) -> Option<TileCast> {
        let start = if self.holds(from) { self.air_side(from) } else { from };
        let ([start, end], [from, to]) = self.cut_to_map(start, to - from)?;
        if self.is_solid(math::floor2(from)) {
            return Some(TileCast {
                fraction: start,
                point: from,
                normal: Vec2::ZERO,
                tile: math::floor2(from),
            });
        }
        let mut walk = Walk::new(from, to);
        let crossing = walk.find(|crossing| self.is_solid(crossing.tile))?;
        Some(TileCast {
            fraction: start + (end - start) * crossing.fraction,
            point: walk.contact(crossing),
            normal: crossing.side.normal(),
            tile: crossing.tile,
        })
    }

    /// The fractions and the ends of the part of a segment that is on the map or in the ring of
    /// tiles around it. A far end then costs nothing.
    pub(super) fn cut_to_map(&self, from: Vec2, delta: Vec2) -> Option<([f32; 2], [Vec2; 2])> {
        let (low, high) = (Vec2::splat(-1.0), self.size.as_vec2() + 1.0);
        let (enter, exit) = overlap(from, delta, low, high)?;
        let span = [math::max(enter.max_element(), 0.0), math::min(exit.min_element(), 1.0)];
        let ends = span.map(|fraction| (from + delta * fraction).clamp(low, high));
        (span[0] <= span[1]).then_some((span, ends))
    }

    fn swept_box(&self, centre: Vec2, half: Vec2, motion: Vec2) -> Option<TileCast> {
        let half = half.max(Vec2::splat(2.0 * SKIN));
        let reach = |from: Vec2, to: Vec2| {
            self.clip(
                math::floor2(from.min(to) - half - SKIN),
                math::floor2(from.max(to) + half + SKIN),
            )
        };
        let bounds = reach(centre, centre + motion)?;
        let mut first: Option<TileCast> = None;
        // Only the rows that the box passes while it is over each column, so a long diagonal is cheap.
        for x in bounds.first().x..=bounds.last().x {
            let Some((enter, exit)) =
                slab(centre.x, motion.x, x as f32 - half.x - 1.0, x as f32 + half.x + 2.0)
            else {
                continue;
            };
            let [from, to] =
                [enter, exit].map(|fraction| centre + motion * fraction.clamp(0.0, 1.0));
            let Some(rows) = reach(from, to) else { continue };
            for tile in (rows.first().y..=rows.last().y)
                .map(|y| ivec2(x, y))
                .filter(|tile| self.is_solid(*tile))
            {
                let rank = |contact: &TileCast| (contact.fraction, contact.normal != Vec2::ZERO);
                let contact = self.box_against(tile, centre, half, motion);
                if contact
                    .is_some_and(|contact| first.is_none_or(|first| rank(&contact) < rank(&first)))
                {
                    first = contact;
                }
            }
        }
        first
    }

    /// Tests a box that is a skin smaller, so that touching counts for nothing, then backs off by
    /// that skin so that the real box ends flush.
    fn box_against(&self, tile: IVec2, centre: Vec2, half: Vec2, motion: Vec2) -> Option<TileCast> {
        let (low, high) = (tile.as_vec2() - half + SKIN, tile.as_vec2() + 1.0 + half - SKIN);
        let (enter, exit) = overlap(centre, motion, low, high)?;
        if enter.max_element() < 0.0 {
            return (exit.min_element() > 0.0).then_some(TileCast {
                fraction: 0.0,
                point: centre,
                normal: Vec2::ZERO,
                tile,
            });
        }
        let flush = enter - SKIN / motion.abs();
        [(1, 0), (0, 1)].into_iter().find_map(|(axis, other)| {
            let fraction = math::max(flush[axis], 0.0);
            let mut outward = IVec2::ZERO;
            outward[axis] = if motion[axis] > 0.0 { -1 } else { 1 };
            let meets = enter[axis] >= 0.0
                && fraction <= 1.0
                && flush[other] <= fraction
                && fraction < exit[other];
            let contact = TileCast {
                fraction,
                point: centre + motion * fraction,
                normal: outward.as_vec2(),
                tile,
            };
            (meets && !self.is_solid(tile + outward)).then_some(contact)
        })
    }

    fn to_cast(&self, contact: TileCast) -> Option<Cast> {
        Some(Cast {
            fraction: contact.fraction,
            point: self.frame.point_out(contact.point),
            normal: contact.normal.into(),
            tile: [contact.tile.x as u32, contact.tile.y as u32],
            material: self.material(contact.tile)?.id,
        })
    }
}

/// The fractions at which a moving point enters and leaves a box, along each axis.
pub(crate) fn overlap(from: Vec2, delta: Vec2, low: Vec2, high: Vec2) -> Option<(Vec2, Vec2)> {
    let (x, y) = (slab(from.x, delta.x, low.x, high.x)?, slab(from.y, delta.y, low.y, high.y)?);
    Some((Vec2::new(x.0, y.0), Vec2::new(x.1, y.1)))
}

fn slab(from: f32, delta: f32, low: f32, high: f32) -> Option<(f32, f32)> {
    if delta == 0.0 {
        return (low < from && from < high).then_some((f32::NEG_INFINITY, f32::INFINITY));
    }
    let (a, b) = ((low - from) / delta, (high - from) / delta);
    Some((math::min(a, b), math::max(a, b)))
}
