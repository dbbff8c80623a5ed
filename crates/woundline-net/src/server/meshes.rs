//! Sending each client the meshes that it lacks. All else names a mesh by its digest.

use std::collections::{BTreeMap, BTreeSet};

use woundline::{Mesh, World};
use woundline_core::format::Storable;

use super::{ClientId, peer::Peer};
use crate::protocol::{ToClient, frame::Encoded};

/// Each mesh of the level that has been encoded. That takes time, so it is done once for all who join.
#[derive(Default)]
pub(super) struct MeshSender(BTreeMap<u64, Encoded>);

impl MeshSender {
    /// Queues a mesh, unless the client has it.
    pub(super) fn send(&mut self, mesh: &Mesh, peer: &mut Peer) {
        if !peer.meshes.offered.contains(&mesh.digest()) && peer.meshes.sent.insert(mesh.digest()) {
            let encode = || Encoded::new(&ToClient::Mesh(mesh.to_stored()));
            peer.outbox.push_mesh(self.0.entry(mesh.digest()).or_insert_with(encode).clone());
        }
    }

    pub(super) fn send_all(&mut self, world: &World, peer: &mut Peer) {
        world
            .level()
            .into_iter()
            .flat_map(|level| level.meshes())
            .for_each(|(_, mesh)| self.send(mesh, peer));
    }

    /// Lets go of the meshes that have left the level, and has the clients do so.
    pub(super) fn forget_unused(&mut self, world: &World, peers: &mut BTreeMap<ClientId, Peer>) {
        let meshes = world
            .is_3d()
            .then(|| world.level())
            .into_iter()
            .flatten()
            .flat_map(|level| level.meshes());
        let used = BTreeSet::from_iter(meshes.map(|(_, mesh)| mesh.digest()));
        self.0.retain(|digest, _| used.contains(digest));
        for peer in peers.values_mut() {
            for digest in
                Vec::from_iter(peer.meshes.sent.extract_if(.., |digest| !used.contains(digest)))
            {
                peer.send(&ToClient::ForgetMesh(digest));
            }
        }
    }
}
