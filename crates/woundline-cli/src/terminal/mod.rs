//! Reads lines from standard input and catches Ctrl-C, for a loop that must not block.

mod editor;
mod lines;

use std::{
    io::{self, IsTerminal},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, TryRecvError},
    },
    thread,
};

use woundline::Error;
use woundline_host::{diagnostic::Failure, play::action::words};

use editor::Editor;
pub(crate) use editor::Printer;

pub(crate) enum Typed {
    Line(String),
    Nothing,
    End,
    Quit,
}

pub(crate) struct Terminal {
    lines: Receiver<String>,
    interrupted: Arc<AtomicBool>,
    /// The number and text of the latest line.
    latest: (usize, String),
    /// All output must go through this while the terminal is open.
    pub(crate) printer: Printer,
    _editor: Option<Editor>,
}

impl Terminal {
    pub(crate) fn open() -> Result<Self, Failure> {
        let interrupted = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&interrupted);
        ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed))
            .map_err(|error| Failure::io("catch Ctrl-C", &io::Error::other(error)))?;
        let printer = Printer::default();
        // The editor shows the output itself, so it is used only if none of that is redirected.
        let is_interactive =
            io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal();
        let (lines, _editor) = if is_interactive {
            let (sender, lines) = mpsc::channel();
            (lines, Some(Editor::start(printer.clone(), sender, Arc::clone(&interrupted))))
        } else {
            let (sender, lines) = mpsc::sync_channel(64);
            thread::spawn(move || lines::read(io::stdin()).try_for_each(|line| sender.send(line)));
            (lines, None)
        };
        Ok(Self { lines, interrupted, latest: (0, String::new()), printer, _editor })
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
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

pub(crate) const QUIT: [&str; 3] =
    ["quit", "quit", "leaves, or at a server's own console, shuts it down"];
