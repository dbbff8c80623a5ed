//! What a world writes down for its server to pass on to clients.

use serde::{Deserialize, Serialize};
use woundline_ballistics::{Change, Weapon};
use woundline_core::{Name, point::Point};

use crate::event::EventKind;

/// What has happened in a world since its server last read it. It changes no result.
pub struct Journal {
    pub(crate) entries: Vec<Entry>,
    /// Whether clients are sent each shard and tile, or derive them from the inputs.
    pub(crate) explicit: bool,
}

/// One thing that a server must pass on.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a boxed event would allocate")]
pub enum Entry {
    /// A step, or a change to the terrain or the shards.
    Change(Change),
    /// A cosmetic call.
    Cosmetic(Cosmetic),
    /// The map has these named places.
    Places(Places),
    /// An event that a client cannot derive.
    Event(EventKind),
    /// The state was loaded or restored, so every client needs a snapshot.
    Replaced,
}

/// A map's named places.
pub type Places = Vec<(Name, [f32; 2])>;

/// A call that changes only particles, with its arguments.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Cosmetic {
    /// `World::muzzle_blast`.
    Muzzle(Weapon, Point, Point),
    /// `World::play_effect`.
    Effect(Name, Point, Point),
    /// `World::set_wind`.
    Wind(Point),
}
