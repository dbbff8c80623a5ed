//! `shrapnel_net diag`: a probe goes down the same queue as the shards, and each client answers with
//! what it has at that point of the stream.

use std::{collections::BTreeMap, time::Duration};

use woundline::{
    World,
    console::{Record, Role},
    internal,
};
use woundline_ballistics::StateSummary;

use super::{ClientId, Server, ServerEvent, peer::Peer};
use crate::{
    Mode,
    frame::Parcel,
    traffic::Kind,
    verdict::{PATIENCE, Verdicts},
    wire::{self, Down},
};

/// A client, and the number of its request. `None` is the server's own console.
type Asker = Option<(ClientId, u32)>;

struct Diagnosis {
    number: u32,
    asker: Asker,
    /// Of the command that asked for it.
    records: Vec<Record>,
    /// `None` until its probes are sent.
    age: Option<Duration>,
    own: Option<StateSummary>,
    echoes: BTreeMap<ClientId, Option<Echo>>,
}

#[derive(Clone, Copy)]
struct Echo {
    after: Duration,
    reading: Option<StateSummary>,
}

#[derive(Default)]
pub(super) struct Diagnoses {
    latest: u32,
    running: Vec<Diagnosis>,
}

impl Diagnoses {
    pub(super) fn ask(&mut self, asker: Asker, records: Vec<Record>) {
        self.latest = self.latest.wrapping_add(1);
        self.running.push(Diagnosis {
            number: self.latest,
            asker,
            records,
            age: None,
            own: None,
            echoes: BTreeMap::new(),
        });
    }

    pub(super) fn hear(&mut self, client: ClientId, number: u32, reading: Option<StateSummary>) {
        if let Some(diagnosis) =
            self.running.iter_mut().find(|diagnosis| diagnosis.number == number)
        {
            let echo = Echo { after: diagnosis.age.unwrap_or_default(), reading };
            diagnosis.echoes.entry(client).and_modify(|slot| *slot = Some(echo));
        }
    }
}

impl Server {
    pub(super) fn diagnose(&mut self, world: &World, time: Duration) {
        for mut diagnosis in std::mem::take(&mut self.diagnoses.running) {
            match &mut diagnosis.age {
                Some(age) => *age = age.saturating_add(time),
                None => self.send_probes(world, &mut diagnosis),
            }
            if diagnosis.age < Some(PATIENCE) && diagnosis.echoes.values().any(Option::is_none) {
                self.diagnoses.running.push(diagnosis);
                continue;
            }
            let findings = self.findings(world, &diagnosis);
            diagnosis.records.extend(findings);
            match diagnosis.asker {
                None => self.events.push_back(ServerEvent::Diagnosed(diagnosis.records)),
                Some((client, request)) => {
                    let reply = Down::Reply(wire::Reply::new(request, &diagnosis.records).into());
                    self.peer(client).into_iter().for_each(|peer| peer.tell(&reply));
                }
            }
        }
    }

    /// A player probes only itself, so that it cannot make others send.
    fn send_probes(&mut self, world: &World, diagnosis: &mut Diagnosis) {
        let is_admin =
            |client: &ClientId| self.peers.get(client).and_then(Peer::role) == Some(Role::Admin);
        let only = diagnosis.asker.map(|(client, _)| client).filter(|client| !is_admin(client));
        (diagnosis.age, diagnosis.own) =
            (Some(Duration::ZERO), internal::ballistics(world).map(StateSummary::of));
        let probe = Parcel::new(&Down::Probe(diagnosis.number));
        for (client, peer) in &mut self.peers {
            if !peer.is_gone() && only.is_none_or(|only| only == *client) {
                diagnosis.echoes.insert(*client, None);
                if peer.follows() {
                    peer.outbox.push(probe.clone(), Some(world.tick()));
                }
            }
        }
    }

    fn findings(&self, world: &World, diagnosis: &Diagnosis) -> Vec<Record> {
        let (mut verdicts, counts) = (Verdicts::new(world.seconds()), world.shard_counts());
        match diagnosis.own {
            None => {
                verdicts.add("world", true, "it has bodies alone, so there are no shards to send")
            }
            Some(_) if counts.flying >= counts.capacity => verdicts.add(
                "world",
                false,
                "the pool has no room for a new shard; raise `shards.capacity`",
            ),
            Some(own) => verdicts.add(
                "world",
                true,
                &format!("{} shards, of {} at most", own.shard_count, counts.capacity),
            ),
        }
        if self.beats.since_step < PATIENCE {
            verdicts.add("clock", true, &format!("the server is at tick {}", world.tick()));
        } else {
            verdicts.add(
                "clock",
                false,
                &format!(
                    "the world has not been stepped for {:.0} s",
                    self.beats.since_step.as_secs_f64()
                ),
            );
        }
        if diagnosis.echoes.is_empty() {
            verdicts.add("connection", false, "no client is connected");
        }
        for (client, echo) in &diagnosis.echoes {
            verdicts.client = Some(*client);
            match self.peers.get(client) {
                Some(peer) if peer.role().is_some() => {
                    self.judge(peer, *echo, diagnosis.own, &mut verdicts)
                }
                _ => verdicts.add(
                    "connection",
                    false,
                    self.farewell(*client).unwrap_or("it has not been admitted"),
                ),
            }
        }
        verdicts.finish()
    }

    fn judge(
        &self,
        peer: &Peer,
        echo: Option<Echo>,
        own: Option<StateSummary>,
        verdicts: &mut Verdicts,
    ) {
        verdicts.add(
            "connection",
            true,
            &format!("admitted as {}", peer.role().map_or("", Role::name)),
        );
        if echo.is_none() && (peer.outbox.holds(Kind::Probe) || !peer.follows()) {
            let cause = if peer.outbox.is_window_full() {
                "the client is not reading"
            } else {
                "the transport is not taking them"
            };
            return verdicts.add("queue", false, &format!("messages wait on the server: {cause}"));
        }
        verdicts.add("queue", true, "the transport took the probe");
        let Some(echo) = echo else {
            return verdicts.add(
                "round_trip",
                false,
                &format!("no answer to the probe within {} s", PATIENCE.as_secs()),
            );
        };
        verdicts.add(
            "round_trip",
            true,
            &format!("the probe was read and answered in {} ms", echo.after.as_millis()),
        );
        let Some((own, theirs)) = own.zip(echo.reading) else { return };
        let words = |same: bool| {
            if same { "the same as the server's" } else { "not the same as the server's" }
        };
        verdicts.add(
            "terrain",
            own.terrain == theirs.terrain,
            words(own.terrain == theirs.terrain),
        );
        // In explicit mode a shard in flight is only near the server's.
        let same = own.shard_count == theirs.shard_count
            && (self.options.mode == Mode::Explicit || own.shards == theirs.shards);
        verdicts.add(
            "shards",
            same,
            &format!("it has {} of {}, {}", theirs.shard_count, own.shard_count, words(same)),
        );
    }
}
