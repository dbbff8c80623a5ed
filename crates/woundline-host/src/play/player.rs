//! A player's creature. The server moves it, so no input can make it faster or put it through a wall.

use woundline::{
    Attack, Bodies, BodyDef, BodyId, Creature, Error, ErrorKind, Name, Result, Shot, Terrain,
    Vitals, World, internal,
};
use woundline_core::math::{self, Vec2, vec2};

use super::action::Action;

// In tiles and seconds.
const SIZE: Vec2 = vec2(0.9, 3.9);
const WALKING_SPEED: f32 = 6.0;
const JUMPING_SPEED: f32 = 12.0;
pub const GRAVITY: f32 = 30.0;
pub const MAX_FALL_SPEED: f32 = 60.0;
/// The highest ledge that can be walked up.
const STEP_HEIGHT: f32 = 1.05;
pub const RELOAD_S: f32 = 0.2;
/// The distance from the middle of the body to the muzzle.
pub const BARREL_LENGTH: f32 = 1.5;
/// The distance between spawn points, on a map that names none.
const SPAWN_SPACING: u32 = 6;

/// Players' tags start here, above those that the console gives to its bodies.
const FIRST_TAG: u64 = 1 << 32;

#[derive(Clone)]
pub struct Player {
    pub name: Name,
    creature: Creature,
    tag: u64,
    body: Option<BodyId>,
    /// The tiles left to walk. Positive is to the right.
    to_walk: f32,
    upward_speed: f32,
    grounded: bool,
    reloading_s: f32,
}

fn refuse(why: &str) -> Error {
    Error::new(ErrorKind::Refused, why)
}

impl Player {
    /// `number` must be unique among the players.
    pub fn new(name: Name, creature: Creature, number: u64) -> Self {
        Self {
            name,
            creature,
            tag: FIRST_TAG + number,
            body: None,
            to_walk: 0.0,
            upward_speed: 0.0,
            grounded: true,
            reloading_s: 0.0,
        }
    }

    /// Whether no creature has the name, or only one that was made for a player.
    pub fn may_take_name(world: &World, name: &Name) -> bool {
        let tag = |bodies: &Bodies| Some(bodies.vitals(bodies.find_body(name)?).ok()?.tag);
        world.bodies().ok().and_then(tag).is_none_or(|tag| tag >= FIRST_TAG)
    }

    /// Returns the player's body if it still exists. The name is checked, since after a `load` the
    /// id may belong to another body.
    fn live_body(&self, world: &World) -> Option<(BodyId, Vitals)> {
        let body = self.body?;
        Some((
            body,
            world.bodies().ok()?.vitals(body).ok().filter(|vitals| vitals.name == self.name)?,
        ))
    }

    pub fn body(&self, world: &World) -> Option<BodyId> {
        self.live_body(world).map(|(body, _)| body)
    }

    /// Takes effect when the player next gets a body.
    pub fn set_creature(&mut self, creature: Creature) {
        self.creature = creature;
    }

    pub fn creature(&self) -> &Creature {
        &self.creature
    }

    /// If its body is gone, takes the one of its name or spawns one.
    pub fn find_new_body(&mut self, world: &mut World) -> Result<Option<BodyId>> {
        let Some(bodies) = world.bodies().ok().filter(|_| self.live_body(world).is_none()) else {
            return Ok(None);
        };
        let body = match bodies.find_body(&self.name) {
            Some(body) => body,
            None => {
                let tag =
                    (self.tag..).find(|tag| bodies.find_tagged(*tag).is_none()).unwrap_or(self.tag);
                let body = world.spawn(
                    &self.creature,
                    spawn_point(world),
                    BodyDef::new().name(self.name).tag(tag),
                )?;
                // A creature without hands goes unarmed.
                _ = world.hold(body, Some("pistol"));
                body
            }
        };
        (self.body, self.to_walk, self.upward_speed) = (Some(body), 0.0, 0.0);
        Ok(self.body)
    }

    pub fn leave(self, world: &mut World) {
        self.live_body(world).into_iter().for_each(|(body, _)| _ = world.despawn(body));
    }

    pub fn act(&mut self, world: &mut World, action: Action) -> Result<()> {
        let (body, vitals) = self.live_body(world).ok_or_else(|| refuse("you have no creature"))?;
        match action {
            _ if !vitals.alive => return Err(refuse("your creature is dead")),
            _ if !vitals.conscious => return Err(refuse("your creature is unconscious")),
            Action::Walk(tiles) => self.to_walk = tiles,
            Action::Jump if self.grounded => {
                (self.upward_speed, self.grounded) = (JUMPING_SPEED * vitals.walking_speed, false)
            }
            Action::Jump => return Err(refuse("your creature is in the air")),
            Action::Fire(direction) => self.fire(world, body, vitals.tag, |_| direction.into())?,
            Action::FireAt(point) => {
                self.fire(world, body, vitals.tag, |muzzle| Vec2::from(point) - muzzle)?
            }
        }
        Ok(())
    }

