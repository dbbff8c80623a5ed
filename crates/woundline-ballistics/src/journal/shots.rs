//! The compact forms in which shots, and their contacts with shapes, are sent.

use serde::{Deserialize, Serialize};
use woundline_core::{Result, codec::corrupt, math::Vec3, point::Point};

use super::shards::IdDelta;
use crate::{
    input::{Attack, ProjectileDef},
    missiles::ShapeContact,
    settings::Tuning,
    shapes::ShapeId,
    terrain::MaterialId,
};

/// An [`Attack`] with its mask inverted, so that the usual one takes one byte and not five.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct SentAttack {
    pub(super) instigator: u64,
    pub(super) tag: u64,
    spares: u32,
}

impl From<Attack> for SentAttack {
    fn from(Attack { instigator, tag, mask }: Attack) -> Self {
        Self { instigator, tag, spares: !mask }
    }
}

impl From<SentAttack> for Attack {
    fn from(SentAttack { instigator, tag, spares }: SentAttack) -> Self {
        Self { instigator, tag, mask: !spares }
    }
}

/// One shot of a cartridge. Its shooter is left out, since a replica has no shapes to skip.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Firing {
    /// An index into the tuning's rounds.
    round: u32,
    origin: Point,
    direction: Point,
    pub(super) attack: SentAttack,
    speed_mps: Option<f32>,
    spread: Option<f32>,
}

impl Firing {
    pub(super) fn encode(def: &ProjectileDef, tuning: &Tuning) -> Self {
        let ProjectileDef { cartridge, origin, direction, attack, speed_mps, spread, skipped: _ } =
            *def;
        let round = tuning.rounds.iter().position(|round| round.name == cartridge);
        let round = round.expect("it has just been fired") as u32;
        Self { round, origin, direction, attack: attack.into(), speed_mps, spread }
    }

    /// Only its cartridge is checked.
    pub(crate) fn decode(&self, tuning: &Tuning) -> Result<ProjectileDef> {
        let Self { round, origin, direction, attack, speed_mps, spread } = *self;
        let round = tuning.rounds.get(round as usize);
        let cartridge = round.ok_or_else(|| corrupt("a shot's cartridge is out of range"))?.name;
        let attack = attack.into();
        Ok(ProjectileDef { cartridge, origin, direction, attack, speed_mps, spread, skipped: None })
    }
}

/// A [`ShapeContact`] without its shape.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SentContact {
    id: IdDelta,
    leg: u32,
    fraction: f32,
    material: Option<MaterialId>,
    outcome: Outcome,
}

/// With where the missile is, and the velocity that it then has. One tag serves for the dimension too.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Outcome {
    Stops([f32; 2]),
    GoesOn([[f32; 2]; 2]),
    Ricochets([[f32; 2]; 2]),
    Stops3d([f32; 3]),
    GoesOn3d([[f32; 3]; 2]),
    Ricochets3d([[f32; 3]; 2]),
}

impl Outcome {
    fn of(&ShapeContact { position, velocity, is_ricochet, .. }: &ShapeContact) -> Self {
        let both = [position, velocity.unwrap_or_default()];
        let (flat, solid) = (both.map(|each| each.truncate().into()), both.map(Vec3::into));
        match (both.iter().any(|each| each.z.to_bits() != 0), velocity.is_some(), is_ricochet) {
            (false, false, _) => Self::Stops(flat[0]),
            (false, true, false) => Self::GoesOn(flat),
            (false, true, true) => Self::Ricochets(flat),
            (true, false, _) => Self::Stops3d(solid[0]),
            (true, true, false) => Self::GoesOn3d(solid),
            (true, true, true) => Self::Ricochets3d(solid),
        }
    }

    /// The position, and the velocity unless it stopped.
    fn motion(self) -> (Vec3, Option<Vec3>) {
        let lifted = |flat: [f32; 2]| Point::from(flat).vec3();
        match self {
            Self::Stops(at) => (lifted(at), None),
            Self::Stops3d(at) => (at.into(), None),
            Self::GoesOn([at, velocity]) | Self::Ricochets([at, velocity]) => {
                (lifted(at), Some(lifted(velocity)))
            }
            Self::GoesOn3d([at, velocity]) | Self::Ricochets3d([at, velocity]) => {
                (at.into(), Some(velocity.into()))
            }
        }
    }
}

impl SentContact {
    pub(super) fn encode(mut contacts: Vec<ShapeContact>) -> Vec<Self> {
        contacts.sort_unstable_by_key(|contact| (contact.id, contact.leg));
        let ids = IdDelta::encode(contacts.iter().map(|contact| contact.id));
        let encode = |(id, contact): (IdDelta, &ShapeContact)| {
            let ShapeContact { leg, fraction, material, .. } = *contact;
            Self { id, leg, fraction, material, outcome: Outcome::of(contact) }
        };
        ids.zip(&contacts).map(encode).collect()
    }

    /// The contacts are unchecked. Each is given `shape`, since a replica uses a shape only to
    /// report the first that a ray met.
    pub(crate) fn decode(sent: &[Self], shape: Option<ShapeId>) -> Vec<ShapeContact> {
        let shape = shape.unwrap_or(ShapeId::from_bits(0));
        let ids = IdDelta::decode(sent.iter().map(|contact| contact.id));
        let contacts = ids.zip(sent).map(|(id, contact)| {
            let Self { leg, fraction, material, outcome, .. } = *contact;
            let is_ricochet = matches!(outcome, Outcome::Ricochets(_) | Outcome::Ricochets3d(_));
            let (position, velocity) = outcome.motion();
            ShapeContact { id, leg, fraction, shape, material, position, velocity, is_ricochet }
        });
        contacts.collect()
    }
}
