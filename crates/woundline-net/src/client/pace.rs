//! Which tick to show, from when the server's ticks arrive.

use std::collections::VecDeque;

use woundline_core::math;

/// The quickest arrival within this many seconds stands for the server's clock.
const MEMORY_S: f64 = 2.0;
/// The display flies at most this far past the last tick that the server has closed.
const MOST_LEAD_S: f64 = 2.0;
/// A wider gap is jumped, and a narrower one closed by running up to `NUDGE` faster or slower.
const JUMP_S: f64 = 0.5;
const NUDGE: f64 = 0.25;

pub(super) struct Pace {
    rate: f64,
    delay_s: f64,
    /// The snapshot's tick. Fractions of ticks count from it, to keep their precision.
    base: u64,
    present: f64,
    /// The last tick that has come.
    pub(super) head: u64,
    sampled: Option<u64>,
    /// When a tick came, and by how many ticks it was ahead of our own clock.
    samples: VecDeque<(f64, f64)>,
    last_clock: Option<u64>,
    paused: bool,
    now_s: f64,
}

impl Pace {
    pub(super) fn new(tick: u64, rate: f64, delay_s: f64, now_s: f64) -> Self {
        Self {
            rate,
            delay_s,
            base: tick,
            present: 0.0,
            head: tick,
            sampled: None,
            samples: VecDeque::new(),
            last_clock: None,
            paused: false,
            now_s,
        }
    }

    pub(super) fn note_frame(&mut self, ticks: u64, is_clock: bool) {
        self.head += ticks;
        self.paused &= ticks == 0;
        if is_clock {
            self.paused = self.last_clock.replace(self.head) == Some(self.head);
        }
    }

    /// Returns the tick to show.
    pub(super) fn advance(&mut self, now_s: f64) -> u64 {
        let step = math::max(now_s - std::mem::replace(&mut self.now_s, now_s), 0.0) * self.rate;
        let head = (self.head - self.base) as f64;
        if self.sampled.replace(self.head) != Some(self.head) {
            self.samples.retain(|(at, _)| now_s - at < MEMORY_S);
            self.samples.push_back((now_s, head - now_s * self.rate));
        }
        if self.paused {
            self.samples.clear();
        }
        self.present = match self.samples.iter().map(|(_, ahead)| *ahead).reduce(math::max) {
            None => head,
            Some(ahead) => {
                let gap = ahead + (now_s - self.delay_s) * self.rate - (self.present + step);
                let closed = if gap.abs() > JUMP_S * self.rate {
                    gap
                } else {
                    gap.clamp(-NUDGE * step, NUDGE * step)
                };
                (self.present + step + closed).clamp(0.0, head + MOST_LEAD_S * self.rate)
            }
        };
        self.base + self.present as u64
    }

    pub(super) fn fraction(&self) -> f64 {
        self.present.fract()
    }
}
