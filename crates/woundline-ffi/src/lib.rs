//! Woundline as a C library. `include/woundline.h` is generated from this crate, and is its API;
//! nothing here is for Rust programs.
//!
//! # Safety
//!
//! Every function has one contract, which the header states: each pointer is null, or is valid for
//! what its type and any length beside it say. Functions only wrap their pointers in the types of
//! `boundary`, whose making is the one `unsafe` step, and the rest is safe code.

#![expect(unsafe_code, reason = "this is the C boundary")]
#![expect(
    clippy::missing_safety_doc,
    reason = "one contract covers all, and would fill the header"
)]

pub mod bodies;
pub mod body_views;
mod boundary;
pub mod care;
pub mod console;
pub mod context;
pub mod events;
pub mod explosions;
mod handle;
pub mod net;
pub mod saves;
pub mod shapes;
pub mod terrain;
pub mod types;
pub mod views;
pub mod world;
