//! Finding the chunks and shards in which a replica has diverged, and replacing only those.

use serde::{Deserialize, Serialize};
use woundline_core::{Result, digest::Digest};

use super::BallisticsReplica;
use crate::{
    ballistics::Ballistics,
    level::BrickRuns,
    missiles::Missiles,
    save::{Counters, replace_missiles, replace_shards},
    shards::Shard,
    state::State,
    terrain::TileRuns,
};

/// A larger map has several chunks to a region, which keeps the hashes within 17 KiB.
const MAX_REGIONS: u32 = 4096;
const BUCKETS: usize = 256;

/// A short hash of each region of the map, and of each bucket of shards.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StateHashes {
    regions: Vec<[u8; 4]>,
    buckets: Vec<[u8; 4]>,
}

/// One bit for each region and each bucket, set where the replica's hash is not the server's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RepairRequest {
    regions: Vec<u8>,
    buckets: Vec<u8>,
}

/// The chunks and shards that a replica asked for, as the server has them now.
#[derive(Clone, Serialize, Deserialize)]
pub struct Patch {
    counters: Counters,
    chunks: Vec<TileRuns>,
    bricks: Vec<BrickRuns>,
    buckets: Vec<u8>,
    shards: Vec<(Shard, bool)>,
    /// All of them, since they are few and soon gone.
    missiles: Missiles,
}

impl Patch {
    /// Gathers what a replica has asked for.
    pub fn new(server: &Ballistics, request: &RepairRequest) -> Self {
        let State { terrain, level, pool, .. } = &server.state;
        let (count, per_region) = count_chunks(&server.state);
        let wanted =
            (0..count).filter(|chunk| is_set(&request.regions, (*chunk / per_region) as usize));
        let (chunks, bricks) = match level {
            Some(level) => (Vec::new(), wanted.map(|brick| level.voxels.runs(brick)).collect()),
            None => {
                (wanted.map(|chunk| terrain.runs(terrain.chunk_rect(chunk))).collect(), Vec::new())
            }
        };
        let shards = pool.all().filter(|(shard, _)| is_set(&request.buckets, bucket(shard)));
        Self {
            counters: Counters::of(&server.state),
            chunks,
            bricks,
            buckets: request.buckets.clone(),
            shards: shards.collect(),
            missiles: server.state.missiles.clone(),
        }
    }

    /// How many chunks and shards it holds.
    pub fn size(&self) -> (usize, usize) {
        (self.chunks.len() + self.bricks.len(), self.shards.len())
    }
}

impl std::fmt::Debug for Patch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Patch").field(&self.size()).finish()
    }
}

fn bucket(shard: &Shard) -> usize {
    (Digest::default().word(shard.data.id).finish() % BUCKETS as u64) as usize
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

/// How many chunks of tiles or bricks of voxels there are, and how many make a region.
fn count_chunks(state: &State) -> (u32, u32) {
    let count = state
        .level
        .as_ref()
        .map_or(state.terrain.chunks().count, |level| level.voxels.brick_count());
    (count, count.div_ceil(MAX_REGIONS).max(1))
}

/// A short hash of all the state that a replica shares with the server.
pub fn checksum(ballistics: &Ballistics) -> [u8; 4] {
    short(
        Digest::default().value(&(Counters::of(&ballistics.state), ballistics.digests())).finish(),
    )
}

/// What a network diagnosis compares.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StateSummary {
    /// A hash of the tiles.
    pub terrain: u64,
    /// A hash of the shards.
    pub shards: u64,
    /// How many shards there are.
    pub shard_count: u32,
}

impl StateSummary {
    /// Summarises the server's state.
    pub fn of(ballistics: &Ballistics) -> Self {
        let [terrain, shards] = ballistics.digests();
        Self { terrain, shards, shard_count: ballistics.state.pool.len() }
    }
}

impl StateHashes {
    /// Hashes the state in pieces.
    pub fn of(ballistics: &Ballistics) -> Self {
        let mut buckets = [0_u64; BUCKETS];
        for (shard, rests) in ballistics.state.pool.all() {
            let sum = &mut buckets[bucket(&shard)];
            *sum = sum.wrapping_add(shard.digest() ^ u64::from(rests));
        }
        let (state, (count, per_region)) = (&ballistics.state, count_chunks(&ballistics.state));
        let digest = |chunk: u32| match &state.level {
            Some(level) => level.voxels.brick_digest(chunk),
            None => state.terrain.chunk_digests()[chunk as usize],
        };
        let sum = |first: u32| {
            (first..count.min(first + per_region)).map(digest).fold(0, u64::wrapping_add)
        };
        let regions = (0..count).step_by(per_region as usize).map(sum);
        Self { regions: regions.map(short).collect(), buckets: buckets.map(short).into() }
    }
}

impl BallisticsReplica {
    /// Its count includes the shards that it has removed and the server has not.
    pub fn summary(&self) -> StateSummary {
        let own = StateSummary::of(&self.inner);
        StateSummary { shard_count: own.shard_count + self.removed.len() as u32, ..own }
    }

    /// Compares its state with the server's hashes of the same moment.
    pub fn compare(&self, theirs: &StateHashes) -> RepairRequest {
        let ours = StateHashes::of(&self.inner);
        RepairRequest {
            regions: differing(&ours.regions, &theirs.regions),
            buckets: differing(&ours.buckets, &theirs.buckets),
        }
    }

    /// Replaces what the patch covers. After an error, the replica needs a snapshot.
    pub fn apply_patch(&mut self, patch: &Patch) -> Result<()> {
        let state = &mut self.inner.state;
        match &mut state.level {
            Some(level) => {
                patch.bricks.iter().try_for_each(|brick| level.overwrite(brick).map(drop))?
            }
            None => patch.chunks.iter().try_for_each(|runs| state.terrain.overwrite(runs))?,
        }
        let kept = state.pool.all().filter(|(shard, _)| !is_set(&patch.buckets, bucket(shard)));
        let shards = kept.chain(patch.shards.iter().copied()).collect();
        self.removed.clear();
        replace_missiles(&self.inner.config, state, &patch.missiles)?;
        replace_shards(&self.inner.config, state, patch.counters, shards)
    }
}
