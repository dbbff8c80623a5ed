//! A player's creature. The server moves it, so no input can make it faster or put it through a wall.

use woundline::{
    BlowKind, BodyDef, BodyId, Creature, Error, ErrorKind, Geometry, Name, Posture, Result, Source,
    Sweep, Vitals, World, internal,
};
use woundline_core::math::Vec2;

use super::{
    action::{Action, Target},
    collapse::{Collapse, cannot_stand},
    space,
    spawn_point::spawn_point,
    stance,
    walking::Walking,
    weapons::{self, RELOAD_S, THROW_S},
};

// In tiles and seconds.
const WALKING_SPEED: f32 = 6.0;
const JUMPING_SPEED: f32 = 12.0;
/// The distance from the middle of the body that a blade or a club reaches.
const SWING_REACH: f32 = 2.4;
pub const SWING_S: f32 = 0.45;
/// After an attack, a creature faces that way for this long, even if it walks the other.
const AIMING_S: f32 = 0.6;

/// A patient is tended from at most this far away.
const TENDING_M: f32 = 2.0;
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
    walking: Walking,
    reloading_s: f32,
    next_throw_s: f32,
    aiming_s: f32,
    collapse: Collapse,
    tends: Option<Name>,
}

fn refuse(why: &str) -> Error {
    Error::new(ErrorKind::Refused, why)
}

/// The blows that `swing` takes.
pub fn melee_weapons(world: &World) -> impl Iterator<Item = Name> {
    world.settings().blows().copied().filter(|name| {
        world.blow(name).is_ok_and(|blow| matches!(blow.kind(), BlowKind::Blade | BlowKind::Club))
    })
}

