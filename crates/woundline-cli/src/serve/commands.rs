//! Runs the server's own commands: its scenario's, and those typed at it. A `wait` in one does not
//! hold up the other.

use std::path::Path;

use woundline::{
    Error, ErrorKind, World,
    console::{Command, Console, Record, Reply, Role, Script},
};
use woundline_host::{
    diagnostic::Failure,
    files,
    output::Output,
    play::{lobby::Lobby, lobby_command::LobbyCommand},
};
use woundline_net::{MAX_INPUT_BYTES, Server};

use crate::{
    interrupt,
    terminal::{Printer, Terminal, Typed, own_help},
};

/// Limited so that an endless input cannot stall the ticks.
const MAX_LINES_PER_TICK: usize = 64;

/// What the main loop and the commands both work on.
pub(super) struct ServerState {
    pub(super) world: World,
    pub(super) server: Server,
    pub(super) lobby: Lobby,
    pub(super) output: Output,
    pub(super) printer: Printer,
}

impl ServerState {
    /// Prints and clears the world's events, and then prints `records`.
    pub(super) fn print(&mut self, records: &[Record]) -> Result<(), Failure> {
        self.output.events(&self.world)?;
        self.world.clear_events();
        self.output.records(records)
    }
}

pub(super) struct CommandRunner<'a> {
    scenario: &'a Path,
    script: Script,
    next_command: usize,
    script_wait: u64,
    terminal: Terminal,
    terminal_wait: u64,
    console: Console,
}

impl<'a> CommandRunner<'a> {
    pub(super) fn new(scenario: &'a Path, script: Script, terminal: Terminal) -> Self {
        Self {
            scenario,
            script,
            next_command: 0,
            script_wait: 0,
            terminal,
            terminal_wait: 0,
            console: Console::new(),
        }
    }

    /// Runs the scenario up to its first `wait`. An error here keeps the server from starting.
    pub(super) fn start_scenario(&mut self, state: &mut ServerState) -> Result<(), Failure> {
        self.run_scenario(state, true)
    }

    /// Runs the scenario's lines that are due. Errors are only printed now, since players can
    /// change what a scenario relies on.
    pub(super) fn step(&mut self, state: &mut ServerState) -> Result<(), Failure> {
        self.script_wait = self.script_wait.saturating_sub(1);
        self.terminal_wait = self.terminal_wait.saturating_sub(1);
        self.run_scenario(state, false)
    }

    fn run_scenario(
        &mut self,
        state: &mut ServerState,
        stop_on_error: bool,
    ) -> Result<(), Failure> {
        while self.script_wait == 0
            && let Some(command) = self.script.commands().get(self.next_command)
        {
            self.next_command += 1;
            match run(state, &mut self.console, self.scenario, command) {
                Ok(reply) => {
                    self.script_wait = reply.wait_ticks;
                    state.print(&reply.records)?;
                    reply.unmet.into_iter().for_each(|unmet| {
                        state.printer.print_error(&Failure::in_file(self.scenario, unmet))
                    });
                }
                Err(error) if stop_on_error => return Err(Failure::in_file(self.scenario, error)),
                Err(error) => state.printer.print_error(&Failure::in_file(self.scenario, error)),
            }
        }
        Ok(())
    }

    /// Runs the typed lines. Returns whether to keep serving, which the end of the input does not
    /// change.
    pub(super) fn read_terminal(&mut self, state: &mut ServerState) -> Result<bool, Failure> {
        for _ in 0..MAX_LINES_PER_TICK {
            match if self.terminal_wait == 0 { self.terminal.next() } else { Typed::Nothing } {
                Typed::Quit => return Ok(false),
                Typed::Nothing | Typed::End => break,
                Typed::Line(line) => match self.run_line(state, &line) {
                    Ok(reply) => {
                        self.terminal_wait = reply.wait_ticks;
                        state.print(&reply.records)?;
                        reply.unmet.iter().for_each(|unmet| self.terminal.print_error(unmet));
                    }
                    Err(error) => self.terminal.print_error(&error),
                },
            }
        }
        Ok(!interrupt::is_requested())
    }

    fn run_line(&mut self, state: &mut ServerState, line: &str) -> woundline::Result<Reply> {
        if line.len() > MAX_INPUT_BYTES {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("a command has at most {MAX_INPUT_BYTES} bytes"),
            ));
        }
        let (seconds, mut reply) = (state.world.seconds(), Reply::default());
        if let Some(command) = LobbyCommand::parse(line) {
            let report =
                state.lobby.run(&state.world, &mut state.server, &command?, Role::Admin)?;
            reply.records = report.records(seconds);
            return Ok(reply);
        }
        let help = own_help(seconds, line, &[]);
        if help.len() != 1 {
            let read = |path: &str| files::read(&files::resolve(self.scenario, path));
            match Script::parse(&state.world, line, read)?.commands() {
                [] => {}
                [command] => reply = run(state, &mut self.console, self.scenario, command)?,
                _ => return Err(Error::new(ErrorKind::Syntax, "type one command at a time")),
            }
        }
        reply.records.extend(help);
        Ok(reply)
    }
}

fn run(
    state: &mut ServerState,
    console: &mut Console,
    scenario: &Path,
    command: &Command,
) -> woundline::Result<Reply> {
    let reply = state.server.run(&mut state.world, console, command)?;
    files::write_saved_file(scenario, command, &reply).map(|()| reply)
}
