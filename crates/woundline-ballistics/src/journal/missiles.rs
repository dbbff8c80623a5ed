//! What an explicit replica is told of projectiles and thrown things. It flies them itself, and is
//! corrected whenever one meets a tile.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use woundline_core::source::ShardId;

use super::shards::IdDelta;
use crate::missiles::{Missiles, Projectile, Relay, Thrown};

/// The missiles that are new or have met a tile, as they now are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MissileUpdate {
    projectiles: Vec<Projectile>,
    thrown: Vec<Thrown>,
    gone: Vec<IdDelta>,
}

impl MissileUpdate {
    /// Returns `None` if none has changed since the last call, as in seeded mode.
    pub(super) fn take(missiles: &Missiles, relay: &mut Relay) -> Option<Self> {
        let changed = relay.changed.as_mut().filter(|changed| !changed.is_empty())?;
        let mut left = BTreeSet::from_iter(changed.drain(..));
        let projectiles = take_listed(&missiles.projectiles, &mut left, |each| each.id);
        let thrown = take_listed(&missiles.thrown, &mut left, |each| each.id);
        Some(Self { projectiles, thrown, gone: IdDelta::encode(left).collect() })
    }

    /// The missiles as they are after it. They are unchecked.
    pub(crate) fn applied_to(&self, old: &Missiles) -> Missiles {
        let gone = BTreeSet::from_iter(IdDelta::decode(self.gone.iter().copied()));
        Missiles {
            projectiles: merge(&old.projectiles, &self.projectiles, &gone, |each| each.id),
            thrown: merge(&old.thrown, &self.thrown, &gone, |each| each.id),
            ..*old
        }
    }
}

/// Searches from the newest, so that a shot costs nothing for the projectiles that are in flight.
fn take_listed<T: Clone>(all: &[T], ids: &mut BTreeSet<ShardId>, id: fn(&T) -> ShardId) -> Vec<T> {
    let listed = all
        .iter()
        .rev()
        .map_while(|each| (!ids.is_empty()).then(|| ids.remove(&id(each)).then(|| each.clone())));
    listed.flatten().collect()
}

fn merge<T: Clone>(
    old: &[T],
    new: &[T],
    gone: &BTreeSet<ShardId>,
    id: fn(&T) -> ShardId,
) -> Vec<T> {
    let kept = old.iter().filter(|each| !gone.contains(&id(each)));
    BTreeMap::from_iter(kept.chain(new).map(|each| (id(each), each.clone())))
        .into_values()
        .collect()
}
