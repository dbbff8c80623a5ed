//! Reading the world's journal, and queueing it for the clients.

use std::time::Duration;

use woundline::{
    World,
    internal::{self, Entry, Journal},
};
use woundline_ballistics::{Change, Input, LevelInput, checksum};

use super::{
    Server,
    bodies::Look,
    names::{NameFilter, Visibility},
    peer::{Peer, SyncState},
};
use crate::{
    options::Mode,
    protocol::{CLOCK_PERIOD, MAX_TICKS_PER_FRAME, ToClient, frame::Encoded},
};

const CLOCKS_PER_CHECKSUM: u32 = 5;

/// Timers for the messages that are sent at a fixed rate.
#[derive(Default)]
pub(super) struct Timers {
    since_clock: Duration,
    since_poses: Duration,
    /// Unlike `since_poses`, it starts from zero after each round.
    since_round: Duration,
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
        let (mut has_lost_meshes, tick_before) = (false, self.tick);
        for entry in entries {
            has_lost_meshes |= match &entry {
                Entry::Change(Change::Input(input)) => {
                    input.is_new_map() || matches!(input, Input::Level(LevelInput::RemoveMesh(_)))
                }
                entry => matches!(entry, Entry::Replaced),
            };
            if !matches!(entry, Entry::Event(_)) {
                self.send_events(world, &std::mem::take(&mut events), &names, sees);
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
                    self.bodies.clear();
                }
                Entry::Change(_) | Entry::Cosmetic(_) => {}
            }
        }
        self.send_events(world, &events, &names, sees);
        self.tick = world.tick();
        if self.options.poses && self.tick != tick_before {
            self.bodies.entities.notice_jumps(world);
        }
        if has_lost_meshes {
            self.meshes.forget_unused(world, &mut self.peers);
        }

        self.snapshots.update(world, &self.options, &mut self.meshes, &mut self.peers, time);
        let clock_due = is_due(&mut self.timers.since_clock, time, CLOCK_PERIOD);
        let period = Duration::from_secs_f64(1.0 / self.options.pose_rate);
        self.timers.since_round = self.timers.since_round.saturating_add(time);
        let round = is_due(&mut self.timers.since_poses, time, period)
            .then(|| std::mem::take(&mut self.timers.since_round));
        let is_outdated =
            self.peers.values().any(|peer| peer.is_synced() && peer.watcher.is_outdated);
        if self.options.bodies
            && (is_outdated || clock_due || round.is_some() || self.bodies.is_dirty())
        {
            let (options, names) = (&self.options, &names);
            let mut look = Look { world, options, names, sees, all_states: clock_due, round };
            self.bodies.refresh(&mut look, &mut self.peers);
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
}
