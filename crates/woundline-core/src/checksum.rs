//! The checksums that a replay holds for each tick. Unlike a [`Digest`] of the whole state, they
//! cost time only for what the tick has written.

use serde::Serialize;

use crate::{
    digest::Digest,
    format::{Storable, is_neutral},
    scalars::{self, Visitor},
};

/// A quick hash of one value. A change to any one number in it always shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checksum(u64);

impl Checksum {
    /// Mixes in one word. The multiplication does not wait for the words before it.
    #[inline]
    #[must_use]
    pub fn word(self, word: u64) -> Self {
        Self(self.0.rotate_left(23).wrapping_add(word.wrapping_mul(0x9E37_79B9_7F4A_7C15)))
    }

    /// Mixes in each serialised field of `value`.
    #[inline]
    #[must_use]
    pub fn value<T: Serialize + ?Sized>(mut self, value: &T) -> Self {
        scalars::visit(value, &mut self);
        self
    }

    /// Mixes in a field that has a section of its own, and is stored only when it is not idle.
    #[inline]
    #[must_use]
    pub fn extra<T: Storable + Default + PartialEq>(self, value: &T) -> Self {
        if is_neutral(value) { self.word(0) } else { self.word(1).value(&value.to_stored()) }
    }

    /// The hash so far. Sums of these hash a set regardless of its order.
    #[inline]
    pub fn finish(self) -> u64 {
        Digest::default().word(self.0).finish()
    }
}

impl Visitor for Checksum {
    #[inline]
    fn integer(&mut self, value: u64) {
        *self = self.word(value);
    }

    #[inline]
    fn float(&mut self, value: f64) {
        *self = self.word(value.to_bits());
    }
}

/// The sum of the checksums of a table's entries, kept up to date by hashing only those that have
/// been written. It is a cache: the sum depends on nothing but the entries. Until the first
/// [`update`](Self::update) it holds no memory.
#[derive(Debug, Default)]
pub struct TableChecksum {
    /// A bit for each entry.
    written: Vec<u64>,
    entries: Vec<u32>,
    sum: u32,
}

impl TableChecksum {
    /// Call when an entry may have changed. One that is past the end of the last update needs no call.
    #[inline]
    pub fn mark(&mut self, index: u32) {
        if let Some(bits) = self.written.get_mut(index as usize / 64) {
            *bits |= 1 << (index % 64);
        }
    }

    /// Call when any entry may have changed.
    pub fn mark_all(&mut self) {
        self.written.clear();
        self.entries.clear();
        self.sum = 0;
    }

    /// The sum for a table of `count` entries. `add` mixes the entry at an index into a checksum.
    #[inline]
    pub fn update(&mut self, count: u32, add: impl Fn(Checksum, u32) -> Checksum) -> u64 {
        let known = self.entries.len() as u32;
        if count != known {
            let gone = self.entries.iter().skip(count as usize);
            self.sum = gone.fold(self.sum, |sum, entry| sum.wrapping_sub(*entry));
            self.entries.resize(count as usize, 0);
            self.written.resize(count.div_ceil(64) as usize, 0);
            (known..count).for_each(|index| self.mark(index));
        }
        if self.written.iter().fold(0, |any, bits| any | bits) == 0 {
            return self.sum.into();
        }
        for (first, bits) in (0..).step_by(64).zip(&mut self.written) {
            while *bits != 0 {
                let index: u32 = first + bits.trailing_zeros();
                *bits &= *bits - 1;
                let Some(entry) = self.entries.get_mut(index as usize) else { continue };
                let new = add(Checksum::default().word(index.into()), index).finish() as u32;
                self.sum = self.sum.wrapping_add(new).wrapping_sub(std::mem::replace(entry, new));
            }
        }
        self.sum.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn every_bit_of_every_field_shows() {
        let of = |value: &(u8, Option<f32>, [f64; 70], &str)| {
            let (byte, float, floats, text) = value;
            Checksum::default().value(&(byte, float, floats.as_slice(), text)).finish() as u32
        };
        let plain = (0, Some(0.0), [0.0; 70], "ab");
        let mut all =
            vec![of(&plain), of(&(0, None, plain.2, "ab")), of(&(0, plain.1, plain.2, "ba"))];
        all.push(of(&(1, Some(-0.0), plain.2, "ab")));
        for bit in 0..64 {
            let mut other = plain;
            other.2[69] = f64::from_bits(1 << bit);
            all.push(of(&other));
        }
        let count = all.len();
        all.sort_unstable();
        all.dedup();
        assert_eq!(all.len(), count);
    }

    #[test]
    fn a_table_kept_up_to_date_has_the_sum_of_a_new_one() {
        let (mut random, mut table, mut kept) =
            (Random::new(1, 0, 0), vec![0], TableChecksum::default());
        for round in 0..300 {
            for _ in 0..random.count([0, 3]) {
                table.push(random.bits().into());
                let index = random.count([0, table.len() as u32 - 1]);
                table[index as usize] += 1;
                kept.mark(index);
            }
            if round == 200 {
                table.truncate(70);
                kept.mark(70);
            } else if round == 250 {
                table.reverse();
                kept.mark_all();
            }
            let add = |sum: Checksum, index: u32| sum.word(table[index as usize]);
            let count = table.len() as u32;
            assert_eq!(kept.update(count, add), TableChecksum::default().update(count, add));
        }
    }
}
