//! Reading, writing and casting against the tiles.

use std::{ffi::c_char, mem::offset_of};

use woundline::{Cast, MaterialKind};

use crate::{
    boundary::{
        arguments::{items, items_mut, text},
        out::Out,
        status::WlStatus,
        structs::Extensible,
    },
    handles::{
        owners::WlWorld,
        simulation::{with_instance, with_world},
    },
    types::{
        common::{WlArray, WlRect, WlVec2},
        terrain::{WlMaterial, WlMaterialKind, WlTile, check_area},
    },
};

/// Where a ray or box first meets a solid tile.
#[derive(Default)]
#[repr(C)]
pub struct WlCast {
    /// Set this to the struct's size.
    pub size: u32,
    /// 1 if it hit a solid tile, otherwise 0.
    pub hit: u32,
    /// How far it got before the hit, from 0 to 1.
    pub fraction: f32,
    /// Where the ray ends, or the centre of the box stops.
    pub point: WlVec2,
    /// The normal of the face that was hit; zero if the cast began inside the tile.
    pub normal: WlVec2,
    /// The tile's column.
    pub tile_x: u32,
    /// Its row.
    pub tile_y: u32,
    /// The material's index in `wl_world_materials`.
    pub material: u32,
}

// SAFETY: it is `repr(C)` and starts with its size.
unsafe impl Extensible for WlCast {
    const FIRST_SIZE: usize = offset_of!(Self, material) + size_of::<u32>();
}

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

/// Replaces the map with one of air, and removes every shard and particle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_new_map(
    world: *mut WlWorld,
    width: u32,
    height: u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.new_map(width, height)?)) }
}

/// Sets a rectangle to undamaged tiles of a material, such as "rock".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_fill(
    world: *mut WlWorld,
    rect: WlRect,
    material: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.fill(rect.into(), text("material", material)?)?)) }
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
        with_world(world, |world| {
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
        with_instance(world, |instance| {
            let terrain = instance.simulation.world()?.terrain()?;
            check_area(terrain, rect, count)?;
            for (index, slot) in (0..).zip(items_mut("tiles", tiles, count)?) {
                let tile = terrain
                    .tile([rect.x + index % rect.width, rect.y + index / rect.width])
                    .unwrap_or_default();
                slot.write(tile.into());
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
        with_instance(world, |instance| {
            let each =
                instance.simulation.world()?.materials()?.iter().map(|material| WlMaterial {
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
            Out::required("materials", materials)?
                .put(WlArray::refill(&mut instance.buffers.materials, each))
        })
    }
}

/// Finds a material by name, and gives its index in `wl_world_materials`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_find_material(
    world: *mut WlWorld,
    name: *const c_char,
    material: *mut u16,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let (world, name) = (instance.simulation.world()?, text("name", name)?);
            let found = if world.is_3d() {
                world.level()?.material_id(name)?
            } else {
                world.terrain()?.material_id(name)?
            };
            Out::required("material", material)?.put(found.index() as u16)
        })
    }
}

/// Finds a named place of the map. It fails unless exactly one has that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_find_place(
    world: *mut WlWorld,
    name: *const c_char,
    point: *mut WlVec2,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            Out::required("point", point)?
                .put(instance.simulation.world()?.place(text("name", name)?)?.into())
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
        with_instance(world, |instance| {
            let found = instance.simulation.world()?.terrain()?.cast_ray(from.into(), to.into())?;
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
        with_instance(world, |instance| {
            let found = instance.simulation.world()?.terrain()?.cast_box(
                centre.into(),
                size.into(),
                motion.into(),
            )?;
            Out::sized("cast", cast)?
                .put(WlCast::of(found, [centre.x + motion.x, centre.y + motion.y]))
        })
    }
}

/// Sets the ambient temperature, in degrees Celsius.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_set_temperature(world: *mut WlWorld, celsius: f32) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_world(world, |world| Ok(world.set_temperature(celsius)?)) }
}
