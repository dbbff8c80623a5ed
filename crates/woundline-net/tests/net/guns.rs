//! Projectiles, rays through cover, and thrown things.

use woundline::*;
use woundline_net::*;

use crate::{agreement::*, firefight::Firefight, sim::*};

fn of_weapons<'a>(events: impl IntoIterator<Item = &'a Event>) -> Vec<&'a Event> {
    use EventKind::{Explosion, Impact, Shot, Thrown};
    let is_one =
        |event: &&Event| matches!(event.kind, Shot(_) | Impact(_) | Thrown(_) | Explosion(_));
    events.into_iter().filter(is_one).collect()
}

fn hits<'a>(events: impl IntoIterator<Item = &'a Event>) -> impl Iterator<Item = Hit> {
    let hit = |event: &Event| match event.kind {
        EventKind::Hit { hit, .. } => Some(hit),
        _ => None,
    };
    events.into_iter().filter_map(hit)
}

/// Their ends are left out, since a client's lies a hair off a shape that the bullet glanced off.
fn sorted(tracers: &[Tracer]) -> Vec<[u32; 5]> {
    let mut all = Vec::from_iter(tracers.iter().map(|tracer| {
        let [x, y] = tracer.from.map(f32::to_bits);
        [tracer.burst, tracer.pellet, x, y, tracer.speed_mps.to_bits()]
    }));
    all.sort();
    all
}

#[test]
fn a_firefight_behind_a_moving_door_converges_with_no_repair() {
    for (mode, seed) in MODES.into_iter().flat_map(|mode| [(mode, 1), (mode, 2)]) {
        let mut fight = Firefight::new(ServerOptions::default().mode(mode), seed);
        fight.session.join(Role::Player, Conditions::PERFECT);
        fight.session.join(Role::Player, Conditions::new(150, 0.05));
        for round in 0..4 {
            fight.fight(60);
            if round < 3 {
                fight.session.join(Role::Player, Conditions::new(round * 100, 0.05));
            }
            fight.fight(25);
            fight.session.settle();
            let counts = fight.session.world.projectile_counts();
            assert!(counts.flying > 0 && counts.thrown > 0, "{counts:?}");
            (0..fight.session.peers.len())
                .for_each(|peer| fight.session.assert_missiles_agree(peer));
        }
        fight.finish();
        for (index, peer) in fight.session.peers.iter().enumerate() {
            fight.session.assert_agrees(index, mode);
            assert_eq!((peer.client.counts().repairs, peer.client.counts().snapshots), (0, 1));
        }

        let all = Vec::from_iter(hits(fight.session.world.events()));
        for is_ray in [false, true] {
            let came_through = |name: &str| {
                let mut own = all.iter().filter(|hit| hit.source.shard.is_none() == is_ray);
                own.any(|hit| hit.through.iter().any(|each| each == name))
            };
            assert!(came_through("plank") && came_through("alice"), "ray: {is_ray}");
        }
    }
}

#[test]
fn each_shot_impact_throw_and_tracer_reaches_a_client_once() {
    for mode in MODES {
        let mut fight = Firefight::new(ServerOptions::default().mode(mode), 1);
        fight.session.join(Role::Player, Conditions::PERFECT);
        fight.session.join(Role::Player, Conditions::new(200, 0.1));
        fight.run(120);
        fight.fight(200);
        fight.finish();
        let (world, peers) = (&fight.session.world, &fight.session.peers);
        let ours = of_weapons(world.events());
        assert!(ours.len() > 150, "{}", ours.len());
        for peer in peers {
            assert_eq!(of_weapons(peer.world_events()), ours, "{mode:?}");
        }

        // A late contact changes a path that has been shown, and an explicit client meets a tile
        // that broke earlier in the same tick. Even then no stretch is shown twice.
        for tracers in &fight.tracers {
            assert!(sorted(tracers).is_sorted_by(|a, b| a < b), "{mode:?}");
            assert!(tracers.len() * 10 > world.tracers().len() * 8, "{mode:?}");
        }
        if mode == Mode::Seeded {
            assert!(sorted(&fight.tracers[0]) == sorted(world.tracers()));
        }
    }
}

