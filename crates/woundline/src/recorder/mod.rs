//! Recording a replay.

mod blocks;
pub(crate) mod stored;

use std::collections::BTreeSet;

use blocks::{Block, Blocks};
use stored::{Spawned, entries_of};
use woundline_ballistics::{self as ballistics, Ballistics, LevelInput, Mesh};
use woundline_body::Bodies;
use woundline_core::{
    Result,
    checksum::Checksum,
    codec::Writer,
    format::{Storable, v1::Changes, v2::Entry},
};

use crate::{
    SIMULATION_VERSION,
    input::Input,
    save::{HalfWritten, write_state},
    state::State,
};

/// A minute at 60 Hz.
const TICKS_BETWEEN_KEYFRAMES: u64 = 3600;

/// A block ends after a second of ticks, or sooner if its entries reach this size.
const BLOCK_BYTES: usize = 128 << 10;

/// With more resting shards than this, a keyframe is left out if they are all that has changed.
const MANY_SHARDS: u32 = 10_000;

/// The digests of the terrain, shards, shapes, bodies and rigs, in that order.
pub(crate) type Digests = [[u8; 4]; 5];
const SHARDS: u8 = 1;

pub(crate) struct Recorder {
    blocks: Blocks,
    /// The block that is being filled.
    entries: Writer,
    digests: Digests,
    /// Whether the file already shows that `begin_step` has run in this tick.
    begun: bool,
    ticks: u64,
    /// The count of ticks at the last flush.
    flushed_at: u64,
    /// Whether anything has happened since the last keyframe, apart from resting shards expiring.
    is_busy: bool,
    /// The digests of the meshes that the file holds.
    meshes: BTreeSet<u64>,
    spawned: Spawned,
}

impl Recorder {
    pub(crate) fn start(state: &State) -> Result<Self> {
        let mut recorder = Self {
            blocks: Blocks::new(),
            entries: Writer::default(),
            digests: Digests::default(),
            begun: state.mid_step,
            ticks: 0,
            flushed_at: 0,
            is_busy: true,
            meshes: BTreeSet::new(),
            spawned: Spawned::default(),
        };
        recorder.put(&Entry::Start(SIMULATION_VERSION));
        state.meshes().iter().for_each(|mesh| recorder.put_mesh(mesh));
        recorder.put(&Entry::Load);
        recorder.flush();
        recorder.blocks.packer.block(&write_state(state)?, state.settings.world.max_save_mib)?;
        Ok(recorder)
    }

    pub(crate) fn record_input(&mut self, input: Input<'_>, mid_step: bool) {
        self.catch_up(mid_step);
        self.is_busy = true;
        if let Input::Ballistics(ballistics::Input::Level(LevelInput::AddMesh(added))) = &input {
            added.mesh.iter().for_each(|mesh| self.put_mesh(mesh));
        }
        entries_of(input, &mut self.spawned).for_each(|entry| self.put(&entry));
    }

    fn put_mesh(&mut self, mesh: &Mesh) {
        if self.meshes.insert(mesh.digest()) {
            self.put(&Entry::Mesh(mesh.to_stored()));
        }
    }

    pub(crate) fn record_step(&mut self, state: &mut State) {
        let changes = self.changes(state);
        let shards = state.ballistics.as_ref().map(Ballistics::shard_counts).unwrap_or_default();
        let has_changed = changes.iter().any(|(place, _)| *place != SHARDS);
        self.is_busy |= has_changed || shards.flying > 0;
        self.put(&Entry::Step(changes));
        (self.begun, self.ticks) = (false, self.ticks + 1);

        let a_second = state.settings.tick_rate() as u64;
        // A replay plays without a keyframe, so one that cannot be written is left out.
        if self.ticks.is_multiple_of(TICKS_BETWEEN_KEYFRAMES)
            && (std::mem::take(&mut self.is_busy) || shards.debris + shards.stuck <= MANY_SHARDS)
            && let Ok(half) = HalfWritten::of(state)
        {
            return self.add_state(&Entry::Keyframe, Block::Keyframe(half, a_second as usize / 2));
        }
        if self.ticks.is_multiple_of(a_second) {
            self.end_block();
        }
        self.blocks.compress_a_piece();
    }

    pub(crate) fn record_replacement(&mut self, state: &State) {
        state.meshes().iter().for_each(|mesh| self.put_mesh(mesh));
        self.add_state(&Entry::Load, write_state(state).map_or_else(Block::Failed, Block::Whole));
        self.blocks.compress(usize::MAX);
        self.begun = state.mid_step;
    }

    /// All that came before a failure is handed over first.
    pub(crate) fn drain(&mut self) -> Result<Vec<u8>> {
        let bytes = std::mem::take(&mut self.blocks.packer.bytes);
        self.blocks.failure.clone().filter(|_| bytes.is_empty()).map_or(Ok(bytes), Err)
    }

    pub(crate) fn finish(mut self, state: &mut State) -> Result<Vec<u8>> {
        self.catch_up(state.mid_step);
        let changes = self.changes(state);
        self.put(&Entry::End(changes));
        self.end_block();
        self.blocks.compress(usize::MAX);
        self.blocks.failure.map_or_else(|| Ok(self.blocks.packer.finish()), Err)
    }

    /// Ends the block. If no tick has run since the last call, it also finishes compressing a keyframe.
    pub(crate) fn flush(&mut self) {
        self.end_block();
        if std::mem::replace(&mut self.flushed_at, self.ticks) == self.ticks {
            self.blocks.compress(usize::MAX);
        }
    }

    fn catch_up(&mut self, mid_step: bool) {
        if mid_step && !std::mem::replace(&mut self.begun, true) {
            self.put(&Entry::Begin);
        }
    }

    fn put(&mut self, entry: &Entry) {
        self.entries.put(entry);
        if self.entries.bytes.len() >= BLOCK_BYTES {
            self.end_block();
        }
    }

    /// It compresses as much as it adds, so that what waits never grows.
    fn end_block(&mut self) {
        let entries = std::mem::take(&mut self.entries.bytes);
        if let length @ 1.. = entries.len() {
            self.blocks.waiting.push_back(Block::Whole(entries));
            self.blocks.compress(length);
        }
    }

    fn add_state(&mut self, entry: &Entry, block: Block) {
        self.put(entry);
        self.end_block();
        self.blocks.waiting.push_back(block);
    }

    fn changes(&mut self, state: &mut State) -> Changes {
        let before = std::mem::replace(&mut self.digests, digests(state));
        (0..)
            .zip(self.digests)
            .filter(|(place, digest)| before[usize::from(*place)] != *digest)
            .collect()
    }
}

pub(crate) fn digests(state: &mut State) -> Digests {
    let [terrain, shards, shapes] = state.ballistics.as_mut().map_or([0; 3], Ballistics::checksums);
    let bodies = state.bodies.as_mut().map_or(0, Bodies::checksum);
    let rigs = Checksum::default().word(state.rigs.checksum()).value(&state.places).finish();
    [terrain, shards, shapes, bodies, rigs].map(|digest| (digest as u32).to_le_bytes())
}
