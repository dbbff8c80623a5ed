//! Reading the server's messages, and acting on each when its tick comes.

use std::time::Duration;

use woundline::{
    Error, ErrorKind, EventKind, Result, Settings, World,
    internal::{self, Replica},
};
use woundline_ballistics::checksum;
use woundline_core::codec::corrupt;

use super::{
    Client, ClientEvent,
    bodies::RemoteBodies,
    clock::DisplayClock,
    session::{Session, emit_into},
};
use crate::{
    options::Mode,
    protocol::{Snapshot, ToClient, ToServer, frame::Encoded, samples::Stamp, traffic::Kind},
    state::Detail,
};

/// The most settings that an error lists by name.
const MAX_NAMED: usize = 8;

fn too_early() -> Error {
    corrupt("it came before the snapshot")
}

fn world_of(session: &Option<Session>) -> Result<&World> {
    session.as_ref().map(|session| session.replica.world()).ok_or_else(too_early)
}

impl Client {
    /// An error ends the connection.
    pub(super) fn catch_up(&mut self, now: Duration) -> Result<()> {
        self.read_and_show(now).map_err(|error| match error.kind() {
            ErrorKind::Refused => error,
            _ => corrupt(format!("a message from the server is refused: {error}")),
        })
    }

    fn read_and_show(&mut self, now: Duration) -> Result<()> {
        let limit = internal::max_state_bytes(&self.settings);
        loop {
            let unread = self.inbox.unread();
            let Some(frame) = self.inbox.next(limit)? else { break };
            let (ticks, message) = Encoded::open(frame, limit)?;
            self.traffic.count(Kind::of(&message), unread - self.inbox.unread());
            let latest = self.session.as_mut().map(|Session { clock, .. }| {
                clock.on_frame(ticks, matches!(message, ToClient::Clock | ToClient::Checksum(_)));
                clock.latest
            });
            // Poses carry their own tick, and are needed ahead of the display.
            match message {
                ToClient::PoseStream { first, period } => {
                    self.poses.restart(Some(first));
                    self.remote.period = period.into();
                    continue;
                }
                ToClient::Poses(bytes) => {
                    self.poses
                        .read(&bytes, false)?
                        .into_iter()
                        .for_each(|it| self.remote.add_samples(it));
                    continue;
                }
                _ => {}
            }
            // A snapshot or a goodbye ends the stream before it, so all that waits is handled now.
            let is_urgent =
                latest.is_none() || matches!(message, ToClient::Snapshot(_) | ToClient::Goodbye(_));
            self.waiting.push_back((latest.unwrap_or(0), message));
            if is_urgent {
                self.handle_until(u64::MAX, now)?;
            }
        }
        while let Some(datagram) = self.poses.datagrams.pop_front() {
            self.traffic.count(Kind::Poses, datagram.len());
            // Nothing vouches for a datagram, so one that cannot be read counts as lost.
            if let Ok(Some(packet)) = self.poses.read(&datagram, true) {
                self.remote.add_samples(packet);
            }
        }
        let Some(present) =
            self.session.as_mut().map(|Session { clock, .. }| clock.advance(now.as_secs_f64()))
        else {
            return Ok(());
        };
        self.handle_until(present, now)?;
        self.show(present, now)
    }

