//! A tree of boxes over a mesh's triangles, eight to a node. It only skips work: whatever it lets
//! through is decided by [`Triangle::crossing`], so its shape never reaches a result.

mod build;

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use woundline_core::math::{self, Vec3};

use super::{
    aabb::{Aabb, Clearing},
    triangle::Triangle,
};

const WIDTH: usize = 8;

/// Set in a child's link if it is a leaf.
const LEAF: u32 = 1 << 31;

/// Room for the siblings that wait on each level of the deepest tree.
const STACK: usize = WIDTH * (build::BALANCED_BELOW + 10);

/// Covers the rounding of a fraction along a segment.
const SLACK: f32 = 1.0 / (1 << 19) as f32;

/// A clearing is cut at a whole node, without a look inside, if that leaves it this share of its reach.
const GOOD_ENOUGH: f32 = 0.1;

type Lanes = [f32; WIDTH];

#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Node {
    /// The low x, y and z of each child's box, and then the high. An unused one's is empty.
    bounds: [Lanes; 6],
    children: [u32; WIDTH],
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Leaf {
    /// By corner, and then by axis.
    corners: [[Lanes; 3]; 3],
    /// The longest side of its box.
    extent: f32,
    /// A bit for each lane that is in use.
    used: u8,
    kinds: [u8; WIDTH],
    /// Where its triangles' numbers start in [`Tree::numbers`].
    first: u32,
}

impl Leaf {
    #[inline(always)]
    fn triangle(&self, lane: usize) -> Triangle {
        let corner = |[x, y, z]: &[Lanes; 3]| Vec3::new(x[lane], y[lane], z[lane]);
        Triangle([corner(&self.corners[0]), corner(&self.corners[1]), corner(&self.corners[2])])
    }
}

pub(super) struct Tree {
    /// The first is the root.
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    numbers: Vec<u32>,
    pub(super) bounds: Aabb,
    level: Level,
}

/// One of a tree's triangles.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) triangle: Triangle,
    /// Its place in the mesh.
    pub(super) number: u32,
    /// Its index among the mesh's materials.
    pub(super) kind: u8,
}

/// A segment, as the two vector tests want it.
struct Ray<S: Simd> {
    from: [f32x8<S>; 3],
    /// The reciprocal of its span, a little too small and a little too large.
    per_span: [[f32x8<S>; 3]; 2],
    /// The rows of a node's bounds at which it enters.
    near: [usize; 3],
    /// Its longest axis comes last.
    axes: [usize; 3],
    shear: [f32; 2],
    length: f32,
}

impl<S: Simd> Ray<S> {
    #[inline(always)]
    fn new(simd: S, from: Vec3, to: Vec3) -> Self {
        let delta = to - from;
        let (span, size) =
            (Vec3::select(delta.cmpeq(Vec3::ZERO), Vec3::splat(1e-20), delta), delta.abs());
        let (per_span, longest) = (span.recip(), size.max_position());
        let axes = [[1, 2, 0], [2, 0, 1], [0, 1, 2]][longest];
        let (parts, per) = (delta.to_array(), per_span.to_array()[longest]);
        Self {
            from: splat3(simd, from),
            per_span: [
                splat3(simd, per_span * (1.0 - SLACK)),
                splat3(simd, per_span * (1.0 + SLACK)),
            ],
            near: [
                3 * usize::from(span.x < 0.0),
                1 + 3 * usize::from(span.y < 0.0),
                2 + 3 * usize::from(span.z < 0.0),
            ],
            axes,
            shear: [parts[axes[0]] * per, parts[axes[1]] * per],
            length: size.max_element(),
        }
    }

