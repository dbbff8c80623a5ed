//! What Woundline's crates share: deterministic maths and random numbers, ids, errors, and the
//! reading of users' files.
//!
//! This crate is internal. It is pinned exactly and may change in any release. Depend on
//! `woundline` or `woundline-body`, which re-export the types that are meant for you.

pub mod arena;
pub mod armour;
pub mod check;
pub mod checksum;
pub mod clock;
pub mod codec;
pub mod config;
pub mod container;
pub mod describe;
pub mod digest;
pub mod encoding;
pub mod error;
pub mod format;
pub mod math;
pub mod memory;
pub mod name;
pub mod penetration;
pub mod point;
pub mod random;
pub mod rotation;
mod scalars;
pub mod solid;
pub mod source;
pub mod text;
pub mod through;
pub mod workers;

pub use error::{Error, ErrorKind, Result};
pub use name::Name;
