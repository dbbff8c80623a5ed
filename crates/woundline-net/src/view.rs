//! What a client sees of a body, and how the server gathers it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use woundline::{
    Armour, BodyId, Geometry, Geometry3d, Layer, Name, PartId, PartInfo, Posture, Result, Solid,
    Through, TrackInfo, Vitals, World, WoundInfo, internal,
};
use woundline_ballistics::AnyGeometry;
use woundline_core::{
    describe::{DescribeStruct, FAIR, FieldType, ROUGH},
    point::Point,
};

use crate::protocol::{
    Entity,
    delta::{Key, KeyedBytes},
};

/// A body as a client sees it. Figures that keep changing are rounded, so that they are sent
/// less often: its blood to 0.02%, its other vitals and its damage to 0.1%, and the rest to 1%.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyView {
    /// Its id in the server's world.
    pub id: BodyId,
    /// Its state.
    pub vitals: Vitals,
    /// Where its feet are, if the world is 2D and the server sends poses.
    pub position: Option<[f32; 2]>,
    /// The same, if the world is 3D.
    pub position_3d: Option<[f32; 3]>,
    /// Its attached parts, each parent before its children.
    pub parts: Vec<PartView>,
    /// The way that it faces, in [degrees](woundline::Pose::facing), if the server sends poses.
    pub facing: Option<f32>,
    /// The posture that it was last given, if the server sends poses.
    pub posture: Option<Posture>,
    /// The tracks that it remembers, oldest first.
    pub tracks: Vec<TrackInfo>,
    /// The [solids](woundline::Anatomy::solids) of the creature that its root part was made from,
    /// to draw its tracks on. They include the parts that it has lost, unless it has lost them all.
    pub solids: Arc<[Solid]>,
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
    /// Where it is, if the world is 2D, it has a shape and the server sends poses.
    #[serde(skip)]
    pub geometry: Option<Geometry>,
    /// The same, if the world is 3D.
    #[serde(skip)]
    pub geometry_3d: Option<Geometry3d>,
}

/// All that a client sees of a body or a loose part, except its position.
#[derive(Serialize, Deserialize)]
pub(crate) struct BodyState {
    pub(crate) vitals: Option<Vitals>,
    pub(crate) parts: Vec<PartView>,
    /// The key of a body's solids, which are sent once for all the bodies that share them.
    pub(crate) anatomy: Option<u64>,
    pub(crate) tracks: Vec<TrackInfo>,
}

/// Outlines are measured from the anchor, so that a walk changes only that.
#[derive(Serialize, Deserialize)]
pub(crate) struct Pose {
    pub(crate) anchor: Point,
    pub(crate) outlines: Vec<(PartId, AnyGeometry)>,
    /// A body's facing and posture.
    pub(crate) stance: Option<(f32, Posture)>,
}

// The keys of the pieces that belong to no part. A track's first number comes from its contents.
const HEAD: Key = (0, usize::MAX);
const TAIL: Key = (1, usize::MAX);
const TRACK: usize = usize::MAX - 1;

/// A body's solids, with the key by which its state names them. A loose part has none.
pub(crate) fn anatomy_of(world: &World, entity: Entity) -> Option<(u64, &Arc<[Solid]>)> {
    let root = world.bodies().ok()?.parts(entity.body()?).ok()?.next()?;
    Some(internal::solids(world, root))
}

fn parts_of(world: &World, entity: Entity) -> Result<Vec<PartId>> {
    Ok(match entity {
        Entity::Body(body) => world.bodies()?.parts(body)?.collect(),
        Entity::Loose(root) => world.bodies()?.subtree(root)?.collect(),
    })
}

