//! Contacts with shapes, which a server passes on because its clients have no shapes.

use woundline_core::{Result, codec::ensure, math::Vec3, source::ShardId};

use crate::{
    shapes::ShapeId,
    terrain::{MaterialId, Terrain},
};

/// A missile's contact with a shape, and how it went on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapeContact {
    pub(crate) id: ShardId,
    /// How many straight stretches the missile had flown in this tick, before the one that this ends.
    pub(crate) leg: u32,
    /// The share of that stretch that it flew.
    pub(crate) fraction: f32,
    pub(crate) shape: ShapeId,
    pub(crate) material: Option<MaterialId>,
    pub(crate) position: Vec3,
    /// `None` if it stopped.
    pub(crate) velocity: Option<Vec3>,
    pub(crate) is_ricochet: bool,
}

/// It is not saved, and is empty between steps.
#[derive(Default)]
pub(crate) struct Relay {
    /// On a server, the contacts that have yet to be logged.
    pub(crate) outgoing: Option<Vec<ShapeContact>>,
    /// On a server in explicit mode, the missiles that a replica must be sent again.
    pub(crate) changed: Option<Vec<ShardId>>,
    /// On a replica, the contacts of the coming step, in order of id and leg.
    pub(crate) incoming: Vec<ShapeContact>,
}

impl Relay {
    #[inline]
    pub(crate) fn send(&mut self, contact: ShapeContact) {
        self.outgoing.iter_mut().for_each(|all| all.push(contact));
    }

    #[inline]
    pub(crate) fn mark_changed(&mut self, id: ShardId) {
        self.changed.iter_mut().for_each(|all| all.push(id));
    }

    /// Checks contacts from the network, and replaces the incoming ones with them.
    pub(crate) fn receive(&mut self, terrain: &Terrain, contacts: Vec<ShapeContact>) -> Result<()> {
        let is_valid = |contact: &ShapeContact| {
            (0.0..=1.0).contains(&contact.fraction)
                && is_in_range(contact.position, contact.velocity.unwrap_or_default())
                && contact.material.is_none_or(|id| id.index() < terrain.materials().len())
        };
        ensure(contacts.iter().all(is_valid), "a contact with a shape is out of range")?;
        self.incoming = contacts;
        self.incoming.sort_by_key(|contact| (contact.id, contact.leg));
        Ok(())
    }

    #[inline]
    pub(crate) fn find(&self, id: ShardId, leg: u32) -> Option<ShapeContact> {
        let found = self.incoming.binary_search_by_key(&(id, leg), |each| (each.id, each.leg));
        found.ok().map(|index| self.incoming[index])
    }
}

/// Whether a missile from a file or a message is somewhere, and at a speed, that flight can reach.
pub(crate) fn is_in_range(position: Vec3, velocity: Vec3) -> bool {
    position.abs().cmple(Vec3::splat(2e9)).all() && velocity.abs().cmple(Vec3::splat(1e6)).all()
}
