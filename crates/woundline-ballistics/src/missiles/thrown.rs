//! One thrown explosive.

use serde::{Deserialize, Serialize};
use woundline_core::{
    math::Vec3,
    point,
    source::{ShardId, SourceKind},
};

use crate::{
    events::ThrownInfo, input::Explosion, settings::Tuning, shapes::Group, terrain::Frame,
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Thrown {
    /// Its burst is the one that its explosion will have.
    pub(crate) id: ShardId,
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    /// The low bits of the tick in which it was thrown.
    pub(crate) since: u32,
    /// The ticks until it goes off.
    pub(crate) fuse: u32,
    pub(crate) explosion: Explosion,
    /// Its thrower.
    pub(crate) skipped: Option<Group>,
}

impl Thrown {
    pub(crate) fn info(&self, tuning: &Tuning, frame: Frame) -> ThrownInfo {
        let Explosion { attack, charge, .. } = self.explosion;
        let motion = [
            frame.place_out(self.position),
            frame.offset_out(self.velocity * tuning.tiles_per_metre),
        ];
        let ([position, velocity], depth) = point::split(motion);
        ThrownInfo {
            source: attack.source(SourceKind::Blast, charge.name(), self.id.burst()),
            position,
            velocity,
            depth,
            fuse_s: self.fuse as f32 * tuning.tick_s,
        }
    }
}
