//! Blows, poses and flying parts, as a client sees them.

use woundline::*;
use woundline_net::*;

use crate::{agreement::*, sim::*};

impl Session {
    fn part(&self, body: BodyId, name: &str) -> PartId {
        self.world.bodies().unwrap().find_part(body, name).unwrap()
    }

    fn strike(&mut self, body: BodyId, part: &str, blow: Blow) -> Track {
        self.world.strike(self.part(body, part), blow, Aim::default()).unwrap()
    }

    fn body_bytes(&self, peer: usize) -> u64 {
        self.peers[peer].client.traffic().find(|row| row.kind == "bodies").unwrap().bytes
    }
}

fn body_events(peer: &Peer) -> Vec<&BodyEvent> {
    let each = peer.world_events().filter_map(|event| match &event.kind {
        EventKind::Body(event) => Some(event),
        _ => None,
    });
    each.collect()
}

#[test]
fn a_client_sees_each_track_and_who_downed_the_body() {
    for mode in MODES {
        let mut session = session(mode);
        let alice = session.spawn("alice", "human", 40.0);
        session.join(Role::Player, Conditions::new(100, 0.05));
        session.run(90);
        let rifle = session.world.blow("rifle").unwrap().source(Source::direct(7, 0));
        let made = session.strike(alice, "lung_left", rifle);
        session.world.sever_by(session.part(alice, "head"), Source::direct(8, 0)).unwrap();
        session.join(Role::Player, Conditions::PERFECT);
        session.run(60);
        session.settle();

        let events = body_events(&session.peers[0]);
        assert!(events.iter().any(|event| {
            matches!(event, BodyEvent::Track { track, source, .. } if *track == made && source.instigator == 7)
        }));
        assert!(events.iter().any(|event| {
            matches!(event, BodyEvent::Downed { source: Some(source), .. } if source.instigator == 8)
        }));
        for peer in 0..2 {
            session.assert_agrees(peer, mode);
            let view = session.peers[peer].client.body(alice).unwrap();
            assert!(view.vitals.downed && view.tracks.len() == 1);
            for kind in [SolidKind::Part, SolidKind::Organ, SolidKind::Bone] {
                assert!(view.solids.iter().any(|solid| solid.kind == kind));
            }
        }
        let sentence = session.peers[0].client.body(alice).unwrap().tracks[0].to_string();
        let autopsy = session.command(0, "autopsy alice");
        assert!(autopsy.records.iter().any(|record| record.to_string().contains(&sentence)));
        assert_eq!(session.command(0, "examine alice").error, None);
    }
}

#[test]
fn lost_armour_and_refused_wounds_reach_the_clients_of_bodies_alone() {
    let file = "bodies.wound_capacity = 1";
    let world = World::new(&Settings::from_toml(file).unwrap().without_ballistics()).unwrap();
    let mut session = Session::new(world, ServerOptions::default());
    let alice = session.spawn("alice", "human", 0.0);
    session.world.wear(alice, "helmet").unwrap();
    session.join(Role::Player, Conditions::PERFECT);
    session.run(30);
    for part in ["arm_left", "leg_left"] {
        let part = session.part(alice, part);
        session.world.add_wound(part, WoundKind::Cut, None, Source::default()).unwrap();
    }
    session.world.sever(session.part(alice, "head")).unwrap();
    session.settle();
    let events = body_events(&session.peers[0]);
    assert!(events.iter().any(|event| matches!(event, BodyEvent::WoundRefused { .. })));
    assert!(
        events.iter().any(|event| {
            matches!(event, BodyEvent::ArmourLost { fate: ArmourFate::Dropped, .. })
        })
    );
}

