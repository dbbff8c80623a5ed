//! Noticing the tick in which a body jumps to another place or stance. Between two rounds of poses
//! a client would show it on the way, where it never was.

use woundline::{BodyId, Posture, Result, World, internal};
use woundline_core::math::Vec3;

use crate::pose::shorter;

/// A step is a jump if it is this long, and this unlike the step before.
const JUMP_M: f32 = 0.25;
const JUMP_DEGREES: f32 = 45.0;

#[derive(Default)]
pub(super) struct JumpDetector {
    /// The body's feet, facing and posture when it was last looked at.
    last: Option<(Vec3, f32, Posture)>,
    step: Vec3,
    /// The tick of its latest jump, until that has been sampled.
    pub(super) jumped: Option<u64>,
}

impl JumpDetector {
    /// Call it after each tick.
    #[inline]
    pub(super) fn look(&mut self, world: &World, body: BodyId, units_per_metre: f32) -> Result<()> {
        let now = (internal::feet(world, body)?.vec3(), world.facing(body)?, world.posture(body)?);
        if let Some((feet, facing, posture)) = self.last.replace(now) {
            let step = now.0 - feet;
            let change = step - std::mem::replace(&mut self.step, step);
            let is_sudden = [step, change].iter().all(|it| it.length() > JUMP_M * units_per_metre);
            let has_turned = now.1 != facing && shorter(now.1 - facing, 360.0).abs() > JUMP_DEGREES;
            if is_sudden || has_turned || now.2 != posture {
                self.jumped = Some(world.tick());
            }
        }
        Ok(())
    }
}
