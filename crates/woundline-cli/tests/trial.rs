//! `woundline trial`, as a user calls it.

use std::{fs, path::Path};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

/// A scene whose outcome rests on chance: shards reach `a` in some seeds only.
const MINE: &str = "map 96 48\nfill rock 0,0 95,7\nspawn a 70,8\nspawn n 2,8\n";
const BLAST: &str = "shrapnel_debris 3 40 metal 66,12\nwait 2\n";

#[derive(Debug, PartialEq)]
struct Finished {
    status: i32,
    out: String,
    err: String,
}

impl Finished {
    fn records(&self, event: &str) -> Vec<Value> {
        let all = self.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        all.filter(|record| record["event"] == event).collect()
    }
}

/// Runs a command line in a folder, with the scenario on standard input.
fn woundline_in(folder: &Path, arguments: &str, scenario: &str) -> Finished {
    let mut command = cargo_bin_cmd!("woundline");
    command.current_dir(folder).args(arguments.split(' ')).arg("-").write_stdin(scenario);
    let (output, text) = (command.output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    let status = output.status.code().unwrap();
    Finished { status, out: text(output.stdout), err: text(output.stderr) }
}

fn woundline(arguments: &str, scenario: &str) -> Finished {
    woundline_in(tempfile::tempdir().unwrap().path(), arguments, scenario)
}

/// The seeds from 1 to 10 in which `run` finds that the scenario's `expect` fails.
fn missed_by_run(scenario: &str) -> Vec<u64> {
    let misses = |seed: &u64| woundline(&format!("run --seed {seed}"), scenario).status == 1;
    let missed = Vec::from_iter((1..=10).filter(misses));
    assert!((1..10).contains(&missed.len()), "the scene must rest on chance: {missed:?}");
    missed
}

#[test]
fn each_seed_is_the_run_with_that_seed_on_any_number_of_threads() {
    let scenario = format!("{MINE}{BLAST}expect a damage = 0");
    let (missed, trial) =
        (missed_by_run(&scenario), woundline("trial --seeds 10 --json", &scenario));
    assert_eq!((trial.status, &trial.records("expect")[0]["missed_seeds"]), (1, &json!(missed)));
    assert_eq!(trial.records("fates")[0]["unhurt"], 10 - missed.len());
    assert!(trial.err.contains("line 7") && trial.err.contains("in every seed"), "{}", trial.err);
    for flags in ["--threads 1", "--threads 7 --scalar"] {
        assert_eq!(woundline(&format!("trial --seeds 10 --json {flags}"), &scenario), trial);
    }
}

#[test]
fn a_share_is_met_exactly_at_its_percentage_and_never_fails_a_run() {
    let scenario = format!("{MINE}{BLAST}expect a damage = 0");
    let missed = missed_by_run(&scenario);
    let percent = 100 - 10 * missed.len();
    assert_eq!(woundline("trial --seeds 10", &format!("{scenario} in {percent}%")).status, 0);
    assert_eq!(woundline("trial --seeds 10", &format!("{scenario} in {percent}.1%")).status, 1);

    let run =
        woundline(&format!("run --json --seed {}", missed[0]), &format!("{scenario} in 100%"));
    let record = &run.records("expect")[0];
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    assert_eq!((&record["passed"], &record["required_percent"]), (&json!(false), &json!(100.0)));
}

#[test]
fn fates_have_their_cause_killer_and_times() {
    let scenario = "spawn safe\nspawn cut\nspawn choked\nspawn bled\nspawn n\n\
                    wound cut.arm_left cut 1\nbleed bled.torso 6000 by n\nair choked 4\n\
                    wait 145\nair choked room\nwait 400\nexpect choked conscious = true\n\
                    despawn n\ndespawn bled";
    let (trial, run) =
        (woundline("trial --seeds 3 --json", scenario), woundline("run --json", scenario));
    assert_eq!(trial.status, 0, "{}", trial.err);
    let fates = trial.records("fates");
    let counts =
        |of: &Value| json!([of["body"], of["unhurt"], of["wounded"], of["down"], of["dead"]]);
    assert_eq!(
        Value::from_iter(fates.iter().map(counts)),
        json!([
            ["safe", 3, 0, 0, 0],
            ["cut", 0, 3, 0, 0],
            ["choked", 0, 0, 3, 0],
            ["bled", 0, 0, 0, 3],
            ["n", 3, 0, 0, 0]
        ])
    );
    let (death, died) = (&fates[3]["deaths"][0], &run.records("died")[0]);
    assert_eq!((&death["cause"], &death["killer"]), (&json!("blood_loss"), &json!("n")));
    let seconds = |value: &Value| value.as_f64().unwrap();
    assert!((seconds(&death["median_death_s"]) - seconds(&died["t"])).abs() < 0.02);
    assert!(seconds(&death["median_down_s"]) < seconds(&death["median_death_s"]));
    assert!(woundline("trial --seeds 1", scenario).out.contains("dead: blood loss, by n"));
}

#[test]
fn the_seed_overrides_that_of_the_settings_and_of_a_saved_world() {
    let folder = tempfile::tempdir().unwrap();
    let here = |arguments: &str, scenario: &str| woundline_in(folder.path(), arguments, scenario);
    fs::write(folder.path().join("seeded.toml"), "world.seed = 99").unwrap();
    assert_eq!(here("run --seed 99", &format!("{MINE}save scene.save")).status, 0);

    let plain = here("trial --seeds 10 --json", &format!("{MINE}{BLAST}"));
    assert!((1..10).contains(&plain.records("fates")[0]["wounded"].as_u64().unwrap()));
    assert_eq!(
        here("trial --seeds 10 --json --config seeded.toml", &format!("{MINE}{BLAST}")),
        plain
    );
    assert_eq!(here("trial --seeds 10 --json", &format!("load scene.save\n{BLAST}")), plain);
}

#[test]
fn a_save_writes_no_file_and_each_seed_loads_its_own() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.save"), "the user's").unwrap();
    let detour = "save mine.save\nsave other.save\nkill a\nwait 5\nload mine.save";
    let trial =
        woundline_in(folder.path(), "trial --json --threads 4", &format!("{MINE}{BLAST}{detour}"));
    assert_eq!(trial, woundline("trial --json", &format!("{MINE}{BLAST}")));
    assert_eq!(trial.records("fates")[0]["seeds"], 40);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("mine.save")).unwrap(), "the user's");
}

