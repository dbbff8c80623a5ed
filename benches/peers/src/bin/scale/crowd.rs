//! The arena with people pacing on its platforms.

use std::time::{Duration, Instant};

use peers::{
    arena::{Arena, TICKS},
    ours::Woundline,
};
use woundline::{BodyDef, BodyEvent, BodyId, Creature, EventKind, Result, World};

const PEOPLE: usize = 200;

#[derive(Default)]
pub struct Tally {
    /// This and `moving_ns` are for one shard and one tick.
    pub step_ns: f64,
    pub moving_ns: f64,
    pub hits: usize,
    pub deaths: u32,
}

/// If `wound` is false, every hit is dropped before `finish_step`. Dropping them is not timed.
pub fn run(arena: &Arena, wound: bool) -> Result<Tally> {
    let (Woundline(mut world), human) = (Woundline::new(arena, None)?, Creature::preset("human")?);
    let platforms = arena.blocks.iter().filter(|block| block.size == [8, 2]).take(PEOPLE);
    let homes = Vec::from_iter(platforms.map(|block| [block.centre()[0], block.centre()[1] + 1.0]));
    let spawn = |world: &mut World, home: &[f32; 2]| world.spawn(&human, *home, BodyDef::new());
    let mut people: Vec<BodyId> =
        homes.iter().map(|home| spawn(&mut world, home)).collect::<Result<_>>()?;

    let (mut tally, mut flown) = (Tally::default(), 0);
    let (mut stepping, mut moving) = (Duration::ZERO, Duration::ZERO);
    for tick in 0..TICKS {
        let start = Instant::now();
        for (number, (person, [x, y])) in (0..).zip(people.iter().zip(&homes)) {
            let along = ((tick + number * 37) % 240).abs_diff(120) as f32 / 20.0;
            world.move_body(*person, [x - 3.0 + along, *y])?;
        }
        moving += start.elapsed();

        flown += u64::from(world.shard_counts().flying);
        let start = Instant::now();
        world.begin_step()?;
        stepping += start.elapsed();
        if !wound {
            (0..world.pending_hits().len()).try_for_each(|hit| world.drop_hit(hit))?;
        }
        let start = Instant::now();
        world.finish_step()?;
        stepping += start.elapsed();

        let events = world.events().iter();
        tally.hits += events.filter(|event| matches!(event.kind, EventKind::Hit { .. })).count();
        // The storm would soon leave nothing to hit, so the dead are replaced.
        let dead = Vec::from_iter(world.events().iter().filter_map(|event| match event.kind {
            EventKind::Body(BodyEvent::Died { body, .. }) => Some(body),
            _ => None,
        }));
        for (person, home) in people.iter_mut().zip(&homes) {
            if dead.contains(person) {
                world.despawn(*person)?;
                *person = spawn(&mut world, home)?;
                tally.deaths += 1;
            }
        }
        for part in Vec::from_iter(world.bodies()?.loose_parts()) {
            world.despawn_part(part)?;
        }
        world.clear_events();
    }
    let each = |time: Duration| time.as_nanos() as f64 / flown as f64;
    Ok(Tally { step_ns: each(stepping), moving_ns: each(moving), ..tally })
}
