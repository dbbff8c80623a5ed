//! Which condition, if any, is the real cause when parts go short of oxygen.

use super::{chest, drugs::Dosing, fluids, infection, temperature};
use crate::{
    anatomy::{Physiology, Plan},
    state::{Body, PartSummary},
    values::DeathCause,
};

/// The share of its blood whose loss stops a body's circulation.
const FATAL_LOSS: f64 = 0.45;

/// `failure` is what the circulation itself is short of. The cause is whatever has come nearest to
/// killing the body alone, where 1 would.
pub(crate) fn explain(
    failure: DeathCause,
    body: &Body,
    (plan, figures): (&Plan, &Physiology),
    summary: &PartSummary,
    dosing: &Dosing,
) -> DeathCause {
    let (now, is_heart) = (&body.conditions, failure == DeathCause::HeartFailure);
    let danger = temperature::danger(now, figures);
    if danger >= 0.8 && figures.paces.temperature > 0.0 {
        return if now.warmth_c < 0.0 { DeathCause::Hypothermia } else { DeathCause::Heatstroke };
    }
    if is_heart && dosing.excess > 0.0 {
        return DeathCause::Overdose;
    }
    let full = body.blood.volume_ml / plan.full_blood_ml;
    // Red cells stay behind when plasma leaks, so the blood that they once filled was not bled.
    let unbled = (full * now.concentration()).clamp(full, 1.0);
    let leaked = if summary.burned > 0.0 { unbled - full } else { 0.0 };
    let own = match failure {
        DeathCause::BloodLoss => (1.0 - full - leaked) / FATAL_LOSS,
        DeathCause::Suffocation => 1.0 - body.physiology.oxygen_tension / figures.resting_tension,
        _ => 1.0,
    };
    let others = [
        (leaked / FATAL_LOSS, DeathCause::Burns),
        (1.0 - fluids::carrying(now), DeathCause::BloodLoss),
        (chest::tension(now, figures), DeathCause::Pneumothorax),
        (chest::tamponade(now, figures), DeathCause::Tamponade),
        (infection::sepsis(now), DeathCause::Sepsis),
    ];
    let worse = |worst: (f64, DeathCause), next: (f64, DeathCause)| {
        if next.0 > worst.0 { next } else { worst }
    };
    others.into_iter().filter(|(harm, _)| *harm > 0.0).fold((own, failure), worse).1
}
