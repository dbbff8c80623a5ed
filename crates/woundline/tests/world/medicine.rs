//! Wounds from hits, autopsies, forecasts and drugs.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use woundline::*;

use crate::terminal::Terminal;

fn last(records: &[Value], event: &str) -> Value {
    records.iter().rfind(|record| record["event"] == event).unwrap().clone()
}

#[test]
fn shards_bullets_blast_and_debris_each_leave_wounds_with_their_source() {
    let mut terminal =
        Terminal::new("fill rock 0,0 255,7\nspawn al 50,8\nspawn bo 90,8\nspawn cy 200,8");
    terminal.run("shrapnel_explode 52,8.5\nshrapnel_shot rifle D 90.6,20\nshrapnel_debris 40 1 metal 210,8.5\nwait 5").unwrap();
    for step in 0..40 {
        terminal.run(&format!("move cy {},8\nwait 0.05", 205.0 + 0.25 * f64::from(step))).unwrap();
    }
    let bodies = terminal.world.bodies().unwrap();
    let findings = bodies.bodies().flat_map(|body| bodies.autopsy(body).unwrap().findings);
    let seen: BTreeSet<_> = findings
        .map(|finding| (finding.wound.source.kind.name(), finding.wound.kind.name()))
        .collect();
    for pair in [
        ("shard", "puncture"),
        ("shard", "embedded"),
        ("shard", "stump"),
        ("bullet", "puncture"),
        ("blast", "internal"),
        ("debris", "cut"),
    ] {
        assert!(seen.contains(&pair), "no {pair:?} in {seen:?}");
    }
}

#[test]
fn an_autopsy_names_each_attacker_with_their_blast_and_shard() {
    let records = Terminal::new(
        "fill rock 0,0 255,7\nspawn al 50,8\nspawn bo 150,8\nspawn cy 200,8",
    )
    .run("shrapnel_explode 54,8.5 by bo\nwound al.leg_left arterial by cy\nwait 900\nautopsy al")
    .unwrap();
    let (died, autopsy) = (last(&records, "died"), last(&records, "autopsy"));
    let (attackers, wounds) =
        (autopsy["attackers"].as_array().unwrap(), autopsy["wounds"].as_array().unwrap());
    assert_eq!((&died["by"], &died["t"]), (&attackers[0]["by"], &autopsy["died_s"]));
    assert_eq!(
        attackers.iter().filter_map(|each| each["by"].as_str()).collect::<BTreeSet<_>>(),
        ["bo", "cy"].into()
    );
    assert!(
        (attackers.iter().map(|each| each["share"].as_f64().unwrap()).sum::<f64>() - 1.0).abs()
            < 1e-9
    );
    assert!(wounds.iter().any(|wound| wound["by"] == "bo"
        && wound["weapon"] == "mine"
        && wound["shard"].is_string()));
    assert_eq!(last(&records, "unconscious")["body"], "al");
}

#[test]
fn a_forecast_finds_where_a_treatment_helps_and_changes_nothing() {
    let mut terminal =
        Terminal::new("spawn al\nspawn bo\ndetachbodypart al.leg_left\nwound al.head cut\nwait 20");
    let before = terminal.world.hash();
    let records =
        terminal.run("forecast al tourniquet\nforecast al bandage leg_left transfuse 500").unwrap();
    let cases: Vec<_> = records
        .iter()
        .map(|record| (record["treatment"].clone(), record["death_s"].is_null()))
        .collect();
    let treated = [
        (json!("tourniquet on torso"), true),
        (json!("bandage on torso and 500 mL of blood"), false),
    ];
    assert_eq!([&cases[1], &cases[3]], treated.each_ref());
    assert_eq!((&cases[0], terminal.world.hash()), (&(Value::Null, false), before));
}

#[test]
fn the_name_of_a_lost_part_reaches_its_stump() {
    Terminal::new(
        "spawn al\ndestroybodypart leg_left\ntreat leg_left tourniquet\nexpect al bleeding_ml_per_min = 0\n\
         treat al.leg_left tourniquet off\nexpect al.torso bleeding_ml_per_min = 720\n\
         attachbodypart human.prosthetic_leg_left torso\nexpect al wound_count = 0",
    );
}

#[test]
fn a_drug_is_data() {
    let settings =
        Settings::from_toml("drugs.clotter = { duration_s = 600, clotting = 9 }").unwrap();
    let mut terminal = Terminal::new("");
    terminal.world = World::new(&settings).unwrap();
    terminal
        .run(
            "spawn al\nwound arm_left cut\ntreat al clotter\nwait 30\nexpect al bleeding_parts = 0",
        )
        .unwrap();
    assert!(
        Settings::from_toml("drugs.cpr.duration_s = 1")
            .unwrap_err()
            .message()
            .contains("name of a treatment")
    );
}
