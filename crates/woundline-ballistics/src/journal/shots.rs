//! The compact forms in which shots, and their contacts with shapes, are sent.

use serde::{Deserialize, Serialize};
use woundline_core::{Result, codec::corrupt};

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
    origin: [f32; 2],
    direction: [f32; 2],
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
    position: [f32; 2],
    outcome: Outcome,
}

/// With the velocity that the missile then has.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Outcome {
    Stops,
    GoesOn([f32; 2]),
    Ricochets([f32; 2]),
}

impl SentContact {
    pub(super) fn encode(mut contacts: Vec<ShapeContact>) -> Vec<Self> {
        contacts.sort_unstable_by_key(|contact| (contact.id, contact.leg));
        let ids = IdDelta::encode(contacts.iter().map(|contact| contact.id));
        let encode = |(id, contact): (IdDelta, &ShapeContact)| {
            let ShapeContact { leg, fraction, material, position, .. } = *contact;
            let outcome = match contact.velocity {
                None => Outcome::Stops,
                Some(velocity) if contact.is_ricochet => Outcome::Ricochets(velocity.into()),
                Some(velocity) => Outcome::GoesOn(velocity.into()),
            };
            Self { id, leg, fraction, material, position: position.into(), outcome }
        };
        ids.zip(&contacts).map(encode).collect()
    }

    /// The contacts are unchecked. Each is given `shape`, since a replica uses a shape only to
    /// report the first that a ray met.
    pub(crate) fn decode(sent: &[Self], shape: Option<ShapeId>) -> Vec<ShapeContact> {
        let shape = shape.unwrap_or(ShapeId::from_bits(0));
        let ids = IdDelta::decode(sent.iter().map(|contact| contact.id));
        let contacts = ids.zip(sent).map(|(id, contact)| {
            let Self { leg, fraction, material, position, outcome, .. } = *contact;
            let (velocity, is_ricochet) = match outcome {
                Outcome::Stops => (None, false),
                Outcome::GoesOn(velocity) => (Some(velocity.into()), false),
                Outcome::Ricochets(velocity) => (Some(velocity.into()), true),
            };
            let position = position.into();
            ShapeContact { id, leg, fraction, shape, material, position, velocity, is_ricochet }
        });
        contacts.collect()
    }
}
