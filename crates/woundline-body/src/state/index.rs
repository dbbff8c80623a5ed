//! Finding the slots of a pool by a key, without walking the pool.

use std::iter;

use woundline_core::{Result, digest::Digest, memory};

/// A hash table whose entries are slots. It allocates only when it is made, so a tick or a rollback
/// may change it. Keys can share a bucket, so the caller checks each slot that it is given.
pub(crate) struct Index {
    /// By bucket: its first slot plus 1, or 0 if it is empty.
    firsts: Vec<u32>,
    /// By slot. The slots of a bucket form a ring.
    links: Vec<Link>,
}

#[derive(Clone, Copy, Default)]
struct Link {
    previous: u32,
    next: u32,
}

impl Index {
    pub(crate) fn new(keys: u32, slots: u32) -> Result<Self> {
        Ok(Self { firsts: memory::zeroed(keys.max(1))?, links: memory::reserved(slots)? })
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.firsts.clone_from(&other.firsts);
        self.links.clone_from(&other.links);
    }

    /// Makes room for this many slots beyond the highest so far.
    pub(crate) fn reserve(&mut self, slots: usize) {
        self.links.reserve(slots);
    }

    fn bucket(&self, key: u64) -> usize {
        (((Digest::default().word(key).finish() >> 32) * self.firsts.len() as u64) >> 32) as usize
    }

    /// The slots that may have this key, from front to back.
    pub(crate) fn get(&self, key: u64) -> impl Iterator<Item = u32> + Clone + use<'_> {
        let first = self.firsts[self.bucket(key)].checked_sub(1);
        iter::successors(first, move |at| {
            Some(self.links[*at as usize].next).filter(|next| Some(*next) != first)
        })
    }

    pub(crate) fn push_back(&mut self, key: u64, slot: u32) {
        if self.links.len() <= slot as usize {
            self.links.resize(slot as usize + 1, Link::default());
        }
        let bucket = self.bucket(key);
        let Some(next) = self.firsts[bucket].checked_sub(1) else {
            self.firsts[bucket] = slot + 1;
            self.links[slot as usize] = Link { previous: slot, next: slot };
            return;
        };
        let previous = std::mem::replace(&mut self.links[next as usize].previous, slot);
        self.links[previous as usize].next = slot;
        self.links[slot as usize] = Link { previous, next };
    }

    pub(crate) fn push_front(&mut self, key: u64, slot: u32) {
        self.push_back(key, slot);
        let bucket = self.bucket(key);
        self.firsts[bucket] = slot + 1;
    }

    /// `key` is the one that the slot was added with.
    pub(crate) fn remove(&mut self, key: u64, slot: u32) {
        let (Link { previous, next }, bucket) = (self.links[slot as usize], self.bucket(key));
        self.links[previous as usize].next = next;
        self.links[next as usize].previous = previous;
        if self.firsts[bucket] == slot + 1 {
            self.firsts[bucket] = if next == slot { 0 } else { next + 1 };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_keeps_its_slots_in_order() {
        let mut index = Index::new(8, 8).unwrap();
        [3, 0, 5].into_iter().for_each(|slot| index.push_back(9, slot));
        index.push_front(9, 7);
        for (removed, left) in [(0, &[7, 3, 5][..]), (7, &[3, 5]), (5, &[3]), (3, &[])] {
            index.remove(9, removed);
            assert_eq!(Vec::from_iter(index.get(9)), left);
        }
    }

    #[test]
    fn a_look_up_in_a_full_index_meets_few_slots() {
        let mut index = Index::new(10_000, 10_000).unwrap();
        (0..10_000).for_each(|slot| index.push_back(slot.into(), slot));
        assert!((0..10_000).all(|key| (1..=10).contains(&index.get(key).count())));
    }
}
