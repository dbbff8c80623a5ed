//! Flow, pressure and the reflex. Each quantity is a ratio to its resting value, so rest is exactly
//! 1 and the same equations serve a body of any size.

use woundline_core::math;

use super::{
    oxygen,
    tissue::{OfferAmount, OxygenOffer},
};
use crate::{
    anatomy::{Physiology, Plan},
    conditions::Factors,
    state::{MAX_RETURN, PartSummary, PhysiologyState},
    values::{Air, DeathCause},
};

/// A pressure below this share of the resting one, with no output to sustain it, becomes 0.
const NO_PRESSURE: f64 = 0.005;

/// The inputs to one tick of the physiology.
pub(super) struct Inputs<'a> {
    pub(super) plan: &'a Plan,
    pub(super) figures: &'a Physiology,
    pub(super) summary: &'a PartSummary,
    pub(super) factors: &'a Factors,
    pub(super) air: Air,
    pub(super) lung_share: f64,
    pub(super) blood_ml: f64,
    pub(super) seconds: f64,
}

/// Moves `value` a share of the way to `target`, and stops when near, so that a steady body sleeps.
fn approach(value: f64, target: f64, share: f64) -> f64 {
    match target - value {
        gap if gap.abs() >= 1e-6 => value + gap * share,
        _ if target == 0.0 || target == 1.0 => target,
        _ => value,
    }
}

/// One tick of a living body's circulation. Returns the oxygen that it offers the parts.
pub(super) fn circulate(body: &mut PhysiologyState, now: &Inputs<'_>) -> OxygenOffer {
    let Inputs { plan, figures, summary, factors, seconds, .. } = *now;
    let (blood, reflex) = (&figures.blood, &figures.reflex);

    // Only the blood that stretches the veins drives their return, and the reflex narrows them.
    // The heart passes on what returns, up to what it can pump.
    let missing = 1.0 - now.blood_ml / plan.full_blood_ml - reflex.veins * body.tone;
    let stretch =
        if now.blood_ml > 0.0 { (1.0 - missing / blood.stressed) * factors.filling } else { 0.0 };
    let collapse =
        math::max(blood.collapses_below - stretch, 0.0) * (blood.collapse_steepness - 1.0);
    let returning = (stretch - collapse).clamp(0.0, MAX_RETURN);
    let beating = match plan.hearts {
        0 => MAX_RETURN,
        hearts => {
            blood.stroke_reserve * summary.heart_strength(body.heart_rate_factor)
                / f64::from(hearts)
        }
    };
    let pumping =
        math::max(beating, if body.cpr && summary.has_heart { blood.cpr_output } else { 0.0 });
    body.output = math::min(math::min(returning, pumping), factors.most_output);

    let stimulus = reflex.gain * math::max(1.0 - body.output, 0.0);
    // Counting the loop's own gain in the lag keeps it stable at any length of tick.
    let lag_s = reflex.lag_s + seconds * (1.0 + reflex.gain * reflex.veins / blood.stressed);
    body.tone = approach(body.tone, stimulus / (1.0 + stimulus * stimulus).sqrt(), seconds / lag_s);

    // Cubing the tone makes arteries narrow later than veins.
    let mut resistance =
        (1.0 + reflex.arteries * body.tone * body.tone * body.tone) * factors.pressure;
    if returning < reflex.clamps_below {
        resistance *= (reflex.clamps_below / math::max(returning, NO_PRESSURE)).sqrt();
    }
    body.pressure = approach(
        body.pressure,
        body.output * resistance,
        seconds / (blood.pressure_lag_s + seconds),
    );
    if body.output == 0.0 && body.pressure < NO_PRESSURE {
        body.pressure = 0.0;
    }

    let content = content(body, figures, factors, now.lung_share);
    // The flow from CPR keeps the brain alive, but does not restart breathing.
    respond(body, now, if beating < pumping { 0.0 } else { body.pressure * content });

    let limited_by = if content < body.output {
        DeathCause::Suffocation
    } else if returning <= pumping {
        DeathCause::BloodLoss
    } else {
        DeathCause::HeartFailure
    };
    let carried = body.pressure * content * seconds;
    OxygenOffer { amount: OfferAmount::ByVessel([carried / resistance, carried]), limited_by }
}

/// The oxygen that each mL of blood offers. Tissue takes it less readily from blood that holds little.
pub(crate) fn content(
    body: &PhysiologyState,
    figures: &Physiology,
    factors: &Factors,
    lung_share: f64,
) -> f64 {
    let saturation = oxygen::arterial_saturation(figures, body.oxygen_tension, lung_share);
    saturation * saturation * factors.carrying
}

/// Updates the pain, and the rates of the heart and lungs.
fn respond(body: &mut PhysiologyState, now: &Inputs<'_>, brain_supply: f64) {
    let Inputs { figures, summary, factors, seconds, .. } = *now;
    let reflex = &figures.reflex;
    body.pang = approach(body.pang, 0.0, seconds / (figures.mind.pang_s + seconds));
    let raw_pain = summary.ache + body.pang;
    body.pain = raw_pain / (1.0 + raw_pain) * factors.pain;

    // The response steepens as the brain itself runs short.
    let drop = math::max(1.0 - body.pressure, 0.0);
    let drop = drop * (1.0 + drop / 2.0);
    let hypoxia = math::max(1.0 - body.oxygen_tension / figures.resting_tension, 0.0);
    let heart_rate_factor = factors.pulse
        + reflex.pulse_from_tone * body.tone
        + reflex.pulse_from_pressure * drop
        + reflex.pulse_from_hypoxia * hypoxia
        + reflex.pulse_from_pain * body.pain;
    body.heart_rate_factor = math::min(heart_rate_factor, reflex.fastest_pulse);

    let breath_rate_factor = 1.0
        + reflex.breaths_from_tone * body.tone
        + reflex.breaths_from_pressure * drop
        + reflex.breaths_from_hypoxia * hypoxia
        + reflex.breaths_from_pain * body.pain;
    let can_breathe = summary.brain_connected
        && !summary.breath_paralysed
        && brain_supply > figures.lungs.stop_below
        && now.air != Air::Blocked
        && now.lung_share > 0.0;
    body.breath_rate_factor = if can_breathe {
        math::min(breath_rate_factor, reflex.fastest_breaths) * factors.breathing
    } else {
        0.0
    };
}

/// The flow of air, as a ratio to the resting one. CPR includes rescue breaths.
pub(super) fn ventilation(body: &PhysiologyState, lung_share: f64, air: Air) -> f64 {
    let given = f64::from(body.cpr && air != Air::Blocked);
    math::max(body.breath_rate_factor, given) * lung_share
}

/// The share of its anatomy's lungs that works. An anatomy without lungs breathes through its skin.
/// The lung that collapses is taken to be the one that is damaged.
pub(crate) fn lung_share(plan: &Plan, summary: &PartSummary, factors: &Factors) -> f64 {
    if plan.lungs_mmol_per_s == 0.0 {
        return 1.0;
    }
    let whole = summary.lungs_mmol_per_s / plan.lungs_mmol_per_s;
    if factors.most_lung < 1.0 { math::min(whole, factors.most_lung) } else { whole }
}
