//! The ballistics crate on its own, through its inputs and views.

mod determinism;
mod explosions;
mod hits;
mod life;
mod properties;
mod range;
mod shots;
mod terrain;
mod tile_rules;
