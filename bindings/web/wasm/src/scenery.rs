//! Reading the tiles or the level, which a world and a client both offer.

use js_sys::{Float32Array, Uint8Array, Uint32Array};
use wasm_bindgen::JsValue;
use woundline::{Error, ErrorKind, LevelElement, MeshId, World};
use woundline_core::{memory, point::Point};

use crate::js::{Id, Result, ToJs, bad, object, read, snake_case};

pub(crate) fn grid(world: &World) -> Result<JsValue> {
    let (size, origin, side, solid) = match world.is_3d() {
        true => world.level().map(|it| {
            (
                Vec::from(it.grid_size()),
                Vec::from(it.grid_origin()),
                it.voxel_m(),
                it.solid_voxels(),
            )
        }),
        false => world.terrain().map(|it| {
            (Vec::from(it.size()), Vec::from(it.origin()), it.tile_size(), it.solid_tiles())
        }),
    }?;
    Ok(object(&[("size", &size), ("origin", &origin), ("cell_size", &side), ("solid", &solid)]))
}

/// A cell's place or a box's size, with a z of `flat` in 2D.
pub(crate) fn cell(world: &World, what: &str, value: &JsValue, flat: u32) -> Result<[u32; 3]> {
    match (&read::cell(what, value)?[..], world.is_3d()) {
        (&[x, y], false) => Ok([x, y, flat]),
        (&[x, y, z], true) => Ok([x, y, z]),
        (_, false) => Err(bad(format!("this world is 2D, so {what} is [x, y]"))),
        (_, true) => Err(bad(format!("this world is 3D, so {what} is [x, y, z]"))),
    }
}

pub(crate) fn cells(world: &World, first: &JsValue, size: &JsValue) -> Result<Vec<u8>> {
    let (first, size) =
        (cell(world, "the first cell", first, 0)?, cell(world, "the size", size, 1)?);
    let (level, terrain) = (world.level().ok(), world.terrain().ok());
    let grid = match level {
        Some(level) => level.grid_size(),
        None => world.terrain().map(|terrain| [terrain.size()[0], terrain.size()[1], 1])?,
    };
    if (0..3).any(|axis| first[axis].saturating_add(size[axis]) > grid[axis]) {
        return Err(Error::new(ErrorKind::OutOfRange, "that box reaches past the grid").into());
    }
    let [xs, ys, zs] = [0, 1, 2].map(|axis| first[axis]..first[axis] + size[axis]);
    let mut cells = memory::reserved(size.iter().product())?;
    for (y, z) in ys.flat_map(|y| zs.clone().map(move |z| (y, z))) {
        let tile =
            |x: u32| level.map_or_else(|| terrain?.tile([x, y]), |level| level.voxel([x, y, z]));
        cells.extend(xs.clone().map(|x| tile(x).unwrap_or_default().material.index() as u8));
    }
    Ok(cells)
}

pub(crate) fn materials(world: &World) -> Result<Vec<JsValue>> {
    let each = world.materials()?.iter().map(|it| {
        let kind = snake_case(&it.kind);
        object(&[("name", &it.name), ("kind", &kind), ("health", &it.health), ("colour", &it.dust)])
    });
    Ok(each.collect())
}

pub(crate) fn mesh(world: &World, id: f64) -> Result<JsValue> {
    let mesh = world.level()?.mesh(MeshId::read(id)?)?;
    Ok(object(&[
        ("vertices", &JsValue::from(Float32Array::from(mesh.vertices().as_flattened()))),
        ("triangles", &JsValue::from(Uint32Array::from(mesh.triangles().as_flattened()))),
        ("materials", &mesh.materials()),
        ("material_indices", &JsValue::from(Uint8Array::from(mesh.material_indices()))),
    ]))
}

pub(crate) fn places(world: &World) -> Vec<JsValue> {
    let place = |name: &dyn ToJs, point: &dyn ToJs| object(&[("name", name), ("point", point)]);
    match world.level() {
        Ok(level) => level.places().iter().map(|(name, point)| place(name, point)).collect(),
        Err(_) => world.places().iter().map(|(name, point)| place(name, point)).collect(),
    }
}

