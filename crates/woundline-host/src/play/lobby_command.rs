//! The commands about a server's players. A client sends one as it sends an input.

use serde::{Deserialize, Serialize};
use woundline::{Error, ErrorKind, Name, Result, console::Record};
use woundline_core::text::printable;

use super::action::words;

/// The name, usage and summary of each.
pub const PLAYERS: [&str; 3] =
    ["players", "players", "lists the players, and the creatures that wait for theirs"];
pub const KICK: [&str; 3] =
    ["kick", "kick NAME [REASON]", "disconnects a player; it needs the `admin` role"];

pub enum LobbyCommand {
    Players,
    Kick { name: Name, reason: String },
}

impl LobbyCommand {
    /// `None` if the line is neither.
    pub fn parse(line: &str) -> Option<Result<Self>> {
        let misused = |usage: &str| Err(Error::new(ErrorKind::Syntax, format!("write `{usage}`")));
        Some(match &Vec::from_iter(words(line).iter().map(String::as_str))[..] {
            ["players"] => Ok(Self::Players),
            ["players", ..] => misused(PLAYERS[1]),
            ["kick"] => misused(KICK[1]),
            ["kick", name, ..] => {
                let reason = Vec::from_iter(line.split_whitespace().skip(2)).join(" ");
                Name::new(name).map(|name| Self::Kick { name, reason })
            }
            _ => return None,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    Players(Vec<PlayerRow>),
    Kicked(Name),
}

#[derive(Serialize, Deserialize)]
pub struct PlayerRow {
    pub(super) body: Name,
    pub(super) alive: bool,
    /// These are `None` for a player who has left.
    pub(super) client: Option<u64>,
    pub(super) role: Option<String>,
    /// Only an administrator is told it.
    pub(super) address: Option<String>,
    /// For a player who has left, how much longer its creature is kept.
    pub(super) kept_s: Option<f64>,
}

impl Report {
    pub fn records(&self, seconds: f64) -> Vec<Record> {
        match self {
            Self::Kicked(name) => {
                let record = Record::new(seconds, "kicked").with("body", name.as_str());
                vec![record.saying(format!("{name} is kicked"))]
            }
            Self::Players(rows) => {
                let present = rows.iter().filter(|row| row.client.is_some()).count();
                let absent = rows.len() - present;
                let lead = Record::new(seconds, "players")
                    .with("connected", present)
                    .with("absent", absent)
                    .saying(format!("players: {present} connected, {absent} absent"));
                [lead].into_iter().chain(rows.iter().map(|row| row.record(seconds))).collect()
            }
        }
    }
}

impl PlayerRow {
    fn record(&self, seconds: f64) -> Record {
        let Self { body, alive, client, role, address, kept_s } = self;
        let facts = [
            Some(String::from(if *alive { "alive" } else { "dead" })),
            role.clone(),
            client.map(|client| format!("client {client}")),
            address.as_ref().map(|address| format!("from {address}")),
            kept_s.map(|kept_s| format!("absent, and kept for {kept_s:.0} s more")),
        ];
        let facts = Vec::from_iter(facts.into_iter().flatten()).join(", ");
        Record::new(seconds, "listed_player")
            .with("body", body.as_str())
            .with("alive", *alive)
            .with("client", *client)
            .with("role", role.clone())
            .with("address", address.clone())
            .with("kept_s", *kept_s)
            .saying(printable(&format!("{body}: {facts}")))
    }
}
