//! Where hits land on bodies, and what becomes of the parts.

use woundline::*;

use crate::field::*;

const TORSO: [f32; 2] = [50.0, 10.5];
const LEFT_ARM: [f32; 2] = [49.35, 10.4];

#[test]
fn a_wound_follows_its_hit_and_traces_back_to_shard_burst_and_instigator() {
    let mut field = Field::new(STRAIGHT);
    field.stab("medium", LEFT_ARM);
    let shard = field.world.shards().next().unwrap().id;
    field.world.clear_events();
    field.run(1);
    let [
        Event { tick: 1, kind: EventKind::Hit { hit, part: Some(struck), .. }, .. },
        _track,
        _wounded,
    ] = field.world.events()
    else {
        panic!("{:?}", field.world.events())
    };
    let (part, damage, source) = field.wounds()[0];
    assert_eq!(
        (part.name.as_str(), part.body_tag, hit.shape_tag, damage),
        ("arm_left", 11, 11, 23.5)
    );
    assert_eq!((*struck, hit.source), (part, source));
    assert_eq!(
        (source.shard, source.burst, source.instigator, source.tag),
        (Some(shard), Some(shard.burst()), 7, 3)
    );
}

#[test]
fn hits_on_the_torso_and_head_reach_organs_by_their_chances() {
    let mut field = Field::new(&STRAIGHT.replace("[10, 10]", "[0.001, 0.001]"));
    for _ in 0..2000 {
        field.stab("medium", TORSO);
        field.stab("medium", [50.0, 11.8]);
    }
    field.run(1);
    for (part, chance) in [
        ("torso", 1.0),
        ("head", 1.0),
        ("brain", 0.4),
        ("heart", 0.1),
        ("lung_left", 0.15),
        ("lung_right", 0.15),
    ] {
        let share =
            field.wounds().iter().filter(|wound| wound.0.name == part).count() as f32 / 2000.0;
        assert!((share - chance).abs() < 0.03, "{part}: {share}");
    }
}

#[test]
fn a_massive_shard_severs_a_limb_which_drops_its_armour_and_falls_to_the_ground() {
    let mut field = Field::new(
        "hits.full_damage_above = 0\nclasses.massive = { damage = [25, 25], size = [0.1, 0.1] }",
    );
    let (leg, foot) = (field.part("leg_left"), field.part("foot_left"));
    field.world.wear(field.body, "boots").unwrap();
    field
        .world
        .add_shards(&[ShardDef::new("massive", [49.7, 9.0], [0.0, -5.0])], Attack::by(7))
        .unwrap();
    field.run(60);
    assert_eq!(field.vitals().parts, 12);
    let dropped = |event: &&Event| matches!(event.kind, EventKind::ArmourLost { part: Some(part), fate: ArmourFate::Dropped, .. } if part.id == foot);
    assert_eq!(field.world.events().iter().filter(dropped).count(), 1);

    let bottom = |field: &Field, part| {
        field.world.part_geometry(part).unwrap().unwrap().bounds().unwrap()[0][1]
    };
    assert!((bottom(&field, leg) - 8.0).abs() < 0.002);
    field.world.fill(TileRect::between([40, 0], [60, 7]), "air").unwrap();
    field.world.move_body(field.body, [90.0, 8.0]).unwrap();
    field.run(120);
    assert!(bottom(&field, foot).abs() < 0.002, "it stops at the bottom edge of the map");
}

#[test]
fn a_part_that_falls_off_and_is_destroyed_in_one_step_loses_its_armour_once_and_in_order() {
    let settings = STRAIGHT.replace("[10, 10]", "[500, 500]")
        + "[armour.vest]\ndivisor = 4\ndurability = 1000";
    let mut field = Field::new(&settings);
    let foot = field.world.shape_of(field.part("foot_left")).unwrap().unwrap();
    field.world.set_armour(foot, Some("vest")).unwrap();
    field.stab("medium", [49.7, 9.0]);
    field.stab("medium", [49.6, 8.05]);
    field.run(1);
    let describe = |event: &Event| match &event.kind {
        EventKind::Hit { part: Some(part), .. } => Some(format!("hit {}", part.name)),
        EventKind::ArmourLost { fate, .. } => Some(format!("armour {}", fate.name())),
        EventKind::Body(BodyEvent::Severed { part, .. }) => Some(format!("severed {}", part.name)),
        EventKind::Body(BodyEvent::Destroyed { part, .. }) => Some(format!("lost {}", part.name)),
        _ => None,
    };
    assert_eq!(
        Vec::from_iter(field.world.events().iter().filter_map(describe)).join(", "),
        "hit leg_left, lost leg_left, severed foot_left, armour dropped, hit foot_left, lost foot_left"
    );
    field.refuses(ErrorKind::StaleId, |world| world.armour(foot));
}