pub(crate) fn thrown(world: &World) -> Vec<JsValue> {
    let each = world.thrown().map(|it| {
        let [position, velocity] = it.points();
        object(&[
            ("source", &it.source),
            ("position", &position),
            ("velocity", &velocity),
            ("fuse_s", &it.fuse_s),
        ])
    });
    each.collect()
}

/// Two points of one kind, which is the world's.
pub(crate) fn ends(world: &World, from: &JsValue, to: &JsValue) -> Result<[Point; 2]> {
    let ends = [read::point("the start", from)?, read::point("the end", to)?];
    ends.iter().try_for_each(|end| end.checked("an end of the ray", world.is_3d()).map(drop))?;
    Ok(ends)
}

pub(crate) fn cast_ray(world: &World, from: &JsValue, to: &JsValue) -> Result<Option<JsValue>> {
    let [from, to] = ends(world, from, to)?;
    if !world.is_3d() {
        return Ok(world.terrain()?.cast_ray(from.xy(), to.xy())?.map(|it| {
            object(&[
                ("fraction", &it.fraction),
                ("point", &it.point),
                ("normal", &it.normal),
                ("material", &it.material),
                ("cell", &it.tile),
            ])
        }));
    }
    Ok(world.level()?.cast_ray(from.vec3().into(), to.vec3().into())?.map(|it| {
        let (cell, mesh, triangle) = match it.element {
            LevelElement::Voxel(cell) => (Some(cell), None, None),
            LevelElement::Triangle(mesh, triangle) => (None, Some(mesh), Some(triangle)),
            _ => (None, None, None),
        };
        object(&[
            ("fraction", &it.fraction),
            ("point", &it.point),
            ("normal", &it.normal),
            ("material", &it.material),
            ("cell", &cell),
            ("mesh", &mesh),
            ("triangle", &triangle),
        ])
    }))
}

/// Gives a class the calls that read its `world()`.
macro_rules! scenery_calls {
    ($class:ident) => {
        #[wasm_bindgen]
        impl $class {
            /// The size and the place of the tiles, or of the voxels.
            pub fn grid(&self) -> Result<types::Grid> {
                Ok($crate::scenery::grid(self.world()?)?.typed())
            }

            /// The material of each cell of a box, as an index into `materials()`. x changes fastest, then z, then y.
            pub fn cells(&self, first: &types::Point, size: &types::Point) -> Result<Vec<u8>> {
                $crate::scenery::cells(self.world()?, first, size)
            }

            /// Every material, in the order of their numbers. The first is air.
            pub fn materials(&self) -> Result<types::Materials> {
                Ok($crate::scenery::materials(self.world()?)?.typed())
            }

            /// The ids of the level's meshes. A 2D world has none.
            pub fn meshes(&self) -> Result<types::Ids> {
                let meshes = self.world()?.level().into_iter().flat_map(|level| level.meshes());
                Ok(Vec::from_iter(meshes.map(|(id, _)| id)).typed())
            }

            /// A copy of a mesh.
            pub fn mesh(&self, id: f64) -> Result<types::Mesh> {
                Ok($crate::scenery::mesh(self.world()?, id)?.typed())
            }

            /// The named points of the map or the level.
            pub fn places(&self) -> Result<types::Places> {
                Ok($crate::scenery::places(self.world()?).typed())
            }

            /// The explosives that have been thrown, and have yet to go off.
            pub fn thrown(&self) -> Result<types::ThrownThings> {
                Ok($crate::scenery::thrown(self.world()?).typed())
            }

            /// The first solid tile, voxel or triangle between two points.
            #[wasm_bindgen(js_name = castRay)]
            pub fn cast_ray(&self, from: &types::Point, to: &types::Point) -> Result<types::Cast> {
                Ok($crate::scenery::cast_ray(self.world()?, from, to)?.typed())
            }
        }
    };
}

pub(crate) use scenery_calls;
