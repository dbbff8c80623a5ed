//! What a game learns of a blow's way through a body.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smallvec::SmallVec;
use woundline_core::{
    Name,
    describe::{FieldType, Kind, Value},
    source::Source,
    through::Through,
};

/// The straight line of one blow through one body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Track {
    /// The parts, organs and structures that it crossed. If armour stopped it, only the part under that.
    pub path: TrackPath,
    /// Where it met the first part, in that part's [frame](crate::Aim).
    pub entry: [f32; 3],
    /// The way that it went, in the same frame, with a length of 1.
    pub direction: [f32; 3],
    /// How far it went inside the body.
    pub length_m: f32,
    /// The energy that it left in the body.
    pub energy_j: f32,
    /// Whether it came out again.
    pub exit: bool,
    /// The energy with which it came out.
    pub exit_energy_j: f32,
    /// The speed at which it came out. It is 0 for a blow that was given in points.
    pub exit_speed_mps: f32,
    /// The armour that stopped it.
    pub stopped_by: Option<Name>,
    /// The points of damage that armour took.
    pub absorbed: f32,
}

/// The names along a [`Track`], in order. It displays them with spaces between.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct TrackPath(SmallVec<[u8; Self::BYTES_IN_PLACE]>);

impl TrackPath {
    /// A longer path ends at the last name that fits, so that no blow allocates.
    const BYTES_IN_PLACE: usize = 128;

    /// The names.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.as_str().split_whitespace()
    }

    /// Whether it has this name.
    pub fn contains(&self, name: &str) -> bool {
        self.iter().any(|each| each == name)
    }

    pub(crate) fn push(&mut self, name: &Name) {
        if self.0.len() + name.len() < Self::BYTES_IN_PLACE {
            if !self.0.is_empty() {
                self.0.push(b' ');
            }
            self.0.extend_from_slice(name.as_bytes());
        }
    }

    fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("it holds whole names")
    }
}

impl fmt::Display for TrackPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for TrackPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl Serialize for TrackPath {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for TrackPath {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut path = Self::default();
        for word in String::deserialize(input)?.split_whitespace() {
            path.push(&Name::new(word).map_err(de::Error::custom)?);
        }
        Ok(path)
    }
}

#[doc(hidden)]
impl FieldType for &TrackPath {
    const KIND: Kind = Kind::Names;

    fn value(&self) -> Value<'_> {
        Value::Names(self.as_str())
    }
}

/// A track that a body remembers. It displays as an autopsy reads: "entered the left arm, broke a
/// rib, crossed the left lung, lodged".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrackInfo {
    /// What made it, and who.
    pub source: Source,
    /// The simulated time at which it was made.
    pub at_s: f64,
    /// The energy that it left in the body.
    pub energy_j: f32,
    /// What it did, in order. Of a long track, the first 12 steps are kept.
    pub steps: Vec<TrackStep>,
    /// Its two ends in each of the first three parts, in their [frame](crate::Aim), for an X-ray.
    pub lines: Vec<[[f32; 3]; 2]>,
    /// How it ended.
    pub end: TrackEnd,
    /// The armour that stopped it.
    pub stopped_by: Option<Name>,
    /// What a bullet came through before it reached this body.
    pub through: Through,
}

/// One thing that a track did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrackStep {
    /// The part, organ or structure.
    pub name: Name,
    /// What it did there.
    pub kind: StepKind,
    /// The structure is many alike, as the ribs are.
    pub(crate) one_of_many: bool,
}

/// The kinds of [`TrackStep`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StepKind {
    /// It went into a part.
    Entered,
    /// It went into an organ or a structure.
    Crossed,
    /// It fractured a bone.
    Broke,
    /// It opened an artery.
    Opened,
    /// It cut the spinal cord.
    Cut,
    /// It crushed a part or an organ without going in.
    Bruised,
}

/// How a track ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TrackEnd {
    /// It came out.
    Exited,
    /// The missile stayed in the body.
    Lodged,
    /// It went no farther, and left nothing behind.
    Spent,
    /// Armour stopped it.
    Stopped,
}

impl fmt::Display for TrackStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            StepKind::Entered => "entered",
            StepKind::Crossed => "crossed",
            StepKind::Broke => "broke",
            StepKind::Opened => "opened",
            StepKind::Cut => "cut",
            StepKind::Bruised => "bruised",
        })?;
        // `lung_left` is "the left lung", and one of the `ribs` is "a rib".
        let (sides, rest): (Vec<&str>, Vec<&str>) =
            self.name.split('_').partition(|word| matches!(*word, "left" | "right"));
        let words = [sides, rest].concat().join(" ");
        match words.strip_suffix('s').filter(|_| self.one_of_many) {
            Some(one) => write!(f, " a {one}"),
            None => write!(f, " the {words}"),
        }
    }
}

impl fmt::Display for TrackInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut clauses =
            Vec::from_iter((!self.through.is_empty()).then(|| self.through.to_string()));
        clauses.extend(self.steps.iter().map(TrackStep::to_string));
        clauses.extend(match (self.end, self.stopped_by) {
            (_, Some(armour)) => Some(format!("was stopped by the {armour}")),
            (TrackEnd::Exited, _) => Some("came out".into()),
            (TrackEnd::Lodged, _) => Some("lodged".into()),
            (TrackEnd::Spent | TrackEnd::Stopped, _) => None,
        });
        f.write_str(&clauses.join(", "))
    }
}
