//! A 3D level from a file, ready to load into any world.

#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "obj")]
mod obj;
mod plan;
pub(super) mod standing;
mod triangles;
#[cfg(feature = "vox")]
mod vox;
mod voxels;

use std::{io, path::Path, sync::Arc};

use woundline_ballistics::{LevelInput, Material, Mesh, Settings, VoxelGrid, find_material};
use woundline_core::{Error, ErrorKind, Name, Result, math::Vec3, point::Point};

use self::{triangles::Triangles, voxels::VoxelModel};
use super::Map;
use crate::world::World;

type ReadFile<'a> = dyn FnMut(&str) -> io::Result<Vec<u8>> + 'a;

/// The meshes, voxels and named places of a 3D level. Cloning is cheap.
#[derive(Clone)]
pub struct Map3d {
    contents: Arc<Contents>,
    default_material: Name,
}

#[cfg_attr(not(all(feature = "gltf", feature = "vox")), allow(dead_code))]
enum Contents {
    Triangles(Triangles),
    Voxels(VoxelModel),
    Plan(Map),
}

impl Map3d {
    /// Reads a glTF (`.glb`, `.gltf`), Wavefront (`.obj`) or MagicaVoxel (`.vox`) file, which needs
    /// the feature `gltf`, `obj` or `vox`. `read_file` is asked for `path`, and then for a glTF file's
    /// buffers, by paths that start from it. No image is read.
    pub fn from_file(
        path: &str,
        mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let read = |read_file: &mut ReadFile<'_>| match format_of(path) {
            #[cfg(feature = "gltf")]
            Some("gltf") => {
                gltf::read(path, &read_whole(path, read_file)?, read_file).map(Contents::Triangles)
            }
            #[cfg(feature = "obj")]
            Some("obj") => obj::read(path, &read_whole(path, read_file)?).map(Contents::Triangles),
            #[cfg(feature = "vox")]
            Some("vox") => vox::read(&read_whole(path, read_file)?).map(Contents::Voxels),
            Some(feature) => {
                _ = read_file;
                Err(Error::new(
                    ErrorKind::Unavailable,
                    format!("that needs the `{feature}` feature"),
                ))
            }
            None => Err(Error::new(
                ErrorKind::NotApplicable,
                "its name must end in .glb, .gltf, .obj or .vox",
            )),
        };
        let named = |error: Error| match error.location() {
            Some(_) => error,
            None => Error::new(error.kind(), format!("cannot read the level `{path}`: {error}")),
        };
        read(&mut read_file).map(Self::new).map_err(named)
    }

    /// A Tiled map seen from above, for a top-down game. Each tile stands on a floor at y = 0, to the
    /// metres of its property `height`, or else to 2.7 m. The top of the map is at z = 0.
    pub fn from_floor_plan(map: &Map) -> Self {
        Self::new(Contents::Plan(map.clone()))
    }

    fn new(contents: Contents) -> Self {
        Self { contents: Arc::new(contents), default_material: Name::lookup("concrete") }
    }

    /// The material for whatever names none, in place of `concrete`. A floor plan has no use for it.
    #[must_use]
    pub fn default_material(self, material: &str) -> Self {
        Self { default_material: Name::lookup(material), ..self }
    }

    /// The mesh that loading it into this world would add, if it has triangles. A client can
    /// offer that to its server, and then is not sent it.
    pub fn mesh(&self, world: &World) -> Result<Option<Mesh>> {
        let Contents::Triangles(triangles) = &*self.contents else { return Ok(None) };
        triangles.mesh(world.materials()?, self.default_material).map(Some)
    }

    /// What will not be as its designer may expect, in this world. It fails if the world would refuse it.
    pub fn warnings(&self, world: &World) -> Result<Vec<Error>> {
        let materials = world.materials()?;
        self.inputs_for(materials, &world.settings().ballistics)?;
        match &*self.contents {
            Contents::Triangles(triangles) => {
                let mut warnings = triangles.warnings(materials, self.default_material);
                let mesh = triangles.mesh(materials, self.default_material)?;
                if grid_around(&mesh, world.settings().ballistics.voxel_m()).is_none() {
                    let why = "the level is too large to have voxels around it, so nothing can be filled in; raise `terrain.voxel_m` for that";
                    warnings.push(Error::new(ErrorKind::Limit, why));
                }
                Ok(warnings)
            }
            Contents::Voxels(_) => Ok(Vec::new()),
            Contents::Plan(map) => map.warnings_for(materials),
        }
    }

    /// Whether a path ends as one of the files that it reads.
    #[doc(hidden)]
    pub fn is_level_file(path: impl AsRef<Path>) -> bool {
        format_of(&path.as_ref().to_string_lossy()).is_some()
    }

    pub(crate) fn places(&self, settings: &Settings) -> Vec<(Name, [f32; 3])> {
        match &*self.contents {
            Contents::Triangles(triangles) => triangles.places.clone(),
            Contents::Voxels(_) => Vec::new(),
            Contents::Plan(map) => plan::places(map, settings.metres_per_tile()),
        }
    }

    /// The inputs that load it. They are checked, so that none fails after the first.
    pub(crate) fn inputs_for(
        &self,
        materials: &[Material],
        settings: &Settings,
    ) -> Result<Vec<LevelInput<'static>>> {
        let (grid, contents) = match &*self.contents {
            Contents::Triangles(triangles) => {
                let mesh = triangles.mesh(materials, self.default_material)?;
                (
                    grid_around(&mesh, settings.voxel_m()).unwrap_or_default(),
                    vec![LevelInput::AddMesh((&mesh).into())],
                )
            }
            Contents::Voxels(model) => (
                VoxelGrid::new(model.size),
                model.inputs(materials, find_material(materials, &self.default_material)?),
            ),
            Contents::Plan(map) => plan::inputs(map, materials, settings.metres_per_tile())?,
        };
        grid.check(settings.voxel_m())?;
        let places = self.places(settings);
        for (name, point) in &places {
            Point::from(*point).checked(&format!("the place `{name}`"), true)?;
        }
        Ok([LevelInput::New(grid), LevelInput::SetPlaces(places.into())]
            .into_iter()
            .chain(contents)
            .collect())
    }
}

