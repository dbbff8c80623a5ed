//! Random numbers from a counter, so that no draw can shift another's.

use crate::digest::Digest;

/// A short stream of draws that depends only on its keys.
#[derive(Clone, Debug)]
pub struct Random {
    key: Digest,
    counter: u64,
}

impl Random {
    /// The stream for one `purpose` of one `subject`, such as a shard's id.
    #[inline]
    pub fn new(seed: u64, subject: u64, purpose: u64) -> Self {
        Self { key: Digest::default().word(seed).word(subject).word(purpose), counter: 0 }
    }

    /// 32 random bits.
    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.counter += 1;
        (self.key.word(self.counter).finish() >> 32) as u32
    }

    /// At least 0, and less than 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// Four draws for the cost of one, as [`unit`](Self::unit) but with only 16 bits each.
    #[inline]
    pub fn rough_units(&mut self) -> [f32; 4] {
        self.counter += 1;
        let bits = self.key.word(self.counter).finish();
        [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as u16) / (1 << 16) as f32)
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// Evenly between the two bounds.
    pub fn between(&mut self, [least, most]: [f32; 2]) -> f32 {
        least + (most - least) * self.unit()
    }

    /// A whole number between the two bounds, both included.
    pub fn count(&mut self, [least, most]: [u32; 2]) -> u32 {
        least + (((u64::from(most - least) + 1) * u64::from(self.bits())) >> 32) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn first_draws_of_neighbouring_subjects_are_even() {
        let mut bins = [0; 10];
        for subject in 0..100_000 {
            bins[Random::new(1, subject, 0).count([0, 9]) as usize] += 1;
        }
        assert!(bins.iter().all(|count| (9_600..10_400).contains(count)), "{bins:?}");
    }
}
