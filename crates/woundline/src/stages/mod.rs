//! The three stages that carry what happened in one subsystem over to the other.
//!
//! | Stage | Reads | Does | Writes |
//! |---|---|---|---|
//! | [`hits`] | the ballistics' events | finds the part that each hit struck | `hits` |
//! | [`wounds`] | `hits` | traces and deals each as a blow | the game's events: each hit, then all that it caused |
//! | [`departures`] | those events | takes weapons and shapes from parts that left | the journal, and an event for each weapon |
//!
//! Events are large, so each is moved as seldom as it can be. They run in a tick, and also after
//! each input, because a call's events are promised at once.

mod departures;
mod hits;
mod wounds;

use woundline_ballistics::Ballistics;
use woundline_core::workers::Workers;
use wounds::Wounds;

use crate::{
    event::Event,
    output::{EVENT_CAPACITY, Output},
    state::State,
};

pub(crate) struct Stages {
    /// It is empty between runs, and is kept only for its capacity.
    hits: Vec<Event>,
    pub(crate) workers: Workers,
}

impl Stages {
    pub(crate) fn new() -> Self {
        Self { hits: Vec::with_capacity(EVENT_CAPACITY), workers: Workers::default() }
    }

    /// Handles the events that the subsystems have raised since the last run.
    #[inline]
    pub(crate) fn run(&mut self, state: &mut State, output: &mut Output) {
        // Most inputs and most ticks raise nothing.
        if state.ballistics.as_ref().is_some_and(Ballistics::has_output)
            || state.bodies.as_ref().is_some_and(|bodies| !bodies.events().is_empty())
        {
            self.run_all(state, output);
        }
    }

    fn run_all(&mut self, state: &mut State, output: &mut Output) {
        let (first, tick) = (output.events.len(), state.tick);
        if let Some(ballistics) = &mut state.ballistics {
            output.take_changes_and_cues(ballistics);
            let bodies = state.bodies.as_ref();
            // With no wound to put among them, they go straight to the game.
            let is_final =
                bodies.is_none_or(|all| all.events().is_empty() && !ballistics.has_hits());
            let events = if is_final { &mut output.events } else { &mut self.hits };
            hits::find_parts(ballistics, bodies, &state.rigs, tick, events);
        }
        if let Some(bodies) = &mut state.bodies {
            let (rigs, ballistics) = (&mut state.rigs, state.ballistics.as_ref());
            Wounds { bodies, rigs, ballistics, tick, events: &mut output.events }
                .apply(&mut self.hits, &self.workers);
        }
        departures::apply(first, state, output);
    }
}
