//! A man marches on the spot in a yard. Space throws a grenade at his feet.

mod mannequin;

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_woundline::woundline::{BodyEvent, Creature, EventKind, Explosion, Throw};
use bevy_woundline::{Body, Draw3dPlugin, Happened, LevelMesh, Rig, Simulation, WoundlinePlugin};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, WoundlinePlugin::default(), Draw3dPlugin::default()))
        .add_plugins(mannequin::plugin)
        .add_systems(Startup, set_up)
        .add_systems(Update, (throw.run_if(input_just_pressed(KeyCode::Space)), report))
        .run()
}

fn set_up(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) -> Result {
    let grey = materials.add(Color::srgb(0.4, 0.4, 0.38));
    for (size, at) in [([30.0, 1.0, 30.0], [0.0, -0.5, 0.0]), ([8.0, 3.0, 0.4], [0.0, 1.5, -3.0])] {
        let looks =
            (Mesh3d(meshes.add(Cuboid::from_size(size.into()))), MeshMaterial3d(grey.clone()));
        commands.spawn((LevelMesh::new("concrete"), looks, Transform::from_translation(at.into())));
    }
    // In a game, the third is the scene of a glTF file.
    commands.spawn((Body::new(&Creature::preset("human")?), Rig::humanoid(), mannequin::Mannequin));
    commands.spawn((
        Camera3d::default(),
        Transform::from_xyz(2.5, 2.0, 5.0).looking_at(Vec3::Y, Dir3::Y),
    ));
    commands.spawn((
        DirectionalLight::default(),
        Transform::default().looking_to(Vec3::NEG_ONE, Dir3::Y),
    ));
    Ok(())
}

fn throw(mut world: ResMut<Simulation>) -> Result {
    let grenade = Explosion::new_3d("grenade", [-3.0, 1.5, 2.0]);
    Ok(world.throw(Throw::at_3d(grenade, [-1.0, 0.0, 0.0]).fuse_s(0.7)).map(drop)?)
}

fn report(mut happenings: MessageReader<Happened>) {
    for happened in happenings.read() {
        if let EventKind::Body(BodyEvent::Wounded { part, damage, .. }) = happened.event.kind {
            println!("{} takes {damage:.0} damage", part.name);
        }
    }
}
