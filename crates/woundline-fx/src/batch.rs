//! Making one emitter's particles a vector at a time. An impact makes only two or three of each
//! emitter's, so their starting places wait here until a tick's effects have all been played.

use std::f32::consts::{PI, TAU};

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch, prelude::*};
use woundline_core::math::{TINY, Vec3};

use crate::{
    ring::{LANES, Made, Ring, pack_lift_and_turbulence},
    settings::Emitter,
};

const CAPACITY: usize = 128;

/// With room to read or write a whole vector from any lane.
type Column<T> = [T; CAPACITY + LANES];

/// Where and how a particle starts.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub(crate) position: Vec3,
    /// Of the face that it starts from, or zero.
    pub(crate) normal: Vec3,
    /// The middle of its cone, with a length of 1, or zero for any way at all.
    pub(crate) axis: Vec3,
    /// Two bits for each axis from the lowest: whether a solid touches it on the high side, and on the low.
    pub(crate) walls: u32,
    /// Red is the lowest byte. The highest is 0 if there is no material.
    pub(crate) dust: u32,
    pub(crate) delay_s: f32,
    pub(crate) speed_factor: f32,
}

/// What is the same for every particle of a world.
#[derive(Clone, Copy)]
pub(crate) struct Conditions {
    pub(crate) level: Level,
    pub(crate) tick_s: f32,
    pub(crate) gravity: f32,
}

pub(crate) struct Batch {
    pub(crate) emitter: Emitter,
    count: usize,
    /// Counts draws, and wraps.
    draws: u32,
    waiting: Box<Origins>,
}

#[derive(Clone, Copy, Zeroable)]
struct Origins {
    position: [Column<f32>; 3],
    normal: [Column<f32>; 3],
    axis: [Column<f32>; 3],
    walls: Column<u32>,
    dust: Column<u32>,
    delay_s: Column<f32>,
    speed_factor: Column<f32>,
}

impl Batch {
    pub(crate) fn new(emitter: Emitter, seed: u32) -> Self {
        Self { emitter, count: 0, draws: seed, waiting: bytemuck::zeroed_box() }
    }

    /// Adds `count` particles from one origin.
    #[inline(always)]
    pub(crate) fn add<const IS_3D: bool>(
        &mut self,
        origin: &Origin,
        mut count: usize,
        ring: &mut Ring,
        conditions: Conditions,
    ) {
        // Writing four whatever the count avoids a loop whose length could not be predicted.
        const RUN: usize = 4;
        while count > 0 {
            if self.count >= CAPACITY {
                self.flush(ring, conditions);
            }
            let (waiting, run) = (&mut *self.waiting, self.count..self.count + RUN);
            for axis in 0..if IS_3D { 3 } else { 2 } {
                waiting.position[axis][run.clone()].fill(origin.position[axis]);
                waiting.normal[axis][run.clone()].fill(origin.normal[axis]);
                waiting.axis[axis][run.clone()].fill(origin.axis[axis]);
            }
            waiting.walls[run.clone()].fill(origin.walls);
            waiting.dust[run.clone()].fill(origin.dust);
            waiting.delay_s[run.clone()].fill(origin.delay_s);
            waiting.speed_factor[run].fill(origin.speed_factor);
            let added = count.min(RUN).min(CAPACITY - self.count);
            (self.count, count) = (self.count + added, count - added);
        }
    }

    /// Makes the particles that wait.
    #[inline]
    pub(crate) fn flush(&mut self, ring: &mut Ring, conditions: Conditions) {
        match (self.count, ring.depths.is_empty()) {
            (0, _) => {}
            (_, true) => self.flush_in::<false>(ring, conditions),
            (_, false) => self.flush_in::<true>(ring, conditions),
        }
    }

    #[inline(never)]
    fn flush_in<const IS_3D: bool>(&mut self, ring: &mut Ring, conditions: Conditions) {
        dispatch!(conditions.level, simd => self.make_all::<_, IS_3D>(simd, ring, conditions));
    }

