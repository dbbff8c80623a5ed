//! Throwing explosives, which bounce and roll until their fuses end.

use woundline_core::{
    Error, Result, check,
    math::{self, IVec2, Vec3},
    source::ShardId,
};

use super::{
    crater::Crater,
    editor::Editor,
    explosion::{PlacedCharge, detonate, explosive, prepare},
};
use crate::{
    events::{Cue, CueKind, Event, ThrownInfo},
    input::{Launch, Throw},
    level::{Surface, skin_at},
    missiles::{SKIPS_SENDER_S, ShapeContact, Thrown},
    rules::throw,
    scenery::Scenery,
    settings::{MAX_FLIGHT_S, MaterialKind},
    shapes::{Form, Shape, ShapeId},
    state::{Config, Output, State, Targets},
    terrain::{Face, SKIN, Terrain, Walk},
};

/// One that is wedged in a corner loses the rest of its step after this many contacts.
const MAX_LEGS: u32 = 3;

pub(crate) fn throw(
    config: &Config,
    state: &mut State,
    targets: &mut Targets,
    output: &mut Output,
    throw: &Throw,
) -> Result<ThrownInfo> {
    let (rules, tuning, frame) = (&config.settings.thrown, &config.tuning, state.terrain.frame);
    if state.missiles.thrown.len() >= rules.capacity as usize {
        return Err(Error::full("thrown things", rules.capacity, "thrown.capacity"));
    }
    let (explosive, position) = prepare(config, state, &throw.explosion)?;
    let velocity = match throw.launch {
        Launch::Velocity(velocity) => {
            frame.offset_in("the velocity", velocity)? * tuning.metres_per_tile
        }
        Launch::Target(target) => {
            aim(config, (frame.place_in("the target", target)? - position) * tuning.metres_per_tile)
        }
    };
    check::within("the speed of the throw in m/s", velocity.length(), 0.0..=rules.max_speed_mps)?;
    let fuse_s =
        check::within("the fuse", throw.fuse_s.unwrap_or(rules.fuse_s), 0.0..=MAX_FLIGHT_S)?;

    let mut explosion = throw.explosion;
    if explosive.physical.is_some_and(|physical| physical.fan.is_some()) {
        let level = math::snap3(velocity.with_y(0.0)).try_normalize();
        explosion.aim = explosion.aim.or(level.map(|way| frame.direction_out(way)));
    }
    let thrown = Thrown {
        id: ShardId::new(state.take_burst(), 0),
        position,
        velocity: math::snap3(velocity),
        since: state.now(),
        fuse: tuning.ticks(fuse_s).max(1),
        explosion,
        skipped: throw.skipped,
    };
    state.missiles.thrown.push(thrown);
    targets.relay.mark_changed(thrown.id);
    let info = thrown.info(tuning, frame);
    output.events.push(Event::Thrown(info));
    Ok(info)
}

fn aim(config: &Config, offset_m: Vec3) -> Vec3 {
    let gravity = config.settings.projectiles.gravity_mps2;
    let seconds = math::snap(throw::flight_s(offset_m.length(), gravity));
    if seconds == 0.0 {
        return Vec3::ZERO;
    }
    // Each step falls before it moves, which takes half a step's fall from the whole arc.
    offset_m / seconds + Vec3::Y * gravity * (seconds + config.tuning.substep_s) / 2.0
}

pub(crate) fn step(
    config: &Config,
    state: &mut State,
    targets: &mut Targets,
    crater: &mut Crater,
    output: &mut Output,
) {
    let mut all = std::mem::take(&mut state.missiles.thrown);
    all.retain_mut(|thrown| {
        if state.now().wrapping_sub(thrown.since) > config.tuning.ticks(SKIPS_SENDER_S) {
            thrown.skipped = None;
        }
        let mut mover = Mover { config, state, targets, output, thrown };
        (0..config.tuning.substeps).for_each(|substep| mover.fly(substep));
        thrown.fuse = thrown.fuse.saturating_sub(1);
        if thrown.fuse == 0
            && let Ok(explosive) = explosive(config, state.terrain.frame, thrown.explosion.charge)
            && explosive.range > 0.0
        {
            let (explosion, origin, burst) =
                (&thrown.explosion, thrown.position, thrown.id.burst());
            let charge = PlacedCharge { explosion, explosive, origin, burst };
            detonate(config, state, targets, crater, output, charge);
        }
        thrown.fuse > 0
    });
    state.missiles.thrown = all;
}

/// The sides and the bottom of the map count as walls, so that no explosive is lost.
fn is_wall(terrain: &Terrain, tile: IVec2) -> bool {
    tile.min_element() < 0 || tile.x >= terrain.dimensions().x || terrain.is_solid(tile)
}

fn is_buried(scenery: Scenery<'_>, point: Vec3) -> bool {
    match scenery.level {
        Some(_) => scenery.medium(point).is_solid(),
        None => is_wall(scenery.terrain, math::floor2(point.truncate())),
    }
}

fn first_wall(scenery: Scenery<'_>, [from, to]: [Vec3; 2]) -> Option<Surface> {
    if scenery.level.is_some() {
        return scenery.first_solid([from, to]);
    }
    let mut walk = Walk::new(from.truncate(), to.truncate());
    let wall = walk.find(|crossing| is_wall(scenery.terrain, crossing.tile))?;
    let face = Face {
        fraction: wall.fraction,
        point: walk.contact(wall),
        tile: wall.tile,
        side: Some(wall.side),
    };
    Some(Surface::of_face(scenery.terrain, face, 0.0))
}

struct Mover<'a> {
    config: &'a Config,
    state: &'a mut State,
    targets: &'a mut Targets,
    output: &'a mut Output,
    thrown: &'a mut Thrown,
}

