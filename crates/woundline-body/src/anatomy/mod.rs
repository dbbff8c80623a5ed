//! An anatomy: the checked, ready-to-use form of a creature file.

mod figures;
mod file;
mod kind;
mod outline;
mod selection;
mod solid;
mod solid_file;
mod solid_message;
mod wound_rules;

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;
use woundline_core::{
    Error, ErrorKind, Name, Result, check::Table, digest::Digest, name, solid::Shape, stable_order,
};

pub(crate) use figures::{Pacing, Physiology};
pub(crate) use file::Circulation;
pub use file::{CREATURE_KEYS, CreatureFile, MAX_BPM, PRESETS, Sections, preset_text};
use file::{LayerEntry, PartEntry, Tissue};
use kind::Common;
pub(crate) use kind::PartKind;
pub use outline::{RIG_METRES_PER_TILE, View};
pub(crate) use selection::{Selection, select_body, select_with_organs};
pub(crate) use solid::Structure;
pub use solid::{Solid, SolidKind};
pub(crate) use solid_file::MAX_STRUCTURES;
pub(crate) use wound_rules::{MAX_HARMS, WoundRules};

use crate::values::Layer;

/// The most parts in one anatomy, body or loose assembly.
pub(crate) const MAX_PARTS: usize = 256;
pub(crate) const MAX_BRAINS: usize = 8;

/// The plan of a creature: its parts, their layers and its circulation. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Anatomy {
    pub(crate) plan: Arc<Plan>,
    pub(crate) digest: u64,
}

/// The contents of an [`Anatomy`], which all its clones share.
#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) model: CirculationModel,
    pub(crate) pacing: Pacing,
    /// Fixed by the whole anatomy, so that losing or gaining a part neither spills nor makes blood.
    pub(crate) full_blood_ml: f64,
    pub(crate) demand_mmol_per_s: f64,
    pub(crate) lungs_mmol_per_s: f64,
    pub(crate) hearts: u32,
    pub(crate) brains: u32,
    /// The points of burns that would cover it.
    pub(crate) skin: f32,
    /// Each parent before its children, the root first.
    pub(crate) parts: Vec<PartKind>,
}

stable_order! {
    Plan {
        model, pacing, full_blood_ml, demand_mmol_per_s, lungs_mmol_per_s, hearts, brains, parts,
    } - derived { skin };
}

/// How blood reaches the parts.
#[derive(Debug, Serialize)]
pub(crate) enum CirculationModel {
    /// `classic`: delivery follows the heart's rate alone, and damaged vessels bleed at each beat.
    Pulse(Circulation),
    /// `human`: delivery follows flow, pressure and a reflex, and only wounds bleed.
    Pressure(Box<Physiology>),
}

impl CirculationModel {
    fn read(sections: &Sections<'_>, volume_ml: f64) -> Result<Self> {
        let has_physiology = sections.defaults().is_some_and(|preset| preset.has("physiology"));
        let (stray, owner) =
            if has_physiology { ("circulation", "classic") } else { ("physiology", "human") };
        if sections.own.has(stray) {
            let why =
                format!("is only for a creature with `extends` or `figures_from` = \"{owner}\"");
            return Err(Table::new(stray).refuse("", ErrorKind::NotApplicable, why));
        }
        if has_physiology {
            let entry = sections.own.require("physiology", sections.defaults())?;
            return Ok(Self::Pressure(Box::new(Physiology::new(entry, volume_ml)?)));
        }
        let circulation: Circulation = sections.own.require("circulation", sections.defaults())?;
        circulation.check().map(|()| Self::Pulse(circulation))
    }
}

impl Anatomy {
    /// A built-in anatomy: `human`, `classic` or `action`.
    pub fn preset(name: &str) -> Result<Self> {
        Self::from_toml(preset_text(name)?)
    }

    /// Reads a creature file, in UTF-8 or UTF-16. A world checks its `rig` and `postures`.
    pub fn from_toml(file: impl AsRef<[u8]>) -> Result<Self> {
        Self::from_sections(&CreatureFile::new(file.as_ref())?.sections()?)
    }

    #[doc(hidden)]
    pub fn from_sections(sections: &Sections<'_>) -> Result<Self> {
        let plan = Plan::read(sections).map_err(|error| sections.own.locate(error))?;
        Ok(Self { digest: Digest::default().value(&plan).finish(), plan: Arc::new(plan) })
    }

