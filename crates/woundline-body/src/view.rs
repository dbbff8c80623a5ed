//! Reading bodies and parts. Nothing here changes the state or its hash.

use woundline_core::{Error, Name, Result, math};

use crate::{
    Bodies, BodyId, DamageType, DeathCause, Layer, PartId, PartRef,
    metabolism::blood_factor,
    state::{Holder, Supply},
};

/// How well the oxygen in the blood covers the body's demand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// From 0 to 1, by the state of its feet. It is 1 for an anatomy without feet.
    pub walking_speed: f32,
}

/// A part at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Whether it is losing blood at each beat.
    pub bleeding: bool,
    /// The seconds that it can go on without oxygen before it starves.
    pub reserve_s: f64,
    /// The damage on all its layers.
    pub damage: f32,
    /// The damage at which it is destroyed.
    pub destroyed_at: f32,
    /// Its beats a minute, if it is a heart.
    pub heart_rate: Option<f64>,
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
        // The blood of a body that has lost its root is nowhere.
        let available = body
            .root
            .map_or(0.0, |_| body.blood.oxygen_mmol * blood_factor(plan, body.blood.volume_ml));
        let breathing =
            if available > plan.circulation.easy_breathing_above * supply.demand_mmol_per_s {
                Breathing::Easy
            } else if available > supply.demand_mmol_per_s {
                Breathing::Difficult
            } else {
                Breathing::Suffocating
            };
        let (mut damage, mut sound_feet) = (0.0, 0.0);
        for part in self.state.subtree(body.root) {
            let total = self.state.parts[part].damage.total();
            damage += total;
            if self.kind(part).foot {
                sound_feet += 1.0 - total / self.kind(part).destroyed_at;
            }
        }
        Ok(Vitals {
            name: body.name,
            tag: body.tag,
            alive: body.death.is_none(),
            conscious: body.death.is_none(),
            death: body.death,
            suspended: body.suspended,
            parts: supply.parts,
            perfused: supply.perfused,
            oxygen_demand: supply.demand_mmol_per_s,
            oxygen_mmol: body.blood.oxygen_mmol,
            breathing,
            damage,
            blood_ml: body.blood.volume_ml,
            blood_lost_ml: body.blood.lost_ml,
            heart_rate: supply.bpm,
            walking_speed: match plan.feet {
                0 => 1.0,
                feet => math::min(sound_feet / feet as f32, 1.0),
            },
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
            reserve_s: part.reserve_s,
            damage: part.damage.total(),
            destroyed_at: kind.destroyed_at,
            heart_rate: kind.heart_bpm.map(|_| part.heart_bpm),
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

    /// Topology, not flow: every part from here to the root of a body has blood vessels.
    pub(crate) fn is_perfused(&self, part: u32) -> bool {
        matches!(self.state.parts[part].holder, Holder::Body(_))
            && self.state.lineage(part).all(|each| self.kind(each).has(Layer::Circulatory))
    }

    pub(crate) fn survey(&self, body: u32) -> Supply {
        let mut supply = Supply::default();
        for part in self.state.subtree(self.state.bodies[body].root) {
            let kind = self.kind(part);
            supply.parts += 1;
            supply.lungs_mmol_per_s += kind.lung_mmol_per_s;
            supply.bpm = math::max(supply.bpm, self.state.parts[part].heart_bpm);
            if self.is_perfused(part) {
                supply.perfused += 1;
                supply.demand_mmol_per_s += kind.need_mmol_per_s;
            }
        }
        supply
    }
}
