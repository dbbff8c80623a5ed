//! Shards in an arena of rock, beside what a game would do without us: one Box2D ray for each
//! shard in each tick.

use std::time::{Duration, Instant};

use peers::{
    arena::{Arena, Engine, TICK_S, TICKS},
    box2d::Box2d,
    ours::Woundline,
};
use woundline::{Result, Settings, ShardState};

/// Each time is in nanoseconds for a flying shard and a tick.
#[derive(Clone, Copy)]
pub struct Cost {
    pub step_ns: f64,
    pub box2d_ns: f64,
}

/// The rays are those of the same shards in the same ticks. Each side runs all its ticks in one go,
/// so that neither empties the other's caches.
pub fn run(arena: &Arena, settings: &Settings) -> Result<Cost> {
    let mut box2d = Box2d::new(&Arena::new(0));
    // A step builds its tree.
    box2d.step();
    let mut engine = Woundline::with(arena, settings.clone(), "rock")?;
    let (mut casting, mut cast) = (Duration::ZERO, 0);
    for _ in 0..TICKS {
        let flying = engine.0.shards().filter(|shard| shard.state == ShardState::Flying);
        let rays =
            Vec::from_iter(flying.map(|each| [each.position, each.velocity.map(|v| v * TICK_S)]));
        let start = Instant::now();
        box2d.cast_rays(&rays);
        casting += start.elapsed();
        cast += rays.len() as u64;
        engine.step();
    }

    let mut engine = Woundline::with(arena, settings.clone(), "rock")?;
    let start = Instant::now();
    let flown: u64 = (0..TICKS).map(|_| u64::from(engine.step())).sum();
    let stepping = start.elapsed();
    assert_eq!(flown, cast, "both must have had the same work");
    let [step_ns, box2d_ns] = [stepping, casting].map(|time| time.as_nanos() as f64 / flown as f64);
    Ok(Cost { step_ns, box2d_ns })
}