/// A client's copy has no hit shapes, so no pose may matter to it.
#[test]
fn a_client_needs_no_repair_while_posed_bodies_are_hit_and_their_parts_fly() {
    for mode in MODES {
        let mut session = session(mode);
        let people =
            [("alice", 58.0), ("bob", 64.0)].map(|(name, x)| session.spawn(name, "human", x));
        let [alice, bob] = people;
        session.join(Role::Player, Conditions::new(100, 0.05));
        session.run(90);
        let [arm, hand] = ["arm_left", "hand_right"].map(|name| session.part(alice, name));
        let raised = [PartPose::new(arm, [0.5, 3.0], 1.0)];
        session.world.pose_body(alice, Pose::new([58.0, FLOOR]).parts(&raised)).unwrap();
        session.world.sever(hand).unwrap();
        session.world.place_part(hand, [50.0, 30.0], [-10.0, 5.0]).unwrap();
        session.run(40);
        session.settle();
        session.assert_agrees(0, mode);
        let flying = session.world.part_geometry(hand).unwrap().unwrap().centre();
        assert!(flying[0] < 50.0 && flying[1] > FLOOR + 2.0, "{flying:?}");

        session.mine(61.0);
        for (frame, posture) in (0..120).zip(Posture::ALL.iter().cycle()) {
            for (body, x) in [(alice, 58.0), (bob, 64.0)] {
                let pose = Pose::new([x, FLOOR]).facing(frame as f32 * 7.0).posture(*posture);
                session.world.pose_body(body, pose).unwrap();
            }
            if frame % 20 == 0 {
                let rifle = session.world.weapon("rifle").unwrap();
                session.world.shoot(Shot::new(rifle, [80.0, FLOOR + 0.5], [-1.0, 0.0])).unwrap();
            }
            session.run(1);
        }
        session.run_until_still();
        session.assert_agrees(0, mode);
        let client = &session.peers[0].client;
        let view = client.body(bob).unwrap();
        assert_eq!((view.facing, view.posture), (Some(119.0 * 7.0), Some(Posture::Lying)));
        assert!(!view.tracks.is_empty() && client.loose_parts().count() > 0);

        people.into_iter().for_each(|body| session.world.despawn_with_pieces(body).unwrap());
        session.settle();
        session.assert_agrees(0, mode);
        let client = &session.peers[0].client;
        assert_eq!((client.bodies().count(), client.loose_parts().count()), (0, 0));
        assert_eq!((client.counts().repairs, client.counts().snapshots), (0, 1));
    }
}

#[test]
fn a_hidden_bodys_tracks_and_anatomy_are_not_sent() {
    let mut session = session(Mode::Seeded);
    let alice = session.spawn("alice", "human", 40.0);
    session.join(Role::Player, Conditions::PERFECT);
    session.hidden.push((session.peers[0].id, alice));
    session.run(30);
    session.strike(alice, "torso", session.world.blow("knife").unwrap());
    session.world.kill_by(alice, Source::direct(7, 0)).unwrap();
    session.run(30);
    assert_eq!((session.body_bytes(0), body_events(&session.peers[0])), (0, vec![]));
    session.hidden.clear();
    session.settle();
    session.assert_agrees(0, Mode::Seeded);
}

#[test]
fn an_anatomy_is_sent_once_and_again_after_a_snapshot() {
    let mut session = session(Mode::Seeded);
    for (name, preset) in [("alice", "human"), ("bob", "human"), ("carol", "classic")] {
        session.spawn(name, preset, 40.0);
    }
    session.join(Role::Player, Conditions::PERFECT);
    for snapshots in 1..=2 {
        session.settle();
        session.assert_agrees(0, Mode::Seeded);
        let row = session.peers[0].client.traffic().find(|row| row.kind == "bodies").unwrap();
        assert_eq!(row.messages, snapshots * (2 + 3));
        let save = session.world.save().unwrap();
        session.world.load(&save).unwrap();
    }
}

#[test]
fn a_new_track_does_not_send_the_older_ones_again() {
    let mut session = session(Mode::Seeded);
    let alice = session.spawn("alice", "human", 40.0);
    session.world.set_suspended(alice, true).unwrap();
    session.join(Role::Player, Conditions::PERFECT);
    session.run(30);
    // Each is harder than the last, so once the body's memory is full the oldest is forgotten.
    let costs = Vec::from_iter((1..=24).map(|number| {
        let before = session.body_bytes(0);
        session.strike(
            alice,
            "torso",
            Blow::new(BlowKind::Club, 0.5 + number as f32 / 100.0, 0.01),
        );
        session.run(30);
        session.body_bytes(0) - before
    }));
    assert_eq!(session.peers[0].client.body(alice).unwrap().tracks.len(), 16);
    assert!(costs[23] < costs[1] * 3 / 2, "{costs:?}");
    session.settle();
    session.assert_agrees(0, Mode::Seeded);
}
