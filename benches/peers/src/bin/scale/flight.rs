//! Shards alone in the arena. Each result is in nanoseconds a shard a tick.

use std::{thread, time::Instant};

use peers::{
    arena::{Arena, Engine, TICKS},
    ours::{BareLoop, Woundline},
};
use woundline::{Attack, Result, ShardDef};

fn run(engine: &mut impl Engine) -> u64 {
    (0..TICKS).map(|_| u64::from(engine.step())).sum()
}

pub fn flying(arena: &Arena, threads: u32) -> Result<f64> {
    let mut engine = Woundline::new(arena, None)?;
    engine.0.set_threads(threads)?;
    let start = Instant::now();
    let flown = run(&mut engine);
    Ok(start.elapsed().as_nanos() as f64 / flown as f64)
}

/// Each thread has an `arena` of its own and never waits for another, which is the best case.
pub fn bare(arena: &Arena, threads: usize) -> f64 {
    let mut loops = Vec::from_iter((0..threads).map(|_| BareLoop::new(arena)));
    let start = Instant::now();
    thread::scope(|scope| loops.iter_mut().for_each(|each| _ = scope.spawn(|| run(each))));
    start.elapsed().as_nanos() as f64 / (threads * arena.shards.len()) as f64 / f64::from(TICKS)
}

/// The arena's shards, dropped onto its floor.
pub fn resting(arena: &Arena) -> Result<f64> {
    let mut engine = Woundline::new(arena, None)?;
    let heavy = |x: f32| ShardDef::new("heavy", [x, 1.01], [0.0, -1.0]);
    engine.0.clear_shards()?;
    let shards = Vec::from_iter(arena.shards.iter().map(|shard| heavy(shard.position[0])));
    engine.0.add_shards(&shards, Attack::default())?;
    run(&mut engine);
    let resting = engine.0.shard_counts().debris;
    let start = Instant::now();
    let flown = run(&mut engine);
    let time = start.elapsed();
    assert_eq!((flown, resting, engine.0.shard_counts().debris), (0, shards.len() as u32, resting));
    Ok(time.as_nanos() as f64 / f64::from(resting) / f64::from(TICKS))
}
