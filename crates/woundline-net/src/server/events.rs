//! Sending each event to the clients that may know of it.

use std::cell::OnceCell;

use woundline::{BodyId, EventKind, PartId, World, internal};
use woundline_core::describe::{Audience, DescribeEvent, Value};

use super::{
    Server,
    names::{NameFilter, Visibility},
    peer::{Peer, SyncState},
    tracked::Entities,
    watch::Watcher,
};
use crate::{
    id::ClientId,
    protocol::{Entity, ToClient, bits::BitWriter, frame::Encoded, hits::RoughHit},
    state::{Detail, shows},
};

/// What an event is about.
#[derive(Clone, Copy, PartialEq)]
struct Subject {
    /// The body that it would reveal to a client.
    owner: Option<BodyId>,
    /// The loose part that it happened to, if it was in no body.
    piece: Option<Entity>,
}

/// What an onlooker would see: one hit, or other events that follow each other.
struct Outward<'a> {
    events: Vec<&'a EventKind>,
    /// If it is a hit on a part, the entity of that part, and the hit rounded.
    rough: Option<(Entity, RoughHit)>,
    exact: OnceCell<Encoded>,
}

/// The events of one subject that follow each other, encoded when a client first needs them.
struct Batch<'a> {
    events: Vec<&'a EventKind>,
    full: OnceCell<Encoded>,
    outward: OnceCell<Vec<Outward<'a>>>,
}

fn encode(events: Vec<EventKind>) -> Encoded {
    Encoded::new(&ToClient::Events(events))
}

fn is_hit(event: &EventKind) -> bool {
    matches!(event, EventKind::Hit { .. })
}

/// The part that an event names, and whether that was in a body.
fn part_of(event: &EventKind) -> Option<(PartId, bool)> {
    let mut found = None;
    event.describe(|_, value| {
        if let Value::Part(part) = value {
            found = Some((PartId::from_bits(part.id), part.attached));
        }
    });
    found
}

impl Subject {
    fn of(event: &EventKind, entities: &Entities) -> Self {
        let loose = part_of(event).filter(|(_, attached)| !attached);
        let piece = loose.and_then(|(part, _)| entities.holder_of(part));
        Self { owner: event.body_bits().map(BodyId::from_bits), piece }
    }

    /// A body that has been watched up to now is known, even if the game has just hidden it.
    fn is_known_to(
        self,
        watcher: &Watcher,
        world: &World,
        sees: impl FnOnce(BodyId) -> bool,
    ) -> bool {
        let entity = self.piece.or(self.owner.map(Entity::Body));
        if entity.is_none_or(|entity| watcher.find(entity).is_some()) {
            return true;
        }
        let is_in_range = watcher.interest.range.is_none_or(|range| {
            let body = self.owner.filter(|body| watcher.cares_for(*body) || self.piece.is_none());
            let feet = body.and_then(|body| internal::feet(world, body).ok());
            body.is_some_and(|body| watcher.cares_for(body))
                || feet.zip(watcher.place).is_some_and(|(it, own)| own.distance(it.vec3()) <= range)
        });
        is_in_range && self.owner.is_none_or(sees)
    }
}

impl<'a> Batch<'a> {
    fn outward(&self, world: &World, entities: &Entities) -> &[Outward<'a>] {
        let is_outward = |event: &&&EventKind| {
            let is_outer = |(part, _): (PartId, bool)| {
                entities.holder_of(part).is_some() || shows(world, part)
            };
            event.event_type().audience != Audience::Carers
                && (is_hit(event) || part_of(event).is_none_or(is_outer))
        };
        let rough = |event: &EventKind| {
            let EventKind::Hit { hit, part: Some(part), .. } = event else { return None };
            let entity = entities.holder_of(part.id)?;
            Some((entity, RoughHit::new(hit, part, internal::units_per_metre(world))))
        };
        self.outward.get_or_init(|| {
            let seen = Vec::from_iter(self.events.iter().filter(is_outward).copied());
            let runs = seen.chunk_by(|a, b| !is_hit(a) && !is_hit(b));
            runs.map(|run| Outward {
                events: run.to_vec(),
                rough: rough(run[0]),
                exact: OnceCell::new(),
            })
            .collect()
        })
    }
}