fn take_posture(world: &mut World, body: BodyId, posture: Posture) -> Result<()> {
    if world.is_3d() {
        return space::take_posture(world, body, posture);
    }
    let done = world.posture(body)? == posture || stance::take(world, body, posture)?;
    if done { Ok(()) } else { Err(refuse("there is no room for that here")) }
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
            walking: Walking { upward_speed: 0.0, grounded: true },
            reloading_s: 0.0,
            next_throw_s: 0.0,
            aiming_s: 0.0,
            collapse: Collapse::default(),
            tends: None,
        }
    }

    /// Whether a creature was made for a player, and not by a scenario.
    pub(super) fn is_players(world: &World, body: BodyId) -> bool {
        world.bodies().and_then(|all| all.vitals(body)).is_ok_and(|vitals| vitals.tag >= FIRST_TAG)
    }

    /// Lets go of its body. [`find_new_body`](Self::find_new_body) then goes by this name.
    pub(super) fn start_again(&mut self, name: Name) {
        (self.name, self.body) = (name, None);
    }

    pub(super) fn stop_walking(&mut self) {
        self.to_walk = 0.0;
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
                let def = BodyDef::new().name(self.name).tag(tag);
                let body = match world.is_3d() {
                    true => world.spawn_3d(&self.creature, space::spawn_point(world)?, def)?,
                    false => world.spawn(&self.creature, spawn_point(world), def)?,
                };
                // A creature without hands goes unarmed.
                _ = world.hold(body, Some("pistol"));
                body
            }
        };
        (self.body, self.to_walk, self.walking.upward_speed) = (Some(body), 0.0, 0.0);
        self.collapse = Collapse::default();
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
            _ if vitals.downed => return Err(refuse("your creature cannot move")),
            Action::Walk(_) | Action::Jump | Action::Swing(..) if world.is_3d() => {
                return Err(refuse(
                    "in a 3D world a player can fire, lob and change posture; an administrator can `move` it",
                ));
            }
            Action::Walk(tiles) => self.to_walk = tiles,
            Action::Jump | Action::Posture(_) if cannot_stand(&vitals) => {
                return Err(refuse("your creature cannot stand"));
            }
            Action::Posture(posture) => take_posture(world, body, posture)?,
            Action::Jump if world.posture(body)? != Posture::Standing => {
                take_posture(world, body, Posture::Standing)?
            }
            Action::Jump if self.walking.grounded => {
                (self.walking.upward_speed, self.walking.grounded) =
                    (JUMPING_SPEED * vitals.walking_speed, false)
            }
            Action::Jump => return Err(refuse("your creature is in the air")),
            Action::Fire(target) => self.fire(world, body, &vitals, target)?,
            Action::Swing(blow, target) => self.swing(world, body, &vitals, blow, target)?,
            Action::Tend(Some(name)) if self.beside(world, name).is_none() => {
                return Err(refuse(&format!(
                    "no creature called `{name}` is within {TENDING_M} m"
                )));
            }
            Action::Tend(name) => self.tends = name,
            Action::Equip(gun) => weapons::equip(world, body, gun)?,
            Action::Lob(kind, target) => self.lob(world, body, &vitals, kind, target)?,
        }
        Ok(())
    }

    /// As [`act`](Self::act), with an attack resolved as the world was at the tick `seen`.
    pub fn act_as_seen(
        &mut self,
        world: &mut World,
        action: Action,
        seen: Option<f64>,
    ) -> Result<()> {
        let Some(tick) = seen.filter(|_| action.is_aimed() && world.history_s() > 0.0) else {
            return self.act(world, action);
        };
        world.begin_lag_compensation(tick)?;
        let done = self.act(world, action);
        world.end_lag_compensation().and(done)
    }

    /// The body that it tends, while it is beside that and able to.
    pub fn patient(&self, world: &World) -> Option<BodyId> {
        self.beside(world, self.tends?)
    }

    fn beside(&self, world: &World, name: Name) -> Option<BodyId> {
        let patient = world.bodies().ok()?.find_body(&name)?;
        let (own, _) = self.live_body(world).filter(|(_, vitals)| !vitals.downed)?;
        let [own, theirs] =
            [own, patient].map(|body| Some(internal::feet(world, body).ok()?.vec3()));
        (own?.distance(theirs?) <= TENDING_M * internal::units_per_metre(world)).then_some(patient)
    }

    /// Turns the creature to a target. Returns the middle of its trunk, and the way from there.
    fn aim(
        &mut self,
        world: &mut World,
        body: BodyId,
        vitals: &Vitals,
        target: Target,
    ) -> Result<[Vec2; 2]> {
        let line = |world: &World| -> Result<[Vec2; 2]> {
            let root = world.bodies()?.parts(body)?.next();
            let outline = root.map_or(Ok(None), |root| world.part_geometry(root))?;
            let middle = Vec2::from(outline.map_or(world.body_position(body)?, Geometry::centre));
            Ok(match target {
                Target::Direction(direction) => [middle, direction.into()],
                Target::Point(point) => [middle, Vec2::from(point) - middle],
                Target::Point3d(_) => return Err(refuse("this world is 2D, so a point is X,Y")),
            })
        };
        if !cannot_stand(vitals) {
            stance::face(world, body, line(world)?[1].x)?;
            self.aiming_s = AIMING_S;
        }
        line(world)
    }

    fn swing(
        &mut self,
        world: &mut World,
        body: BodyId,
        vitals: &Vitals,
        name: Name,
        target: Target,
    ) -> Result<()> {
        let blow = world.blow(&name)?.source(Source::direct(vitals.tag, 0));
        if !melee_weapons(world).any(|each| each == name) {
            return Err(refuse("only a blade or a club can be swung"));
        } else if vitals.grip <= 0.0 {
            return Err(refuse("your creature has nothing to hold it with"));
        } else if self.reloading_s > 0.0 {
            return Err(refuse("your creature has not recovered from its last attack"));
        }
        let reach = SWING_REACH * world.terrain()?.tile_size();
        let [middle, direction] = self.aim(world, body, vitals, target)?;
        let ray =
            Sweep::ray(middle.into(), (middle + direction.normalize_or_zero() * reach).into());
        if let Some(hit) = world.cast_shapes_as(body, ray)?
            && let Some(part) = world.part_of(hit.shape)
        {
            world.strike_at(part, blow, hit.point, direction.into())?;
        }
        self.reloading_s = SWING_S;
        Ok(())
    }

    fn fire(
        &mut self,
        world: &mut World,
        body: BodyId,
        vitals: &Vitals,
        target: Target,
    ) -> Result<()> {
        let (weapon, _) =
            world.held_weapon(body)?.ok_or_else(|| refuse("your creature holds no weapon"))?;
        if self.reloading_s > 0.0 {
            return Err(refuse("the weapon is not ready: it fires five times a second"));
        }
        if world.is_3d() {
            let line = space::line(world, body, target)?;
            self.reloading_s = RELOAD_S;
            return space::fire(world, body, weapon.name(), line);
        }
        let line = self.aim(world, body, vitals, target)?;
        // A shot that finds the pool full counts too, since every client is told of it.
        self.reloading_s = RELOAD_S;
        weapons::fire(world, body, weapon.name(), line)
    }

    fn lob(
        &mut self,
        world: &mut World,
        body: BodyId,
        vitals: &Vitals,
        explosive: Name,
        target: Target,
    ) -> Result<()> {
        if vitals.grip <= 0.0 {
            return Err(refuse("your creature has nothing to throw it with"));
        } else if self.next_throw_s > 0.0 {
            return Err(refuse("the next explosive is not ready: there is one every two seconds"));
        }
        if world.is_3d() {
            space::throw(world, body, explosive, target)?;
        } else {
            let line = self.aim(world, body, vitals, target)?;
            weapons::throw(world, body, explosive, target, line)?;
        }
        self.next_throw_s = THROW_S;
        Ok(())
    }

    pub fn step(&mut self, world: &mut World) -> Result<()> {
        let Some((body, vitals)) = self.live_body(world) else { return Ok(()) };
        let seconds = 1.0 / world.settings().tick_rate() as f32;
        self.reloading_s -= seconds;
        self.next_throw_s -= seconds;
        self.aiming_s -= seconds;
        if world.is_3d() {
            let falls = cannot_stand(&vitals) && world.posture(body)? != Posture::Prone;
            return if falls { space::take_posture(world, body, Posture::Prone) } else { Ok(()) };
        }
        if self.collapse.step(world, body, seconds)? {
            (self.to_walk, self.walking.upward_speed) = (0.0, 0.0);
            return Ok(());
        }
        let pace = match world.posture(body)? {
            Posture::Standing => 1.0,
            Posture::Crouching => 0.5,
            _ => 0.25,
        };
        let (from, size) = (world.body_position(body)?, stance::size(world, body)?);
        let reach = WALKING_SPEED * pace * vitals.walking_speed * seconds;
        let stride = self.to_walk.clamp(-reach, reach);
        self.to_walk -= stride;
        if self.aiming_s <= 0.0 {
            stance::face(world, body, stride)?;
        }
        let to = match internal::ballistics(world) {
            None => [from[0] + stride, from[1]],
            Some(ballistics) => {
                self.walking.step(ballistics.terrain()?, from, size, stride, seconds)?
            }
        };
        // Skipping a move of zero keeps it out of replays and off the network.
        if to == from { Ok(()) } else { world.move_body(body, to) }
    }
}
