//! What release 1 stored must still open, and what it computed must still come out the same.
//!
//! `files/` was made by release 1 (commit 558a684) from the scenes in `record.rs`, and is never
//! edited. `user.toml`, the creature files and the map are the scenes' inputs. Beside each save,
//! saved body and replay `NAME` are:
//!
//! - `NAME.log.txt`, the events of the scene that made it;
//! - `NAME.txt`, what it holds, or for a replay what the world holds at its end;
//! - `NAME.later.txt`, what it goes on to do.
//!
//! `user.dump.toml` is `user.toml` with every value written out, and `crowd.log.txt` holds
//! checksums of a scene whose log is too long to store.
//!
//! To make them again, copy this folder into a checkout of that commit and run
//! `RECORD_INTO=FOLDER cargo test -p woundline --features tiled --test release_1 scenes`.

mod contents;
mod record;

use std::path::Path;

use contents::{contents, later, new_world, take_events};
use woundline::{Replay, Settings, World};

const FILES: [&str; 9] = [
    "battle.save",
    "mid_step.save",
    "clinic.save",
    "host.save",
    "empty.save",
    "patient.body",
    "beheaded.body",
    "inputs.replay",
    "keyframe.replay",
];

fn stored(name: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release_1/files").join(name);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn stored_text(name: &str) -> String {
    String::from_utf8(stored(name)).unwrap()
}

/// A world with small pools, for a file to replace.
fn blank_world() -> World {
    new_world(&Settings::default().with_shard_capacity(16).without_particles())
}

/// The world in a save, at the end of a replay, or in `empty.save` with a saved body added.
fn open(name: &str, file: &[u8]) -> World {
    let mut world = blank_world();
    if name.ends_with(".replay") {
        let mut replay = Replay::open(file, &mut world).unwrap();
        while replay.step(&mut world).unwrap() {}
        assert_eq!(replay.divergence(), None, "{name}");
    } else if name.ends_with(".body") {
        world.load(&stored("empty.save")).unwrap();
        world.load_body(file, [12.0, 0.0]).unwrap();
    } else {
        world.load(file).unwrap();
    }
    world
}

#[track_caller]
fn assert_same_lines(name: &str, expected: &str, found: &str) {
    let (mut expected, mut found) = (expected.lines(), found.lines());
    for number in 1.. {
        match (expected.next(), found.next()) {
            (None, None) => return,
            (expected, found) if expected == found => {}
            (expected, found) => {
                let [expected, found] = [expected, found].map(|line| line.unwrap_or("(the end)"));
                panic!("{name}, line {number}\nrelease 1: {expected}\n      now: {found}");
            }
        }
    }
}

#[track_caller]
fn assert_matches_file(name: &str, found: &str) {
    assert_same_lines(name, &stored_text(name), found);
}

fn assert_opens_and_goes_on(name: &str, file: &[u8]) {
    let mut world = open(name, file);
    assert_matches_file(&format!("{name}.txt"), &contents(&world));
    assert_matches_file(&format!("{name}.later.txt"), &later(&mut world));
}

#[test]
fn each_file_opens_to_its_contents_and_goes_on_as_it_did() {
    FILES.into_iter().for_each(|name| assert_opens_and_goes_on(name, &stored(name)));
}

#[test]
fn each_save_keeps_its_contents_when_it_is_saved_again() {
    for name in FILES.into_iter().filter(|name| name.ends_with(".save")) {
        assert_opens_and_goes_on(name, &open(name, &stored(name)).save().unwrap());
    }
}

/// The same scenes, as the first code of version 2 wrote them. These files are never edited either.
#[test]
fn each_file_of_version_2_opens_to_the_same_contents() {
    for name in ["mid_step.save", "clinic.save", "patient.body", "inputs.replay"] {
        let file = stored(&format!("../../version_2/{name}"));
        assert_eq!(file[8], 2);
        assert_opens_and_goes_on(name, &file);
    }
}

#[test]
fn each_replay_matches_and_raises_the_events_of_its_recording() {
    for name in FILES.into_iter().filter(|name| name.ends_with(".replay")) {
        let (mut world, mut played) = (blank_world(), String::new());
        let mut replay = Replay::open(&stored(name), &mut world).unwrap();
        world.clear_events();
        while replay.step(&mut world).unwrap() {
            played += &take_events(&mut world);
        }
        // A replay of another version is played unchecked, and would never diverge.
        assert_eq!(replay.simulation_version(), woundline::SIMULATION_VERSION);
        assert_eq!(replay.divergence(), None, "{name}");
        let log = stored_text(&format!("{name}.log.txt"));
        let events = Vec::from_iter(log.lines().filter(|line| !line.starts_with('#')));
        assert_same_lines(&format!("the events of {name}"), &events.join("\n"), &played);
    }
}

#[test]
fn a_replay_that_has_diverged_returns_to_its_keyframe() {
    let mut world = blank_world();
    let mut replay = Replay::open(&stored("keyframe.replay"), &mut world).unwrap();
    replay.step(&mut world).unwrap();
    world.fill(woundline::TileRect::between([1, 4], [2, 5]), "glass").unwrap();
    while replay.step(&mut world).unwrap() {}
    assert_eq!(replay.divergence().map(|divergence| divergence.tick), Some(2));
    assert_matches_file("keyframe.replay.txt", &contents(&world));
}

#[test]
fn the_scenes_raise_the_events_that_they_did() {
    if let Some(folder) = std::env::var_os("RECORD_INTO") {
        record::write_files(folder.as_ref()).unwrap();
    }
    for (name, play) in record::SCENES {
        assert_matches_file(&format!("{name}.log.txt"), &play().unwrap().log);
    }
    assert_matches_file("crowd.log.txt", &record::crowd().unwrap());
}

#[test]
fn a_dump_of_the_settings_means_what_it_did() {
    fn assert_holds(path: &str, old: &toml::Value, new: Option<&toml::Value>) {
        let Some(table) = old.as_table() else { return assert_eq!(Some(old), new, "{path}") };
        for (key, old) in table {
            assert_holds(&format!("{path}.{key}"), old, new.and_then(|new| new.get(key)));
        }
    }
    let dump = stored_text("user.dump.toml");
    let settings = Settings::from_toml(&dump).unwrap();
    let [old, new] =
        [dump, settings.to_toml()].map(|text| toml::Value::Table(text.parse().unwrap()));
    assert_holds("settings", &old, Some(&new));
    assert_matches_file("mid_step.save.log.txt", &record::ambush(&settings).unwrap().log);
}
