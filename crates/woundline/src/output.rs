//! What a world gives out: events for the game, a journal for a server, and particles to draw.
//! No result depends on any of it.

use woundline_ballistics::{Ballistics, EVENT_CAPACITY_3D};
use woundline_core::{Result, point::Point};
use woundline_fx::Particles;

use crate::{
    event::Event,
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
    pub(crate) wind: Point,
}

impl Output {
    pub(crate) fn new(settings: &Settings) -> Result<Self> {
        let (world, gravity) = (settings.world, settings.ballistics.gravity());
        let particles = (world.ballistics && settings.fx.enabled())
            .then(|| {
                Particles::new(
                    &settings.fx,
                    world.seed,
                    world.tick_rate,
                    gravity,
                    settings.ballistics.metres_per_tile(),
                )
            })
            .transpose()?;
        let events = Vec::with_capacity(EVENT_CAPACITY);
        Ok(Self { events, journal: None, particles, wind: Point::default() })
    }

    /// Writes in the journal, if a server has started one.
    pub(crate) fn log(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(journal) = &mut self.journal {
            journal.entries.push(entry());
        }
    }

    /// Moves the ballistics' logged changes into the journal, and plays its cues as particles.
    pub(crate) fn take_changes_and_cues(&mut self, ballistics: &mut Ballistics) {
        if ballistics.frame().is_3d() && self.events.capacity() < EVENT_CAPACITY_3D {
            self.events.reserve(EVENT_CAPACITY_3D);
        }
        if let Some(journal) = &mut self.journal {
            journal.entries.extend(ballistics.drain_changes().map(Entry::Change));
        }
        if let Some(particles) = &mut self.particles {
            let cold = ballistics.is_cold();
            particles.set_3d(ballistics.frame().is_3d());
            let (scenery, cues) = ballistics.drain_cues();
            particles.show(scenery, cues, cold);
        }
    }
}
