//! Making and changing the map or the level.

use std::io;

use wasm_bindgen::prelude::*;
use woundline::{Error, ErrorKind, Map, Map3d, Mesh, MeshId, Tile, TileRect, VoxelBox, VoxelGrid};
use woundline_core::point::Point;

use super::World;
use crate::{
    js::{
        Id, Result, Typed, bad,
        read::{self, Options},
        types,
    },
    scenery::cell,
};

fn triples<T: Copy>(what: &str, list: Vec<T>) -> Result<Vec<[T; 3]>> {
    match list.as_chunks() {
        (triples, []) => Ok(triples.to_vec()),
        _ => Err(bad(format!("{what} has {} numbers, which is no multiple of 3", list.len()))),
    }
}

fn triple<T: Copy>(what: &str, list: Vec<T>) -> Result<[T; 3]> {
    list.try_into().map_err(|_| bad(format!("{what} must be [x, y, z]")))
}

#[wasm_bindgen]
impl World {
    /// Makes it 2D, with a map of air.
    #[wasm_bindgen(js_name = newMap)]
    pub fn new_map(&mut self, width: f64, height: f64) -> Result<()> {
        Ok(self
            .inner
            .new_map(read::whole("the width", width)?, read::whole("the height", height)?)?)
    }

    /// Makes it 3D, with a grid of empty voxels or with none.
    #[wasm_bindgen(js_name = newLevel)]
    pub fn new_level(&mut self, options: Option<types::LevelOptions>) -> Result<()> {
        let options = Options::new(options.as_deref(), &[&["size", "voxel_m", "origin"]])?;
        let size = options.get("size", |what, value| triple(what, read::cell(what, value)?))?;
        let mut grid = size.map_or_else(VoxelGrid::default, VoxelGrid::new);
        grid = options.apply(grid, "voxel_m", read::float, VoxelGrid::voxel_m)?;
        grid = options.apply(
            grid,
            "origin",
            |what, value| triple(what, read::list(what, value, read::float)?),
            VoxelGrid::origin,
        )?;
        Ok(self.inner.new_level(grid)?)
    }

    /// Loads a level (.glb, .gltf, .obj or .vox) or a map from Tiled (.tmx or .tmj), as its name ends.
    /// Returns the warnings for its designer.
    #[wasm_bindgen(js_name = loadMap)]
    pub fn load_map(
        &mut self,
        name: &types::Text,
        file: &types::Bytes,
        options: Option<types::MapOptions>,
    ) -> Result<types::Texts> {
        let options = Options::new(options.as_deref(), &[&["material", "plan", "files"]])?;
        let (name, files) =
            (read::text("the file's name", name)?, options.get("files", read::any)?);
        let mut file = Some(read::bytes("the file", file)?);
        let read_file = |path: &str| -> io::Result<Vec<u8>> {
            file.take_if(|_| path == name).map_or_else(|| read::file(files.as_ref(), path), Ok)
        };
        let level = if Map3d::is_level_file(&name) {
            Map3d::from_file(&name, read_file)?
        } else if !Map::is_tiled_file(&name) {
            let why = "a map's name ends in .glb, .gltf, .obj, .vox, .tmx or .tmj";
            return Err(Error::new(ErrorKind::NotApplicable, why).into());
        } else if options.get("plan", read::flag)? == Some(true) {
            Map3d::from_floor_plan(&Map::from_tiled(&name, read_file)?)
        } else {
            let map = Map::from_tiled(&name, read_file)?;
            self.inner.load_map(&map)?;
            return Ok(Vec::from_iter(
                map.warnings(self.inner.terrain()?)?.iter().map(Error::to_string),
            )
            .typed());
        };
        let level = options
            .apply(level, "material", read::text, |level, name| level.default_material(&name))?;
        let warnings = level.warnings(&self.inner)?;
        self.inner.load_map_3d(&level)?;
        Ok(Vec::from_iter(warnings.iter().map(Error::to_string)).typed())
    }

