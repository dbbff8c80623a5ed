//! Names every public item that `bevy_woundline` had in release 1. If this stops compiling, so does
//! somebody's game: mend the library, and never this file.

#![allow(clippy::type_complexity, reason = "it spells out signatures")]

#[macro_use]
#[path = "../../../crates/woundline/tests/release_1_api/macros.rs"]
mod macros;

#[cfg(feature = "draw")]
mod draw {
    use bevy_woundline::DrawPlugin;

    use super::*;

    fields! { DrawPlugin { flying_z: f32, terrain_z: Option<f32>; .. } }
    implements! { DrawPlugin: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default }
    implements! { DrawPlugin: Resource + Component + Plugin }
}
