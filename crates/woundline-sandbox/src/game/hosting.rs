//! Hosts guests in this window's world, with the same server as `woundline serve`.

use std::{collections::BTreeMap, time::Duration};

use woundline::{
    BodyId, World,
    console::{Record, Role},
};
use woundline_host::{
    diagnostic::Failure,
    files::ServedFolder,
    flags::{self, HostFlags},
    play::{
        lobby::{ADMIN_PLACES, Lobby, listening_record},
        lobby_command::LobbyCommand,
    },
    secrets::Secrets,
};
use woundline_net::{Server, ServerOptions, Traffic};
use woundline_quic::Listener;

use super::{GameEvent, LocalGame};

pub(crate) struct Hosting {
    pub(super) server: Server,
    listener: Listener,
    lobby: Lobby,
}

impl LocalGame {
    pub(crate) fn host(
        &mut self,
        address: &str,
        secrets: &Secrets,
        host_flags: &HostFlags,
    ) -> Result<(), Failure> {
        let (identity, (token, token_file)) = (secrets.server_identity()?, secrets.server_token()?);
        let listener = Listener::bind(flags::address(address)?, &identity)?;
        let server =
            Server::new(&mut self.world, ServerOptions::default().admin_places(ADMIN_PLACES))?;
        self.game_events.push(GameEvent::Output(vec![listening_record(
            &self.world,
            &listener,
            &identity,
            token_file.as_deref(),
        )]));
        let lobby = Lobby::new(token, identity.fingerprint(), host_flags);
        self.hosting = Some(Hosting { server, listener, lobby });
        self.share_scene();
        Ok(())
    }

    /// Lets guests name the files beside the scene, and keeps its names from them.
    pub(super) fn share_scene(&mut self) {
        if let Some(Hosting { server, lobby, .. }) = &mut self.hosting {
            server.set_files(ServedFolder::of_scenario(self.scene_files.base()));
            lobby.reserve(self.playback.spawned_names().chain([self.player.name]));
        }
    }
}

impl Hosting {
    /// Moves the guests' creatures, and returns them.
    pub(super) fn step(&mut self, world: &mut World) -> Vec<BodyId> {
        self.lobby.step(world, &mut self.server);
        self.lobby.players().filter_map(|player| player.body(world)).collect()
    }

    pub(super) fn exchange(&mut self, world: &mut World, now: Duration) -> Vec<Record> {
        self.listener.exchange(&mut self.server);
        self.server.update(world, now);
        let mut records = self.lobby.update(world, &mut self.server, &self.listener);
        // A guest's tools send many commands, which would flood the console.
        records.retain(|record| record.event() != "command" || record.text("error").is_some());
        self.listener.exchange(&mut self.server);
        records
    }

    pub(super) fn run(
        &mut self,
        world: &World,
        command: &LobbyCommand,
    ) -> woundline::Result<Vec<Record>> {
        let report = self.lobby.run(world, &mut self.server, command, Role::Admin)?;
        Ok(report.records(world.seconds()))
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
