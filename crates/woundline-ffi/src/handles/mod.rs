//! The opaque objects that C holds pointers to.

pub mod context;
pub mod owners;
pub(crate) mod simulation;
pub(crate) mod tracers;
