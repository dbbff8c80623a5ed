//! What tracing a blow finds, for landing to deal.

use arrayvec::ArrayVec;
use woundline_core::math::Vec3;

use crate::{
    anatomy::{MAX_STRUCTURES, SolidKind, Structure},
    values::{BlowKind, PartId, StepKind, Track, TrackPath},
};

/// The most parts along one track. A blow that would cross more comes out after these.
pub(super) const MAX_PASSAGES: usize = 8;

/// The most organs and structures along one track. Any more count as flesh.
pub(super) const MAX_CROSSINGS: usize = MAX_STRUCTURES + 8;

/// A blunt blow must spend this many times as much in the spine to break it, as it spreads.
const BLUNT_ON_SPINE: f32 = 12.0;

/// A blow's way through one part.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub(super) part: PartId,
    /// Where it went in, and where it came out or stopped, in the part's frame.
    pub(super) ends: [Vec3; 2],
    /// The points that it spent in the part, apart from its organs and bones.
    pub(super) points: f32,
    /// The points that the part's armour took.
    pub(super) absorbed: f32,
    /// Armour or skin kept it out, so it only bruises.
    pub(super) is_kept_out: bool,
    /// It went on through the far side.
    pub(super) is_through: bool,
}

/// A blow's way through an organ or a structure.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// An index into the passages.
    pub(super) passage: usize,
    pub(super) inner: Inner,
    /// Where it went in.
    pub(super) at: Vec3,
    pub(super) points: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Inner {
    Organ(PartId),
    /// An index into the part's structures.
    Structure(usize),
}

/// All that a blow would meet.
pub struct Trace {
    pub(super) passages: ArrayVec<Passage, MAX_PASSAGES>,
    /// In order, and each thing once.
    pub(super) crossings: ArrayVec<Crossing, MAX_CROSSINGS>,
    /// It stays where it stopped.
    pub(super) lodges: bool,
    /// Armour with a divisor let its damage through, but not the shard itself.
    pub(super) is_deflected: bool,
    /// What the game is told of it.
    pub track: Track,
}

impl Default for Trace {
    #[inline]
    fn default() -> Self {
        let track = Track {
            path: TrackPath::default(),
            entry: [0.0; 3],
            direction: [0.0; 3],
            length_m: 0.0,
            energy_j: 0.0,
            exit: false,
            exit_energy_j: 0.0,
            exit_speed_mps: 0.0,
            stopped_by: None,
            absorbed: 0.0,
        };
        let (passages, crossings) = (ArrayVec::new(), ArrayVec::new());
        Self { passages, crossings, lodges: false, is_deflected: false, track }
    }
}

/// What crossing a structure did, beside taking energy.
pub(super) fn effect_on(structure: &Structure, blow: BlowKind, points: f32) -> StepKind {
    let spine_breaks_at = structure.breaks_at * if blow.is_blunt() { BLUNT_ON_SPINE } else { 1.0 };
    match structure.kind {
        SolidKind::Spine if points >= spine_breaks_at => StepKind::Cut,
        SolidKind::Bone if points >= structure.breaks_at => StepKind::Broke,
        SolidKind::Artery => StepKind::Opened,
        _ if blow.is_blunt() => StepKind::Bruised,
        _ => StepKind::Crossed,
    }
}
