//! A shot is resolved as its shooter saw the world, a fifth of a second ago.

use woundline::{BodyDef, Creature, EventKind, Settings, Shot, World};

fn main() -> woundline::Result<()> {
    let mut world = World::new(&Settings::default())?;
    world.set_history_s(0.5)?;
    let runner = world.spawn(&Creature::preset("human")?, [20.0, 10.0], BodyDef::new())?;
    for tick in 1..=60 {
        world.move_body(runner, [20.0 + 0.2 * tick as f32, 10.0])?;
        world.step();
    }

    // A client sends this with its input: it is `Client::pose_tick`.
    let seen = 48.5;
    let from_above = Shot::new(world.weapon("rifle")?, [29.7, 20.0], [0.0, -1.0]);
    world.begin_lag_compensation(seen)?;
    world.shoot(from_above)?;
    world.end_lag_compensation()?;
    world.step();

    let hit = world.events().iter().find_map(|event| match event.kind {
        EventKind::Hit { part, .. } => part,
        _ => None,
    });
    assert!(hit.is_some_and(|part| part.name == "head"));
    println!("he is hit in the head, though he has run on by two tiles");
    Ok(())
}
