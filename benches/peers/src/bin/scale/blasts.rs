//! Mines on flat ground, under the default rules and with particles.

use std::time::Instant;

use peers::arena::TICKS;
use woundline::{Explosion, Result, Settings, TileRect, World};

const GROUND: u32 = 32;
/// In tiles, between mines.
const SPACING: u32 = 4;

/// The first tick includes the calls that set the mines off.
pub struct Cost {
    pub worst_ms: f64,
    pub total_ms: f64,
}

pub fn run([width, height]: [u32; 2], mines: u32) -> Result<Cost> {
    let settings = Settings::default().with_map_size(width, height).with_shard_capacity(200_000);
    let mut world = World::new(&settings)?;
    // The first round is a warm-up: it touches the pools' pages, as a running game already has.
    blast(&mut world, width, mines)?;
    blast(&mut world, width, mines)
}

fn blast(world: &mut World, width: u32, mines: u32) -> Result<Cost> {
    world.clear_shards()?;
    world.clear_particles();
    let [left, right] = [-1, 1].map(|side| {
        let reach = (mines * SPACING / 2 + 256) as i32;
        (width as i32 / 2 + side * reach).clamp(0, width as i32 - 1) as u32
    });
    world.fill(TileRect::between([left, 0], [right, GROUND - 1]), "rock")?;
    let first = (width - mines * SPACING) / 2;
    let mut cost = Cost { worst_ms: 0.0, total_ms: 0.0 };
    for tick in 0..TICKS {
        let start = Instant::now();
        for mine in (0..mines).take_while(|_| tick == 0) {
            let origin = [(first + mine * SPACING) as f32 + 0.5, GROUND as f32 + 0.5];
            world.explode(Explosion::new("mine", origin))?;
        }
        world.step();
        world.clear_events();
        let ms = start.elapsed().as_secs_f64() * 1e3;
        cost.total_ms += ms;
        if ms > cost.worst_ms {
            cost.worst_ms = ms;
        }
    }
    assert_eq!(world.shard_counts().refused, 0, "every mine must have thrown all its shards");
    Ok(cost)
}
