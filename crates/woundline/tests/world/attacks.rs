//! The game's own hits and the built-in ones, on a posed body.

use woundline::*;

use crate::field::Field;

#[test]
fn a_level_line_through_the_middle_of_the_head_crosses_the_brain_from_any_side() {
    for (seed, facing) in (0..40).zip([0.0, 45.0, 90.0, 180.0, 270.0].into_iter().cycle()) {
        let mut field = Field::human(&format!("world.seed = {seed}"));
        field.pose(facing, Posture::Standing);
        let track = field.shoot_level("pistol", 11.65).unwrap();
        assert!(track.path.contains("brain"), "seed {seed}: {track:?}");
    }
}

#[test]
fn every_hit_on_an_outline_has_a_track() {
    for &posture in Posture::ALL {
        for step in 0..40_u8 {
            let mut field = Field::human("shards.capacity = 64");
            field.pose(f32::from(step) * 37.0, posture);
            let track = field.shoot_level("pistol", 8.05 + f32::from(step) * 0.1);
            let hit = field
                .world
                .events()
                .iter()
                .any(|event| matches!(event.kind, EventKind::Hit { .. }));
            assert_eq!(hit, track.is_some_and(|track| track.length_m > 0.0), "{posture:?} {step}");
        }
    }
}

#[test]
fn facing_decides_whether_a_plate_is_in_the_way() {
    let stopped = [Pose::RIGHT, Pose::LEFT, Pose::FRONT].map(|facing| {
        let mut field = Field::human("");
        field.world.wear(field.body, "plate").unwrap();
        field.pose(facing, Posture::Standing);
        field.shoot_level("rifle", 10.8).unwrap().stopped_by.is_some()
    });
    assert_eq!(stopped, [true, true, false]);
}

#[test]
fn a_strike_needs_no_ballistics_and_names_its_weapon() {
    let mut world = World::new(&Settings::default().without_ballistics()).unwrap();
    let body = world.spawn(&Creature::preset("human").unwrap(), [0.0; 2], BodyDef::new()).unwrap();
    let torso = world.bodies().unwrap().find_part(body, "torso").unwrap();
    world.wear(body, "vest").unwrap();
    let stopped = ["pistol", "knife", "rifle"].map(|name| {
        let blow = world.blow(name).unwrap().source(Source::direct(5, 0));
        world.strike(torso, blow, Aim::default()).unwrap().stopped_by.is_some()
    });
    assert_eq!(stopped, [true, true, false]);
    let source = world.bodies().unwrap().tracks(body).unwrap()[2].source;
    assert_eq!((source.weapon.as_str(), source.instigator), ("rifle", 5));
}

#[test]
fn a_cast_finds_the_nearest_part_that_no_wall_hides() {
    let mut field = Field::human("");
    let part_at = |field: &Field, sweep| {
        field.world.cast_shapes(sweep).unwrap().and_then(|hit| field.world.part_of(hit.shape))
    };
    let ray = Sweep::ray([55.0, 11.65], [45.0, 11.65]);
    let blade = Geometry::Capsule { from: [49.0, 14.0], to: [51.0, 14.0], radius: 0.05 };
    assert_eq!(part_at(&field, ray), Some(field.part("head")));
    assert_eq!(part_at(&field, Sweep::outline(blade, [0.0, -3.0])), Some(field.part("head")));
    assert_eq!(part_at(&field, Sweep::outline(blade, [0.0, -1.9])), None);
    assert_eq!(field.world.cast_shapes_as(field.body, ray).unwrap(), None);

    let (hit, axe) =
        (field.world.cast_shapes(ray).unwrap().unwrap(), field.world.blow("axe").unwrap());
    let head = field.part("head");
    field.refuses(ErrorKind::OutOfRange, |world| world.strike_at(head, axe, hit.point, [0.0; 2]));
    assert!(
        field.world.strike_at(head, axe, hit.point, [-1.0, 0.0]).unwrap().path.contains("skull")
    );

    field.world.fill(TileRect::between([53, 8], [53, 14]), "rock").unwrap();
    assert_eq!(part_at(&field, Sweep::ray([55.0, 10.5], [45.0, 10.5])), None);
}

