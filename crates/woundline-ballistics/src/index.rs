//! The broad phase for bullets and blasts: a spatial hash that is updated shape by shape.
//!
//! A game may move one body, fire, and move the next, so nothing here may cost a pass over every
//! shape. Each shape is listed in at most four cells, on the finest level whose cells are as large as it.
//! In 3D it lists shapes, and meshes, by their shadows on the ground.

use woundline_core::{
    Result,
    math::{self, IVec2, Vec2, Vec3, ivec2},
    memory,
};

use crate::terrain::Walk;

/// An upright box.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) low: Vec2,
    pub(crate) high: Vec2,
}

impl Bounds {
    #[inline]
    pub(crate) fn around(a: Vec2, b: Vec2) -> Self {
        Self { low: a.min(b), high: a.max(b) }
    }

    /// The shadow that a box in three dimensions casts on the ground.
    #[inline]
    pub(crate) fn shadow(low: Vec3, high: Vec3) -> Self {
        Self { low: Self::on_ground(low), high: Self::on_ground(high) }
    }

    #[inline]
    pub(crate) fn on_ground(point: Vec3) -> Vec2 {
        Vec2::new(point.x, point.z)
    }

    #[inline]
    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

/// Cells are 4 tiles wide on the first level, and 4 times as wide on each further one. The last
/// holds the largest shape.
const LEVELS: usize = 8;

/// Covers rounding between the cells and the exact tests.
const SLACK: f32 = 0.02;

fn cells_per_tile(level: usize) -> f32 {
    1.0 / (4 << (2 * level)) as f32
}

/// The cells that a shape is listed in.
#[derive(Clone, Copy, PartialEq)]
struct Cells {
    level: u8,
    first: IVec2,
    /// Bit 0: it reaches into the next column. Bit 1: into the next row.
    reach: u8,
}

impl Cells {
    fn of(bounds: Bounds) -> Self {
        let bounds = bounds.grown(SLACK);
        let size = (bounds.high - bounds.low).max_element();
        let level = (0..LEVELS - 1).take_while(|level| size * cells_per_tile(*level) > 1.0).count();
        let [first, last] = [bounds.low, bounds.high].map(|corner| cell_of(corner, level));
        Self { level: level as u8, first, reach: last.cmpgt(first).bitmask() as u8 }
    }

    fn corners(self) -> impl Iterator<Item = usize> {
        (0..4).filter(move |corner| corner & !usize::from(self.reach) == 0)
    }

    fn cell(self, corner: usize) -> IVec2 {
        self.first.wrapping_add(ivec2(corner as i32 & 1, corner as i32 >> 1))
    }
}

fn cell_of(point: Vec2, level: usize) -> IVec2 {
    math::floor2(point * cells_per_tile(level))
}

/// A link is one more than `4 × slot + corner`, or 0 for none.
#[derive(Clone, Copy, Default)]
struct Entry {
    cells: Option<Cells>,
    next: [u32; 4],
    previous: [u32; 4],
}

pub(crate) struct Index {
    /// The first link of each bucket. Their number is a power of two.
    buckets: Vec<u32>,
    /// By the slot of a shape.
    entries: Vec<Entry>,
    shapes_on_level: [u32; LEVELS],
}

fn place(link: u32) -> (usize, usize) {
    ((link as usize - 1) / 4, (link as usize - 1) % 4)
}

impl Index {
    pub(crate) fn new(capacity: u32) -> Result<Self> {
        Ok(Self {
            buckets: memory::zeroed((2 * capacity).next_power_of_two())?,
            entries: memory::reserved(capacity)?,
            shapes_on_level: [0; _],
        })
    }

    /// One past the last slot that it has ever listed.
    pub(crate) fn end(&self) -> u32 {
        self.entries.len() as u32
    }

    /// Lists a shape where it now is, or with `None` nowhere.
    pub(crate) fn update(&mut self, slot: u32, bounds: Option<Bounds>) {
        let (slot, new) = (slot as usize, bounds.map(Cells::of));
        if self.entries.len() <= slot {
            self.entries.resize(slot + 1, Entry::default());
        }
        let old = std::mem::replace(&mut self.entries[slot].cells, new);
        if old == new {
            return;
        }
        if let Some(old) = old {
            self.shapes_on_level[usize::from(old.level)] -= 1;
            old.corners().for_each(|corner| self.unlink(slot, corner, old));
        }
        if let Some(new) = new {
            self.shapes_on_level[usize::from(new.level)] += 1;
            new.corners().for_each(|corner| self.link(slot, corner, new));
        }
    }

    /// The least fraction that `test` gives for any shape near a segment, and that shape's slot. A
    /// tie goes to the lower slot.
    pub(crate) fn first_along(
        &self,
        [from, to]: [Vec2; 2],
        mut test: impl FnMut(u32) -> Option<f32>,
    ) -> Option<(f32, u32)> {
        let mut first: Option<(f32, u32)> = None;
        for level in self.levels() {
            let walk = Walk::new(from * cells_per_tile(level), to * cells_per_tile(level));
            let later = walk.map(|crossing| (crossing.fraction, crossing.tile));
            for (entered, cell) in [(0.0, cell_of(from, level))].into_iter().chain(later) {
                if first.is_some_and(|(fraction, _)| fraction < entered) {
                    break;
                }
                let found =
                    self.in_cell(level, cell).filter_map(|(slot, _)| Some((test(slot)?, slot)));
                first = found.chain(first).reduce(math::min);
            }
        }
        first
    }

