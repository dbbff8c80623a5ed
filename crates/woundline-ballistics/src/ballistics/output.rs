//! Handing over what has happened: events, tracers, cues, and the log for replicas.

use super::Ballistics;
use crate::{
    events::{Cue, Event, Tracer3d},
    journal::{Change, ChangeLog},
    scenery::Scenery,
};

impl Ballistics {
    /// The events since they were last cleared or drained.
    pub fn events(&self) -> &[Event] {
        &self.output.events
    }

    /// Forgets the [events](Self::events).
    pub fn clear_events(&mut self) {
        self.output.events.clear();
    }

    /// Hands over the events since the last call.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.output.events.drain(..)
    }

    /// Hands over the tracers since the last call.
    pub fn drain_tracers(&mut self) -> impl Iterator<Item = Tracer3d> {
        self.output.tracers.drain()
    }

    /// Replaces the tracers with as many of these as fit.
    pub fn set_tracers(&mut self, tracers: &[Tracer3d]) {
        self.output.tracers.clear();
        tracers.iter().for_each(|tracer| self.output.tracers.push(*tracer));
    }

    /// Starts raising cosmetic events. They change no result.
    pub fn enable_cues(&mut self) {
        self.output.cues.enabled = true;
    }

    /// Raises a cosmetic event from outside.
    pub fn cue(&mut self, cue: Cue) {
        self.output.cues.push(cue);
    }

    /// Hands over the cosmetic events since the last call, with the scenery that they happened in.
    pub fn drain_cues(&mut self) -> (Scenery<'_>, impl Iterator<Item = Cue>) {
        (self.state.scenery(), self.output.cues.waiting.drain(..))
    }

    /// Starts a new, empty log of changes for replicas, in explicit or seeded mode.
    pub fn start_log(&mut self, explicit: bool) {
        self.log = Some(ChangeLog { changes: Vec::new(), explicit });
        self.state.pool.track_transitions(explicit);
        // A server sends its clients a checksum every so often.
        self.state.pool.keep_resting_digest();
        let relay = &mut self.targets.relay;
        (relay.outgoing, relay.changed) = (Some(Vec::new()), explicit.then(Vec::new));
    }

    /// Stops logging changes.
    pub fn stop_log(&mut self) {
        self.log = None;
        self.state.pool.track_transitions(false);
        (self.targets.relay.outgoing, self.targets.relay.changed) = (None, None);
    }

    /// Hands over the changes that have been logged since the last call.
    pub fn drain_changes(&mut self) -> impl Iterator<Item = Change> {
        self.log.iter_mut().flat_map(|log| log.changes.drain(..))
    }
}
