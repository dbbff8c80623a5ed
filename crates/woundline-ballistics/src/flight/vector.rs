//! The vector path: moves the shards that can meet no tile in this tick, and leaves the rest.
//!
//! It only skips work. Its arithmetic is that of `sweep::fly`, operation for operation.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use woundline_core::math::TINY;

use super::{BLOCK, Scene};
use crate::{shapes::Grid, shards::Lanes};

/// A bit for each lane of a block.
type LaneSet = [u64; BLOCK / 64];

#[inline]
pub(super) fn for_each(lanes: &LaneSet, mut visit: impl FnMut(usize)) {
    for (word, mut bits) in lanes.iter().copied().enumerate() {
        while bits != 0 {
            visit(word * 64 + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

/// What the vector path leaves of a block.
pub(super) struct Deferred {
    /// The lanes that need the sweep.
    pub(super) held: LaneSet,
    /// Those that it has moved, which may have met a shape on the way.
    pub(super) near_shapes: LaneSet,
    /// The position and velocity that each had.
    pub(super) before: [[f32; BLOCK]; 4],
    zones: [i32; BLOCK],
    clearance: [i32; BLOCK],
}

impl Deferred {
    pub(super) fn new() -> Self {
        Self {
            held: [0; _],
            near_shapes: [0; _],
            before: [[0.0; _]; _],
            zones: [0; _],
            clearance: [0; _],
        }
    }

    /// Holds every one of so many lanes.
    pub(super) fn reset(&mut self, count: usize) {
        self.near_shapes = [0; _];
        for (bits, first) in self.held.iter_mut().zip((0..).step_by(64)) {
            *bits = u64::MAX.unbounded_shr((first + 64_usize).saturating_sub(count) as u32);
        }
    }
}

/// `left` was just reset.
pub(super) fn advance(
    level: Level,
    scene: &Scene<'_>,
    lanes: &mut Lanes<'_>,
    block: Range<usize>,
    left: &mut Deferred,
) {
    if scene.grid.is_empty() {
        dispatch!(level, simd => kernel::<_, false>(simd, scene, lanes, block, left));
    } else {
        dispatch!(level, simd => kernel::<_, true>(simd, scene, lanes, block, left));
    }
}

// Inlined into the dispatcher, which is what enables the instructions.
#[inline(always)]
fn kernel<S: Simd, const SHAPES: bool>(
    simd: S,
    scene: &Scene<'_>,
    lanes: &mut Lanes<'_>,
    block: Range<usize>,
    left: &mut Deferred,
) {
    let width = S::f32s::LEN;
    let (tuning, grid) = (scene.tuning, scene.grid);
    let (clearance, cells) = (scene.terrain.clearance(), grid.zones.as_slice());
    let (map_width, cells_across, cell_shift) =
        (scene.terrain.dimensions().x, grid.across, grid.shift);
    // Slices of one length, which is whole vectors, spare the loops their checks of bounds.
    let vectors = block.len().min(BLOCK) / width;
    let (count, start) = (vectors * width, block.start);
    let (x, y) = (&mut lanes.x[start..][..count], &mut lanes.y[start..][..count]);
    let (vx, vy) = (&mut lanes.vx[start..][..count], &mut lanes.vy[start..][..count]);
    let (fall, damping) = (&lanes.fall[start..][..count], &lanes.damping[start..][..count]);
    let since = &lanes.since[start..][..count];
    let (room, zones) = (&mut left.clearance[..count], &mut left.zones[..count]);
    let each_vector = || (0..vectors).map(|vector| vector * width..vector * width + width);

    // Portable vectors have no gather. Looking up a whole block in a scalar loop of its own beats
    // moving lanes in and out of registers.
    for at in each_vector() {
        let column: S::i32s = S::f32s::from_slice(simd, &x[at.clone()]).to_int();
        let row: S::i32s = S::f32s::from_slice(simd, &y[at.clone()]).to_int();
        (row * map_width + column).store_slice(&mut room[at.clone()]);
        if SHAPES {
            ((row >> cell_shift) * cells_across + (column >> cell_shift))
                .store_slice(&mut zones[at]);
        }
    }
    for at in each_vector() {
        for room in &mut room[at.clone()] {
            *room = i32::from(clearance[*room as u32 as usize]);
        }
        if SHAPES {
            zones[at].iter_mut().for_each(|zone| *zone = cells[*zone as u32 as usize] as i32);
        }
    }

    let splat = |value: f32| S::f32s::splat(simd, value);
    let (zero, tiny, tick_s, full_fall) =
        (splat(0.0), splat(TINY), splat(tuning.tick_s), splat(tuning.full_fall));
    let limit_squared = splat(tuning.shards.max_speed * tuning.shards.max_speed);
    let steps_a_tile = splat(grid.steps_a_tile());
    let now = S::u32s::splat(simd, scene.now);
    let heavy_after = S::i32s::splat(simd, tuning.full_gravity_after as i32);
    let gone_after = S::i32s::splat(simd, tuning.max_flight as i32);
    for at in each_vector() {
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
            .simd_gt(heavy_after)
            .select(full_fall, S::f32s::from_slice(simd, &fall[at.clone()]));

        let (vx1, vy1) = (vx0 * damping, (vy0 - fall) * damping);
        let vx1 = vx1.abs().simd_lt(tiny).select(zero, vx1);
        let vy1 = vy1.abs().simd_lt(tiny).select(zero, vy1);
        let (x1, y1) = (x0 + vx1 * tick_s, y0 + vy1 * tick_s);

        // Truncation rounds a negative end towards the rim, whose tiles have no clearance anyway.
        let columns = x1.to_int::<S::i32s>() - x0.to_int::<S::i32s>();
        let rows = y1.to_int::<S::i32s>() - y0.to_int::<S::i32s>();
        let room = S::i32s::from_slice(simd, &room[at.clone()]);
        // The move leaves the rectangle if any of these is negative.
        let sideways = ((room & 3) + columns) | (((room >> 2) & 3) - columns);
        let upright = (((room >> 4) & 3) + rows) | ((room >> 6) - rows);
        let clear = (sideways | upright | (room - 1)).simd_gt(-1);
        let moves =
            clear & (vx1 * vx1 + vy1 * vy1).simd_le(limit_squared) & age.simd_le(gone_after);

        // Undoing the few that are held costs less than a select here, which becomes a masked store.
        x1.store_slice(&mut x[at.clone()]);
        y1.store_slice(&mut y[at.clone()]);
        vx1.store_slice(&mut vx[at.clone()]);
        vy1.store_slice(&mut vy[at.clone()]);
        for (old, column) in [x0, y0, vx0, vy0].iter().zip(&mut left.before) {
            old.store_slice(&mut column[at.clone()]);
        }
        left.held[at.start / 64] ^= moves.to_bitmask() << (at.start % 64);
        if SHAPES {
            let zone = S::i32s::from_slice(simd, &zones[at.clone()]);
            let gaps = gap::<S>(x0 * steps_a_tile, x1 * steps_a_tile, zone)
                | gap::<S>(y0 * steps_a_tile, y1 * steps_a_tile, zone >> 8);
            let near = moves & gaps.simd_gt(-1);
            left.near_shapes[at.start / 64] |= near.to_bitmask() << (at.start % 64);
        }
    }
    for_each(&left.held, |lane| {
        if lane < count {
            [x[lane], y[lane], vx[lane], vy[lane]] =
                left.before.each_ref().map(|column| column[lane]);
        }
    });
}

/// Asks for a value that may lie past the end of `column`. The CPU's own guesses stop while the
/// sweeps run, so a pool that outgrows the cache would wait for memory at the start of each block.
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

/// Negative where a move along one axis, in steps, misses a [zone](Grid::zones) whose edges on that
/// axis are in its first and third bytes.
#[inline(always)]
fn gap<S: Simd>(from: S::f32s, to: S::f32s, zone: S::i32s) -> S::i32s {
    let (from, to): (S::i32s, S::i32s) = (from.to_int(), to.to_int());
    let origin = (from & -Grid::STEPS) - Grid::LEAD;
    let (high, low) = ((zone & 255) + origin, (!(zone >> 16) & 255) + origin);
    (high - from.min(to)) | (from.max(to) - low)
}
