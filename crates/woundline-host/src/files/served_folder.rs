//! The files that a remote administrator may name: those in and under the scenario's folder.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use woundline_net::Files;

use crate::files::{self, OutputKind};

pub struct ServedFolder {
    scenario: PathBuf,
}

impl ServedFolder {
    pub fn of_scenario(scenario: &Path) -> Self {
        Self { scenario: scenario.to_owned() }
    }

    /// Resolves a client's path. Links are followed before the check, so that none can lead out of
    /// the folder. Every path outside it gets the same error, so that a client cannot learn what
    /// exists there.
    fn find(&self, typed: &str) -> io::Result<PathBuf> {
        let (root, path) = (
            fs::canonicalize(files::resolve(&self.scenario, "."))?,
            files::resolve(&self.scenario, typed),
        );
        let new = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
        let real = fs::canonicalize(&path).ok().or_else(new).filter(|real| real.starts_with(&root));
        real.ok_or_else(|| {
            let nearest = path.ancestors().find_map(|folder| fs::canonicalize(folder).ok());
            if nearest.is_some_and(|folder| folder.starts_with(&root)) {
                return io::Error::new(io::ErrorKind::NotFound, "its folder does not exist");
            }
            io::Error::other(
                "a client may name only files in the scenario's folder, or in folders under it",
            )
        })
    }
}

impl Files for ServedFolder {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        let path = self.find(path)?;
        // Reading a pipe or a device could block the tick.
        if !fs::metadata(&path)?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        files::read(&path)
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        OutputKind::Save.store(&self.find(path)?, bytes)
    }
}
