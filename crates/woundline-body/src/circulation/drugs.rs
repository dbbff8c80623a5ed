//! What the doses in a body do to its physiology.

use woundline_core::{Name, Result};

use crate::{bodies::Bodies, state::AttachmentKind, values::BodyId};

/// The factors that all of a body's doses come to.
#[derive(Clone, Copy)]
pub(crate) struct DrugFactors {
    pub(crate) pain: f64,
    pub(crate) pulse: f64,
    pub(crate) pressure: f64,
    pub(crate) breathing: f64,
    pub(crate) clotting: f64,
}

impl DrugFactors {
    pub(crate) const NONE: Self =
        Self { pain: 1.0, pulse: 1.0, pressure: 1.0, breathing: 1.0, clotting: 1.0 };
}

impl Bodies {
    pub(crate) fn age_doses(&mut self, root: u32, seconds: f64) -> DrugFactors {
        let mut sum = DrugFactors::NONE;
        let mut next = self.state.parts[root].first_attachment;
        while let Some(at) = next {
            let attachment = &mut self.state.attachments[at];
            next = attachment.next;
            if let AttachmentKind::Dose { drug, age_s } = &mut attachment.kind {
                let drug = &self.settings.drugs[drug];
                *age_s += seconds;
                let strength = drug.strength(*age_s);
                sum.pain *= 1.0 - drug.pain_relief * strength;
                sum.pulse += drug.pulse * strength;
                sum.pressure += drug.pressure * strength;
                sum.breathing += drug.breathing * strength;
                sum.clotting += drug.clotting * strength;
                if *age_s >= drug.duration_s {
                    *age_s = f64::MAX;
                }
            }
        }
        self.state.remove_attachments(root, |what| {
            matches!(what, AttachmentKind::Dose { age_s: f64::MAX, .. })
        });
        let some = |factor: f64| if factor < 1e-6 { 0.0 } else { factor };
        DrugFactors {
            pain: some(sum.pain),
            pulse: some(sum.pulse),
            pressure: sum.pressure.clamp(0.1, 3.0),
            breathing: some(sum.breathing),
            clotting: some(sum.clotting),
        }
    }

    /// The drug of each dose that is still in a body, oldest first.
    pub fn doses(&self, body: BodyId) -> Result<impl Iterator<Item = Name>> {
        let root = self.state.bodies[self.state.body_slot(body)?].root;
        Ok(root.into_iter().flat_map(|root| self.state.attachments_on(root)).filter_map(
            |(_, what)| match what {
                AttachmentKind::Dose { drug, .. } => Some(*drug),
                _ => None,
            },
        ))
    }
}