#[test]
fn an_error_names_the_lowest_seed_that_has_it_and_its_line() {
    // A suture is refused in the seeds in which no shard hits that arm.
    let scenario =
        format!("{MINE}shrapnel_debris 12 40 metal 66,12\nwait 2\ntreat a.arm_left suture");
    let fails = |seed: &u64| woundline(&format!("run --seed {seed}"), &scenario).status == 2;
    let seed = (1..=40).find(fails).unwrap();
    let trial = woundline("trial --threads 8", &scenario);
    assert_eq!((trial.status, trial.out.as_str()), (2, ""));
    assert!(trial.err.contains(&format!("with seed {seed},")), "{}", trial.err);
    assert!(trial.err.contains("line 7") && trial.err.contains("no open wound"), "{}", trial.err);
    assert_eq!(woundline("trial --seeds 0", "").status, 2);
}

#[test]
fn particles_are_there_if_an_expect_reads_them() {
    let scenario =
        format!("{MINE}shrapnel_explode mine 40,8.5\nwait 0.1\nexpect world particles > 0");
    assert_eq!(woundline("trial --seeds 2", &scenario).status, 0);
}

#[test]
fn a_spawned_part_keeps_its_name_in_another_process() {
    let folder = tempfile::tempdir().unwrap();
    let look = "examine spare\nexamine spare.hand_left\nexamine a.arm_left\nexamine b.leg_left\n\
                expect a.cane state = gone\n";
    let scene = "spawnpart spare human.arm_left 5,5\nattachbodypart human.hand_left spare\n\
                 detachbodypart spare.hand_left\nspawn a\nspawn b\ndetachbodypart a.arm_left\n\
                 detachbodypart b.leg_left\ndespawn b\nrename a.leg_left cane\ndestroybodypart a.cane\n";
    let before = woundline_in(folder.path(), "run --json", &format!("{scene}{look}save s.save"));
    let after = woundline_in(folder.path(), "run --json", &format!("load s.save\n{look}"));
    assert_eq!((before.status, after.status), (0, 0), "{}{}", before.err, after.err);
    assert_eq!(after.records("body")[0]["part_details"][0]["part"], "arm_left");
    for event in ["body", "part", "expect"] {
        assert_eq!(after.records(event), before.records(event));
    }
}
