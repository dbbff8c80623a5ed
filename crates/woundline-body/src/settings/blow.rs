//! Blows, as a settings file defines them.

use serde::Deserialize;
use woundline_core::{ErrorKind, Name, Result, check::Table, stable_order};

use crate::values::{Blow, BlowKind};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BlowEntry {
    kind: BlowKind,
    points: Option<f32>,
    depth_m: Option<f32>,
    mass_g: Option<f32>,
    speed_mps: Option<f32>,
    #[serde(default)]
    width_mm: f32,
    #[serde(default)]
    heat: f32,
}

stable_order! {
    BlowEntry { kind, points, depth_m, mass_g, speed_mps, width_mm, heat };
}

impl BlowEntry {
    pub(super) fn blow(&self, name: Name) -> Result<Blow> {
        let (table, Self { kind, width_mm, .. }) = (|| Table::new("blows"), *self);
        let blow = match (self.points, self.depth_m, self.mass_g, self.speed_mps) {
            (Some(points), Some(depth_m), None, None) => Blow::new(kind, points, depth_m),
            (None, None, Some(mass_g), Some(speed_mps)) if kind.is_missile() && width_mm != 0.0 => {
                Blow { kind, ..Blow::fragment(mass_g, width_mm, speed_mps) }
            }
            _ => {
                let why = "needs `points` and `depth_m`, or else, for a bullet or a fragment, \
                           `mass_g`, `width_mm` and `speed_mps`";
                return Err(table().refuse(&name, ErrorKind::Syntax, why));
            }
        };
        let blow = blow.width_mm(width_mm).heat(self.heat).weapon(name);
        blow.checked().map(|_| blow).map_err(|error| table().blame(&name, error))
    }
}
