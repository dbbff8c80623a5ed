//! What a player's creature can do in a 3D world. It stays where it is put: moving it is for a game.

use woundline::{
    Attack, BodyId, Error, ErrorKind, Explosion, Name, Pose3d, Posture, ProjectileDef, Result,
    Shot, Throw, World, internal,
};
use woundline_core::math::{Vec3, vec3};

use super::{action::Target, weapons::THROW_RANGE_M};

/// The distance between creatures that appear at one place.
const SPACING_M: f32 = 1.0;

/// The first free place called `spawn`. A level without any has a floor near its middle.
pub(super) fn spawn_point(world: &World) -> Result<[f32; 3]> {
    let (level, bodies) = (world.level()?, world.bodies()?);
    let taken = Vec::from_iter(
        bodies.bodies().filter_map(|body| world.body_position_3d(body).ok()).map(Vec3::from),
    );
    let mut places = Vec::from_iter(
        level
            .places()
            .iter()
            .filter(|(name, _)| *name == "spawn")
            .map(|(_, point)| Vec3::from(*point)),
    );
    if places.is_empty() {
        places.push(internal::standing_place(level)?.into());
    }
    let is_free = |place: &Vec3| taken.iter().all(|other| other.distance(*place) > SPACING_M * 0.9);
    let beside = (1..=taken.len()).map(|step| places[0] + vec3(step as f32 * SPACING_M, 0.0, 0.0));
    Ok(places.iter().copied().chain(beside).find(is_free).unwrap_or(places[0]).into())
}

pub(super) fn take_posture(world: &mut World, body: BodyId, posture: Posture) -> Result<()> {
    world.pose_body_3d(body, Pose3d::new(world.body_position_3d(body)?).posture(posture))
}

/// The middle of a creature's trunk, and the way from there to a target.
pub(super) fn line(world: &World, body: BodyId, target: Target) -> Result<[Vec3; 2]> {
    let root = world.bodies()?.parts(body)?.next();
    let solid = root.map_or(Ok(None), |root| world.part_geometry_3d(root))?;
    let middle = Vec3::from(solid.map_or(world.body_position_3d(body)?, |solid| solid.centre()));
    match target {
        Target::Direction([x, y]) => Ok([middle, vec3(x, y, 0.0)]),
        Target::Point3d(point) => Ok([middle, Vec3::from(point) - middle]),
        Target::Point(_) => {
            Err(Error::new(ErrorKind::NotApplicable, "this world is 3D, so a point is X,Y,Z"))
        }
    }
}

pub(super) fn fire(world: &mut World, body: BodyId, weapon: Name, line: [Vec3; 2]) -> Result<()> {
    let [from, direction] = line.map(Vec3::into);
    let attack = Attack::by(world.bodies()?.vitals(body)?.tag);
    match world.settings().cartridge_of(&weapon) {
        Some(_) => {
            world.fire_as(body, ProjectileDef::new_3d(&weapon, from, direction).attack(attack))
        }
        None => world
            .shoot_as(body, Shot::new_3d(world.weapon(&weapon)?, from, direction).attack(attack)),
    }
    .and_then(super::weapons::check_fired)
}

pub(super) fn throw(
    world: &mut World,
    body: BodyId,
    explosive: Name,
    target: Target,
) -> Result<()> {
    let [from, direction] = line(world, body, target)?;
    let reach = if matches!(target, Target::Direction(_)) { THROW_RANGE_M } else { 1.0 };
    let to = from + (direction * reach).clamp_length_max(THROW_RANGE_M);
    let explosion = Explosion::new_3d(&explosive, from.into())
        .attack(Attack::by(world.bodies()?.vitals(body)?.tag));
    world.throw_as(body, Throw::at_3d(explosion, to.into())).map(drop)
}