impl BodyState {
    /// Encodes the entity's state in pieces, so that only those that change are sent. Joined, they
    /// decode as `Self`. `filter` takes the names of hidden bodies out of its tracks.
    pub(crate) fn encode(
        world: &World,
        entity: Entity,
        mut filter: impl FnMut(Through) -> Through,
    ) -> Result<KeyedBytes> {
        let bodies = world.bodies()?;
        let mut vitals = entity.body().map(|body| bodies.vitals(body)).transpose()?;
        vitals.iter_mut().for_each(Vitals::round);
        let (parts, mut out) = (parts_of(world, entity)?, KeyedBytes::default());
        out.put(HEAD, &(vitals, parts.len()));
        parts.into_iter().try_for_each(|part| PartView::encode(world, part, &mut out))?;

        let tracks = entity.body().map_or(Ok(Vec::new()), |body| bodies.tracks(body))?;
        out.put(TAIL, &(anatomy_of(world, entity).map(|(key, _)| key), tracks.len()));
        for mut track in tracks {
            track.through = filter(track.through);
            // Keyed by its place in the list, each would be sent again when an older one is forgotten.
            let key = track.at_s.to_bits() ^ u64::from(track.energy_j.to_bits());
            out.put((key, TRACK), &track);
        }
        Ok(out)
    }
}

impl BodyView {
    /// A body of the game's own world, unrounded, so that one renderer serves a host and its clients.
    pub fn of(world: &World, body: BodyId) -> Result<Self> {
        let bodies = world.bodies()?;
        let mut view = Self {
            id: body,
            vitals: bodies.vitals(body)?,
            position: None,
            position_3d: None,
            parts: bodies
                .parts(body)?
                .map(|part| PartView::of(world, part))
                .collect::<Result<_>>()?,
            facing: Some(world.facing(body)?),
            posture: Some(world.posture(body)?),
            tracks: bodies.tracks(body)?,
            solids: anatomy_of(world, Entity::Body(body))
                .map_or_else(Arc::default, |(_, solids)| solids.clone()),
        };
        view.place(internal::feet(world, body)?);
        Ok(view)
    }

    pub(crate) fn place(&mut self, feet: Point) {
        match feet {
            Point::Xy(feet) => self.position = Some(feet),
            Point::Xyz(feet) => self.position_3d = Some(feet),
        }
    }
}

impl PartView {
    /// Like [`BodyView::of`], for one part, attached or loose.
    pub fn of(world: &World, part: PartId) -> Result<Self> {
        let bodies = world.bodies()?;
        let info = bodies.part(part)?;
        let (geometry, anchor) = internal::pose(world, part);
        let geometry = geometry.map(|geometry| geometry.moved(anchor));
        Ok(Self {
            info,
            layers: bodies.layers(part)?.collect(),
            armour: bodies.armour(part)?,
            weapon: internal::weapon_in(world, part),
            wounds: bodies.wounds(part)?.collect(),
            geometry: geometry.and_then(AnyGeometry::flat),
            geometry_3d: geometry.and_then(AnyGeometry::solid),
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
        let (anchor, stance) = match entity {
            Entity::Body(body) => {
                (internal::feet(world, body)?, Some((world.facing(body)?, world.posture(body)?)))
            }
            Entity::Loose(root) => (Point::new(internal::pose(world, root).1, world.is_3d()), None),
        };
        let outlines = parts_of(world, entity)?
            .into_iter()
            .filter_map(|part| Some((part, internal::pose(world, part).0?)));
        let (outlines, mut out) = (Vec::from_iter(outlines), KeyedBytes::default());
        out.put(HEAD, &(anchor, outlines.len()));
        outlines.iter().for_each(|outline| out.put((outline.0.to_bits(), 0), outline));
        out.put(TAIL, &stance);
        Ok(out)
    }

    pub(crate) fn place(&self, parts: &mut [PartView]) {
        for part in parts {
            let outline = self.outlines.iter().find(|(id, _)| *id == part.info.part.id);
            let geometry = outline.map(|(_, outline)| outline.moved(self.anchor.vec3()));
            (part.geometry, part.geometry_3d) =
                (geometry.and_then(AnyGeometry::flat), geometry.and_then(AnyGeometry::solid));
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
