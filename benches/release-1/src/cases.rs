//! The scenes, written with release 1's API.

use std::{hint::black_box, time::Instant};

use super::library::{
    BodyDef, Creature, EventKind, Explosion, ParticlePool, Settings, TileRect, World,
};
use crate::Timed;

const GROUND: u32 = 32;

/// Nanoseconds for each particle, all of which are alive.
pub fn particles(count: u32) -> Timed {
    let mut world = World::new(&Settings::from_toml(format!(
        "particles = {{ lit_capacity = {count}, glowing_capacity = 0, spark_capacity = 0 }}
         particle_effects.cloud = {{ count = [{count}, {count}], mix = {{ cloud = 1 }} }}
         [emitters.cloud]
         pool = 'lit'
         scatter = 50
         speed = [1, 20]
         life_s = [3, 4]
         size = [0.5, 1]
         colour = [90, 90, 90, 200]"
    ))?)?;
    world.play_effect("cloud", [128.0, 64.0], [0.0; 2])?;
    (0..30).for_each(|_| world.step());
    let (mut buffer, frames) = (Vec::new(), 5_000_000 / count);
    assert_eq!(world.particle_instances(ParticlePool::Lit, &mut buffer).len(), count as usize);
    let start = Instant::now();
    (0..frames)
        .for_each(|_| _ = black_box(world.particle_instances(ParticlePool::Lit, &mut buffer)));
    Ok(start.elapsed().as_nanos() as f64 / f64::from(frames * count))
}

/// Milliseconds. People stand 4 tiles apart on rock, with a charge between every tenth pair. The
/// rules are the default ones, with particles.
pub fn dynamites() -> Timed {
    let settings = Settings::from_toml("bodies.wound_capacity = 65536")?.with_map_size(4096, 128);
    let (mut world, human) = (World::new(&settings)?, Creature::preset("human")?);
    world.fill(TileRect::between([0, 0], [4095, GROUND - 1]), "rock")?;
    for number in 0..1000 {
        world.spawn(&human, [50.0 + number as f32 * 4.0, GROUND as f32], BodyDef::new())?;
    }
    world.step();
    // The first round is a warm-up: it touches the pools' pages, as a running game already has.
    let before = world.snapshot()?;
    blast(&mut world)?;
    world.restore(&before)?;
    world.clear_particles();
    world.step();
    world.clear_events();
    blast(&mut world)
}

/// The first tick includes the calls that set the charges off.
fn blast(world: &mut World) -> Timed {
    let (mut worst_ms, mut hits) = (0.0, 0);
    for tick in 0..120 {
        let start = Instant::now();
        for number in (0..100).take_while(|_| tick == 0) {
            let origin = [68.0 + number as f32 * 40.0, GROUND as f32 + 0.5];
            world.explode(Explosion::new("dynamite", origin))?;
        }
        world.step();
        let ms = start.elapsed().as_secs_f64() * 1e3;
        if ms > worst_ms {
            worst_ms = ms;
        }
        hits += world.events().iter().filter(|it| matches!(it.kind, EventKind::Hit { .. })).count();
        world.clear_events();
    }
    assert!(hits > 5000, "most of the people must be in range");
    Ok(worst_ms)
}
