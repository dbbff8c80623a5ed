//! Who and what a body died of.

use std::collections::BTreeMap;

use woundline_core::source::Source;

use super::parts;
use crate::{
    injury::blame::{self, Basis},
    state::State,
    values::{Condition, DeathCause, Faculty, TrackInfo, WoundInfo},
};

/// The chain from each attacker, through wounds and lost blood, to what failed.
///
/// How the blame is shared depends on the cause of death. For blood loss, and in a living body, it
/// goes by the blood that each wound lost and that was not given back. For burns and sepsis, it goes by
/// the size of the wounds that could cause them. For any other cause, it goes by the size of the
/// wounds in the organ that failed, or all to whoever severed or destroyed it.
/// Wounds after death get none, nor do those that had closed before the body was next harmed.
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
    /// The source that is most to blame, as in [`Died`](crate::BodyEvent::Died).
    pub source: Option<Source>,
    /// As [`Bodies::tracks`](crate::Bodies::tracks) gives them.
    pub tracks: Vec<TrackInfo>,
    /// Those that it had when it died, or has now.
    pub conditions: Vec<Condition>,
}

/// One attacker's share of a death.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attacker {
    /// The game's own number for them; 0 gathers the wounds that named nobody.
    pub instigator: u64,
    /// From 0 to 1. The shares add up to 1, or to 0 if no wound led to the death.
    pub share: f64,
    /// The blood that their wounds lost.
    pub lost_ml: f64,
}

/// One wound's share of a death.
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

pub(crate) fn of(state: &State, slot: u32) -> Autopsy {
    let body = &state.bodies[slot];
    let wounds = blame::all_wounds(state, slot);
    let (basis, source) = (Basis::of_body(state, slot), blame::chief_source(state, slot));
    let has_wounds = state.plan(slot).physiology().is_some();
    // A killer whom no wound records has all the blame.
    let named = source
        .filter(|_| !has_wounds || (body.death.is_some() && body.history.last_attack.is_some()));
    let total: f64 = wounds.clone().map(|(_, wound)| basis.weight(wound)).sum();
    let mut findings = Vec::from_iter(wounds.map(|(part, wound)| Finding {
        wound: parts::wound_info(state, part, wound),
        share: if total > 0.0 && named.is_none() { basis.weight(wound) / total } else { 0.0 },
        present: part.is_some(),
    }));
    findings.sort_by(|a, b| {
        b.share.total_cmp(&a.share).then(b.wound.lost_ml.total_cmp(&a.wound.lost_ml))
    });

    let mut attackers = if has_wounds { attackers_of(&findings) } else { Vec::new() };
    if let Some(Source { instigator, .. }) = named {
        let known = attackers.iter().position(|each| each.instigator == instigator);
        let unknown_ml = if has_wounds { 0.0 } else { body.blood.lost_ml };
        let lost_ml = known.map_or(unknown_ml, |index| attackers.remove(index).lost_ml);
        attackers.insert(0, Attacker { instigator, share: 1.0, lost_ml });
    }

    let lost = Faculty::ALL.iter().filter(|faculty| !body.history.has(**faculty));
    let lost_s = |faculty: Faculty| state.seconds_at(body.history.lost_at[faculty as usize]);
    let mut failures = Vec::from_iter(lost.map(|faculty| (*faculty, lost_s(*faculty))));
    failures.sort_by(|a, b| a.1.total_cmp(&b.1));
    let listed_ml = findings.iter().fold(0.0, |sum, finding| sum + finding.wound.lost_ml);
    let other_lost_ml = body.blood.lost_ml - listed_ml;
    Autopsy {
        death: body.death.map(|cause| (cause, state.seconds_at(body.history.died_at))),
        failures,
        attackers,
        findings,
        // The body's total and the sum over its wounds round differently.
        other_lost_ml: if other_lost_ml < 1e-6 { 0.0 } else { other_lost_ml },
        source,
        tracks: parts::tracks(state, slot),
        conditions: Condition::all_in(body.conditions.announced).collect(),
    }
}

fn attackers_of(findings: &[Finding]) -> Vec<Attacker> {
    let (mut attackers, mut places) = (Vec::<Attacker>::new(), BTreeMap::new());
    for &Finding { wound: WoundInfo { source, lost_ml, .. }, share, .. } in findings {
        let place = *places.entry(source.instigator).or_insert(attackers.len());
        match attackers.get_mut(place) {
            Some(known) => {
                (known.share, known.lost_ml) = (known.share + share, known.lost_ml + lost_ml)
            }
            None => attackers.push(Attacker { instigator: source.instigator, share, lost_ml }),
        }
    }
    attackers.sort_by(|a, b| b.share.total_cmp(&a.share));
    attackers
}
