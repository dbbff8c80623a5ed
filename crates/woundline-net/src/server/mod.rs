//! The server's side, as the game sees it.

mod bodies;
mod broadcast;
mod commands;
mod diagnosis;
mod events;
mod inbound;
mod jumps;
mod lane;
mod meshes;
mod motion;
mod names;
mod nearby;
mod outbox;
mod peer;
mod snapshots;
mod tracked;
mod watch;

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

use crate::{
    id::ClientId,
    interest::Interest,
    options::{Mode, ServerOptions},
    protocol::{
        MAX_DATAGRAM_BYTES, MIN_DATAGRAM_BYTES, ToClient,
        traffic::{Kind, Traffic, TrafficCounter},
    },
};
use bodies::BodySync;
use broadcast::Timers;
use diagnosis::Diagnoses;
use names::Visibility;
use peer::{Peer, Stage};
use snapshots::Snapshots;

/// How long a client that has gone is kept, so that the transport can still send its goodbye.
const LINGER: Duration = Duration::from_secs(1);

/// A connection that has sent no hello for this long gives way to a new one.
const SILENT: Duration = Duration::from_secs(1);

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
    /// The last tick that has been queued for the clients.
    tick: u64,
    /// Whether the world was 3D in the latest update.
    is_3d: bool,
    now: Option<Duration>,
    timers: Timers,
    bodies: BodySync,
    snapshots: Snapshots,
    meshes: meshes::MeshSender,
    diagnoses: Diagnoses,
    files: Option<Box<dyn Files>>,
    traffic: TrafficCounter,
}

