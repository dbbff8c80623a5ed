//! The files that a scene is made of, and the last good version of each creature.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{Path, PathBuf},
};

use woundline::{Creature, Name};
use woundline_host::{diagnostic::Failure, files, shipped};

const DEFAULT_SCENE: &str = "scenarios/sandbox.wl";

#[derive(Clone, Default)]
pub(crate) struct Shelf {
    /// `None` for the scene that is built in.
    pub(crate) scene: Option<PathBuf>,
    /// The maps and other files that the scene has read.
    pub(crate) scenery: BTreeSet<PathBuf>,
    /// Without a good version, a file is only watched.
    creatures: BTreeMap<PathBuf, Option<(Creature, Vec<u8>)>>,
}

/// One name for one file, however it was reached.
fn whole(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

impl Shelf {
    /// Without a scene it is the shipped one: the copy in this folder, if there is one to edit.
    pub(super) fn for_scene(&self, scene: Option<&Path>) -> Self {
        let scene = scene.or(Some(Path::new(DEFAULT_SCENE)).filter(|path| path.exists()));
        Self {
            scene: scene.map(Path::to_owned),
            scenery: BTreeSet::new(),
            creatures: self.creatures.clone(),
        }
    }

    /// What errors call the scene.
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

    /// A file that a command names.
    pub(super) fn read(&mut self, typed: &str) -> io::Result<Vec<u8>> {
        let path = whole(&files::beside(self.base(), typed));
        let built_in = shipped::find(&Path::new("scenarios").join(typed));
        if let Some(file) = built_in.filter(|_| self.scene.is_none() && !path.exists()) {
            return Ok(file.to_vec());
        }
        if files::has_extension(&path, "toml")
            && self.creatures.get(&path).is_none_or(Option::is_none)
        {
            // If it is broken, the command will say why.
            _ = self.learn(&path);
        }
        match self.creatures.get(&path) {
            Some(Some((_, good))) => Ok(good.clone()),
            _ => files::read(&path),
        }
    }

    /// As [`read`](Self::read), for the scene itself, which starts again when one of them changes.
    pub(super) fn read_for_scene(&mut self, typed: &str) -> io::Result<Vec<u8>> {
        let path = files::beside(self.base(), typed);
        if ["tmx", "tsx"].iter().any(|kind| files::has_extension(&path, kind)) {
            self.scenery.insert(path);
        }
        self.read(typed)
    }

    /// Reads a creature file. It returns the new creature and the one that it replaces.
    pub(crate) fn learn(&mut self, path: &Path) -> Result<(Creature, Option<Creature>), Failure> {
        let file = files::input(path)?;
        let good = self.creatures.entry(whole(path)).or_default();
        let creature = files::creature_in(path, &file)?;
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
