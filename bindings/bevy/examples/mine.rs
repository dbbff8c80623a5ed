//! A new game takes everything: a mine goes off beside the hero each time that Space is pressed.

use bevy::{input::common_conditions::input_just_pressed, prelude::*, sprite::Anchor};
use bevy_woundline::woundline::{BodyEvent, Creature, EventKind, Explosion, TileRect};
use bevy_woundline::{Body, DrawPlugin, Happened, Simulation, WoundlinePlugin};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, WoundlinePlugin::default(), DrawPlugin::default()))
        .add_systems(Startup, set_up)
        .add_systems(Update, (explode.run_if(input_just_pressed(KeyCode::Space)), report))
        .run()
}

fn set_up(mut commands: Commands, mut world: ResMut<Simulation>) -> Result {
    commands.spawn((Camera2d, Transform::from_xyz(44.0, 14.0, 0.0).with_scale(Vec3::splat(0.04))));
    let looks = (Sprite::from_color(Color::WHITE, Vec2::new(1.0, 4.0)), Anchor::BOTTOM_CENTER);
    commands.spawn((
        Body::new(&Creature::preset("human")?),
        Transform::from_xyz(38.0, 8.0, 0.0),
        looks,
    ));
    Ok(world.fill(TileRect::between([0, 0], [255, 7]), "dirt")?)
}

fn explode(mut world: ResMut<Simulation>) -> Result {
    Ok(world.explode(Explosion::new("mine", [44.0, 8.5])).map(drop)?)
}

fn report(mut happenings: MessageReader<Happened>) {
    for happened in happenings.read() {
        if let EventKind::Body(BodyEvent::Wounded { part, damage, .. }) = happened.event.kind {
            println!("{} takes {damage:.0} damage", part.name);
        }
    }
}
