//! Replication over a seeded, simulated network.

#[path = "../../examples/bandwidth/baseline.rs"]
#[expect(dead_code, reason = "the example prints the rest")]
mod baseline;
#[path = "../../examples/bandwidth/lossy.rs"]
#[expect(dead_code, reason = "the example prints the rest")]
mod lossy;
#[path = "../../examples/bandwidth/onlooker.rs"]
mod onlooker;
#[path = "../../examples/bandwidth/scenes.rs"]
#[expect(dead_code, reason = "the example runs the rest")]
mod scenes;
#[path = "../../examples/bandwidth/server_cost.rs"]
#[expect(dead_code, reason = "the example prints the rest")]
mod server_cost;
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
mod interest;
mod lag;
mod poses;
mod pressure;
mod repair;
mod space;
mod tracks;
