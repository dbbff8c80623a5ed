//! The inputs that give a body armour and weapons, or take them away.

use woundline_ballistics::Input::SetArmour;
use woundline_body::{BodyId, PartId};
use woundline_core::{Error, ErrorKind, Name, Result, text};

use crate::state::{State, missing};

pub(super) fn wear(state: &mut State, body: BodyId, kind: Name) -> Result<()> {
    let bodies = state.bodies.as_ref().ok_or_else(|| missing("bodies"))?;
    let ballistics = state.ballistics.as_mut().ok_or_else(|| missing("ballistics"))?;
    let kinds = state.settings.ballistics.armour();
    let Some((_, covers)) = kinds.clone().find(|(name, _)| **name == kind) else {
        return Err(Error::unknown("armour", &kind, kinds.map(|(name, _)| name)));
    };
    let covered = |part: &PartId| bodies.kind_name(*part).is_ok_and(|name| covers.contains(&name));
    let shape_of = |part| state.rigs.placement(part).shape;
    let mut shapes = bodies.parts(body)?.filter(covered).filter_map(shape_of).peekable();
    if shapes.peek().is_none() {
        let why = format!("`{kind}` covers {}, and this body has no such part", text::list(covers));
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    shapes.try_for_each(|shape| ballistics.apply(&SetArmour(shape, Some(kind))).map(drop))
}

/// Returns whether the body wore any armour of this kind.
pub(super) fn take_off(state: &mut State, body: BodyId, kind: Name) -> Result<bool> {
    let bodies = state.bodies.as_ref().ok_or_else(|| missing("bodies"))?;
    let ballistics = state.ballistics.as_mut().ok_or_else(|| missing("ballistics"))?;
    let mut found = false;
    for part in bodies.parts(body)? {
        let worn =
            state.rigs.placement(part).shape.and_then(|shape| ballistics.armour(shape).ok()?);
        if worn.is_some_and(|armour| armour.kind == kind) {
            found |= state.rigs.remove_armour(ballistics, part).is_some();
        }
    }
    Ok(found)
}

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
