//! Who downs and who kills.

use woundline_body::*;

use crate::lab::{Lab, pistol};

fn by(instigator: u64) -> Source {
    Source::direct(instigator, 0)
}

/// The instigators of each `Downed` event, and of the `Died` one.
fn feed(lab: &Lab) -> Vec<(&'static str, Option<u64>)> {
    let entry = |event: &Event| match event.kind {
        BodyEvent::Downed { source, .. } => {
            Some(("downed", source.map(|source| source.instigator)))
        }
        BodyEvent::Died { source, .. } => Some(("died", source.map(|source| source.instigator))),
        _ => None,
    };
    lab.bodies.events().iter().filter_map(entry).collect()
}

/// A human whom attacker 1 once cut badly, and who has recovered.
fn scarred() -> Lab {
    let mut lab = Lab::human_with("", 2.0);
    lab.bodies
        .hurt(lab.part("head"), &[Harm::new(Layer::Muscle, DamageType::Slash, 70.0)], by(1))
        .unwrap();
    lab.wait(60.0);
    lab.treat("head", Treatment::Suture);
    lab.wait(600.0);
    lab.bodies.clear_events();
    lab
}

#[test]
fn each_way_to_kill_blames_its_source_and_not_an_old_scar() {
    type Way = fn(&mut Lab) -> Result<()>;
    let ways: [(&str, Way); 7] = [
        ("kill", |lab| lab.bodies.kill_by(lab.body, by(2))),
        ("sever", |lab| lab.bodies.sever_by(lab.part("head"), by(2))),
        ("destroy", |lab| lab.bodies.destroy_by(lab.part("heart"), by(2))),
        ("air", |lab| lab.bodies.set_air_by(lab.body, Air::Vacuum, by(2))),
        ("effects", |lab| {
            let heart = lab.part("heart");
            lab.bodies.add_effect_by(heart, "poison", [0.0; 4], by(2))?;
            lab.bodies.add_effect_by(heart, "burning", [0.0; 4], by(2))
        }),
        ("overdose", |lab| {
            (0..8).try_for_each(|_| lab.bodies.give_drug_by(lab.part("torso"), "painkiller", by(2)))
        }),
        ("shot", |lab| {
            lab.bodies.strike(lab.part("brain"), pistol().source(by(2)), Aim::default()).map(drop)
        }),
    ];
    for (name, way) in ways {
        let mut lab = scarred();
        way(&mut lab).unwrap();
        lab.wait(1800.0);
        assert_eq!(feed(&lab), [("downed", Some(2)), ("died", Some(2))], "{name}");
        assert_eq!(lab.bodies.autopsy(lab.body).unwrap().attackers[0].instigator, 2, "{name}");
    }
}

#[test]
fn a_death_that_no_wound_led_to_has_no_killer() {
    let mut lab = scarred();
    lab.bodies.set_air(lab.body, Air::Blocked).unwrap();
    lab.wait(1800.0);
    assert_eq!(feed(&lab), [("downed", None), ("died", None)]);
}

#[test]
fn blood_that_was_given_back_counts_for_nothing() {
    let mut lab = Lab::human_with("", 2.0);
    for _ in 0..4 {
        lab.bleed("leg_left", 1000.0, 1);
        lab.wait(60.0);
        lab.bodies.transfuse(lab.body, 1000.0).unwrap();
    }
    lab.bleed("leg_left", 0.0, 1);
    lab.bleed("leg_right", 500.0, 2);
    lab.wait(1800.0);
    assert_eq!(feed(&lab), [("downed", Some(2)), ("died", Some(2))]);
    assert_eq!(lab.bodies.transfuse(lab.body, 2000.0).unwrap(), 0.0, "a corpse takes no blood");
}

#[test]
fn a_kill_without_a_source_keeps_the_blame() {
    let mut lab = Lab::human();
    lab.wound("leg_left", WoundKind::Arterial, 4);
    lab.wait(10.0);
    lab.bodies.kill(lab.body).unwrap();
    assert_eq!(feed(&lab), [("downed", Some(4)), ("died", Some(4))]);
}

