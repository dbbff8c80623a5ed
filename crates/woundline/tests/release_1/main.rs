//! What release 1 stored must still open, and go on as it did apart from the corrections in `compare.rs`.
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

mod compare;
mod contents;
mod record;

use std::path::Path;

use compare::{assert_alike, assert_same};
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

fn assert_opens_and_goes_on(name: &str, file: &[u8]) {
    let (mut world, [now, then]) =
        (open(name, file), ["txt", "later.txt"].map(|end| format!("{name}.{end}")));
    // A replay's end is computed, and not stored.
    if name.ends_with(".replay") {
        assert_alike(&now, &stored_text(&now), &contents(&world));
    } else {
        assert_same(&now, &stored_text(&now), &contents(&world));
    }
    assert_alike(&then, &stored_text(&then), &later(&mut world));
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

/// It holds what release 1 could not: tracks, rated armour, a stance and sources of slow harm.
#[test]
fn a_save_of_version_2_keeps_its_tracks_armour_and_poses() {
    let mut world = open("tracks.save", &stored("../../version_2/tracks.save"));
    let bodies = world.bodies().unwrap();
    let (ann, bo) = (bodies.find_body("ann").unwrap(), bodies.find_body("bo").unwrap());
    let tracks = Vec::from_iter(bodies.tracks(ann).unwrap().iter().map(ToString::to_string));
    assert!(
        tracks[0].ends_with("stopped by the plate") && tracks[1] == "entered the torso",
        "{tracks:?}"
    );
    let plate = bodies.armour(bodies.find_part(ann, "torso").unwrap()).unwrap().unwrap();
    assert_eq!((plate.kind.as_str(), plate.durability), ("plate", 352.75));
    assert_eq!(world.facing(ann).unwrap(), woundline::Pose::LEFT);
    assert_eq!(world.posture(ann).unwrap(), woundline::Posture::Crouching);

    let tag = bodies.vitals(bo).unwrap().tag;
    (0..60 * 900).for_each(|_| world.step());
    let autopsy = world.bodies().unwrap().autopsy(ann).unwrap();
    assert!(autopsy.death.is_some() && autopsy.source.unwrap().instigator == tag, "{autopsy:?}");
}

/// It was saved with a bullet in front of a door, a mine in the air, and a wind. This replay and the
/// next have digests of a kind that was never released, so only what they do is checked.
#[test]
fn a_save_and_a_replay_of_version_2_keep_their_missiles_and_cover() {
    let mut saved = open("weapons.save", &stored("../../version_2/weapons.save"));
    assert_eq!(saved.projectiles().next().unwrap().cartridge.as_str(), "pistol_9mm");
    assert_eq!(saved.thrown().next().unwrap().source.weapon.as_str(), "mine");
    assert_eq!(saved.air_velocity(), Ok([-3.0, 0.5]));
    (0..180).for_each(|_| saved.step());

    let mut played = blank_world();
    let mut replay = Replay::open(&stored("../../version_2/weapons.replay"), &mut played).unwrap();
    while replay.step(&mut played).unwrap() {}
    for (world, pistol) in [(saved, "came through plank and ann"), (played, "came through ann")] {
        let bodies = world.bodies().unwrap();
        let tracks = bodies.tracks(bodies.find_body("bo").unwrap()).unwrap();
        let through = Vec::from_iter(tracks.iter().map(|track| track.through.to_string()));
        assert_eq!(through[..2], ["came through glass, plank and ann", pistol]);
        assert!(world.shard_counts().flying > 0 && world.thrown().count() == 0);
    }
}

/// It was saved with a grenade's fragments, a bullet and a mine in the air, among a mesh, voxels and a shape.
#[test]
fn a_save_and_a_replay_of_version_2_keep_their_3d_world() {
    let mut saved = open("space.save", &stored("../../version_2/space.save"));
    assert_eq!(saved.air_velocity_3d(), Ok([1.0, 0.0, -2.0]));
    assert!(
        saved.shard_counts().flying > 500
            && saved.projectiles().count() == 1
            && saved.thrown().count() == 1
    );
    (0..120).for_each(|_| saved.step());

    let mut played = blank_world();
    let mut replay = Replay::open(&stored("../../version_2/space.replay"), &mut played).unwrap();
    while replay.step(&mut played).unwrap() {}
    for world in [saved, played] {
        let (level, bodies) = (world.level().unwrap(), world.bodies().unwrap());
        assert!(level.triangles() == 4 && level.solid_voxels() > 100);
        let [ann, bo] = ["ann", "bo"].map(|name| bodies.find_body(name).unwrap());
        assert_eq!(
            (world.body_position_3d(bo), world.posture(bo)),
            (Ok([8.0, 0.0, 6.0]), Ok(woundline::Posture::Prone))
        );
        assert!(
            bodies
                .tracks(ann)
                .unwrap()
                .iter()
                .any(|track| track.through.to_string() == "came through plank")
        );
    }
}

#[test]
fn each_replay_raises_the_events_of_its_recording() {
    for name in FILES.into_iter().filter(|name| name.ends_with(".replay")) {
        let (mut world, mut played) = (blank_world(), String::new());
        let mut replay = Replay::open(&stored(name), &mut world).unwrap();
        world.clear_events();
        while replay.step(&mut world).unwrap() {
            played += &take_events(&mut world);
        }
        assert_eq!(replay.simulation_version(), 1);
        // A replay of another version cannot be checked, so it loads each keyframe, which is a change of map.
        let played = played.replace("3600 terrain x=0 y=0 width=8 height=6\n", "");
        let log = stored_text(&format!("{name}.log.txt"));
        assert_alike(&format!("the events of {name}"), &log, &played);
    }
}

#[test]
fn a_replay_that_has_diverged_returns_to_its_keyframe() {
    let mut world = blank_world();
    let mut replay = Replay::open(&stored("keyframe.replay"), &mut world).unwrap();
    replay.step(&mut world).unwrap();
    world.fill(woundline::TileRect::between([1, 4], [2, 5]), "glass").unwrap();
    while replay.step(&mut world).unwrap() {}
    assert_same("keyframe.replay", &stored_text("keyframe.replay.txt"), &contents(&world));
}

/// The scenes use today's presets, so only those in which nobody is hit can be compared. Finn is left
/// out, since he bleeds past 40%, where the preset has been corrected.
#[test]
fn the_scenes_without_hits_raise_the_events_that_they_did() {
    if let Some(folder) = std::env::var_os("RECORD_INTO") {
        record::write_files(folder.as_ref()).unwrap();
    }
    for (name, play) in record::SCENES {
        let log = play().unwrap().log;
        if ["clinic.save", "beheaded.body"].contains(name) {
            let others = |log: &str| {
                String::from_iter(log.split_inclusive('\n').filter(|line| !line.contains(" finn/")))
            };
            assert_alike(name, &others(&stored_text(&format!("{name}.log.txt"))), &others(&log));
        }
    }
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
    assert_eq!(new["armour"]["vest"].get("stops_j"), None, "a rating would hide its divisor");
}
