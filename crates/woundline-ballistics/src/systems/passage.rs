//! A bullet's way through tiles, voxels, triangles and shapes. Rays and projectiles share it: each flies in straight
//! legs, asks what ends the leg, and has the bullet meet that.

use woundline_core::{
    Name,
    math::{self, Vec3},
    point,
    source::{ShardId, Source, split_id},
};

use super::{editor::Editor, hits};
use crate::{
    events::{BulletHit, BulletImpact, Cue, CueKind, Event, Hit, ImpactKind, Tracer3d},
    flight::legs::Ahead,
    level::{Surface, skin_at},
    missiles::{Flight, Projectile, ShapeContact},
    rules::{bullet::TARGET_RADIUS_M, cover},
    settings::{Bullet, MaterialKind, Round},
    shapes::{Form, Group, Moment, Place, Shape, ShapeId},
    shards::RandomStream,
    state::{Config, Output, State, Targets},
    terrain::{Material, SKIN},
};

/// A bullet is spent after this many shapes, however little they slow it.
const MAX_CONTACTS: u8 = 64;

/// The bodies that hit shapes stand for. Flight asks it what comes out of one, and changes none.
pub trait Flesh {
    /// If the hit is on a body's part: the share of its energy with which the bullet comes out,
    /// and the body's name. `moment` is when the bullet met it, if that is in the past.
    fn pass(&self, hit: &Hit, moment: Option<Moment<'_>>) -> Option<(f32, Name)>;
}

/// No shape stands for a body.
impl Flesh for () {
    fn pass(&self, _: &Hit, _: Option<Moment<'_>>) -> Option<(f32, Name)> {
        None
    }
}

/// What ends a leg.
pub(crate) struct Contact {
    pub(crate) fraction: f32,
    pub(crate) point: Vec3,
    pub(crate) obstacle: Obstacle,
}

pub(crate) enum Obstacle {
    Surface(Surface),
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

/// What a surface did to a bullet.
pub(crate) struct Crossed {
    pub(crate) lost_j: f32,
    pub(crate) goes_on: bool,
    /// The outward normal of the face, if the bullet came to it from outside the wall or the water.
    pub(crate) entry: Option<Vec3>,
    /// It went through something brittle.
    pub(crate) shatters: bool,
}

/// What the reports of one contact with a surface have in common.
#[derive(Clone, Copy)]
struct Mark<'a> {
    surface: &'a Surface,
    material: &'a Material,
    direction: Vec3,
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
fn heading(velocity: Vec3) -> (Vec3, f32) {
    let speed = velocity.length();
    (if speed > 0.0 { velocity / speed } else { Vec3::X }, speed)
}

impl Passage<'_> {
    /// The first thing between a bullet and `to`. `leg` counts its legs in this tick.
    #[inline]
    pub(crate) fn next_contact(
        &mut self,
        bullet: &Projectile,
        round: &Round,
        leg: u32,
        (to, ahead): (Vec3, Ahead),
    ) -> Option<Contact> {
        let contact = self.find(bullet, leg, to, ahead);
        let end = contact.as_ref().map_or(to, |contact| contact.point);
        self.trace(bullet.id, round, [bullet.position, end], bullet.velocity);
        contact
    }

    /// Whether a first leg surely meets nothing, whatever the projectile's mask and past.
    #[inline]
    pub(crate) fn is_free(&mut self, flight: &Flight, to: Vec3, ahead: Ahead) -> bool {
        // The same rounding as in `find`.
        let from = flight.position.extend(0.0);
        let path = [from, from + (to - from)];
        matches!(ahead, Ahead::Clear)
            && !flight.has_lag
            && self.targets.relay.incoming.is_empty()
            && self.targets.shapes.cast(path, u32::MAX, |_, _, _, _| true).is_none()
    }

    #[inline]
    pub(crate) fn trace(
        &mut self,
        id: ShardId,
        round: &Round,
        [from, to]: [Vec3; 2],
        velocity: Vec3,
    ) {
        let (frame, (burst, pellet, _)) = (self.state.terrain.frame, split_id(id));
        let [from, to] = [from, to].map(|end| frame.place_out(end).vec3().into());
        let (speed_mps, calibre_mm) = (velocity.length(), round.bullet.calibre_mm);
        self.output.tracers.push(Tracer3d { from, to, speed_mps, calibre_mm, burst, pellet });
    }

