//! Finding the shapes of one tick of the history that are near a segment.

use std::ops::Range;

use woundline_core::math::{self, Vec2};

use crate::index::Bounds;

/// The most shapes that share one box.
const MAX_RUN: u32 = 16;

/// How many runs make a cluster, and how many clusters a region.
const FAN: usize = 8;

/// Shapes that are neighbours both in the list and in space. A body's mostly make one.
#[derive(Clone)]
struct Run {
    indices: Range<u32>,
    bounds: Bounds,
    /// Its place along a curve that keeps near things together.
    order: u32,
}

/// Runs, with two levels of boxes over them.
#[derive(Default)]
pub(super) struct Runs {
    runs: Vec<Run>,
    clusters: Vec<Bounds>,
    regions: Vec<Bounds>,
}

impl Runs {
    /// Makes room for so many shapes.
    pub(super) fn reserve(&mut self, shapes: usize) {
        self.runs.reserve_exact(shapes.saturating_sub(self.runs.len()));
        for (boxes, each) in [(&mut self.clusters, FAN), (&mut self.regions, FAN * FAN)] {
            boxes.reserve_exact(shapes.div_ceil(each).saturating_sub(boxes.len()));
        }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.runs.clone_from(&other.runs);
        self.clusters.clone_from(&other.clusters);
        self.regions.clone_from(&other.regions);
    }

    /// Takes the box of each shape.
    #[inline]
    pub(super) fn rebuild(&mut self, boxes: impl Iterator<Item = Bounds>) {
        self.runs.clear();
        for (index, own) in (0..).zip(boxes) {
            let touches = |run: &Bounds| (own.low.cmple(run.high) & run.low.cmple(own.high)).all();
            match self.runs.last_mut() {
                Some(run) if index - run.indices.start < MAX_RUN && touches(&run.bounds) => {
                    (run.indices.end, run.bounds) = (index + 1, run.bounds.union(own))
                }
                _ => self.runs.push(Run { indices: index..index + 1, bounds: own, order: 0 }),
            }
        }
        self.runs.iter_mut().for_each(|run| run.order = z_order(run.bounds.low));
        self.runs.sort_unstable_by_key(|run| run.order);
        self.clusters.clear();
        let around = |runs: &[Run]| runs.iter().map(|run| run.bounds).reduce(Bounds::union);
        self.clusters.extend(self.runs.chunks(FAN).filter_map(around));
        self.regions.clear();
        let around = |clusters: &[Bounds]| clusters.iter().copied().reduce(Bounds::union);
        self.regions.extend(self.clusters.chunks(FAN).filter_map(around));
    }

    /// Visits the index of each shape that a segment may touch, in no order.
    #[inline]
    pub(super) fn for_each_along(&self, [start, end]: [Vec2; 2], mut visit: impl FnMut(usize)) {
        let (area, across) = (Bounds::around(start, end), (end - start).perp());
        let touches = |it: &Bounds| (area.low.cmple(it.high) & it.low.cmple(area.high)).all();
        let is_on_line = |it: &Bounds| {
            let (middle, half) = (it.low.midpoint(it.high), (it.high - it.low) / 2.0);
            across.dot(middle - start).abs() <= across.abs().dot(half)
        };
        let regions =
            self.regions.iter().zip(self.clusters.chunks(FAN)).zip(self.runs.chunks(FAN * FAN));
        for ((_, clusters), runs) in regions.filter(|((region, _), _)| touches(region)) {
            for (_, runs) in clusters.iter().zip(runs.chunks(FAN)).filter(|(it, _)| touches(it)) {
                for run in runs.iter().filter(|run| touches(&run.bounds) && is_on_line(&run.bounds))
                {
                    run.indices.clone().for_each(|index| visit(index as usize));
                }
            }
        }
    }
}

/// Interleaves the bits of a point's two coordinates.
fn z_order(point: Vec2) -> u32 {
    let spread = |coordinate: f32| {
        let bits = math::floor(coordinate).wrapping_add(1 << 15) as u32 & 0xFFFF;
        [(8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)]
            .into_iter()
            .fold(bits, |bits, (shift, mask): (u32, u32)| (bits | bits << shift) & mask)
    };
    spread(point.x) | spread(point.y) << 1
}

#[cfg(test)]
mod tests {
    use woundline_core::random::Random;

    use super::*;

    #[test]
    fn every_box_that_holds_a_point_of_the_segment_is_visited_once() {
        let mut random = Random::new(1, 0, 0);
        let mut point = || Vec2::new(random.between([-90.0, 90.0]), random.between([-90.0, 90.0]));
        let boxes =
            Vec::from_iter((0..700).map(|_| point()).map(|at| Bounds::around(at, at).grown(3.0)));
        let (mut runs, mut met) = (Runs::default(), 0);
        runs.rebuild(boxes.iter().copied());
        for _ in 0..200 {
            let (ends, mut visits) = ([point(), point()], vec![0; boxes.len()]);
            runs.for_each_along(ends, |index| visits[index] += 1);
            assert!(visits.iter().all(|count| *count < 2) && visits.iter().sum::<u32>() < 150);
            for at in (0..=50).map(|step| ends[0].lerp(ends[1], step as f32 / 50.0)) {
                for (bounds, count) in boxes.iter().zip(&visits) {
                    let holds = (bounds.low.cmplt(at) & at.cmplt(bounds.high)).all();
                    assert!(*count == 1 || !holds);
                    met += u32::from(holds);
                }
            }
        }
        assert!(met > 1000);
    }
}
