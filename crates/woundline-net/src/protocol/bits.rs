//! Numbers packed into bits, lowest bit first, for the messages whose figures are mostly small.

use woundline_core::{
    Result,
    codec::{corrupt, ensure},
};

/// Maps 0, -1, 1, -2 and so on to 0, 1, 2, 3.
pub(crate) fn zigzag(value: i64) -> u64 {
    (value << 1 ^ value >> 63) as u64
}

pub(crate) fn unzigzag(value: u64) -> i64 {
    (value >> 1) as i64 ^ -((value & 1) as i64)
}

/// Rounds to the nearest whole number.
pub(crate) fn round(value: f64) -> i64 {
    (value + 0.5_f64.copysign(value)) as i64
}

/// The bits that [`BitWriter::unsigned`] takes.
pub(crate) fn unsigned_bits(value: u64, order: u32) -> u32 {
    2 * (value >> order).checked_add(1).map_or(64, u64::ilog2) + 1 + order
}

#[derive(Default)]
pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    tail: Tail,
}

/// The bits that have yet to fill four bytes.
#[derive(Clone, Copy, Default)]
struct Tail {
    bits: u64,
    count: u32,
}

impl BitWriter {
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), tail: Tail::default() }
    }

    /// `value` has no more than `count` bits, which are at most 32.
    #[inline]
    fn put(&mut self, value: u64, count: u32) {
        let tail = &mut self.tail;
        (tail.bits, tail.count) = (tail.bits | value << tail.count, tail.count + count);
        if tail.count >= 32 {
            self.bytes.extend((tail.bits as u32).to_le_bytes());
            (tail.bits, tail.count) = (tail.bits >> 32, tail.count - 32);
        }
    }

    /// The low `count` bits of a value.
    #[inline]
    pub(crate) fn bits(&mut self, value: u64, count: u32) {
        let low = count.min(32);
        self.put(value & ((1 << low) - 1), low);
        if count > low {
            self.put(value >> 32 & ((1 << (count - low)) - 1), count - low);
        }
    }

    #[inline]
    pub(crate) fn flag(&mut self, is_set: bool) {
        self.put(is_set.into(), 1);
    }

    /// An exponential Golomb code. A value below 2 to the power of `order` takes `order + 1` bits,
    /// and each doubling two more.
    #[inline]
    pub(crate) fn unsigned(&mut self, value: u64, order: u32) {
        if value < 1 << 14 {
            let high = (value >> order) + 1;
            let (length, low) = (high.ilog2(), value & ((1 << order) - 1));
            let rest = (high ^ 1 << length) | low << length;
            return self.put((rest << 1 | 1) << length, 2 * length + 1 + order);
        }
        self.large(value, order);
    }

    #[cold]
    fn large(&mut self, value: u64, order: u32) {
        let high = u128::from(value >> order) + 1;
        self.bits(0, high.ilog2());
        self.flag(true);
        self.bits(high as u64, high.ilog2());
        self.bits(value, order);
    }

    #[inline]
    pub(crate) fn signed(&mut self, value: i64, order: u32) {
        self.unsigned(zigzag(value), order);
    }

    #[inline]
    pub(crate) fn append(&mut self, other: &Self) {
        let (words, _) = other.bytes.as_chunks::<4>();
        words.iter().for_each(|word| self.put(u32::from_le_bytes(*word).into(), 32));
        self.put(other.tail.bits, other.tail.count);
    }

    /// How many bytes it would give.
    pub(crate) fn len(&self) -> usize {
        self.bytes.len() + self.tail.count.div_ceil(8) as usize
    }

    /// Its bytes, with zeros to fill the last.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        let length = self.tail.count.div_ceil(8) as usize;
        self.bytes.extend(&self.tail.bits.to_le_bytes()[..length]);
        self.bytes
    }
}

/// Reads what a [`BitWriter`] wrote. The bytes are not trusted.
pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    read: usize,
}

impl<'a> BitReader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, read: 0 }
    }

    pub(crate) fn flag(&mut self) -> Result<bool> {
        let byte = self.bytes.get(self.read / 8);
        let byte = byte.ok_or_else(|| corrupt("it ends in the middle of a value"))?;
        self.read += 1;
        Ok(byte >> ((self.read - 1) % 8) & 1 == 1)
    }

    pub(crate) fn bits(&mut self, count: u32) -> Result<u64> {
        (0..count).try_fold(0, |value, place| Ok(value | u64::from(self.flag()?) << place))
    }

    pub(crate) fn unsigned(&mut self, order: u32) -> Result<u64> {
        let mut length = 0;
        while !self.flag()? {
            length += 1;
            ensure(length <= 64, "it holds a number that is too large")?;
        }
        let high = (1_u128 << length | u128::from(self.bits(length)?)) - 1;
        Ok((high as u64) << order | self.bits(order)?)
    }

    pub(crate) fn signed(&mut self, order: u32) -> Result<i64> {
        self.unsigned(order).map(unzigzag)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_size_come_back_in_the_bits_that_were_counted() {
        let values = (0..64).flat_map(|bit| [1 << bit, (1 << bit) - 1]).chain([u64::MAX]);
        for order in [0, 1, 7] {
            let mut out = BitWriter::default();
            values.clone().for_each(|value| out.unsigned(value, order));
            let bits: u32 = values.clone().map(|value| unsigned_bits(value, order)).sum();
            let bytes = out.finish();
            assert_eq!(bytes.len(), bits.div_ceil(8) as usize);
            let mut input = BitReader::new(&bytes);
            values.clone().for_each(|value| assert_eq!(input.unsigned(order).unwrap(), value));
        }
        assert!([i64::MIN, -1, 0, i64::MAX].iter().all(|it| unzigzag(zigzag(*it)) == *it));
    }
}
