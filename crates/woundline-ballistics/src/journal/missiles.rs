//! What an explicit replica is told of projectiles and thrown things. It flies them itself, and is
//! corrected wherever its own flight may have gone another way.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use woundline_core::{
    math::Vec3,
    point::Point,
    source::{ShardId, join_id, split_id},
};

use super::{shards::IdDelta, shots::SentAttack};
use crate::{
    events::Event,
    missiles::{Missiles, Projectile, Relay, Thrown},
    settings::{Settings, Tuning},
};

/// The missiles that are new or need correcting, as they now are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MissileUpdate {
    volleys: Vec<Volley>,
    thrown: Vec<Thrown>,
    gone: Vec<IdDelta>,
}

/// Some projectiles of one shot. It is whole even as a correction, since a replica's own flight may
/// have removed them.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Volley {
    burst: u32,
    since: u32,
    round: u16,
    attack: SentAttack,
    pellets: Vec<Pellet>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Pellet {
    index: u32,
    /// `None` for that of the pellet before it, as at the muzzle.
    position: Option<Point>,
    velocity: Point,
    ricochets: u8,
    crossed: Option<[u16; 3]>,
}

impl Volley {
    /// `shot` is not empty.
    fn encode(shot: &[Projectile]) -> Self {
        let (Projectile { id, since, round, attack, .. }, mut last) = (&shot[0], None);
        let pellets = shot.iter().map(|each| Pellet {
            index: split_id(each.id).1,
            position: (last.replace(each.position) != Some(each.position))
                .then(|| Point::compact(each.position)),
            velocity: Point::compact(each.velocity),
            ricochets: each.ricochets,
            crossed: each.crossed,
        });
        let (attack, pellets) = ((*attack).into(), pellets.collect());
        Self { burst: id.burst(), since: *since, round: *round, attack, pellets }
    }

    fn decode(&self) -> impl Iterator<Item = Projectile> {
        let (&Self { burst, since, round, attack, .. }, mut position) = (self, Vec3::ZERO);
        self.pellets.iter().map(move |pellet| {
            let Pellet { index, velocity, ricochets, crossed, .. } = *pellet;
            position = pellet.position.map_or(position, Point::vec3);
            let id = join_id(burst, index, 0);
            let new = Projectile::new(id, position, velocity.vec3(), attack.into());
            Projectile { since, round, ricochets, crossed, ..new }
        })
    }
}

impl MissileUpdate {
    /// Returns `None` if none has changed since the last call, as in seeded mode.
    pub(super) fn take(missiles: &Missiles, relay: &mut Relay) -> Option<Self> {
        let changed = relay.changed.as_mut().filter(|changed| !changed.is_empty())?;
        let mut left = BTreeSet::from_iter(changed.drain(..));
        let projectiles = take_listed(missiles.projectiles.iter(), &mut left, |each| each.id);
        let thrown = take_listed(missiles.thrown.iter().cloned(), &mut left, |each| each.id);
        let shots = projectiles.chunk_by(|a, b| a.id.burst() == b.id.burst());
        let volleys = shots.map(Volley::encode).collect();
        Some(Self { volleys, thrown, gone: IdDelta::encode(left).collect() })
    }

    /// The missiles that it adds or corrects. They are unchecked.
    pub(crate) fn decode(&self) -> Missiles {
        let projectiles = Vec::from_iter(self.volleys.iter().flat_map(Volley::decode)).into();
        Missiles { projectiles, thrown: self.thrown.clone(), ..Missiles::default() }
    }

    /// `new` is what [`decode`](Self::decode) gave, once it has been checked.
    pub(crate) fn apply(&self, new: Missiles, settings: &Settings, all: &mut Missiles) {
        let gone = BTreeSet::from_iter(IdDelta::decode(self.gone.iter().copied()));
        let (projectiles, thrown) = (settings.projectiles.capacity, settings.thrown.capacity);
        let mut flying = Vec::from_iter(all.projectiles.iter());
        merge(&mut flying, new.projectiles.into(), &gone, projectiles, |each| each.id);
        all.projectiles.replace(flying);
        merge(&mut all.thrown, new.thrown, &gone, thrown, |each| each.id);
    }
}

/// Marks the missiles that met no tile in a step, and that a replica may still have wrong.
pub(super) fn mark_doubtful(
    tuning: &Tuning,
    missiles: &Missiles,
    relay: &mut Relay,
    events: &[Event],
) {
    // A replica learns of a broken tile after the step, so its copy of a missile that flew through
    // the hole has met that tile.
    let broken = events.iter().filter_map(|event| match event {
        Event::TileDamaged(damage) if damage.broken => {
            Some(Vec3::new(damage.tile[0] as f32 + 0.5, damage.tile[1] as f32 + 0.5, 0.0))
        }
        Event::LevelDamaged(damage) if damage.broken => Some(damage.point.into()),
        _ => None,
    });
    let holes = broken.map(|tile| (tile, tile)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    if let Some((low, high)) = holes {
        let projectiles = missiles.projectiles.iter().map(|it| (it.id, it.position, it.velocity));
        let thrown = missiles.thrown.iter().map(|it| (it.id, it.position, it.velocity));
        for (id, end, velocity) in projectiles.chain(thrown) {
            // Twice the step's way covers what drag has taken from the speed.
            let start = end - velocity * (2.0 * tuning.tick_s * tuning.tiles_per_metre);
            if (start.min(end).cmple(high + 1.0) & start.max(end).cmpge(low - 1.0)).all() {
                relay.mark_changed(id);
            }
        }
    }
    // A replica shows the explosion where its own copy is, which may have rolled over other tiles.
    let about_to_go_off = missiles.thrown.iter().filter(|thrown| thrown.fuse == 1);
    about_to_go_off.for_each(|thrown| relay.mark_changed(thrown.id));
}

/// Searches from the newest, so that a shot costs nothing for the projectiles that are in flight.
fn take_listed<T>(
    all: impl DoubleEndedIterator<Item = T>,
    ids: &mut BTreeSet<ShardId>,
    id: fn(&T) -> ShardId,
) -> Vec<T> {
    let listed = all
        .rev()
        .map_while(|each| (!ids.is_empty()).then(|| ids.remove(&id(&each)).then_some(each)));
    listed.flatten().collect()
}

fn merge<T>(
    all: &mut Vec<T>,
    new: Vec<T>,
    gone: &BTreeSet<ShardId>,
    capacity: u32,
    id: fn(&T) -> ShardId,
) {
    let new = BTreeMap::from_iter(new.into_iter().map(|each| (id(&each), each)));
    all.retain(|each| !gone.contains(&id(each)) && !new.contains_key(&id(each)));
    all.extend(new.into_values());
    all.sort_by_key(id);
    // A replica's own flight can keep some that the server has lost. The oldest give way.
    all.drain(..all.len().saturating_sub(capacity as usize));
}
