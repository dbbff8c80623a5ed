//! An anatomy: the checked, ready-to-use form of a creature file.

mod file;

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;
use woundline_core::{Error, ErrorKind, Name, Result, check::Table, digest::Digest, math, name};

pub(crate) use file::Circulation;
pub use file::{CreatureFile, MAX_BPM, PRESETS, Sections, preset_text};
use file::{LayerEntry, PartEntry, Tissue};

use crate::{
    DamageType, Layer,
    damage::{DAMAGE_TYPES, LAYERS},
};

/// The most parts in one anatomy, body or loose assembly.
pub(crate) const MAX_PARTS: usize = 256;
pub(crate) const MAX_BRAINS: usize = 8;

/// The plan of a creature: its parts, their layers and its circulation. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Anatomy {
    pub(crate) plan: Arc<Plan>,
    pub(crate) digest: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Plan {
    pub(crate) circulation: Circulation,
    /// Of the whole plan, so that losing or gaining a part neither spills nor makes blood.
    pub(crate) full_blood_ml: f64,
    pub(crate) feet: u32,
    pub(crate) brains: u32,
    /// Each parent before its children, the root first.
    pub(crate) parts: Vec<PartKind>,
}

/// What all parts made from one entry of a file have in common.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct PartKind {
    pub(crate) name: Name,
    pub(crate) parent: Option<u32>,
    pub(crate) organ: bool,
    pub(crate) spare: bool,
    pub(crate) severable: bool,
    pub(crate) brain: bool,
    pub(crate) foot: bool,
    pub(crate) heart_bpm: Option<f64>,
    pub(crate) lung_mmol_per_s: f64,
    pub(crate) need_mmol_per_s: f64,
    pub(crate) reserve_s: f64,
    pub(crate) starvation_per_s: f32,
    pub(crate) destroyed_at: f32,
    /// Zero for a layer that the part lacks.
    pub(crate) capacity: [f32; LAYERS],
    /// Susceptibility less resistance.
    pub(crate) factors: [[f32; DAMAGE_TYPES]; LAYERS],
}

impl PartKind {
    pub(crate) fn has(&self, layer: Layer) -> bool {
        self.capacity[layer as usize] > 0.0
    }

    pub(crate) fn factor(&self, layer: Layer, kind: DamageType) -> f32 {
        self.factors[layer as usize][kind as usize]
    }
}

impl Anatomy {
    /// A built-in anatomy: `classic`.
    pub fn preset(name: &str) -> Result<Self> {
        Self::from_toml(preset_text(name)?)
    }

    /// Reads a creature file, in UTF-8 or UTF-16. Its `rig` and `wounds` are left to a world.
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
        let circulation: Circulation = sections.own.require("circulation", sections.defaults())?;
        let tissue: Tissue = sections.own.require("tissue", sections.defaults())?;
        let layers: BTreeMap<Layer, LayerEntry> =
            sections.own.require("layers", sections.defaults())?;
        let entries: BTreeMap<Name, PartEntry> =
            sections.own.require("parts", sections.inherited_parts())?;
        circulation.check()?;
        tissue.check()?;
        layers.iter().try_for_each(|(layer, entry)| entry.check(*layer))?;

        let order = tree_order(&entries)?;
        let parts: Vec<PartKind> = order
            .iter()
            .map(|name| PartKind::new(*name, &entries[name], &order, tissue, &layers))
            .collect();
        let fitted = || order.iter().map(|name| &entries[name]).filter(|entry| !entry.spare);
        let brains = fitted().filter(|entry| entry.brain).count();
        if brains > MAX_BRAINS {
            let why = format!("has {brains} brains, past the limit of {MAX_BRAINS}");
            return Err(Table::new("parts").refuse("", ErrorKind::Limit, why));
        }
        Ok(Self {
            circulation,
            full_blood_ml: fitted().map(|entry| entry.volume_ml).sum::<f64>()
                * circulation.blood_per_ml,
            feet: fitted().filter(|entry| entry.foot).count() as u32,
            brains: brains as u32,
            parts,
        })
    }
}

impl PartKind {
    fn new(
        name: Name,
        entry: &PartEntry,
        order: &[Name],
        tissue: Tissue,
        layers: &BTreeMap<Layer, LayerEntry>,
    ) -> Self {
        let mut capacity = [0.0; LAYERS];
        let mut factors = [[0.0; DAMAGE_TYPES]; LAYERS];
        let mut needs: Vec<f64> = Vec::new();
        // In the layers' own order, so that the order in the file cannot change a sum.
        for (layer, figures) in layers.iter().filter(|(layer, _)| entry.layers.contains(layer)) {
            capacity[*layer as usize] = figures.capacity;
            needs.extend(figures.oxygen_need);
            for (kind, susceptibility) in &figures.susceptibility {
                let resistance = figures.resistance.get(kind).copied().unwrap_or(0.0);
                factors[*layer as usize][*kind as usize] =
                    math::max(susceptibility - resistance, 0.0);
            }
        }
        let mean_need = needs.iter().fold(0.0, |sum, need| sum + need) / needs.len().max(1) as f64;
        let parent = order.iter().position(|other| Some(*other) == entry.parent());
        Self {
            name,
            parent: parent.map(|index| index as u32),
            organ: entry.inside.is_some(),
            spare: entry.spare,
            severable: entry.severable.unwrap_or(true),
            brain: entry.brain,
            foot: entry.foot,
            heart_bpm: entry.heart_bpm,
            lung_mmol_per_s: entry.lung_mmol_per_s,
            need_mmol_per_s: mean_need * entry.volume_ml,
            reserve_s: entry.reserve_s,
            starvation_per_s: tissue.starvation_per_s,
            destroyed_at: capacity.iter().sum::<f32>() * tissue.destroyed_at,
            capacity,
            factors,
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
