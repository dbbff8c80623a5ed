//! Reading bodies and parts. Nothing here changes the state or its hash.

use serde::{Deserialize, Serialize};
use woundline_core::{Error, Name, Result, math};

use crate::{
    Air, Bodies, BodyId, DamageType, DeathCause, Faculty, Layer, Mind, PartId, PartRef,
    anatomy::{Circulation, Model, Physiology},
    oxygen::{bound_mmol, relative_saturation},
    pulse::blood_factor,
    state::{Body, Holder, Rhythm},
    supply::Supply,
};

/// How well the oxygen in the blood covers the body's demand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Breathing {
    /// With room to spare.
    Easy,
    /// Barely.
    Difficult,
    /// Not at all.
    Suffocating,
}

impl Breathing {
    /// The state as a lower-case word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Difficult => "difficult",
            Self::Suffocating => "suffocating",
        }
    }
}

/// A body at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vitals {
    /// Its name, which may be empty.
    pub name: Name,
    /// The game's own number for it.
    pub tag: u64,
    /// False once its last brain is lost.
    pub alive: bool,
    /// Whether it can act. A `classic` body can for as long as it lives.
    pub conscious: bool,
    /// What it died of.
    pub death: Option<DeathCause>,
    /// Whether its metabolism is stopped.
    pub suspended: bool,
    /// The attached parts, organs included.
    pub parts: u32,
    /// Those of them that blood vessels reach, whether or not blood flows.
    pub perfused: u32,
    /// What the perfused parts need, in mmol a second.
    pub oxygen_demand: f64,
    /// The oxygen in the blood, in mmol.
    pub oxygen_mmol: f64,
    /// How well that covers the demand.
    pub breathing: Breathing,
    /// The damage on all attached parts.
    pub damage: f32,
    /// The blood that it holds.
    pub blood_ml: f64,
    /// The blood that it has spilled.
    pub blood_lost_ml: f64,
    /// Beats a minute of its fastest heart, or 0 without one.
    pub heart_rate: f64,
    /// The blood that it has regrown or been given.
    pub blood_gained_ml: f64,
    /// The blood that it is losing, in mL a minute.
    pub bleeding_ml_per_min: f64,
    /// From 0 to 1, by the state of its feet and legs. An anatomy without feet is never lame.
    pub walking_speed: f32,
    /// The same for its hands and arms.
    pub grip: f32,
    /// The same for its eyes.
    pub sight: f32,
    /// What it has to breathe.
    pub air: Air,
    /// How clearly it thinks.
    pub mind: Mind,
    /// From 0 to 1. It is 0 without a physiology.
    pub pain: f64,
    /// Whether it is being given CPR.
    pub cpr: bool,
    /// In mL a minute. This and the next three are `None` for a body without a physiology.
    pub cardiac_output: Option<f64>,
    /// Mean arterial pressure, in mmHg.
    pub mean_pressure: Option<f64>,
    /// Breaths a minute.
    pub breath_rate: Option<f64>,
    /// The blood's saturation with oxygen, as a percentage.
    pub saturation: Option<f64>,
}

/// A part at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartInfo {
    /// Which part it is, and whose.
    pub part: PartRef,
    /// The part that it is on or in.
    pub parent: Option<PartId>,
    /// Whether it belongs inside another part.
    pub organ: bool,
    /// Whether blood vessels reach it from the root of a body.
    pub perfused: bool,
    /// Whether it went short of oxygen in the last tick.
    pub starving: bool,
    /// Whether it is losing blood.
    pub bleeding: bool,
    /// The seconds that it can go on without oxygen before it starves.
    pub reserve_s: f64,
    /// The damage on all its layers.
    pub damage: f32,
    /// The damage at which it is destroyed.
    pub destroyed_at: f32,
    /// Its beats a minute, if it is a heart.
    pub heart_rate: Option<f64>,
    /// Whether it has a tourniquet around it.
    pub tourniquet: bool,
}

