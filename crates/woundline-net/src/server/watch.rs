//! Which entities one client watches, and what it has of each.

use std::{collections::BTreeSet, time::Duration};

use woundline::BodyId;
use woundline_core::math::{self, Vec3};

use super::{
    lane::{Baseline, PoseLane},
    nearby::Nearby,
    outbox::Outbox,
    tracked::{Entities, Held},
};
use crate::{
    interest::Interest,
    protocol::{Entity, ToClient, bits::BitWriter, frame::Encoded, hits::HitCodec},
    state::Detail,
};

/// An entity that is watched stays so up to this many times the range, so that it does not flicker.
pub(super) const KEPT_RANGE: f32 = 1.1;
/// A budget that is not used is saved for this long, and one that is overdrawn is owed for this long.
const SAVED_S: f32 = 0.25;
const OWED_S: f32 = 1.0;

pub(super) struct Watch {
    pub(super) entity: Entity,
    /// Its place among the [`Entities`].
    pub(super) index: usize,
    pub(super) detail: Detail,
    /// Whether it is the client's own body or a patient, which never wait for the budget.
    pub(super) is_cared_for: bool,
    pub(super) state: Held,
    /// Whether the client knows of it.
    pub(super) is_sent: bool,
    pub(super) exact_pose: Held,
    /// The serial at which that was sent.
    pub(super) exact_serial: u64,
    pub(super) baseline: Baseline,
    /// It grows while the entity has news that waits for the budget.
    pub(super) priority: f32,
}

/// One client's view of the bodies.
pub(super) struct Watcher {
    pub(super) interest: Interest,
    pub(super) player: Option<BodyId>,
    /// Where it looks from.
    pub(super) place: Option<Vec3>,
    /// In order of number.
    pub(super) watches: Vec<Watch>,
    /// Whether the watches must be chosen again before they are used.
    pub(super) is_outdated: bool,
    /// The keys of the anatomies that it has been sent since its snapshot.
    pub(super) anatomies: BTreeSet<u64>,
    pub(super) lane: PoseLane,
    pub(super) hit_codec: HitCodec,
    /// The hits that wait to go as one message.
    pub(super) hits: Option<BitWriter>,
    /// The bytes that its budget still allows.
    pub(super) credit: f32,
    /// The time since the budget last allowed anything.
    pub(super) starved: Duration,
}

impl Watcher {
    pub(super) fn new() -> Self {
        Self {
            interest: Interest::new().full_state(true),
            player: None,
            place: None,
            watches: Vec::new(),
            is_outdated: true,
            anatomies: BTreeSet::new(),
            lane: PoseLane::default(),
            hit_codec: HitCodec::default(),
            hits: None,
            credit: 0.0,
            starved: Duration::ZERO,
        }
    }

    /// Forgets what the client has, as it does on a snapshot.
    pub(super) fn restart(&mut self) {
        self.watches.clear();
        self.anatomies.clear();
        self.lane.restart();
        (self.hit_codec, self.is_outdated) = (HitCodec::default(), true);
    }

    pub(super) fn set_interest(&mut self, interest: Interest) {
        // A game may move the place in every frame. That waits for the next round of poses.
        self.is_outdated |=
            Interest { place: self.interest.place, ..interest.clone() } != self.interest;
        self.interest = interest;
    }

    pub(super) fn cares_for(&self, body: BodyId) -> bool {
        self.player == Some(body) || self.interest.patients.contains(&body)
    }

    /// How much it gets of what belongs to a body, if it sees that at all.
    pub(super) fn detail_of(&self, owner: Option<BodyId>) -> Detail {
        let is_full = self.interest.full_state || owner.is_some_and(|body| self.cares_for(body));
        if is_full { Detail::Full } else { Detail::Outward }
    }

    pub(super) fn position_of(&self, entity: Entity) -> Option<usize> {
        let found = self.watches.binary_search_by_key(&entity.number(), |it| it.entity.number());
        found.ok().filter(|index| self.watches[*index].entity == entity)
    }

    pub(super) fn find(&self, entity: Entity) -> Option<&Watch> {
        self.position_of(entity).map(|index| &self.watches[index])
    }