    fn fire(
        &mut self,
        world: &mut World,
        body: BodyId,
        tag: u64,
        aim: impl Fn(Vec2) -> Vec2,
    ) -> Result<()> {
        let (weapon, hand) =
            world.held_weapon(body)?.ok_or_else(|| refuse("your creature holds no weapon"))?;
        if self.reloading_s > 0.0 {
            return Err(refuse("the weapon is not ready: it fires five times a second"));
        }
        let root = world.bodies()?.parts(body)?.next().unwrap_or(hand);
        let [low, high] = world
            .part_geometry(root)?
            .map_or(Ok([world.body_position(body)?; 2]), |shape| shape.bounds())?;
        let (middle, terrain) = (Vec2::from(low).midpoint(high.into()), world.terrain()?);
        let direction = aim(middle);
        let tip = middle + direction.normalize_or_zero() * BARREL_LENGTH * terrain.tile_size();
        let others = world.bodies()?.bodies().filter(|other| *other != body);
        let crowded = others.filter_map(|other| world.body_position(other).ok()).any(|feet| {
            (Vec2::from(feet) - middle)
                .abs()
                .cmplt((SIZE + BARREL_LENGTH) * terrain.tile_size())
                .all()
        });
        // A barrel can reach through a wall or a neighbour, and off the map.
        let clear = !crowded
            && terrain.locate(tip.into()).is_some()
            && terrain.cast_ray(middle.into(), tip.into())?.is_none();
        let shot = Shot::new(weapon, if clear { tip } else { middle }.into(), direction.into());
        world.shoot_as(body, shot.attack(Attack::by(tag)))?;
        self.reloading_s = RELOAD_S;
        Ok(())
    }

    pub fn step(&mut self, world: &mut World) -> Result<()> {
        let Some((body, vitals)) = self.live_body(world) else { return Ok(()) };
        let (seconds, from) =
            (1.0 / world.settings().tick_rate() as f32, world.body_position(body)?);
        self.reloading_s -= seconds;
        let reach =
            if vitals.conscious { WALKING_SPEED * vitals.walking_speed * seconds } else { 0.0 };
        let stride = self.to_walk.clamp(-reach, reach);
        self.to_walk -= stride;
        let to = match internal::ballistics(world) {
            None => [from[0] + stride, from[1]],
            Some(ballistics) => {
                let (terrain, frame) = (ballistics.terrain(), ballistics.frame());
                let (ground, mut feet) =
                    (Ground { terrain, tile: frame.tile_size() }, Vec2::from(from));
                if stride != 0.0 {
                    let lifted = if self.grounded {
                        ground.slide(feet, Vec2::Y * STEP_HEIGHT)?.0
                    } else {
                        feet
                    };
                    let (across, blocked) = ground.slide(lifted, Vec2::X * stride)?;
                    let (level, stopped) = ground.slide(feet, Vec2::X * stride)?;
                    feet = if stopped && !blocked {
                        ground.slide(across, (feet - lifted) / ground.tile)?.0
                    } else {
                        level
                    };
                }
                self.upward_speed =
                    math::max(self.upward_speed - GRAVITY * seconds, -MAX_FALL_SPEED);
                let (landed, stopped) =
                    ground.slide(feet, Vec2::Y * self.upward_speed * seconds)?;
                // The edges of the map are walls.
                let [low, high] =
                    [Vec2::ZERO, Vec2::from(terrain.size().map(|side| side as f32 - 0.5))]
                        .map(|corner| Vec2::from(frame.point_out(corner)));
                let stopped = stopped || landed.y < low.y;
                self.grounded = stopped && self.upward_speed <= 0.0;
                self.upward_speed *= f32::from(!stopped);
                landed.clamp(low, high).into()
            }
        };
        // Skipping a move of zero keeps it out of replays and off the network.
        if to == from { Ok(()) } else { world.move_body(body, to) }
    }
}

struct Ground<'a> {
    terrain: &'a Terrain,
    tile: f32,
}

impl Ground<'_> {
    /// Moves the feet by `tiles` until they meet a solid. Returns where they end, and whether they
    /// were stopped.
    fn slide(&self, feet: Vec2, tiles: Vec2) -> Result<(Vec2, bool)> {
        let (size, motion) = (SIZE * self.tile, tiles * self.tile);
        let cast = self.terrain.cast_box(
            (feet + Vec2::Y * size.y / 2.0).into(),
            size.into(),
            motion.into(),
        )?;
        // At a contact, rounding can leave a tiny move, which would make a standing body jitter.
        let moved = cast.map_or(motion, |cast| motion * cast.fraction);
        Ok((
            if cast.is_some() && moved.length() < 1e-3 * self.tile { feet } else { feet + moved },
            cast.is_some(),
        ))
    }
}

/// Picks the first free place called `spawn`. On a map without any, it tries the highest floor of
/// each column, from the middle outwards.
fn spawn_point(world: &World) -> [f32; 2] {
    let taken = Vec::from_iter(
        world
            .bodies()
            .into_iter()
            .flat_map(|bodies| bodies.bodies())
            .filter_map(|body| world.body_position(body).ok()),
    );
    let Some(ballistics) = internal::ballistics(world) else {
        return [(taken.len() as u32 * SPAWN_SPACING) as f32, 0.0];
    };
    let (terrain, frame, [width, height]) =
        (ballistics.terrain(), ballistics.frame(), ballistics.terrain().size());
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
