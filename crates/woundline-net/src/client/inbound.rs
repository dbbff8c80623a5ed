//! Reading the server's messages, and acting on each when its tick comes.

use std::time::Duration;

use woundline::{Error, ErrorKind, Result, Settings, internal};
use woundline_core::codec::{corrupt, ensure};

use super::{Client, ClientEvent, pace::Pace, replica::Replica, roster::Roster};
use crate::{
    frame::Parcel,
    traffic::Kind,
    wire::{Down, Reading, Snapshot, Up},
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
            let head = self.joined.as_mut().map(|(_, pace)| {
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
        let Some(present) = self.joined.as_mut().map(|(_, pace)| pace.advance(now.as_secs_f64()))
        else {
            return Ok(());
        };
        self.act_until(present, now)?;
        self.show(present, now)
    }

    fn show(&mut self, present: u64, now: Duration) -> Result<()> {
        let Some((replica, _)) = &mut self.joined else { return Ok(()) };
        if std::mem::take(&mut self.roster.changed) {
            internal::show_names(
                &mut replica.shown,
                self.roster.bodies.values().map(|body| (body.vitals.tag, body.vitals.name)),
            );
        }
        replica.show(present, now, &mut self.events, &mut self.counts)
    }

    fn act_until(&mut self, present: u64, now: Duration) -> Result<()> {
        while let Some((tick, message)) = self.waiting.pop_front_if(|(tick, _)| *tick <= present) {
            self.joined.iter_mut().for_each(|(replica, _)| replica.confirm(tick, &mut self.events));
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
        let (replica, _) =
            self.joined.as_mut().ok_or_else(|| corrupt("it came before the snapshot"))?;
        let mut diverged = false;
        match message {
            Down::Change(change) => diverged = replica.apply(&change, &mut self.events).is_err(),
            Down::Checksum(theirs) => {
                diverged = replica.confirmed.as_ref().is_some_and(|half| half.checksum() != theirs)
            }
            Down::Show(show) => replica.shows.push(show),
            Down::Places(places) => replica.set_places(places),
            Down::Survey(survey) => {
                return Ok(replica.confirmed.as_ref().map(|half| Up::Want(half.compare(&survey))));
            }
            Down::Patch(patch) => {
                replica.amend()?.mend(&patch)?;
                ensure(
                    replica.confirmed.iter().all(|half| half.tick() == replica.confirmed_tick),
                    "a repair is of another tick",
                )?;
                let (chunks, shards) = patch.size();
                (self.mending, self.counts.repairs) = (false, self.counts.repairs + 1);
                self.events.push_back(ClientEvent::Repaired { chunks, shards });
            }
            Down::Probe(number) => {
                return Ok(Some(Up::Echo(number, replica.confirmed.as_ref().map(Reading::of))));
            }
            _ => {}
        }
        Ok((diverged && !std::mem::replace(&mut self.mending, true)).then_some(Up::Diverged))
    }

    fn start_from(&mut self, snapshot: Snapshot, now: Duration) -> Result<()> {
        let theirs = Settings::from_toml(&snapshot.settings)?;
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
        let (tick, old) = (snapshot.tick, self.joined.take().map(|(replica, _)| replica));
        let settings = internal::client_settings(&theirs, &self.settings);
        let is_news = old.as_ref().is_none_or(|old| *old.shown.settings() != settings);
        let event = if old.is_some() { ClientEvent::Resynchronised } else { ClientEvent::Joined };
        let pace = Pace::new(
            tick,
            theirs.tick_rate(),
            self.options.delay.as_secs_f64(),
            now.as_secs_f64(),
        );
        self.joined = Some((Replica::new(old, &settings, snapshot)?, pace));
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
