//! Working out a body's [`Signs`].

use super::readings::Readings;
use crate::{
    circulation::{bleeding, summary},
    conditions::chest,
    state::{State, Wound},
    values::{
        Air, BreathSign, Breathing, Mind, PulseSign, Responsiveness, Signs, SkinSign, Vitals,
        WoundKind,
    },
};

pub(crate) fn of(state: &State, slot: u32, vitals: &Vitals) -> Signs {
    let body = &state.bodies[slot];
    let summary = body.summary.unwrap_or_else(|| summary::of(state, slot));
    let readings = Readings::of(state, slot, &summary);
    let (now, conditions) = (&body.physiology, &body.conditions);
    let count = |rate: f64| (rate + 0.5) as u32;
    // Without a physiology, the volume of blood stands in for the pressure.
    let pressure =
        readings.map_or(vitals.blood_ml / state.plan(slot).full_blood_ml, |_| now.pressure);
    let pulse = match pressure {
        _ if vitals.heart_rate == 0.0 || !vitals.alive => PulseSign::Absent,
        ..0.3 => PulseSign::Absent,
        ..0.75 => PulseSign::Weak,
        _ => PulseSign::Normal,
    };
    let tries = readings.is_none_or(|it| {
        summary.brain_connected
            && !summary.breath_paralysed
            && it.brain_supply > it.figures.lungs.stop_below
    });
    let breaths = match now.breath_rate_factor {
        _ if !vitals.alive => BreathSign::Absent,
        _ if tries && conditions.breathed(body.air) == Air::Blocked => BreathSign::Obstructed,
        0.0 => BreathSign::Absent,
        ..0.7 => BreathSign::Shallow,
        rate if rate > 1.7 || vitals.breathing != Breathing::Easy => BreathSign::Laboured,
        _ => BreathSign::Normal,
    };
    let is_breathing = !matches!(breaths, BreathSign::Absent | BreathSign::Obstructed);
    let skin = match readings {
        // Blood that is not there cannot look blue.
        Some(it)
            if it.saturation < 0.85 && vitals.blood_ml > 0.6 * state.plan(slot).full_blood_ml =>
        {
            SkinSign::Blue
        }
        _ if pulse != PulseSign::Normal => SkinSign::Pale,
        _ if conditions.warmth_c >= 1.0 => SkinSign::Flushed,
        _ if now.tone > 0.7 || conditions.warmth_c <= -1.0 || conditions.thinning >= 0.3 => {
            SkinSign::Pale
        }
        _ => SkinSign::Normal,
    };
    let shows = |part: u32| {
        let is_seen = |wound: &Wound| {
            !wound.deep
                && !matches!(wound.kind, WoundKind::Internal | WoundKind::Fracture)
                && bleeding::present_flow(state, part, wound) > 0.0
        };
        state.has_wound(part, is_seen) || (readings.is_none() && state.parts[part].bleeding)
    };
    Signs {
        responsiveness: match vitals.mind {
            Mind::Clear | Mind::Anxious => Responsiveness::Alert,
            Mind::Confused => Responsiveness::Voice,
            Mind::Lethargic => Responsiveness::Pain,
            Mind::Unconscious => Responsiveness::Unresponsive,
        },
        pulse,
        pulse_rate: if pulse == PulseSign::Absent { 0 } else { count(vitals.heart_rate) },
        breaths,
        breath_rate: count(vitals.breath_rate.unwrap_or(0.0)),
        skin,
        uneven_chest: is_breathing && readings.is_some_and(|it| it.lung_share < 0.7),
        swollen_neck_veins: vitals.alive
            && readings.is_some_and(|it| {
                chest::tension(conditions, it.figures) + chest::tamponade(conditions, it.figures)
                    > 0.2
            }),
        bleeding: state.subtree(body.root).any(shows),
    }
}
