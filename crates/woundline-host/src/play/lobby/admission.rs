//! Checking a client's login, and seating it.

use std::collections::VecDeque;

use woundline::{Creature, Name, Result, World, console::Role};
use woundline_net::{ClientId, Credentials, Server};

use super::{Lobby, notify, refuse, roster::Seat};
use crate::play::{
    key::Owner,
    login::{DEFAULT_NAME, Login},
    message::ServerMessage,
};

/// A client whose login holds.
pub(super) struct Applicant {
    role: Role,
    name: Name,
    creature: Creature,
    /// `None` if it has no key.
    pub(super) owner: Option<Owner>,
}

impl Lobby {
    pub(super) fn check_login(&self, credentials: &Credentials) -> Result<Applicant> {
        // The parser's error is not passed on, because it could quote the token.
        let login = match credentials.as_bytes() {
            [] => Login::default(),
            bytes => serde_json::from_slice(bytes)
                .map_err(|_| refuse("the credentials cannot be read"))?,
        };
        let role = match &login.token {
            None => Role::Player,
            Some(claim) if self.token.matches(claim) => Role::Admin,
            Some(_) => return Err(refuse("the token is wrong")),
        };
        let creature = match (&self.creature, login.creature.map(|preset| preset.to_lowercase())) {
            (Some(fixed), Some(wanted)) if !fixed.name().matches(&wanted) => {
                return Err(refuse(format!("on this server everyone is a `{}`", fixed.name())));
            }
            (Some(fixed), _) => fixed.clone(),
            (None, wanted) => Creature::preset(wanted.as_deref().unwrap_or("human"))?,
        };
        let name = Name::new(login.name.as_deref().unwrap_or(DEFAULT_NAME))?;
        let owner = login.key.map(|proof| proof.verify(self.fingerprint, name)).transpose()?;
        Ok(Applicant { role, name, creature, owner })
    }

    pub(super) fn seat(
        &mut self,
        world: &mut World,
        server: &mut Server,
        (client, address): (ClientId, String),
        Applicant { role, name, creature, owner }: Applicant,
    ) -> Result<()> {
        let (has_key, owner) = (owner.is_some(), owner.map_or_else(Owner::random, Ok)?);
        server.admit(client, role)?;
        let (player, ticks_played) = self.roster.take_player(owner, (name, creature), client);
        let inputs = VecDeque::new();
        let seat = Seat { player, owner, has_key, role, address, inputs, ticks_played };
        self.roster.seats.insert(client, seat);
        if world.bodies().is_err() {
            // There is no creature to name it after, but `kick` needs a name.
            let name = self.roster.free_name(world, client);
            self.roster.seats.entry(client).and_modify(|seat| seat.player.name = name);
        }
        self.roster.find_new_body(world, client)?;
        let player = &self.roster.seats[&client].player;
        if let Some(body) = player.body(world) {
            super::give_body(server, client, body, player.name)?;
        }
        self.set_interest(world, server, client)?;
        if !self.cover.is_empty() {
            notify(server, client, &ServerMessage::Cover(self.cover.clone()));
        }
        Ok(())
    }
}
