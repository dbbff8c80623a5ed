//! The input that puts a weapon in a body's hand, or takes it away.

use woundline_body::BodyId;
use woundline_core::{Error, ErrorKind, Name, Result};

use crate::state::{State, missing};

pub(super) fn hold(state: &mut State, body: BodyId, weapon: Option<Name>) -> Result<()> {
    let weapon = weapon.map(|name| state.ballistics()?.weapon(&name)).transpose()?;
    let name = weapon.map(|weapon| weapon.name());
    let index = state.settings.ballistics.weapons().position(|each| Some(*each) == name);
    let bodies = state.bodies.as_ref().ok_or_else(|| missing("bodies"))?;
    // Parts are in order of name, so the last of two hands is the right one.
    let hand = bodies.parts(body)?.filter(|part| state.rigs.part_rig(*part).holds).last();
    if index.is_some() && hand.is_none() {
        return Err(Error::new(ErrorKind::NotApplicable, "this body has no part that `holds`"));
    }
    for part in bodies.parts(body)? {
        state.rigs.placement_mut(part).weapon =
            index.filter(|_| Some(part) == hand).map(|index| index as u8);
    }
    Ok(())
}
