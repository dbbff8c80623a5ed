//! Pause, slow motion, single steps and rewinding.

use woundline_core::clock::Clock;

pub(crate) const SPEEDS: [(f64, &str); 5] =
    [(1.0 / 32.0, "1/32"), (1.0 / 6.0, "1/6"), (1.0, "1"), (4.0, "4"), (20.0, "20")];
const NORMAL: usize = 2;
/// A slower frame slows the world, so that catching up cannot make the next one slower still.
const LONGEST_FRAME_S: f64 = 0.25;

/// What a frame should do.
#[derive(Debug, PartialEq)]
pub(crate) enum Due {
    Forward(u64),
    Back(u64),
}

pub(crate) struct Pace {
    pub(crate) paused: bool,
    /// Among [`SPEEDS`].
    pub(crate) speed: usize,
    /// For as long as it is set.
    pub(crate) rewinding: bool,
    steps: u64,
    clock: Clock,
    /// Rewinding moves by whole moments, so it may be ahead of the time that has passed.
    owed_back: f64,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            paused: false,
            speed: NORMAL,
            rewinding: false,
            steps: 0,
            clock: Clock::default(),
            owed_back: 0.0,
        }
    }
}

impl Pace {
    /// Pauses, and runs one tick.
    pub(crate) fn step(&mut self) {
        (self.paused, self.steps) = (true, self.steps + 1);
    }

    pub(crate) fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
    }

    pub(crate) fn due(&mut self, seconds: f64, rate: f64) -> Due {
        let seconds = seconds.clamp(0.0, LONGEST_FRAME_S) * SPEEDS[self.speed].0;
        self.owed_back = if self.rewinding { self.owed_back + seconds * rate } else { 0.0 };
        match self.rewinding {
            true if self.owed_back > 0.0 => Due::Back(self.owed_back.ceil() as u64),
            true => Due::Forward(0),
            false if self.paused => Due::Forward(std::mem::take(&mut self.steps)),
            false => {
                Due::Forward(self.clock.advance(seconds, rate, u64::MAX).map_or(0, |due| due.ticks))
            }
        }
    }

    pub(crate) fn went_back(&mut self, ticks: u64) {
        self.owed_back = (self.owed_back - ticks as f64).min(0.0);
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.paused && !self.rewinding
    }

    pub(crate) fn tick_fraction(&self) -> f64 {
        if self.is_running() { self.clock.fraction() } else { 1.0 }
    }
}
