//! The solids of an anatomy and the tracks through them, as elements of the arrays that C reads.

use std::ffi::{CString, c_char};

use woundline::{Solid, SolidKind, StepKind, TrackEnd, TrackInfo, TrackStep};

use crate::{
    boundary::out::c_text,
    types::common::{WlArray, WlName, WlPath, WlSource, WlVec3},
};

/// The kinds of `WlSolid`. All but the first two are structures, which hold no state.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlSolidKind {
    /// A limb, a head or the like.
    Part,
    /// A part that is in another.
    Organ,
    /// It slows a blow, and may fracture.
    Bone,
    /// Crossing it opens the main artery of its part.
    Artery,
    /// A bone that paralyses when it is broken.
    Spine,
    /// It bleeds inside, as a liver does.
    Viscera,
}

/// One shape of an anatomy: all that is within `radii` of the segment from `a` to `b`.
#[repr(C)]
pub struct WlSolid {
    /// What it is.
    pub kind: WlSolidKind,
    /// One end of its segment.
    pub a: WlVec3,
    /// The other end, which in a sphere or an ellipsoid is the same.
    pub b: WlVec3,
    /// Along x, y and z.
    pub radii: WlVec3,
    /// The name of the part, organ or structure. Several shapes may share one.
    pub name: WlName,
    /// The part that it is, or is in.
    pub part: WlName,
    /// If it is hollow, the thickness of its wall, otherwise 0.
    pub shell_m: f32,
    /// If it is level bars, as the ribs are, the height of each bar and of each gap, otherwise 0.
    pub slats_m: f32,
}

impl From<Solid> for WlSolid {
    fn from(solid: Solid) -> Self {
        Self {
            kind: match solid.kind {
                SolidKind::Part => WlSolidKind::Part,
                SolidKind::Organ => WlSolidKind::Organ,
                SolidKind::Bone => WlSolidKind::Bone,
                SolidKind::Artery => WlSolidKind::Artery,
                SolidKind::Spine => WlSolidKind::Spine,
                _ => WlSolidKind::Viscera,
            },
            a: solid.from.into(),
            b: solid.to.into(),
            radii: solid.radii.into(),
            name: solid.name.into(),
            part: solid.part.into(),
            shell_m: solid.shell_m.unwrap_or(0.0),
            slats_m: solid.slats_m.unwrap_or(0.0),
        }
    }
}

/// How a track ended.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlTrackEnd {
    /// It came out.
    Exited,
    /// The missile stayed in the body.
    Lodged,
    /// It went no farther, and left nothing behind.
    Spent,
    /// Armour stopped it.
    Stopped,
}

/// A track's way through one part. It will never grow.
#[repr(C)]
pub struct WlTrackLine {
    /// Where it went in.
    pub start: WlVec3,
    /// Where it came out or stopped.
    pub end: WlVec3,
}

/// What a track did to one thing.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlStepKind {
    /// It went into a part.
    Entered,
    /// It went into an organ or a structure.
    Crossed,
    /// It broke a bone.
    Broke,
    /// It opened an artery.
    Opened,
    /// It cut the spine.
    Cut,
    /// It crushed a part or an organ without going in.
    Bruised,
}

/// One thing that a track did.
#[repr(C)]
pub struct WlTrackStep {
    /// What it did.
    pub kind: WlStepKind,
    /// The part, organ or structure.
    pub name: WlName,
}

impl From<&TrackStep> for WlTrackStep {
    fn from(step: &TrackStep) -> Self {
        let kind = match step.kind {
            StepKind::Entered => WlStepKind::Entered,
            StepKind::Broke => WlStepKind::Broke,
            StepKind::Opened => WlStepKind::Opened,
            StepKind::Cut => WlStepKind::Cut,
            StepKind::Bruised => WlStepKind::Bruised,
            _ => WlStepKind::Crossed,
        };
        Self { kind, name: step.name.into() }
    }
}

/// A track that a body remembers. Its pointers are valid as long as the array.
#[repr(C)]
pub struct WlTrackInfo {
    /// What made it, and who.
    pub source: WlSource,
    /// The simulated time at which it was made.
    pub at_s: f64,
    /// As an autopsy reads: "entered the left arm, broke a rib, crossed the left lung, lodged".
    pub text: *const c_char,
    /// Its way through each of the first three parts, for an X-ray.
    pub lines: *const WlTrackLine,
    /// How many lines there are.
    pub line_count: usize,
    /// The energy that it left in the body.
    pub energy_j: f32,
    /// How it ended.
    pub end: WlTrackEnd,
    /// The armour that stopped it, if any did.
    pub stopped_by: WlName,
    /// The materials and bodies that a bullet came through before it reached this body.
    pub through: WlPath,
    /// 1 if the bullet had glanced off something, otherwise 0.
    pub ricocheted: u32,
    /// Each a `WlTrackStep`, in order.
    pub steps: WlArray,
}

/// The tracks that C was last given, with the texts, lines and steps that they point to.
#[derive(Default)]
pub(crate) struct TrackBuffer {
    tracks: Vec<WlTrackInfo>,
    contents: Vec<(CString, Vec<WlTrackLine>, Vec<WlTrackStep>)>,
}

impl TrackBuffer {
    pub(crate) fn refill(&mut self, tracks: &[TrackInfo]) -> WlArray {
        self.contents.clear();
        let each = tracks.iter().map(|track| {
            let lines = (track.lines.iter())
                .map(|&[start, end]| WlTrackLine { start: start.into(), end: end.into() });
            let steps = track.steps.iter().map(WlTrackStep::from).collect();
            let (text, lines, steps) =
                self.contents.push_mut((c_text(track.to_string()), lines.collect(), steps));
            WlTrackInfo {
                source: track.source.into(),
                at_s: track.at_s,
                text: text.as_ptr(),
                lines: lines.as_ptr(),
                line_count: lines.len(),
                energy_j: track.energy_j,
                end: match track.end {
                    TrackEnd::Exited => WlTrackEnd::Exited,
                    TrackEnd::Lodged => WlTrackEnd::Lodged,
                    TrackEnd::Stopped => WlTrackEnd::Stopped,
                    _ => WlTrackEnd::Spent,
                },
                stopped_by: track.stopped_by.unwrap_or_default().into(),
                through: WlPath::of(track.through.iter()),
                ricocheted: track.through.ricocheted().into(),
                steps: WlArray::of(steps),
            }
        });
        WlArray::refill(&mut self.tracks, each)
    }
}
