//! Showing each effect once, on a client that runs a tick again whenever it corrects its display.

use std::collections::BTreeSet;

/// A client that catches up after a long stall shows no more than this many at once.
const MAX_WAITING: usize = 1 << 16;

/// Effects that wait to be shown.
pub(super) struct Once<T> {
    pub(super) waiting: Vec<T>,
    /// The tick and key of those already taken, for ticks that may be run again.
    taken: BTreeSet<(u64, u64)>,
    key: fn(&T) -> u64,
}

impl<T> Once<T> {
    pub(super) fn new(key: fn(&T) -> u64) -> Self {
        Self { waiting: Vec::new(), taken: BTreeSet::new(), key }
    }

    /// Takes what one step `raised`, except what an earlier run of that step raised.
    pub(super) fn keep_new(&mut self, tick: u64, raised: impl Iterator<Item = T>) {
        let key = |each: &T| (tick, (self.key)(each));
        // They are marked as taken only afterwards, since one run may raise several with one key.
        let first = self.waiting.len();
        let new = raised.filter(|each| !self.taken.contains(&key(each)));
        self.waiting.extend(new.take(MAX_WAITING.saturating_sub(first)));
        self.taken.extend(self.waiting[first..].iter().map(key));
    }

    /// Takes what a change raised, which happens only once.
    pub(super) fn keep(&mut self, raised: impl Iterator<Item = T>) {
        self.waiting.extend(raised.take(MAX_WAITING.saturating_sub(self.waiting.len())));
    }

    /// For the ticks that will never be run again.
    pub(super) fn forget_through(&mut self, tick: u64) {
        self.taken = self.taken.split_off(&(tick + 1, 0));
    }

    pub(super) fn clear(&mut self) {
        self.waiting.clear();
        self.taken.clear();
    }
}
