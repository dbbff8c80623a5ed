//! The public type. Its methods hand over to the inputs, the stages, the subsystems and the saves.

/// Applies an input whose result is known to have one form.
macro_rules! applied {
    ($result:expr, $pattern:pat => $value:expr) => {
        $result.map(|applied| match applied {
            $pattern => $value,
            _ => unreachable!("each input has one form of result"),
        })
    };
}

mod attacks;
mod ballistics;
mod bodies;
mod lag;
mod particles;
mod saves;
mod skeleton;
mod space;
mod weapons;

use std::{collections::BTreeMap, sync::OnceLock};

use woundline_ballistics::{Ballistics, Change};
use woundline_body::Bodies;
use woundline_core::{
    Error, ErrorKind, Name, Result,
    clock::{Advanced, Clock},
};
use woundline_fx::Particles;

use crate::{
    creature::Creature,
    event::Event,
    input::{self, Applied, Input},
    journal::Entry,
    output::Output,
    recorder::Recorder,
    rig::blows::among_bodies,
    settings::Settings,
    stages::Stages,
    state::State,
};

/// Terrain, shards and bodies on one fixed tick.
///
/// Each frame:
///
/// 1. Call methods to change it. One that returns an error has changed nothing.
/// 2. Call [`step`](Self::step) for one tick, or [`advance`](Self::advance) for those that are due.
/// 3. Read [`events`](Self::events), then [`clear_events`](Self::clear_events).
///
/// It has no clock, starts no thread unasked, and shares nothing with other worlds.
pub struct World {
    pub(crate) state: State,
    // No result depends on the other fields.
    pub(crate) output: Output,
    stages: Stages,
    pub(crate) recorder: Option<Recorder>,
    clock: Clock,
    /// In a client's world, the names of the server's bodies by their tags.
    pub(crate) remote_names: BTreeMap<u64, Name>,
    /// The built-in creatures, once the console has needed them.
    pub(crate) presets: OnceLock<Vec<Creature>>,
    /// Whether each weapon that the game polls was firing when it last asked.
    triggers: BTreeMap<u64, bool>,
    fitted: skeleton::FittedParts,
}

impl World {
    /// Reserves the map and every pool that `settings` asks for.
    pub fn new(settings: &Settings) -> Result<Self> {
        State::new(settings).and_then(Self::from_state)
    }

    fn from_state(mut state: State) -> Result<Self> {
        let mut output = Output::new(&state.settings)?;
        output.particles.iter_mut().for_each(|particles| particles.set_3d(state.is_3d()));
        if output.particles.is_some() {
            state.ballistics.iter_mut().for_each(Ballistics::enable_cues);
        }
        Ok(Self {
            state,
            output,
            stages: Stages::new(),
            recorder: None,
            clock: Clock::default(),
            remote_names: BTreeMap::new(),
            presets: OnceLock::new(),
            triggers: BTreeMap::new(),
            fitted: skeleton::FittedParts::default(),
        })
    }

    /// Runs one tick, or the rest of one that has [begun](Self::begin_step).
    ///
    /// On one thread it allocates nothing, unless more events gather than ever have before.
    pub fn step(&mut self) {
        if !self.state.mid_step {
            self.begin_tick();
        }
        self.finish_tick();
    }

    /// Runs the whole ticks that are due after `seconds` more of the game's time. After a stall it
    /// runs `world.max_catch_up_s` of them, and reports the rest as skipped.
    pub fn advance(&mut self, seconds: f64) -> Result<Advanced> {
        let world = self.state.settings.world;
        let limit = (world.max_catch_up_s * world.tick_rate) as u64;
        let advanced = self.clock.advance(seconds, world.tick_rate, limit.max(1))?;
        (0..advanced.ticks).for_each(|_| self.step());
        Ok(advanced)
    }

    /// Begins a tick: shards, projectiles and thrown things fly. Until [`finish_step`](Self::finish_step), the game
    /// can change or drop the [pending hits](Self::pending_hits).
    pub fn begin_step(&mut self) -> Result<()> {
        if self.state.mid_step {
            return Err(Error::new(
                ErrorKind::NotApplicable,
                "a step has already begun; finish it first",
            ));
        }
        self.begin_tick();
        Ok(())
    }

