//! The level of a 3D world: making it, reading and writing its voxels, and casting against it.

use std::{ffi::c_char, mem::offset_of};

use woundline::{Error, ErrorKind, Level, LevelCast, LevelElement, VoxelBox, VoxelGrid};
use woundline_core::check;

use crate::{
    boundary::{
        arguments::{items, items_mut, text},
        out::Out,
        status::{CallResult, WlStatus, bad_argument},
        structs::{Extensible, read_struct},
    },
    handles::{
        owners::WlWorld,
        simulation::{with_instance, with_world},
    },
    types::{
        common::{WlVec3, WlVoxelBox},
        terrain::WlTile,
    },
};

/// The voxels that a new level has room for. They start as air.
#[repr(C)]
pub struct WlVoxelGrid {
    /// Set this to the struct's size.
    pub size: u32,
    /// How many there are along x.
    pub width: u32,
    /// How many along y.
    pub height: u32,
    /// How many along z.
    pub depth: u32,
    /// The side of a voxel. 0 keeps the setting `terrain.voxel_m`.
    pub voxel_m: f32,
    /// The low corner of the first voxel.
    pub origin: WlVec3,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Extensible for WlVoxelGrid {
    const FIRST_SIZE: usize = offset_of!(Self, origin) + size_of::<WlVec3>();
}

impl From<WlVoxelGrid> for VoxelGrid {
    fn from(own: WlVoxelGrid) -> Self {
        let grid = Self::new([own.width, own.height, own.depth]).origin(own.origin.into());
        if own.voxel_m == 0.0 { grid } else { grid.voxel_m(own.voxel_m) }
    }
}

/// The size of a level.
#[repr(C)]
pub struct WlLevelInfo {
    /// Set this to the struct's size.
    pub size: u32,
    /// How many triangles its meshes have in all.
    pub triangles: u32,
    /// How many voxels are solid.
    pub solid_voxels: u32,
    /// All of its voxels.
    pub grid: WlVoxelBox,
    /// The low corner of the first voxel.
    pub grid_origin: WlVec3,
    /// The side of a voxel.
    pub voxel_m: f32,
    /// The low corner of the box around its meshes and its grid; zero if it has neither.
    pub low: WlVec3,
    /// The high corner.
    pub high: WlVec3,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlLevelInfo {
    const FIRST_SIZE: usize = offset_of!(Self, high) + size_of::<WlVec3>();
}

/// Where a ray first meets a solid voxel or a triangle.
#[derive(Default)]
#[repr(C)]
pub struct WlLevelCast {
    /// Set this to the struct's size.
    pub size: u32,
    /// 1 if it met one, otherwise 0.
    pub hit: u32,
    /// The share of the way that was free, from 0 to 1.
    pub fraction: f32,
    /// Where the ray ends, about a millimetre short of the surface.
    pub point: WlVec3,
    /// The normal on the ray's side; zero if the ray began inside a voxel.
    pub normal: WlVec3,
    /// The material's index in `wl_world_materials`.
    pub material: u32,
    /// The id of the mesh that it met, or 0.
    pub mesh: u64,
    /// The triangle's place in that mesh.
    pub triangle: u32,
    /// The voxel that it met, as a box of one, or all zeros.
    pub voxel: WlVoxelBox,
}

// SAFETY: it is `repr(C)`, starts with its size, and is never read.
unsafe impl Extensible for WlLevelCast {
    const FIRST_SIZE: usize = offset_of!(Self, voxel) + size_of::<WlVoxelBox>();
}

impl From<LevelCast> for WlLevelCast {
    fn from(cast: LevelCast) -> Self {
        let met = Self {
            hit: 1,
            fraction: cast.fraction,
            point: cast.point.into(),
            normal: cast.normal.into(),
            material: cast.material.index() as u32,
            ..Self::default()
        };
        match cast.element {
            LevelElement::Voxel(voxel) => Self { voxel: WlVoxelBox::one(voxel), ..met },
            LevelElement::Triangle(mesh, triangle) => {
                Self { mesh: mesh.to_bits(), triangle, ..met }
            }
            _ => met,
        }
    }
}

fn check_box(level: &Level, VoxelBox { first, size }: VoxelBox, count: usize) -> CallResult {
    let grid @ [x, y, z] = level.grid_size();
    if (0..3).any(|axis| first[axis].checked_add(size[axis]).is_none_or(|end| end > grid[axis])) {
        let why = format!("the box is not within the grid of {x} x {y} x {z} voxels");
        return Err(Error::new(ErrorKind::OutOfRange, why).into());
    }
    match size.iter().map(|side| *side as usize).product::<usize>() {
        voxels if voxels == count => Ok(()),
        voxels => Err(bad_argument(format!("the box has {voxels} voxels, and `count` is {count}"))),
    }
}

/// Makes the world 3D, with a level that has no mesh and whose voxels are air. With a null `grid` it
/// has no voxels. It removes all that flies. A 2D world must have no bodies or shapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_new_level(
    world: *mut WlWorld,
    grid: *const WlVoxelGrid,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            let grid = if grid.is_null() {
                VoxelGrid::default()
            } else {
                read_struct("grid", grid)?.into()
            };
            Ok(world.new_level(grid)?)
        })
    }
}

