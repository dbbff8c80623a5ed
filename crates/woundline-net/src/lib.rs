//! Keeps clients in step with a server's [`World`](woundline::World). The server decides every
//! wound, death and tile change; clients fly the shards themselves.
//!
//! [`Server`] and [`Client`] have no socket, clock or thread. The game gives them bytes and the
//! time, and carries the bytes that they give back over any reliable, ordered channel, in pieces
//! of any size. `woundline-quic` is one such transport.
//!
//! ```
#![doc = include_str!("../examples/replicate.rs")]
//! ```

mod client;
mod edit;
mod frame;
mod options;
mod server;
mod traffic;
mod verdict;
mod view;
mod wire;

pub use client::{Answer, Client, ClientCounts, ClientEvent};
pub use options::{ClientOptions, Mode, ServerOptions};
pub use server::{ClientId, Credentials, Files, Server, ServerEvent};
pub use traffic::Traffic;
pub use view::{BodyView, PartView};
pub use woundline::console::Role;

/// Rises with each release that encodes a message differently. Both ends must have the same.
pub const PROTOCOL_VERSION: u32 = 1;

/// The most bytes in a client's credentials, input or command.
pub const MAX_INPUT_BYTES: usize = 4096;
