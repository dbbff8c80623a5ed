//! Pause, slow motion, single steps and rewinding.

use woundline_core::clock::Clock;

pub(crate) const SPEEDS: [(f64, &str); 5] =
    [(1.0 / 32.0, "1/32"), (1.0 / 6.0, "1/6"), (1.0, "1"), (4.0, "4"), (20.0, "20")];
const NORMAL: usize = 2;
/// A frame counts as at most this long. Otherwise catching up would make the next frame slower
/// still.
const MAX_FRAME_S: f64 = 0.25;

/// The ticks that a frame should run or rewind.
#[derive(Debug, PartialEq)]
pub(crate) enum Ticks {
    Forward(u64),
    Back(u64),
}

pub(crate) struct TimeControl {
    pub(crate) paused: bool,
    /// An index into [`SPEEDS`].
    pub(crate) speed: usize,
    /// Set while the rewind key is held.
    pub(crate) rewinding: bool,
    steps: u64,
    clock: Clock,
    /// Rewinding jumps from snapshot to snapshot, so it may overshoot, and this is then negative.
    rewind_ticks_due: f64,
}

impl Default for TimeControl {
    fn default() -> Self {
        Self {
            paused: false,
            speed: NORMAL,
            rewinding: false,
            steps: 0,
            clock: Clock::default(),
            rewind_ticks_due: 0.0,
        }
    }
}

impl TimeControl {
    /// Pauses, and runs one tick.
    pub(crate) fn step(&mut self) {
        (self.paused, self.steps) = (true, self.steps + 1);
    }

    pub(crate) fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
    }

    pub(crate) fn due(&mut self, seconds: f64, rate: f64) -> Ticks {
        let seconds = seconds.clamp(0.0, MAX_FRAME_S) * SPEEDS[self.speed].0;
        self.rewind_ticks_due =
            if self.rewinding { self.rewind_ticks_due + seconds * rate } else { 0.0 };
        match self.rewinding {
            true if self.rewind_ticks_due > 0.0 => Ticks::Back(self.rewind_ticks_due.ceil() as u64),
            true => Ticks::Forward(0),
            false if self.paused => Ticks::Forward(std::mem::take(&mut self.steps)),
            false => Ticks::Forward(
                self.clock.advance(seconds, rate, u64::MAX).map_or(0, |due| due.ticks),
            ),
        }
    }

    pub(crate) fn went_back(&mut self, ticks: u64) {
        self.rewind_ticks_due = (self.rewind_ticks_due - ticks as f64).min(0.0);
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.paused && !self.rewinding
    }

    pub(crate) fn tick_fraction(&self) -> f64 {
        if self.is_running() { self.clock.fraction() } else { 1.0 }
    }
}