impl std::fmt::Debug for Map3d {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Map3d")
            .field("default_material", &self.default_material)
            .finish_non_exhaustive()
    }
}

/// The feature that reads a file.
fn format_of(path: &str) -> Option<&'static str> {
    match Path::new(path).extension()?.to_string_lossy().to_ascii_lowercase().as_str() {
        "glb" | "gltf" => Some("gltf"),
        "obj" => Some("obj"),
        "vox" => Some("vox"),
        _ => None,
    }
}

#[cfg(any(feature = "gltf", feature = "obj", feature = "vox"))]
fn read_whole(path: &str, read_file: &mut ReadFile<'_>) -> Result<Vec<u8>> {
    let bytes =
        read_file(path).map_err(|error| Error::new(ErrorKind::Unavailable, error.to_string()))?;
    if bytes.len() > Map::MAX_BYTES {
        return Err(Error::new(ErrorKind::Limit, "the file is past the limit of 256 MiB"));
    }
    Ok(bytes)
}

#[cfg(any(feature = "gltf", feature = "obj", feature = "vox"))]
fn malformed(why: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Syntax, why)
}

/// Empty voxels around a mesh and a little above it, for a game to fill. A mesh that is too large
/// for that has none.
fn grid_around(mesh: &Mesh, voxel_m: f32) -> Option<VoxelGrid> {
    const HEADROOM_M: f32 = 4.0;
    let corners = mesh.vertices().iter().map(|vertex| [Vec3::from(*vertex); 2]);
    let [low, high] = corners.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
    let (first, last) = ((low / voxel_m).floor(), ((high + Vec3::Y * HEADROOM_M) / voxel_m).ceil());
    let grid = VoxelGrid::new((last - first).to_array().map(|side| side as u32))
        .origin((first * voxel_m).into());
    grid.check(voxel_m).is_ok().then_some(grid)
}
