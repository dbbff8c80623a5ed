//! The recent past, for rewinding.

use std::collections::VecDeque;

use woundline::{Snapshot, World};
use woundline_host::player::Player;

use super::{posture::Settling, programme::Programme};

const MOMENTS_A_SECOND: f64 = 20.0;
const MOST_MOMENTS: usize = 300;
/// A large world gets fewer moments.
const MOST_BYTES: usize = 512 << 20;

/// All that is rewound beside the world.
pub(super) type Cast = (Programme, Player, bool, Settling);

#[derive(Default)]
pub(super) struct History {
    moments: VecDeque<(Snapshot, Cast)>,
}

/// About what a snapshot touches.
fn weight(world: &World) -> usize {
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
    /// A `load` has taken the world back past what is remembered.
    fn forget_if_later_than(&mut self, world: &World) {
        if self.moments.back().is_some_and(|(latest, _)| latest.tick() > world.tick()) {
            self.moments.clear();
        }
    }

    /// Call it before each tick.
    pub(super) fn note(&mut self, world: &World, cast: impl FnOnce() -> Cast) {
        self.forget_if_later_than(world);
        let period = (world.settings().tick_rate() / MOMENTS_A_SECOND).max(1.0) as u64;
        if self
            .moments
            .back()
            .is_some_and(|(latest, _)| world.tick().abs_diff(latest.tick()) < period)
        {
            return;
        }
        let most = MOST_MOMENTS.min(MOST_BYTES / weight(world));
        let oldest = self
            .moments
            .drain(..(self.moments.len() + 1).saturating_sub(most).min(self.moments.len()))
            .next();
        if most == 0 {
            return;
        }
        let reused = oldest.and_then(|(mut snapshot, _)| {
            world.snapshot_into(&mut snapshot).ok().map(|()| snapshot)
        });
        self.moments
            .extend(reused.or_else(|| world.snapshot().ok()).map(|snapshot| (snapshot, cast())));
    }

    /// Goes back by at least one tick and about `ticks`, or as far as it can.
    pub(super) fn rewind(&mut self, world: &mut World, ticks: u64) -> Option<Cast> {
        self.forget_if_later_than(world);
        let wanted = world.tick().saturating_sub(ticks.max(1));
        while self.moments.len() > 1 && self.moments.back()?.0.tick() > wanted {
            self.moments.pop_back();
        }
        let (snapshot, cast) =
            self.moments.back().filter(|(snapshot, _)| snapshot.tick() != world.tick())?;
        if world.restore(snapshot).is_err() {
            // A `load` has brought other settings.
            self.moments.clear();
            return None;
        }
        world.clear_particles();
        Some(cast.clone())
    }
}
