//! The mesh of all that flies, for a 3D camera.

use bevy::{
    camera::visibility::NoFrustumCulling,
    light::{NotShadowCaster, NotShadowReceiver},
    prelude::*,
};

use super::flying::{Flying, FlyingThings};
use crate::{body::placement, plugin::WoundlineSystems};

/// Draws all that flies in a 3D world, in one batch that faces the first active `Camera3d`. The game
/// draws the level and the bodies. Add it after `DefaultPlugins`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Draw3dPlugin {}

impl Plugin for Draw3dPlugin {
    fn build(&self, app: &mut App) {
        super::order(app)
            .add_systems(Startup, spawn)
            .add_systems(PostUpdate, draw.in_set(WoundlineSystems::Draw));
    }
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let material = StandardMaterial {
        unlit: true,
        fog_enabled: false,
        alpha_mode: AlphaMode::Premultiplied,
        cull_mode: None,
        ..default()
    };
    commands.spawn((
        Flying::default(),
        Mesh3d(meshes.add(Flying::empty_mesh())),
        MeshMaterial3d(materials.add(material)),
        (NoFrustumCulling, NotShadowCaster, NotShadowReceiver),
    ));
}

fn draw(
    things: FlyingThings,
    cameras: Query<(Entity, &Camera), With<Camera3d>>,
    transforms: TransformHelper,
    flying: Single<(&mut Flying, &Mesh3d)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (mut buffers, mesh) = flying.into_inner();
    let first = cameras.iter().filter(|(_, it)| it.is_active).min_by_key(|(_, it)| it.order);
    if let Some(((camera, _), mut mesh)) = first.zip(meshes.get_mut(mesh)) {
        *mesh = things.mesh(&mut buffers, Some(placement(camera, &transforms).rotation()));
    }
}
