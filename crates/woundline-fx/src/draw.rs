//! Filling a buffer with a pool's visible particles, oldest first.

use fearless_simd::{Level, dispatch, prelude::*};
use woundline_core::math::{self, Vec2};

use crate::{
    ParticleInstance, ParticleInstance3d,
    kernel::load,
    ring::{AppearanceBlock, Block, LANES, Ring},
};

/// The 32-bit words in a [`ParticleInstance`].
const WORDS: usize = 8;

/// How particles in tiles become the game's.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub(crate) origin: Vec2,
    pub(crate) tile_size: f32,
    pub(crate) tick_s: f32,
    pub(crate) wind_z: f32,
}

pub(crate) fn flat(level: Level, ring: &Ring, view: View, out: &mut Vec<ParticleInstance>) {
    dispatch!(level, simd => for_each_block(simd, ring, view, #[inline(always)] |_, visible, all| {
        match visible {
            u16::MAX => out.extend_from_slice(all),
            _ => lanes(visible).for_each(|lane| out.push(all[lane])),
        }
    }));
}

pub(crate) fn solid(level: Level, ring: &Ring, view: View, out: &mut Vec<ParticleInstance3d>) {
    dispatch!(level, simd => for_each_block(simd, ring, view, #[inline(always)] |index, visible, all| {
        for lane in lanes(visible) {
            let ParticleInstance { position: [x, y], velocity: [vx, vy], size, stretch_s, rotation, colour } = all[lane];
            let [z, vz] = depth(ring, view, index, lane).map(|each| each * view.tile_size);
            let (position, velocity) = ([x, y, z], [vx, vy, vz]);
            out.push(ParticleInstance3d { position, velocity, size, stretch_s, rotation, colour });
        }
    }));
}

#[inline(always)]
fn lanes(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
}

/// A particle's z and its speed that way, from those that it started with.
#[inline(always)]
fn depth(ring: &Ring, view: View, index: usize, lane: usize) -> [f32; 2] {
    let (block, [z, vz]) = (&ring.blocks[index], ring.depths[index * LANES + lane]);
    let ticks = (1.0 - block.life_left[lane]) / block.ageing[lane];
    let drag = math::max(block.drag[lane], 1e-6);
    // Four terms of the exponential give the share of its speed that it has lost within 0.02.
    let x = math::min(drag * ticks, 100.0);
    let terms = x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x / 24.0)));
    let (lost, own) = (terms / (1.0 + terms), vz - view.wind_z);
    [z + (own * lost / drag + view.wind_z * ticks) * view.tick_s, own * (1.0 - lost) + view.wind_z]
}

/// Calls `visit` with each block's index, a bit for each lane that has started and not ended, and
/// the instances of all its lanes.
#[inline(always)]
fn for_each_block<S: Simd>(
    simd: S,
    ring: &Ring,
    view: View,
    mut visit: impl FnMut(usize, u16, &[ParticleInstance]),
) {
    let mut words = [0_u32; WORDS * LANES];
    for slots in ring.slots().into_iter().filter(|slots| !slots.is_empty()) {
        for index in slots.start / LANES..slots.end.div_ceil(LANES) {
            let (block, looks) = (&ring.blocks[index], &ring.appearance[index]);
            let below = |slot: usize| (1_u32 << slot.saturating_sub(index * LANES).min(LANES)) - 1;
            let mut visible = 0;
            for at in (0..LANES).step_by(S::f32s::LEN) {
                let life_left = load(simd, &block.life_left, at);
                visible |= (life_left.simd_gt(0.0) & life_left.simd_le(1.0)).to_bitmask() << at;
                let runs = words[WORDS * at..].chunks_exact_mut(S::u32s::LEN);
                for (vector, run) in
                    interleave::<S>(columns(simd, block, looks, view, at)).iter().zip(runs)
                {
                    vector.store_slice(run);
                }
            }
            let visible = visible as u32 & below(slots.end) & !below(slots.start);
            visit(index, visible as u16, bytemuck::cast_slice(&words));
        }
    }
}

/// Each field of the instances from lane `at` on.
#[inline(always)]
fn columns<S: Simd>(
    simd: S,
    block: &Block,
    looks: &AppearanceBlock,
    view: View,
    at: usize,
) -> [S::u32s; WORDS] {
    let life_left = load(simd, &block.life_left, at);
    let young = S::u32s::from_slice(simd, &looks.colours[0][at..at + S::u32s::LEN]);
    let old = S::u32s::from_slice(simd, &looks.colours[1][at..at + S::u32s::LEN]);
    let mut colour = S::u32s::splat(simd, 0);
    for shift in [0, 8, 16, 24] {
        let young: S::f32s = ((young >> shift) & 255).bitcast::<S::i32s>().to_float();
        let old: S::f32s = ((old >> shift) & 255).bitcast::<S::i32s>().to_float();
        let mut channel = old + (young - old) * life_left;
        if shift == 24 {
            // Alpha follows a smoothstep, so that the fade neither starts nor ends abruptly.
            channel *= life_left * life_left * (life_left * -2.0 + 3.0);
        }
        let place = if cfg!(target_endian = "little") { shift } else { 24 - shift };
        colour |= (channel + 0.5).to_int::<S::i32s>().bitcast::<S::u32s>() << place;
    }
    // Growth slows with age, like that of a puff of smoke.
    let (young, old) = (load(simd, &looks.sizes[0], at), load(simd, &looks.sizes[1], at));
    let size = old + (young - old) * life_left * life_left;
    [
        (load(simd, &block.x, at) * view.tile_size + view.origin.x).bitcast(),
        (load(simd, &block.y, at) * view.tile_size + view.origin.y).bitcast(),
        (load(simd, &block.vx, at) * view.tile_size).bitcast(),
        (load(simd, &block.vy, at) * view.tile_size).bitcast(),
        (size * view.tile_size).bitcast(),
        load(simd, &looks.stretch_s, at).bitcast(),
        load(simd, &looks.rotation, at).bitcast(),
        colour,
    ]
}

/// Turns eight columns into their rows, one after another, by shuffling the halves together three times.
#[inline(always)]
fn interleave<S: Simd>(mut vectors: [S::u32s; WORDS]) -> [S::u32s; WORDS] {
    for _ in 0..3 {
        let before = vectors;
        for pair in 0..WORDS / 2 {
            (vectors[2 * pair], vectors[2 * pair + 1]) =
                before[pair].interleave(before[pair + WORDS / 2]);
        }
    }
    vectors
}
