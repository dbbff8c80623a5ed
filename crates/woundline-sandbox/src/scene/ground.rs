//! The tiles in view, as a texture.

use woundline::{Material, MaterialId, MaterialKind, Terrain, TileRect, World};
use woundline_core::math::Vec2;

use super::Globals;

/// The tiles kept around the view, and the step by which that window moves. No shader looks
/// farther.
const MARGIN: i32 = 16;
/// In tiles. Anything narrower stands in the open, like a tree, and has no wall behind it.
const NARROWEST_BUILDING: usize = 17;
/// The wall stops this short of the skyline's sides, so that it does not show under eaves.
const EAVES: usize = 2;

/// As in common.wgsl.
#[derive(Clone, Copy)]
enum Finish {
    Air,
    Liquid,
    Grain,
    Soil,
    Stone,
    Leaf,
    Wood,
    Slab,
    Plate,
    Glass,
    Pane,
    Plank,
    Panel,
}

impl Finish {
    /// A material that a user has added is drawn by its kind.
    fn of(material: &Material) -> Self {
        match (material.kind, material.name.as_str()) {
            (MaterialKind::Liquid, _) => Self::Liquid,
            (kind, _) if !kind.is_solid() => Self::Air,
            (_, "dirt") => Self::Soil,
            (_, "organic") => Self::Leaf,
            (_, "wood") => Self::Wood,
            (_, "concrete" | "plastic" | "rubber") => Self::Slab,
            (_, "ice") => Self::Glass,
            (_, "glass") => Self::Pane,
            (_, "plank") => Self::Plank,
            (_, "sheet_metal") => Self::Panel,
            (MaterialKind::Metallic, _) => Self::Plate,
            (MaterialKind::Soft, _) => Self::Grain,
            _ => Self::Stone,
        }
    }
}

/// As `tiles` in common.wgsl, row by row from the bottom.
#[derive(Default)]
pub(crate) struct Tiles {
    pub(crate) size: [u32; 2],
    pub(crate) texels: Vec<[u8; 4]>,
    /// Rises with each change, so that the renderer knows when to upload.
    pub(crate) version: u64,
}

#[derive(Default)]
pub(super) struct Ground {
    /// For each column, how high the wall behind the tiles reaches. It is taken from the map as it
    /// is first seen, so that a crater shows earth and not sky.
    skyline: Vec<u32>,
    /// Tiles that broke before the skyline was measured.
    rubble: Vec<[u32; 2]>,
    horizon: f32,
    /// What the texture holds.
    window: Option<TileRect>,
}

pub(super) fn linear(srgb: [u8; 3], fourth: f32) -> [f32; 4] {
    let [red, green, blue] = srgb.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
    [red, green, blue, fourth]
}

fn material(terrain: &Terrain, tile: [u32; 2]) -> Option<&Material> {
    terrain.materials().get(terrain.tile(tile)?.material.index())
}

pub(super) fn is_metal(world: &World, id: MaterialId) -> bool {
    let found = world.terrain().ok().and_then(|terrain| terrain.materials().get(id.index()));
    found.is_some_and(|material| material.kind == MaterialKind::Metallic)
}

/// Whether a single row or column of it is drawn thinner than a tile.
pub(super) fn is_sheet(material: &Material) -> bool {
    matches!(Finish::of(material), Finish::Pane | Finish::Plank | Finish::Panel)
}

pub(super) fn is_clear(material: &Material) -> bool {
    matches!(Finish::of(material), Finish::Glass | Finish::Pane)
}

/// Each height becomes the one that `pick` takes from those within `reach` of it.
fn sweep(heights: &[u32], reach: usize, pick: fn(u32, u32) -> u32) -> Vec<u32> {
    let near = |x: usize| &heights[x.saturating_sub(reach)..heights.len().min(x + reach + 1)];
    (0..heights.len()).map(|x| near(x).iter().copied().fold(heights[x], pick)).collect()
}

impl Ground {
    pub(super) fn on_event(&mut self, world: &World, changed: TileRect) {
        self.window = None;
        if world.terrain().is_ok_and(|terrain| terrain.size() == [changed.width, changed.height]) {
            self.skyline.clear();
            self.rubble.clear();
        }
    }

