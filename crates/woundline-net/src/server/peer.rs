//! What the server knows of one client, and when it gives up on it.

use std::time::Duration;

use woundline::{
    BodyId, Error, ErrorKind, Result,
    console::{Console, Role},
};

use super::outbox::Outbox;
use crate::{
    ServerOptions,
    frame::{Inbox, Parcel},
    traffic::Kind,
    wire::Down,
};

/// Backlogs that give way to a snapshot before a client that never catches up is dropped.
const MOST_OVERFLOWS: u32 = 2;

#[derive(Clone, PartialEq)]
pub(super) enum Stage {
    Connected,
    /// The game has yet to admit it.
    Greeted,
    Admitted(Role),
    /// With why. It is kept a little longer, for its goodbye to go out.
    Gone(String),
}

/// How a client stands to the stream of changes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SyncState {
    /// It has never had a snapshot.
    New,
    /// It needs another.
    Stale,
    /// It has been given one in this update, and lacks the bodies.
    Fresh,
    Following,
}

pub(super) struct Peer {
    pub(super) stage: Stage,
    pub(super) sync: SyncState,
    pub(super) inbox: Inbox,
    pub(super) outbox: Outbox,
    pub(super) console: Console,
    pub(super) player: Option<BodyId>,
    /// Whether the game keeps some body from it.
    pub(super) blinkered: bool,
    /// Since it came, last read something, or went.
    pub(super) idle: Duration,
    /// How far its messages are ahead of the rate that it is allowed.
    pub(super) debt: Duration,
    overflows: u32,
    /// Divergences that came close together, and the time since the last.
    pub(super) divergences: (u32, Duration),
    /// Whether it has been sent a survey that it has not answered.
    pub(super) surveyed: bool,
    /// Why the transport has lost it.
    pub(super) lost: Option<String>,
}

impl Peer {
    pub(super) fn new() -> Self {
        Self {
            stage: Stage::Connected,
            sync: SyncState::New,
            inbox: Inbox::default(),
            outbox: Outbox::default(),
            console: Console::new(),
            player: None,
            blinkered: true,
            idle: Duration::ZERO,
            debt: Duration::ZERO,
            overflows: 0,
            divergences: (0, Duration::ZERO),
            surveyed: false,
            lost: None,
        }
    }

    pub(super) fn role(&self) -> Option<Role> {
        if let Stage::Admitted(role) = self.stage { Some(role) } else { None }
    }

    pub(super) fn is_gone(&self) -> bool {
        matches!(self.stage, Stage::Gone(_))
    }

    pub(super) fn follows(&self) -> bool {
        matches!(self.sync, SyncState::Fresh | SyncState::Following)
    }

    pub(super) fn fall_behind(&mut self) {
        if self.follows() {
            self.sync = SyncState::Stale;
        }
    }

    /// Sends what is for it alone, and of no tick.
    pub(super) fn tell(&mut self, message: &Down) {
        self.outbox.push(Parcel::new(message), None);
    }

    pub(super) fn tell_seat(&mut self) {
        if let Some(role) = self.role() {
            self.tell(&Down::Seat(role, self.player));
        }
    }

    pub(super) fn part(&mut self, reason: &str) {
        self.outbox.shed(Kind::is_personal);
        self.outbox.open_window();
        self.tell(&Down::Goodbye(reason.to_owned()));
        (self.stage, self.sync) = (Stage::Gone(reason.to_owned()), SyncState::New);
        (self.inbox, self.idle) = (Inbox::default(), Duration::ZERO);
    }

    pub(super) fn pass_time(&mut self, time: Duration) {
        self.idle = self.idle.saturating_add(time);
        self.debt = self.debt.saturating_sub(time);
        self.divergences.1 = self.divergences.1.saturating_add(time);
    }

    /// The error is why it must go.
    pub(super) fn check_health(&mut self, options: &ServerOptions) -> Result<()> {
        if let Some(why) = &self.lost {
            return Err(Error::new(ErrorKind::Unavailable, why));
        }
        let seconds = options.timeout.as_secs_f64();
        if self.idle > options.timeout {
            return Err(Error::new(
                ErrorKind::Unavailable,
                match self.stage {
                    Stage::Connected => format!("no hello came within {seconds} s"),
                    Stage::Greeted => {
                        format!("the game did not admit the client within {seconds} s")
                    }
                    _ => format!("the client has acknowledged nothing for {seconds} s"),
                },
            ));
        }
        if self.outbox.is_empty() && self.follows() {
            self.overflows = 0;
        }
        if self.outbox.backlog > options.max_backlog {
            self.outbox.shed(Kind::is_personal);
            self.fall_behind();
            self.overflows += 1;
        }
        if self.overflows > MOST_OVERFLOWS || self.outbox.backlog > options.max_backlog {
            let why = format!(
                "the connection is too slow: it keeps falling {} bytes behind",
                options.max_backlog
            );
            return Err(Error::new(ErrorKind::Limit, why));
        }
        Ok(())
    }
}
