//! Builds the library as a later release might leave it, and opens release 1's files with that.
//!
//! The defaults are compiled in, so only a changed copy of the source can show that adding to them
//! is safe. When one of these additions is made for real, take it off the list.

use std::{fs, path::Path, process::Command};

const TREATMENTS: &str = "woundline-body/src/values/treatment.rs";
const CREATURE_FILE: &str = "woundline-body/src/anatomy/file.rs";
const CARE: &str = "woundline-body/src/care/treatment.rs";

/// A file under `crates`, a text that it holds once, and what to insert after that text.
const ADDITIONS: &[(&str, &str, &str)] = &[
    // Materials, explosives and drugs: one that sorts first, and one that a user has defined.
    (
        "woundline-ballistics/data/settings.toml",
        "\n[materials]\n",
        "adobe = { kind = 'soft', health = 70, order = 2 }\n\
         brick = { kind = 'hard', health = 300, shards = 'stone', order = 2 }\n",
    ),
    (
        "woundline-ballistics/data/settings.toml",
        "\nversion = 1\n",
        "explosives.bangalore = { range = 5, tile_damage = 9, pressure = 9, shards = [1, 2], \
         speed = 9, material = 'metal', mix = { hot = 1 } }\n",
    ),
    (
        "woundline-body/data/settings.toml",
        "\nversion = 1\n",
        "drugs.adrenaline = { duration_s = 60, pulse = 1, nausea = 0.5 }\n\
         drugs.needle = { duration_s = 60, onset_s = 20, pulse = 1, nausea = 0.5 }\n",
    ),
    // A weapon, a shard material, an effect and a preset, under names that a user has taken.
    ("woundline-ballistics/data/settings.toml", "\n[weapons]\n", "sniper.structure_damage = 200\n"),
    ("woundline-ballistics/data/settings.toml", "\n[shard_materials]\n", "zinc.life_s = 9\n"),
    (
        "woundline-body/data/settings.toml",
        "\nversion = 1\n",
        "effects.rot.heals = [{ layer = 'bone', type = 'crush', amount = 1 }]\n",
    ),
    (CREATURE_FILE, "&[\"human\", \"classic\"", ", \"drinker\""),
    (CREATURE_FILE, "        \"classic\" ", "| \"drinker\" "),
    // A setting.
    (
        "woundline-body/src/settings/drug.rs",
        "pub(crate) struct Drug {\n",
        "#[serde(default)] nausea: f64,\n",
    ),
    ("woundline-body/src/settings/drug.rs", "safe_doses, blocks", ", nausea"),
    // A treatment.
    (TREATMENTS, "    Fluid(Name, f64),\n", "/// Added.\nLeech,\n"),
    (TREATMENTS, "words! {\n", "Leech = \"leech\",\n"),
    (TREATMENTS, "Self::Needle | ", "Self::Leech | "),
    (
        CARE,
        "Treatment::Tourniquet => set_tourniquet(state, part, true)?,",
        "Treatment::Leech => {}",
    ),
    (CARE, "        Treatment::Extract\n", "| Treatment::Leech\n"),
    ("woundline-core/src/format/codes.rs", "    Fluid(Name, f64),\n", "Leech,\n"),
    ("woundline-body/src/save/stored.rs", "Fluid(name, ml),", "Leech,"),
    // A figure of the physiology, and a part that a user has defined, whose name a structure gives up.
    ("woundline-body/data/human.toml", "\nliver", "_tissue"),
    (
        "woundline-body/src/anatomy/figures.rs",
        "    BloodFigures {\n",
        "thinning: 0.5..=2.0 => 1.0,\n",
    ),
    ("woundline-body/data/human.toml", "\n[physiology.blood]\n", "thinning = 1.5\n"),
    (
        "woundline-body/data/human.toml",
        "\nfigures_from = \"human\"\n",
        "parts.liver = { in = 'torso', volume_ml = 9, layers = ['organ'], spare = true }\n",
    ),
    ("woundline-body/data/human.toml", "\n[rig]\n", "liver = { reach = 0.9, delicate = true }\n"),
    // A section of saves.
    (
        "woundline-core/src/format/v2.rs",
        "= \"places\",\n",
        "/// Added.\nWEATHER: List<u32> = \"weather\",\n",
    ),
    (
        "woundline/src/save/world.rs",
        "out.value(v2::SIMULATION, &SIMULATION_VERSION);",
        "out.list(v2::WEATHER, &[7_u32]);",
    ),
    (
        "woundline/src/save/world.rs",
        "input.value(v2::SIMULATION)?;",
        "input.list::<u32>(v2::WEATHER, 1)?;",
    ),
];

/// Runs in the changed copy, beside the tests in `release_1`.
const ONLY_THERE: &str = include_str!("later_release.rs");

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for name in from.read_dir().unwrap().map(|entry| entry.unwrap().file_name()) {
            copy(&from.join(&name), &to.join(&name));
        }
    } else {
        fs::copy(from, to).unwrap();
    }
}

#[test]
#[ignore = "builds a changed copy of the library, which takes a minute or two"]
fn a_later_release_opens_every_old_file_to_the_same_contents() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("growth");
    let source = folder.join("source");
    _ = fs::remove_dir_all(&source);
    for name in ["crates", "Cargo.toml", "Cargo.lock"] {
        copy(&checkout.join(name), &source.join(name));
    }
    for (file, after, addition) in ADDITIONS {
        let path = source.join("crates").join(file);
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(text.matches(after).count(), 1, "{file} must hold {after:?} once");
        fs::write(path, text.replace(after, &format!("{after}{addition}"))).unwrap();
    }
    fs::write(source.join("crates/woundline/tests/later_release.rs"), ONLY_THERE).unwrap();

    let status = Command::new(env!("CARGO"))
        .args(["test", "--locked", "-p", "woundline", "--features", "tiled", "--no-fail-fast"])
        .args(["--test", "release_1", "--test", "later_release"])
        .env("CARGO_TARGET_DIR", folder.join("target"))
        .env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
        .current_dir(&source)
        .status();
    assert!(status.unwrap().success());
}
