//! The methods that store the state or replace it: saves, retuning, rollback and recording.

use woundline_ballistics::{MeshStore, TileRect};
use woundline_body::BodyId;
use woundline_core::{Error, ErrorKind, Result, math::Vec3, point::Point};

use super::World;
use crate::{
    event::{Event, EventKind},
    input::{Applied, Input},
    journal::Entry,
    recorder::Recorder,
    save::{self, Snapshot, impossible},
    settings::Settings,
};

/// Saves, tuning and rollback.
impl World {
    /// The whole state as a file, with the settings and creatures that it runs with. It works at any
    /// tick, and between `begin_step` and `finish_step`. Particles and unread events are left out.
    pub fn save(&self) -> Result<Vec<u8>> {
        save::write_file(&self.state)
    }

    /// Becomes the world that was [saved](Self::save), settings included, and continues as that
    /// one would have, to the bit. Ids from that world are valid again, and later ones are not.
    ///
    /// It keeps its threads, its vector instructions, its registered effects, and whether it has
    /// particles. After an error it is as it was.
    pub fn load(&mut self, file: &[u8]) -> Result<()> {
        self.open(file).map(|loaded| self.replace_with(loaded))
    }

    /// One body as a file: its parts, wounds, history, items, armour and weapon. Of the parts that
    /// it has lost, only one that holds its brain goes with it.
    pub fn save_body(&self, body: BodyId) -> Result<Vec<u8>> {
        save::write_body_file(&self.state, body)
    }

    /// Adds a [saved body](Self::save_body), with new ids, and with its feet at a point. At the same
    /// metabolic rate it goes on as it would have, to the bit. This world must know its effects,
    /// drugs and armour, and, if it has ballistics, its weapon.
    pub fn load_body(&mut self, file: &[u8], feet: [f32; 2]) -> Result<BodyId> {
        self.load_body_at(file, feet.into())
    }

    pub(super) fn load_body_at(&mut self, file: &[u8], feet: Point) -> Result<BodyId> {
        let block = save::unpack_body_file(file, self.settings())?;
        applied!(self.apply(Input::LoadBody(block.into(), feet)), Applied::Body(body) => body)
    }

    /// Goes on from this moment with other settings. Ids stay valid, except those of materials,
    /// and particles start afresh. It costs what a [save](Self::save) and a load do, and replays and
    /// clients follow it as they follow a load.
    ///
    /// It refuses to change the rates of the clocks, which subsystems there are, or where the grid lies;
    /// to remove an entry that is in use; and to make a pool smaller than its contents. The size and
    /// temperature of the map apply only to a new world, so changing them has no effect.
    pub fn retune(&mut self, settings: &Settings) -> Result<()> {
        let block = save::write_retuned(&self.state, settings)?;
        let retuned =
            self.rebuild(&block, self.state.meshes(), settings.fx.enabled()).map_err(|error| {
                let why = format!("the world does not fit the new settings: {}", error.message());
                Error::new(ErrorKind::NotApplicable, why)
            })?;
        let wind = Some(self.output.wind).filter(|wind| wind.vec3() != Vec3::ZERO);
        self.replace_with(retuned);
        wind.map_or(Ok(()), |wind| self.set_wind_to(Point::new(wind.vec3(), self.is_3d())))
    }

    /// Copies the state, to [`restore`](Self::restore) it later.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let mut snapshot = Snapshot::new(self.settings())?;
        self.snapshot_into(&mut snapshot).map(|()| snapshot)
    }

    /// Overwrites a snapshot of a world with the same settings. Once it has held the same map size
    /// and kinds of creature, this allocates nothing.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) -> Result<()> {
        snapshot.capture(&self.state)
    }

    /// Goes back, or forward, to a snapshot of a world with the same settings. It allocates nothing,
    /// unless the map has changed size or the world is being recorded or served.
    ///
    /// Particles and unread events stay. Tiles that differ raise `TerrainChanged`, and a level
    /// that does, `LevelChanged`.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        snapshot.restore(&mut self.state).map(|tiles| self.on_state_replaced(tiles))
    }

    /// The world that [`load`](Self::load) would make of this one.
    pub(crate) fn open(&self, file: &[u8]) -> Result<Self> {
        let block = save::unpack_file(file, self.settings())?;
        self.rebuild(&block, self.state.meshes(), self.settings().fx.enabled()).map_err(impossible)
    }

    /// As [`load`](Self::load), for a state in a replay.
    pub(crate) fn read_state(&mut self, block: &[u8], meshes: &MeshStore) -> Result<()> {
        let loaded = self
            .rebuild(block, meshes.clone(), self.settings().fx.enabled())
            .map_err(impossible)?;
        self.replace_with(loaded);
        Ok(())
    }

    fn rebuild(&self, block: &[u8], meshes: MeshStore, particles: bool) -> Result<Self> {
        save::read_state(block, meshes, self.state.bodies.as_ref(), particles)
            .and_then(Self::from_state)
    }

    /// Keeps what belongs to the game and not to the state: threads, unread events and so on.
    fn replace_with(&mut self, loaded: Self) {
        let mut old = std::mem::replace(self, loaded);
        if let (Some(new), Some(old)) = (&mut self.state.ballistics, &mut old.state.ballistics) {
            new.take_executor(old);
        }
        self.state.ballistics.iter_mut().for_each(|it| it.set_workers(old.stages.workers.clone()));
        self.stages.workers = old.stages.workers;
        (self.output.events, self.output.journal) = (old.output.events, old.output.journal);
        (self.recorder, self.clock) = (old.recorder, old.clock);
        let size = self.terrain().map(|terrain| terrain.size()).ok();
        let tiles = size.map(|[width, height]| {
            EventKind::TerrainChanged(TileRect { x: 0, y: 0, width, height })
        });
        self.on_state_replaced(tiles.or(self.is_3d().then_some(EventKind::LevelChanged(None))));
    }

    /// Tells the game, the server and the recording that the state has jumped.
    fn on_state_replaced(&mut self, changed: Option<EventKind>) {
        let is_3d = self.is_3d();
        self.output.particles.iter_mut().for_each(|particles| particles.set_3d(is_3d));
        if let Some(kind) = changed {
            self.output.events.push(Event { tick: self.state.tick, kind });
        }
        if let Some(journal) = &mut self.output.journal {
            journal.entries.clear();
            journal.entries.push(Entry::Replaced);
            self.state.ballistics.iter_mut().for_each(|each| each.start_log(journal.explicit));
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.record_replacement(&self.state);
        }
    }
}

/// Recording a [`Replay`](crate::Replay).
impl World {
    /// Records the state, and from now on every change and a digest of every tick. Recording
    /// allocates, and costs a hash of what each tick has changed.
    pub fn start_recording(&mut self) -> Result<()> {
        if self.recorder.is_some() {
            let why = "the world is already being recorded";
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        self.recorder = Some(Recorder::start(&self.state)?);
        Ok(())
    }

    /// Takes the next bytes of the file, so that a long recording need not stay in memory. There
    /// are new ones after each second of ticks, and what has been taken so far already
    /// [plays](crate::Replay::is_cut_off).
    pub fn drain_recording(&mut self) -> Result<Vec<u8>> {
        self.recorder.as_mut().ok_or_else(not_recording)?.drain()
    }

    /// Stops recording, and returns the file, less what has been [drained](Self::drain_recording).
    pub fn finish_recording(&mut self) -> Result<Vec<u8>> {
        self.recorder.take().ok_or_else(not_recording)?.finish(&mut self.state)
    }
}

fn not_recording() -> Error {
    Error::new(ErrorKind::NotApplicable, "the world is not being recorded")
}
