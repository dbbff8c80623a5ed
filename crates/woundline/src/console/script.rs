//! Checking a whole text before any of it runs.

use std::{fmt, io, ops::Range};

use woundline_core::{Error, ErrorKind, Result, encoding};

use super::{
    commands,
    commands::Role,
    scope::Scope,
    session::{Action, Session},
    state::{Console, Reply},
    words::Words,
};
use crate::world::World;

/// One checked line.
pub struct Command {
    pub(super) action: Action,
    line: usize,
    text: String,
    span: Range<usize>,
}

impl Command {
    /// Its line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Attaches this line to an error of the host's own, such as a [file](super::Reply::saved) that
    /// it could not write.
    pub fn blame(&self, error: Error) -> Error {
        error.on_line(self.line, &self.text, self.span.clone())
    }

    /// Its first argument as it was typed, if it is the command `name`.
    #[doc(hidden)]
    pub fn argument_of(&self, name: &str) -> Option<String> {
        let mut words = Words::split(&self.text).ok()?;
        words.optional().filter(|word| word.text == name)?;
        Some(words.optional()?.typed)
    }
}

impl fmt::Debug for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {:?}", self.line, &self.text[self.span.clone()])
    }
}

/// A scenario, or one line typed at a console, with every word checked.
#[derive(Debug)]
pub struct Script {
    commands: Vec<Command>,
    seconds: f64,
    checks_particles: bool,
}

impl Script {
    /// Checks a text, in UTF-8 or UTF-16, against what `world` has and what the text itself
    /// spawns. `read_file` is given each path that the text names, as it was typed.
    pub fn parse(
        world: &World,
        file: impl AsRef<[u8]>,
        mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let mut scope = Scope::new(world, &mut read_file)?;
        let mut commands = Vec::new();
        for (line, text) in (1..).zip(encoding::decode(file.as_ref())?.lines()) {
            let mut words =
                Words::split(text).map_err(|(error, span)| error.on_line(line, text, span))?;
            if words.peek().is_some() {
                let action = commands::parse(&mut words, &mut scope)
                    .map_err(|error| error.on_line(line, text, words.latest.clone()))?;
                commands.push(Command { action, line, text: text.to_owned(), span: words.span });
            }
        }
        Ok(Self { commands, seconds: scope.seconds, checks_particles: scope.checks_particles })
    }

    /// Refuses a text with a command that `role` may not run. It reads no file, so a server calls
    /// it before [`parse`](Self::parse).
    pub fn check_role(file: impl AsRef<[u8]>, role: Role) -> Result<()> {
        for (line, text) in (1..).zip(encoding::decode(file.as_ref())?.lines()) {
            let mut words =
                Words::split(text).map_err(|(error, span)| error.on_line(line, text, span))?;
            if let Some(word) = words.optional() {
                commands::check_role(&word.text, role)
                    .map_err(|error| error.on_line(line, text, words.latest))?;
            }
        }
        Ok(())
    }

    /// Refuses a text that looks at anything but the bodies and parts whose names `may_read` accepts. It goes
    /// by the words alone, since even an error from parsing could name another body.
    #[doc(hidden)]
    pub fn check_subjects(text: &str, may_read: impl Fn(&str) -> bool) -> Result<()> {
        for (line, text) in (1..).zip(encoding::decode(text.as_bytes())?.lines()) {
            let mut words =
                Words::split(text).map_err(|(error, span)| error.on_line(line, text, span))?;
            let Some(command) = words.optional().filter(|word| word.text != "cursor") else {
                continue;
            };
            let subject = std::iter::from_fn(|| words.optional())
                .find(|word| command.text != "shrapnel_guninfo" || word.text != "all");
            if subject.is_some_and(|word| !word.text.split('.').next().is_some_and(&may_read)) {
                let why = format!(
                    "you are not sent the full state of that; `{}` must name your own body, or one that you treat",
                    command.text
                );
                return Err(Error::new(ErrorKind::Refused, why).on_line(line, text, words.latest));
            }
        }
        Ok(())
    }

    /// Whether a line is blank, or has a command that a client runs on its own view.
    #[doc(hidden)]
    pub fn is_local(line: &str) -> bool {
        let text = encoding::decode(line.as_bytes()).unwrap_or_default();
        Words::split(&text)
            .is_ok_and(|words| words.peek().is_none_or(|word| commands::is_local(&word.text)))
    }

    /// Its commands, in order.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The total of its `wait` commands.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Whether an `expect` in it reads the particles. If none does, a host may run it without them.
    #[doc(hidden)]
    pub fn checks_particles(&self) -> bool {
        self.checks_particles
    }
}

impl Console {
    /// Runs one command. After an error, which names its line, the world is as it was.
    pub fn run(&mut self, world: &mut World, command: &Command) -> Result<Reply> {
        let mut session = Session { console: self, world, reply: Reply::default() };
        (command.action)(&mut session).map_err(|error| command.blame(error))?;
        Ok(Reply { unmet: session.reply.unmet.map(|error| command.blame(error)), ..session.reply })
    }
}
