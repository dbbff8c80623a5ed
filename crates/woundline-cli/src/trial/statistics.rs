//! Counting the outcomes of all seeds.

use std::{cmp::Reverse, collections::BTreeMap};

use serde_json::Value;

use super::{
    fates::Fate,
    scenario::{Check, Outcome},
};

pub(super) struct Statistics {
    pub(super) seeds: usize,
    pub(super) end_s: f64,
    pub(super) bodies: Vec<BodyFates>,
    pub(super) claims: Vec<Claim>,
}

/// One body's fates. Each seed is in exactly one of `unhurt`, `wounded`, `down` and `dead`.
pub(super) struct BodyFates {
    pub(super) name: String,
    pub(super) unhurt: Group,
    pub(super) wounded: Group,
    pub(super) down: Group,
    pub(super) dead: Group,
    /// `dead` by cause and killer, the most common first.
    pub(super) deaths: Vec<(&'static str, Option<String>, Group)>,
    pub(super) all: Group,
}

/// Some of the seeds. Each median is of those in which the thing happened.
pub(super) struct Group {
    pub(super) seeds: usize,
    pub(super) median_down_s: Option<f64>,
    pub(super) median_death_s: Option<f64>,
}

/// One `expect` over all seeds.
pub(super) struct Claim {
    /// What it found in the first seed.
    pub(super) first: Check,
    pub(super) seeds: usize,
    /// Each seed in which it did not hold, with what it found there.
    pub(super) misses: Vec<(u64, Value)>,
}

impl Statistics {
    /// `outcomes` is not empty. Chance never decides which lines run, so every seed has the same
    /// bodies and checks, in the same order.
    pub(super) fn of(outcomes: &[Outcome]) -> Self {
        let (first, seeds) = (&outcomes[0], outcomes.len());
        let bodies = (0..first.fates.len()).map(|index| {
            BodyFates::of(&Vec::from_iter(outcomes.iter().map(|outcome| &outcome.fates[index])))
        });
        let claims = first.checks.iter().enumerate().map(|(index, check)| {
            let missed = outcomes.iter().filter(|outcome| !outcome.checks[index].held);
            let misses = missed.map(|outcome| (outcome.seed, outcome.checks[index].found.clone()));
            Claim { first: check.clone(), seeds, misses: misses.collect() }
        });
        Self { seeds, end_s: first.end_s, bodies: bodies.collect(), claims: claims.collect() }
    }
}

impl BodyFates {
    fn of(fates: &[&Fate]) -> Self {
        let [mut unhurt, mut wounded, mut down, mut dead] = [const { Vec::new() }; 4];
        let mut deaths: BTreeMap<_, Vec<&Fate>> = BTreeMap::new();
        for &fate in fates {
            match &fate.death {
                Some(death) => {
                    dead.push(fate);
                    deaths.entry((death.cause, death.killer.clone())).or_default().push(fate);
                }
                None if fate.down_s.is_some() => down.push(fate),
                None if fate.hurt => wounded.push(fate),
                None => unhurt.push(fate),
            }
        }
        let mut deaths = Vec::from_iter(
            deaths.into_iter().map(|((cause, killer), fates)| (cause, killer, Group::of(&fates))),
        );
        deaths.sort_by_key(|(.., group)| Reverse(group.seeds));
        Self {
            name: fates[0].name.clone(),
            unhurt: Group::of(&unhurt),
            wounded: Group::of(&wounded),
            down: Group::of(&down),
            dead: Group::of(&dead),
            deaths,
            all: Group::of(fates),
        }
    }
}

impl Group {
    fn of(fates: &[&Fate]) -> Self {
        let deaths = fates.iter().filter_map(|fate| fate.death.as_ref());
        Self {
            seeds: fates.len(),
            median_down_s: median(fates.iter().filter_map(|fate| fate.down_s).collect()),
            median_death_s: median(deaths.map(|death| death.seconds).collect()),
        }
    }
}

impl Claim {
    pub(super) fn held(&self) -> usize {
        self.seeds - self.misses.len()
    }

    pub(super) fn passed(&self) -> bool {
        // One division of whole numbers rounds as the typed decimal did, so 333 of 1,000 is 33.3%.
        (self.held() * 100) as f64 / self.seeds as f64 >= self.first.required_percent
    }
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let last = values.len().checked_sub(1)?;
    Some(values[last / 2].midpoint(values[last.div_ceil(2)]))
}