    /// Visits, once each, the shapes that may touch a box.
    pub(crate) fn for_each_near(&self, area: Bounds, mut visit: impl FnMut(u32)) {
        for level in self.levels() {
            let [low, high] = [area.low, area.high].map(|corner| cell_of(corner, level));
            for cell in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| ivec2(x, y))) {
                let own =
                    self.in_cell(level, cell).filter(|(_, cells)| cells.first.max(low) == cell);
                own.for_each(|(slot, _)| visit(slot));
            }
        }
    }

    fn levels(&self) -> impl Iterator<Item = usize> {
        (0..LEVELS).filter(|level| self.shapes_on_level[*level] > 0)
    }

    #[inline]
    fn in_cell(&self, level: usize, cell: IVec2) -> impl Iterator<Item = (u32, Cells)> {
        let some = |link: u32| (link != 0).then(|| place(link));
        let head = some(self.buckets[self.bucket(level, cell)]);
        std::iter::successors(head, move |&(slot, corner)| some(self.entries[slot].next[corner]))
            .filter_map(move |(slot, corner)| {
                // Other cells may share the bucket.
                let is_here =
                    |cells: &Cells| usize::from(cells.level) == level && cells.cell(corner) == cell;
                Some((slot as u32, self.entries[slot].cells.filter(is_here)?))
            })
    }

    /// Cells in a row have buckets in a row, since most shots are level.
    #[inline]
    fn bucket(&self, level: usize, cell: IVec2) -> usize {
        let row = (cell.y as u32).wrapping_mul(LEVELS as u32).wrapping_add(level as u32);
        let start = (u64::from(row).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32;
        start.wrapping_add(cell.x as u32) as usize & (self.buckets.len() - 1)
    }

    fn link(&mut self, slot: usize, corner: usize, cells: Cells) {
        let (bucket, link) =
            (self.bucket(cells.level.into(), cells.cell(corner)), (4 * slot + corner + 1) as u32);
        let next = std::mem::replace(&mut self.buckets[bucket], link);
        (self.entries[slot].next[corner], self.entries[slot].previous[corner]) = (next, 0);
        self.set_previous(next, link);
    }

    fn unlink(&mut self, slot: usize, corner: usize, cells: Cells) {
        let (next, previous) =
            (self.entries[slot].next[corner], self.entries[slot].previous[corner]);
        self.set_previous(next, previous);
        if previous == 0 {
            let bucket = self.bucket(cells.level.into(), cells.cell(corner));
            self.buckets[bucket] = next;
        } else {
            let (slot, corner) = place(previous);
            self.entries[slot].next[corner] = next;
        }
    }

    fn set_previous(&mut self, link: u32, previous: u32) {
        if link != 0 {
            let (slot, corner) = place(link);
            self.entries[slot].previous[corner] = previous;
        }
    }
}

/// The slots whose shapes have changed since a cache was last updated.
pub(crate) struct Stale {
    slots: Vec<u32>,
    bits: Vec<u64>,
    pub(crate) all: bool,
}

impl Stale {
    pub(crate) fn new(capacity: u32) -> Result<Self> {
        let (slots, bits) = (memory::reserved(capacity)?, memory::zeroed(capacity.div_ceil(64))?);
        Ok(Self { slots, bits, all: false })
    }

    #[inline]
    pub(crate) fn insert(&mut self, slot: u32) {
        let (word, bit) = (&mut self.bits[slot as usize / 64], 1 << (slot % 64));
        if *word & bit == 0 {
            *word |= bit;
            self.slots.push(slot);
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub(crate) fn contains(&self, slot: u32) -> bool {
        self.bits[slot as usize / 64] >> (slot % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<u32> {
        let slot = self.slots.pop()?;
        self.bits[slot as usize / 64] &= !(1 << (slot % 64));
        Some(slot)
    }
}

#[cfg(test)]
mod tests {
    use woundline_core::random::Random;

    use super::*;
    use crate::{
        shapes::{Geometry, ShapeDef, Shapes},
        terrain::Frame,
    };

    #[test]
    fn the_index_finds_what_a_search_of_every_shape_finds() {
        let frame = Frame { origin: Vec2::ZERO, tile_size: 1.0, is_3d: false };
        let (mut shapes, mut random) = (Shapes::new(80).unwrap(), Random::new(4, 0, 0));
        let mut point = |reach: f32| Vec2::from([(); 2].map(|()| random.between([-reach, reach])));
        let (mut ids, mut hits) = (vec![], 0);
        for round in 0..4000 {
            let (from, span) = (point(150.0), point([1.0, 1.0, 8.0, 300.0][round % 4]));
            let geometry =
                Geometry::Capsule { from: from.into(), to: (from + span).into(), radius: 0.5 };
            match (ids.len() < 80, round % 7) {
                (true, _) => ids.push(shapes.add(ShapeDef::new(geometry), None, frame).unwrap()),
                (_, 0) => shapes.remove(ids.swap_remove(round % 80)).unwrap(),
                _ => shapes
                    .place(ids[round % 80], crate::AnyGeometry::Flat(geometry), frame)
                    .unwrap(),
            }
            let (from, to) = (point(160.0), point(160.0));
            let each = shapes.all.iter().filter_map(|(slot, shape)| {
                Some((shape.outline.sweep(from, to - from, 0.0)?, slot))
            });
            let expected = each.reduce(math::min);
            assert_eq!(
                shapes.cast([from, to].map(|end| end.extend(0.0)), u32::MAX, |_, _, _, _| true),
                expected
            );
            hits += u32::from(expected.is_some());

            let mut near = vec![];
            shapes.collect_near(from.extend(0.0), 20.0, u32::MAX, &mut near);
            near.sort_unstable();
            let each = shapes.all.iter().filter(|(_, shape)| shape.outline.nearest(from).0 < 20.0);
            assert_eq!(near, Vec::from_iter(each.map(|(slot, _)| slot)));
        }
        assert!(hits > 1000, "{hits}");
    }
}
