//! The meshes that a client has: its own, and those that the server has sent.

use std::collections::BTreeSet;

use woundline::Mesh;
use woundline_ballistics::MeshStore;

use crate::protocol::{MAX_INPUT_BYTES, ToServer};

#[derive(Default)]
pub(super) struct Meshes {
    pub(super) all: MeshStore,
    own: BTreeSet<u64>,
}

impl Meshes {
    /// Returns the messages that tell the server of those that are new.
    pub(super) fn offer(&mut self, meshes: &[Mesh]) -> Vec<ToServer> {
        let mut digests = Vec::new();
        for mesh in meshes.iter().filter(|mesh| self.own.insert(mesh.digest())) {
            digests.push(mesh.digest().to_le_bytes());
            self.all.insert(mesh.clone());
        }
        digests
            .chunks(MAX_INPUT_BYTES / 8)
            .map(|some| ToServer::HaveMeshes(some.to_vec()))
            .collect()
    }

    pub(super) fn forget(&mut self, digest: u64) {
        if !self.own.contains(&digest) {
            self.all.remove(digest);
        }
    }
}
