//! Drugs, as a settings file defines them.

use serde::Deserialize;
use woundline_core::{ErrorKind, Name, Result, check::Table, format::v1, math, stable_order};

use super::check_built_in;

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
}

stable_order! {
    Drug { onset_s, duration_s, pain_relief, pulse, pressure, breathing, clotting };
}

impl Drug {
    pub(crate) fn check(&self, name: &Name) -> Result<()> {
        let table = Table::new("drugs").child(name);
        if v1::names::TREATMENTS.contains(&name.as_str()) {
            return Err(table.refuse("", ErrorKind::NotApplicable, "has the name of a treatment"));
        }
        if [self.pain_relief, self.pulse, self.pressure, self.breathing, self.clotting] == [0.0; 5]
        {
            check_built_in(&table, name, &["painkiller", "stimulant"], "changes nothing")?;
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
