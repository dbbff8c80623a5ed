//! A projectile's leg: the straight stretch that it flies in one step if nothing is in its way.
//!
//! [`Block`] works out many legs of a 2D world at once, and the tiles that they meet. It only skips
//! work: its arithmetic is that of [`Leg::new`], operation for operation.

use std::iter;

use fearless_simd::{Level, dispatch, prelude::*};
use woundline_core::math::{self, Vec2, Vec3, vec2};

use crate::{
    rules::drag::{self, Step},
    settings::Round,
    terrain::{ClearPieces, Face, Terrain},
};

/// What every projectile flies through.
#[derive(Clone, Copy)]
pub(crate) struct Air {
    /// These two are in real units.
    pub(crate) velocity: Vec3,
    pub(crate) gravity: Vec3,
    pub(crate) tiles_per_metre: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub(crate) to: Vec3,
    /// At its end.
    pub(crate) velocity: Vec3,
    pub(crate) ahead: Ahead,
}

/// What is known of the tiles along a leg. No tile appears during a step, though one may break.
#[derive(Clone, Copy)]
pub(crate) enum Ahead {
    Unknown,
    Clear,
    Tile(Face),
}

impl Leg {
    pub(crate) fn new(air: Air, round: &Round, [from, velocity]: [Vec3; 2], seconds: f32) -> Self {
        let step = drag::step(round, (velocity - air.velocity).length(), seconds);
        Self::after(air, &step, [from, velocity], seconds)
    }

    #[inline(always)]
    fn after(air: Air, step: &Step, [from, velocity]: [Vec3; 2], seconds: f32) -> Self {
        let through_air = velocity - air.velocity;
        let travel =
            through_air * step.travel_s + air.gravity * step.drop_s2 + air.velocity * seconds;
        Self {
            to: math::snap3(from + travel * air.tiles_per_metre),
            velocity: math::snap3(
                through_air * step.keeps + air.gravity * step.fall_s + air.velocity,
            ),
            ahead: Ahead::Unknown,
        }
    }
}

/// The projectiles that one pass takes. They are still in the first-level cache when they move.
pub(crate) const LANES: usize = 64;

type Column = [f32; LANES];

pub(crate) struct Block {
    from: [Column; 2],
    to: [Column; 2],
    velocity: [Column; 2],
    round: [u16; LANES],
    clear: [i32; LANES],
    ahead: [Ahead; LANES],
    /// A bit for each lane that is not clear. Only those have an `ahead`.
    blocked: u64,
}

