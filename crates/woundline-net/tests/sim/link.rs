//! One direction of a transport, with a reliable stream and datagrams, over packets that are lost, delayed, doubled and reordered
//! by a seed.

use std::{collections::BTreeMap, time::Duration};

use woundline_core::random::Random;

pub(crate) const MAX_PAYLOAD: usize = 1200;
/// IPv4 (20), UDP (8), a QUIC short header (11), a stream frame's header (5) and the AEAD tag (16).
pub(crate) const PACKET_OVERHEAD: u64 = 60;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Conditions {
    pub(crate) round_trip: Duration,
    /// The chance that a packet is lost, in either direction. It is duplicated with the same
    /// chance.
    pub(crate) loss: f32,
    /// The most packets that may be unacknowledged.
    pub(crate) packets_in_flight: usize,
}

impl Conditions {
    pub(crate) const PERFECT: Self = Self::new(0, 0.0);

    pub(crate) const fn new(round_trip_ms: u64, loss: f32) -> Self {
        Self { round_trip: Duration::from_millis(round_trip_ms), loss, packets_in_flight: 256 }
    }
}

enum Packet {
    Data(u64, Vec<u8>),
    /// The number of a packet that has arrived, and of the first that has not.
    Ack(u64, u64),
    Datagram(Vec<u8>),
}

pub(crate) struct Link {
    pub(crate) conditions: Conditions,
    random: Random,
    sent: u64,
    unacknowledged: BTreeMap<u64, (Vec<u8>, Duration)>,
    flying: Vec<(Duration, Packet)>,
    early: BTreeMap<u64, Vec<u8>>,
    delivered: u64,
    /// The datagrams that have arrived.
    pub(crate) datagrams: Vec<Vec<u8>>,
    /// The bytes of all data packets, with their overhead and their retransmissions.
    pub(crate) wire_bytes: u64,
}

impl Link {
    pub(crate) fn new(conditions: Conditions, random: Random) -> Self {
        Self {
            conditions,
            random,
            sent: 0,
            unacknowledged: BTreeMap::new(),
            flying: Vec::new(),
            early: BTreeMap::new(),
            delivered: 0,
            datagrams: Vec::new(),
            wire_bytes: 0,
        }
    }

    /// Sends what `source` gives, and returns what has arrived in order.
    pub(crate) fn carry(
        &mut self,
        now: Duration,
        mut source: impl FnMut(&mut [u8]) -> usize,
    ) -> Vec<u8> {
        let mut buffer = [0; MAX_PAYLOAD];
        while self.unacknowledged.len() < self.conditions.packets_in_flight
            && let length @ 1.. = source(&mut buffer)
        {
            self.unacknowledged.insert(self.sent, (buffer[..length].to_vec(), now));
            self.sent += 1;
        }
        let mut due = Vec::new();
        for (number, (bytes, at)) in
            self.unacknowledged.iter_mut().filter(|(_, (_, at))| *at <= now)
        {
            *at = now + self.conditions.round_trip * 5 / 4 + Duration::from_millis(40);
            self.wire_bytes += bytes.len() as u64 + PACKET_OVERHEAD;
            due.push((*number, bytes.clone()));
        }
        due.into_iter()
            .for_each(|(number, bytes)| self.launch(now, || Packet::Data(number, bytes.clone())));

        let mut arrived = Vec::new();
        for (_, packet) in Vec::from_iter(self.flying.extract_if(.., |(at, _)| *at <= now)) {
            match packet {
                Packet::Datagram(bytes) => self.datagrams.push(bytes),
                Packet::Ack(number, first) => {
                    self.unacknowledged.retain(|each, _| *each >= first && *each != number)
                }
                Packet::Data(number, bytes) => {
                    self.early.extend((number >= self.delivered).then_some((number, bytes)));
                    while let Some(bytes) = self.early.remove(&self.delivered) {
                        arrived.extend(bytes);
                        self.delivered += 1;
                    }
                    let first = self.delivered;
                    self.launch(now, || Packet::Ack(number, first));
                }
            }
        }
        arrived
    }

    pub(crate) fn send_datagram(&mut self, now: Duration, bytes: &[u8]) {
        self.wire_bytes += bytes.len() as u64 + PACKET_OVERHEAD;
        self.launch(now, || Packet::Datagram(bytes.to_vec()));
    }

    fn launch(&mut self, now: Duration, packet: impl Fn() -> Packet) {
        if !self.random.chance(self.conditions.loss) {
            for _ in 0..1 + u32::from(self.random.chance(self.conditions.loss)) {
                let delay = self.conditions.round_trip.mul_f32(self.random.between([0.4, 0.6]));
                self.flying.push((now + delay, packet()));
            }
        }
    }
}
