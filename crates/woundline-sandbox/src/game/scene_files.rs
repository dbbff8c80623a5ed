//! The files that a scene is made of, and the last good version of each creature.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{Path, PathBuf},
};

use woundline::{Creature, Name};
use woundline_host::{
    diagnostic::Failure,
    files::{self, shipped},
};

const DEFAULT_SCENE: &str = "scenarios/sandbox.wl";

#[derive(Clone, Default)]
pub(crate) struct SceneFiles {
    /// `None` for the scene that is built in.
    pub(crate) scene: Option<PathBuf>,
    /// The maps and other files that the scene has read.
    pub(crate) map_files: BTreeSet<PathBuf>,
    /// Each creature file's last good version. A file that has never loaded has `None`, and is only
    /// watched.
    creatures: BTreeMap<PathBuf, Option<(Creature, Vec<u8>)>>,
}

/// Gives a file the same key, whichever path led to it.
fn canonical(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

impl SceneFiles {
    /// Without a `scene`, it picks the shipped one, and prefers an editable copy in the current
    /// folder.
    pub(super) fn for_scene(&self, scene: Option<&Path>) -> Self {
        let scene = scene.or(Some(Path::new(DEFAULT_SCENE)).filter(|path| path.exists()));
        Self {
            scene: scene.map(Path::to_owned),
            map_files: BTreeSet::new(),
            creatures: self.creatures.clone(),
        }
    }

    /// The scene's path, for error messages.
    pub(crate) fn title(&self) -> &Path {
        self.scene.as_deref().unwrap_or(Path::new(DEFAULT_SCENE))
    }

    /// Typed paths start from this file's folder.
    pub(crate) fn base(&self) -> &Path {
        self.scene.as_deref().unwrap_or(Path::new("-"))
    }

    pub(super) fn read_scene(&self) -> Result<Vec<u8>, Failure> {
        match &self.scene {
            Some(path) => files::input(path),
            None => {
                Ok(shipped::find(self.title()).expect("the default scene is built in").to_vec())
            }
        }
    }

    /// Reads a file that a command names. For a broken creature file it returns the last good
    /// version.
    pub(super) fn read(&mut self, typed: &str) -> io::Result<Vec<u8>> {
        let path = canonical(&files::resolve(self.base(), typed));
        let built_in = shipped::find(&Path::new("scenarios").join(typed));
        if let Some(file) = built_in.filter(|_| self.scene.is_none() && !path.exists()) {
            return Ok(file.to_vec());
        }
        if files::has_extension(&path, "toml")
            && self.creatures.get(&path).is_none_or(Option::is_none)
        {
            // If it is broken, the command will say why.
            _ = self.load_creature(&path);
        }
        match self.creatures.get(&path) {
            Some(Some((_, good))) => Ok(good.clone()),
            _ => files::read(&path),
        }
    }

    /// Like [`read`](Self::read), but also notes the maps, so that the scene restarts when one is
    /// saved.
    pub(super) fn read_for_scene(&mut self, typed: &str) -> io::Result<Vec<u8>> {
        let path = files::resolve(self.base(), typed);
        if woundline::Map::is_tiled_file(&path) {
            self.map_files.insert(path);
        }
        self.read(typed)
    }

    /// Reads a creature file. It returns the new creature and the one that it replaces.
    pub(crate) fn load_creature(
        &mut self,
        path: &Path,
    ) -> Result<(Creature, Option<Creature>), Failure> {
        let file = files::input(path)?;
        let good = self.creatures.entry(canonical(path)).or_default();
        let creature = files::creature_from_file(path, &file)?;
        let old = good.replace((creature.clone(), file));
        Ok((creature, old.map(|(old, _)| old)))
    }

    pub(crate) fn creature_paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.creatures.keys()
    }

    pub(super) fn creature_names(&self) -> impl Iterator<Item = Name> {
        self.creatures.values().flatten().map(|(creature, _)| creature.name())
    }

    pub(super) fn creature_file(&self, name: Name) -> Option<&[u8]> {
        self.creatures
            .values()
            .flatten()
            .find(|(creature, _)| creature.name() == name)
            .map(|(_, file)| &file[..])
    }
}