    /// The names of its parts, spares included.
    pub fn part_names(&self) -> impl Iterator<Item = &Name> + Clone {
        self.plan.parts.iter().map(|kind| &kind.name)
    }

    /// The shapes of its parts, organs and structures, each part before what is in it. It leaves out
    /// spare parts, and those that have no place.
    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        let placed = self.plan.parts.iter().filter(|kind| kind.solid.placed && !kind.spare);
        placed.flat_map(|kind| {
            let own = match kind.parent.filter(|_| kind.organ) {
                Some(host) => (self.plan.parts[host as usize].name, SolidKind::Organ),
                None => (kind.name, SolidKind::Part),
            };
            let structures = kind.solid.structures.iter().map(|each| Solid {
                shell_m: each.shell_m,
                slats_m: each.slats_m,
                ..Solid::new(each.name, kind.name, each.kind, &each.shape)
            });
            [Solid::new(kind.name, own.0, own.1, &kind.solid.shape)].into_iter().chain(structures)
        })
    }

    /// The index of each spare part, and of the first part that it replaces.
    #[doc(hidden)]
    pub fn spares(&self) -> impl Iterator<Item = (usize, Option<usize>)> {
        let spares = self.plan.parts.iter().enumerate().filter(|(_, kind)| kind.spare);
        let index = |name: &Name| self.part_names().position(|each| each == name);
        spares.map(move |(spare, kind)| (spare, kind.replaces.first().and_then(index)))
    }

    /// The shape and the parent of each part, in the order of their names.
    #[doc(hidden)]
    pub fn part_shapes(&self) -> impl Iterator<Item = (Shape, Option<u32>)> {
        self.plan.parts.iter().map(|kind| (kind.solid.shape, kind.parent))
    }

    /// The part that holds `organ`, or `None` if there is no such organ.
    #[doc(hidden)]
    pub fn host_of(&self, organ: &str) -> Option<Name> {
        let kind = self.plan.parts.iter().find(|kind| kind.organ && kind.name == organ)?;
        Some(self.plan.parts[kind.parent? as usize].name)
    }

    /// A hash of its contents.
    #[doc(hidden)]
    pub fn digest(&self) -> u64 {
        self.digest
    }

    pub(crate) fn find(&self, part: &str) -> Result<u32> {
        name::position("part", part, self.part_names()).map(|index| index as u32)
    }
}

impl Plan {
    fn read(sections: &Sections<'_>) -> Result<Self> {
        let tissue: Tissue = sections.own.require("tissue", sections.defaults())?;
        let pacing: Pacing = sections.own.require("pacing", sections.defaults())?;
        let layers: BTreeMap<Layer, LayerEntry> =
            sections.own.require("layers", sections.defaults())?;
        let entries: BTreeMap<Name, PartEntry> =
            sections.own.require("parts", sections.inherited_parts())?;
        tissue.check()?;
        let own: Option<BTreeMap<String, serde::de::IgnoredAny>> =
            sections.own.section("tissue", None)?;
        if tissue.survival_s.is_some()
            && own.is_some_and(|own| own.contains_key("starvation_per_s"))
        {
            let why = "has no effect beside `survival_s`, which the human has; set that instead";
            return Err(Table::new("tissue").refuse(
                "starvation_per_s",
                woundline_core::ErrorKind::NotApplicable,
                why,
            ));
        }
        pacing.check(&Table::new("pacing"))?;
        layers.iter().try_for_each(|(layer, entry)| entry.check(*layer))?;

        let order = tree_order(&entries)?;
        let fitted = order.iter().map(|name| &entries[name]).filter(|entry| !entry.spare);
        let volume_ml: f64 = fitted.map(|entry| entry.volume_ml).sum();
        let model = CirculationModel::read(sections, volume_ml)?;
        let wounds = &Arc::new(WoundRules::read(sections)?);
        let common =
            Common { order: &order, tissue, layers: &layers, pacing, model: &model, wounds };
        let mut solids = solid_file::read(sections, &entries)?;
        let parts = Vec::from_iter(order.iter().map(|name| {
            let solid = solids.remove(name).expect("every part has a solid");
            PartKind::new(*name, &entries[name], solid, &common)
        }));

        let fitted = || parts.iter().filter(|kind| !kind.spare);
        let brains = fitted().filter(|kind| kind.brain).count();
        if brains > MAX_BRAINS {
            let why = format!("has {brains} brains, past the limit of {MAX_BRAINS}");
            return Err(Table::new("parts").refuse("", ErrorKind::Limit, why));
        }
        let perfused = |kind: &&PartKind| {
            std::iter::successors(Some(*kind), |kind| Some(&parts[kind.parent? as usize]))
                .all(|kind| kind.has(Layer::Circulatory))
        };
        Ok(Self {
            full_blood_ml: match &model {
                CirculationModel::Pulse(circulation) => volume_ml * circulation.blood_per_ml,
                CirculationModel::Pressure(figures) => figures.blood.volume_ml * figures.scale,
            },
            demand_mmol_per_s: fitted()
                .filter(perfused)
                .fold(0.0, |sum, kind| sum + kind.need_mmol_per_s),
            lungs_mmol_per_s: fitted().fold(0.0, |sum, kind| sum + kind.lung_mmol_per_s),
            hearts: fitted().filter(|kind| kind.heart_bpm.is_some()).count() as u32,
            brains: brains as u32,
            skin: fitted().filter(|kind| !kind.organ).map(PartKind::largest_capacity).sum(),
            model,
            pacing,
            parts,
        })
    }