    #[inline(always)]
    fn make_all<S: Simd, const IS_3D: bool>(
        &mut self,
        simd: S,
        ring: &mut Ring,
        conditions: Conditions,
    ) {
        let (mut made, mut first, Conditions { tick_s, gravity, .. }) =
            (Made::zeroed(), 0, conditions);
        let Emitter { lift, turbulence, drag, stretch_s, .. } = self.emitter;
        made.block.fall = [self.emitter.gravity * gravity * tick_s; LANES];
        made.block.drag = [drag * tick_s; LANES];
        made.block.lift_and_turbulence =
            [pack_lift_and_turbulence([lift, turbulence], tick_s); LANES];
        made.appearance.stretch_s = [stretch_s; LANES];
        while first < self.count {
            for at in (0..LANES).step_by(S::f32s::LEN) {
                self.make::<S, IS_3D>(simd, first + at, tick_s, &mut made, at);
            }
            self.draws = self.draws.wrapping_add(4 * LANES as u32);
            first += ring.push(&made, self.count - first);
        }
        self.count = 0;
    }

    /// Makes a vector of particles from the origins at `from`, into the lanes at `at`.
    #[inline(always)]
    fn make<S: Simd, const IS_3D: bool>(
        &mut self,
        simd: S,
        from: usize,
        tick_s: f32,
        made: &mut Made,
        at: usize,
    ) {
        let ([turn, side], [speed, life]) = (self.draw(simd, 0, at), self.draw(simd, 1, at));
        let ([delay, size], [shade, rotation]) = (self.draw(simd, 2, at), self.draw(simd, 3, at));
        let (emitter, waiting) = (&self.emitter, &*self.waiting);
        let (from, at) = (from..from + S::f32s::LEN, at..at + S::f32s::LEN);
        let zero = S::f32s::splat(simd, 0.0);
        let (mut axis, mut normal) = ([zero; 3], [zero; 3]);
        for each in 0..if IS_3D { 3 } else { 2 } {
            axis[each] = S::f32s::from_slice(simd, &waiting.axis[each][from.clone()]);
            normal[each] = S::f32s::from_slice(simd, &waiting.normal[each][from.clone()]);
        }

        let heading = heading::<S, IS_3D>(simd, axis, emitter.spread, turn, side);
        let into_face = dot::<S>(heading, normal).min(0.0) * 2.0;
        let walls = S::u32s::from_slice(simd, &waiting.walls[from.clone()]);
        let speed = between::<S>(emitter.speed, speed)
            * S::f32s::from_slice(simd, &waiting.speed_factor[from.clone()]);
        let Made { block, appearance, depths: [z, vz] } = made;
        let motion = [(&mut block.x, &mut block.vx), (&mut block.y, &mut block.vy), (z, vz)];
        for (each, (position, velocity)) in
            motion.into_iter().enumerate().take(if IS_3D { 3 } else { 2 })
        {
            let along = heading[each] - normal[each] * into_face;
            let along = (walls & (1 << (2 * each))).simd_eq(0).select(along, -along.abs());
            let along = (walls & (2 << (2 * each))).simd_eq(0).select(along, along.abs()) * speed;
            along.abs().simd_lt(TINY).select(zero, along).store_slice(&mut velocity[at.clone()]);
            position[at.clone()].copy_from_slice(&waiting.position[each][from.clone()]);
        }

        let delay_s = between::<S>(emitter.delay_s, delay)
            + S::f32s::from_slice(simd, &waiting.delay_s[from.clone()]);
        let lives_per_s = (zero + 1.0) / between::<S>(emitter.life_s, life);
        (delay_s * lives_per_s + 1.0).store_slice(&mut block.life_left[at.clone()]);
        (lives_per_s * tick_s).store_slice(&mut block.ageing[at.clone()]);

        let size = between::<S>(emitter.size, size);
        size.store_slice(&mut appearance.sizes[0][at.clone()]);
        (size * emitter.growth).store_slice(&mut appearance.sizes[1][at.clone()]);
        (rotation * TAU).store_slice(&mut appearance.rotation[at.clone()]);
        let (dust, shade) =
            (S::u32s::from_slice(simd, &waiting.dust[from]), between::<S>([0.85, 1.1], shade));
        let colours = [emitter.colour, emitter.end_colour.unwrap_or(emitter.colour)];
        for (colour, column) in colours.into_iter().zip(&mut appearance.colours) {
            tinted(simd, colour, emitter.tint, dust, shade).store_slice(&mut column[at.clone()]);
        }
    }

