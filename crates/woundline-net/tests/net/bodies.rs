use woundline::{console::Record, *};
use woundline_net::*;

use crate::{agreement::*, sim::*};

#[test]
fn a_world_of_bodies_alone_replicates_with_its_commands() {
    for mode in MODES {
        let world = World::new(&Settings::default().without_ballistics()).unwrap();
        let mut session = Session::new(world, ServerOptions::default().mode(mode));
        session.spawn("alice", "classic", 0.0);
        session.spawn("bob", "human", 9.0);
        session.join(Role::Admin, Conditions::new(300, 0.1));
        session.run(180);
        for line in [
            "detachbodypart bob.arm_left",
            "hurt alice.heart organ puncture 900 by bob",
            "shrapnel_net diag",
        ] {
            assert_eq!(session.command(0, line).error, None);
        }
        session.run(600);
        session.settle();
        session.assert_agrees(0, mode);
        let peer = &session.peers[0];
        let mut records = peer
            .world_events()
            .filter_map(|event| Record::of_event(peer.client.world().unwrap(), event));
        let death = records.find(|record| record.event() == "died").unwrap();
        assert_eq!((death.text("body"), death.text("by")), (Some("alice"), Some("bob")));
    }
}

#[test]
fn a_hidden_body_gives_nothing_away_and_comes_back_whole() {
    let mut session = session(Mode::Seeded);
    let [alice, bob] =
        [("alice", 40.0), ("bob", 90.0)].map(|(name, x)| session.spawn(name, "human", x));
    [Conditions::new(100, 0.05); 2]
        .into_iter()
        .for_each(|conditions| _ = session.join(Role::Player, conditions));
    session.run(90);
    session.hidden.push((session.peers[0].id, bob));
    session.run(3);
    session
        .world
        .sever(session.world.bodies().unwrap().find_part(bob, "arm_left").unwrap())
        .unwrap();
    session.mine(92.0);
    session.run(60);
    let peer = &session.peers[0];
    assert!(
        peer.client.bodies().map(|body| body.id).eq([alice])
            && peer.client.loose_parts().count() == 0
    );
    assert!(
        !peer
            .world_events()
            .any(|event| matches!(event.kind, EventKind::Body(_) | EventKind::Hit { .. }))
    );
    let refusal = session.command(0, "examine bbo").error.unwrap();
    assert!(refusal.kind() == ErrorKind::Refused && !refusal.message().contains("bob"));
    assert_eq!(session.command(1, "examine bob").error, None);
    session.hidden.clear();
    session.settle();
    (0..2).for_each(|peer| session.assert_agrees(peer, Mode::Seeded));
}

#[test]
fn what_the_game_turns_off_is_not_sent() {
    let all = ServerOptions::default().mode(Mode::Explicit);
    for (options, silent) in [
        (all.clone(), &[][..]),
        (all.clone().poses(false), &["poses"]),
        (all.clone().effects(false), &["effects"]),
        (all.clone().effects(false).bodies(false), &["effects", "bodies", "poses", "events"]),
    ] {
        let mut session = Session::new(cave(&Settings::default()), options);
        session.spawn("alice", "human", 58.0);
        session.join(Role::Player, Conditions::PERFECT);
        session.run(10);
        session.mine(60.0);
        session
            .world
            .shoot(Shot::new(session.world.weapon("rifle").unwrap(), [20.0; 2], [0.0, -1.0]))
            .unwrap();
        session.run_until_still();
        let client = &session.peers[0].client;
        let unused = client.traffic().filter(|row| {
            row.bytes == 0 && ["effects", "bodies", "poses", "events"].contains(&row.kind)
        });
        assert_eq!(Vec::from_iter(unused.map(|row| row.kind)), silent);
        assert_eq!(client.confirmed_shards().count(), session.world.shards().count());
        assert!(client.traffic().eq(session.server.traffic(session.peers[0].id)));
    }
}

#[test]
fn a_body_at_rest_costs_nothing() {
    let mut session = session(Mode::Seeded);
    session.spawn("alice", "human", 40.0);
    session.join(Role::Player, Conditions::PERFECT);
    session.run(600);
    let rows =
        session.peers[0].client.traffic().filter(|row| ["bodies", "poses"].contains(&row.kind));
    // Its anatomy and its state, and then its pose.
    assert_eq!(Vec::from_iter(rows.map(|row| row.messages)), [2, 1]);
}
