//! Replicating bodies: looking at the world, and bringing each client up to date within its budget.

use std::{collections::BTreeMap, time::Duration};

use woundline::{BodyId, World, internal};
use woundline_core::math;

use super::{
    names::{NameFilter, Visibility},
    nearby::Nearby,
    peer::{Peer, SyncState},
    tracked::Entities,
    watch::KEPT_RANGE,
};
use crate::{
    id::ClientId,
    options::ServerOptions,
    protocol::{ToClient, frame::Encoded, samples::Stamp},
    state::{Detail, Scratch},
    view::anatomy_of,
};

/// Outward signs are coarse, so between events they are looked at only once in this many periods.
const OUTWARD_PERIODS: u32 = 6;
/// Likewise for the full states, while each client gets only those of its own body and its patients.
const CARE_PERIODS: u32 = 2;
/// Under a budget, an entity this far away waits twice as long as one that is near.
const NEAR_M: f32 = 8.0;
/// However far it is, it waits at most this many times as long.
const LONGEST_WAIT: f32 = 32.0;
/// A change of state counts for this many moves.
const STATE_WEIGHT: f32 = 4.0;
/// While events use up a whole budget, one entity is still sent this often.
const TRICKLE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct BodySync {
    pub(super) entities: Entities,
    /// The bodies that have had an event, each with whether any of those shows. Their state is sent
    /// with it, and does not wait for the timer.
    dirty: BTreeMap<Option<BodyId>, bool>,
    /// How many times all states have been due.
    periods: u32,
    /// Whether the game has ever hidden a body from a client.
    pub(super) has_hidden: bool,
    /// Whether the game was asked which bodies clients see, in the look before.
    was_asked: bool,
    /// The anatomies that have been encoded.
    anatomies: BTreeMap<u64, Encoded>,
    scratch: Scratch,
}

/// One look at the world.
pub(super) struct Look<'a, 'b> {
    pub(super) world: &'a World,
    pub(super) options: &'a ServerOptions,
    pub(super) names: &'a NameFilter<'a>,
    pub(super) sees: &'a mut Visibility<'b>,
    /// Whether every state is due.
    pub(super) all_states: bool,
    /// If a round of poses is due, the time since the last.
    pub(super) round: Option<Duration>,
}

/// What a client lacks of one entity.
#[derive(Clone, Copy)]
struct News {
    /// Its place among the client's watches.
    watch: usize,
    state: bool,
    exact_pose: bool,
    sample: bool,
}

impl BodySync {
    pub(super) fn mark_dirty(&mut self, owner: Option<BodyId>, shows: bool) {
        *self.dirty.entry(owner).or_default() |= shows;
    }

    pub(super) fn is_dirty(&self) -> bool {
        !self.dirty.is_empty()
    }

    /// Forgets the world, whose ids may now mean other bodies.
    pub(super) fn clear(&mut self) {
        self.entities.clear();
        self.anatomies.clear();
    }

