use woundline_body::{DamageType::*, Layer::*, *};

use crate::lab::Lab;

#[test]
fn susceptibility_follows_the_table() {
    let table = [
        ("torso", Muscle, [1.0, 2.0, 1.0, 0.0, 1.5, 1.5, 1.5, 1.0, 1.5, 1.0, 1.5]),
        ("torso", Bone, [2.0, 1.0, 1.5, 0.2, 1.0, 0.5, 0.5, 1.0, 1.0, 0.8, 0.0]),
        ("torso", Circulatory, [1.0, 1.0, 2.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.5, 1.0]),
        ("torso", Nerve, [1.0, 1.5, 1.0, 0.5, 1.0, 1.0, 2.0, 1.5, 1.0, 1.2, 1.0]),
        ("heart", Organ, [1.0, 2.0, 1.5, 1.0, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.0]),
        ("heart", Bone, [0.0; 11]),
    ];
    let mut lab = Lab::new();
    for (part, layer, row) in table {
        for (&kind, factor) in DamageType::ALL.iter().zip(row) {
            assert_eq!(lab.hurt(part, layer, kind, 1.0), factor);
            assert_eq!(lab.bodies.damage(lab.part(part), layer, kind).unwrap(), factor);
        }
    }
}

#[test]
fn a_layer_is_not_clamped_and_a_part_is_destroyed_at_half_its_capacity() {
    for (part, threshold) in [("hand_left", 200.0), ("brain", 150.0)] {
        let mut lab = Lab::new();
        lab.hurt(part, Nerve, Crush, threshold - 1.0);
        assert_eq!(lab.vitals().damage, threshold - 1.0);
        lab.hurt(part, Nerve, Crush, 1.0);
        assert_eq!(lab.time_of(&format!("destroyed {part}")), 0.0);
    }
}

#[test]
fn wounds_bleed_a_millilitre_a_point_at_each_beat_until_healed() {
    let mut lab = Lab::new();
    lab.hurt("arm_left", Circulatory, Puncture, 5.0);
    lab.wait(0.9);
    assert_eq!(lab.vitals().blood_lost_ml, 0.0);
    lab.wait(2.1);
    assert_eq!(lab.vitals().blood_lost_ml, 30.0);
    lab.bodies.heal(lab.part("arm_left"), Harm::new(Circulatory, Puncture, 999.0)).unwrap();
    lab.wait(5.0);
    assert_eq!((lab.vitals().blood_lost_ml, lab.vitals().damage), (30.0, 0.0));
    lab.hurt("arm_left", Circulatory, Slash, 1.0);
    lab.wait(1.0);
    assert_eq!(lab.log().iter().filter(|words| *words == "bleeding arm_left").count(), 2);
}

#[test]
fn bleeding_out_is_named_as_the_cause() {
    let mut lab = Lab::new();
    lab.hurt("torso", Circulatory, Slash, 100.0);
    lab.wait(60.0);
    assert!(lab.time_of("died blood_loss") > 30.0);
    let vitals = lab.vitals();
    assert!(
        (vitals.blood_ml + vitals.blood_lost_ml - 3659.04).abs() < 1e-9 && vitals.blood_ml >= 0.0
    );
}

#[test]
fn without_lungs_the_pool_runs_down_through_each_stage_of_breathing() {
    let mut lab = Lab::new();
    for lung in ["lung_left", "lung_right"] {
        lab.bodies.destroy(lab.part(lung)).unwrap();
    }
    let mut stages = vec![];
    while lab.vitals().alive {
        lab.bodies.step();
        stages.push(lab.vitals().breathing);
    }
    stages.dedup();
    assert_eq!(stages, [Breathing::Easy, Breathing::Difficult, Breathing::Suffocating]);
    let pool_lasts = 0.25 * 3659.04 / 22.4 / (58_000.0 * 2.77e-6);
    assert!((lab.time_of("starving arm_left") - (pool_lasts + 1.0)).abs() < 0.25);
    assert_eq!(lab.vitals().death, Some(DeathCause::Suffocation));
}

