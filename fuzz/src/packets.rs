//! Targets that feed bytes to a server and to a client.

use std::time::Duration;

use woundline::{Explosion, Pose, Tile, TileRect, World, console::Record};
use woundline_core::codec::{Reader, Writer, inflate};
use woundline_net::{
    Client, ClientEvent, ClientId, ClientOptions, Interest, Mode, Role, Server, ServerEvent,
    ServerOptions,
};

use crate::{scene, shorthand};

/// Flags in the first byte of an input.
const EXPLICIT: u8 = 1;
const UNFRAMED: u8 = 2;
const ADMIN: u8 = 4;
const OUTWARD: u8 = 8;
const DATAGRAMS: u8 = 16;

fn at(frame: usize) -> Duration {
    Duration::from_secs(frame as u64) / 60
}

/// Runs a tick, in which one body moves and turns, so that there are poses to send.
fn advance(world: &mut World) {
    if let Some(body) = world.bodies().ok().and_then(|bodies| bodies.find_body("alice"))
        && let Ok([x, y]) = world.body_position(body)
    {
        _ = world.pose_body(body, Pose::new([x + 0.01, y]).facing(world.tick() as f32));
    }
    world.step();
}

struct Host {
    world: World,
    server: Server,
    client: ClientId,
    role: Role,
}

impl Host {
    fn new(flags: u8) -> Self {
        let mut world = scene::busy();
        let mode = if flags & EXPLICIT == 0 { Mode::Seeded } else { Mode::Explicit };
        let mut server = Server::new(&mut world, ServerOptions::default().mode(mode)).unwrap();
        let role = if flags & ADMIN == 0 { Role::Player } else { Role::Admin };
        let client = server.connect().unwrap();
        if flags & OUTWARD != 0 {
            let interest = Interest::new().place([12.0, 8.0]).range(30.0).bytes_per_s(9000);
            server.set_interest(client, interest).unwrap();
        }
        server.use_datagrams(client, if flags & DATAGRAMS == 0 { 0 } else { 256 }).unwrap();
        Self { client, world, server, role }
    }

    /// Runs a tick, and returns the bytes for the client.
    fn frame(&mut self, number: usize, received: &[u8]) -> Vec<u8> {
        self.server.receive(self.client, received);
        advance(&mut self.world);
        self.server.update(&mut self.world, at(number));
        while let Some(event) = self.server.poll() {
            if matches!(event, ServerEvent::Hello { .. }) {
                _ = self.server.admit(self.client, self.role);
            }
        }
        drain(|buffer| self.server.transmit(self.client, buffer))
    }
}

fn drain(mut source: impl FnMut(&mut [u8]) -> usize) -> Vec<u8> {
    let (mut bytes, mut buffer) = (Vec::new(), [0; 4096]);
    while let length @ 1.. = source(&mut buffer) {
        bytes.extend(&buffer[..length]);
    }
    bytes
}

fn new_client() -> Client {
    Client::new(scene::empty().settings(), b"", ClientOptions::default().adopt_settings(true))
        .unwrap()
}

/// The messages to the server and to the client, unframed, of a connection that uses every kind.
fn conversation(flags: u8) -> [Vec<Vec<u8>>; 2] {
    let (mut host, mut client) = (Host::new(flags | ADMIN), new_client());
    let (mut up, mut down) = (Vec::new(), Vec::new());
    for frame in 0..100 {
        match frame {
            5 => client.send(b"jump").unwrap(),
            8 => _ = client.command("shrapnel_shot rifle R 25,9").unwrap(),
            9 => _ = client.command("examine alice.head").unwrap(),
            10 => _ = client.command("shrapnel_net diag").unwrap(),
            11 => _ = host.world.explode(Explosion::new("gravbag", [12.0, 8.5])).unwrap(),
            12 => host.world.set_wind([1.0, 0.0]).unwrap(),
            13 => {
                client.write_tiles(TileRect::between([9, 1], [9, 1]), &[Tile::default()]).unwrap()
            }
            14 => {
                _ = scene::play(&mut host.world, b"strike alice.brain rifle\nposture alice lying")
                    .unwrap()
            }
            15 => {
                let lines =
                    b"shoot heavy_50 2,11 bob\nthrow mine 12,11 14,10 0.7\nair_velocity 0,1";
                _ = scene::play(&mut host.world, lines).unwrap()
            }
            20 => _ = scene::play(&mut host.world, b"despawn alice pieces\ndespawn bob").unwrap(),
            _ => {}
        }
        let sent = drain(|buffer| client.transmit(buffer));
        let answered = host.frame(frame, &sent);
        client.receive(&answered);
        while let Some(datagram) = host.server.transmit_datagram(host.client) {
            client.receive_datagram(&datagram);
        }
        client.update(at(frame));
        up.extend(sent);
        down.extend(answered);
    }
    [up, down].map(|stream| {
        let mut input = Reader(&stream);
        Vec::from_iter(std::iter::from_fn(|| input.take::<&[u8]>().ok().map(<[u8]>::to_vec)))
    })
}

