//! Reading the world's journal, and queueing it for the clients.

use std::time::Duration;

use woundline::{
    BodyId, EventKind, World,
    internal::{self, Entry, Journal},
};
use woundline_ballistics::{Change, Input, LevelInput, checksum};
use woundline_core::describe::{Audience, DescribeEvent};

use super::{
    ClientId, Server,
    names::{NameFilter, Visibility},
    peer::{Peer, SyncState},
};
use crate::{
    options::Mode,
    protocol::{MAX_TICKS_PER_FRAME, ToClient, frame::Encoded},
};

const CLOCK_PERIOD: Duration = Duration::from_millis(100);
const CLOCKS_PER_CHECKSUM: u32 = 5;
const POSE_PERIOD: Duration = Duration::from_millis(33);

/// Timers for the messages that are sent at a fixed rate.
#[derive(Default)]
pub(super) struct Timers {
    since_clock: Duration,
    since_poses: Duration,
    clocks: u32,
    /// The ticks that have run since the last clock message.
    unsent_ticks: u64,
    pub(super) since_step: Duration,
}

fn is_due(since: &mut Duration, time: Duration, period: Duration) -> bool {
    *since = since.saturating_add(time);
    let due = *since >= period;
    if due {
        *since = (*since - period).min(period / 2);
    }
    due
}

impl Server {
    pub(super) fn broadcast(
        &mut self,
        world: &mut World,
        time: Duration,
        sees: &mut Visibility<'_>,
    ) {
        self.timers.since_step = self.timers.since_step.saturating_add(time);
        // A world without a journal has replaced the one that had it.
        let entries = Journal::read(world).unwrap_or_else(|| {
            Journal::start(world, self.options.mode == Mode::Explicit);
            vec![Entry::Replaced]
        });
        let (mut events, names) = (Vec::new(), NameFilter::new(world, self.bodies.has_hidden));
        let mut has_lost_meshes = false;
        for entry in entries {
            has_lost_meshes |= match &entry {
                Entry::Change(Change::Input(input)) => {
                    input.is_new_map() || matches!(input, Input::Level(LevelInput::RemoveMesh(_)))
                }
                entry => matches!(entry, Entry::Replaced),
            };
            let continues = matches!(&entry, Entry::Event(event) if events.last().is_none_or(|last| owner(last) == owner(event)));
            if !continues {
                self.send_events(std::mem::take(&mut events), &names, sees);
            }
            match entry {
                Entry::Event(event) => events.push(event),
                Entry::Change(Change::Step) => self.count_step(),
                Entry::Change(change) if self.should_send(&change) => {
                    if let Some(mesh) = change.mesh() {
                        let peers = self.peers.values_mut().filter(|peer| peer.is_synced());
                        peers.for_each(|peer| self.meshes.send(mesh, peer));
                    }
                    self.send_to_all(&ToClient::Change(change))
                }
                Entry::Cosmetic(show) if self.options.effects => {
                    self.send_to_all(&ToClient::Cosmetic(show))
                }
                Entry::Places(places) => self.send_to_all(&ToClient::Places(places)),
                Entry::Replaced => {
                    self.peers.values_mut().for_each(Peer::mark_stale);
                    self.snapshots.end_pause();
                }
                Entry::Change(_) | Entry::Cosmetic(_) => {}
            }
        }
        self.send_events(events, &names, sees);
        self.tick = world.tick();
        if has_lost_meshes {
            self.meshes.forget_unused(world, &mut self.peers);
        }

        let joined =
            self.snapshots.update(world, &self.options, &mut self.meshes, &mut self.peers, time);
        let clock_due = is_due(&mut self.timers.since_clock, time, CLOCK_PERIOD);
        let poses_due = is_due(&mut self.timers.since_poses, time, POSE_PERIOD);
        if self.options.bodies && (joined || clock_due || poses_due || self.bodies.is_dirty()) {
            self.bodies.refresh(
                world,
                &mut self.peers,
                &names,
                sees,
                clock_due,
                self.options.poses,
            );
        }
        for peer in self.peers.values_mut().filter(|peer| peer.sync == SyncState::SnapshotQueued) {
            peer.sync = SyncState::Synced;
        }
        if clock_due {
            self.timers.clocks = (self.timers.clocks + 1) % CLOCKS_PER_CHECKSUM;
            let checked = self.options.mode == Mode::Seeded
                && self.timers.clocks == 0
                && self.peers.values().any(Peer::is_synced);
            let checksum = internal::ballistics(world).filter(|_| checked).map(checksum);
            self.send_clock(&checksum.map_or(ToClient::Clock, ToClient::Checksum));
        }
    }

