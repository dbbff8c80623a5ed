//! What the server knows of one client, and the limits past which it drops that client.

use std::{
    collections::{BTreeSet, VecDeque},
    time::Duration,
};

use woundline::{
    Error, ErrorKind, Result,
    console::{Console, Role},
};

use woundline_core::point::Point;

use super::{outbox::Outbox, watch::Watcher};
use crate::{
    options::ServerOptions,
    protocol::{
        ToClient,
        frame::{Encoded, Inbox},
        traffic::Kind,
    },
};

/// How many times in a row a backlog is replaced by a snapshot before the client is dropped.
const MAX_OVERFLOWS: u32 = 2;

#[derive(Clone, PartialEq)]
pub(super) enum Stage {
    Connected,
    /// It has said hello.
    AwaitingAdmission,
    Admitted(Role),
    /// It has left for this reason, and is kept until its goodbye has had time to go out.
    Gone(String),
}

/// Whether a client can apply the stream of changes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SyncState {
    /// It has never had a snapshot.
    NeverSynced,
    /// It has missed changes, and needs a new snapshot.
    Stale,
    /// A snapshot was queued for it in this update, and the bodies have yet to follow.
    SnapshotQueued,
    Synced,
}

/// The most meshes that a client may say that it has.
const MAX_OFFERED: usize = 1 << 16;

/// The digests of the meshes that one client has.
#[derive(Default)]
pub(super) struct KnownMeshes {
    /// Its own, which it keeps.
    pub(super) offered: BTreeSet<u64>,
    /// Those that it keeps until it is told to forget them.
    pub(super) sent: BTreeSet<u64>,
}

impl KnownMeshes {
    pub(super) fn on_offer(&mut self, digests: Vec<[u8; 8]>) -> Result<()> {
        self.offered.extend(digests.into_iter().map(u64::from_le_bytes));
        if self.offered.len() > MAX_OFFERED {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("it offers more than {MAX_OFFERED} meshes"),
            ));
        }
        Ok(())
    }
}

/// What a client asks that costs the server time. Each has the number to answer with.
pub(super) enum Request {
    Command { number: u32, line: String, cursor: Option<Point> },
    Diagnosis(u32),
}

pub(super) struct Peer {
    pub(super) stage: Stage,
    pub(super) sync: SyncState,
    pub(super) inbox: Inbox,
    /// Those that have been read, and wait for a later update.
    pub(super) requests: VecDeque<Request>,
    pub(super) outbox: Outbox,
    pub(super) console: Console,
    pub(super) watcher: Watcher,
    /// Whether the game hides any body from it. True until the bodies have been checked.
    pub(super) has_hidden_bodies: bool,
    pub(super) meshes: KnownMeshes,
    /// The time since it connected, last acknowledged anything, or left.
    pub(super) idle: Duration,
    /// How far its messages are ahead of the rate that it is allowed.
    pub(super) debt: Duration,
    overflows: u32,
    /// Divergences that came close together, and the time since the last.
    pub(super) divergences: (u32, Duration),
    /// Whether it has been sent hashes for a repair, and has not answered yet.
    pub(super) sent_hashes: bool,
    /// Why the transport has lost it.
    pub(super) lost: Option<String>,
}

impl Peer {
    pub(super) fn new() -> Self {
        Self {
            stage: Stage::Connected,
            sync: SyncState::NeverSynced,
            inbox: Inbox::default(),
            requests: VecDeque::new(),
            outbox: Outbox::default(),
            console: Console::new(),
            watcher: Watcher::new(),
            has_hidden_bodies: true,
            meshes: KnownMeshes::default(),
            idle: Duration::ZERO,
            debt: Duration::ZERO,
            overflows: 0,
            divergences: (0, Duration::ZERO),
            sent_hashes: false,
            lost: None,
        }
    }

    pub(super) fn role(&self) -> Option<Role> {
        if let Stage::Admitted(role) = self.stage { Some(role) } else { None }
    }

    pub(super) fn is_gone(&self) -> bool {
        matches!(self.stage, Stage::Gone(_))
    }

    pub(super) fn is_synced(&self) -> bool {
        matches!(self.sync, SyncState::SnapshotQueued | SyncState::Synced)
    }

    pub(super) fn mark_stale(&mut self) {
        if self.is_synced() {
            self.sync = SyncState::Stale;
        }
    }

    /// Queues a message that is for this client alone, and belongs to no tick.
    pub(super) fn send(&mut self, message: &ToClient) {
        self.outbox.push(Encoded::new(message), None);
    }

    pub(super) fn send_admitted(&mut self) {
        if let Some(role) = self.role() {
            self.send(&ToClient::Admitted(role, self.watcher.player));
        }
    }

    pub(super) fn close(&mut self, reason: &str) {
        self.outbox.discard_except(|kind| kind.must_be_delivered() && kind != Kind::Meshes);
        self.outbox.open_window();
        self.send(&ToClient::Goodbye(reason.to_owned()));
        (self.stage, self.sync) = (Stage::Gone(reason.to_owned()), SyncState::NeverSynced);
        self.requests.clear();
        self.watcher = Watcher::new();
        (self.inbox, self.idle) = (Inbox::default(), Duration::ZERO);
    }

    pub(super) fn advance_timers(&mut self, time: Duration) {
        self.idle = self.idle.saturating_add(time);
        self.debt = self.debt.saturating_sub(time);
        self.divergences.1 = self.divergences.1.saturating_add(time);
    }

    /// Enforces the timeout and the backlog. An error is the reason to drop the client.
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
                    Stage::AwaitingAdmission => {
                        format!("the game did not admit the client within {seconds} s")
                    }
                    _ => format!("the client has acknowledged nothing for {seconds} s"),
                },
            ));
        }
        if self.outbox.is_empty() && self.is_synced() {
            self.overflows = 0;
        }
        if self.outbox.backlog > options.max_backlog {
            self.outbox.discard_except(Kind::must_be_delivered);
            self.mark_stale();
            self.overflows += 1;
        }
        if self.overflows > MAX_OVERFLOWS || self.outbox.backlog > options.max_backlog {
            let why = format!(
                "the connection is too slow: it keeps falling {} bytes behind",
                options.max_backlog
            );
            return Err(Error::new(ErrorKind::Limit, why));
        }
        Ok(())
    }
}
