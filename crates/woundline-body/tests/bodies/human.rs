//! The human's physiology. Its targets are also scenarios, which the CLI's tests run.

use std::collections::BTreeSet;

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use woundline_body::*;

use crate::lab::{Lab, describe};

#[test]
fn a_healthy_body_stays_as_it_is_at_any_step_size_and_time_scale() {
    for (rate, frame_s) in [(1.0, 0.5), (7.3, 0.013), (10.0, 1e-4), (60.0, 0.4), (1000.0, 0.05)] {
        let mut lab = Lab::human_with("", rate);
        let before = lab.vitals();
        (0..20_000).for_each(|_| _ = lab.bodies.advance(frame_s).unwrap());
        assert_eq!((lab.vitals(), lab.log()), (before, vec![]), "{rate} Hz");
    }
}

#[test]
fn slowing_time_slows_supply_and_demand_together() {
    let [full_speed, slow_motion] = [1.0, 0.05].map(|scale| {
        let mut lab = Lab::human();
        lab.wound("leg_left", WoundKind::Arterial, 0);
        (0..(9000.0 / scale) as u32).for_each(|_| _ = lab.bodies.advance(scale / 30.0).unwrap());
        (lab.vitals(), lab.bodies.events().to_vec())
    });
    assert!(!full_speed.0.conscious);
    assert_eq!(full_speed, slow_motion);
}

#[test]
fn the_targets_hold_at_any_metabolic_rate() {
    for rate in [1.0, 5.0, 60.0, 1000.0] {
        let mut lab = Lab::human_with("", rate);
        lab.bleed("torso", 220.0, 0);
        for (wait_s, output, pressure) in
            [(150.0, 97.0, 100.0), (150.0, 81.0, 98.0), (150.0, 52.0, 63.0), (150.0, 30.0, 43.0)]
        {
            lab.wait(wait_s);
            let vitals = lab.vitals();
            assert!(
                (vitals.cardiac_output.unwrap() / 56.0 - output).abs() < 10.0,
                "{rate} Hz: {vitals:?}"
            );
            assert!(
                (vitals.mean_pressure.unwrap() / 0.9 - pressure).abs() < 10.0,
                "{rate} Hz: {vitals:?}"
            );
        }

        let mut lab = Lab::human_with("", rate);
        lab.bodies.set_heart_rate(lab.part("heart"), 0.0).unwrap();
        lab.wait(440.0);
        assert!((5.0..=10.0).contains(&lab.time_of("lost consciousness")), "{rate} Hz");
        assert!((424.0..=432.0).contains(&lab.time_of("died heart_failure")), "{rate} Hz");
    }
}

#[test]
fn wounds_heal_and_lost_blood_is_back_in_36_days() {
    let mut lab = Lab::human_with("", 1.0);
    let before = lab.vitals();
    lab.hurt("arm_left", Layer::Muscle, DamageType::Slash, 10.0);
    lab.wait(600.0);
    lab.bleed("torso", 550.0 - lab.vitals().blood_lost_ml, 0);
    lab.wait(60.0);
    lab.bleed("torso", 0.0, 0);
    lab.wait(35.0 * 86_400.0);
    assert!(lab.vitals().blood_ml < 5490.0);
    lab.wait(86_400.0);
    let after = lab.vitals();
    assert_eq!(
        (after.blood_ml, after.damage, after.pain, after.heart_rate),
        (before.blood_ml, 0.0, 0.0, 72.0)
    );
    assert_eq!(lab.bodies.wound_counts().held, 0);
}

#[test]
fn damage_is_clamped_to_a_capacity_that_follows_volume() {
    let mut lab = Lab::human();
    let [hand, arm, torso] = ["hand_left", "arm_right", "torso"]
        .map(|part| lab.hurt(part, Layer::Nerve, DamageType::Rad, 1e6));
    assert!(arm == 100.0 && hand < 40.0 && torso > 400.0, "{hand} {arm} {torso}");
    assert_eq!(lab.hurt("arm_right", Layer::Nerve, DamageType::Rad, 1e6), 0.0);
}

#[test]
fn lack_of_oxygen_never_makes_a_part_bleed() {
    let mut lab = Lab::human();
    lab.hurt("arm_left", Layer::Circulatory, DamageType::Oxy, 90.0);
    lab.wait(60.0);
    assert_eq!((lab.vitals().blood_lost_ml, lab.wounds("arm_left")), (0.0, vec![]));
}

