//! Replication over Godot's multiplayer peer. The world's node carries the bytes, by remote calls.
//!
//! Scenes load and reload on each peer at any time. So a client numbers each attempt to join, every
//! packet carries that number, and the client tries again whenever the server does not know it.

use std::{collections::BTreeMap, time::Duration};

use godot::{
    classes::{OfflineMultiplayerPeer, Time, multiplayer_peer::ConnectionStatus},
    prelude::*,
};
use woundline::{Event, Result, World};
use woundline_net::{
    Client, ClientEvent, ClientId, ClientOptions, Interest, Role, Server, ServerEvent,
    ServerOptions,
};

use crate::emit::emit;

const SERVER: i64 = 1;
/// With Godot's own header, this fits in one packet of ENet.
const DATAGRAM_BYTES: usize = 1100;
const PACKET_BYTES: usize = 1 << 16;
const RETRY: Duration = Duration::from_secs(2);
/// A longer frame, as while a scene loads, does not count towards a timeout.
const LONGEST_FRAME: f64 = 0.25;

#[derive(Default)]
pub(crate) struct Network {
    side: Side,
    now: Duration,
    buffer: Vec<u8>,
    /// The tag of each peer's own body.
    pub(crate) players: BTreeMap<i64, u64>,
}

#[derive(Default)]
enum Side {
    #[default]
    Alone,
    Host(Box<Host>),
    Guest(Box<Guest>),
}

struct Host {
    server: Server,
    /// Each peer's attempt, and the connection for it.
    peers: BTreeMap<i64, (i64, ClientId)>,
}

struct Guest {
    client: Client,
    attempt: i64,
    has_sent: bool,
    /// When to start again, unless the server is heard from.
    retry_at: Option<Duration>,
}

/// Whether this peer is the server, if it is in a game with others.
fn is_server(node: &Gd<Node>) -> Option<bool> {
    let api = node.get_multiplayer()?;
    let peer = api.get_multiplayer_peer()?.try_cast::<OfflineMultiplayerPeer>().err()?;
    (peer.get_connection_status() != ConnectionStatus::DISCONNECTED)
        .then(|| peer.get_unique_id() == 1)
}

fn is_connected(node: &Gd<Node>, peer: i64) -> bool {
    node.get_multiplayer().is_some_and(|api| api.get_peers().contains(peer as i32))
}

fn send(node: &mut Gd<Node>, peer: i64, method: &str, attempt: i64, bytes: &[u8]) {
    _ = node.rpc_id(peer, method, vslice![attempt, PackedByteArray::from(bytes)]);
}

impl Guest {
    fn new(own: &World, now: Duration) -> Result<Box<Self>> {
        let mut client = Client::new(own.settings(), b"", ClientOptions::default())?;
        if let Ok(level) = own.level() {
            client.offer_meshes(&Vec::from_iter(level.meshes().map(|(_, mesh)| mesh.clone())));
        }
        let attempt = Time::singleton().get_ticks_usec() as i64 + 1;
        Ok(Box::new(Self { client, attempt, has_sent: false, retry_at: Some(now + RETRY) }))
    }

    fn update(
        &mut self,
        node: &mut Gd<Node>,
        now: Duration,
        buffer: &mut [u8],
        events: &mut Vec<Event>,
    ) -> bool {
        self.client.update(now);
        let mut is_new = false;
        while let Some(event) = self.client.poll() {
            match event {
                ClientEvent::World(event) => events.push(event),
                ClientEvent::Resynchronised | ClientEvent::Repaired { .. } => is_new = true,
                ClientEvent::Joined => {
                    is_new = true;
                    emit(node, "joined", Vec::new);
                }
                ClientEvent::Left(error) => {
                    self.retry_at = Some(now + RETRY);
                    emit(node, "left", || vec![error.to_string().to_variant()]);
                }
                _ => {}
            }
        }
        while is_connected(node, SERVER)
            && let length @ 1.. = self.client.transmit(buffer)
        {
            let method =
                if std::mem::replace(&mut self.has_sent, true) { "_to_server" } else { "_open" };
            send(node, SERVER, method, self.attempt, &buffer[..length]);
        }
        is_new
    }
}

impl Host {
    fn update(
        &mut self,
        node: &mut Gd<Node>,
        world: &mut World,
        now: Duration,
        hides_vitals: bool,
    ) {
        let server = &mut self.server;
        for (_, (_, client)) in self.peers.extract_if(.., |peer, _| !is_connected(node, *peer)) {
            server.disconnect(client, "its peer has gone");
        }
        server.update(world, now);
        while let Some(event) = server.poll() {
            // Godot has let the peer in already. These fail only for a client that has gone.
            if let ServerEvent::Hello { client, .. } = event {
                _ = server.use_datagrams(client, DATAGRAM_BYTES);
                _ = hides_vitals.then(|| server.set_interest(client, Interest::new()));
                _ = server.admit(client, Role::Player);
            }
        }
    }