    /// A bit for each child that it enters by `limit`, and the fractions at which it does.
    #[inline(always)]
    fn enters(&self, simd: S, node: &Node, limit: f32) -> (u32, Lanes) {
        let (mut enter, mut exit) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, limit));
        for axis in 0..3 {
            let (near, far) = (self.near[axis], 2 * axis + 3 - self.near[axis]);
            let (near, far) = (load(simd, &node.bounds[near]), load(simd, &node.bounds[far]));
            enter = enter.max((near - self.from[axis]) * self.per_span[0][axis]);
            exit = exit.min((far - self.from[axis]) * self.per_span[1][axis]);
        }
        (enter.simd_le(exit).to_bitmask() as u32, enter.into())
    }

    /// A bit for each triangle that its line may pass through. This is the test of Woop, Benthin
    /// and Wald, with a margin for all that rounding could do.
    #[inline(always)]
    fn may_cross(&self, simd: S, leaf: &Leaf) -> u32 {
        let [a, b, c] = [
            self.flatten(simd, &leaf.corners[0]),
            self.flatten(simd, &leaf.corners[1]),
            self.flatten(simd, &leaf.corners[2]),
        ];
        let (u, v, w) =
            (c[0] * b[1] - c[1] * b[0], a[0] * c[1] - a[1] * c[0], b[0] * a[1] - b[1] * a[0]);
        let error = (self.length + leaf.extent) * SLACK;
        let margin = 8.0 * error * (leaf.extent + error);
        let is_near = u.min(v).min(w).simd_ge(-margin) | u.max(v).max(w).simd_le(margin);
        is_near.to_bitmask() as u32 & u32::from(leaf.used)
    }

    /// Where corners lie, seen along the segment.
    #[inline(always)]
    fn flatten(&self, simd: S, corner: &[Lanes; 3]) -> [f32x8<S>; 2] {
        let [x, y, z] = self.axes;
        let along = load(simd, &corner[z]) - self.from[z];
        [
            load(simd, &corner[x]) - self.from[x] - along * self.shear[0],
            load(simd, &corner[y]) - self.from[y] - along * self.shear[1],
        ]
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::from_slice(simd, lanes)
}

#[inline(always)]
fn splat3<S: Simd>(simd: S, vector: Vec3) -> [f32x8<S>; 3] {
    [f32x8::splat(simd, vector.x), f32x8::splat(simd, vector.y), f32x8::splat(simd, vector.z)]
}

/// Takes the lowest bit out of a set that is not empty.
#[inline(always)]
fn take_lane(bits: &mut u32) -> usize {
    let lane = bits.trailing_zeros() as usize % WIDTH;
    *bits &= *bits - 1;
    lane
}

/// A bit for each of eight boxes that touches another.
#[inline(always)]
fn touching<S: Simd>(simd: S, bounds: &[Lanes; 6], other: &Aabb) -> u32 {
    let mut gap = f32x8::splat(simd, f32::MIN);
    for axis in 0..3 {
        let below = load(simd, &bounds[axis]) - other.high[axis];
        gap =
            gap.max(below).max(f32x8::splat(simd, other.low[axis]) - load(simd, &bounds[axis + 3]));
    }
    gap.simd_le(0.0).to_bitmask() as u32
}

#[inline(always)]
fn box_in(bounds: &[Lanes; 6], lane: usize) -> Aabb {
    let [a, b, c, d, e, f] = bounds;
    Aabb { low: Vec3::new(a[lane], b[lane], c[lane]), high: Vec3::new(d[lane], e[lane], f[lane]) }
}

impl Tree {
    /// The first triangle that a segment crosses, and the fraction at which it does. `counts` is
    /// given each one's kind and fraction. A tie goes to the lower number.
    #[inline]
    pub(super) fn first_crossing(
        &self,
        [from, to]: [Vec3; 2],
        counts: impl Fn(u8, f64) -> bool,
    ) -> Option<(f64, Found)> {
        let (fraction, leaf, lane) =
            dispatch!(self.level, simd => self.descend(simd, from, to, &counts))?;
        Some((fraction, self.found(leaf, lane)))
    }

    #[inline(always)]
    fn found(&self, leaf: &Leaf, lane: usize) -> Found {
        let number = self.numbers[leaf.first as usize + lane];
        Found { triangle: leaf.triangle(lane), number, kind: leaf.kinds[lane] }
    }

