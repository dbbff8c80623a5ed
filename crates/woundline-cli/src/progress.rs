//! A progress bar on a terminal, for runs that turn out to be long.

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Shorter runs never show a bar.
const SHOW_AFTER: Duration = Duration::from_millis(500);

/// The clock is not read at every tick, since that takes longer than an idle tick.
const TICKS_PER_CLOCK_CHECK: u64 = 16;

pub(crate) struct Progress {
    /// `None` if standard error is no terminal.
    started: Option<Instant>,
    total_seconds: f64,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub(crate) fn new(total_seconds: f64) -> Self {
        Self { started: io::stderr().is_terminal().then(Instant::now), total_seconds, bar: None }
    }

    pub(crate) fn update(&mut self, tick: u64, seconds: f64) {
        if tick.is_multiple_of(TICKS_PER_CLOCK_CHECK) {
            self.show(seconds);
        }
    }

    pub(crate) fn show(&mut self, seconds: f64) {
        if self.started.is_none_or(|started| started.elapsed() < SHOW_AFTER) {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{wide_bar} {pos} of {len} s simulated, {eta} to go");
            ProgressBar::new(self.total_seconds.ceil() as u64)
                .with_style(style.expect("the template is valid"))
                .with_finish(ProgressFinish::AndClear)
        });
        bar.set_position(seconds as u64);
    }

    /// Takes the bar off the screen while something else is written.
    pub(crate) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}
