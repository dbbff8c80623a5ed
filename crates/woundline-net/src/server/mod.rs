//! The server's side, as the game sees it.

mod broadcast;
mod commands;
mod diagnosis;
mod inbound;
mod ledger;
mod outbox;
mod peer;

use std::{
    collections::{BTreeMap, VecDeque},
    fmt,
    time::Duration,
};

pub use commands::Files;
use woundline::{
    BodyId, Error, ErrorKind, Result, World,
    console::{Record, Role},
    internal::Journal,
};
use woundline_core::{check, text::printable};

use crate::{Mode, ServerOptions, Traffic, traffic::Meter, wire::Down};
use broadcast::Beats;
use diagnosis::Diagnoses;
use ledger::Ledger;
use peer::{Peer, Stage};

/// How long a client that has gone is kept, for the transport to take its goodbye.
const PARTING: Duration = Duration::from_secs(1);

/// One connection to a [`Server`]. None is ever used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(u64);

impl ClientId {
    /// Counts from 1.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl fmt::Display for ClientId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "client {}", self.0)
    }
}

/// What a client gave to [`Client::new`](crate::Client::new). It may be a secret, so `Debug` hides it.
#[derive(Clone)]
pub struct Credentials(Vec<u8>);

impl Credentials {
    /// The bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Credentials(..)")
    }
}

/// Something for the server's game to act on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ServerEvent {
    /// A client of the right versions waits to be [admitted](Server::admit) or [dismissed](Server::dismiss).
    #[non_exhaustive]
    Hello {
        /// The client.
        client: ClientId,
        /// Who it says that it is.
        credentials: Credentials,
    },
    /// An admitted client has sent an input of the game's own. The game must validate it.
    #[non_exhaustive]
    Input {
        /// The client.
        client: ClientId,
        /// What it gave to [`Client::send`](crate::Client::send).
        bytes: Vec<u8>,
    },
    /// A client's command has been run or refused, and answered.
    #[non_exhaustive]
    Command {
        /// The client.
        client: ClientId,
        /// What it typed, with control characters escaped.
        line: String,
        /// Why it did not run.
        error: Option<Error>,
    },
    /// The findings of a `shrapnel_net diag` that went through [`Server::run`].
    Diagnosed(Vec<Record>),
    /// A client has gone, for whatever reason. This comes once for each.
    #[non_exhaustive]
    Left {
        /// The client.
        client: ClientId,
        /// Why, with control characters escaped.
        reason: String,
    },
}

/// Serves one world to its clients.
///
/// Each frame:
///
/// 1. Tell it of each new connection with [`connect`](Self::connect), hand it what has come
///    with [`receive`](Self::receive), and tell it of each lost one with [`disconnect`](Self::disconnect).
/// 2. Change and step the world as ever, then call [`update`](Self::update).
/// 3. Act on each event from [`poll`](Self::poll).
/// 4. For each client, send what [`transmit`](Self::transmit) gives. Then close the connection if
///    it has a [`farewell`](Self::farewell).
///
/// Nothing that a client sends is an error of the server's: it drops that client alone.
pub struct Server {
    options: ServerOptions,
    peers: BTreeMap<ClientId, Peer>,
    latest_client: u64,
    events: VecDeque<ServerEvent>,
    /// The last tick that has been passed on.
    tick: u64,
    now: Option<Duration>,
    beats: Beats,
    ledger: Ledger,
    diagnoses: Diagnoses,
    files: Option<Box<dyn Files>>,
    meter: Meter,
}

impl Server {
    /// Starts to follow a world, which notes its changes from now until [`close`](Self::close). That
    /// allocates, and changes no result. A world can have one server.
    pub fn new(world: &mut World, options: ServerOptions) -> Result<Self> {
        check::within("the most clients", options.max_clients, 1..=256)?;
        if options.mode == Mode::Seeded && !options.tiles {
            return Err(Error::new(
                ErrorKind::NotApplicable,
                "`seeded` needs the tiles; without them, use `explicit`",
            ));
        }
        Journal::start(world, options.mode == Mode::Explicit);
        Ok(Self {
            options,
            peers: BTreeMap::new(),
            latest_client: 0,
            events: VecDeque::new(),
            tick: world.tick(),
            now: None,
            beats: Beats::default(),
            ledger: Ledger::default(),
            diagnoses: Diagnoses::default(),
            files: None,
            meter: Meter::default(),
        })
    }

