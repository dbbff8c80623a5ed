//! Times Woundline, Box2D and Rapier on the reference arena, in one process and on one thread.

mod rapier;

use std::{alloc::System, time::Instant};

use clap::Parser;
use peers::{
    arena::{Arena, Engine, TICKS},
    box2d::Box2d,
    ours::{BareLoop, Woundline},
};
use serde_json::{Map, Value};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use woundline::{Result, SimdLevel};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// In tiles a second.
const STILL_BELOW: f32 = 0.1;

/// Times Woundline, Box2D and Rapier on the reference arena.
#[derive(Parser)]
struct Options {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// How many shards
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=4_000_000))]
    shards: u32,
    /// How many times each engine runs the arena; its median is reported
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: u32,
}

type Loader = fn(&Arena) -> Result<Box<dyn Engine>>;

/// Each with its key in the JSON.
const ENGINES: [(&str, Loader); 5] = [
    ("woundline", |arena| Ok(Box::new(Woundline::new(arena, None)?))),
    ("box2d", |arena| Ok(Box::new(Box2d::new(arena)))),
    ("rapier", |arena| Ok(Box::new(rapier::Rapier::new(arena)))),
    ("woundline_scalar", |arena| Ok(Box::new(Woundline::new(arena, Some(SimdLevel::Scalar))?))),
    ("bare_loop", |arena| Ok(Box::new(BareLoop::new(arena)))),
];

#[derive(Clone, Copy)]
struct Run {
    ns_per_shard_tick: f64,
    /// Shards that ended inside a wall, or that the engine lost.
    in_wall: usize,
    moving: usize,
}

fn run(arena: &Arena, mut engine: Box<dyn Engine>) -> Run {
    let start = Instant::now();
    let flown: u64 = (0..TICKS).map(|_| u64::from(engine.step())).sum();
    let ns_per_shard_tick = start.elapsed().as_nanos() as f64 / flown as f64;
    let shards = engine.shards();
    let sound = shards.iter().filter(|shard| !arena.is_in_wall(shard.position)).count();
    let moving = shards
        .iter()
        .filter(|shard| libm::hypotf(shard.velocity[0], shard.velocity[1]) >= STILL_BELOW)
        .count();
    Run { ns_per_shard_tick, in_wall: arena.shards.len() - sound, moving }
}

/// The heap that a world holds after the run, beyond what one without shards holds.
fn bytes_per_shard(arena: &Arena) -> Result<f64> {
    let held = |arena: &Arena| -> Result<f64> {
        let region = Region::new(ALLOCATOR);
        let mut engine = Woundline::new(arena, None)?;
        (0..TICKS).for_each(|_| _ = engine.step());
        let change = region.change();
        Ok(change.bytes_allocated as f64 - change.bytes_deallocated as f64)
    };
    Ok((held(arena)? - held(&Arena::new(0))?) / arena.shards.len() as f64)
}

fn main() -> Result<()> {
    let options = Options::parse();
    let arena = Arena::new(options.shards);
    // Taking turns spreads any drift in the machine's speed over all engines.
    let mut runs = ENGINES.map(|_| Vec::new());
    for _ in 0..options.rounds {
        for ((_, load), runs) in ENGINES.iter().zip(&mut runs) {
            runs.push(run(&arena, load(&arena)?));
        }
    }
    let medians = runs.map(|mut runs| {
        runs.sort_by(|a, b| a.ns_per_shard_tick.total_cmp(&b.ns_per_shard_tick));
        runs[runs.len() / 2]
    });
    let rows = ENGINES
        .iter()
        .zip(medians)
        .map(|((name, _), run)| (name, run, run.ns_per_shard_tick / medians[0].ns_per_shard_tick));
    let (bytes, simd) =
        (bytes_per_shard(&arena)?, Woundline::new(&arena, None)?.0.simd_level().name());

    if options.json {
        let mut object = Map::new();
        let mut put = |key: &str, value: Value| object.insert(key.to_owned(), value);
        put("shards", options.shards.into());
        put("simd", simd.into());
        put("bytes_per_shard", bytes.into());
        for (name, run, ratio) in rows {
            put(&format!("{name}_ns"), run.ns_per_shard_tick.into());
            put(&format!("{name}_ratio"), ratio.into());
            put(&format!("{name}_in_wall"), run.in_wall.into());
            put(&format!("{name}_moving"), run.moving.into());
        }
        println!("{}", Value::from(object));
    } else {
        println!(
            "{} shards, {TICKS} ticks, one thread, {simd}, median of {} rounds\n",
            options.shards, options.rounds
        );
        println!(
            "{:<18}{:>18}{:>14}{:>11}{:>14}",
            "", "ns a shard a tick", "x Woundline", "in a wall", "still moving"
        );
        for (name, run, ratio) in rows {
            println!(
                "{name:<18}{:>18.2}{ratio:>14.1}{:>11}{:>14}",
                run.ns_per_shard_tick, run.in_wall, run.moving
            );
        }
        println!("\nWoundline holds {bytes:.1} bytes a shard.");
    }
    Ok(())
}
