//! The one error type of every Woundline crate.

use std::fmt;

use crate::text;

/// The result of a call that may refuse its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The id's object is gone, or never existed.
    StaleId,
    /// A number is NaN or infinite.
    NotFinite,
    /// A number is outside its range, or a point is outside the map.
    OutOfRange,
    /// No material, part, command or other thing has this name.
    UnknownName,
    /// A file or command is malformed.
    Syntax,
    /// A pool is at its capacity, or an input is past one of the documented limits.
    Limit,
    /// The parts would not form a tree: a cycle, a repeated name or a second parent.
    Anatomy,
    /// The call makes no sense for its target, such as the heart rate of a foot.
    NotApplicable,
    /// This world, build or machine lacks what the call needs.
    Unavailable,
    /// A save, replay or message is cut off, damaged or impossible.
    Corrupt,
    /// The sender's role does not allow it, or the other end of a connection has turned it away.
    Refused,
}

/// Where in a text an error lies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file, when it is another than the text that the caller handed over.
    pub file: Option<String>,
    /// The line, counted from 1.
    pub line: usize,
    /// The text of that line.
    pub text: String,
    /// The bytes of [`text`](Self::text) that are at fault.
    pub span: std::ops::Range<usize>,
}

/// A refusal. The call that returned it changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Option<Location>,
    key: Option<String>,
}

impl Error {
    /// An error of the host's own, such as a file that it could not read for the console.
    pub fn new(kind: ErrorKind, message: impl AsRef<str>) -> Self {
        let message = text::printable(message.as_ref());
        Self(Box::new(Details { kind, message, place: None, key: None }))
    }

    /// The kind of fault, for code to match on.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause in words, without the place. It holds no control characters.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line at fault, when the input was a text.
    pub fn location(&self) -> Option<&Location> {
        self.0.place.as_ref()
    }

    /// An unknown word, with the nearest of the valid ones.
    #[doc(hidden)]
    pub fn unknown<S: AsRef<str>>(
        what: &str,
        word: &str,
        valid: impl IntoIterator<Item = S>,
    ) -> Self {
        let message = format!("unknown {what} {}{}", text::quote(word), text::suggest(word, valid));
        Self::new(ErrorKind::UnknownName, message)
    }

    /// A pool with no room left, and the setting that would give it more.
    #[doc(hidden)]
    pub fn full(what: &str, capacity: u32, setting: &str) -> Self {
        let message = format!("there is room for only {capacity} {what}; raise `{setting}`");
        Self::new(ErrorKind::Limit, message)
    }

    /// Points at `span` of a whole `text`, unless the error already has a place.
    #[doc(hidden)]
    pub fn within(self, text: &str, span: std::ops::Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |newline| start + newline);
        let end = text.ceil_char_boundary(span.end).clamp(start, line_end);
        let line = text[..start].matches('\n').count() + 1;
        self.on_line(line, &text[line_start..line_end], start - line_start..end - line_start)
    }

    /// Points at `span` of one line, unless the error already has a place.
    #[doc(hidden)]
    pub fn on_line(mut self, line: usize, text: &str, span: std::ops::Range<usize>) -> Self {
        self.0.place.get_or_insert_with(|| {
            let shown = |end: usize| text::printable(&text[..end]).len();
            let span = shown(span.start)..shown(span.end);
            Location { file: None, line, text: text::printable(text), span }
        });
        self
    }

    /// Names the file that the error's place lies in.
    #[doc(hidden)]
    pub fn in_file(mut self, file: &str) -> Self {
        if let Some(place) = &mut self.0.place {
            place.file.get_or_insert_with(|| text::printable(file));
        }
        self
    }

    /// Remembers the dotted TOML key at fault, so that its line can be found.
    #[doc(hidden)]
    pub fn at_key(mut self, key: String) -> Self {
        self.0.key = Some(key);
        self
    }

    pub(crate) fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.location() {
            if let Some(file) = &place.file {
                write!(f, "{file}, ")?;
            }
            write!(f, "line {}: ", place.line)?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}
