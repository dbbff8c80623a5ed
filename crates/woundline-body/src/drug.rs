//! Drugs, which are data, and the doses that a body carries.

use serde::{Deserialize, Serialize};
use woundline_core::{ErrorKind, Name, Result, check::Table, math};

use crate::{Bodies, Treatment, attachment::Carried};

/// The last share of a dose's duration, in which it fades.
const FADE: f64 = 0.25;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Drug {
    #[serde(default)]
    onset_s: f64,
    duration_s: f64,
    #[serde(default)]
    pain_relief: f64,
    #[serde(default)]
    pulse: f64,
    #[serde(default)]
    pressure: f64,
    #[serde(default)]
    breathing: f64,
    #[serde(default)]
    clotting: f64,
}

impl Drug {
    pub(crate) fn check(&self, name: &Name) -> Result<()> {
        let table = Table::new("drugs").child(name);
        if Treatment::WORDS.iter().any(|(word, _)| name == word) || *name == "transfuse" {
            return Err(table.refuse("", ErrorKind::NotApplicable, "has the name of a treatment"));
        }
        if [self.pain_relief, self.pulse, self.pressure, self.breathing, self.clotting] == [0.0; 5]
        {
            crate::settings::check_built_in(
                &table,
                name,
                &["painkiller", "stimulant"],
                "changes nothing",
            )?;
        }
        table.within("onset_s", self.onset_s, 0.0..=1e9)?;
        table.within("duration_s", self.duration_s, 0.001..=1e9)?;
        table.within("pain_relief", self.pain_relief, 0.0..=1.0)?;
        [
            ("pulse", self.pulse),
            ("pressure", self.pressure),
            ("breathing", self.breathing),
            ("clotting", self.clotting),
        ]
        .into_iter()
        .try_for_each(|(key, change)| table.within(key, change, -1.0..=100.0))
    }

    fn strength(&self, age_s: f64) -> f64 {
        let rising = if age_s < self.onset_s { age_s / self.onset_s } else { 1.0 };
        math::min(rising, math::max(1.0 - age_s / self.duration_s, 0.0) / FADE)
    }
}

/// The factors that all of a body's doses come to.
#[derive(Clone, Copy)]
pub(crate) struct Influence {
    pub(crate) pain: f64,
    pub(crate) pulse: f64,
    pub(crate) pressure: f64,
    pub(crate) breathing: f64,
    pub(crate) clotting: f64,
}

impl Influence {
    pub(crate) const NONE: Self =
        Self { pain: 1.0, pulse: 1.0, pressure: 1.0, breathing: 1.0, clotting: 1.0 };
}

impl Bodies {
    pub(crate) fn age_doses(&mut self, root: u32, seconds: f64) -> Influence {
        let mut sum = Influence::NONE;
        let mut next = self.state.parts[root].first_attachment;
        while let Some(at) = next {
            let attachment = &mut self.state.attachments[at];
            next = attachment.next;
            if let Carried::Dose { drug, age_s } = &mut attachment.what {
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
        self.remove_attachments(root, |what| matches!(what, Carried::Dose { age_s: f64::MAX, .. }));
        let some = |factor: f64| if factor < 1e-6 { 0.0 } else { factor };
        Influence {
            pain: some(sum.pain),
            pulse: some(sum.pulse),
            pressure: sum.pressure.clamp(0.1, 3.0),
            breathing: some(sum.breathing),
            clotting: some(sum.clotting),
        }
    }

    /// The drug of each dose that is still in a body, oldest first.
    pub fn doses(&self, body: crate::BodyId) -> Result<impl Iterator<Item = Name>> {
        let root = self.state.bodies[self.body_slot(body)?].root;
        Ok(root.into_iter().flat_map(|root| self.carried(root)).filter_map(
            |(_, what)| match what {
                Carried::Dose { drug, .. } => Some(*drug),
                _ => None,
            },
        ))
    }
}