#[test]
fn an_absurd_bleed_saturates_and_a_drained_body_can_be_refilled() {
    let mut lab = Lab::human();
    lab.bleed("torso", f64::MAX, 0);
    lab.wait(30.0);
    assert_eq!(
        (lab.vitals().blood_ml, lab.vitals().blood_lost_ml.round(), lab.vitals().conscious),
        (0.0, 5500.0, false)
    );
    lab.bleed("torso", 0.0, 0);
    assert_eq!(lab.bodies.transfuse(lab.body, 1e300), Ok(5500.0));
    lab.wait(120.0);
    assert!(lab.vitals().conscious && lab.vitals().damage == 0.0, "{:?}", lab.log());
}

#[test]
fn a_corpse_stops_bleeding() {
    let mut lab = Lab::human();
    lab.wound("leg_left", WoundKind::Arterial, 0);
    lab.bleed("arm_left", 50.0, 0);
    lab.wait(10.0);
    lab.bodies.kill(lab.body).unwrap();
    let lost_ml = lab.vitals().blood_lost_ml;
    lab.wait(60.0);
    assert_eq!((lab.vitals().blood_lost_ml, lab.vitals().heart_rate), (lost_ml, 0.0));
    assert_eq!(lab.time_of("stopped bleeding leg_left"), 10.1);
}

#[test]
fn thinner_air_lowers_the_saturation_and_quickens_the_breath() {
    let settled = [100.0, 21.0, 14.0, 10.0].map(|percent| {
        let mut lab = Lab::human();
        lab.bodies.set_air(lab.body, Air::Oxygen(percent)).unwrap();
        lab.wait(1200.0);
        (lab.vitals().saturation.unwrap(), lab.vitals().breath_rate.unwrap())
    });
    assert!(
        settled.is_sorted_by(|a, b| a.0 > b.0 && a.1 <= b.1) && settled[0].0 <= 100.0,
        "{settled:?}"
    );
}

#[test]
fn each_clock_can_be_paced_alone() {
    let clocks = |pacing: &str| {
        let mut lab = Lab::human_with(pacing, 2.0);
        lab.wound("arm_left", WoundKind::Puncture, 0);
        lab.treat("leg_left", Treatment::Tourniquet);
        lab.wait(20_000.0);
        lab.bodies.sever(lab.part("head")).unwrap();
        lab.wait(500.0);
        [
            lab.time_of("stopped bleeding arm_left"),
            lab.time_of("died brain_cut_off") - 20_000.0,
            lab.time_of("destroyed leg_left"),
        ]
    };
    let natural = clocks("");
    for (paced, key) in ["bleeding", "brain", "limbs"].into_iter().enumerate() {
        for (clock, seconds) in clocks(&format!("pacing.{key} = 4")).into_iter().enumerate() {
            let expected = natural[clock] / if clock == paced { 4.0 } else { 1.0 };
            assert!((seconds / expected - 1.0).abs() < 0.02, "{key}: {seconds} is not {expected}");
        }
    }
}

type Action = (u8, usize, usize);

/// Acts on one body, and picks parts only from it, so that other bodies cannot change the action.
fn act(bodies: &mut Bodies, body: BodyId, (action, first, second): Action) -> Result<()> {
    let human = HUMAN.with(Anatomy::clone);
    let parts: Vec<PartId> = bodies.parts(body)?.collect();
    let part = parts.get(first % parts.len().max(1)).copied().unwrap_or(PartId::from_bits(0));
    let source = Source::direct(second as u64 % 3, 0);
    let drugs = ["painkiller", "stimulant", "anaesthetic", "antidote", "txa"]
        .map(|drug| Treatment::Drug(Name::new(drug).unwrap()));
    let treatment =
        Treatment::WORDS.iter().map(|each| each.1).chain(drugs).nth(second % 17).unwrap();
    let harm =
        Harm::new(Layer::ALL[second % 5], DamageType::ALL[second % 11], (second % 70) as f32);
    match action {
        0 => bodies.sever(part),
        1 if first % 16 > 0 => bodies.destroy(part),
        2 => {
            bodies.attach_new(&human, human.part_names().nth(second % 21).unwrap(), part).map(drop)
        }
        3 => bodies.set_bleed(part, (second % 4 * 300) as f64, source),
        4 if first % 4 == 3 => bodies.set_exposure(body, Exposure::Water((second % 100) as f32)),
        4 => bodies.infuse(body, ["blood", "saline", "plasma"][first % 4], second as f64).map(drop),
        5 => bodies.set_air(
            body,
            [Air::Blocked, Air::Vacuum, Air::default(), Air::Oxygen(60.0)][second % 4],
        ),
        6 => bodies.set_heart_rate(bodies.find_part(body, "heart")?, (second % 4 * 70) as f64),
        7..=9 => bodies.hurt(part, &[harm], source).map(drop),
        10..=12 => {
            bodies.add_wound(part, WoundKind::ALL[second % WoundKind::ALL.len()], None, source)
        }
        13..=17 => bodies.treat(part, treatment),
        _ => bodies.undo_treatment(part, treatment),
    }
}

