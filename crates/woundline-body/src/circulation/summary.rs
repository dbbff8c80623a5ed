//! What follows from a body's parts and how they are joined. It is a cache, and depends on nothing
//! but the state, so dropping it changes no result.

use woundline_core::math;

use crate::{
    anatomy::Physiology,
    bodies::Bodies,
    state::{AttachmentKind, Holder, PartSummary, Rhythm},
    values::Layer,
};

impl Bodies {
    /// Topology, not flow: every part from here to the root of a body has open blood vessels.
    pub(crate) fn is_perfused(&self, part: u32) -> bool {
        matches!(self.state.parts[part].holder, Holder::Body(_))
            && self.state.ancestors(part).all(|each| {
                self.state.kind(each).has(Layer::Circulatory) && !self.state.parts[each].tourniquet
            })
    }

    /// Fills the caches of a body, of its parts and of their wounds.
    pub(crate) fn rebuild_summary(&mut self, body: u32) -> PartSummary {
        let (mut supply, root) = (self.survey(body), self.state.bodies[body].root);
        let mut next = root;
        while let Some((part, root)) = next.zip(root) {
            let perfused = self.is_perfused(part);
            self.state.parts[part].perfused = perfused;
            let mut link = self.state.parts[part].first_wound;
            while let Some(at) = link {
                let wound = &mut self.state.wounds[at];
                link = wound.next;
                if wound.is_open() {
                    (wound.perfused, wound.next_open) = (perfused, supply.first_open.replace(at));
                }
            }
            next = self.state.next_in(root, part);
        }
        self.state.bodies[body].summary = Some(supply);
        supply
    }

    pub(crate) fn survey(&self, body: u32) -> PartSummary {
        let figures = self.state.plan(body).physiology();
        let mut supply = PartSummary { min_supply_ratios: [f64::MAX; 2], ..PartSummary::default() };
        for slot in self.state.subtree(self.state.bodies[body].root) {
            let (part, kind, perfused) =
                (&self.state.parts[slot], self.state.kind(slot), self.is_perfused(slot));
            let health = || figures.map_or(1.0, |_| f64::from(kind.health(&part.damage)));
            supply.parts += 1;
            if perfused {
                supply.perfused += 1;
                supply.demand_mmol_per_s += kind.need_mmol_per_s;
            }
            // With a physiology, an organ serves only the blood that reaches it.
            let serves = perfused || figures.is_none() || kind.need_mmol_per_s == 0.0;
            if kind.lung_mmol_per_s > 0.0 && serves {
                supply.lungs_mmol_per_s += kind.lung_mmol_per_s * health();
            }
            if let Some(resting_bpm) = kind.heart_bpm.filter(|_| serves) {
                let hearts = if part.rhythm == Rhythm::Free {
                    &mut supply.free_hearts
                } else {
                    &mut supply.held_hearts
                };
                let fastest = figures.map_or(f64::MAX, |figures| figures.reflex.fastest_pulse);
                hearts.fastest_bpm = math::max(hearts.fastest_bpm, part.heart_bpm);
                hearts.strength += health() * useful_rate(part.heart_bpm, resting_bpm, fastest);
                supply.has_heart = true;
            }
            if let Some(figures) = figures {
                self.survey_tissue(slot, perfused, figures, &mut supply);
            }
        }
        if let Some(figures) = figures {
            supply.ache = math::min(supply.ache, figures.mind.most_ache);
            supply.needs_healing |= self.state.bodies[body].history.past_wounds.is_some();
            self.survey_brains(body, figures, &mut supply);
        }
        supply
    }

    fn survey_tissue(
        &self,
        slot: u32,
        perfused: bool,
        figures: &Physiology,
        supply: &mut PartSummary,
    ) {
        let (part, kind) = (&self.state.parts[slot], self.state.kind(slot));
        if kind.need_mmol_per_s > 0.0 {
            let least = &mut supply.min_supply_ratios[usize::from(kind.is_vital())];
            *least = math::min(*least, kind.supply_ratio);
            supply.parts_changing |=
                !perfused || part.reserve_s != kind.reserve_s || part.starving.is_some();
        }
        supply.parts_changing |= part.faulted;
        supply.needs_healing |= perfused && !(part.damage.is_none() && part.first_wound.is_none());
        for (_, carried) in self.state.attachments_on(slot) {
            supply.parts_changing |= matches!(carried, AttachmentKind::Effect { .. });
            supply.has_doses |= matches!(carried, AttachmentKind::Dose { .. });
        }
        for (_, wound) in self.state.wounds_on(slot) {
            supply.ache += wound.ache(figures);
        }
    }

    fn survey_brains(&self, body: u32, figures: &Physiology, supply: &mut PartSummary) {
        if self.state.plan(body).brains == 0 {
            (supply.brain_works, supply.brain_recovered, supply.brain_connected) =
                (true, true, true);
        }
        for &brain in &self.state.bodies[body].brains {
            let (part, kind) = (&self.state.parts[brain], self.state.kind(brain));
            let share = |damage: f32| f64::from(damage / kind.destroyed_at);
            let debt = part.damage.oxygen_debt();
            let works = part.starving.is_none()
                && share(debt) <= figures.mind.wakes_below
                && share(part.damage.total() - debt) <= figures.mind.coma_above;
            let here = part.holder == Holder::Body(body);
            supply.brain_works |= works;
            supply.brain_recovered |= works && part.reserve_s == kind.reserve_s;
            supply.brain_connected |=
                here && (self.is_perfused(brain) || kind.need_mmol_per_s == 0.0);
            // A brain that lies elsewhere changes without this body hearing of it.
            supply.parts_changing |= !here;
        }
    }
}

/// A heart's rate over its resting one. Past `fastest` it has no time to fill, and pumps less.
fn useful_rate(bpm: f64, resting_bpm: f64, fastest: f64) -> f64 {
    let rate = if resting_bpm > 0.0 { bpm / resting_bpm } else { bpm / 60.0 };
    if rate <= fastest { rate } else { fastest * (fastest / rate) * (fastest / rate) }
}
