use woundline_body::*;

use crate::lab::Lab;

fn rot(step: &mut EffectStep<'_>) {
    step.state()[0] += 1.0;
    step.hurt(Harm::new(Layer::Muscle, DamageType::Toxic, 2.0));
    if step.state()[0] == 4.0 {
        step.finish();
    }
}

#[test]
fn an_effect_from_data_deals_the_same_at_any_rate_and_ends() {
    for rate in [3.0, 10.0, 60.0] {
        let file = "[effects.acid]\nduration_s = 2.5\nharms = [{ layer = 'muscle', type = 'acid', amount = 4 }]";
        let mut lab =
            Lab::with(Settings::from_toml(file).unwrap().with_metabolic_rate(rate), BodyDef::new());
        lab.bodies.add_effect(lab.part("head"), "acid", [0.0; 4]).unwrap();
        lab.wait(5.0);
        assert!((lab.vitals().damage - 15.0).abs() < 1e-3, "{rate} Hz");
        assert_eq!(lab.bodies.effects(lab.part("head")).unwrap().count(), 0);
    }
}

#[test]
fn an_effect_in_code_keeps_hashed_state_and_goes_with_its_part() {
    let [mut lab, mut further_along] = [0.0, 1.0].map(|start| {
        let mut lab = Lab::new();
        lab.bodies.register_effect("rot", rot).unwrap();
        lab.bodies.add_effect(lab.part("hand_left"), "rot", [start, 0.0, 0.0, 0.0]).unwrap();
        lab
    });
    assert_ne!(lab.bodies.hash(), further_along.bodies.hash());
    let hand = lab.part("hand_left");
    lab.bodies.sever(lab.part("arm_left")).unwrap();
    lab.wait(1.0);
    assert_eq!(lab.bodies.part(hand).unwrap().damage, 8.0);
    assert!(further_along.bodies.remove_effect(hand, "rot").unwrap());
    lab.refuses(ErrorKind::UnknownName, "`rot`", |bodies| {
        bodies.add_effect(hand, "rott", [0.0; 4])
    });
    lab.refuses(ErrorKind::NotApplicable, "already", |bodies| {
        bodies.register_effect("poison", rot)
    });
}

#[test]
fn a_broken_effect_faults_and_everything_else_goes_on_exactly() {
    let broken: [(EffectFn, &str); 3] = [
        (
            |step| {
                rot(step);
                panic!("boom")
            },
            "panicked: boom",
        ),
        (|step| step.state()[2] = f64::NAN, "its state became NaN"),
        (
            |step| step.hurt(Harm::new(Layer::Bone, DamageType::Crush, f32::INFINITY)),
            "the amount must be a finite number, not inf",
        ),
    ];
    for (code, problem) in broken {
        let [unbroken, faulty] = [false, true].map(|with_fault| {
            let mut lab = Lab::new();
            let other = lab.bodies.spawn(&lab.classic, BodyDef::new()).unwrap();
            let loose = lab.bodies.spawn_part(&lab.classic, "head", BodyDef::new()).unwrap();
            lab.bodies.destroy(lab.bodies.find_part(other, "heart").unwrap()).unwrap();
            lab.hurt("leg_right", Layer::Circulatory, DamageType::Slash, 9.0);
            lab.bodies.register_effect("broken", code).unwrap();
            for part in [lab.part("torso"), loose].into_iter().filter(|_| with_fault) {
                lab.bodies.add_effect(part, "broken", [0.0; 4]).unwrap();
            }
            lab.wait(7.0);
            (lab.vitals(), lab.bodies.vitals(other).unwrap(), lab.log())
        });
        let (faults, rest): (Vec<_>, Vec<_>) =
            faulty.2.into_iter().partition(|words| words.starts_with("fault"));
        assert_eq!(
            faults,
            ["torso", "head"].map(|part| format!("fault {part}: effect `broken`: {problem}"))
        );
        assert_eq!((faulty.0, faulty.1, rest), unbroken);
    }
}
