//! What runs by itself: a scenario, or a replay.

use std::sync::Arc;

use woundline::{
    Error, ErrorKind, Name, Replay, SIMULATION_VERSION, Settings, World,
    console::{Console, Record, Script},
};
use woundline_core::container::Kind;
use woundline_host::diagnostic::Failure;

use super::{RENDERER, shelf::Shelf};

/// A clone marks the place that it has come to.
#[derive(Clone)]
pub(crate) struct Programme {
    pub(super) console: Console,
    /// With its text.
    pub(super) script: Option<(Arc<Script>, Arc<[u8]>)>,
    pub(super) next_command: usize,
    pub(super) wait_ticks: u64,
    pub(super) replay: Option<Replay>,
}

impl Default for Programme {
    fn default() -> Self {
        let mut console = Console::new();
        console.set_renderer(Name::lookup(RENDERER));
        Self { console, script: None, next_command: 0, wait_ticks: 0, replay: None }
    }
}

impl Programme {
    /// Turns `world` into the start of a file of any kind. After an error it is as it was.
    pub(super) fn open(
        file: &[u8],
        shelf: &mut Shelf,
        settings: &Settings,
        world: &mut World,
    ) -> woundline::Result<Self> {
        let mut programme = Self::default();
        match Kind::of(file) {
            Some(Kind::Save) => world.load(file)?,
            Some(Kind::Replay) => programme.replay = Some(Replay::open(file, world)?),
            Some(Kind::Body) => {
                let why = "this is one saved body, and the sandbox opens scenarios, saved worlds and replays";
                return Err(Error::new(ErrorKind::NotApplicable, why));
            }
            None => {
                let mut trial = World::new(settings)?;
                let (empty, script) = (
                    trial.save()?,
                    Script::parse(&trial, file, |typed| shelf.read_for_scene(typed))?,
                );
                let mut console = Console::new();
                for command in script.commands() {
                    if console.run(&mut trial, command)?.wait_ticks > 0 {
                        break;
                    }
                }
                // By way of a load, which a server passes on. A load keeps whether there are particles.
                world.load(&empty)?;
                world.retune(settings)?;
                programme.script = Some((Arc::new(script), file.into()));
            }
        }
        Ok(programme)
    }

    /// Whether it has more to do.
    pub(crate) fn is_playing(&self) -> bool {
        self.replay.is_some()
            || self.wait_ticks > 0
            || self
                .script
                .as_ref()
                .is_some_and(|(script, _)| self.next_command < script.commands().len())
    }

    pub(crate) fn is_scenario(&self) -> bool {
        self.script.is_some()
    }

    pub(crate) fn is_replay(&self) -> bool {
        self.replay.is_some()
    }

    /// Plays one tick of the replay, if there is one. It returns what there is to tell.
    pub(super) fn step_replay(&mut self, world: &mut World) -> Result<Option<Record>, Failure> {
        let Some(mut replay) = self.replay.take() else { return Ok(None) };
        let (differed, goes_on) = (replay.divergence().is_some(), replay.step(world)?);
        let text = match replay.divergence() {
            Some(found) if !differed => {
                let places = Vec::from_iter(found.subsystems.iter().map(ToString::to_string));
                Some(format!(
                    "the replay first DIFFERS at tick {}, in: {}",
                    found.tick,
                    places.join(", ")
                ))
            }
            _ if goes_on => None,
            None if replay.simulation_version() == SIMULATION_VERSION => {
                Some(String::from("the replay has ended, and matches its recording"))
            }
            _ => Some(String::from("the replay has ended, unverified")),
        };
        self.replay = goes_on.then_some(replay);
        Ok(text.map(|text| Record::new(world.seconds(), "replayed").saying(text)))
    }
}
