//! The level of the benchmark, and the places in it.

use std::{error::Error, fs};

use woundline::{Map3d, Mesh, Result, Settings, VoxelGrid, World};

const ROOM_M: [f32; 3] = [6.0, 3.0, 6.0];
const ROOMS: [u32; 3] = [8, 3, 8];

pub fn from_file(path: &str) -> std::result::Result<Mesh, Box<dyn Error>> {
    let map = Map3d::from_file(path, |path| fs::read(path))?;
    Ok(map
        .mesh(&World::new(&Settings::default())?)?
        .ok_or("the peers need a level of triangles")?)
}

/// Three storeys of concrete rooms, in panels of a metre, with a door or a window in every wall.
pub fn building() -> Result<Mesh> {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    let size = [0, 1, 2].map(|axis| ROOMS[axis] * ROOM_M[axis] as u32);
    for axis in 0..3 {
        let (across, up) = [(2, 1), (0, 2), (0, 1)][axis];
        for plane in 0..=ROOMS[axis] {
            for (a, b) in (0..size[across]).flat_map(|a| (0..size[up]).map(move |b| (a, b))) {
                let is_outer = plane == 0 || plane == ROOMS[axis];
                if axis != 1 && a % 6 == 2 && (b % 3 == 1 || b % 3 == 0 && !is_outer) {
                    continue;
                }
                let first = vertices.len() as u32;
                vertices.extend([[0, 0], [1, 0], [1, 1], [0, 1]].map(|[da, db]| {
                    let mut corner = [plane as f32 * ROOM_M[axis]; 3];
                    (corner[across], corner[up]) = ((a + da) as f32, (b + db) as f32);
                    corner
                }));
                triangles
                    .extend([[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|each| first + each)));
            }
        }
    }
    Mesh::new(&vertices, &triangles, "concrete")
}

/// One mesh of the level and 99 copies, 10 by 10. They lie beyond the reach of any fragment, so the
/// same happens in it.
pub fn hundredfold(mesh: &Mesh) -> Result<Mesh> {
    const APART_M: f32 = 900.0;
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for copy in 0..100 {
        let [dx, dz] = [copy % 10, copy / 10].map(|index| ((index + 5) % 10 - 5) as f32 * APART_M);
        let first = vertices.len() as u32;
        vertices.extend(mesh.vertices().iter().map(|[x, y, z]| [x + dx, *y, z + dz]));
        triangles.extend(mesh.triangles().iter().map(|corners| corners.map(|each| first + each)));
    }
    let names = Vec::from_iter(mesh.materials().iter().map(|name| name.as_str()));
    Mesh::with_materials(&vertices, &triangles, &names, &mesh.material_indices().repeat(100))
}

pub fn world_with(mesh: &Mesh, settings: &Settings) -> Result<World> {
    let mut world = World::new(settings)?;
    world.new_level(VoxelGrid::default())?;
    world.add_mesh(mesh).map(|_| world)
}

/// The floor under a point, if it is level and has a person's height above it.
pub fn floor_under(world: &World, [x, y, z]: [f32; 3], reach: f32) -> Result<Option<[f32; 3]>> {
    let level = world.level()?;
    let Some(floor) = level.cast_ray([x, y, z], [x, y - reach, z])? else { return Ok(None) };
    let has_room = level.cast_ray(floor.point, [x, floor.point[1] + 2.0, z])?.is_none();
    Ok((floor.normal[1] > 0.9 && has_room).then_some(floor.point))
}

/// Seeded points on the floors.
pub fn floors(world: &World, count: usize) -> std::result::Result<Vec<[f32; 3]>, Box<dyn Error>> {
    let [low, high] = world.level()?.bounds().ok_or("the level is empty")?;
    let (mut random, mut found) = (fastrand::Rng::with_seed(1), Vec::new());
    for _ in 0..1_000_000 {
        let point = [0, 1, 2].map(|axis| {
            low[axis] + random.f32() * (high[axis] - low[axis] + [0.0, 0.01, 0.0][axis])
        });
        found.extend(floor_under(world, point, high[1] - low[1] + 1.0)?);
        if found.len() == count {
            return Ok(found);
        }
    }
    Err("the level has no floor to stand on".into())
}