    fn transmit(&mut self, node: &mut Gd<Node>, buffer: &mut [u8]) {
        for (&peer, &(attempt, client)) in &self.peers {
            while let length @ 1.. = self.server.transmit(client, buffer) {
                send(node, peer, "_to_client", attempt, &buffer[..length]);
            }
            while let Some(datagram) = self.server.transmit_datagram(client) {
                send(node, peer, "_to_client_unreliably", attempt, &datagram);
            }
        }
    }
}

impl Network {
    pub(crate) fn client(&self) -> Option<&Client> {
        if let Side::Guest(guest) = &self.side { Some(&guest.client) } else { None }
    }

    /// Becomes the server, a client or neither, as the node's peer is.
    pub(crate) fn take_side(
        &mut self,
        node: &Gd<Node>,
        own: &mut World,
        replicates: bool,
    ) -> Result<()> {
        let wanted = is_server(node).filter(|_| replicates);
        if wanted != Some(false)
            && self.client().is_some_and(|it| it.world().is_some() && it.farewell().is_none())
        {
            emit(&mut node.clone(), "left", || vec!["the connection has closed".to_variant()]);
        }
        self.side = match (&mut self.side, wanted) {
            (Side::Guest(guest), Some(false)) if guest.retry_at.is_none_or(|at| self.now < at) => {
                return Ok(());
            }
            (Side::Host(_), Some(true)) => return Ok(()),
            (Side::Host(host), _) => {
                host.server.close(own, "the server has stopped");
                Side::Alone
            }
            (_, None) => Side::Alone,
            (_, Some(false)) => Side::Guest(Guest::new(own, self.now)?),
            (_, Some(true)) => {
                let server = Server::new(own, ServerOptions::default())?;
                Side::Host(Box::new(Host { server, peers: BTreeMap::new() }))
            }
        };
        Ok(())
    }

    /// Runs one frame. On a client it gathers the world's events, and returns whether the level may
    /// have changed without any.
    pub(crate) fn update(
        &mut self,
        (node, own): (&mut Gd<Node>, &mut World),
        seconds: f64,
        hides_vitals: bool,
        events: &mut Vec<Event>,
    ) -> bool {
        self.now += Duration::from_secs_f64(seconds.clamp(0.0, LONGEST_FRAME));
        self.buffer.resize(PACKET_BYTES, 0);
        match &mut self.side {
            Side::Alone => {}
            Side::Guest(guest) => return guest.update(node, self.now, &mut self.buffer, events),
            Side::Host(host) => {
                for (peer, (_, client)) in &host.peers {
                    let body =
                        self.players.get(peer).and_then(|tag| own.bodies().ok()?.find_tagged(*tag));
                    // It fails for a client that has yet to say hello.
                    _ = host.server.set_player(*client, body);
                }
                host.update(node, own, self.now, hides_vitals);
                host.transmit(node, &mut self.buffer);
            }
        }
        false
    }

    pub(crate) fn open(&mut self, peer: i64, attempt: i64) -> Result<()> {
        if let Side::Host(host) = &mut self.side {
            if let Some((_, old)) = host.peers.remove(&peer) {
                host.server.disconnect(old, "it has started again");
            }
            host.peers.insert(peer, (attempt, host.server.connect()?));
        }
        Ok(())
    }

    pub(crate) fn receive_from_client(
        &mut self,
        node: &mut Gd<Node>,
        peer: i64,
        attempt: i64,
        bytes: &[u8],
    ) {
        if let Side::Host(host) = &mut self.side {
            match host.peers.get(&peer) {
                Some(&(known, client)) if known == attempt => host.server.receive(client, bytes),
                _ if is_connected(node, peer) => send(node, peer, "_to_client", attempt, &[]),
                _ => {}
            }
        }
    }

    /// No bytes mean that the server does not know the attempt.
    pub(crate) fn receive_from_server(&mut self, attempt: i64, bytes: &[u8], is_reliable: bool) {
        let Side::Guest(guest) = &mut self.side else { return };
        match (guest.attempt == attempt, is_reliable) {
            (false, _) => {}
            (_, false) => guest.client.receive_datagram(bytes),
            _ if bytes.is_empty() => guest.retry_at = Some(self.now),
            _ => {
                guest.retry_at.take_if(|_| guest.client.farewell().is_none());
                guest.client.receive(bytes);
            }
        }
    }
}
