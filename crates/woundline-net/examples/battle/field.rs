//! Where the battle is fought. Its size follows the number of players, so that their density stays.

use woundline::{Mesh, Result, Settings, TileRect, VoxelGrid, World};
use woundline_core::math::Vec3;

/// In 2D, the players on each floor of a cave, and the tiles between two players and two floors.
const ON_A_FLOOR: u32 = 128;
const APART: u32 = 16;
const STOREY: u32 = 48;
const GROUND: u32 = 12;

/// In 3D, 16 players share each walled yard.
const YARD_M: f32 = 32.0;
const YARDS_ACROSS: u32 = 4;
const WALL_M: f32 = 3.0;

pub(crate) fn world(players: u32, is_3d: bool) -> Result<World> {
    let pools = format!(
        "hits.shape_capacity = {}\nshards.capacity = {}\n\
         bodies = {{ capacity = {players}, part_capacity = {}, wound_capacity = {}, attachment_capacity = {} }}",
        players * 16,
        players * 256,
        players * 24,
        players * 48,
        players * 8,
    );
    let settings = Settings::from_toml(pools)?.without_particles();
    if is_3d { yards(players, &settings) } else { cave(players, settings) }
}

/// The middle of a player's lap, in the game's units.
pub(crate) fn home(number: u32, is_3d: bool) -> Vec3 {
    if is_3d {
        let place = Vec3::new((number % 4) as f32, 0.0, (number / 4 % 4) as f32);
        return corner(number / 16) + place * 7.0 + Vec3::new(5.5, 0.0, 5.5);
    }
    let (floor, place) = (number / ON_A_FLOOR, number % ON_A_FLOOR);
    Vec3::new(((place + 1) * APART) as f32, (floor * STOREY + GROUND) as f32, 0.0)
}

fn cave(players: u32, settings: Settings) -> Result<World> {
    let (width, floors) = ((ON_A_FLOOR + 1) * APART, players.div_ceil(ON_A_FLOOR));
    let mut world = World::new(&settings.with_map_size(width, floors * STOREY))?;
    for y in (0..floors).map(|floor| floor * STOREY) {
        world.fill(TileRect { x: 0, y, width, height: STOREY }, "bedrock")?;
        world.fill(TileRect::between([1, y + 1], [width - 2, y + STOREY - 2]), "air")?;
        world.fill(TileRect::between([1, y + 1], [width - 2, y + GROUND - 1]), "dirt")?;
    }
    Ok(world)
}

fn corner(yard: u32) -> Vec3 {
    Vec3::new((yard % YARDS_ACROSS) as f32, 0.0, (yard / YARDS_ACROSS) as f32) * YARD_M
}

fn yards(players: u32, settings: &Settings) -> Result<World> {
    let mut world = World::new(settings)?;
    world.new_level(VoxelGrid::new([0; 3]))?;
    for corner in (0..players.div_ceil(16)).map(corner) {
        let mut add = |low: [f32; 3], size: [f32; 3], material: &str| {
            world.add_mesh(&block(corner + Vec3::from(low), size.into(), material)?)
        };
        add([0.0, -0.3, 0.0], [YARD_M, 0.3, YARD_M], "concrete")?;
        for far in [0.0, YARD_M - 0.3] {
            add([far, 0.0, 0.0], [0.3, WALL_M, YARD_M], "concrete")?;
            add([0.0, 0.0, far], [YARD_M, WALL_M, 0.3], "concrete")?;
        }
        for number in 0..9 {
            let [x, z] = [number % 3, number / 3].map(|place| 8.5 + place as f32 * 7.0);
            add([x, 0.0, z], [1.0; 3], "plank")?;
        }
    }
    Ok(world)
}

fn block(low: Vec3, size: Vec3, material: &str) -> Result<Mesh> {
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let corner =
        |bits: usize| low + size * Vec3::from([1, 2, 4].map(|bit| f32::from(bits & bit != 0)));
    let corners: [[f32; 3]; 8] = std::array::from_fn(|bits| corner(bits).into());
    let triangles = FACES.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Mesh::new(&corners, triangles.as_flattened(), material)
}
