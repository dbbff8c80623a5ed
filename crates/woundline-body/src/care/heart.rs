//! Holding a heart at a rate, and restarting it.

use woundline_core::{Result, check};

use crate::{
    anatomy::MAX_BPM,
    injury::blame,
    state::{Rhythm, State},
};

pub(crate) fn hold_rate(state: &mut State, heart: u32, bpm: f64) -> Result<()> {
    check::within("the heart rate", bpm, 0.0..=MAX_BPM)?;
    if state.kind(heart).heart_bpm.is_none() {
        return Err(state.refusal(heart, "is not a heart"));
    }
    if let Some(body) = blame::living_victim(state, heart) {
        blame::acquit_closed_wounds(state, body);
    }
    // Rates too low ever to beat become 0, which keeps denormals out of the state.
    set_rhythm(state, heart, Rhythm::Held, if bpm < 1e-6 { 0.0 } else { bpm });
    Ok(())
}

/// Returns each heart whose rhythm it `mends` to its own, which ends CPR. Returns whether there was any.
pub(super) fn restart(state: &mut State, body: u32, mends: fn(Rhythm) -> bool) -> bool {
    let (root, mut any) = (state.bodies[body].root, false);
    let next = |state: &State| state.subtree(root).find(|part| mends(state.parts[*part].rhythm));
    while let Some(heart) = next(state) {
        set_rhythm(state, heart, Rhythm::Free, state.kind(heart).heart_bpm.unwrap_or(0.0));
        any = true;
    }
    state.bodies[body].physiology.cpr &= !any;
    any
}

/// A heart that had stopped gets its reserve back, to last until its own flow feeds it.
fn set_rhythm(state: &mut State, heart: u32, rhythm: Rhythm, bpm: f64) {
    let part = &mut state.parts[heart];
    let kind = state.anatomies.kind(part.kind);
    if bpm > 0.0 && part.heart_bpm == 0.0 && kind.arrests_at.is_some() {
        part.reserve_s = kind.reserve_s;
    }
    (part.rhythm, part.heart_bpm) = (rhythm, bpm);
    state.wake(heart);
}
