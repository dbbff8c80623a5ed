//! The outcomes that the manual promises, each as a trial of a shipped scenario.

use std::{collections::BTreeMap, fs};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

fn scenario(name: &str) -> String {
    fs::read_to_string(format!("{}/../../scenarios/{name}.wl", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A trial of wounds as it is shipped, and again with cartridges in place of its weapons.
fn with_weapons_and_cartridges(name: &str) -> [String; 2] {
    let text = scenario(&format!("wounds/{name}"));
    let other = text.replace(" pistol\n", " pistol_9mm\n").replace(" rifle\n", " rifle_762\n");
    assert_ne!(text, other);
    [text, other]
}

/// Runs a trial, whose every `expect` must hold, and returns how often each body died.
fn deaths(text: &str) -> BTreeMap<String, u64> {
    let mut command = cargo_bin_cmd!("woundline");
    let run = command.args(["trial", "-", "--json"]).write_stdin(text).assert().success();
    let lines = str::from_utf8(&run.get_output().stdout).unwrap().lines();
    let records = Vec::from_iter(lines.map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(records.iter().any(|record| record["event"] == "expect"), "it checks nothing:\n{text}");
    let fates = records.iter().filter(|record| record["event"] == "fates");
    fates
        .map(|fate| (fate["body"].as_str().unwrap().into(), fate["dead"].as_u64().unwrap()))
        .collect()
}

#[test]
fn each_outcome_holds_in_its_share_of_seeds() {
    for name in ["level-shot", "scrap", "blast-underfoot", "action"] {
        deaths(&scenario(&format!("wounds/{name}")));
    }
    for name in ["breach", "explosives/grenade", "explosives/claymore"] {
        deaths(&scenario(name).replace("map maps/", "map ../../scenarios/maps/"));
    }
    for text in ["brain", "heart"].into_iter().flat_map(with_weapons_and_cartridges) {
        deaths(&text);
    }
}

#[test]
fn head_chest_leg_and_arm_are_each_no_deadlier_than_the_one_before() {
    let [pistols, rifles] = ["pistol-by-part", "rifle-by-part"].map(|name| {
        let all = with_weapons_and_cartridges(name).map(|text| deaths(&text));
        all.map(|deaths| ["in_head", "in_chest", "in_leg", "in_arm"].map(|body| deaths[body]))
    });
    for (pistol, rifle) in pistols.into_iter().zip(rifles) {
        for deaths in [pistol, rifle] {
            // Of 40 seeds, 3 is one standard error.
            assert!(deaths.is_sorted_by(|before, after| *after <= before + 3), "{deaths:?}");
        }
        assert!(
            pistol.iter().zip(rifle).all(|(pistol, rifle)| *pistol <= rifle + 3),
            "{pistol:?} {rifle:?}"
        );
    }
}

#[test]
fn a_vest_saves_two_thirds_of_those_whom_a_pistol_would_kill() {
    for deaths in with_weapons_and_cartridges("vest").map(|text| deaths(&text)) {
        assert!(deaths["vested"] * 3 <= deaths["bare"], "{deaths:?}");
    }
}

#[test]
fn cover_stops_or_passes_each_bullet_as_the_manual_says() {
    deaths(&scenario("weapons/pistol-and-cover"));
    deaths(&scenario("weapons/rays"));
    let deaths = deaths(&scenario("weapons/rifle-and-cover"));
    assert!(deaths["behind_wood"] < deaths["behind_glass"], "{deaths:?}");
}

#[test]
fn nearer_to_a_mine_is_never_safer() {
    let deaths = deaths(&scenario("weapons/mine-by-distance"));
    let outwards = ["buried", "on_it", "at_1", "at_2", "at_3", "at_5", "at_8", "at_14"]
        .map(|body| deaths[body]);
    for (index, nearer) in outwards.iter().enumerate() {
        // Of 40 seeds, 4 is one standard error of a difference.
        assert!(outwards[index..].iter().all(|farther| *farther <= nearer + 4), "{outwards:?}");
    }
}

#[test]
fn the_guides_show_the_examples_that_the_doc_tests_run() {
    for (page, example) in [
        (
            include_str!("../../../docs/shooter.md"),
            include_str!("../../woundline/examples/shooter.rs"),
        ),
        (
            include_str!("../../../docs/weapons.md"),
            include_str!("../../woundline/examples/guns.rs"),
        ),
        (
            include_str!("../../../docs/own-hits.md"),
            include_str!("../../woundline-body/examples/own_hits.rs"),
        ),
    ] {
        assert!(page.contains(&example[example.find("use ").unwrap()..]), "{example}");
    }
}
