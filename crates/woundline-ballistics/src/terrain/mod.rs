//! The grid of tiles.

mod clearance;
mod copy;
mod frame;
mod obstacle;
mod query;
mod rect;
mod walk;

use serde::{Deserialize, Serialize};
use woundline_core::{
    Error, ErrorKind, Name, Result, check,
    digest::Digest,
    math::{self, IVec2, Vec2, ivec2},
    memory, name,
};

pub(crate) use copy::TileRuns;
pub use frame::{Frame, safe_direction, unit_vector};
pub(crate) use obstacle::{ClearPieces, Face};
pub use query::Cast;
pub(crate) use query::overlap;
pub use rect::TileRect;
pub(crate) use walk::{Crossing, Side, Walk};

use crate::{
    rules::cover::Cover,
    settings::{MAX_MAP_SIDE, MaterialKind, Settings, index_of},
};

/// Chunks are 16 tiles square. Each has its own digest, and its own list of resting shards.
const CHUNK_SHIFT: u32 = 4;

/// How far from a face a point on it is kept. An `f32` still resolves this at the far edge of the
/// largest map.
pub(crate) const SKIN: f32 = 1.0 / 1024.0;

/// Refuses a map past the limit, before anything is allocated for it.
pub fn check_map_size(width: u32, height: u32) -> Result<()> {
    if ![width, height].iter().all(|side| (1..=MAX_MAP_SIDE).contains(side)) {
        let why = format!(
            "a map of {width} x {height} is past the limit: each side must be from 1 to {MAX_MAP_SIDE} tiles"
        );
        return Err(Error::new(ErrorKind::Limit, why));
    }
    Ok(())
}

/// A material of one world's settings. [`Terrain::material_id`] finds it by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MaterialId(pub(crate) u8);

impl MaterialId {
    /// Empty space, which broken tiles become.
    pub const AIR: Self = Self(0);

    /// Its place in [`Terrain::materials`]. Adding a material to the settings may move others.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What tiles can be made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Its id.
    pub id: MaterialId,
    /// Its name in the settings.
    pub name: Name,
    /// How the rules treat it.
    pub kind: MaterialKind,
    /// The damage that breaks a tile of it, or `None` if nothing does.
    pub health: Option<u16>,
    /// The colour of its dust, in sRGB.
    pub dust: [u8; 3],
    pub(crate) shards: Option<u8>,
    pub(crate) cover: Cover,
}

/// One cell of the grid. The default is air.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tile {
    /// What it is made of.
    pub material: MaterialId,
    /// The health that it has lost, which is less than its material's.
    pub damage: u16,
}

impl Tile {
    /// An undamaged tile.
    pub fn new(material: MaterialId) -> Self {
        Self { material, damage: 0 }
    }

    /// The same tile with this much of its health lost.
    #[must_use]
    pub fn damaged(self, damage: u16) -> Self {
        Self { damage, ..self }
    }

    pub(crate) fn check(self, materials: &[Material]) -> Result<()> {
        let Some(material) = materials.get(self.material.index()) else {
            return Err(Error::new(ErrorKind::StaleId, "the material id is from other settings"));
        };
        let most = material.health.map_or(0, |health| health - 1);
        if self.damage > most {
            let why = format!(
                "a tile of `{}` can have at most {most} damage, not {}",
                material.name, self.damage
            );
            return Err(Error::new(ErrorKind::OutOfRange, why));
        }
        Ok(())
    }
}

/// The id of the material with this name.
pub fn find_material(materials: &[Material], name: &str) -> Result<MaterialId> {
    let names = materials.iter().map(|material| &material.name);
    Ok(materials[name::position("material", name, names)?].id)
}

/// The tiles, to read and to cast against.
///
/// Tile (x, y) covers [x, x+1) × [y, y+1), with y up. Points are in the game's units.
pub struct Terrain {
    pub(crate) frame: Frame,
    size: IVec2,
    materials: Vec<Material>,
    tiles: Vec<u8>,
    damage: Vec<u16>,
    /// A cache, rebuilt around each change.
    clearance: Vec<u8>,
    /// Each is the sum of its tiles' digests, so a write can update it without reading the others.
    chunk_digests: Vec<u64>,
    sum_of_digests: u64,
    solid_tiles: u32,
}