impl Mover<'_> {
    fn fly(&mut self, substep: u32) {
        let Config { settings, tuning, .. } = self.config;
        let (scenery, position, mut seconds) =
            (self.state.scenery(), self.thrown.position, tuning.substep_s);
        // Below a level it waits for its fuse.
        if is_buried(scenery, position)
            || scenery.level.is_some_and(|level| position.y < level.bottom())
        {
            self.thrown.velocity = Vec3::ZERO;
            return;
        }
        let drag = if scenery.medium(position) == MaterialKind::Liquid {
            settings.thrown.water_drag
        } else {
            0.0
        };
        let fallen = self.thrown.velocity - Vec3::Y * settings.projectiles.gravity_mps2 * seconds;
        let velocity =
            (fallen / (1.0 + drag * seconds)).clamp_length_max(settings.thrown.max_speed_mps);
        self.thrown.velocity = math::snap3(velocity);
        for leg in (substep * MAX_LEGS..).take(MAX_LEGS as usize) {
            let path = self.thrown.velocity * seconds * tuning.tiles_per_metre;
            let Some(fraction) = self.move_along(math::snap3(path), leg) else { break };
            seconds = math::snap(seconds * (1.0 - fraction));
        }
    }

    /// Returns the share of the path that was free, if anything was in the way.
    fn move_along(&mut self, path: Vec3, leg: u32) -> Option<f32> {
        let Thrown { id, position: from, skipped, explosion, .. } = *self.thrown;
        if let Some(contact) = self.targets.relay.find(id, leg) {
            self.thrown.position = contact.position;
            self.thrown.velocity = contact.velocity.unwrap_or_default();
            return Some(contact.fraction);
        }
        let wall = first_wall(self.state.scenery(), [from, from + path]);
        let free = wall.map_or(1.0, |wall| wall.fraction);
        // It drops out of a shape that has moved over it.
        let meets = |_: ShapeId, shape: &Shape, form: Form<'_>, share: f32| {
            (skipped.is_none() || shape.properties.group != skipped)
                && !form.holds(from)
                && form.normal_near(from + path * free * share).dot(path) < 0.0
        };
        match (
            self.targets.shapes.cast([from, from + path * free], explosion.attack.mask, meets),
            wall,
        ) {
            (Some((share, slot)), _) => {
                self.meet_shape(slot, from + path * free * share, leg, share * free);
                Some(share * free)
            }
            (None, Some(wall)) => {
                self.meet_wall(&wall);
                Some(free)
            }
            (None, None) => {
                self.thrown.position = from + path;
                None
            }
        }
    }

    fn meet_shape(&mut self, slot: u32, point: Vec3, leg: u32, fraction: f32) {
        let (shapes, scenery) = (&self.targets.shapes, self.state.scenery());
        let (shape, normal) = (ShapeId(shapes.all.key(slot)), shapes.form(slot).normal_near(point));
        // Between a shape and a wall, it stays where it was.
        let (from, lifted) = (
            self.thrown.position,
            point + normal * 2.0 * scenery.level.map_or(SKIN, |_| skin_at(point)),
        );
        if !is_buried(scenery, lifted) {
            self.thrown.position =
                scenery.level.map_or(lifted, |level| level.if_reachable(from, lifted));
        }
        self.rebound(normal);
        let Thrown { id, position, velocity, .. } = *self.thrown;
        self.targets.relay.send(ShapeContact {
            id,
            leg,
            fraction,
            shape,
            material: None,
            position,
            velocity: Some(velocity),
            is_ricochet: false,
        });
    }

    fn meet_wall(&mut self, wall: &Surface) {
        let (scenery, normal, from) = (self.state.scenery(), wall.normal, self.thrown.position);
        let (closing, direction) =
            (-self.thrown.velocity.dot(normal), self.thrown.velocity.normalize_or_zero());
        self.thrown.position = scenery.stop_point(from, wall);
        if throw::is_bounce(closing) {
            self.targets.relay.mark_changed(self.thrown.id);
        }
        let is_brittle = scenery.material(wall.material).cover.brittle;
        if !(is_brittle && throw::breaks_brittle(closing) && self.thrown.explosion.tile_damage) {
            return self.rebound(normal);
        }
        // A triangle is never removed, so it goes past one.
        let beyond = wall
            .cell()
            .is_none()
            .then(|| scenery.beyond(from, wall, direction, self.config.tuning.sheet_m));
        let beyond = beyond.flatten().filter(|beyond| beyond.layers.is_empty());
        let source = self.thrown.info(&self.config.tuning, self.state.terrain.frame).source;
        Editor::new(self.config, self.state, self.output).damage_surface(wall, u32::MAX, source);
        let (point, material) = (self.thrown.position, Some(wall.material));
        self.output.cues.push(Cue { kind: CueKind::Break, point, normal, direction, material });
        // A game that owns the cells has not removed one yet.
        if wall
            .cell()
            .map_or(beyond.is_none(), |cell| self.state.scenery().cell(cell).kind.is_solid())
        {
            return self.rebound(normal);
        }
        self.thrown.position = beyond.map_or(point, |beyond| beyond.point);
        self.thrown.velocity *= throw::BREAK_KEEPS;
    }

    fn rebound(&mut self, normal: Vec3) {
        let closing = math::max(-self.thrown.velocity.dot(normal), 0.0);
        let slide = self.thrown.velocity.reject_from_normalized(normal);
        let sliding = slide.length();
        let (away, along) = throw::rebound(&self.config.settings.thrown, closing, sliding);
        let way = if along > 0.0 { slide / sliding } else { Vec3::ZERO };
        self.thrown.velocity = math::snap3(normal * away + way * along);
    }
}
