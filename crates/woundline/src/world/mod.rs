//! The world: one clock over bodies and ballistics.

/// Applies an input whose result is known to have one form.
macro_rules! applied {
    ($result:expr, $pattern:pat => $value:expr) => {
        $result.map(|applied| match applied {
            $pattern => $value,
            _ => unreachable!("each input has one form of result"),
        })
    };
}

mod ballistics_api;
mod bodies_api;
mod care_api;
mod fitting;
mod gunfire_api;
mod map_api;
mod particles_api;
mod relay;

use std::{collections::BTreeMap, sync::OnceLock};

use woundline_ballistics::{Ballistics, Change};
use woundline_body::Bodies;
use woundline_core::{
    Error, ErrorKind, Name, Result,
    clock::{Advanced, Clock, ROUNDING_SLACK},
    digest::Digest,
};
use woundline_fx::Particles;

use crate::{
    Creature, Event, Settings,
    journal::{Entry, Journal},
    replay::Recorder,
    rig::Rigs,
};
use relay::Relay;

/// Room for the events of a few explosions, so that the buffer seldom has to grow.
const EVENT_ROOM: usize = 2048;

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
    pub(crate) settings: Settings,
    pub(crate) tick: u64,
    pub(crate) mid_step: bool,
    pub(crate) bodies: Option<Bodies>,
    pub(crate) ballistics: Option<Ballistics>,
    pub(crate) rigs: Rigs,
    /// The named points of the map, in the game's units.
    pub(crate) places: Vec<(Name, [f32; 2])>,
    // Beside the state: no result depends on these.
    pub(crate) recorder: Option<Recorder>,
    pub(crate) journal: Option<Journal>,
    pub(crate) particles: Option<Particles>,
    pub(crate) wind: [f32; 2],
    /// In a client's world, the names of the server's bodies by their tags.
    pub(crate) remote_names: BTreeMap<u64, Name>,
    /// The built-in creatures, once the console has needed them.
    pub(crate) presets: OnceLock<Vec<Creature>>,
    /// Whether each weapon that the game polls was firing when it last asked.
    triggers: BTreeMap<u64, bool>,
    pub(crate) events: Vec<Event>,
    relay: Relay,
    pub(crate) clock: Clock,
}

fn lacks(half: &str) -> Error {
    Error::new(
        ErrorKind::Unavailable,
        format!("this world has no {half}: `world.{half}` is false in its settings"),
    )
}

impl World {
    /// Reserves the map and every pool that `settings` asks for.
    pub fn new(settings: &Settings) -> Result<Self> {
        let world = settings.world;
        world.check()?;
        let new_ballistics = || Ballistics::new(&settings.ballistics, world.seed, world.tick_rate);
        let mut ballistics = world.ballistics.then(new_ballistics).transpose()?;
        let mut particles = None;
        if let Some(ballistics) = ballistics.as_mut().filter(|_| settings.fx.enabled()) {
            particles = Some(Particles::new(
                &settings.fx,
                world.seed,
                world.tick_rate,
                settings.ballistics.gravity(),
            )?);
            ballistics.enable_cues();
        }
        Ok(Self {
            settings: settings.clone(),
            tick: 0,
            mid_step: false,
            bodies: world.bodies.then(|| Bodies::new(&settings.bodies)).transpose()?,
            ballistics,
            places: Vec::new(),
            particles,
            triggers: BTreeMap::new(),
            rigs: Rigs::new(settings)?,
            recorder: None,
            journal: None,
            wind: [0.0; 2],
            remote_names: BTreeMap::new(),
            presets: OnceLock::new(),
            events: Vec::with_capacity(EVENT_ROOM),
            relay: Relay::new(EVENT_ROOM),
            clock: Clock::default(),
        })
    }

    /// Runs one tick, or the rest of one that has [begun](Self::begin_step).
    ///
    /// On one thread it allocates nothing, unless more events gather than ever have before.
    pub fn step(&mut self) {
        if !self.mid_step {
            self.fly();
        }
        self.land();
    }

    /// Runs the whole ticks that are due after `seconds` more of the game's time. After a stall it
    /// runs `world.max_catch_up_s` of them, and reports the rest as skipped.
    pub fn advance(&mut self, seconds: f64) -> Result<Advanced> {
        let world = self.settings.world;
        let limit = (world.max_catch_up_s * world.tick_rate) as u64;
        let advanced = self.clock.advance(seconds, world.tick_rate, limit.max(1))?;
        (0..advanced.ticks).for_each(|_| self.step());
        Ok(advanced)
    }

