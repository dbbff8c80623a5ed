//! Working out a body's [`Vitals`].

use super::{ability, readings::Readings};
use crate::{
    anatomy::{Circulation, CirculationModel},
    circulation::{
        bleeding, oxygen, pulse,
        summary::{self, PerfusionWalk},
    },
    conditions::{CONFUSED, LETHARGIC},
    state::{Body, PartSummary, PhysiologyState, State},
    values::{Breathing, HeartRhythm, Mind, Vitals},
};

pub(crate) fn of(state: &State, slot: u32) -> Vitals {
    let (body, plan) = (&state.bodies[slot], state.plan(slot));
    let summary = body.summary.unwrap_or_else(|| summary::of(state, slot));
    let (figures, now, alive) = (plan.physiology(), &body.physiology, body.death.is_none());
    let (readings, conditions) = (Readings::of(state, slot, &summary), &body.conditions);
    let whole_ml = body.blood.volume_ml * conditions.concentration();
    let (breathing, oxygen_mmol) = match &plan.model {
        CirculationModel::Pulse(circulation) => (
            breathing_by_pulse(body, circulation, plan.full_blood_ml, &summary),
            body.blood.oxygen_mmol,
        ),
        CirculationModel::Pressure(figures) => (
            breathing_by_pressure(now, readings.map_or(0.0, |readings| readings.shown_saturation)),
            oxygen::bound_mmol(figures, now.oxygen_tension, whole_ml),
        ),
    };
    let heart_rate =
        if alive || figures.is_none() { summary.heart_rate(now.heart_rate_factor) } else { 0.0 };
    let (mut damage, mut bleeding_ml_per_min) = (0.0, 0.0);
    let mut walk = PerfusionWalk::of(state, slot);
    while let Some((part, perfused)) = walk.next(state) {
        damage += state.parts[part].damage.total();
        for (_, wound) in state.wounds_on(part).filter(|_| perfused) {
            bleeding_ml_per_min += bleeding::perfused_flow(state, slot, wound);
        }
        if let CirculationModel::Pulse(circulation) = &plan.model
            && body.blood.volume_ml > 0.0
            && perfused
        {
            let ml_per_point = circulation.bleed_ml_per_point * plan.pacing.bleeding;
            bleeding_ml_per_min +=
                pulse::bleeding_per_beat(&state.parts[part], ml_per_point) * heart_rate;
        }
    }
    let conscious = body.is_conscious();
    let [walking_speed, grip, sight] =
        ability::walking_grip_and_sight(state, slot, readings.as_ref());
    Vitals {
        name: body.name,
        tag: body.tag,
        alive,
        conscious,
        death: body.death,
        suspended: body.suspended,
        parts: summary.parts,
        perfused: summary.perfused,
        oxygen_demand: summary.demand_mmol_per_s,
        oxygen_mmol,
        breathing,
        damage,
        blood_ml: body.blood.volume_ml,
        blood_lost_ml: body.blood.lost_ml,
        heart_rate,
        blood_gained_ml: body.blood.gained_ml,
        bleeding_ml_per_min,
        walking_speed,
        grip,
        sight,
        air: body.air,
        mind: if conscious {
            readings.map_or(Mind::Clear, |readings| mind(now, &readings))
        } else {
            Mind::Unconscious
        },
        pain: now.pain,
        cpr: now.cpr,
        cardiac_output: figures
            .map(|figures| now.output * figures.blood.output_ml_per_min * figures.scale),
        mean_pressure: figures.map(|figures| now.pressure * figures.blood.pressure_mmhg),
        breath_rate: figures.map(|figures| now.breath_rate_factor * figures.lungs.breaths_per_min),
        saturation: readings.map(|it| it.shown_saturation * it.figures.lungs.saturation),
        downed: body.down,
        haemoglobin_g: figures.map(|figures| whole_ml * figures.blood.haemoglobin_g_per_ml),
        core_temperature: figures.map(|figures| figures.course.core_c + conditions.warmth_c),
        pneumothorax: conditions.trapped_air,
        infection: conditions.infection,
        sedation: conditions.sedation,
        rhythm: if heart_rate > 0.0 {
            HeartRhythm::Normal
        } else if summary.fibrillating && alive {
            HeartRhythm::Fibrillation
        } else {
            HeartRhythm::Asystole
        },
        chest_blood_ml: conditions.chest_ml,
        pericardial_blood_ml: conditions.pericardial_ml,
        burned: summary.burned,
        fluid_lost_ml: conditions.seeped_ml,
        needle: conditions.needle,
        airway: conditions.airway,
        oxygen: conditions.oxygen,
        condition_bits: conditions.announced,
    }
}

/// For a conscious body.
fn mind(now: &PhysiologyState, readings: &Readings<'_>) -> Mind {
    let (mind, stupor) = (&readings.figures.mind, readings.factors.stupor);
    match readings.brain_supply {
        supply if supply < mind.lethargic_below || stupor >= LETHARGIC => Mind::Lethargic,
        supply if supply < mind.confused_below || stupor >= CONFUSED => Mind::Confused,
        _ if now.tone > mind.anxious_above || now.pain > 0.5 => Mind::Anxious,
        _ => Mind::Clear,
    }
}

fn breathing_by_pulse(
    body: &Body,
    circulation: &Circulation,
    full_ml: f64,
    summary: &PartSummary,
) -> Breathing {
    // A body that has lost its root has no vessels to hold its blood.
    let available = body.root.map_or(0.0, |_| {
        body.blood.oxygen_mmol * pulse::blood_factor(circulation, body.blood.volume_ml, full_ml)
    });
    if available > circulation.easy_breathing_above * summary.demand_mmol_per_s {
        Breathing::Easy
    } else if available > summary.demand_mmol_per_s {
        Breathing::Difficult
    } else {
        Breathing::Suffocating
    }
}

fn breathing_by_pressure(now: &PhysiologyState, saturation: f64) -> Breathing {
    match saturation {
        saturation if saturation < 0.8 || now.breath_rate_factor == 0.0 => Breathing::Suffocating,
        saturation if saturation < 0.95 || now.breath_rate_factor > 2.0 => Breathing::Difficult,
        _ => Breathing::Easy,
    }
}
