//! A pool of fixed capacity with generational keys.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::{
    Result,
    checksum::{Checksum, TableChecksum},
    codec::ensure,
    format::Storable,
    memory,
};

/// A slot, and which of its occupants is meant. Generations start at 1, so all-zero is never valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key {
    /// The slot.
    pub index: u32,
    /// How many occupants the slot had had when this one arrived.
    pub generation: u32,
}

/// Defines a public id over a [`Key`]. The calling crate must depend on `serde`.
#[macro_export]
macro_rules! define_id {
    ($(#[$doc:meta])* $id:ident) => {
        $(#[$doc])*
        ///
        /// Once its object is gone the id is stale: using it is an error, never another object.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $id(pub(crate) $crate::arena::Key);

        impl $id {
            /// A small number that no other living object of this kind has, for indexing tables.
            pub fn index(self) -> u32 {
                self.0.index
            }

            /// The id as one number, which is never 0.
            pub fn to_bits(self) -> u64 {
                u64::from(self.0.generation) << 32 | u64::from(self.0.index)
            }

            /// The reverse of [`to_bits`](Self::to_bits).
            pub fn from_bits(bits: u64) -> Self {
                Self($crate::arena::Key { index: bits as u32, generation: (bits >> 32) as u32 })
            }
        }
    };
}

#[derive(Clone)]
struct Slot<T> {
    generation: u32,
    value: Option<T>,
}

/// A pool that allocates only when it is made. Indexing by `u32` is for links that the owner
/// keeps valid; what comes from outside goes through [`resolve`](Self::resolve).
pub struct Arena<T> {
    slots: Vec<Slot<T>>,
    free: Vec<u32>,
    len: u32,
    capacity: u32,
    /// Changing a slot marks it here.
    pub checksum: TableChecksum,
    free_checksum: TableChecksum,
}

impl<T> Arena<T> {
    /// An empty pool.
    pub fn new(capacity: u32) -> Result<Self> {
        let (slots, free) = (memory::reserved(capacity)?, memory::reserved(capacity)?);
        let (checksum, free_checksum) = Default::default();
        Ok(Self { slots, free, len: 0, capacity, checksum, free_checksum })
    }

    /// How many values it holds.
    pub fn count(&self) -> u32 {
        self.len
    }

    /// How many values it can hold.
    pub fn capacity(&self) -> u32 {
        self.capacity
    }

    /// How many more values fit.
    pub fn room(&self) -> u32 {
        self.capacity - self.end() + self.free.len() as u32
    }

    /// One past the highest index ever used.
    pub fn end(&self) -> u32 {
        self.slots.len() as u32
    }

    /// Adds a value. The caller has checked [`room`](Self::room).
    pub fn insert(&mut self, value: T) -> Key {
        assert!(self.room() > 0, "room is checked before anything is changed");
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, value: None });
            self.end() - 1
        });
        let slot = &mut self.slots[index as usize];
        *slot = Slot { generation: slot.generation + 1, value: Some(value) };
        self.len += 1;
        self.checksum.mark(index);
        self.key(index)
    }

    /// Takes the value out of an occupied slot.
    pub fn remove(&mut self, index: u32) -> T {
        let slot = &mut self.slots[index as usize];
        // A slot whose generations are used up is retired, as an old key could match it again.
        if slot.generation < u32::MAX {
            self.free_checksum.mark(self.free.len() as u32);
            self.free.push(index);
        }
        self.len -= 1;
        self.checksum.mark(index);
        slot.value.take().expect("links lead to occupied slots")
    }

    /// The slot of `key`, unless the key is stale.
    pub fn resolve(&self, key: Key) -> Option<u32> {
        let slot = self.slots.get(key.index as usize)?;
        (slot.generation == key.generation && slot.value.is_some()).then_some(key.index)
    }

    /// The key of an occupied slot.
    pub fn key(&self, index: u32) -> Key {
        Key { index, generation: self.slots[index as usize].generation }
    }

    /// The value in a slot that may be empty.
    pub fn get(&self, index: u32) -> Option<&T> {
        self.slots.get(index as usize)?.value.as_ref()
    }

    /// As [`get`](Self::get), to change it.
    pub fn get_mut(&mut self, index: u32) -> Option<&mut T> {
        self.checksum.mark(index);
        self.slots.get_mut(index as usize)?.value.as_mut()
    }

    /// The occupied slots in order.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> + Clone {
        (0..).zip(&self.slots).filter_map(|(index, slot)| Some((index, slot.value.as_ref()?)))
    }

    /// Becomes the same as a pool of the same capacity, without allocating.
    pub fn copy_from(&mut self, other: &Self)
    where
        T: Clone,
    {
        self.slots.clone_from(&other.slots);
        self.free.clone_from(&other.free);
        self.len = other.len;
        self.free_checksum.mark_all();
        self.checksum.mark_all();
    }

    /// The slots in runs of `length`, for several threads to change. The caller must then mark those
    /// that it changed in [`checksum`](Self::checksum).
    pub fn runs_mut(
        &mut self,
        length: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = Option<&mut T>> + Send>
    where
        T: Send,
    {
        self.slots.chunks_mut(length).map(|run| run.iter_mut().map(|slot| slot.value.as_mut()))
    }

    /// A checksum of the order of the free slots, which decides the ids to come.
    pub fn checksum_of_free_slots(&mut self) -> u64 {
        let add = |sum: Checksum, at: u32| sum.word(self.free[at as usize].into());
        self.free_checksum.update(self.free.len() as u32, add)
    }

    /// Mixes a slot into a checksum, in its stored form.
    #[inline]
    pub fn add_slot_to(&self, sum: Checksum, index: u32) -> Checksum
    where
        T: Storable,
    {
        let Slot { generation, value } = &self.slots[index as usize];
        sum.value(&(generation, value.as_ref().map(T::to_stored)))
    }

    /// Every slot that was ever used: its generation, and what it holds.
    pub(crate) fn slots(&self) -> impl Iterator<Item = (u32, Option<&T>)> + Clone {
        self.slots.iter().map(|slot| (slot.generation, slot.value.as_ref()))
    }

    /// The slots that will be reused, last first.
    pub(crate) fn free_slots(&self) -> &[u32] {
        &self.free
    }

    /// Appends a slot from a file.
    pub(crate) fn restore_slot(&mut self, generation: u32, value: Option<T>) -> Result<()> {
        self.len += u32::from(value.is_some());
        self.slots.push(Slot { generation, value });
        ensure(generation > 0, "an id has generation 0")
    }

    /// Takes the [free slots](Self::free_slots) from a file, once all slots are restored.
    pub(crate) fn restore_free_slots(&mut self, free: &[u32]) -> Result<()> {
        self.free.extend(free);
        let mut sorted = free.to_vec();
        sorted.sort_unstable();
        let reusable = (0..)
            .zip(&self.slots)
            .filter(|(_, slot)| slot.value.is_none() && slot.generation < u32::MAX);
        ensure(
            reusable.map(|(index, _): (u32, _)| index).eq(sorted),
            "a pool's free slots are not its empty ones",
        )
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    fn index(&self, index: u32) -> &T {
        self.get(index).expect("links lead to occupied slots")
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    fn index_mut(&mut self, index: u32) -> &mut T {
        self.checksum.mark(index);
        self.slots[index as usize].value.as_mut().expect("links lead to occupied slots")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reused_slot_does_not_answer_to_the_old_key() {
        let mut arena = Arena::new(1).unwrap();
        let old = arena.insert('a');
        arena.remove(old.index);
        let new = arena.insert('b');
        assert_eq!((arena.resolve(old), arena.resolve(new), arena.room()), (None, Some(0), 0));
    }

    #[test]
    fn a_slot_is_retired_at_its_last_generation() {
        let mut arena = Arena::new(2).unwrap();
        arena.insert('a');
        arena.slots[0].generation = u32::MAX;
        arena.remove(0);
        assert_eq!((arena.insert('b').index, arena.room()), (1, 0));
    }
}
