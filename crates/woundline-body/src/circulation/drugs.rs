//! What the doses in a body do to its physiology.

use crate::{
    settings::Settings,
    state::{AttachmentKind, State},
};

/// The combined effect of all the doses in a body, as factors on the normal values.
#[derive(Clone, Copy)]
pub(crate) struct DrugFactors {
    pub(super) pain: f64,
    pub(super) pulse: f64,
    pub(super) pressure: f64,
    pub(super) breathing: f64,
    pub(super) clotting: f64,
}

impl DrugFactors {
    pub(super) const NONE: Self =
        Self { pain: 1.0, pulse: 1.0, pressure: 1.0, breathing: 1.0, clotting: 1.0 };
}

/// Ages the doses on the root of a body by one tick, and removes those that have worn off.
pub(super) fn age_doses(
    state: &mut State,
    settings: &Settings,
    root: u32,
    seconds: f64,
) -> DrugFactors {
    let (mut sum, mut worn_off) = (DrugFactors::NONE, false);
    let mut next = state.parts[root].first_attachment;
    while let Some(at) = next {
        let attachment = &mut state.attachments[at];
        next = attachment.next;
        if let AttachmentKind::Dose { drug, age_s } = &mut attachment.kind {
            let drug = &settings.drugs[drug];
            *age_s += seconds;
            let strength = drug.strength(*age_s);
            sum.pain *= 1.0 - drug.pain_relief * strength;
            sum.pulse += drug.pulse * strength;
            sum.pressure += drug.pressure * strength;
            sum.breathing += drug.breathing * strength;
            sum.clotting += drug.clotting * strength;
            worn_off |= *age_s >= drug.duration_s;
        }
    }
    if worn_off {
        state.remove_attachments(root, |kind| {
            matches!(kind, AttachmentKind::Dose { drug, age_s } if *age_s >= settings.drugs[drug].duration_s)
});
    }
    let snap = |factor: f64| if factor < 1e-6 { 0.0 } else { factor };
    DrugFactors {
        pain: snap(sum.pain),
        pulse: snap(sum.pulse),
        pressure: sum.pressure.clamp(0.1, 3.0),
        breathing: snap(sum.breathing),
        clotting: snap(sum.clotting),
    }
}