    #[inline(always)]
    fn descend<S: Simd>(
        &self,
        simd: S,
        from: Vec3,
        to: Vec3,
        counts: &impl Fn(u8, f64) -> bool,
    ) -> Option<(f64, &Leaf, usize)> {
        let ray = Ray::new(simd, from, to);
        let mut waiting: ArrayVec<(f32, u32), STACK> = ArrayVec::new();
        let (mut first, mut limit, mut link) = (None::<(f64, &Leaf, usize)>, 1.0, 0);
        loop {
            if link & LEAF == 0 {
                let node = &self.nodes[link as usize];
                let (mut entered, fractions) = ray.enters(simd, node, limit);
                if entered != 0 {
                    let lane = take_lane(&mut entered);
                    let mut nearest = (fractions[lane], node.children[lane]);
                    while entered != 0 {
                        let lane = take_lane(&mut entered);
                        let next = (fractions[lane], node.children[lane]);
                        let is_nearer = next.0 < nearest.0;
                        waiting.push(std::hint::select_unpredictable(is_nearer, nearest, next));
                        nearest = std::hint::select_unpredictable(is_nearer, next, nearest);
                    }
                    link = nearest.1;
                    continue;
                }
            } else {
                let leaf = &self.leaves[(link ^ LEAF) as usize];
                let mut near = ray.may_cross(simd, leaf);
                while near != 0 {
                    let lane = take_lane(&mut near);
                    let Some(fraction) = leaf.triangle(lane).crossing(from, to) else { continue };
                    let is_first = first.is_none_or(|(best, other, at)| {
                        fraction < best
                            || (fraction == best
                                && self.found(leaf, lane).number < self.found(other, at).number)
                    });
                    if is_first && counts(leaf.kinds[lane], fraction) {
                        first = Some((fraction, leaf, lane));
                        limit = fraction as f32 * (1.0 + SLACK);
                    }
                }
            }
            link = loop {
                match waiting.pop() {
                    None => return first,
                    Some((fraction, link)) if fraction <= limit => break link,
                    Some(_) => {}
                }
            };
        }
    }

    /// Cuts a clearing down until it holds no triangle. Returns false if it cannot.
    #[inline]
    pub(super) fn clear(&self, clearing: &mut Clearing) -> bool {
        dispatch!(self.level, simd => self.cut(simd, clearing))
    }

    #[inline(always)]
    fn cut<S: Simd>(&self, simd: S, clearing: &mut Clearing) -> bool {
        let mut waiting: ArrayVec<u32, STACK> = ArrayVec::new();
        waiting.push(0);
        while let Some(link) = waiting.pop() {
            if link & LEAF == 0 {
                let node = &self.nodes[link as usize];
                let mut near = touching(simd, &node.bounds, &clearing.open);
                while near != 0 {
                    let lane = take_lane(&mut near);
                    if !clearing.exclude(&box_in(&node.bounds, lane), GOOD_ENOUGH) {
                        waiting.push(node.children[lane]);
                    }
                }
                continue;
            }
            let (leaf, mut bounds) = (&self.leaves[(link ^ LEAF) as usize], [[0.0; WIDTH]; 6]);
            for axis in 0..3 {
                let [a, b, c] = &leaf.corners;
                let [a, b, c] = [load(simd, &a[axis]), load(simd, &b[axis]), load(simd, &c[axis])];
                (bounds[axis], bounds[axis + 3]) = (a.min(b).min(c).into(), a.max(b).max(c).into());
            }
            let mut near = u32::from(leaf.used);
            loop {
                near &= touching(simd, &bounds, &clearing.open);
                if near == 0 {
                    break;
                }
                if !clearing.exclude(&box_in(&bounds, take_lane(&mut near)), 0.0) {
                    return false;
                }
            }
        }
        true
    }

    /// The triangle that is nearest to a point, of those within `range` whose kind `counts`, with
    /// its nearest point. A tie goes to the lower number.
    pub(super) fn nearest(
        &self,
        point: Vec3,
        range: f32,
        counts: impl Fn(u8) -> bool,
    ) -> Option<(Vec3, Found)> {
        let (mut best, mut waiting) = (None::<(f32, Vec3, Found)>, ArrayVec::<u32, STACK>::new());
        waiting.push(0);
        while let Some(link) = waiting.pop() {
            // The margin is far more than rounding can move a triangle's nearest point.
            let reach = best.map_or(range, |best| best.0) + 0.05;
            if link & LEAF == 0 {
                let node = &self.nodes[link as usize];
                let is_near = |lane: &usize| {
                    let Aabb { low, high } = box_in(&node.bounds, *lane);
                    (low - point).max(point - high).max(Vec3::ZERO).length() <= reach
                };
                waiting.extend((0..WIDTH).filter(is_near).map(|lane| node.children[lane]));
                continue;
            }
            let leaf = &self.leaves[(link ^ LEAF) as usize];
            for lane in
                (0..leaf.used.count_ones() as usize).filter(|lane| counts(leaf.kinds[*lane]))
            {
                let found = self.found(leaf, lane);
                let nearest = found.triangle.nearest(point);
                let distance = math::snap(nearest.distance(point));
                let beaten =
                    best.map_or((range, 0), |(distance, _, other)| (distance, other.number));
                if (distance, found.number) < beaten {
                    best = Some((distance, nearest, found));
                }
            }
        }
        best.map(|(_, nearest, found)| (nearest, found))
    }
}
