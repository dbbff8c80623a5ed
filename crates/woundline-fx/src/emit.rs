//! Playing an effect: how many particles each emitter makes, and where each starts and is aimed.

use woundline_ballistics::{Material, Scenery, safe_direction};
use woundline_core::{
    math::{self, IVec2, Vec3},
    random::Random,
};

use crate::{
    batch::{Batch, Conditions, Origin},
    effect::Effect,
    ring::Ring,
    scan::Face,
    settings::{Aim, Emitter, Start, When},
};

/// How far from a tile's face a particle starts, in tiles.
const OFF_FACE: f32 = 0.01;
/// A particle is not aimed into a face that is nearer than this.
const TOUCHING: f32 = 0.02;

/// Where an effect is being played, and under what conditions. Lengths are in tiles.
pub(crate) struct Emission<'a, const IS_3D: bool> {
    pub(crate) scenery: Scenery<'a>,
    /// In a 3D world, the metres in a tile.
    pub(crate) tile_m: f32,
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
    pub(crate) conditions: Conditions,
    pub(crate) cold: bool,
    pub(crate) hot: bool,
    pub(crate) metallic: bool,
}

impl<const IS_3D: bool> Emission<'_, IS_3D> {
    /// Adds at most `limit` particles to the batches of their emitters, and returns how many.
    #[inline]
    pub(crate) fn play(
        &self,
        effect: &Effect,
        limit: u32,
        random: &mut Random,
        batches: &mut [Batch],
        rings: &mut [Ring],
    ) -> u32 {
        let mut count =
            f64::from(((random.count(effect.count) as f32 * self.density + 0.5) as u32).min(limit));
        if effect.keep_count {
            let playing =
                effect.mix.iter().filter(|(index, _)| self.can_play(&batches[*index].emitter));
            count /= playing.map(|(_, share)| share).sum::<f64>();
        }
        let centre = self.origin(self.point, self.normal, self.material, 0.0);
        // Rounding the running total makes the shares add up to the count exactly.
        let (mut so_far, mut dealt, mut made) = (0.5, 0, 0);
        for (index, share) in &effect.mix {
            let batch = &mut batches[*index];
            if !self.can_play(&batch.emitter) {
                continue;
            }
            so_far += count * share;
            let own = so_far as u32 - std::mem::replace(&mut dealt, so_far as u32);
            let Emitter { from, scatter, aim, pool, .. } = batch.emitter;
            let faces = if from == Start::Surfaces { self.faces_for(&batch.emitter) } else { &[] };
            let is_one_origin = from == Start::Point && scatter == 0.0 && aim != Aim::Along;
            let (origins, each) = if is_one_origin { (1, own) } else { (own, 1) };
            for _ in 0..origins {
                let origin = match from {
                    Start::Point if scatter == 0.0 => centre,
                    Start::Point => self.scattered(scatter, random).or(centre),
                    Start::Surfaces => self.on_a_face(faces, random),
                };
                if let Some(origin) = origin {
                    let origin = Origin { axis: self.axis(aim, &origin, random), ..origin };
                    batch.add::<IS_3D>(
                        &origin,
                        each as usize,
                        &mut rings[pool as usize],
                        self.conditions,
                    );
                    made += each;
                }
            }
        }
        made
    }

    #[inline]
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

    /// An origin without its axis, `distance` from the effect's point, or `None` in a solid. In a corner,
    /// or where a blast lies against a wall, more faces touch it than the one that it starts from.
    #[inline(always)]
    fn origin(
        &self,
        position: Vec3,
        normal: Vec3,
        material: Option<&Material>,
        distance: f32,
    ) -> Option<Origin> {
        let mut walls = 0;
        if IS_3D {
            let is_solid = |point: Vec3| self.scenery.is_solid(point * self.tile_m);
            (!is_solid(position)).then_some(())?;
            for (bit, side) in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).enumerate() {
                walls |= u32::from(is_solid(position + side * TOUCHING)) << bit;
            }
        } else {
            let (terrain, tile) = (self.scenery.terrain(), math::floor2(position.truncate()));
            (!terrain.is_solid(tile)).then_some(())?;
            let within = position.truncate() - tile.as_vec2();
            for (axis, way) in IVec2::AXES.into_iter().enumerate() {
                // It looks at its own tile if it is near neither side, which needs no branch.
                let (high, low) = (within[axis] >= 1.0 - TOUCHING, within[axis] < TOUCHING);
                let is_solid = terrain.is_solid(tile + way * (i32::from(high) - i32::from(low)));
                walls |= u32::from(is_solid) << (2 * axis + usize::from(low));
            }
        }
        Some(Origin {
            position,
            normal,
            axis: Vec3::ZERO,
            walls,
            dust: material
                .map_or(0, |&Material { dust: [r, g, b], .. }| u32::from_le_bytes([r, g, b, 1])),
            delay_s: distance * self.delay_s_per_tile,
            speed_factor: 1.0 - 0.5 * distance / math::max(self.reach, 1.0),
        })
    }

    /// A random point within `radius`, on the open side of the face.
    fn scattered(&self, radius: f32, random: &mut Random) -> Option<Origin> {
        let [turn, height, reach, _] = random.rough_units();
        let (level, z) =
            (math::rough_direction(turn), if IS_3D { 2.0 * height - 1.0 } else { 0.0 });
        let offset = (level * (1.0 - z * z).sqrt()).extend(z) * (radius * reach.sqrt());
        self.origin(
            self.point + safe_direction(offset, self.normal),
            self.normal,
            self.material,
            0.0,
        )
    }

    fn on_a_face(&self, faces: &[Face], random: &mut Random) -> Option<Origin> {
        let [pick, first, second, _] = random.rough_units();
        // Squaring the draw favours the nearer faces.
        let face = faces.get((pick * pick * faces.len() as f32) as usize)?;
        let [one, other] = self.across(face.normal);
        let aside = (one * (first - 0.5) + other * (second - 0.5)) * 0.9;
        let material = self.scenery.terrain().materials().get(face.material.index());
        self.origin(
            face.middle + face.normal * OFF_FACE + aside,
            face.normal,
            material,
            face.distance,
        )
    }

    #[inline(always)]
    fn axis(
        &self,
        aim: Aim,
        &Origin { position, normal, .. }: &Origin,
        random: &mut Random,
    ) -> Vec3 {
        let away = || (position - self.point).normalize_or_zero();
        match aim {
            Aim::Any => Vec3::ZERO,
            Aim::Up => Vec3::Y,
            Aim::Normal if normal.length_squared() == 1.0 => normal,
            Aim::Normal => normal.normalize_or_zero(),
            Aim::Forward => safe_direction(self.direction, normal).normalize_or_zero(),
            Aim::Back => -self.direction.normalize_or_zero(),
            Aim::Outward => (safe_direction(away(), normal) + normal).normalize_or_zero(),
            Aim::Along if normal == Vec3::ZERO => Vec3::ZERO,
            Aim::Along if position == self.point => {
                let ([one, other], turn) =
                    (self.across(normal), math::rough_direction(random.unit()));
                (one * turn.x + other * turn.y).normalize_or_zero()
            }
            Aim::Along => away().reject_from_normalized(normal).normalize_or_zero(),
        }
    }

    /// Two directions at right angles to one. In 2D the second is zero.
    #[inline(always)]
    fn across(&self, axis: Vec3) -> [Vec3; 2] {
        if IS_3D { math::across(axis) } else { [axis.truncate().perp().extend(0.0), Vec3::ZERO] }
    }
}
