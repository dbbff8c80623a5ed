//! The mesh of all that flies, for a 2D camera.

use bevy::{
    camera::visibility::NoFrustumCulling,
    mesh::MeshVertexBufferLayoutRef,
    prelude::*,
    render::render_resource::{
        AsBindGroup, BlendState, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    sprite_render::{AlphaMode2d, Material2d, Material2dKey},
};

use super::{
    DrawPlugin,
    flying::{Flying, FlyingThings},
};

#[derive(Clone, Asset, TypePath, AsBindGroup)]
pub(super) struct Premultiplied {}

impl Material2d for Premultiplied {
    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let targets =
            pipeline.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten();
        targets.for_each(|target| target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));
        Ok(())
    }
}

pub(super) fn spawn(
    mut commands: Commands,
    style: Res<DrawPlugin>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Premultiplied>>,
) {
    let (mesh, material) = (meshes.add(Flying::empty_mesh()), materials.add(Premultiplied {}));
    let place = Transform::from_xyz(0.0, 0.0, style.flying_z);
    commands.spawn((
        Flying::default(),
        Mesh2d(mesh),
        MeshMaterial2d(material),
        NoFrustumCulling,
        place,
    ));
}

pub(super) fn draw(
    things: FlyingThings,
    flying: Single<(&mut Flying, &Mesh2d)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (mut buffers, mesh) = flying.into_inner();
    if let Some(mut mesh) = meshes.get_mut(mesh) {
        *mesh = things.mesh(&mut buffers, None);
    }
}
