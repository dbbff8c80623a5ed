//! The rules of conditions. Each changes the physiology only through [`Factors`], as a drug does.
//!
//! Those of the chest, the airway and the mind move in each tick. The rest move in rounds, so that a
//! body with only those can doze.

pub(crate) mod causes;
pub(crate) mod chest;
pub(crate) mod drugs;
mod factors;
pub(crate) mod fluids;
pub(crate) mod infection;
mod temperature;

use woundline_core::math;

use crate::{
    anatomy::Physiology,
    injury::stunning,
    state::{Body, Conditions, PartSummary, Rhythm, State},
    values::{BodyEvent, Condition, Event},
};
use drugs::Dosing;
pub(crate) use factors::{CONFUSED, Factors, LETHARGIC, UNCONSCIOUS};

pub(crate) const SECONDS_PER_DAY: f64 = 86_400.0;

/// One tick of a living body's quick conditions.
pub(crate) fn step(body: &mut Body, summary: &PartSummary, figures: &Physiology, seconds: f64) {
    let (is_awake, now) = (body.is_conscious(), &mut body.conditions);
    chest::leak_air(now, summary, figures, seconds);
    let chokes =
        f64::from(summary.face_wounds) * figures.paces.blocked_airway >= figures.course.chokes_at;
    // Blood and swelling stay in the throat after the wound has clotted.
    now.choking = (now.choking || chokes) && !is_awake && !now.airway;
    now.fibrillated = summary.fibrillating || (now.fibrillated && summary.heart_rate(1.0) == 0.0);
    now.daze =
        math::max(now.daze - seconds * figures.paces.concussion / figures.course.daze_s, 0.0);
}

/// One round of a living body's slow conditions.
pub(crate) fn round(state: &mut State, slot: u32, dosing: &Dosing, seconds: f64) {
    let (burning, dirt) = (fluids::leaking_skin(state, slot), infection::dirt(state, slot));
    let body = &mut state.bodies[slot];
    let plan = &state.anatomies.get(body.anatomy).plan;
    let Some(figures) = plan.physiology() else { return };
    chest::absorb(&mut body.conditions, figures, seconds);
    fluids::shift(body, plan, figures, burning, seconds);
    infection::spread(&mut body.conditions, figures, dirt, dosing.antibiotic, seconds);
    temperature::exchange(&mut body.conditions, figures, seconds);

    let rhythm =
        if figures.paces.fibrillation > 0.0 { Rhythm::Fibrillating } else { Rhythm::Arrested };
    let stops_heart = stops_heart(&body.conditions, figures, dosing);
    if dosing.excess > 0.0 {
        drugs::poison_hearts(state, slot, dosing.excess * seconds);
    }
    if stops_heart {
        stunning::stop_hearts(state, slot, rhythm, |_, _| true);
    }
}

/// Whether cold, heat or drugs would stop a heart that beats.
pub(crate) fn stops_heart(now: &Conditions, figures: &Physiology, dosing: &Dosing) -> bool {
    let doses = (1.0 + dosing.excess) * figures.paces.fibrillation;
    temperature::stops_heart(now, figures)
        || (dosing.excess > 0.0 && doses >= figures.course.fibrillates_at_doses)
}

/// The bit of each condition that a body has to a degree worth telling of.
pub(crate) fn present(
    body: &Body,
    summary: &PartSummary,
    figures: &Physiology,
    dosing: &Dosing,
) -> u32 {
    let (now, course) = (&body.conditions, &figures.course);
    let bit = |condition: Condition, has: bool| if has { condition.bit() } else { 0 };
    bit(Condition::Pneumothorax, now.trapped_air >= 0.25 * course.lung_collapses_at)
        | bit(Condition::Haemothorax, now.chest_ml >= 0.25 * course.massive_ml * figures.scale)
        | bit(
            Condition::Tamponade,
            now.pericardial_ml >= 0.25 * course.tamponade_ml * figures.scale,
        )
        | bit(Condition::BlockedAirway, now.choking)
        | bit(Condition::Anaemia, now.thinning >= 0.3)
        | bit(Condition::Fibrillation, summary.fibrillating)
        | bit(Condition::Hypothermia, now.warmth_c <= -2.0)
        | bit(Condition::Hyperthermia, now.warmth_c >= 1.0)
        | bit(Condition::Burns, summary.burned >= 0.1 && figures.paces.burns > 0.0)
        | bit(Condition::Infection, now.infection >= 0.1)
        | bit(Condition::Concussion, now.daze >= CONFUSED || summary.is_comatose)
        | bit(Condition::Sedation, now.sedation >= CONFUSED)
        | bit(Condition::Overdose, dosing.excess > 0.0)
}

/// Raises an event for each condition that has come or gone, given those that are [`present`].
pub(crate) fn announce(state: &mut State, events: &mut Vec<Event>, slot: u32, present: u32) {
    let changed =
        present ^ std::mem::replace(&mut state.bodies[slot].conditions.announced, present);
    if changed == 0 {
        return;
    }
    let (body, name, tag) = (state.body_id(slot), state.bodies[slot].name, state.bodies[slot].tag);
    events.extend(Condition::all_in(changed).map(|condition| {
        state.event(match present & condition.bit() {
            0 => BodyEvent::ConditionEnded { body, name, tag, condition },
            _ => BodyEvent::ConditionBegan { body, name, tag, condition },
        })
    }));
}
