//! A window in which to play with Woundline, tune it and record it.

#![expect(
    clippy::disallowed_methods,
    reason = "the sandbox is a game: what it works out is only shown, or reaches the world as an input"
)]

mod app;
mod benchmark;
mod game;
mod options;
mod record;
mod render;
mod scene;
#[cfg(test)]
mod tests;
mod time_control;
mod ui;
mod watch;
mod window;

use std::process::ExitCode;

use clap::Parser;
use woundline_host::{
    diagnostic::{self, ExitStatus, Failure},
    output::Output,
};

use app::App;
use options::Options;

fn run(options: &Options) -> Result<ExitStatus, Failure> {
    if options.benchmark {
        return benchmark::run(options);
    }
    if let Some(scenario) = &options.recording.render {
        return record::record(scenario, options);
    }
    let app = App::new(options.game()?, Some(Output::new(options.json)), options.shader_folder()?);
    Ok(window::run(app, options.size.unwrap_or([1280, 720])))
}

fn main() -> ExitCode {
    diagnostic::exit_code(run(&Options::parse()))
}
