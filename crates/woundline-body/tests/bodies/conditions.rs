//! Conditions, signs and advice. Their targets are scenarios, which the CLI's tests run.

use woundline_body::{Treatment::*, *};

use crate::lab::{Lab, pistol, rifle};

fn drug(name: &str) -> Treatment {
    Drug(Name::new(name).unwrap())
}

fn conditions(lab: &Lab) -> Vec<&'static str> {
    lab.vitals().conditions().map(Condition::name).collect()
}

type Harming = fn(&mut Lab);

/// Each pace, the condition that it governs, and what brings that on within ten minutes.
const CASES: [(&str, &str, Harming); 10] = [
    ("pneumothorax", "pneumothorax", |lab| _ = lab.strike_through("torso", pistol(), [0.12, 1.35])),
    ("haemothorax", "haemothorax", |lab| lab.bleed("lung_left", 50.0, 0)),
    ("tamponade", "tamponade", |lab| lab.bleed("heart", 10.0, 0)),
    ("blocked_airway", "blocked_airway", |lab| {
        lab.wound("head", WoundKind::Cut, 0);
        lab.treat("head", drug("anaesthetic"));
    }),
    ("anaemia", "anaemia", |lab| {
        lab.bleed("leg_left", 1900.0, 0);
        lab.wait(60.0);
        lab.bleed("leg_left", 0.0, 0);
        lab.bodies.infuse(lab.body, "plasma", 1900.0).unwrap();
    }),
    ("fibrillation", "fibrillation", |lab| {
        _ = lab.hurt("heart", Layer::Nerve, DamageType::Shock, 4.0)
    }),
    ("temperature", "hyperthermia", |lab| {
        lab.bodies.set_exposure(lab.body, Exposure::Water(100.0)).unwrap()
    }),
    ("burns", "burns", |lab| _ = lab.hurt("torso", Layer::Muscle, DamageType::Heat, 200.0)),
    ("infection", "infection", |lab| lab.wound("leg_left", WoundKind::Puncture, 0)),
    ("concussion", "concussion", |lab| {
        _ = lab.hurt("head", Layer::Muscle, DamageType::Crush, 30.0)
    }),
];

#[test]
fn a_creatures_file_can_turn_each_condition_off() {
    for (key, condition, cause) in CASES {
        for pace in [if key == "infection" { 200 } else { 1 }, 0] {
            let mut lab = Lab::human_with(&format!("physiology.conditions.{key} = {pace}"), 2.0);
            cause(&mut lab);
            lab.wait(600.0);
            let began = lab.log().contains(&format!("began {condition}"));
            assert_eq!(began, pace > 0, "{key} = {pace}: {:?}", lab.log());
        }
    }
}

#[test]
fn a_pace_hurries_a_condition() {
    let [slow, fast] = [1, 4].map(|pace| {
        let mut lab =
            Lab::human_with(&format!("physiology.conditions.pneumothorax = {pace}"), 10.0);
        lab.wound("lung_left", WoundKind::Pneumothorax, 0);
        lab.wait(800.0);
        lab.time_of("lost consciousness")
    });
    assert!((3.5..4.1).contains(&(slow / fast)), "{slow} {fast}");
}

