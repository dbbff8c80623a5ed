//! How a client shows moving bodies, on either lane.

use woundline::*;
use woundline_core::{math::Vec3, random::Random};
use woundline_net::*;

use crate::{
    agreement::*,
    sim::{gait::*, *},
};

/// A man who walks right at 6 tiles a second, with his client.
fn walk(conditions: Conditions, datagrams: bool) -> (Session, BodyId) {
    let mut session = session(Mode::Seeded);
    let body = session.spawn("al", "human", 10.0);
    session.join(Role::Player, conditions);
    if datagrams {
        session.use_datagrams(0);
    }
    (session, body)
}

fn step(session: &mut Session, body: BodyId) -> Option<(f64, f32)> {
    session
        .world
        .move_body(body, [10.0 + (session.world.tick() + 1) as f32 / 10.0, FLOOR])
        .unwrap();
    session.run(1);
    let client = &session.peers[0].client;
    Some((client.pose_tick(), client.body(body)?.position?[0]))
}

#[test]
fn a_body_is_shown_where_it_was_at_the_pose_tick_and_datagrams_keep_it_from_freezing() {
    let frozen = [false, true].map(|datagrams| {
        let (mut session, body) = walk(Conditions::new(150, 0.05), datagrams);
        let shown = Vec::from_iter((0..2000).filter_map(|_| step(&mut session, body)).skip(100));
        for (tick, x) in &shown {
            assert!((10.0 + *tick as f32 / 10.0 - x).abs() < 0.045, "{datagrams}: {x} at {tick}");
        }
        assert!(shown.is_sorted_by(|a, b| a.0 <= b.0));
        assert!(!datagrams || shown.windows(2).all(|pair| pair[1].0 - pair[0].0 < 1.6));
        shown.windows(2).filter(|pair| pair[0].0 == pair[1].0).count()
    });
    assert!(frozen[0] > 200 && frozen[1] * 10 < frozen[0], "{frozen:?}");
}

#[test]
fn datagrams_that_overtake_a_slow_snapshot_neither_freeze_a_body_nor_end_the_lane() {
    let (mut session, body) = walk(Conditions::PERFECT, true);
    let early = session.world.snapshot().unwrap();
    for is_joining in [true, false] {
        session.run(if is_joining { 1 } else { 0 });
        session.world.restore(&early).unwrap();
        session.peers[0].down.conditions.packets_in_flight = 0;
        (0..if is_joining { 360 } else { 30 }).for_each(|_| _ = step(&mut session, body));
        session.peers[0].down.conditions = Conditions::PERFECT;
        let (tick, x) = (0..60).filter_map(|_| step(&mut session, body)).last().unwrap();
        assert!(
            session.world.tick() as f64 - tick < 20.0
                && (10.0 + tick as f32 / 10.0 - x).abs() < 0.045,
            "{x} at {tick}"
        );
    }
    session.peers[0].down.conditions.packets_in_flight = 0;
    let [before, after] =
        [0; 2].map(|_| (0..10).filter_map(|_| step(&mut session, body)).last().unwrap().1);
    assert!(after > before + 0.9);
}

#[test]
fn a_teleport_is_not_a_glide_and_a_body_at_rest_is_exact() {
    let (mut session, body) = walk(Conditions::PERFECT, false);
    session.run(60);
    session
        .world
        .pose_body(body, Pose::new([200.123, FLOOR]).facing(33.33).posture(Posture::Crouching))
        .unwrap();
    for _ in 0..40 {
        session.run(1);
        let [x, _] = session.peers[0].client.body(body).unwrap().position.unwrap();
        assert!(x == 10.0 || (x - 200.123).abs() < 0.01, "{x}");
    }
    let view = session.peers[0].client.body(body).unwrap();
    assert_eq!((view.position, view.facing), (Some([200.123, FLOOR]), Some(33.33)));
}

#[test]
fn poses_go_back_to_the_reliable_channel_if_no_datagram_arrives() {
    let (mut session, body) = walk(Conditions::PERFECT, true);
    for frame in 0..420 {
        session.world.move_body(body, [10.0 + frame as f32 / 10.0, FLOOR]).unwrap();
        session.serve();
        while session.server.transmit_datagram(session.peers[0].id).is_some() {}
        session.carry();
    }
    assert!(session.peers[0].client.body(body).unwrap().position.unwrap()[0] > 50.0);
}

#[test]
fn small_datagrams_carry_a_3d_crowd_and_those_from_before_a_restore_are_ignored() {
    let mut session = Session::new(yard(&Settings::default()), ServerOptions::default());
    let human = Creature::preset("human").unwrap();
    let runners = Vec::from_iter((0..12).map(|number| {
        Runner::spawn(
            &mut session.world,
            &human,
            Vec3::X * number as f32,
            BodyDef::new(),
            number as f32,
        )
    }));
    let early = session.world.snapshot().unwrap();
    session.join(Role::Player, Conditions::PERFECT);
    let (id, mut old) = (session.peers[0].id, Vec::new());
    assert_eq!(session.server.use_datagrams(id, 100).unwrap_err().kind(), ErrorKind::OutOfRange);
    session.server.use_datagrams(id, 256).unwrap();
    for frame in 0..200 {
        runners.iter().for_each(|runner| runner.pose(&mut session.world, frame as f32 / 60.0));
        session.serve();
        while let Some(datagram) = session.server.transmit_datagram(id) {
            assert!(datagram.len() <= 256);
            session.peers[0].client.receive_datagram(old.push_mut(datagram));
        }
        session.carry();
    }
    assert!(old.len() > 150 && session.peers[0].client.traffic().eq(session.server.traffic(id)));
    session.world.restore(&early).unwrap();
    session.run(30);
    old.iter().for_each(|datagram| session.peers[0].client.receive_datagram(datagram));
    session.run(30);
    let client = &session.peers[0].client;
    assert!(client.pose_tick() < 60.0);
    for view in client.bodies() {
        assert_eq!(view.position_3d, session.world.body_position_3d(view.id).ok());
    }
}

#[test]
fn damaged_datagrams_never_make_a_client_panic_and_a_false_ack_drops_its_sender() {
    let (mut session, body) = walk(Conditions::PERFECT, true);
    let (id, mut random) = (session.peers[0].id, Random::new(5, 0, 0));
    for frame in 0..600 {
        session.world.move_body(body, [10.0 + frame as f32 / 10.0, FLOOR]).unwrap();
        session.serve();
        while let Some(mut datagram) = session.server.transmit_datagram(id) {
            // The header is left alone, or the client would acknowledge what was never sent.
            let at = 5 + random.bits() as usize % (datagram.len() - 5);
            datagram[at] = random.bits() as u8;
            datagram.extend((0..random.count([0, 9])).map(|_| random.bits() as u8));
            session.peers[0].client.receive_datagram(&datagram);
        }
        session.carry();
    }
    session.settle();
    session.assert_agrees(0, Mode::Seeded);
    session.server.receive(id, &[12, 9, 0xff, 0xff, 0x7f, 0, 0, 0, 0, 0, 0, 0, 0]);
    session.run(3);
    assert!(session.peers[0].farewell().contains("poses that were not sent"));
}
