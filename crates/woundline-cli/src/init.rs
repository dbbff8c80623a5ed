//! `woundline init`.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use woundline_host::{
    diagnostic::{ExitStatus, Failure},
    files::shipped,
};

/// Writes a file atomically, unless it exists. Returns whether it did.
fn write_new(path: &Path, contents: &[u8]) -> io::Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Created with `File::create_new`, since an ordinary temporary file is readable only by its
    // owner.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(contents)?;
    draft.persist_noclobber(path).map(|_| true).map_err(io::Error::from)
}

pub(crate) fn init() -> Result<ExitStatus, Failure> {
    let mut written = 0;
    for (path, contents) in shipped::FILES {
        if write_new(Path::new(path), contents)
            .map_err(|error| Failure::unwritable(Path::new(path), &error))?
        {
            written += 1;
        } else {
            _ = writeln!(io::stdout(), "kept your {path}");
        }
    }
    _ = writeln!(
        io::stdout(),
        "wrote {written} files in scenarios/ and creatures/; try `woundline run scenarios/minefield.wl`"
    );
    Ok(ExitStatus::Passed)
}
