//! One pool of particles: a ring buffer that evicts the oldest when it is full.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use woundline_core::{
    Result,
    math::{self, Vec3},
    memory,
};

/// The particles in a block: as many as the widest vector has lanes.
pub(crate) const LANES: usize = 16;

/// The data that a tick reads, for `LANES` particles. Keeping their columns together makes the pass
/// over a large pool one stream through memory.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block {
    pub(crate) x: [f32; LANES],
    pub(crate) y: [f32; LANES],
    pub(crate) vx: [f32; LANES],
    pub(crate) vy: [f32; LANES],
    /// The share of its life that remains: above 1 while it waits to start, and 0 once it is over.
    pub(crate) life_left: [f32; LANES],
    // The rest are amounts for one tick.
    pub(crate) ageing: [f32; LANES],
    pub(crate) fall: [f32; LANES],
    pub(crate) drag: [f32; LANES],
    /// Lift in the upper half and turbulence in the lower, each as the top 16 bits of an `f32`.
    /// A large pool's tick is bound by memory, and neither needs more than two digits.
    pub(crate) lift_and_turbulence: [u32; LANES],
}

/// The data that only drawing reads.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Appearance {
    pub(crate) sizes: [f32; 2],
    pub(crate) colours: [[u8; 4]; 2],
    pub(crate) stretch_s: f32,
    pub(crate) rotation: f32,
}

/// A new particle. Its rates are per second.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Particle {
    pub(crate) position: [f32; 3],
    pub(crate) velocity: [f32; 3],
    pub(crate) life_s: f32,
    pub(crate) delay_s: f32,
    pub(crate) gravity: f32,
    pub(crate) drag: f32,
    pub(crate) lift: f32,
    pub(crate) turbulence: f32,
    pub(crate) appearance: Appearance,
}

/// One particle as a renderer wants it: 32 bytes of plain data for an instance buffer, in the
/// game's units. This layout never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ParticleInstance {
    /// Its centre, or for a spark its head.
    pub position: [f32; 2],
    /// For drawing between ticks, and for stretching.
    pub velocity: [f32; 2],
    /// Its diameter, or for a spark its width.
    pub size: f32,
    /// A spark trails back to `position - velocity * stretch_s`. It is 0 for other particles.
    pub stretch_s: f32,
    /// In radians; fixed for its life, so that sprites do not all look alike.
    pub rotation: f32,
    /// Red, green and blue in sRGB, then an alpha that includes its fade and is not premultiplied.
    pub colour: [u8; 4],
}

/// A [`ParticleInstance`] of a 3D world, in 40 bytes. This layout never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ParticleInstance3d {
    /// Its centre, or for a spark its head, in metres.
    pub position: [f32; 3],
    /// For drawing between ticks, and for stretching.
    pub velocity: [f32; 3],
    /// Its diameter, or for a spark its width.
    pub size: f32,
    /// A spark trails back to `position - velocity * stretch_s`. It is 0 for other particles.
    pub stretch_s: f32,
    /// In radians, about the line to the viewer.
    pub rotation: f32,
    /// Red, green and blue in sRGB, then an alpha that includes its fade and is not premultiplied.
    pub colour: [u8; 4],
}

impl ParticleInstance3d {
    #[doc(hidden)]
    #[inline]
    pub fn flat(self) -> ParticleInstance {
        let Self { position: [x, y, _], velocity: [vx, vy, _], size, stretch_s, rotation, colour } =
            self;
        ParticleInstance { position: [x, y], velocity: [vx, vy], size, stretch_s, rotation, colour }
    }
}

/// How particles in tiles become the game's.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub(crate) origin: Vec3,
    pub(crate) tile_size: f32,
    pub(crate) tick_s: f32,
    pub(crate) wind_z: f32,
}

pub(crate) struct Ring {
    pub(crate) blocks: Vec<Block>,
    appearance: Vec<Appearance>,
    /// In a 3D world, the z and the speed along it with which each started. Only drag acts that way,
    /// so drawing works out the rest, and a tick costs what it does in 2D.
    depths: Vec<[f32; 2]>,
    /// The slots from the oldest living particle to the newest, some of which may have ended.
    oldest: usize,
    span: usize,
    pub(crate) evicted: u64,
}

impl Ring {
    pub(crate) fn new(capacity: u32) -> Result<Self> {
        let blocks = memory::zeroed(capacity.div_ceil(LANES as u32))?;
        Ok(Self {
            blocks,
            appearance: memory::zeroed(capacity)?,
            depths: Vec::new(),
            oldest: 0,
            span: 0,
            evicted: 0,
        })
    }

    pub(crate) fn capacity(&self) -> usize {
        self.appearance.len()
    }

    /// Clears it if the dimension changes.
    pub(crate) fn set_3d(&mut self, is_3d: bool) {
        let count = if is_3d { self.capacity() } else { 0 };
        if self.depths.len() != count {
            self.depths = vec![[0.0; 2]; count];
            self.clear();
        }
    }

