//! Where a wound came from.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Name;

/// How many times a shard and then its pieces can shatter. An id has bits for no more.
pub const MAX_SHATTERINGS: u32 = 5;

const PATH_BITS: u32 = 2 * MAX_SHATTERINGS;
const PATH_MASK: u64 = (1 << PATH_BITS) - 1;

/// A shard's lineage: its burst, its index in the burst, and which piece it was at each
/// shattering. It is never a slot, so the fate of one shard changes no other's id.
///
/// It prints as `burst.index`, with one more number for each shattering. A piece sorts right
/// after its parent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ShardId(u64);

impl ShardId {
    #[doc(hidden)]
    pub fn new(burst: u32, index: u32) -> Self {
        debug_assert!(index < 1 << (32 - PATH_BITS));
        Self(u64::from(burst) << 32 | u64::from(index) << PATH_BITS)
    }

    /// The id of piece 1, 2 or 3 of this shard.
    #[doc(hidden)]
    #[must_use]
    pub fn piece(self, number: u32) -> Self {
        let depth = self.path().count() as u32;
        Self(self.0 | u64::from(number) << PATH_BITS.saturating_sub(2 * (depth + 1)))
    }

    /// The number of the explosion or other burst that threw it.
    pub fn burst(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The id as one number.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse of [`to_bits`](Self::to_bits).
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    fn path(self) -> impl Iterator<Item = u64> {
        (0..MAX_SHATTERINGS)
            .rev()
            .map(move |level| (self.0 & PATH_MASK) >> (2 * level) & 3)
            .take_while(|piece| *piece != 0)
    }
}

/// An id's burst, index and path of shatterings, which the protocol sends apart.
pub fn split_id(id: ShardId) -> (u32, u32, u16) {
    (id.burst(), id.0 as u32 >> PATH_BITS, (id.0 & PATH_MASK) as u16)
}

/// The reverse of [`split_id`].
pub fn join_id(burst: u32, index: u32, path: u16) -> ShardId {
    ShardId(u64::from(burst) << 32 | u64::from(index << PATH_BITS) | u64::from(path) & PATH_MASK)
}

impl fmt::Display for ShardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.burst(), self.0 as u32 >> PATH_BITS)?;
        self.path().try_for_each(|piece| write!(f, ".{piece}"))
    }
}

impl fmt::Debug for ShardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ShardId({self})")
    }
}

/// What did the harm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SourceKind {
    /// The game or a command, directly.
    #[default]
    Direct,
    /// A shard in flight.
    Shard,
    /// The pressure of an explosion.
    Blast,
    /// A shard on the ground, stepped on.
    Debris,
    /// A shot.
    Bullet,
}

impl SourceKind {
    /// The kind as a lower-case word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Direct => "direct",
            Self::Shard => "shard",
            Self::Blast => "blast",
            Self::Debris => "debris",
            Self::Bullet => "bullet",
        }
    }
}

/// The chain behind a hit or wound, by value, so that it outlives the shard and the explosion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Source {
    /// What did the harm.
    pub kind: SourceKind,
    /// The shard, if one did.
    pub shard: Option<ShardId>,
    /// The number of the explosion, shot or other burst, if there was one.
    pub burst: Option<u32>,
    /// The explosive or gun from the settings, such as `mine`. It is empty for any other source.
    pub weapon: Name,
    /// The game's own number for that explosion or attack.
    pub tag: u64,
    /// The game's own number for whoever is to blame.
    pub instigator: u64,
}

impl Source {
    /// Harm that the game deals itself.
    pub fn direct(instigator: u64, tag: u64) -> Self {
        Self { instigator, tag, ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_print_their_lineage_and_sort_after_their_parent() {
        let parent = ShardId::new(7, 3);
        let piece = parent.piece(3).piece(1).piece(2).piece(3).piece(3);
        assert_eq!(piece.to_string(), "7.3.3.1.2.3.3");
        assert!(parent < piece && piece < ShardId::new(7, 4));
    }
}
