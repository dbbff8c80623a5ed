//! Finding the body that a treatment is for.

use woundline_core::Result;

use crate::state::{Holder, State};

pub(super) fn body_of(state: &State, part: u32) -> Result<u32> {
    match state.parts[part].holder {
        Holder::Body(body) => Ok(body),
        Holder::Loose(_) => Err(state.refusal(part, "is in no body")),
    }
}

/// The living body that a part is in.
pub(super) fn living(state: &State, part: u32) -> Result<u32> {
    let alive = Some(body_of(state, part)?).filter(|body| state.bodies[*body].death.is_none());
    alive.ok_or_else(|| state.refusal(part, "is in a body that is dead"))
}

pub(super) fn with_physiology(state: &State, part: u32) -> Result<u32> {
    let body = Some(living(state, part)?).filter(|body| state.plan(*body).physiology().is_some());
    let why = "is in a body without a physiology, on which this has no effect";
    body.ok_or_else(|| state.refusal(part, why))
}

/// As [`with_physiology`], for a treatment that has its place. An organ stands for the part round
/// it, and the root for the whole body.
fn at(state: &State, part: u32, place: &str, is_place: fn(&State, u32) -> bool) -> Result<u32> {
    let body = with_physiology(state, part)?;
    let host = state.parts[part].parent.filter(|_| state.kind(part).organ).unwrap_or(part);
    if state.parts[part].parent.is_none() || is_place(state, host) {
        return Ok(body);
    }
    Err(state.refusal(part, &format!("is the wrong part: this is for the {place}")))
}

pub(super) fn at_chest(state: &State, part: u32) -> Result<u32> {
    at(state, part, "chest", State::is_chest)
}

pub(super) fn at_head(state: &State, part: u32) -> Result<u32> {
    at(state, part, "head", |state, part| state.kind(part).airway)
}
