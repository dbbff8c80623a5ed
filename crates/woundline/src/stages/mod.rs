//! The three stages that carry what happened in one subsystem over to the other.
//!
//! | Stage | Reads | Does | Writes |
//! |---|---|---|---|
//! | [`hits`] | the ballistics' events | finds the part that each hit struck | `parts` |
//! | [`wounds`] | both | traces and deals each hit as a blow | the game's events: each hit, then all that it caused |
//! | [`departures`] | those events | takes weapons and shapes from parts that left | the journal, and an event for each weapon |
//!
//! Events are large, so each is moved as seldom as it can be. The stages run in a tick, and also
//! after each input, because a call's events are promised at once.

mod departures;
mod hits;
mod wounds;

use woundline_ballistics::{Ballistics, EVENT_CAPACITY_3D};
use woundline_body::PartRef;
use woundline_core::workers::Workers;
use wounds::{Traced, Wounds};

use crate::{
    event::{Event, EventKind},
    output::{EVENT_CAPACITY, Output},
    state::State,
};

/// Its lists mean nothing between runs, and are kept only for their capacity.
pub(crate) struct Stages {
    parts: Vec<Option<PartRef>>,
    traced: Vec<Traced>,
    lost_weapons: Vec<(usize, Event)>,
    pub(crate) workers: Workers,
}

impl Stages {
    pub(crate) fn new() -> Self {
        Self {
            parts: Vec::with_capacity(EVENT_CAPACITY),
            traced: Vec::new(),
            // Each follows an event of its own, so this is as many as the game's list has room for.
            lost_weapons: Vec::with_capacity(EVENT_CAPACITY / 2),
            workers: Workers::default(),
        }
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
        state.ballistics.iter_mut().for_each(|it| output.take_changes_and_cues(it));
        let (rigs, ballistics) = (&mut state.rigs, state.ballistics.as_ref());
        let (raised, events) = (ballistics.map_or(&[][..], Ballistics::events), &mut output.events);
        if let Some(bodies) = &mut state.bodies {
            if ballistics.is_some_and(|it| it.frame().is_3d()) {
                self.parts.reserve(EVENT_CAPACITY_3D.saturating_sub(self.parts.len()));
            }
            hits::find_parts(raised, bodies, rigs, &mut self.parts);
            let mut wounds = Wounds { bodies, rigs, ballistics, tick, events };
            wounds.apply(raised, &self.parts, &self.workers, &mut self.traced);
        } else {
            let kinds = raised.iter().filter_map(|event| EventKind::of(event, &None));
            events.extend(kinds.map(|kind| Event { tick, kind }));
        }
        state.ballistics.iter_mut().for_each(Ballistics::clear_events);
        departures::apply(first, state, output, &mut self.lost_weapons);
    }
}
