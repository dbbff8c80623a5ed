//! Keeping tracers for C. A world drops its own with its events, and a client at its next update.

use woundline::Tracer;

/// A game that stops reading a client's events loses the tracers past this many.
const MAX_UNREAD: usize = 1 << 16;

#[derive(Default)]
pub(crate) struct TracerBuffer {
    /// Those that go with the events that C has yet to read.
    unread: Vec<Tracer>,
    /// Those that go with the events that it read last.
    latest: Vec<Tracer>,
    /// A copy of `latest`, since C's array must outlive the next reading of events.
    lent: Vec<Tracer>,
}

impl TracerBuffer {
    pub(crate) fn add(&mut self, tracers: &[Tracer]) {
        self.unread.extend(tracers.iter().take(MAX_UNREAD - self.unread.len()));
    }

    /// Called when C reads events, with the tracers that a world has kept beside them.
    pub(crate) fn advance(&mut self, of_world: &[Tracer]) {
        self.latest.clear();
        self.latest.append(&mut self.unread);
        self.latest.extend_from_slice(of_world);
    }

    pub(crate) fn lend(&mut self) -> &[Tracer] {
        self.lent.clone_from(&self.latest);
        &self.lent
    }
}