/// Reads the size of the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_level(world: *mut WlWorld, info: *mut WlLevelInfo) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let (out, level) = (Out::sized("info", info)?, instance.simulation.world()?.level()?);
            let [low, high] = level.bounds().unwrap_or_default().map(WlVec3::from);
            out.put(WlLevelInfo {
                size: 0,
                triangles: level.triangles(),
                solid_voxels: level.solid_voxels(),
                grid: VoxelBox { first: [0; 3], size: level.grid_size() }.into(),
                grid_origin: level.grid_origin().into(),
                voxel_m: level.voxel_m(),
                low,
                high,
            })
        })
    }
}

/// Sets a box to undamaged voxels of a material, such as "rock".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_fill_voxels(
    world: *mut WlWorld,
    area: WlVoxelBox,
    material: *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| Ok(world.fill_voxels(area.into(), text("material", material)?)?))
    }
}

/// Sets a box's voxels: x changes fastest, then z, then y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_write_voxels(
    world: *mut WlWorld,
    area: WlVoxelBox,
    voxels: *const WlTile,
    count: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_world(world, |world| {
            check_box(world.level()?, area.into(), count)?;
            let voxels = WlTile::of_materials(world.materials()?, items("voxels", voxels, count)?)?;
            Ok(world.write_voxels(area.into(), &voxels)?)
        })
    }
}

/// Copies a box's voxels, in the same order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_read_voxels(
    world: *mut WlWorld,
    area: WlVoxelBox,
    voxels: *mut WlTile,
    count: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let level = instance.simulation.world()?.level()?;
            check_box(level, area.into(), count)?;
            for (index, slot) in (0..).zip(items_mut("voxels", voxels, count)?) {
                let (x, row) = (index % area.width, index / area.width);
                let voxel = [area.x + x, area.y + row / area.depth, area.z + row % area.depth];
                slot.write(level.voxel(voxel).unwrap_or_default().into());
            }
            Ok(())
        })
    }
}

/// The voxel that holds a point, as a box of one. Outside the grid it is all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_locate_3d(
    world: *mut WlWorld,
    point: WlVec3,
    voxel: *mut WlVoxelBox,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            for coordinate in [point.x, point.y, point.z] {
                check::within("the point", coordinate, f32::MIN..=f32::MAX)?;
            }
            let found = instance.simulation.world()?.level()?.locate(point.into());
            Out::required("voxel", voxel)?.put(found.map(WlVoxelBox::one).unwrap_or_default())
        })
    }
}

/// The voxels whose centres are in the box with these two opposite corners, or all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_voxels_within(
    world: *mut WlWorld,
    a: WlVec3,
    b: WlVec3,
    area: *mut WlVoxelBox,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let found = instance.simulation.world()?.level()?.voxels_within(a.into(), b.into())?;
            Out::required("area", area)?.put(found.map(WlVoxelBox::from).unwrap_or_default())
        })
    }
}

/// The first solid voxel or triangle on the way from one point to another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_cast_ray_3d(
    world: *mut WlWorld,
    from: WlVec3,
    to: WlVec3,
    cast: *mut WlLevelCast,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let found = instance.simulation.world()?.level()?.cast_ray(from.into(), to.into())?;
            let free = WlLevelCast { fraction: 1.0, point: to, ..WlLevelCast::default() };
            Out::sized("cast", cast)?.put(found.map_or(free, WlLevelCast::from))
        })
    }
}
