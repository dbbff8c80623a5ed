//! Saves and replays, from one process to another.

use std::{collections::BTreeMap, fs, path::Path};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use woundline::*;
use woundline_core::container::{Container, Kind, NEWEST_VERSION, Packer};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1");
const OPENING: &str = "fill dirt 0,0 99,7\nspawn alice 50,8\nspawn bob classic 56,8\nshrapnel_explode 53,8.5\nwait 0.25\n";
const SEQUEL: &str = "shrapnel_explode dynamite 60,9 by bob\nwait 20\n";

/// Its status, its lines of JSON, and its errors.
fn call(folder: &Path, arguments: &[&str], input: &str) -> (i32, Vec<Value>, String) {
    let output = cargo_bin_cmd!("woundline")
        .current_dir(folder)
        .args(arguments)
        .arg("--json")
        .write_stdin(input)
        .output()
        .unwrap();
    let lines = String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    (output.status.code().unwrap(), lines, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_save_continues_in_another_process_to_the_bit() {
    let folder = tempfile::tempdir().unwrap();
    let (_, whole, _) = call(
        folder.path(),
        &["run", "-", "--seed", "7"],
        &format!("{OPENING}save 'mid flight.save'\n{SEQUEL}"),
    );
    let (status, resumed, _) = call(
        folder.path(),
        &["run", "-", "--scalar"],
        &format!("load 'mid flight.save'\n{SEQUEL}"),
    );
    assert!(status == 0 && resumed.len() > 20 && whole.ends_with(&resumed[1..]));
    let (_, rewound, _) = call(
        folder.path(),
        &["run", "-", "--seed", "7", "--plot", "a.svg"],
        &format!("{OPENING}save b\nkill alice\nwait 3\nload b\n{SEQUEL}"),
    );
    assert_eq!(rewound.last(), whole.last());
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_no_input_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let save = fs::read(format!("{FIXTURES}/world.save")).unwrap();
    fs::write(folder.path().join("cut"), &save[..500]).unwrap();
    fs::write(folder.path().join("a.wl"), "save a.wl").unwrap();
    for (arguments, input, words) in [
        (&["run", "-"][..], "wait 1\nload cut", "line 2: the file is cut off"),
        (&["run", "-"], "save nowhere/a", "line 1: cannot write `nowhere/a`"),
        (&["run", "a.wl"], "", "one of the files being read"),
        (&["run", "a.wl", "--record", "./a.wl"], "", "one of the files being read"),
        (&["replay", "cut"], "", "cut: the file is a saved world, not a replay"),
    ] {
        let (status, lines, errors) = call(folder.path(), arguments, input);
        assert!(status == 2 && lines.is_empty() && errors.contains(words), "{errors}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn no_output_replaces_a_file_of_another_kind_or_another_output() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::copy(format!("{FIXTURES}/creature.toml"), folder.join("spider.toml")).unwrap();
    fs::write(folder.join("notes.svg"), "my notes").unwrap();
    fs::write(folder.join("empty.toml"), "").unwrap();
    assert_eq!(call(folder, &["run", "-", "--record", "old.replay"], "save camp.save").0, 0);
    let contents = || {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        BTreeMap::from_iter(paths.map(|path| (path.clone(), fs::read(path).unwrap())))
    };
    let before = contents();
    for (flags, scenario, words) in [
        ("--record camp.save", "load camp.save", "being read"),
        ("--record camp.save", "wait 1", "only a replay"),
        ("--record notes.svg", "wait 1", "only a replay"),
        ("--plot notes.svg", "wait 1", "only an SVG"),
        ("--config empty.toml --record empty.toml", "wait 1", "being read"),
        ("--config empty.toml", "save empty.toml", "being read"),
        ("", "save new.save\nspawn s spider.toml\nsave SPIDER.toml", "line 3: cannot write"),
        ("", "save spider.toml", "only a saved world"),
        ("", "save old.replay", "only a saved world"),
        ("--record x", "wait 1\nsave ./x", "a replay is to be written there too"),
        ("--record x.svg --plot x.svg", "wait 1", "to be written there too"),
        ("--plot x.svg", "save x.svg", "to be written there too"),
    ] {
        let arguments = Vec::from_iter(["run", "-"].into_iter().chain(flags.split_whitespace()));
        let (status, lines, errors) = call(folder, &arguments, scenario);
        assert!(status == 2 && lines.is_empty() && errors.contains(words), "{scenario}: {errors}");
        assert!(contents() == before, "{flags} {scenario}");
    }
    for _ in 0..2 {
        let flags = ["run", "-", "--record", "old.replay", "--plot", "new.svg"];
        let (status, _, errors) = call(folder, &flags, "load camp.save\nsave camp.save");
        assert_eq!(status, 0, "{errors}");
    }
    assert_eq!(call(folder, &["run", "-", "--record", "empty.toml"], "").0, 0);
}

#[test]
fn a_replay_is_checked_and_a_difference_is_placed() {
    let folder = tempfile::tempdir().unwrap();
    let (_, run, _) =
        call(folder.path(), &["run", "-", "--record", "r"], &format!("{OPENING}{SEQUEL}"));
    let (status, mut played, _) =
        call(folder.path(), &["replay", "r", "--events", "--threads", "2"], "");
    let verdict = played.remove(played.len() - 2);
    assert_eq!((status, &verdict["result"], played), (0, &"matches".into(), run));

    // As if the dynamite had been recorded a tile further on.
    let (mut packer, file) =
        (Packer::new(Kind::Replay, NEWEST_VERSION), fs::read(folder.path().join("r")).unwrap());
    for block in Container::open(Kind::Replay, &file, 9).unwrap().blocks {
        let mut block = block.unpack().unwrap();
        let point = [60_f32, 9.0].map(f32::to_le_bytes).concat();
        if let Some(at) = block.windows(8).position(|bytes| bytes == point) {
            block[at..at + 4].copy_from_slice(&61_f32.to_le_bytes());
        }
        packer.block(&block, 9).unwrap();
    }
    fs::write(folder.path().join("r"), packer.finish()).unwrap();
    let (status, lines, _) = call(folder.path(), &["replay", "r"], "");
    assert_eq!(
        (status, &lines[0]["tick"], &lines[0]["subsystem"]),
        (1, &16.into(), &"terrain".into())
    );
}

#[test]
fn a_cut_off_replay_is_played_as_far_as_it_goes_and_is_still_a_bad_file() {
    let folder = tempfile::tempdir().unwrap();
    call(folder.path(), &["run", "-", "--record", "r"], &format!("{OPENING}{SEQUEL}"));
    let file = fs::read(folder.path().join("r")).unwrap();
    fs::write(folder.path().join("r"), &file[..file.len() - 20]).unwrap();
    let (status, lines, errors) = call(folder.path(), &["replay", "r"], "");
    assert_eq!(
        (status, &lines[0]["result"], &lines[0]["cut_off"]),
        (2, &"matches".into(), &true.into())
    );
    // Blocks also end by the wall clock.
    assert!((1200..=1215).contains(&lines[0]["ticks"].as_u64().unwrap()));
    assert!(errors.contains("cut off after") && errors.contains("only to 20."), "{errors}");
    cargo_bin_cmd!("woundline").current_dir(&folder).args(["check", "r"]).assert().code(2);
}

/// These files are never edited. `sources.wl` made them, and says what they hold.
#[test]
fn binary_files_of_version_1_still_open_whole() {
    let (status, _, errors) = call(Path::new(FIXTURES), &["run", "opened.wl"], "");
    assert_eq!(status, 0, "{errors}");
    let (_, lines, _) = call(Path::new(FIXTURES), &["replay", "match.replay"], "");
    assert_eq!(lines[0]["result"], if SIMULATION_VERSION == 1 { "matches" } else { "unverified" });

    let (mut home, mut away) =
        (World::new(&Settings::default()).unwrap(), World::new(&Settings::default()).unwrap());
    home.load(&fs::read(format!("{FIXTURES}/world.save")).unwrap()).unwrap();
    let twin =
        away.load_body(&fs::read(format!("{FIXTURES}/alice.body")).unwrap(), [9.0; 2]).unwrap();
    let alice = home.bodies().unwrap().find_body("alice").unwrap();
    assert_eq!(away.bodies().unwrap().vitals(twin), home.bodies().unwrap().vitals(alice));
    assert_eq!(away.held_weapon(twin).unwrap().unwrap().0.name(), "rifle");
}

/// Release 2 wrote these, and they are never edited either. `flat.wl` and `solid.wl` made the saves
/// and replays, under `settings.toml`, which spells out every setting.
#[test]
fn files_of_release_2_still_open_whole() {
    let folder = Path::new(FIXTURES).with_file_name("v2");
    let (status, _, errors) = call(&folder, &["run", "opened.wl"], "");
    assert_eq!(status, 0, "{errors}");
    let texts = ["check", "flat.wl", "solid.wl", "creature.toml", "--config", "settings.toml"];
    let checked = cargo_bin_cmd!("woundline").current_dir(&folder).args(texts).output().unwrap();
    assert!(checked.status.success(), "{}", String::from_utf8_lossy(&checked.stderr));

    let mut home = World::new(&Settings::default()).unwrap();
    for (name, hash) in [("solid", 0x58bf_7460_e7f2_d728), ("flat", 0xd6ee_98d0_0c1e_1b49)] {
        let (_, lines, _) = call(&folder, &["replay", &format!("{name}.replay")], "");
        assert_eq!(
            lines[0]["result"],
            if SIMULATION_VERSION == 2 { "matches" } else { "unverified" }
        );
        home.load(&fs::read(folder.join(format!("{name}.save"))).unwrap()).unwrap();
        assert_eq!(home.hash(), hash, "{name}");
    }
    let mut away = World::new(&Settings::default()).unwrap();
    let twin = away.load_body(&fs::read(folder.join("alice.body")).unwrap(), [9.0; 2]).unwrap();
    let (ours, theirs) = (home.bodies().unwrap(), away.bodies().unwrap());
    let alice = ours.find_body("alice").unwrap();
    assert_eq!(theirs.vitals(twin), ours.vitals(alice));
    assert_eq!(theirs.tracks(twin).unwrap().len(), ours.tracks(alice).unwrap().len());

    // `places.wl` made these two.
    away.load(&fs::read(folder.join("yard.save")).unwrap()).unwrap();
    assert_eq!((away.hash(), away.place("gate").unwrap()), (0xac45_348a_a43f_6cc5, [4.0, 1.0]));
    away.load(&fs::read(folder.join("plan.save")).unwrap()).unwrap();
    assert_eq!(away.hash(), 0x2a23_01fa_8796_72fb);
    away.place_3d("gate").unwrap();
}
