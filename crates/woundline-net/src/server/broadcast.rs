//! Passing on what has happened in the world.

use std::time::Duration;

use woundline::{
    BodyEvent, BodyId, EventKind, World,
    internal::{self, Entry, Journal},
};
use woundline_ballistics::{Change, Input, checksum};
use woundline_core::codec::Writer;

use super::{
    ClientId, Server,
    peer::{Peer, SyncState},
};
use crate::{
    Mode,
    frame::Parcel,
    wire::{Down, MOST_TICKS_A_FRAME, Snapshot},
};

const CLOCK_PERIOD: Duration = Duration::from_millis(100);
const CLOCKS_TO_A_CHECKSUM: u32 = 5;
const POSE_PERIOD: Duration = Duration::from_millis(33);

pub(super) type Sight<'a> = dyn FnMut(ClientId, BodyId) -> bool + 'a;

/// What is sent by the clock, and not because it happened.
#[derive(Default)]
pub(super) struct Beats {
    since_clock: Duration,
    since_poses: Duration,
    clocks: u32,
    /// That no clock has closed.
    open_ticks: u64,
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
    pub(super) fn broadcast(&mut self, world: &mut World, time: Duration, sees: &mut Sight<'_>) {
        self.beats.since_step = self.beats.since_step.saturating_add(time);
        // A world without a journal has replaced the one that had it.
        let entries = Journal::read(world).unwrap_or_else(|| {
            Journal::start(world, self.options.mode == Mode::Explicit);
            vec![Entry::Replaced]
        });
        let mut events = Vec::new();
        for entry in entries {
            let continues = matches!(&entry, Entry::Event(event) if events.last().is_none_or(|last| owner(last) == owner(event)));
            if !continues {
                self.send_events(std::mem::take(&mut events), sees);
            }
            match entry {
                Entry::Event(event) => events.push(event),
                Entry::Change(Change::Step) => self.note_step(),
                Entry::Change(change) if self.carries(&change) => {
                    self.send_to_all(&Down::Change(change))
                }
                Entry::Cosmetic(show) if self.options.effects => {
                    self.send_to_all(&Down::Cosmetic(show))
                }
                Entry::Places(places) => self.send_to_all(&Down::Places(places)),
                Entry::Replaced => self.peers.values_mut().for_each(Peer::fall_behind),
                Entry::Change(_) | Entry::Cosmetic(_) => {}
            }
        }
        self.send_events(events, sees);
        self.tick = world.tick();

        let joined = self.send_snapshots(world);
        let clock_due = is_due(&mut self.beats.since_clock, time, CLOCK_PERIOD);
        let poses_due = is_due(&mut self.beats.since_poses, time, POSE_PERIOD);
        if self.options.bodies && (joined || clock_due || poses_due || self.ledger.is_touched()) {
            self.ledger.refresh(world, &mut self.peers, sees, clock_due, self.options.poses);
        }
        for peer in self.peers.values_mut().filter(|peer| peer.sync == SyncState::Fresh) {
            peer.sync = SyncState::Following;
        }
        if clock_due {
            self.beats.clocks = (self.beats.clocks + 1) % CLOCKS_TO_A_CHECKSUM;
            let checked = self.options.mode == Mode::Seeded
                && self.beats.clocks == 0
                && self.peers.values().any(Peer::follows);
            let checksum = internal::ballistics(world).filter(|_| checked).map(checksum);
            self.close_ticks(&checksum.map_or(Down::Clock, Down::Checksum));
        }
    }

    fn carries(&self, change: &Change) -> bool {
        match change {
            Change::Tiles(_) => self.options.tiles,
            Change::Shot(..) | Change::Input(Input::Explode(_) | Input::Impact(_)) => {
                self.options.effects || self.options.mode == Mode::Seeded
            }
            _ => true,
        }
    }

    fn note_step(&mut self) {
        (self.tick, self.beats.since_step) = (self.tick + 1, Duration::ZERO);
        self.beats.open_ticks += 1;
        if self.beats.open_ticks == MOST_TICKS_A_FRAME {
            self.close_ticks(&Down::Clock);
        }
    }

    fn close_ticks(&mut self, clock: &Down) {
        self.beats.open_ticks = 0;
        self.send_to_all(clock);
    }

    fn send_to_all(&mut self, message: &Down) {
        let mut parcel = None;
        for peer in self.peers.values_mut().filter(|peer| peer.follows()) {
            peer.outbox
                .push(parcel.get_or_insert_with(|| Parcel::new(message)).clone(), Some(self.tick));
        }
    }

    /// They are all of one owner.
    fn send_events(&mut self, mut events: Vec<EventKind>, sees: &mut Sight<'_>) {
        events.retain(|event| match event {
            EventKind::Explosion(_) | EventKind::Shot(_) => self.options.effects,
            _ => self.options.bodies,
        });
        let Some(owner) = events.first().map(owner) else { return };
        if self.options.bodies {
            self.ledger.touch(owner);
        }
        let (message, mut parcel) = (Down::Events(events), None);
        for (client, peer) in self.peers.iter_mut().filter(|(_, peer)| peer.sync != SyncState::New)
        {
            if owner
                .is_none_or(|body| self.ledger.is_watched_by(body, *client) || sees(*client, body))
            {
                let tick = peer.follows().then_some(self.tick);
                peer.outbox.push(parcel.get_or_insert_with(|| Parcel::new(&message)).clone(), tick);
            }
        }
    }

    /// Says whether there was any to send.
    fn send_snapshots(&mut self, world: &World) -> bool {
        let mut parcel = None;
        let needs = |peer: &&mut Peer| {
            peer.role().is_some() && !peer.follows() && !peer.outbox.has_baseline()
        };
        for peer in self.peers.values_mut().filter(needs) {
            let parcel = parcel.get_or_insert_with(|| {
                let mut shared = Writer::default();
                internal::ballistics(world).iter().for_each(|ballistics| {
                    ballistics.write_shared(&mut shared, self.options.tiles)
                });
                Parcel::new(&Down::Snapshot(Box::new(Snapshot {
                    mode: self.options.mode,
                    settings: world.settings().to_toml(),
                    tick: world.tick(),
                    places: world.places().to_vec(),
                    wind: internal::wind(world),
                    shared: shared.bytes,
                })))
            });
            peer.outbox.push_baseline(parcel.clone(), world.tick());
            peer.sync = SyncState::Fresh;
        }
        parcel.is_some()
    }
}

/// The body that an event gives away.
fn owner(event: &EventKind) -> Option<BodyId> {
    match event {
        EventKind::Hit { part, .. } | EventKind::ArmourLost { part, .. } => part.as_ref()?.body,
        EventKind::WeaponLost { part, .. } => part.body,
        EventKind::Body(event) => BodyEvent::body(event),
        _ => None,
    }
}
