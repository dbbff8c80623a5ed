//! Recording a replay.

use woundline_core::{
    Error, ErrorKind, Result,
    codec::Writer,
    container::{Kind, NEWEST_VERSION, Packer},
    digest::Digest,
    format::{v1::Changes, v2::Entry},
};

use super::{Subsystem, stored::entry_of};
use crate::{SIMULATION_VERSION, World, input::Input};

/// A minute at 60 Hz.
const TICKS_BETWEEN_KEYFRAMES: u64 = 3600;
/// A block ends after a second of ticks, or sooner if its entries reach this size.
const BLOCK_BYTES: usize = 256 << 10;

pub(super) type Digests = [[u8; 4]; Subsystem::HASHED.len()];

pub(crate) struct Recorder {
    packer: Packer,
    entries: Writer,
    limit_mib: u32,
    digests: Digests,
    /// Whether the replay knows that the present tick has begun.
    begun: bool,
    ticks: u64,
    /// A step cannot return an error, so the first waits here.
    failure: Option<Error>,
}

impl Recorder {
    pub(crate) fn record_input(&mut self, input: &Input<'_>, mid_step: bool) {
        self.catch_up(mid_step);
        self.put(&entry_of(input));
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

    fn flush(&mut self) {
        let entries = std::mem::take(&mut self.entries.bytes);
        if !entries.is_empty() {
            self.add_block(Ok(entries));
        }
    }

    fn add_block(&mut self, block: Result<Vec<u8>>) {
        if self.failure.is_none() {
            self.failure = block.and_then(|block| self.packer.block(&block, self.limit_mib)).err();
        }
    }

    fn add_state(&mut self, entry: &Entry, world: &World) {
        self.put(entry);
        self.flush();
        self.add_block(world.write_state());
        self.begun = world.mid_step;
    }

    fn changes(&mut self, world: &World) -> Changes {
        let before = std::mem::replace(&mut self.digests, world.digests());
        (0..)
            .zip(self.digests)
            .filter(|(place, digest)| before[usize::from(*place)] != *digest)
            .collect()
    }
}

fn not_recording() -> Error {
    Error::new(ErrorKind::NotApplicable, "the world is not being recorded")
}

/// Recording a [`Replay`](crate::Replay).
impl World {
    /// Records the state, and from now on every change and a digest of every tick. Recording
    /// allocates, and costs a hash in each tick.
    pub fn start_recording(&mut self) -> Result<()> {
        if self.recorder.is_some() {
            return Err(Error::new(
                ErrorKind::NotApplicable,
                "the world is already being recorded",
            ));
        }
        let mut recorder = Recorder {
            packer: Packer::new(Kind::Replay, NEWEST_VERSION),
            entries: Writer::default(),
            limit_mib: self.settings.world.max_save_mib,
            digests: Digests::default(),
            begun: false,
            ticks: 0,
            failure: None,
        };
        recorder.put(&Entry::Start(SIMULATION_VERSION));
        recorder.add_state(&Entry::Load, self);
        recorder.failure.take().map_or(Ok(()), Err)?;
        self.recorder = Some(recorder);
        Ok(())
    }

    /// Takes the next bytes of the file, so that a long recording need not stay in memory. There
    /// are new ones after each second of ticks, and what has been taken so far already
    /// [plays](crate::Replay::is_cut_off).
    pub fn drain_recording(&mut self) -> Result<Vec<u8>> {
        let recorder = self.recorder.as_mut().ok_or_else(not_recording)?;
        recorder.failure.clone().map_or_else(|| Ok(std::mem::take(&mut recorder.packer.bytes)), Err)
    }

    /// Stops recording, and returns the file, less what has been [drained](Self::drain_recording).
    pub fn finish_recording(&mut self) -> Result<Vec<u8>> {
        let mut recorder = self.recorder.take().ok_or_else(not_recording)?;
        recorder.catch_up(self.mid_step);
        let changes = recorder.changes(self);
        recorder.put(&Entry::End(changes));
        recorder.flush();
        recorder.failure.map_or_else(|| Ok(recorder.packer.finish()), Err)
    }

    pub(crate) fn record_step(&mut self) {
        let Some(mut recorder) = self.recorder.take() else { return };
        let changes = recorder.changes(self);
        recorder.put(&Entry::Step(changes));
        (recorder.begun, recorder.ticks) = (false, recorder.ticks + 1);
        if recorder.ticks.is_multiple_of(TICKS_BETWEEN_KEYFRAMES) {
            recorder.add_state(&Entry::Keyframe, self);
        } else if recorder.ticks.is_multiple_of(self.settings.tick_rate() as u64) {
            recorder.flush();
        }
        self.recorder = Some(recorder);
    }

    pub(crate) fn record_replacement(&mut self) {
        let Some(mut recorder) = self.recorder.take() else { return };
        recorder.add_state(&Entry::Load, self);
        self.recorder = Some(recorder);
    }

    /// In the order of [`Subsystem::HASHED`].
    pub(super) fn digests(&self) -> Digests {
        let ballistics = self.ballistics.as_ref();
        let [terrain, shards] = ballistics.map_or([0; 2], |half| half.digests());
        let shapes = ballistics.map_or(0, |half| half.shapes_hash());
        let bodies = self.bodies.as_ref().map_or(0, |bodies| bodies.hash());
        let rigs = Digest::default().word(self.rigs.digest()).value(&self.places).finish();
        [terrain, shards, shapes, bodies, rigs].map(|digest| (digest as u32).to_le_bytes())
    }
}
