//! Sending the changed chunks of the terrain's picture to the GPU. Bevy itself would upload all of
//! an image that has changed anywhere.

use bevy::{
    prelude::*,
    render::{
        Extract, Render, RenderApp, RenderSystems,
        render_asset::RenderAssets,
        render_resource::{Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo},
        renderer::RenderQueue,
        texture::GpuImage,
    },
};

/// A rectangle of an image.
#[derive(Clone)]
pub(super) struct Patch {
    pub(super) image: AssetId<Image>,
    /// From the top left.
    pub(super) origin: UVec2,
    pub(super) size: UVec2,
    /// Four bytes each, row by row from the top.
    pub(super) pixels: Vec<u8>,
}

/// In the main world, this frame's patches. In the render world, those that are yet to be written.
#[derive(Default, Resource)]
pub(super) struct Patches(pub(super) Vec<Patch>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Patches>();
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        render
            .init_resource::<Patches>()
            .add_systems(ExtractSchedule, extract)
            .add_systems(Render, write.in_set(RenderSystems::PrepareResources));
    }
}

fn extract(
    new: Extract<Res<Patches>>,
    images: Extract<Res<Assets<Image>>>,
    mut waiting: ResMut<Patches>,
) {
    waiting.0.extend(new.0.iter().cloned());
    waiting.0.retain(|patch| images.contains(patch.image));
}

fn write(
    mut waiting: ResMut<Patches>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
) {
    waiting.0.retain(|Patch { image, origin, size, pixels }| {
        // A game's limit on uploads can hold the image itself back for some frames.
        let Some(image) = images.get(*image) else { return true };
        let origin = Origin3d { x: origin.x, y: origin.y, z: 0 };
        queue.write_texture(
            TexelCopyTextureInfo { origin, ..image.texture.as_image_copy() },
            pixels,
            TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(size.x * 4),
                rows_per_image: None,
            },
            Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
        false
    });
}
