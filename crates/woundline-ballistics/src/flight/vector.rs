//! The vector path: moves the shards that can meet no tile in this tick, and leaves the rest.
//!
//! It only skips work. Its arithmetic is that of `sweep::fly`, operation for operation.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use woundline_core::math::TINY;

use super::{BLOCK, Scene};
use crate::{shapes::Grid, shards::Lanes};

/// How many lanes ahead the look-ups run. It is a multiple of every vector's width.
const LOOK_AHEAD: usize = 64;

/// A bit for each lane of a block.
type LaneSet = [u64; BLOCK / 64];

#[inline]
pub(super) fn for_each_lane(lanes: &LaneSet, mut visit: impl FnMut(usize)) {
    for (word, mut bits) in lanes.iter().copied().enumerate() {
        while bits != 0 {
            visit(word * 64 + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

/// The lanes of a block that the vector path leaves to scalar code, and its scratch space.
#[repr(C, align(64))]
pub(super) struct Deferred {
    /// The lanes that need the sweep.
    pub(super) needs_sweep: LaneSet,
    /// Those that it has moved, which may have met a shape on the way.
    pub(super) near_shapes: LaneSet,
    /// Each lane's position and velocity before the move.
    pub(super) before: [[f32; BLOCK]; 4],
    cell_boxes: [i32; BLOCK],
    clearance: [i32; BLOCK],
}

impl Deferred {
    pub(super) fn new() -> Self {
        Self {
            needs_sweep: [0; _],
            near_shapes: [0; _],
            before: [[0.0; _]; _],
            cell_boxes: [0; _],
            clearance: [0; _],
        }
    }

    /// Marks the first `count` lanes as needing the sweep.
    pub(super) fn reset(&mut self, count: usize) {
        self.near_shapes = [0; _];
        for (bits, first) in self.needs_sweep.iter_mut().zip((0..).step_by(64)) {
            *bits = u64::MAX.unbounded_shr((first + 64_usize).saturating_sub(count) as u32);
        }
    }
}

/// Moves the shards of `block` that can meet no tile. `deferred` must have just been reset.
pub(super) fn advance(
    level: Level,
    scene: &Scene<'_>,
    lanes: &mut Lanes<'_>,
    block: Range<usize>,
    deferred: &mut Deferred,
) {
    if scene.grid.is_empty() {
        dispatch!(level, simd => kernel::<_, false>(simd, scene, lanes, block, deferred));
    } else {
        dispatch!(level, simd => kernel::<_, true>(simd, scene, lanes, block, deferred));
    }
}

// Inlined into the dispatcher, which is what enables the instructions.
#[inline(always)]
fn kernel<S: Simd, const SHAPES: bool>(
    simd: S,
    scene: &Scene<'_>,
    lanes: &mut Lanes<'_>,
    block: Range<usize>,
    deferred: &mut Deferred,
) {
    let width = S::f32s::LEN;
    let (tuning, grid) = (scene.tuning, scene.grid);
    let (clearance, cells) = (scene.terrain.clearance(), grid.cell_boxes.as_slice());
    let (tiles, damage) = scene.terrain.columns();
    let (map_width, cells_across, cell_shift) =
        (scene.terrain.dimensions().x, grid.across, grid.shift);
    // Cutting every slice to the same whole number of vectors removes the loops' bounds checks.
    let vectors = block.len().min(BLOCK) / width;
    let (count, start) = (vectors * width, block.start);
    let (x, y) = (&mut lanes.x[start..][..count], &mut lanes.y[start..][..count]);
    let (vx, vy) = (&mut lanes.vx[start..][..count], &mut lanes.vy[start..][..count]);
    let (fall, damping) = (&lanes.fall[start..][..count], &lanes.damping[start..][..count]);
    let since = &lanes.since[start..][..count];
    let (reach, cell_boxes) = (&mut deferred.clearance[..count], &mut deferred.cell_boxes[..count]);
    let each_vector = || (0..vectors).map(|vector| vector * width..vector * width + width);

    for at in each_vector() {
        let column: S::i32s = S::f32s::from_slice(simd, &x[at.clone()]).to_int();
        let row: S::i32s = S::f32s::from_slice(simd, &y[at.clone()]).to_int();
        (row * map_width + column).store_slice(&mut reach[at.clone()]);
        if SHAPES {
            ((row >> cell_shift) * cells_across + (column >> cell_shift))
                .store_slice(&mut cell_boxes[at]);
        }
    }
    // Portable vectors have no gather, so scalar code replaces each index with what it points to.
    // It keeps a little ahead of the arithmetic, which then runs while the look-ups wait for the cache.
    let look_up = |reach: &mut [i32], cell_boxes: &mut [i32], at: Range<usize>| {
        for reach in &mut reach[at.clone()] {
            *reach = i32::from(clearance[*reach as u32 as usize]);
        }
        if SHAPES {
            cell_boxes[at]
                .iter_mut()
                .for_each(|cell_box| *cell_box = cells[*cell_box as u32 as usize] as i32);
        }
    };
    let lead = count.min(LOOK_AHEAD);
    look_up(reach, cell_boxes, 0..lead);

    let splat = |value: f32| S::f32s::splat(simd, value);
    let (zero, tiny, tick_s, full_fall) =
        (splat(0.0), splat(TINY), splat(tuning.tick_s), splat(tuning.full_fall));
    let limit_squared = splat(tuning.shards.max_speed * tuning.shards.max_speed);
    let steps_per_tile = splat(grid.steps_per_tile());
    let now = S::u32s::splat(simd, scene.now);
    let full_gravity_after = S::i32s::splat(simd, tuning.full_gravity_after as i32);
    let max_flight = S::i32s::splat(simd, tuning.max_flight as i32);
    for at in each_vector() {
        if at.end + LOOK_AHEAD <= count {
            look_up(reach, cell_boxes, at.start + LOOK_AHEAD..at.end + LOOK_AHEAD);
        }
        let (x0, y0) =
            (S::f32s::from_slice(simd, &x[at.clone()]), S::f32s::from_slice(simd, &y[at.clone()]));
        let (vx0, vy0) = (
            S::f32s::from_slice(simd, &vx[at.clone()]),
            S::f32s::from_slice(simd, &vy[at.clone()]),
        );
        for column in [&*x, y, vx, vy, fall, damping] {
            prefetch(simd, column, at.start + BLOCK);
        }
        prefetch(simd, since, at.start + BLOCK);
        let damping = S::f32s::from_slice(simd, &damping[at.clone()]);
        let age: S::i32s = (now - S::u32s::from_slice(simd, &since[at.clone()])).bitcast();
        let fall = age
            .simd_gt(full_gravity_after)
            .select(full_fall, S::f32s::from_slice(simd, &fall[at.clone()]));

        let (vx1, vy1) = (vx0 * damping, (vy0 - fall) * damping);
        let vx1 = vx1.abs().simd_lt(tiny).select(zero, vx1);
        let vy1 = vy1.abs().simd_lt(tiny).select(zero, vy1);
        let (x1, y1) = (x0 + vx1 * tick_s, y0 + vy1 * tick_s);

        // Truncation rounds a negative end up into the map's outermost tiles. That is safe, since
        // no clearance covers those.
        let columns = x1.to_int::<S::i32s>() - x0.to_int::<S::i32s>();
        let rows = y1.to_int::<S::i32s>() - y0.to_int::<S::i32s>();
        let reach = S::i32s::from_slice(simd, &reach[at.clone()]);
        // The move leaves the rectangle if any of these is negative.
        let sideways = ((reach & 3) + columns) | (((reach >> 2) & 3) - columns);
        let upright = (((reach >> 4) & 3) + rows) | ((reach >> 6) - rows);
        let clear = (sideways | upright | (reach - 1)).simd_gt(-1);
        // A fragment has a negative damping, and a path of its own.
        let moves = clear
            & damping.simd_ge(zero)
            & (vx1 * vx1 + vy1 * vy1).simd_le(limit_squared)
            & age.simd_le(max_flight);

        // Storing every lane and undoing the few that need the sweep is faster than a select, which
        // compiles to a masked store.
        x1.store_slice(&mut x[at.clone()]);
        y1.store_slice(&mut y[at.clone()]);
        vx1.store_slice(&mut vx[at.clone()]);
        vy1.store_slice(&mut vy[at.clone()]);
        for (old, column) in [x0, y0, vx0, vy0].iter().zip(&mut deferred.before) {
            old.store_slice(&mut column[at.clone()]);
        }
        deferred.needs_sweep[at.start / 64] ^= moves.to_bitmask() << (at.start % 64);
        if SHAPES {
            let cell_box = S::i32s::from_slice(simd, &cell_boxes[at.clone()]);
            let gaps = gap::<S>(x0 * steps_per_tile, x1 * steps_per_tile, cell_box)
                | gap::<S>(y0 * steps_per_tile, y1 * steps_per_tile, cell_box >> 8);
            let near = moves & gaps.simd_gt(-1);
            deferred.near_shapes[at.start / 64] |= near.to_bitmask() << (at.start % 64);
        }
    }
    for_each_lane(&deferred.needs_sweep, |lane| {
        if lane < count {
            // What the sweep will read is seldom in the cache. Asking for it now lets the misses overlap.
            let end =
                (y[lane] as usize).wrapping_mul(map_width as usize).wrapping_add(x[lane] as usize);
            prefetch(simd, tiles, end);
            prefetch(simd, damage, end);
            prefetch(simd, lanes.data, start + lane);
            [x[lane], y[lane], vx[lane], vy[lane]] =
                deferred.before.each_ref().map(|column| column[lane]);
        }
    });
}

/// Prefetches a value that may lie past the end of `column`. The hardware prefetcher stops while
/// the sweeps run, so a pool larger than the cache would wait for memory at the start of each
/// block.
#[inline(always)]
fn prefetch<S: Simd, T>(simd: S, column: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn ask(sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T1>(address);
            }
        );
        ask(sse2, column.as_ptr().wrapping_add(index).cast());
    }
    _ = (simd, column, index);
}

/// Negative where a move along one axis, in steps, misses a [cell's box](Grid::cell_boxes). The
/// box's edges on that axis are in its first and third bytes.
#[inline(always)]
fn gap<S: Simd>(from: S::f32s, to: S::f32s, cell_box: S::i32s) -> S::i32s {
    let (from, to): (S::i32s, S::i32s) = (from.to_int(), to.to_int());
    let origin = (from & -Grid::STEPS) - Grid::MARGIN;
    let (high, low) = ((cell_box & 255) + origin, (!(cell_box >> 16) & 255) + origin);
    (high - from.min(to)) | (from.max(to) - low)
}
