//! What the `woundline` command and the sandbox share: files, flags, secrets and the rules of play.
//! It is internal, and any release may change it.

#![expect(missing_docs, reason = "its items are public only so that two programs can share them")]

pub mod atomic;
pub mod diagnostic;
pub mod files;
pub mod folder;
pub mod lobby;
pub mod output;
pub mod player;
pub mod secrets;
pub mod setup;
pub mod shipped;
pub mod ticket;
