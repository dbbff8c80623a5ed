//! The `woundline` command.

mod chart;
mod check;
mod connect;
mod init;
mod interrupt;
mod plot;
mod progress;
mod recorder;
mod replay;
mod run;
mod self_test;
mod serve;
mod terminal;
mod trial;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use woundline_host::diagnostic;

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
    #[command(
        after_help = "Exit status: 0, 1 when an `expect` fails, 2 for bad input, 130 if interrupted.\n\
                            To list a scenario's commands: echo help | woundline run -"
    )]
    Run(run::Options),
    /// Runs a scenario with many seeds, and prints each body's fates and how often each `expect` held
    #[command(
        after_help = "An `expect` must hold in every seed, unless it ends in a share such as `in 80%`.\n\
                            A trial writes no file: a `save` is kept only for a later `load`.\n\
                            Exit status: 0, 1 when an `expect` holds too seldom, 2 for bad input."
    )]
    Trial(trial::Options),
    /// Checks creature files, settings files, scenarios, maps, 3D levels and saves, and points at the line at fault
    #[command(after_help = "Exit status: 0, or 2 if any file has a fault.")]
    Check(check::Options),
    /// Plays a replay, and names the first tick and subsystem that differ from its recording
    #[command(
        after_help = "Exit status: 0, 1 if it differs, 2 for a bad file, 3 if it is of another simulation version."
    )]
    Replay(replay::Options),
    /// Runs a dedicated server over QUIC, with a console on standard input
    #[command(
        after_help = "Ctrl-C or `quit` shuts it down. WOUNDLINE_TOKEN may hold the administrator's token."
    )]
    Serve(serve::Options),
    /// Joins a server, with a console on standard input
    #[command(
        after_help = "It leaves at the end of its input. WOUNDLINE_TOKEN may hold the administrator's token.\n\
        Exit status: 0, 1 when a piped `expect` fails, 2 for bad input, 3 if the connection is refused or lost."
    )]
    Connect(connect::Options),
    /// Writes editable copies of the shipped scenarios and creatures into this folder, overwriting nothing
    Init,
    /// Checks that this machine and build give the same bits as every other
    #[command(after_help = "Exit status: 0, or 1 if any result differs.")]
    SelfTest,
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(options) => run::run(&options),
        Command::Trial(options) => trial::trial(&options),
        Command::Check(options) => check::check(&options),
        Command::Replay(options) => replay::replay(&options),
        Command::Serve(options) => serve::serve(&options),
        Command::SelfTest => Ok(self_test::self_test()),
        Command::Init => init::init(),
        Command::Connect(options) => connect::connect(&options),
    };
    diagnostic::exit_code(outcome)
}
