//! Noticing that a file has been saved.
//!
//! It asks after each file by name, which works however an editor saves, and on any file system.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use woundline_host::{atomic::AtomicFile, diagnostic::Failure};

use crate::render::Shaders;

const PERIOD_S: f64 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Settings,
    Creature,
    /// The scenario, or a map that it reads.
    Scene,
    Shader,
}

type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub(crate) struct Watcher {
    /// As each was last taken, and as it was last seen.
    stamps: BTreeMap<PathBuf, [Stamp; 2]>,
    next_s: f64,
}

impl Watcher {
    /// The files that have changed and then stayed the same for a moment, as one that is half written does not.
    pub(crate) fn saved(
        &mut self,
        now_s: f64,
        files: impl FnOnce() -> Vec<(PathBuf, Role)>,
    ) -> Vec<(PathBuf, Role)> {
        if now_s < self.next_s {
            return Vec::new();
        }
        self.next_s = now_s + PERIOD_S;
        let mut files = files();
        self.stamps.retain(|path, _| files.iter().any(|(each, _)| each == path));
        files.retain(|(path, _)| {
            let now =
                fs::metadata(path).ok().and_then(|file| Some((file.modified().ok()?, file.len())));
            let [taken, seen] = self.stamps.entry(path.clone()).or_insert([now; 2]);
            std::mem::replace(seen, now) == now
                && now.is_some()
                && std::mem::replace(taken, now) != now
        });
        files
    }
}

pub(crate) fn shader_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    Shaders::BUILT_IN.into_iter().map(|(name, _)| folder.join(name).with_extension("wgsl"))
}

/// Writes the built-in shaders that a folder lacks.
pub(crate) fn furnish(folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| Failure::unwritable(folder, &error))?;
    for (path, (_, source)) in
        shader_files(folder).zip(Shaders::BUILT_IN).filter(|(path, _)| !path.exists())
    {
        AtomicFile::store(&path, source.as_bytes())
            .map_err(|error| Failure::unwritable(&path, &error))?;
    }
    Ok(())
}
