use woundline_body::{Treatment::*, WoundKind::*, *};

use crate::lab::Lab;

fn drug(name: &str) -> Treatment {
    Drug(Name::new(name).unwrap())
}

#[test]
fn a_bandage_slows_only_the_wounds_that_it_was_put_on() {
    let mut lab = Lab::human();
    lab.wound("arm_left", Cut, 0);
    lab.wound("arm_left", Internal, 0);
    lab.treat("arm_left", Bandage);
    lab.wound("arm_left", Cut, 0);
    let rates = |lab: &Lab| {
        lab.wounds("arm_left").iter().map(|wound| wound.bleeding_ml_per_min).collect::<Vec<f64>>()
    };
    assert_eq!(rates(&lab), [4.0, 24.0, 20.0]);
    lab.undo("arm_left", Bandage);
    assert_eq!(rates(&lab), [20.0, 24.0, 20.0]);
}

#[test]
fn a_tourniquet_stops_and_starves_all_beyond_it_until_it_is_undone() {
    let mut lab = Lab::human();
    lab.wound("leg_left", Arterial, 0);
    lab.wound("foot_left", Cut, 0);
    lab.treat("leg_left", Tourniquet);
    lab.wait(900.0);
    assert_eq!((lab.vitals().blood_lost_ml, lab.vitals().perfused), (0.0, 14));
    assert_eq!(lab.time_of("starving foot_left"), lab.time_of("starving leg_left"));
    lab.undo("leg_left", Tourniquet);
    assert!(lab.vitals().bleeding_ml_per_min > 890.0);
}

#[test]
fn every_wound_that_bleeds_can_be_stopped() {
    let mut lab = Lab::human();
    for kind in WoundKind::ALL.iter().filter(|kind| **kind != Stump) {
        lab.wound("torso", *kind, 0);
    }
    lab.bleed("heart", 10.0, 0);
    for part in ["lung_left", "leg_left"] {
        lab.bodies.sever(lab.part(part)).unwrap();
    }
    let before = lab.vitals().bleeding_ml_per_min;
    lab.treat("torso", Tourniquet);
    assert!(
        (before - lab.vitals().bleeding_ml_per_min - 720.0).abs() < 1e-9,
        "only the leg's stump is tied"
    );
    lab.treat("torso", Suture);
    assert_eq!(lab.vitals().bleeding_ml_per_min, 0.0);
}

#[test]
fn a_splint_gives_back_some_walking() {
    let mut lab = Lab::human();
    lab.wound("leg_left", Fracture, 0);
    let broken = lab.vitals().walking_speed;
    lab.treat("leg_left", Splint);
    assert_eq!((broken, lab.vitals().walking_speed), (0.575, 0.8));
    lab.undo("leg_left", Splint);
    assert_eq!(lab.vitals().walking_speed, broken);
}

#[test]
fn a_shard_stays_until_it_is_extracted_and_its_wound_then_bleeds_and_heals() {
    let mut lab = Lab::human_with("", 1.0);
    lab.wound("lung_left", Embedded, 0);
    lab.wait(4.0 * 86_400.0);
    assert_eq!((lab.wounds("lung_left")[0].size, lab.vitals().bleeding_ml_per_min), (10.0, 0.0));
    lab.treat("torso", Extract);
    assert!(lab.vitals().bleeding_ml_per_min > 5.0);
    lab.wait(4.0 * 86_400.0);
    assert_eq!(lab.wounds("lung_left"), []);
}

#[test]
fn a_prosthesis_closes_the_stump_and_restores_some_walking() {
    let mut lab = Lab::human();
    lab.bodies.destroy(lab.part("leg_right")).unwrap();
    let peg = lab
        .bodies
        .attach_new(&Anatomy::preset("human").unwrap(), "peg_leg", lab.part("torso"))
        .unwrap();
    assert_eq!((lab.vitals().walking_speed, lab.vitals().bleeding_ml_per_min), (0.75, 0.0));
    lab.bodies.sever(peg).unwrap();
    assert_eq!((lab.vitals().walking_speed, lab.vitals().bleeding_ml_per_min), (0.5, 0.0));
}

