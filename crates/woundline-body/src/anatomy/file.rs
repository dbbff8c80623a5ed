//! The creature file: its schema, and the checks on single values.

use std::collections::BTreeMap;

use serde::Deserialize;
use woundline_core::{
    Error, ErrorKind, Name, Result,
    check::Table,
    config::{Document, Text},
    format::defaults_for,
    stable_order,
};

use super::outline::View;
use crate::values::{DamageType, Layer};

const FORMAT_VERSION: u32 = 1;
const SURVIVAL_S: std::ops::RangeInclusive<f32> = 0.01..=1e9;

/// The built-in creatures, the default first.
pub const PRESETS: &[&str] = &["human", "classic", "action"];

/// The top-level keys of a creature file.
pub const CREATURE_KEYS: &[&str] = &[
    "extends",
    "figures_from",
    "circulation",
    "physiology",
    "pacing",
    "tissue",
    "layers",
    "parts",
    "wounds",
    "rig",
    "view",
    "postures",
    "solids",
    "structures",
];

const HUMAN: &str = include_str!("../../data/human.toml");

/// The file of a built-in creature.
pub fn preset_text(name: &str) -> Result<String> {
    match name.to_lowercase().as_str() {
        "human" => Ok(HUMAN.into()),
        "classic" => Ok(include_str!("../../data/classic.toml").into()),
        // A preset is a whole file, so that another can extend it. This one has only its differences.
        "action" => {
            let (own, human) =
                (include_bytes!("../../data/action.toml"), Text::new(HUMAN.as_bytes())?);
            Text::new(own)?.parse(FORMAT_VERSION)?.merged_text(&human.parse(FORMAT_VERSION)?)
        }
        _ => Err(Error::unknown("preset", name, PRESETS)),
    }
}

/// The text of a creature file, and that of its base: the preset that it inherits from.
#[derive(Debug)]
pub struct CreatureFile {
    own: Text,
    base: Text,
    extends: bool,
}

/// A parsed [`CreatureFile`].
pub struct Sections<'a> {
    /// The user's file.
    pub own: Document<'a>,
    base: Option<Document<'a>>,
    extends: bool,
}

impl CreatureFile {
    /// Decodes a file and finds its base.
    pub fn new(bytes: &[u8]) -> Result<Self> {
        let own = Text::new(bytes)?;
        let document = own.parse(FORMAT_VERSION)?;
        document.allow_only(CREATURE_KEYS)?;
        let extends: Option<Name> = document.section("extends", None)?;
        let figures_from: Option<Name> = document.section("figures_from", None)?;
        let key = if figures_from.is_some() { "figures_from" } else { "extends" };
        let blame = |error: Error| document.locate(error.at_key(key.into()));
        if extends.zip(figures_from).is_some_and(|(parts, figures)| parts != figures) {
            let why = "a file that `extends` a preset takes its figures too; remove `figures_from`";
            return Err(blame(Error::new(ErrorKind::NotApplicable, why)));
        }
        let base = preset_text(extends.or(figures_from).as_deref().unwrap_or(PRESETS[0]))
            .map_err(blame)?;
        Ok(Self { base: Text::new(base.as_bytes())?, extends: extends.is_some(), own })
    }

    /// The text of the file, that of its base unless it is the same, and whether it extends it.
    pub fn texts(&self) -> (&str, Option<&str>, bool) {
        let (own, base) = (self.own.as_str(), self.base.as_str());
        (own, (base != own).then_some(base), self.extends)
    }

    /// The reverse of [`texts`](Self::texts). It uses the stored base, and not today's preset.
    pub fn from_texts(own: &str, base: Option<&str>, extends: bool) -> Result<Self> {
        Ok(Self {
            own: Text::new(own.as_bytes())?,
            base: Text::new(base.unwrap_or(own).as_bytes())?,
            extends,
        })
    }

    /// Parses both files.
    pub fn sections(&self) -> Result<Sections<'_>> {
        let own = self.own.parse(FORMAT_VERSION)?;
        let mut base = defaults_for(&own, &self.base)?;
        base.iter_mut().for_each(|base| drop_what_hides_overrides(&own, base));
        Ok(Sections { base, own, extends: self.extends })
    }
}

