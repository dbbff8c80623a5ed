//! Plays a scenario or a replay.

use std::sync::Arc;

use woundline::{
    Error, ErrorKind, Name, Replay, SIMULATION_VERSION, Settings, World,
    console::{Console, Record, Script},
};
use woundline_core::container::Kind;
use woundline_host::{diagnostic::Failure, play::lobby};

use super::{RENDERER, scene_files::SceneFiles};

/// A clone keeps the position, which is how playback is rewound.
#[derive(Clone)]
pub(crate) struct Playback {
    pub(super) console: Console,
    /// The scenario, and the text that it was parsed from.
    pub(super) script: Option<(Arc<Script>, Arc<[u8]>)>,
    pub(super) next_command: usize,
    pub(super) wait_ticks: u64,
    pub(super) replay: Option<Replay>,
}

impl Default for Playback {
    fn default() -> Self {
        let mut console = Console::new();
        console.set_renderer(Name::lookup(RENDERER));
        Self { console, script: None, next_command: 0, wait_ticks: 0, replay: None }
    }
}

impl Playback {
    /// Sets `world` to the start of a scenario, save or replay. After an error, `world` is
    /// unchanged.
    pub(super) fn open(
        file: &[u8],
        scene_files: &mut SceneFiles,
        settings: &Settings,
        world: &mut World,
    ) -> woundline::Result<Self> {
        let mut playback = Self::default();
        match Kind::of(file) {
            Some(Kind::Save) => world.load(file)?,
            Some(Kind::Replay) => playback.replay = Some(Replay::open(file, world)?),
            Some(Kind::Body) => {
                let why = "this is one saved body, and the sandbox opens scenarios, saved worlds and replays";
                return Err(Error::new(ErrorKind::NotApplicable, why));
            }
            None => {
                let mut trial = World::new(settings)?;
                let (empty, script) = (
                    trial.save()?,
                    Script::parse(&trial, file, |typed| scene_files.read_for_scene(typed))?,
                );
                let mut console = Console::new();
                for command in script.commands() {
                    if console.run(&mut trial, command)?.wait_ticks > 0 {
                        break;
                    }
                }
                // The world is reset with a load, which a server replicates to its clients. A load
                // leaves particles on or off as they were, so the settings are applied after it.
                world.load(&empty)?;
                world.retune(settings)?;
                playback.script = Some((Arc::new(script), file.into()));
            }
        }
        Ok(playback)
    }

    /// Whether any lines or ticks are left to play.
    pub(crate) fn is_playing(&self) -> bool {
        self.replay.is_some()
            || self.wait_ticks > 0
            || self
                .script
                .as_ref()
                .is_some_and(|(script, _)| self.next_command < script.commands().len())
    }

    pub(super) fn spawned_names(&self) -> impl Iterator<Item = Name> {
        self.script.iter().flat_map(|(script, _)| lobby::spawned_names(script))
    }

    pub(crate) fn is_scenario(&self) -> bool {
        self.script.is_some()
    }

    pub(crate) fn is_replay(&self) -> bool {
        self.replay.is_some()
    }

    /// Plays one tick of the replay, if there is one. Returns a record when it diverges or ends.
    pub(super) fn step_replay(&mut self, world: &mut World) -> Result<Option<Record>, Failure> {
        let Some(mut replay) = self.replay.take() else { return Ok(None) };
        let (differed, has_more) = (replay.divergence().is_some(), replay.step(world)?);
        let text = match replay.divergence() {
            Some(found) if !differed => {
                let places = Vec::from_iter(found.subsystems.iter().map(ToString::to_string));
                Some(format!(
                    "the replay first DIFFERS at tick {}, in: {}",
                    found.tick,
                    places.join(", ")
                ))
            }
            _ if has_more => None,
            None if replay.is_cut_off() => {
                Some(String::from("the file is cut off here, so the rest of the replay is missing"))
            }
            None if replay.simulation_version() == SIMULATION_VERSION => {
                Some(String::from("the replay has ended, and matches its recording"))
            }
            _ => Some(String::from("the replay has ended, unverified")),
        };
        self.replay = has_more.then_some(replay);
        Ok(text.map(|text| Record::new(world.seconds(), "replayed").saying(text)))
    }
}
