//! The encoding of all that a client is sent of a body or a loose part, except where it is.

use serde::{Deserialize, Serialize};
use woundline::{
    Armour, Layer, Name, PartId, PartInfo, PartRef, Result, Signs, Through, TrackInfo, Vitals,
    World, WoundInfo,
    internal::{self, VisibleWound},
};
use woundline_core::{
    codec::Reader,
    describe::{DescribeStruct, FAIR, FieldType, ROUGH},
};

use crate::{
    protocol::{
        Entity,
        delta::{Key, KeyedBytes},
    },
    view::{PartView, anatomy_of},
};

// The keys of the pieces that belong to no part. A track's first number comes from its contents.
const HEAD: Key = (0, usize::MAX);
const TAIL: Key = (1, usize::MAX);
const TRACK: usize = usize::MAX - 1;
/// The bits of precision with which an onlooker can tell how worn armour is.
const GLANCE: u32 = 2;

/// How much of a body a client gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Outward,
    Full,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct BodyState<Part = PartView> {
    /// A loose part has none.
    pub(crate) health: Option<(Vitals, Signs)>,
    pub(crate) parts: Vec<Part>,
    /// The key of a body's solids, which are sent once for all the bodies that share them.
    pub(crate) anatomy: Option<u64>,
    pub(crate) tracks: Vec<TrackInfo>,
}

type OutwardPart = (PartInfo, Vec<Layer>, Option<Armour>, Option<Name>, Vec<VisibleWound>);

/// Lists that are kept between encodings, only for their room.
#[derive(Default)]
pub(crate) struct Scratch {
    layers: Vec<(Layer, f32)>,
    wounds: Vec<WoundInfo>,
    visible: Vec<VisibleWound>,
}

impl BodyState {
    pub(crate) fn decode(bytes: &[u8], detail: Detail) -> Result<Self> {
        if detail == Detail::Full {
            return Reader::decode(bytes);
        }
        let BodyState::<OutwardPart> { health, parts, anatomy, tracks } = Reader::decode(bytes)?;
        let parts = parts.into_iter().map(|(info, layers, armour, weapon, wounds)| PartView {
            info,
            layers: layers.into_iter().map(|layer| (layer, 0.0)).collect(),
            armour,
            weapon,
            wounds: wounds.into_iter().map(|wound| wound.info(info.part.name)).collect(),
            geometry: None,
            geometry_3d: None,
        });
        Ok(Self { health, parts: parts.collect(), anatomy, tracks })
    }

    /// Encodes an entity's state in pieces, so that only those that change are sent, and returns
    /// the parts that it lists. `filter` takes the names of hidden bodies out of its tracks.
    pub(crate) fn encode(
        world: &World,
        (entity, detail): (Entity, Detail),
        mut filter: impl FnMut(Through) -> Through,
        (scratch, out): (&mut Scratch, &mut KeyedBytes),
    ) -> Result<Vec<PartRef>> {
        let (bodies, body) = (world.bodies()?, entity.body());
        let mut health = body.map(|body| bodies.vitals_and_signs(body)).transpose()?;
        let mut parts = match entity {
            Entity::Body(body) => Vec::from_iter(bodies.parts(body)?),
            Entity::Loose(root) => Vec::from_iter(bodies.subtree(root)?),
        };
        let mut tracks = Vec::new();
        if detail == Detail::Full {
            health.iter_mut().for_each(|(vitals, _)| vitals.round());
            tracks = body.map_or(Ok(tracks), |body| bodies.tracks(body))?;
        } else {
            health = health.map(|(vitals, signs)| (vitals.outward(), signs.outward()));
            let root = parts.first().copied();
            parts.retain(|part| Some(*part) == root || shows(world, *part));
        }
        out.put(HEAD, &(health, parts.len()));
        let parts = parts.into_iter().map(|part| match detail {
            Detail::Full => encode_part(world, part, scratch, out),
            Detail::Outward => encode_outward_part(world, part, &mut scratch.visible, out),
        });
        let parts = parts.collect();
        let anatomy = body.and_then(|body| anatomy_of(world, body)).map(|(key, _)| key);
        out.put(TAIL, &(anatomy, tracks.len()));
        for mut track in tracks {
            track.through = filter(track.through);
            // Keyed by its place in the list, each would be sent again when an older one is forgotten.
            let key = track.at_s.to_bits() ^ u64::from(track.energy_j.to_bits());
            out.put((key, TRACK), &track);
        }
        parts
    }
}

/// Whether a part exists and is on the outside.
pub(crate) fn shows(world: &World, part: PartId) -> bool {
    world.bodies().is_ok_and(|bodies| {
        bodies.has_part(part) && (!bodies.is_organ(part) || internal::pose(world, part).0.is_some())
    })
}

/// Writes the fields of a [`PartView`] in their declared order.
fn encode_part(
    world: &World,
    part: PartId,
    Scratch { layers, wounds, .. }: &mut Scratch,
    out: &mut KeyedBytes,
) -> Result<PartRef> {
    let bodies = world.bodies()?;
    let mut info = bodies.part(part)?;
    info.heart_rate.round_to(FAIR);
    info.damage.round_to(FAIR);
    info.reserve_s.round_to(ROUGH);
    layers.clear();
    layers.extend(bodies.layers(part)?);
    layers.iter_mut().for_each(|(_, damage)| damage.round_to(FAIR));
    wounds.clear();
    wounds.extend(bodies.wounds(part)?);
    let (armour, weapon) = (bodies.armour(part)?, internal::weapon_in(world, part));
    out.put((part.to_bits(), 0), &(&info, layers, armour, weapon, wounds.len()));
    for (number, wound) in (1..).zip(wounds) {
        wound.bleeding_ml_per_min.round_to(ROUGH);
        wound.lost_ml.round_to(ROUGH);
        wound.size.round_to(ROUGH);
        out.put((part.to_bits(), number), wound);
    }
    Ok(info.part)
}

/// Writes an [`OutwardPart`]. `wounds` is scratch.
fn encode_outward_part(
    world: &World,
    part: PartId,
    wounds: &mut Vec<VisibleWound>,
    out: &mut KeyedBytes,
) -> Result<PartRef> {
    let bodies = world.bodies()?;
    let (info, mut armour) = (bodies.outward_part(part, wounds)?, bodies.armour(part)?);
    armour.iter_mut().for_each(|armour| armour.durability.round_to(GLANCE));
    let layers = Vec::from_iter(bodies.layers(part)?.map(|(layer, _)| layer));
    let weapon = internal::weapon_in(world, part);
    out.put((part.to_bits(), 0), &(info, layers, armour, weapon, wounds.len()));
    (1..).zip(wounds).for_each(|(number, wound)| out.put((part.to_bits(), number), wound));
    Ok(info.part)
}