thread_local! {
    static HUMAN: Anatomy = Anatomy::preset("human").unwrap();
}

fn humans(count: usize) -> (Bodies, Vec<BodyId>) {
    let mut bodies = Bodies::new(&Settings::default().with_metabolic_rate(1.0)).unwrap();
    let all = (0..count)
        .map(|_| HUMAN.with(|human| bodies.spawn(human, BodyDef::new())).unwrap())
        .collect();
    (bodies, all)
}

fn wounds(bodies: &Bodies, body: BodyId) -> Vec<WoundInfo> {
    bodies.parts(body).unwrap().flat_map(|part| bodies.wounds(part).unwrap()).collect()
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    vec((0..20u8, 0..999usize, 0..999usize), 0..90)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn blood_is_conserved_and_the_wounds_account_for_all_that_is_lost(actions in actions()) {
        let (mut bodies, all) = humans(1);
        for action in actions {
            let hash = bodies.hash();
            if act(&mut bodies, all[0], action).is_err() {
                prop_assert_eq!(bodies.hash(), hash);
            }
            (0..action.2 % 20).for_each(|_| bodies.step());

            let before = bodies.vitals(all[0]).unwrap();
            let listed_ml = |bodies: &Bodies| wounds(bodies, all[0]).iter().map(|wound| wound.lost_ml).sum::<f64>();
            let listed_before = listed_ml(&bodies);
            bodies.step();
            let after = bodies.vitals(all[0]).unwrap();
            if after.parts == before.parts {
                prop_assert!((listed_ml(&bodies) - listed_before - (after.blood_lost_ml - before.blood_lost_ml)).abs() < 1e-6);
            }
            prop_assert!((5500.0 + after.blood_gained_ml - after.blood_ml - after.blood_lost_ml - after.fluid_lost_ml).abs() < 1e-6);
            let autopsy = bodies.autopsy(all[0]).unwrap();
            let found_ml: f64 = autopsy.findings.iter().map(|finding| finding.wound.lost_ml).sum();
            prop_assert!((found_ml + autopsy.other_lost_ml - after.blood_lost_ml).abs() < 1e-5);
            prop_assert!(autopsy.other_lost_ml == 0.0 || after.blood_gained_ml > 0.0);
        }
        bodies.despawn(all[0]).unwrap();
        Vec::from_iter(bodies.loose_parts()).into_iter().for_each(|part| bodies.despawn_part(part).unwrap());
        prop_assert_eq!(bodies.wound_counts(), WoundCounts::default());
    }

    #[test]
    fn a_body_does_not_depend_on_others_or_on_their_order(own in actions(), others in actions()) {
        let [alone, crowded] = [1, 3].map(|count| {
            let (mut bodies, all) = humans(count);
            let subject = all[count / 2];
            for (index, action) in own.iter().enumerate() {
                for other in all.iter().filter(|other| **other != subject) {
                    _ = others.get(index).map(|action| act(&mut bodies, *other, *action));
                }
                _ = act(&mut bodies, subject, *action);
                (0..7).for_each(|_| bodies.step());
            }
            (bodies.vitals(subject).unwrap(), bodies.autopsy(subject).unwrap())
        });
        prop_assert_eq!(alone, crowded);
    }

    #[test]
    fn at_equal_pressure_no_bandage_or_tourniquet_raises_a_rate(actions in actions()) {
        let (mut bodies, all) = humans(1);
        for action in actions {
            _ = act(&mut bodies, all[0], action);
            bodies.step();
        }
        for part in Vec::from_iter(bodies.parts(all[0]).unwrap()) {
            for treatment in [Treatment::Bandage, Treatment::Tourniquet] {
                let before = wounds(&bodies, all[0]);
                _ = bodies.treat(part, treatment);
                for (after, before) in wounds(&bodies, all[0]).iter().zip(before) {
                    prop_assert!(after.bleeding_ml_per_min <= before.bleeding_ml_per_min);
                }
            }
        }
    }

    #[test]
    fn a_forecast_changes_nothing_and_comes_true_to_the_tick(actions in actions()) {
        let (mut bodies, all) = humans(2);
        for action in actions.iter().take(30) {
            _ = act(&mut bodies, all[1], *action);
            bodies.step();
        }
        let (hash, events) = (bodies.hash(), bodies.events().len());
        let forecast = bodies.forecast(all[1], &[], 900.0).unwrap();
        bodies.autopsy(all[1]).unwrap();
        prop_assert_eq!((bodies.hash(), bodies.events().len()), (hash, events));

        let (mut collapse_s, mut death_s) = (None, None);
        for seconds in 0..=900 {
            let vitals = bodies.vitals(all[1]).unwrap();
            collapse_s = collapse_s.or((!vitals.conscious).then_some(f64::from(seconds)));
            death_s = death_s.or((!vitals.alive).then_some(f64::from(seconds)));
            bodies.step();
        }
        prop_assert_eq!((forecast.collapse_s, forecast.death_s), (collapse_s, death_s));
    }

    #[test]
    fn all_advice_is_accepted_and_it_runs_out(actions in actions()) {
        let (mut bodies, all) = humans(1);
        for action in actions.iter().take(25) {
            _ = act(&mut bodies, all[0], *action);
            (0..action.2 % 30).for_each(|_| bodies.step());
        }
        for _ in 0..100 {
            let advice = bodies.advice(all[0]).unwrap();
            let Some(step) = advice.get(actions.len() % advice.len().max(1)) else { return Ok(()) };
            prop_assert_eq!(bodies.treat(step.part, step.treatment), Ok(()), "{:?}", step);
        }
        prop_assert_eq!(bodies.advice(all[0]), Ok(vec![]));
    }

    #[test]
    fn state_events_come_in_matched_pairs_and_death_comes_once(actions in actions()) {
        let (mut bodies, all) = humans(1);
        for action in actions {
            _ = act(&mut bodies, all[0], action);
            (0..action.2 % 40).for_each(|_| bodies.step());
        }
        let mut open = BTreeSet::new();
        for event in bodies.events() {
            let matched = match &event.kind {
                BodyEvent::Bleeding { part, .. } => open.insert(("bleeding", Some(part.id))),
                BodyEvent::StoppedBleeding { part, .. } => open.remove(&("bleeding", Some(part.id))),
                BodyEvent::Starving { part, .. } => open.insert(("starving", Some(part.id))),
                BodyEvent::StoppedStarving { part, .. } => open.remove(&("starving", Some(part.id))),
                BodyEvent::FacultyLost { faculty, .. } => open.insert((faculty.name(), None)),
                BodyEvent::FacultyRegained { faculty, .. } => open.remove(&(faculty.name(), None)),
                BodyEvent::ConditionBegan { condition, .. } => open.insert((condition.name(), None)),
                BodyEvent::ConditionEnded { condition, .. } => open.remove(&(condition.name(), None)),
                BodyEvent::Died { .. } => open.insert(("dead", None)),
                BodyEvent::Fault { .. } => false,
                _ => true,
            };
            prop_assert!(matched, "{}", describe(&event.kind));
        }
        let vitals = bodies.vitals(all[0]).unwrap();
        prop_assert_eq!(open.contains(&("dead", None)), !vitals.alive);
        prop_assert!(!vitals.alive || open.contains(&("consciousness", None)) != vitals.conscious);
        for part in bodies.parts(all[0]).unwrap() {
            prop_assert_eq!(open.contains(&("bleeding", Some(part))), bodies.part(part).unwrap().bleeding);
        }
    }
}
