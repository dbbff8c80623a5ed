//! Wound tracks: where a blow goes decides what it does.
//!
//! `aim` finds the line, `trace` follows it without changing anything, and `land` deals what
//! that found.

pub(crate) mod aim;
pub(crate) mod armour;
mod energy;
pub(crate) mod land;
pub(crate) mod passage;
pub(crate) mod posing;
mod record;
pub(crate) mod trace;
