//! Building the tree, by the surface area heuristic. A leaf costs the same whether it has one
//! triangle or eight, so the splits count leaves.

use fearless_simd::Level;
use woundline_core::math::Vec3;

use super::{Aabb, LEAF, Leaf, Node, SLACK, Tree, Triangle, WIDTH};

/// From this depth on, each split is in the middle, which bounds the depth of any tree.
pub(super) const BALANCED_BELOW: usize = 16;

const BINS: usize = 16;

#[derive(Clone, Copy)]
struct Item {
    bounds: Aabb,
    number: u32,
}

impl Item {
    /// Twice the middle of its box.
    fn middle(&self) -> Vec3 {
        self.bounds.low + self.bounds.high
    }
}

fn bounds_of(items: &[Item]) -> Aabb {
    items.iter().fold(Aabb::EMPTY, |all, item| all.union(item.bounds))
}

/// So that rounding never turns a segment away from a box that it touches.
fn padded(bounds: Aabb) -> Aabb {
    bounds.grown(bounds.low.abs().max(bounds.high.abs()).max_element() * SLACK + 1e-5)
}

impl Tree {
    /// `triangle` gives each of `count` triangles, with its kind.
    pub(in crate::level) fn new(count: u32, triangle: impl Fn(u32) -> (Triangle, u8)) -> Self {
        let items = (0..count).filter_map(|number| {
            let triangle @ Triangle([a, b, c]) = triangle(number).0;
            let bounds = Aabb::around(a, b).union(Aabb::around(c, c));
            (!triangle.is_degenerate()).then_some(Item { bounds, number })
        });
        let mut items = Vec::from_iter(items);
        let bounds = if items.is_empty() { Aabb::EMPTY } else { padded(bounds_of(&items)) };
        let mut tree = Self {
            nodes: Vec::new(),
            leaves: Vec::new(),
            numbers: Vec::new(),
            bounds,
            level: Level::new(),
        };
        tree.add_node(&mut items, 0, &triangle);
        tree.nodes.shrink_to_fit();
        tree.leaves.shrink_to_fit();
        tree
    }

    fn add_node(
        &mut self,
        items: &mut [Item],
        depth: usize,
        triangle: &impl Fn(u32) -> (Triangle, u8),
    ) -> u32 {
        let mut groups = vec![(bounds_of(items), items)];
        let is_balanced = depth >= BALANCED_BELOW;
        let weight = |(bounds, items): &(Aabb, &mut [Item])| match is_balanced {
            true => items.len() as f32,
            false => bounds.half_area(),
        };
        while groups.len() < WIDTH {
            let large = (0..groups.len()).filter(|at| groups[*at].1.len() > WIDTH);
            let largest = large.max_by(|a, b| weight(&groups[*a]).total_cmp(&weight(&groups[*b])));
            let Some((bounds, items)) = largest.map(|at| groups.swap_remove(at)) else { break };
            let by_area = if is_balanced { None } else { split_by_area(items) };
            let at = by_area.unwrap_or_else(|| split_in_middle(items, bounds));
            let halves: [&mut [Item]; 2] = items.split_at_mut(at).into();
            groups.extend(halves.map(|half| (bounds_of(half), half)));
        }

        let index = self.nodes.len();
        let [low, high] = [Aabb::EMPTY.low.x, Aabb::EMPTY.high.x].map(|each| [each; WIDTH]);
        self.nodes.push(Node { bounds: [low, low, low, high, high, high], children: [0; WIDTH] });
        for (lane, (bounds, items)) in
            groups.into_iter().filter(|group| !group.1.is_empty()).enumerate()
        {
            let bounds = padded(bounds);
            self.nodes[index].children[lane] = match items.len() > WIDTH {
                true => self.add_node(items, depth + 1, triangle),
                false => self.add_leaf(items, bounds, triangle),
            };
            for axis in 0..3 {
                self.nodes[index].bounds[axis][lane] = bounds.low[axis];
                self.nodes[index].bounds[axis + 3][lane] = bounds.high[axis];
            }
        }
        index as u32
    }

    fn add_leaf(
        &mut self,
        items: &[Item],
        bounds: Aabb,
        triangle: &impl Fn(u32) -> (Triangle, u8),
    ) -> u32 {
        let mut leaf = Leaf {
            corners: [[[0.0; WIDTH]; 3]; 3],
            extent: (bounds.high - bounds.low).max_element(),
            used: u8::MAX >> (WIDTH - items.len()),
            kinds: [0; WIDTH],
            first: self.numbers.len() as u32,
        };
        for (lane, item) in items.iter().enumerate() {
            let (Triangle(corners), kind) = triangle(item.number);
            for (row, corner) in leaf.corners.iter_mut().zip(corners) {
                [row[0][lane], row[1][lane], row[2][lane]] = corner.into();
            }
            leaf.kinds[lane] = kind;
            self.numbers.push(item.number);
        }
        self.leaves.push(leaf);
        (self.leaves.len() - 1) as u32 | LEAF
    }
}

/// Sorts the items into two groups, and returns the size of the first.
fn split_in_middle(items: &mut [Item], bounds: Aabb) -> usize {
    let (axis, middle) = ((bounds.high - bounds.low).max_position(), items.len() / 2);
    items.select_nth_unstable_by(middle, |a, b| a.middle()[axis].total_cmp(&b.middle()[axis]));
    middle
}

/// As [`split_in_middle`]. `None` if all the items have one middle.
fn split_by_area(items: &mut [Item]) -> Option<usize> {
    let middles = items.iter().map(|item| Aabb::around(item.middle(), item.middle()));
    let Aabb { low, high } = middles.fold(Aabb::EMPTY, Aabb::union);
    let scale = BINS as f32 / (high - low + 1e-6);
    let bin_of = |item: &Item, axis: usize| {
        (((item.middle()[axis] - low[axis]) * scale[axis]) as usize).min(BINS - 1)
    };
    let mut bins = [[(Aabb::EMPTY, 0_usize); BINS]; 3];
    for item in &*items {
        for (axis, bins) in bins.iter_mut().enumerate() {
            let (bounds, count) = &mut bins[bin_of(item, axis)];
            (*bounds, *count) = (bounds.union(item.bounds), *count + 1);
        }
    }
    let join = |a: (Aabb, usize), b: (Aabb, usize)| (a.0.union(b.0), a.1 + b.1);
    let cost = |(bounds, count): (Aabb, usize)| bounds.half_area() * count.div_ceil(WIDTH) as f32;
    let mut best: Option<(f32, usize, usize)> = None;
    for (axis, bins) in bins.iter().enumerate() {
        let (mut before, mut after) = ((Aabb::EMPTY, 0), *bins);
        (0..BINS - 1).rev().for_each(|bin| after[bin] = join(after[bin], after[bin + 1]));
        for bin in 1..BINS {
            before = join(before, bins[bin - 1]);
            let total = cost(before) + cost(after[bin]);
            if before.1 > 0 && after[bin].1 > 0 && best.is_none_or(|best| total < best.0) {
                best = Some((total, axis, bin));
            }
        }
    }
    let ((_, axis, bin), mut count) = (best?, 0);
    for at in 0..items.len() {
        if bin_of(&items[at], axis) < bin {
            items.swap(count, at);
            count += 1;
        }
    }
    Some(count)
}