    pub(crate) fn physiology(&self) -> Option<&Physiology> {
        match &self.model {
            CirculationModel::Pulse(_) => None,
            CirculationModel::Pressure(figures) => Some(figures),
        }
    }
}

/// Checks that the parts form one tree, and lists them depth first.
fn tree_order(entries: &BTreeMap<Name, PartEntry>) -> Result<Vec<Name>> {
    let parts = Table::new("parts");
    if entries.len() > MAX_PARTS {
        let why = format!("has {} entries, past the limit of {MAX_PARTS}", entries.len());
        return Err(parts.refuse("", ErrorKind::Limit, why));
    }
    for (name, entry) in entries {
        entry.check(&parts.child(name))?;
        check_parent(&parts.child(name), entry, entries)?;
        if let Some(unknown) = entry.replaces.iter().find(|other| !entries.contains_key(*other)) {
            return Err(parts
                .child(name)
                .blame("replaces", Error::unknown("part", unknown, entries.keys())));
        }
    }

    let mut roots = entries.iter().filter(|(_, entry)| entry.parent().is_none() && !entry.spare);
    let Some((root, _)) = roots.next() else {
        let why = "has no root: one part must be neither `on` nor `in` another";
        return Err(parts.refuse("", ErrorKind::Anatomy, why));
    };
    if let Some((second, _)) = roots.next() {
        let why = format!("and `parts.{root}` are both roots; put one `on` or `in` another part");
        return Err(parts.refuse(second, ErrorKind::Anatomy, why));
    }

    let loose_spares = entries.iter().filter(|(_, entry)| entry.parent().is_none() && entry.spare);
    let mut waiting: Vec<Name> = loose_spares.map(|(name, _)| *name).chain([*root]).collect();
    let mut order = Vec::new();
    while let Some(next) = waiting.pop() {
        order.push(next);
        let children = entries.iter().rev().filter(|(_, entry)| entry.parent() == Some(next));
        waiting.extend(children.map(|(name, _)| *name));
    }
    match entries.iter().find(|(name, _)| !order.contains(name)) {
        Some((name, entry)) => {
            let why = format!("leads into a cycle and never reaches the root, `{root}`");
            Err(parts.child(name).refuse(entry.parent_key(), ErrorKind::Anatomy, why))
        }
        None => Ok(order),
    }
}

fn check_parent(
    table: &Table,
    entry: &PartEntry,
    entries: &BTreeMap<Name, PartEntry>,
) -> Result<()> {
    let Some(name) = entry.parent() else { return Ok(()) };
    let key = entry.parent_key();
    let Some(parent) = entries.get(&name) else {
        return Err(table.blame(key, Error::unknown("part", &name, entries.keys())));
    };
    if parent.inside.is_some() {
        let why = format!("names `{name}`, an organ, and nothing attaches to an organ");
        return Err(table.refuse(key, ErrorKind::Anatomy, why));
    }
    if parent.spare && !entry.spare {
        let why = format!("names `{name}`, a spare, so this part needs `spare = true` too");
        return Err(table.refuse(key, ErrorKind::Anatomy, why));
    }
    Ok(())
}
