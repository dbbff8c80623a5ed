//! Sending one client its packets of poses, as datagrams or on the reliable channel.

use std::{collections::VecDeque, time::Duration};

use woundline_core::{Result, codec::ensure};

use super::{motion::Motion, outbox::Outbox};
use crate::protocol::{
    ToClient,
    frame::Encoded,
    samples::{MAX_AGE, PacketWriter, Stamp},
};

/// If no datagram is acknowledged for this long, poses go back to the reliable channel.
const GIVE_UP: Duration = Duration::from_secs(5);

/// A sample that the client has. Its serial is 0 if there is none.
#[derive(Clone, Copy, Default)]
pub(super) struct Baseline {
    pub(super) packet: u64,
    pub(super) serial: u64,
}

/// The samples of one packet that may be lost, as the numbers of their entities and their serials.
type Contents = Vec<(u32, u64)>;

#[derive(Default)]
pub(super) struct PoseLane {
    /// The number of the next packet.
    pub(super) next: u64,
    /// The most bytes in a datagram, if the transport has any.
    pub(super) datagram_bytes: Option<usize>,
    open: Option<(PacketWriter, Contents)>,
    /// The datagrams that the transport has yet to take.
    pub(super) datagrams: VecDeque<Vec<u8>>,
    unacknowledged: VecDeque<(u64, Contents)>,
    /// How long datagrams have been sent without an answer.
    unanswered: Duration,
    /// The packets that have arrived, or are sure to, since this was last drained.
    pub(super) delivered: Vec<(u64, Contents)>,
}

impl PoseLane {
    /// Forgets the packets from before a snapshot.
    pub(super) fn restart(&mut self) {
        *self = Self { next: self.next, datagram_bytes: self.datagram_bytes, ..Self::default() };
    }

    /// The bytes in the packet that is being written.
    pub(super) fn open_bytes(&self) -> usize {
        self.open.as_ref().map_or(0, |(packet, _)| packet.len())
    }

    /// Starts a round. Datagrams of the last that were not taken are out of date.
    pub(super) fn begin_round(&mut self) {
        self.datagrams.clear();
    }

    /// Adds an entity's newest sample. On the reliable channel that becomes the baseline at once.
    #[inline]
    pub(super) fn add(
        &mut self,
        (entity, motion): (u32, &mut Motion),
        baseline: &mut Baseline,
        stamp: Stamp,
        outbox: &mut Outbox,
    ) {
        // It may yet go in the packet after this one.
        let is_recent = self.next - baseline.packet < MAX_AGE;
        let serial = motion.serial;
        let (is_based, code) = motion.code(if is_recent { baseline.serial } else { 0 });
        let length = self.open_bytes() + code.len() + PacketWriter::ENTRY_BYTES;
        if self.datagram_bytes.is_some_and(|most| length > most) {
            self.close_packet(stamp, outbox);
        }
        let (packet, contents) =
            self.open.get_or_insert_with(|| (PacketWriter::new(self.next, stamp), Vec::new()));
        packet.add(entity, if is_based { self.next - baseline.packet } else { 0 }, code);
        match self.datagram_bytes {
            Some(_) => contents.push((entity, serial)),
            None => *baseline = Baseline { packet: self.next, serial },
        }
    }

    /// Ends a round, `time` after the last.
    pub(super) fn end_round(&mut self, stamp: Stamp, time: Duration, outbox: &mut Outbox) {
        self.close_packet(stamp, outbox);
        if !self.datagrams.is_empty() {
            self.unanswered = self.unanswered.saturating_add(time);
            if self.unanswered > GIVE_UP {
                (self.datagram_bytes, self.unanswered) = (None, Duration::ZERO);
            }
        }
    }

    fn close_packet(&mut self, stamp: Stamp, outbox: &mut Outbox) {
        let Some((packet, contents)) = self.open.take() else { return };
        let (number, bytes) = (self.next, packet.finish());
        self.next += 1;
        // One creature of very many parts may not fit in a datagram.
        if self.datagram_bytes.is_some_and(|most| bytes.len() <= most) {
            outbox.spent += bytes.len();
            self.datagrams.push_back(bytes);
            self.unacknowledged.push_back((number, contents));
            self.unacknowledged.pop_front_if(|(old, _)| number - *old > MAX_AGE);
        } else {
            outbox.push(Encoded::packed(&ToClient::Poses(bytes)), Some(stamp.tick));
            self.delivered.push((number, contents));
        }
    }

    /// Returns whether the client told of any packet for the first time.
    pub(super) fn acknowledge(&mut self, latest: u64, earlier: u64) -> Result<bool> {
        ensure(latest < self.next, "it acknowledges poses that were not sent")?;
        let before = self.delivered.len();
        self.unacknowledged.retain_mut(|(number, contents)| {
            let has_come = match latest.checked_sub(*number) {
                Some(0) => true,
                Some(age @ 1..=64) => earlier >> (age - 1) & 1 == 1,
                _ => false,
            };
            self.delivered.extend(has_come.then(|| (*number, std::mem::take(contents))));
            // What was lost is of no more use once something later has come.
            *number > latest
        });
        let is_news = self.delivered.len() > before;
        if is_news {
            self.unanswered = Duration::ZERO;
        }
        Ok(is_news)
    }
}