    /// The first half of a tick: shards fly. Until [`finish_step`](Self::finish_step), the game
    /// can change or drop the [pending hits](Self::pending_hits).
    pub fn begin_step(&mut self) -> Result<()> {
        if self.mid_step {
            return Err(Error::new(
                ErrorKind::NotApplicable,
                "a step has already begun; finish it first",
            ));
        }
        self.fly();
        Ok(())
    }

    /// The second half of a tick: hits land, bodies live and loose parts fall.
    pub fn finish_step(&mut self) -> Result<()> {
        if !self.mid_step {
            return Err(Error::new(ErrorKind::NotApplicable, "no step has begun"));
        }
        self.land();
        Ok(())
    }

    fn fly(&mut self) {
        (self.tick, self.mid_step) = (self.tick + 1, true);
        match &mut self.ballistics {
            Some(ballistics) => ballistics.begin_step(),
            None => self.log(|| Entry::Change(Change::Step)),
        }
        self.collect_events();
    }

    fn land(&mut self) {
        self.mid_step = false;
        if let Some(ballistics) = &mut self.ballistics {
            ballistics.finish_step();
        }
        self.collect_events();

        let due = self.metabolic_ticks_by(self.tick);
        while let Some(bodies) = self.bodies.as_mut().filter(|bodies| bodies.tick() < due) {
            bodies.step();
            self.collect_events();
        }
        if let (Some(bodies), Some(ballistics)) = (&self.bodies, &mut self.ballistics) {
            let (gravity, seconds) =
                (self.settings.ballistics.gravity(), (1.0 / self.settings.tick_rate()) as f32);
            self.rigs
                .fall(bodies, ballistics, gravity, seconds)
                .expect("loose parts exist, within checked bounds");
        }
        if let Some(particles) = &mut self.particles {
            particles.step();
        }
        self.record_step();
    }

    /// From the tick and not from a sum of times, so the two rates can never drift apart.
    pub(crate) fn metabolic_ticks_by(&self, tick: u64) -> u64 {
        let seconds = tick as f64 / self.settings.tick_rate();
        (seconds * self.settings.bodies.metabolic_rate() + ROUNDING_SLACK) as u64
    }

    /// How many ticks have begun.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The simulated time.
    pub fn seconds(&self) -> f64 {
        self.tick as f64 / self.settings.tick_rate()
    }

    /// How far [`advance`](Self::advance) has come towards the next tick, from 0 to 1, for drawing
    /// between ticks.
    pub fn tick_fraction(&self) -> f64 {
        self.clock.fraction()
    }

    /// The settings in force. [`load`](Self::load) and [`retune`](Self::retune) replace them.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What has happened since [`clear_events`](Self::clear_events). None is ever dropped.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Forgets the events, and keeps their buffer.
    pub fn clear_events(&mut self) {
        self.events.clear();
    }

    /// A hash of all that can affect the future, which particles cannot. It is the same on every CPU, vector width and
    /// thread count.
    pub fn hash(&self) -> u64 {
        let bodies = self.bodies.as_ref().map(Bodies::hash);
        let ballistics = self.ballistics.as_ref().map(|half| (half.hash(), half.shapes_hash()));
        // Release 1 hashed its version here. A constant keeps its hashes good in later versions.
        let clock = (1_u32, self.settings.world, self.tick, self.mid_step);
        Digest::default()
            .value(&(clock, bodies, ballistics, self.rigs.digest(), &self.places))
            .finish()
    }

    /// The bodies and parts, to read. It is an error in a world without them.
    pub fn bodies(&self) -> Result<&Bodies> {
        self.bodies.as_ref().ok_or_else(|| lacks("bodies"))
    }

    /// Writes in the journal, if a server has started one.
    pub(crate) fn log(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(journal) = &mut self.journal {
            journal.entries.push(entry());
        }
    }

    pub(crate) fn bodies_mut(&mut self) -> Result<&mut Bodies> {
        self.bodies.as_mut().ok_or_else(|| lacks("bodies"))
    }

    pub(crate) fn ballistics(&self) -> Result<&Ballistics> {
        self.ballistics.as_ref().ok_or_else(|| lacks("ballistics"))
    }

    pub(crate) fn ballistics_mut(&mut self) -> Result<&mut Ballistics> {
        self.ballistics.as_mut().ok_or_else(|| lacks("ballistics"))
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World")
            .field("tick", &self.tick)
            .field("bodies", &self.bodies)
            .field("shards", &self.shard_counts())
            .finish_non_exhaustive()
    }
}
