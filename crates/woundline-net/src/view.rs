//! What a client sees of a body, and how the server gathers it.

use serde::{Deserialize, Serialize};
use woundline::{
    Armour, BodyId, Geometry, Layer, Name, PartId, PartInfo, Result, Vitals, World, WoundInfo,
    internal,
};
use woundline_core::describe::{DescribeStruct, FAIR, FieldType, ROUGH};

use crate::protocol::{Entity, delta::KeyedBytes};

/// A body as a client sees it. Figures that keep changing are rounded, so that they are sent
/// less often: its blood to 0.02%, its other vitals and its damage to 0.1%, and the rest to 1%.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyView {
    /// Its id in the server's world.
    pub id: BodyId,
    /// Its state.
    pub vitals: Vitals,
    /// Where its feet are, if the server sends poses.
    pub position: Option<[f32; 2]>,
    /// Its attached parts, each parent before its children.
    pub parts: Vec<PartView>,
}

/// A part as a client sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartView {
    /// Its state.
    pub info: PartInfo,
    /// The damage on each of its layers.
    pub layers: Vec<(Layer, f32)>,
    /// What it wears.
    pub armour: Option<Armour>,
    /// The weapon that it holds.
    pub weapon: Option<Name>,
    /// Its wounds.
    pub wounds: Vec<WoundInfo>,
    /// Where it is, if it has a shape and the server sends poses.
    #[serde(skip)]
    pub geometry: Option<Geometry>,
}

/// All that a client sees of a body or a loose part, except its position.
#[derive(Serialize, Deserialize)]
pub(crate) struct BodyState {
    pub(crate) vitals: Option<Vitals>,
    pub(crate) parts: Vec<PartView>,
}

/// Outlines are measured from the anchor, so that a walk changes only that.
#[derive(Serialize, Deserialize)]
pub(crate) struct Pose {
    pub(crate) anchor: [f32; 2],
    pub(crate) outlines: Vec<(PartId, Geometry)>,
}

fn parts_of(world: &World, entity: Entity) -> Result<Vec<PartId>> {
    Ok(match entity {
        Entity::Body(body) => world.bodies()?.parts(body)?.collect(),
        Entity::Loose(root) => world.bodies()?.subtree(root)?.collect(),
    })
}

impl BodyState {
    /// Encodes the entity's state in pieces, so that only those that change are sent. Joined, they
    /// decode as `Self`.
    pub(crate) fn encode(world: &World, entity: Entity) -> Result<KeyedBytes> {
        let mut vitals = if let Entity::Body(body) = entity {
            Some(world.bodies()?.vitals(body)?)
        } else {
            None
        };
        vitals.iter_mut().for_each(Vitals::round);
        let (parts, mut out) = (parts_of(world, entity)?, KeyedBytes::default());
        out.put((0, usize::MAX), &(vitals, parts.len()));
        parts.into_iter().try_for_each(|part| PartView::encode(world, part, &mut out)).map(|()| out)
    }
}

impl BodyView {
    /// A body of the game's own world, unrounded, so that one renderer serves a host and its clients.
    pub fn of(world: &World, body: BodyId) -> Result<Self> {
        let bodies = world.bodies()?;
        Ok(Self {
            id: body,
            vitals: bodies.vitals(body)?,
            position: Some(world.body_position(body)?),
            parts: bodies
                .parts(body)?
                .map(|part| PartView::of(world, part))
                .collect::<Result<_>>()?,
        })
    }
}

impl PartView {
    /// Like [`BodyView::of`], for one part, attached or loose.
    pub fn of(world: &World, part: PartId) -> Result<Self> {
        let bodies = world.bodies()?;
        Ok(Self {
            info: bodies.part(part)?,
            layers: bodies.layers(part)?.collect(),
            armour: bodies.armour(part)?,
            weapon: internal::weapon_in(world, part),
            wounds: bodies.wounds(part)?.collect(),
            geometry: world.part_geometry(part)?,
        })
    }

    /// Writes the fields in their declared order, so that they decode as `Self`.
    fn encode(world: &World, part: PartId, out: &mut KeyedBytes) -> Result<()> {
        let Self { mut info, mut layers, armour, weapon, wounds, .. } = Self::of(world, part)?;
        info.heart_rate.round_to(FAIR);
        info.damage.round_to(FAIR);
        info.reserve_s.round_to(ROUGH);
        layers.iter_mut().for_each(|(_, damage)| damage.round_to(FAIR));
        out.put((part.to_bits(), 0), &(info, layers, armour, weapon, wounds.len()));
        for (number, mut wound) in (1..).zip(wounds) {
            wound.bleeding_ml_per_min.round_to(ROUGH);
            wound.lost_ml.round_to(ROUGH);
            wound.size.round_to(ROUGH);
            out.put((part.to_bits(), number), &wound);
        }
        Ok(())
    }
}

impl Pose {
    /// Encodes the entity's pose in pieces, which joined decode as `Self`.
    pub(crate) fn encode(world: &World, entity: Entity) -> Result<KeyedBytes> {
        let anchor = match entity {
            Entity::Body(body) => world.body_position(body)?,
            Entity::Loose(root) => internal::pose(world, root).1,
        };
        let outlines = parts_of(world, entity)?
            .into_iter()
            .filter_map(|part| Some((part, internal::pose(world, part).0?)));
        let (outlines, mut out) = (Vec::from_iter(outlines), KeyedBytes::default());
        out.put((0, usize::MAX), &(anchor, outlines.len()));
        outlines.iter().for_each(|outline| out.put((outline.0.to_bits(), 0), outline));
        Ok(out)
    }

    pub(crate) fn place(&self, parts: &mut [PartView]) {
        for part in parts {
            let outline = self.outlines.iter().find(|(id, _)| *id == part.info.part.id);
            part.geometry = outline.map(|(_, outline)| outline.transformed(1.0, self.anchor));
        }
    }
}

#[cfg(test)]
mod tests {
    use woundline::EventKind;
    use woundline_core::describe::DescribeEvent;

    use super::*;

    /// Messages have no field names, so an older client would misread a new vital or event.
    #[test]
    fn a_new_vital_or_event_raises_the_protocol_version() {
        let (released_version, released_counts) = (1, (28, 25));
        let counts = (Vitals::FIELDS.len(), EventKind::types().count());
        assert!(
            counts == released_counts || crate::protocol::PROTOCOL_VERSION > released_version,
            "raise `PROTOCOL_VERSION`; at the next release, put it and {counts:?} in this test"
        );
    }
}