/// Mutations of a compressed message would seldom get past the decompressor.
fn decompressed(message: &[u8]) -> Vec<u8> {
    let mut input = Reader(message);
    let lead: u64 = input.take().unwrap();
    let body = if lead & 1 == 1 { inflate(input.0, 1 << 20).unwrap() } else { input.0.to_vec() };
    [Writer::encode(&(lead & !1)), body].concat()
}

fn seeds(messages: impl Fn(u8) -> Vec<Vec<u8>>) -> Vec<Vec<u8>> {
    Vec::from(
        [0, EXPLICIT, ADMIN, OUTWARD, OUTWARD | DATAGRAMS]
            .map(|flags| [vec![flags], shorthand::shorten(&messages(flags))].concat()),
    )
}

pub fn server_seeds() -> Vec<Vec<u8>> {
    seeds(|flags| conversation(flags)[0].clone())
}

pub fn client_seeds() -> Vec<Vec<u8>> {
    seeds(|flags| conversation(flags)[1].iter().map(|message| decompressed(message)).collect())
}

/// The flags, and the bytes that come in each frame.
fn deliveries(input: &[u8]) -> Option<(u8, Vec<Vec<u8>>)> {
    let (flags, rest) = input.split_first()?;
    let frame =
        |message: Vec<u8>| if flags & UNFRAMED == 0 { Writer::encode(&message) } else { message };
    Some((*flags, shorthand::expand(rest).into_iter().map(frame).collect()))
}

pub fn to_server(input: &[u8]) {
    let Some((flags, deliveries)) = deliveries(input) else { return };
    let (mut host, mut undisturbed) = (Host::new(flags), scene::busy());
    for (number, bytes) in deliveries.iter().enumerate() {
        host.frame(number, bytes);
        advance(&mut undisturbed);
    }
    if host.role == Role::Player {
        assert_eq!(
            host.world.hash(),
            undisturbed.hash(),
            "a player's bytes have changed the world"
        );
    }
}

pub fn to_client(input: &[u8]) {
    let (Some((_, mut deliveries)), mut client) = (deliveries(input), new_client()) else { return };
    // The display runs behind the messages, so it needs more frames to show the last of them.
    deliveries.extend(vec![Vec::new(); 10]);
    for (number, bytes) in deliveries.iter().enumerate() {
        // A short packet of poses starts here in its frame, and reads the same on either lane.
        client.receive_datagram(bytes.get(4..).unwrap_or_default());
        client.receive(bytes);
        client.update(at(number * 2));
        client.shard_instances(&mut Vec::new());
        client.bodies().flat_map(|body| &body.tracks).for_each(|track| _ = track.to_string());
        if number == 8 {
            _ = client.command("examine alice");
        }
        while let Some(event) = client.poll() {
            match (event, client.world()) {
                (ClientEvent::World(event), Some(world)) => {
                    Record::of_event(world, &event).iter().for_each(scene::show)
                }
                (ClientEvent::Answer(answer), _) => answer.records.iter().for_each(scene::show),
                _ => {}
            }
        }
    }
    _ = client.command("shrapnel_status");
    _ = client.command("shrapnel_list");
}
