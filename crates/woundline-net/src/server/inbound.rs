//! StateSummary what clients send, none of which is trusted.

use std::time::Duration;

use woundline::{Error, ErrorKind, Result, SIMULATION_VERSION, World, internal};
use woundline_ballistics::{Patch, RepairRequest, StateHashes};
use woundline_core::codec::{Reader, corrupt, ensure};

use super::{
    ClientId, Credentials, Server, ServerEvent,
    peer::{Peer, Stage},
};
use crate::{
    MAX_INPUT_BYTES, Mode, PROTOCOL_VERSION,
    frame::Parcel,
    wire::{ACK_BYTES, Down, MAGIC, Reply, Up},
};

/// The most bytes from one client between two updates.
pub(super) const MOST_UNREAD: usize = 256 << 10;
const MOST_FRAME_BYTES: usize = MAX_INPUT_BYTES + 64;

/// A client may send 250 messages a second, of which a command counts as ten.
const MESSAGE_COST: Duration = Duration::from_millis(4);
const COMMAND_COST: Duration = Duration::from_millis(40);
/// It may be this far ahead of that, since what a stall held up comes all at once.
const MOST_DEBT: Duration = Duration::from_secs(4);

/// Divergences count as one trouble while they are no further apart than this.
const CALM: Duration = Duration::from_secs(10);
/// In one trouble, a snapshot follows so many repairs, and the client is dropped after two such rounds.
const REPAIRS: u32 = 3;

/// What must wait until the client has been sent all that came before it.
pub(super) enum Errand {
    Reply(Reply),
    Survey,
    Patch(RepairRequest),
}

impl Server {
    pub(super) fn read_messages(&mut self, world: &mut World) -> Vec<(ClientId, Errand)> {
        let mut errands = Vec::new();
        let senders = Vec::from_iter(
            self.peers
                .iter()
                .filter(|(_, peer)| peer.inbox.unread() > 0)
                .map(|(client, _)| *client),
        );
        for client in senders {
            if let Err(error) = self.read_from(client, world, &mut errands) {
                let lead = if error.kind() == ErrorKind::Refused {
                    ""
                } else {
                    "a message from the client is refused: "
                };
                self.dismiss(client, &format!("{lead}{error}"));
            }
        }
        errands
    }

    fn read_from(
        &mut self,
        client: ClientId,
        world: &mut World,
        errands: &mut Vec<(ClientId, Errand)>,
    ) -> Result<()> {
        let mode = self.options.mode;
        loop {
            let peer = self.peer(client)?;
            let Some(frame) = peer.inbox.next(MOST_FRAME_BYTES)? else { return Ok(()) };
            if peer.stage == Stage::Connected {
                let credentials = read_hello(frame)?;
                peer.stage = Stage::Greeted;
                self.events.push_back(ServerEvent::Hello { client, credentials });
                continue;
            }
            let message: Up = Reader::decode(frame)?;
            peer.account_for(&message)?;
            let errand = match message {
                Up::Goodbye(why) => {
                    return Err(Error::new(ErrorKind::Refused, format!("the client left: {why}")));
                }
                Up::Ack(_) => None,
                _ if peer.role().is_none() => {
                    return Err(corrupt("the client has not been admitted"));
                }
                Up::Diverged => peer.plan_repair(mode)?,
                Up::Want(wanted) => {
                    ensure(std::mem::take(&mut peer.surveyed), "it answers no survey")?;
                    Some(Errand::Patch(wanted))
                }
                Up::Input(bytes) => {
                    self.events.push_back(ServerEvent::Input { client, bytes });
                    None
                }
                Up::Command { request, line, cursor } => {
                    self.answer(world, client, request, &line, cursor).map(Errand::Reply)
                }
                Up::Diagnose(request) => {
                    self.diagnoses.ask(Some((client, request)), Vec::new());
                    None
                }
                Up::Echo(probe, reading) => {
                    self.diagnoses.hear(client, probe, reading);
                    None
                }
            };
            errands.extend(errand.map(|errand| (client, errand)));
        }
    }

    pub(super) fn run_errand(&mut self, world: &World, client: ClientId, errand: Errand) {
        let Ok(peer) = self.peer(client) else { return };
        // A client that is behind will be put right by its snapshot.
        let message = match (errand, internal::ballistics(world).filter(|_| peer.follows())) {
            (Errand::Reply(reply), _) => return peer.tell(&Down::Reply(reply.into())),
            (_, None) => return,
            (Errand::Survey, Some(half)) => Down::Survey(StateHashes::of(half)),
            (Errand::Patch(wanted), Some(half)) => Down::Patch(Patch::new(half, &wanted)),
        };
        peer.surveyed |= matches!(message, Down::Survey(_));
        peer.outbox.push(Parcel::new(&message), Some(world.tick()));
    }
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
    fn account_for(&mut self, message: &Up) -> Result<()> {
        self.debt += match message {
            Up::Command { .. } | Up::Diagnose(_) => COMMAND_COST,
            Up::Ack(bytes) => {
                let more = self.outbox.acknowledge(*bytes)?;
                if more > 0 {
                    self.idle = Duration::ZERO;
                }
                // The server's own bytes call for these.
                if more >= ACK_BYTES { Duration::ZERO } else { MESSAGE_COST }
            }
            _ => MESSAGE_COST,
        };
        if self.debt > MOST_DEBT {
            return Err(Error::new(
                ErrorKind::Refused,
                "the client sends too often: the limit is 250 messages or 25 commands a second",
            ));
        }
        Ok(())
    }

    fn plan_repair(&mut self, mode: Mode) -> Result<Option<Errand>> {
        let count = if self.divergences.1 > CALM { 1 } else { self.divergences.0 + 1 };
        self.divergences = (count, Duration::ZERO);
        if count > 2 * (REPAIRS + 1) {
            let hint = if mode == Mode::Seeded {
                "; if its arithmetic differs, serve in `explicit` mode"
            } else {
                ""
            };
            return Err(Error::new(
                ErrorKind::Refused,
                format!("the client diverges again after each repair{hint}"),
            ));
        }
        if mode == Mode::Seeded && !count.is_multiple_of(REPAIRS + 1) {
            return Ok(Some(Errand::Survey));
        }
        self.fall_behind();
        Ok(None)
    }
}
