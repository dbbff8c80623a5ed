//! Errors as the user sees them: the place, the cause, and the line with the fault underlined.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use woundline::{Error, ErrorKind};

/// An error, and the file that was being read when it came.
pub(crate) struct Failure {
    file: Option<String>,
    error: Error,
}

impl Failure {
    pub(crate) fn in_file(path: &Path, error: Error) -> Self {
        let file =
            if path == "-" { String::from("standard input") } else { path.display().to_string() };
        // By way of an error's message, which escapes control characters.
        Self { file: Some(Error::new(ErrorKind::Syntax, file).to_string()), error }
    }

    pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Self {
        Self::io(&format!("write `{}`", path.display()), error)
    }

    pub(crate) fn io(doing: &str, error: &io::Error) -> Self {
        Error::new(ErrorKind::Unavailable, format!("cannot {doing}: {error}")).into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { file: None, error }
    }
}

pub(crate) fn print(failure: &Failure) {
    let place = failure.error.place();
    let title = match (&failure.file, place) {
        (Some(file), Some(place)) if place.file.is_none() => format!("{file}, {}", failure.error),
        (Some(file), None) => format!("{file}: {}", failure.error),
        _ => failure.error.to_string(),
    };
    let mut group = Group::with_title(Level::ERROR.primary_title(&title));
    if let Some(place) = place.filter(|place| !place.text.is_empty()) {
        let underline = AnnotationKind::Primary.span(place.span.clone());
        group = group
            .element(Snippet::source(&place.text).line_start(place.line).annotation(underline));
    }
    let coloured = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    // With standard error closed there is nobody left to tell; the exit status still does.
    let _ = writeln!(io::stderr(), "{}", renderer.render(&[group]));
}
