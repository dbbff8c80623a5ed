//! Armour on bodies alone.

use woundline_body::*;

use crate::lab::{Lab, pistol, rifle};

fn wearing(armour: &str) -> Lab {
    let mut lab = Lab::human();
    lab.bodies.wear(lab.body, armour).unwrap();
    lab
}

#[test]
fn a_vest_stops_pistols_and_a_plate_stops_rifles_from_the_front_and_back() {
    let stops = |armour: &str, blow: Blow| {
        [Side::Front, Side::Back, Side::Left].map(|side| {
            let lab = wearing(armour);
            let track = lab.bodies.trace(lab.part("heart"), blow, Aim::side(side)).unwrap();
            assert_eq!(track.stopped_by.is_some(), !track.path.contains("heart"), "{track:?}");
            track.stopped_by.is_some_and(|name| name == armour)
        })
    };
    assert_eq!(stops("vest", pistol()), [true; 3]);
    assert_eq!(stops("vest", Blow::fragment(1.0, 6.0, 1000.0)), [true; 3]);
    assert_eq!(stops("vest", rifle()), [false; 3]);
    assert_eq!(stops("plate", rifle()), [true, true, false]);
}

#[test]
fn what_armour_stops_bruises_and_wears_it_out() {
    let mut lab = wearing("vest");
    let mut stopped = 0;
    while lab.strike_through("torso", pistol(), [0.1, 1.1]).stopped_by.is_some() {
        assert!(lab.wounds("torso").iter().all(|wound| wound.kind != WoundKind::Puncture));
        stopped += 1;
    }
    assert!(
        stopped == 20 && lab.log().contains(&"internal torso".into()),
        "{stopped} {:?}",
        lab.log()
    );
    lab.time_of("vest worn_out");
    assert_eq!(lab.bodies.armour(lab.part("torso")).unwrap(), None);
}

#[test]
fn a_helmet_leaves_the_jaw_bare() {
    let mut lab = wearing("helmet");
    let stopped =
        [1.72, 1.56].map(|y| lab.strike_through("head", pistol(), [0.03, y]).stopped_by.is_some());
    assert_eq!(stopped, [true, false]);
}

#[test]
fn rated_armour_does_little_against_blast_and_a_divisor_divides() {
    let mut lab = wearing("vest");
    let blast =
        lab.bodies.strike(lab.part("torso"), Blow::new(BlowKind::Blast, 10.0, 0.0), Aim::default());
    assert!((blast.unwrap().absorbed - 1.0).abs() < 1e-4);

    let settings = Settings::from_toml("armour.vest.divisor = 5").unwrap();
    let mut lab = Lab::with(settings, BodyDef::new());
    lab.bodies.wear(lab.body, "vest").unwrap();
    let track = lab.strike_through("torso", Blow::new(BlowKind::Blade, 10.0, 0.1), [0.0, 1.2]);
    assert_eq!((track.absorbed, track.stopped_by), (8.0, None));
}

#[test]
fn armour_drops_from_a_severed_part() {
    let mut lab = wearing("helmet");
    lab.bodies.sever(lab.part("head")).unwrap();
    lab.time_of("helmet dropped");
    let body = lab.body;
    lab.refuses(ErrorKind::NotApplicable, "no such part", |bodies| bodies.wear(body, "helmet"));
}
