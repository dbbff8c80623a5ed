//! The anatomies that the bodies and parts of one pool were made from.

use crate::anatomy::{Anatomy, PartKind};

/// Bodies store an index into `list`, and parts an index into `kinds`. Nothing is ever removed.
#[derive(Default)]
pub(crate) struct Anatomies {
    /// Each anatomy, with the index in `kinds` of its first part.
    list: Vec<(Anatomy, u32)>,
    /// The parts of all of them in one array, so that a part finds its kind in one look-up.
    kinds: Vec<PartKind>,
}

impl Anatomies {
    /// Returns the anatomy's index, adding it if it is new.
    pub(crate) fn register(&mut self, anatomy: &Anatomy) -> u32 {
        let known = self.iter().position(|known| known.digest == anatomy.digest);
        known.unwrap_or_else(|| {
            self.list.push((anatomy.clone(), self.kinds.len() as u32));
            self.kinds.extend_from_slice(&anatomy.plan.parts);
            self.list.len() - 1
        }) as u32
    }

    /// Returns the index of the anatomy's first kind of part, adding the anatomy if it is new.
    pub(crate) fn register_kinds(&mut self, anatomy: &Anatomy) -> u32 {
        let index = self.register(anatomy);
        self.list[index as usize].1
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &Anatomy> {
        self.list.iter().map(|(anatomy, _)| anatomy)
    }

    pub(crate) fn get(&self, index: u32) -> &Anatomy {
        &self.list[index as usize].0
    }

    pub(crate) fn kind(&self, kind: u32) -> &PartKind {
        &self.kinds[kind as usize]
    }

    pub(crate) fn kind_count(&self) -> usize {
        self.kinds.len()
    }

    /// The anatomy that a kind of part is from, and the kind's index in that anatomy.
    pub(crate) fn of_kind(&self, kind: u32) -> (&Anatomy, u32) {
        let later = self.list.partition_point(|(_, first)| *first <= kind);
        let (anatomy, first) = &self.list[later - 1];
        (anatomy, kind - first)
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.list.clone_from(&other.list);
        self.kinds.clone_from(&other.kinds);
    }
}
