//! Loose parts fly, fall and land.

use woundline_ballistics::Ballistics;
use woundline_body::{Bodies, BodyEvent, PartId};
use woundline_core::{
    Result,
    math::{self, Vec2, vec2},
};

use super::{Placement, Rigs};
use crate::settings::Settings;

/// In tiles a second.
pub(crate) const MAX_SPEED: f32 = 60.0;

/// In tiles. A part without a shape, such as an organ that was taken out, falls as a box this big.
const SHAPELESS_SIZE: f32 = 0.2;

/// The velocity, in the game's units, that a blow of so many points gives to what it tears off.
pub(crate) fn push_of(direction: Vec2, points: f32, tile_size: f32) -> Vec2 {
    direction * math::min(2.0 + 0.15 * points, 20.0) * tile_size
}

impl Rigs {
    pub(crate) fn throw(&mut self, root: PartId, velocity: Vec2) {
        let placement = self.placement_mut(root);
        (placement.drift, placement.falling) =
            (math::snap(velocity.x), Some(math::snap(-velocity.y)));
    }

    /// Throws each part that the bodies' unread events say was severed.
    pub(crate) fn throw_severed(&mut self, bodies: &Bodies, velocity: Vec2) {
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
        let (frame, [width, height]) = (ballistics.frame(), ballistics.terrain().size());
        let [near, far] = [Vec2::ZERO, vec2(width as f32, height as f32)]
            .map(|corner| Vec2::from(frame.point_out(corner)));
        let tile = frame.tile_size();
        for root in bodies.loose_parts() {
            let Placement { falling: Some(speed), drift, anchor, .. } = *self.placement(root)
            else {
                continue;
            };
            let speed = math::min(speed + gravity * tile * seconds, MAX_SPEED * tile);
            let shapeless = [[-0.5, 0.0], [0.5, 1.0]]
                .map(|corner| Vec2::from(anchor) + Vec2::from(corner) * SHAPELESS_SIZE * tile);
            let each = bodies.subtree(root)?.filter_map(|part| self.placement(part).bounds());
            let [low, high] =
                each.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or(shapeless);

            let wanted = vec2(drift, -speed) * seconds;
            // Without gravity nothing would bring it back from above the map.
            let top = if gravity > 0.0 { f32::MAX } else { far.y - high.y };
            let in_map = wanted
                .clamp((near - low).min(Vec2::ZERO), vec2(far.x - high.x, top).max(Vec2::ZERO));
            let mut gone = Vec2::ZERO;
            for step in [vec2(0.0, in_map.y), vec2(in_map.x, 0.0)]
                .into_iter()
                .filter(|step| *step != Vec2::ZERO)
            {
                let centre = (low + high) / 2.0 + gone;
                let cast = ballistics.terrain().cast_box(
                    centre.into(),
                    (high - low).into(),
                    step.into(),
                )?;
                gone += step * cast.map_or(1.0, |cast| cast.fraction);
            }
            self.move_tree(
                bodies.subtree(root)?,
                Some(ballistics),
                (Vec2::from(anchor) + gone).into(),
            );

            let has_landed = (gone.y != wanted.y && speed > 0.0) || wanted == Vec2::ZERO;
            let placement = self.placement_mut(root);
            placement.drift = if has_landed || gone.x != wanted.x { 0.0 } else { drift };
            placement.falling =
                (!has_landed).then_some(if gone.y == wanted.y { speed } else { 0.0 });
        }
        Ok(())
    }
}
