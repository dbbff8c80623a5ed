//! Where a new player's creature appears.

use woundline::{World, internal};
use woundline_core::math::{self, Vec2, vec2};

/// The distance between spawn points, on a map that names none.
const SPAWN_SPACING: u32 = 6;

/// Picks the first free place called `spawn`. On a map without any, it tries the highest floor of
/// each column, from the middle outwards.
pub(super) fn spawn_point(world: &World) -> [f32; 2] {
    let taken = Vec::from_iter(
        world
            .bodies()
            .into_iter()
            .flat_map(|bodies| bodies.bodies())
            .filter_map(|body| world.body_position(body).ok()),
    );
    let (Some(ballistics), Ok(terrain)) = (internal::ballistics(world), world.terrain()) else {
        return [(taken.len() as u32 * SPAWN_SPACING) as f32, 0.0];
    };
    let (frame, [width, height]) = (ballistics.frame(), terrain.size());
    let is_solid = |x: u32, y: u32| terrain.is_solid(math::ivec2(x as i32, y as i32));
    let floor = |x: u32| {
        (1..height.saturating_sub(3))
            .rev()
            .find(|y| is_solid(x, y - 1) && (*y..y + 4).all(|y| !is_solid(x, y)))
    };
    let columns = (0..=width / SPAWN_SPACING).filter_map(|index| {
        (width / 2).checked_add_signed(
            (index.div_ceil(2) * SPAWN_SPACING) as i32 * [-1, 1][index as usize % 2],
        )
    });
    let floors =
        columns.filter_map(|x| Some(frame.point_out(vec2(x as f32 + 0.5, floor(x)? as f32))));
    let named = Vec::from_iter(
        world.places().iter().filter(|(name, _)| *name == "spawn").map(|(_, point)| *point),
    );
    let places = if named.is_empty() { floors.collect() } else { named };
    let is_free = |place: &&[f32; 2]| {
        taken
            .iter()
            .all(|other| Vec2::from(*other).distance((**place).into()) > 2.0 * frame.tile_size())
    };
    let place = places.iter().find(is_free).or(places.get(taken.len() % places.len().max(1)));
    place.copied().unwrap_or(
        frame.point_out(vec2(
            ((width / 2 + taken.len() as u32 * SPAWN_SPACING) % width) as f32,
            0.0,
        )),
    )
}