impl Terrain {
    /// A map of air.
    pub(crate) fn new(settings: &Settings, width: u32, height: u32) -> Result<Self> {
        check_map_size(width, height)?;
        let mut entries: Vec<_> = settings.materials.iter().collect();
        entries.sort_by_key(|(name, entry)| (**name != "air", entry.order.unwrap_or(0)));
        let materials = entries.into_iter().zip(0..=u8::MAX).map(|((name, entry), id)| Material {
            id: MaterialId(id),
            name: *name,
            kind: entry.kind,
            health: Some(entry.health).filter(|health| *health > 0),
            dust: entry.dust,
            shards: entry.shards.map(|shards| index_of(&settings.shard_materials, shards)),
            cover: Cover::new(entry, &settings.cover),
        });
        let chunks = width.div_ceil(1 << CHUNK_SHIFT) * height.div_ceil(1 << CHUNK_SHIFT);
        let mut terrain = Self {
            frame: Frame::of_tiles(settings),
            size: ivec2(width as i32, height as i32),
            materials: materials.collect(),
            tiles: memory::zeroed(width * height)?,
            damage: memory::zeroed(width * height)?,
            clearance: memory::zeroed(width * height)?,
            chunk_digests: memory::zeroed(chunks)?,
            sum_of_digests: 0,
            solid_tiles: 0,
        };
        terrain.reset_clearance();
        Ok(terrain)
    }

    /// Its width and height in tiles.
    pub fn size(&self) -> [u32; 2] {
        [self.size.x as u32, self.size.y as u32]
    }

    /// The lower left corner of the grid, in the game's units.
    pub fn origin(&self) -> [f32; 2] {
        self.frame.origin.into()
    }

    /// The side of a tile, in the game's units.
    pub fn tile_size(&self) -> f32 {
        self.frame.tile_size
    }

    /// How many tiles are solid.
    pub fn solid_tiles(&self) -> u32 {
        self.solid_tiles
    }

    /// The tile in column `x` and row `y`, or `None` outside the map.
    pub fn tile(&self, [x, y]: [u32; 2]) -> Option<Tile> {
        self.index(ivec2(x as i32, y as i32)).map(|index| self.tile_at_index(index))
    }

    /// The column and row that hold a point, or `None` outside the map.
    pub fn locate(&self, point: [f32; 2]) -> Option<[u32; 2]> {
        let tile = math::floor2(self.frame.point_in("the point", point).ok()?);
        self.index(tile).map(|_| [tile.x as u32, tile.y as u32])
    }

    /// Every material, air first.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// The material with this name.
    pub fn material_id(&self, name: &str) -> Result<MaterialId> {
        find_material(&self.materials, name)
    }

    /// One digest for each chunk of 16 × 16 tiles, row by row. A chunk of air has 0.
    pub(crate) fn chunk_digests(&self) -> &[u64] {
        &self.chunk_digests
    }

    /// Checks that a point is on the map or its edge, and returns it in tiles.
    pub(crate) fn point_on_map(&self, point: [f32; 2]) -> Result<Vec2> {
        let in_tiles = self.frame.origin_in("the point", point)?;
        if self.holds(in_tiles) {
            return Ok(in_tiles);
        }
        let [[x, y], [left, bottom], [right, top]] =
            [point, self.frame.origin.into(), self.frame.point_out(self.size.as_vec2())];
        let why = format!(
            "the point {x},{y} is outside the map, which runs from {left},{bottom} to {right},{top}"
        );
        Err(Error::new(ErrorKind::OutOfRange, why))
    }

    /// Checks a point from which something starts, and returns it in tiles, on the open side of a face.
    pub(crate) fn start_point(&self, point: [f32; 2]) -> Result<Vec2> {
        Ok(self.air_side(self.point_on_map(point)?))
    }

    /// As [`start_point`](Self::start_point), for something that may start up to a million tiles
    /// outside the map.
    pub(crate) fn start_anywhere(&self, point: [f32; 2]) -> Result<Vec2> {
        let in_tiles = self.frame.origin_in("the point", point)?;
        check::within(
            "the distance from the map in tiles",
            in_tiles.abs().max_element(),
            0.0..=1e6,
        )?;
        Ok(if self.holds(in_tiles) { self.air_side(in_tiles) } else { in_tiles })
    }

    /// Whether a point is on the map or its edge.
    #[inline]
    pub(crate) fn holds(&self, point: Vec2) -> bool {
        point.cmpge(Vec2::ZERO).all() && point.cmple(self.size.as_vec2()).all()
    }

    /// Moves a point that is exactly on a face, or on the edge of the map, to its open side.
    pub(crate) fn air_side(&self, point: Vec2) -> Vec2 {
        let tile = math::floor2(point);
        let on_line = point.cmpeq(tile.as_vec2());
        if !on_line.any() {
            return point;
        }
        let mut choices = [ivec2(0, 0), ivec2(0, 1), ivec2(1, 0), ivec2(1, 1)]
            .into_iter()
            .filter(|back| (back.x == 0 || on_line.x) && (back.y == 0 || on_line.y))
            .filter(|back| self.index(tile - *back).is_some());
        let open = choices.clone().find(|back| !self.is_solid(tile - *back));
        point - open.or(choices.next()).unwrap_or_default().as_vec2() * SKIN
    }