#[test]
fn a_death_of_a_condition_is_blamed_on_whoever_caused_it_and_not_on_a_later_scratch() {
    let cases: [(DeathCause, Harming); 7] = [
        (DeathCause::Suffocation, |lab| {
            lab.wound("head", WoundKind::Cut, 7);
            lab.treat("head", drug("anaesthetic"));
        }),
        (DeathCause::HeartFailure, |lab| {
            let (torso, shock) =
                (lab.part("torso"), Harm::new(Layer::Nerve, DamageType::Shock, 30.0));
            lab.bodies.hurt(torso, &[shock], Source::direct(7, 0)).unwrap();
        }),
        (DeathCause::Pneumothorax, |lab| lab.wound("lung_left", WoundKind::Pneumothorax, 7)),
        (DeathCause::Tamponade, |lab| lab.wound("heart", WoundKind::Arterial, 7)),
        (DeathCause::Sepsis, |lab| {
            let (leg, source) = (lab.part("leg_left"), Source::direct(7, 0));
            lab.bodies.add_wound(leg, WoundKind::Embedded, Some(40.0), source).unwrap();
        }),
        (DeathCause::Burns, |lab| {
            for part in ["torso", "leg_left", "leg_right", "arm_left"].map(|part| lab.part(part)) {
                lab.bodies
                    .add_wound(part, WoundKind::Burn, Some(500.0), Source::direct(7, 0))
                    .unwrap();
            }
        }),
        (DeathCause::Overdose, |lab| {
            let torso = lab.part("torso");
            (0..20).for_each(|_| {
                lab.bodies.give_drug_by(torso, "stimulant", Source::direct(7, 0)).unwrap()
            });
        }),
    ];
    for (cause, harm) in cases {
        let paces = format!(
            "[physiology.conditions]\nburns = 20\ninfection = {}",
            if cause == DeathCause::Sepsis { 50 } else { 0 }
        );
        let mut lab = Lab::human_with(&paces, 2.0);
        harm(&mut lab);
        lab.wait(120.0);
        let (arm, source) = (lab.part("arm_right"), Source::direct(9, 0));
        lab.bodies.add_wound(arm, WoundKind::Cut, Some(2.0), source).unwrap();
        lab.wait(6000.0);
        let autopsy = lab.bodies.autopsy(lab.body).unwrap();
        let found = (autopsy.death.map(|death| death.0), autopsy.source.map(|it| it.instigator));
        assert_eq!(found, (Some(cause), Some(7)));
        assert!(!autopsy.conditions.is_empty(), "{cause:?}");
    }
}

#[test]
fn a_treatment_that_would_do_nothing_or_is_on_the_wrong_part_is_refused() {
    let mut lab = Lab::human();
    let [torso, foot, lung] = ["torso", "foot_left", "lung_left"].map(|part| lab.part(part));
    for (treatment, words) in [
        (Needle, "no air or blood"),
        (ChestSeal, "no hole"),
        (Airway, "awake"),
        (Defibrillate, "fibrillates"),
    ] {
        lab.refuses(ErrorKind::NotApplicable, words, |bodies| bodies.treat(torso, treatment));
    }
    for treatment in [Needle, ChestSeal, Airway, Oxygen, Defibrillate] {
        lab.refuses(ErrorKind::NotApplicable, "wrong part", |bodies| bodies.treat(foot, treatment));
        lab.refuses(ErrorKind::NotApplicable, "`", |bodies| {
            bodies.undo_treatment(torso, treatment)
        });
    }
    lab.refuses(ErrorKind::NotApplicable, "lung", |bodies| {
        bodies.add_wound(foot, WoundKind::Pneumothorax, None, Source::default())
    });
    lab.wound("lung_left", WoundKind::Pneumothorax, 0);
    lab.refuses(ErrorKind::NotApplicable, "no hole", |bodies| bodies.treat(lung, ChestSeal));
    lab.wound("torso", WoundKind::Pneumothorax, 0);
    lab.wound("head", WoundKind::Cut, 0);
    for treatment in [Needle, ChestSeal, Airway, Oxygen] {
        lab.treat("torso", treatment);
        lab.refuses(ErrorKind::NotApplicable, "`", |bodies| bodies.treat(torso, treatment));
    }
    lab.bodies.set_heart_rate(lab.part("heart"), 0.0).unwrap();
    lab.refuses(ErrorKind::NotApplicable, "fibrillates", |bodies| {
        bodies.treat(torso, Defibrillate)
    });
    let body = lab.body;
    lab.refuses(ErrorKind::NotFinite, "temperature", |bodies| {
        bodies.set_exposure(body, Exposure::Air(f32::NAN))
    });
    assert_eq!(lab.bodies.infuse(body, "saline", 500.0), Ok(0.0));

    let mut classic = Lab::new();
    let body = classic.body;
    classic.refuses(ErrorKind::NotApplicable, "physiology", |bodies| {
        bodies.infuse(body, "saline", 9.0)
    });
}