#[test]
fn a_part_flies_the_way_of_what_tore_it_off() {
    for side in [-1.0, 1.0] {
        let mut field = Field::human("");
        let (head, axe) =
            (field.part("head"), Blow::new(BlowKind::Blade, 400.0, 0.6).width_mm(80.0));
        let arm = field.part(if side < 0.0 { "arm_right" } else { "arm_left" });
        let hand = field.part(if side < 0.0 { "hand_right" } else { "hand_left" });
        let (start, point) = (field.centre(hand), field.centre(arm));
        field.world.strike_at(arm, axe, point, [side, 0.0]).unwrap();
        field.run(120);
        let end = field.centre(hand);
        assert!((end[0] - start[0]) * side > 2.0 && end[1] < 8.5, "{start:?} {end:?} {head:?}");
    }
}

#[test]
fn pieces_can_go_with_their_body_or_after_a_time_and_else_the_error_names_them() {
    let churn = |settings: &str, despawn: fn(&mut World, BodyId) -> Result<()>| {
        let mut field = Field::human(&format!("bodies.part_capacity = 64\n{settings}"));
        let human = Creature::preset("human").unwrap();
        (0..100).try_for_each(|_| {
            field.world.sever(field.part("arm_left"))?;
            field.world.kill(field.body)?;
            despawn(&mut field.world, field.body)?;
            field.run(30);
            field.world.spawn(&human, [50.0, 8.0], BodyDef::new()).map(|body| field.body = body)
        })
    };
    let error = churn("", World::despawn).unwrap_err();
    assert!(error.message().contains("loose"), "{error}");
    churn("", World::despawn_with_pieces).unwrap();
    churn("bodies.loose_life_s = 2", World::despawn).unwrap();
}

#[test]
fn strikes_poses_and_blame_are_saved_rolled_back_and_replayed() {
    let by = Source::direct(9, 1);
    let mut field = Field::human("");
    field.world.start_recording().unwrap();
    field.world.wear(field.body, "plate").unwrap();
    let parts = [PartPose::new(field.part("arm_left"), [1.0, 3.0], 1.2)];
    let pose = Pose::new([51.0, 8.0]).facing(20.0).posture(Posture::Crouching).parts(&parts);
    field.world.pose_body(field.body, pose).unwrap();
    let (knife, torso, hand) = (
        field.world.blow("knife").unwrap().source(by),
        field.part("torso"),
        field.part("hand_right"),
    );
    field.world.strike(torso, knife, Aim::side(Side::Back).at_structure("kidneys")).unwrap();
    field.world.strike_at(field.part("leg_left"), knife, [51.0, 9.0], [1.0, 0.0]).unwrap();
    field.world.add_effect_by(torso, "burning", [0.0; 4], by).unwrap();
    field.world.give_drug_by(torso, "painkiller", by).unwrap();
    field.world.set_air_by(field.body, Air::Blocked, by).unwrap();
    field.world.sever_by(hand, by).unwrap();
    field.world.place_part(hand, [60.0, 20.0], [5.0, 5.0]).unwrap();
    field.run(20);
    let (file, snapshot) = (field.world.save().unwrap(), field.world.snapshot().unwrap());
    let body = field.body;
    let finish = |world: &mut World| {
        world.strike(torso, world.blow("rifle").unwrap(), Aim::side(Side::Left)).unwrap();
        (0..60).for_each(|_| world.step());
        world.kill_by(body, by).unwrap();
        (world.hash(), world.bodies().unwrap().autopsy(body).unwrap(), world.posture(body).unwrap())
    };
    let end = finish(&mut field.world);
    let recording = field.world.finish_recording().unwrap();

    field.world.restore(&snapshot).unwrap();
    assert_eq!(finish(&mut field.world), end);
    let mut other = World::new(&Settings::default()).unwrap();
    other.load(&file).unwrap();
    assert_eq!(finish(&mut other), end);
    let mut replay = Replay::open(&recording, &mut other).unwrap();
    while replay.step(&mut other).unwrap() {}
    assert_eq!((replay.divergence(), other.hash()), (None, end.0));
}
