//! Messages about missiles that no server would send.

use serde::Serialize;
use woundline::*;
use woundline_core::{codec::Writer, point::Point, random::Random};
use woundline_net::*;

use crate::{agreement::*, firefight::Firefight, sim::*};

/// The numbers of the changes, as `docs/protocol.md` has them.
const SHOT: u8 = 2;
const CONTACTS: u8 = 8;
const MISSILES: u8 = 9;
const FIRE: u8 = 10;

fn change(number: u8, fields: &impl Serialize) -> Vec<u8> {
    Writer::encode(&(3_u8, number, fields))
}

/// Gives the client a message in place of a longer one of the game's, so that its clock and its
/// count of bytes stay within the server's.
fn forge(session: &mut Session, message: &[u8]) {
    let (peer, mut real, mut forged) = (&mut session.peers[0], [0; 128], Writer::default());
    session.server.send(peer.id, message).unwrap();
    assert_eq!(session.server.transmit(peer.id, &mut real), message.len() + 4);
    forged.put_bytes(&[&real[1..2], message].concat());
    peer.client.receive(&forged.bytes);
}

/// A list of one contact, of the first missile of a burst, which goes on.
fn contacts(
    burst: u32,
    fraction: f32,
    material: u8,
    [position, velocity]: [[f32; 2]; 2],
) -> impl Serialize {
    let id = (2_u8, burst, 0_u8);
    vec![(id, 0_u8, fraction, Some(material), 1_u8, position, velocity)]
}

fn contact(burst: u32, fraction: f32, material: u8, motion: [[f32; 2]; 2]) -> Vec<u8> {
    change(CONTACTS, &contacts(burst, fraction, material, motion))
}

fn ray(world: &World, motion: [[f32; 2]; 2]) -> Vec<u8> {
    let shot = Shot::new(world.weapon("rifle").unwrap(), [20.0, 30.0], [1.0, 0.0]);
    change(SHOT, &(shot, None::<ShapeId>, contacts(0, 0.5, 1, motion)))
}

fn projectile(round: u16, tick: u64, [position, velocity]: [[f32; 2]; 2]) -> Vec<u8> {
    let pellet = (
        u32::MAX,
        Some(Point::from(position)),
        Point::from(velocity),
        u8::MAX,
        Some([u16::MAX; 3]),
    );
    let volley = (u32::MAX, tick as u32, round, [0_u8; 3], vec![pellet]);
    change(MISSILES, &(vec![volley], 0_u8, 0_u8))
}

fn firing(round: u32, direction: [f32; 2], speed_mps: f32) -> Vec<u8> {
    change(
        FIRE,
        &(
            round,
            Point::from([20.0; 2]),
            Point::from(direction),
            [0_u8; 3],
            Some(speed_mps),
            None::<f32>,
        ),
    )
}

fn small_session() -> Session {
    let settings = Settings::from_toml("shards.capacity = 400\nbodies.capacity = 4").unwrap();
    let mut session = Session::new(cave(&settings), ServerOptions::default());
    session.join(Role::Player, Conditions::PERFECT);
    session.run(10);
    session
}

#[test]
fn a_change_that_is_out_of_range_is_refused_and_repaired() {
    let fair = [[20.0; 2], [100.0; 2]];
    for (case, bytes) in [
        contact(1, 2.0, 0, fair),
        contact(1, 0.5, 200, fair),
        contact(1, 0.5, 0, [[3e9; 2], [0.0; 2]]),
        contact(1, 0.5, 0, [[20.0; 2], [1e30; 2]]),
        projectile(999, 10, fair),
        projectile(0, 10, [[-3e38; 2], [0.0; 2]]),
        firing(999, [1.0, 0.0], 100.0),
        firing(0, [0.0, 0.0], 100.0),
        firing(0, [1.0, 0.0], 1e9),
    ]
    .into_iter()
    .enumerate()
    {
        let mut session = small_session();
        forge(&mut session, &bytes);
        session.run(20);
        session.settle();
        session.assert_agrees(0, Mode::Seeded);
        assert_eq!(session.peers[0].client.counts().repairs, 1, "case {case}");
    }
    let mut session = small_session();
    forge(&mut session, &contact(1, f32::NAN, 0, fair));
    session.run(1);
    assert!(session.peers[0].farewell().contains("a message from the server is refused"));
}

#[test]
fn a_missile_at_the_edge_of_what_is_allowed_flies_without_a_panic() {
    let places =
        [[2e9; 2], [-2e9; 2], [50.0, 2e9], [50.0, 5.0], [0.0; 2], [256.0, 64.0], [50.0; 2]];
    let speeds = [[0.0; 2], [1e6; 2], [-1e6; 2], [0.0, -1e6], [1e-30, -1e-30]];
    for motion in places.into_iter().flat_map(|place| speeds.map(|speed| [place, speed])) {
        let mut session = small_session();
        let charge = Explosion::new("mine", [20.0, 30.0]);
        session.world.throw(Throw::new(charge, [0.0; 2]).fuse_s(0.1)).unwrap();
        let slow = ProjectileDef::new("rifle", [20.0, 30.0], [1.0, 0.0]).speed_mps(50.0);
        session.world.fire(slow).unwrap();
        for burst in [1, 2] {
            session.run(1);
            forge(&mut session, &contact(burst, 0.0, 1, motion));
        }
        for made_up in [projectile(0, session.world.tick(), motion), ray(&session.world, motion)] {
            forge(&mut session, &made_up);
        }
        session.run(90);
        session.settle();
        session.assert_agrees(0, Mode::Seeded);
        assert!(session.peers[0].client.counts().repairs > 0, "{motion:?}");
    }
}

#[test]
fn a_damaged_firefight_never_makes_a_client_panic() {
    for mode in MODES {
        let mut fight = Firefight::new(ServerOptions::default().mode(mode).bodies(false), 1);
        let settings = fight.session.world.settings().clone();
        let new_client = || Client::new(&settings, b"", ClientOptions::default()).unwrap();
        let (id, mut buffer) = (fight.session.server.connect().unwrap(), vec![0; 1 << 16]);
        let length = new_client().transmit(&mut buffer);
        fight.session.server.receive(id, &buffer[..length]);
        let frames = Vec::from_iter((0..60).map(|_| {
            fight.fight(1);
            let length = fight.session.server.transmit(id, &mut buffer);
            (fight.session.now(), buffer[..length].to_vec())
        }));
        let (mut random, mut joined, mut refused) = (Random::new(3, 0, 0), 0, 0);
        for _ in 0..100 {
            let mut client = new_client();
            for (frame, (now, mut bytes)) in frames.iter().cloned().enumerate() {
                if frame > 2 && !bytes.is_empty() && random.chance(0.1) {
                    let at = random.bits() as usize % bytes.len();
                    bytes[at] = random.bits() as u8;
                }
                client.receive(&bytes);
                client.update(now);
            }
            joined += u32::from(client.world().is_some());
            refused += u32::from(client.farewell().is_some());
        }
        assert!(joined == 100 && (10..100).contains(&refused), "{joined} {refused}");
    }
}
