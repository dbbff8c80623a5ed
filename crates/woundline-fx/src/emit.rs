//! Playing an effect: how many particles each emitter makes, and where each starts and is aimed.

use std::f32::consts::TAU;

use woundline_ballistics::{Material, Terrain, safe_direction};
use woundline_core::{
    math::{self, IVec2, Vec2},
    random::Random,
};

use crate::{
    ring::{Appearance, Particle},
    scan::Face,
    settings::{Aim, Effect, Emitter, Settings, Start, When},
};

/// How far from a tile's face a particle starts, in tiles.
const OFF_FACE: f32 = 0.01;
/// A particle is not aimed into a face that is nearer than this.
const TOUCHING: f32 = 0.02;

/// Where an effect is being played, and under what conditions. Lengths are in tiles.
pub(crate) struct Emission<'a> {
    pub(crate) terrain: &'a Terrain,
    /// The exposed faces within `reach`, nearest first.
    pub(crate) faces: &'a [Face],
    pub(crate) reach: f32,
    pub(crate) point: Vec2,
    pub(crate) normal: Vec2,
    pub(crate) direction: Vec2,
    pub(crate) material: Option<&'a Material>,
    /// The factor on the effect's count.
    pub(crate) density: f32,
    /// The delay of surface particles for each tile from `point`, so that dust rises in a wave.
    pub(crate) delay_s_per_tile: f32,
    pub(crate) gravity: f32,
    pub(crate) cold: bool,
    pub(crate) hot: bool,
    pub(crate) metallic: bool,
}

impl Emission<'_> {
    /// Calls `add` for each new particle, of which there are at most `limit`.
    pub(crate) fn play(
        &self,
        settings: &Settings,
        effect: &Effect,
        limit: u32,
        random: &mut Random,
        mut add: impl FnMut(&Emitter, &Particle),
    ) {
        let shares = || {
            effect.mix.iter().map(|(name, weight)| (&settings.emitters[name], f64::from(*weight)))
        };
        let playing =
            || shares().filter(|(emitter, weight)| *weight > 0.0 && self.can_play(emitter));
        let total_weight: f64 = if effect.keep_count {
            playing().map(|share| share.1).sum()
        } else {
            shares().map(|share| share.1).sum()
        };
        let count = ((random.count(effect.count) as f32 * self.density + 0.5) as u32).min(limit);
        // Rounding the running total makes the shares add up to the count exactly.
        let (mut so_far, mut made) = (0.0, 0);
        for (emitter, weight) in playing() {
            so_far += weight;
            let due = (f64::from(count) * so_far / total_weight + 0.5) as u32;
            for _ in made..due {
                if let Some(particle) = self.particle(emitter, random) {
                    add(emitter, &particle);
                }
            }
            made = due;
        }
    }

    fn can_play(&self, emitter: &Emitter) -> bool {
        let allowed = match emitter.when {
            When::Always => true,
            When::Cold => self.cold,
            When::Hot => self.hot,
            When::Metallic => self.metallic,
        };
        allowed && (emitter.from == Start::Point || !self.faces_for(emitter).is_empty())
    }

    fn faces_for(&self, emitter: &Emitter) -> &[Face] {
        &self.faces
            [..self.faces.partition_point(|face| face.distance <= self.reach * emitter.reach)]
    }

    /// `None` if there is no open place for it to start.
    fn particle(&self, emitter: &Emitter, random: &mut Random) -> Option<Particle> {
        let (position, normal, material, distance) = match emitter.from {
            Start::Point => {
                (self.scattered(emitter.scatter, random), self.normal, self.material, 0.0)
            }
            Start::Surfaces => {
                // Squaring the draw favours the nearer faces.
                let (faces, draw) = (self.faces_for(emitter), random.unit());
                let face = faces.get((draw * draw * faces.len() as f32) as usize)?;
                let normal = face.normal.as_vec2();
                let position = face.middle()
                    + normal * OFF_FACE
                    + normal.perp() * random.between([-0.45, 0.45]);
                (position, normal, self.terrain.material(face.tile), face.distance)
            }
        };
        if self.terrain.is_solid(math::floor2(position)) {
            return None;
        }
        let weakening = 1.0 - 0.5 * distance / math::max(self.reach, 1.0);
        let heading = self.away_from_faces(
            position,
            safe_direction(self.heading(emitter, position, normal, random), normal),
        );
        let size = random.between(emitter.size);
        let shade = random.between([0.85, 1.1]);
        let tinted = |colour: [u8; 4]| {
            let Some(dust) = material.filter(|_| emitter.tint > 0.0).map(|material| material.dust)
            else {
                return colour;
            };
            let channel = |at: usize| {
                (f32::from(colour[at]) * (1.0 - emitter.tint)
                    + f32::from(dust[at]) * shade * emitter.tint) as u8
            };
            [channel(0), channel(1), channel(2), colour[3]]
        };
        Some(Particle {
            position: position.into(),
            velocity: math::snap2(heading * random.between(emitter.speed) * weakening).into(),
            life_s: random.between(emitter.life_s),
            delay_s: random.between(emitter.delay_s) + distance * self.delay_s_per_tile,
            gravity: emitter.gravity * self.gravity,
            drag: emitter.drag,
            lift: emitter.lift,
            turbulence: emitter.turbulence,
            appearance: Appearance {
                sizes: [size, size * emitter.growth],
                colours: [emitter.colour, emitter.end_colour.unwrap_or(emitter.colour)].map(tinted),
                stretch_s: emitter.stretch_s,
                rotation: random.unit() * TAU,
            },
        })
    }

    /// A random point within `radius`, on the open side of the face. If that is in a solid, it is
    /// the centre instead.
    fn scattered(&self, radius: f32, random: &mut Random) -> Vec2 {
        let offset = math::direction(random.unit() * TAU) * radius * random.unit().sqrt();
        let point = self.point + safe_direction(offset, self.normal);
        if self.terrain.is_solid(math::floor2(point)) { self.point } else { point }
    }

    fn heading(
        &self,
        emitter: &Emitter,
        position: Vec2,
        normal: Vec2,
        random: &mut Random,
    ) -> Vec2 {
        let away = (position - self.point).normalize_or_zero();
        let axis = match emitter.aim {
            Aim::Any => Vec2::ZERO,
            Aim::Up => Vec2::Y,
            Aim::Normal => normal,
            Aim::Forward => safe_direction(self.direction, normal),
            Aim::Back => -self.direction,
            Aim::Outward => safe_direction(away, normal) + normal,
            Aim::Along if away == Vec2::ZERO => normal.perp() * random.between([-1.0, 1.0]),
            Aim::Along => normal.perp() * normal.perp_dot(away),
        };
        match axis.try_normalize() {
            Some(axis) => {
                math::direction(random.between([-emitter.spread, emitter.spread]).to_radians())
                    .rotate(axis)
            }
            None => math::direction(random.unit() * TAU),
        }
    }

    /// Mirrors a heading in each face that the particle touches. In a corner, or where a blast lies
    /// against a wall, that is more than the one face that it starts from.
    fn away_from_faces(&self, position: Vec2, heading: Vec2) -> Vec2 {
        [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y]
            .into_iter()
            .filter(|side| {
                self.terrain.is_solid(math::floor2(position + side.as_vec2() * TOUCHING))
            })
            .fold(heading, |heading, side| safe_direction(heading, -side.as_vec2()))
    }
}
