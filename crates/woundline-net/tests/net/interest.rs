//! Which bodies a client is sent, and how much of them.

use woundline::*;
use woundline_core::describe::{Audience, DescribeEvent};
use woundline_net::*;

use crate::{agreement::*, sim::*};

/// Alice is the client's own, and the others stand 30 and 130 tiles from her.
fn ward(interest: Interest) -> (Session, [BodyId; 3]) {
    let mut session = session(Mode::Seeded);
    let people = [("alice", 40.0), ("bob", 70.0), ("carol", 170.0)]
        .map(|(name, x)| session.spawn(name, "human", x));
    session.join(Role::Player, Conditions::PERFECT);
    session.server.set_interest(session.peers[0].id, interest).unwrap();
    session.server.set_player(session.peers[0].id, Some(people[0])).unwrap();
    session.run(30);
    (session, people)
}

fn shoot(session: &mut Session, x: f32) {
    let rifle = session.world.weapon("rifle").unwrap();
    session
        .world
        .shoot(
            Shot::new(rifle, [x + 1.5, FLOOR + 4.5], [-1.0, -1.0])
                .range(4.0)
                .attack(Attack::by(7).tag(9)),
        )
        .unwrap();
}

fn seen(session: &Session) -> Vec<BodyId> {
    Vec::from_iter(session.peers[0].client.bodies().map(|view| view.id))
}

#[test]
fn of_others_a_client_gets_only_what_shows_until_it_treats_them() {
    let (mut session, [alice, bob, _]) = ward(Interest::new());
    [40.0, 70.0].into_iter().for_each(|x| shoot(&mut session, x));
    let heart = session.world.bodies().unwrap().find_part(bob, "heart").unwrap();
    session.world.destroy(heart).unwrap();
    session.run(60);
    let peer = &session.peers[0];
    let [own, other] = [alice, bob].map(|body| peer.client.body(body).unwrap());
    assert!(
        !own.is_outward_only
            && own.vitals.blood_ml > 0.0
            && !own.tracks.is_empty()
            && own.signs.pulse_rate > 0
    );
    assert!(other.is_outward_only && other.tracks.is_empty() && other.signs.pulse_rate == 0);
    assert_eq!(
        (other.vitals.blood_ml, other.vitals.mean_pressure, other.vitals.condition_bits),
        (0.0, None, 0)
    );
    assert!(
        other.parts.len() == 10
            && other.parts.iter().all(|part| !part.info.organ && part.geometry.is_some())
    );
    let wounds = Vec::from_iter(other.parts.iter().flat_map(|part| &part.wounds));
    assert!(
        wounds.iter().any(|wound| wound.kind == WoundKind::Puncture && wound.place.is_some()),
        "{wounds:?}"
    );
    assert!(
        wounds.iter().all(|wound| wound.stump_of.is_none() && wound.structure.is_none()),
        "{wounds:?}"
    );
    let about = |body: BodyId| {
        let events =
            peer.world_events().filter(move |event| event.kind.body_bits() == Some(body.to_bits()));
        Vec::from_iter(events.map(|event| event.kind.event_type()))
    };
    assert!(about(alice).iter().any(|kind| kind.name == "track"));
    assert!(
        about(bob)
            .iter()
            .all(|kind| kind.audience == Audience::Viewers && kind.name != "destroyed")
    );
    assert!(about(bob).iter().any(|kind| kind.name == "hit"));

    for line in [
        "examine bob",
        "autopsy bob",
        "examine bob.head",
        "examine bbo",
        "advise bob",
        "observe bob",
        "expect bob blood_ml > 1",
        "examine alice\nexamine bbo",
    ] {
        let refusal = session.command(0, line).error.unwrap();
        assert!(
            refusal.kind() == ErrorKind::Refused && !refusal.message().contains("carol"),
            "{line}"
        );
    }
    for line in ["EXAMINE Alice.head", "examine head", "cursor 3,4"] {
        assert_eq!(session.command(0, line).error, None, "{line}");
    }

    for patients in [&[bob][..], &[]] {
        session
            .server
            .set_interest(session.peers[0].id, Interest::new().patients(patients))
            .unwrap();
        assert_eq!(session.command(0, "autopsy bob").error.is_none(), !patients.is_empty());
        let view = session.peers[0].client.body(bob).unwrap();
        assert_eq!(
            [view.is_outward_only, view.tracks.is_empty(), view.position.is_none()],
            [patients.is_empty(), patients.is_empty(), false]
        );
    }
}

