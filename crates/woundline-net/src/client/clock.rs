//! Estimating the server's clock from when its ticks arrive, to decide which tick to show.

use std::collections::VecDeque;

use woundline_core::math;

use crate::protocol::CLOCK_PERIOD;

/// The estimate is taken from the least delayed message within this many seconds.
const WINDOW_S: f64 = 2.0;
/// The display predicts at most this far past the last tick that has been received.
const MAX_LEAD_S: f64 = 2.0;
/// A wider gap is jumped, and a narrower one closed by running up to `MAX_SLEW` faster or slower.
const JUMP_S: f64 = 0.5;
const MAX_SLEW: f64 = 0.25;
/// After this many rounds without a packet of poses, nothing is taken to be moving.
const QUIET_ROUNDS: f64 = 3.0;
/// Bodies that have waited for their poses make up the time at this pace, and skip all but so much of it.
const CATCH_UP: f64 = 1.5;
const MAX_BEHIND_S: f64 = 0.1;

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
    /// The ticks that passed in the latest update.
    step: f64,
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
            step: 0.0,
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
        self.step = step;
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

    /// The tick at which to show bodies, after the one that was `shown`. `period` is the ticks between
    /// rounds of poses, and `posed` the tick of the latest.
    ///
    /// It is a round late, so that there is a next pose to go towards. It waits for poses that are
    /// overdue, so that it is always a moment that the server's history has too.
    pub(super) fn pose_tick(&self, shown: f64, period: f64, posed: u64) -> f64 {
        let (present, latest) = (self.base as f64 + self.present, self.latest as f64);
        let wanted = if self.paused {
            present
        } else if latest - posed as f64 > QUIET_ROUNDS * period {
            math::min(present - period, latest + CLOCK_PERIOD.as_secs_f64() * self.rate)
        } else {
            let caught_up = math::max(
                shown + self.step * CATCH_UP,
                present - period - MAX_BEHIND_S * self.rate,
            );
            math::min(math::min(present - period, posed as f64), caught_up)
        };
        math::max(wanted, shown)
    }

    pub(super) fn fraction(&self) -> f64 {
        self.present.fract()
    }
}
