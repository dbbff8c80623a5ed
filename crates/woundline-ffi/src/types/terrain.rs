//! Tiles and their materials.

use woundline::{Error, ErrorKind, Material, Terrain, Tile};

use crate::{
    boundary::status::{CallResult, bad_argument},
    types::common::{WlName, WlRect, WlVec2},
};

/// One tile or voxel. All zeros is air. It will never grow.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WlTile {
    /// The material's index in `wl_world_materials`.
    pub material: u16,
    /// The health that it has lost.
    pub damage: u16,
}

impl WlTile {
    pub(crate) fn checked(
        terrain: &Terrain,
        rect: WlRect,
        tiles: &[Self],
    ) -> CallResult<Vec<Tile>> {
        check_area(terrain, rect, tiles.len())?;
        Self::of_materials(terrain.materials(), tiles)
    }

    pub(crate) fn of_materials(materials: &[Material], tiles: &[Self]) -> CallResult<Vec<Tile>> {
        let convert = |tile: &Self| match materials.get(usize::from(tile.material)) {
            Some(material) => Ok(Tile::new(material.id).damaged(tile.damage)),
            None => Err(bad_argument(format!("there is no material {}", tile.material))),
        };
        tiles.iter().map(convert).collect()
    }
}

impl From<Tile> for WlTile {
    fn from(tile: Tile) -> Self {
        Self { material: tile.material.index() as u16, damage: tile.damage }
    }
}

/// How the rules treat a material.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlMaterialKind {
    /// Shards fly through it.
    Empty,
    /// Shards fly through it, slowed and quenched.
    Liquid,
    /// A solid that shards stick in easily.
    Soft,
    /// A solid.
    Hard,
    /// A solid that shards ricochet from.
    Metallic,
}

/// What tiles can be made of.
#[repr(C)]
pub struct WlMaterial {
    /// Its name in the settings.
    pub name: WlName,
    /// How the rules treat it.
    pub kind: WlMaterialKind,
    /// The damage that breaks a tile of it, or 0 if nothing does.
    pub health: u32,
    /// The colour of its dust: red, green and blue in sRGB, then 255.
    pub dust: [u8; 4],
}

pub(crate) fn check_area(terrain: &Terrain, rect: WlRect, count: usize) -> CallResult {
    let fits = |start: u32, length: u32, side: u32| {
        start.checked_add(length).is_some_and(|end| end <= side)
    };
    let [width, height] = terrain.size();
    if !fits(rect.x, rect.width, width) || !fits(rect.y, rect.height, height) {
        return Err(Error::new(
            ErrorKind::OutOfRange,
            format!("the rectangle is not within the map of {width} x {height} tiles"),
        )
        .into());
    }
    match (rect.width * rect.height) as usize {
        area if area == count => Ok(()),
        area => {
            Err(bad_argument(format!("the rectangle has {area} tiles, and `count` is {count}")))
        }
    }
}

/// A named place of a map.
#[repr(C)]
pub struct WlPlace {
    /// Several places may share it.
    pub name: WlName,
    /// Where it is.
    pub point: WlVec2,
    /// In a 3D world, the z of `point`.
    pub point_z: f32,
}
