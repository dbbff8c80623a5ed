//! Receiving packets of poses, from either lane, and acknowledging the datagrams.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

use woundline_core::Result;

use crate::protocol::{
    MAX_DATAGRAM_BYTES, ToServer,
    samples::{MAX_AGE, Packet},
};

/// Packets are kept for a little longer than the server refers to them, since one may come late.
const KEPT: u64 = MAX_AGE + 64;
const ACK_PERIOD: Duration = Duration::from_millis(30);

#[derive(Default)]
pub(super) struct PoseReceiver {
    /// The datagrams that have come since the last update.
    pub(super) datagrams: VecDeque<Vec<u8>>,
    /// The number of the first packet since the snapshot, once the server has said it.
    first: Option<u64>,
    packets: BTreeMap<u64, Packet>,
    /// The latest tick that any packet has had.
    pub(super) latest_tick: u64,
    owes_ack: bool,
    acknowledged_at: Duration,
}

impl PoseReceiver {
    /// With `None`, it passes on no packet until it is started again. It keeps those that it has:
    /// datagrams overtake a snapshot, and the server codes the next against any that was acknowledged.
    pub(super) fn restart(&mut self, first: Option<u64>) {
        (self.first, self.latest_tick) = (first, 0);
    }

    /// Of more than it can use, the oldest are dropped, as a network might drop them.
    pub(super) fn push_datagram(&mut self, bytes: &[u8]) {
        if bytes.len() <= MAX_DATAGRAM_BYTES {
            self.datagrams.push_back(bytes.to_vec());
        }
        if self.datagrams.len() as u64 > KEPT {
            self.datagrams.pop_front();
        }
    }

    /// `None` for a packet that has come before, is from before the snapshot, or follows from one
    /// that has not come.
    pub(super) fn read(&mut self, bytes: &[u8], is_datagram: bool) -> Result<Option<&Packet>> {
        let packet = Packet::read(bytes, |number| self.packets.get(&number))?;
        let Some(packet) = packet.filter(|it| !self.packets.contains_key(&it.number)) else {
            return Ok(None);
        };
        let number = packet.number;
        let is_current = self.first.is_some_and(|first| number >= first);
        if is_current {
            self.latest_tick = self.latest_tick.max(packet.stamp.tick);
        }
        self.owes_ack |= is_datagram;
        self.packets.insert(number, packet);
        let oldest = self.packets.last_key_value().map_or(0, |(last, _)| last.saturating_sub(KEPT));
        while self.packets.first_key_value().is_some_and(|(first, _)| *first < oldest) {
            self.packets.pop_first();
        }
        Ok(self.packets.get(&number).filter(|_| is_current))
    }

    /// The acknowledgement, if one is due.
    pub(super) fn ack(&mut self, now: Duration) -> Option<ToServer> {
        if !self.owes_ack || now.saturating_sub(self.acknowledged_at) < ACK_PERIOD {
            return None;
        }
        (self.owes_ack, self.acknowledged_at) = (false, now);
        let (latest, _) = self.packets.last_key_value()?;
        let earlier = self.packets.range(latest.saturating_sub(64)..*latest);
        let bits = earlier.fold(0_u64, |bits, (number, _)| bits | 1 << (latest - number - 1));
        Some(ToServer::PoseAck(*latest, bits.to_le_bytes()))
    }
}