    /// Makes room for a new connection.
    pub fn connect(&mut self) -> Result<ClientId> {
        let most = self.options.max_clients as usize;
        let present = self.peers.values().filter(|peer| !peer.is_gone()).count();
        if present >= most || self.peers.len() - present >= 1024 {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("the server is full: it takes {most} clients"),
            ));
        }
        self.latest_client += 1;
        self.peers.insert(ClientId(self.latest_client), Peer::new());
        Ok(ClientId(self.latest_client))
    }

    /// Takes the next bytes from a client. They are read in the next update.
    pub fn receive(&mut self, client: ClientId, bytes: &[u8]) {
        match self.peer(client) {
            Ok(peer) if peer.inbox.unread() + bytes.len() <= inbound::MOST_UNREAD => {
                peer.inbox.push(bytes)
            }
            Ok(_) => self.dismiss(client, "the client sends too much at once"),
            Err(_) => {}
        }
    }

    /// Reads the clients' messages, runs their commands, and queues all that has happened in the
    /// world. `now` is any clock that never goes back.
    pub fn update(&mut self, world: &mut World, now: Duration) {
        self.update_with(world, now, |_, _| true);
    }

    /// As [`update`](Self::update), giving each client only the bodies that it `sees`, with their
    /// events and lost parts. It may be asked of a body that has been despawned.
    pub fn update_with(
        &mut self,
        world: &mut World,
        now: Duration,
        mut sees: impl FnMut(ClientId, BodyId) -> bool,
    ) {
        let time = now.saturating_sub(self.now.replace(now).unwrap_or(now));
        self.peers.values_mut().for_each(|peer| peer.pass_time(time));
        self.peers.retain(|_, peer| !peer.is_gone() || peer.idle <= PARTING);
        let errands = self.read_messages(world);
        let unwell = self.peers.iter_mut().filter(|(_, peer)| !peer.is_gone());
        let unwell =
            Vec::from_iter(unwell.filter_map(|(client, peer)| {
                Some((*client, peer.check_health(&self.options).err()?))
            }));
        unwell.iter().for_each(|(client, why)| self.dismiss(*client, why.message()));
        self.broadcast(world, time, &mut sees);
        errands.into_iter().for_each(|(client, errand)| self.run_errand(world, client, errand));
        self.diagnose(world, time);
    }

    /// The next event.
    pub fn poll(&mut self) -> Option<ServerEvent> {
        self.events.pop_front()
    }

    /// Fills `buffer` with the next bytes for a client, and returns how many; 0 when there are none
    /// for now. Ask only for what the transport can take, and the rest waits here, within bounds.
    pub fn transmit(&mut self, client: ClientId, buffer: &mut [u8]) -> usize {
        self.peers.get_mut(&client).map_or(0, |peer| peer.outbox.transmit(buffer, &mut self.meter))
    }

    /// Lets in a client that has said hello, or gives one that is in another role.
    pub fn admit(&mut self, client: ClientId, role: Role) -> Result<()> {
        let peer = self.peer(client)?;
        if peer.stage == Stage::Connected {
            return Err(Error::new(
                ErrorKind::NotApplicable,
                format!("{client} has not said hello"),
            ));
        }
        (peer.stage, peer.idle) = (Stage::Admitted(role), Duration::ZERO);
        peer.tell_seat();
        Ok(())
    }

    /// For when the transport has lost a client. It goes in the next update, once its last bytes are read.
    pub fn disconnect(&mut self, client: ClientId, reason: &str) {
        if let Ok(peer) = self.peer(client) {
            peer.lost.get_or_insert_with(|| reason.to_owned());
        }
    }

    /// Drops a client, and tells it why.
    pub fn dismiss(&mut self, client: ClientId, reason: &str) {
        if let Ok(peer) = self.peer(client) {
            let reason = printable(reason);
            peer.part(&reason);
            self.events.push_back(ServerEvent::Left { client, reason });
        }
    }

    /// Why a client has gone, if it has.
    pub fn farewell(&self, client: ClientId) -> Option<&str> {
        match self.peers.get(&client).map(|peer| &peer.stage) {
            Some(Stage::Gone(reason)) => Some(reason),
            Some(_) => None,
            None => Some("the client has gone"),
        }
    }

    /// Tells a client which body is its own, and has its commands mean that one by `player`.
    pub fn set_player(&mut self, client: ClientId, body: Option<BodyId>) -> Result<()> {
        let peer = self.peer(client)?;
        peer.player = body;
        peer.console.set_player(body);
        peer.tell_seat();
        Ok(())
    }

    /// Sends a message of the game's own, which must fit in the [backlog](ServerOptions::max_backlog).
    pub fn send(&mut self, client: ClientId, bytes: &[u8]) -> Result<()> {
        if bytes.len() > self.options.max_backlog / 2 {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("a message has at most {} bytes", self.options.max_backlog / 2),
            ));
        }
        self.peer(client).map(|peer| peer.tell(&Down::Game(bytes.to_vec())))
    }

    /// The admitted clients.
    pub fn clients(&self) -> impl Iterator<Item = (ClientId, Role)> {
        self.peers.iter().filter_map(|(client, peer)| Some((*client, peer.role()?)))
    }

    /// What has been sent to a client.
    pub fn traffic(&self, client: ClientId) -> impl Iterator<Item = Traffic> {
        self.peers.get(&client).into_iter().flat_map(|peer| peer.outbox.meter.rows())
    }

    /// Dismisses every client, and has the world stop noting its changes.
    pub fn close(&mut self, world: &mut World, reason: &str) {
        Vec::from_iter(self.peers.keys().copied())
            .into_iter()
            .for_each(|client| self.dismiss(client, reason));
        Journal::stop(world);
    }

    fn peer(&mut self, client: ClientId) -> Result<&mut Peer> {
        let peer = self.peers.get_mut(&client).filter(|peer| !peer.is_gone());
        peer.ok_or_else(|| Error::new(ErrorKind::StaleId, format!("{client} has gone")))
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server")
            .field("options", &self.options)
            .field("clients", &self.clients().count())
            .finish_non_exhaustive()
    }
}
