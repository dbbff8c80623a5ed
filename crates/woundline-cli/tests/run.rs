//! `woundline run`, as a user calls it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let output =
        cargo_bin_cmd!("woundline").arg("run").args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn here(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

fn scenarios_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| if path.is_dir() { scenarios_in(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "wl")).collect()
}

fn json_lines(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn minefield_hash(flags: &[&str]) -> Value {
    let result =
        run(&[&[here("../../scenarios/minefield.wl").as_str(), "--json"], flags].concat(), "");
    let end = json_lines(&result).pop().unwrap();
    assert_eq!((result.status, end["event"].as_str()), (0, Some("end")), "{}", result.err);
    end["hash"].clone()
}

#[test]
fn every_shipped_scenario_meets_its_expectations_at_several_tick_rates() {
    let scenarios = scenarios_in(Path::new(&here("../../scenarios")));
    assert!(scenarios.len() >= 10);
    for scenario in scenarios {
        // Weeks are simulated at one tick a second.
        let long = scenario.parent().unwrap().ends_with("long");
        let settings = if long { "bodies.metabolic_rate = 1" } else { "" };
        for rate in if long { &["1"][..] } else { &["30", "60", "64"] } {
            let result = run(
                &[scenario.to_str().unwrap(), "--json", "--tick-rate", rate, "--config", "-"],
                settings,
            );
            assert_eq!(result.status, 0, "{} at {rate} Hz: {}", scenario.display(), result.err);
            // That one only sets a scene, which the sandbox's tests check.
            assert!(
                scenario.ends_with("sandbox.wl")
                    || json_lines(&result).iter().any(|line| line["event"] == "expect"),
                "{} checks nothing",
                scenario.display()
            );
        }
    }
}

#[test]
fn only_the_seed_the_rate_and_the_settings_change_the_hash() {
    let plain = minefield_hash(&[]);
    assert_eq!(
        [
            minefield_hash(&["--scalar"]),
            minefield_hash(&["--threads", "3"]),
            minefield_hash(&["--seed", "0"])
        ],
        [(); 3].map(|()| plain.clone())
    );
    assert_ne!(minefield_hash(&["--seed", "1"]), plain);
    assert_ne!(minefield_hash(&["--tick-rate", "50"]), plain);
}

/// A new built-in entry changes this hash, since settings are hashed, and needs no new version.
/// Raise `SIMULATION_VERSION` only if results were meant to change.
#[test]
fn the_minefield_has_its_committed_hash() {
    assert_eq!(
        (woundline::SIMULATION_VERSION, minefield_hash(&[])),
        (2, "521aea4094aab9c3".into())
    );
}

#[test]
fn the_vector_path_is_the_default() {
    let simd = |flags: &[&str]| {
        json_lines(&run(&[&["-", "--json"], flags].concat(), "shrapnel_status"))[0]["simd"].clone()
    };
    assert_eq!(simd(&["--scalar"]), "scalar");
    assert_ne!(simd(&[]), "scalar");
}

#[test]
fn the_breach_says_what_hits_came_through_and_counts_what_repeats() {
    let out = run(&[&here("../../scenarios/breach.wl")], "").out;
    assert!(out.contains("clerk is struck by what came through plank: "), "{out}");
    assert!(
        out.contains("torso x3") && !out.contains("-0.0") && !out.contains("with 0 damage"),
        "{out}"
    );
}

#[test]
fn the_timeline_says_who_was_hit_what_bled_and_who_died() {
    let result = run(&[&here("../../scenarios/minefield.wl")], "");
    for words in [
        "mine #1 explodes at 47.6,8.5",
        "alice is hit by shards of mine #1: ",
        "alice bleeds: ",
        "alice DIES of ",
        "wounds  parts lost  blood lost  fate",
    ] {
        assert!(result.out.contains(words), "no `{words}` in {}", result.out);
    }
    assert_eq!(result.err, "", "no progress is shown without a terminal");
}

#[test]
fn a_failed_expectation_exits_with_1_after_the_whole_run() {
    let result = run(
        &["-", "--json"],
        "spawn al classic\nexpect al parts = 3\nwait 1\nexpect al parts = 14",
    );
    assert_eq!((result.status, json_lines(&result).pop().unwrap()["t"].as_f64()), (1, Some(1.0)));
    assert!(result.err.contains("line 2: expected al parts = 3, but it is 14"), "{}", result.err);
}

#[test]
fn bad_input_exits_with_2_and_a_syntax_error_stops_everything_from_running() {
    let result = run(&["-"], "spawn al\nexamine al\n\n\n\nshrapnel_explod \u{1b}[31m");
    assert_eq!((result.status, result.out.as_str()), (2, ""));
    assert!(
        result.err.contains(
            "line 6: unknown command `shrapnel_explod`; did you mean `shrapnel_explode`?"
        ) && !result.err.contains('\u{1b}')
    );
    for arguments in [
        &["missing.wl"][..],
        &["-", "--tick-rate", "NaN"],
        &["-", "--threads", "0"],
        &["-", "--config", "missing.toml"],
        &["-", "--jsno"],
    ] {
        let result = run(arguments, "");
        assert!(
            result.status == 2 && result.err.starts_with("error: "),
            "{arguments:?}: {}",
            result.err
        );
    }
    assert!(run(&["-"], vec![b'\n'; woundline::MAX_FILE_BYTES + 1]).err.contains("16 MiB"));
}

#[test]
fn paths_are_relative_to_the_scenario_and_errors_name_the_file_at_fault() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    };
    write("zoo/Slow.toml", "extends = 'classic'\nparts.heart.heart_bpm = 30");
    let scenario = write("a.wl", "SPAWN AL ZOO\\SLOW.TOML\nexpect al heart_rate = 30");
    assert_eq!(run(&[&scenario], "").status, 0);
    let config = write("bad.toml", "\n[shards]\ngravty = 1");
    assert!(
        run(&[&scenario, "--config", &config], "")
            .err
            .contains("bad.toml, line 3: unknown key `gravty`")
    );
    write("zoo/Slow.toml", "extends = 'classic'\nparts.heart.in = 'chest'");
    assert!(run(&[&scenario], "").err.contains("SLOW.TOML, line 2: unknown part `chest`"));
}

