//! What an output may replace: only a file of its own kind, which this program neither reads nor
//! writes as something else. A save may also replace one that was loaded.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use woundline_core::container::Kind;

use super::AtomicFile;

#[derive(Clone, Copy, PartialEq)]
pub enum OutputKind {
    Save,
    Replay,
    Svg,
    Png,
    Gif,
}

impl OutputKind {
    fn name(self) -> &'static str {
        match self {
            Self::Save => "a saved world",
            Self::Replay => "a replay",
            Self::Svg => "an SVG picture",
            Self::Png => "a PNG picture",
            Self::Gif => "a GIF",
        }
    }

    fn matches(self, start: &[u8]) -> bool {
        match self {
            Self::Save => Kind::of(start) == Some(Kind::Save),
            Self::Replay => Kind::of(start) == Some(Kind::Replay),
            Self::Svg => start.windows(4).any(|bytes| bytes == b"<svg"),
            Self::Png => start.starts_with(b"\x89PNG"),
            Self::Gif => start.starts_with(b"GIF8"),
        }
    }

    /// Checks that an output may go to `path`, and keeps outputs of other kinds from it.
    pub fn reserve(self, path: &Path) -> io::Result<()> {
        let real = real_path(path);
        let mut start = Vec::new();
        // Opening a pipe could block. `AtomicFile` refuses all that is not a file.
        if real.is_file() {
            File::open(&real)?.take(4096).read_to_end(&mut start)?;
        }
        let mut uses = uses();
        let why = match uses.get(&real) {
            Some(Use::Read) if self != Self::Save || !self.matches(&start) => {
                String::from("it is one of the files being read")
            }
            Some(Use::Written(other)) if *other != self => {
                format!("{} is to be written there too", other.name())
            }
            _ if !start.is_empty() && !self.matches(&start) => format!(
                "a file of another kind is there, and this replaces only {}; choose another name",
                self.name()
            ),
            _ => {
                uses.insert(real, Use::Written(self));
                return Ok(());
            }
        };
        Err(io::Error::other(why))
    }

    /// Starts an output, to write a piece at a time.
    pub fn create(self, path: &Path) -> io::Result<AtomicFile> {
        self.reserve(path).and_then(|()| AtomicFile::create(path))
    }

    /// Writes a whole output.
    pub fn store(self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.reserve(path).and_then(|()| AtomicFile::store(path, contents))
    }
}

enum Use {
    Read,
    Written(OutputKind),
}

/// It is one for the process, so that no reader or writer can be left out of it.
fn uses() -> MutexGuard<'static, BTreeMap<PathBuf, Use>> {
    static USES: Mutex<BTreeMap<PathBuf, Use>> = Mutex::new(BTreeMap::new());
    // Ignores poisoning: a panic cannot leave the map half written.
    USES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn note_read(path: &Path) {
    uses().entry(real_path(path)).or_insert(Use::Read);
}

/// One spelling for every path to a file, which need not exist yet.
fn real_path(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let absolute = std::path::absolute(path).ok()?;
        Some(fs::canonicalize(absolute.parent()?).ok()?.join(absolute.file_name()?))
    };
    fs::canonicalize(path).ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}
