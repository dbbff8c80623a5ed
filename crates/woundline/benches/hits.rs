//! The cost of a hit and of moving a body, beside a loop that only reads and writes memory.

use std::{hint::black_box, time::Instant};

use woundline::{Attack, BodyDef, BodyId, Creature, Result, Settings, ShardDef, World};

const BODIES: u16 = 200;
const ROUNDS: usize = 41;

/// Hits on each body in a round, one to a tick. Later ones meet the wounds of earlier ones.
const HITS: u16 = 10;

fn feet(index: u16) -> [f32; 2] {
    [4.0 + f32::from(index % 50) * 5.0, 4.0 + f32::from(index / 50) * 8.0]
}

fn crowd(settings: &Settings, human: &Creature) -> Result<(World, Vec<BodyId>)> {
    let mut world = World::new(settings)?;
    let bodies = (0..BODIES).map(|index| world.spawn(human, feet(index), BodyDef::new()));
    let bodies = bodies.collect::<Result<_>>()?;
    world.step();
    Ok((world, bodies))
}

fn nanoseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_nanos() as f64
}

/// The time of `finish_step` for each shard that has hit: all that follows from the contact.
fn hit(world: &mut World) -> Result<f64> {
    let (mut total, mut hits) = (0.0, 0);
    for round in 0..HITS {
        let shards = (0..BODIES).map(|index| {
            let ([x, y], height) = (feet(index), f32::from((round * 7 + index * 3) % 37) / 10.0);
            ShardDef::new("medium", [x + 1.0, y + 0.2 + height], [-60.0, 0.0])
        });
        world.add_shards(&Vec::from_iter(shards), Attack::by(1))?;
        world.begin_step()?;
        hits += world.pending_hits().len();
        total += nanoseconds(|| world.finish_step().expect("the step has begun"));
        world.clear_events();
    }
    assert!(hits > usize::from(BODIES * HITS) * 9 / 10, "only {hits} shards hit");
    Ok(total / hits as f64)
}

/// The time of `move_body`, with its share of a step in which no shard flies.
fn walk(world: &mut World, bodies: &[BodyId]) -> f64 {
    let total = nanoseconds(|| {
        for tick in 0..20_u8 {
            for (index, body) in (0..).zip(bodies) {
                let [x, y] = feet(index);
                world.move_body(*body, [x + f32::from(tick) * 0.05, y]).expect("the body exists");
            }
            world.step();
        }
    });
    total / 20.0 / f64::from(BODIES)
}

fn main() -> Result<()> {
    let settings =
        Settings::from_toml("classes.medium = { gravity = 0, drag = 0 }")?.without_particles();
    let human = Creature::preset("human")?;
    let (mut world, bodies) = crowd(&settings, &human)?;
    let unhurt = world.snapshot()?;
    let mut memory = vec![[1_u64; 128]; 100_000];
    let mut times = [(); 3].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        let pass =
            || black_box(&mut memory).as_flattened_mut().iter_mut().for_each(|word| *word += 1);
        times[0].push(nanoseconds(pass) / 1e5);
        times[1].push(hit(&mut world)?);
        world.restore(&unhurt)?;
        times[2].push(walk(&mut world, &bodies));
        world.restore(&unhurt)?;
    }
    let times = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    println!("{:<26}{:>10}{:>14}", "", "ns", "to the loop");
    for (name, ns) in
        ["1 KiB read and written", "a shard's hit", "moving a body"].into_iter().zip(times)
    {
        println!("{name:<26}{ns:>10.1}{:>14.2}", ns / times[0]);
    }
    Ok(())
}
