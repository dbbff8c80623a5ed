//! The tiles, as a picture with one pixel each.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use woundline::{EventKind, MaterialKind, Terrain, TileRect};

use super::{DrawPlugin, VisibleWorld};
use crate::simulation::Happened;

#[derive(Component)]
pub(super) struct Ground;

fn colour(terrain: &Terrain, [x, y]: [u32; 2]) -> [u8; 4] {
    let tile = terrain.tile([x, y]).unwrap_or_default();
    let material = &terrain.materials()[tile.material.index()];
    let worn = material.health.map_or(0.0, |health| f32::from(tile.damage) / f32::from(health));
    let speckle =
        (x.wrapping_mul(0x9e37_79b9) ^ y.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0xc2b2_ae35) >> 29;
    let [red, green, blue] = material
        .dust
        .map(|channel| (f32::from(channel) * (0.9 + speckle as f32 * 0.014 - worn * 0.45)) as u8);
    match material.kind {
        MaterialKind::Empty => [0; 4],
        MaterialKind::Liquid => [red / 2, green, blue, 150],
        _ => [red, green, blue, 255],
    }
}

fn paint(image: &mut Image, terrain: &Terrain, rect: TileRect) {
    let ([width, height], Some(data)) = (terrain.size(), &mut image.data) else { return };
    // The rectangle is clipped, since its event may be from an earlier, larger map.
    for y in rect.y..(rect.y + rect.height).min(height) {
        for x in rect.x..(rect.x + rect.width).min(width) {
            data[((height - 1 - y) * width + x) as usize * 4..][..4]
                .copy_from_slice(&colour(terrain, [x, y]));
        }
    }
}

pub(super) fn draw(
    mut commands: Commands,
    (visible, style): (VisibleWorld, Res<DrawPlugin>),
    mut world_events: MessageReader<Happened>,
    ground: Query<(Entity, &Sprite, &Transform), With<Ground>>,
    mut images: ResMut<Assets<Image>>,
) {
    let terrain = visible.world().and_then(|world| world.terrain().ok());
    let Some((terrain, z)) = terrain.zip(style.terrain_z) else { return };
    let [width, height] = terrain.size();
    let size = UVec2::new(width, height).as_vec2() * terrain.tile_size();
    let place = Transform::from_translation((Vec2::from(terrain.origin()) + size / 2.0).extend(z));
    let changed = world_events.read().filter_map(|happened| match happened.event.kind {
        EventKind::TerrainChanged(rect) => Some(rect),
        _ => None,
    });
    if let Ok((entity, sprite, transform)) = ground.single() {
        let fits = images
            .get(&sprite.image)
            .is_some_and(|image| image.size() == UVec2::new(width, height));
        if fits && sprite.custom_size == Some(size) && *transform == place {
            return changed.for_each(|rect| {
                images
                    .get_mut(&sprite.image)
                    .into_iter()
                    .for_each(|mut image| paint(&mut image, terrain, rect))
            });
        }
        commands.entity(entity).despawn();
    }
    let extent = Extent3d { width, height, depth_or_array_layers: 1 };
    let mut image = Image::new_fill(
        extent,
        TextureDimension::D2,
        &[0; 4],
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    image.sampler = ImageSampler::nearest();
    paint(&mut image, terrain, TileRect { x: 0, y: 0, width, height });
    commands.spawn((
        Ground,
        Sprite { image: images.add(image), custom_size: Some(size), ..default() },
        place,
    ));
}
