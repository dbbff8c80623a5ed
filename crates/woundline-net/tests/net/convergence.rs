use woundline::*;
use woundline_core::random::Random;
use woundline_net::*;

use crate::{agreement::*, sim::*};

/// Makes one random call of those that replicate. Some are refused, as some of a game's would be.
fn random_input(session: &mut Session, random: &mut Random) -> Result<()> {
    let point = [random.between([30.0, 90.0]), random.between([FLOOR - 1.0, FLOOR + 4.0])];
    let (world, rect) = (
        &mut session.world,
        TileRect { x: point[0] as u32, y: point[1] as u32, width: 4, height: 2 },
    );
    let bodies = Vec::from_iter(world.bodies()?.bodies());
    let body =
        *bodies.get(random.bits() as usize % bodies.len().max(1)).unwrap_or(&BodyId::from_bits(1));
    let pick = |random: &mut Random, names: [&'static str; 4]| names[random.bits() as usize % 4];
    match random.count([0, 40]) {
        0..=7 => world
            .explode(Explosion::new(pick(random, ["mine", "dynamite", "turret", "gravbag"]), point))
            .map(drop),
        8..=15 => {
            let weapon = world.weapon(pick(random, ["pistol", "rifle", "shotgun", "turret"]))?;
            world
                .shoot(
                    Shot::new(weapon, point, [random.between([-1.0, 1.0]), -0.2])
                        .as_metal(random.chance(0.5)),
                )
                .map(drop)
        }
        16 | 17 => world
            .impact(
                Impact::new(world.weapon("rifle")?, [point[0], FLOOR], [0.0, 1.0]).as_metal(true),
            )
            .map(drop),
        18..=20 => world.scatter(Scatter::new(point, 30, 8.0)).map(drop),
        21..=25 => world.fill(rect, pick(random, ["sand", "air", "water", "concrete"])),
        26 => world.write_tiles(rect, &[Tile::new(world.terrain()?.material_id("rock")?); 8]),
        27 => world
            .add_shards(&[ShardDef::new("heavy", point, [9.0, 9.0])], Attack::by(3).tag(4))
            .map(drop),
        28 => world.set_temperature(random.between([-20.0, 30.0])),
        29..=32 => world
            .spawn(
                &Creature::preset(pick(random, ["human", "classic", "human", "human"]))?,
                point,
                BodyDef::new(),
            )
            .map(drop),
        33 | 34 => world.move_body(body, point),
        35 => world.sever(world.bodies()?.find_part(body, "arm_left")?),
        36 => world.despawn(body),
        37 => world.wear(body, "vest").and(world.hold(body, Some("rifle"))),
        38 => world.play_effect("sparks", point, [0.0, 1.0]),
        39 => world.begin_step(),
        _ if random.chance(0.2) => world.clear_shards(),
        _ => world.set_wind(point),
    }
}

fn run_random_inputs(session: &mut Session, random: &mut Random, frames: u32) {
    for _ in 0..frames {
        while random.chance(0.15) {
            _ = random_input(session, random);
        }
        session.run(1);
    }
}

fn is_gameplay(event: &&Event) -> bool {
    !matches!(event.kind, EventKind::TerrainChanged(_) | EventKind::TileDamaged(_))
}

#[test]
fn every_client_converges_whenever_it_joins_and_whatever_its_link() {
    for (seed, mode) in (0..8).zip(MODES.into_iter().cycle()) {
        // Half of the pools are small enough to overflow.
        let settings = Settings::default().with_seed(seed).with_shard_capacity(if seed % 4 < 2 {
            300
        } else {
            8000
        });
        let (mut session, mut random) = (
            Session::new(cave(&settings), ServerOptions::default().mode(mode)),
            Random::new(seed, 0, 0),
        );
        session.join(Role::Player, Conditions::new(300, 0.1));
        session.run(180);
        session.world.clear_events();
        for _ in 0..4 {
            run_random_inputs(&mut session, &mut random, 60);
            session.mine(60.0);
            session.join(
                Role::Player,
                Conditions::new(random.count([0, 300]).into(), random.between([0.0, 0.1])),
            );
        }
        let conditions = session.peers[0].down.conditions;
        session.peers[0].set_conditions(Conditions { loss: 1.0, ..conditions });
        run_random_inputs(&mut session, &mut random, 200);
        session.peers[0].set_conditions(conditions);
        run_random_inputs(&mut session, &mut random, 30);
        match mode {
            Mode::Seeded => session.settle(),
            _ => session.run_until_still(),
        }
        assert!(session.world.shards().count() > 0, "seed {seed}");
        for peer in 0..5 {
            session.assert_agrees(peer, mode);
            let counts = session.peers[peer].client.counts();
            assert_eq!((counts.repairs, counts.snapshots), (0, 1), "seed {seed}");
        }
        let (ours, theirs) = (
            session.world.events().iter().filter(is_gameplay),
            session.peers[0].world_events().filter(is_gameplay),
        );
        assert!(
            ours.clone().count() > 100 && ours.eq(theirs),
            "seed {seed}: each event comes once, in order, with its tick"
        );
    }
}

#[test]
fn clients_converge_at_a_round_trip_of_two_seconds_and_a_quarter_lost_on_either_lane() {
    for (seed, mode) in (20..24).zip(MODES.into_iter().cycle()) {
        // One packet can take a minute on such a link, by being lost again and again.
        let patience = std::time::Duration::from_secs(120);
        let settings = Settings::default().with_seed(seed).with_shard_capacity(600);
        let options = ServerOptions::default().mode(mode).timeout(patience);
        let (mut session, mut random) =
            (Session::new(cave(&settings), options), Random::new(seed, 0, 0));
        let human = Creature::preset("human").unwrap();
        let runner = gait::Runner::spawn(
            &mut session.world,
            &human,
            [150.0, FLOOR, 0.0].into(),
            BodyDef::new(),
            0.0,
        );
        for (peer, (round_trip_ms, loss)) in
            [(2000, 0.25), (2000, 0.25), (2000, 0.25), (700, 0.15)].into_iter().enumerate()
        {
            let client = Client::new(
                session.world.settings(),
                b"",
                ClientOptions::default().timeout(patience),
            );
            session.connect(client.unwrap(), Conditions::new(round_trip_ms, loss));
            if peer > 0 {
                session.use_datagrams(peer);
            }
        }
        session
            .server
            .set_interest(session.peers[2].id, Interest::new().bytes_per_s(3000))
            .unwrap();
        while session.peers.iter().any(|peer| peer.client.world().is_none()) {
            assert!(session.frames < 6000, "seed {seed}");
            session.run(60);
        }
        session.world.clear_events();
        for frame in 0..900 {
            if session.world.facing(runner.body).is_ok() {
                runner.pose(&mut session.world, frame as f32 / 60.0);
            }
            run_random_inputs(&mut session, &mut random, 1);
        }
        session.run_until_still();
        (0..12).for_each(|_| session.settle());
        for peer in [0, 1, 3] {
            session.assert_agrees(peer, mode);
            let counts = session.peers[peer].client.counts();
            assert_eq!((counts.repairs, counts.snapshots), (0, 1), "seed {seed}");
            let ours = session.world.events().iter().filter(is_gameplay);
            assert!(ours.eq(session.peers[peer].world_events().filter(is_gameplay)), "seed {seed}");
        }
        let onlooker = &session.peers[2].client;
        assert_eq!(onlooker.bodies().count(), session.world.bodies().unwrap().bodies().count());
        for part in onlooker.bodies().flat_map(|body| &body.parts).chain(onlooker.loose_parts()) {
            assert_eq!(
                part.geometry,
                session.world.part_geometry(part.info.part.id).unwrap(),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_client_may_join_at_each_tick_of_an_explosion() {
    for mode in MODES {
        let mut session = Session::new(
            cave(&Settings::default().with_shard_capacity(500)),
            ServerOptions::default().mode(mode),
        );
        session.spawn("alice", "human", 58.0);
        for frame in 0..24 {
            if frame == 3 {
                session.mine(60.0);
            }
            session.join(Role::Player, Conditions::PERFECT);
            session.run(1);
        }
        session.run_until_still();
        (0..24).for_each(|peer| session.assert_agrees(peer, mode));
    }
}

#[test]
fn ticks_and_ids_just_below_their_limits_behave_normally() {
    for mode in MODES {
        let (tick, next_burst) = (u64::from(u32::MAX) - 200, u32::MAX - 4);
        let late = |settings: &Settings| internal::world_at(settings, tick, next_burst);
        let world = crate::sim::cave_in(&Settings::default(), late);
        let mut session = Session::new(world, ServerOptions::default().mode(mode));
        session.join(Role::Player, Conditions::new(300, 0.1));
        session.run(120);
        run_random_inputs(&mut session, &mut Random::new(9, 0, 0), 150);
        session.join(Role::Player, Conditions::new(100, 0.1));
        session.run_until_still();
        let bursts = Vec::from_iter(session.world.shards().filter_map(|shard| shard.source.burst));
        assert!(bursts.iter().any(|burst| *burst < 100) && bursts.iter().any(|burst| *burst > 100));
        (0..2).for_each(|peer| session.assert_agrees(peer, mode));
        assert_eq!(session.peers[0].client.counts().snapshots, 1);
    }
}

#[test]
fn shards_expire_alike_and_a_long_run_between_updates_is_followed() {
    for mode in MODES {
        let mut session = session(mode);
        session.join(Role::Admin, Conditions::new(50, 0.0));
        session.run(30);
        session.mine(60.0);
        (0..8000).for_each(|_| session.world.step());
        session.settle();
        assert_eq!(session.world.shard_counts().stuck, 0);
        session.assert_agrees(0, mode);
        assert_eq!(
            session.command(0, "shrapnel_net diag").records.last().unwrap().flag("ok"),
            Some(true)
        );
    }
}

#[test]
fn clients_follow_a_load_a_rollback_and_a_new_map() {
    for mode in MODES {
        let mut session = session(mode);
        session.join(Role::Player, Conditions::new(150, 0.05));
        session.spawn("alice", "human", 58.0);
        session.mine(60.0);
        session.run(90);
        let (file, snapshot) = (session.world.save().unwrap(), session.world.snapshot().unwrap());
        for way in 0..3 {
            session.spawn("bob", "classic", 70.0);
            session.mine(72.0);
            session.run(20);
            match way {
                0 => session.world.load(&file).unwrap(),
                1 => session.world.restore(&snapshot).unwrap(),
                _ => session.world.new_map(100, 30).unwrap(),
            }
            session.mine(80.0);
            session.run_until_still();
            session.assert_agrees(0, mode);
        }
        assert_eq!(session.peers[0].client.counts().snapshots, 3);
    }
}

#[test]
fn serving_changes_no_result() {
    let hashes = [None, Some(Mode::Seeded), Some(Mode::Explicit)].map(|mode| {
        let (mut session, mut random) = (session(mode.unwrap_or_default()), Random::new(4, 0, 0));
        session.join(Role::Player, Conditions::PERFECT);
        for _ in 0..300 {
            if mode.is_none() {
                session.server.close(&mut session.world, "");
            }
            _ = random_input(&mut session, &mut random);
            if mode.is_none() { session.world.step() } else { session.run(1) }
        }
        session.world.hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}
