//! How a game describes a hit shape.

use serde::{Deserialize, Serialize};
use woundline_core::Name;

use super::{AnyGeometry, Geometry, Geometry3d};

/// How to add a hit shape.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ShapeDef {
    pub(crate) geometry: AnyGeometry,
    pub(crate) properties: Properties,
    pub(crate) material: Option<Name>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Properties {
    pub(crate) tag: u64,
    pub(crate) mask: u32,
    pub(crate) group: Option<Group>,
    pub(crate) delicate: bool,
    pub(crate) treads: bool,
}

/// A game's group number may equal a body's id, so the two are kept apart for a shot to skip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Group {
    Game(u64),
    Body(u64),
}

impl ShapeDef {
    /// A shape that everything can hit.
    pub fn new(geometry: Geometry) -> Self {
        Self::of(AnyGeometry::Flat(geometry))
    }

    /// As [`new`](Self::new), for a 3D world.
    pub fn new_3d(geometry: Geometry3d) -> Self {
        Self::of(AnyGeometry::Solid(geometry))
    }

    #[doc(hidden)]
    pub fn of(geometry: AnyGeometry) -> Self {
        let properties =
            Properties { tag: 0, mask: u32::MAX, group: None, delicate: false, treads: false };
        Self { geometry, properties, material: None }
    }

    /// Makes it cover, such as a door of `plank` or a car of `sheet_metal`. It then slows or stops
    /// bullets, and shelters other shapes from a blast. Without a material it stops every bullet,
    /// and no blast.
    #[must_use]
    pub fn material(self, material: &str) -> Self {
        Self { material: Some(Name::lookup(material)), ..self }
    }

    /// The game's own number, which hits hand back.
    #[must_use]
    pub fn tag(mut self, tag: u64) -> Self {
        self.properties.tag = tag;
        self
    }

    /// Only an [`Attack`](crate::Attack) whose mask shares a bit with this one can hit it.
    #[must_use]
    pub fn mask(mut self, mask: u32) -> Self {
        self.properties.mask = mask;
        self
    }

    /// Gives shapes that stay together, such as one character's, a single box in the broad phase.
    /// A [`Shot`](crate::Shot) can skip a group, and a blast gives a group one impulse.
    #[must_use]
    pub fn group(mut self, group: u64) -> Self {
        self.properties.group = Some(Group::Game(group));
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn body(mut self, body: u64) -> Self {
        self.properties.group = Some(Group::Body(body));
        self
    }

    /// Whether it takes the full damage of light shards, as a head does.
    #[must_use]
    pub fn delicate(mut self, delicate: bool) -> Self {
        self.properties.delicate = delicate;
        self
    }

    /// Whether it is cut by the debris that it moves onto, as a foot is.
    #[must_use]
    pub fn treads(mut self, treads: bool) -> Self {
        self.properties.treads = treads;
        self
    }
}
