//! Playing a replay, and checking it.

use std::{fmt, sync::Arc};

use woundline_ballistics::MeshStore;
use woundline_core::{
    Result,
    codec::{Reader, corrupt},
    container::{Container, Kind},
    format::{upgrade, v1::Changes, v2::Entry},
};

use crate::{
    SIMULATION_VERSION,
    recorder::{Digests, digests, stored},
    save::impossible,
    world::World,
};

/// A piece of a world's state that is checked on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subsystem {
    /// The tiles, or the level.
    Terrain,
    /// Shards, flying and resting.
    Shards,
    /// Hit shapes, their armour, and the hits that have yet to land.
    Shapes,
    /// Bodies, parts and wounds.
    Bodies,
    /// Where bodies and parts are.
    Rigs,
    /// A call that was accepted when it was recorded is now refused.
    Inputs,
}

impl Subsystem {
    /// In the order in which a tick reaches them, so that the first to differ is the likely cause.
    const HASHED: [Self; 5] = [Self::Terrain, Self::Shards, Self::Shapes, Self::Bodies, Self::Rigs];
}

impl fmt::Display for Subsystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Terrain => "terrain",
            Self::Shards => "shards",
            Self::Shapes => "shapes",
            Self::Bodies => "bodies",
            Self::Rigs => "rigs",
            Self::Inputs => "inputs",
        })
    }
}

/// Where a replay first differed from its recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The tick.
    pub tick: u64,
    /// All that differed by its end; at least one.
    pub subsystems: Vec<Subsystem>,
}

/// A [recording](World::start_recording), being played into a world.
///
/// It checks each tick against the recording. Once one differs, or if the file is from another
/// simulation version, it plays on unchecked, and returns to the recorded state at each keyframe.
///
/// A clone shares the file and has its own position in it. To rewind, keep one with each
/// [`Snapshot`](crate::Snapshot).
#[derive(Clone, Debug)]
pub struct Replay {
    file: Arc<Container>,
    blocks_read: usize,
    entries: Arc<[u8]>,
    read: usize,
    simulation_version: u32,
    digests: Digests,
    divergence: Option<Divergence>,
    ended: bool,
    meshes: MeshStore,
    extras: stored::Extras,
    spawned: stored::Spawned,
}

impl Replay {
    /// Verifies the file's checksums, and [loads](World::load) its first state into `world`. A file
    /// that is [cut off](Self::is_cut_off) after that state is accepted.
    pub fn open(file: &[u8], world: &mut World) -> Result<Self> {
        let mut replay = Self {
            file: Container::open(Kind::Replay, file, world.settings().world.max_save_mib)?.into(),
            blocks_read: 0,
            entries: Arc::default(),
            read: 0,
            simulation_version: 0,
            digests: Digests::default(),
            divergence: None,
            ended: false,
            meshes: world.state.meshes(),
            extras: stored::Extras::default(),
            spawned: stored::Spawned::default(),
        };
        let start = (replay.next_entry()?, replay.next_entry()?, replay.next_state()?);
        match (start, &replay.file.cut_off) {
            ((Some(Entry::Start(version)), Some(Entry::Load), Some(state)), _) => {
                replay.simulation_version = version;
                world.read_state(&state, &replay.meshes).map(|()| replay)
            }
            ((.., None), Some(cut_off)) => Err(cut_off.clone()),
            _ => Err(impossible(corrupt("it does not start with a world"))),
        }
    }

    /// Whether the file stops before the end of the recording, as after a crash. It still plays, and
    /// is checked, up to its last whole block.
    pub fn is_cut_off(&self) -> bool {
        self.file.cut_off.is_some()
    }

    /// The [`SIMULATION_VERSION`] that recorded it. Only a replay of this release's is checked.
    pub fn simulation_version(&self) -> u32 {
        self.simulation_version
    }

    /// The first difference so far.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }

