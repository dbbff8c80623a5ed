//! Snapshots of the recent past, for rewinding.

use std::collections::VecDeque;

use woundline::{Snapshot, World};
use woundline_host::play::player::Player;

use super::{idle_bodies::IdleBodies, playback::Playback};

const SNAPSHOTS_PER_SECOND: f64 = 20.0;
const MAX_SNAPSHOTS: usize = 300;
/// A large world gets fewer snapshots, to stay within this.
const MAX_BYTES: usize = 512 << 20;

/// The state that is rewound with the world. The flag says whether the player has a body.
pub(super) type RewindState = (Playback, Player, bool, IdleBodies);

#[derive(Default)]
pub(super) struct History {
    snapshots: VecDeque<(Snapshot, RewindState)>,
}

/// Estimates the memory that a snapshot uses.
fn snapshot_bytes(world: &World) -> usize {
    let tiles = world
        .terrain()
        .map_or(0, |terrain| terrain.size().iter().map(|side| *side as usize).product());
    let (shards, parts) =
        (world.shard_counts(), world.bodies().map_or(0, |bodies| bodies.part_count()));
    (1 << 20)
        + tiles * 4
        + (shards.flying + shards.stuck + shards.debris) as usize * 92
        + parts as usize * 600
}

impl History {
    /// Drops the snapshots if a `load` has put the world before the latest of them.
    fn forget_if_later_than(&mut self, world: &World) {
        if self.snapshots.back().is_some_and(|(latest, _)| latest.tick() > world.tick()) {
            self.snapshots.clear();
        }
    }

    /// Call it before each tick.
    pub(super) fn record(&mut self, world: &World, state: impl FnOnce() -> RewindState) {
        self.forget_if_later_than(world);
        let period = (world.settings().tick_rate() / SNAPSHOTS_PER_SECOND).max(1.0) as u64;
        if self
            .snapshots
            .back()
            .is_some_and(|(latest, _)| world.tick().abs_diff(latest.tick()) < period)
        {
            return;
        }
        let most = MAX_SNAPSHOTS.min(MAX_BYTES / snapshot_bytes(world));
        let oldest = self
            .snapshots
            .drain(..(self.snapshots.len() + 1).saturating_sub(most).min(self.snapshots.len()))
            .next();
        if most == 0 {
            return;
        }
        let reused = oldest.and_then(|(mut snapshot, _)| {
            world.snapshot_into(&mut snapshot).ok().map(|()| snapshot)
        });
        self.snapshots
            .extend(reused.or_else(|| world.snapshot().ok()).map(|snapshot| (snapshot, state())));
    }

    /// Goes back by at least one tick and about `ticks`, or as far as it can.
    pub(super) fn rewind(&mut self, world: &mut World, ticks: u64) -> Option<RewindState> {
        self.forget_if_later_than(world);
        let wanted = world.tick().saturating_sub(ticks.max(1));
        while self.snapshots.len() > 1 && self.snapshots.back()?.0.tick() > wanted {
            self.snapshots.pop_back();
        }
        let (snapshot, state) =
            self.snapshots.back().filter(|(snapshot, _)| snapshot.tick() != world.tick())?;
        if world.restore(snapshot).is_err() {
            // A `load` has changed the settings, so none of the snapshots fits.
            self.snapshots.clear();
            return None;
        }
        world.clear_particles();
        Some(state.clone())
    }
}
