//! What a world gives out: events for the game, a journal for a server, and particles to draw.
//! No result depends on any of it.

use woundline_ballistics::Ballistics;
use woundline_core::{
    Result,
    describe::{Audience, DescribeEvent},
};
use woundline_fx::Particles;

use crate::{
    event::{Event, EventKind},
    journal::{Entry, Journal},
    settings::Settings,
};

/// Room for the events of a few explosions, so that a list of them seldom has to grow.
pub(crate) const EVENT_CAPACITY: usize = 2048;

pub(crate) struct Output {
    pub(crate) events: Vec<Event>,
    pub(crate) journal: Option<Journal>,
    pub(crate) particles: Option<Particles>,
    /// The wind that was last set, in the game's units.
    pub(crate) wind: [f32; 2],
}

impl Output {
    pub(crate) fn new(settings: &Settings) -> Result<Self> {
        let (world, gravity) = (settings.world, settings.ballistics.gravity());
        let particles = (world.ballistics && settings.fx.enabled())
            .then(|| Particles::new(&settings.fx, world.seed, world.tick_rate, gravity))
            .transpose()?;
        let events = Vec::with_capacity(EVENT_CAPACITY);
        Ok(Self { events, journal: None, particles, wind: [0.0; 2] })
    }

    /// Gives an event to the game, and to the journal if clients cannot derive it.
    pub(crate) fn emit(&mut self, tick: u64, kind: EventKind) {
        let is_sent = |journal: &Journal| match kind.event_type().audience {
            Audience::Nobody => false,
            Audience::ExplicitClients => journal.explicit,
            Audience::Viewers => true,
        };
        if self.journal.as_ref().is_some_and(is_sent) {
            self.log(|| Entry::Event(kind.clone()));
        }
        self.events.push(Event { tick, kind });
    }

    /// Writes in the journal, if a server has started one.
    pub(crate) fn log(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(journal) = &mut self.journal {
            journal.entries.push(entry());
        }
    }

    /// Moves the ballistics' logged changes into the journal, and plays its cues as particles.
    pub(crate) fn take_changes_and_cues(&mut self, ballistics: &mut Ballistics) {
        if let Some(journal) = &mut self.journal {
            journal.entries.extend(ballistics.drain_changes().map(Entry::Change));
        }
        if let Some(particles) = &mut self.particles {
            let cold = ballistics.is_cold();
            let (terrain, cues) = ballistics.drain_cues();
            cues.for_each(|cue| particles.show(terrain, &cue, cold));
        }
    }
}
