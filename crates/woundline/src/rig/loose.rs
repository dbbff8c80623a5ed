//! Loose parts fly, fall and land.

use woundline_ballistics::{AnyGeometry, Ballistics};
use woundline_body::{Bodies, BodyEvent, PartId};
use woundline_core::{
    Result,
    math::{self, Vec3, vec3},
};

use super::{FARTHEST_M, Placement, Rigs};
use crate::settings::Settings;

/// In tiles a second.
pub(crate) const MAX_SPEED: f32 = 60.0;

/// In tiles. A part without a shape, such as an organ that was taken out, falls as a box this big.
const SHAPELESS_SIZE: f32 = 0.2;

/// The velocity, in the game's units, that a blow of so many points gives to what it tears off.
pub(crate) fn push_of(direction: Vec3, points: f32, tile_size: f32) -> Vec3 {
    direction * math::min(2.0 + 0.15 * points, 20.0) * tile_size
}

impl Placement {
    fn drift(&self) -> Vec3 {
        vec3(self.drift, 0.0, self.mount.map_or(0.0, |mount| mount.drift_z))
    }

    /// Its y is not read.
    pub(super) fn set_drift(&mut self, drift: Vec3) {
        self.drift = drift.x;
        self.mount.iter_mut().for_each(|mount| mount.drift_z = drift.z);
    }
}

/// The corners of the box that loose parts stay in.
fn pen(ballistics: &Ballistics) -> Result<[Vec3; 2]> {
    if let Some(level) = ballistics.scenery().level() {
        let (most, bottom) =
            (Vec3::splat(FARTHEST_M), level.bounds().map_or(0.0, |[low, _]| low[1]));
        return Ok([(-most).with_y(math::max(bottom, -FARTHEST_M)), most]);
    }
    let [width, height] = ballistics.terrain()?.size();
    Ok([Vec3::ZERO, vec3(width as f32, height as f32, 0.0)]
        .map(|corner| ballistics.frame().place_out(corner).vec3()))
}

/// The share of a step along one axis that a box can go. In 3D only the line through its middle is tried.
fn free_share(ballistics: &Ballistics, [centre, size]: [Vec3; 2], step: Vec3) -> Result<f32> {
    if let Some(level) = ballistics.scenery().level() {
        let (way, length) = step.normalize_and_length();
        let half = way.abs().dot(size) / 2.0;
        let cast = level.cast_ray(centre.into(), (centre + way * (half + length)).into())?;
        return Ok(cast.map_or(1.0, |cast| {
            (cast.fraction + (cast.fraction - 1.0) * half / length).clamp(0.0, 0.999)
        }));
    }
    let [centre, size, step] = [centre, size, step].map(|each| each.truncate().into());
    Ok(ballistics.terrain()?.cast_box(centre, size, step)?.map_or(1.0, |cast| cast.fraction))
}

impl Rigs {
    pub(crate) fn throw(&mut self, root: PartId, velocity: Vec3) {
        let placement = self.placement_mut(root);
        placement.set_drift(math::snap3(velocity));
        placement.falling = Some(math::snap(-velocity.y));
    }

    /// Throws each part that the bodies' unread events say was severed.
    pub(crate) fn throw_severed(&mut self, bodies: &Bodies, velocity: Vec3) {
        for event in bodies.events() {
            if let BodyEvent::Severed { part, .. } = &event.kind {
                self.throw(part.id, velocity);
            }
        }
    }

    /// Lets loose parts that have landed fall again, in case the tiles under them are gone.
    pub(crate) fn wake_loose_parts(&mut self, bodies: &Bodies) {
        for part in bodies.loose_parts() {
            self.placement_mut(part).falling.get_or_insert(0.0);
        }
    }

    /// Moves loose parts for one tick. A wall or a ceiling stops them that way, and they lie where
    /// they land. The sides and the bottom of the map count as walls, so that a part with a brain in
    /// it is never lost.
    pub(crate) fn move_loose_parts(
        &mut self,
        bodies: &Bodies,
        ballistics: &mut Ballistics,
        settings: &Settings,
    ) -> Result<()> {
        let (gravity, seconds) =
            (settings.ballistics.gravity(), (1.0 / settings.tick_rate()) as f32);
        let ([near, far], tile) = (pen(ballistics)?, ballistics.tile_size());
        for root in bodies.loose_parts() {
            let placement = self.placement(root);
            let (Some(speed), drift, anchor) =
                (placement.falling, placement.drift(), placement.anchor())
            else {
                continue;
            };
            let speed = math::min(speed + gravity * tile * seconds, MAX_SPEED * tile);
            let shapeless = [vec3(-0.5, 0.0, -0.5), vec3(0.5, 1.0, 0.5)]
                .map(|corner| anchor + corner * SHAPELESS_SIZE * tile);
            let each = bodies
                .subtree(root)?
                .filter_map(|part| self.geometry(part).and_then(AnyGeometry::bounds));
            let [low, high] =
                each.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or(shapeless);

            let wanted = math::snap3(drift.with_y(-speed) * seconds);
            // Without gravity nothing would bring it back from above the map.
            let is_open_above = gravity > 0.0 && !ballistics.frame().is_3d();
            let room = (far - high).with_y(if is_open_above { f32::MAX } else { far.y - high.y });
            let in_map =
                math::snap3(wanted.clamp((near - low).min(Vec3::ZERO), room.max(Vec3::ZERO)));
            let mut gone = Vec3::ZERO;
            for step in [Vec3::Y, Vec3::X, Vec3::Z]
                .map(|axis| in_map * axis)
                .into_iter()
                .filter(|step| *step != Vec3::ZERO)
            {
                gone +=
                    step * free_share(ballistics, [(low + high) / 2.0 + gone, high - low], step)?;
            }
            self.move_tree(bodies.subtree(root)?, Some(ballistics), anchor + gone);

            let has_landed = (gone.y != wanted.y && speed > 0.0) || wanted == Vec3::ZERO;
            let placement = self.placement_mut(root);
            placement.set_drift(if has_landed {
                Vec3::ZERO
            } else {
                Vec3::select(gone.cmpeq(wanted), drift, Vec3::ZERO)
            });
            placement.falling =
                (!has_landed).then_some(if gone.y == wanted.y { speed } else { 0.0 });
        }
        Ok(())
    }
}
