//! Creatures, rigs and maps.

use super::{ballistics::Armour, common::Id};
use crate::{Name, format::codes::Geometry};

frozen! {
    /// A creature's own text, and that of its preset unless it is the same.
    struct Creature { name: Name, own: String, base: Option<String>, extends: bool }

    /// Where a part is in a world. `weapon` counts the weapons of the file's own settings, by name.
    struct Placement {
        creature: u32, kind: u32, shape: Option<Id>, pose: Option<Geometry>, anchor: [f32; 2],
        mask: u32, weapon: Option<u8>, falling: Option<f32>,
    }

    /// Where a part is in a saved body.
    struct CarriedPlacement {
        creature: u32, kind: u32, pose: Option<Geometry>, offset: [f32; 2], mask: u32,
        weapon: Option<Name>, armour: Option<Armour>,
    }

    struct Map {
        size: [u32; 2], cells: Vec<u8>, palette: Vec<(String, String)>,
        places: Vec<(Name, [f32; 2])>,
    }
}