    fn should_send(&self, change: &Change) -> bool {
        match change {
            Change::Tiles(_) => self.options.tiles,
            Change::Shot(..)
            | Change::Fire(_)
            | Change::Input(Input::Explode(_) | Input::Impact(_)) => {
                self.options.effects || self.options.mode == Mode::Seeded
            }
            _ => true,
        }
    }

    fn count_step(&mut self) {
        (self.tick, self.timers.since_step) = (self.tick + 1, Duration::ZERO);
        self.timers.unsent_ticks += 1;
        if self.timers.unsent_ticks == MAX_TICKS_PER_FRAME {
            self.send_clock(&ToClient::Clock);
        }
    }

    fn send_clock(&mut self, clock: &ToClient) {
        self.timers.unsent_ticks = 0;
        self.send_to_all(clock);
    }

    fn send_to_all(&mut self, message: &ToClient) {
        let mut encoded = None;
        for peer in self.peers.values_mut().filter(|peer| peer.is_synced()) {
            peer.outbox.push(
                encoded.get_or_insert_with(|| Encoded::new(message)).clone(),
                Some(self.tick),
            );
        }
    }

    /// Sends events that all have the same [`owner`], to the clients that may see it.
    fn send_events(
        &mut self,
        mut events: Vec<EventKind>,
        names: &NameFilter<'_>,
        sees: &mut Visibility<'_>,
    ) {
        events.retain(|event| match event.event_type().audience {
            Audience::Nobody => false,
            Audience::ExplicitClients => self.options.effects,
            Audience::Viewers => self.options.bodies,
        });
        let Some(owner) = events.first().map(owner) else { return };
        if self.options.bodies {
            self.bodies.mark_dirty(owner);
        }
        let (encode, mut shared) = (|events| Encoded::new(&ToClient::Events(events)), None);
        for (client, peer) in
            self.peers.iter_mut().filter(|(_, peer)| peer.sync != SyncState::NeverSynced)
        {
            if owner
                .is_none_or(|body| self.bodies.is_watched_by(body, *client) || sees(*client, body))
            {
                let tick = peer.is_synced().then_some(self.tick);
                let encoded = match without_hidden_names(&events, *client, names, sees) {
                    Some(own) => encode(own),
                    None => shared.get_or_insert_with(|| encode(events.clone())).clone(),
                };
                peer.outbox.push(encoded, tick);
            }
        }
    }
}

/// A copy of the events for one client, if any of them names a body that is hidden from it.
fn without_hidden_names(
    events: &[EventKind],
    client: ClientId,
    names: &NameFilter<'_>,
    sees: &mut Visibility<'_>,
) -> Option<Vec<EventKind>> {
    let mut copy: Option<Vec<_>> = None;
    for (index, event) in events.iter().enumerate() {
        let EventKind::Hit { hit, .. } = event else { continue };
        let through = names.apply(hit.through, &[client], sees);
        if through != hit.through
            && let EventKind::Hit { hit, .. } =
                &mut copy.get_or_insert_with(|| events.into())[index]
        {
            hit.through = through;
        }
    }
    copy
}

/// The body that an event would reveal to a client.
fn owner(event: &EventKind) -> Option<BodyId> {
    event.body_bits().map(BodyId::from_bits)
}
