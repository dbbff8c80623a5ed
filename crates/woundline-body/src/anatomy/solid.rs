//! Where a part is in three dimensions, and the structures in it.

use woundline_core::{Name, solid::Shape, stable_order};

/// One shape of an anatomy, to draw. It is all that is within `radii` of the segment between `from`
/// and `to`, in the creature's [frame](crate::Aim).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// The name of the part, organ or structure. Several shapes may share one.
    pub name: Name,
    /// The part that it is, or is in.
    pub part: Name,
    /// What it is.
    pub kind: SolidKind,
    /// One end of its segment.
    pub from: [f32; 3],
    /// The other end, which in a sphere or an ellipsoid is the same.
    pub to: [f32; 3],
    /// Along x, y and z.
    pub radii: [f32; 3],
    /// The thickness of its wall, if it is hollow as a skull is.
    pub shell_m: Option<f32>,
    /// The height of each bar and of each gap, if it is level bars as the ribs are. Counting from
    /// the feet, a bar comes first.
    pub slats_m: Option<f32>,
}

/// The kinds of [`Solid`]. All but the first two are structures, which hold no state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SolidKind {
    /// A limb, a head or the like.
    #[serde(skip_deserializing)]
    Part,
    /// A part that is in another.
    #[serde(skip_deserializing)]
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

/// What tracing needs to know of one kind of part.
#[derive(Debug)]
pub(crate) struct PartSolid {
    pub(crate) shape: Shape,
    /// False if the shape only has the part's size. A blow then meets the part when it is aimed at
    /// it or, for an organ, by the chance `reach`.
    pub(crate) placed: bool,
    /// How much harder than flesh it is to cross.
    pub(crate) resistance: f32,
    /// For an organ, a factor on the damage of what pierces or cuts it.
    pub(crate) sensitivity: f32,
    pub(crate) reach: f32,
    /// For an organ, its share of its part's blast.
    pub(crate) blast: f32,
    pub(crate) structures: Vec<Structure>,
}

/// `human.toml` explains the figures.
#[derive(Debug)]
pub(crate) struct Structure {
    pub(crate) name: Name,
    pub(crate) kind: SolidKind,
    pub(crate) shape: Shape,
    pub(crate) resistance: f32,
    pub(crate) shell_m: Option<f32>,
    pub(crate) slats_m: Option<f32>,
    pub(crate) breaks_at: f32,
    pub(crate) fracture_size: Option<f32>,
    pub(crate) ml_per_min: f32,
    pub(crate) deep: bool,
    pub(crate) paralyses: Vec<Name>,
    pub(crate) stops_breath: bool,
    pub(crate) dirty: bool,
}

stable_order! {
    PartSolid { shape, placed, resistance, sensitivity, reach, blast, structures };
    Structure {
        name, kind, shape, resistance, shell_m, slats_m, breaks_at, fracture_size, ml_per_min, deep,
        paralyses, stops_breath,
    } + later { dirty };
}

impl Structure {
    pub(crate) fn is_bone(&self) -> bool {
        matches!(self.kind, SolidKind::Bone | SolidKind::Spine)
    }
}

impl PartSolid {
    pub(crate) fn of_kind(&self, kind: SolidKind) -> impl Iterator<Item = &Structure> {
        self.structures.iter().filter(move |each| each.kind == kind)
    }
}

impl Solid {
    pub(super) fn new(name: Name, part: Name, kind: SolidKind, shape: &Shape) -> Self {
        let Shape { centre, half, radii } = *shape;
        let (from, to) = ((centre - half).into(), (centre + half).into());
        Self { name, part, kind, from, to, radii: radii.into(), shell_m: None, slats_m: None }
    }
}
