//! The ratios to rest from which the vitals, the signs and the advice are all judged.

use woundline_core::math;

use crate::{
    anatomy::Physiology,
    circulation::{oxygen, physiology},
    conditions::Factors,
    state::{PartSummary, State},
};

#[derive(Clone, Copy)]
pub(super) struct Readings<'a> {
    pub(super) figures: &'a Physiology,
    /// Of its conditions, and of no drug but for sedation.
    pub(super) factors: Factors,
    pub(super) lung_share: f64,
    /// What the arteries hold.
    pub(super) saturation: f64,
    /// The oxygen that the brain is offered.
    pub(super) brain_supply: f64,
    /// What an oximeter shows, which fails with the pulse.
    pub(super) shown_saturation: f64,
}

impl<'a> Readings<'a> {
    /// `None` for a body without a physiology.
    pub(super) fn of(state: &'a State, slot: u32, summary: &PartSummary) -> Option<Self> {
        let (body, plan) = (&state.bodies[slot], state.plan(slot));
        let (figures, now) = (plan.physiology()?, &body.physiology);
        let factors = Factors::NONE.with(&body.conditions, figures);
        let lung_share = physiology::lung_share(plan, summary, &factors);
        let saturation = oxygen::arterial_saturation(figures, now.oxygen_tension, lung_share);
        let reads_above = figures.lungs.reads_above;
        let signal =
            if reads_above > 0.0 { math::min(now.pressure / reads_above, 1.0) } else { 1.0 };
        Some(Self {
            figures,
            factors,
            lung_share,
            saturation,
            brain_supply: now.pressure * physiology::content(now, figures, &factors, lung_share),
            shown_saturation: saturation * signal,
        })
    }
}
