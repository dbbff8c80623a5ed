//! The queue of messages for one client, with its flow control.

use std::{collections::VecDeque, sync::Arc};

use woundline_core::{
    Result,
    codec::{Writer, ensure},
};

use crate::protocol::{
    WINDOW,
    frame::{Encoded, copy_prefix},
    traffic::{Kind, TrafficCounter},
};

struct Queued {
    encoded: Encoded,
    /// `None` if it may be read at any tick.
    tick: Option<u64>,
    /// The bytes that it adds to the backlog. A snapshot and its bodies add none, since their size
    /// depends on the world and not on how slow the client is.
    weight: usize,
}

impl Queued {
    fn is_reserved(&self) -> bool {
        self.encoded.body.is_empty()
    }
}

#[derive(Default)]
pub(super) struct Outbox {
    queue: VecDeque<Queued>,
    /// The frame that is going out, and how much of it has gone.
    header: Writer,
    body: Arc<[u8]>,
    offset: usize,
    /// The tick that the client will have reached by the end of that frame.
    client_tick: u64,
    pub(super) backlog: usize,
    /// The bytes that have been queued since a budget last took account of them.
    pub(super) spent: usize,
    sent: u64,
    acknowledged: u64,
    pub(super) traffic: TrafficCounter,
}

impl Outbox {
    pub(super) fn push(&mut self, encoded: Encoded, tick: Option<u64>) {
        let weight = encoded.body.len() + size_of::<Queued>();
        self.backlog += weight;
        // A header mostly takes two bytes.
        self.spent = self.spent.saturating_add(encoded.body.len() + 2);
        self.queue.push_back(Queued { encoded, tick, weight });
    }

    pub(super) fn push_baseline(&mut self, encoded: Encoded, tick: u64) {
        self.queue.push_back(Queued { encoded, tick: Some(tick), weight: 0 });
    }

    /// Like a snapshot's, a mesh's size says nothing of how slow the client is. Unlike one, it does
    /// not hold up the next snapshot.
    pub(super) fn push_mesh(&mut self, encoded: Encoded) {
        self.backlog += 1;
        self.queue.push_back(Queued { encoded, tick: None, weight: 1 });
    }

    /// Keeps the place of a snapshot that is still being compressed. All behind it waits.
    pub(super) fn reserve_snapshot(&mut self, tick: u64) {
        self.push_baseline(Encoded::from_deflated(Kind::Snapshot, Vec::new()), tick);
    }

    pub(super) fn fill_snapshot(&mut self, snapshot: &Encoded) {
        if let Some(queued) = self.queue.iter_mut().find(|queued| queued.is_reserved()) {
            queued.encoded = snapshot.clone();
        }
    }

    /// Whether a snapshot, or one of the bodies that follow it, is still in the queue.
    pub(super) fn has_baseline(&self) -> bool {
        self.queue.iter().any(|queued| queued.weight == 0)
    }

    pub(super) fn holds(&self, kind: Kind) -> bool {
        self.queue.iter().any(|queued| queued.encoded.kind == kind)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub(super) fn is_window_full(&self) -> bool {
        self.sent - self.acknowledged >= WINDOW
    }

    /// Drops the queued messages, except for the kinds to keep. One that is partly sent is
    /// finished.
    pub(super) fn discard_except(&mut self, keep: impl Fn(Kind) -> bool) {
        self.queue.retain(|queued| keep(queued.encoded.kind));
        self.queue.shrink_to_fit();
        self.backlog = self.queue.iter().map(|queued| queued.weight).sum();
    }

    /// Treats every byte as acknowledged, so that a goodbye can go out.
    pub(super) fn open_window(&mut self) {
        self.acknowledged = self.sent;
    }

    /// Returns how many more bytes the client now has.
    pub(super) fn acknowledge(&mut self, bytes: u64) -> Result<u64> {
        ensure(
            (self.acknowledged..=self.sent).contains(&bytes),
            "it acknowledges bytes that were not sent",
        )?;
        Ok(bytes - std::mem::replace(&mut self.acknowledged, bytes))
    }

    pub(super) fn transmit(&mut self, buffer: &mut [u8], total: &mut TrafficCounter) -> usize {
        let room = buffer.len().min((WINDOW - (self.sent - self.acknowledged)) as usize);
        let mut filled = 0;
        while filled < room
            && (self.offset < self.header.bytes.len() + self.body.len() || self.start_next(total))
        {
            let rest = match self.offset.checked_sub(self.header.bytes.len()) {
                Some(offset) => &self.body[offset..],
                None => &self.header.bytes[self.offset..],
            };
            let length = copy_prefix(rest, &mut buffer[filled..room]);
            (filled, self.offset) = (filled + length, self.offset + length);
        }
        self.sent += filled as u64;
        filled
    }

    fn start_next(&mut self, total: &mut TrafficCounter) -> bool {
        let next = self.queue.pop_front_if(|queued| !queued.is_reserved());
        let Some(Queued { encoded, tick, weight }) = next else { return false };
        let tick = tick.unwrap_or(self.client_tick);
        let ticks = if encoded.kind == Kind::Snapshot { 0 } else { tick - self.client_tick };
        self.header.bytes.clear();
        encoded.write_header(ticks, &mut self.header);
        for traffic in [&mut self.traffic, total] {
            traffic.count(encoded.kind, self.header.bytes.len() + encoded.body.len());
        }
        (self.body, self.offset, self.client_tick) = (encoded.body, 0, tick);
        self.backlog -= weight;
        true
    }
}
