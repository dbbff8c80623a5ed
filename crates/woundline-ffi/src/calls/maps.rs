//! Maps that were made in an editor, and their places.

use std::{ffi::c_char, io};

use woundline::Map;
use woundline_core::text::path_key;

use crate::{
    boundary::{
        arguments::text,
        out::{Out, c_text},
        status::WlStatus,
    },
    handles::{owners::WlWorld, simulation::with_instance},
    types::{
        common::{WlArray, WlRect, WlVec2},
        files::WlFile,
        terrain::WlPlace,
    },
};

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
            let read = |path: &str| {
                let found = files.get(&path_key(path)).map(|bytes| bytes.to_vec());
                found.ok_or_else(|| io::Error::other("it is not among the files that were given"))
            };
            let (world, map) =
                (instance.simulation.world_mut()?, Map::from_tiled(text("path", path)?, read)?);
            let warnings: String =
                map.warnings(world.terrain()?)?.iter().map(|each| format!("{each}\n")).collect();
            world.load_map(&map)?;
            instance.buffers.map_warnings = c_text(warnings);
            Ok(())
        })
    }
}

/// What may surprise the designer of the map that `wl_world_load_map` last loaded, a line for each.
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

/// Every `WlPlace` of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_places(world: *mut WlWorld, places: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let out = Out::required("places", places)?;
            let each = (instance.simulation.world()?.places().iter())
                .map(|&(name, point)| WlPlace { name: name.into(), point: point.into() });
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
