//! The temperature of the core: its surroundings move it, and the body holds it as well as it can.

use woundline_core::math;

use super::{UNCONSCIOUS, infection};
use crate::{anatomy::Physiology, state::Conditions, values::Exposure};

pub(super) fn exchange(now: &mut Conditions, figures: &Physiology, seconds: f64) {
    let (course, fever_c) = (&figures.course, infection::fever(now) * figures.course.fever_c);
    let hours = seconds / 3600.0 * figures.paces.temperature;
    let (outside_c, per_h) = match now.exposure {
        Exposure::None => (0.0, 0.0),
        Exposure::Air(celsius) => (f64::from(celsius) - course.comfortable_air_c, course.air_per_h),
        Exposure::Water(celsius) => {
            (f64::from(celsius) - course.comfortable_water_c, course.water_per_h)
        }
    };
    // The step is implicit, so it is stable at any pace.
    let drifted = now.warmth_c + (outside_c - now.warmth_c) * per_h * hours / (1.0 + per_h * hours);
    // A fever keeps up with its infection, whatever the pace of the surroundings.
    let pace = math::max(
        figures.paces.temperature,
        if now.exposure == Exposure::None { figures.paces.infection } else { 0.0 },
    );
    let most_c = course.regulation_c_per_h * seconds / 3600.0 * pace;
    let can_shiver = drifted > -course.slows_below_c || now.exposure == Exposure::None;
    let can_sweat = !matches!(now.exposure, Exposure::Water(_));
    let [coolest, warmest] = [(can_sweat, -most_c), (can_shiver, most_c)]
        .map(|(can, change)| if can { drifted + change } else { drifted });
    now.warmth_c = fever_c.clamp(coolest, warmest);
}

/// The share of the output that cold takes, which reaches a half where the heart stops.
pub(super) fn chill(now: &Conditions, figures: &Physiology) -> f64 {
    let course = &figures.course;
    let past_c = math::max(-now.warmth_c - course.slows_below_c, 0.0);
    math::min(0.5 * past_c / math::max(course.stops_below_c - course.slows_below_c, 0.1), 0.9)
}

/// How near the core is to stopping the heart, by cold or by heat, where 1 does.
pub(super) fn danger(now: &Conditions, figures: &Physiology) -> f64 {
    math::max(
        -now.warmth_c / figures.course.stops_below_c,
        now.warmth_c / figures.course.stops_above_c,
    )
}

/// The mind begins to cloud at 35% of the danger, and is gone at 80%.
pub(super) fn stupor(now: &Conditions, figures: &Physiology) -> f64 {
    UNCONSCIOUS * math::max(danger(now, figures) - 0.35, 0.0) / 0.45
}

pub(super) fn stops_heart(now: &Conditions, figures: &Physiology) -> bool {
    figures.paces.temperature > 0.0 && danger(now, figures) >= 1.0
}
