//! What surrounds a body, and how it gets its air.

use woundline_core::{Error, ErrorKind, Result, source::Source};

use super::patient;
use crate::{
    circulation::summary,
    injury::blame,
    state::{Holder, PackedSource, State},
    values::{Air, Exposure},
};

/// `source` has the blame if the body suffocates. Whoever took its air before keeps the blame for
/// as long as it is down.
pub(crate) fn set(state: &mut State, slot: u32, air: Air, source: Option<Source>) -> Result<()> {
    state.bodies[slot].air = air.checked()?;
    state.invalidate(Holder::Body(slot));
    if state.bodies[slot].death.is_some() {
        return Ok(());
    }
    blame::acquit_closed_wounds(state, slot);
    let is_harmful = air.can_suffocate();
    let culprit =
        source.filter(|_| is_harmful).map(|source| PackedSource::new(source, &mut state.names));
    if culprit.is_some() || (state.plan(slot).physiology().is_some() && !state.bodies[slot].down) {
        state.bodies[slot].history.last_attack = culprit;
    }
    Ok(())
}

pub(crate) fn expose(state: &mut State, slot: u32, exposure: Exposure) -> Result<()> {
    let exposure = exposure.checked()?;
    if state.plan(slot).physiology().is_none() {
        let why = "a body without a physiology has no temperature";
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    // A game may say the same in every frame, which must not keep the body from dozing.
    if std::mem::replace(&mut state.bodies[slot].conditions.exposure, exposure) != exposure {
        state.invalidate(Holder::Body(slot));
    }
    Ok(())
}

pub(super) fn set_airway(state: &mut State, part: u32, held: bool) -> Result<()> {
    let slot = patient::at_head(state, part)?;
    let body = &state.bodies[slot];
    if held && body.is_conscious() && summary::of(state, slot).face_wounds == 0.0 {
        return Err(
            state.refusal(part, "is in a body that is awake, with nothing to block its airway")
        );
    }
    if held && body.conditions.airway {
        return Err(state.refusal(part, "is in a body whose airway is already held open"));
    }
    if !held && !body.conditions.airway {
        return Err(state.refusal(part, "is in a body whose airway is not being held open"));
    }
    let now = &mut state.bodies[slot].conditions;
    (now.airway, now.choking) = (held, false);
    Ok(())
}

pub(super) fn set_oxygen(state: &mut State, part: u32, given: bool) -> Result<()> {
    let slot = patient::at_head(state, part)?;
    let body = &mut state.bodies[slot];
    if given && !matches!(body.air, Air::Oxygen(_)) {
        return Err(state.refusal(part, "is in a body that has no air for a mask to enrich"));
    }
    if given && body.conditions.oxygen {
        return Err(state.refusal(part, "is in a body that already has oxygen"));
    }
    if !given && !body.conditions.oxygen {
        return Err(state.refusal(part, "is in a body that is not being given oxygen"));
    }
    body.conditions.oxygen = given;
    Ok(())
}
