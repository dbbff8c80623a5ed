//! Cues: cosmetic events, which start particles. Nothing in the simulation reads them.

use woundline_core::{Name, math::Vec3};

use crate::terrain::MaterialId;

/// The most cues between two drains. More in one tick could not be told apart on a screen.
const CAPACITY: usize = 1024;

/// A cosmetic event. Its points and lengths are in tiles, or in 3D in metres.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    /// What happened.
    pub kind: CueKind,
    /// Where.
    pub point: Vec3,
    /// The normal of the face that it happened on, or zero.
    pub normal: Vec3,
    /// The way that the bullet or shard was going, as a unit vector, or zero.
    pub direction: Vec3,
    /// What was struck.
    pub material: Option<MaterialId>,
}

/// The kinds of [`Cue`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CueKind {
    /// An explosion, with its kind and range.
    Explosion(Name, f32),
    /// A muzzle blast, with the weapon's power and muzzle reach.
    Muzzle(f32, f32),
    /// A bullet struck a tile, with its power and whether any surface counts as metal.
    Impact(f32, bool),
    /// A bullet entered a liquid, with its power.
    Splash(f32),
    /// A hot shard entered a liquid.
    Quench,
    /// A shard glanced off metal.
    Ricochet,
    /// A shard bounced hard, stuck or vanished, with its heat.
    Strike(f32),
    /// A shard flew into pieces.
    Shatter,
    /// A shard broke a tile.
    Break,
}

pub(crate) struct CueBuffer {
    pub(crate) enabled: bool,
    pub(crate) waiting: Vec<Cue>,
    pub(crate) dropped: u64,
}

impl CueBuffer {
    pub(crate) fn new() -> Self {
        Self { enabled: false, waiting: Vec::with_capacity(CAPACITY), dropped: 0 }
    }

    pub(crate) fn push(&mut self, cue: Cue) {
        if self.enabled && self.waiting.len() < CAPACITY {
            self.waiting.push(cue);
        } else {
            self.dropped += u64::from(self.enabled);
        }
    }
}
