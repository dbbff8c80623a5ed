//! Turns a game's frame times into whole ticks.

use crate::{Result, check};

/// What a call to `advance` did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advanced {
    /// The ticks that ran.
    pub ticks: u64,
    /// The ticks that were due after a stall and were given up, so that catching up cannot
    /// cause the next stall.
    pub skipped: u64,
}

/// Lets times that are whole in decimal, such as 0.1 s at 60 Hz, count as whole ticks.
pub const ROUNDING_SLACK: f64 = 1e-6;

/// Carries the fraction of a tick from one frame to the next.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    owed_ticks: f64,
}

impl Clock {
    /// Adds `seconds`, and returns the ticks that are due, `limit` at most.
    pub fn advance(&mut self, seconds: f64, rate: f64, limit: u64) -> Result<Advanced> {
        self.owed_ticks += check::within("the time in seconds", seconds, 0.0..=1e9)? * rate;
        let due = (self.owed_ticks + ROUNDING_SLACK) as u64;
        self.owed_ticks -= due as f64;
        Ok(Advanced { ticks: due.min(limit), skipped: due.saturating_sub(limit) })
    }

    /// How far the next tick has come, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.owed_ticks.clamp(0.0, 1.0)
    }
}
