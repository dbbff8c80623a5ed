//! The server's replies to a player.

use serde::{Deserialize, Serialize};
use woundline::Name;

use super::{cover::CoverShape, lobby_command::Report};

/// What the server sends to one player, as JSON.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ServerMessage {
    /// The client has been given the creature with this name.
    Body(Name),
    /// The input was carried out. Each input is answered with this or with `Refused`.
    Done,
    Refused(String),
    /// All the cover shapes, for a client that has just joined, and whenever one changes.
    Cover(Vec<CoverShape>),
    /// The answer to a command of the lobby's, in place of `Done` or `Refused`.
    Report(Result<Report, String>),
}