#[test]
fn pellets_that_follow_the_first_through_a_pane_lose_no_speed_on_a_client() {
    for mode in MODES {
        let mut session = session(mode);
        session.join(Role::Player, Conditions::PERFECT);
        session.world.fill(TileRect::between([25, 16], [25, 40]), "glass").unwrap();
        session.run(10);
        session.world.fire(ProjectileDef::new("buckshot", [20.0, 30.5], [1.0, 0.0])).unwrap();
        session.run(3);
        session.settle();
        assert_eq!(session.world.projectile_counts().flying, 9);
        session.assert_missiles_agree(0);
    }
}

#[test]
fn a_repair_puts_back_what_a_wall_of_the_clients_own_has_stopped() {
    let mut session = session(Mode::Seeded);
    session.join(Role::Player, Conditions::new(100, 0.05));
    session.run(60);
    let rock = Tile::new(session.world.terrain().unwrap().material_id("bedrock").unwrap());
    let wall = TileRect { x: 22, y: 16, width: 1, height: 40 };
    session.peers[0].client.write_tiles(wall, &[rock; 40]).unwrap();
    let lob = ProjectileDef::new("pistol_9mm", [20.0, 18.0], [1.0, 2.0]).speed_mps(20.0);
    session.world.fire(lob).unwrap();
    session.world.throw(Throw::new(Explosion::new("mine", [20.0, 18.0]), [20.0, 9.0])).unwrap();
    session.run(120);
    session.settle();
    let counts = session.world.projectile_counts();
    assert_eq!((counts.flying, counts.thrown, session.peers[0].client.counts().repairs), (1, 1, 1));
    session.assert_agrees(0, Mode::Seeded);
    session.run(120);
    session.run_until_still();
    session.assert_agrees(0, Mode::Seeded);
}

#[test]
fn missiles_agree_without_effects() {
    for mode in MODES {
        let mut fight = Firefight::new(ServerOptions::default().mode(mode).effects(false), 1);
        fight.session.join(Role::Player, Conditions::new(100, 0.05));
        fight.run(60);
        fight.fight(145);
        fight.session.settle();
        fight.session.assert_missiles_agree(0);
        fight.finish();
        fight.session.assert_agrees(0, mode);
        let events = of_weapons(fight.session.peers[0].world_events());
        assert_eq!(events.is_empty(), mode == Mode::Explicit);
    }
}

#[test]
fn without_tiles_a_thrown_charge_still_goes_off_once_and_in_its_place() {
    let options = ServerOptions::default().mode(Mode::Explicit).tiles(false);
    let mut session = Session::new(cave(&Settings::default()), options);
    session.join(Role::Player, Conditions::new(100, 0.0));
    session.run(60);
    let charge = Explosion::new("mine", [20.0, 18.0]).shards(false);
    session.world.throw(Throw::new(charge, [9.0, 0.0]).fuse_s(3.0)).unwrap();
    session.run(179);
    // Meanwhile the client's own copy has fallen through the floor that it lacks.
    session.settle();
    assert_eq!(session.world.projectile_counts().thrown, 1);
    session.assert_missiles_agree(0);
    session.run(60);
    session.assert_missiles_agree(0);
    assert_eq!(session.peers[0].client.counts().effects, 1);
}

#[test]
fn without_tiles_a_firefight_leaves_nothing_behind() {
    let mut fight = Firefight::new(ServerOptions::default().mode(Mode::Explicit).tiles(false), 1);
    fight.session.join(Role::Player, Conditions::new(100, 0.05));
    fight.run(60);
    fight.fight(150);
    fight.finish();
    let whole = TileRect::between([0, 0], [255, 63]);
    fight.session.peers[0].client.write_tiles(whole, &tiles(&fight.session.world)).unwrap();
    fight.session.settle();
    fight.session.assert_agrees(0, Mode::Explicit);
}

