//! The reference arena, and Woundline in it, for both benchmarks.

pub mod arena;
pub mod ours;
