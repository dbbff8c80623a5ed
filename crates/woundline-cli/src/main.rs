//! The `woundline` command.

mod chart;
mod check;
mod diagnostic;
mod files;
mod output;
mod plot;
mod progress;
mod run;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Simulates damage for games: blasts, shards, wounds and bleeding.
#[derive(Parser)]
#[command(name = "woundline", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Runs a scenario and prints what happens
    #[command(after_help = "Exit status: 0, 1 when an `expect` fails, 2 for bad input.\n\
                            To list a scenario's commands: echo help | woundline run -")]
    Run(run::Options),
    /// Checks creature files, settings files, scenarios and maps, and points at the line at fault
    #[command(after_help = "Exit status: 0, or 2 if any file has a fault.")]
    Check(check::Options),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(options) => run::run(&options),
        Command::Check(options) => check::check(&options),
    };
    ExitCode::from(outcome.unwrap_or_else(|failure| {
        diagnostic::print(&failure);
        Verdict::BadInput
    }) as u8)
}

/// The exit status.
enum Verdict {
    Passed = 0,
    /// An `expect` failed.
    Unmet = 1,
    BadInput = 2,
}