#[test]
fn a_spent_bone_severs_each_part_beyond_it_but_never_the_torso() {
    let mut lab = Lab::new();
    let (leg, foot) = (lab.part("leg_left"), lab.part("foot_left"));
    lab.hurt("foot_left", Muscle, Crush, 7.0);
    lab.hurt("leg_left", Bone, Crush, 50.0);
    lab.hurt("torso", Bone, Crush, 60.0);
    assert_eq!(lab.bodies.loose_parts().collect::<Vec<_>>(), [leg, foot]);
    assert_eq!(lab.bodies.part(foot).unwrap().damage, 7.0);
    lab.wait(0.5);
    assert_eq!((lab.vitals().parts, lab.vitals().blood_lost_ml), (12, 0.0));
    let torso = lab.part("torso");
    lab.refuses(ErrorKind::NotApplicable, "cannot be severed", |bodies| bodies.sever(torso));
    lab.refuses(ErrorKind::NotApplicable, "already loose", |bodies| bodies.sever(leg));
}

#[test]
fn forced_severing_never_destroys() {
    let mut lab = Lab::new();
    let arm = lab.part("arm_left");
    lab.hurt("arm_left", Nerve, Crush, 170.0);
    lab.bodies.sever(arm).unwrap();
    let info = lab.bodies.part(arm).unwrap();
    assert!(!info.part.attached && info.damage > 199.0 && info.damage < 200.0);
}

#[test]
fn a_destroyed_torso_takes_its_organs_and_drops_the_rest_with_their_items() {
    let mut lab = Lab::new();
    lab.bodies.give_item(lab.part("torso"), 1).unwrap();
    lab.bodies.give_item(lab.part("hand_left"), 2).unwrap();
    lab.bodies.destroy(lab.part("torso")).unwrap();
    for part in ["torso", "heart", "lung_left", "lung_right"] {
        lab.time_of(&format!("destroyed {part}"));
    }
    for words in
        ["severed head", "severed brain", "severed hand_left", "item 1 Destroyed", "item 2 Dropped"]
    {
        lab.time_of(words);
    }
    assert_eq!((lab.log().len(), lab.bodies.loose_parts().count()), (17, 9));
    assert_eq!((lab.vitals().parts, lab.vitals().alive), (0, true));
    lab.wait(10.0);
    assert_eq!((lab.time_of("died brain_cut_off"), lab.bodies.part_count()), (5.0, 0));
}

#[test]
fn killing_reaches_a_loose_brain_and_is_announced_once() {
    let mut lab = Lab::new();
    lab.bodies.sever(lab.part("head")).unwrap();
    lab.bodies.kill(lab.body).unwrap();
    lab.bodies.kill(lab.body).unwrap();
    assert_eq!(
        lab.log(),
        ["severed head", "severed brain", "downed", "destroyed brain", "died killed"]
    );
}

#[test]
fn walking_follows_the_feet() {
    let mut lab = Lab::new();
    lab.hurt("foot_left", Muscle, Crush, 50.0);
    assert_eq!(lab.vitals().walking_speed, 0.875);
    lab.bodies.sever(lab.part("leg_right")).unwrap();
    assert_eq!(lab.vitals().walking_speed, 0.375);
}

#[test]
fn bad_numbers_and_stale_ids_change_nothing() {
    let mut lab = Lab::new();
    let (arm, heart, hand) = (lab.part("arm_left"), lab.part("heart"), lab.part("hand_left"));
    let harms = |amount| [Harm::new(Muscle, Crush, 5.0), Harm::new(Bone, Crush, amount)];
    let source = Source::default();
    lab.refuses(ErrorKind::NotFinite, "NaN", |bodies| bodies.hurt(arm, &harms(f32::NAN), source));
    lab.refuses(ErrorKind::OutOfRange, "-1", |bodies| bodies.hurt(arm, &harms(-1.0), source));
    lab.refuses(ErrorKind::NotFinite, "inf", |bodies| bodies.set_heart_rate(heart, f64::INFINITY));
    lab.refuses(ErrorKind::NotApplicable, "not a heart", |bodies| bodies.set_heart_rate(arm, 60.0));
    lab.refuses(ErrorKind::NotFinite, "NaN", |bodies| bodies.advance(f64::NAN));

    lab.bodies.destroy(hand).unwrap();
    let new_hand = lab.bodies.attach_new(&lab.classic, "hand_left", arm).unwrap();
    assert_eq!(new_hand.index(), hand.index());
    lab.refuses(ErrorKind::StaleId, "part", |bodies| bodies.destroy(hand));
    lab.refuses(ErrorKind::StaleId, "body", |bodies| bodies.kill(BodyId::from_bits(0)));
}
