//! Carries [`woundline_net`] over QUIC. A server makes its own certificate, and clients pin its
//! [`Fingerprint`], so no authority is needed and nothing is sent to an impostor.
//!
//! A [`Listener`] and a [`Connection`] each start one thread for their socket. The game's side of
//! them never blocks: call `exchange` before and after each `update`.
//!
//! ```
#![doc = include_str!("../examples/loopback.rs")]
//! ```

mod connection;
mod identity;
mod listener;
mod pinning;
mod pipe;
mod socket;

pub use connection::Connection;
pub use identity::{Fingerprint, Identity};
pub use listener::Listener;
