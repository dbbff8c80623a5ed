//! What follows from a body's parts and how they are joined. It is a cache, and depends on nothing
//! but the state, so dropping it changes no result.

use woundline_core::math;

use crate::{
    Bodies, Layer,
    anatomy::Physiology,
    attachment::Carried,
    state::{Holder, Rhythm},
};

#[derive(Clone, Copy, Default)]
pub(crate) struct Supply {
    pub(crate) parts: u32,
    pub(crate) perfused: u32,
    pub(crate) demand_mmol_per_s: f64,
    /// With a physiology, as far as they are sound.
    pub(crate) lungs_mmol_per_s: f64,
    /// Of the hearts that follow the reflex, and of those that are held.
    free: Hearts,
    held: Hearts,
    pub(crate) has_heart: bool,

    // The rest is only derived for a body with a physiology.
    /// The least supply ratio among ordinary parts, and among brains and hearts.
    pub(crate) least_ratios: [f64; 2],
    pub(crate) ache: f64,
    /// The wounds that are open are chained from here, so that a tick need not visit the parts.
    pub(crate) first_open: Option<u32>,
    /// Some part would change in a tick even if the blood brought plenty.
    pub(crate) restless: bool,
    pub(crate) mending: bool,
    pub(crate) dosed: bool,
    /// Some brain has oxygen and is sound enough to be conscious.
    pub(crate) brain_works: bool,
    /// Such a brain also has its reserve back, which keeps a body from flickering at the edge.
    pub(crate) brain_rested: bool,
    /// Some brain is on this body's circulation, to drive its breathing.
    pub(crate) brain_joined: bool,
}

#[derive(Clone, Copy, Default)]
struct Hearts {
    fastest_bpm: f64,
    /// In sound hearts at their resting rate.
    strength: f64,
}

impl Supply {
    /// `urge` is the reflex's factor on the rate.
    pub(crate) fn heart_rate(&self, urge: f64) -> f64 {
        math::max(self.free.fastest_bpm * urge, self.held.fastest_bpm)
    }

    pub(crate) fn heart_strength(&self, urge: f64) -> f64 {
        self.free.strength * urge + self.held.strength
    }
}

impl Bodies {
    /// Topology, not flow: every part from here to the root of a body has open blood vessels.
    pub(crate) fn is_perfused(&self, part: u32) -> bool {
        matches!(self.state.parts[part].holder, Holder::Body(_))
            && self.state.lineage(part).all(|each| {
                self.kind(each).has(Layer::Circulatory) && !self.state.parts[each].tourniquet
            })
    }

    /// Fills the caches of a body, of its parts and of their wounds.
    pub(crate) fn derive_supply(&mut self, body: u32) -> Supply {
        let (mut supply, root) = (self.survey(body), self.state.bodies[body].root);
        let mut next = root;
        while let Some((part, root)) = next.zip(root) {
            let perfused = self.is_perfused(part);
            self.state.parts[part].perfused = perfused;
            let mut link = self.state.parts[part].first_wound;
            while let Some(at) = link {
                let wound = &mut self.state.wounds[at];
                link = wound.next;
                if wound.rate > 0.0 {
                    (wound.fed, wound.next_open) = (perfused, supply.first_open.replace(at));
                }
            }
            next = self.state.next_in(root, part);
        }
        self.state.bodies[body].supply = Some(supply);
        supply
    }

    pub(crate) fn survey(&self, body: u32) -> Supply {
        let figures = self.plan(body).physiology();
        let mut supply = Supply { least_ratios: [f64::MAX; 2], ..Supply::default() };
        for slot in self.state.subtree(self.state.bodies[body].root) {
            let (part, kind, perfused) =
                (&self.state.parts[slot], self.kind(slot), self.is_perfused(slot));
            let soundness = || figures.map_or(1.0, |_| f64::from(kind.soundness(&part.damage)));
            supply.parts += 1;
            if perfused {
                supply.perfused += 1;
                supply.demand_mmol_per_s += kind.need_mmol_per_s;
            }
            // With a physiology, an organ serves only the blood that reaches it.
            let serves = perfused || figures.is_none() || kind.need_mmol_per_s == 0.0;
            if kind.lung_mmol_per_s > 0.0 && serves {
                supply.lungs_mmol_per_s += kind.lung_mmol_per_s * soundness();
            }
            if let Some(resting_bpm) = kind.heart_bpm.filter(|_| serves) {
                let hearts =
                    if part.rhythm == Rhythm::Free { &mut supply.free } else { &mut supply.held };
                let fastest = figures.map_or(f64::MAX, |figures| figures.reflex.fastest_pulse);
                hearts.fastest_bpm = math::max(hearts.fastest_bpm, part.heart_bpm);
                hearts.strength += soundness() * useful_rate(part.heart_bpm, resting_bpm, fastest);
                supply.has_heart = true;
            }
            if let Some(figures) = figures {
                self.survey_tissue(slot, perfused, figures, &mut supply);
            }
        }
        if let Some(figures) = figures {
            supply.ache = math::min(supply.ache, figures.mind.most_ache);
            supply.mending |= self.state.bodies[body].record.past_wounds.is_some();
            self.survey_brains(body, figures, &mut supply);
        }
        supply
    }

    fn survey_tissue(&self, slot: u32, perfused: bool, figures: &Physiology, supply: &mut Supply) {
        let (part, kind) = (&self.state.parts[slot], self.kind(slot));
        if kind.need_mmol_per_s > 0.0 {
            let least = &mut supply.least_ratios[usize::from(kind.is_vital())];
            *least = math::min(*least, kind.supply_ratio);
            supply.restless |=
                !perfused || part.reserve_s != kind.reserve_s || part.starving.is_some();
        }
        supply.restless |= part.faulted;
        supply.mending |= perfused && !(part.damage.is_none() && part.first_wound.is_none());
        for (_, carried) in self.carried(slot) {
            supply.restless |= matches!(carried, Carried::Effect { .. });
            supply.dosed |= matches!(carried, Carried::Dose { .. });
        }
        for (_, wound) in self.state.wounds_on(slot) {
            supply.ache += wound.ache(figures);
        }
    }

    fn survey_brains(&self, body: u32, figures: &Physiology, supply: &mut Supply) {
        if self.plan(body).brains == 0 {
            (supply.brain_works, supply.brain_rested, supply.brain_joined) = (true, true, true);
        }
        for &brain in &self.state.bodies[body].brains {
            let (part, kind) = (&self.state.parts[brain], self.kind(brain));
            let share = |damage: f32| f64::from(damage / kind.destroyed_at);
            let debt = part.damage.oxygen_debt();
            let works = part.starving.is_none()
                && share(debt) <= figures.mind.wakes_below
                && share(part.damage.total() - debt) <= figures.mind.coma_above;
            let here = part.holder == Holder::Body(body);
            supply.brain_works |= works;
            supply.brain_rested |= works && part.reserve_s == kind.reserve_s;
            supply.brain_joined |= here && (self.is_perfused(brain) || kind.need_mmol_per_s == 0.0);
            // A brain that lies elsewhere changes without this body hearing of it.
            supply.restless |= !here;
        }
    }
}

/// A heart's rate over its resting one. Past `fastest` it has no time to fill, and pumps less.
fn useful_rate(bpm: f64, resting_bpm: f64, fastest: f64) -> f64 {
    let rate = if resting_bpm > 0.0 { bpm / resting_bpm } else { bpm / 60.0 };
    if rate <= fastest { rate } else { fastest * (fastest / rate) * (fastest / rate) }
}
