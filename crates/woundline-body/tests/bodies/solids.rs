//! The solid anatomy in a creature's file.

use woundline_body::*;

use crate::lab::{Lab, pistol};

#[test]
fn every_organ_of_the_human_has_its_place() {
    let human = Anatomy::preset("human").unwrap();
    let count = |kind| human.solids().filter(|solid| solid.kind == kind).count();
    assert_eq!([SolidKind::Organ, SolidKind::Artery, SolidKind::Spine].map(count), [6, 11, 2]);
}

#[test]
fn bad_anatomy_is_refused_at_its_line() {
    let sphere = "shape.sphere = { centre = [0, 1.2, 0], radius = 0.01 }";
    for (line, words) in [
        (
            "solids.heart.shape.sphere = { centre = [0.3, 1.3, 0], radius = 0.05 }".into(),
            "outside its part, `torso`",
        ),
        (
            "solids.head.shape.sphere = { centre = [0, 1.66, 0], radius = 0.03 }".into(),
            "`solids.brain` outside it",
        ),
        ("solids.heart.shape.sphere = { centre = [0, 1.3, 0], radius = 0 }".into(), "radius"),
        (
            "solids.heart.shape.capsule = { from = [0, 1.3, 0], to = [0, 1.2, 0] }".into(),
            "`radius` or `radii`",
        ),
        (format!("solids.hart.{sphere}"), "heart"),
        (
            format!("structures.x = {{ kind = 'bone', in = 'head', {sphere} }}"),
            "outside its part, `head`",
        ),
        (format!("structures.x = {{ kind = 'bone', in = 'heart', {sphere} }}"), "names an organ"),
        (
            format!("structures.x = {{ kind = 'bone', in = 'torso', deep = true, {sphere} }}"),
            "no effect",
        ),
        (
            format!(
                "structures.x = {{ kind = 'spine', in = 'torso', paralyses = ['tail'], {sphere} }}"
            ),
            "tail",
        ),
    ] {
        let error = Anatomy::from_toml(format!("extends = 'human'\n{line}")).unwrap_err();
        assert!(error.message().contains(words), "{error}");
        assert_eq!(error.location().map(|at| at.line), Some(2), "{error}");
    }
}

#[test]
fn a_part_with_only_an_outline_gets_a_solid_from_it() {
    let mut lab = Lab::human_with(
        "parts.tail = { on = 'torso', volume_ml = 900, layers = ['muscle', 'circulatory'] }
         rig.tail.shape.capsule = { from = [0.5, 1], to = [1.5, 1], radius = 0.1 }",
        10.0,
    );
    let track = lab.strike_through("tail", pistol(), [0.45, 0.45]);
    assert!(track.exit && (track.length_m - 0.09).abs() < 1e-3, "{track:?}");
}

#[test]
fn an_override_of_an_older_key_keeps_its_effect() {
    let crosses = |changes: &str, point| {
        Lab::human_with(changes, 10.0).strike_through("torso", pistol(), point).path
    };
    let (belly, heart) = ([0.0, 1.0], [-0.02, 1.28]);
    assert!(crosses("", heart).contains("heart") && !crosses("", belly).contains("heart"));
    assert!(!crosses("rig.heart.reach = 0", heart).contains("heart"));
    let certain = "rig = { heart.reach = 1, lung_left.reach = 0, lung_right.reach = 0 }";
    assert!(crosses(certain, belly).contains("heart"));
    assert!(!crosses("wounds.artery_chance = 0", [-0.014, 1.2]).contains("aorta"));
}
