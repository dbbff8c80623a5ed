//! The three stages that carry what happened in one subsystem over to the other.
//!
//! | Stage | Reads | Does | Writes |
//! |---|---|---|---|
//! | [`hits`] | the ballistics' events | finds the part that each hit struck | `hits` |
//! | [`wounds`] | `hits` | traces and deals each as a blow | `outcomes`: each hit, then all that it caused |
//! | [`departures`] | `outcomes` | takes weapons and shapes from parts that left | the game's events |
//!
//! Each reads its list once, and none adds to an earlier one. They run in a tick, and also after
//! each input, because a call's events are promised at once.

mod departures;
mod hits;
mod wounds;

use woundline_ballistics::Ballistics;

use crate::{
    event::EventKind,
    output::{EVENT_CAPACITY, Output},
    rig::tile_size,
    state::State,
};

/// The lists between the stages. They are empty between runs, and are kept only for their capacity.
pub(crate) struct Stages {
    hits: Vec<EventKind>,
    outcomes: Vec<EventKind>,
}

impl Stages {
    pub(crate) fn new() -> Self {
        let [hits, outcomes] = [(); 2].map(|()| Vec::with_capacity(EVENT_CAPACITY));
        Self { hits, outcomes }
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
        if let Some(ballistics) = &mut state.ballistics {
            output.take_changes_and_cues(ballistics);
            hits::find_parts(ballistics, state.bodies.as_ref(), &state.rigs, &mut self.hits);
        }
        if let Some(bodies) = &mut state.bodies {
            let (hits, tile_size) = (self.hits.drain(..), tile_size(state.ballistics.as_ref()));
            wounds::apply(hits, bodies, &mut state.rigs, tile_size, &mut self.outcomes);
        } else {
            self.outcomes.append(&mut self.hits);
        }
        departures::apply(self.outcomes.drain(..), state, output);
    }
}
