//! The tiles.

use std::ffi::c_char;

use woundline::{Cast, Error, ErrorKind, MaterialKind, Terrain, Tile};

use crate::{
    boundary::{Growing, Out, bad_argument, items, room, text},
    context::{Outcome, WlStatus},
    handle::{change, with},
    types::{WlArray, WlName, WlRect, WlVec2},
    world::WlWorld,
};

/// One cell of the grid. All zeros is air. It will never grow.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WlTile {
    /// Its place among `wl_world_materials`.
    pub material: u16,
    /// The health that it has lost.
    pub damage: u16,
}

impl WlTile {
    pub(crate) fn checked(terrain: &Terrain, rect: WlRect, tiles: &[Self]) -> Outcome<Vec<Tile>> {
        check_area(terrain, rect, tiles.len())?;
        let convert = |tile: &Self| match terrain.materials().get(usize::from(tile.material)) {
            Some(material) => Ok(Tile::new(material.id).damaged(tile.damage)),
            None => Err(bad_argument(format!("there is no material {}", tile.material))),
        };
        tiles.iter().map(convert).collect()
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

/// Where a ray or box first meets a solid tile.
#[derive(Default)]
#[repr(C)]
pub struct WlCast {
    /// Set this to the struct's size.
    pub size: u32,
    /// 1 if it met one, and else 0.
    pub hit: u32,
    /// The share of the way that was free, from 0 to 1.
    pub fraction: f32,
    /// Where the ray ends, or the centre of the box stops.
    pub point: WlVec2,
    /// Of the face that was met; zero if the cast began inside the tile.
    pub normal: WlVec2,
    /// The tile's column.
    pub tile_x: u32,
    /// Its row.
    pub tile_y: u32,
    /// Its place among `wl_world_materials`.
    pub material: u32,
}

// SAFETY: it is `repr(C)` and starts with its size.
unsafe impl Growing for WlCast {}

impl WlCast {
    fn of(cast: Option<Cast>, end: [f32; 2]) -> Self {
        let free = Self { fraction: 1.0, point: end.into(), ..Self::default() };
        cast.map_or(
            free,
            |Cast { fraction, point, normal, tile: [tile_x, tile_y], material, .. }| Self {
                size: 0,
                hit: 1,
                fraction,
                point: point.into(),
                normal: normal.into(),
                tile_x,
                tile_y,
                material: material.index() as u32,
            },
        )
    }
}

fn check_area(terrain: &Terrain, rect: WlRect, count: usize) -> Outcome {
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

/// Replaces the map with one of air, and removes every shard and particle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_new_map(
    world: *mut WlWorld,
    width: u32,
    height: u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { change(world, |world| Ok(world.new_map(width, height)?)) }
}

/// Sets a rectangle to undamaged tiles of a material, such as "rock".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_fill(
    world: *mut WlWorld,
    rect: WlRect,
    material: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { change(world, |world| Ok(world.fill(rect.into(), text("material", material)?)?)) }
}

/// Sets a rectangle's tiles, row by row from the bottom left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_write_tiles(
    world: *mut WlWorld,
    rect: WlRect,
    tiles: *const WlTile,
    count: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        change(world, |world| {
            let tiles = WlTile::checked(world.terrain()?, rect, items("tiles", tiles, count)?)?;
            Ok(world.write_tiles(rect.into(), &tiles)?)
        })
    }
}

/// Copies a rectangle's tiles, in the same order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_read_tiles(
    world: *mut WlWorld,
    rect: WlRect,
    tiles: *mut WlTile,
    count: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(world, |core| {
            let terrain = core.simulation.world()?.terrain()?;
            check_area(terrain, rect, count)?;
            for (index, slot) in (0..).zip(room("tiles", tiles, count)?) {
                let tile = terrain
                    .tile([rect.x + index % rect.width, rect.y + index / rect.width])
                    .unwrap_or_default();
                slot.write(WlTile { material: tile.material.index() as u16, damage: tile.damage });
            }
            Ok(())
        })
    }
}

/// Every `WlMaterial`, air first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_materials(
    world: *mut WlWorld,
    materials: *mut WlArray,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(world, |core| {
            let each =
                core.simulation.world()?.terrain()?.materials().iter().map(|material| WlMaterial {
                    name: material.name.into(),
                    kind: match material.kind {
                        MaterialKind::Empty => WlMaterialKind::Empty,
                        MaterialKind::Liquid => WlMaterialKind::Liquid,
                        MaterialKind::Soft => WlMaterialKind::Soft,
                        MaterialKind::Metallic => WlMaterialKind::Metallic,
                        _ => WlMaterialKind::Hard,
                    },
                    health: material.health.unwrap_or(0).into(),
                    dust: [material.dust[0], material.dust[1], material.dust[2], 255],
                });
            Out::needed("materials", materials)?
                .put(WlArray::filling(&mut core.arrays.materials, each))
        })
    }
}

/// The place among them of the one with this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_find_material(
    world: *mut WlWorld,
    name: *const c_char,
    material: *mut u16,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(world, |core| {
            let found = core.simulation.world()?.terrain()?.material_id(text("name", name)?)?;
            Out::needed("material", material)?.put(found.index() as u16)
        })
    }
}

/// The map's one place with this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_find_place(
    world: *mut WlWorld,
    name: *const c_char,
    point: *mut WlVec2,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(world, |core| {
            Out::needed("point", point)?
                .put(core.simulation.world()?.place(text("name", name)?)?.into())
        })
    }
}

/// The first solid tile on the way from one point to another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_cast_ray(
    world: *mut WlWorld,
    from: WlVec2,
    to: WlVec2,
    cast: *mut WlCast,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(world, |core| {
            let found = core.simulation.world()?.terrain()?.cast_ray(from.into(), to.into())?;
            Out::sized("cast", cast)?.put(WlCast::of(found, to.into()))
        })
    }
}

/// The first solid tile that an upright box meets as it moves. It slides along a floor without catching.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_cast_box(
    world: *mut WlWorld,
    centre: WlVec2,
    size: WlVec2,
    motion: WlVec2,
    cast: *mut WlCast,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with(world, |core| {
            let found = core.simulation.world()?.terrain()?.cast_box(
                centre.into(),
                size.into(),
                motion.into(),
            )?;
            Out::sized("cast", cast)?
                .put(WlCast::of(found, [centre.x + motion.x, centre.y + motion.y]))
        })
    }
}

/// In degrees Celsius.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_set_temperature(world: *mut WlWorld, celsius: f32) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { change(world, |world| Ok(world.set_temperature(celsius)?)) }
}
