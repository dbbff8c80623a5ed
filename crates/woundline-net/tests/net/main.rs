//! Replication over a seeded, simulated network.

#[path = "../../examples/bandwidth/baseline.rs"]
#[expect(dead_code, reason = "the example prints the rest")]
mod baseline;
#[path = "../../examples/bandwidth/lossy.rs"]
#[expect(dead_code, reason = "the example prints the rest")]
mod lossy;
#[path = "../sim/mod.rs"]
mod sim;

mod agreement;
mod bodies;
mod commands;
mod convergence;
mod cost;
mod display;
mod figures;
mod firefight;
mod gun_bytes;
mod guns;
mod hostile;
mod hostile_guns;
mod pressure;
mod repair;
mod space;
mod tracks;
