//! A server, with the choices that Rust makes through callbacks, which C does not have.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    sync::{Arc, Mutex},
    time::Duration,
};

use woundline::{BodyId, World};
use woundline_core::text::path_key;
use woundline_net::{ClientId, Files, Server};

use crate::handles::context::lock;

pub(crate) struct Host {
    pub(crate) server: Server,
    /// A client without an entry sees every body.
    pub(crate) visibility: BTreeMap<ClientId, Visibility>,
    pub(crate) files: SharedFiles,
    pub(crate) reports_commands: bool,
}

impl Host {
    pub(crate) fn update(&mut self, world: &mut World, now: Duration) {
        let Self { server, visibility, .. } = self;
        visibility.retain(|client, _| server.farewell(*client).is_none());
        if visibility.is_empty() {
            return server.update(world, now);
        }
        server.update_with(world, now, |client, body| {
            visibility.get(&client).is_none_or(|each| !each.hides(body))
        });
    }
}

/// Which bodies are hidden from one client.
#[derive(Default)]
pub(crate) struct Visibility {
    pub(crate) hides_all: bool,
    /// These outlive their bodies, since the parts that a body has lost are hidden with it.
    pub(crate) exceptions: BTreeSet<BodyId>,
}

impl Visibility {
    fn hides(&self, body: BodyId) -> bool {
        self.hides_all != self.exceptions.contains(&body)
    }
}

/// The files that administrators may name. The server has one share, and the game the other.
#[derive(Clone, Default)]
pub(crate) struct SharedFiles(pub(crate) Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

fn not_given() -> io::Error {
    io::Error::other("the server has not been given it")
}

impl Files for SharedFiles {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        lock(&self.0).get(&path_key(path)).cloned().ok_or_else(not_given)
    }

    /// A new path is refused, so that no client can fill the server's memory with saves.
    fn write(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        *lock(&self.0).get_mut(&path_key(path)).ok_or_else(not_given)? = bytes.to_vec();
        Ok(())
    }
}
