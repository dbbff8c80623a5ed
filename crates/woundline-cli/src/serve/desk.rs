//! The server's own commands: its scenario's, and those typed at it. Each of the two has its own `wait`.

use std::path::Path;

use woundline::{
    Error, ErrorKind,
    console::{Command, Console, Reply, Script},
};
use woundline_host::{
    diagnostic::{self, Failure},
    files,
    ticket::{self, words},
};
use woundline_net::MAX_INPUT_BYTES;

use super::Host;
use crate::terminal::{QUIT, Terminal, Typed};

/// So that an endless input cannot stop the clock.
const MOST_LINES_A_TICK: usize = 64;

pub(super) struct Desk<'a> {
    scenario: &'a Path,
    script: Script,
    next_command: usize,
    script_wait: u64,
    terminal: Terminal,
    terminal_wait: u64,
    console: Console,
}

impl<'a> Desk<'a> {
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
    pub(super) fn set_scene(&mut self, host: &mut Host) -> Result<(), Failure> {
        self.play(host, Err)
    }

    /// Later ones are only reported, since players can change what a scenario counts on.
    pub(super) fn step(&mut self, host: &mut Host) -> Result<(), Failure> {
        self.script_wait = self.script_wait.saturating_sub(1);
        self.terminal_wait = self.terminal_wait.saturating_sub(1);
        self.play(host, |failure| {
            diagnostic::print(&failure);
            Ok(())
        })
    }

    fn play(
        &mut self,
        host: &mut Host,
        on_error: fn(Failure) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        while self.script_wait == 0
            && let Some(command) = self.script.commands().get(self.next_command)
        {
            self.next_command += 1;
            match run(host, &mut self.console, self.scenario, command) {
                Ok(reply) => {
                    self.script_wait = reply.wait_ticks;
                    host.say(&reply.records)?;
                    reply.unmet.into_iter().for_each(|unmet| {
                        diagnostic::print(&Failure::in_file(self.scenario, unmet))
                    });
                }
                Err(error) => on_error(Failure::in_file(self.scenario, error))?,
            }
        }
        Ok(())
    }

    /// Says whether to go on serving, which it does past the end of its input.
    pub(super) fn read_terminal(&mut self, host: &mut Host) -> Result<bool, Failure> {
        for _ in 0..MOST_LINES_A_TICK {
            match if self.terminal_wait == 0 { self.terminal.next() } else { Typed::Nothing } {
                Typed::Quit => return Ok(false),
                Typed::Nothing | Typed::End => break,
                Typed::Line(line) => match self.run_line(host, &line) {
                    Ok(mut reply) => {
                        self.terminal_wait = reply.wait_ticks;
                        reply.records.extend(
                            (words(&line) == ["help"])
                                .then(|| ticket::help(host.world.seconds(), QUIT)),
                        );
                        host.say(&reply.records)?;
                        reply.unmet.iter().for_each(|unmet| self.terminal.complain(unmet));
                    }
                    Err(error) => self.terminal.complain(&error),
                },
            }
        }
        Ok(!self.terminal.is_interrupted())
    }

    fn run_line(&mut self, host: &mut Host, line: &str) -> woundline::Result<Reply> {
        if line.len() > MAX_INPUT_BYTES {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("a command has at most {MAX_INPUT_BYTES} bytes"),
            ));
        }
        match Script::parse(&host.world, line, |path| {
            files::read(&files::beside(self.scenario, path))
        })?
        .commands()
        {
            [] => Ok(Reply::default()),
            [command] => run(host, &mut self.console, self.scenario, command),
            _ => Err(Error::new(ErrorKind::Syntax, "type one command at a time")),
        }
    }
}

fn run(
    host: &mut Host,
    console: &mut Console,
    scenario: &Path,
    command: &Command,
) -> woundline::Result<Reply> {
    let reply = host.server.run(&mut host.world, console, command)?;
    files::store(scenario, command, &reply).map(|()| reply)
}
