//! Fluids for transfusion, as a settings file defines them.

use serde::Deserialize;
use woundline_core::{Name, Result, check::Table, stable_order};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fluid {
    /// Its haemoglobin, over that of the body's own blood.
    pub(crate) red_cells: f64,
    /// The share of it that will leave the vessels.
    #[serde(default)]
    pub(crate) leaks: f64,
}

stable_order! { Fluid { red_cells, leaks }; }

impl Fluid {
    /// The name of the fluid that a plain transfusion gives.
    pub(crate) const BLOOD: &str = "blood";

    /// The same as the body's own blood.
    pub(crate) const WHOLE: Self = Self { red_cells: 1.0, leaks: 0.0 };

    pub(super) fn check(&self, name: &Name) -> Result<()> {
        let table = Table::new("fluids").child(name);
        table.within("red_cells", self.red_cells, 0.0..=3.0)?;
        table.within("leaks", self.leaks, 0.0..=0.95)
    }
}
