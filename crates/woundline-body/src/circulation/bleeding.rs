//! Bleeding and clotting of wounds, and the events that say when a part starts and stops.

use woundline_core::{arena::Arena, math};

use super::summary::{self, PerfusionWalk};
use crate::{
    anatomy::{Physiology, Plan},
    conditions::{SECONDS_PER_DAY, chest},
    state::{Body, Holder, State, Wound},
    values::{BodyEvent, Event},
};

/// Bleeds and clots the open wounds of a body with a physiology, or regrows its blood if it loses
/// none. Returns whether a wound closed. Drugs make `clotting_s` differ from the tick's length.
pub(super) fn bleed(
    body: &mut Body,
    wounds: &mut Arena<Wound>,
    first_open: Option<u32>,
    plan: &Plan,
    figures: &Physiology,
    times: [f64; 2],
) -> bool {
    let (lost_before, mut closed, mut next) = (body.blood.lost_ml, false, first_open);
    while let Some(at) = next {
        let wound = &mut wounds[at];
        closed |= bleed_from(body, wound, plan, figures, times);
        next = wound.next_open;
    }
    regrow(body, lost_before, plan, figures, times[0]);
    closed
}

/// Bleeds and clots one open wound, and returns whether it closed.
#[inline]
pub(super) fn bleed_from(
    body: &mut Body,
    wound: &mut Wound,
    plan: &Plan,
    figures: &Physiology,
    [seconds, clotting_s]: [f64; 2],
) -> bool {
    let pace = plan.pacing.bleeding;
    if wound.perfused {
        let flow = wound.flow(figures, body.physiology.pressure * pace);
        let ml = body.blood.spill(flow * seconds / 60.0);
        wound.lost_ml += ml;
        if let Some(cavity) = wound.cavity {
            chest::gather(&mut body.conditions, figures, cavity, ml);
        }
    }
    // A strong flow washes its clot away. It is judged without pressure or tourniquet, as
    // the clot must hold when both are back to normal.
    let flow = wound.bleed_rate * wound.dressing_factor(figures) / f64::from(wound.count);
    let holds = math::max(1.0 - flow / (figures.blood.clots_below_ml_per_min * figures.scale), 0.0);
    let clotted = f64::from(wound.clot_rate) * holds * pace * clotting_s;
    wound.bleed_rate = math::max(wound.bleed_rate - clotted, 0.0);
    wound.bleed_rate == 0.0
}

/// Regrows the blood of a body that has lost none in this tick.
#[inline]
pub(super) fn regrow(
    body: &mut Body,
    lost_before: f64,
    plan: &Plan,
    figures: &Physiology,
    seconds: f64,
) {
    if body.blood.lost_ml == lost_before && body.physiology.pressure > 0.0 {
        let grown_ml =
            figures.blood.regrowth_ml_per_day * figures.scale * seconds / SECONDS_PER_DAY;
        body.blood.gain(grown_ml, plan.full_blood_ml);
    }
}

/// What a wound on this part is losing now, in mL a minute.
pub(crate) fn present_flow(state: &State, part: u32, wound: &Wound) -> f64 {
    let Holder::Body(slot) = state.parts[part].holder else { return 0.0 };
    if wound.is_open() && summary::is_perfused(state, part) {
        perfused_flow(state, slot, wound)
    } else {
        0.0
    }
}

/// As [`present_flow`], for a wound on a perfused part of this body.
pub(crate) fn perfused_flow(state: &State, slot: u32, wound: &Wound) -> f64 {
    let (body, plan) = (&state.bodies[slot], state.plan(slot));
    if wound.bleed_rate == 0.0 || body.blood.volume_ml == 0.0 {
        return 0.0;
    }
    match plan.physiology() {
        Some(figures) if body.death.is_none() => {
            wound.flow(figures, body.physiology.pressure * plan.pacing.bleeding)
        }
        None if summary::of(state, slot).heart_rate(1.0) > 0.0 => wound.bleed_rate,
        _ => 0.0,
    }
}

/// Sets each part's `bleeding` from its wounds.
pub(super) fn update_flags(state: &mut State, events: &mut Vec<Event>, body: u32) {
    let mut walk = PerfusionWalk::of(state, body);
    while let Some((part, perfused)) = walk.next(state) {
        let bleeds = |wound: &Wound| perfused_flow(state, body, wound) > 0.0;
        set_flag(state, events, part, perfused && state.has_wound(part, bleeds));
    }
}

/// Sets a part's `bleeding`, with an event if that changes it.
pub(super) fn set_flag(state: &mut State, events: &mut Vec<Event>, slot: u32, bleeding: bool) {
    if std::mem::replace(&mut state.parts[slot].bleeding, bleeding) != bleeding {
        let part = state.part_ref(slot);
        let kind = if bleeding {
            BodyEvent::Bleeding { part }
        } else {
            BodyEvent::StoppedBleeding { part }
        };
        events.push(state.event(kind));
    }
}