#[test]
fn a_charge_that_a_late_contact_has_moved_flashes_once() {
    for mode in MODES {
        let mut session = session(mode);
        session.join(Role::Player, Conditions::PERFECT);
        let shield = Geometry::Box { centre: [30.0, 30.0], size: [1.0, 20.0], angle: 0.0 };
        session.world.add_shape(ShapeDef::new(shield)).unwrap();
        session.run(30);
        let charge = Explosion::new("mine", [20.0, 30.0]).shards(false);
        session.world.throw(Throw::new(charge, [30.0, 5.0]).fuse_s(0.5)).unwrap();
        session.run(10);
        // The client predicts all the rest of the flight before it hears of the bounce.
        let now = session.now();
        session.peers[0].frozen = true;
        session.run(40);
        let predicted = now + (session.now() - now) * 3 / 4;
        session.peers[0].client.update(predicted);
        assert_eq!(session.peers[0].client.counts().effects, 1, "{mode:?}");
        session.peers[0].frozen = false;
        session.run(60);
        assert_eq!(session.peers[0].client.counts().effects, 1, "{mode:?}");
    }
}

#[test]
fn a_predicted_cartridge_flashes_at_once_and_not_again() {
    for mode in MODES {
        let mut session = Session::new(
            World::new(&Settings::default()).unwrap(),
            ServerOptions::default().mode(mode),
        );
        session.join(Role::Player, Conditions::new(100, 0.0));
        session.run(60);
        let shot = |tag| {
            ProjectileDef::new("rifle", [20.0, 30.0], [1.0, 0.0]).attack(Attack::by(1).tag(tag))
        };
        session.peers[0].client.predict_fire(shot(1)).unwrap();
        session.run(1);
        assert_eq!(session.peers[0].client.counts().effects, 1);
        [1, 2].into_iter().for_each(|tag| _ = session.world.fire(shot(tag)).unwrap());
        session.run(60);
        assert_eq!(session.peers[0].client.counts().effects, 2, "{mode:?}");
    }
}

#[test]
fn the_name_of_a_hidden_body_is_not_in_what_a_bullet_came_through() {
    for mode in MODES {
        let mut session = session(mode);
        let [spy, bob] =
            [("spy", 30.0), ("bob", 34.0)].map(|(name, x)| session.spawn(name, "human", x));
        let door = Geometry::Box { centre: [25.0, 18.0], size: [0.2, 4.0], angle: 0.0 };
        session.world.add_shape(ShapeDef::new(door).material("plank")).unwrap();
        let sighted = session.join(Role::Player, Conditions::PERFECT);
        let blind = session.join(Role::Player, Conditions::PERFECT);
        session.hidden.push((session.peers[blind].id, spy));
        session.run(10);
        let shot = ProjectileDef::new("heavy_50", [20.0, FLOOR + 3.0], [1.0, 0.0]);
        session.world.fire(shot).unwrap();
        session.run(30);

        let last_hit = |peer: usize| hits(session.peers[peer].world_events()).last().unwrap();
        assert_eq!(last_hit(sighted).through.to_string(), "came through plank and spy");
        assert_eq!(last_hit(blind).through.to_string(), "came through plank and someone");
        let track = |session: &Session, peer: usize| {
            session.peers[peer].client.body(bob).unwrap().tracks[0].through.to_string()
        };
        assert_eq!(track(&session, blind), "came through plank and someone");

        // With the only blind client gone, the name is sent. Another then joins between two clocks.
        session.server.dismiss(session.peers[blind].id, "");
        session.run(31);
        assert_eq!(track(&session, sighted), "came through plank and spy");
        let late = session.join(Role::Player, Conditions::PERFECT);
        session.hidden.push((session.peers[late].id, spy));
        for frame in 0..60 {
            if frame == 30 {
                session.world.despawn_with_pieces(spy).unwrap();
            }
            session.run(1);
            let view = session.peers[late].client.body(bob);
            assert!(view.is_none() || track(&session, late).ends_with("someone"), "{frame}");
        }
        assert!(session.peers[late].client.body(bob).is_some());
    }
}
