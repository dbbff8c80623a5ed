//! A server and its clients on a simulated network, in virtual time.
#![allow(dead_code, reason = "the tests and the examples each use a share of it")]

pub(crate) mod gait;
pub(crate) mod link;

use std::time::Duration;

pub(crate) use link::Conditions;
use link::Link;
use woundline::{
    BodyDef, BodyId, Creature, Explosion, Mesh, Name, Settings, ShardInfo, TileRect, VoxelGrid,
    World,
};
use woundline_core::random::Random;
use woundline_net::{
    Client, ClientEvent, ClientId, ClientOptions, Role, Server, ServerEvent, ServerOptions,
};

pub(crate) const FLOOR: f32 = 16.0;

/// A closed cave of bedrock, 256 × 64, with a dirt floor.
pub(crate) fn cave(settings: &Settings) -> World {
    cave_in(settings, World::new)
}

/// The same, in a world that `new` makes.
pub(crate) fn cave_in(
    settings: &Settings,
    new: impl Fn(&Settings) -> woundline::Result<World>,
) -> World {
    let mut world = new(&settings.clone().with_map_size(256, 64).without_particles()).unwrap();
    for (material, from, to) in
        [("bedrock", [0, 0], [255, 63]), ("air", [1, 16], [254, 62]), ("dirt", [1, 1], [254, 15])]
    {
        world.fill(TileRect::between(from, to), material).unwrap();
    }
    world
}

/// A concrete floor at a height of 0, 200 m each way.
pub(crate) fn yard(settings: &Settings) -> World {
    let mut world = World::new(&settings.clone().without_particles()).unwrap();
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let corners = corners.map(|[x, z]| [x * 100.0, 0.0, z * 100.0]);
    world.new_level(VoxelGrid::new([0; 3])).unwrap();
    world.add_mesh(&Mesh::new(&corners, &[[0, 2, 1], [0, 3, 2]], "concrete").unwrap()).unwrap();
    world
}

pub(crate) fn mine_x(number: u64) -> f32 {
    33.0 + (number % 20) as f32 * 10.0
}

pub(crate) fn in_order(shards: impl Iterator<Item = ShardInfo>) -> Vec<ShardInfo> {
    let mut shards = Vec::from_iter(shards);
    shards.sort_unstable_by_key(|shard| shard.id);
    shards
}

pub(crate) struct Peer {
    pub(crate) id: ClientId,
    pub(crate) client: Client,
    pub(crate) down: Link,
    pub(crate) up: Link,
    pub(crate) events: Vec<ClientEvent>,
    /// It is not updated, as if its process had hung.
    pub(crate) frozen: bool,
}

impl Peer {
    pub(crate) fn set_conditions(&mut self, conditions: Conditions) {
        (self.down.conditions, self.up.conditions) = (conditions, conditions);
    }
}

pub(crate) struct Session {
    pub(crate) world: World,
    pub(crate) server: Server,
    pub(crate) peers: Vec<Peer>,
    pub(crate) events: Vec<ServerEvent>,
    pub(crate) hidden: Vec<(ClientId, BodyId)>,
    pub(crate) paused: bool,
    pub(crate) frames: u64,
}

impl Session {
    pub(crate) fn new(mut world: World, options: ServerOptions) -> Self {
        let server = Server::new(&mut world, options).unwrap();
        Self {
            world,
            server,
            peers: Vec::new(),
            events: Vec::new(),
            hidden: Vec::new(),
            paused: false,
            frames: 0,
        }
    }

    pub(crate) fn join(&mut self, role: Role, conditions: Conditions) -> usize {
        let client =
            Client::new(self.world.settings(), role.name().as_bytes(), ClientOptions::default());
        self.connect(client.unwrap(), conditions)
    }

    pub(crate) fn connect(&mut self, client: Client, conditions: Conditions) -> usize {
        let (id, seed) = (self.server.connect().unwrap(), self.world.settings().seed());
        let [down, up] =
            [0, 1].map(|way| Link::new(conditions, Random::new(seed, id.to_bits(), way)));
        self.peers.push(Peer { id, client, down, up, events: Vec::new(), frozen: false });
        self.peers.len() - 1
    }

    pub(crate) fn use_datagrams(&mut self, peer: usize) {
        self.server.use_datagrams(self.peers[peer].id, link::MAX_PAYLOAD).unwrap();
    }

    pub(crate) fn spawn(&mut self, name: &str, preset: &str, x: f32) -> BodyId {
        let tag = self.world.bodies().unwrap().bodies().count() as u64 + 1;
        let def = BodyDef::new().name(Name::new(name).unwrap()).tag(tag);
        self.world.spawn(&Creature::preset(preset).unwrap(), [x, FLOOR], def).unwrap()
    }

    pub(crate) fn mine(&mut self, x: f32) {
        self.world.explode(Explosion::new("mine", [x, FLOOR + 0.5])).unwrap();
    }

    /// Everyone paces 12 tiles to and fro, at 3 tiles a second, from a place of their own.
    pub(crate) fn walk(&mut self, people: &[BodyId]) {
        for (number, person) in (0..).zip(people) {
            let along = ((self.frames + number * 37) % 480).abs_diff(240) as f32 / 20.0;
            self.world.move_body(*person, [mine_x(number) - 6.0 + along, FLOOR]).unwrap();
        }
    }

    pub(crate) fn now(&self) -> Duration {
        Duration::from_secs(self.frames) / 60
    }

    pub(crate) fn run(&mut self, frames: u64) {
        for _ in 0..frames {
            self.serve();
            self.carry();
        }
    }

    /// Steps the world, and updates the server.
    pub(crate) fn serve(&mut self) {
        self.frames += 1;
        if !self.paused {
            self.world.step();
        }
        let now = self.now();
        let sees = |client, body| !self.hidden.contains(&(client, body));
        match self.hidden.is_empty() {
            true => self.server.update(&mut self.world, now),
            false => self.server.update_with(&mut self.world, now, sees),
        }
        while let Some(event) = self.server.poll() {
            if let ServerEvent::Hello { client, credentials, .. } = &event {
                let role =
                    if credentials.as_bytes() == b"admin" { Role::Admin } else { Role::Player };
                _ = self.server.admit(*client, role);
            }
            self.events.push(event);
        }
    }

    /// Carries packets both ways, and updates the clients.
    pub(crate) fn carry(&mut self) {
        let now = self.now();
        for peer in self.peers.iter_mut().filter(|peer| !peer.frozen) {
            while let Some(datagram) = self.server.transmit_datagram(peer.id) {
                peer.down.send_datagram(now, &datagram);
            }
            peer.client
                .receive(&peer.down.carry(now, |buffer| self.server.transmit(peer.id, buffer)));
            peer.down.datagrams.drain(..).for_each(|each| peer.client.receive_datagram(&each));
            peer.client.update(now);
            peer.events.extend(std::iter::from_fn(|| peer.client.poll()));
            self.server
                .receive(peer.id, &peer.up.carry(now, |buffer| peer.client.transmit(buffer)));
        }
    }

    /// Pauses the world until every client shows its last tick.
    pub(crate) fn settle(&mut self) {
        self.paused = true;
        self.run(240);
        self.paused = false;
    }
}
