//! One thrown explosive.

use serde::{Deserialize, Serialize};
use woundline_core::{
    math::Vec2,
    source::{ShardId, SourceKind},
};

use crate::{
    events::ThrownInfo, input::Explosion, settings::Tuning, shapes::Group, terrain::Frame,
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Thrown {
    /// Its burst is the one that its explosion will have.
    pub(crate) id: ShardId,
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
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
        ThrownInfo {
            source: attack.source(SourceKind::Blast, charge.name(), self.id.burst()),
            position: frame.point_out(self.position),
            velocity: frame.vector_out(self.velocity * tuning.tiles_per_metre),
            fuse_s: self.fuse as f32 * tuning.tick_s,
        }
    }
}