    /// Every tile's material and damage, row by row.
    pub(crate) fn columns(&self) -> (&[u8], &[u16]) {
        (&self.tiles, &self.damage)
    }

    /// A tile's kind, or `None` outside the map. Flight has the clearance in the cache, and not the tiles.
    #[inline]
    pub(crate) fn kind(&self, tile: IVec2) -> Option<MaterialKind> {
        self.index(tile).map(|index| match self.clearance[index] {
            0 => self.materials[usize::from(self.tiles[index])].kind,
            _ => MaterialKind::Empty,
        })
    }

    pub(crate) fn dimensions(&self) -> IVec2 {
        self.size
    }

    #[inline]
    pub(crate) fn index(&self, tile: IVec2) -> Option<usize> {
        let inside = (tile.x as u32) < self.size.x as u32 && (tile.y as u32) < self.size.y as u32;
        inside.then(|| (tile.y * self.size.x + tile.x) as usize)
    }

    /// A tile's material, or `None` outside the map.
    #[doc(hidden)]
    #[inline]
    pub fn material(&self, tile: IVec2) -> Option<&Material> {
        self.index(tile).map(|index| &self.materials[usize::from(self.tiles[index])])
    }

    #[doc(hidden)]
    #[inline]
    pub fn is_solid(&self, tile: IVec2) -> bool {
        self.material(tile).is_some_and(|material| material.kind.is_solid())
    }

    /// What is left of a tile's health, or `None` if it cannot be damaged.
    #[inline]
    pub(crate) fn health(&self, tile: IVec2) -> Option<u16> {
        Some(self.material(tile)?.health? - self.damage[self.index(tile)?])
    }

    pub(crate) fn chunks(&self) -> ChunkGrid {
        ChunkGrid {
            across: (self.size.x as u32).div_ceil(1 << CHUNK_SHIFT),
            count: self.chunk_digests.len() as u32,
        }
    }

    /// Returns whether the tile changed. If so, the caller must refresh the clearance around it.
    pub(crate) fn set(&mut self, at: IVec2, new: Tile) -> bool {
        let index = self.index(at).expect("writes are checked against the map");
        let old = self.tile_at_index(index);
        if old == new {
            return false;
        }
        let digest = |tile: Tile| match u64::from(tile.material.0) << 16 | u64::from(tile.damage) {
            0 => 0,
            content => Digest::default().word((index as u64) << 32 | content).finish(),
        };
        let solid = |tile: Tile| u32::from(self.materials[tile.material.index()].kind.is_solid());
        self.solid_tiles = self.solid_tiles + solid(new) - solid(old);
        let chunk = self.chunks().of(at) as usize;
        for sum in [&mut self.chunk_digests[chunk], &mut self.sum_of_digests] {
            *sum = sum.wrapping_add(digest(new)).wrapping_sub(digest(old));
        }
        (self.tiles[index], self.damage[index]) = (new.material.0, new.damage);
        true
    }

    pub(crate) fn digest(&self) -> u64 {
        Digest::default().value(&self.size()).word(self.sum_of_digests).finish()
    }

    fn tile_at_index(&self, index: usize) -> Tile {
        Tile { material: MaterialId(self.tiles[index]), damage: self.damage[index] }
    }
}

impl std::fmt::Debug for Terrain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Terrain").field("size", &self.size()).finish_non_exhaustive()
    }
}

/// The numbering of a map's chunks.
#[derive(Clone, Copy)]
pub(crate) struct ChunkGrid {
    across: u32,
    pub(crate) count: u32,
}

impl ChunkGrid {
    pub(crate) fn of(self, tile: IVec2) -> u32 {
        (tile.y as u32 >> CHUNK_SHIFT) * self.across + (tile.x as u32 >> CHUNK_SHIFT)
    }

    /// The chunks that `rect`, which is not empty, touches.
    pub(crate) fn under(self, rect: TileRect) -> impl Iterator<Item = u32> {
        let span =
            |first: u32, count: u32| first >> CHUNK_SHIFT..=(first + count - 1) >> CHUNK_SHIFT;
        span(rect.y, rect.height).flat_map(move |row| {
            span(rect.x, rect.width).map(move |column| row * self.across + column)
        })
    }
}
