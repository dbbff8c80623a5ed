//! [`Bodies`], which owns the state and hands each call to a lower layer. This file has its clock,
//! its events and its hash.

mod attacks;
mod changes;
mod forecast;
mod queries;
mod storage;

use woundline_core::{
    Result,
    clock::{Advanced, Clock},
    digest::Digest,
    workers::Workers,
};

use crate::{
    circulation::{parallel::ParallelStep, tick, tissue::Pending},
    injury::effect::EffectCode,
    save,
    settings::Settings,
    state::State,
    values::Event,
};
pub use forecast::Forecast;

/// Room for the events of a busy tick, so that the buffer seldom has to grow.
const EVENT_ROOM: usize = 1024;

/// Every body and loose part of a game, on one metabolic clock.
///
/// Change them with the methods here, then call [`step`](Self::step) or
/// [`advance`](Self::advance), read [`events`](Self::events), and clear them. A method that
/// returns an error has changed nothing.
pub struct Bodies {
    settings: Settings,
    /// A cache, since a recording needs it in every tick.
    settings_digest: Option<Digest>,
    effect_code: EffectCode,
    state: State,
    pending: Pending,
    parallel: ParallelStep,
    events: Vec<Event>,
    clock: Clock,
}

impl Bodies {
    /// Reserves the pools that `settings` asks for.
    pub fn new(settings: &Settings) -> Result<Self> {
        settings.check()?;
        Ok(Self {
            settings: settings.clone(),
            settings_digest: None,
            effect_code: EffectCode::new(),
            state: State::new(&settings.bodies)?,
            pending: Pending::new(&settings.bodies)?,
            parallel: ParallelStep::default(),
            events: Vec::with_capacity(EVENT_ROOM),
            clock: Clock::default(),
        })
    }

    /// Runs one metabolic tick on every body and loose part. It allocates nothing, unless the
    /// events outgrow their buffer or there is a fault to describe.
    pub fn step(&mut self) {
        self.stride(1);
    }

    /// As [`step`](Self::step), with the same bits, on these threads.
    #[doc(hidden)]
    pub fn step_on(&mut self, workers: &Workers) {
        self.stride_on(workers, 1);
    }

    fn stride(&mut self, ticks: u64) {
        self.stride_on(&Workers::default(), ticks);
    }

    fn stride_on(&mut self, workers: &Workers, ticks: u64) {
        let Self { state, events, settings, effect_code, pending, parallel, .. } = self;
        tick::step(state, events, settings, effect_code, pending, (parallel, workers), ticks);
    }

    /// Runs the metabolic ticks that are due after `seconds` more of the game's time. After a
    /// stall it runs `bodies.max_catch_up_s` of them, and reports the rest as skipped.
    pub fn advance(&mut self, seconds: f64) -> Result<Advanced> {
        let rate = self.settings.metabolic_rate();
        let limit = (self.settings.bodies.max_catch_up_s * rate) as u64;
        let advanced = self.clock.advance(seconds, rate, limit.max(1))?;
        (0..advanced.ticks).for_each(|_| self.step());
        Ok(advanced)
    }

    /// How many metabolic ticks have run.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The settings that it was made with.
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

    /// Hands over the events, and forgets them.
    #[doc(hidden)]
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    /// A hash of everything that can affect the future, the same on every machine.
    pub fn hash(&self) -> u64 {
        save::hash(&self.state, digest_of(&self.settings))
    }
}

fn digest_of(settings: &Settings) -> Digest {
    Digest::default().value(&(settings, &settings.armour, settings.seed))
}

impl std::fmt::Debug for Bodies {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bodies")
            .field("tick", &self.state.tick)
            .field("bodies", &self.state.bodies.count())
            .field("parts", &self.state.parts.count())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
