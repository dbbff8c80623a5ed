//! Air and blood in the chest, and blood round the heart. One side of the chest stands for both.

use woundline_core::math;

use super::SECONDS_PER_DAY;
use crate::{
    anatomy::Physiology,
    state::{Cavity, Conditions, PartSummary, State, Wound},
    values::WoundKind,
};

/// The share of the veins' return that a chest full of air holds back.
const FULL_TENSION: f64 = 0.9;

/// How long the body takes to absorb the air that fills its chest, or the blood that fills a cavity.
const ABSORBS_S: f64 = 5.0 * SECONDS_PER_DAY;

/// Where the blood of a wound on this part gathers, if the creature has that condition.
pub(crate) fn cavity_of(
    state: &State,
    part: u32,
    wound: &Wound,
    figures: &Physiology,
) -> Option<Cavity> {
    if !wound.deep {
        return None;
    }
    let lost = &state.names[wound.stump_of as usize];
    let organ = match wound.kind {
        WoundKind::Stump => state.organs_meant_for(part).find(|kind| kind.name == *lost)?,
        _ => state.kind(part),
    };
    if organ.is_lung() && figures.paces.haemothorax > 0.0 {
        Some(Cavity::Chest)
    } else {
        // A heart that is gone has taken its sac with it.
        let is_held = organ.is_heart() && wound.kind != WoundKind::Stump;
        (is_held && figures.paces.tamponade > 0.0).then_some(Cavity::Pericardium)
    }
}

pub(crate) fn gather(now: &mut Conditions, figures: &Physiology, cavity: Cavity, ml: f64) {
    let (held, pace, most_ml) = match cavity {
        Cavity::Chest if now.needle => return,
        Cavity::Chest => {
            (&mut now.chest_ml, figures.paces.haemothorax, 3.0 * figures.course.massive_ml)
        }
        Cavity::Pericardium => {
            (&mut now.pericardial_ml, figures.paces.tamponade, figures.course.tamponade_ml)
        }
    };
    *held = math::min(*held + ml * pace, most_ml * figures.scale);
}

/// A needle lets out all air under pressure. The lung stays down while a hole in the wall is open.
pub(crate) fn vent(now: &mut Conditions, summary: &PartSummary, figures: &Physiology) {
    let left = if summary.sucks_air { figures.course.lung_collapses_at } else { 0.0 };
    now.trapped_air = math::min(now.trapped_air, left);
}

pub(super) fn leak_air(
    now: &mut Conditions,
    summary: &PartSummary,
    figures: &Physiology,
    seconds: f64,
) {
    if summary.air_leak > 0.0 {
        let leaks = f64::from(summary.air_leak) / figures.wound(WoundKind::Pneumothorax).size;
        let air = leaks * seconds * figures.paces.pneumothorax / figures.course.chest_fills_s;
        now.trapped_air = math::min(now.trapped_air + air, 1.0);
    }
    if now.needle {
        vent(now, summary, figures);
        now.needle = summary.air_leak > 0.0 || summary.bleeds_into_chest;
    }
}

pub(super) fn absorb(now: &mut Conditions, figures: &Physiology, seconds: f64) {
    let (paces, course) = (&figures.paces, &figures.course);
    for (held, full, pace) in [
        (&mut now.trapped_air, 1.0, paces.pneumothorax),
        (&mut now.chest_ml, course.massive_ml * figures.scale, paces.haemothorax),
        (&mut now.pericardial_ml, course.tamponade_ml * figures.scale, paces.tamponade),
    ] {
        *held = math::max(*held - full * pace * seconds / ABSORBS_S, 0.0);
    }
}

/// How far one lung has collapsed, from 0 to 1.
pub(crate) fn collapse(now: &Conditions, figures: &Physiology) -> f64 {
    let by_blood = now.chest_ml / (figures.course.massive_ml * figures.scale);
    math::min(now.trapped_air / figures.course.lung_collapses_at + by_blood, 1.0)
}

/// The share of the veins' return that trapped air holds back.
pub(crate) fn tension(now: &Conditions, figures: &Physiology) -> f64 {
    let slack = figures.course.lung_collapses_at;
    FULL_TENSION * math::max(now.trapped_air - slack, 0.0) / (1.0 - slack)
}

/// The same for blood round the heart, whose sac has a little slack and then none.
pub(crate) fn tamponade(now: &Conditions, figures: &Physiology) -> f64 {
    let full = math::min(now.pericardial_ml / (figures.course.tamponade_ml * figures.scale), 1.0);
    full * full
}