    /// Makes the recorded calls up to the end of the next tick. It returns false, having made the
    /// last of them, if there is no next tick.
    pub fn step(&mut self, world: &mut World) -> Result<bool> {
        while !self.ended
            && let Some(entry) = self.next_entry()?
        {
            match entry {
                Entry::Step(changes) => {
                    world.step();
                    return self.check(world, changes).map(|()| true);
                }
                Entry::Begin => world.begin_step().map_err(impossible)?,
                Entry::Keyframe if self.is_checking() || self.is_next_block_too_large() => {
                    self.blocks_read += 1
                }
                Entry::Load | Entry::Keyframe => {
                    self.next_state()?
                        .map_or(Ok(()), |state| world.read_state(&state, &self.meshes))?;
                }
                Entry::End(changes) => {
                    self.ended = true;
                    self.check(world, changes)?;
                }
                entry => {
                    let input = stored::input_of(
                        entry,
                        std::mem::take(&mut self.extras),
                        &self.meshes,
                        &mut self.spawned,
                    )
                    .map_err(impossible)?;
                    if world.apply(input).is_err() && self.is_checking() {
                        self.divergence = Some(Divergence {
                            tick: world.tick(),
                            subsystems: vec![Subsystem::Inputs],
                        });
                    }
                }
            }
        }
        Ok(false)
    }

    fn is_checking(&self) -> bool {
        self.simulation_version == SIMULATION_VERSION && self.divergence.is_none()
    }

    fn is_next_block_too_large(&self) -> bool {
        self.file.blocks.get(self.blocks_read).is_some_and(|block| block.check_size().is_err())
    }

    fn check(&mut self, world: &mut World, changes: Changes) -> Result<()> {
        if !self.is_checking() {
            return Ok(());
        }
        for (place, digest) in changes {
            *self
                .digests
                .get_mut(usize::from(place))
                .ok_or_else(|| impossible(corrupt("a digest is of nothing")))? = digest;
        }
        let pairs = Subsystem::HASHED
            .into_iter()
            .zip(digests(&mut world.state).into_iter().zip(self.digests));
        let subsystems = Vec::from_iter(
            pairs.filter(|(_, (found, recorded))| found != recorded).map(|(each, _)| each),
        );
        self.divergence =
            (!subsystems.is_empty()).then_some(Divergence { tick: world.tick(), subsystems });
        Ok(())
    }

    /// `None` where the file is cut off.
    fn next_block(&mut self) -> Result<Option<Vec<u8>>> {
        let block = self.file.blocks.get(self.blocks_read);
        if block.is_none() && !self.is_cut_off() {
            return Err(impossible(corrupt("it has no end")));
        }
        self.blocks_read += 1;
        block.map(|block| block.unpack()).transpose()
    }

    fn next_state(&mut self) -> Result<Option<Vec<u8>>> {
        let block = self.next_block()?;
        block.map(|block| upgrade::world(self.file.version, block).map_err(impossible)).transpose()
    }

    /// It keeps those that only add to the entries after them.
    fn next_entry(&mut self) -> Result<Option<Entry>> {
        loop {
            match self.read_entry()? {
                Some(Entry::Mesh(mesh)) => self.meshes.insert_stored(mesh).map_err(impossible)?,
                Some(Entry::Depths(depths)) => self.extras.depths = depths,
                Some(Entry::Aim(aim)) => self.extras.aim = Some(aim),
                other => return Ok(other),
            }
        }
    }

    fn read_entry(&mut self) -> Result<Option<Entry>> {
        if self.read == self.entries.len() {
            let Some(block) = self.next_block()? else { return Ok(None) };
            (self.entries, self.read) = (block.into(), 0);
        }
        let mut input = Reader(&self.entries[self.read..]);
        let entry = upgrade::entry(self.file.version, &mut input).map_err(impossible)?;
        self.read = self.entries.len() - input.0.len();
        Ok(Some(entry))
    }
}