impl Server {
    /// Starts serving a world, which keeps a journal of its changes from now until
    /// [`close`](Self::close). That allocates, and changes no result. A world can have one server.
    pub fn new(world: &mut World, options: ServerOptions) -> Result<Self> {
        check::within("the most clients", options.max_clients, 1..=256)?;
        check::within("the places for administrators", options.admin_places, 0..=16)?;
        check::within("the poses in a second", options.pose_rate, 1.0..=240.0)?;
        if options.mode == Mode::Seeded && !options.tiles {
            let why = "`seeded` needs the tiles; without them, use `explicit`";
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        Journal::start(world, options.mode == Mode::Explicit);
        Ok(Self {
            options,
            peers: BTreeMap::new(),
            latest_client: 0,
            events: VecDeque::new(),
            tick: world.tick(),
            is_3d: world.is_3d(),
            now: None,
            timers: Timers::default(),
            bodies: BodySync::default(),
            snapshots: Snapshots::default(),
            meshes: meshes::MeshSender::default(),
            diagnoses: Diagnoses::default(),
            files: None,
            traffic: TrafficCounter::default(),
        })
    }

    /// Registers a new connection. It is an error if the server is full.
    pub fn connect(&mut self) -> Result<ClientId> {
        let limit = (self.options.max_clients + self.options.admin_places) as usize;
        let present = self.peers.values().filter(|peer| !peer.is_gone()).count();
        if self.peers.len() - present >= 1024 {
            return Err(self.full());
        }
        if present >= limit {
            // A connection that says nothing must not keep an administrator out.
            let is_silent = |peer: &Peer| peer.stage == Stage::Connected && peer.idle > SILENT;
            let silent = self.peers.iter().find(|(_, peer)| is_silent(peer));
            match silent.filter(|_| self.options.admin_places > 0) {
                Some((client, _)) => self.dismiss(*client, "no hello came, and the server is full"),
                None => return Err(self.full()),
            }
        }
        self.latest_client += 1;
        self.peers.insert(ClientId::from_bits(self.latest_client), Peer::new());
        Ok(ClientId::from_bits(self.latest_client))
    }

    /// Takes the next bytes from a client. They are read in the next update.
    pub fn receive(&mut self, client: ClientId, bytes: &[u8]) {
        match self.peer(client) {
            Ok(peer) if peer.inbox.unread() + bytes.len() <= inbound::MAX_UNREAD => {
                peer.inbox.push(bytes)
            }
            Ok(_) => self.dismiss(client, "the client sends too much at once"),
            Err(_) => {}
        }
    }

    /// Reads the clients' messages, runs their commands, and queues all that has happened in the
    /// world. `now` is any clock that never goes back.
    pub fn update(&mut self, world: &mut World, now: Duration) {
        self.update_among(world, now, Visibility(None));
    }

    /// As [`update`](Self::update), giving each client only the bodies that it `sees`, with their
    /// events and lost parts. It may be asked of a body that has been despawned. It is asked of every
    /// body in a client's [range](Interest::range), so with many of both, set one.
    pub fn update_with(
        &mut self,
        world: &mut World,
        now: Duration,
        mut sees: impl FnMut(ClientId, BodyId) -> bool,
    ) {
        self.update_among(world, now, Visibility(Some(&mut sees)));
    }

    fn update_among(&mut self, world: &mut World, now: Duration, mut sees: Visibility<'_>) {
        let time = now.saturating_sub(self.now.replace(now).unwrap_or(now));
        self.peers.values_mut().for_each(|peer| peer.advance_timers(time));
        self.peers.retain(|_, peer| !peer.is_gone() || peer.idle <= LINGER);
        let deferred = self.read_messages(world, time);
        let failing = self.peers.iter_mut().filter(|(_, peer)| !peer.is_gone());
        let failing =
            Vec::from_iter(failing.filter_map(|(client, peer)| {
                Some((*client, peer.check_health(&self.options).err()?))
            }));
        failing.iter().for_each(|(client, why)| self.dismiss(*client, why.message()));
        self.broadcast(world, time, &mut sees);
        deferred.into_iter().for_each(|(client, reply)| self.send_deferred(world, client, reply));
        self.diagnose(world, time);
        self.is_3d = world.is_3d();
    }

    /// The next event.
    pub fn poll(&mut self) -> Option<ServerEvent> {
        self.events.pop_front()
    }

    /// Fills `buffer` with the next bytes for a client, and returns how many; 0 when there are none
    /// for now. Ask only for what the transport can take, and the rest waits here, within bounds.
    pub fn transmit(&mut self, client: ClientId, buffer: &mut [u8]) -> usize {
        self.peers
            .get_mut(&client)
            .map_or(0, |peer| peer.outbox.transmit(buffer, &mut self.traffic))
    }

    /// Lets in a client that has said hello, or changes the role of one that is already in.
    ///
    /// Only an administrator is let in to one of the [places kept for them](ServerOptions::admin_places).
    pub fn admit(&mut self, client: ClientId, role: Role) -> Result<()> {
        let is_full = self.clients().count() >= self.options.max_clients as usize;
        if is_full && role != Role::Admin && self.peer(client)?.role().is_none() {
            return Err(self.full());
        }
        let peer = self.peer(client)?;
        if peer.stage == Stage::Connected {
            let why = format!("{client} has not said hello");
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        (peer.stage, peer.idle) = (Stage::Admitted(role), Duration::ZERO);
        peer.send_admitted();
        Ok(())
    }

    /// Reports that the transport has lost a client. The client is dropped in the next update,
    /// after its last bytes have been read.
    pub fn disconnect(&mut self, client: ClientId, reason: &str) {
        if let Ok(peer) = self.peer(client) {
            peer.lost.get_or_insert_with(|| reason.to_owned());
        }
    }

    /// Drops a client, and tells it why.
    pub fn dismiss(&mut self, client: ClientId, reason: &str) {
        if let Ok(peer) = self.peer(client) {
            let reason = printable(reason);
            peer.close(&reason);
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

    /// Tells a client which body is its own. In its commands, `player` then means that body.
    pub fn set_player(&mut self, client: ClientId, body: Option<BodyId>) -> Result<()> {
        let peer = self.peer(client)?;
        (peer.watcher.player, peer.watcher.is_outdated) = (body, true);
        peer.console.set_player(body);
        peer.send_admitted();
        Ok(())
    }

    /// Sets which bodies a client is sent, and how much of them. Call it before the update that
    /// follows [`admit`](Self::admit), or the client first gets the full state of them all.
    pub fn set_interest(&mut self, client: ClientId, interest: Interest) -> Result<()> {
        interest.check(self.is_3d)?;
        self.peer(client).map(|peer| peer.watcher.set_interest(interest))
    }

    /// Sends a client the poses of moving bodies as datagrams of at most `max_bytes`, from 256 to
    /// 65,536, so that a lost packet does not hold them up. They may be lost, doubled or reordered.
    ///
    /// With 0, or once none has been acknowledged for 5 s, they go on the reliable channel again.
    pub fn use_datagrams(&mut self, client: ClientId, max_bytes: usize) -> Result<()> {
        let most = Some(max_bytes).filter(|most| *most > 0);
        let sizes = MIN_DATAGRAM_BYTES..=MAX_DATAGRAM_BYTES;
        most.map(|most| check::within("the bytes in a datagram", most, sizes)).transpose()?;
        self.peer(client).map(|peer| peer.watcher.lane.datagram_bytes = most)
    }

    /// The next datagram for a client, to pass to its
    /// [`receive_datagram`](crate::Client::receive_datagram). Take them all after each update.
    pub fn transmit_datagram(&mut self, client: ClientId) -> Option<Vec<u8>> {
        let peer = self.peers.get_mut(&client)?;
        let datagram = peer.watcher.lane.datagrams.pop_front()?;
        for traffic in [&mut peer.outbox.traffic, &mut self.traffic] {
            traffic.count(Kind::Poses, datagram.len());
        }
        Some(datagram)
    }

    /// Sends a message of the game's own, which must fit in the [backlog](ServerOptions::max_backlog).
    pub fn send(&mut self, client: ClientId, bytes: &[u8]) -> Result<()> {
        if bytes.len() > self.options.max_backlog / 2 {
            let why = format!("a message has at most {} bytes", self.options.max_backlog / 2);
            return Err(Error::new(ErrorKind::Limit, why));
        }
        self.peer(client).map(|peer| peer.send(&ToClient::Game(bytes.to_vec())))
    }

    /// The admitted clients.
    pub fn clients(&self) -> impl Iterator<Item = (ClientId, Role)> {
        self.peers.iter().filter_map(|(client, peer)| Some((*client, peer.role()?)))
    }

    /// What has been sent to a client.
    pub fn traffic(&self, client: ClientId) -> impl Iterator<Item = Traffic> {
        self.peers.get(&client).into_iter().flat_map(|peer| peer.outbox.traffic.rows())
    }

    /// Dismisses every client, and stops the world's journal.
    pub fn close(&mut self, world: &mut World, reason: &str) {
        Vec::from_iter(self.peers.keys().copied())
            .into_iter()
            .for_each(|client| self.dismiss(client, reason));
        Journal::stop(world);
    }

    fn full(&self) -> Error {
        let why = format!("the server is full: it takes {} clients", self.options.max_clients);
        Error::new(ErrorKind::Limit, why)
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
