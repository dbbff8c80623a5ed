//! Reading what clients send, none of which is trusted.

use std::time::Duration;

use woundline::{Error, ErrorKind, Result, SIMULATION_VERSION, World, console::Role, internal};
use woundline_ballistics::{Patch, RepairRequest, StateHashes};
use woundline_core::codec::{Reader, Writer, corrupt, ensure};

use super::{
    ClientId, Credentials, Server, ServerEvent,
    peer::{Peer, Request, Stage},
    snapshots::PIECE_BYTES,
};
use crate::{
    options::Mode,
    protocol::{
        ACK_BYTES, MAGIC, MAX_INPUT_BYTES, PROTOCOL_VERSION, Reply, ToClient, ToServer,
        frame::Encoded, traffic::Kind,
    },
};

/// The most bytes from one client between two updates.
pub(super) const MAX_UNREAD: usize = 256 << 10;
const MAX_FRAME_BYTES: usize = MAX_INPUT_BYTES + 64;

/// A client may send 250 messages a second, of which a command counts as ten.
const MESSAGE_COST: Duration = Duration::from_millis(4);
const COMMAND_COST: Duration = Duration::from_millis(40);
/// It may get this far ahead of that rate, since the messages that a stall held up arrive together.
const MAX_DEBT: Duration = Duration::from_secs(4);

/// The most commands of one player that an update runs, however long it is since the last.
const MAX_COMMANDS_PER_UPDATE: u32 = 8;
const MAX_WAITING_REQUESTS: usize = 256;

/// Divergences no further apart than this count as one series.
const DIVERGENCE_WINDOW: Duration = Duration::from_secs(10);
/// In a series, a snapshot follows this many repairs. After two such rounds the client is dropped.
const REPAIRS_PER_SNAPSHOT: u32 = 3;

/// A reply that is queued only after the changes of this update, so that the client reads it at the
/// right point in the stream.
pub(super) enum Deferred {
    Reply(Reply),
    Hashes,
    Patch(RepairRequest),
}

impl Server {
    pub(super) fn read_messages(
        &mut self,
        world: &mut World,
        time: Duration,
    ) -> Vec<(ClientId, Deferred)> {
        let mut deferred = Vec::new();
        let allowance =
            (time.div_duration_f64(COMMAND_COST) as u32).min(MAX_COMMANDS_PER_UPDATE - 1) + 1;
        let has_work = |peer: &Peer| peer.inbox.unread() > 0 || !peer.requests.is_empty();
        let senders = self.peers.iter().filter(|(_, peer)| has_work(peer));
        let senders = Vec::from_iter(senders.map(|(client, _)| *client));
        for client in senders {
            if let Err(error) = self.read_from(client, world, allowance, &mut deferred) {
                let lead = if error.kind() == ErrorKind::Refused {
                    ""
                } else {
                    "a message from the client is refused: "
                };
                self.dismiss(client, &format!("{lead}{error}"));
            }
        }
        deferred
    }

    fn read_from(
        &mut self,
        client: ClientId,
        world: &mut World,
        mut allowance: u32,
        deferred: &mut Vec<(ClientId, Deferred)>,
    ) -> Result<()> {
        let mode = self.options.mode;
        loop {
            let peer = self.peer(client)?;
            // A player's commands only look, so its inputs may overtake those that wait.
            let may_run = allowance > 0 || peer.role() == Some(Role::Admin);
            if let Some(request) = peer.requests.pop_front_if(|_| may_run) {
                allowance = allowance.saturating_sub(1);
                let reply = self.run_request(world, client, request);
                deferred.extend(reply.map(|reply| (client, Deferred::Reply(reply))));
                continue;
            }
            let Some(frame) = peer.inbox.next(MAX_FRAME_BYTES)? else { return Ok(()) };
            if peer.stage == Stage::Connected {
                let credentials = read_hello(frame)?;
                peer.stage = Stage::AwaitingAdmission;
                self.events.push_back(ServerEvent::Hello { client, credentials });
                continue;
            }
            let message: ToServer = Reader::decode(frame)?;
            peer.charge_rate_limit(&message)?;
            let reply = match message {
                ToServer::Goodbye(why) => {
                    return Err(Error::new(ErrorKind::Refused, format!("the client left: {why}")));
                }
                ToServer::Ack(_) | ToServer::PoseAck(..) => None,
                ToServer::HaveMeshes(digests) => peer.meshes.on_offer(digests).map(|()| None)?,
                _ if peer.role().is_none() => {
                    return Err(corrupt("the client has not been admitted"));
                }
                ToServer::Diverged => peer.plan_repair(mode)?,
                ToServer::RepairRequest(request) => {
                    ensure(std::mem::take(&mut peer.sent_hashes), "it answers no survey")?;
                    Some(Deferred::Patch(request))
                }
                ToServer::Input(bytes) => {
                    self.events.push_back(ServerEvent::Input { client, bytes });
                    None
                }
                ToServer::Command { request, line, cursor } => {
                    peer.queue_request(Request::Command { number: request, line, cursor })?;
                    None
                }
                ToServer::Diagnose(number) => {
                    peer.queue_request(Request::Diagnosis(number))?;
                    None
                }
                ToServer::ProbeReply(probe, summary) => {
                    self.diagnoses.on_probe_reply(client, probe, summary);
                    None
                }
            };
            deferred.extend(reply.map(|reply| (client, reply)));
        }
    }

