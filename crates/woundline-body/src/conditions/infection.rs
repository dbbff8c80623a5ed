//! Infection: dirty wounds feed it, it feeds itself, and defences and antibiotics clear it.

use woundline_core::math;

use super::SECONDS_PER_DAY;
use crate::{
    anatomy::Physiology,
    state::{Conditions, State, Wound},
    values::WoundKind,
};

/// The infection that the body's own defences clear in a day.
const DEFENCE: f64 = 0.15;

/// How fast an infection grows by itself, as a share of it each day.
const GROWTH: f64 = 0.6;

/// The most dirt that counts, in times what the defences can deal with.
const MOST_DIRT: f64 = 4.0;

/// How many points of an undressed cut a wound on this part is as bad as.
pub(crate) fn dirt_of(state: &State, part: u32, wound: &Wound) -> f64 {
    let is_in = |name: u16| {
        let mut structures = state.kind(part).solid.structures.iter();
        structures.any(|each| each.dirty && each.name == state.names[usize::from(name)])
    };
    let weight = match wound.kind {
        _ if !wound.can_fester() => 0.0,
        WoundKind::Internal if wound.detail.structure.is_some_and(is_in) => 10.0,
        WoundKind::Internal => 0.0,
        WoundKind::Embedded => 2.0,
        _ if wound.dressed => 0.25,
        _ => 1.0,
    };
    weight * f64::from(wound.size)
}

pub(super) fn dirt(state: &State, body: u32) -> f64 {
    if state.plan(body).physiology().is_none_or(|figures| figures.paces.infection == 0.0) {
        return 0.0;
    }
    let on = |part| state.wounds_on(part).map(move |(_, wound)| dirt_of(state, part, wound));
    state.subtree(state.bodies[body].root).flat_map(on).fold(0.0, |sum, dirt| sum + dirt)
}

pub(super) fn spread(
    now: &mut Conditions,
    figures: &Physiology,
    dirt: f64,
    antibiotic: f64,
    seconds: f64,
) {
    let fed = DEFENCE * math::min(dirt / figures.course.infects_at, MOST_DIRT);
    let per_day = fed + GROWTH * now.infection - DEFENCE - antibiotic;
    let days = seconds * figures.paces.infection / SECONDS_PER_DAY;
    now.infection = math::min(math::max(now.infection + per_day * days, 0.0), 1.0);
}

/// The share of the full fever.
pub(super) fn fever(now: &Conditions) -> f64 {
    math::min(now.infection / 0.4, 1.0)
}

/// How far the vessels have gone slack, from 0 to 1.
pub(super) fn sepsis(now: &Conditions) -> f64 {
    math::max(2.0 * now.infection - 1.0, 0.0)
}
