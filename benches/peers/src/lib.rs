//! The reference arena, and Woundline and Box2D in it, for both benchmarks.

pub mod arena;
pub mod box2d;
pub mod ours;
