//! The opaque objects that C holds pointers to.

pub mod context;
pub(crate) mod host;
pub mod owners;
pub(crate) mod simulation;
pub(crate) mod tracers;
