//! What a body remembers of a track, for its autopsy and its X-ray. No rule reads it.

use arrayvec::ArrayVec;
use woundline_core::through::Through;

use super::names::PackedSource;
use crate::values::{StepKind, TrackEnd};

/// What a search of a body's tracks reads comes first, so that it is in one cache line.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct TrackRecord {
    /// The body's next older one.
    pub(crate) next: Option<u32>,
    pub(crate) energy_j: f32,
    pub(crate) at_s: f32,
    pub(crate) source: PackedSource,
    pub(crate) end: TrackEnd,
    /// The index among the names of the armour that stopped it.
    pub(crate) armour: Option<u16>,
    pub(crate) steps: ArrayVec<Step, 12>,
    pub(crate) lines: ArrayVec<[[f32; 3]; 2], 3>,
    pub(crate) through: Through,
}

#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// The kind of the part or organ.
    pub(crate) kind: u32,
    /// An index into that kind's structures.
    pub(crate) structure: Option<u8>,
    pub(crate) what: StepKind,
}
