//! Running a trial's scenario with one seed.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

use serde_json::Value;
use woundline::{
    Error, Settings, SimdLevel, World,
    console::{Command, Console, Record, Script},
};
use woundline_host::{diagnostic::Failure, files};

use super::fates::{Fate, FateTracker};

/// A checked scenario, with every file that it names. They are read once, so that all seeds see
/// the same contents.
pub(super) struct Scenario {
    path: PathBuf,
    text: Vec<u8>,
    named_files: BTreeMap<String, Vec<u8>>,
    script: Script,
    settings: Settings,
    scalar: bool,
}

/// What came of one seed.
pub(super) struct Outcome {
    pub(super) seed: u64,
    pub(super) end_s: f64,
    pub(super) fates: Vec<Fate>,
    pub(super) checks: Vec<Check>,
}

/// What one `expect` found in one seed.
#[derive(Clone)]
pub(super) struct Check {
    /// Its index among the scenario's commands.
    pub(super) command: usize,
    pub(super) line: usize,
    pub(super) seconds: f64,
    pub(super) claim: String,
    pub(super) required_percent: f64,
    pub(super) held: bool,
    pub(super) found: Value,
}

impl Scenario {
    pub(super) fn open(path: &Path, settings: Settings, scalar: bool) -> Result<Self, Failure> {
        let world = World::new(&settings)?;
        let (text, mut named_files) = (files::scenario_text(path)?, BTreeMap::new());
        let read = |typed: &str| {
            let file = files::read(&files::resolve(path, typed))?;
            named_files.insert(typed.to_owned(), file.clone());
            Ok(file)
        };
        let script =
            Script::parse(&world, &text, read).map_err(|error| Failure::in_file(path, error))?;
        // Particles take time, and change no result.
        let settings =
            if script.checks_particles() { settings } else { settings.without_particles() };
        Ok(Self { path: path.to_owned(), text, named_files, script, settings, scalar })
    }

    /// The total of its `wait` commands.
    pub(super) fn seconds(&self) -> f64 {
        self.script.seconds()
    }

    /// Attaches the line of the command with this index to an error.
    pub(super) fn blame(&self, command: usize, error: Error) -> Failure {
        Failure::in_file(&self.path, self.script.commands()[command].blame(error))
    }

    pub(super) fn run(&self, seed: u64) -> Result<Outcome, Failure> {
        let mut world = World::new(&self.settings.clone().with_seed(seed))?;
        if self.scalar {
            world.set_simd_level(SimdLevel::Scalar)?;
        }
        // A script carries the bytes of a `save` to its `load`, so seeds cannot share one.
        let read = |typed: &str| {
            self.named_files.get(typed).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
        };
        let script = Script::parse(&world, &self.text, read)
            .map_err(|error| Failure::in_file(&self.path, error))?;
        let mut run = Run {
            seed,
            world,
            console: Console::new(),
            tracker: FateTracker::default(),
            checks: Vec::new(),
        };
        for (index, command) in script.commands().iter().enumerate() {
            run.play(index, command).map_err(|error| {
                let why = format!("with seed {seed}, {}", error.message());
                self.blame(index, Error::new(error.kind(), why))
            })?;
        }
        let (end_s, fates) = (run.world.seconds(), run.tracker.into_fates());
        Ok(Outcome { seed, end_s, fates, checks: run.checks })
    }
}

struct Run {
    seed: u64,
    world: World,
    console: Console,
    tracker: FateTracker,
    checks: Vec<Check>,
}

impl Run {
    fn play(&mut self, index: usize, command: &Command) -> woundline::Result<()> {
        let Self { seed, world, console, tracker, checks } = self;
        let reply = console.run(world, command)?;
        for record in &reply.records {
            let file = record.text("file").unwrap_or_default();
            match record.event() {
                "expect" => checks.push(Check::of(record, index, command)),
                "saved" => tracker.save(file),
                "loaded" => {
                    tracker.load(file);
                    // A saved world brings its own seed, which would make every run the same.
                    if world.settings().seed() != *seed {
                        world.retune(&world.settings().clone().with_seed(*seed))?;
                    }
                }
                _ => {}
            }
        }
        tracker.take_events(world);
        for _ in 0..reply.wait_ticks {
            world.step();
            if !world.events().is_empty() {
                tracker.take_events(world);
            }
        }
        tracker.examine(world, console)
    }
}

impl Check {
    fn of(record: &Record, index: usize, command: &Command) -> Self {
        let found = (record.number("found").map(Value::from))
            .or(record.flag("found").map(Value::from))
            .or(record.text("found").map(Value::from));
        Self {
            command: index,
            line: command.line(),
            seconds: record.seconds(),
            claim: record.text("claim").unwrap_or_default().to_owned(),
            required_percent: record.number("required_percent").unwrap_or(100.0),
            held: record.flag("passed") == Some(true),
            found: found.unwrap_or_default(),
        }
    }
}
