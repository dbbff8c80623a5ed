//! Errors as the user sees them: the place, the cause, and the line with the fault underlined.

use std::{
    fmt,
    io::{self, IsTerminal, Write},
    path::Path,
    process::ExitCode,
};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use woundline::{Error, ErrorKind};

/// An error, and the file that was being read when it came.
#[derive(Clone, Debug)]
pub struct Failure {
    file: Option<String>,
    error: Error,
}

impl Failure {
    pub fn in_file(path: &Path, error: Error) -> Self {
        let file =
            if path == "-" { String::from("standard input") } else { path.display().to_string() };
        // `Error::new` escapes any control characters in the name.
        Self { file: Some(Error::new(ErrorKind::Syntax, file).to_string()), error }
    }

    /// Drops the location of an error in a typed command, where "line 1" would not help.
    pub fn without_line_number(&self) -> Self {
        match (&self.file, self.error.location()) {
            (None, Some(place)) if place.file.is_none() => {
                Error::new(self.error.kind(), self.error.message()).into()
            }
            _ => self.clone(),
        }
    }

    pub fn unwritable(path: &Path, error: &io::Error) -> Self {
        Self::io(&format!("write `{}`", path.display()), error)
    }

    pub fn io(doing: &str, error: &io::Error) -> Self {
        Error::new(ErrorKind::Unavailable, format!("cannot {doing}: {error}")).into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { file: None, error }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.error.location()) {
            (Some(file), Some(place)) if place.file.is_none() => {
                write!(f, "{file}, {}", self.error)
            }
            (Some(file), None) => write!(f, "{file}: {}", self.error),
            _ => self.error.fmt(f),
        }
    }
}

/// The exit statuses of both programs, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    Passed = 0,
    /// An `expect` failed, or a replay or the self-test differed.
    CheckFailed = 1,
    BadInput = 2,
    /// The server, a display, a graphics adapter or a replay's simulation version is missing.
    Unavailable = 3,
    /// What a shell reports for a program that Ctrl-C has ended.
    Interrupted = 130,
}

/// Turns a program's result into its exit code, and prints the failure if there is one.
pub fn exit_code(outcome: Result<ExitStatus, Failure>) -> ExitCode {
    ExitCode::from(outcome.inspect_err(print).unwrap_or(ExitStatus::BadInput) as u8)
}

/// Prints what the machine or the network lacks, and returns the status for that.
pub fn unavailable(error: Error) -> ExitStatus {
    print(&error.into());
    ExitStatus::Unavailable
}

pub fn print(failure: &Failure) {
    print_to(io::stderr(), failure);
}

/// Prints to something that stands in for standard error.
pub fn print_to(mut out: impl Write, failure: &Failure) {
    let coloured = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    // With standard error closed there is nobody left to tell; the exit status still does.
    let _ = writeln!(out, "{}", render(failure, coloured));
}

/// Formats the failure, with the line at fault underlined.
pub fn render(failure: &Failure, coloured: bool) -> String {
    let (place, title) = (failure.error.location(), failure.to_string());
    let mut group = Group::with_title(Level::ERROR.primary_title(&title));
    if let Some(place) = place.filter(|place| !place.text.is_empty()) {
        let underline = AnnotationKind::Primary.span(place.span.clone());
        group = group
            .element(Snippet::source(&place.text).line_start(place.line).annotation(underline));
    }
    if coloured { Renderer::styled() } else { Renderer::plain() }.render(&[group])
}