#[test]
fn a_limb_can_be_put_back_until_it_has_decayed() {
    let mut lab = Lab::human_with("", 1.0);
    let [left, right] = ["hand_left", "hand_right"].map(|hand| lab.part(hand));
    for (hand, arm) in [(left, "arm_left"), (right, "arm_right")] {
        lab.bodies.sever(hand).unwrap();
        lab.treat(arm, Suture);
    }
    lab.wait(7200.0);
    lab.bodies.attach(left, lab.part("arm_left")).unwrap();
    lab.wait(7200.0);
    assert!(
        lab.wounds("arm_left").is_empty()
            && lab.vitals().grip > 0.15
            && !lab.bodies.part(left).unwrap().starving
    );
    let arm = lab.part("arm_right");
    lab.refuses(ErrorKind::StaleId, "gone", |bodies| bodies.attach(right, arm));
}

#[test]
fn a_heart_that_has_starved_stays_stopped_until_it_is_restarted() {
    let mut lab = Lab::human();
    lab.bleed("torso", 1e6, 0);
    lab.wait(100.0);
    lab.bleed("torso", 0.0, 0);
    lab.treat("torso", Transfusion(5000.0));
    lab.treat("torso", Cpr);
    lab.wait(60.0);
    assert_eq!((lab.vitals().heart_rate, lab.vitals().cardiac_output), (0.0, Some(1232.0)));
    lab.treat("heart", Restart);
    lab.wait(120.0);
    assert!(lab.vitals().conscious && !lab.vitals().cpr, "{:?}", lab.log());
}

#[test]
fn a_painkiller_dulls_pain_wears_off_and_in_excess_stops_the_breath() {
    let mut lab = Lab::human();
    lab.wound("arm_left", Burn, 0);
    lab.wait(600.0);
    let untreated = lab.vitals().pain;
    lab.treat("head", drug("painkiller"));
    lab.wait(30.0);
    assert!((lab.vitals().pain / untreated - 0.3).abs() < 0.01);
    lab.wait(3600.0);
    assert!(
        (lab.vitals().pain / untreated - 1.0).abs() < 0.01
            && lab.bodies.doses(lab.body).unwrap().count() == 0
    );

    (0..5).for_each(|_| lab.treat("head", drug("painkiller")));
    lab.wait(60.0);
    assert_eq!(lab.vitals().breath_rate, Some(0.0));
    lab.undo("head", drug("painkiller"));
    lab.wait(1.0);
    assert!(lab.vitals().breath_rate.unwrap() > 14.0);
}

#[test]
fn a_stimulant_wakes_a_body_at_the_edge_of_collapse() {
    let mut lab = Lab::human();
    lab.bleed("torso", 2370.0, 0);
    lab.wait(60.0);
    lab.bleed("torso", 0.0, 0);
    lab.wait(120.0);
    assert!(!lab.vitals().conscious);
    lab.treat("torso", drug("stimulant"));
    lab.wait(120.0);
    assert!(lab.vitals().conscious, "{:?}", lab.vitals());
}

#[test]
fn a_treatment_with_nothing_to_act_on_is_refused() {
    let mut lab = Lab::human();
    let [torso, arm] = ["torso", "arm_left"].map(|part| lab.part(part));
    for (treatment, words) in [
        (Bandage, "no wound"),
        (Splint, "no fracture"),
        (Extract, "no shard"),
        (Suture, "no open wound"),
        (Tourniquet, "no stump"),
        (Restart, "no heart"),
    ] {
        lab.refuses(ErrorKind::NotApplicable, words, |bodies| bodies.treat(torso, treatment));
    }
    for treatment in [Bandage, Tourniquet, Splint, Cpr, Suture, drug("stimulant")] {
        lab.refuses(ErrorKind::NotApplicable, "`", |bodies| bodies.undo_treatment(arm, treatment));
    }
    lab.refuses(ErrorKind::UnknownName, "`stimulant`?", |bodies| {
        bodies.treat(arm, drug("stimulent"))
    });
    lab.refuses(ErrorKind::NotFinite, "volume", |bodies| bodies.treat(arm, Transfusion(f64::NAN)));
    lab.bodies.kill(lab.body).unwrap();
    lab.refuses(ErrorKind::NotApplicable, "dead", |bodies| bodies.treat(arm, Cpr));
}