    #[inline]
    fn find(&mut self, bullet: &Projectile, leg: u32, to: Vec3, ahead: Ahead) -> Option<Contact> {
        if let Some(relayed) = self.targets.relay.find(bullet.id, leg) {
            let (fraction, point) = (relayed.fraction, relayed.position);
            return Some(Contact { fraction, point, obstacle: Obstacle::Relayed(relayed) });
        }
        let (from, past) = (bullet.position, &bullet.past);
        let scenery = self.state.scenery();
        let face = match ahead {
            Ahead::Clear => None,
            Ahead::Tile(face) if scenery.terrain.is_obstacle(face.tile) => {
                Some(Surface::of_face(scenery.terrain, face, 0.0))
            }
            _ => {
                scenery.first_surface([from, to], true, |cell| Some(cell) != bullet.crossed_cell())
            }
        };
        let free = face.map_or(1.0, |face| face.fraction);
        let path = (to - from) * free;
        let meets = |id: ShapeId, shape: &Shape, _: Form<'_>, share: f32| {
            let aside = past.drift.abs() * past.origin.distance((from + path * share).truncate());
            (past.skipped.is_none() || shape.properties.group != past.skipped)
                && !past.passed.contains(&key_of(id, shape))
                && (shape.material.is_some()
                    || aside * self.config.tuning.metres_per_tile <= TARGET_RADIUS_M)
        };
        let (Targets { shapes, history, .. }, mask) = (&mut *self.targets, bullet.attack.mask);
        let first = match history.at(past.lag, &self.config.tuning, self.state.terrain.frame) {
            None => shapes.cast([from, from + path], mask, meets),
            Some(moment) => {
                let cover = shapes.cast([from, from + path], mask, |id, shape, form, share| {
                    shape.material.is_some() && meets(id, shape, form, share)
                });
                let target = moment.cast(shapes, [from, from + path], mask, meets);
                cover.into_iter().chain(target).reduce(math::min)
            }
        };
        match first {
            Some((share, slot)) => Some(Contact {
                fraction: share * free,
                point: from + path * share,
                obstacle: Obstacle::Shape(slot),
            }),
            None => face.map(|face| Contact {
                fraction: free,
                point: face.point,
                obstacle: Obstacle::Surface(face),
            }),
        }
    }

    /// Has a bullet glance off a surface, or lose the energy for all of its way through that tile, voxel
    /// or triangle. The caller then calls [`damage_surface`](Self::damage_surface).
    pub(crate) fn meet_surface(
        &mut self,
        bullet: &mut Projectile,
        strike: &Strike<'_>,
        surface: &Surface,
    ) -> Crossed {
        let (scenery, tuning) = (self.state.scenery(), &self.config.tuning);
        let material = *scenery.material(surface.material);
        let (direction, speed) = heading(bullet.velocity);
        let chord = scenery.chord(
            surface,
            direction,
            bullet.crossed_cell(),
            [tuning.metres_per_tile, tuning.sheet_m],
        );
        let (joules, entry) = (strike.round.joules(speed), chord.entry);
        let at = Mark { surface, material: &material, direction };

        if let Some(normal) =
            entry.filter(|normal| material.cover.deflects(-direction.dot(*normal)))
        {
            bullet.position = scenery.stop_point(bullet.position, surface);
            let goes_on = self.ricochet(bullet, strike, normal);
            let kind = if goes_on { ImpactKind::Ricochet } else { ImpactKind::Entry };
            self.report(kind, &at, [surface.point, normal], speed, strike);
            let lost_j = joules - strike.round.joules(bullet.velocity.length());
            return Crossed { lost_j, goes_on, entry, shatters: false };
        }
        let left_j = material.cover.energy_after(strike.round.bulk(), joules, chord.length_m);
        let mut goes_on = self.slow(bullet, strike.round, [joules, left_j], &material.name);
        let beyond = goes_on
            .then(|| scenery.beyond(bullet.position, surface, direction, tuning.sheet_m))
            .flatten();
        goes_on &= beyond.is_some();
        if let Some(beyond) = beyond {
            bullet.position = beyond.point;
            for (layer, length_m) in beyond.layers {
                let (layer, joules) =
                    (scenery.material(layer), strike.round.joules(bullet.velocity.length()));
                let left_j = layer.cover.energy_after(strike.round.bulk(), joules, length_m);
                goes_on = goes_on && self.slow(bullet, strike.round, [joules, left_j], &layer.name);
            }
        }
        bullet.crossed =
            surface.cell().map(|cell| cell.to_array().map(|each| each as u16)).or(bullet.crossed);
        if let Some(normal) = entry {
            self.report(ImpactKind::Entry, &at, [surface.point, normal], speed, strike);
        }
        if let Some(exit) = chord.exit.filter(|_| goes_on) {
            self.report(ImpactKind::Exit, &at, exit, bullet.velocity.length(), strike);
        }
        let shatters = material.cover.brittle && left_j > 0.0;
        Crossed { lost_j: joules - left_j, goes_on, entry, shatters }
    }

