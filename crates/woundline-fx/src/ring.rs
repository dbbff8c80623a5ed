//! One pool of particles: a ring buffer that evicts the oldest when it is full.

use std::{iter, ops::Range, slice};

use bytemuck::{Pod, Zeroable};
#[cfg(test)]
use woundline_core::math;
use woundline_core::{Result, memory};

/// The particles in a block: as many as the widest vector has lanes.
pub(crate) const LANES: usize = 16;

/// The data that a tick reads, for `LANES` particles. Keeping their columns together makes the pass
/// over a large pool one stream through memory.
#[derive(Clone, Copy, Pod, Zeroable)]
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

/// The data that only drawing reads, for `LANES` particles.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct AppearanceBlock {
    /// At its start and at its end, as the colours are.
    pub(crate) sizes: [[f32; LANES]; 2],
    /// Red is the lowest byte.
    pub(crate) colours: [[u32; LANES]; 2],
    pub(crate) stretch_s: [f32; LANES],
    pub(crate) rotation: [f32; LANES],
}

/// New particles, laid out as a ring holds them.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Made {
    pub(crate) block: Block,
    pub(crate) appearance: AppearanceBlock,
    /// Their z, and their speed that way.
    pub(crate) depths: [[f32; LANES]; 2],
}

/// See [`Block::lift_and_turbulence`]. The rates are per second.
pub(crate) fn pack_lift_and_turbulence(rates: [f32; 2], tick_s: f32) -> u32 {
    let [lift, turbulence] = rates.map(|rate| ((rate * tick_s).to_bits() + 0x8000) >> 16);
    lift << 16 | turbulence
}

/// Copies the first `count` lanes of each column, to those from `first` on.
#[inline(always)]
fn copy_lanes<T: Pod>(from: &T, to: &mut T, first: usize, count: usize) {
    let from: &[[u32; LANES]] = bytemuck::cast_slice(slice::from_ref(from));
    let to: &mut [[u32; LANES]] = bytemuck::cast_slice_mut(slice::from_mut(to));
    for lane in 0..count {
        iter::zip(from, &mut *to).for_each(|(from, to)| to[first + lane] = from[lane]);
    }
}

pub(crate) struct Ring {
    pub(crate) blocks: Vec<Block>,
    pub(crate) appearance: Vec<AppearanceBlock>,
    /// In a 3D world, the z and the speed along it with which each started. Only drag acts that way,
    /// so drawing works out the rest, and a tick costs what it does in 2D.
    pub(crate) depths: Vec<[f32; 2]>,
    capacity: usize,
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
            appearance: memory::zeroed(capacity.div_ceil(LANES as u32))?,
            capacity: capacity as usize,
            depths: Vec::new(),
            oldest: 0,
            span: 0,
            evicted: 0,
        })
    }

    pub(crate) fn capacity(&self) -> usize {
        self.capacity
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

    /// Adds the first `count` of some new particles, or as many as fit in one block, and returns how many.
    #[inline(always)]
    pub(crate) fn push(&mut self, made: &Made, count: usize) -> usize {
        if self.capacity == 0 {
            self.evicted += count as u64;
            return count;
        }
        let end = self.oldest + self.span;
        let slot = end.checked_sub(self.capacity).unwrap_or(end);
        let count = count.min(LANES - slot % LANES).min(self.capacity - slot);
        while self.span + count > self.capacity {
            self.evicted += 1;
            self.drop_oldest();
            self.trim();
        }
        self.span += count;
        for (lane, depth) in self.depths.iter_mut().skip(slot).take(count).enumerate() {
            *depth = made.depths.map(|column| column[lane]);
        }
        let (block, looks) = (&mut self.blocks[slot / LANES], &mut self.appearance[slot / LANES]);
        if count == LANES {
            (*block, *looks) = (made.block, made.appearance);
        } else {
            copy_lanes(&made.block, block, slot % LANES, count);
            copy_lanes(&made.appearance, looks, slot % LANES, count);
        }
        count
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
    pub(crate) fn slots(&self) -> [Range<usize>; 2] {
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
