//! A rifle shot through a window and a door, and a thrown charge.

use woundline::{
    BodyDef, Creature, EventKind, Explosion, Geometry, ProjectileDef, Result, Settings, ShapeDef,
    Throw, TileRect, World,
};

fn main() -> Result<()> {
    let mut world = World::new(&Settings::default())?;
    world.fill(TileRect::between([0, 0], [255, 7]), "rock")?;
    world.fill(TileRect::between([60, 8], [60, 14]), "glass")?;
    let door = Geometry::Box { centre: [80.0, 10.5], size: [0.2, 5.0], angle: 0.0 };
    world.add_shape(ShapeDef::new(door).material("plank"))?;
    let guard = world.spawn(&Creature::preset("human")?, [90.0, 8.0], BodyDef::new())?;

    world.fire(ProjectileDef::new("rifle_762", [10.0, 11.0], [1.0, 0.0]))?;
    world.throw(Throw::at(Explosion::new("dynamite", [10.0, 11.0]), [30.0, 8.0]).fuse_s(2.5))?;
    for _ in 0..180 {
        world.step();
        for event in world.events() {
            match &event.kind {
                EventKind::Impact(impact) => println!("{:?} at {:?}", impact.kind, impact.point),
                EventKind::Hit { hit, .. } => println!("a push of {:?}", hit.impulse),
                _ => {}
            }
        }
        // Draw `world.tracers()` and `world.thrown()` here.
        world.clear_events();
    }
    let autopsy = world.bodies()?.autopsy(guard)?;
    println!("the bullet {}", autopsy.tracks[0]);
    assert!(autopsy.tracks[0].through.iter().eq(["glass", "plank"]));
    Ok(())
}
