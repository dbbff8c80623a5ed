//! Where a blow goes decides what it does.

use proptest::prelude::*;
use woundline_body::*;

use crate::lab::{Lab, pistol, rifle};

const THIGH: [f32; 2] = [-0.15, 0.6];

fn kinds(lab: &Lab, part: &str) -> Vec<WoundKind> {
    lab.wounds(part).iter().map(|wound| wound.kind).collect()
}

#[test]
fn a_line_from_the_side_crosses_an_arm_the_chest_and_its_organs_in_order() {
    let mut lab = Lab::human();
    let aim = Aim::line([-0.24, 1.3, -0.03], [1.0, 0.0, 0.0]);
    let track = lab.bodies.strike(lab.part("arm_left"), rifle(), aim).unwrap();
    let order = ["arm_left", "torso", "lung_left", "heart", "lung_right", "arm_right"];
    assert_eq!(Vec::from_iter(track.path.iter().filter(|name| order.contains(name))), order);
    assert!(track.exit && (100.0..800.0).contains(&track.exit_speed_mps), "{track:?}");
    let joules = 0.0095 * 800.0 * 800.0 / 2.0;
    assert!((track.energy_j + track.exit_energy_j - joules).abs() < 0.1, "{track:?}");
    assert_eq!(lab.log()[0], format!("track {}", track.path));
}

#[test]
fn the_autopsy_tells_a_track_in_words() {
    let mut lab = Lab::human();
    let aim = Aim::line([-0.24, 1.385, 0.03], [1.0, 0.0, 0.0]);
    lab.bodies.strike(lab.part("arm_left"), Blow::bullet(8.0, 9.0, 125.0), aim).unwrap();
    let text = lab.bodies.autopsy(lab.body).unwrap().tracks[0].to_string();
    assert!(text.starts_with("entered the left arm, entered the torso"), "{text}");
    assert!(text.contains("a rib, crossed the left lung") && text.ends_with("lodged"), "{text}");
}

#[test]
fn a_missile_leaves_an_entry_and_either_an_exit_or_itself() {
    let mut lab = Lab::human();
    assert!(lab.strike_through("leg_left", pistol(), THIGH).exit);
    let [entry, exit] = lab.wounds("leg_left")[..] else { panic!("{:?}", lab.log()) };
    let ([x, y, front], [.., back]) = (entry.place.unwrap(), exit.place.unwrap());
    assert!([x, y] == THIGH && front < -0.04 && back > 0.04, "{entry:?} {exit:?}");
    assert!(!entry.exit && exit.exit && exit.size > entry.size);

    let track = lab.strike_through("leg_right", Blow::fragment(0.375, 4.5, 150.0), [0.15, 0.6]);
    assert!(!track.exit && (0.04..0.09).contains(&track.length_m), "{track:?}");
    assert_eq!(kinds(&lab, "leg_right"), [WoundKind::Puncture, WoundKind::Embedded]);
}

#[test]
fn entry_wounds_never_merge_with_exit_wounds() {
    let mut lab = Lab::human();
    (0..5).for_each(|_| _ = lab.strike_through("leg_left", pistol(), THIGH));
    let count = |exit| {
        lab.wounds("leg_left")
            .iter()
            .filter(|wound| wound.exit == exit)
            .map(|wound| wound.count)
            .sum::<u32>()
    };
    assert_eq!([false, true].map(count), [5, 5]);
}

#[test]
fn the_skull_turns_a_knife_and_passes_on_a_club() {
    let downs = |name: &str| {
        let mut lab = Lab::human();
        lab.strike_through("head", lab.bodies.settings().blow(name).unwrap(), [0.0, 1.7]);
        lab.wait(1.0);
        lab.vitals().downed
    };
    assert_eq!(["knife", "club", "fall"].map(downs), [false, true, true]);
}

#[test]
fn a_slow_missile_stops_at_the_skin() {
    let mut lab = Lab::human();
    let track = lab.strike_through("torso", Blow::fragment(0.375, 4.5, 60.0), [-0.02, 1.28]);
    assert_eq!((track.path.to_string().as_str(), track.length_m), ("torso", 0.0));
    assert!(!kinds(&lab, "torso").contains(&WoundKind::Puncture));
}