    pub(crate) fn damage_surface(
        &mut self,
        surface: &Surface,
        crossed: &Crossed,
        damage: u32,
        by: Source,
    ) {
        let damage = if crossed.shatters { u32::MAX } else { damage };
        Editor::new(self.config, self.state, self.output).damage_surface(surface, damage, by);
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
        let (shapes, material) = (&self.targets.shapes, self.targets.shapes.all[slot].material);
        let lag = bullet.past.lag.filter(|_| material.is_none());
        let moment = self.targets.history.at(lag, tuning, frame);
        let place = moment.and_then(|moment| moment.place(ShapeId(shapes.all.key(slot))));
        let form = place.as_ref().map_or(shapes.form(slot), Place::form);
        let (arrival, ricochets) = (bullet.velocity, bullet.ricochets);
        let ((direction, speed), point) = (heading(arrival), contact.point);
        let velocity = if strike.is_ray { Vec3::ZERO } else { arrival * tuning.tiles_per_metre };
        // From just outside the shape, where its normal is well defined.
        let blank =
            hits::blank_on(shapes, frame, (slot, form), point - direction * 0.01, strike.source);
        let [_, normal, .., impulse] = blank.points();
        let mut hit = Hit {
            damage: strike.points,
            through: bullet.past.through,
            bullet: Some(BulletHit { bullet: strike.bullet, number: bullet.past.contacts, lag }),
            ..blank.with_points([
                frame.place_out(point),
                normal,
                frame.direction_out(direction),
                frame.offset_out(velocity),
                impulse,
            ])
        };

        // The point is rounded, and a shape may touch a wall.
        let level = self.state.level.as_deref();
        let reachable =
            |from: Vec3, to: Vec3| level.map_or(to, |level| level.if_reachable(from, to));
        bullet.position = reachable(bullet.position, point);
        let (joules, normal) = (strike.round.joules(speed), form.normal_near(point));
        let sine = -direction.dot(normal);
        let goes_on = match material.map(|id| self.state.terrain.materials()[id.index()]) {
            // A bullet that starts inside a shape has no face to glance off.
            Some(material) if contact.fraction > 0.0 && material.cover.deflects(sine) => {
                bullet.position = reachable(
                    bullet.position,
                    point + normal * level.map_or(SKIN, |_| skin_at(point)),
                );
                self.ricochet(bullet, strike, normal)
            }
            Some(material) => {
                let chord_m = form.chord(point, direction) * tuning.metres_per_tile;
                let length_m = material.cover.in_shape_m(chord_m, sine.abs());
                let left_j = material.cover.energy_after(strike.round.bulk(), joules, length_m);
                self.slow(bullet, strike.round, [joules, left_j], &material.name)
            }
            None => {
                // One track cannot say what comes out of all the pellets that a ray stands for.
                let pierces = self.config.settings.cover.through_bodies
                    && !(strike.is_ray && strike.round.pellets > 1);
                let passed = pierces.then(|| self.flesh.pass(&hit, moment)).flatten();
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
        hit.set_impulse(frame.offset_out(math::snap3(lost * tuning.tiles_per_metre)));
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
        self.show_shape_contact(contact, strike, bullet.velocity.normalize_or(Vec3::X));
        (bullet.position, bullet.velocity) =
            (contact.position, contact.velocity.unwrap_or_default());
        bullet.ricochets = bullet.ricochets.saturating_add(contact.is_ricochet.into());
        contact.velocity.is_some()
    }

    /// Returns whether it goes on.
    fn ricochet(&self, bullet: &mut Projectile, strike: &Strike<'_>, normal: Vec3) -> bool {
        let (config, rules) = (self.config, &self.config.settings.cover);
        if strike.is_ray || bullet.ricochets >= rules.max_ricochets {
            bullet.velocity = Vec3::ZERO;
            return false;
        }
        let random = RandomStream::Ricochet.random(config.seed, bullet.id, bullet.ricochets.into());
        let (way, sliding) = heading(bullet.velocity.reject_from_normalized(normal));
        let (away, along) =
            cover::ricochet(rules, bullet.velocity.dot(normal).abs(), sliding, random);
        bullet.velocity = math::snap3(normal * away + way * along);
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
        bullet.velocity = math::snap3(bullet.velocity * (after / before).sqrt());
        bullet.past.through.push(inside);
        true
    }

    #[inline]
    fn report(
        &mut self,
        kind: ImpactKind,
        at: &Mark<'_>,
        [point, normal]: [Vec3; 2],
        speed_mps: f32,
        strike: &Strike<'_>,
    ) {
        let (Mark { surface, material, direction }, frame) = (*at, self.state.terrain.frame);
        let shown = match material.kind {
            MaterialKind::Liquid => CueKind::Splash(strike.power),
            _ => CueKind::Impact(strike.power, strike.as_metal),
        };
        self.output.cues.push(Cue {
            kind: shown,
            point,
            normal,
            direction,
            material: Some(material.id),
        });
        let ([point, normal, direction], depth) = point::split([
            frame.place_out(point),
            frame.direction_out(normal),
            frame.direction_out(direction),
        ]);
        let (tile, element) = surface.tile_or_element(frame.is_3d);
        let (source, tile, material) = (strike.source, tile.unwrap_or_default(), material.id);
        self.output.events.push(Event::Impact(BulletImpact {
            kind,
            source,
            point,
            normal,
            direction,
            speed_mps,
            tile,
            material,
            element,
            depth,
        }));
    }

    fn show_shape_contact(&mut self, contact: &ShapeContact, strike: &Strike<'_>, direction: Vec3) {
        if contact.material.is_some() {
            let (kind, point) = (CueKind::Impact(strike.power, false), contact.position);
            let material = contact.material;
            self.output.cues.push(Cue { kind, point, normal: -direction, direction, material });
        }
    }
}
