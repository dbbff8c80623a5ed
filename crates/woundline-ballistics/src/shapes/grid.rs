//! The broad phase: a coarse grid over one box for each group of shapes.

use std::{iter, ops::Range};

use woundline_core::{
    Result,
    math::{self, IVec2, Vec2},
    memory,
};

use super::{Bounds, Shapes};
use crate::tuning::Tuning;

/// Covers rounding between the boxes and the exact tests, even at the far edge of the largest map.
const SLACK: f32 = 0.01;

/// A cell lists every group that a shard starting in it could reach within the tick. So a shard
/// looks at one cell only, and an empty cell clears it.
pub(crate) struct Grid {
    pub(crate) shift: u32,
    pub(crate) across: i32,
    /// For each cell, one more than the index of its first entry, or 0.
    pub(crate) cells: Vec<u32>,
    map_size: IVec2,
    reach: f32,
    groups: Vec<Group>,
    entries: Vec<Entry>,
    /// Groups too large for the entries that were left. Every shard tests these.
    everywhere: Vec<u32>,
}

struct Group {
    bounds: Bounds,
    members: Range<u32>,
}

struct Entry {
    cell: u32,
    group: u32,
    next: u32,
}

impl Grid {
    pub(crate) fn new(map_size: IVec2, tuning: &Tuning) -> Result<Self> {
        let reach = tuning.shards.max_speed * tuning.tick_s + tuning.largest_radius + 2.0 * SLACK;
        let shift = (reach as u32 + 1).next_power_of_two().max(4).trailing_zeros();
        let cells = ((map_size - 1) >> shift) + 1;
        let capacity = tuning.hits.shape_capacity;
        Ok(Self {
            shift,
            across: cells.x,
            cells: memory::zeroed(cells.element_product() as u32)?,
            map_size,
            reach,
            groups: memory::reserved(capacity)?,
            entries: memory::reserved(capacity * 8)?,
            everywhere: memory::reserved(capacity)?,
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.everywhere.is_empty()
    }

    /// Whether an empty cell proves that no shape is near.
    pub(crate) fn is_complete(&self) -> bool {
        self.everywhere.is_empty()
    }

    pub(super) fn rebuild(&mut self, shapes: &Shapes) {
        self.entries.drain(..).for_each(|entry| self.cells[entry.cell as usize] = 0);
        self.groups.clear();
        self.everywhere.clear();
        let group_of = |slot: &u32| shapes.all[*slot].traits.group;
        let mut start = 0;
        for members in
            shapes.by_group.chunk_by(|a, b| group_of(a).is_some() && group_of(a) == group_of(b))
        {
            let each = members.iter().map(|slot| shapes.all[*slot].outline.bounds());
            let bounds = each.reduce(Bounds::union).expect("a chunk is never empty");
            let end = start + members.len() as u32;
            self.insert(Group { bounds, members: start..end });
            start = end;
        }
    }

    fn insert(&mut self, group: Group) {
        let area = group.bounds.grown(self.reach);
        let (first, last) = (
            math::floor2(area.low).max(IVec2::ZERO),
            math::floor2(area.high).min(self.map_size - 1),
        );
        if first.cmpgt(last).any() {
            return;
        }
        let (first, last) = (first >> self.shift, last >> self.shift);
        let index = self.groups.len() as u32;
        self.groups.push(group);
        if (last - first + 1).element_product() as usize
            > self.entries.capacity() - self.entries.len()
        {
            self.everywhere.push(index);
            return;
        }
        for y in first.y..=last.y {
            for cell in (first.x..=last.x).map(|x| (y * self.across + x) as u32) {
                self.entries.push(Entry { cell, group: index, next: self.cells[cell as usize] });
                self.cells[cell as usize] = self.entries.len() as u32;
            }
        }
    }

    /// The cell's link for a shard that starts its tick in `tile`, or `None` if no shape is near.
    #[inline]
    pub(crate) fn neighbourhood(&self, tile: IVec2) -> Option<u32> {
        if self.is_empty() {
            return None;
        }
        let link =
            self.cells[((tile.y >> self.shift) * self.across + (tile.x >> self.shift)) as usize];
        (link != 0 || !self.is_complete()).then_some(link)
    }

    /// The fraction and slot of the first shape that a disc meets. Of two at once, the lower slot.
    pub(crate) fn first_hit(
        &self,
        shapes: &Shapes,
        link: u32,
        [from, to]: [Vec2; 2],
        radius: f32,
        mask: u32,
    ) -> Option<(f32, u32)> {
        let path = Bounds::around(from, to).grown(radius + SLACK);
        let entry = |link: u32| self.entries.get((link as usize).wrapping_sub(1));
        let listed = iter::successors(entry(link), |at| entry(at.next)).map(|at| at.group);
        let mut first = None;
        for group in
            listed.chain(self.everywhere.iter().copied()).map(|group| &self.groups[group as usize])
        {
            if !group.bounds.touches(path) {
                continue;
            }
            for &slot in &shapes.by_group[group.members.start as usize..group.members.end as usize]
            {
                let shape = &shapes.all[slot];
                if shape.traits.mask & mask != 0
                    && shape.outline.bounds().touches(path)
                    && let Some(fraction) = shape.outline.sweep(from, to - from, radius)
                    && first.is_none_or(|first| (fraction, slot) < first)
                {
                    first = Some((fraction, slot));
                }
            }
        }
        first
    }
}

#[cfg(test)]
mod tests {
    use woundline_core::{math::ivec2, random::Random};

    use super::*;
    use crate::{Frame, Geometry, Settings, ShapeDef};

    #[test]
    fn the_grid_finds_what_a_search_of_every_shape_finds() {
        // The smaller capacity runs out of entries, and so uses `everywhere`.
        for (capacity, tick_rate) in [(60, 60.0), (1000, 60.0), (1000, 10.0)] {
            let settings =
                Settings::from_toml(format!("hits.shape_capacity = {capacity}")).unwrap();
            let tuning = Tuning::new(&settings, tick_rate);
            let (mut shapes, mut grid) =
                (Shapes::new(capacity).unwrap(), Grid::new(ivec2(100, 70), &tuning).unwrap());
            let mut random = Random::new(3, 0, 0);
            let point = |random: &mut Random| {
                Vec2::new(random.between([0.0, 99.9]), random.between([0.0, 69.9]))
            };
            for index in 0..60 {
                let from = point(&mut random) * 1.1 - 3.0;
                let def = ShapeDef::new(Geometry::Capsule {
                    from: from.into(),
                    to: (from + 2.0).into(),
                    radius: 1.0,
                });
                let def = if index < 20 { def.group(index / 4) } else { def };
                shapes.add(def, Frame { origin: Vec2::ZERO, tile_size: 1.0 }).unwrap();
            }
            shapes.index_into(&mut grid);
            assert_eq!(grid.is_complete(), capacity > 60);

            let mut hits = 0;
            for _ in 0..5000 {
                let from = point(&mut random);
                let to = from + math::direction(random.between([0.0, 6.3])) * 100.0 * tuning.tick_s;
                let all = shapes.all.iter().filter_map(|(slot, shape)| {
                    Some((shape.outline.sweep(from, to - from, 0.4)?, slot))
                });
                let link = grid.neighbourhood(math::floor2(from));
                let found = link.and_then(|link| grid.first_hit(&shapes, link, [from, to], 0.4, 1));
                assert_eq!(found, all.reduce(math::min));
                hits += u32::from(found.is_some());
            }
            assert!(hits > 500, "{hits}");
        }
    }
}
