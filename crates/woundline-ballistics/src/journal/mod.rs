//! The server's side of replication: a log of what a replica must do to keep the same state.
//!
//! In seeded mode the log holds inputs, and the replica works out their results. In explicit mode
//! it holds the results: each tile that changed, and each shard that appeared, landed or went.

mod missiles;
mod shards;
mod shots;

use std::collections::BTreeSet;

use missiles::MissileUpdate;
use serde::{Deserialize, Serialize};
pub(crate) use shards::{Deflection, IdDelta, Rest, RestDepth, Spawn, SpawnDepth};
pub(crate) use shots::{Firing, SentContact};
use woundline_core::source::ShardId;

use crate::{
    events::Event,
    input::{Input, LevelInput, Shot},
    level::{BrickRuns, Mesh},
    missiles::{Relay, ShapeContact},
    shapes::ShapeId,
    shards::Transition,
    state::{Config, State, Targets},
    terrain::TileRuns,
};

/// One thing that a replica must do. Its encoding is part of the protocol.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Change {
    /// Run a step.
    Step,
    /// Apply an input that names no shape.
    Input(Input<'static>),
    /// Fire a ray, which has these contacts with shapes. The first of those shapes is named.
    Shot(Shot, Option<ShapeId>, Vec<SentContact>),
    /// Set tiles.
    Tiles(TileRuns),
    /// Add single shards. The second list is empty, or has an entry for each.
    Spawn(Vec<Spawn>, Vec<SpawnDepth>),
    /// Put shards to rest, likewise.
    Rest(Vec<Rest>, Vec<RestDepth>),
    /// Have resting shards fly again.
    Fly(Vec<IdDelta>),
    /// Remove shards.
    Destroy(Vec<IdDelta>),
    /// In the coming step, projectiles and thrown things meet these shapes.
    Contacts(Vec<SentContact>),
    /// Add, correct or remove projectiles and thrown things.
    Missiles(MissileUpdate),
    /// Fire a cartridge. An explicit replica takes only its flash.
    Fire(Firing),
    /// Set bricks of voxels.
    Bricks(Vec<BrickRuns>),
    /// In the coming step, these fragments meet a shape and go on.
    Deflect(Vec<Deflection>),
}

impl Change {
    /// The mesh that a replica must have before it applies this.
    pub fn mesh(&self) -> Option<&Mesh> {
        if let Self::Input(Input::Level(LevelInput::AddMesh(mesh))) = self {
            mesh.mesh.as_ref()
        } else {
            None
        }
    }

    /// For a ray or a cartridge, what [`shot_key`](crate::shot_key) gives.
    pub fn shot_key(&self) -> Option<(u64, u64)> {
        match self {
            Self::Shot(shot, ..) => Some((shot.attack.instigator, shot.attack.tag)),
            Self::Fire(firing) => Some((firing.attack.instigator, firing.attack.tag)),
            _ => None,
        }
    }
}

/// The changes that have not been drained yet.
pub(crate) struct ChangeLog {
    pub(crate) changes: Vec<Change>,
    pub(crate) explicit: bool,
}

impl ChangeLog {
    /// Logs an input that has been applied, and that raised `events`.
    pub(crate) fn log_input(
        &mut self,
        config: &Config,
        state: &mut State,
        relay: &mut Relay,
        input: &Input<'_>,
        events: &[Event],
    ) {
        if let Input::Shoot(shot) = input {
            // A replica has no shapes to skip, and numbers the ray itself.
            let (shot, mut contacts) = (Shot { skipped: None, ..*shot }, take_contacts(relay));
            contacts.iter_mut().for_each(|contact| contact.id = ShardId::new(0, 0));
            let first = contacts.first().map(|contact| contact.shape);
            self.changes.push(Change::Shot(shot, first, SentContact::encode(contacts)));
        } else if let Input::Fire(def) = input {
            self.changes.push(Change::Fire(Firing::encode(def, &config.tuning)));
        } else if is_replicated(input, self.explicit) {
            self.changes.push(Change::Input(input.to_static()));
        }
        // Written tiles are sent as runs in either mode, since those are shorter than the input.
        let sends_results = self.explicit && !matches!(input, Input::NewMap(_) | Input::Level(_));
        if sends_results
            || matches!(input, Input::WriteTiles(..) | Input::Level(LevelInput::Write(..)))
        {
            self.log_tiles(state, events);
        }
        self.log_shards(config, state);
        self.changes.extend(MissileUpdate::take(&state.missiles, relay).map(Change::Missiles));
    }