    pub(super) fn refresh(
        &mut self,
        look: &mut Look<'_, '_>,
        peers: &mut BTreeMap<ClientId, Peer>,
    ) {
        let dirty = std::mem::take(&mut self.dirty);
        let mut peers = Vec::from_iter(peers.iter_mut().filter(|(_, peer)| peer.is_synced()));
        if peers.is_empty() {
            return self.clear();
        }
        let has_changed = self.entities.list(look.world);
        let has_spectator = peers.iter().any(|(_, peer)| peer.watcher.interest.full_state);
        let (full_periods, mut touched) =
            (if has_spectator { 1 } else { CARE_PERIODS }, Vec::new());
        self.periods = (self.periods + u32::from(look.all_states)) % OUTWARD_PERIODS;
        for index in 0..self.entities.all.len() {
            let tracked = &mut self.entities.all[index];
            let shows = dirty.get(&tracked.owner).copied();
            // They take turns, which spreads the work.
            let turn = self.periods + tracked.entity.number() / 2;
            let is_due = |periods: u32| look.all_states && turn.is_multiple_of(periods);
            if shows == Some(true) || is_due(OUTWARD_PERIODS) {
                tracked.expire(Detail::Outward);
            }
            if shows.is_some() || is_due(full_periods) {
                tracked.expire(Detail::Full);
                touched.push(tracked.entity);
                if look.round.is_none() {
                    self.entities.measure(look.world, index);
                }
            }
        }
        look.round.iter().for_each(|time| self.entities.take_samples(look.world, *time));
        let is_asked = look.sees.is_given();
        let chooses_all = has_changed | is_asked | std::mem::replace(&mut self.was_asked, is_asked);
        let mut news = Vec::new();
        let chosen = self.choose(look, &mut peers, chooses_all);
        for ((_, peer), is_chosen) in peers.iter_mut().zip(chosen) {
            let is_joining = peer.sync == SyncState::SnapshotQueued;
            if is_joining && look.options.poses {
                let ticks = look.world.settings().tick_rate() / look.options.pose_rate;
                let (first, period) = (peer.watcher.lane.next, (ticks + 0.99) as u32);
                peer.send(&ToClient::PoseStream { first, period: period.max(1) });
            }
            peer.watcher.adopt_baselines();
            news.clear();
            if is_chosen || look.round.is_some() || look.all_states {
                let all = 0..peer.watcher.watches.len();
                news.extend(all.filter_map(|watch| self.news(look, peer, watch)));
            } else {
                for entity in &touched {
                    let watch = peer.watcher.position_of(*entity);
                    news.extend(watch.and_then(|watch| self.news(look, peer, watch)));
                }
            }
            self.serve(look, peer, &mut news);
        }
    }

    /// Decides again what each client watches, where that may have changed. Returns for which it did.
    fn choose(
        &mut self,
        look: &mut Look<'_, '_>,
        peers: &mut [(&ClientId, &mut Peer)],
        chooses_all: bool,
    ) -> Vec<bool> {
        let entities = &mut self.entities;
        let is_due = |peer: &Peer| {
            let moves = look.round.is_some() && peer.watcher.interest.range.is_some();
            chooses_all || moves || peer.watcher.is_outdated
        };
        let due = Vec::from_iter(peers.iter().map(|(_, peer)| is_due(peer)));
        let ranges = peers.iter().filter(|(_, peer)| is_due(peer));
        let farthest = ranges.filter_map(|(_, peer)| peer.watcher.interest.range).reduce(math::max);
        let nearby = farthest.map(|range| {
            let places = entities.all.iter().map(|each| each.place());
            Nearby::new(places, range * KEPT_RANGE, look.world.is_3d())
        });
        let is_asked = look.sees.is_given();
        let (mut carers, mut chosen) = (Vec::new(), Vec::new());
        carers.resize(if is_asked { entities.all.len() } else { 0 }, Vec::new());
        for ((client, peer), is_due) in peers.iter_mut().zip(&due) {
            peer.watcher.follow(entities);
            if !is_due {
                continue;
            }
            peer.watcher.in_range(entities, nearby.as_ref(), &mut chosen);
            let in_range = chosen.len();
            if is_asked {
                let owner = |index: &usize| entities.all[*index].owner;
                chosen.retain(|index| owner(index).is_none_or(|it| look.sees.ask(**client, it)));
            }
            peer.has_hidden_bodies = chosen.len() < in_range;
            self.has_hidden |= peer.has_hidden_bodies;
            peer.watcher.watch(entities, &chosen, &mut peer.outbox, look.world.tick());
            let full =
                peer.watcher.watches.iter().filter(|it| is_asked && it.detail == Detail::Full);
            full.for_each(|watch| carers[watch.index].push(**client));
        }
        // The state that was last encoded may name a body that is hidden from a new carer.
        for (tracked, carers) in entities.all.iter_mut().zip(carers) {
            if tracked.carers != carers {
                tracked.carers = carers;
                tracked.expire(Detail::Full);
            }
        }
        due
    }

