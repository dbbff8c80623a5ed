//! The rule of each [`Treatment`]. Each checks all that it needs before it changes anything.

use woundline_core::{Error, ErrorKind, Result, math};

use super::{air, chest, dosing, heart, patient};
use crate::{
    injury::past_wounds,
    settings::{Fluid, Settings},
    state::{Rhythm, State, Wound},
    values::{Layer, Treatment, WoundKind},
};

pub(crate) fn give(
    state: &mut State,
    settings: &Settings,
    part: u32,
    treatment: Treatment,
) -> Result<()> {
    match treatment {
        Treatment::Bandage => {
            dress(state, part, takes_bandage, true, "has no wound that a bandage can reach")?
        }
        Treatment::Splint => dress(state, part, takes_splint, true, "has no fracture")?,
        Treatment::Tourniquet => set_tourniquet(state, part, true)?,
        Treatment::Extract => {
            check_need(state, part, |_, _, wound| is_embedded(wound), "has no shard in it")?;
            operate(state, part, extract_shards);
        }
        Treatment::Suture => {
            if !chest::needs_clearing(state, part) {
                check_need(state, part, takes_suture, "has no open wound")?;
            }
            chest::clear(state, part);
            operate(state, part, suture);
        }
        Treatment::Cpr => {
            let body = patient::with_physiology(state, part)?;
            state.bodies[body].physiology.cpr = true;
        }
        Treatment::Restart => {
            let body = patient::living(state, part)?;
            if !heart::restart(state, body, |rhythm| rhythm != Rhythm::Free) {
                let why = "is in a body with no heart that has stopped or is held";
                return Err(state.refusal(part, why));
            }
        }
        Treatment::Defibrillate => {
            let body = patient::at_chest(state, part)?;
            if !heart::restart(state, body, |rhythm| rhythm == Rhythm::Fibrillating) {
                return Err(state.refusal(part, "is in a body with no heart that fibrillates"));
            }
        }
        Treatment::Needle => chest::needle(state, part)?,
        Treatment::ChestSeal => chest::set_seal(state, part, true)?,
        Treatment::Airway => air::set_airway(state, part, true)?,
        Treatment::Oxygen => air::set_oxygen(state, part, true)?,
        Treatment::Transfusion(ml) => {
            dosing::infuse(state, settings, patient::body_of(state, part)?, Fluid::BLOOD, ml)?;
        }
        Treatment::Fluid(fluid, ml) => {
            dosing::infuse(state, settings, patient::body_of(state, part)?, &fluid, ml)?;
        }
        Treatment::Drug(drug) => dosing::dose(state, settings, part, drug, None)?,
    }
    state.wake(part);
    Ok(())
}

