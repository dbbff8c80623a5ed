//! Runs with and without a recording.

use std::time::Instant;

use woundline::{
    BodyDef, BodyId, Creature, DamageType, Explosion, Harm, Layer, Result, Settings, Source,
    TileRect, World,
};

/// Two minutes, so that the run includes keyframes.
const TICKS: u32 = 7200;

/// The calls that fill a world.
pub type Scene = fn(&mut World) -> Result<()>;

pub struct Cost {
    /// Filling the world, the ticks, and finishing the file.
    pub whole_ms: f64,
    /// The mean of the ticks alone.
    pub tick_us: f64,
}

/// Gives a human three wounds, which bleed for minutes.
pub fn stab(world: &mut World, body: BodyId) -> Result<()> {
    let stab = [Harm::new(Layer::Muscle, DamageType::Puncture, 30.0)];
    for part in ["arm_left", "leg_right", "torso"] {
        world.hurt(world.bodies()?.find_part(body, part)?, &stab, Source::default())?;
    }
    Ok(())
}

/// 1,000 humans who have been stabbed.
pub fn bleeding(world: &mut World) -> Result<()> {
    let human = Creature::preset("human")?;
    for number in 0..1000 {
        let body = world.spawn(&human, [10.0 + number as f32 * 4.0, 8.0], BodyDef::new())?;
        stab(world, body)?;
        world.clear_events();
    }
    Ok(())
}

/// Mines go off, one in each tick, until 60,000 shards lie on the floor.
pub fn littered(world: &mut World) -> Result<()> {
    for tick in 0..2400 {
        if tick < 1700 {
            world.explode(Explosion::new("mine", [(100 + tick * 37 % 3900) as f32, 9.0]))?;
        }
        world.step();
        world.clear_events();
    }
    let counts = world.shard_counts();
    assert!(counts.debris + counts.stuck > 55_000, "the pool must be full of resting shards");
    Ok(())
}

pub fn run(scene: Scene, records: bool) -> Result<Cost> {
    let settings = Settings::default().with_map_size(4096, 64).with_shard_capacity(60_000);
    let mut world = World::new(&settings.without_particles())?;
    for floor in [[0, 7], [63, 63]] {
        world.fill(TileRect::between([0, floor[0]], [4095, floor[1]]), "bedrock")?;
    }
    let start = Instant::now();
    if records {
        world.start_recording()?;
    }
    scene(&mut world)?;
    let filled = Instant::now();
    for _ in 0..TICKS {
        world.step();
        world.clear_events();
    }
    let tick_us = filled.elapsed().as_secs_f64() * 1e6 / f64::from(TICKS);
    if records {
        world.finish_recording()?;
    }
    Ok(Cost { whole_ms: start.elapsed().as_secs_f64() * 1e3, tick_us })
}
