//! Facing, postures and whole poses.

use woundline::*;

use crate::field::Field;

fn outlines(field: &Field) -> Vec<Geometry> {
    let parts = field.world.bodies().unwrap().parts(field.body).unwrap();
    parts.filter_map(|part| field.world.part_geometry(part).unwrap()).collect()
}

/// The lowest and the highest point.
fn heights(field: &Field) -> [f32; 2] {
    let bounds = outlines(field).into_iter().map(|outline| outline.bounds().unwrap());
    let mut all = Vec::from_iter(bounds.flat_map(|corners| corners.map(|[_, y]| y - 8.0)));
    all.sort_by(f32::total_cmp);
    [all[0], all[all.len() - 1]]
}

#[test]
fn each_posture_stands_on_the_ground_and_is_lower_than_the_one_before() {
    let mut field = Field::human("");
    let drawn = outlines(&field);
    for facing in [Pose::RIGHT, Pose::LEFT] {
        let [standing, crouching, prone, lying] = [0, 1, 2, 3].map(|index| {
            field.pose(facing, Posture::ALL[index]);
            let [low, high] = heights(&field);
            assert!(low.abs() < 0.01, "{low}");
            high
        });
        assert!(
            standing > 3.9 && crouching < 3.4 && prone < 1.3 && lying < 1.3,
            "{crouching} {prone} {lying}"
        );
    }
    field.pose(Pose::FRONT, Posture::Standing);
    assert_eq!(outlines(&field), drawn);
}

#[test]
fn a_shot_at_the_head_passes_over_one_who_crouches() {
    let mut field = Field::human("");
    field.pose(Pose::RIGHT, Posture::Crouching);
    assert_eq!(field.shoot_level("rifle", 11.65), None);
    let [_, y] = field.centre(field.part("head"));
    assert!(field.shoot_level("rifle", y).unwrap().path.contains("brain"));
}

#[test]
fn a_shot_runs_down_the_length_of_one_who_lies_prone() {
    let mut field = Field::human("");
    field.pose(Pose::LEFT, Posture::Prone);
    let (torso, rifle) = (field.part("torso"), field.world.blow("rifle").unwrap());
    let track = field.world.strike_at(torso, rifle, field.centre(torso), [1.0, 0.0]).unwrap();
    assert!(track.direction[1] < -0.99 && track.length_m > 0.5, "{track:?}");
}

#[test]
fn the_anatomy_follows_a_posed_part() {
    let mut field = Field::human("");
    let leg = field.part("leg_right");
    let kick = Geometry::Capsule { from: [0.3, 1.7], to: [1.6, 1.7], radius: 0.2 };
    field.world.pose_part(leg, kick).unwrap();
    let track = field.shoot_level("pistol", 9.7).unwrap();
    assert!(track.path.contains("leg_right") && track.direction[1] > 0.99, "{track:?}");
}

#[test]
fn a_bad_pose_changes_nothing() {
    let mut field = Field::human("");
    let (body, head, hand) = (field.body, field.part("head"), field.part("hand_left"));
    field.world.sever(hand).unwrap();
    let pose = Pose::new([40.0, 8.0]).posture(Posture::Prone);
    field.refuses(ErrorKind::OutOfRange, |world| world.pose_body(body, pose.clone().facing(1e9)));
    let good = PartPose::new(head, [0.0, 3.0], 0.0);
    for (kind, bad) in [
        (ErrorKind::OutOfRange, PartPose::new(head, [0.0, 1e20], 0.0)),
        (ErrorKind::NotApplicable, PartPose::new(hand, [0.0; 2], 0.0)),
    ] {
        field.refuses(kind, |world| world.pose_body(body, pose.clone().parts(&[good, bad])));
    }
    field.refuses(ErrorKind::NotApplicable, |world| world.place_part(head, [60.0, 20.0], [0.0; 2]));
}

#[test]
fn a_loose_part_is_placed_in_the_world() {
    let mut field = Field::human("");
    let hand = field.part("hand_left");
    field.world.sever(hand).unwrap();
    field.world.place_part(hand, [60.0, 20.0], [0.0; 2]).unwrap();
    let [x, y] = field.centre(hand);
    assert!((x - 60.0).abs() < 1e-3 && (y - 20.0).abs() < 1e-3, "{x} {y}");
}

#[test]
fn the_spider_is_drawn_from_the_side_and_can_turn_round() {
    let mut field = Field::human("");
    let spider =
        Creature::from_toml("spider", include_str!("../../../../creatures/spider.toml")).unwrap();
    field.body = field.world.spawn(&spider, [20.0, 8.0], BodyDef::new()).unwrap();
    assert_eq!(field.world.facing(field.body).unwrap(), Pose::RIGHT);
    assert!(field.centre(field.part("fangs"))[0] > 20.4);
    field.world.pose_body(field.body, Pose::new([20.0, 8.0]).facing(Pose::LEFT)).unwrap();
    assert!(field.centre(field.part("fangs"))[0] < 19.6);
}