#[test]
fn blood_takes_the_place_of_plasma_in_a_body_that_is_full_of_it() {
    let mut lab = Lab::human();
    CASES[4].2(&mut lab);
    lab.wait(1.0);
    assert_eq!(conditions(&lab), ["anaemia"]);
    let before = lab.vitals().haemoglobin_g.unwrap();
    assert!(lab.bodies.transfuse(lab.body, 500.0).unwrap() > 499.9);
    assert!((lab.vitals().haemoglobin_g.unwrap() - before - 500.0 * 0.15 * 0.85).abs() < 0.1);
}

#[test]
fn a_new_drug_or_fluid_is_data() {
    let file = "drugs.smelling_salts = { duration_s = 60, blocks = ['anaesthetic'] }\nfluids.packed_cells.red_cells = 2";
    let mut lab = Lab::with(Settings::from_toml(file).unwrap(), BodyDef::new());
    lab.body = lab.bodies.spawn(&Anatomy::preset("human").unwrap(), BodyDef::new()).unwrap();
    lab.bleed("torso", 500.0, 0);
    lab.treat("torso", drug("anaesthetic"));
    lab.wait(60.0);
    assert!(!lab.vitals().conscious);
    lab.treat("torso", drug("smelling_salts"));
    lab.treat("torso", Fluid(Name::new("packed_cells").unwrap(), 250.0));
    assert!((lab.vitals().haemoglobin_g.unwrap() - 825.0).abs() < 0.1);
    lab.wait(1.0);
    assert!(lab.vitals().conscious);

    let error =
        Settings::from_toml("drugs.x = { duration_s = 1, blocks = ['painkiler'] }").unwrap_err();
    assert!(error.message().contains("`painkiller`?"), "{error}");
}

#[test]
fn the_signs_tell_the_killers_apart() {
    use {BreathSign as B, PulseSign as P, SkinSign as S};
    let after = |seconds: f64, harm: Harming| {
        let mut lab = Lab::human();
        harm(&mut lab);
        lab.wait(seconds);
        let signs = lab.bodies.signs(lab.body).unwrap();
        (
            signs.pulse,
            signs.breaths,
            signs.skin,
            [signs.uneven_chest, signs.swollen_neck_veins, signs.bleeding],
        )
    };
    assert_eq!(after(1.0, |_| {}), (P::Normal, B::Normal, S::Normal, [false; 3]));
    assert_eq!(
        after(480.0, |lab| lab.bleed("leg_left", 220.0, 0)),
        (P::Weak, B::Laboured, S::Pale, [false, false, true])
    );
    assert_eq!(
        after(500.0, |lab| lab.wound("lung_left", WoundKind::Pneumothorax, 0)),
        (P::Weak, B::Laboured, S::Pale, [true, true, false])
    );
    assert_eq!(
        after(270.0, |lab| lab.bleed("heart", 40.0, 0)),
        (P::Weak, B::Laboured, S::Pale, [false, true, false])
    );
    assert_eq!(after(130.0, CASES[3].2), (P::Normal, B::Obstructed, S::Blue, [false, false, true]));
    assert_eq!(after(60.0, CASES[5].2), (P::Absent, B::Absent, S::Pale, [false; 3]));
}

#[test]
fn a_medic_who_follows_the_advice_saves_most_who_would_die_and_harms_nobody() {
    let human = Anatomy::preset("human").unwrap();
    let (mut doomed, mut saved) = (0, 0);
    for seed in 0..60 {
        let mut is_curable = true;
        let [alone, helped] = [false, true].map(|has_medic| {
            let settings =
                Settings::default().with_seed(seed).with_metabolic_rate(1.0).with_capacity(8, 128);
            let mut bodies = Bodies::new(&settings).unwrap();
            let body = bodies.spawn(&human, BodyDef::new()).unwrap();
            let part = ["torso", "lung_left", "leg_left", "lung_right", "torso"][seed as usize % 5];
            let blow = [pistol(), rifle()][seed as usize % 2];
            let track =
                bodies.strike(bodies.find_part(body, part).unwrap(), blow, Aim::default()).unwrap();
            // No treatment mends a heart that is shot to pieces.
            is_curable = !track.path.contains("heart");
            // The medic comes after a minute, and gives a treatment every 20 s.
            for second in 1..3600 {
                bodies.step();
                if has_medic
                    && second >= 60
                    && second % 20 == 0
                    && let Some(best) = bodies.advice(body).unwrap().first()
                {
                    bodies.treat(best.part, best.treatment).unwrap();
                }
            }
            bodies.vitals(body).unwrap().alive
        });
        assert!(helped || !alone, "seed {seed}");
        if is_curable && !alone {
            (doomed, saved) = (doomed + 1, saved + u32::from(helped));
        }
    }
    assert!(doomed >= 25 && saved * 10 >= doomed * 9, "{saved} of {doomed}");
}