    /// Logs a step that has begun, and that raised `events`.
    pub(crate) fn log_step(
        &mut self,
        config: &Config,
        state: &mut State,
        Targets { spent, deflected, relay, .. }: &mut Targets,
        events: &[Event],
    ) {
        let contacts = take_contacts(relay);
        if !contacts.is_empty() {
            self.changes.push(Change::Contacts(SentContact::encode(contacts)));
        }
        if self.explicit {
            self.changes.push(Change::Step);
            self.log_tiles(state, events);
            self.log_shards(config, state);
            missiles::mark_doubtful(&config.tuning, &state.missiles, relay, events);
            let update = MissileUpdate::take(&state.missiles, relay);
            return self.changes.extend(update.map(Change::Missiles));
        }
        // A replica has no shapes, so it removes the shards that will hit one before it steps.
        if !spent.is_empty() {
            let mut spent = spent.to_vec();
            spent.sort_unstable();
            self.changes.push(Change::Destroy(IdDelta::encode(spent).collect()));
        }
        if !deflected.is_empty() {
            self.changes.push(Change::Deflect(Deflection::encode(deflected)));
        }
        self.changes.push(Change::Step);
    }

    fn log_tiles(&mut self, state: &State, events: &[Event]) {
        let mut bricks = BTreeSet::new();
        for event in events {
            match (event, &state.level) {
                (Event::TerrainChanged(rect), None) => {
                    self.changes.push(Change::Tiles(state.terrain.runs(*rect)))
                }
                (Event::LevelChanged(Some(area)), Some(level)) => {
                    bricks.extend(level.voxels.bricks_under(area.corners()))
                }
                _ => {}
            }
        }
        if let Some(level) = state.level.as_ref().filter(|_| !bricks.is_empty()) {
            self.changes.push(Change::Bricks(
                bricks.into_iter().map(|index| level.voxels.runs(index)).collect(),
            ));
        }
    }

    /// Logs the net effect on each shard of one input or step. In seeded mode the pool tracks nothing.
    fn log_shards(&mut self, config: &Config, state: &mut State) {
        use Transition::{IntoFlight, IntoRest, OutOfFlight};
        let (mut gone, mut woken, mut rested, mut new) = (vec![], vec![], vec![], vec![]);
        for (first, last, shard) in state.pool.take_transitions() {
            match (first, last) {
                (IntoFlight, IntoFlight) => new.push(shard),
                (IntoFlight, _) | (OutOfFlight, IntoFlight) => {}
                (_, IntoFlight) => woken.push(shard.data.id()),
                (_, IntoRest) => rested.push(shard),
                _ => gone.push(shard.data.id()),
            }
        }
        // Removals go first, so that the replica's pool has room for the rest.
        if !gone.is_empty() {
            self.changes.push(Change::Destroy(IdDelta::encode(gone).collect()));
        }
        if !woken.is_empty() {
            self.changes.push(Change::Fly(IdDelta::encode(woken).collect()));
        }
        if !rested.is_empty() {
            let depths = rested.iter().filter(|_| state.level.is_some()).map(RestDepth::of);
            self.changes.push(Change::Rest(Rest::encode(&rested), depths.collect()));
        }
        if !new.is_empty() {
            let depths = SpawnDepth::encode(&new, state.level.is_some());
            self.changes
                .push(Change::Spawn(Spawn::encode(&new, &config.tuning, state.cooling), depths));
        }
    }
}

fn take_contacts(relay: &mut Relay) -> Vec<ShapeContact> {
    relay.outgoing.as_mut().map(std::mem::take).unwrap_or_default()
}

/// Whether a replica is sent the input itself. An explicit replica takes only the cosmetic effects
/// from an explosion or an impact.
pub(crate) fn is_replicated(input: &Input<'_>, explicit: bool) -> bool {
    match input {
        Input::NewMap(_)
        | Input::Temperature(_)
        | Input::ClearShards
        | Input::Explode(_)
        | Input::Impact(_)
        | Input::AirVelocity(_) => true,
        Input::Level(input) => !matches!(input, LevelInput::Write(..)),
        Input::Fill(..)
        | Input::Scatter(_)
        | Input::AddShards(..)
        | Input::RemoveShards(_)
        | Input::Throw(_) => !explicit,
        _ => false,
    }
}