    fn run_request(
        &mut self,
        world: &mut World,
        client: ClientId,
        request: Request,
    ) -> Option<Reply> {
        match request {
            Request::Command { number, line, cursor } => {
                self.answer(world, client, number, &line, cursor)
            }
            Request::Diagnosis(number) => {
                self.diagnoses.ask(Some((client, number)), Vec::new());
                None
            }
        }
    }

    pub(super) fn send_deferred(&mut self, world: &World, client: ClientId, reply: Deferred) {
        let Ok(peer) = self.peer(client) else { return };
        // A client that is out of sync needs no repair, since it is about to get a snapshot.
        let message = match (reply, internal::ballistics(world).filter(|_| peer.is_synced())) {
            (Deferred::Reply(reply), _) => return peer.send(&ToClient::Reply(reply.into())),
            (_, None) => return,
            (Deferred::Hashes, Some(ballistics)) => ToClient::Hashes(StateHashes::of(ballistics)),
            (Deferred::Patch(request), Some(ballistics)) => {
                ToClient::Patch(Patch::new(ballistics, &request))
            }
        };
        let plain = Writer::encode(&message);
        // A snapshot is spread over several updates, and a patch is not.
        if matches!(message, ToClient::Patch(_)) && plain.len() > PIECE_BYTES {
            return peer.mark_stale();
        }
        peer.sent_hashes |= matches!(message, ToClient::Hashes(_));
        peer.outbox.push(Encoded::from_plain(Kind::of(&message), plain), Some(world.tick()));
    }
}

fn too_often() -> Error {
    let why = "the client sends too often: the limit is 250 messages or 25 commands a second";
    Error::new(ErrorKind::Refused, why)
}

fn read_hello(frame: &[u8]) -> Result<Credentials> {
    let mut input = Reader(
        frame
            .strip_prefix(&MAGIC)
            .ok_or_else(|| corrupt("it is not the hello of a Woundline client"))?,
    );
    for (what, ours) in [("protocol", PROTOCOL_VERSION), ("simulation", SIMULATION_VERSION)] {
        let theirs: u32 = input.take()?;
        if theirs != ours {
            let why = format!(
                "the client has {what} version {theirs}, and the server {ours}; use the same release of Woundline"
            );
            return Err(Error::new(ErrorKind::Refused, why));
        }
    }
    Ok(Credentials(input.0.to_vec()))
}

impl Peer {
    fn charge_rate_limit(&mut self, message: &ToServer) -> Result<()> {
        self.debt += match message {
            ToServer::Command { .. } | ToServer::Diagnose(_) => COMMAND_COST,
            ToServer::Ack(bytes) => {
                let more = self.outbox.acknowledge(*bytes)?;
                if more > 0 {
                    self.idle = Duration::ZERO;
                }
                // An ack that the server's own traffic required is free.
                if more >= ACK_BYTES { Duration::ZERO } else { MESSAGE_COST }
            }
            ToServer::PoseAck(latest, earlier) => {
                let is_news =
                    self.watcher.lane.acknowledge(*latest, u64::from_le_bytes(*earlier))?;
                if is_news { Duration::ZERO } else { MESSAGE_COST }
            }
            _ => MESSAGE_COST,
        };
        if self.debt > MAX_DEBT { Err(too_often()) } else { Ok(()) }
    }

    fn queue_request(&mut self, request: Request) -> Result<()> {
        self.requests.push_back(request);
        if self.requests.len() > MAX_WAITING_REQUESTS { Err(too_often()) } else { Ok(()) }
    }

    fn plan_repair(&mut self, mode: Mode) -> Result<Option<Deferred>> {
        let count = if self.divergences.1 > DIVERGENCE_WINDOW { 1 } else { self.divergences.0 + 1 };
        self.divergences = (count, Duration::ZERO);
        if count > 2 * (REPAIRS_PER_SNAPSHOT + 1) {
            let hint = if mode == Mode::Seeded {
                "; if its arithmetic differs, serve in `explicit` mode"
            } else {
                ""
            };
            let why = format!("the client diverges again after each repair{hint}");
            return Err(Error::new(ErrorKind::Refused, why));
        }
        if mode == Mode::Seeded && !count.is_multiple_of(REPAIRS_PER_SNAPSHOT + 1) {
            return Ok(Some(Deferred::Hashes));
        }
        self.mark_stale();
        Ok(None)
    }
}
