//! Recording a replay.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Error, ErrorKind, Result,
    codec::Writer,
    container::{Kind, Packer},
    digest::Digest,
};

use super::Subsystem;
use crate::{SIMULATION_VERSION, World, input::Input};

/// A minute at 60 Hz.
const TICKS_BETWEEN_KEYFRAMES: u64 = 3600;
/// Entries gather to this many bytes before they are compressed.
const BLOCK_BYTES: usize = 256 << 10;

pub(super) type Digests = [[u8; 4]; Subsystem::HASHED.len()];
/// The digests that differ from the ones before, each with its place.
pub(super) type Changes = Vec<(u8, [u8; 4])>;

/// One thing that happened. A block is a run of these.
#[derive(Serialize, Deserialize)]
pub(super) enum Entry<'a> {
    /// A tick ran, or the rest of one.
    Step(Changes),
    /// The first half of a tick ran.
    Begin,
    Input(Input<'a>),
    /// The world became the state that fills the next block.
    Load,
    /// The world was in the state that fills the next block.
    Keyframe,
    End(Changes),
    /// The first entry: the simulation version.
    Start(u32),
}

pub(crate) struct Film {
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

impl Film {
    pub(crate) fn note_input(&mut self, input: &Input<'_>, mid_step: bool) {
        self.catch_up(mid_step);
        self.put(&Entry::Input(input.clone()));
    }

    fn catch_up(&mut self, mid_step: bool) {
        if mid_step && !std::mem::replace(&mut self.begun, true) {
            self.put(&Entry::Begin);
        }
    }

    fn put(&mut self, entry: &Entry<'_>) {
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

    fn add_state(&mut self, entry: &Entry<'_>, world: &World) {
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
        if self.film.is_some() {
            return Err(Error::new(
                ErrorKind::NotApplicable,
                "the world is already being recorded",
            ));
        }
        let mut film = Film {
            packer: Packer::new(Kind::Replay),
            entries: Writer::default(),
            limit_mib: self.settings.world.max_save_mib,
            digests: Digests::default(),
            begun: false,
            ticks: 0,
            failure: None,
        };
        film.put(&Entry::Start(SIMULATION_VERSION));
        film.add_state(&Entry::Load, self);
        film.failure.take().map_or(Ok(()), Err)?;
        self.film = Some(film);
        Ok(())
    }

    /// Takes the next bytes of the file, so that a long recording need not stay in memory. There
    /// are often none.
    pub fn drain_recording(&mut self) -> Result<Vec<u8>> {
        let film = self.film.as_mut().ok_or_else(not_recording)?;
        film.failure.clone().map_or_else(|| Ok(std::mem::take(&mut film.packer.bytes)), Err)
    }

    /// Stops recording, and returns the file, less what has been [drained](Self::drain_recording).
    pub fn finish_recording(&mut self) -> Result<Vec<u8>> {
        let mut film = self.film.take().ok_or_else(not_recording)?;
        film.catch_up(self.mid_step);
        let changes = film.changes(self);
        film.put(&Entry::End(changes));
        film.flush();
        film.failure.map_or_else(|| Ok(film.packer.finish()), Err)
    }

    pub(crate) fn film_step(&mut self) {
        let Some(mut film) = self.film.take() else { return };
        let changes = film.changes(self);
        film.put(&Entry::Step(changes));
        (film.begun, film.ticks) = (false, film.ticks + 1);
        if film.ticks.is_multiple_of(TICKS_BETWEEN_KEYFRAMES) {
            film.add_state(&Entry::Keyframe, self);
        }
        self.film = Some(film);
    }

    pub(crate) fn film_replacement(&mut self) {
        let Some(mut film) = self.film.take() else { return };
        film.add_state(&Entry::Load, self);
        self.film = Some(film);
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
