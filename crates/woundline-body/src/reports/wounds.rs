//! Describing wounds.

use woundline_core::Result;

use crate::{
    bodies::Bodies,
    state::{Holder, Wound},
    values::{PartId, WoundCounts, WoundInfo, WoundKind},
};

impl Bodies {
    /// The wounds on a part, oldest first. In a body with a physiology, they account for all the
    /// blood that it is losing.
    pub fn wounds(&self, part: PartId) -> Result<impl Iterator<Item = WoundInfo>> {
        let part = self.state.part_slot(part)?;
        Ok(self
            .state
            .wounds_on(part)
            .map(move |(_, wound)| self.describe(wound, self.bleeding_of(part, wound))))
    }

    /// The use of the pool of wounds.
    pub fn wound_counts(&self) -> WoundCounts {
        WoundCounts { held: self.state.wounds.count(), refused: self.state.refused_wounds }
    }

    /// In mL a minute.
    pub(crate) fn bleeding_of(&self, part: u32, wound: &Wound) -> f64 {
        let Holder::Body(slot) = self.state.parts[part].holder else { return 0.0 };
        let (body, plan) = (&self.state.bodies[slot], self.state.plan(slot));
        if wound.bleed_rate == 0.0 || body.blood.volume_ml == 0.0 || !self.is_perfused(part) {
            return 0.0;
        }
        match plan.physiology() {
            Some(figures) if body.death.is_none() => {
                wound.flow(figures, body.physiology.pressure * plan.pacing.bleeding)
            }
            None if self.survey(slot).heart_rate(1.0) > 0.0 => wound.bleed_rate,
            _ => 0.0,
        }
    }

    pub(crate) fn describe(&self, wound: &Wound, bleeding_ml_per_min: f64) -> WoundInfo {
        let name = |place: u32| self.state.names[place as usize];
        WoundInfo {
            kind: wound.kind,
            part: name(wound.part_name),
            stump_of: (wound.kind == WoundKind::Stump).then(|| name(wound.stump_of)),
            size: wound.size,
            bleeding_ml_per_min,
            lost_ml: wound.lost_ml,
            source: wound.source.unpack(&self.state.names),
            count: wound.count.into(),
            opened_s: wound.opened_s.into(),
            dressed: wound.dressed,
            tied: wound.tied,
        }
    }
}