/// An override keeps its effect: where the file sets a figure that the preset's solid anatomy would
/// hide, that part of the anatomy is not inherited.
fn drop_what_hides_overrides(own: &Document<'_>, base: &mut Document<'_>) {
    for organ in own.keys(&["rig"]) {
        if own.has_path(&["rig", organ, "reach"]) && !own.has_path(&["solids", organ]) {
            base.remove(&["solids", organ]);
        }
    }
    let knows_of_tracks =
        own.has_path(&["wounds", "tracks"]) || own.has("solids") || own.has("structures");
    let overrides = |key: &str| own.has_path(&["wounds", key]) && !knows_of_tracks;
    if overrides("shard") || overrides("artery_chance") {
        base.remove(&["wounds", "tracks"]);
        base.remove(&["wounds", "blunt_on_brain"]);
    }
    if overrides("blast") {
        base.remove(&["wounds", "blast_area_m2"]);
        base.remove(&["wounds", "blast_contact"]);
    }
}

impl<'a> Sections<'a> {
    /// Where figures that the file leaves out come from.
    pub fn defaults(&self) -> Option<&Document<'a>> {
        self.base.as_ref()
    }

    /// Where further parts come from: only a preset that the file `extends`.
    pub fn inherited_parts(&self) -> Option<&Document<'a>> {
        self.defaults().filter(|_| self.extends)
    }

    /// The side from which its rig is drawn.
    pub fn view(&self) -> Result<View> {
        Ok(self.own.section("view", self.inherited_parts())?.unwrap_or_default())
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Circulation {
    pub(crate) blood_per_ml: f64,
    pub(crate) oxygen_per_blood_ml: f64,
    pub(crate) full_flow_above: f64,
    pub(crate) supply_ratio: f64,
    pub(crate) reference_bpm: f64,
    pub(crate) bleed_ml_per_point: f64,
    pub(crate) easy_breathing_above: f64,
}

stable_order! {
    Circulation {
        blood_per_ml, oxygen_per_blood_ml, full_flow_above, supply_ratio, reference_bpm,
        bleed_ml_per_point, easy_breathing_above,
    };
}

impl Circulation {
    pub(super) fn check(&self) -> Result<()> {
        let table = Table::new("circulation");
        table.within("blood_per_ml", self.blood_per_ml, 0.0001..=1.0)?;
        table.within("oxygen_per_blood_ml", self.oxygen_per_blood_ml, 0.0..=1000.0)?;
        table.within("full_flow_above", self.full_flow_above, 0.001..=1.0)?;
        table.within("supply_ratio", self.supply_ratio, 0.0..=1000.0)?;
        table.within("reference_bpm", self.reference_bpm, 1.0..=MAX_BPM)?;
        table.within("bleed_ml_per_point", self.bleed_ml_per_point, 0.0..=1e6)?;
        table.within("easy_breathing_above", self.easy_breathing_above, 1.0..=1000.0)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tissue {
    pub(super) destroyed_at: f32,
    #[serde(default)]
    pub(super) starvation_per_s: f32,
    pub(super) survival_s: Option<f32>,
    pub(super) clamped: bool,
    pub(super) capacity_volume_ml: f64,
    pub(super) capacity_exponent: f64,
}

impl Tissue {
    pub(super) fn check(&self) -> Result<()> {
        let table = Table::new("tissue");
        table.within("destroyed_at", self.destroyed_at, 0.01..=100.0)?;
        if self.clamped {
            table.within("destroyed_at", self.destroyed_at, 0.01..=1.0)?;
        }
        table.within("survival_s", self.survival_s.unwrap_or(1.0), SURVIVAL_S)?;
        table.within("capacity_volume_ml", self.capacity_volume_ml, 0.001..=1e9)?;
        table.within("capacity_exponent", self.capacity_exponent, 0.0..=1.0)?;
        table.within("starvation_per_s", self.starvation_per_s, 0.0..=1e6)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LayerEntry {
    pub(super) capacity: f32,
    pub(super) oxygen_need: Option<f64>,
    pub(super) susceptibility: BTreeMap<DamageType, f32>,
    #[serde(default)]
    pub(super) resistance: BTreeMap<DamageType, f32>,
}

impl LayerEntry {
    pub(super) fn check(&self, layer: Layer) -> Result<()> {
        let table = Table::new("layers").child(layer);
        table.within("capacity", self.capacity, 1.0..=1e6)?;
        table.within("oxygen_need", self.oxygen_need.unwrap_or(0.0), 0.0..=1.0)?;
        for (key, factors) in
            [("susceptibility", &self.susceptibility), ("resistance", &self.resistance)]
        {
            for (kind, factor) in factors {
                table.child(key).within(kind.name(), *factor, 0.0..=1000.0)?;
            }
        }
        Ok(())
    }
}

/// The highest heart rate, in beats a minute.
pub const MAX_BPM: f64 = 2000.0;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PartEntry {
    pub(super) on: Option<Name>,
    #[serde(rename = "in")]
    pub(super) inside: Option<Name>,
    #[serde(default)]
    pub(super) spare: bool,
    pub(super) volume_ml: f64,
    #[serde(default)]
    pub(super) reserve_s: f64,
    pub(super) layers: Vec<Layer>,
    pub(super) severable: Option<bool>,
    #[serde(default)]
    pub(super) brain: bool,
    #[serde(default)]
    pub(super) foot: bool,
    #[serde(default)]
    pub(super) vital: bool,
    #[serde(default)]
    pub(super) airway: bool,
    pub(super) heart_bpm: Option<f64>,
    #[serde(default)]
    pub(super) lung_mmol_per_s: f64,
    #[serde(default)]
    pub(super) lung: bool,
    #[serde(default)]
    pub(super) hand: bool,
    #[serde(default)]
    pub(super) eye: bool,
    pub(super) efficiency: Option<f32>,
    #[serde(default)]
    pub(super) replaces: Vec<Name>,
    pub(super) survival_s: Option<f32>,
    pub(super) supply_ratio: Option<f64>,
    pub(super) artery_ml_per_min: Option<f64>,
}

impl PartEntry {
    pub(super) fn parent(&self) -> Option<Name> {
        self.on.or(self.inside)
    }

    pub(super) fn parent_key(&self) -> &'static str {
        if self.inside.is_some() { "in" } else { "on" }
    }

    pub(super) fn check(&self, table: &Table) -> Result<()> {
        table.within("volume_ml", self.volume_ml, 0.001..=1e9)?;
        table.within("reserve_s", self.reserve_s, 0.0..=1e7)?;
        table.within("heart_bpm", self.heart_bpm.unwrap_or(0.0), 0.0..=MAX_BPM)?;
        table.within("lung_mmol_per_s", self.lung_mmol_per_s, 0.0..=1e6)?;
        table.within("efficiency", self.efficiency.unwrap_or(1.0), 0.0..=1.0)?;
        table.within("survival_s", self.survival_s.unwrap_or(1.0), SURVIVAL_S)?;
        table.within("supply_ratio", self.supply_ratio.unwrap_or(1.0), 1.0..=1000.0)?;
        table.within("artery_ml_per_min", self.artery_ml_per_min.unwrap_or(0.0), 0.0..=1e9)?;
        if self.on.is_some() && self.inside.is_some() {
            let why = "is a second parent: a part is `on` another or `in` it, never both";
            return Err(table.refuse("in", ErrorKind::Anatomy, why));
        }
        if self.layers.is_empty() {
            return Err(table.refuse("layers", ErrorKind::Anatomy, "must name at least one layer"));
        }
        match Layer::ALL
            .iter()
            .find(|layer| self.layers.iter().filter(|each| each == layer).count() > 1)
        {
            Some(layer) => {
                Err(table.refuse("layers", ErrorKind::Anatomy, format!("repeats `{layer}`")))
            }
            None => Ok(()),
        }
    }
}