    /// Two draws for each lane, at least 0 and less than 1, from a hash of a counter. `number`
    /// tells a particle's four calls apart, and the width of a vector changes no draw.
    #[inline(always)]
    fn draw<S: Simd>(&self, simd: S, number: usize, at: usize) -> [S::f32s; 2] {
        const STEPS: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let mut bits = S::u32s::from_slice(simd, &STEPS[at..at + S::u32s::LEN])
            + self.draws.wrapping_add((number * LANES) as u32);
        // The constants of MurmurHash3's last step.
        bits = (bits ^ (bits >> 16)) * 0x85EB_CA6B;
        bits = (bits ^ (bits >> 13)) * 0xC2B2_AE35;
        bits ^= bits >> 16;
        let low: S::f32s = (bits & 0xFFFF).bitcast::<S::i32s>().to_float();
        let high: S::f32s = (bits >> 16).bitcast::<S::i32s>().to_float();
        [low * (1.0 / 65_536.0), high * (1.0 / 65_536.0)]
    }
}

#[inline(always)]
fn between<S: Simd>([least, most]: [f32; 2], share: S::f32s) -> S::f32s {
    share * (most - least) + least
}

#[inline(always)]
fn dot<S: Simd>(a: [S::f32s; 3], b: [S::f32s; 3]) -> S::f32s {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The cosine and sine of up to half a turn either way, from those of half the angle.
#[inline(always)]
fn direction<S: Simd>(turns: S::f32s) -> [S::f32s; 2] {
    let half = turns * PI;
    let square = half * half;
    let sin = (((square * (1.0 / 362_880.0) - 1.0 / 5040.0) * square + 1.0 / 120.0) * square
        - 1.0 / 6.0)
        * square
        * half
        + half;
    let cos = (((square * (1.0 / 40_320.0) - 1.0 / 720.0) * square + 1.0 / 24.0) * square - 0.5)
        * square
        + 1.0;
    [cos * cos - sin * sin, sin * cos * 2.0]
}

/// A direction within `spread` degrees of `axis`, or any at all where that is zero.
#[inline(always)]
fn heading<S: Simd, const IS_3D: bool>(
    simd: S,
    axis: [S::f32s; 3],
    spread: f32,
    turn: S::f32s,
    side: S::f32s,
) -> [S::f32s; 3] {
    let (zero, one) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, 1.0));
    let is_any = dot::<S>(axis, axis).simd_eq(0.0);
    let [x, y, z] = [is_any.select(one, axis[0]), axis[1], axis[2]];
    let [cos, sin] = direction::<S>((turn - 0.5) * is_any.select(one, one * (spread / 180.0)));
    if !IS_3D {
        return [x * cos - y * sin, y * cos + x * sin, zero];
    }
    // Heights that are even make directions that are even over a sphere.
    let height = turn * 2.0 - 1.0;
    let (cos, sin) =
        (is_any.select(height, cos), is_any.select((one - height * height).sqrt(), sin));
    let run = (x * x + z * z).sqrt();
    let is_upright = run.simd_lt(TINY);
    let (level_x, level_z) = (is_upright.select(zero, -z / run), is_upright.select(one, x / run));
    let up = [-level_z * y, level_z * x - level_x * z, level_x * y];
    let [across, upwards] = direction::<S>(side - 0.5);
    [
        x * cos + (level_x * across + up[0] * upwards) * sin,
        y * cos + up[1] * upwards * sin,
        z * cos + (level_z * across + up[2] * upwards) * sin,
    ]
}

/// A colour, moved by `tint` of the way to the shade of the dust, in the lanes that have any.
#[inline(always)]
fn tinted<S: Simd>(simd: S, colour: [u8; 4], tint: f32, dust: S::u32s, shade: S::f32s) -> S::u32s {
    let plain = S::u32s::splat(simd, u32::from_le_bytes(colour));
    let mut mixed = plain & 0xFF00_0000;
    for (own, shift) in colour.into_iter().zip([0, 8, 16]) {
        let dust: S::f32s = ((dust >> shift) & 255).bitcast::<S::i32s>().to_float();
        let channel = (dust * shade * tint + f32::from(own) * (1.0 - tint)).min(255.0);
        mixed |= channel.to_int::<S::i32s>().bitcast::<S::u32s>() << shift;
    }
    (dust >> 24).simd_eq(0).select(plain, mixed)
}
