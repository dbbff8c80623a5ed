//! The tiles, as a picture with one pixel each.

use std::collections::BTreeSet;

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use woundline::{EventKind, MaterialKind, Terrain, TileRect};

use super::{
    DrawPlugin, VisibleWorld,
    upload::{Patch, Patches},
};
use crate::simulation::Happened;

/// The side of the squares in which changes are uploaded, in tiles.
const CHUNK: u32 = 16;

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

/// A rectangle's pixels, row by row from the top.
fn paint(terrain: &Terrain, rect: TileRect) -> Vec<u8> {
    let row = |y| (rect.x..rect.x + rect.width).flat_map(move |x| colour(terrain, [x, y]));
    (rect.y..rect.y + rect.height).rev().flat_map(row).collect()
}

/// Each chunk that a rectangle touches, once.
fn chunks(
    [width, height]: [u32; 2],
    rects: impl Iterator<Item = TileRect>,
) -> impl Iterator<Item = TileRect> {
    // A rectangle is clipped, since its event may be from an earlier, larger map.
    let span = |start: u32, length: u32, side: u32| {
        start / CHUNK..(start + length).min(side).div_ceil(CHUNK)
    };
    let touched = rects.flat_map(|rect| {
        span(rect.y, rect.height, height)
            .flat_map(move |y| span(rect.x, rect.width, width).map(move |x| [x * CHUNK, y * CHUNK]))
    });
    BTreeSet::from_iter(touched).into_iter().map(move |[x, y]| TileRect {
        x,
        y,
        width: CHUNK.min(width - x),
        height: CHUNK.min(height - y),
    })
}

/// Paints a chunk again, and returns it if it looks different.
fn repaint(
    id: AssetId<Image>,
    image: &mut Image,
    terrain: &Terrain,
    chunk: TileRect,
) -> Option<Patch> {
    let ([width, height], pixels) = (terrain.size(), paint(terrain, chunk));
    let origin = UVec2::new(chunk.x, height - chunk.y - chunk.height);
    let (data, mut differs) = (image.data.as_mut()?, false);
    for (y, new) in (origin.y as usize..).zip(pixels.chunks(chunk.width as usize * 4)) {
        let old = &mut data[(y * width as usize + origin.x as usize) * 4..][..new.len()];
        differs |= old != new;
        old.copy_from_slice(new);
    }
    differs.then(|| Patch {
        image: id,
        origin,
        size: UVec2::new(chunk.width, chunk.height),
        pixels,
    })
}

pub(super) fn draw(
    mut commands: Commands,
    (visible, style): (VisibleWorld, Res<DrawPlugin>),
    mut world_events: MessageReader<Happened>,
    ground: Query<(Entity, &Sprite, &Transform), With<Ground>>,
    mut images: ResMut<Assets<Image>>,
    mut patches: ResMut<Patches>,
) {
    patches.0.clear();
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
        // Untracked, so that Bevy does not upload it all. It is kept up to date for when Bevy must, as
        // after a lost device.
        if let Some(image) = images.get_mut_untracked(&sprite.image)
            && image.size() == UVec2::new(width, height)
            && sprite.custom_size == Some(size)
            && *transform == place
        {
            let each = chunks([width, height], changed);
            return patches.0.extend(
                each.filter_map(|chunk| repaint(sprite.image.id(), image, terrain, chunk)),
            );
        }
        commands.entity(entity).despawn();
    }
    let extent = Extent3d { width, height, depth_or_array_layers: 1 };
    let mut image = Image::new(
        extent,
        TextureDimension::D2,
        paint(terrain, TileRect { x: 0, y: 0, width, height }),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    image.sampler = ImageSampler::nearest();
    commands.spawn((
        Ground,
        Sprite { image: images.add(image), custom_size: Some(size), ..default() },
        place,
    ));
}

#[cfg(test)]
mod tests {
    use woundline::Settings;

    use super::*;
    use crate::{Simulation, WoundlinePlugin};

    /// Runs a tick and a frame. Returns the patches' corners and sizes, and whether Bevy would upload a whole image.
    fn frame(app: &mut App, change: impl FnOnce(&mut woundline::World)) -> (Vec<[u32; 4]>, bool) {
        change(&mut app.world_mut().resource_mut::<Simulation>());
        app.world_mut().run_schedule(FixedPostUpdate);
        app.update();
        let mut messages = app.world_mut().resource_mut::<Messages<AssetEvent<Image>>>();
        let is_whole = messages
            .drain()
            .any(|event| matches!(event, AssetEvent::Added { .. } | AssetEvent::Modified { .. }));
        let patches = app.world().resource::<Patches>().0.iter();
        (
            patches
                .map(|patch| [patch.origin.x, patch.origin.y, patch.size.x, patch.size.y])
                .collect(),
            is_whole,
        )
    }

    #[test]
    fn only_the_chunks_that_look_different_are_uploaded() {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            AssetPlugin::default(),
            WoundlinePlugin::new(Settings::default().with_map_size(100, 40)),
        ))
        .init_asset::<Image>()
        .init_resource::<DrawPlugin>()
        .init_resource::<Patches>()
        .add_systems(Update, draw);
        app.update();
        assert_eq!(frame(&mut app, |_| {}), (vec![], true));

        let fill = |world: &mut woundline::World| {
            for [from, to] in [[[15, 0], [16, 1]], [[3, 3], [3, 3]], [[99, 39], [99, 39]]] {
                world.fill(TileRect::between(from, to), "rock").unwrap();
            }
        };
        assert_eq!(
            frame(&mut app, fill),
            (vec![[0, 24, 16, 16], [16, 24, 16, 16], [96, 0, 4, 8]], false)
        );
        let corner = app.world().resource::<Patches>().0[2].clone();
        let terrain = app.world().resource::<Simulation>().terrain().unwrap();
        assert_eq!(corner.pixels[8..16], [[0; 4], colour(terrain, [99, 39])].concat());
        let kept = app.world().resource::<Assets<Image>>().get(corner.image).unwrap();
        assert_eq!(kept.data, Some(paint(terrain, TileRect::between([0, 0], [99, 39]))));

        // A load reports every tile as changed.
        let reload = |world: &mut woundline::World| world.load(&world.save().unwrap()).unwrap();
        assert_eq!(frame(&mut app, reload), (vec![], false));
        assert_eq!(frame(&mut app, |world| world.new_map(8, 8).unwrap()), (vec![], true));
    }
}
