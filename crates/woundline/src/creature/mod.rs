//! A creature file as a world uses it: an anatomy, with hit shapes and postures for its parts.

mod skeleton;

use std::{collections::BTreeMap, sync::Arc};

use serde::Deserialize;
use woundline_ballistics::Geometry;
use woundline_body::{
    Anatomy,
    internal::{CREATURE_KEYS, CreatureFile, Sections, preset_text},
};
use woundline_core::{
    Error, ErrorKind, Name, Result,
    check::Table,
    config::Text,
    digest::Digest,
    format::{Storable, v1},
    name, stable_order,
};

pub use skeleton::Posture;
pub(crate) use skeleton::{Bone, Skeleton, Turn};

/// How far from its feet a creature's shapes may reach, in tiles.
pub(crate) const MAX_REACH: f32 = 1000.0;

/// A kind of creature to spawn. Cloning is cheap, and one can serve any number of worlds.
#[derive(Clone, Debug)]
pub struct Creature(pub(crate) Arc<Blueprint>);

#[derive(Debug)]
pub(crate) struct Blueprint {
    pub(crate) name: Name,
    pub(crate) anatomy: Anatomy,
    /// In the order of the anatomy's parts.
    pub(crate) rig: Vec<PartRig>,
    pub(crate) skeleton: Skeleton,
    /// The anatomy's, gathered once so that every view of a body can share them.
    pub(crate) solids: Arc<[woundline_body::Solid]>,
    pub(crate) digest: u64,
    /// What a save stores of it.
    file: CreatureFile,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PartRig {
    /// In tiles from the point between the feet.
    pub(crate) geometry: Option<Geometry>,
    pub(crate) delicate: bool,
    pub(crate) treads: bool,
    pub(crate) holds: bool,
}

stable_order! {
    PartRig { geometry, delicate, treads, holds };
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RigEntry {
    shape: Option<Geometry>,
    #[serde(default)]
    delicate: bool,
    #[serde(default)]
    treads: bool,
    #[serde(default)]
    holds: bool,
    reach: Option<f32>,
    blast: Option<f32>,
}

impl Creature {
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        (self.0.digest, self.name()) == (other.0.digest, other.name())
    }

    /// A built-in creature: `human`, `classic` or `action`.
    pub fn preset(name: &str) -> Result<Self> {
        Self::from_toml(name, preset_text(name)?)
    }

    /// Reads a creature file, in UTF-8 or UTF-16. The console knows it by `name` once a world has
    /// spawned it.
    pub fn from_toml(name: &str, file: impl AsRef<[u8]>) -> Result<Self> {
        Self::from_file(name, CreatureFile::new(file.as_ref())?)
    }

    fn from_file(name: &str, file: CreatureFile) -> Result<Self> {
        let sections = file.sections()?;
        let anatomy = Anatomy::from_sections(&sections)?;
        let locate = |error: Error| sections.own.locate(error);
        let rig = read_rig(&sections, &anatomy).map_err(locate)?;
        let skeleton = Skeleton::read(&sections, &anatomy, &rig).map_err(locate)?;
        let digest = skeleton.hash(Digest::default().word(anatomy.digest()).value(&rig));
        let (name, solids) = (Name::new(name)?, anatomy.solids().collect());
        Ok(Self(Arc::new(Blueprint { name, anatomy, rig, skeleton, solids, digest, file })))
    }

    /// Whether a TOML file looks more like a creature than like settings, for a tool that is given either.
    #[doc(hidden)]
    pub fn is_likely(file: &[u8]) -> bool {
        let Ok(text) = Text::new(file) else { return false };
        text.parse(u32::MAX).is_ok_and(|document| CREATURE_KEYS.iter().any(|key| document.has(key)))
    }

    /// Its name.
    pub fn name(&self) -> Name {
        self.0.name
    }

    /// Its parts and circulation.
    pub fn anatomy(&self) -> &Anatomy {
        &self.0.anatomy
    }
}

/// A file holds the creature's own text and its preset's, since a later release may retune the preset.
impl Storable for Creature {
    type Stored = v1::Creature;

    fn to_stored(&self) -> v1::Creature {
        let (own, base, extends) = self.0.file.texts();
        v1::Creature { name: self.name(), own: own.into(), base: base.map(String::from), extends }
    }

    fn from_stored(v1::Creature { name, own, base, extends }: v1::Creature) -> Result<Self> {
        Self::from_file(&name, CreatureFile::from_texts(&own, base.as_deref(), extends)?)
    }
}

fn read_rig(sections: &Sections<'_>, anatomy: &Anatomy) -> Result<Vec<PartRig>> {
    let entries: Option<BTreeMap<Name, RigEntry>> =
        sections.own.section_with_choices("rig", sections.inherited_parts(), &["shape"])?;
    let mut rig = vec![PartRig::default(); anatomy.part_names().count()];
    for (part, entry) in entries.unwrap_or_default() {
        let unknown = |error: Error| Table::new("rig").blame(&part, error);
        let index = name::position("part", &part, anatomy.part_names()).map_err(unknown)?;
        let table = Table::new("rig").child(part);
        if let Some(shape) = entry.shape {
            check_reach(shape, 1.0).map_err(|error| table.blame("shape", error))?;
        }
        for (key, value) in [("reach", entry.reach), ("blast", entry.blast)] {
            table.within(key, value.unwrap_or(0.0), 0.0..=1.0)?;
            if value.is_some() && anatomy.host_of(&part).is_none() {
                return Err(table.refuse(key, ErrorKind::NotApplicable, "is for organs only"));
            }
        }
        rig[index] = PartRig {
            geometry: entry.shape,
            delicate: entry.delicate,
            treads: entry.treads,
            holds: entry.holds,
        };
    }
    Ok(rig)
}

/// Checks a shape whose coordinates are relative to a creature's feet.
pub(crate) fn check_reach(shape: Geometry, tile_size: f32) -> Result<()> {
    if shape.bounds()?.as_flattened().iter().any(|edge| edge.abs() > MAX_REACH * tile_size) {
        let why = format!("a part's shape must lie within {MAX_REACH} tiles of the feet");
        return Err(Error::new(ErrorKind::OutOfRange, why));
    }
    Ok(())
}