impl Block {
    pub(crate) fn new() -> Self {
        let zeros = [[0.0; LANES]; 2];
        Self {
            from: zeros,
            to: zeros,
            velocity: zeros,
            round: [0; _],
            clear: [0; _],
            ahead: [Ahead::Unknown; _],
            blocked: 0,
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, lane: usize, round: u16, [from, velocity]: [Vec2; 2]) {
        [self.from[0][lane], self.from[1][lane]] = from.into();
        [self.velocity[0][lane], self.velocity[1][lane]] = velocity.into();
        self.round[lane] = round;
    }

    #[inline]
    pub(crate) fn leg(&self, lane: usize) -> Leg {
        let ahead = if self.blocked >> lane & 1 == 0 { Ahead::Clear } else { self.ahead[lane] };
        Leg {
            to: at(&self.to, lane).extend(0.0),
            velocity: at(&self.velocity, lane).extend(0.0),
            ahead,
        }
    }

    /// The lanes that may meet a tile.
    pub(crate) fn blocked_lanes(&self) -> impl Iterator<Item = usize> {
        set_bits(self.blocked)
    }

    /// Works out the legs of the first `count` lanes.
    pub(crate) fn advance(
        &mut self,
        (level, count): (Level, usize),
        terrain: &Terrain,
        rounds: &[Round],
        air: Air,
        seconds: f32,
    ) {
        dispatch!(level, simd => {
            self.fly(rounds, air, seconds);
            self.find_clear_pieces(simd, terrain);
        });
        // Gathered as bits, since a branch for each lane could not be predicted.
        let is_doubtful = |clear: &i32| u64::from(*clear != i32::from(ClearPieces::ALL.0));
        let doubtful = self.clear[..count].iter().rfold(0, |bits, it| bits << 1 | is_doubtful(it));
        self.blocked = doubtful;
        for lane in set_bits(doubtful) {
            let (from, to) = (at(&self.from, lane), at(&self.to, lane));
            let clear = ClearPieces(self.clear[lane] as u8);
            self.ahead[lane] = match terrain.first_obstacle(from, to, None, clear) {
                None => {
                    self.blocked ^= 1 << lane;
                    continue;
                }
                // It starts in a tile, which it may have crossed already.
                Some(Face { side: None, .. }) => Ahead::Unknown,
                Some(face) => Ahead::Tile(face),
            };
        }
    }

    /// Each look-up has a loop of its own, so that the compiler can vectorise the others.
    #[inline(always)]
    fn fly(&mut self, rounds: &[Round], air: Air, seconds: f32) {
        let (mut speeds, mut losses) = ([0.0; LANES], [0.0; LANES]);
        for (lane, speed) in speeds.iter_mut().enumerate() {
            *speed = (at(&self.velocity, lane) - air.velocity.truncate()).length();
        }
        for ((loss, speed), round) in losses.iter_mut().zip(speeds).zip(self.round) {
            *loss = drag::loss_per_m(&rounds[usize::from(round)], speed);
        }
        let mut midway = [0.0; LANES];
        for ((midway, loss), speed) in midway.iter_mut().zip(&losses).zip(&speeds) {
            *midway = drag::midway_mps(*loss, *speed, seconds);
        }
        for ((loss, speed), round) in losses.iter_mut().zip(midway).zip(self.round) {
            *loss = drag::loss_per_m(&rounds[usize::from(round)], speed);
        }
        for lane in 0..LANES {
            let step = Step::new(losses[lane], speeds[lane], seconds);
            let leg = Leg::after(
                air,
                &step,
                [at(&self.from, lane).extend(0.0), at(&self.velocity, lane).extend(0.0)],
                seconds,
            );
            [self.to[0][lane], self.to[1][lane]] = leg.to.truncate().into();
            [self.velocity[0][lane], self.velocity[1][lane]] = leg.velocity.truncate().into();
        }
    }

    /// Cuts each leg as [`Terrain::first_obstacle`] does, and tests each piece against the clearance
    /// of its middle.
    #[inline(always)]
    fn find_clear_pieces<S: Simd>(&mut self, simd: S, terrain: &Terrain) {
        const COUNT: usize = ClearPieces::COUNT as usize;
        let (size, clearance, width) = (terrain.dimensions(), terrain.clearance(), S::f32s::LEN);
        let splat = |value: f32| S::f32s::splat(simd, value);
        let last_tile = [size.x, size.y].map(|side| splat(side as f32 - 0.5));
        // For each piece, the index and then the clearance of its middle tile, and how far its ends
        // reach from that tile, packed in bytes: left, right, down and up.
        let (mut reaches, mut needs) = ([[0; LANES]; COUNT], [[0; LANES]; COUNT]);
        for lanes in (0..LANES / width).map(|vector| vector * width..vector * width + width) {
            let load = |columns: &[Column; 2]| {
                [
                    S::f32s::from_slice(simd, &columns[0][lanes.clone()]),
                    S::f32s::from_slice(simd, &columns[1][lanes.clone()]),
                ]
            };
            let (from, to) = (load(&self.from), load(&self.to));
            let span = [to[0] - from[0], to[1] - from[1]];
            let stride = [span[0] * ClearPieces::SHARE, span[1] * ClearPieces::SHARE];
            // A point off the map goes to an outermost tile, which no clearance covers.
            let tile = |x: S::f32s, y: S::f32s| -> [S::i32s; 2] {
                [
                    x.max(splat(0.0)).min(last_tile[0]).to_int(),
                    y.max(splat(0.0)).min(last_tile[1]).to_int(),
                ]
            };
            let mut start = tile(from[0], from[1]);
            for piece in 0..COUNT {
                let along = (piece + 1) as f32;
                let end = match piece + 1 == COUNT {
                    true => tile(to[0], to[1]),
                    false => tile(from[0] + stride[0] * along, from[1] + stride[1] * along),
                };
                let [x, y] = [(start[0] + end[0]) >> 1, (start[1] + end[1]) >> 1];
                (y * size.x + x).store_slice(&mut reaches[piece][lanes.clone()]);
                let sideways = (x - start[0].min(end[0])) | (start[0].max(end[0]) - x) << 8;
                let upright = (y - start[1].min(end[1])) | (start[1].max(end[1]) - y) << 8;
                (sideways | upright << 16).store_slice(&mut needs[piece][lanes.clone()]);
                start = end;
            }
            let on_map = |[x, y]: [S::f32s; 2]| {
                x.min(y).simd_ge(splat(0.0))
                    & x.simd_le(splat(size.x as f32))
                    & y.simd_le(splat(size.y as f32))
            };
            let is_short = span[0].abs().max(span[1].abs()).simd_lt(splat(ClearPieces::LONGEST));
            let all = S::i32s::splat(simd, ClearPieces::ALL.0.into());
            let is_cut_so = is_short & on_map(from) & on_map(to);
            is_cut_so.select(all, S::i32s::splat(simd, 0)).store_slice(&mut self.clear[lanes]);
        }
        // Portable vectors have no gather.
        for reach in reaches.as_flattened_mut() {
            *reach = i32::from(clearance[*reach as u32 as usize]);
        }
        for (piece, (reaches, needs)) in reaches.iter().zip(&needs).enumerate() {
            for ((clear, reach), need) in self.clear.iter_mut().zip(reaches).zip(needs) {
                // Each byte keeps its top bit if it has enough.
                const TOP_BITS: i32 = 0x8080_8080_u32 as i32;
                let has = (reach | reach << 6 | reach << 12 | reach << 18) & 0x0303_0303;
                let is_clear =
                    ((has | TOP_BITS).wrapping_sub(*need) & TOP_BITS == TOP_BITS) & (*reach != 0);
                *clear &= !(i32::from(!is_clear) << piece);
            }
        }
    }
}

#[inline(always)]
fn at(columns: &[Column; 2], lane: usize) -> Vec2 {
    vec2(columns[0][lane], columns[1][lane])
}

fn set_bits(bits: u64) -> impl Iterator<Item = usize> {
    let rest = |bits: u64| (bits != 0).then_some(bits);
    iter::successors(rest(bits), move |bits| rest(bits & (bits - 1)))
        .map(|bits| bits.trailing_zeros() as usize)
}
