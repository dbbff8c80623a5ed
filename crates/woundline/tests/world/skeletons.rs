//! Bodies that follow a game's skeleton.

use woundline::*;
use woundline_core::{math::Vec3, rotation::Rotation};

use crate::{field::Field, space::field};

const STILL: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

fn standing() -> (World, BodyId) {
    let mut world = field("");
    let body = world.spawn_3d(&Creature::preset("human").unwrap(), [0.0; 3], BodyDef::new());
    (world, body.unwrap())
}

/// A part's middle, and where its rest pose's `up` and `front` now point.
fn placed(world: &World, part: PartId) -> [Vec3; 3] {
    let Some(Geometry3d::SweptEllipsoid { centre, rotation, .. }) =
        world.part_geometry_3d(part).unwrap()
    else {
        panic!("no solid");
    };
    let rotation = Rotation::new("", rotation).unwrap();
    [centre.into(), rotation.apply(Vec3::Y), rotation.apply(Vec3::NEG_Z)]
}

#[test]
fn a_t_pose_holds_the_arm_and_its_hand_out_and_leaves_the_rest_upright() {
    let (mut world, body) = standing();
    let [torso, head, arm, hand, foot] = ["torso", "head", "arm_right", "hand_right", "foot_left"]
        .map(|name| world.bodies().unwrap().find_part(body, name).unwrap());
    let bones = [
        BonePose3d::new(torso, [0.0, 0.93, 0.0], STILL).towards([0.0, 1.48, 0.0]),
        BonePose3d::new(head, [0.0, 1.6, 0.0], STILL),
        BonePose3d::new(hand, [0.72, 1.42, 0.0], STILL),
        BonePose3d::new(arm, [0.2, 1.42, 0.0], STILL).towards([0.72, 1.42, 0.0]),
        BonePose3d::new(foot, [-0.12, 0.06, 0.0], STILL),
    ];
    world.pose_skeleton_3d(body, Pose3d::new([0.0; 3]).facing(-90.0), &bones).unwrap();
    for (part, centre, up) in [
        (torso, [0.0, 1.2, 0.0], Vec3::Y),
        (head, [0.0, 1.66, 0.0], Vec3::Y),
        (arm, [0.46, 1.42, 0.0], Vec3::NEG_X),
        (hand, [0.8, 1.42, 0.0], Vec3::NEG_X),
        (foot, [-0.12, 0.06, -0.06], Vec3::Y),
    ] {
        let now = placed(&world, part);
        assert!(now[0].distance(centre.into()) < 0.02, "{centre:?}: {now:?}");
        assert!(now[1].dot(up) > 0.97 && now[2].z < -0.99, "{centre:?}: {now:?}");
    }
}

#[test]
fn a_limb_can_point_any_way_even_straight_against_its_rest() {
    let (mut world, body) = standing();
    let torso = world.bodies().unwrap().find_part(body, "torso").unwrap();
    for way in
        [Vec3::NEG_Y, Vec3::X, Vec3::Z, Vec3::new(1e-4, -1.0, 0.0), Vec3::new(0.6, -0.8, 0.0)]
    {
        let bone = BonePose3d::new(torso, [0.0, 1.0, 0.0], STILL).towards((Vec3::Y + way).into());
        world.pose_skeleton_3d(body, Pose3d::new([0.0; 3]), &[bone]).unwrap();
        assert!(placed(&world, torso)[1].distance(way) < 1e-2, "{way}");
    }
}

#[test]
fn a_severed_part_is_skipped_and_a_bad_bone_changes_nothing() {
    let (mut world, body) = standing();
    let [arm, head] =
        ["arm_left", "head"].map(|name| world.bodies().unwrap().find_part(body, name).unwrap());
    world.sever(arm).unwrap();
    let (before, pose) = (placed(&world, arm), Pose3d::new([0.0; 3]));
    world.pose_skeleton_3d(body, pose.clone(), &[BonePose3d::new(arm, [5.0; 3], STILL)]).unwrap();
    assert_eq!(placed(&world, arm), before);
    let hash = world.hash();
    for bone in [
        BonePose3d::new(head, [f32::NAN; 3], STILL),
        BonePose3d::new(head, [0.0; 3], [0.0; 4]),
        BonePose3d::new(head, [0.0; 3], STILL).towards([f32::INFINITY; 3]),
    ] {
        world.pose_skeleton_3d(body, pose.clone(), &[bone]).unwrap_err();
    }
    assert_eq!(world.hash(), hash);
}

#[test]
fn in_2d_a_limb_lies_along_its_bone_whichever_way_the_body_faces() {
    let mut field = Field::human("");
    let [arm, hand] = ["arm_right", "hand_right"].map(|name| field.part(name));
    for (facing, way) in [(Pose::RIGHT, 1.0), (Pose::LEFT, -1.0), (Pose::FRONT, 1.0)] {
        let bones = [
            BonePose::new(arm, [0.0, 3.0], 0.3).towards([way * 1.2, 3.0]),
            BonePose::new(hand, [way * 1.2, 3.0], 0.0),
        ];
        field.world.pose_skeleton(field.body, Pose::new([0.0; 2]).facing(facing), &bones).unwrap();
        let Some(Geometry::Capsule { from, to, .. }) = field.world.part_geometry(arm).unwrap()
        else {
            panic!("no capsule");
        };
        assert!((to[0] - from[0]) * way > 0.9 && (to[1] - from[1]).abs() < 0.05, "{from:?} {to:?}");
        let [x, y] = field.centre(hand);
        assert!((x * way - 1.39).abs() < 0.02 && (y - 3.0).abs() < 0.01, "{x} {y}");
    }
}
