//! Hashes of the pool. Each sums those of its shards, so that their order in the columns does not matter.

use std::ops::Range;

use woundline_core::{checksum::Checksum, math::vec3};

use super::Pool;
use crate::shards::Shard;

impl Pool {
    pub(crate) fn digest(&self) -> [u64; 4] {
        let flying = self.sum(self.flying(), Shard::digest);
        [flying, self.digest_of_resting(), self.evicted, self.refused]
    }

    pub(crate) fn checksum(&mut self) -> u64 {
        self.keep_resting_digest();
        let flying = self.sum(self.flying(), Shard::checksum);
        let all = [flying, self.digest_of_resting(), self.evicted, self.refused];
        Checksum::default().value(&all).finish()
    }

    /// From now on, hashing takes no time for a resting shard, and coming to rest a little more.
    pub(crate) fn keep_resting_digest(&mut self) {
        self.resting_digest = Some(self.digest_of_resting());
    }

    /// Call with each shard that comes to rest, and with a `sign` of -1 for each that stops resting.
    #[inline]
    pub(super) fn count_resting(&mut self, shard: &Shard, sign: i64) {
        if let Some(sum) = &mut self.resting_digest {
            *sum = sum.wrapping_add(shard.digest().wrapping_mul(sign as u64));
        }
    }

    pub(super) fn digest_of_resting(&self) -> u64 {
        self.resting_digest.unwrap_or_else(|| self.sum(self.resting(), Shard::digest))
    }

    #[inline]
    fn sum(&self, indices: Range<u32>, of: impl Fn(&Shard) -> u64) -> u64 {
        let span = indices.start as usize..indices.end as usize;
        let [x, y, vx, vy] =
            [&self.x, &self.y, &self.vx, &self.vy].map(|column| &column[span.clone()]);
        let [z, vz] =
            [&self.z, &self.vz].map(|column| column.get(span.clone()).unwrap_or_default());
        let (since, data) = (&self.since[span.clone()], &self.data[span]);
        (0..data.len()).fold(0, |sum: u64, at| {
            let position = vec3(x[at], y[at], z.get(at).copied().unwrap_or(0.0));
            let velocity = vec3(vx[at], vy[at], vz.get(at).copied().unwrap_or(0.0));
            sum.wrapping_add(of(&Shard { position, velocity, since: since[at], data: data[at] }))
        })
    }
}
