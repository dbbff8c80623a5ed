//! Finding the chunks and shards in which a replica has gone wrong, and replacing those alone.

use serde::{Deserialize, Serialize};
use woundline_core::{Result, digest::Digest};

use crate::{Ballistics, save::Counters, shard::Shard, terrain::Runs};

/// A larger map has several chunks to a region, which keeps a survey within 17 KiB.
const MOST_REGIONS: usize = 4096;
const BUCKETS: usize = 256;

/// A short hash of each region of the map, and of each bucket of shards.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Survey {
    regions: Vec<[u8; 4]>,
    buckets: Vec<[u8; 4]>,
}

/// One bit for each region and each bucket, set where two surveys differ.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wanted {
    regions: Vec<u8>,
    buckets: Vec<u8>,
}

/// What was wanted, as it is now.
#[derive(Clone, Serialize, Deserialize)]
pub struct Patch {
    counters: Counters,
    chunks: Vec<Runs>,
    buckets: Vec<u8>,
    shards: Vec<(Shard, bool)>,
}

impl Patch {
    /// How many chunks and shards it holds.
    pub fn size(&self) -> (usize, usize) {
        (self.chunks.len(), self.shards.len())
    }
}

impl std::fmt::Debug for Patch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Patch").field(&self.size()).finish()
    }
}

fn bucket(shard: &Shard) -> usize {
    (Digest::default().word(shard.record.id).finish() % BUCKETS as u64) as usize
}

fn short(digest: u64) -> [u8; 4] {
    (digest as u32).to_le_bytes()
}

fn is_set(bits: &[u8], index: usize) -> bool {
    bits.get(index / 8).is_some_and(|byte| byte >> (index % 8) & 1 == 1)
}

fn differing(ours: &[[u8; 4]], theirs: &[[u8; 4]]) -> Vec<u8> {
    let mut bits = vec![0; ours.len().div_ceil(8)];
    for (index, digest) in ours.iter().enumerate() {
        bits[index / 8] |= u8::from(theirs.get(index) != Some(digest)) << (index % 8);
    }
    bits
}

impl Ballistics {
    /// Of all the state that a replica shares.
    pub fn checksum(&self) -> [u8; 4] {
        short(Digest::default().value(&(self.counters(), self.digests())).finish())
    }

    /// The same in pieces.
    pub fn survey(&self) -> Survey {
        let mut buckets = [0_u64; BUCKETS];
        for (shard, rests) in self.pool.all() {
            let sum = &mut buckets[bucket(&shard)];
            *sum = sum.wrapping_add(shard.digest() ^ u64::from(rests));
        }
        let regions = self.terrain.chunk_digests().chunks(self.chunks_in_a_region());
        let regions = regions
            .map(|chunks| short(chunks.iter().fold(0, |sum: u64, chunk| sum.wrapping_add(*chunk))));
        Survey { regions: regions.collect(), buckets: buckets.map(short).into() }
    }

    /// Compares the original's survey of this same moment.
    pub fn compare(&self, theirs: &Survey) -> Wanted {
        let ours = self.survey();
        Wanted {
            regions: differing(&ours.regions, &theirs.regions),
            buckets: differing(&ours.buckets, &theirs.buckets),
        }
    }

    /// Gathers what a replica wants.
    pub fn patch(&self, wanted: &Wanted) -> Patch {
        let chunks = (0..self.terrain.chunks().count)
            .filter(|chunk| is_set(&wanted.regions, *chunk as usize / self.chunks_in_a_region()));
        Patch {
            counters: self.counters(),
            chunks: chunks.map(|chunk| self.terrain.runs(self.terrain.chunk_rect(chunk))).collect(),
            buckets: wanted.buckets.clone(),
            shards: self
                .pool
                .all()
                .filter(|(shard, _)| is_set(&wanted.buckets, bucket(shard)))
                .collect(),
        }
    }

    /// Replaces what the patch covers. After an error, the replica needs a snapshot.
    pub fn mend(&mut self, patch: &Patch) -> Result<()> {
        patch.chunks.iter().try_for_each(|runs| self.terrain.overwrite(runs))?;
        let kept = self.pool.all().filter(|(shard, _)| !is_set(&patch.buckets, bucket(shard)));
        self.replace_shards(patch.counters, kept.chain(patch.shards.iter().copied()).collect())
    }

    fn chunks_in_a_region(&self) -> usize {
        self.terrain.chunk_digests().len().div_ceil(MOST_REGIONS)
    }
}