pub(crate) fn undo(
    state: &mut State,
    settings: &Settings,
    part: u32,
    treatment: Treatment,
) -> Result<()> {
    let has_bandage = |wound: &Wound| wound.dressed && takes_bandage(wound);
    let has_splint = |wound: &Wound| wound.dressed && takes_splint(wound);
    match treatment {
        Treatment::Bandage => dress(state, part, has_bandage, false, "has no bandage")?,
        Treatment::Splint => dress(state, part, has_splint, false, "has no splint")?,
        Treatment::Tourniquet => set_tourniquet(state, part, false)?,
        Treatment::Cpr => {
            let body = patient::with_physiology(state, part)?;
            if !std::mem::take(&mut state.bodies[body].physiology.cpr) {
                return Err(state.refusal(part, "is in a body that is not being given CPR"));
            }
        }
        Treatment::Needle => {
            let body = patient::at_chest(state, part)?;
            if !std::mem::take(&mut state.bodies[body].conditions.needle) {
                return Err(state.refusal(part, "is in a body with no needle in its chest"));
            }
        }
        Treatment::ChestSeal => chest::set_seal(state, part, false)?,
        Treatment::Airway => air::set_airway(state, part, false)?,
        Treatment::Oxygen => air::set_oxygen(state, part, false)?,
        Treatment::Drug(drug) => dosing::undo_dose(state, settings, part, drug)?,
        Treatment::Extract
        | Treatment::Suture
        | Treatment::Restart
        | Treatment::Defibrillate
        | Treatment::Transfusion(_)
        | Treatment::Fluid(..) => {
            let why = format!("`{treatment}` cannot be undone");
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
    }
    state.wake(part);
    Ok(())
}

pub(crate) fn takes_bandage(wound: &Wound) -> bool {
    !wound.deep
        && !matches!(
            wound.kind,
            WoundKind::Internal | WoundKind::Fracture | WoundKind::Spinal | WoundKind::Pneumothorax
        )
}

fn takes_splint(wound: &Wound) -> bool {
    wound.kind == WoundKind::Fracture
}

fn is_embedded(wound: &Wound) -> bool {
    wound.kind == WoundKind::Embedded
}

/// Dresses or undresses the wounds that `suits` picks. If there are none, the error is `why_not`.
fn dress(
    state: &mut State,
    part: u32,
    suits: fn(&Wound) -> bool,
    dressed: bool,
    why_not: &str,
) -> Result<()> {
    if state.physiology_of(part).is_none() {
        let why = "is of a body without a physiology, which takes no dressing";
        return Err(state.refusal(part, why));
    }
    if !state.has_wound(part, suits) {
        return Err(state.refusal(part, why_not));
    }
    state.visit_wounds(part, |wound| {
        wound.dressed = if suits(wound) { dressed } else { wound.dressed }
    });
    Ok(())
}

/// A tourniquet goes round a limb. On any other part, it ties off the stumps.
fn set_tourniquet(state: &mut State, slot: u32, tight: bool) -> Result<()> {
    let (part, kind) = (&state.parts[slot], state.kind(slot));
    let is_limb = part.parent.is_some() && !kind.organ && kind.has(Layer::Circulatory);
    let can_tie = |wound: &Wound| wound.kind == WoundKind::Stump && !wound.deep;
    if !tight && !part.tourniquet && !state.has_wound(slot, |wound| wound.tied) {
        return Err(state.refusal(slot, "has no tourniquet"));
    }
    if tight && !is_limb && !state.has_wound(slot, can_tie) {
        let why = "is no attached limb with blood vessels, and has no stump to tie off";
        return Err(state.refusal(slot, why));
    }
    state.parts[slot].tourniquet = tight && is_limb;
    if !tight || !is_limb {
        state.visit_wounds(slot, |wound| wound.tied = tight && can_tie(wound));
    }
    Ok(())
}

/// A wound that has clotted is still worth surgery while it can be infected.
fn takes_suture(state: &State, part: u32, wound: &Wound) -> bool {
    wound.is_open()
        || wound.leaks_air()
        || (festers(state, part) && wound.can_fester() && !is_embedded(wound))
}

fn festers(state: &State, part: u32) -> bool {
    state.physiology_of(part).is_some_and(|figures| figures.paces.infection > 0.0)
}

/// If no wound on a part or its organs `needs` an operation, the error is `why_not`.
fn check_need(
    state: &State,
    part: u32,
    needs: fn(&State, u32, &Wound) -> bool,
    why_not: &str,
) -> Result<()> {
    let has_need = |each: u32| state.has_wound(each, |wound| needs(state, each, wound));
    state
        .organs(part)
        .chain([part])
        .any(has_need)
        .then_some(())
        .ok_or_else(|| state.refusal(part, why_not))
}

/// Does `work` on a part and on each organ in it.
fn operate(state: &mut State, part: u32, work: fn(&mut State, u32)) {
    work(state, part);
    let mut next = state.parts[part].first_child;
    while let Some(child) = next {
        if state.kind(child).organ {
            work(state, child);
        }
        next = state.parts[child].next_sibling;
    }
}

fn suture(state: &mut State, part: u32) {
    past_wounds::retire(state, part, |wound| wound.fixed_rate || wound.leaks_air());
    let cleans = festers(state, part);
    state.visit_wounds(part, |wound| {
        (wound.bleed_rate, wound.cleaned) = (0.0, cleans && !is_embedded(wound));
    });
}

/// Turns a part's embedded shards into the punctures that they were plugging.
fn extract_shards(state: &mut State, part: u32) {
    let kind = if state.kind(part).organ { WoundKind::Internal } else { WoundKind::Puncture };
    let Some(figures) = state.physiology_of(part).map(|figures| *figures.wound(kind)) else {
        return;
    };
    let artery = state.kind(part).artery_ml_per_min;
    state.visit_wounds(part, |wound| {
        if is_embedded(wound) {
            let unplugged = math::min(f64::from(wound.size) * figures.ml_per_min, artery);
            let bleed_rate = math::max(unplugged, wound.bleed_rate);
            let clot_rate = (bleed_rate / figures.clot_s) as f32;
            *wound = Wound { kind, bleed_rate, clot_rate, dressed: false, ..*wound };
        }
    });
}
