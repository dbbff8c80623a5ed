//! The reference figures of the `classic` body, at every whole metabolic rate from 5 to 60 Hz.

use woundline_body::*;
use woundline_core::random::Random;

use crate::lab::Lab;

const LIMBS: [&str; 4] = ["arm_left", "arm_right", "leg_left", "leg_right"];
const ORGANS: [&str; 3] = ["brain", "lung_left", "lung_right"];

fn labs() -> impl Iterator<Item = Lab> {
    (5..=60)
        .map(|rate| Lab::with(Settings::default().with_metabolic_rate(rate.into()), BodyDef::new()))
}

#[track_caller]
fn assert_onset(lab: &Lab, words: &str, expected: f64) {
    let (time, rate) = (lab.time_of(words), lab.bodies.settings().metabolic_rate());
    assert!((time - expected).abs() <= 0.25, "`{words}` at {time} s, at {rate} Hz");
}

#[track_caller]
fn assert_untouched(vitals: Vitals, parts: u32, demand: f64) {
    assert!(vitals.alive);
    assert_eq!((vitals.parts, vitals.perfused), (parts, parts));
    assert!((vitals.oxygen_demand - demand).abs() < 5e-7, "{}", vitals.oxygen_demand);
    assert_eq!((vitals.damage, vitals.blood_lost_ml), (0.0, 0.0));
    assert!((vitals.blood_ml - 3659.04).abs() < 1e-9);
    assert_eq!(vitals.breathing, Breathing::Easy);
}

#[test]
fn idle_for_16_minutes_with_any_frame_times() {
    for (seed, mut lab) in (0..).zip(labs()) {
        let mut random = Random::new(seed, 0, 0);
        let ticks = 960.0 * lab.bodies.settings().metabolic_rate();
        while (lab.bodies.tick() as f64) < ticks {
            let longest = [0.0, 0.004, 0.017, 0.1, 0.35, 5.0][random.count([0, 5]) as usize];
            lab.bodies.advance(random.between([0.0, longest]).into()).unwrap();
        }
        assert_untouched(lab.vitals(), 14, 0.164538);
        assert_eq!(lab.bodies.events(), []);
    }
}

#[test]
fn head_severed() {
    for mut lab in labs() {
        lab.bodies.sever(lab.part("head")).unwrap();
        lab.wait(1.0);
        assert_untouched(lab.vitals(), 12, 0.150411);
        lab.wait(9.0);
        assert_onset(&lab, "starving brain", 3.0);
        assert_onset(&lab, "died brain_cut_off", 5.0);
        assert_onset(&lab, "destroyed head", 6.2);
    }
}

#[test]
fn heart_stopped_destroyed_or_removed() {
    let ways: [fn(&mut Bodies, PartId) -> Result<()>; 3] =
        [|bodies, heart| bodies.set_heart_rate(heart, 0.0), Bodies::destroy, Bodies::sever];
    for way in ways {
        for mut lab in labs() {
            let heart = lab.part("heart");
            way(&mut lab.bodies, heart).unwrap();
            lab.wait(12.0);
            LIMBS.iter().for_each(|limb| assert_onset(&lab, &format!("starving {limb}"), 1.0));
            ORGANS.iter().for_each(|organ| assert_onset(&lab, &format!("starving {organ}"), 3.0));
            assert_onset(&lab, "starving head", 5.0);
            assert_onset(&lab, "starving torso", 8.0);
            assert_onset(&lab, "died heart_failure", 5.0);
            assert_eq!(lab.vitals().blood_lost_ml, 0.0);
        }
    }
}

#[test]
fn arm_severed() {
    for mut lab in labs() {
        lab.bodies.sever(lab.part("arm_left")).unwrap();
        assert_eq!(lab.bodies.loose_parts().count(), 2);
        lab.wait(30.0);
        assert_onset(&lab, "starving arm_left", 1.0);
        assert_onset(&lab, "starving hand_left", 5.0);
        assert!(lab.time_of("destroyed arm_left") < lab.time_of("destroyed hand_left"));
        assert_eq!(lab.log().len(), 6);
        assert_untouched(lab.vitals(), 12, 0.164538 - 3250.0 * 2.77e-6);
    }
}

#[test]
fn heart_destroyed_leaves_13_perfused() {
    for mut lab in labs() {
        lab.bodies.destroy(lab.part("heart")).unwrap();
        assert_eq!(lab.vitals().perfused, 13);
        lab.bodies.step();
        assert_eq!(lab.vitals().perfused, 13);
    }
}

#[test]
fn fifteen_bpm_never_starves() {
    for mut lab in labs() {
        lab.bodies.set_heart_rate(lab.part("heart"), 15.0).unwrap();
        lab.wait(960.0);
        assert_untouched(lab.vitals(), 14, 0.164538);
        assert_eq!(lab.bodies.part(lab.part("arm_left")).unwrap().reserve_s, 1.0);
    }
}

#[test]
fn fourteen_bpm_starves_limbs_then_organs_head_and_torso() {
    for mut lab in labs() {
        lab.bodies.set_heart_rate(lab.part("heart"), 14.0).unwrap();
        lab.wait(150.0);
        let starves = |part: &str| lab.time_of(&format!("starving {part}"));
        for limb in LIMBS {
            assert_onset(&lab, &format!("starving {limb}"), 15.0);
            let bleeds = lab.time_of(&format!("bleeding {limb}"));
            assert!(starves(limb) <= bleeds && bleeds < starves("heart"));
        }
        assert!(ORGANS.iter().all(|organ| starves(organ) < starves("head")));
        assert!(starves("head") < starves("torso"));
    }
}

#[test]
fn one_heart_of_three_bodies() {
    for mut lab in labs() {
        let others = [(); 2].map(|()| lab.bodies.spawn(&lab.classic, BodyDef::new()).unwrap());
        lab.bodies.destroy(lab.bodies.find_part(others[0], "heart").unwrap()).unwrap();
        lab.wait(30.0);
        assert!(!lab.bodies.vitals(others[0]).unwrap().alive);
        assert_untouched(lab.vitals(), 14, 0.164538);
        assert_untouched(lab.bodies.vitals(others[1]).unwrap(), 14, 0.164538);
    }
}
