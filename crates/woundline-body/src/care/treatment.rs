//! The rule of each [`Treatment`]. Each checks all that it needs before it changes anything.

use woundline_core::{Error, ErrorKind, Name, Result, check, math, source::Source};

use super::heart;
use crate::{
    injury::{blame, effect, past_wounds},
    settings::Settings,
    state::{AttachmentKind, Culprit, Holder, PackedSource, State, VitalOrgans, Wound},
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
            operate(state, part, is_embedded, "has no shard in it", extract_shards)?
        }
        Treatment::Suture => operate(state, part, Wound::is_open, "has no open wound", suture)?,
        Treatment::Cpr => {
            let body = patient_with_physiology(state, part)?;
            state.bodies[body].physiology.cpr = true;
        }
        Treatment::Restart => {
            let body = patient(state, part)?;
            if !heart::restart_all(state, body) {
                let why = "is in a body with no heart that has stopped or is held";
                return Err(state.refusal(part, why));
            }
            state.bodies[body].physiology.cpr = false;
        }
        Treatment::Transfusion(ml) => _ = transfuse(state, body_of(state, part)?, ml)?,
        Treatment::Drug(drug) => dose(state, settings, part, drug, None)?,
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
            let body = patient_with_physiology(state, part)?;
            if !std::mem::take(&mut state.bodies[body].physiology.cpr) {
                return Err(state.refusal(part, "is in a body that is not being given CPR"));
            }
        }
        Treatment::Drug(drug) => {
            let root = dosing_site(state, settings, part, drug)?;
            if !state.remove_attachments(root, |kind| kind.drug() == Some(drug)) {
                let why = format!("is in a body that has no dose of `{drug}`");
                return Err(state.refusal(part, &why));
            }
        }
        Treatment::Extract | Treatment::Suture | Treatment::Restart | Treatment::Transfusion(_) => {
            let why = format!("`{treatment}` cannot be undone");
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
    }
    state.wake(part);
    Ok(())
}

/// Gives the body that a part is in one dose of a drug.
pub(crate) fn dose(
    state: &mut State,
    settings: &Settings,
    part: u32,
    drug: Name,
    source: Option<Source>,
) -> Result<()> {
    let root = dosing_site(state, settings, part, drug)?;
    state.check_attachment_room()?;
    let figures = &settings.drugs[&drug];
    let endangers =
        |organs: VitalOrgans, does: bool| if does { organs } else { VitalOrgans::default() };
    let organs = endangers(VitalOrgans::LUNG, figures.breathing < 0.0)
        .union(endangers(VitalOrgans::HEART, figures.pulse != 0.0 || figures.pressure < 0.0));
    let culprit = source.map(|source| Culprit {
        source: PackedSource::new(effect::with_name(source, drug), &mut state.names),
        organs,
    });
    state.add_attachment(root, AttachmentKind::Dose { drug, age_s: 0.0 }, culprit)
}

/// Returns the mL that the body had room for. A corpse takes none.
pub(crate) fn transfuse(state: &mut State, body: u32, ml: f64) -> Result<f64> {
    check::within("the volume", ml, 0.0..=f64::MAX)?;
    if ml < 1e-6 || state.bodies[body].death.is_some() {
        return Ok(0.0);
    }
    let full_ml = state.plan(body).full_blood_ml;
    state.invalidate(Holder::Body(body));
    let gained_ml = state.bodies[body].blood.gain(ml, full_ml);
    blame::repay_blood(state, body);
    Ok(gained_ml)
}

fn takes_bandage(wound: &Wound) -> bool {
    !wound.deep
        && !matches!(wound.kind, WoundKind::Internal | WoundKind::Fracture | WoundKind::Spinal)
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

/// Does `work` on a part and on each organ in it. If no wound there `needs` it, the error is `why_not`.
fn operate(
    state: &mut State,
    part: u32,
    needs: fn(&Wound) -> bool,
    why_not: &str,
    work: fn(&mut State, u32),
) -> Result<()> {
    if !state.organs(part).chain([part]).any(|each| state.has_wound(each, needs)) {
        return Err(state.refusal(part, why_not));
    }
    work(state, part);
    let mut next = state.parts[part].first_child;
    while let Some(child) = next {
        if state.kind(child).organ {
            work(state, child);
        }
        next = state.parts[child].next_sibling;
    }
    Ok(())
}

fn suture(state: &mut State, part: u32) {
    past_wounds::retire(state, part, |wound| wound.fixed_rate);
    state.visit_wounds(part, |wound| wound.bleed_rate = 0.0);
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

fn body_of(state: &State, part: u32) -> Result<u32> {
    match state.parts[part].holder {
        Holder::Body(body) => Ok(body),
        Holder::Loose(_) => Err(state.refusal(part, "is in no body")),
    }
}

/// The living body that a part is in.
fn patient(state: &State, part: u32) -> Result<u32> {
    let alive = Some(body_of(state, part)?).filter(|body| state.bodies[*body].death.is_none());
    alive.ok_or_else(|| state.refusal(part, "is in a body that is dead"))
}

fn patient_with_physiology(state: &State, part: u32) -> Result<u32> {
    let body = Some(patient(state, part)?).filter(|body| state.plan(*body).physiology().is_some());
    let why = "is in a body without a physiology, on which this has no effect";
    body.ok_or_else(|| state.refusal(part, why))
}

/// The part that holds the body's doses, if it can take this drug.
fn dosing_site(state: &State, settings: &Settings, part: u32, drug: Name) -> Result<u32> {
    let root = state.bodies[patient_with_physiology(state, part)?].root.unwrap_or(part);
    let known = settings.drugs.contains_key(&drug).then_some(root);
    known.ok_or_else(|| Error::unknown("drug", &drug, settings.drugs()))
}
