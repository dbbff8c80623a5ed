//! Rounds, in which a body with a physiology does its slow work, and dozing between them.

use super::{
    healing,
    tissue::{OxygenOffer, ROUNDING, TissueStep},
};
use crate::{
    conditions::{self, drugs::Dosing},
    injury::{blame, incapacity},
    state::{PartSummary, PhysiologyState, State},
    values::{DeathCause, Event},
};

/// An `f32` would round away one tick's worth of healing, and slow work need not be done so often.
const ROUND_S: f64 = 5.0;

fn is_due(waited_s: f64) -> bool {
    waited_s + ROUNDING >= ROUND_S
}

/// The length of a body's step in this tick, or `None` if it dozes through it. Whatever wakes it
/// early drops the time that it has dozed, in which it would hardly have changed.
pub(super) fn step_length(body: &mut PhysiologyState, tick_s: f64) -> Option<f64> {
    let Some(dozed_s) = body.dozed_s.take() else { return Some(tick_s) };
    let seconds = f64::from(dozed_s) + tick_s;
    if is_due(body.since_healing_s + tick_s) {
        return Some(seconds);
    }
    (body.dozed_s, body.since_healing_s) = (Some(seconds as f32), body.since_healing_s + tick_s);
    None
}

/// Whether a step has changed every ratio by less than `most`, so that the next can wait for the round.
pub(super) fn is_calm(before: &PhysiologyState, after: &PhysiologyState, most: f64) -> bool {
    let changes = [
        after.pressure - before.pressure,
        after.tone - before.tone,
        after.pain - before.pain,
        after.heart_rate_factor - before.heart_rate_factor,
        after.breath_rate_factor - before.breath_rate_factor,
        (after.oxygen_tension - before.oxygen_tension) / 100.0,
    ];
    changes.iter().all(|change| change.abs() < most)
}

/// Counts one tick towards the next round, and returns the length of that if it is due.
pub(super) fn count(body: &mut PhysiologyState, tick_s: f64) -> Option<f64> {
    body.since_healing_s += tick_s;
    is_due(body.since_healing_s).then(|| std::mem::take(&mut body.since_healing_s))
}

/// One round, of `tissue.seconds`.
pub(super) fn run(
    state: &mut State,
    events: &mut Vec<Event>,
    tissue: &mut TissueStep<'_>,
    slot: u32,
    (summary, dosing): (&PartSummary, &Dosing),
) {
    if let Some(root) = state.bodies[slot].root.filter(|_| summary.parts_wait) {
        tissue.step_waiting(state, events, root, OxygenOffer::nothing(DeathCause::HeartFailure));
    }
    if state.bodies[slot].death.is_some() {
        return;
    }
    if summary.has_conditions {
        conditions::round(state, slot, dosing, tissue.seconds);
    }
    if summary.needs_healing {
        healing::heal_body(state, slot, tissue.seconds);
        if state.bodies[slot].blood.gained_ml > 0.0 {
            blame::repay_blood(state, slot);
        }
        if state.bodies[slot].down {
            // A spine may have healed.
            incapacity::update(state, events, slot);
        }
    }
}
