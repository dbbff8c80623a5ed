//! Bodies, wounds and 3D flight on a pool of threads. Each result is in milliseconds.

use std::time::{Duration, Instant};

use woundline::{
    Attack, BodyDef, Creature, Explosion, Mesh, Result, Settings, ShardDef, TileRect, VoxelGrid,
    World,
};

use crate::recording::stab;

const PEOPLE: u32 = 10_000;
const ON_A_FLOOR: u32 = 1000;

fn home(number: u32) -> [f32; 2] {
    [(10 + number % ON_A_FLOOR * 4) as f32, (1 + number / ON_A_FLOOR * 8) as f32]
}

fn crowd(threads: u32, is_stabbed: bool) -> Result<World> {
    let pools = "hits.shape_capacity = 100000
        bodies = { capacity = 10000, part_capacity = 160000, wound_capacity = 400000 }";
    let settings = Settings::from_toml(pools)?.with_map_size(4096, 80).without_particles();
    let (mut world, human) = (World::new(&settings)?, Creature::preset("human")?);
    world.set_threads(threads)?;
    for y in (0..80).step_by(8) {
        world.fill(TileRect::between([0, y], [4095, y]), "bedrock")?;
    }
    for number in 0..PEOPLE {
        let body = world.spawn(&human, home(number), BodyDef::new())?;
        is_stabbed.then(|| stab(&mut world, body)).transpose()?;
    }
    (0..60).for_each(|_| world.step());
    world.clear_events();
    Ok(world)
}

fn ms_for(ticks: u32, world: &mut World) -> f64 {
    let start = Instant::now();
    for _ in 0..ticks {
        world.step();
        world.clear_events();
    }
    start.elapsed().as_secs_f64() * 1e3
}

/// Ten seconds of 10,000 bleeding humans.
pub fn bodies(threads: u32) -> Result<f64> {
    Ok(ms_for(600, &mut crowd(threads, true)?))
}

/// The `finish_step` of five ticks, in each of which a shard hits 2,000 of them.
pub fn wounds(threads: u32) -> Result<f64> {
    let (mut world, mut time) = (crowd(threads, false)?, Duration::ZERO);
    for tick in 0..5 {
        let at_chest = |[x, y]: [f32; 2]| ShardDef::new("medium", [x - 1.0, y + 2.6], [80.0, 0.0]);
        let shards = Vec::from_iter((tick..PEOPLE).step_by(5).map(home).map(at_chest));
        world.add_shards(&shards, Attack::default())?;
        world.begin_step()?;
        assert_eq!(world.pending_hits().len(), shards.len(), "every shard must hit");
        let start = Instant::now();
        world.finish_step()?;
        time += start.elapsed();
        world.clear_events();
    }
    Ok(time.as_secs_f64() * 1e3)
}

/// The first second of 20 grenades that burst 20 m above the ground.
pub fn fragments(threads: u32) -> Result<f64> {
    let mut world = World::new(&Settings::default().without_particles())?;
    world.set_threads(threads)?;
    world.new_level(VoxelGrid::default())?;
    let corners = [[-5e2, 0.0, -5e2], [-5e2, 0.0, 5e2], [5e2, 0.0, 5e2], [5e2, 0.0, -5e2]];
    world.add_mesh(&Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]], "dirt")?)?;
    for number in 0..20 {
        world.explode(Explosion::new_3d("grenade", [number as f32 * 5.0, 20.0, 0.0]))?;
    }
    Ok(ms_for(60, &mut world))
}