#[test]
fn two_bodies_can_exchange_their_brains() {
    let mut lab = Lab::human();
    let other = lab.bodies.spawn(&Anatomy::preset("human").unwrap(), BodyDef::new()).unwrap();
    let both = [lab.body, other];
    let [brains, heads] =
        ["brain", "head"].map(|name| both.map(|body| lab.bodies.find_part(body, name).unwrap()));
    brains.into_iter().for_each(|brain| lab.bodies.sever(brain).unwrap());
    for (brain, head) in [(brains[1], heads[0]), (brains[0], heads[1])] {
        lab.bodies.attach(brain, head).unwrap();
    }
    lab.wait(30.0);
    assert!(both.iter().all(|body| !lab.bodies.vitals(*body).unwrap().downed));
    lab.bodies.destroy(brains[1]).unwrap();
    assert_eq!(both.map(|body| lab.bodies.vitals(body).unwrap().alive), [false, true]);
}

#[test]
fn an_anaesthetic_does_not_kill_a_creature_that_dies_of_staying_down() {
    let mut lab = Lab::human_with("physiology.mind.dies_down_after_s = 45", 2.0);
    lab.treat("torso", drug("anaesthetic"));
    lab.wait(1000.0);
    assert!(lab.vitals().conscious && lab.time_of("regained consciousness") > 600.0);
}

#[test]
fn the_advice_treats_what_stopped_a_heart_before_it_restarts_it() {
    let cases: [(f64, Harming); 4] = [
        (760.0, |lab| lab.wound("lung_left", WoundKind::Pneumothorax, 0)),
        (360.0, |lab| (0..5).for_each(|_| lab.treat("torso", drug("painkiller")))),
        (30.0, |lab| (0..13).for_each(|_| lab.treat("torso", drug("stimulant")))),
        (200.0, |lab| lab.bleed("heart", 60.0, 0)),
    ];
    for (late_s, harm) in cases {
        let (mut lab, mut given) = (Lab::human_with("", 2.0), Vec::new());
        harm(&mut lab);
        lab.wait(late_s);
        for _ in 0..90 {
            if let Some(&Advice { part, treatment, .. }) =
                lab.bodies.advice(lab.body).unwrap().first()
            {
                lab.bodies.treat(part, treatment).unwrap();
                given.push(treatment);
            }
            lab.wait(10.0);
        }
        let shocks =
            given.iter().filter(|each| matches!(each, Restart | Defibrillate | Needle)).count();
        assert!(lab.vitals().conscious && shocks <= 2, "{late_s}: {given:?} {:?}", lab.log());
    }
}

#[test]
fn one_blow_of_a_club_knocks_out_briefly_and_several_do_lasting_harm() {
    let club = Settings::default().blow("club").unwrap();
    let [once, often] = [1, 4].map(|blows| {
        let mut awake = 0;
        for height in [1.66, 1.68, 1.7, 1.72] {
            let mut lab = Lab::human();
            (0..blows).for_each(|_| _ = lab.strike_through("head", club, [0.0, height]));
            lab.wait(1.0);
            assert!(!lab.vitals().conscious);
            lab.wait(180.0);
            awake += u32::from(lab.vitals().conscious);
        }
        awake
    });
    assert_eq!((once, often), (4, 0));
}

#[test]
fn with_fibrillation_off_cold_stops_the_heart_without_it() {
    let mut lab =
        Lab::human_with("[physiology.conditions]\nfibrillation = 0\ntemperature = 50", 2.0);
    lab.bodies.set_exposure(lab.body, Exposure::Water(0.0)).unwrap();
    lab.wait(1200.0);
    assert!(
        lab.time_of("died hypothermia") > 0.0 && !lab.log().contains(&"began fibrillation".into())
    );
}
