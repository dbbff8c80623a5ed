//! StateSummary the server's messages, and acting on each when its tick comes.

use std::time::Duration;

use woundline::{
    Error, ErrorKind, Result, Settings,
    internal::{self, Replica},
};
use woundline_ballistics::checksum;
use woundline_core::codec::corrupt;

use super::{
    Client, ClientEvent,
    pace::Pace,
    roster::Roster,
    session::{Session, emit_into},
};
use crate::{
    frame::Parcel,
    options::Mode,
    traffic::Kind,
    wire::{Down, Snapshot, Up},
};

/// An error names this many settings.
const MOST_NAMED: usize = 8;

impl Client {
    /// An error ends the connection.
    pub(super) fn catch_up(&mut self, now: Duration) -> Result<()> {
        self.read_and_show(now).map_err(|error| match error.kind() {
            ErrorKind::Refused => error,
            _ => corrupt(format!("a message from the server is refused: {error}")),
        })
    }

    fn read_and_show(&mut self, now: Duration) -> Result<()> {
        let most = internal::max_state_bytes(&self.settings);
        loop {
            let unread = self.inbox.unread();
            let Some(frame) = self.inbox.next(most)? else { break };
            let (ticks, message) = Parcel::open(frame, most)?;
            self.meter.count(Kind::of(&message), unread - self.inbox.unread());
            let head = self.session.as_mut().map(|Session { pace, .. }| {
                pace.note_frame(ticks, matches!(message, Down::Clock | Down::Checksum(_)));
                pace.head
            });
            // These end the stream that came before them, so nothing of it need wait.
            let is_urgent =
                head.is_none() || matches!(message, Down::Snapshot(_) | Down::Goodbye(_));
            self.waiting.push_back((head.unwrap_or(0), message));
            if is_urgent {
                self.act_until(u64::MAX, now)?;
            }
        }
        let Some(present) =
            self.session.as_mut().map(|Session { pace, .. }| pace.advance(now.as_secs_f64()))
        else {
            return Ok(());
        };
        self.act_until(present, now)?;
        self.show(present, now)
    }

    fn show(&mut self, present: u64, now: Duration) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        if std::mem::take(&mut self.roster.changed) {
            session.replica.set_names(
                self.roster.bodies.values().map(|body| (body.vitals.tag, body.vitals.name)),
            );
        }
        session.show(present, now, &mut self.events, &mut self.counts)
    }

    fn act_until(&mut self, present: u64, now: Duration) -> Result<()> {
        while let Some((tick, message)) = self.waiting.pop_front_if(|(tick, _)| *tick <= present) {
            if let Some(session) = &mut self.session {
                session.replica.confirm(tick, &mut emit_into(&mut self.events));
            }
            match message {
                Down::Goodbye(why) => return Err(Error::new(ErrorKind::Refused, why)),
                Down::Snapshot(snapshot) => self.start_from(*snapshot, now)?,
                Down::Seat(role, player) => self.seat = Some((role, player)),
                Down::Game(bytes) => self.events.push_back(ClientEvent::Message(bytes)),
                Down::Reply(reply) => self.hear_reply(*reply)?,
                Down::Sheet(subject, edit) => self.roster.edit_sheet(subject, edit)?,
                Down::Pose(subject, edit) => self.roster.edit_pose(subject, edit)?,
                Down::Forget(subject) => self.roster.forget(subject),
                Down::Events(events) => self.events.extend(
                    events.into_iter().map(|kind| ClientEvent::World(internal::event(tick, kind))),
                ),
                other => self.follow(other)?.iter().for_each(|answer| self.tell(answer)),
            }
        }
        Ok(())
    }

    /// Acts on a message about terrain and shards, and returns the answer, if it has one.
    fn follow(&mut self, message: Down) -> Result<Option<Up>> {
        let session =
            self.session.as_mut().ok_or_else(|| corrupt("it came before the snapshot"))?;
        let (confirmed, mut diverged) = (session.replica.confirmed(), false);
        match message {
            Down::Change(change) => diverged = session.apply(&change, &mut self.events).is_err(),
            Down::Checksum(theirs) => {
                diverged = confirmed.is_some_and(|own| checksum(own.state()) != theirs)
            }
            Down::Cosmetic(cosmetic) => session.replica.play(cosmetic),
            Down::Places(places) => session.replica.set_places(places),
            Down::Survey(theirs) => return Ok(confirmed.map(|own| Up::Want(own.compare(&theirs)))),
            Down::Patch(patch) => {
                session.replica.apply_patch(&patch)?;
                let (chunks, shards) = patch.size();
                (self.mending, self.counts.repairs) = (false, self.counts.repairs + 1);
                self.events.push_back(ClientEvent::Repaired { chunks, shards });
            }
            Down::Probe(number) => {
                return Ok(Some(Up::Echo(number, confirmed.map(|own| own.summary()))));
            }
            _ => {}
        }
        Ok((diverged && !std::mem::replace(&mut self.mending, true)).then_some(Up::Diverged))
    }

    fn start_from(&mut self, snapshot: Snapshot, now: Duration) -> Result<()> {
        let theirs = Settings::from_stored(&snapshot.settings)?;
        let name = |[key, ours, theirs]: [String; 3]| {
            format!("`{key}` is {theirs} on the server and {ours} on the client")
        };
        let mut differences =
            Vec::from_iter(internal::differences(&self.settings, &theirs).into_iter().map(name));
        if !differences.is_empty() && !self.options.adopt_settings {
            let more = differences.split_off(MOST_NAMED.min(differences.len())).len();
            differences.extend((more > 0).then(|| format!("and {more} more")));
            return Err(Error::new(
                ErrorKind::Refused,
                format!("the settings differ: {}", differences.join("; ")),
            ));
        }
        let Snapshot { mode, tick, places, wind, shared, .. } = snapshot;
        let (old, settings) = (self.session.take(), Replica::settings(&theirs, &self.settings));
        let is_news = old.as_ref().is_none_or(|old| *old.replica.world().settings() != settings);
        let event = if old.is_some() { ClientEvent::Resynchronised } else { ClientEvent::Joined };
        let pace = Pace::new(
            tick,
            theirs.tick_rate(),
            self.options.delay.as_secs_f64(),
            now.as_secs_f64(),
        );
        // Reusing the replica keeps its particles, and the tiles that the server does not send.
        let mut replica = match old.filter(|old| !is_news && old.mode == mode) {
            Some(old) => old.replica,
            None => Replica::new(&settings, mode == Mode::Explicit)?,
        };
        replica.load(tick, &shared, places, wind)?;
        self.session = Some(Session::new(mode, replica, pace));
        (self.roster, self.mending) = (Roster::default(), false);
        self.counts.snapshots += 1;
        self.events.push_back(event);
        self.events.extend(
            (is_news && !differences.is_empty())
                .then_some(ClientEvent::SettingsDiffer(differences)),
        );
        self.show(tick, now)
    }
}
