//! The broad phase: a coarse grid over one box for each group of shapes.

use std::{iter, ops::Range};

use woundline_core::{
    Result,
    math::{self, IVec2, Vec2, ivec2},
    memory,
};

use super::{Bounds, Shapes};
use crate::settings::Tuning;

/// Covers rounding between the boxes and the exact tests, even at the far edge of the largest map.
const SLACK: f32 = 0.01;

/// A cell lists every group that a shard starting in it could reach within the tick. So a shard
/// looks at only one cell, and can hit nothing if that cell is empty.
pub(crate) struct Grid {
    pub(crate) shift: u32,
    pub(crate) across: i32,
    /// For each cell, one more than the index of its first entry, or 0.
    cells: Vec<u32>,
    /// For each cell, the box around its groups, with room for any shard, in [`STEPS`](Self::STEPS)
    /// from [`MARGIN`](Self::MARGIN) of them before the cell. From the lowest, its bytes are the right and
    /// top edges, then the left and bottom ones counted down from 255, so that 0 is no box.
    pub(crate) cell_boxes: Vec<u32>,
    map_size: IVec2,
    reach: f32,
    largest_radius: f32,
    /// The box of each shape, in the order of `Shapes::by_group`.
    boxes: Vec<PackedBox>,
    groups: Vec<GroupBox>,
    entries: Vec<Entry>,
    /// Groups that cover more cells than there were entries left. Every shard tests these.
    oversized: Vec<u32>,
}

/// A box with its upper corner negated, so that one vector comparison tests all four edges.
#[derive(Clone, Copy)]
struct PackedBox([f32; 4]);

impl PackedBox {
    fn of(Bounds { low, high }: Bounds) -> Self {
        Self([low.x, low.y, -high.x, -high.y])
    }

    #[inline]
    fn probe(Bounds { low, high }: Bounds) -> [f32; 4] {
        [high.x, high.y, -low.x, -low.y]
    }

    #[inline]
    fn touches(self, probe: [f32; 4]) -> bool {
        iter::zip(self.0, probe).fold(true, |all, (edge, limit)| all & (edge <= limit))
    }
}

struct GroupBox {
    edges: PackedBox,
    members: Range<u32>,
}

struct Entry {
    cell: u32,
    group: u32,
    next: u32,
}

impl Grid {
    /// The resolution of [`cell_boxes`](Self::cell_boxes): how many steps make the side of a cell.
    pub(crate) const STEPS: i32 = 64;
    /// How far a cell's box can reach outside the cell, in steps: more than a shard moves in a
    /// tick.
    pub(crate) const MARGIN: i32 = 96;

    pub(crate) fn new(map_size: IVec2, tuning: &Tuning) -> Result<Self> {
        let reach = tuning.shards.max_speed * tuning.tick_s + tuning.largest_radius + 2.0 * SLACK;
        let shift = (reach as u32 + 1).next_power_of_two().max(4).trailing_zeros();
        let cells = ((map_size - 1) >> shift) + 1;
        let capacity = tuning.hits.shape_capacity;
        Ok(Self {
            shift,
            across: cells.x,
            cells: memory::zeroed(cells.element_product() as u32)?,
            cell_boxes: memory::zeroed(cells.element_product() as u32)?,
            map_size,
            reach,
            largest_radius: tuning.largest_radius,
            boxes: memory::reserved(capacity)?,
            groups: memory::reserved(capacity)?,
            entries: memory::reserved(capacity * 8)?,
            oversized: memory::reserved(capacity)?,
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.oversized.is_empty()
    }

    /// Whether an empty cell proves that no shape is near.
    pub(crate) fn is_complete(&self) -> bool {
        self.oversized.is_empty()
    }

    pub(super) fn rebuild(&mut self, shapes: &Shapes) {
        for cell in self.entries.drain(..).map(|entry| entry.cell as usize) {
            (self.cells[cell], self.cell_boxes[cell]) = (0, 0);
        }
        self.groups.clear();
        self.boxes.clear();
        self.oversized.clear();
        let group_of = |slot: &u32| shapes.all[*slot].properties.group;
        for members in
            shapes.by_group.chunk_by(|a, b| group_of(a).is_some() && group_of(a) == group_of(b))
        {
            let each = members.iter().map(|slot| shapes.all[*slot].outline.bounds());
            let start = self.boxes.len() as u32;
            let stored = each.inspect(|bounds| self.boxes.push(PackedBox::of(*bounds)));
            let bounds = stored.reduce(Bounds::union).expect("a chunk is never empty");
            self.insert(bounds, start..self.boxes.len() as u32);
        }
    }

    fn insert(&mut self, bounds: Bounds, members: Range<u32>) {
        let area = bounds.grown(self.reach);
        let (first, last) = (
            math::floor2(area.low).max(IVec2::ZERO),
            math::floor2(area.high).min(self.map_size - 1),
        );
        if first.cmpgt(last).any() {
            return;
        }
        let (first, last) = (first >> self.shift, last >> self.shift);
        let index = self.groups.len() as u32;
        self.groups.push(GroupBox { edges: PackedBox::of(bounds), members });
        if (last - first + 1).element_product() as usize
            > self.entries.capacity() - self.entries.len()
        {
            self.oversized.push(index);
            return;
        }
        let cell_box = bounds.grown(self.largest_radius + 2.0 * SLACK);
        let [low, high] = [cell_box.low, cell_box.high]
            .map(|corner| math::floor2(corner * self.steps_per_tile()));
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let cell = (y * self.across + x) as usize;
                self.entries.push(Entry {
                    cell: cell as u32,
                    group: index,
                    next: self.cells[cell],
                });
                self.cells[cell] = self.entries.len() as u32;

                let origin = ivec2(x, y) * Self::STEPS - Self::MARGIN;
                let [low, high] =
                    [low, high].map(|corner| corner.clamp(origin, origin + 255) - origin);
                let mut edges = self.cell_boxes[cell].to_le_bytes();
                for (edge, own) in edges.iter_mut().zip([high.x, high.y, 255 - low.x, 255 - low.y])
                {
                    *edge = (own as u8).max(*edge);
                }
                self.cell_boxes[cell] = u32::from_le_bytes(edges);
            }
        }
    }

