//! Carrying out `players` and `kick`.

use woundline::{Error, Result, World, console::Role};
use woundline_net::Server;

use super::{Lobby, refuse};
use crate::play::{
    lobby_command::{LobbyCommand, PlayerRow, Report},
    player::Player,
};

impl Lobby {
    pub fn run(
        &self,
        world: &World,
        server: &mut Server,
        command: &LobbyCommand,
        role: Role,
    ) -> Result<Report> {
        match command {
            LobbyCommand::Players => Ok(Report::Players(self.rows(world, role))),
            LobbyCommand::Kick { .. } if role != Role::Admin => {
                Err(refuse("`kick` needs the `admin` role"))
            }
            LobbyCommand::Kick { name, reason } => {
                let mut seats = self.roster.seats.iter();
                let names = seats.clone().map(|(_, seat)| seat.player.name);
                let (client, _) = (seats.find(|(_, seat)| seat.player.name == *name))
                    .ok_or_else(|| Error::unknown("connected player", name, names))?;
                let gap = if reason.is_empty() { "" } else { ": " };
                let reason = self.token.redact(reason);
                server.dismiss(*client, &format!("kicked by an administrator{gap}{reason}"));
                Ok(Report::Kicked(*name))
            }
        }
    }

    fn rows(&self, world: &World, asker: Role) -> Vec<PlayerRow> {
        let row = |player: &Player| {
            let vitals = player.body(world).and_then(|body| world.bodies().ok()?.vitals(body).ok());
            let (body, alive) = (player.name, vitals.is_none_or(|vitals| vitals.alive));
            PlayerRow { body, alive, client: None, role: None, address: None, kept_s: None }
        };
        let present = self.roster.seats.iter().map(|(client, seat)| PlayerRow {
            client: Some(client.to_bits()),
            role: Some(seat.role.name().to_owned()),
            address: (asker == Role::Admin).then(|| seat.address.clone()),
            ..row(&seat.player)
        });
        let absent = self.roster.absent.iter().map(|absentee| PlayerRow {
            kept_s: Some(absentee.left_s + self.grace_s - world.seconds()),
            ..row(&absentee.player)
        });
        present.chain(absent).collect()
    }
}
