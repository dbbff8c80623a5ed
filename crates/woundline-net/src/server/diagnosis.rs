//! `shrapnel_net diag`: a probe goes down the same queue as the shards, and each client answers with
//! what it has at that point of the stream.

use std::{cell::LazyCell, collections::BTreeMap, time::Duration};

use woundline::{
    World,
    console::{Record, Role},
    internal,
};
use woundline_ballistics::StateSummary;

use super::{ClientId, Server, ServerEvent, peer::Peer};
use crate::{
    options::Mode,
    protocol::{self, ToClient, frame::Encoded, traffic::Kind},
    report::{DiagnosisReport, PROBE_TIMEOUT},
};

/// A client, and the number of its request. `None` is the server's own console.
type Requester = Option<(ClientId, u32)>;

struct Diagnosis {
    number: u32,
    requester: Requester,
    /// The output so far of the command that asked for it.
    records: Vec<Record>,
    /// `None` until its probes are sent.
    age: Option<Duration>,
    own: Option<StateSummary>,
    answers: BTreeMap<ClientId, Option<ProbeReply>>,
}

#[derive(Clone, Copy)]
struct ProbeReply {
    after: Duration,
    summary: Option<StateSummary>,
}

#[derive(Default)]
pub(super) struct Diagnoses {
    latest: u32,
    running: Vec<Diagnosis>,
}

impl Diagnoses {
    pub(super) fn ask(&mut self, requester: Requester, records: Vec<Record>) {
        self.latest = self.latest.wrapping_add(1);
        self.running.push(Diagnosis {
            number: self.latest,
            requester,
            records,
            age: None,
            own: None,
            answers: BTreeMap::new(),
        });
    }

    pub(super) fn on_probe_reply(
        &mut self,
        client: ClientId,
        number: u32,
        summary: Option<StateSummary>,
    ) {
        if let Some(diagnosis) =
            self.running.iter_mut().find(|diagnosis| diagnosis.number == number)
        {
            let answer = ProbeReply { after: diagnosis.age.unwrap_or_default(), summary };
            diagnosis.answers.entry(client).and_modify(|slot| *slot = Some(answer));
        }
    }
}

impl Server {
    pub(super) fn diagnose(&mut self, world: &World, time: Duration) {
        // It reads every shard, so all who ask in one update share it.
        let own = LazyCell::new(|| internal::ballistics(world).map(StateSummary::of));
        for mut diagnosis in std::mem::take(&mut self.diagnoses.running) {
            match &mut diagnosis.age {
                Some(age) => *age = age.saturating_add(time),
                None => {
                    (diagnosis.age, diagnosis.own) = (Some(Duration::ZERO), *own);
                    self.send_probes(world, &mut diagnosis);
                }
            }
            if diagnosis.age < Some(PROBE_TIMEOUT)
                && diagnosis.answers.values().any(Option::is_none)
            {
                self.diagnoses.running.push(diagnosis);
                continue;
            }
            let findings = self.findings(world, &diagnosis);
            diagnosis.records.extend(findings);
            match diagnosis.requester {
                None => self.events.push_back(ServerEvent::Diagnosed(diagnosis.records)),
                Some((client, request)) => {
                    let reply =
                        ToClient::Reply(protocol::Reply::new(request, &diagnosis.records).into());
                    self.peer(client).into_iter().for_each(|peer| peer.send(&reply));
                }
            }
        }
    }

    /// A player's diagnosis probes only that player, so that it cannot make other clients send.
    fn send_probes(&mut self, world: &World, diagnosis: &mut Diagnosis) {
        let is_admin =
            |client: &ClientId| self.peers.get(client).and_then(Peer::role) == Some(Role::Admin);
        let only = diagnosis.requester.map(|(client, _)| client).filter(|client| !is_admin(client));
        let probe = Encoded::new(&ToClient::Probe(diagnosis.number));
        for (client, peer) in &mut self.peers {
            if !peer.is_gone() && only.is_none_or(|only| only == *client) {
                diagnosis.answers.insert(*client, None);
                if peer.is_synced() {
                    peer.outbox.push(probe.clone(), Some(world.tick()));
                }
            }
        }
    }

    fn findings(&self, world: &World, diagnosis: &Diagnosis) -> Vec<Record> {
        let (mut report, counts) = (DiagnosisReport::new(world.seconds()), world.shard_counts());
        match diagnosis.own {
            None => report.ok("world", "it has bodies alone, so there are no shards to send"),
            Some(_) if counts.flying >= counts.capacity => report
                .broken("world", "the pool has no room for a new shard; raise `shards.capacity`"),
            Some(own) => report.ok(
                "world",
                &format!("{} shards, of {} at most", own.shard_count, counts.capacity),
            ),
        }
        if self.timers.since_step < PROBE_TIMEOUT {
            report.ok("clock", &format!("the server is at tick {}", world.tick()));
        } else {
            let seconds = self.timers.since_step.as_secs_f64();
            report.broken("clock", &format!("the world has not been stepped for {seconds:.0} s"));
        }
        if diagnosis.answers.is_empty() {
            report.broken("connection", "no client is connected");
        }
        for (client, answer) in &diagnosis.answers {
            report.client = Some(*client);
            match self.peers.get(client) {
                Some(peer) if peer.role().is_some() => {
                    self.check_client(peer, *answer, diagnosis.own, &mut report)
                }
                _ => report.broken(
                    "connection",
                    self.farewell(*client).unwrap_or("it has not been admitted"),
                ),
            }
        }
        report.finish()
    }

    fn check_client(
        &self,
        peer: &Peer,
        answer: Option<ProbeReply>,
        own: Option<StateSummary>,
        report: &mut DiagnosisReport,
    ) {
        report.ok("connection", &format!("admitted as {}", peer.role().map_or("", Role::name)));
        if answer.is_none() && (peer.outbox.holds(Kind::Probe) || !peer.is_synced()) {
            let cause = if peer.outbox.is_window_full() {
                "the client is not reading"
            } else {
                "the transport is not taking them"
            };
            return report.broken("queue", &format!("messages wait on the server: {cause}"));
        }
        report.ok("queue", "the transport took the probe");
        let Some(answer) = answer else {
            let why = format!("no answer to the probe within {} s", PROBE_TIMEOUT.as_secs());
            return report.broken("round_trip", &why);
        };
        let ms = answer.after.as_millis();
        report.ok("round_trip", &format!("the probe was read and answered in {ms} ms"));
        let Some((own, theirs)) = own.zip(answer.summary) else { return };
        let words = |same: bool| {
            if same { "the same as the server's" } else { "not the same as the server's" }
        };
        report.add("terrain", own.terrain == theirs.terrain, words(own.terrain == theirs.terrain));
        // In explicit mode a shard in flight is only close to the server's.
        let same = own.shard_count == theirs.shard_count
            && (self.options.mode == Mode::Explicit || own.shards == theirs.shards);
        let detail =
            format!("it has {} of {}, {}", theirs.shard_count, own.shard_count, words(same));
        report.add("shards", same, &detail);
    }
}
