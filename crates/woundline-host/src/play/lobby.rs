//! Admits clients, gives each a role and a creature, and carries out their inputs.

use std::{collections::BTreeMap, path::Path};

use woundline::{Creature, Error, ErrorKind, Name, Result, World, console::Record};
use woundline_core::text::printable;
use woundline_net::{ClientId, Role, Server, ServerEvent};
use woundline_quic::{Identity, Listener};

use super::{
    action::{Action, ServerMessage},
    cover::{self, CoverShape, cover_shapes},
    login::{Login, Token},
    player::Player,
};

pub struct Lobby {
    token: Token,
    /// The creature that every player gets, if the server has chosen one.
    creature: Option<Creature>,
    /// The name of the player in the hosting window, which no client may take.
    host_name: Option<Name>,
    players: BTreeMap<ClientId, Player>,
    /// Held until the next update, so that a client sees an input's effects before its answer.
    answers: Vec<(ClientId, ServerMessage)>,
    /// The cover shapes, as the clients know them.
    cover: Vec<CoverShape>,
}

fn refuse(why: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Refused, why)
}

fn notify(server: &mut Server, client: ClientId, message: &ServerMessage) {
    // It fails only for a client that has gone.
    _ = server.send(client, &serde_json::to_vec(message).expect("a message is text"));
}

impl Lobby {
    pub fn new(token: Token, creature: Option<Creature>, host_name: Option<Name>) -> Self {
        Self {
            token,
            creature,
            host_name,
            players: BTreeMap::new(),
            answers: Vec::new(),
            cover: Vec::new(),
        }
    }

    /// Answers the inputs that were handled before the server's latest update.
    pub fn answer(&mut self, server: &mut Server) {
        self.answers.drain(..).for_each(|(client, message)| notify(server, client, &message));
    }

