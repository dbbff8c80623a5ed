//! A grenade beside a person, in a 3D level of one mesh.

use woundline::{BodyDef, Creature, EventKind, Explosion, Mesh, Settings, VoxelGrid, World};

fn main() -> woundline::Result<()> {
    let mut world = World::new(&Settings::default())?;

    // A level of one mesh: a floor of 40 by 40 metres.
    world.new_level(VoxelGrid::default())?;
    let corners = [[-20., 0., -20.], [-20., 0., 20.], [20., 0., 20.], [20., 0., -20.]];
    world.add_mesh(&Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]], "concrete")?)?;

    world.spawn_3d(&Creature::preset("human")?, [2.0, 0.0, 0.0], BodyDef::new())?;
    world.explode(Explosion::new_3d("grenade", [0.0, 0.1, 0.0]))?;
    world.advance(0.2)?;

    for event in world.events() {
        if let EventKind::Hit { hit, part: Some(part), .. } = &event.kind {
            println!("{} is hit at {:.2?}", part.name, hit.point_3d());
        }
    }
    Ok(())
}
