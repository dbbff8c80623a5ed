//! Copies of the state in memory, for rollback.

use woundline_core::{Error, ErrorKind, Result};

use crate::{TileRect, World};

/// The state of a [`World`] at one moment. It reserves as much memory as the world, and touches
/// only what is in use.
#[derive(Debug)]
pub struct Snapshot(World);

impl Snapshot {
    /// The tick at which it was taken.
    pub fn tick(&self) -> u64 {
        self.0.tick
    }
}

/// Rollback.
impl World {
    /// Copies the state, to [`restore`](Self::restore) it later.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let mut snapshot = Snapshot(Self::new(&self.settings.clone().without_particles())?);
        self.snapshot_into(&mut snapshot).map(|()| snapshot)
    }

    /// Overwrites a snapshot of a world with the same settings. Once it has held the same map size
    /// and kinds of creature, this allocates nothing.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) -> Result<()> {
        snapshot.0.copy_from(self).map(drop)
    }

    /// Goes back, or forward, to a snapshot of a world with the same settings. It allocates nothing,
    /// unless the map has changed size or the world is being recorded or served.
    ///
    /// Particles and unread events stay. Tiles that differ raise `TerrainChanged`.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        if let (Some(own), Some(theirs)) = (&self.bodies, &snapshot.0.bodies) {
            own.check_effects_of(theirs)?;
        }
        let tiles = self.copy_from(&snapshot.0)?;
        self.note_replaced(tiles);
        Ok(())
    }

    fn copy_from(&mut self, other: &Self) -> Result<Option<TileRect>> {
        if !self.settings.simulates_like(&other.settings) {
            return Err(Error::new(
                ErrorKind::NotApplicable,
                "the snapshot is of a world with other settings",
            ));
        }
        let halves = self.ballistics.as_mut().zip(other.ballistics.as_ref());
        let tiles = halves.map_or(Ok(None), |(own, theirs)| own.copy_from(theirs))?;
        if let (Some(own), Some(theirs)) = (&mut self.bodies, &other.bodies) {
            own.copy_from(theirs);
        }
        self.rigs.copy_from(&other.rigs);
        self.places.clone_from(&other.places);
        (self.tick, self.mid_step) = (other.tick, other.mid_step);
        Ok(tiles)
    }
}
