//! Storing names, and the sources that contain them, as indices into one list.

use std::ops::Deref;

use woundline_core::{
    Name, Result,
    checksum::TableChecksum,
    digest::Digest,
    source::{ShardId, Source, SourceKind},
};

use super::index::Index;

/// Enough for the parts and weapons of a large game.
const USUAL_NAMES: u32 = 512;

/// Spare capacity in the list of names, so that the first wound from a weapon does not allocate.
const ROOM_FOR_WEAPONS: usize = 256;

/// Comparing this many names costs less than hashing one and looking it up.
const FEW: usize = 32;

pub(super) fn hash_name(name: &Name) -> u64 {
    Digest::default().value(name).finish()
}

/// A list of names that only grows.
pub(crate) struct Names {
    list: Vec<Name>,
    /// Newest first.
    index: Index,
    checksum: TableChecksum,
}

impl Names {
    pub(super) fn new() -> Result<Self> {
        let list = Vec::with_capacity(USUAL_NAMES as usize);
        let index = Index::new(2 * USUAL_NAMES, USUAL_NAMES)?;
        Ok(Self { list, index, checksum: TableChecksum::default() })
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.list.clone_from(&other.list);
        self.index.copy_from(&other.index);
        self.checksum.mark_all();
    }

    pub(crate) fn checksum(&mut self) -> u64 {
        self.checksum.update(self.list.len() as u32, |sum, at| sum.value(&self.list[at as usize]))
    }

    pub(crate) fn push(&mut self, name: Name) -> u32 {
        let at = self.list.len() as u32;
        self.list.push(name);
        self.index.push_front(hash_name(&name), at);
        at
    }

    pub(crate) fn reserve_for_weapons(&mut self) {
        self.list.reserve(ROOM_FOR_WEAPONS);
        self.index.reserve(ROOM_FOR_WEAPONS);
    }
}

impl Deref for Names {
    type Target = [Name];

    fn deref(&self) -> &[Name] {
        &self.list
    }
}

/// Returns the index of `name`, adding it if it is new. Weapons are asked for most, and come last.
pub(crate) fn intern(names: &mut Names, name: Name) -> u32 {
    let is_it = |at: &u32| names[*at as usize] == name;
    let recent = (0..names.len() as u32).rev().take(FEW).find(is_it);
    let known = recent.or_else(|| names.index.get(hash_name(&name)).find(is_it));
    known.unwrap_or_else(|| names.push(name))
}

/// As [`intern`], for a name that may be left out once the list is too long for 16 bits.
pub(crate) fn intern_short(names: &mut Names, name: Name) -> Option<u16> {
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
    pub(crate) fn new(source: Source, names: &mut Names) -> Self {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_many_names_keeps_its_index() {
        let mut names = Names::new().unwrap();
        for at in (0..3000).chain(0..3000) {
            assert_eq!(intern(&mut names, Name::lookup(&format!("n{at}"))), at);
        }
    }
}
