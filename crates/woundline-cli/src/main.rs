//! The `woundline` command.

mod diagnostic;
mod files;
mod output;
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
}

fn main() -> ExitCode {
    let Command::Run(options) = Cli::parse().command;
    match run::run(&options) {
        Ok(run::Verdict::Passed) => ExitCode::SUCCESS,
        Ok(run::Verdict::Unmet) => ExitCode::from(1),
        Err(failure) => {
            diagnostic::print(&failure);
            ExitCode::from(2)
        }
    }
}
