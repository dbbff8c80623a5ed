//! Giving drugs and fluids.

use woundline_core::{Error, ErrorKind, Name, Result, check, source::Source};

use super::patient;
use crate::{
    conditions::{drugs, fluids},
    injury::{blame, effect},
    settings::{Fluid, Settings},
    state::{AttachmentKind, Culprit, Holder, PackedSource, State, VitalOrgans},
};

/// Gives the body that a part is in one dose of a drug.
pub(crate) fn dose(
    state: &mut State,
    settings: &Settings,
    part: u32,
    drug: Name,
    source: Option<Source>,
) -> Result<()> {
    let root = dosed_root(state, settings, part, drug)?;
    let site = if drugs::is_held_back(state, part) { part } else { root };
    state.check_attachment_room()?;
    let figures = &settings.drugs[&drug];
    let endangers =
        |organs: VitalOrgans, does: bool| if does { organs } else { VitalOrgans::default() };
    let organs = endangers(VitalOrgans::LUNG, figures.breathing < 0.0).union(endangers(
        VitalOrgans::HEART,
        figures.pulse != 0.0 || figures.pressure < 0.0 || figures.safe_doses > 0.0,
    ));
    let culprit = source.map(|source| Culprit {
        source: PackedSource::new(effect::with_name(source, drug), &mut state.names),
        organs,
    });
    state.add_attachment(site, AttachmentKind::Dose { drug, age_s: 0.0 }, culprit)
}

/// Removes every dose of a drug from the body that a part is in.
pub(super) fn undo_dose(
    state: &mut State,
    settings: &Settings,
    part: u32,
    drug: Name,
) -> Result<()> {
    let root = dosed_root(state, settings, part, drug)?;
    let (mut next, mut any) = (Some(root), false);
    while let Some(each) = next {
        any |= state.remove_attachments(each, |kind| kind.drug() == Some(drug));
        next = state.next_in(root, each);
    }
    any.then_some(())
        .ok_or_else(|| state.refusal(part, &format!("is in a body that has no dose of `{drug}`")))
}

/// The root of the part's body, if that can take this drug.
fn dosed_root(state: &State, settings: &Settings, part: u32, drug: Name) -> Result<u32> {
    let root = state.bodies[patient::with_physiology(state, part)?].root.unwrap_or(part);
    let known = settings.drugs.contains_key(&drug).then_some(root);
    known.ok_or_else(|| Error::unknown("drug", &drug, settings.drugs()))
}

/// Returns the mL that the body had room for. A corpse takes none.
pub(crate) fn infuse(
    state: &mut State,
    settings: &Settings,
    body: u32,
    name: &str,
    ml: f64,
) -> Result<f64> {
    check::within("the volume", ml, 0.0..=f64::MAX)?;
    let found =
        settings.fluids.iter().find(|(each, _)| each.matches(name)).map(|(_, fluid)| *fluid);
    let is_blood = name.eq_ignore_ascii_case(Fluid::BLOOD);
    let fluid = found
        .or(is_blood.then_some(Fluid::WHOLE))
        .ok_or_else(|| Error::unknown("fluid", name, settings.fluids()))?;
    let plan = state.plan(body);
    if plan.physiology().is_none() && !is_blood {
        let why = "a body without a physiology takes no fluid but blood";
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    if ml < 1e-6 || state.bodies[body].death.is_some() {
        return Ok(0.0);
    }
    let thins = plan.physiology().is_some_and(|figures| figures.paces.anaemia > 0.0);
    let full_ml = plan.full_blood_ml;
    state.invalidate(Holder::Body(body));
    let gained_ml = fluids::infuse(
        &mut state.bodies[body],
        full_ml,
        if thins { fluid } else { Fluid::WHOLE },
        ml,
    );
    blame::repay_blood(state, body);
    Ok(gained_ml)
}