#[test]
fn shapes_follow_moves_poses_and_reattachment_and_go_with_their_parts() {
    let mut field = Field::new(STRAIGHT);
    let (head, torso) = (field.part("head"), field.part("torso"));
    let shape = field.world.shape_of(head).unwrap().unwrap();
    field.world.sever(head).unwrap();
    field.run(30);
    field.world.move_body(field.body, [80.0, 8.0]).unwrap();
    field.world.attach(head, torso).unwrap();
    field.world.pose_part(head, Geometry::Circle { centre: [3.0, 1.0], radius: 0.3 }).unwrap();
    for point in [TORSO, [80.0, 11.8], [83.0, 9.0]] {
        field.stab("medium", point);
    }
    field.run(1);
    assert_eq!((field.wounds()[0].0.id, field.world.shard_counts().flying), (head, 2));
    assert_eq!(field.world.part_of(shape), Some(head));
    field.refuses(ErrorKind::NotApplicable, |world| world.remove_shape(shape));
    field.world.despawn_part(head).unwrap();
    field.refuses(ErrorKind::StaleId, |world| world.armour(shape));
    assert_eq!(field.world.part_of(shape), None);
}

#[test]
fn a_divisor_divides_damage_and_a_mask_lets_shards_pass() {
    let mut field = Field::new(&format!("{STRAIGHT}[armour.vest]\ndivisor = 4"));
    field.world.wear(field.body, "vest").unwrap();
    field.stab("medium", TORSO);
    field.run(1);
    assert_eq!(field.wounds()[0].1, 23.5 / 4.0);
    assert_eq!([(); 2].map(|()| field.world.take_off(field.body, "vest").unwrap()), [true, false]);
    field.world.set_body_mask(field.body, 0).unwrap();
    field.stab("medium", TORSO);
    field.run(1);
    assert_eq!(field.world.shard_counts().flying, 1);
}

#[test]
fn walking_over_debris_cuts_bare_feet_and_wears_boots() {
    for boots in [false, true] {
        let mut field = Field::new(STRAIGHT);
        if boots {
            field.world.wear(field.body, "boots").unwrap();
        }
        field
            .world
            .add_shards(&[ShardDef::new("medium", [55.0, 8.01], [0.0, -2.0])], Attack::default())
            .unwrap();
        for step in 0..100 {
            field.world.move_body(field.body, [50.0 + step as f32 * 0.1, 8.0]).unwrap();
            field.run(1);
        }
        let worn = field
            .world
            .armour(field.world.shape_of(field.part("foot_right")).unwrap().unwrap())
            .unwrap();
        assert_eq!(
            (field.vitals().damage, worn.map(|armour| armour.durability)),
            if boots { (0.0, Some(57.0)) } else { (7.5, None) }
        );
    }
}

#[test]
fn the_game_can_change_or_drop_hits_between_begin_step_and_finish_step() {
    let mut field = Field::new(STRAIGHT);
    (0..3).for_each(|_| field.stab("medium", LEFT_ARM));
    field.refuses(ErrorKind::NotApplicable, World::finish_step);
    field.world.begin_step().unwrap();
    field.refuses(ErrorKind::NotApplicable, World::begin_step);
    assert_eq!(
        field.world.part_of(field.world.pending_hits()[2].shape),
        Some(field.part("arm_left"))
    );
    field.world.drop_hit(0).unwrap();
    field.world.set_hit_damage(1, 20.0).unwrap();
    field.refuses(ErrorKind::NotFinite, |world| world.set_hit_damage(2, f32::NAN));
    field.world.finish_step().unwrap();
    assert_eq!(field.wounds().iter().map(|wound| wound.1).collect::<Vec<_>>(), [47.0, 23.5]);
}

#[test]
fn a_refused_spawn_or_move_leaves_nothing_behind() {
    let mut field = Field::new("hits.shape_capacity = 20");
    let (classic, body, torso) = (field.classic.clone(), field.body, field.part("torso"));
    field.refuses(ErrorKind::NotFinite, |world| {
        world.spawn(&classic, [f32::NAN, 0.0], BodyDef::new())
    });
    field.refuses(ErrorKind::OutOfRange, |world| world.move_body(body, [1e8, 0.0]));
    field.refuses(ErrorKind::UnknownName, |world| {
        world.spawn_part(&classic, "tail", [0.0; 2], BodyDef::new())
    });
    field.refuses(ErrorKind::OutOfRange, |world| {
        world.pose_part(torso, Geometry::Circle { centre: [0.0; 2], radius: 1e6 })
    });
    field.world.spawn(&classic, [0.0; 2], BodyDef::new()).unwrap();
    field.refuses(ErrorKind::Limit, |world| world.spawn(&classic, [0.0; 2], BodyDef::new()));
    field.refuses(ErrorKind::Limit, |world| world.attach_new(&classic, "peg_leg", torso));
}

#[test]
fn a_broken_rig_names_its_line() {
    for (rig, cause) in [
        ("tail = { reach = 1 }", "unknown part `tail`"),
        ("head.shape.circle.radius = nan", "finite"),
        ("head.reach = 0.5", "organs only"),
        ("heart.reach = 2", "from 0 to 1"),
    ] {
        let error =
            Creature::from_toml("x", format!("extends = 'classic'\n[rig]\n{rig}")).unwrap_err();
        assert!(
            error.to_string().starts_with("line 3: ") && error.message().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn another_kind_of_shape_replaces_the_inherited_one() {
    let mut field = Field::new("");
    let file = "extends = 'classic'\nrig.torso.shape.circle = { centre = [0, 2], radius = 1 }";
    field.body = field
        .world
        .spawn(&Creature::from_toml("ball", file).unwrap(), [9.0, 8.0], BodyDef::new())
        .unwrap();
    assert_eq!(
        field.world.part_geometry(field.part("torso")),
        Ok(Some(Geometry::Circle { centre: [9.0, 10.0], radius: 1.0 }))
    );
}
