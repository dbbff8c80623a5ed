//! The vector path: moves the shards that can meet nothing in this tick, and leaves the rest.
//!
//! It only skips work. Its arithmetic is that of `sweep::fly`, operation for operation.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use woundline_core::math::TINY;

use super::{BLOCK, Lanes, Scene};

/// Clears the bit in `held` of each lane of `block` that it moved.
pub(super) fn advance(
    level: Level,
    scene: &Scene<'_>,
    lanes: &mut Lanes<'_>,
    block: Range<usize>,
    held: &mut [u64; BLOCK / 64],
) {
    if scene.grid.is_empty() {
        dispatch!(level, simd => kernel::<_, false>(simd, scene, lanes, block, held));
    } else {
        dispatch!(level, simd => kernel::<_, true>(simd, scene, lanes, block, held));
    }
}

// Inlined into the dispatcher, which is what enables the instructions.
#[inline(always)]
fn kernel<S: Simd, const SHAPES: bool>(
    simd: S,
    scene: &Scene<'_>,
    lanes: &mut Lanes<'_>,
    block: Range<usize>,
    held: &mut [u64; BLOCK / 64],
) {
    let width = S::f32s::LEN;
    let (tuning, grid) = (scene.tuning, scene.grid);
    let (clearance, cells) = (scene.terrain.clearance(), grid.cells.as_slice());
    let (map_width, cells_across, cell_shift) =
        (scene.terrain.dimensions().x, grid.across, grid.shift);
    let (x, y) = (&mut lanes.x[block.clone()], &mut lanes.y[block.clone()]);
    let (vx, vy) = (&mut lanes.vx[block.clone()], &mut lanes.vy[block.clone()]);
    let (fall, damping, since) =
        (&lanes.fall[block.clone()], &lanes.damping[block.clone()], &lanes.since[block]);
    let count = x.len() / width * width;

    // Portable vectors have no gather. Looking up a whole block in a scalar loop of its own beats
    // moving lanes in and out of registers.
    let mut room = [0_i32; BLOCK];
    let mut cell = [0_i32; BLOCK];
    for at in (0..count).step_by(width).map(|start| start..start + width) {
        let column: S::i32s = S::f32s::from_slice(simd, &x[at.clone()]).to_int();
        let row: S::i32s = S::f32s::from_slice(simd, &y[at.clone()]).to_int();
        (row * map_width + column).store_slice(&mut room[at.clone()]);
        if SHAPES {
            ((row >> cell_shift) * cells_across + (column >> cell_shift))
                .store_slice(&mut cell[at]);
        }
    }
    for (room, cell) in room[..count].iter_mut().zip(&cell) {
        *room = i32::from(clearance[*room as u32 as usize]);
        if SHAPES {
            *room &= -i32::from(cells[*cell as u32 as usize] == 0);
        }
    }

    let splat = |value: f32| S::f32s::splat(simd, value);
    let (zero, tiny, tick_s, full_fall) =
        (splat(0.0), splat(TINY), splat(tuning.tick_s), splat(tuning.full_fall));
    let limit_squared = splat(tuning.shards.max_speed * tuning.shards.max_speed);
    let now = S::u32s::splat(simd, scene.now);
    let heavy_after = S::i32s::splat(simd, tuning.full_gravity_after as i32);
    let gone_after = S::i32s::splat(simd, tuning.max_flight as i32);
    for at in (0..count).step_by(width).map(|start| start..start + width) {
        let (x0, y0) =
            (S::f32s::from_slice(simd, &x[at.clone()]), S::f32s::from_slice(simd, &y[at.clone()]));
        let (vx0, vy0) = (
            S::f32s::from_slice(simd, &vx[at.clone()]),
            S::f32s::from_slice(simd, &vy[at.clone()]),
        );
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
        let columns = (x1.to_int::<S::i32s>() - x0.to_int::<S::i32s>()).abs();
        let rows = (y1.to_int::<S::i32s>() - y0.to_int::<S::i32s>()).abs();
        let clear = columns.max(rows).simd_lt(S::i32s::from_slice(simd, &room[at.clone()]));
        let moves =
            clear & (vx1 * vx1 + vy1 * vy1).simd_le(limit_squared) & age.simd_le(gone_after);

        moves.select(x1, x0).store_slice(&mut x[at.clone()]);
        moves.select(y1, y0).store_slice(&mut y[at.clone()]);
        moves.select(vx1, vx0).store_slice(&mut vx[at.clone()]);
        moves.select(vy1, vy0).store_slice(&mut vy[at.clone()]);
        held[at.start / 64] ^= moves.to_bitmask() << (at.start % 64);
    }
}
