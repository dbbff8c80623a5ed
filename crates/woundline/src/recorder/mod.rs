//! Recording a replay.

pub(crate) mod stored;

use std::collections::BTreeSet;

use stored::entries_of;
use woundline_ballistics::{self as ballistics, LevelInput, Mesh};
use woundline_core::{
    Error, Result,
    codec::Writer,
    container::{Kind, NEWEST_VERSION, Packer},
    digest::Digest,
    format::{Storable, v1::Changes, v2::Entry},
};

use crate::{SIMULATION_VERSION, input::Input, save::write_state, state::State};

/// A minute at 60 Hz.
const TICKS_BETWEEN_KEYFRAMES: u64 = 3600;
/// A block ends after a second of ticks, or sooner if its entries reach this size.
const BLOCK_BYTES: usize = 256 << 10;

/// The most that a block's length can state. `world.max_save_mib` holds only for the first state:
/// later, a block that its reader refuses is better than none.
const MAX_BLOCK_MIB: u32 = 4000;

/// The digests of the terrain, shards, shapes, bodies and rigs, in that order.
pub(crate) type Digests = [[u8; 4]; 5];

pub(crate) struct Recorder {
    packer: Packer,
    entries: Writer,
    digests: Digests,
    /// Whether the file already shows that `begin_step` has run in this tick.
    begun: bool,
    ticks: u64,
    /// The digests of the meshes that the file holds.
    meshes: BTreeSet<u64>,
    /// The first error. A step cannot return it, so `drain` and `finish` do.
    failure: Option<Error>,
}

impl Recorder {
    pub(crate) fn start(state: &State) -> Result<Self> {
        let mut recorder = Self {
            packer: Packer::new(Kind::Replay, NEWEST_VERSION),
            entries: Writer::default(),
            digests: Digests::default(),
            begun: false,
            ticks: 0,
            meshes: BTreeSet::new(),
            failure: None,
        };
        recorder.put(&Entry::Start(SIMULATION_VERSION));
        state.meshes().iter().for_each(|mesh| recorder.put_mesh(mesh));
        recorder.put(&Entry::Load);
        recorder.flush();
        recorder.packer.block(&write_state(state)?, state.settings.world.max_save_mib)?;
        recorder.begun = state.mid_step;
        Ok(recorder)
    }

    pub(crate) fn record_input(&mut self, input: Input<'_>, mid_step: bool) {
        self.catch_up(mid_step);
        if let Input::Ballistics(ballistics::Input::Level(LevelInput::AddMesh(added))) = &input {
            added.mesh.iter().for_each(|mesh| self.put_mesh(mesh));
        }
        entries_of(input).for_each(|entry| self.put(&entry));
    }

    fn put_mesh(&mut self, mesh: &Mesh) {
        if self.meshes.insert(mesh.digest()) {
            self.put(&Entry::Mesh(mesh.to_stored()));
        }
    }

    pub(crate) fn record_step(&mut self, state: &State) {
        let changes = self.changes(state);
        self.put(&Entry::Step(changes));
        (self.begun, self.ticks) = (false, self.ticks + 1);
        // A replay plays without a keyframe, so one that cannot be written is left out.
        if self.ticks.is_multiple_of(TICKS_BETWEEN_KEYFRAMES)
            && let Ok(block) = write_state(state)
            && block.len() as u64 <= u64::from(MAX_BLOCK_MIB) << 20
        {
            self.add_state(&Entry::Keyframe, Ok(block));
        } else if self.ticks.is_multiple_of(state.settings.tick_rate() as u64) {
            self.flush();
        }
    }

    pub(crate) fn record_replacement(&mut self, state: &State) {
        state.meshes().iter().for_each(|mesh| self.put_mesh(mesh));
        self.add_state(&Entry::Load, write_state(state));
        self.begun = state.mid_step;
    }

    /// All that came before a failure is handed over first.
    pub(crate) fn drain(&mut self) -> Result<Vec<u8>> {
        let bytes = std::mem::take(&mut self.packer.bytes);
        self.failure.clone().filter(|_| bytes.is_empty()).map_or(Ok(bytes), Err)
    }

    pub(crate) fn finish(mut self, state: &State) -> Result<Vec<u8>> {
        self.catch_up(state.mid_step);
        let changes = self.changes(state);
        self.put(&Entry::End(changes));
        self.flush();
        self.failure.map_or_else(|| Ok(self.packer.finish()), Err)
    }

    fn catch_up(&mut self, mid_step: bool) {
        if mid_step && !std::mem::replace(&mut self.begun, true) {
            self.put(&Entry::Begin);
        }
    }

    fn put(&mut self, entry: &Entry) {
        self.entries.put(entry);
        if self.entries.bytes.len() >= BLOCK_BYTES {
            self.flush();
        }
    }

    pub(crate) fn flush(&mut self) {
        let entries = std::mem::take(&mut self.entries.bytes);
        if !entries.is_empty() {
            self.add_block(Ok(entries));
        }
    }

    fn add_block(&mut self, block: Result<Vec<u8>>) {
        if self.failure.is_none() {
            self.failure = block.and_then(|block| self.packer.block(&block, MAX_BLOCK_MIB)).err();
        }
    }

    fn add_state(&mut self, entry: &Entry, block: Result<Vec<u8>>) {
        self.put(entry);
        self.flush();
        self.add_block(block);
    }

    fn changes(&mut self, state: &State) -> Changes {
        let before = std::mem::replace(&mut self.digests, digests(state));
        (0..)
            .zip(self.digests)
            .filter(|(place, digest)| before[usize::from(*place)] != *digest)
            .collect()
    }
}

pub(crate) fn digests(state: &State) -> Digests {
    let ballistics = state.ballistics.as_ref();
    let [terrain, shards] = ballistics.map_or([0; 2], |ballistics| ballistics.digests());
    let shapes = ballistics.map_or(0, |ballistics| ballistics.shapes_hash());
    let bodies = state.bodies.as_ref().map_or(0, |bodies| bodies.hash());
    let rigs = Digest::default().word(state.rigs.digest()).value(&state.places).finish();
    [terrain, shards, shapes, bodies, rigs].map(|digest| (digest as u32).to_le_bytes())
}
