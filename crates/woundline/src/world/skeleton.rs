//! Posing a body by the bones of a game's skeleton.

use std::borrow::Cow;

use woundline_body::BodyId;
use woundline_core::Result;

use super::World;
use crate::rig::{
    bones::{BonePose, BonePose3d, Fitter},
    mount::{PartPose3d, Pose3d},
    pose::{PartPose, Pose, Stance},
    tile_size,
};

/// Room for the parts of one pose, kept so that posing allocates only the first time.
#[derive(Default)]
pub(super) struct FittedParts {
    flat: Vec<PartPose>,
    solid: Vec<PartPose3d>,
}

impl World {
    /// As [`pose_body`](Self::pose_body), with parts that follow the bones of an animated skeleton.
    ///
    /// A part lies midway along a bone that has a [tip](BonePose::towards). Without one it turns with
    /// its bone, as a head does, or goes on in the line of its limb, as a hand does. Parts keep their
    /// sizes. A bone whose part has left the body is skipped.
    pub fn pose_skeleton(
        &mut self,
        body: BodyId,
        pose: Pose<'_>,
        bones: &[BonePose],
    ) -> Result<()> {
        let (facing, posture) = (self.facing(body)?, self.posture(body)?);
        let stance = Stance {
            facing: pose.facing.or(Some(facing)),
            posture: pose.posture.unwrap_or(posture),
        };
        stance.check()?;
        let (yaw, posture) = stance.resolved();
        let mut parts = std::mem::take(&mut self.fitted.flat);
        let tile_size = tile_size(self.state.ballistics.as_ref());
        self.fitter(body)?.fit_2d(bones, (yaw.unwrap_or_default(), posture), tile_size, &mut parts);
        parts.extend_from_slice(&pose.parts);
        let outcome = self.pose_body(body, Pose { parts: Cow::Borrowed(&parts), ..pose });
        parts.clear();
        self.fitted.flat = parts;
        outcome
    }

    /// As [`pose_skeleton`](Self::pose_skeleton).
    pub fn pose_skeleton_3d(
        &mut self,
        body: BodyId,
        pose: Pose3d<'_>,
        bones: &[BonePose3d],
    ) -> Result<()> {
        let mut parts = std::mem::take(&mut self.fitted.solid);
        self.fitter(body)?.fit_3d(bones, &mut parts)?;
        parts.extend_from_slice(&pose.parts);
        let outcome = self.pose_body_3d(body, Pose3d { parts: Cow::Borrowed(&parts), ..pose });
        parts.clear();
        self.fitted.solid = parts;
        outcome
    }

    fn fitter(&self, body: BodyId) -> Result<Fitter<'_>> {
        Ok(Fitter { bodies: self.bodies()?, rigs: &self.state.rigs, body })
    }
}