    pub(crate) fn clear(&mut self) {
        (self.oldest, self.span) = (0, 0);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, particle: &Particle, tick_s: f32) {
        if self.span == self.capacity() {
            self.evicted += 1;
            if self.span == 0 {
                return;
            }
            self.drop_oldest();
            self.trim();
        }
        let end = self.oldest + self.span;
        let slot = end.checked_sub(self.capacity()).unwrap_or(end);
        self.span += 1;
        self.appearance[slot] = particle.appearance;
        let (block, lane) = (&mut self.blocks[slot / LANES], slot % LANES);
        let mut unused = [0.0; 2];
        let [z, vz] = self.depths.get_mut(slot).unwrap_or(&mut unused);
        [block.x[lane], block.y[lane], *z] = particle.position;
        [block.vx[lane], block.vy[lane], *vz] = particle.velocity;
        block.life_left[lane] = 1.0 + particle.delay_s / particle.life_s;
        block.ageing[lane] = tick_s / particle.life_s;
        block.fall[lane] = particle.gravity * tick_s;
        block.drag[lane] = particle.drag * tick_s;
        let [lift, turbulence] = [particle.lift, particle.turbulence]
            .map(|rate| ((rate * tick_s).to_bits() + 0x8000) >> 16);
        block.lift_and_turbulence[lane] = lift << 16 | turbulence;
    }

    /// Frees the oldest slots, up to the first whose particle has not ended.
    pub(crate) fn trim(&mut self) {
        while self.span > 0 && self.life_left(self.oldest) <= 0.0 {
            self.drop_oldest();
        }
    }

    fn drop_oldest(&mut self) {
        self.oldest = if self.oldest + 1 == self.capacity() { 0 } else { self.oldest + 1 };
        self.span -= 1;
    }

    fn life_left(&self, slot: usize) -> f32 {
        self.blocks[slot / LANES].life_left[slot % LANES]
    }

    /// Oldest first: up to the end of the ring, then on from its start.
    fn slots(&self) -> [Range<usize>; 2] {
        let end = self.oldest + self.span;
        [self.oldest..end.min(self.capacity()), 0..end.saturating_sub(self.capacity())]
    }

    /// The blocks in use, each once.
    pub(crate) fn live_blocks(&self) -> [Range<usize>; 2] {
        let [older, newer] = self.slots();
        let first = older.start / LANES;
        let end = if older.is_empty() { first } else { older.end.div_ceil(LANES) };
        [first..end, 0..newer.end.div_ceil(LANES).min(first)]
    }

    /// The living particles, including those that are waiting to start.
    pub(crate) fn count(&self) -> u32 {
        self.slots().into_iter().flatten().filter(|slot| self.life_left(*slot) > 0.0).count() as u32
    }

    /// Visits the particles that have started and not ended, oldest first.
    #[inline]
    pub(crate) fn draw(&self, view: View, mut visit: impl FnMut(ParticleInstance3d)) {
        for slot in self.slots().into_iter().flatten() {
            let (block, lane, appearance) =
                (&self.blocks[slot / LANES], slot % LANES, &self.appearance[slot]);
            let life_left = block.life_left[lane];
            if life_left <= 0.0 || life_left > 1.0 {
                continue;
            }
            let [young, old] = appearance.colours;
            let mut colour: [f32; 4] = std::array::from_fn(|at| {
                f32::from(old[at]) + (f32::from(young[at]) - f32::from(old[at])) * life_left
            });
            // Alpha follows a smoothstep, so that the fade neither starts nor ends abruptly.
            colour[3] *= life_left * life_left * (3.0 - 2.0 * life_left);
            // Growth slows with age, like that of a puff of smoke.
            let size = appearance.sizes[1]
                + (appearance.sizes[0] - appearance.sizes[1]) * life_left * life_left;
            let [z, vz] = self.depths.get(slot).map_or([0.0; 2], |[z, vz]| {
                let (ticks, drag) =
                    ((1.0 - life_left) / block.ageing[lane], math::max(block.drag[lane], 1e-6));
                let (lost, own) = (-libm::expm1f(-drag * ticks), vz - view.wind_z);
                [
                    z + (own * lost / drag + view.wind_z * ticks) * view.tick_s,
                    own * (1.0 - lost) + view.wind_z,
                ]
            });
            visit(ParticleInstance3d {
                position: (Vec3::new(block.x[lane], block.y[lane], z) * view.tile_size
                    + view.origin)
                    .into(),
                velocity: (Vec3::new(block.vx[lane], block.vy[lane], vz) * view.tile_size).into(),
                size: size * view.tile_size,
                stretch_s: appearance.stretch_s,
                rotation: appearance.rotation,
                colour: colour.map(|channel| (channel + 0.5) as u8),
            });
        }
    }

    /// The position, velocity and seconds still to wait of each that has not ended.
    #[cfg(test)]
    pub(crate) fn motions(&self, tick_s: f32) -> Vec<(math::Vec2, math::Vec2, f32)> {
        let slots = self.slots().into_iter().flatten().filter(|slot| self.life_left(*slot) > 0.0);
        let motion = |(block, lane): (&Block, usize)| {
            let waiting = (block.life_left[lane] - 1.0) / block.ageing[lane] * tick_s;
            (
                math::vec2(block.x[lane], block.y[lane]),
                math::vec2(block.vx[lane], block.vy[lane]),
                waiting,
            )
        };
        slots.map(|slot| motion((&self.blocks[slot / LANES], slot % LANES))).collect()
    }
}
