//! Reads lines from standard input and catches Ctrl-C, for a loop that must not block.

mod editor;
mod lines;
mod printer;

use std::{
    io::{self, IsTerminal},
    path::Path,
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
    time::Duration,
};

use woundline::{Error, console::Record};
use woundline_host::{
    diagnostic::Failure,
    output::help_record,
    play::{
        action::words,
        lobby_command::{KICK, PLAYERS},
    },
};

use crate::interrupt;
use editor::Editor;
pub(crate) use printer::{Printer, WhenFull};

/// How long shutting down may take after a signal. It is longer than the editor's own limit.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) enum Typed {
    Line(String),
    Nothing,
    End,
    Quit,
}

pub(crate) struct Terminal {
    lines: Receiver<String>,
    /// The number and text of the latest line.
    latest: (usize, String),
    /// All output must go through this while the terminal is open.
    pub(crate) printer: Printer,
    editor: Option<Editor>,
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.editor = None;
        self.printer.finish();
    }
}

impl Terminal {
    pub(crate) fn open(when_full: WhenFull) -> Result<Self, Failure> {
        interrupt::catch(PATIENCE)?;
        let printer = Printer::start(when_full);
        // The editor shows the output itself, so it is used only if none of that is redirected.
        let is_interactive =
            io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal();
        let (lines, editor) = if is_interactive {
            let (sender, lines) = mpsc::channel();
            (lines, Some(Editor::start(printer.clone(), sender)))
        } else {
            let (sender, lines) = mpsc::sync_channel(64);
            thread::spawn(move || lines::read(io::stdin()).try_for_each(|line| sender.send(line)));
            (lines, None)
        };
        Ok(Self { lines, latest: (0, String::new()), printer, editor })
    }

    pub(crate) fn next(&mut self) -> Typed {
        match self.lines.try_recv() {
            Ok(line) if words(&line) == ["quit"] || words(&line) == ["exit"] => Typed::Quit,
            Ok(line) => {
                self.latest = (self.latest.0 + 1, line.clone());
                Typed::Line(line)
            }
            Err(TryRecvError::Empty) => Typed::Nothing,
            Err(TryRecvError::Disconnected) => Typed::End,
        }
    }

    /// Prints an error in the latest line. Each line is parsed alone, so its errors say "line 1",
    /// which is corrected here.
    pub(crate) fn print_error(&self, error: &Error) {
        let (bare, (number, line)) = (Error::new(error.kind(), error.message()), &self.latest);
        let error = match error.location() {
            Some(place) if place.file.is_some() => error.clone(),
            Some(place) => bare.on_line(*number, &place.text, place.span.clone()),
            None => bare.on_line(*number, line, 0..line.len()),
        };
        self.printer.print_error(&Failure::in_file(Path::new("-"), error));
    }
}

const QUIT: [&str; 3] = ["quit", "quit", "leaves, or at a server's own console, shuts it down"];

/// If the line is `help`, the entries that it asks for among the commands that the library lacks.
pub(crate) fn own_help(seconds: f64, line: &str, more: &[[&'static str; 3]]) -> Vec<Record> {
    let words = words(line);
    let [first, topic @ ..] = &words[..] else { return Vec::new() };
    let entries = more.iter().chain(&[PLAYERS, KICK, QUIT]);
    let asked =
        entries.filter(|[name, ..]| first == "help" && (topic.is_empty() || topic == [*name]));
    asked.map(|entry| help_record(seconds, *entry)).collect()
}