    pub(super) fn on_tile_broken(&mut self, tile: [u32; 2]) {
        self.rubble.extend(self.skyline.is_empty().then_some(tile));
    }

    /// Measures the skyline, unless that has been done.
    pub(super) fn measure_skyline(&mut self, terrain: &Terrain) {
        let [width, height] = terrain.size();
        if self.skyline.len() == width as usize {
            return;
        }
        let mut tops = vec![0; width as usize];
        for y in 0..height {
            for (x, top) in (0..).zip(&mut tops) {
                if material(terrain, [x, y]).is_some_and(|material| material.kind.is_solid()) {
                    *top = y + 1;
                }
            }
        }
        for [x, y] in self.rubble.drain(..).filter(|[x, _]| *x < width) {
            tops[x as usize] = tops[x as usize].max(y + 1);
        }
        let reach = NARROWEST_BUILDING / 2;
        self.skyline = sweep(&sweep(&tops, reach, u32::min), reach - EAVES, u32::max);
        let mut sorted = self.skyline.clone();
        sorted.sort_unstable();
        (self.horizon, self.window) = (sorted[sorted.len() * 2 / 5] as f32, None);
    }

    pub(super) fn show(
        &mut self,
        world: Option<&World>,
        view: [Vec2; 2],
        tiles: &mut Tiles,
        globals: &mut Globals,
    ) {
        let Some(terrain) = world.and_then(|world| world.terrain().ok()) else {
            *tiles = Tiles { size: [1; 2], texels: vec![[0; 4]], version: tiles.version + 1 };
            (globals.materials[0], globals.map, self.window) = ([0.0; 4], [f32::MAX; 2], None);
            return;
        };
        let size = terrain.size();
        self.measure_skyline(terrain);
        let [first, last] = [(view[0], -1), (view[1], 2)].map(|(corner, steps)| {
            let snapped = |axis: usize| {
                ((corner[axis] / MARGIN as f32).floor() + steps as f32) * MARGIN as f32
            };
            [0, 1].map(|axis| (snapped(axis) as u32).min(size[axis] - 1))
        });
        let window = TileRect::between(first, last);
        if self.window.replace(window) != Some(window) {
            self.fill(terrain, window, tiles);
        }
        (globals.window, globals.map) =
            (first.map(|each| each as f32), size.map(|each| each as f32));
        globals.horizon = self.horizon;
        for (slot, material) in globals.materials.iter_mut().zip(terrain.materials()) {
            *slot = linear(material.dust, Finish::of(material) as u8 as f32);
        }
    }

    fn fill(&self, terrain: &Terrain, window: TileRect, tiles: &mut Tiles) {
        (tiles.size, tiles.version) = ([window.width, window.height], tiles.version + 1);
        tiles.texels.clear();
        for y in window.y..window.y + window.height {
            tiles.texels.extend((window.x..window.x + window.width).map(|x| {
                let tile = terrain.tile([x, y]).unwrap_or_default();
                let material = &terrain.materials()[tile.material.index()];
                let damage = material
                    .health
                    .map_or(0, |health| (u32::from(tile.damage) * 255).div_ceil(health.into()));
                let below =
                    (self.skyline[x as usize].saturating_sub(y) * 8).saturating_sub(4).min(255);
                [
                    tile.material.index() as u8,
                    damage as u8,
                    u8::from(material.kind.is_solid()) * 255,
                    below as u8,
                ]
            }));
        }
        measure_depths(&mut tiles.texels, window.width as usize);
    }
}

/// Turns 255 for solid into the distance to an open tile, in 32nds, by a pass each way.
fn measure_depths(texels: &mut [[u8; 4]], width: usize) {
    for _ in 0..2 {
        for index in 0..texels.len() {
            let (x, above) = (index % width, index.checked_sub(width));
            let neighbours = [
                (index.checked_sub(1).filter(|_| x > 0), 32),
                (above, 32),
                (above.filter(|_| x > 0).map(|above| above - 1), 45),
                (above.filter(|_| x + 1 < width).map(|above| above + 1), 45),
            ];
            let by_way_of =
                |(at, step): (Option<usize>, u8)| Some(texels[at?][2].saturating_add(step));
            texels[index][2] =
                neighbours.into_iter().filter_map(by_way_of).fold(texels[index][2], u8::min);
        }
        texels.reverse();
    }
}
