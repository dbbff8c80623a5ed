//! Lag compensation.

use woundline::{console::*, *};

fn play(world: &mut World, text: &str) -> Vec<Record> {
    let script = Script::parse(world, text, |_| Err(std::io::ErrorKind::NotFound.into())).unwrap();
    let (mut console, mut records) = (Console::new(), Vec::new());
    for command in script.commands() {
        let reply = console.run(world, command).unwrap();
        (0..reply.wait_ticks).for_each(|_| world.step());
        records.extend(reply.records);
    }
    records
}

/// A man who has run right at a tile in every 5 ticks, for a second, to x = 32.
fn chase() -> (World, BodyId) {
    let mut world = World::new(&Settings::default()).unwrap();
    world.set_history_s(0.5).unwrap();
    let body =
        world.spawn(&Creature::preset("human").unwrap(), [20.0, 10.0], BodyDef::new()).unwrap();
    for tick in 1..=60 {
        world.move_body(body, [20.0 + tick as f32 / 5.0, 10.0]).unwrap();
        world.step();
    }
    (world, body)
}

fn down_on(x: f32) -> Sweep {
    Sweep::ray([x, 20.0], [x, 12.0])
}

fn tracks(world: &World) -> Vec<Track> {
    Vec::from_iter(world.events().iter().filter_map(|event| match &event.kind {
        EventKind::Body(BodyEvent::Track { track, .. }) => Some(track.clone()),
        _ => None,
    }))
}

#[test]
fn a_claim_reaches_between_ticks_but_not_past_the_limit_or_into_the_future() {
    let (mut world, body) = chase();
    for (claim, granted) in [(40.5, 40.5), (3.0, 30.0), (-1e300, 30.0), (61.0, 60.0), (1e300, 60.0)]
    {
        assert_eq!(world.begin_lag_compensation(claim).unwrap(), granted);
        // The top of his head is only there.
        let top = world.cast_shapes(down_on(20.0 + granted as f32 / 5.0)).unwrap().unwrap();
        assert!((top.point[1] - 14.0).abs() < 1e-3, "{claim}: {top:?}");
    }
    assert_eq!(world.begin_lag_compensation(f64::NAN).unwrap_err().kind(), ErrorKind::NotFinite);
    assert_eq!(world.set_history_s(2.5).unwrap_err().kind(), ErrorKind::OutOfRange);
    world.begin_lag_compensation(40.0).unwrap();
    assert_eq!(world.body_position(body).unwrap(), [32.0, 10.0]);
    world.step();
    assert!(
        world.cast_shapes(down_on(28.0)).unwrap().is_none()
            && world.cast_shapes(down_on(32.0)).unwrap().is_some()
    );
    world.set_history_s(0.0).unwrap();
    assert!(world.begin_lag_compensation(50.0).unwrap_err().message().contains("set_history_s"));
}

#[test]
fn it_changes_nothing_else() {
    let [(mut plain, _), (mut lagged, _)] = [chase(), chase()];
    lagged.begin_lag_compensation(40.0).unwrap();
    for world in [&mut plain, &mut lagged] {
        world.explode(Explosion::new("mine", [31.0, 11.0])).unwrap();
        (0..5).for_each(|_| world.step());
    }
    assert!(
        plain.events().len() > 10
            && plain.events() == lagged.events()
            && plain.hash() == lagged.hash()
    );
}

#[test]
fn a_wall_or_a_door_that_is_there_now_stops_the_shot() {
    for kind in ["none", "wall", "door"] {
        let (mut world, _) = chase();
        let door = Geometry::Box { centre: [28.0, 17.0], size: [4.0, 2.0], angle: 0.0 };
        match kind {
            "wall" => world.fill(TileRect::between([26, 16], [30, 18]), "bedrock").unwrap(),
            "door" => _ = world.add_shape(ShapeDef::new(door).material("metal")).unwrap(),
            _ => {}
        }
        world.begin_lag_compensation(40.0).unwrap();
        world.shoot(Shot::new(world.weapon("pistol").unwrap(), [28.0, 22.0], [0.0, -1.0])).unwrap();
        world.fire(ProjectileDef::new("pistol", [28.0, 22.0], [0.0, -1.0])).unwrap();
        let swept =
            world.cast_shapes(down_on(28.0)).unwrap().and_then(|hit| world.part_of(hit.shape));
        (0..5).for_each(|_| world.step());
        assert_eq!(
            (swept.is_some(), tracks(&world).len()),
            if kind == "none" { (true, 2) } else { (false, 0) },
            "{kind}"
        );
    }
}

