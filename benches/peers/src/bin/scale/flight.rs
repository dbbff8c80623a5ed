//! Shards alone in the arena. Each result is in nanoseconds a shard a tick.

use std::{thread, time::Instant};

use peers::{
    arena::{Arena, Engine, TICKS},
    ours::{BareLoop, Woundline},
};
use woundline::{Attack, Geometry, Result, ShapeDef, ShardDef};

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

/// Among 100 groups of shapes that no shard can hit, and that move in each tick. Each is a capsule
/// from a platform to `offset` from there, with a disc at either end.
pub fn among_shapes(arena: &Arena, offset: [f32; 2]) -> Result<f64> {
    let mut engine = Woundline::new(arena, None)?;
    let mut shapes = Vec::new();
    for (group, block) in (0..100).zip(arena.blocks.iter().skip(4).step_by(2)) {
        let from = block.centre();
        let to = [from[0] + offset[0], from[1] + offset[1]];
        let discs = [from, to].map(|centre| Geometry::Circle { centre, radius: 1.0 });
        for geometry in discs.into_iter().chain([Geometry::Capsule { from, to, radius: 0.5 }]) {
            let def = ShapeDef::new(geometry).group(group).mask(0);
            shapes.push((engine.0.add_shape(def)?, geometry));
        }
    }
    let (start, mut flown) = (Instant::now(), 0);
    for tick in 0..TICKS {
        for (shape, geometry) in &shapes {
            engine.0.move_shape(*shape, geometry.transformed(1.0, [tick as f32 * 0.05, 0.0]))?;
        }
        flown += u64::from(engine.step());
    }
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
