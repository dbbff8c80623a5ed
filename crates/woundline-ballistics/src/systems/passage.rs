//! A bullet's way through tiles and shapes. Rays and projectiles share it: each flies in straight
//! legs, asks what ends the leg, and has the bullet meet that.

use woundline_core::{
    Name,
    math::{self, Vec2},
    source::{ShardId, Source, split_id},
};

use super::{hits, tiles::TileEditor};
use crate::{
    events::{BulletHit, BulletImpact, Cue, CueKind, Event, Hit, ImpactKind, Tracer},
    flight::legs::Ahead,
    missiles::{Flight, Projectile, ShapeContact},
    rules::{bullet::TARGET_RADIUS_M, cover},
    settings::{Bullet, MaterialKind, Round},
    shapes::{Group, Shape, ShapeId},
    shards::RandomStream,
    state::{Config, Output, State, Targets},
    terrain::{ClearPieces, Face, Material, SKIN},
};

/// A bullet is spent after this many shapes, however little they slow it.
const MAX_CONTACTS: u8 = 64;

/// The bodies that hit shapes stand for. Flight asks it what comes out of one, and changes none.
pub trait Flesh {
    /// If the hit is on a body's part: the share of its energy with which the bullet comes out,
    /// and the body's name.
    fn pass(&self, hit: &Hit) -> Option<(f32, Name)>;
}

/// No shape stands for a body.
impl Flesh for () {
    fn pass(&self, _: &Hit) -> Option<(f32, Name)> {
        None
    }
}

/// What ends a leg.
pub(crate) struct Contact {
    pub(crate) fraction: f32,
    pub(crate) point: Vec2,
    pub(crate) obstacle: Obstacle,
}

pub(crate) enum Obstacle {
    Tile(Face),
    /// The shape in this slot.
    Shape(u32),
    /// A shape that only the server has.
    Relayed(ShapeContact),
}

/// What a bullet is at a contact, where a ray and a projectile differ.
pub(crate) struct Strike<'a> {
    pub(crate) round: &'a Round,
    pub(crate) source: Source,
    /// What a body takes it to be, and its size there.
    pub(crate) bullet: Bullet,
    pub(crate) points: f32,
    /// The power that its particles show.
    pub(crate) power: f32,
    /// How many pellets it stands for.
    pub(crate) pellets: f32,
    /// A ray stays straight, and so ends where it would glance off.
    pub(crate) is_ray: bool,
    pub(crate) as_metal: bool,
}

/// What a tile did to a bullet.
pub(crate) struct Crossed {
    pub(crate) lost_j: f32,
    pub(crate) goes_on: bool,
    /// The outward normal of the face, if the bullet came to it from outside the wall or the water.
    pub(crate) surface: Option<Vec2>,
    /// It went through something brittle.
    pub(crate) shatters: bool,
}

pub(crate) struct Passage<'a> {
    pub(crate) config: &'a Config,
    pub(crate) state: &'a mut State,
    pub(crate) targets: &'a mut Targets,
    pub(crate) output: &'a mut Output,
    pub(crate) flesh: &'a dyn Flesh,
}

/// One number for all the shapes of a body, since its track crosses them all, and one for each other shape.
fn key_of(id: ShapeId, shape: &Shape) -> u64 {
    match shape.properties.group {
        Some(Group::Body(body)) => body,
        _ => !id.to_bits(),
    }
}

/// A direction and a speed. It divides, so that a level shot's direction is exactly level.
fn heading(velocity: Vec2) -> (Vec2, f32) {
    let speed = velocity.length();
    (if speed > 0.0 { velocity / speed } else { Vec2::X }, speed)
}