#[test]
fn the_track_is_the_one_that_the_past_pose_would_have_had() {
    for (map, here, there, from) in
        [("", "40,10", "46,10", "30,13"), ("map 64 32 64", "8,1,8", "9,1,10", "4,2.3,7")]
    {
        for attack in [
            "shoot rifle FROM al.heart",
            "melee knife FROM al.torso",
            "shoot pistol FROM al.leg_left",
        ] {
            let attack = attack.replace("FROM", from);
            let start = format!("{map}\nhistory 1\nspawn al human {here}\nface al 160\nwait 0.5");
            let [still, moved] =
                [String::new(), format!("move al {there}\nface al 10\nposture al prone")].map(
                    |change| {
                        let mut world = World::new(&Settings::default()).unwrap();
                        play(
                            &mut world,
                            &format!("{start}\n{change}\nwait 0.2\nlag 0.4\n{attack}\nwait 0.1"),
                        );
                        tracks(&world)
                    },
                );
            assert!(still.len() == 1 && moved.len() == 1, "{map} {attack}");
            assert_eq!(still[0].path, moved[0].path, "{map} {attack}");
            assert!(
                (0..3).all(|axis| (still[0].entry[axis] - moved[0].entry[axis]).abs() < 0.002),
                "{map} {attack}"
            );
        }
    }
}

#[test]
fn a_slow_projectile_keeps_its_lag_and_a_teleport_leaves_nothing_between() {
    let (mut world, body) = chase();
    // It falls 6 tiles in 10 ticks, by when the man that its shooter saw has run 2.
    world.begin_lag_compensation(40.0).unwrap();
    let speed_mps = 6.0 * world.settings().metres_per_tile() * 6.0;
    world
        .fire(ProjectileDef::new("rifle", [30.0, 20.0], [0.0, -1.0]).speed_mps(speed_mps))
        .unwrap();
    (0..12).for_each(|_| world.step());
    assert!(world.events().iter().any(
        |event| matches!(event.kind, EventKind::Hit { part: Some(part), .. } if part.name == "head")
    ));

    world.move_body(body, [132.0, 10.0]).unwrap();
    world.step();
    world.begin_lag_compensation(world.tick() as f64 - 0.5).unwrap();
    assert!(
        world.cast_shapes(down_on(82.0)).unwrap().is_none()
            && world.cast_shapes(down_on(32.0)).unwrap().is_some()
    );
}

#[test]
fn saves_rollback_retuning_and_replays_carry_the_history_and_the_lag() {
    let (mut world, _) = chase();
    world.start_recording().unwrap();
    world.begin_lag_compensation(40.25).unwrap();
    world.shoot(Shot::new(world.weapon("pistol").unwrap(), [28.0, 22.0], [0.0, -1.0])).unwrap();
    world.fire(ProjectileDef::new("pistol", [28.1, 42.0], [0.0, -1.0])).unwrap();
    let (file, snapshot, before) = (world.save().unwrap(), world.snapshot().unwrap(), world.hash());
    let finish = |world: &mut World| {
        assert_eq!(world.hash(), before);
        world.clear_events();
        world.shoot(Shot::new(world.weapon("rifle").unwrap(), [27.9, 22.0], [0.0, -1.0])).unwrap();
        (0..5).for_each(|_| world.step());
        (tracks(world), world.hash())
    };
    let wanted = finish(&mut world);
    assert_eq!(wanted.0.len(), 3);
    let (recording, mut other) =
        (world.finish_recording().unwrap(), World::new(&Settings::default()).unwrap());
    let mut replay = Replay::open(&recording, &mut other).unwrap();
    while replay.step(&mut other).unwrap() {}
    assert_eq!((replay.divergence(), other.hash()), (None, wanted.1));
    world.restore(&snapshot).unwrap();
    other.load(&file).unwrap();
    assert_eq!([finish(&mut world), finish(&mut other)], [wanted.clone(), wanted.clone()]);
    other.load(&file).unwrap();
    other.retune(&Settings::default()).unwrap();
    assert_eq!(finish(&mut other), wanted);
}

#[test]
fn the_console_says_when_the_history_is_too_short() {
    let records = play(
        &mut World::new(&Settings::default()).unwrap(),
        "history 0.1\nwait 1\nlag 0.1\nlag 0.3",
    );
    assert_eq!(Vec::from_iter(records.iter().map(|record| record.number("lag_s"))), [Some(0.1)]);
}
