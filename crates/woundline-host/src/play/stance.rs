//! Turning, crouching, lying down and getting up, where there is room to.

use woundline::{BodyId, Pose, Posture, Result, World};
use woundline_core::math::{self, Vec2, vec2};

use super::ground::Ground;

/// The box that a standing creature takes up, in tiles.
pub(super) const STANDING_SIZE: Vec2 = vec2(0.9, 3.9);
/// A creature that lacks room moves aside by steps of this many tiles.
const SHUFFLE: f32 = 0.125;

/// The box that a body takes up, in tiles. It is centred on the feet, so that turning always fits.
pub(super) fn size(world: &World, body: BodyId) -> Result<Vec2> {
    if world.posture(body)? == Posture::Standing {
        return Ok(STANDING_SIZE);
    }
    let feet = world.body_position(body)?;
    let (ground, mut reach) = (Ground::at(world, feet), Vec2::splat(STANDING_SIZE.x / 2.0));
    for part in world.bodies()?.parts(body)? {
        let Some(outline) = world.part_geometry(part)? else { continue };
        for corner in outline.bounds()? {
            reach = reach.max((ground.tiles(corner) - ground.tiles(feet)).abs());
        }
    }
    Ok(vec2(reach.x * 2.0, reach.y))
}

/// Turns a body to the right if `way` is positive, and to the left if it is negative.
pub(super) fn face(world: &mut World, body: BodyId, way: f32) -> Result<()> {
    let facing = if way > 0.0 { Pose::RIGHT } else { Pose::LEFT };
    if way == 0.0 || world.facing(body)? == facing {
        return Ok(());
    }
    world.pose_body(body, Pose::new(world.body_position(body)?).facing(facing))
}

/// Gives a body a posture, moving it aside or up a ledge if it must. Without room, it returns
/// false and leaves the body as it was.
pub(super) fn take(world: &mut World, body: BodyId, posture: Posture) -> Result<bool> {
    let (feet, facing) = (world.body_position(body)?, world.facing(body)?);
    let before = Pose::new(feet).facing(facing).posture(world.posture(body)?);
    let reach = size(world, body)?.x;
    // From the front, a body that lies down would be only a heap.
    let is_frontal = math::direction(facing.to_radians()).x.abs() < 0.5;
    let facing = if is_frontal && posture != Posture::Standing { Pose::RIGHT } else { facing };
    world.pose_body(body, Pose::new(feet).facing(facing).posture(posture))?;
    let size = size(world, body)?;
    let ground = Ground::at(world, feet);
    match room_near(&ground, ground.tiles(feet), size, math::max(reach, size.x) / 2.0) {
        Some(Vec2::ZERO) => Ok(true),
        Some(shift) => {
            world.move_body(body, (Vec2::from(feet) + shift * ground.tile).into()).map(|()| true)
        }
        None => world.pose_body(body, before).map(|()| false),
    }
}

/// Takes the most upright posture that there is room for. Without room for any, it lies prone.
pub(super) fn get_up(world: &mut World, body: BodyId) -> Result<()> {
    for posture in [Posture::Standing, Posture::Crouching, Posture::Prone] {
        if take(world, body, posture)? {
            return Ok(());
        }
    }
    world.pose_body(body, Pose::new(world.body_position(body)?).posture(Posture::Prone))
}

/// The least shift that gives a box room, without taking its feet through a wall.
fn room_near(ground: &Ground<'_>, feet: Vec2, size: Vec2, reach: f32) -> Option<Vec2> {
    let ledge = math::floor(feet.y + 0.01) as f32 + 1.0 - feet.y;
    let steps = (reach / SHUFFLE) as u32 + 1;
    [0.0, ledge].into_iter().find_map(|up| {
        let shifts =
            (0..=steps).flat_map(|step| [1.0, -1.0].map(|way| way * step as f32 * SHUFFLE));
        shifts.map(|aside| vec2(aside, up)).find(|shift| {
            let path = vec2(shift.x.abs() + 0.1, 0.5);
            ground.has_room(feet + *shift, size)
                && ground.has_room(feet + shift.with_x(shift.x / 2.0), path)
        })
    })
}