    /// Tells the clients of the cover shapes, if those have changed.
    pub fn share_cover(&mut self, world: &World, server: &mut Server) {
        let cover = Vec::from_iter(cover_shapes(world).take(cover::MAX_SENT));
        if cover != self.cover {
            let message = ServerMessage::Cover(cover.clone());
            self.players.keys().for_each(|client| notify(server, *client, &message));
            self.cover = cover;
        }
    }

    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.players.values()
    }

    /// Moves the players by one tick.
    pub fn step(&mut self, world: &mut World, server: &mut Server) {
        for (client, player) in &mut self.players {
            if let Err(error) =
                ensure_body(world, server, *client, player).and_then(|()| player.step(world))
            {
                server.dismiss(*client, error.message());
            }
        }
    }

    /// Handles one of the server's events, and returns the records to print.
    pub fn handle(
        &mut self,
        world: &mut World,
        server: &mut Server,
        listener: &Listener,
        event: ServerEvent,
    ) -> Vec<Record> {
        let record = match event {
            ServerEvent::Hello { client, credentials, .. } => {
                match self.admit_client(world, server, client, credentials.as_bytes()) {
                    Ok(role) => {
                        let address = listener
                            .client_address(client)
                            .map(|address| address.to_string())
                            .unwrap_or_default();
                        let (record, who) = self.client_record(world, "joined", client);
                        Some(
                            record
                                .with("role", role.name())
                                .with("address", address.as_str())
                                .saying(format!(
                                    "{who} joins from {address}, with the role `{}`",
                                    role.name()
                                )),
                        )
                    }
                    Err(error) => {
                        server.dismiss(client, error.message());
                        None
                    }
                }
            }
            ServerEvent::Input { client, bytes, .. } => {
                match (
                    Action::parse(&String::from_utf8_lossy(&bytes)),
                    self.players.get_mut(&client),
                ) {
                    (Some(Ok(action)), Some(player)) => {
                        let done = player.act(world, action);
                        let refused = |error: Error| ServerMessage::Refused(error.to_string());
                        self.answers
                            .push((client, done.map_or_else(refused, |()| ServerMessage::Done)));
                    }
                    _ => server.dismiss(
                        client,
                        "an input is malformed: the inputs are `walk`, `jump`, `crouch`, `lie`, `stand`, `fire`, `equip`, `lob` and `swing`",
                    ),
                }
                None
            }
            ServerEvent::Command { client, line, error, .. } => {
                let ((record, who), line) =
                    (self.client_record(world, "command", client), self.token.redact(&line));
                let error = error.map(|error| self.token.redact(error.message()));
                let text = error.as_ref().map_or_else(
                    || format!("{who} runs `{line}`"),
                    |error| format!("{who} is refused `{line}`: {error}"),
                );
                Some(record.with("line", line).with("error", error).saying(text))
            }
            ServerEvent::Left { client, reason, .. } => {
                let ((record, who), reason) =
                    (self.client_record(world, "left", client), self.token.redact(&reason));
                self.players.remove(&client).into_iter().for_each(|player| player.leave(world));
                Some(
                    record
                        .with("reason", reason.as_str())
                        .saying(format!("{who} is gone: {reason}")),
                )
            }
            ServerEvent::Diagnosed(records) => return records,
            _ => None,
        };
        Vec::from_iter(record)
    }

    /// Starts a record about a client, and returns it with the client's name for messages.
    fn client_record(
        &self,
        world: &World,
        event: &'static str,
        client: ClientId,
    ) -> (Record, String) {
        let name = self.players.get(&client).map(|player| player.name.to_string());
        let who =
            name.as_ref().map_or_else(|| client.to_string(), |name| format!("{name} ({client})"));
        (
            Record::new(world.seconds(), event).with("client", client.to_bits()).with("body", name),
            who,
        )
    }

    fn admit_client(
        &mut self,
        world: &mut World,
        server: &mut Server,
        client: ClientId,
        credentials: &[u8],
    ) -> Result<Role> {
        // The parser's error is not passed on, because it could quote the token.
        let login = if credentials.is_empty() {
            Login::default()
        } else {
            serde_json::from_slice(credentials)
                .map_err(|_| refuse("the credentials cannot be read"))?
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
        let mut player = Player::new(
            self.free_name(world, login.name.as_deref().unwrap_or("player"))?,
            creature,
            client.to_bits(),
        );
        server.admit(client, role)?;
        ensure_body(world, server, client, &mut player)?;
        if !self.cover.is_empty() {
            notify(server, client, &ServerMessage::Cover(self.cover.clone()));
        }
        self.players.insert(client, player);
        Ok(role)
    }

    /// Adds a number to a name that is taken. The name of a saved player's creature counts as free,
    /// so that its player can take it back.
    fn free_name(&self, world: &World, wanted: &str) -> Result<Name> {
        let is_free = |name: &Name| {
            // A creature called `world` would hide the subject of `expect world`.
            !name.matches("world")
                && self.host_name != Some(*name)
                && self.players.values().all(|player| player.name != *name)
                && Player::may_take_name(world, name)
        };
        let wanted = Name::new(wanted)?;
        let numbered = (2..).map(|number: u32| {
            Name::from_label(&format!("{}_{number}", &wanted[..wanted.floor_char_boundary(24)]))
        });
        Ok([wanted].into_iter().chain(numbered).find(is_free).unwrap_or(wanted))
    }
}

/// Gives a player a body, if it has none: at first, and after a `despawn` or a `load`.
fn ensure_body(
    world: &mut World,
    server: &mut Server,
    client: ClientId,
    player: &mut Player,
) -> Result<()> {
    if let Some(body) = player.find_new_body(world)? {
        server.set_player(client, Some(body))?;
        notify(server, client, &ServerMessage::Body(player.name));
    }
    Ok(())
}

/// The record that a server prints as it starts.
pub fn listening_record(
    world: &World,
    listener: &Listener,
    identity: &Identity,
    token_file: Option<&Path>,
) -> Record {
    let (address, fingerprint) = (listener.address(), identity.fingerprint());
    let token_file = token_file.map(|path| path.display().to_string());
    let reach = if address.ip().is_loopback() { ", for this machine only" } else { "" };
    let source = token_file.as_deref().map_or(String::from("WOUNDLINE_TOKEN"), printable);
    Record::new(world.seconds(), "listening")
        .with("address", address.to_string())
        .with("fingerprint", fingerprint.to_string())
        .with("token_file", token_file)
        .saying(format!("listening on {address}{reach}\nfingerprint {fingerprint}\nthe administrator's token is in {source}"))
}