    /// Finishes a tick: hits land, metabolism runs and loose parts move.
    pub fn finish_step(&mut self) -> Result<()> {
        if !self.state.mid_step {
            return Err(Error::new(ErrorKind::NotApplicable, "no step has begun"));
        }
        self.finish_tick();
        Ok(())
    }

    /// How many ticks have begun.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The simulated time.
    pub fn seconds(&self) -> f64 {
        self.state.tick as f64 / self.state.settings.tick_rate()
    }

    /// How far [`advance`](Self::advance) has come towards the next tick, from 0 to 1, for drawing
    /// between ticks.
    pub fn tick_fraction(&self) -> f64 {
        self.clock.fraction()
    }

    /// The settings in force. [`load`](Self::load) and [`retune`](Self::retune) replace them.
    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    /// What has happened since [`clear_events`](Self::clear_events). None is ever dropped.
    pub fn events(&self) -> &[Event] {
        &self.output.events
    }

    /// Forgets the events and the [tracers](Self::tracers), and keeps their buffers.
    pub fn clear_events(&mut self) {
        self.output.events.clear();
        self.state.ballistics.iter_mut().for_each(|ballistics| ballistics.set_tracers(&[]));
    }

    /// A hash of all that can affect the future, so not of particles. It is the same on every CPU,
    /// vector width and thread count.
    pub fn hash(&self) -> u64 {
        self.state.hash()
    }

    /// The bodies and parts, to read. It is an error in a world without them.
    pub fn bodies(&self) -> Result<&Bodies> {
        self.state.bodies()
    }

    /// Every input comes through here. After an error nothing has changed.
    pub(crate) fn apply(&mut self, input: Input<'_>) -> Result<Applied> {
        let applied = input::apply(&mut self.state, &input)?;
        if matches!(input, Input::LoadMap(_))
            || matches!(&input, Input::Ballistics(input) if input.is_new_map())
        {
            self.triggers.clear();
            self.clear_particles();
        }
        self.run_stages();
        if matches!(input, Input::LoadMap(_)) {
            self.output.log(|| Entry::Places(self.state.places.clone()));
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.record_input(input, self.state.mid_step);
        }
        Ok(applied)
    }

    fn begin_tick(&mut self) {
        (self.state.tick, self.state.mid_step) = (self.state.tick + 1, true);
        let State { ballistics, bodies, rigs, .. } = &mut self.state;
        match ballistics {
            Some(ballistics) => {
                among_bodies(ballistics, bodies.as_ref(), rigs, Ballistics::begin_step)
            }
            None => self.output.log(|| Entry::Change(Change::Step)),
        }
        self.run_stages();
    }

    fn finish_tick(&mut self) {
        self.state.mid_step = false;
        self.state.ballistics.iter_mut().for_each(Ballistics::finish_step);
        self.run_stages();

        let due = self.state.metabolic_ticks_by(self.state.tick);
        while let Some(bodies) = self.state.bodies.as_mut().filter(|bodies| bodies.tick() < due) {
            bodies.step_on(&self.stages.workers);
            self.run_stages();
        }
        let State { settings, bodies, ballistics, rigs, .. } = &mut self.state;
        if let (Some(bodies), Some(ballistics)) = (bodies, ballistics) {
            rigs.move_loose_parts(bodies, ballistics, settings)
                .expect("loose parts exist, within checked bounds");
        }
        let State { ballistics, rigs, .. } = &mut self.state;
        ballistics.iter_mut().for_each(|it| it.record_history(|shape| rigs.turn_of(shape)));
        self.output.particles.iter_mut().for_each(Particles::step);
        if let Some(recorder) = &mut self.recorder {
            recorder.record_step(&mut self.state);
        }
    }

    fn run_stages(&mut self) {
        self.stages.run(&mut self.state, &mut self.output);
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World")
            .field("tick", &self.state.tick)
            .field("bodies", &self.state.bodies)
            .field("shards", &self.shard_counts())
            .finish_non_exhaustive()
    }
}
