//! Storing names, and the sources that contain them, as indices into one list.

use woundline_core::{
    Name,
    source::{ShardId, Source, SourceKind},
};

/// Spare capacity in the list of names, so that the first wound from a weapon does not allocate.
pub(crate) const ROOM_FOR_WEAPONS: usize = 256;

/// Returns the index of `name`, adding it if it is new. Weapons are asked for most, and come last.
pub(crate) fn intern(names: &mut Vec<Name>, name: Name) -> u32 {
    names.iter().rposition(|known| *known == name).unwrap_or_else(|| {
        names.push(name);
        names.len() - 1
    }) as u32
}

/// As [`intern`], for a name that may be left out once the list is too long for 16 bits.
pub(crate) fn intern_short(names: &mut Vec<Name>, name: Name) -> Option<u16> {
    (names.len() < usize::from(u16::MAX)).then(|| intern(names, name) as u16)
}

/// A [`Source`] in less than half the memory.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PackedSource {
    pub(crate) instigator: u64,
    pub(crate) tag: u64,
    pub(crate) shard: u64,
    pub(crate) burst: u32,
    /// An index into the names, or `u16::MAX` for none.
    pub(crate) weapon: u16,
    pub(crate) kind: SourceKind,
    /// Bit 0: there is a shard. Bit 1: there is a burst.
    pub(crate) present: u8,
}

impl PackedSource {
    pub(crate) fn new(source: Source, names: &mut Vec<Name>) -> Self {
        // Once the list is full, new weapons go unnamed, so that endless names cannot use up memory.
        let weapon =
            if names.len() < usize::from(u16::MAX) { source.weapon } else { Name::default() };
        Self {
            instigator: source.instigator,
            tag: source.tag,
            shard: source.shard.map_or(0, ShardId::to_bits),
            burst: source.burst.unwrap_or(0),
            weapon: intern(names, weapon).try_into().unwrap_or(u16::MAX),
            kind: source.kind,
            present: u8::from(source.shard.is_some()) | u8::from(source.burst.is_some()) << 1,
        }
    }

    pub(crate) fn is_valid(&self, names: &[Name]) -> bool {
        self.weapon == u16::MAX || usize::from(self.weapon) < names.len()
    }

    pub(crate) fn unpack(&self, names: &[Name]) -> Source {
        let mut source = Source::direct(self.instigator, self.tag);
        source.kind = self.kind;
        source.shard = (self.present & 1 != 0).then_some(ShardId::from_bits(self.shard));
        source.burst = (self.present & 2 != 0).then_some(self.burst);
        if self.weapon < u16::MAX {
            source.weapon = names[usize::from(self.weapon)];
        }
        source
    }
}
