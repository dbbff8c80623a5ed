//! A [`Solid`] in a network message. [`SolidKind`]'s own form is for a creature's file, which may
//! name only the kinds of structure.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use woundline_core::Name;

use super::{Solid, SolidKind};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Solid")]
struct SentSolid {
    name: Name,
    part: Name,
    #[serde(with = "SentKind")]
    kind: SolidKind,
    from: [f32; 3],
    to: [f32; 3],
    radii: [f32; 3],
    shell_m: Option<f32>,
    slats_m: Option<f32>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "SolidKind")]
enum SentKind {
    Part,
    Organ,
    Bone,
    Artery,
    Spine,
    Viscera,
}

impl Serialize for Solid {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        SentSolid::serialize(self, out)
    }
}

impl<'de> Deserialize<'de> for Solid {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        SentSolid::deserialize(input)
    }
}
