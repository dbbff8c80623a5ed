//! Copies of the state in memory, for rollback.

use woundline_core::{Error, ErrorKind, Result};

use crate::{event::EventKind, settings::Settings, state::State};

/// The state of a [`World`](crate::World) at one moment. It reserves as much memory as the world, and touches
/// only what is in use.
pub struct Snapshot(State);

impl Snapshot {
    /// The tick at which it was taken.
    pub fn tick(&self) -> u64 {
        self.0.tick
    }

    pub(crate) fn new(settings: &Settings) -> Result<Self> {
        State::new(settings).map(Self)
    }

    pub(crate) fn capture(&mut self, state: &State) -> Result<()> {
        copy(&mut self.0, state).map(drop)
    }

    /// Returns the event for the tiles or the level, if they changed.
    pub(crate) fn restore(&self, state: &mut State) -> Result<Option<EventKind>> {
        if let (Some(own), Some(stored)) = (&state.bodies, &self.0.bodies) {
            own.check_effects_of(stored)?;
        }
        copy(state, &self.0)
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Snapshot").field("tick", &self.0.tick).finish_non_exhaustive()
    }
}

fn copy(state: &mut State, other: &State) -> Result<Option<EventKind>> {
    if !state.settings.simulates_like(&other.settings) {
        return Err(Error::new(
            ErrorKind::NotApplicable,
            "the snapshot is of a world with other settings",
        ));
    }
    let both = state.ballistics.as_mut().zip(other.ballistics.as_ref());
    let tiles = both.map_or(Ok(None), |(own, theirs)| own.copy_from(theirs))?;
    if let (Some(own), Some(theirs)) = (&mut state.bodies, &other.bodies) {
        own.copy_from(theirs);
    }
    state.rigs.copy_from(&other.rigs);
    state.places.clone_from(&other.places);
    (state.tick, state.mid_step) = (other.tick, other.mid_step);
    Ok(tiles.and_then(|changed| EventKind::of(&changed, &None)))
}
