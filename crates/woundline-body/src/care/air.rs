//! What a body is given to breathe.

use woundline_core::{Result, source::Source};

use crate::{
    injury::blame,
    state::{Holder, PackedSource, State},
    values::Air,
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
