//! `--record`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use woundline::World;
use woundline_host::{
    diagnostic::Failure,
    files::{self, AtomicFile},
};

pub(crate) struct Recorder {
    path: PathBuf,
    file: AtomicFile,
}

impl Recorder {
    /// Opens the file now, so that a bad path is reported before the run and not after it.
    pub(crate) fn start(
        path: &Path,
        world: &mut World,
        inputs: [Option<&Path>; 2],
    ) -> Result<Self, Failure> {
        let checked =
            inputs.into_iter().flatten().try_for_each(|input| files::refuse_overwrite(input, path));
        let file = checked
            .and_then(|()| AtomicFile::create(path))
            .map_err(|error| Failure::unwritable(path, &error))?;
        world.start_recording()?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// Writes out what has been recorded so far, so that a long recording does not fill the memory.
    pub(crate) fn drain(&mut self, world: &mut World) -> Result<(), Failure> {
        self.file
            .write_all(&world.drain_recording()?)
            .map_err(|error| Failure::unwritable(&self.path, &error))
    }

    pub(crate) fn finish(mut self, world: &mut World) -> Result<(), Failure> {
        let written: io::Result<()> =
            self.file.write_all(&world.finish_recording()?).and_then(|()| self.file.commit());
        written.map_err(|error| Failure::unwritable(&self.path, &error))
    }
}
