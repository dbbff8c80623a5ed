//! The outcomes that the manual promises, each as a trial of a shipped scenario.

use std::collections::BTreeMap;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

/// Runs a trial, whose every `expect` must hold, and returns how often each body died.
fn deaths(name: &str) -> BTreeMap<String, u64> {
    let path = format!("{}/../../scenarios/wounds/{name}.wl", env!("CARGO_MANIFEST_DIR"));
    let run = cargo_bin_cmd!("woundline").args(["trial", &path, "--json"]).assert().success();
    let lines = str::from_utf8(&run.get_output().stdout).unwrap().lines();
    let records = Vec::from_iter(lines.map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(records.iter().any(|record| record["event"] == "expect"), "{name} checks nothing");
    let fates = records.iter().filter(|record| record["event"] == "fates");
    fates
        .map(|fate| (fate["body"].as_str().unwrap().into(), fate["dead"].as_u64().unwrap()))
        .collect()
}

#[test]
fn each_outcome_holds_in_its_share_of_seeds() {
    for name in ["brain", "heart", "level-shot", "scrap", "blast-underfoot"] {
        deaths(name);
    }
}

#[test]
fn head_chest_leg_and_arm_are_each_no_deadlier_than_the_one_before() {
    let [pistol, rifle] = ["pistol-by-part", "rifle-by-part"].map(|name| {
        let deaths = deaths(name);
        ["in_head", "in_chest", "in_leg", "in_arm"].map(|body| deaths[body])
    });
    for deaths in [pistol, rifle] {
        // Of 40 seeds, 3 is one standard error.
        assert!(deaths.is_sorted_by(|before, after| *after <= before + 3), "{deaths:?}");
    }
    assert!(
        pistol.iter().zip(rifle).all(|(pistol, rifle)| *pistol <= rifle + 3),
        "{pistol:?} {rifle:?}"
    );
}

#[test]
fn a_vest_saves_two_thirds_of_those_whom_a_pistol_would_kill() {
    let deaths = deaths("vest");
    assert!(deaths["vested"] * 3 <= deaths["bare"], "{deaths:?}");
}

#[test]
fn the_guides_show_the_examples_that_the_doc_tests_run() {
    for (page, example) in [
        (
            include_str!("../../../docs/shooter.md"),
            include_str!("../../woundline/examples/shooter.rs"),
        ),
        (
            include_str!("../../../docs/own-hits.md"),
            include_str!("../../woundline-body/examples/own_hits.rs"),
        ),
    ] {
        assert!(page.contains(&example[example.find("use ").unwrap()..]), "{example}");
    }
}
