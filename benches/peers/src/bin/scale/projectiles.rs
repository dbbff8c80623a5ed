//! Projectiles over the arena, beside one Box2D ray for each.

use std::time::{Duration, Instant};

use peers::{
    arena::{Arena, Engine, HEIGHT, TICK_S, TICKS, WIDTH},
    box2d::Box2d,
};
use woundline::{ProjectileDef, Result, Settings, TileRect, World};

const IN_FLIGHT: u32 = 10_000;

/// Each time is in nanoseconds for a projectile and a tick.
pub struct Cost {
    pub step_ns: f64,
    pub firing_ns: f64,
    pub box2d_ns: f64,
    /// The share of the rays that met a wall.
    pub hit_share: f64,
}

/// Before each tick, the five cartridges are fired in turn from where the arena's shards start,
/// until 10,000 projectiles fly.
pub fn run(arena: &Arena, particles: bool) -> Result<Cost> {
    let settings = Settings::default().with_map_size(WIDTH, HEIGHT);
    let mut world = World::new(&if particles { settings } else { settings.without_particles() })?;
    for block in &arena.blocks {
        let ([x, y], [width, height]) = (block.corner, block.size);
        world.fill(TileRect { x, y, width, height }, "bedrock")?;
    }
    let mut box2d = Box2d::new(&Arena::new(0));
    // A step builds its tree.
    box2d.step();

    let cartridges = Vec::from_iter(world.settings().cartridges().copied());
    let shots = arena.shards.iter().zip(cartridges.iter().cycle());
    let shots = Vec::from_iter(
        shots.map(|(from, name)| ProjectileDef::new(name, from.position, from.velocity)),
    );
    let mut shots = shots.iter().cycle();
    let (mut times, mut flown, mut hits) = ([Duration::ZERO; 3], 0, 0);
    for _ in 0..TICKS {
        let start = Instant::now();
        while world.projectile_counts().flying < IN_FLIGHT {
            world.fire(*shots.next().expect("it cycles"))?;
        }
        times[1] += start.elapsed();
        let rays =
            world.projectiles().map(|each| [each.position, each.velocity.map(|v| v * TICK_S)]);
        let rays = Vec::from_iter(rays);

        let start = Instant::now();
        world.step();
        world.clear_events();
        times[0] += start.elapsed();

        let start = Instant::now();
        hits += box2d.cast_rays(&rays);
        times[2] += start.elapsed();
        flown += rays.len();
    }
    let [step_ns, firing_ns, box2d_ns] = times.map(|time| time.as_nanos() as f64 / flown as f64);
    Ok(Cost { step_ns, firing_ns, box2d_ns, hit_share: hits as f64 / flown as f64 })
}