impl Passage<'_> {
    /// The first thing between a bullet and `to`. `leg` counts its legs in this tick.
    #[inline]
    pub(crate) fn next_contact(
        &mut self,
        bullet: &Projectile,
        round: &Round,
        leg: u32,
        (to, ahead): (Vec2, Ahead),
    ) -> Option<Contact> {
        let contact = self.find(bullet, leg, to, ahead);
        let end = contact.as_ref().map_or(to, |contact| contact.point);
        self.trace(bullet.id, round, [bullet.position, end], bullet.velocity);
        contact
    }

    /// Whether a first leg surely meets nothing, whatever the projectile's mask and past.
    #[inline]
    pub(crate) fn is_free(&mut self, flight: &Flight, to: Vec2, ahead: Ahead) -> bool {
        // The same rounding as in `find`.
        let path = [flight.position, flight.position + (to - flight.position)];
        matches!(ahead, Ahead::Clear)
            && self.targets.relay.incoming.is_empty()
            && self.targets.shapes.cast(path, u32::MAX, |_, _, _| true).is_none()
    }

    #[inline]
    pub(crate) fn trace(
        &mut self,
        id: ShardId,
        round: &Round,
        [from, to]: [Vec2; 2],
        velocity: Vec2,
    ) {
        let (frame, tracers) = (self.state.terrain.frame, &mut self.output.tracers);
        if tracers.len() < tracers.capacity() {
            let (burst, pellet, _) = split_id(id);
            tracers.push(Tracer {
                from: frame.point_out(from),
                to: frame.point_out(to),
                speed_mps: velocity.length(),
                calibre_mm: round.bullet.calibre_mm,
                burst,
                pellet,
            });
        }
    }

    #[inline]
    fn find(&mut self, bullet: &Projectile, leg: u32, to: Vec2, ahead: Ahead) -> Option<Contact> {
        if let Some(relayed) = self.targets.relay.find(bullet.id, leg) {
            let (fraction, point) = (relayed.fraction, relayed.position);
            return Some(Contact { fraction, point, obstacle: Obstacle::Relayed(relayed) });
        }
        let (from, past) = (bullet.position, &bullet.past);
        let terrain = &self.state.terrain;
        let face = match ahead {
            Ahead::Clear => None,
            Ahead::Tile(face) if terrain.is_obstacle(face.tile) => Some(face),
            _ => terrain.first_obstacle(from, to, bullet.crossed_tile(), ClearPieces::NONE),
        };
        let free = face.map_or(1.0, |face| face.fraction);
        let path = (to - from) * free;
        let meets = |id: ShapeId, shape: &Shape, share: f32| {
            let aside = past.drift.abs() * past.origin.distance(from + path * share);
            (past.skipped.is_none() || shape.properties.group != past.skipped)
                && !past.passed.contains(&key_of(id, shape))
                && (shape.material.is_some()
                    || aside * self.config.tuning.metres_per_tile <= TARGET_RADIUS_M)
        };
        match self.targets.shapes.cast([from, from + path], bullet.attack.mask, meets) {
            Some((share, slot)) => Some(Contact {
                fraction: share * free,
                point: from + path * share,
                obstacle: Obstacle::Shape(slot),
            }),
            None => face.map(|face| Contact {
                fraction: free,
                point: face.point,
                obstacle: Obstacle::Tile(face),
            }),
        }
    }

    /// Has a bullet glance off a tile, or lose the energy for all of its way through it. The caller
    /// then calls [`damage_tile`](Self::damage_tile).
    pub(crate) fn meet_tile(
        &mut self,
        bullet: &mut Projectile,
        strike: &Strike<'_>,
        face: &Face,
    ) -> Crossed {
        let (terrain, tile_m) = (&self.state.terrain, self.config.tuning.metres_per_tile);
        let material = *terrain.material(face.tile).expect("an obstacle is on the map");
        let (direction, speed) = heading(bullet.velocity);
        let surface = match face.side {
            None => material.kind.is_solid().then_some(-direction),
            Some(side) => {
                let behind = face.tile - side.offset();
                let is_inside = match terrain.material(behind).map(|material| material.kind) {
                    // It may have broken the tile behind it, and is in the wall all the same.
                    None | Some(MaterialKind::Empty) => bullet.crossed_tile() == Some(behind),
                    Some(kind) => kind.is_solid() || kind == material.kind,
                };
                (!is_inside).then(|| side.normal())
            }
        };
        let chord = terrain.chord(face, direction);
        let is_open_beyond = !terrain.is_solid(face.tile + chord.exit.offset());
        let report = BulletImpact {
            kind: ImpactKind::Entry,
            source: strike.source,
            point: face.point.into(),
            normal: surface.unwrap_or_default().into(),
            direction: direction.into(),
            speed_mps: speed,
            tile: face.tile.to_array().map(i32::cast_unsigned),
            material: material.id,
        };
        let joules = strike.round.joules(speed);

        let glances = surface.filter(|normal| material.cover.deflects(-direction.dot(*normal)));
        if let Some(normal) = glances {
            bullet.position = face.point;
            let goes_on = self.ricochet(bullet, strike, normal);
            let kind = if goes_on { ImpactKind::Ricochet } else { ImpactKind::Entry };
            self.report(BulletImpact { kind, ..report }, strike, &material);
            let lost_j = joules - strike.round.joules(bullet.velocity.length());
            return Crossed { lost_j, goes_on, surface, shatters: false };
        }
        if surface.is_some() {
            self.report(report, strike, &material);
        }
        let length_m = chord.length * tile_m * material.cover.fill(tile_m);
        let left_j = material.cover.energy_after(strike.round, joules, length_m);
        let goes_on = self.slow(bullet, strike.round, [joules, left_j], &material.name);
        bullet.position = chord.start;
        bullet.crossed = Some([face.tile.x as u16, face.tile.y as u16]);
        if goes_on && material.kind.is_solid() && is_open_beyond {
            let normal = chord.exit.offset().as_vec2();
            let corner = face.tile.as_vec2();
            let point = (chord.start + direction * chord.length).clamp(corner, corner + 1.0);
            let exit = BulletImpact {
                kind: ImpactKind::Exit,
                point: (point + normal * SKIN).into(),
                normal: normal.into(),
                speed_mps: bullet.velocity.length(),
                ..report
            };
            self.report(exit, strike, &material);
        }
        let shatters = material.cover.brittle && left_j > 0.0;
        Crossed { lost_j: joules - left_j, goes_on, surface, shatters }
    }

    pub(crate) fn damage_tile(&mut self, face: &Face, crossed: &Crossed, damage: u32, by: Source) {
        let damage = if crossed.shatters { u32::MAX } else { damage };
        TileEditor::new(self.config, self.state, self.output).damage_one(face.tile, damage, by);
    }

    /// Queues the hit on a shape, and returns whether the bullet goes on. It loses all that the shape
    /// takes at once, and then flies on from the same point, so that it skips no tile behind.
    pub(crate) fn meet_shape(
        &mut self,
        bullet: &mut Projectile,
        strike: &Strike<'_>,
        (leg, contact): (u32, &Contact),
        slot: u32,
    ) -> bool {
        let (tuning, frame) = (&self.config.tuning, self.state.terrain.frame);
        let Shape { outline, material, .. } = self.targets.shapes.all[slot];
        let (arrival, ricochets) = (bullet.velocity, bullet.ricochets);
        let ((direction, speed), point) = (heading(arrival), contact.point);
        let velocity = if strike.is_ray { Vec2::ZERO } else { arrival * tuning.tiles_per_metre };
        let mut hit = Hit {
            damage: strike.points,
            point: frame.point_out(point),
            direction: direction.into(),
            velocity: frame.vector_out(velocity),
            through: bullet.past.through,
            bullet: Some(BulletHit { bullet: strike.bullet, number: bullet.past.contacts }),
            // From just outside the shape, where its normal is well defined.
            ..hits::blank(
                &self.targets.shapes,
                frame,
                slot,
                point - direction * 0.01,
                strike.source,
            )
        };

        bullet.position = point;
        let (joules, normal) = (strike.round.joules(speed), outline.normal_near(point));
        let sine = -direction.dot(normal);
        let goes_on = match material.map(|id| self.state.terrain.materials()[id.index()]) {
            // A bullet that starts inside a shape has no face to glance off.
            Some(material) if contact.fraction > 0.0 && material.cover.deflects(sine) => {
                bullet.position += normal * SKIN;
                self.ricochet(bullet, strike, normal)
            }
            Some(material) => {
                let chord_m = outline.chord(point, direction) * tuning.metres_per_tile;
                let length_m = material.cover.in_shape_m(chord_m, sine.abs());
                let left_j = material.cover.energy_after(strike.round, joules, length_m);
                self.slow(bullet, strike.round, [joules, left_j], &material.name)
            }
            None => {
                // One track cannot say what comes out of all the pellets that a ray stands for.
                let pierces = self.config.settings.cover.through_bodies
                    && !(strike.is_ray && strike.round.pellets > 1);
                let passed = pierces.then(|| self.flesh.pass(&hit)).flatten();
                let (share, name) = passed.unwrap_or_default();
                self.slow(bullet, strike.round, [joules, joules * math::min(share, 1.0)], &name)
            }
        };
        let past = &mut bullet.past;
        if past.passed.is_full() {
            past.passed.remove(0);
        }
        past.passed.push(key_of(hit.shape, &self.targets.shapes.all[slot]));
        past.contacts = past.contacts.saturating_add(1);
        let velocity = (goes_on && past.contacts < MAX_CONTACTS).then_some(bullet.velocity);

        let lost = (arrival - velocity.unwrap_or_default()) * strike.round.mass_kg * strike.pellets;
        hit.impulse = frame.vector_out(math::snap2(lost * tuning.tiles_per_metre));
        self.targets.hits.push(hit);
        let relayed = ShapeContact {
            id: bullet.id,
            leg,
            fraction: contact.fraction,
            shape: hit.shape,
            material,
            position: bullet.position,
            velocity,
            is_ricochet: bullet.ricochets != ricochets,
        };
        self.targets.relay.send(relayed);
        self.show_shape_contact(&relayed, strike, direction);
        velocity.is_some()
    }

    /// As [`meet_shape`](Self::meet_shape), on a replica.
    pub(crate) fn meet_relayed(
        &mut self,
        bullet: &mut Projectile,
        strike: &Strike<'_>,
        contact: &ShapeContact,
    ) -> bool {
        self.show_shape_contact(contact, strike, bullet.velocity.normalize_or(Vec2::X));
        (bullet.position, bullet.velocity) =
            (contact.position, contact.velocity.unwrap_or_default());
        bullet.ricochets = bullet.ricochets.saturating_add(contact.is_ricochet.into());
        contact.velocity.is_some()
    }

    /// Returns whether it goes on.
    fn ricochet(&self, bullet: &mut Projectile, strike: &Strike<'_>, normal: Vec2) -> bool {
        let (config, rules) = (self.config, &self.config.settings.cover);
        if strike.is_ray || bullet.ricochets >= rules.max_ricochets {
            bullet.velocity = Vec2::ZERO;
            return false;
        }
        let random = RandomStream::Ricochet.random(config.seed, bullet.id, bullet.ricochets.into());
        let (closing, sliding) = (bullet.velocity.dot(normal), bullet.velocity.dot(normal.perp()));
        let (away, along) = cover::ricochet(rules, closing.abs(), sliding, random);
        bullet.velocity = math::snap2(normal * away + normal.perp() * along);
        bullet.ricochets += 1;
        bullet.past.through.add_ricochet();
        bullet.past.skipped = None;
        bullet.velocity.length() > config.settings.projectiles.spent_below_mps
    }

    /// Takes a bullet from one energy to another inside something, and returns whether it goes on.
    fn slow(
        &self,
        bullet: &mut Projectile,
        round: &Round,
        [before, after]: [f32; 2],
        inside: &Name,
    ) -> bool {
        if after == before && before > 0.0 {
            return true;
        }
        if round.speed_mps(after) <= self.config.settings.projectiles.spent_below_mps {
            return false;
        }
        bullet.velocity = math::snap2(bullet.velocity * (after / before).sqrt());
        bullet.past.through.push(inside);
        true
    }

    /// The point of `impact` is still in tiles.
    fn report(&mut self, impact: BulletImpact, strike: &Strike<'_>, material: &Material) {
        let kind = match material.kind {
            MaterialKind::Liquid => CueKind::Splash(strike.power),
            _ => CueKind::Impact(strike.power, strike.as_metal),
        };
        let [point, normal, direction] =
            [impact.point, impact.normal, impact.direction].map(Vec2::from);
        self.output.cues.push(Cue { kind, point, normal, direction, material: Some(material.id) });
        let point = self.state.terrain.frame.point_out(point);
        self.output.events.push(Event::Impact(BulletImpact { point, ..impact }));
    }

    fn show_shape_contact(&mut self, contact: &ShapeContact, strike: &Strike<'_>, direction: Vec2) {
        if contact.material.is_some() {
            let (kind, point) = (CueKind::Impact(strike.power, false), contact.position);
            let material = contact.material;
            self.output.cues.push(Cue { kind, point, normal: -direction, direction, material });
        }
    }
}
