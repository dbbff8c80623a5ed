//! Woundline as a C library. `include/woundline.h` is generated from this crate, and is its API;
//! nothing here is for Rust programs.
//!
//! Each folder imports only from those before it: `boundary`, `types`, `handles`, `calls`.
//!
//! # Safety
//!
//! Every function has one contract, which the header states: each pointer is null, or is valid for
//! what its type and any length beside it say. The only `unsafe` step in a function is to hand
//! its pointers to `boundary` or `handles`, which check them. The rest is safe code.

#![expect(unsafe_code, reason = "this is the C boundary")]
#![expect(
    clippy::missing_safety_doc,
    reason = "one contract covers all, and would fill the header"
)]

pub mod boundary;
pub mod calls;
pub mod handles;
pub mod types;
