//! What the `woundline` command and the sandbox share. [`files`] reads and writes the user's files,
//! [`play`] holds the rules of the small game that both programs host, and [`xray`] lays out a
//! picture that both draw. None uses another.
//! This crate is internal, and any release may change it.

#![expect(missing_docs, reason = "its items are public only so that two programs can share them")]

pub mod diagnostic;
pub mod files;
pub mod flags;
pub mod output;
pub mod play;
pub mod secrets;
pub mod xray;
