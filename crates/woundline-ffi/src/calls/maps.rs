//! Maps that were made in an editor, and their places.

use std::{ffi::c_char, mem::offset_of};

use woundline::{Error, Map, Map3d};

use crate::{
    boundary::{
        arguments::{check_flags, optional_text, text},
        out::{Out, c_text},
        status::{CallResult, WlStatus},
        structs::{Extensible, read_struct},
    },
    calls::meshes::WlMesh,
    handles::{owners::WlWorld, simulation::with_instance},
    types::{
        common::{WlArray, WlRect, WlVec2, WlVec3},
        files::WlFile,
        terrain::WlPlace,
    },
};

fn lines(warnings: &[Error]) -> String {
    warnings.iter().map(|each| format!("{each}\n")).collect()
}

/// Replaces the terrain and the places with those of the Tiled map at `path`, and removes every
/// shard and particle. `files` has that map, its tilesets and its templates; no image is needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_load_map(
    world: *mut WlWorld,
    path: *const c_char,
    files: *const WlFile,
    count: usize,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let files = WlFile::checked(files, count)?;
            let read = |path: &str| WlFile::read(&files, path);
            let (world, map) =
                (instance.simulation.world_mut()?, Map::from_tiled(text("path", path)?, read)?);
            // A 3D world has no terrain to ask, and a floor plan gives the same warnings.
            let warnings = if world.is_3d() {
                Map3d::from_floor_plan(&map).warnings(world).unwrap_or_default()
            } else {
                map.warnings(world.terrain()?)?
            };
            world.load_map(&map)?;
            instance.buffers.map_warnings = c_text(lines(&warnings));
            Ok(())
        })
    }
}

/// What may surprise the designer of the map that was last loaded, a line for each.
/// The text lasts until the next map is loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_map_warnings(
    world: *mut WlWorld,
    warnings: *mut *const c_char,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            Out::required("warnings", warnings)?.put(instance.buffers.map_warnings.as_ptr())
        })
    }
}

/// Every `WlPlace` of the map or the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_places(world: *mut WlWorld, places: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let out = Out::required("places", places)?;
            let world = instance.simulation.world()?;
            let flat = world
                .places()
                .iter()
                .filter(|_| !world.is_3d())
                .map(|&(name, [x, y])| (name, [x, y, 0.0]));
            let solid = world.level().into_iter().flat_map(|level| level.places()).copied();
            let each = flat.chain(solid).map(|(name, [x, y, point_z])| WlPlace {
                name: name.into(),
                point: WlVec2 { x, y },
                point_z,
            });
            out.put(WlArray::refill(&mut instance.buffers.places, each))
        })
    }
}

/// The tile that holds a point, as a rectangle of one tile. Outside the map it is all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_locate(
    world: *mut WlWorld,
    point: WlVec2,
    tile: *mut WlRect,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            for coordinate in [point.x, point.y] {
                woundline_core::check::within("the point", coordinate, f32::MIN..=f32::MAX)?;
            }
            let found = instance.simulation.world()?.terrain()?.locate(point.into());
            let rect = found.map(|[x, y]| WlRect { x, y, width: 1, height: 1 });
            Out::required("tile", tile)?.put(rect.unwrap_or_default())
        })
    }
}

/// Bits of `WlMapDef.flags`.
#[repr(u32)]
pub enum WlMapFlags {
    /// None of them.
    None = 0,
    /// It is a Tiled map seen from above. Each tile stands on a floor at y = 0, to the metres of its
    /// property `height`, or else to 2.7 m.
    FloorPlan = 1,
}

/// The files of a 3D level.
#[repr(C)]
pub struct WlMapDef {
    /// Set this to the struct's size.
    pub size: u32,
    /// `WlMapFlags`.
    pub flags: u32,
    /// A `.glb`, `.gltf`, `.obj` or `.vox` file, or for a floor plan a Tiled map.
    pub path: *const c_char,
    /// That file, and the buffers or tilesets that it names. No image is needed.
    pub files: *const WlFile,
    /// How many there are.
    pub file_count: usize,
    /// The material for whatever names none. Null stands for "concrete".
    pub default_material: *const c_char,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and raw pointers.
unsafe impl Extensible for WlMapDef {
    const FIRST_SIZE: usize = offset_of!(Self, default_material) + size_of::<*const c_char>();
}

impl WlMapDef {
    /// `pointer` is as the crate's contract says.
    unsafe fn checked(pointer: *const Self) -> CallResult<Map3d> {
        // SAFETY: the caller's promise.
        let (flags, path, files, material) = unsafe {
            let own = read_struct("def", pointer)?;
            let files = WlFile::checked(own.files, own.file_count)?;
            (
                own.flags,
                text("path", own.path)?,
                files,
                optional_text("default_material", own.default_material)?,
            )
        };
        check_flags(flags, WlMapFlags::FloorPlan as u32)?;
        let read = |path: &str| WlFile::read(&files, path);
        let map = match flags & WlMapFlags::FloorPlan as u32 {
            0 => Map3d::from_file(path, read)?,
            _ => Map3d::from_floor_plan(&Map::from_tiled(path, read)?),
        };
        Ok(match material {
            Some(material) => map.default_material(material),
            None => map,
        })
    }
}

/// As `wl_world_new_level`, with the meshes, voxels and places of a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_load_map_3d(
    world: *mut WlWorld,
    def: *const WlMapDef,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let (world, map) = (instance.simulation.world_mut()?, WlMapDef::checked(def)?);
            let warnings = map.warnings(world)?;
            world.load_map_3d(&map)?;
            instance.buffers.map_warnings = c_text(lines(&warnings));
            Ok(())
        })
    }
}

/// Makes the mesh that loading a file into this world would add, for you to free. It gives null for
/// a file without triangles, and does not change the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_map_mesh(
    world: *mut WlWorld,
    def: *const WlMapDef,
    mesh: *mut *mut WlMesh,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        let Some(handle) = world.as_ref().map(AsRef::as_ref) else { return WlStatus::NullPointer };
        handle.run(|instance| {
            let out = Out::handle("mesh", mesh)?;
            let found = WlMapDef::checked(def)?.mesh(instance.simulation.world()?)?;
            found.map_or(Ok(()), |found| out.put_boxed(WlMesh::new(&handle.context, found)))
        })
    }
}

/// As `wl_world_find_place`, in a 3D world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_find_place_3d(
    world: *mut WlWorld,
    name: *const c_char,
    point: *mut WlVec3,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            Out::required("point", point)?
                .put(instance.simulation.world()?.place_3d(text("name", name)?)?.into())
        })
    }
}
