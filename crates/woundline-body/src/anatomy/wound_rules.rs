//! The `[wounds]` of a creature file: what one point of each kind of blow does to a part.

use serde::Deserialize;
use woundline_core::{ErrorKind, Result, check::Table, stable_order};

use super::Sections;
use crate::values::{Harm, check_harms};

/// The most harms in one list.
pub(crate) const MAX_HARMS: usize = 16;

/// `human.toml` explains the keys.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WoundRules {
    pub(crate) shard: Vec<Harm>,
    pub(crate) burn: Vec<Harm>,
    pub(crate) blast: Vec<Harm>,
    pub(crate) debris: Vec<Harm>,
    pub(crate) broken_bone: Vec<Harm>,
    pub(crate) artery_chance: f32,
    #[serde(default)]
    pub(crate) tracks: bool,
    pub(crate) blast_area_m2: Option<f32>,
    #[serde(default)]
    pub(crate) blast_contact: f32,
    #[serde(default)]
    pub(crate) blast_contact_m: f32,
    pub(crate) blunt_on_brain: Option<f32>,
}

stable_order! {
    WoundRules { shard, burn, blast, debris, broken_bone, artery_chance }
        + later { tracks, blast_area_m2, blast_contact, blast_contact_m, blunt_on_brain };
}

impl WoundRules {
    pub(super) fn read(sections: &Sections<'_>) -> Result<Self> {
        let rules: Self = sections.own.require("wounds", sections.defaults())?;
        let table = Table::new("wounds");
        table.within("artery_chance", rules.artery_chance, 0.0..=1.0)?;
        table.within("blast_area_m2", rules.blast_area_m2.unwrap_or(1.0), 1e-6..=1e6)?;
        table.within("blunt_on_brain", rules.blunt_on_brain.unwrap_or(1.0), 0.0..=1e3)?;
        table.within("blast_contact", rules.blast_contact, 0.0..=1e4)?;
        table.within("blast_contact_m", rules.blast_contact_m, 0.0..=1e3)?;
        for (key, harms) in [
            ("shard", &rules.shard),
            ("burn", &rules.burn),
            ("blast", &rules.blast),
            ("debris", &rules.debris),
            ("broken_bone", &rules.broken_bone),
        ] {
            check_harms(&table, key, harms)?;
            if harms.len() > MAX_HARMS {
                let why = format!("has more than {MAX_HARMS} entries");
                return Err(table.refuse(key, ErrorKind::Limit, why));
            }
        }
        Ok(rules)
    }
}
