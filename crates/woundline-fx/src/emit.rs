//! Playing an effect: how many particles each emitter makes, and where each starts and is aimed.

use std::f32::consts::TAU;

use woundline_ballistics::{Material, Scenery, safe_direction};
use woundline_core::{
    math::{self, Vec3},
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
    pub(crate) scenery: Scenery<'a>,
    /// In a 3D world, the metres in a tile.
    pub(crate) tile_m: Option<f32>,
    /// The exposed faces within `reach`, nearest first.
    pub(crate) faces: &'a [Face],
    pub(crate) reach: f32,
    pub(crate) point: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) direction: Vec3,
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
            let faces = self.faces_for(emitter);
            for _ in made..due {
                if let Some(particle) = self.particle(emitter, faces, random) {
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
    fn particle(&self, emitter: &Emitter, faces: &[Face], random: &mut Random) -> Option<Particle> {
        let (position, normal, material, distance) = match emitter.from {
            Start::Point => {
                (self.scattered(emitter.scatter, random), self.normal, self.material, 0.0)
            }
            Start::Surfaces => {
                // Squaring the draw favours the nearer faces.
                let draw = random.unit();
                let face = faces.get((draw * draw * faces.len() as f32) as usize)?;
                let mut position = face.middle + face.normal * OFF_FACE;
                for way in self.across(face.normal).into_iter().filter(|way| *way != Vec3::ZERO) {
                    position += way * random.between([-0.45, 0.45]);
                }
                (
                    position,
                    face.normal,
                    self.scenery.terrain().materials().get(face.material.index()),
                    face.distance,
                )
            }
        };
        if self.is_solid(position) {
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
            velocity: math::snap3(heading * random.between(emitter.speed) * weakening).into(),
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
    fn scattered(&self, radius: f32, random: &mut Random) -> Vec3 {
        let offset = self.any_way(random) * radius * random.unit().sqrt();
        let point = self.point + safe_direction(offset, self.normal);
        if self.is_solid(point) { self.point } else { point }
    }

    fn heading(
        &self,
        emitter: &Emitter,
        position: Vec3,
        normal: Vec3,
        random: &mut Random,
    ) -> Vec3 {
        let away = || (position - self.point).normalize_or_zero();
        let axis = match emitter.aim {
            Aim::Any => Vec3::ZERO,
            Aim::Up => Vec3::Y,
            Aim::Normal => normal,
            Aim::Forward => safe_direction(self.direction, normal),
            Aim::Back => -self.direction,
            Aim::Outward => safe_direction(away(), normal) + normal,
            Aim::Along if normal == Vec3::ZERO => Vec3::ZERO,
            Aim::Along if position == self.point => {
                self.any_side(normal, random) * random.between([-1.0, 1.0])
            }
            Aim::Along => away().reject_from_normalized(normal),
        };
        match axis.try_normalize() {
            Some(axis) => {
                let turn = math::rough_direction(
                    random.between([-emitter.spread, emitter.spread]) / 360.0,
                );
                axis * turn.x + self.any_side(axis, random) * turn.y
            }
            None => self.any_way(random),
        }
    }

    #[inline(always)]
    fn is_solid(&self, point: Vec3) -> bool {
        match self.tile_m {
            Some(tile_m) => self.scenery.is_solid(point * tile_m),
            None => self.scenery.terrain().is_solid(math::floor2(point.truncate())),
        }
    }

    /// Two directions at right angles to one. In 2D the second is zero.
    fn across(&self, axis: Vec3) -> [Vec3; 2] {
        self.tile_m.map_or([axis.truncate().perp().extend(0.0), Vec3::ZERO], |_| math::across(axis))
    }

    fn any_side(&self, axis: Vec3, random: &mut Random) -> Vec3 {
        let [first, second] = self.across(axis);
        let turn = self.tile_m.map(|_| math::rough_direction(random.unit()));
        turn.map_or(first, |turn| first * turn.x + second * turn.y)
    }

    fn any_way(&self, random: &mut Random) -> Vec3 {
        let level = math::rough_direction(random.unit());
        self.tile_m.map_or(level.extend(0.0), |_| {
            let z = random.between([-1.0, 1.0]);
            (level * (1.0 - z * z).sqrt()).extend(z)
        })
    }

    /// Mirrors a heading in each face that the particle touches. In a corner, or where a blast lies
    /// against a wall, that is more than the one face that it starts from.
    fn away_from_faces(&self, position: Vec3, heading: Vec3) -> Vec3 {
        let [low, high] = [-TOUCHING, TOUCHING].map(|by| math::floor2(position.truncate() + by));
        if self.tile_m.is_none() && low == high {
            return heading;
        }
        let mirror = |heading: Vec3, side: Vec3| {
            if self.is_solid(position + side * TOUCHING) {
                safe_direction(heading, -side)
            } else {
                heading
            }
        };
        let heading =
            [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].into_iter().fold(heading, mirror);
        self.tile_m.map_or(heading, |_| mirror(mirror(heading, Vec3::Z), Vec3::NEG_Z))
    }
}
