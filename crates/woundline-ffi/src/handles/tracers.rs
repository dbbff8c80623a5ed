//! Keeping tracers for C. A world drops its own with its events, and a client at its next update.

/// A game that stops reading a client's events loses the tracers past this many.
const MAX_UNREAD: usize = 1 << 16;

#[derive(Default)]
pub(crate) struct TracerBuffer<T> {
    /// Those that go with the events that C has yet to read.
    unread: Vec<T>,
    /// Those that go with the events that it read last.
    latest: Vec<T>,
    /// A copy of `latest`, since C's array must outlive the next reading of events.
    lent: Vec<T>,
}

impl<T: Copy> TracerBuffer<T> {
    pub(crate) fn add(&mut self, tracers: &[T]) {
        self.unread.extend(tracers.iter().take(MAX_UNREAD - self.unread.len()));
    }

    /// Called when C reads events, with the tracers that a world has kept beside them.
    pub(crate) fn advance(&mut self, of_world: &[T]) {
        self.latest.clear();
        self.latest.append(&mut self.unread);
        self.latest.extend_from_slice(of_world);
    }

    pub(crate) fn lend(&mut self) -> &[T] {
        self.lent.clone_from(&self.latest);
        &self.lent
    }
}
