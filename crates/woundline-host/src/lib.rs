//! What the `woundline` command and the sandbox share. [`files`] reads and writes the user's files,
//! and [`play`] holds the rules of the small game that both programs host. Neither uses the other.
//! This crate is internal, and any release may change it.

#![expect(missing_docs, reason = "its items are public only so that two programs can share them")]

pub mod diagnostic;
pub mod files;
pub mod flags;
pub mod output;
pub mod play;
pub mod secrets;
