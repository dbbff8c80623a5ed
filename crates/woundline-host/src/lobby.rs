//! Who may come in, with what role and creature.

use std::{collections::BTreeMap, path::Path};

use woundline::{Creature, Error, ErrorKind, Name, Result, World, console::Record};
use woundline_core::text::printable;
use woundline_net::{ClientId, Role, Server, ServerEvent};
use woundline_quic::{Identity, Listener};

use crate::{
    player::Player,
    secrets::Token,
    ticket::{Action, Notice, Ticket},
};

pub struct Lobby {
    token: Token,
    /// Everyone's, if the server has chosen.
    creature: Option<Creature>,
    /// That of the player at the server's own window.
    host_name: Option<Name>,
    players: BTreeMap<ClientId, Player>,
    /// Held back until what the inputs did has been sent.
    answers: Vec<(ClientId, Notice)>,
}

fn refuse(why: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Refused, why)
}

fn notify(server: &mut Server, client: ClientId, notice: &Notice) {
    // It fails only for a client that has gone.
    _ = server.send(client, &serde_json::to_vec(notice).expect("a notice is text"));
}

impl Lobby {
    pub fn new(token: Token, creature: Option<Creature>, host_name: Option<Name>) -> Self {
        Self { token, creature, host_name, players: BTreeMap::new(), answers: Vec::new() }
    }

    /// Answers the inputs that were handled before the server's latest update.
    pub fn answer(&mut self, server: &mut Server) {
        self.answers.drain(..).for_each(|(client, notice)| notify(server, client, &notice));
    }

    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.players.values()
    }

    /// Moves the players by one tick.
    pub fn step(&mut self, world: &mut World, server: &mut Server) {
        for (client, player) in &mut self.players {
            if let Err(error) =
                embody(world, server, *client, player).and_then(|()| player.step(world))
            {
                server.dismiss(*client, error.message());
            }
        }
    }

    /// Returns what to print.
    pub fn handle(
        &mut self,
        world: &mut World,
        server: &mut Server,
        listener: &Listener,
        event: ServerEvent,
    ) -> Vec<Record> {
        let record = match event {
            ServerEvent::Hello { client, credentials, .. } => {
                match self.welcome(world, server, client, credentials.as_bytes()) {
                    Ok(role) => {
                        let address = listener
                            .client_address(client)
                            .map(|address| address.to_string())
                            .unwrap_or_default();
                        let (record, who) = self.about(world, "joined", client);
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
                        let refused = |error: Error| Notice::Refused(error.to_string());
                        self.answers.push((client, done.map_or_else(refused, |()| Notice::Done)));
                    }
                    _ => server.dismiss(
                        client,
                        "an input is malformed: the inputs are `walk`, `jump` and `fire`",
                    ),
                }
                None
            }
            ServerEvent::Command { client, line, error, .. } => {
                let ((record, who), line) =
                    (self.about(world, "command", client), self.token.hidden_in(&line));
                let error = error.map(|error| self.token.hidden_in(error.message()));
                let text = error.as_ref().map_or_else(
                    || format!("{who} runs `{line}`"),
                    |error| format!("{who} is refused `{line}`: {error}"),
                );
                Some(record.with("line", line).with("error", error).saying(text))
            }
            ServerEvent::Left { client, reason, .. } => {
                let ((record, who), reason) =
                    (self.about(world, "left", client), self.token.hidden_in(&reason));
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

    /// A record about a client, and the words for it.
    fn about(&self, world: &World, event: &'static str, client: ClientId) -> (Record, String) {
        let name = self.players.get(&client).map(|player| player.name.to_string());
        let who =
            name.as_ref().map_or_else(|| client.to_string(), |name| format!("{name} ({client})"));
        (
            Record::new(world.seconds(), event).with("client", client.to_bits()).with("body", name),
            who,
        )
    }

    fn welcome(
        &mut self,
        world: &mut World,
        server: &mut Server,
        client: ClientId,
        credentials: &[u8],
    ) -> Result<Role> {
        // The parser's own words could quote the token.
        let ticket = if credentials.is_empty() {
            Ticket::default()
        } else {
            serde_json::from_slice(credentials)
                .map_err(|_| refuse("the credentials cannot be read"))?
        };
        let role = match &ticket.token {
            None => Role::Player,
            Some(claim) if self.token.is(claim) => Role::Admin,
            Some(_) => return Err(refuse("the token is wrong")),
        };
        let creature = match (&self.creature, ticket.creature.map(|preset| preset.to_lowercase())) {
            (Some(fixed), Some(wanted)) if !fixed.name().matches(&wanted) => {
                return Err(refuse(format!("on this server everyone is a `{}`", fixed.name())));
            }
            (Some(fixed), _) => fixed.clone(),
            (None, wanted) => Creature::preset(wanted.as_deref().unwrap_or("human"))?,
        };
        let mut player = Player::new(
            self.free_name(world, ticket.name.as_deref().unwrap_or("player"))?,
            creature,
            client.to_bits(),
        );
        server.admit(client, role)?;
        embody(world, server, client, &mut player)?;
        self.players.insert(client, player);
        Ok(role)
    }

    /// A name that is taken gets a number. A player's creature from a save waits for its name.
    fn free_name(&self, world: &World, wanted: &str) -> Result<Name> {
        let is_free = |name: &Name| {
            // `expect world` would mean the creature.
            !name.matches("world")
                && self.host_name != Some(*name)
                && self.players.values().all(|player| player.name != *name)
                && Player::may_be_called(world, name)
        };
        let wanted = Name::new(wanted)?;
        let numbered = (2..).map(|number: u32| {
            Name::from_label(&format!("{}_{number}", &wanted[..wanted.floor_char_boundary(24)]))
        });
        Ok([wanted].into_iter().chain(numbered).find(is_free).unwrap_or(wanted))
    }
}

/// Gives a player a body, if it has none: at first, and after a `despawn` or a `load`.
fn embody(
    world: &mut World,
    server: &mut Server,
    client: ClientId,
    player: &mut Player,
) -> Result<()> {
    if let Some(body) = player.find_new_body(world)? {
        server.set_player(client, Some(body))?;
        notify(server, client, &Notice::Body(player.name));
    }
    Ok(())
}

/// What a server says as it starts.
pub fn greeting(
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