/// These files are never edited: they stand for what users have stored.
#[test]
fn files_of_version_1_still_open_whole() {
    let result = run(
        &[
            &here("tests/fixtures/v1/scenario.wl"),
            "--config",
            &here("tests/fixtures/v1/settings.toml"),
        ],
        "",
    );
    assert_eq!(result.status, 0, "{}", result.err);
}

#[test]
fn the_reference_has_every_command() {
    let reference = fs::read_to_string(here("../../docs/commands.md")).unwrap().replace("\\|", "|");
    for line in
        json_lines(&run(&["-", "--json"], "help")).iter().filter(|line| line["event"] == "help")
    {
        assert!(reference.contains(&format!("`{}`", line["usage"].as_str().unwrap())), "{line}");
    }
}

#[test]
fn the_reference_has_every_setting() {
    let reference = fs::read_to_string(here("../../docs/settings.md")).unwrap();
    let mut table = "";
    for line in woundline::Settings::default().to_toml().leak().lines() {
        match line.split_once(" = ") {
            // The keys of a mix are the names of classes.
            Some((key, _)) => assert!(
                table.ends_with("mix]") || reference.contains(&format!("`{key}`")),
                "{table} {key}"
            ),
            None => table = line,
        }
    }
}

#[test]
fn the_summary_counts_wounds_and_for_a_classic_body_its_blows() {
    let scenario =
        "spawn a\nspawn b classic\nwound a.leg_left arterial\nhurt b.torso muscle slash 5";
    let out = run(&["-"], scenario).out;
    let counts = Vec::from_iter(out.lines().rev().take(2).map(|row| row.split_whitespace().nth(1)));
    assert_eq!(counts, [Some("1"); 2], "{out}");
}
