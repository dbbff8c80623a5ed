//! Flow, pressure and the reflex. Each quantity is over its resting value, so rest is exactly 1
//! and the same equations serve a body of any size.

use woundline_core::math;

use super::{
    drugs::DrugFactors,
    oxygen::relative_saturation,
    tick::{Amount, Offer},
};
use crate::{
    anatomy::{Physiology, Plan},
    state::{MAX_RETURN, PartSummary, PhysiologyState},
    values::{Air, DeathCause, Mind},
};

/// A pressure below this share of the resting one, with nothing to sustain it, is none.
const NO_PRESSURE: f64 = 0.005;

/// What a tick's physiology reads.
pub(crate) struct Conditions<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) figures: &'a Physiology,
    pub(crate) supply: &'a PartSummary,
    pub(crate) drugs: DrugFactors,
    pub(crate) air: Air,
    pub(crate) blood_ml: f64,
    pub(crate) seconds: f64,
}

/// Moves `value` a share of the way to `target`, and stops when near, so that a steady body sleeps.
fn approach(value: f64, target: f64, share: f64) -> f64 {
    match target - value {
        gap if gap.abs() >= 1e-6 => value + gap * share,
        _ if target == 0.0 || target == 1.0 => target,
        _ => value,
    }
}

impl PhysiologyState {
    /// One tick of a living body's circulation. Returns what it brings the parts.
    pub(crate) fn circulate(&mut self, now: &Conditions<'_>) -> Offer {
        let Conditions { plan, figures, supply, drugs, seconds, .. } = *now;
        let (blood, reflex) = (&figures.blood, &figures.reflex);

        // Only the blood that stretches the veins drives their return, and the reflex narrows them.
        // The heart passes on what returns, up to what it can pump.
        let missing = 1.0 - now.blood_ml / plan.full_blood_ml - reflex.veins * self.tone;
        let returning = if now.blood_ml > 0.0 {
            (1.0 - missing / blood.stressed).clamp(0.0, MAX_RETURN)
        } else {
            0.0
        };
        let beating = match plan.hearts {
            0 => MAX_RETURN,
            hearts => {
                blood.stroke_reserve * supply.heart_strength(self.heart_rate_factor)
                    / f64::from(hearts)
            }
        };
        let pumping =
            math::max(beating, if self.cpr && supply.has_heart { blood.cpr_output } else { 0.0 });
        self.output = math::min(returning, pumping);

        let alarm = reflex.gain * math::max(1.0 - self.output, 0.0);
        // Counting the loop's own gain in the lag keeps it stable at any length of tick.
        let lag_s = reflex.lag_s + seconds * (1.0 + reflex.gain * reflex.veins / blood.stressed);
        self.tone = approach(self.tone, alarm / (1.0 + alarm * alarm).sqrt(), seconds / lag_s);

        // Arteries narrow later than veins.
        let resistance =
            (1.0 + reflex.arteries * self.tone * self.tone * self.tone) * drugs.pressure;
        self.pressure = approach(
            self.pressure,
            self.output * resistance,
            seconds / (blood.pressure_lag_s + seconds),
        );
        if self.output == 0.0 && self.pressure < NO_PRESSURE {
            self.pressure = 0.0;
        }

        // Tissue takes oxygen less readily from blood that holds little.
        let saturation = relative_saturation(figures, self.oxygen_tension);
        let content = saturation * saturation;
        // What CPR brings the brain keeps it alive, but does not set it breathing.
        self.respond(now, if beating < pumping { 0.0 } else { self.pressure * content });

        let limited_by = if content < self.output {
            DeathCause::Suffocation
        } else if returning <= pumping {
            DeathCause::BloodLoss
        } else {
            DeathCause::HeartFailure
        };
        let carried = self.pressure * content * seconds;
        Offer { amount: Amount::ByVessel([carried / resistance, carried]), limited_by }
    }

    /// Pain, and the rates of the heart and lungs.
    fn respond(&mut self, now: &Conditions<'_>, brain_supply: f64) {
        let Conditions { plan, figures, supply, drugs, seconds, .. } = *now;
        let reflex = &figures.reflex;
        self.pang = approach(self.pang, 0.0, seconds / (figures.mind.pang_s + seconds));
        let hurt = supply.ache + self.pang;
        self.pain = hurt / (1.0 + hurt) * drugs.pain;

        // The response steepens as the brain itself runs short.
        let drop = math::max(1.0 - self.pressure, 0.0);
        let drop = drop * (1.0 + drop / 2.0);
        let hypoxia = math::max(1.0 - self.oxygen_tension / figures.resting_tension, 0.0);
        let heart_rate_factor = drugs.pulse
            + reflex.pulse_from_tone * self.tone
            + reflex.pulse_from_pressure * drop
            + reflex.pulse_from_hypoxia * hypoxia
            + reflex.pulse_from_pain * self.pain;
        self.heart_rate_factor = math::min(heart_rate_factor, reflex.fastest_pulse);

        let hunger = 1.0
            + reflex.breaths_from_tone * self.tone
            + reflex.breaths_from_pressure * drop
            + reflex.breaths_from_hypoxia * hypoxia
            + reflex.breaths_from_pain * self.pain;
        let can_breathe = supply.brain_connected
            && brain_supply > figures.lungs.stop_below
            && now.air != Air::Blocked
            && lung_share(plan, supply) > 0.0;
        self.breath_rate_factor = if can_breathe {
            math::min(hunger, reflex.fastest_breaths) * drugs.breathing
        } else {
            0.0
        };
    }

    /// Over the resting one. CPR includes breaths.
    pub(crate) fn ventilation(&self, plan: &Plan, supply: &PartSummary, air: Air) -> f64 {
        let given = f64::from(self.cpr && air != Air::Blocked);
        math::max(self.breath_rate_factor, given) * lung_share(plan, supply)
    }

    /// For a conscious body.
    pub(crate) fn mind(&self, figures: &Physiology) -> Mind {
        let saturation = relative_saturation(figures, self.oxygen_tension);
        match self.pressure * saturation * saturation {
            supply if supply < figures.mind.lethargic_below => Mind::Lethargic,
            supply if supply < figures.mind.confused_below => Mind::Confused,
            _ if self.tone > figures.mind.anxious_above || self.pain > 0.5 => Mind::Anxious,
            _ => Mind::Clear,
        }
    }
}

/// An anatomy without lungs breathes through its skin.
fn lung_share(plan: &Plan, supply: &PartSummary) -> f64 {
    if plan.lungs_mmol_per_s > 0.0 { supply.lungs_mmol_per_s / plan.lungs_mmol_per_s } else { 1.0 }
}
