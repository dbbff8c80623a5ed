//! When a living body loses and regains its heartbeat, its breathing and its consciousness.

use crate::{
    anatomy::Plan,
    conditions::UNCONSCIOUS,
    injury::incapacity,
    state::{Body, PartSummary, State},
    values::{BodyEvent, Event, Faculty},
};

/// A body wakes once its pain and stupor have fallen to this share of what put it out.
const WAKING: f64 = 0.95;

/// Each faculty, and whether the body should now have it.
#[inline]
pub(super) fn due(
    body: &Body,
    plan: &Plan,
    summary: &PartSummary,
    stupor: f64,
) -> [(Faculty, bool); 3] {
    let faints_above = plan.physiology().map_or(1.0, |figures| figures.mind.faints_above);
    let beats = plan.hearts == 0 || summary.heart_rate(1.0) > 0.0;
    let conscious = if body.history.has(Faculty::Consciousness) {
        summary.brain_works && body.physiology.pain <= faints_above && stupor < UNCONSCIOUS
    } else {
        beats
            && summary.brain_recovered
            && body.physiology.pain <= faints_above * WAKING
            && stupor < UNCONSCIOUS * WAKING
    };
    [
        (Faculty::Heartbeat, beats),
        (Faculty::Breathing, body.physiology.breath_rate_factor > 0.0),
        (Faculty::Consciousness, conscious),
    ]
}

pub(super) fn update(
    state: &mut State,
    events: &mut Vec<Event>,
    slot: u32,
    summary: &PartSummary,
    stupor: f64,
) {
    let mut changed = false;
    for (faculty, present) in due(&state.bodies[slot], state.plan(slot), summary, stupor) {
        let body = &mut state.bodies[slot];
        if body.history.has(faculty) != present {
            body.history.lost_at[faculty as usize] = if present { 0 } else { state.tick };
            let (name, tag, body) = (body.name, body.tag, state.body_id(slot));
            events.push(state.event(if present {
                BodyEvent::FacultyRegained { body, name, tag, faculty }
            } else {
                BodyEvent::FacultyLost { body, name, tag, faculty }
            }));
            changed = true;
        }
    }
    if changed {
        incapacity::update(state, events, slot);
    }
}