    /// A power of two, so that scaling by it is exact.
    pub(crate) fn steps_per_tile(&self) -> f32 {
        Self::STEPS as f32 / (1 << self.shift) as f32
    }

    /// The head of the list of groups for a shard that starts its tick in `tile`, or `None` if no
    /// shape is near.
    #[inline]
    pub(crate) fn cell_list(&self, tile: IVec2) -> Option<u32> {
        if self.is_empty() {
            return None;
        }
        let list_head =
            self.cells[((tile.y >> self.shift) * self.across + (tile.x >> self.shift)) as usize];
        (list_head != 0 || !self.is_complete()).then_some(list_head)
    }

    /// The fraction of the path at which a disc first meets a shape, and that shape's slot. A tie
    /// goes to the lower slot.
    pub(crate) fn first_hit(
        &self,
        shapes: &Shapes,
        list_head: u32,
        [from, to]: [Vec2; 2],
        radius: f32,
        mask: u32,
    ) -> Option<(f32, u32)> {
        let path = PackedBox::probe(Bounds::around(from, to).grown(radius + SLACK));
        let entry = |list_head: u32| self.entries.get((list_head as usize).wrapping_sub(1));
        let listed = iter::successors(entry(list_head), |at| entry(at.next)).map(|at| at.group);
        let mut first = None;
        listed.chain(self.oversized.iter().copied()).for_each(|group| {
            let GroupBox { edges, members } = &self.groups[group as usize];
            if !edges.touches(path) {
                return;
            }
            let members = members.start as usize..members.end as usize;
            let slots = &shapes.by_group[members.clone()];
            for (boxes, slots) in iter::zip(self.boxes[members].chunks(32), slots.chunks(32)) {
                // Gathered as bits, since a branch for each box could not be predicted.
                let mut touched = boxes
                    .iter()
                    .rfold(0_u32, |bits, edges| bits << 1 | u32::from(edges.touches(path)));
                while touched != 0 {
                    let slot = slots[touched.trailing_zeros() as usize];
                    touched &= touched - 1;
                    let shape = &shapes.all[slot];
                    if shape.properties.mask & mask != 0
                        && let Some(fraction) = shape.outline.sweep(from, to - from, radius)
                        && first.is_none_or(|first| (fraction, slot) < first)
                    {
                        first = Some((fraction, slot));
                    }
                }
            }
        });
        first
    }
}

#[cfg(test)]
mod tests {
    use woundline_core::random::Random;

    use super::*;
    use crate::{
        settings::Settings,
        shapes::{Geometry, ShapeDef},
        terrain::Frame,
    };

    #[test]
    fn the_grid_finds_what_a_search_of_every_shape_finds() {
        // The smaller capacity runs out of entries, and so uses `oversized`.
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
                let list_head = grid.cell_list(math::floor2(from));
                let found = list_head
                    .and_then(|list_head| grid.first_hit(&shapes, list_head, [from, to], 0.4, 1));
                assert_eq!(found, all.reduce(math::min));
                hits += u32::from(found.is_some());
            }
            assert!(hits > 500, "{hits}");
        }
    }
}