    #[inline]
    fn news(&mut self, look: &mut Look<'_, '_>, peer: &Peer, index: usize) -> Option<News> {
        let watch = &peer.watcher.watches[index];
        let tracked = &mut self.entities.all[watch.index];
        let filter = |through, carers: &[ClientId]| look.names.apply(through, carers, look.sees);
        let state = tracked.has_newer_state(
            (look.world, &mut self.scratch),
            (&watch.state, watch.detail),
            filter,
        );
        let exact_pose = look.options.poses && tracked.has_newer_exact_pose(watch.exact_serial);
        let sample = look.options.poses
            && look.round.is_some()
            && ![0, watch.baseline.serial].contains(&tracked.motion.serial);
        (state || exact_pose || sample).then_some(News { watch: index, state, exact_pose, sample })
    }

    /// Sends all the news, or under a budget what has waited longest for its distance.
    fn serve(&mut self, look: &Look<'_, '_>, peer: &mut Peer, news: &mut [News]) {
        let stamp = Stamp { tick: look.world.tick(), serial: self.entities.serial };
        // Like a snapshot, the bodies that follow it are outside the budget.
        let has_budget =
            peer.watcher.interest.bytes_per_s.is_some() && peer.sync == SyncState::Synced;
        if let Some(time) = look.round {
            peer.watcher.lane.begin_round();
            peer.watcher.earn(time, std::mem::take(&mut peer.outbox.spent));
        }
        if has_budget {
            self.rank(look, peer, news);
        }
        for news in news {
            let watcher = &mut peer.watcher;
            if has_budget && !watcher.watches[news.watch].is_cared_for {
                let spent = peer.outbox.spent + watcher.lane.open_bytes();
                let is_allowed = watcher.credit > spent as f32 || watcher.starved >= TRICKLE;
                if !is_allowed || look.round.is_none() {
                    break;
                }
                watcher.starved = Duration::ZERO;
            }
            self.send(look.world, peer, *news, stamp);
        }
        if let Some(time) = look.round {
            peer.watcher.lane.end_round(stamp, time, &mut peer.outbox);
        }
    }

    fn rank(&self, look: &Look<'_, '_>, peer: &mut Peer, news: &mut [News]) {
        let (watcher, near) = (&mut peer.watcher, NEAR_M * internal::units_per_metre(look.world));
        for news in news.iter().filter(|_| look.round.is_some()) {
            let watch = &mut watcher.watches[news.watch];
            let place = self.entities.all[watch.index].place();
            let distance = watcher.place.map_or(0.0, |own| own.distance(place));
            let weight = if news.state { STATE_WEIGHT } else { 1.0 };
            watch.priority += weight / math::min(1.0 + distance / near, LONGEST_WAIT);
        }
        news.sort_by(|a, b| {
            let [a, b] = [a, b].map(|news| &watcher.watches[news.watch]);
            b.is_cared_for.cmp(&a.is_cared_for).then(b.priority.total_cmp(&a.priority))
        });
    }

    #[inline]
    fn send(&mut self, world: &World, peer: &mut Peer, news: News, stamp: Stamp) {
        let Peer { watcher, outbox, sync, .. } = peer;
        let watch = &mut watcher.watches[news.watch];
        let tracked = &mut self.entities.all[watch.index];
        let mut push = |message: Encoded| match sync {
            SyncState::SnapshotQueued => outbox.push_baseline(message, stamp.tick),
            _ => outbox.push(message, Some(stamp.tick)),
        };
        if news.state {
            let anatomy = watch.entity.body().and_then(|body| anatomy_of(world, body));
            if let Some((key, solids)) = anatomy.filter(|(key, _)| watcher.anatomies.insert(*key)) {
                let encode = || Encoded::new(&ToClient::Anatomy(key, solids.to_vec()));
                push(self.anatomies.entry(key).or_insert_with(encode).clone());
            }
            push(tracked.state_message(&mut watch.state, watch.detail));
        }
        if news.exact_pose {
            push(tracked.exact_pose_message(&mut watch.exact_pose, stamp.serial));
            watch.exact_serial = stamp.serial;
        }
        if news.sample {
            let moving = (watch.entity.number(), &mut tracked.motion);
            watcher.lane.add(moving, &mut watch.baseline, stamp, outbox);
        }
        (watch.is_sent, watch.priority) = (true, 0.0);
    }
}
