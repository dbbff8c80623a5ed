//! What ended a shard's tick. Flight writes these, and they are applied one by one afterwards.

use bytemuck::{Pod, Zeroable};
use woundline_core::math::Vec2;

use crate::terrain::Side;

/// A `Side` says where the struck tile lies, seen from the tile that the shard is in.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    /// It hit the shape in this slot.
    Hit(u32),
    Vanish,
    Settle,
    Stick(Side),
    Break(Side),
    Shatter(Side),
    /// It vanishes against a tile.
    Splinter(Side),
    /// It keeps flying, but made a contact worth showing, at this offset from where it now is.
    FliesOn(ContactCue, Side, Vec2),
}

#[derive(Clone, Copy)]
pub(crate) enum ContactCue {
    Ricochet,
    Bounce,
    Quench,
}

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
            Outcome::Stick(side) => (3, side as u32),
            Outcome::Break(side) => (4, side as u32),
            Outcome::Shatter(side) => (5, side as u32),
            Outcome::Splinter(side) => (6, side as u32),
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
            3 => Outcome::Stick(Side::from_bits(detail)),
            4 => Outcome::Break(Side::from_bits(detail)),
            5 => Outcome::Shatter(Side::from_bits(detail)),
            6 => Outcome::Splinter(Side::from_bits(detail)),
            kind => {
                let cue = [ContactCue::Ricochet, ContactCue::Bounce, ContactCue::Quench]
                    [kind as usize - 7];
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
