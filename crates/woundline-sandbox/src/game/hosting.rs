//! Hosts guests in this window's world, with the same server as `woundline serve`.

use std::{collections::BTreeMap, path::Path, time::Duration};

use woundline::{BodyId, World, console::Record};
use woundline_host::{
    diagnostic::Failure,
    files::ServedFolder,
    flags,
    play::lobby::{Lobby, listening_record},
    secrets::Secrets,
};
use woundline_net::{Server, ServerEvent, ServerOptions, Traffic};
use woundline_quic::Listener;

use super::{GameEvent, LocalGame};

pub(crate) struct Hosting {
    pub(super) server: Server,
    listener: Listener,
    lobby: Lobby,
}

impl LocalGame {
    pub(crate) fn host(&mut self, address: &str, secrets: &Secrets) -> Result<(), Failure> {
        let (identity, (token, token_file)) = (secrets.server_identity()?, secrets.server_token()?);
        let listener = Listener::bind(flags::address(address)?, &identity)?;
        let server = Server::new(&mut self.world, ServerOptions::default())?;
        self.game_events.push(GameEvent::Output(vec![listening_record(
            &self.world,
            &listener,
            &identity,
            token_file.as_deref(),
        )]));
        let hosting = self.hosting.insert(Hosting {
            server,
            listener,
            lobby: Lobby::new(token, None, Some(self.player.name)),
        });
        hosting.serve_files_beside(self.scene_files.base());
        Ok(())
    }
}

impl Hosting {
    pub(super) fn serve_files_beside(&mut self, scene: &Path) {
        self.server.set_files(ServedFolder::of_scenario(scene));
    }

    /// Moves the guests' creatures, and returns them.
    pub(super) fn step(&mut self, world: &mut World) -> Vec<BodyId> {
        self.lobby.step(world, &mut self.server);
        self.lobby.players().filter_map(|player| player.body(world)).collect()
    }

    pub(super) fn exchange(&mut self, world: &mut World, now: Duration) -> Vec<Record> {
        self.listener.exchange(&mut self.server);
        self.server.update(world, now);
        self.lobby.share_cover(world, &mut self.server);
        self.lobby.answer(&mut self.server);
        let mut records = Vec::new();
        while let Some(event) = self.server.poll() {
            // A guest's tools send many commands, which would flood the console.
            if !matches!(event, ServerEvent::Command { error: None, .. }) {
                records.extend(self.lobby.handle(world, &mut self.server, &self.listener, event));
            }
        }
        self.listener.exchange(&mut self.server);
        records
    }

    pub(super) fn status(&self) -> (String, Vec<Traffic>) {
        let mut kinds: BTreeMap<&str, Traffic> = BTreeMap::new();
        for row in self.server.clients().flat_map(|(client, _)| self.server.traffic(client)) {
            let add = |sum: &mut Traffic| {
                (sum.messages, sum.bytes) = (sum.messages + row.messages, sum.bytes + row.bytes)
            };
            kinds.entry(row.kind).and_modify(add).or_insert(row);
        }
        let text = format!(
            "hosting on {}; guests: {}",
            self.listener.address(),
            self.server.clients().count()
        );
        (text, kinds.into_values().collect())
    }

    pub(super) fn close(mut self, world: &mut World) {
        self.server.close(world, "the host has closed its window");
        self.listener.close(&mut self.server);
    }
}
