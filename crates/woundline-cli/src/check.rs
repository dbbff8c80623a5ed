//! `woundline check`.

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use woundline::{
    BodyDef, Creature, Error, ErrorKind, Map, Map3d, Replay, Result, Settings, World,
    console::{Console, Script},
};

use woundline_core::container::Kind;
use woundline_host::{
    diagnostic::{self, ExitStatus, Failure},
    files,
};

/// Formats of 3D models that we do not read, and that are surely no scenarios.
const OTHER_MODELS: [&str; 7] = ["3ds", "blend", "dae", "fbx", "ply", "stl", "usdz"];

#[derive(Args)]
pub(crate) struct Options {
    /// A creature or settings (.toml), a map (.tmx or .tmj), a 3D level (.glb, .gltf, .obj or .vox), a save or replay, or else a scenario; - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The settings that the files are to be used with
    #[arg(long, value_name = "FILE.toml")]
    config: Option<PathBuf>,
}

pub(crate) fn check(options: &Options) -> Result<ExitStatus, Failure> {
    let (settings, mut status) = (files::settings(options.config.as_deref())?, ExitStatus::Passed);
    for path in &options.files {
        let checked = files::input(path).and_then(|file| {
            describe(path, &file, &settings).map_err(|error| Failure::in_file(path, error))
        });
        match checked {
            Ok(summary) => {
                // `Error::new` escapes any control characters in the path.
                let line =
                    Error::new(ErrorKind::Syntax, format!("{}: ok, {summary}", path.display()));
                // A closed pipe is no error: the exit status still tells the result.
                _ = writeln!(io::stdout(), "{line}");
            }
            Err(failure) => {
                diagnostic::print(&failure);
                status = ExitStatus::BadInput;
            }
        }
    }
    Ok(status)
}

fn describe(path: &Path, file: &[u8], settings: &Settings) -> Result<String> {
    if let Some(kind) = Kind::of(file) {
        binary(kind, file, settings)
    } else if Map::is_tiled_file(path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let map = Map::from_tiled(&name, |typed| files::read(&files::resolve(path, typed)))?;
        let mut world = World::new(settings)?;
        world.load_map(&map)?;
        map.warnings(world.terrain()?)?
            .iter()
            .for_each(|each| warn(format_args!("warning: {each}")));
        Ok(format!("a map of {} x {} tiles", map.size()[0], map.size()[1]))
    } else if Map3d::is_level_file(path) {
        level(path, settings)
    } else if OTHER_MODELS.iter().any(|extension| files::has_extension(path, extension)) {
        let why = "this kind of model is not read; export it as .glb, .gltf, .obj or .vox";
        Err(Error::new(ErrorKind::NotApplicable, why))
    } else if Creature::is_likely(file) {
        creature(file)
    } else if files::has_extension(path, "toml") {
        World::new(&Settings::from_toml(file)?).map(|_| String::from("settings"))
    } else {
        scenario(path, file, settings)
    }
}

/// A warning leaves the exit status as it is.
fn warn(warning: impl Display) {
    _ = writeln!(io::stderr(), "{warning}");
}

fn level(path: &Path, settings: &Settings) -> Result<String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let map = Map3d::from_file(&name, |typed| files::read(&files::resolve(path, typed)))?;
    let mut world = World::new(settings)?;
    map.warnings(&world)?.iter().for_each(|each| warn(format_args!("warning: {each}")));
    world.load_map_3d(&map)?;
    let level = world.level()?;
    Ok(format!("a 3D level of {} triangles and {} voxels", level.triangles(), level.solid_voxels()))
}

fn binary(kind: Kind, file: &[u8], settings: &Settings) -> Result<String> {
    let mut world = World::new(settings)?;
    match kind {
        Kind::Save => {
            world.load(file).map(|()| format!("a world saved at {:.1} s", world.seconds()))
        }
        Kind::Body => world.load_body(file, [0.0; 2]).map(|_| String::from("a saved body")),
        Kind::Replay if Replay::open(file, &mut world)?.is_cut_off() => {
            let why = "the file is cut off; `woundline replay` plays what is left of it";
            Err(woundline::Error::new(woundline::ErrorKind::Corrupt, why))
        }
        Kind::Replay => Ok(String::from("a replay; `woundline replay` verifies it")),
    }
}

/// A file can be well formed and still describe a creature that cannot live, so one is tried.
fn creature(file: &[u8]) -> Result<String> {
    const TRIAL_S: f64 = 3600.0;
    let mut world = World::new(&Settings::default().without_ballistics())?;
    let body = world.spawn(&Creature::from_toml("creature", file)?, [0.0; 2], BodyDef::new())?;
    let (vitals, future) =
        (world.bodies()?.vitals(body)?, world.bodies()?.forecast(body, &[], TRIAL_S)?);
    let mut summary =
        format!("a creature of {} parts and {:.0} mL of blood", vitals.parts, vitals.blood_ml);
    if let Some(seconds) = future.collapse_s {
        summary += &format!("; but left alone, it collapses after {seconds:.0} s");
    } else if vitals.perfused < vitals.parts {
        summary += &format!("; blood does not reach {} of them", vitals.parts - vitals.perfused);
    }
    Ok(summary)
}

/// Also runs the lines before the first `wait`, which is quick and does not depend on chance.
fn scenario(path: &Path, file: &[u8], settings: &Settings) -> Result<String> {
    let (mut world, mut console) = (World::new(settings)?, Console::new());
    let script = Script::parse(&world, file, |typed| files::read(&files::resolve(path, typed)))?;
    for command in script.commands() {
        let reply = console.run(&mut world, command)?;
        reply.records.iter().filter(|record| record.event() == "warning").for_each(warn);
        if reply.wait_ticks > 0 {
            break;
        }
    }
    Ok(format!("a scenario of {} commands and {:.1} s", script.commands().len(), script.seconds()))
}
