use std::time::Duration;

use woundline::*;
use woundline_core::random::Random;
use woundline_net::*;

use crate::{agreement::*, sim::*};

fn hello() -> Vec<u8> {
    [&b"\x06WLNT"[..], &[PROTOCOL_VERSION as u8, SIMULATION_VERSION as u8]].concat()
}

#[test]
fn a_malformed_oversized_or_too_frequent_message_drops_its_sender_alone() {
    let mut session = session(Mode::Seeded);
    session.spawn("alice", "human", 58.0);
    session.join(Role::Player, Conditions::new(100, 0.05));
    let input = [3, 2, 1, 0];
    for (bytes, reason) in [
        (vec![2, 99, 99], "cannot be read"),
        (vec![0], "ends in the middle"),
        (vec![0xff; 9], "cannot be read"),
        (vec![0xff, 0xff, 0x7f], "past the limit"),
        (vec![5, 1, 0xff, 0xff, 0xff, 0x7f], "bytes that were not sent"),
        (vec![3, 5, 0, 0], "answers no survey"),
        (input.repeat(2000), "too often"),
        (input.repeat(100_000), "too much at once"),
    ] {
        let peer = session.join(Role::Player, Conditions::PERFECT);
        session.mine(60.0);
        session.run(20);
        session.server.receive(session.peers[peer].id, &bytes);
        session.run(3);
        assert!(
            session.peers[peer].farewell().contains(reason),
            "{reason}: {}",
            session.peers[peer].farewell()
        );
    }
    session.settle();
    session.assert_agrees(0, Mode::Seeded);
    assert_eq!(
        session.events.iter().filter(|event| matches!(event, ServerEvent::Left { .. })).count(),
        8
    );
}

#[test]
fn random_messages_from_a_player_change_nothing() {
    let (mut session, mut random) = (
        Session::new(cave(&Settings::default().with_shard_capacity(100)), ServerOptions::default()),
        Random::new(1, 0, 0),
    );
    session.spawn("alice", "classic", 58.0);
    session.paused = true;
    let before = session.world.hash();
    for _ in 0..150 {
        let id = session.server.connect().unwrap();
        session.server.receive(id, &hello());
        session.run(2);
        let body = Vec::from_iter((0..random.count([1, 6])).map(|_| random.count([0, 7]) as u8));
        session.server.receive(id, &[&[body.len() as u8][..], &body].concat());
        session.run(1);
        session.server.dismiss(id, "");
    }
    assert_eq!(session.world.hash(), before);
}

#[test]
fn a_damaged_stream_never_makes_a_client_panic() {
    for mode in MODES {
        let settings = Settings::from_toml("shards.capacity = 400\nbodies.capacity = 4").unwrap();
        let mut session = Session::new(cave(&settings), ServerOptions::default().mode(mode));
        let alice = session.spawn("alice", "classic", 58.0);
        let (id, mut buffer) = (session.server.connect().unwrap(), vec![0; 1 << 16]);
        session.server.receive(id, &hello());
        let mut frames = vec![];
        for frame in 0..40 {
            if frame % 16 == 4 {
                session.mine(60.0);
                session
                    .world
                    .shoot(Shot::new(
                        session.world.weapon("rifle").unwrap(),
                        [50.0, 18.0],
                        [1.0, 0.0],
                    ))
                    .unwrap();
            }
            session.walk(&[alice]);
            session.serve();
            let length = session.server.transmit(id, &mut buffer);
            frames.push(buffer[..length].to_vec());
        }
        let (mut random, mut refused) = (Random::new(2, 0, 0), 0);
        for _ in 0..150 {
            let mut client =
                Client::new(session.world.settings(), b"", ClientOptions::default()).unwrap();
            for (frame, mut bytes) in (0..).zip(frames.clone()) {
                if frame > 2 && !bytes.is_empty() && random.chance(0.2) {
                    let at = random.bits() as usize % bytes.len();
                    bytes[at] = random.bits() as u8;
                }
                client.receive(&bytes);
                client.update(Duration::from_secs(frame) / 60);
                client.shard_instances(&mut vec![]);
            }
            refused += u32::from(client.farewell().is_some());
        }
        assert!(refused > 30, "{refused}");
    }
}

#[test]
fn other_versions_and_settings_are_named_at_connection() {
    let mut session = session(Mode::Seeded);
    let other_simulation = [&b"\x06WLNT"[..], &[PROTOCOL_VERSION as u8, 99]].concat();
    for (hello, reason) in [
        (
            &b"\x06WLNT\x01\x01"[..],
            &*format!("protocol version 1, and the server {PROTOCOL_VERSION}"),
        ),
        (&other_simulation, &format!("simulation version 99, and the server {SIMULATION_VERSION}")),
        (b"\x05GET /", "not the hello"),
        (b"", "no hello came"),
    ] {
        let peer = session.join(Role::Player, Conditions::PERFECT);
        session.peers[peer].client.transmit(&mut [0; 100]);
        session.server.receive(session.peers[peer].id, hello);
        session.run(if hello.is_empty() { 602 } else { 3 });
        let told = session.server.farewell(session.peers[peer].id).unwrap();
        assert!(
            told.contains(reason) && (hello.is_empty() || session.peers[peer].farewell() == told),
            "{told}"
        );
    }

    let other = Settings::from_toml("impacts.friction = 0.25\nparticles.lit_capacity = 9")
        .unwrap()
        .with_seed(5)
        .with_map_size(256, 64);
    let [strict, willing] = [false, true].map(|adopt| {
        session.connect(
            Client::new(&other, b"", ClientOptions::default().adopt_settings(adopt)).unwrap(),
            Conditions::PERFECT,
        )
    });
    session.mine(60.0);
    session.run(30);
    let why = session.peers[strict].farewell();
    assert!(
        why.starts_with("the settings differ: `impacts.friction` is ")
            && why.ends_with("and 0.25 on the client"),
        "{why}"
    );
    assert!(session.server.farewell(session.peers[strict].id).unwrap().ends_with(&why));
    assert!(
        session.peers[willing]
            .events
            .iter()
            .any(|event| matches!(event, ClientEvent::SettingsDiffer(named) if named.len() == 1))
    );
    session.settle();
    session.assert_agrees(willing, Mode::Seeded);
}

#[test]
fn a_full_server_says_so_and_credentials_are_never_printed() {
    let mut session =
        Session::new(cave(&Settings::default()), ServerOptions::default().max_clients(1));
    session.join(Role::Admin, Conditions::PERFECT);
    session.run(3);
    assert_eq!(
        format!("{:?}", session.events),
        "[Hello { client: ClientId(1), credentials: Credentials(..) }]"
    );
    assert_eq!(session.server.connect().unwrap_err().kind(), ErrorKind::Limit);
    session.peers[0].client.leave("bye\x1b[2J");
    session.run(2);
    assert!(
        matches!(&session.events[1], ServerEvent::Left { reason, .. } if reason.contains("bye") && !reason.contains('\x1b'))
    );
    assert!(session.server.connect().is_ok());
}
