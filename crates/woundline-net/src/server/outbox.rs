//! What waits to go to one client.

use std::{collections::VecDeque, sync::Arc};

use woundline_core::{
    Result,
    codec::{Writer, ensure},
};

use crate::{
    frame::{Parcel, pour},
    traffic::{Kind, Meter},
    wire::WINDOW,
};

struct Queued {
    parcel: Parcel,
    /// `None` if it may be read at any tick.
    tick: Option<u64>,
    /// What it counts towards the backlog. A snapshot and its bodies count nothing, as they are as
    /// large as the world is, whatever the client does.
    weight: usize,
}

#[derive(Default)]
pub(super) struct Outbox {
    queue: VecDeque<Queued>,
    /// The frame that is going out, and how much of it has gone.
    header: Writer,
    body: Arc<[u8]>,
    offset: usize,
    /// The tick that the client will have reached by the end of that frame.
    told: u64,
    pub(super) backlog: usize,
    sent: u64,
    acknowledged: u64,
    pub(super) meter: Meter,
}

impl Outbox {
    pub(super) fn push(&mut self, parcel: Parcel, tick: Option<u64>) {
        let weight = parcel.body.len() + size_of::<Queued>();
        self.backlog += weight;
        self.queue.push_back(Queued { parcel, tick, weight });
    }

    pub(super) fn push_baseline(&mut self, parcel: Parcel, tick: u64) {
        self.queue.push_back(Queued { parcel, tick: Some(tick), weight: 0 });
    }

    /// Whether any of the last snapshot or its bodies has yet to start on its way.
    pub(super) fn has_baseline(&self) -> bool {
        self.queue.iter().any(|queued| queued.weight == 0)
    }

    pub(super) fn holds(&self, kind: Kind) -> bool {
        self.queue.iter().any(|queued| queued.parcel.kind == kind)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub(super) fn is_window_full(&self) -> bool {
        self.sent - self.acknowledged >= WINDOW
    }

    /// Gives up all that has not started, but for the kinds to keep.
    pub(super) fn shed(&mut self, keep: impl Fn(Kind) -> bool) {
        self.queue.retain(|queued| keep(queued.parcel.kind));
        self.queue.shrink_to_fit();
        self.backlog = self.queue.iter().map(|queued| queued.weight).sum();
    }

    /// Lets a goodbye through, whatever is unacknowledged.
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

    pub(super) fn transmit(&mut self, buffer: &mut [u8], total: &mut Meter) -> usize {
        let room = buffer.len().min((WINDOW - (self.sent - self.acknowledged)) as usize);
        let mut filled = 0;
        while filled < room
            && (self.offset < self.header.bytes.len() + self.body.len() || self.start_next(total))
        {
            let rest = match self.offset.checked_sub(self.header.bytes.len()) {
                Some(offset) => &self.body[offset..],
                None => &self.header.bytes[self.offset..],
            };
            let length = pour(rest, &mut buffer[filled..room]);
            (filled, self.offset) = (filled + length, self.offset + length);
        }
        self.sent += filled as u64;
        filled
    }

    fn start_next(&mut self, total: &mut Meter) -> bool {
        let Some(Queued { parcel, tick, weight }) = self.queue.pop_front() else { return false };
        let tick = tick.unwrap_or(self.told);
        let ticks = if parcel.kind == Kind::Snapshot { 0 } else { tick - self.told };
        self.header.bytes.clear();
        parcel.write_header(ticks, &mut self.header);
        for meter in [&mut self.meter, total] {
            meter.count(parcel.kind, self.header.bytes.len() + parcel.body.len());
        }
        (self.body, self.offset, self.told) = (parcel.body, 0, tick);
        self.backlog -= weight;
        true
    }
}
