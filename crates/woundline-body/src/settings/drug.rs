//! Drugs, as a settings file defines them.

use std::collections::BTreeMap;

use serde::Deserialize;
use woundline_core::{
    Error, ErrorKind, Name, Result, check::Table, format::v1, math, stable_order,
};

use super::check_built_in;

const BUILT_IN: &[&str] =
    &["painkiller", "stimulant", "anaesthetic", "antidote", "txa", "antibiotic"];

/// The last share of a dose's duration, in which it fades.
const FADE: f64 = 0.25;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Drug {
    #[serde(default)]
    pub(crate) onset_s: f64,
    pub(crate) duration_s: f64,
    #[serde(default)]
    pub(crate) pain_relief: f64,
    #[serde(default)]
    pub(crate) pulse: f64,
    #[serde(default)]
    pub(crate) pressure: f64,
    #[serde(default)]
    pub(crate) breathing: f64,
    #[serde(default)]
    pub(crate) clotting: f64,
    #[serde(default)]
    pub(crate) sedation: f64,
    #[serde(default)]
    pub(crate) antibiotic: f64,
    /// 0 is any number.
    #[serde(default)]
    pub(crate) safe_doses: f64,
    #[serde(default)]
    pub(crate) blocks: Vec<Name>,
}

stable_order! {
    Drug { onset_s, duration_s, pain_relief, pulse, pressure, breathing, clotting }
        + later { sedation, antibiotic, safe_doses, blocks };
}

impl Drug {
    pub(crate) fn check(&self, name: &Name, all: &BTreeMap<Name, Self>) -> Result<()> {
        let table = Table::new("drugs").child(name);
        if v1::names::TREATMENTS.contains(&name.as_str()) {
            return Err(table.refuse("", ErrorKind::NotApplicable, "has the name of a treatment"));
        }
        let changes = [self.pain_relief, self.pulse, self.pressure, self.breathing, self.clotting];
        if changes == [0.0; 5]
            && [self.sedation, self.antibiotic, self.safe_doses] == [0.0; 3]
            && self.blocks.is_empty()
        {
            check_built_in(&table, name, BUILT_IN, "changes nothing")?;
        }
        if let Some(unknown) = self.blocks.iter().find(|other| !all.contains_key(*other)) {
            return Err(table.blame("blocks", Error::unknown("drug", unknown, all.keys())));
        }
        if self.blocks.contains(name) {
            return Err(table.refuse("blocks", ErrorKind::NotApplicable, "names the drug itself"));
        }
        table.within("sedation", self.sedation, 0.0..=100.0)?;
        table.within("antibiotic", self.antibiotic, 0.0..=100.0)?;
        if self.safe_doses != 0.0 {
            table.within("safe_doses", self.safe_doses, 0.01..=1e6)?;
        }
        table.within("onset_s", self.onset_s, 0.0..=1e9)?;
        table.within("duration_s", self.duration_s, 0.001..=1e9)?;
        table.within("pain_relief", self.pain_relief, 0.0..=1.0)?;
        [
            ("pulse", self.pulse),
            ("pressure", self.pressure),
            ("breathing", self.breathing),
            ("clotting", self.clotting),
        ]
        .into_iter()
        .try_for_each(|(key, change)| table.within(key, change, -1.0..=100.0))
    }

    /// From 0 to 1, for a dose of this age.
    pub(crate) fn strength(&self, age_s: f64) -> f64 {
        let rising = if age_s < self.onset_s { age_s / self.onset_s } else { 1.0 };
        math::min(rising, math::max(1.0 - age_s / self.duration_s, 0.0) / FADE)
    }
}
