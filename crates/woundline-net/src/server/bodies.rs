//! Replicating bodies: what was last sent of each, and to which clients.

use std::collections::{BTreeMap, BTreeSet};

use woundline::{BodyId, Through, World};

use super::{
    ClientId,
    names::{NameFilter, Visibility},
    peer::{Peer, SyncState},
};
use crate::{
    protocol::{
        Entity, ToClient,
        delta::{Delta, KeyedBytes},
        frame::Encoded,
    },
    view::{BodyState, Pose, anatomy_of},
};

/// The encoding of an entity as it was last sent. All the clients that see it hold these same
/// bytes, so one delta serves them all.
#[derive(Default)]
struct SentEntity {
    state: KeyedBytes,
    pose: KeyedBytes,
    /// The clients that see it, sorted.
    watchers: Vec<ClientId>,
}

#[derive(Default)]
pub(super) struct BodySync {
    sent: BTreeMap<Entity, SentEntity>,
    /// The bodies that have had an event. Their state is sent with it, and does not wait for the
    /// timer.
    dirty: BTreeSet<Option<BodyId>>,
    /// Whether the game has ever hidden a body from a client.
    pub(super) has_hidden: bool,
}

impl BodySync {
    pub(super) fn mark_dirty(&mut self, owner: Option<BodyId>) {
        self.dirty.insert(owner);
    }

    pub(super) fn is_dirty(&self) -> bool {
        !self.dirty.is_empty()
    }

    pub(super) fn is_watched_by(&self, body: BodyId, client: ClientId) -> bool {
        self.sent
            .get(&Entity::Body(body))
            .is_some_and(|sent| sent.watchers.binary_search(&client).is_ok())
    }

    pub(super) fn refresh(
        &mut self,
        world: &World,
        peers: &mut BTreeMap<ClientId, Peer>,
        names: &NameFilter<'_>,
        sees: &mut Visibility<'_>,
        all_states: bool,
        poses: bool,
    ) {
        let (mut previous, dirty) =
            (std::mem::take(&mut self.sent), std::mem::take(&mut self.dirty));
        let mut peers = Vec::from_iter(peers.iter_mut().filter(|(_, peer)| peer.is_synced()));
        if peers.is_empty() {
            return;
        }
        peers.iter_mut().for_each(|(_, peer)| peer.has_hidden_bodies = false);
        let tick = world.tick();
        for (entity, owner) in entities(world) {
            let mut sent = previous.remove(&entity).unwrap_or_default();
            let watched = std::mem::take(&mut sent.watchers);
            let clients = peers.iter().map(|(client, _)| **client);
            sent.watchers.extend(clients.filter(|client| owner.is_none_or(|it| sees(*client, it))));
            // The state that was last sent may name a body that is hidden from a new watcher.
            let is_due = all_states || dirty.contains(&owner) || sent.watchers != watched;
            let deltas = if sent.watchers.is_empty() {
                [None, None]
            } else {
                let filter = |through, watchers: &[_]| names.apply(through, watchers, sees);
                sent.update(world, entity, is_due, poses, filter)
            };
            let (anatomy, mut whole, mut solids) = (anatomy_of(world, entity), None, None);
            for (client, peer) in &mut peers {
                let has = peer.sync == SyncState::Synced && watched.binary_search(client).is_ok();
                if sent.watchers.binary_search(client).is_err() {
                    (peer.has_hidden_bodies, self.has_hidden) = (true, true);
                    if has {
                        peer.outbox.push(Encoded::new(&ToClient::Forget(entity)), Some(tick));
                    }
                    continue;
                }
                let messages = if has {
                    &deltas
                } else {
                    &*whole.get_or_insert_with(|| sent.whole(entity, poses))
                };
                let unknown = anatomy.filter(|(key, _)| peer.anatomies.insert(*key));
                let first = unknown.map(|(key, all)| {
                    &*solids
                        .get_or_insert_with(|| Encoded::new(&ToClient::Anatomy(key, all.to_vec())))
                });
                for encoded in first.into_iter().chain(messages.iter().flatten()).cloned() {
                    match peer.sync {
                        SyncState::SnapshotQueued => peer.outbox.push_baseline(encoded, tick),
                        _ => peer.outbox.push(encoded, Some(tick)),
                    }
                }
            }
            if !sent.watchers.is_empty() {
                self.sent.insert(entity, sent);
            }
        }
        for (entity, sent) in previous {
            let encoded = Encoded::new(&ToClient::Forget(entity));
            for (client, peer) in &mut peers {
                if peer.sync == SyncState::Synced && sent.watchers.binary_search(client).is_ok() {
                    peer.outbox.push(encoded.clone(), Some(tick));
                }
            }
        }
    }
}

/// Every entity, with the body that decides which clients see it.
fn entities(world: &World) -> impl Iterator<Item = (Entity, Option<BodyId>)> {
    world.bodies().into_iter().flat_map(|bodies| {
        let loose = bodies.loose_parts().map(|root| {
            (Entity::Loose(root), bodies.part(root).ok().and_then(|info| info.part.body))
        });
        bodies.bodies().map(|body| (Entity::Body(body), Some(body))).chain(loose)
    })
}

impl SentEntity {
    /// Encodes the entity again, and returns the deltas that bring its watchers up to date.
    fn update(
        &mut self,
        world: &World,
        entity: Entity,
        state: bool,
        pose: bool,
        mut filter: impl FnMut(Through, &[ClientId]) -> Through,
    ) -> [Option<Encoded>; 2] {
        const EXISTS: &str = "the world has just listed it";
        let update = |old: &mut KeyedBytes, new: KeyedBytes| {
            Delta::between(old, &new).inspect(|_| *old = new)
        };
        let filter = |through| filter(through, &self.watchers);
        let state = state.then(|| BodyState::encode(world, entity, filter).expect(EXISTS));
        let pose = pose.then(|| Pose::encode(world, entity).expect(EXISTS));
        [
            state
                .and_then(|new| update(&mut self.state, new))
                .map(|delta| Encoded::new(&ToClient::BodyState(entity, delta))),
            pose.and_then(|new| update(&mut self.pose, new))
                .map(|delta| Encoded::new(&ToClient::Pose(entity, delta))),
        ]
    }

    fn whole(&self, entity: Entity, pose: bool) -> [Option<Encoded>; 2] {
        [
            Some(Encoded::new(&ToClient::BodyState(
                entity,
                Delta::Whole(self.state.bytes().to_vec()),
            ))),
            pose.then(|| {
                Encoded::new(&ToClient::Pose(entity, Delta::Whole(self.pose.bytes().to_vec())))
            }),
        ]
    }
}
