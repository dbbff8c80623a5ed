//! What ended a shard's tick. Flight writes these, and they are applied one by one afterwards.

use bytemuck::{Pod, Zeroable};
use woundline_core::math::{Vec2, Vec3};

use crate::terrain::Side;

#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    /// It hit the shape in this slot.
    Hit(u32),
    Vanish,
    Settle,
    Stick(Normal),
    Break(Normal),
    Shatter(Normal),
    /// It vanishes against a surface.
    Splinter(Normal),
    /// It keeps flying, but made a contact worth showing with the tile on this side, at this offset
    /// from where it now is.
    FliesOn(ContactCue, Side, Vec2),
    /// The same, where the contact ended its tick.
    Rebounds(ContactCue, Normal),
}

/// The normal of the surface that a shard met, in a byte for each axis. A tile's is exact.
#[derive(Clone, Copy)]
pub(crate) struct Normal(u32);

impl Normal {
    #[inline]
    pub(crate) fn new(normal: Vec3) -> Self {
        let [x, y, z] = (normal * 127.0).to_array().map(|each| each as i8 as u8);
        Self(u32::from_le_bytes([x, y, z, 0]))
    }

    #[inline]
    pub(crate) fn vector(self) -> Vec3 {
        let [x, y, z, _] = self.0.to_le_bytes().map(|each| f32::from(each as i8));
        Vec3::new(x, y, z) / 127.0
    }
}

impl From<Side> for Normal {
    #[inline]
    fn from(side: Side) -> Self {
        Self::new(side.normal().extend(0.0))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum ContactCue {
    Ricochet,
    Bounce,
    Quench,
}

const CUES: [ContactCue; 3] = [ContactCue::Ricochet, ContactCue::Bounce, ContactCue::Quench];

/// An offset is kept as two numbers of 13 bits, in these fractions of a tile.
pub(crate) const OFFSET_STEPS: f32 = 256.0;
const OFFSET_ZERO: f32 = 4096.0;

/// A shard's index and its outcome, packed because the pool reserves one for every shard.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PackedOutcome {
    pub(crate) index: u32,
    code: u32,
}

impl PackedOutcome {
    #[inline]
    pub(crate) fn new(index: u32, outcome: Outcome) -> Self {
        let (kind, detail) = match outcome {
            Outcome::Hit(shape) => (0, shape),
            Outcome::Vanish => (1, 0),
            Outcome::Settle => (2, 0),
            Outcome::Stick(normal) => (3, normal.0),
            Outcome::Break(normal) => (4, normal.0),
            Outcome::Shatter(normal) => (5, normal.0),
            Outcome::Splinter(normal) => (6, normal.0),
            Outcome::Rebounds(cue, normal) => (10 + cue as u32, normal.0),
            Outcome::FliesOn(cue, side, offset) => {
                let [x, y] = offset
                    .to_array()
                    .map(|each| ((each * OFFSET_STEPS + OFFSET_ZERO + 0.5) as u32).min(0x1FFF));
                (7 + cue as u32, y << 15 | x << 2 | side as u32)
            }
        };
        Self { index, code: detail << 4 | kind }
    }

    pub(crate) fn unpack(self) -> Outcome {
        let detail = self.code >> 4;
        match self.code & 15 {
            0 => Outcome::Hit(detail),
            1 => Outcome::Vanish,
            2 => Outcome::Settle,
            3 => Outcome::Stick(Normal(detail)),
            4 => Outcome::Break(Normal(detail)),
            5 => Outcome::Shatter(Normal(detail)),
            6 => Outcome::Splinter(Normal(detail)),
            kind @ 10.. => Outcome::Rebounds(CUES[kind as usize - 10], Normal(detail)),
            kind => {
                let cue = CUES[kind as usize - 7];
                let offset = (Vec2::new((detail >> 2 & 0x1FFF) as f32, (detail >> 15) as f32)
                    - OFFSET_ZERO)
                    / OFFSET_STEPS;
                Outcome::FliesOn(cue, Side::from_bits(detail), offset)
            }
        }
    }

    pub(crate) fn is_hit(self) -> bool {
        self.code & 15 == 0
    }
}