    pub(super) fn follow(&mut self, entities: &Entities) {
        let own = self.player.and_then(|body| entities.index_of(Entity::Body(body)));
        let given = self.interest.place.map(|place| place.vec3());
        self.place = given.or(own.map(|index| entities.all[index].place())).or(self.place);
    }

    /// The indices of the entities that its interest takes in, in order.
    pub(super) fn in_range(
        &self,
        entities: &Entities,
        nearby: Option<&Nearby>,
        found: &mut Vec<usize>,
    ) {
        found.clear();
        let Some((range, nearby)) = self.interest.range.zip(nearby) else {
            return found.extend(0..entities.all.len());
        };
        let near =
            self.place.into_iter().flat_map(|place| nearby.within(place, range * KEPT_RANGE));
        let near = near.filter(|(index, distance)| {
            *distance <= range || self.find(entities.all[*index].entity).is_some()
        });
        found.extend(near.map(|(index, _)| index));
        let cared_for = self.player.iter().chain(&self.interest.patients);
        found.extend(cared_for.filter_map(|body| entities.index_of(Entity::Body(*body))));
        found.sort_unstable();
        found.dedup();
    }

    /// Watches just these entities, and has the client forget the others.
    pub(super) fn watch(
        &mut self,
        entities: &Entities,
        chosen: &[usize],
        outbox: &mut Outbox,
        tick: u64,
    ) {
        let mut chosen_now = chosen.iter().map(|index| entities.all[*index].entity).peekable();
        self.watches.retain(|watch| {
            while chosen_now.next_if(|each| each.number() < watch.entity.number()).is_some() {}
            let stays = chosen_now.peek() == Some(&watch.entity);
            if !stays && watch.is_sent {
                outbox.push(Encoded::new(&ToClient::Forget(watch.entity)), Some(tick));
            }
            stays
        });
        let mut watches = std::mem::take(&mut self.watches);
        if watches.len() < chosen.len() {
            let mut old = watches.into_iter().peekable();
            watches = Vec::from_iter(chosen.iter().map(|index| {
                let entity = entities.all[*index].entity;
                old.next_if(|watch| watch.entity == entity).unwrap_or_else(|| Watch::new(entity))
            }));
        }
        for (watch, index) in watches.iter_mut().zip(chosen) {
            let detail = self.detail_of(entities.all[*index].owner);
            if detail != watch.detail {
                (watch.detail, watch.state) = (detail, None);
            }
            watch.index = *index;
            watch.is_cared_for = watch.entity.body().is_some_and(|body| self.cares_for(body));
        }
        (self.watches, self.is_outdated) = (watches, false);
    }

    /// Takes the samples that have reached the client as those to code the next against.
    pub(super) fn adopt_baselines(&mut self) {
        for (packet, contents) in self.lane.delivered.drain(..) {
            for (number, serial) in contents {
                let found = self.watches.binary_search_by_key(&number, |it| it.entity.number());
                if let Some(watch) = found.ok().map(|index| &mut self.watches[index])
                    && watch.baseline.packet <= packet
                {
                    watch.baseline = Baseline { packet, serial };
                }
            }
        }
    }

    /// Adds `time` to its budget, and takes off what has been `spent`.
    pub(super) fn earn(&mut self, time: Duration, spent: usize) {
        let rate = self.interest.bytes_per_s.unwrap_or(0) as f32;
        let credit = self.credit + rate * time.as_secs_f32() - spent as f32;
        self.credit = math::min(math::max(credit, -rate * OWED_S), rate * SAVED_S);
        self.starved = self.starved.saturating_add(time);
    }

    /// Queues the hits that have gathered.
    pub(super) fn flush_hits(&mut self, outbox: &mut Outbox, tick: u64) {
        if let Some(mut hits) = self.hits.take() {
            hits.flag(false);
            outbox.push(Encoded::packed(&ToClient::Hits(hits.finish())), Some(tick));
        }
    }
}

impl Watch {
    fn new(entity: Entity) -> Self {
        Self {
            entity,
            index: 0,
            detail: Detail::Outward,
            is_cared_for: false,
            state: None,
            is_sent: false,
            exact_pose: None,
            exact_serial: 0,
            baseline: Baseline::default(),
            priority: 0.0,
        }
    }
}