impl Bodies {
    /// Every body, living or dead.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.state.bodies.iter().map(|(body, _)| self.body_id(body))
    }

    /// Every part that is in no body and in no other part.
    pub fn loose_parts(&self) -> impl Iterator<Item = PartId> {
        self.state.loose.iter().map(|(_, loose)| self.part_id(loose.root))
    }

    /// How many parts there are, attached and loose.
    pub fn part_count(&self) -> u32 {
        self.state.parts.count()
    }

    /// The first body with this name.
    pub fn find_body(&self, name: &str) -> Option<BodyId> {
        let found = self.state.bodies.iter().find(|(_, body)| body.name.matches(name));
        found.filter(|_| !name.is_empty()).map(|(body, _)| self.body_id(body))
    }

    /// The first body with this number of the game's own.
    pub fn find_tagged(&self, tag: u64) -> Option<BodyId> {
        self.state
            .bodies
            .iter()
            .find(|(_, body)| body.tag == tag)
            .map(|(body, _)| self.body_id(body))
    }

    /// A body's attached parts, each parent before its children.
    pub fn parts(&self, body: BodyId) -> Result<impl Iterator<Item = PartId>> {
        let root = self.state.bodies[self.body_slot(body)?].root;
        Ok(self.state.subtree(root).map(|part| self.part_id(part)))
    }

    /// A part and everything on it or in it, each parent before its children.
    pub fn subtree(&self, part: PartId) -> Result<impl Iterator<Item = PartId>> {
        Ok(self.state.subtree(self.part_slot(part)?).map(|part| self.part_id(part)))
    }

    /// The organs in a part.
    pub fn organs(&self, part: PartId) -> Result<impl Iterator<Item = PartId>> {
        let children = self.state.children(self.part_slot(part)?);
        Ok(children.filter(|child| self.kind(*child).organ).map(|child| self.part_id(child)))
    }

    /// The attached part of a body that has this name.
    pub fn find_part(&self, body: BodyId, name: &str) -> Result<PartId> {
        let parts = self.state.subtree(self.state.bodies[self.body_slot(body)?].root);
        match parts.clone().find(|part| self.name(*part).matches(name)) {
            Some(part) => Ok(self.part_id(part)),
            None => Err(Error::unknown("part", name, parts.map(|part| self.name(part)))),
        }
    }

    /// Whether the id still stands for a part.
    pub fn has_part(&self, part: PartId) -> bool {
        self.state.parts.resolve(part.0).is_some()
    }

    /// The state of a body.
    pub fn vitals(&self, body: BodyId) -> Result<Vitals> {
        let slot = self.body_slot(body)?;
        let (body, plan) = (&self.state.bodies[slot], self.plan(slot));
        let supply = body.supply.unwrap_or_else(|| self.survey(slot));
        let (figures, inner, alive) = (plan.physiology(), &body.inner, body.death.is_none());
        let (breathing, oxygen_mmol) = match &plan.model {
            Model::Pulse(circulation) => (
                breathing_by_pulse(body, circulation, plan.full_blood_ml, &supply),
                body.blood.oxygen_mmol,
            ),
            Model::Pressure(figures) => (
                breathing_by_pressure(body, figures),
                bound_mmol(figures, inner.tension, body.blood.volume_ml),
            ),
        };
        let heart_rate =
            if alive || figures.is_none() { supply.heart_rate(inner.urge) } else { 0.0 };
        let (mut damage, mut bleeding_ml_per_min) = (0.0, 0.0);
        for part in self.state.subtree(body.root) {
            damage += self.state.parts[part].damage.total();
            for (_, wound) in self.state.wounds_on(part) {
                bleeding_ml_per_min += self.bleeding_of(part, wound);
            }
            if let Model::Pulse(circulation) = &plan.model
                && body.blood.volume_ml > 0.0
                && self.is_perfused(part)
            {
                let ml_per_point = circulation.bleed_ml_per_point * plan.pacing.bleeding;
                bleeding_ml_per_min += self.bleeding_per_beat(part, ml_per_point) * heart_rate;
            }
        }
        let conscious = alive && body.record.has(Faculty::Consciousness);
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
                figures.map_or(Mind::Clear, |figures| inner.mind(figures))
            } else {
                Mind::Unconscious
            },
            pain: inner.pain,
            cpr: inner.cpr,
            cardiac_output: figures
                .map(|figures| inner.output * figures.blood.output_ml_per_min * figures.scale),
            mean_pressure: figures.map(|figures| inner.pressure * figures.blood.pressure_mmhg),
            breath_rate: figures.map(|figures| inner.breaths * figures.lungs.breaths_per_min),
            saturation: figures.map(|figures| {
                relative_saturation(figures, inner.tension) * figures.lungs.saturation
            }),
        })
    }

    /// The state of a part.
    pub fn part(&self, part: PartId) -> Result<PartInfo> {
        let slot = self.part_slot(part)?;
        let (part, kind) = (&self.state.parts[slot], self.kind(slot));
        Ok(PartInfo {
            part: self.part_ref(slot),
            parent: part.parent.map(|parent| self.part_id(parent)),
            organ: kind.organ,
            perfused: self.is_perfused(slot),
            starving: part.starving.is_some(),
            bleeding: part.bleeding,
            reserve_s: math::max(part.reserve_s, 0.0),
            damage: part.damage.total(),
            destroyed_at: kind.destroyed_at,
            heart_rate: kind.heart_bpm.map(|_| part.heart_bpm * self.urge_on(slot)),
            tourniquet: part.tourniquet,
        })
    }

    /// The layers that a part has, each with its damage of all types.
    pub fn layers(&self, part: PartId) -> Result<impl Iterator<Item = (Layer, f32)>> {
        let part = self.part_slot(part)?;
        let present = Layer::ALL.iter().filter(move |layer| self.kind(part).has(**layer));
        Ok(present.map(move |layer| (*layer, self.state.parts[part].damage.on(*layer))))
    }

    /// The damage of one type on one layer.
    pub fn damage(&self, part: PartId, layer: Layer, kind: DamageType) -> Result<f32> {
        Ok(self.state.parts[self.part_slot(part)?].damage.of(layer, kind))
    }

    /// The name of the entry in its anatomy that a part was made from, whatever it is called now.
    #[doc(hidden)]
    pub fn kind_name(&self, part: PartId) -> Result<Name> {
        Ok(self.kind(self.part_slot(part)?).name)
    }

    /// The factor on a heart's own rate.
    fn urge_on(&self, heart: u32) -> f64 {
        let (part, has_physiology) =
            (&self.state.parts[heart], self.physiology_over(heart).is_some());
        match part.holder {
            Holder::Body(body) if has_physiology && self.state.bodies[body].death.is_some() => 0.0,
            Holder::Body(body) if part.rhythm == Rhythm::Free => self.state.bodies[body].inner.urge,
            _ => 1.0,
        }
    }
}

fn breathing_by_pulse(
    body: &Body,
    circulation: &Circulation,
    full_ml: f64,
    supply: &Supply,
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
    match relative_saturation(figures, body.inner.tension) {
        saturation if saturation < 0.8 || body.inner.breaths == 0.0 => Breathing::Suffocating,
        saturation if saturation < 0.95 || body.inner.breaths > 2.0 => Breathing::Difficult,
        _ => Breathing::Easy,
    }
}
