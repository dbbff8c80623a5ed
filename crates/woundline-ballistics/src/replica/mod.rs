//! Keeping a copy without shapes in step with the original: the changes that the one notes and
//! the other replays.

mod explicit;
mod repair;

use std::collections::BTreeMap;

pub use repair::{Patch, Survey, Wanted};
use serde::{Deserialize, Serialize};
use woundline_core::{
    Result,
    codec::{corrupt, ensure},
    source::ShardId,
};

use crate::{Ballistics, Event, Input, ShapeId, Shot, shard::Shard, terrain::Runs};
use explicit::{IdStep, Rest, Spawn};

/// One thing that a replica must do. Its encoding is part of the protocol.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Change {
    /// Run a step.
    Step,
    /// Apply an input that names no shape.
    Input(Input<'static>),
    /// Fire a shot, which may end this far along its path in this shape.
    Shot(Shot, Option<(f32, ShapeId)>),
    /// Set tiles.
    Tiles(Runs),
    /// Add single shards.
    Spawn(Vec<Spawn>),
    /// Put shards to rest.
    Rest(Vec<Rest>),
    /// Have resting shards fly again.
    Fly(Vec<IdStep>),
    /// Remove shards.
    Destroy(Vec<IdStep>),
}

/// A half's place in replication.
pub(crate) enum Duty {
    /// On no network, or a replica that derives everything.
    Alone,
    /// The original. It is explicit if its pool keeps its moves.
    Noting(Vec<Change>),
    /// An explicit replica. It makes no shard and damages no tile. It keeps the shards that its
    /// own guesses have removed, since the original may yet say that they came to rest.
    Following(BTreeMap<ShardId, Shard>),
}

impl Ballistics {
    /// Starts noting changes, afresh.
    pub fn start_noting(&mut self, explicit: bool) {
        (self.duty, self.pool.moves) = (Duty::Noting(Vec::new()), explicit.then(Vec::new));
    }

    /// Stops noting changes.
    pub fn stop_noting(&mut self) {
        (self.duty, self.pool.moves) = (Duty::Alone, None);
    }

    /// Makes this an explicit replica. One that only flies ahead for display need not `remember`.
    pub fn follow(&mut self, remember: bool) {
        (self.duty, self.pool.moves) = (Duty::Following(BTreeMap::new()), remember.then(Vec::new));
    }

    /// Hands over what has been noted.
    pub fn drain_changes(&mut self) -> impl Iterator<Item = Change> {
        let changes = if let Duty::Noting(changes) = &mut self.duty { Some(changes) } else { None };
        changes.into_iter().flat_map(|changes| changes.drain(..))
    }

    /// Does what the original noted. It comes from the network, so all of it is checked.
    pub fn replay(&mut self, change: &Change) -> Result<()> {
        match change {
            Change::Step => self.step(),
            Change::Input(input) if travels(input, false) => _ = self.apply(input)?,
            Change::Input(_) => return Err(corrupt("an input is not one for a replica")),
            Change::Shot(shot, struck) => {
                ensure(
                    struck.is_none_or(|(fraction, _)| (0.0..=1.0).contains(&fraction)),
                    "a shot ends off its path",
                )?;
                self.shoot_until(shot, *struck)?;
            }
            Change::Tiles(runs) => {
                self.terrain.check_runs(runs)?;
                self.write(runs.tiles());
            }
            Change::Spawn(spawns) => self.spawn_each(spawns)?,
            Change::Rest(rests) => self.rest_each(rests)?,
            Change::Fly(ids) => self.fly_each(ids)?,
            Change::Destroy(ids) => {
                _ = self.withdraw(&Vec::from_iter(IdStep::follow(ids.iter().copied())))
            }
        }
        self.remember_lost();
        Ok(())
    }

    /// The shards that the original has, as far as this half has been told.
    pub fn known_shards(&self) -> u32 {
        let lost = if let Duty::Following(lost) = &self.duty { lost.len() } else { 0 };
        (self.pool.flying().len() + self.pool.resting().len() + lost) as u32
    }

    pub(crate) fn follows(&self) -> bool {
        matches!(self.duty, Duty::Following(_))
    }

    /// For when every shard has been replaced.
    pub(crate) fn forget_shards(&mut self) {
        self.pool.moves.iter_mut().for_each(Vec::clear);
        if let Duty::Following(lost) = &mut self.duty {
            lost.clear();
        }
    }

    pub(crate) fn note(&mut self, change: impl FnOnce() -> Change) {
        if let Duty::Noting(changes) = &mut self.duty {
            changes.push(change());
        }
    }

    pub(crate) fn note_input(&mut self, input: &Input<'_>, first_event: usize) {
        if matches!(input, Input::NewMap(_) | Input::ClearShards) {
            self.forget_shards();
        }
        if !matches!(self.duty, Duty::Noting(_)) {
            return;
        }
        let explicit = self.pool.moves.is_some();
        if travels(input, explicit) {
            self.note(|| Change::Input(input.to_static()));
        }
        if explicit && !matches!(input, Input::NewMap(_)) || matches!(input, Input::WriteTiles(..))
        {
            self.note_tiles(first_event);
        }
        self.note_moves();
    }

    pub(crate) fn note_step(&mut self, first_event: usize) {
        if !matches!(self.duty, Duty::Noting(_)) {
            return;
        }
        if self.pool.moves.is_some() {
            self.note(|| Change::Step);
            self.note_tiles(first_event);
            return self.note_moves();
        }
        if !self.spent.is_empty() {
            let mut spent = self.spent.clone();
            spent.sort_unstable();
            self.note(|| Change::Destroy(IdStep::trace(spent).collect()));
        }
        self.note(|| Change::Step);
    }

    fn note_tiles(&mut self, first_event: usize) {
        for index in first_event..self.events.len() {
            if let Event::TerrainChanged(rect) = self.events[index] {
                let runs = self.terrain.runs(rect);
                self.note(|| Change::Tiles(runs));
            }
        }
    }
}

/// Whether a replica is given the input itself. An explicit one takes only the look of a blast.
fn travels(input: &Input<'_>, explicit: bool) -> bool {
    match input {
        Input::NewMap(_)
        | Input::Temperature(_)
        | Input::ClearShards
        | Input::Explode(_)
        | Input::Impact(_) => true,
        Input::Fill(..) | Input::Scatter(_) | Input::AddShards(..) | Input::RemoveShards(_) => {
            !explicit
        }
        _ => false,
    }
}
