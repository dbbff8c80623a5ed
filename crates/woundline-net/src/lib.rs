//! Keeps clients in step with a server's [`World`](woundline::World). The server decides every
//! wound, death and tile change; clients fly the shards themselves.
//!
//! [`Server`] and [`Client`] have no socket, clock or thread. The game gives them bytes and the
//! time, and carries the bytes that they give back over any reliable, ordered channel, in pieces
//! of any size. Poses can also go as [datagrams](Server::use_datagrams). `woundline-quic` is one
//! such transport.
//!
//! ```
#![doc = include_str!("../examples/replicate.rs")]
//! ```

mod client;
mod id;
mod interest;
mod options;
mod pose;
mod protocol;
mod report;
mod server;
mod state;
mod view;

pub use client::{Answer, Client, ClientCounts, ClientEvent};
pub use id::ClientId;
pub use interest::Interest;
pub use options::{ClientOptions, Mode, ServerOptions};
pub use protocol::{MAX_INPUT_BYTES, PROTOCOL_VERSION, traffic::Traffic};
pub use server::{Credentials, Files, Server, ServerEvent};
pub use view::{BodyView, PartView};
pub use woundline::console::Role;
