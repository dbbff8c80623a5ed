use woundline_body::*;

use crate::lab::Lab;

#[test]
fn organs_that_arrive_five_seconds_late_do_no_harm_to_a_suspended_body() {
    let def = BodyDef::new().assembly(Assembly::WithoutOrgans).suspended(true);
    let mut lab = Lab::with(Settings::default(), def);
    assert_eq!(lab.vitals().parts, 10);
    lab.wait(5.0);
    for (organ, host) in
        [("lung_right", "torso"), ("brain", "head"), ("heart", "torso"), ("lung_left", "torso")]
    {
        lab.bodies.attach_new(&lab.classic, organ, lab.part(host)).unwrap();
    }
    lab.bodies.set_suspended(lab.body, false).unwrap();
    lab.wait(60.0);
    assert_eq!((lab.vitals().perfused, lab.vitals().damage, lab.log().len()), (14, 0.0, 0));
    lab.bodies.destroy(lab.part("brain")).unwrap();
    assert!(!lab.vitals().alive);
}

#[test]
fn limbs_can_be_joined_before_they_reach_the_body_and_bad_joins_are_refused() {
    let mut lab = Lab::with(Settings::default(), BodyDef::new().assembly(Assembly::RootOnly));
    let classic = lab.classic.clone();
    let [arm, hand, second_hand, heart] = ["arm_left", "hand_left", "hand_left", "heart"]
        .map(|part| lab.bodies.spawn_part(&classic, part, BodyDef::new()).unwrap());
    let torso = lab.part("torso");
    lab.bodies.attach(hand, arm).unwrap();
    lab.refuses(ErrorKind::Anatomy, "cycle", |bodies| bodies.attach(arm, hand));
    lab.refuses(ErrorKind::Anatomy, "cycle", |bodies| bodies.attach(arm, arm));
    lab.refuses(ErrorKind::Anatomy, "second parent", |bodies| bodies.attach(hand, torso));
    lab.refuses(ErrorKind::Anatomy, "second parent", |bodies| bodies.attach(torso, second_hand));
    lab.refuses(ErrorKind::Anatomy, "organ", |bodies| bodies.attach(second_hand, heart));
    lab.bodies.attach(arm, torso).unwrap();
    lab.refuses(ErrorKind::Anatomy, "repeated name", |bodies| bodies.attach(second_hand, torso));
    lab.refuses(ErrorKind::Anatomy, "repeated name", |bodies| {
        bodies.attach_new(&classic, "arm_left", torso)
    });
    lab.bodies.rename(second_hand, Name::new("third_hand").unwrap()).unwrap();
    lab.bodies.attach(second_hand, torso).unwrap();
    assert_eq!((lab.vitals().perfused, lab.part("third_hand")), (4, second_hand));
}

#[test]
fn a_foot_on_a_peg_leg_starves_and_the_peg_does_not() {
    let mut lab = Lab::new();
    lab.bodies.despawn_part(lab.part("leg_left")).unwrap();
    let peg = lab.bodies.attach_new(&lab.classic, "peg_leg", lab.part("torso")).unwrap();
    lab.bodies.attach_new(&lab.classic, "foot_left", peg).unwrap();
    assert_eq!((lab.vitals().parts, lab.vitals().perfused), (14, 12));
    lab.wait(20.0);
    assert_eq!(lab.log()[2..], ["starving foot_left", "destroyed foot_left"]);
    assert_eq!((lab.vitals().damage, lab.vitals().blood_lost_ml), (0.0, 0.0));
}

#[test]
fn a_head_put_back_in_time_lives_and_a_new_one_does_not_help() {
    let mut lab = Lab::new();
    let head = lab.part("head");
    lab.bodies.sever(head).unwrap();
    lab.wait(2.0);
    lab.bodies.attach(head, lab.part("torso")).unwrap();
    lab.wait(30.0);
    assert_eq!((lab.vitals().alive, lab.vitals().perfused, lab.part("head")), (true, 14, head));

    lab.bodies.sever(head).unwrap();
    lab.bodies.attach_new(&lab.classic, "head", lab.part("torso")).unwrap();
    lab.wait(6.0);
    assert_eq!((lab.vitals().alive, lab.vitals().perfused), (false, 14));
}

#[test]
fn a_part_spawned_loose_starves_with_its_organs() {
    let mut lab = Lab::new();
    lab.bodies.spawn_part(&lab.classic, "head", BodyDef::new()).unwrap();
    lab.wait(10.0);
    assert_eq!(lab.log(), ["starving brain", "destroyed brain", "starving head", "destroyed head"]);
    assert!(lab.vitals().alive);
}

#[test]
fn a_part_that_falls_off_in_a_tick_is_not_stepped_again_in_it() {
    let mut lab = Lab::new();
    let hand = lab.part("hand_left");
    lab.bodies.set_heart_rate(lab.part("heart"), 0.0).unwrap();
    lab.wait(4.0);
    let info = lab.bodies.part(hand).unwrap();
    assert!(!info.part.attached && (info.reserve_s - 1.0).abs() < 1e-9, "{info:?}");
}

#[test]
fn loose_parts_outlast_their_body_and_keep_its_name_and_tag() {
    let mut lab =
        Lab::with(Settings::default(), BodyDef::new().name(Name::new("Alice").unwrap()).tag(7));
    let head = lab.part("head");
    lab.bodies.set_part_tag(head, 9).unwrap();
    lab.bodies.sever(head).unwrap();
    lab.bodies.despawn(lab.body).unwrap();
    let next_body = lab.bodies.spawn(&lab.classic, BodyDef::new()).unwrap();
    let part = lab.bodies.part(head).unwrap().part;
    assert_eq!((part.body_name.as_str(), part.body_tag, part.tag), ("alice", 7, 9));
    lab.wait(10.0);
    assert!(lab.bodies.vitals(next_body).unwrap().alive);
    assert!(!lab.log().iter().any(|words| words.starts_with("died")));
}

#[test]
fn full_pools_name_their_setting() {
    let classic = Anatomy::preset("classic").unwrap();
    for (capacity, setting) in [((1, 100), "bodies.capacity"), ((2, 27), "bodies.part_capacity")] {
        let mut lab =
            Lab::with(Settings::default().with_capacity(capacity.0, capacity.1), BodyDef::new());
        lab.refuses(ErrorKind::Limit, setting, |bodies| bodies.spawn(&classic, BodyDef::new()));
    }
}

#[test]
fn a_body_takes_256_parts_and_no_more() {
    let mut lab = Lab::new();
    let (classic, torso) = (lab.classic.clone(), lab.part("torso"));
    for number in 14..256 {
        let peg = lab.bodies.attach_new(&classic, "peg_leg", torso).unwrap();
        lab.bodies.rename(peg, Name::new(&format!("peg_{number}")).unwrap()).unwrap();
    }
    lab.refuses(ErrorKind::Limit, "256", |bodies| bodies.attach_new(&classic, "peg_leg", torso));
}

#[test]
fn catching_up_after_a_stall_is_bounded_and_reported() {
    let advanced = Lab::new().bodies.advance(60.0).unwrap();
    assert_eq!((advanced.ticks, advanced.skipped), (5, 595));
}
