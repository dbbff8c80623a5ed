use woundline_body::{WoundKind::*, *};

use crate::lab::Lab;

fn kinds(lab: &Lab, part: &str) -> Vec<WoundKind> {
    lab.wounds(part).iter().map(|wound| wound.kind).collect()
}

#[test]
fn a_blow_opens_wounds_by_its_type_and_depth() {
    for (part, layer, damage, amount, expected) in [
        ("leg_left", Layer::Muscle, DamageType::Slash, 10.0, &[Cut][..]),
        ("leg_left", Layer::Muscle, DamageType::Puncture, 10.0, &[Puncture]),
        ("leg_left", Layer::Circulatory, DamageType::Slash, 60.0, &[Cut, Arterial]),
        ("leg_left", Layer::Muscle, DamageType::Crush, 10.0, &[Internal]),
        ("leg_left", Layer::Muscle, DamageType::Crush, 1.0, &[]),
        ("leg_left", Layer::Muscle, DamageType::Heat, 10.0, &[Burn]),
        ("leg_left", Layer::Bone, DamageType::Crush, 45.0, &[Fracture]),
        ("leg_left", Layer::Nerve, DamageType::Toxic, 10.0, &[]),
        ("lung_left", Layer::Organ, DamageType::Puncture, 10.0, &[Internal]),
    ] {
        let mut lab = Lab::human();
        lab.hurt(part, layer, damage, amount);
        assert_eq!(kinds(&lab, part), expected, "{amount} {damage} to {layer}");
    }
}

#[test]
fn a_rate_follows_the_pressure_and_only_a_weak_flow_clots() {
    let mut lab = Lab::human();
    lab.wound("leg_left", Arterial, 0);
    lab.wound("arm_left", Cut, 0);
    lab.wait(200.0);
    let (artery, pressure) = (lab.wounds("leg_left")[0], lab.vitals().mean_pressure.unwrap());
    assert!(pressure < 45.0 && (artery.bleeding_ml_per_min - 900.0 * pressure / 90.0).abs() < 1e-9);
    lab.wait(70.0);
    assert!((240.0..270.0).contains(&lab.time_of("stopped bleeding arm_left")));
}

#[test]
fn wounds_leave_with_their_part_and_a_stump_takes_their_place() {
    let mut lab = Lab::human();
    let arm = lab.part("arm_left");
    lab.wound("arm_left", Cut, 7);
    lab.bodies.sever(arm).unwrap();
    lab.wait(10.0);
    let [stump] = lab.wounds("torso")[..] else { panic!() };
    assert_eq!(
        (stump.stump_of.unwrap().as_str(), stump.lost_ml),
        ("arm_left", lab.vitals().blood_lost_ml)
    );
    let carried: Vec<_> = lab
        .bodies
        .wounds(arm)
        .unwrap()
        .map(|wound| (wound.kind, wound.bleeding_ml_per_min))
        .collect();
    assert_eq!(carried, [(Cut, 0.0), (Stump, 0.0)]);
}

#[test]
fn a_full_list_merges_and_keeps_each_rate_and_attacker() {
    let mut lab = Lab::human();
    (0..90).for_each(|blow| lab.wound("torso", Cut, 1 + blow % 9 / 2));
    let wounds = lab.wounds("torso");
    assert!(wounds.len() < 9, "{wounds:?}");
    for (attacker, blows) in [(1, 20.0), (4, 20.0), (5, 10.0)] {
        let theirs = wounds.iter().filter(|wound| wound.source.instigator == attacker);
        assert_eq!(theirs.map(|wound| wound.bleeding_ml_per_min).sum::<f64>(), blows * 20.0);
    }
}

#[test]
fn a_full_pool_merges_what_it_can_and_counts_the_rest() {
    let mut lab =
        Lab::with(Settings::from_toml("bodies.wound_capacity = 1").unwrap(), BodyDef::new());
    lab.body = lab.bodies.spawn(&Anatomy::preset("human").unwrap(), BodyDef::new()).unwrap();
    for (part, attacker) in [("torso", 1), ("torso", 2), ("head", 1)] {
        lab.wound(part, Cut, attacker);
    }
    assert_eq!((lab.vitals().bleeding_ml_per_min, lab.bodies.wound_counts().refused), (40.0, 1));
    let head = lab.part("head");
    lab.refuses(ErrorKind::Limit, "bodies.wound_capacity", |bodies| {
        bodies.set_bleed(head, 1.0, Source::default())
    });
}

#[test]
fn a_fixed_bleed_keeps_its_rate_in_either_preset_until_it_is_ended() {
    for mut lab in [Lab::human(), Lab::new()] {
        lab.bleed("arm_left", 900.0, 0);
        lab.bleed("arm_left", 60.0, 0);
        lab.wait(1200.0);
        lab.bleed("arm_left", 0.0, 0);
        lab.wait(60.0);
        assert!((lab.vitals().blood_lost_ml - 1200.0).abs() < 1e-6, "{:?}", lab.vitals());
    }
}

#[test]
fn walking_grip_and_sight_follow_the_parts() {
    let abilities = |harm: fn(&mut Lab)| {
        let mut lab = Lab::human();
        harm(&mut lab);
        [lab.vitals().walking_speed, lab.vitals().grip, lab.vitals().sight]
    };
    assert_eq!(abilities(|_| ()), [1.0; 3]);
    assert_eq!(abilities(|lab| lab.bodies.sever(lab.part("leg_left")).unwrap()), [0.5, 1.0, 1.0]);
    assert_eq!(
        abilities(|lab| _ = lab.hurt("arm_left", Layer::Muscle, DamageType::Rad, 1e3))
            .map(|each| (each * 100.0).round()),
        [100.0, 75.0, 100.0]
    );
    assert_eq!(
        abilities(|lab| lab.bodies.destroy(lab.part("eye_right")).unwrap()),
        [1.0, 1.0, 0.5]
    );
    assert_eq!(abilities(|lab| lab.bodies.kill(lab.body).unwrap()), [0.0; 3]);
}

#[test]
fn great_pain_knocks_a_body_out_only_for_a_while() {
    let mut lab = Lab::human();
    lab.bodies.add_wound(lab.part("torso"), Burn, Some(500.0), Source::default()).unwrap();
    lab.wait(120.0);
    assert!(
        lab.time_of("lost consciousness") == 0.1 && lab.time_of("regained consciousness") > 20.0
    );
}

#[test]
fn a_part_can_hold_every_type_of_damage_on_every_layer() {
    let mut lab = Lab::new();
    let (heart, pairs) = (
        lab.part("heart"),
        Layer::ALL.iter().flat_map(|layer| DamageType::ALL.iter().map(|kind| (*layer, *kind))),
    );
    let taken: Vec<f32> =
        pairs.clone().map(|(layer, kind)| lab.hurt("heart", layer, kind, 1.0)).collect();
    assert_eq!(
        pairs
            .map(|(layer, kind)| lab.bodies.damage(heart, layer, kind).unwrap())
            .collect::<Vec<f32>>(),
        taken
    );
}
