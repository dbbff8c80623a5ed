//! The broad phase for shards: a coarse grid over one box for each group of shapes.

use std::{iter, ops::Range};

use woundline_core::{
    Result,
    math::{self, IVec2, Vec2, ivec2},
    memory,
};

use super::{Outline, Shapes};
use crate::index::Bounds;
use crate::settings::Tuning;

/// Covers rounding between the boxes and the exact tests, even at the far edge of the largest map.
const SLACK: f32 = 0.01;

/// A group whose box covers more cells than this is listed shape by shape, and such a shape only in
/// the cells that it comes near.
const MOST_CELLS_FOR_A_BOX: i32 = 36;

/// Set in a cell that some of the `unlisted` groups are near.
const HAS_UNLISTED: u32 = 1 << 31;

/// A cell lists every group that a shard starting in it could reach within the tick. So a shard
/// looks at only one cell, and can hit nothing if that cell is empty.
pub(crate) struct Grid {
    pub(crate) shift: u32,
    pub(crate) across: i32,
    /// For each cell, one more than the index of its first entry, or 0, and [`HAS_UNLISTED`].
    cells: Vec<u32>,
    /// For each cell, the box around its groups, with room for any shard, in [`STEPS`](Self::STEPS)
    /// from [`MARGIN`](Self::MARGIN) of them before the cell. From the lowest, its bytes are the right and
    /// top edges, then the left and bottom ones counted down from 255, so that 0 is no box.
    pub(crate) cell_boxes: Vec<u32>,
    map_size: IVec2,
    reach: f32,
    largest_radius: f32,
    /// The box of each shape, in the order of `Shapes::groups`.
    boxes: Vec<PackedBox>,
    groups: Vec<GroupBox>,
    entries: Vec<Entry>,
    /// The groups for which the entries ran out.
    unlisted: Vec<u32>,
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
            entries: memory::reserved(
                capacity * 8 + (cells.element_product() as u32 * 8).min(1 << 20),
            )?,
            unlisted: memory::reserved(capacity)?,
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub(super) fn rebuild(&mut self, shapes: &Shapes) {
        if !self.unlisted.is_empty() {
            self.cells.fill(0);
            self.cell_boxes.fill(0);
        }
        for cell in self.entries.drain(..).map(|entry| entry.cell as usize) {
            (self.cells[cell], self.cell_boxes[cell]) = (0, 0);
        }
        self.groups.clear();
        self.boxes.clear();
        self.unlisted.clear();
        let group_of = |slot: &u32| shapes.all[*slot].properties.group;
        for members in
            shapes.groups.slots.chunk_by(|a, b| group_of(a).is_some() && group_of(a) == group_of(b))
        {
            let outlines = members.iter().map(|slot| &shapes.all[*slot].outline);
            let start = self.boxes.len() as u32;
            let each = outlines.clone().map(Outline::bounds);
            let stored = each.inspect(|bounds| self.boxes.push(PackedBox::of(*bounds)));
            let bounds = stored.reduce(Bounds::union).expect("a chunk is never empty");
            let Some([first, last]) = self.cells_near(bounds) else { continue };
            if (last - first + 1).element_product() <= MOST_CELLS_FOR_A_BOX {
                let rows = (first.y..=last.y).map(|y| (y, [first.x, last.x]));
                self.insert(bounds, start..self.boxes.len() as u32, rows);
            } else {
                (start..).zip(outlines).for_each(|(at, outline)| self.insert_alone(outline, at));
            }
        }
    }

    /// The first and last cells from which a shard could reach a box.
    fn cells_near(&self, bounds: Bounds) -> Option<[IVec2; 2]> {
        let area = bounds.grown(self.reach);
        let (first, last) = (
            math::floor2(area.low).max(IVec2::ZERO),
            math::floor2(area.high).min(self.map_size - 1),
        );
        first.cmple(last).all().then(|| [first >> self.shift, last >> self.shift])
    }

    fn insert_alone(&mut self, outline: &Outline, member: u32) {
        let Some([first, last]) = self.cells_near(outline.bounds()) else { return };
        let (shift, margin) = (self.shift, self.reach + SLACK);
        let rows = (first.y..=last.y).filter_map(|y| {
            let span = outline.span_between([y, y + 1].map(|y| (y << shift) as f32), margin)?;
            let [left, right] = span.map(|x| math::floor(x) >> shift);
            Some((y, [left.max(first.x), right.min(last.x)]))
        });
        self.insert(outline.bounds(), member..member + 1, rows);
    }

    /// Each of `rows` is a row of cells, with the first and last of them to list the group in.
    fn insert(
        &mut self,
        bounds: Bounds,
        members: Range<u32>,
        rows: impl Iterator<Item = (i32, [i32; 2])>,
    ) {
        let group = self.groups.len() as u32;
        self.groups.push(GroupBox { edges: PackedBox::of(bounds), members });
        let cell_box = bounds.grown(self.largest_radius + 2.0 * SLACK);
        let corners = [cell_box.low, cell_box.high]
            .map(|corner| math::floor2(corner * self.steps_per_tile()));
        for (y, [left, right]) in rows {
            for x in left..=right {
                let cell = (y * self.across + x) as usize;
                if self.entries.len() < self.entries.capacity() {
                    self.entries.push(Entry { cell: cell as u32, group, next: self.cells[cell] });
                    self.cells[cell] = self.entries.len() as u32;
                } else {
                    self.cells[cell] |= HAS_UNLISTED;
                    if self.unlisted.last() != Some(&group) {
                        self.unlisted.push(group);
                    }
                }

                let origin = ivec2(x, y) * Self::STEPS - Self::MARGIN;
                let [low, high] = corners.map(|corner| corner.clamp(origin, origin + 255) - origin);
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
        (list_head != 0).then_some(list_head)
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
        let listed = iter::successors(entry(list_head & !HAS_UNLISTED), |at| entry(at.next));
        let unlisted = if list_head & HAS_UNLISTED == 0 { &[][..] } else { &self.unlisted };
        let mut first = None;
        listed.map(|at| at.group).chain(unlisted.iter().copied()).for_each(|group| {
            let GroupBox { edges, members } = &self.groups[group as usize];
            if !edges.touches(path) {
                return;
            }
            let members = members.start as usize..members.end as usize;
            let slots = &shapes.groups.slots[members.clone()];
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
        // With the smaller capacity, the long shapes use up the entries.
        for (capacity, tick_rate, span) in
            [(60, 60.0, 2.0), (60, 60.0, 400.0), (1000, 60.0, 40.0), (1000, 10.0, 2.0)]
        {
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
                    to: (from + math::direction(index as f32) * span).into(),
                    radius: 1.0 + span / 30.0,
                });
                let def = if index < 20 { def.group(index / 4) } else { def };
                shapes
                    .add(def, None, Frame { origin: Vec2::ZERO, tile_size: 1.0, is_3d: false })
                    .unwrap();
            }
            shapes.index_into(&mut grid);
            assert_eq!(grid.unlisted.is_empty(), span < 400.0);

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
