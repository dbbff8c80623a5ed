//! Boxes along the axes, and the open one that lets a shard skip the level for some ticks.

use woundline_core::math::{self, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub(crate) low: Vec3,
    pub(crate) high: Vec3,
}

impl Aabb {
    /// It holds no point, and adds nothing to a union.
    pub(crate) const EMPTY: Self = Self { low: Vec3::splat(1e15), high: Vec3::splat(-1e15) };

    #[inline(always)]
    pub(crate) fn around(a: Vec3, b: Vec3) -> Self {
        Self { low: a.min(b), high: a.max(b) }
    }

    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    #[inline(always)]
    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    #[inline(always)]
    pub(crate) fn holds(&self, point: Vec3) -> bool {
        (self.low.cmple(point) & point.cmple(self.high)).all()
    }

    #[inline(always)]
    pub(crate) fn touches(&self, other: &Self) -> bool {
        (self.low.cmple(other.high) & other.low.cmple(self.high)).all()
    }

    /// All of space that is on its side of another box, if it does not touch that.
    #[inline]
    pub(crate) fn outside(&self, other: &Self) -> Option<Self> {
        let mut clearing = (!self.touches(other)).then(|| Clearing::new(*self, self.grown(1e4)))?;
        clearing.exclude(&other.grown(0.05), 0.0).then_some(clearing.open)
    }

    pub(super) fn half_area(&self) -> f32 {
        let size = (self.high - self.low).max(Vec3::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }

    /// The fractions between which a segment is inside it.
    #[inline]
    pub(crate) fn clip(&self, from: Vec3, delta: Vec3) -> Option<[f32; 2]> {
        let mut span = [0.0, 1.0];
        for axis in 0..3 {
            let [low, high] = [self.low[axis] - from[axis], self.high[axis] - from[axis]];
            if delta[axis] == 0.0 {
                (low <= 0.0 && high >= 0.0).then_some(())?;
                continue;
            }
            let [enter, exit] = if delta[axis] > 0.0 { [low, high] } else { [high, low] };
            span =
                [math::max(span[0], enter / delta[axis]), math::min(span[1], exit / delta[axis])];
        }
        (span[0] <= span[1]).then_some(span)
    }
}

/// A box that is being cut down until nothing of the level is in it.
pub(crate) struct Clearing {
    /// What it must still hold at the end: the coming move.
    core: Aabb,
    pub(crate) open: Aabb,
    /// The reciprocal of how far it first reached past the core: downwards along each axis, and upwards.
    per_reach: [Vec3; 2],
}

impl Clearing {
    #[inline(always)]
    pub(crate) fn new(core: Aabb, wanted: Aabb) -> Self {
        let open = core.union(wanted);
        let per_reach = [core.low - open.low, open.high - core.high].map(|it| (it + 1e-3).recip());
        Self { core, open, per_reach }
    }

    /// Cuts an obstacle off, on the side that keeps the largest share of its reach. It does
    /// nothing, and returns false, unless that share is above `least`.
    #[inline(always)]
    pub(super) fn exclude(&mut self, obstacle: &Aabb, least: f32) -> bool {
        let below = (self.core.low - obstacle.high) * self.per_reach[0];
        let above = (obstacle.low - self.core.high) * self.per_reach[1];
        let best = below.max(above).max_element();
        if best <= least {
            return false;
        }
        let (mut low, mut high) = (self.open.low.to_array(), self.open.high.to_array());
        let sides = below.cmpeq(Vec3::splat(best)).bitmask()
            | above.cmpeq(Vec3::splat(best)).bitmask() << 3;
        match sides.trailing_zeros() as usize {
            axis @ 0..3 => low[axis] = math::max(low[axis], obstacle.high[axis].next_up()),
            side => {
                let axis = side % 3;
                high[axis] = math::min(high[axis], obstacle.low[axis].next_down());
            }
        }
        self.open = Aabb { low: low.into(), high: high.into() };
        true
    }
}