#[test]
fn a_rounded_hit_is_near_the_true_one_and_keeps_its_blame() {
    let (mut session, [_, bob, _]) = ward(Interest::new());
    shoot(&mut session, 70.0);
    session.mine(72.0);
    session.run(120);
    let on_bob = |event: &Event| match event.kind {
        EventKind::Hit { hit, part, .. } if part?.body == Some(bob) => {
            Some((event.tick, part, hit))
        }
        _ => None,
    };
    session.settle();
    let ours = Vec::from_iter(session.world.events().iter().filter_map(on_bob));
    let theirs = Vec::from_iter(session.peers[0].world_events().filter_map(on_bob));
    assert!(ours.len() > 10 && ours.len() == theirs.len() && ours != theirs);
    for ((tick, part, ours), (their_tick, their_part, theirs)) in ours.into_iter().zip(theirs) {
        assert_eq!(
            (tick, part, ours.source, ours.class),
            (their_tick, their_part, theirs.source, theirs.class)
        );
        assert_eq!(
            (ours.embeds, ours.breaks_bone, ours.through, ours.shape_tag),
            (theirs.embeds, theirs.breaks_bone, theirs.through, theirs.shape_tag)
        );
        let near = |a: [f32; 2], b: [f32; 2], most: f32| {
            (0..2).all(|axis| (a[axis] - b[axis]).abs() <= most)
        };
        assert!(
            near(ours.point, theirs.point, 0.02) && near(ours.direction, theirs.direction, 0.03)
        );
        assert!(
            (ours.damage - theirs.damage).abs() <= ours.damage * 0.035 + 0.005,
            "{ours:?} {theirs:?}"
        );
    }
}

#[test]
fn a_body_out_of_range_gives_nothing_away_and_the_game_is_not_asked_about_it() {
    let (mut session, [alice, bob, carol]) = ward(Interest::new().range(50.0));
    let arm = session.world.bodies().unwrap().find_part(carol, "arm_left").unwrap();
    session.world.sever(arm).unwrap();
    shoot(&mut session, 170.0);
    let mut asked = Vec::new();
    for _ in 0..30 {
        session.frames += 1;
        session.world.step();
        let now = session.now();
        session
            .server
            .update_with(&mut session.world, now, |_, body| *asked.push_mut(body) == body);
        session.carry();
    }
    let peer = &session.peers[0];
    assert!(
        asked.contains(&bob) && !asked.contains(&carol) && peer.client.loose_parts().count() == 0
    );
    assert!(
        seen(&session) == [alice, bob]
            && peer.world_events().all(|event| event.kind.body_bits().is_none())
    );

    assert!(
        !session.command(0, "expect alice killer = x").error.unwrap().message().contains("carol")
    );

    // It follows its own body, and keeps one that is a little past its range.
    for (x, wanted) in [(123.0, vec![alice, bob, carol]), (130.0, vec![alice, carol])] {
        session.world.move_body(alice, [x, FLOOR]).unwrap();
        session.run(20);
        assert_eq!(seen(&session), wanted);
    }
    let interest = Interest::new().range(5.0).place([70.0, FLOOR]);
    session.server.set_interest(session.peers[0].id, interest).unwrap();
    session.run(20);
    assert_eq!(seen(&session), [alice, bob]);
}

#[test]
fn under_a_budget_near_bodies_come_first_and_none_starves() {
    let mut session = session(Mode::Seeded);
    let people = Vec::from_iter(
        (0..60).map(|number| session.spawn("runner", "human", 10.0 + number as f32 * 4.0)),
    );
    session.join(Role::Player, Conditions::PERFECT);
    let id = session.peers[0].id;
    session
        .server
        .set_interest(id, Interest::new().place([10.0, FLOOR]).bytes_per_s(1500))
        .unwrap();
    let sent = |session: &Session| session.server.traffic(id).map(|row| row.bytes).sum::<u64>();
    let (mut before, mut errors) = (0, vec![0.0; people.len()]);
    for frame in 0..1920 {
        let x = |number: usize, tick: f64| {
            10.0 + number as f32 * 4.0 + 2.0 * woundline_core::math::direction(tick as f32 / 30.0).x
        };
        let tick = (session.world.tick() + 1) as f64;
        (0..).zip(&people).for_each(|(number, body)| {
            session.world.move_body(*body, [x(number, tick), FLOOR]).unwrap()
        });
        session.run(1);
        if frame == 120 {
            before = sent(&session);
        }
        for (number, body) in people.iter().enumerate().filter(|_| frame >= 120) {
            let client = &session.peers[0].client;
            errors[number] += (client.body(*body).unwrap().position.unwrap()[0]
                - x(number, client.pose_tick()))
            .abs()
                / 1800.0;
        }
    }
    let bytes_per_s = (sent(&session) - before) / 30;
    assert!((1300..=1530).contains(&bytes_per_s), "{bytes_per_s}");
    assert!(
        errors[0] < 0.03 && errors[0] * 3.0 < errors[59] && errors.iter().all(|it| *it < 0.7),
        "{errors:?}"
    );
}

#[test]
fn a_bad_interest_is_refused_and_changes_nothing() {
    let (mut session, people) = ward(Interest::new());
    for (interest, words) in [
        (Interest::new().range(f32::NAN), "the range"),
        (Interest::new().range(-1.0), "the range"),
        (Interest::new().bytes_per_s(10), "the budget"),
        (Interest::new().range(1.0).place_3d([0.0; 3]), "this world is 2D"),
    ] {
        let error = session.server.set_interest(session.peers[0].id, interest).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
    session.run(20);
    assert_eq!(seen(&session), people);
    assert!(Server::new(&mut session.world, ServerOptions::default().pose_rate(0.0)).is_err());
}
