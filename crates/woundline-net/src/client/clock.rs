//! Estimating the server's clock from when its ticks arrive, to decide which tick to show.

use std::collections::VecDeque;

use woundline_core::math;

/// The estimate is taken from the least delayed message within this many seconds.
const WINDOW_S: f64 = 2.0;
/// The display predicts at most this far past the last tick that has been received.
const MAX_LEAD_S: f64 = 2.0;
/// A wider gap is jumped, and a narrower one closed by running up to `MAX_SLEW` faster or slower.
const JUMP_S: f64 = 0.5;
const MAX_SLEW: f64 = 0.25;

pub(super) struct DisplayClock {
    rate: f64,
    delay_s: f64,
    /// The snapshot's tick. Fractions of ticks count from it, to keep their precision.
    base: u64,
    present: f64,
    /// The last tick that has been received.
    pub(super) latest: u64,
    sampled: Option<u64>,
    /// When a tick came, and by how many ticks it was ahead of our own clock.
    samples: VecDeque<(f64, f64)>,
    last_clock: Option<u64>,
    paused: bool,
    now_s: f64,
}

impl DisplayClock {
    pub(super) fn new(tick: u64, rate: f64, delay_s: f64, now_s: f64) -> Self {
        Self {
            rate,
            delay_s,
            base: tick,
            present: 0.0,
            latest: tick,
            sampled: None,
            samples: VecDeque::new(),
            last_clock: None,
            paused: false,
            now_s,
        }
    }

    pub(super) fn on_frame(&mut self, ticks: u64, is_clock: bool) {
        self.latest += ticks;
        self.paused &= ticks == 0;
        if is_clock {
            self.paused = self.last_clock.replace(self.latest) == Some(self.latest);
        }
    }

    /// Returns the tick to show.
    pub(super) fn advance(&mut self, now_s: f64) -> u64 {
        let step = math::max(now_s - std::mem::replace(&mut self.now_s, now_s), 0.0) * self.rate;
        let latest = (self.latest - self.base) as f64;
        if self.sampled.replace(self.latest) != Some(self.latest) {
            self.samples.retain(|(at, _)| now_s - at < WINDOW_S);
            self.samples.push_back((now_s, latest - now_s * self.rate));
        }
        if self.paused {
            self.samples.clear();
        }
        self.present = match self.samples.iter().map(|(_, ahead)| *ahead).reduce(math::max) {
            None => latest,
            Some(ahead) => {
                let gap = ahead + (now_s - self.delay_s) * self.rate - (self.present + step);
                let closed = if gap.abs() > JUMP_S * self.rate {
                    gap
                } else {
                    gap.clamp(-MAX_SLEW * step, MAX_SLEW * step)
                };
                (self.present + step + closed).clamp(0.0, latest + MAX_LEAD_S * self.rate)
            }
        };
        self.base + self.present as u64
    }

    /// The tick that is being shown, with its fraction.
    pub(super) fn present(&self) -> f64 {
        self.base as f64 + self.present
    }

    pub(super) fn is_paused(&self) -> bool {
        self.paused
    }

    pub(super) fn fraction(&self) -> f64 {
        self.present.fract()
    }
}