#[test]
fn crossing_each_structure_does_what_its_kind_says() {
    use WoundKind::*;
    for (structure, part, kind) in [
        ("skull", "head", Fracture),
        ("ribs", "torso", Fracture),
        ("pelvis", "torso", Fracture),
        ("leg_bone_left", "leg_left", Fracture),
        ("subclavian_left", "torso", Arterial),
        ("iliac_right", "torso", Arterial),
        ("aorta", "torso", Arterial),
        ("carotid_right", "head", Arterial),
        ("brachial_left", "arm_left", Arterial),
        ("femoral_right", "leg_right", Arterial),
        ("liver", "torso", Internal),
        ("gut", "torso", Internal),
        ("kidneys", "torso", Internal),
    ] {
        let mut lab = Lab::human();
        let aim = Aim::default().at_structure(structure);
        let track = lab.bodies.strike(lab.part("torso"), rifle(), aim).unwrap();
        assert!(track.path.contains(structure), "{structure}: {track:?}");
        let is_it = |wound: &WoundInfo| {
            wound.kind == kind && wound.structure.is_some_and(|name| name == structure)
        };
        assert!(lab.wounds(part).iter().any(is_it), "{structure}: {:?}", lab.wounds(part));
    }
}

#[test]
fn a_bullet_breaks_a_hand_or_a_foot_and_leaves_it_on() {
    for (part, blow) in
        ["hand_left", "foot_left"].into_iter().flat_map(|part| [(part, pistol()), (part, rifle())])
    {
        let mut lab = Lab::human();
        let aim = Aim::default().at_structure(&part.replace('_', "_bone_"));
        lab.bodies.strike(lab.part(part), blow, aim).unwrap();
        assert!(kinds(&lab, part).contains(&WoundKind::Fracture), "{part}");
    }
}

#[test]
fn a_cut_spine_paralyses_what_is_below_and_in_the_neck_stops_the_breath() {
    let from_behind = |part: &str, y: f32| {
        let mut lab = Lab::human();
        let aim = Aim::line([0.0, y, 0.0], [0.0, 0.0, -1.0]);
        lab.bodies.strike(lab.part(part), Blow::new(BlowKind::Blade, 8.0, 0.16), aim).unwrap();
        lab.wait(5.0);
        lab.vitals()
    };
    let back = from_behind("torso", 1.42);
    assert!(back.walking_speed == 0.0 && back.grip > 0.5 && !back.downed, "{back:?}");
    let neck = from_behind("head", 1.57);
    assert!(neck.grip == 0.0 && neck.downed && neck.breath_rate == Some(0.0), "{neck:?}");
}

#[test]
fn a_fast_bullet_tears_an_artery_that_a_slow_one_passes() {
    let opens = |blow| {
        Lab::human().strike_through("leg_left", blow, [-0.055, 0.6]).path.contains("femoral_left")
    };
    assert!(opens(rifle()) && !opens(pistol()));
}

#[test]
fn each_kind_of_blow_leaves_its_own_wounds() {
    use WoundKind::*;
    for (name, wanted) in [
        ("knife", &[Cut][..]),
        ("axe", &[Cut, Fracture]),
        ("club", &[Internal, Fracture]),
        ("bite", &[Puncture, Internal]),
        ("fall", &[Internal, Fracture]),
    ] {
        let mut lab = Lab::human();
        let blow = lab.bodies.settings().blow(name).unwrap();
        let x = if wanted.contains(&Fracture) { -0.108 } else { THIGH[0] };
        lab.strike_through("leg_left", blow, [x, 0.3]);
        assert_eq!(kinds(&lab, "leg_left"), wanted, "{name}");
        assert!(lab.wounds("leg_left").iter().all(|wound| wound.source.weapon == name));
    }
}

#[test]
fn a_short_drop_is_harmless_and_a_long_one_breaks_a_leg() {
    let lands = |speed_mps| {
        let mut lab = Lab::human();
        lab.bodies
            .strike(
                lab.part("foot_left"),
                Blow::fall(35.0, speed_mps),
                Aim::line([-0.11, 0.0, 0.0], [0.0, 1.0, 0.0]),
            )
            .unwrap();
        (lab.vitals().damage > 0.0, kinds(&lab, "leg_left").contains(&WoundKind::Fracture))
    };
    assert_eq!([lands(5.0), lands(12.0)], [(false, false), (true, true)]);
}

