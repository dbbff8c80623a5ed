//! Crossing between JavaScript's values and Rust's.

mod error;
mod ids;
pub(crate) mod read;
pub(crate) mod types;
mod write;

pub(crate) use error::{Result, bad};
pub(crate) use ids::Id;
pub(crate) use write::{ToJs, Typed, object, put, snake_case};
