//! Opening the files of one map within the limits, and gathering its warnings.

use std::{io, path::Path};

use woundline_core::{Error, ErrorKind, Result, encoding};

use super::{
    document::{Element, Kind, Progress, Source, malformed},
    json, xml,
};
use crate::map::Map;

const MAX_WARNINGS: usize = 100;

pub(super) struct Files<'a> {
    read: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    /// Those of the tilesets and templates so far.
    bytes: usize,
    elements: u32,
    pub(super) warnings: Vec<Error>,
}

/// The path of a file that another one names.
pub(super) fn beside(source: &Source, named: &str) -> String {
    let folder = Path::new(&source.path).parent().unwrap_or(Path::new(""));
    folder.join(named).to_string_lossy().into_owned()
}

impl<'a> Files<'a> {
    pub(super) fn new(read: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>) -> Self {
        Self { read, bytes: 0, elements: 0, warnings: Vec::new() }
    }

    /// Its content, and not its name, says whether it is XML or JSON.
    pub(super) fn open(&mut self, path: String, wanted: Kind) -> Result<(Source, Element)> {
        let what = wanted.name();
        let refuse = |kind: ErrorKind, why: &dyn std::fmt::Display| {
            Error::new(kind, format!("cannot read the {what} `{path}`: {why}"))
        };
        let too_large =
            |why: &str| Err(refuse(ErrorKind::Limit, &format!("{why} past the limit of 256 MiB")));
        let too_many = || too_large("the map's tilesets and templates together are");
        if self.bytes > Map::MAX_BYTES {
            return too_many();
        }
        let bytes = (self.read)(&path).map_err(|error| refuse(ErrorKind::Unavailable, &error))?;
        self.bytes += if wanted == Kind::Map { 0 } else { bytes.len() };
        if bytes.len() > Map::MAX_BYTES {
            return too_large("the file is");
        } else if self.bytes > Map::MAX_BYTES {
            return too_many();
        }
        let text = encoding::to_unicode(&bytes).map_err(|error| refuse(error.kind(), &error))?;
        drop(bytes);

        let source = Source { path, text };
        let mut progress = Progress::new(&source.text, &mut self.elements);
        let read = if source.text.trim_start().starts_with('{') { json::read } else { xml::read };
        let root = read(&source.text, &mut progress)
            .map_err(|error| source.blame(progress.line(), error))?;
        if root.kind != wanted {
            let why = format!("this is a {}, and not a {what} from Tiled", root.kind.name());
            return Err(source.blame(root.line, malformed(why)));
        }
        Ok((source, root))
    }

    pub(super) fn warn(&mut self, source: &Source, element: &Element, words: impl AsRef<str>) {
        if self.warnings.len() > MAX_WARNINGS {
            return;
        }
        let warning = source.remark(element, words);
        if !self.warnings.contains(&warning) {
            let is_last = self.warnings.len() == MAX_WARNINGS;
            let rest = || source.remark(element, "further warnings are left out");
            self.warnings.push(if is_last { rest() } else { warning });
        }
    }
}