#[test]
fn a_body_that_is_cut_off_from_its_brain_drops_at_once() {
    for part in ["head", "brain"] {
        let mut lab = Lab::human();
        lab.bodies.sever(lab.part(part)).unwrap();
        let Vitals { downed, walking_speed, grip, sight, .. } = lab.vitals();
        assert_eq!((downed, [walking_speed, grip, sight]), (true, [0.0; 3]), "{part}");
    }
}

#[test]
fn small_harms_add_up_to_the_wound_of_one_large_one() {
    let burn = |steps: u8| {
        let mut lab = Lab::human();
        (0..steps).for_each(|_| {
            _ = lab.hurt("torso", Layer::Muscle, DamageType::Heat, 60.0 / f32::from(steps))
        });
        lab.wait(0.1);
        let [wound] = lab.wounds("torso")[..] else { panic!("{:?}", lab.wounds("torso")) };
        lab.time_of("burn torso");
        [wound.size, lab.vitals().pain as f32]
    };
    for (once, slowly) in burn(1).into_iter().zip(burn(100)) {
        assert!((once - slowly).abs() < 0.02 * once, "{once} {slowly}");
    }
}

#[test]
fn an_action_body_dies_at_once_of_a_vital_part_and_within_a_minute_of_going_down() {
    let action = || {
        let mut lab = Lab::new();
        lab.body = lab.bodies.spawn(&Anatomy::preset("action").unwrap(), BodyDef::new()).unwrap();
        lab
    };
    for part in ["torso", "head", "heart"] {
        let mut lab = action();
        lab.bodies.destroy_by(lab.part(part), by(3)).unwrap();
        assert_eq!(feed(&lab), [("downed", Some(3)), ("died", Some(3))], "{part}");
    }
    let mut lab = action();
    lab.wound("leg_left", WoundKind::Arterial, 3);
    lab.wait(180.0);
    assert!(lab.time_of("died blood_loss") - lab.time_of("downed") <= 60.0);
}

#[test]
fn a_later_scratch_does_not_acquit_whoever_destroyed_an_organ() {
    for organs in [&["heart"][..], &["lung_left", "lung_right"]] {
        let mut lab = Lab::human_with("", 2.0);
        for organ in organs {
            let blow = Blow::new(BlowKind::Blade, 200.0, 0.2).source(by(2));
            lab.bodies.strike(lab.part(organ), blow, Aim::default()).unwrap();
            lab.time_of(&format!("destroyed {organ}"));
        }
        lab.bodies.add_wound(lab.part("foot_left"), WoundKind::Cut, Some(1.0), by(3)).unwrap();
        lab.wait(1800.0);
        assert_eq!(feed(&lab).last(), Some(&("died", Some(2))), "{organs:?}");
    }
}

#[test]
fn air_that_cannot_suffocate_takes_no_blame() {
    let mut lab = Lab::human_with("", 2.0);
    lab.bodies.set_air_by(lab.body, Air::Oxygen(20.0), by(3)).unwrap();
    lab.bodies.add_wound(lab.part("head"), WoundKind::Spinal, None, by(2)).unwrap();
    lab.wait(1800.0);
    assert_eq!(feed(&lab), [("downed", Some(2)), ("died", Some(2))]);
}

#[test]
fn whoever_takes_a_head_has_the_kill_whatever_was_or_is_done_to_it() {
    for taker in [Some(2), None] {
        let mut lab = Lab::human();
        let (head, brain) = (lab.part("head"), lab.part("brain"));
        lab.bodies.add_wound(brain, WoundKind::Internal, None, by(1)).unwrap();
        match taker {
            Some(taker) => lab.bodies.sever_by(head, by(taker)).unwrap(),
            None => lab.bodies.sever(head).unwrap(),
        }
        lab.bodies.strike(brain, crate::lab::rifle().source(by(3)), Aim::default()).unwrap();
        assert_eq!(feed(&lab), [("downed", taker), ("died", taker)]);
    }
}

#[test]
fn a_body_without_hands_or_feet_is_down() {
    let mut lab = Lab::human();
    for limb in ["arm_left", "arm_right", "leg_left", "leg_right"] {
        assert!(!lab.vitals().downed);
        lab.bodies.sever_by(lab.part(limb), by(2)).unwrap();
    }
    assert_eq!(feed(&lab), [("downed", Some(2))]);
}
