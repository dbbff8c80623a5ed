//! A player's guns and thrown explosives.

use woundline::{
    Attack, BodyId, Error, ErrorKind, Explosion, Fired, Name, ProjectileDef, Result, Shot, Sweep,
    Throw, World,
};
use woundline_core::math::Vec2;
use woundline_net::Client;

use super::{action::Target, stance::STANDING_SIZE};

pub const RELOAD_S: f32 = 0.2;
/// The least time between a player's throws.
pub const THROW_S: f32 = 2.0;
/// The distance from the middle of the body to the muzzle, in tiles.
pub const BARREL_LENGTH: f32 = 1.5;
/// The farthest that a throw is aimed. It lands before the default fuse ends.
pub(super) const THROW_RANGE_M: f32 = 20.0;

/// The weapons that any player may take: those that have a cartridge.
pub fn guns(world: &World) -> impl Iterator<Item = &Name> {
    world.settings().weapons().filter(|name| world.settings().cartridge_of(name).is_some())
}

pub(super) fn equip(world: &mut World, body: BodyId, gun: Name) -> Result<()> {
    if guns(world).all(|each| *each != gun) {
        return Err(Error::unknown("gun", &gun, guns(world)));
    }
    world.hold(body, Some(&gun))
}

/// What a weapon fires: its cartridge if it has one, and else a ray.
enum Round {
    Projectiles(ProjectileDef),
    Ray(Shot),
}

impl Round {
    fn of(world: &World, weapon: Name, [muzzle, direction]: [Vec2; 2], tag: u64) -> Result<Self> {
        let (muzzle, direction, attack) = (muzzle.into(), direction.into(), Attack::by(tag));
        Ok(match world.settings().cartridge_of(&weapon) {
            Some(_) => {
                Self::Projectiles(ProjectileDef::new(&weapon, muzzle, direction).attack(attack))
            }
            None => Self::Ray(Shot::new(world.weapon(&weapon)?, muzzle, direction).attack(attack)),
        })
    }
}

/// The end of the barrel, unless that would be in or beyond a wall, or off the map.
fn muzzle(world: &World, [middle, direction]: [Vec2; 2]) -> Result<Vec2> {
    let terrain = world.terrain()?;
    let tip = middle + direction.normalize_or_zero() * BARREL_LENGTH * terrain.tile_size();
    let is_clear = terrain.locate(tip.into()).is_some()
        && terrain.cast_ray(middle.into(), tip.into())?.is_none();
    Ok(if is_clear { tip } else { middle })
}

/// Whether the barrel could reach through a neighbour, or does reach through a door.
fn is_crowded(world: &World, body: BodyId, [middle, tip]: [Vec2; 2]) -> Result<bool> {
    let reach = (STANDING_SIZE + BARREL_LENGTH) * world.terrain()?.tile_size();
    let others = world.bodies()?.bodies().filter(|other| *other != body);
    let mut feet = others.filter_map(|other| world.body_position(other).ok());
    Ok(feet.any(|feet| (Vec2::from(feet) - middle).abs().cmplt(reach).all())
        || world.cast_shapes_as(body, Sweep::ray(middle.into(), tip.into()))?.is_some())
}

/// `line` is the middle of the shooter's trunk, and the way from there.
pub(super) fn fire(
    world: &mut World,
    body: BodyId,
    weapon: Name,
    line @ [middle, direction]: [Vec2; 2],
) -> Result<()> {
    let (tip, tag) = (muzzle(world, line)?, world.bodies()?.vitals(body)?.tag);
    let start = if is_crowded(world, body, [middle, tip])? { middle } else { tip };
    check_fired(match Round::of(world, weapon, [start, direction], tag)? {
        Round::Projectiles(shot) => world.fire_as(body, shot)?,
        Round::Ray(shot) => world.shoot_as(body, shot)?,
    })
}

pub(super) fn check_fired(fired: Fired) -> Result<()> {
    if fired.refused > 0 && fired.projectiles == 0 {
        let why = "too many projectiles are in flight; raise `projectiles.capacity`";
        return Err(Error::new(ErrorKind::Limit, why));
    }
    Ok(())
}

/// Shows the flash of the shot that a client has asked the server for, unless its creature cannot fire.
pub fn predict_fire(client: &mut Client, weapon: Name, point: [f32; 2]) -> Result<()> {
    let player = client.player().and_then(|body| client.body(body));
    let player = player.filter(|player| player.vitals.conscious && !player.vitals.downed);
    let trunk = player.and_then(|player| player.parts.first()?.geometry);
    let (Some(world), Some(player), Some(trunk)) = (client.world(), player, trunk) else {
        return Ok(());
    };
    let middle = Vec2::from(trunk.centre());
    let direction = Vec2::from(point) - middle;
    let line = [muzzle(world, [middle, direction])?, direction];
    match Round::of(world, weapon, line, player.vitals.tag)? {
        Round::Projectiles(shot) => client.predict_fire(shot),
        Round::Ray(shot) => client.predict_shot(shot),
    }
}

/// A throw at a point that is out of range, or in a direction, goes as far as it can that way.
pub(super) fn throw(
    world: &mut World,
    body: BodyId,
    explosive: Name,
    target: Target,
    [middle, direction]: [Vec2; 2],
) -> Result<()> {
    let range = THROW_RANGE_M / world.settings().metres_per_tile() * world.terrain()?.tile_size();
    let offset = match target {
        Target::Direction(_) => direction * range,
        Target::Point(_) | Target::Point3d(_) => direction.clamp_length_max(range),
    };
    let attack = Attack::by(world.bodies()?.vitals(body)?.tag);
    let explosion = Explosion::new(&explosive, middle.into()).attack(attack);
    world.throw_as(body, Throw::at(explosion, (middle + offset).into())).map(drop)
}
