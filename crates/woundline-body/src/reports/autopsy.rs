//! Who and what a body died of.

use woundline_core::{Result, math, source::Source};

use crate::{
    bodies::Bodies,
    state::{PackedSource, VitalOrgans, Wound},
    values::{BodyId, DeathCause, Faculty, WoundInfo},
};

/// The chain from each attacker, through wounds and lost blood, to what failed.
///
/// Shares follow the cause. For blood loss, and for a body that lives, they are by the blood that
/// each wound let out. For any other, they are by the size of the wounds in the organ that failed,
/// and of those that took it from the body. Wounds after death have none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Autopsy {
    /// What it died of, and at what simulated time, unless it lives.
    pub death: Option<(DeathCause, f64)>,
    /// What it lost and did not regain, and when, in order.
    pub failures: Vec<(Faculty, f64)>,
    /// Largest share first. Without a physiology, only the last attacker is known.
    pub attackers: Vec<Attacker>,
    /// Largest share first.
    pub findings: Vec<Finding>,
    /// The lost blood that no finding accounts for: from wounds that it had fully recovered from,
    /// or all of it in a body without a physiology.
    pub other_lost_ml: f64,
}

/// One attacker's part in a death.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attacker {
    /// The game's own number for them; 0 gathers the wounds that named nobody.
    pub instigator: u64,
    /// From 0 to 1. The shares add up to 1, or to 0 if no wound led to the death.
    pub share: f64,
    /// The blood that their wounds let out.
    pub lost_ml: f64,
}

/// One wound's part in a death.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The wound.
    pub wound: WoundInfo,
    /// From 0 to 1.
    pub share: f64,
    /// False if it has healed, or has left with its part.
    pub present: bool,
}

fn weight(wound: &Wound, cause: Option<DeathCause>) -> f64 {
    let stake = match cause {
        None | Some(DeathCause::BloodLoss) => return wound.lost_ml,
        Some(DeathCause::Killed) => return 0.0,
        Some(DeathCause::Trauma | DeathCause::BrainCutOff) => VitalOrgans::BRAIN,
        Some(DeathCause::HeartFailure) => VitalOrgans::HEART,
        Some(DeathCause::Suffocation) => VitalOrgans::LUNG,
    };
    if wound.organs.intersects(stake) { wound.size_dealt.into() } else { 0.0 }
}

impl Bodies {
    /// Examines a body, dead or living.
    pub fn autopsy(&self, body: BodyId) -> Result<Autopsy> {
        let slot = self.state.body_slot(body)?;
        let body = &self.state.bodies[slot];
        let whole: f64 = self.case_wounds(slot).map(|(_, wound)| weight(wound, body.death)).sum();
        let finding = |(part, wound): (Option<u32>, &Wound)| Finding {
            wound: self.describe(wound, part.map_or(0.0, |part| self.bleeding_of(part, wound))),
            share: if whole > 0.0 { weight(wound, body.death) / whole } else { 0.0 },
            present: part.is_some(),
        };
        let mut findings: Vec<Finding> = self.case_wounds(slot).map(finding).collect();
        findings.sort_by(|a, b| {
            b.share.total_cmp(&a.share).then(b.wound.lost_ml.total_cmp(&a.wound.lost_ml))
        });

        let mut attackers: Vec<Attacker> = Vec::new();
        for &Finding { wound: WoundInfo { source, lost_ml, .. }, share, .. } in &findings {
            match attackers.iter_mut().find(|known| known.instigator == source.instigator) {
                Some(known) => {
                    (known.share, known.lost_ml) = (known.share + share, known.lost_ml + lost_ml)
                }
                None => attackers.push(Attacker { instigator: source.instigator, share, lost_ml }),
            }
        }
        attackers.sort_by(|a, b| b.share.total_cmp(&a.share));
        let listed_ml = findings.iter().fold(0.0, |sum, finding| sum + finding.wound.lost_ml);
        if self.state.plan(slot).physiology().is_none() {
            let last = |source: Source| Attacker {
                instigator: source.instigator,
                share: 1.0,
                lost_ml: body.blood.lost_ml,
            };
            attackers = self.chief_source(slot).map(last).into_iter().collect();
        }

        let lost = Faculty::ALL.iter().filter(|faculty| !body.history.has(**faculty));
        let mut failures: Vec<(Faculty, f64)> = lost
            .map(|faculty| {
                (*faculty, self.state.seconds_at(body.history.lost_at[*faculty as usize]))
            })
            .collect();
        failures.sort_by(|a, b| a.1.total_cmp(&b.1));
        let other_lost_ml = body.blood.lost_ml - listed_ml;
        Ok(Autopsy {
            death: body.death.map(|cause| (cause, self.state.seconds_at(body.history.died_at))),
            failures,
            attackers,
            findings,
            // The two sums round differently.
            other_lost_ml: if other_lost_ml < 1e-6 { 0.0 } else { other_lost_ml },
        })
    }

    pub(crate) fn note_attack(&mut self, part: u32, source: Source) {
        let wanted = |body: &u32| {
            self.state.bodies[*body].death.is_none()
                && self.state.plan(*body).physiology().is_none()
        };
        if let Some(body) = self.sufferer(part).filter(wanted) {
            self.state.bodies[body].history.last_attack =
                Some(PackedSource::new(source, &mut self.state.names));
        }
    }

    /// As the first finding of the first attacker in an autopsy, but without allocating.
    pub(crate) fn chief_source(&self, slot: u32) -> Option<Source> {
        let body = &self.state.bodies[slot];
        if self.state.plan(slot).physiology().is_none() {
            let last = body.history.last_attack.filter(|_| body.death != Some(DeathCause::Killed));
            return last.map(|blame| blame.unpack(&self.state.names));
        }
        let weighed = self.case_wounds(slot).map(|(_, wound)| (wound, weight(wound, body.death)));
        let guilty = weighed.filter(|(_, weight)| *weight > 0.0);
        let ranked = guilty.clone().map(|(wound, weight)| {
            let theirs = guilty
                .clone()
                .filter(|(other, _)| other.source.instigator == wound.source.instigator);
            ((theirs.map(|(_, weight)| weight).sum::<f64>(), weight), wound)
        });
        let (_, worst) = ranked
            .reduce(|best, next| if math::max(best.0, next.0) == best.0 { best } else { next })?;
        Some(worst.source.unpack(&self.state.names))
    }

    /// The wounds on a body, each with its part, and then its past ones.
    fn case_wounds(&self, body: u32) -> impl Iterator<Item = (Option<u32>, &Wound)> + Clone {
        let body = &self.state.bodies[body];
        let parts = self.state.subtree(body.root);
        let present = parts
            .flat_map(|part| self.state.wounds_on(part).map(move |(_, wound)| (Some(part), wound)));
        present
            .chain(self.state.wound_list(body.history.past_wounds).map(|(_, wound)| (None, wound)))
    }
}
