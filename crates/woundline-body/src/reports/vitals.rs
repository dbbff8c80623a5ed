//! Reading bodies and parts. Nothing here changes the state or its hash.

use woundline_core::{Error, Name, Result, math};

use crate::{
    anatomy::{Circulation, CirculationModel, Physiology},
    bodies::Bodies,
    circulation::{
        oxygen::{bound_mmol, relative_saturation},
        pulse::blood_factor,
    },
    state::{Body, Holder, PartSummary, Rhythm},
    values::{BodyId, Breathing, DamageType, Faculty, Layer, Mind, PartId, PartInfo, Vitals},
};

impl Bodies {
    /// Every body, living or dead.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.state.bodies.iter().map(|(body, _)| self.state.body_id(body))
    }

    /// Every part that is in no body and in no other part.
    pub fn loose_parts(&self) -> impl Iterator<Item = PartId> {
        self.state.loose.iter().map(|(_, loose)| self.state.part_id(loose.root))
    }

    /// How many parts there are, attached and loose.
    pub fn part_count(&self) -> u32 {
        self.state.parts.count()
    }

    /// The first body with this name.
    pub fn find_body(&self, name: &str) -> Option<BodyId> {
        let found = self.state.bodies.iter().find(|(_, body)| body.name.matches(name));
        found.filter(|_| !name.is_empty()).map(|(body, _)| self.state.body_id(body))
    }

    /// The first body with this number of the game's own.
    pub fn find_tagged(&self, tag: u64) -> Option<BodyId> {
        self.state
            .bodies
            .iter()
            .find(|(_, body)| body.tag == tag)
            .map(|(body, _)| self.state.body_id(body))
    }

    /// A body's attached parts, each parent before its children.
    pub fn parts(&self, body: BodyId) -> Result<impl Iterator<Item = PartId>> {
        let root = self.state.bodies[self.state.body_slot(body)?].root;
        Ok(self.state.subtree(root).map(|part| self.state.part_id(part)))
    }

    /// A part and everything on it or in it, each parent before its children.
    pub fn subtree(&self, part: PartId) -> Result<impl Iterator<Item = PartId>> {
        Ok(self.state.subtree(self.state.part_slot(part)?).map(|part| self.state.part_id(part)))
    }

    /// The organs in a part.
    pub fn organs(&self, part: PartId) -> Result<impl Iterator<Item = PartId>> {
        let children = self.state.children(self.state.part_slot(part)?);
        Ok(children
            .filter(|child| self.state.kind(*child).organ)
            .map(|child| self.state.part_id(child)))
    }

    /// The attached part of a body that has this name.
    pub fn find_part(&self, body: BodyId, name: &str) -> Result<PartId> {
        let parts = self.state.subtree(self.state.bodies[self.state.body_slot(body)?].root);
        match parts.clone().find(|part| self.state.name(*part).matches(name)) {
            Some(part) => Ok(self.state.part_id(part)),
            None => Err(Error::unknown("part", name, parts.map(|part| self.state.name(part)))),
        }
    }

    /// Whether the id still stands for a part.
    pub fn has_part(&self, part: PartId) -> bool {
        self.state.parts.resolve(part.0).is_some()
    }

    /// The state of a body.
    pub fn vitals(&self, body: BodyId) -> Result<Vitals> {
        let slot = self.state.body_slot(body)?;
        let (body, plan) = (&self.state.bodies[slot], self.state.plan(slot));
        let supply = body.summary.unwrap_or_else(|| self.survey(slot));
        let (figures, physiology, alive) =
            (plan.physiology(), &body.physiology, body.death.is_none());
        let (breathing, oxygen_mmol) = match &plan.model {
            CirculationModel::Pulse(circulation) => (
                breathing_by_pulse(body, circulation, plan.full_blood_ml, &supply),
                body.blood.oxygen_mmol,
            ),
            CirculationModel::Pressure(figures) => (
                breathing_by_pressure(body, figures),
                bound_mmol(figures, physiology.oxygen_tension, body.blood.volume_ml),
            ),
        };
        let heart_rate = if alive || figures.is_none() {
            supply.heart_rate(physiology.heart_rate_factor)
        } else {
            0.0
        };
        let (mut damage, mut bleeding_ml_per_min) = (0.0, 0.0);
        for part in self.state.subtree(body.root) {
            damage += self.state.parts[part].damage.total();
            for (_, wound) in self.state.wounds_on(part) {
                bleeding_ml_per_min += self.bleeding_of(part, wound);
            }
            if let CirculationModel::Pulse(circulation) = &plan.model
                && body.blood.volume_ml > 0.0
                && self.is_perfused(part)
            {
                let ml_per_point = circulation.bleed_ml_per_point * plan.pacing.bleeding;
                bleeding_ml_per_min += self.bleeding_per_beat(part, ml_per_point) * heart_rate;
            }
        }
        let conscious = alive && body.history.has(Faculty::Consciousness);
        let [walking_speed, grip, sight] = self.abilities(slot);
        Ok(Vitals {
            name: body.name,
            tag: body.tag,
            alive,
            conscious,
            death: body.death,
            suspended: body.suspended,
            parts: supply.parts,
            perfused: supply.perfused,
            oxygen_demand: supply.demand_mmol_per_s,
            oxygen_mmol,
            breathing,
            damage,
            blood_ml: body.blood.volume_ml,
            blood_lost_ml: body.blood.lost_ml,
            heart_rate,
            blood_gained_ml: body.blood.gained_ml,
            bleeding_ml_per_min,
            walking_speed,
            grip,
            sight,
            air: body.air,
            mind: if conscious {
                figures.map_or(Mind::Clear, |figures| physiology.mind(figures))
            } else {
                Mind::Unconscious
            },
            pain: physiology.pain,
            cpr: physiology.cpr,
            cardiac_output: figures
                .map(|figures| physiology.output * figures.blood.output_ml_per_min * figures.scale),
            mean_pressure: figures.map(|figures| physiology.pressure * figures.blood.pressure_mmhg),
            breath_rate: figures
                .map(|figures| physiology.breath_rate_factor * figures.lungs.breaths_per_min),
            saturation: figures.map(|figures| {
                relative_saturation(figures, physiology.oxygen_tension) * figures.lungs.saturation
            }),
        })
    }

    /// The state of a part.
    pub fn part(&self, part: PartId) -> Result<PartInfo> {
        let slot = self.state.part_slot(part)?;
        let (part, kind) = (&self.state.parts[slot], self.state.kind(slot));
        Ok(PartInfo {
            part: self.state.part_ref(slot),
            parent: part.parent.map(|parent| self.state.part_id(parent)),
            organ: kind.organ,
            perfused: self.is_perfused(slot),
            starving: part.starving.is_some(),
            bleeding: part.bleeding,
            reserve_s: math::max(part.reserve_s, 0.0),
            damage: part.damage.total(),
            destroyed_at: kind.destroyed_at,
            heart_rate: kind.heart_bpm.map(|_| part.heart_bpm * self.heart_rate_factor_of(slot)),
            tourniquet: part.tourniquet,
        })
    }

    /// The layers that a part has, each with its damage of all types.
    pub fn layers(&self, part: PartId) -> Result<impl Iterator<Item = (Layer, f32)>> {
        let part = self.state.part_slot(part)?;
        let present = Layer::ALL.iter().filter(move |layer| self.state.kind(part).has(**layer));
        Ok(present.map(move |layer| (*layer, self.state.parts[part].damage.on(*layer))))
    }

    /// The damage of one type on one layer.
    pub fn damage(&self, part: PartId, layer: Layer, kind: DamageType) -> Result<f32> {
        Ok(self.state.parts[self.state.part_slot(part)?].damage.of(layer, kind))
    }

    /// The name of the entry in its anatomy that a part was made from, whatever it is called now.
    #[doc(hidden)]
    pub fn kind_name(&self, part: PartId) -> Result<Name> {
        Ok(self.state.kind(self.state.part_slot(part)?).name)
    }

    /// The factor on a heart's own rate.
    fn heart_rate_factor_of(&self, heart: u32) -> f64 {
        let (part, has_physiology) =
            (&self.state.parts[heart], self.state.physiology_of(heart).is_some());
        match part.holder {
            Holder::Body(body) if has_physiology && self.state.bodies[body].death.is_some() => 0.0,
            Holder::Body(body) if part.rhythm == Rhythm::Free => {
                self.state.bodies[body].physiology.heart_rate_factor
            }
            _ => 1.0,
        }
    }
}

fn breathing_by_pulse(
    body: &Body,
    circulation: &Circulation,
    full_ml: f64,
    supply: &PartSummary,
) -> Breathing {
    // The blood of a body that has lost its root is nowhere.
    let available = body.root.map_or(0.0, |_| {
        body.blood.oxygen_mmol * blood_factor(circulation, body.blood.volume_ml, full_ml)
    });
    if available > circulation.easy_breathing_above * supply.demand_mmol_per_s {
        Breathing::Easy
    } else if available > supply.demand_mmol_per_s {
        Breathing::Difficult
    } else {
        Breathing::Suffocating
    }
}

fn breathing_by_pressure(body: &Body, figures: &Physiology) -> Breathing {
    match relative_saturation(figures, body.physiology.oxygen_tension) {
        saturation if saturation < 0.8 || body.physiology.breath_rate_factor == 0.0 => {
            Breathing::Suffocating
        }
        saturation if saturation < 0.95 || body.physiology.breath_rate_factor > 2.0 => {
            Breathing::Difficult
        }
        _ => Breathing::Easy,
    }
}
