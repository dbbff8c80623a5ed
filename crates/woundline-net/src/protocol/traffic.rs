//! Counting messages by kind.

use woundline::console::Record;
use woundline_ballistics::{Change, Input};

use super::ToClient;

/// The server's messages of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// `spawn`, `state`, `destroy`, `tiles`, `meshes`, `effects`, `clock`, `checksum`, `bodies`, `poses`,
    /// `events`, `snapshot`, `repair`, `probe`, `commands`, `game` or `control`.
    pub kind: &'static str,
    /// How many there have been.
    pub messages: u64,
    /// Their bytes, with their framing and without the transport's.
    pub bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Spawn,
    State,
    Destroy,
    Tiles,
    Meshes,
    Effects,
    Clock,
    Checksum,
    Bodies,
    Poses,
    Events,
    Snapshot,
    Repair,
    Probe,
    Commands,
    Game,
    Control,
}

const NAMES: [&str; Kind::Control as usize + 1] = [
    "spawn", "state", "destroy", "tiles", "meshes", "effects", "clock", "checksum", "bodies",
    "poses", "events", "snapshot", "repair", "probe", "commands", "game", "control",
];

impl Kind {
    pub(crate) fn of(message: &ToClient) -> Self {
        match message {
            ToClient::Change(change) => match change {
                Change::Spawn(..)
                | Change::Fire(_)
                | Change::Input(
                    Input::Explode(_) | Input::Scatter(_) | Input::AddShards(..) | Input::Throw(_),
                ) => Self::Spawn,
                Change::Rest(..)
                | Change::Deflect(_)
                | Change::Fly(_)
                | Change::Contacts(_)
                | Change::Missiles(_)
                | Change::Input(Input::AirVelocity(_)) => Self::State,
                Change::Destroy(_) | Change::Input(Input::RemoveShards(_) | Input::ClearShards) => {
                    Self::Destroy
                }
                Change::Shot(..) | Change::Input(Input::Impact(_)) => Self::Effects,
                Change::Tiles(_) | Change::Bricks(_) | Change::Input(_) => Self::Tiles,
                Change::Step => Self::Clock,
            },
            ToClient::Places(_) => Self::Tiles,
            ToClient::Mesh(_) | ToClient::ForgetMesh(_) => Self::Meshes,
            ToClient::Cosmetic(_) => Self::Effects,
            ToClient::Clock => Self::Clock,
            ToClient::Checksum(_) => Self::Checksum,
            ToClient::BodyState(..)
            | ToClient::OutwardState(..)
            | ToClient::Anatomy(..)
            | ToClient::Forget(_) => Self::Bodies,
            ToClient::Pose { .. } | ToClient::Poses(_) => Self::Poses,
            ToClient::Events(_) | ToClient::Hits(_) => Self::Events,
            ToClient::Snapshot(_) => Self::Snapshot,
            ToClient::Hashes(_) | ToClient::Patch(_) => Self::Repair,
            ToClient::Probe(_) => Self::Probe,
            ToClient::Reply(_) => Self::Commands,
            ToClient::Game(_) => Self::Game,
            ToClient::Goodbye(_) | ToClient::Admitted(..) | ToClient::PoseStream { .. } => {
                Self::Control
            }
        }
    }

    /// Whether it must stay queued when a backlog is dropped, because a snapshot cannot replace it.
    pub(crate) fn must_be_delivered(self) -> bool {
        matches!(self, Self::Meshes | Self::Commands | Self::Game | Self::Control)
    }
}

/// Messages and bytes, by kind.
#[derive(Clone, Default)]
pub(crate) struct TrafficCounter([[u64; 2]; NAMES.len()]);

impl TrafficCounter {
    pub(crate) fn count(&mut self, kind: Kind, bytes: usize) {
        let [messages, total] = &mut self.0[kind as usize];
        (*messages, *total) = (*messages + 1, *total + bytes as u64);
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Traffic> + use<> {
        NAMES.into_iter().zip(self.0).map(|(kind, [messages, bytes])| Traffic {
            kind,
            messages,
            bytes,
        })
    }

    /// A line for each kind that has been used.
    pub(crate) fn records(&self, seconds: f64) -> impl Iterator<Item = Record> {
        self.rows().filter(|row| row.messages > 0).map(move |Traffic { kind, messages, bytes }| {
            let record = Record::new(seconds, "traffic")
                .with("kind", kind)
                .with("messages", messages)
                .with("bytes", bytes);
            record.saying(format!("  {kind:9}{bytes:>11} bytes in {messages}"))
        })
    }
}
