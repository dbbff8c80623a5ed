use woundline_body::*;

use crate::lab::{Lab, pistol, rifle};

fn shares(lab: &Lab) -> Vec<(u64, f64)> {
    let attackers = lab.bodies.autopsy(lab.body).unwrap().attackers;
    attackers
        .iter()
        .filter(|each| each.share > 0.0)
        .map(|each| (each.instigator, (each.share * 100.0).round()))
        .collect()
}

fn killer(lab: &Lab) -> Option<u64> {
    let mut deaths = lab.bodies.events().iter().filter_map(|event| match event.kind {
        BodyEvent::Died { source, .. } => Some(source),
        _ => None,
    });
    deaths.next().unwrap().map(|source| source.instigator)
}

fn strike(lab: &mut Lab, part: PartId, amount: f32, instigator: u64) {
    let harms = Layer::ALL
        .iter()
        .map(|layer| Harm::new(*layer, DamageType::Crush, amount))
        .collect::<Vec<Harm>>();
    lab.bodies.hurt(part, &harms, Source::direct(instigator, 0)).unwrap();
}

#[test]
fn a_death_by_blood_loss_is_blamed_by_millilitres_even_on_a_severed_part() {
    let mut lab = Lab::human();
    lab.bleed("hand_left", 1375.0, 1);
    lab.wait(60.0);
    lab.treat("hand_left", Treatment::Tourniquet);
    lab.bodies.sever(lab.part("hand_left")).unwrap();
    lab.bleed("torso", 2000.0, 2);
    lab.wait(600.0);
    let torso = lab.part("torso");
    strike(&mut lab, torso, 50.0, 3);
    assert_eq!((shares(&lab), killer(&lab)), (vec![(2, 75.0), (1, 25.0)], Some(2)));

    let autopsy = lab.bodies.autopsy(lab.body).unwrap();
    assert_eq!(autopsy.death, Some((DeathCause::BloodLoss, lab.time_of("died blood_loss"))));
    assert!(
        autopsy.failures.contains(&(Faculty::Consciousness, lab.time_of("lost consciousness")))
    );
    assert!(autopsy.failures.is_sorted_by_key(|failure| failure.1));
    assert!(!autopsy.findings[1].present && autopsy.findings[1].wound.part == "hand_left");
}

#[test]
fn any_other_death_is_blamed_on_the_wounds_to_the_organ_that_failed() {
    for (part, first, cause) in
        [("heart", 5.0, "heart_failure"), ("brain", 15.0, "trauma"), ("head", 40.0, "trauma")]
    {
        let mut lab = Lab::human();
        lab.wound("leg_left", WoundKind::Puncture, 9);
        let part = lab.part(part);
        strike(&mut lab, part, first, 1);
        strike(&mut lab, part, first * 3.0, 2);
        lab.wait(600.0);
        lab.time_of(&format!("died {cause}"));
        let shares = shares(&lab);
        assert!(
            shares.iter().all(|share| share.0 != 9)
                && shares[0].0 == 2
                && shares[0].1 >= 50.0
                && killer(&lab) == Some(2),
            "{cause}: {shares:?}"
        );
    }
}

#[test]
fn a_death_that_no_wound_led_to_blames_nobody() {
    let mut lab = Lab::human();
    lab.wound("leg_left", WoundKind::Cut, 9);
    lab.bodies.set_air(lab.body, Air::Vacuum).unwrap();
    lab.wait(600.0);
    assert_eq!((shares(&lab), killer(&lab)), (vec![], None));
}

#[test]
fn a_classic_death_names_the_last_attacker() {
    let mut lab = Lab::new();
    let [arm, heart] = ["arm_left", "heart"].map(|part| lab.part(part));
    strike(&mut lab, arm, 1.0, 1);
    strike(&mut lab, heart, 90.0, 2);
    assert_eq!(
        lab.bodies.forecast(lab.body, &[], 60.0).unwrap().cause,
        Some(DeathCause::HeartFailure)
    );
    lab.wait(6.0);
    assert_eq!((shares(&lab), killer(&lab)), (vec![(2, 100.0)], Some(2)));
}

#[test]
fn a_forecast_with_a_treatment_matches_giving_it() {
    let mut lab = Lab::human();
    lab.wound("leg_left", WoundKind::Arterial, 0);
    let leg = lab.part("leg_left");
    let [untreated, bandaged, tied] =
        [&[][..], &[(leg, Treatment::Bandage)], &[(leg, Treatment::Tourniquet)]]
            .map(|care| lab.bodies.forecast(lab.body, care, 3600.0).unwrap());
    assert!(untreated.collapse_s < bandaged.collapse_s && tied.collapse_s.is_none());
    lab.treat("leg_left", Treatment::Bandage);
    lab.wait(3600.0);
    for (foreseen, words) in
        [(bandaged.collapse_s, "lost consciousness"), (bandaged.death_s, "died blood_loss")]
    {
        assert!((foreseen.unwrap() - lab.time_of(words)).abs() <= bandaged.tolerance_s);
    }
}

#[test]
fn a_short_forecast_is_exact_and_a_long_one_within_its_tolerance() {
    let mut lab = Lab::human();
    lab.bodies.set_heart_rate(lab.part("heart"), 0.0).unwrap();
    let near = lab.bodies.forecast(lab.body, &[], 900.0).unwrap();
    lab.wait(900.0);
    assert_eq!((near.death_s, near.tolerance_s), (Some(lab.time_of("died heart_failure")), 0.0));

    let (mut compared, mut outside) = (0, 0);
    for seed in 0..120 {
        let mut bodies =
            Bodies::new(&Settings::default().with_seed(seed).with_capacity(8, 128)).unwrap();
        let anatomy = Anatomy::preset(["human", "action"][seed as usize % 2]).unwrap();
        let body = bodies.spawn(&anatomy, BodyDef::new()).unwrap();
        let part =
            bodies.find_part(body, ["torso", "lung_left", "leg_left"][seed as usize % 3]).unwrap();
        bodies.strike(part, [pistol(), rifle()][seed as usize / 6 % 2], Aim::default()).unwrap();
        let forecast = bodies.forecast(body, &[], 1800.0).unwrap();
        let died = |bodies: &Bodies| {
            bodies.events().iter().any(|event| matches!(event.kind, BodyEvent::Died { .. }))
        };
        while !died(&bodies) && bodies.tick() < 18_000 {
            bodies.clear_events();
            bodies.step();
        }
        let real_s = bodies.autopsy(body).unwrap().death.map(|(_, seconds)| seconds);
        if forecast.death_s.or(real_s).is_some() {
            let [foreseen_s, real_s] = [forecast.death_s, real_s].map(|it| it.unwrap_or(1800.0));
            compared += 1;
            outside += u32::from((foreseen_s - real_s).abs() > forecast.tolerance_s);
        }
    }
    assert!(compared > 40 && outside <= 1, "{outside} of {compared}");
}
