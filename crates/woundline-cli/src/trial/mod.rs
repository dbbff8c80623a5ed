//! `woundline trial`.

mod fates;
mod report;
mod scenario;
mod statistics;

use std::{
    io,
    path::PathBuf,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU32, Ordering},
    },
};

use clap::{Args, value_parser};
use rayon::{ThreadPoolBuilder, iter::ParallelBridge, prelude::ParallelIterator};
use woundline_host::{
    diagnostic::{self, ExitStatus, Failure},
    files,
    output::Output,
};

use crate::progress::Progress;
use scenario::{Outcome, Scenario};
use statistics::Statistics;

#[derive(Args)]
pub(crate) struct Options {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// Run it with each seed from 1 to N
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u32).range(1..=100_000))]
    seeds: u32,
    /// Print one JSON object a line, in place of the tables
    #[arg(long)]
    json: bool,
    /// Ticks a second, from 1 to 1000 [default: 60]
    #[arg(long, value_name = "HZ")]
    tick_rate: Option<f64>,
    /// A settings file, which overrides only what it names
    #[arg(long, value_name = "FILE.toml")]
    config: Option<PathBuf>,
    /// Seeds to run at once; the result is the same on any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=256))]
    threads: Option<u32>,
    /// Turn the vector path off; the result is the same
    #[arg(long)]
    scalar: bool,
}

pub(crate) fn trial(options: &Options) -> Result<ExitStatus, Failure> {
    let mut settings = files::settings(options.config.as_deref())?;
    if let Some(rate) = options.tick_rate {
        settings = settings.with_tick_rate(rate);
    }
    let scenario = Scenario::open(&options.file, settings, options.scalar)?;
    let statistics = Statistics::of(&run_seeds(&scenario, options)?);
    let lines = if options.json { report::json(&statistics) } else { report::tables(&statistics) };
    Output::new(options.json).write(lines.into_iter())?;

    let mut status = ExitStatus::Passed;
    for claim in statistics.claims.iter().filter(|claim| !claim.passed()) {
        diagnostic::print(&scenario.blame(claim.first.command, report::unmet(claim)));
        status = ExitStatus::CheckFailed;
    }
    Ok(status)
}

/// The outcomes in order of seed, or the error of the lowest seed that has one. Neither depends on
/// the number of threads.
fn run_seeds(scenario: &Scenario, options: &Options) -> Result<Vec<Outcome>, Failure> {
    let pool = ThreadPoolBuilder::new()
        .num_threads(options.threads.unwrap_or(0) as usize)
        .build()
        .map_err(|error| Failure::io("start the threads", &io::Error::other(error)))?;
    let progress = Mutex::new((Progress::new(scenario.seconds() * f64::from(options.seeds)), 0.0));
    let lowest_failed = AtomicU32::new(u32::MAX);
    let run = |seed: u32| {
        let outcome = scenario.run(seed.into());
        if outcome.is_err() {
            lowest_failed.fetch_min(seed, Ordering::Relaxed);
        }
        let (bar, done_s) = &mut *progress.lock().unwrap_or_else(PoisonError::into_inner);
        *done_s += scenario.seconds();
        bar.show(*done_s);
        (seed, outcome)
    };
    let seeds =
        (1..=options.seeds).take_while(|seed| *seed < lowest_failed.load(Ordering::Relaxed));
    let mut outcomes: Vec<_> = pool.install(|| seeds.par_bridge().map(run).collect());
    outcomes.sort_by_key(|(seed, _)| *seed);
    outcomes.into_iter().map(|(_, outcome)| outcome).collect()
}
