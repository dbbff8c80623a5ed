//! Throwing explosives, which bounce and roll until their fuses end.

use woundline_core::{
    Error, Result, check,
    math::{self, IVec2, Vec2},
    source::ShardId,
};

use super::{
    crater::Crater,
    explosion::{PlacedCharge, detonate, explosive},
    tiles::TileEditor,
};
use crate::{
    events::{Cue, CueKind, Event, ThrownInfo},
    input::{Launch, Throw},
    missiles::{SKIPS_SENDER_S, ShapeContact, Thrown},
    rules::throw,
    settings::MAX_FLIGHT_S,
    shapes::{Shape, ShapeId},
    state::{Config, Output, State, Targets},
    terrain::{Crossing, SKIN, Terrain, Walk},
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
    explosive(config, frame, throw.explosion.charge)?;
    let position = state.terrain.start_point(throw.explosion.origin)?;
    let velocity = match throw.launch {
        Launch::Velocity(velocity) => {
            frame.vector_in("the velocity", velocity)? * tuning.metres_per_tile
        }
        Launch::Target(target) => {
            aim(config, (frame.point_in("the target", target)? - position) * tuning.metres_per_tile)
        }
    };
    check::within("the speed of the throw in m/s", velocity.length(), 0.0..=rules.max_speed_mps)?;
    let fuse_s =
        check::within("the fuse", throw.fuse_s.unwrap_or(rules.fuse_s), 0.0..=MAX_FLIGHT_S)?;

    let thrown = Thrown {
        id: ShardId::new(state.take_burst(), 0),
        position,
        velocity: math::snap2(velocity),
        since: state.now(),
        fuse: tuning.ticks(fuse_s).max(1),
        explosion: throw.explosion,
        skipped: throw.skipped,
    };
    state.missiles.thrown.push(thrown);
    targets.relay.mark_changed(thrown.id);
    let info = thrown.info(tuning, frame);
    output.events.push(Event::Thrown(info));
    Ok(info)
}

fn aim(config: &Config, offset_m: Vec2) -> Vec2 {
    let gravity = config.settings.projectiles.gravity_mps2;
    let seconds = math::snap(throw::flight_s(offset_m.length(), gravity));
    if seconds == 0.0 {
        return Vec2::ZERO;
    }
    // Each step falls before it moves, which takes half a step's fall from the whole arc.
    offset_m / seconds + Vec2::Y * gravity * (seconds + config.tuning.substep_s) / 2.0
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
        let (tile, mut seconds) = (math::floor2(self.thrown.position), tuning.substep_s);
        if is_wall(&self.state.terrain, tile) {
            // It has been buried.
            self.thrown.velocity = Vec2::ZERO;
            return;
        }
        let drag =
            if self.state.terrain.is_liquid(tile) { settings.thrown.water_drag } else { 0.0 };
        let fallen = self.thrown.velocity - Vec2::Y * settings.projectiles.gravity_mps2 * seconds;
        let velocity =
            (fallen / (1.0 + drag * seconds)).clamp_length_max(settings.thrown.max_speed_mps);
        self.thrown.velocity = math::snap2(velocity);
        for leg in (substep * MAX_LEGS..).take(MAX_LEGS as usize) {
            let path = self.thrown.velocity * seconds * tuning.tiles_per_metre;
            let Some(fraction) = self.move_along(math::snap2(path), leg) else { break };
            seconds = math::snap(seconds * (1.0 - fraction));
        }
    }

    /// Returns the share of the path that was free, if anything was in the way.
    fn move_along(&mut self, path: Vec2, leg: u32) -> Option<f32> {
        let Thrown { id, position: from, skipped, explosion, .. } = *self.thrown;
        if let Some(contact) = self.targets.relay.find(id, leg) {
            self.thrown.position = contact.position;
            self.thrown.velocity = contact.velocity.unwrap_or_default();
            return Some(contact.fraction);
        }
        let mut walk = Walk::new(from, from + path);
        let wall = walk.find(|crossing| is_wall(&self.state.terrain, crossing.tile));
        let free = wall.map_or(1.0, |wall| wall.fraction);
        // It drops out of a shape that has moved over it.
        let meets = |_: ShapeId, shape: &Shape, share: f32| {
            (skipped.is_none() || shape.properties.group != skipped)
                && !shape.outline.holds(from)
                && shape.outline.normal_near(from + path * free * share).dot(path) < 0.0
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
                self.thrown.position = walk.contact(wall);
                self.meet_tile(wall);
                Some(free)
            }
            (None, None) => {
                self.thrown.position = from + path;
                None
            }
        }
    }

    fn meet_shape(&mut self, slot: u32, point: Vec2, leg: u32, fraction: f32) {
        let shapes = &self.targets.shapes.all;
        let (shape, normal) = (ShapeId(shapes.key(slot)), shapes[slot].outline.normal_near(point));
        let lifted = point + normal * 2.0 * SKIN;
        // Between a shape and a wall, it stays where it was.
        if !is_wall(&self.state.terrain, math::floor2(lifted)) {
            self.thrown.position = lifted;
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

    fn meet_tile(&mut self, Crossing { tile, side, .. }: Crossing) {
        let (normal, material) = (side.normal(), self.state.terrain.material(tile).copied());
        let closing = -self.thrown.velocity.dot(normal);
        if throw::is_bounce(closing) {
            self.targets.relay.mark_changed(self.thrown.id);
        }
        let breaks = |brittle: bool| {
            brittle && throw::breaks_brittle(closing) && self.thrown.explosion.tile_damage
        };
        if let Some(material) = material.filter(|material| breaks(material.cover.brittle)) {
            let source = self.thrown.info(&self.config.tuning, self.state.terrain.frame).source;
            TileEditor::new(self.config, self.state, self.output).damage_one(
                tile,
                u32::MAX,
                source,
            );
            let (point, direction) = (self.thrown.position, self.thrown.velocity.normalize());
            let material = Some(material.id);
            self.output.cues.push(Cue { kind: CueKind::Break, point, normal, direction, material });
        }
        // A game that owns the tiles has not removed one yet.
        if is_wall(&self.state.terrain, tile) {
            self.rebound(normal);
        } else {
            self.thrown.velocity *= throw::BREAK_KEEPS;
        }
    }

    fn rebound(&mut self, normal: Vec2) {
        let closing = math::max(-self.thrown.velocity.dot(normal), 0.0);
        let sliding = self.thrown.velocity.dot(normal.perp());
        let (away, along) = throw::rebound(&self.config.settings.thrown, closing, sliding.abs());
        self.thrown.velocity = math::snap2(normal * away + normal.perp() * along.copysign(sliding));
    }
}