impl Server {
    /// Sends events that have no other entry of the journal between them.
    pub(super) fn send_events(
        &mut self,
        world: &World,
        events: &[EventKind],
        names: &NameFilter<'_>,
        sees: &mut Visibility<'_>,
    ) {
        if events.is_empty() {
            return;
        }
        let is_sent = |event: &&EventKind| match event.event_type().audience {
            Audience::Nobody => false,
            Audience::ExplicitClients => self.options.effects,
            Audience::Viewers | Audience::Carers => self.options.bodies,
        };
        let sent = events.iter().filter(is_sent);
        let sent = Vec::from_iter(sent.map(|it| (Subject::of(it, &self.bodies.entities), it)));
        for run in sent.chunk_by(|a, b| a.0 == b.0) {
            let (subject, events) = (run[0].0, run.iter().map(|(_, event)| *event).collect());
            if self.options.bodies {
                let shows = run.iter().any(|(_, it)| it.event_type().audience != Audience::Carers);
                self.bodies.mark_dirty(subject.owner, shows);
            }
            let batch = Batch { events, full: OnceCell::new(), outward: OnceCell::new() };
            let peers =
                self.peers.iter_mut().filter(|(_, peer)| peer.sync != SyncState::NeverSynced);
            for (client, peer) in peers {
                if !subject.is_known_to(&peer.watcher, world, |body| sees.ask(*client, body)) {
                    continue;
                }
                let mut censor =
                    |event: &EventKind| without_hidden_names(event, *client, names, sees);
                match peer.watcher.detail_of(subject.owner) {
                    Detail::Full => send_full(&batch, peer, self.tick, censor),
                    Detail::Outward => {
                        for outward in batch.outward(world, &self.bodies.entities) {
                            send_outward(outward, peer, self.tick, censor(outward.events[0]));
                        }
                    }
                }
            }
        }
        if !sent.is_empty() {
            for peer in self.peers.values_mut() {
                peer.watcher.flush_hits(&mut peer.outbox, self.tick);
            }
        }
    }
}

fn push(peer: &mut Peer, message: Encoded, tick: u64) {
    peer.watcher.flush_hits(&mut peer.outbox, tick);
    peer.outbox.push(message, peer.is_synced().then_some(tick));
}

fn send_full(
    batch: &Batch<'_>,
    peer: &mut Peer,
    tick: u64,
    mut censor: impl FnMut(&EventKind) -> Option<EventKind>,
) {
    let events = batch.events.iter().copied();
    let message = if events.clone().any(|event| censor(event).is_some()) {
        encode(events.map(|event| censor(event).unwrap_or_else(|| event.clone())).collect())
    } else {
        batch.full.get_or_init(|| encode(events.cloned().collect())).clone()
    };
    push(peer, message, tick);
}

/// A hit is rounded if the client's state of its entity lists its part, and else goes whole.
fn send_outward(outward: &Outward<'_>, peer: &mut Peer, tick: u64, censored: Option<EventKind>) {
    if let Some(own) = censored {
        return push(peer, encode(vec![own]), tick);
    }
    if let (Some((entity, rough)), EventKind::Hit { part: Some(part), .. }) =
        (&outward.rough, outward.events[0])
        && peer.sync == SyncState::Synced
        && let Some(state) = peer.watcher.find(*entity).and_then(|watch| watch.state.as_ref())
        && let Some(place) = state.parts.iter().position(|each| each.id == part.id && each == part)
    {
        let Watcher { hit_codec, hits, .. } = &mut peer.watcher;
        let out = hits.get_or_insert_with(|| BitWriter::with_capacity(128));
        return hit_codec.write((entity.number(), place), rough, out);
    }
    let exact = || encode(outward.events.iter().copied().cloned().collect());
    push(peer, outward.exact.get_or_init(exact).clone(), tick);
}

/// A copy of a hit for one client, if it names a body that is hidden from it.
fn without_hidden_names(
    event: &EventKind,
    client: ClientId,
    names: &NameFilter<'_>,
    sees: &mut Visibility<'_>,
) -> Option<EventKind> {
    let EventKind::Hit { hit, part, .. } = event else { return None };
    let through = names.apply(hit.through, &[client], sees);
    (through != hit.through).then(|| {
        let mut hit = *hit;
        hit.through = through;
        EventKind::hit(hit, *part)
    })
}
