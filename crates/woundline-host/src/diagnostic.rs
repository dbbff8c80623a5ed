//! Errors as the user sees them: the place, the cause, and the line with the fault underlined.

use std::{
    fmt,
    io::{self, IsTerminal, Write},
    path::Path,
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
        // By way of an error's message, which escapes control characters.
        Self { file: Some(Error::new(ErrorKind::Syntax, file).to_string()), error }
    }

    /// For a console, where "line 1" would say nothing.
    pub fn without_typed_line(&self) -> Self {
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

pub fn print(failure: &Failure) {
    let coloured = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    // With standard error closed there is nobody left to tell; the exit status still does.
    let _ = writeln!(io::stderr(), "{}", render(failure, coloured));
}

/// With the line at fault underlined.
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