#[test]
fn blast_harms_a_part_by_its_area_and_its_nearness() {
    let damage = |part: &str, distance_m: f32| {
        let mut lab = Lab::human();
        let (part, blast) =
            (lab.part(part), Blow::new(BlowKind::Blast, 1.0, 0.0).distance_m(distance_m));
        lab.bodies.strike(part, blast, Aim::default()).unwrap();
        lab.bodies.part(part).unwrap().damage
    };
    assert!(damage("torso", 3.0) > 10.0 * damage("hand_left", 3.0));
    assert!(damage("foot_left", 0.05) > 10.0 * damage("foot_left", 3.0));
}

#[test]
fn a_line_that_misses_takes_the_nearest_one_and_bad_figures_change_nothing() {
    let mut lab = Lab::human();
    let track = lab.strike_through("head", pistol(), [5.0, 1.66]);
    assert!(track.length_m > 0.0 && (0.07..0.082).contains(&track.entry[0]), "{track:?}");

    let torso = lab.part("torso");
    for (blow, aim, words) in [
        (pistol(), Aim::line([0.0; 3], [0.0; 3]), "direction must not be zero"),
        (pistol(), Aim::line([1e9; 3], [1.0; 3]), "point"),
        (Blow::bullet(-8.0, 9.0, 300.0), Aim::default(), "mass"),
        (Blow::bullet(8.0, 9.0, 1e9), Aim::default(), "speed"),
        (Blow::new(BlowKind::Club, 5.0, -1.0), Aim::default(), "depth"),
        (Blow::fall(70.0, -9.0), Aim::default(), "speed"),
        (pistol().heat(2.0), Aim::default(), "heat"),
    ] {
        lab.refuses(ErrorKind::OutOfRange, words, |bodies| bodies.strike(torso, blow, aim));
    }
    let aim = Aim::default().at_structure("spleen");
    lab.refuses(ErrorKind::UnknownName, "spleen", |bodies| bodies.strike(torso, pistol(), aim));
}

#[test]
fn a_corpse_gives_up_its_wounds_to_the_living() {
    let settings = Settings::from_toml("bodies.wound_capacity = 64").unwrap();
    let (mut bodies, human) = (Bodies::new(&settings).unwrap(), Anatomy::preset("human").unwrap());
    for _ in 0..20 {
        let body = bodies.spawn(&human, BodyDef::new()).unwrap();
        for part in ["leg_left", "leg_right", "arm_left", "torso"] {
            let part = bodies.find_part(body, part).unwrap();
            bodies.strike(part, pistol().source(Source::direct(7, 0)), Aim::default()).unwrap();
            assert!(bodies.wounds(part).unwrap().any(|wound| wound.kind == WoundKind::Puncture));
        }
        bodies.step();
        bodies.kill(body).unwrap();
    }
    assert!(
        !bodies.events().iter().any(|event| matches!(event.kind, BodyEvent::WoundRefused { .. }))
    );
    assert_eq!(bodies.autopsy(bodies.bodies().last().unwrap()).unwrap().attackers[0].instigator, 7);
}

#[test]
fn a_pool_that_the_living_fill_raises_an_event() {
    let mut lab =
        Lab::with(Settings::from_toml("bodies.wound_capacity = 2").unwrap(), BodyDef::new());
    lab.body = lab.bodies.spawn(&Anatomy::preset("human").unwrap(), BodyDef::new()).unwrap();
    for part in ["head", "torso", "leg_left"] {
        lab.wound(part, WoundKind::Cut, 1);
    }
    assert_eq!(lab.log().last().unwrap(), "refused cut leg_left");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_trace_changes_nothing_foretells_the_strike_and_loses_no_energy(
        part in 0..16_usize,
        point in proptest::array::uniform3(-0.5..2.0_f32),
        direction in proptest::array::uniform3(-1.0..1.0_f32),
        speed in 0.0..1500.0_f32,
        armour in proptest::sample::select(&["boots", "helmet", "vest", "plate"]),
    ) {
        let mut lab = Lab::human();
        lab.bodies.wear(lab.body, armour).unwrap();
        let part = lab.bodies.parts(lab.body).unwrap().nth(part).unwrap();
        let (blow, aim, before) = (Blow::bullet(8.0, 9.0, speed), Aim::line(point, direction), lab.bodies.hash());
        let traced = lab.bodies.trace(part, blow, aim).unwrap();
        prop_assert_eq!(lab.bodies.hash(), before);
        prop_assert_eq!(&lab.bodies.strike(part, blow, aim).unwrap(), &traced);
        let joules = traced.energy_j + traced.exit_energy_j + traced.absorbed * 50.0;
        prop_assert!((joules - blow.points() * 50.0).abs() < 0.1, "{:?}", traced);
    }
}
