//! The three stages that carry what happened in one subsystem over to the other.
//!
//! | Stage | Reads | Does | Writes |
//! |---|---|---|---|
//! | [`hits`] | the ballistics' events | finds the part that each hit struck | `hits` |
//! | [`wounds`] | `hits` | damages those parts | `outcomes`: each hit, then all that it caused |
//! | [`departures`] | `outcomes` | takes armour, weapons and shapes from parts that left | the game's events |
//!
//! Each reads its list once, and none adds to an earlier one. They run in a tick, and also after
//! each input, because a call's events are promised at once.

mod departures;
mod hits;
mod wounds;

use wounds::Wounding;

use crate::{
    event::EventKind,
    output::{EVENT_CAPACITY, Output},
    state::State,
};

/// The lists between the stages. They are empty between runs, and are kept only for their capacity.
pub(crate) struct Stages {
    hits: Vec<EventKind>,
    outcomes: Vec<EventKind>,
    wounding: Wounding,
}

impl Stages {
    pub(crate) fn new() -> Self {
        let [hits, outcomes] = [(); 2].map(|()| Vec::with_capacity(EVENT_CAPACITY));
        Self { hits, outcomes, wounding: Wounding::new() }
    }

    /// Handles the events that the subsystems have raised since the last run.
    pub(crate) fn run(&mut self, state: &mut State, output: &mut Output) {
        if let Some(ballistics) = &mut state.ballistics {
            output.take_changes_and_cues(ballistics);
            hits::find_parts(ballistics, state.bodies.as_ref(), &state.rigs, &mut self.hits);
        }
        if let Some(bodies) = &mut state.bodies {
            let (hits, seed) = (self.hits.drain(..), state.settings.seed());
            self.wounding.apply(hits, bodies, &state.rigs, seed, &mut self.outcomes);
        } else {
            self.outcomes.append(&mut self.hits);
        }
        departures::apply(self.outcomes.drain(..), state, output);
    }
}