    fn show(&mut self, present: u64, now: Duration) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        if std::mem::take(&mut self.remote.changed) {
            session.replica.set_names(
                self.remote.bodies.values().map(|body| (body.vitals.tag, body.vitals.name)),
            );
        }
        session.show(present, now, &mut self.events, &mut self.counts)?;
        let moment =
            session.clock.pose_tick(self.remote.moment, self.remote.period, self.poses.latest_tick);
        self.remote.show(session.replica.world(), moment);
        Ok(())
    }

    fn handle_until(&mut self, present: u64, now: Duration) -> Result<()> {
        while let Some((tick, message)) = self.waiting.pop_front_if(|(tick, _)| *tick <= present) {
            if let Some(session) = &mut self.session {
                session.replica.confirm(tick, &mut emit_into(&mut self.events));
            }
            match message {
                ToClient::Goodbye(why) => return Err(Error::new(ErrorKind::Refused, why)),
                ToClient::Snapshot(snapshot) => self.start_from(*snapshot, now)?,
                ToClient::Admitted(role, player) => self.admitted = Some((role, player)),
                ToClient::Game(bytes) => self.events.push_back(ClientEvent::Message(bytes)),
                ToClient::Reply(reply) => self.on_reply(*reply)?,
                ToClient::BodyState(entity, delta) => {
                    self.remote.apply_state(entity, Detail::Full, delta)?
                }
                ToClient::OutwardState(entity, delta) => {
                    self.remote.apply_state(entity, Detail::Outward, delta)?
                }
                ToClient::Pose { entity, serial, figure, delta } => {
                    let (world, stamp) = (world_of(&self.session)?, Stamp { tick, serial });
                    self.remote.apply_exact_pose(world, (entity, stamp, figure), delta)?
                }
                ToClient::Hits(bytes) => {
                    let hits = self.remote.read_hits(world_of(&self.session)?, &bytes)?;
                    self.emit(tick, hits)
                }
                ToClient::Anatomy(key, solids) => self.remote.add_anatomy(key, solids),
                ToClient::Mesh(mesh) => self.meshes.all.insert_stored(mesh)?,
                ToClient::ForgetMesh(digest) => self.meshes.forget(digest),
                ToClient::Forget(entity) => self.remote.forget(entity),
                ToClient::Events(events) => self.emit(tick, events),
                other => self.replicate(other)?.iter().for_each(|answer| self.queue(answer)),
            }
        }
        Ok(())
    }

    fn emit(&mut self, tick: u64, events: Vec<EventKind>) {
        let each = events.into_iter().map(|kind| ClientEvent::World(internal::event(tick, kind)));
        self.events.extend(each);
    }

    /// Acts on a message about terrain and shards, and returns the answer, if it has one.
    fn replicate(&mut self, message: ToClient) -> Result<Option<ToServer>> {
        let session = self.session.as_mut().ok_or_else(too_early)?;
        let (confirmed, mut diverged) = (session.replica.confirmed(), false);
        match message {
            ToClient::Change(change) => {
                diverged = session.apply(&change, &self.meshes.all, &mut self.events).is_err()
            }
            ToClient::Checksum(theirs) => {
                diverged = confirmed.is_some_and(|own| checksum(own.state()) != theirs)
            }
            ToClient::Cosmetic(cosmetic) => session.replica.play(cosmetic),
            ToClient::Places(places) => session.replica.set_places(places),
            ToClient::Hashes(theirs) => {
                return Ok(confirmed.map(|own| ToServer::RepairRequest(own.compare(&theirs))));
            }
            ToClient::Patch(patch) => {
                session.replica.apply_patch(&patch)?;
                let (chunks, shards) = patch.size();
                (self.awaiting_repair, self.counts.repairs) = (false, self.counts.repairs + 1);
                self.events.push_back(ClientEvent::Repaired { chunks, shards });
            }
            ToClient::Probe(number) => {
                return Ok(Some(ToServer::ProbeReply(number, confirmed.map(|own| own.summary()))));
            }
            _ => {}
        }
        Ok((diverged && !std::mem::replace(&mut self.awaiting_repair, true))
            .then_some(ToServer::Diverged))
    }

    fn start_from(&mut self, snapshot: Snapshot, now: Duration) -> Result<()> {
        let theirs = Settings::from_stored(&snapshot.settings)?;
        let name = |[key, ours, theirs]: [String; 3]| {
            format!("`{key}` is {theirs} on the server and {ours} on the client")
        };
        let mut differences =
            Vec::from_iter(internal::differences(&self.settings, &theirs).into_iter().map(name));
        if !differences.is_empty() && !self.options.adopt_settings {
            let more = differences.split_off(MAX_NAMED.min(differences.len())).len();
            differences.extend((more > 0).then(|| format!("and {more} more")));
            let why = format!("the settings differ: {}", differences.join("; "));
            return Err(Error::new(ErrorKind::Refused, why));
        }
        let Snapshot { mode, tick, places, wind, shared, .. } = snapshot;
        let (old, settings) = (self.session.take(), Replica::settings(&theirs, &self.settings));
        let settings_changed =
            old.as_ref().is_none_or(|old| *old.replica.world().settings() != settings);
        let event = if old.is_some() { ClientEvent::Resynchronised } else { ClientEvent::Joined };
        let clock = DisplayClock::new(
            tick,
            theirs.tick_rate(),
            self.options.delay.as_secs_f64(),
            now.as_secs_f64(),
        );
        // Reusing the replica keeps its particles, and the tiles that the server does not send.
        let mut replica = match old.filter(|old| !settings_changed && old.mode == mode) {
            Some(old) => old.replica,
            None => Replica::new(&settings, mode == Mode::Explicit)?,
        };
        replica.load(tick, (&shared, &self.meshes.all), places, wind)?;
        self.session = Some(Session::new(mode, replica, clock));
        (self.remote, self.awaiting_repair) = (RemoteBodies::at(tick), false);
        self.poses.restart(None);
        self.counts.snapshots += 1;
        self.events.push_back(event);
        self.events.extend(
            (settings_changed && !differences.is_empty())
                .then_some(ClientEvent::SettingsDiffer(differences)),
        );
        self.show(tick, now)
    }
}
