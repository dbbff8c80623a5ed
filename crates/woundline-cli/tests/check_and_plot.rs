//! `woundline check` and `woundline run --plot`, as a user calls them.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use quick_xml::{Reader, events::Event};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The exit status, and all that was printed.
fn check(name: &str, text: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    let output =
        cargo_bin_cmd!("woundline").current_dir(&folder).args(["check", name]).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn every_shipped_creature_passes_and_thrives() {
    let files: Vec<_> = fs::read_dir(format!("{ROOT}/creatures"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    let output = cargo_bin_cmd!("woundline").arg("check").args(&files).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && files.len() >= 3 && !text.contains(';'), "{text}");
    assert_eq!(text.matches("ok, a creature").count(), files.len());
}

#[test]
fn check_tells_the_kinds_of_file_apart_and_points_at_the_line() {
    for (name, text, expected) in [
        (
            "a.toml",
            "extends = 'human'\n[prats.tail]",
            "a.toml, line 2: unknown section `prats`; did you mean `parts`?",
        ),
        ("a.TOML", "extends = 'human'\n\nparts.head.on = 'neck'", "line 3: unknown part `neck`"),
        ("a.toml", "[shards]\ngravity = 'low'", "a.toml, line 2: "),
        ("a.toml", "\n[shards", "a.toml, line 2: "),
        ("a.wl", "spawn al\nwait 1\ntreat al.head bandge", "a.wl, line 3: unknown treatment"),
        ("a.wl", "map 9 9\nspawn al 20,1", "line 2: "),
    ] {
        let (status, printed) = check(name, text);
        assert!(status == 2 && printed.contains(expected), "{printed}");
    }
    assert_eq!(check("a.toml", "shards.gravity = 1"), (0, String::from("a.toml: ok, settings\n")));
    assert!(
        check("a.toml", "extends = 'human'\nparts.heart.heart_bpm = 0")
            .1
            .contains("left alone, it collapses")
    );
}

#[test]
fn the_creature_in_the_guide_is_valid() {
    let guide = fs::read_to_string(format!("{ROOT}/docs/creatures.md")).unwrap();
    let examples: Vec<_> =
        guide.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 2);
    for example in examples {
        let (status, printed) = check("a.toml", example);
        assert!(
            status == 0 && printed.contains("a creature") && !printed.contains(';'),
            "{printed}"
        );
    }
}

/// All the text in a picture, which must be well formed.
fn text_in(svg: &str) -> String {
    let (mut reader, mut text) = (Reader::from_str(svg), String::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Text(each) => text += &each.unescape().unwrap(),
            Event::Eof => return text,
            _ => {}
        }
    }
}

#[test]
fn a_plot_has_an_x_ray_of_each_body_that_has_tracks() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("vitals.svg");
    let scenario = "spawn zoë\nspawn whole\nspawn gone\nspawn bug creatures/spider.toml\nwear zoë plate\n\
        strike zoë.heart pistol front\nstrike zoë.leg_bone_left rifle left\nstrike bug.abdomen knife\n\
        strike gone.head club\nwait 1\ndespawn gone";
    let mut command = cargo_bin_cmd!("woundline");
    command.current_dir(ROOT).args(["run", "-", "--plot"]).arg(&plot).write_stdin(scenario);
    command.assert().success();
    let svg = fs::read_to_string(plot).unwrap();
    let text = Vec::from_iter(text_in(&svg).split_whitespace()).join(" ");
    for words in [
        "zoë: X-ray",
        "was stopped by the plate",
        "rifle entered the left leg, broke the left leg bone",
        "bug: X-ray",
        "knife entered the abdomen",
    ] {
        assert!(text.contains(words), "no {words} in {text}");
    }
    assert!(text.matches("X-ray").count() == 2 && svg.matches("<polygon").count() > 100);
}

#[test]
fn a_plot_is_well_formed_and_shows_each_body_with_its_events() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("vitals.svg");
    let scenario = "spawn zoë\nspawn old classic\nwound zoë.leg_left arterial\nwait 200\ntreat zoë painkiller\nwait 900";
    cargo_bin_cmd!("woundline")
        .args(["run", "-", "--plot"])
        .arg(&plot)
        .write_stdin(scenario)
        .assert()
        .success();
    let svg = fs::read_to_string(plot).unwrap();
    let labels = text_in(&svg);
    for label in
        ["zoë", "old", "pressure, mmHg", "painkiller", "unconscious", "died: blood loss", "minutes"]
    {
        assert!(labels.contains(label), "no {label} in {labels}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_plot_that_cannot_be_written_is_refused_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    for path in ["missing/a.svg", "scenario.wl"] {
        let mut command = cargo_bin_cmd!("woundline");
        command
            .current_dir(&folder)
            .args(["run", "-", "--plot", path])
            .write_stdin("help")
            .assert()
            .code(2)
            .stdout("");
    }
}

#[test]
fn a_json_map_is_checked_and_run_with_its_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let map = r#"{"orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 8, "tileheight": 8}"#;
    fs::write(folder.path().join("Empty.TMJ"), map).unwrap();
    fs::write(folder.path().join("a.wl"), "map Empty.TMJ").unwrap();
    for arguments in [["check", "Empty.TMJ"], ["check", "a.wl"], ["run", "a.wl"]] {
        let output =
            cargo_bin_cmd!("woundline").current_dir(&folder).args(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.success() && printed.contains("warning: `Empty.TMJ` has no solid tile"),
            "{printed}"
        );
    }
}

#[test]
fn a_plot_has_the_last_reading_of_many_commands_in_one_tick() {
    let plot = |idle_lines: usize, end: &str| {
        let folder = tempfile::tempdir().unwrap();
        let idle = "temperature 20\n".repeat(idle_lines);
        fs::write(
            folder.path().join("a.wl"),
            format!("spawn al\nwait 1\n{idle}setheartrate heart 150\n{end}"),
        )
        .unwrap();
        cargo_bin_cmd!("woundline")
            .current_dir(&folder)
            .args(["run", "a.wl", "--plot", "a.svg"])
            .assert()
            .success();
        fs::read_to_string(folder.path().join("a.svg")).unwrap()
    };
    assert_eq!(plot(1000, ""), plot(1, ""));
    assert_eq!(plot(1000, "wait 1"), plot(1, "wait 1"));
}
