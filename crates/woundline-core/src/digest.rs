//! Hashes of state that are the same on every platform. They detect accidents, not forgeries.

use serde::Serialize;

/// A running 64-bit hash. Sums of finished digests hash a set regardless of its order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Digest(u64);

impl Digest {
    /// Mixes in one word, with SplitMix64's mixing function.
    #[inline]
    #[must_use]
    pub fn word(self, word: u64) -> Self {
        let mut z = (self.0 ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
        z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(z ^ (z >> 31))
    }

    /// Mixes in each serialised field of `value`. State is hashed in [stored form](crate::format).
    /// Postcard's encoding does not depend on the width or byte order of the machine.
    #[must_use]
    pub fn value<T: Serialize + ?Sized>(self, value: &T) -> Self {
        postcard::serialize_with_flavor(value, Sink { digest: self, word: 0, bytes: 0 })
            .expect("state has only sized sequences, and the sink cannot fail")
    }

    /// The hash so far.
    #[inline]
    pub fn finish(self) -> u64 {
        self.0
    }
}

/// Feeds a digest with each eight bytes of a stream, first byte highest.
struct Sink {
    digest: Digest,
    /// The last eight bytes.
    word: u64,
    bytes: u64,
}

impl postcard::ser_flavors::Flavor for Sink {
    type Output = Digest;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.word = self.word << 8 | u64::from(byte);
        self.bytes += 1;
        if self.bytes.is_multiple_of(8) {
            self.digest = self.digest.word(self.word);
        }
        Ok(())
    }

    /// The same as pushing each byte, but a float costs one step.
    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        for chunk in bytes.chunks(8) {
            let new = chunk.iter().fold(0, |word, byte| word << 8 | u64::from(*byte));
            let both = u128::from(self.word) << (8 * chunk.len()) | u128::from(new);
            if let Some(spare) = (self.bytes % 8 + chunk.len() as u64).checked_sub(8) {
                self.digest = self.digest.word((both >> (8 * spare)) as u64);
            }
            (self.word, self.bytes) = (both as u64, self.bytes + chunk.len() as u64);
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Digest> {
        Ok(self.digest.word(self.word).word(self.bytes))
    }
}