    /// Sets the tiles or voxels between two cells, both included.
    pub fn fill(
        &mut self,
        material: &types::Text,
        first: &types::Point,
        last: &types::Point,
    ) -> Result<()> {
        let (world, material) = (&mut self.inner, read::text("the material", material)?);
        let (a, b) =
            (cell(world, "the first cell", first, 0)?, cell(world, "the last cell", last, 0)?);
        Ok(match world.is_3d() {
            true => world.fill_voxels(VoxelBox::between(a, b), &material),
            false => world.fill(TileRect::between([a[0], a[1]], [b[0], b[1]]), &material),
        }?)
    }

    /// The reverse of `cells`.
    #[wasm_bindgen(js_name = writeCells)]
    pub fn write_cells(
        &mut self,
        first: &types::Point,
        size: &types::Point,
        materials: &types::Numbers,
    ) -> Result<()> {
        let world = &mut self.inner;
        let (first, size) =
            (cell(world, "the first cell", first, 0)?, cell(world, "the size", size, 1)?);
        let known = world.materials()?;
        let tiles = read::list("the materials", materials, |what, value| {
            let index: usize = read::count(what, value)?;
            let material =
                known.get(index).ok_or_else(|| bad(format!("there is no material {index}")))?;
            Ok(Tile::new(material.id))
        })?;
        let rect = TileRect { x: first[0], y: first[1], width: size[0], height: size[1] };
        Ok(match world.is_3d() {
            true => world.write_voxels(VoxelBox { first, size }, &tiles),
            false => world.write_tiles(rect, &tiles),
        }?)
    }

    /// Adds triangles to a 3D world, and returns the mesh's id.
    #[wasm_bindgen(js_name = addMesh)]
    pub fn add_mesh(&mut self, mesh: &types::MeshData) -> Result<f64> {
        let mesh = Options::new(
            Some(mesh),
            &[&["vertices", "triangles", "materials", "material_indices"]],
        )?;
        let vertices = mesh
            .need("vertices", |what, value| triples(what, read::list(what, value, read::float)?))?;
        let triangles =
            mesh.need("triangles", |what, value| triples(what, read::cell(what, value)?))?;
        let names = mesh.need("materials", |what, value| read::list(what, value, read::text))?;
        let indices =
            mesh.get("material_indices", |what, value| read::list(what, value, read::count))?;
        let mesh = match (&Vec::from_iter(names.iter().map(String::as_str))[..], indices) {
            ([only], indices) if indices.as_ref().is_none_or(Vec::is_empty) => {
                Mesh::new(&vertices, &triangles, only)
            }
            (names, indices) => {
                Mesh::with_materials(&vertices, &triangles, names, &indices.unwrap_or_default())
            }
        };
        Ok(self.inner.add_mesh(&mesh?)?.number())
    }

    /// Takes a mesh out of the level.
    #[wasm_bindgen(js_name = removeMesh)]
    pub fn remove_mesh(&mut self, mesh: f64) -> Result<()> {
        Ok(self.inner.remove_mesh(MeshId::read(mesh)?)?)
    }

    /// Sets the wind that carries particles.
    #[wasm_bindgen(js_name = setWind)]
    pub fn set_wind(&mut self, wind: &types::Point) -> Result<()> {
        Ok(match read::point("the wind", wind)? {
            Point::Xy(wind) => self.inner.set_wind(wind),
            Point::Xyz(wind) => self.inner.set_wind_3d(wind),
        }?)
    }

    /// Sets the wind that projectiles and fragments feel, in metres a second.
    #[wasm_bindgen(js_name = setAirVelocity)]
    pub fn set_air_velocity(&mut self, velocity: &types::Point) -> Result<()> {
        Ok(match read::point("the velocity", velocity)? {
            Point::Xy(velocity) => self.inner.set_air_velocity(velocity),
            Point::Xyz(velocity) => self.inner.set_air_velocity_3d(velocity),
        }?)
    }

    /// Sets the ambient temperature.
    #[wasm_bindgen(js_name = setTemperature)]
    pub fn set_temperature(&mut self, celsius: f32) -> Result<()> {
        Ok(self.inner.set_temperature(celsius)?)
    }
}
