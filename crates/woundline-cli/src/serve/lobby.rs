//! Who may come in, with what role and creature.

use std::collections::BTreeMap;

use woundline::{Creature, Error, ErrorKind, Name, Result, console::Record};
use woundline_net::{ClientId, Role, ServerEvent};
use woundline_quic::Listener;

use super::{Host, player::Player};
use crate::{
    state::Token,
    ticket::{Action, Notice, Ticket},
};

pub(super) struct Lobby {
    token: Token,
    /// Everyone's, if the server has chosen.
    creature: Option<Creature>,
    players: BTreeMap<ClientId, Player>,
    /// Held back until what the inputs did has been sent.
    answers: Vec<(ClientId, Notice)>,
}

fn refuse(why: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Refused, why)
}

fn notify(host: &mut Host, client: ClientId, notice: &Notice) {
    // It fails only for a client that has gone.
    _ = host.server.send(client, &serde_json::to_vec(notice).expect("a notice is text"));
}

impl Lobby {
    pub(super) fn new(token: Token, creature: Option<Creature>) -> Self {
        Self { token, creature, players: BTreeMap::new(), answers: Vec::new() }
    }

    /// Answers the inputs that were handled before the server's latest update.
    pub(super) fn answer(&mut self, host: &mut Host) {
        self.answers.drain(..).for_each(|(client, notice)| notify(host, client, &notice));
    }

    /// Moves the players by one tick.
    pub(super) fn step(&mut self, host: &mut Host) {
        for (client, player) in &mut self.players {
            if let Err(error) =
                embody(host, *client, player).and_then(|()| player.step(&mut host.world))
            {
                host.server.dismiss(*client, error.message());
            }
        }
    }

    /// Returns what to print.
    pub(super) fn handle(
        &mut self,
        host: &mut Host,
        listener: &Listener,
        event: ServerEvent,
    ) -> Vec<Record> {
        let record = match event {
            ServerEvent::Hello { client, credentials, .. } => {
                match self.welcome(host, client, credentials.as_bytes()) {
                    Ok(role) => {
                        let address = listener
                            .client_address(client)
                            .map(|address| address.to_string())
                            .unwrap_or_default();
                        let (record, who) = self.about(host, "joined", client);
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
                        host.server.dismiss(client, error.message());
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
                        let done = player.act(&mut host.world, action);
                        let refused = |error: Error| Notice::Refused(error.to_string());
                        self.answers.push((client, done.map_or_else(refused, |()| Notice::Done)));
                    }
                    _ => host.server.dismiss(
                        client,
                        "an input is malformed: the inputs are `walk`, `jump` and `fire`",
                    ),
                }
                None
            }
            ServerEvent::Command { client, line, error, .. } => {
                let ((record, who), line) =
                    (self.about(host, "command", client), self.token.hidden_in(&line));
                let error = error.map(|error| self.token.hidden_in(error.message()));
                let text = error.as_ref().map_or_else(
                    || format!("{who} runs `{line}`"),
                    |error| format!("{who} is refused `{line}`: {error}"),
                );
                Some(record.with("line", line).with("error", error).saying(text))
            }
            ServerEvent::Left { client, reason, .. } => {
                let ((record, who), reason) =
                    (self.about(host, "left", client), self.token.hidden_in(&reason));
                self.players
                    .remove(&client)
                    .into_iter()
                    .for_each(|player| player.leave(&mut host.world));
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
    fn about(&self, host: &Host, event: &'static str, client: ClientId) -> (Record, String) {
        let name = self.players.get(&client).map(|player| player.name.to_string());
        let who =
            name.as_ref().map_or_else(|| client.to_string(), |name| format!("{name} ({client})"));
        (
            Record::new(host.world.seconds(), event)
                .with("client", client.to_bits())
                .with("body", name),
            who,
        )
    }

    fn welcome(&mut self, host: &mut Host, client: ClientId, credentials: &[u8]) -> Result<Role> {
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
            self.free_name(host, ticket.name.as_deref().unwrap_or("player"))?,
            creature,
            client,
        );
        host.server.admit(client, role)?;
        embody(host, client, &mut player)?;
        self.players.insert(client, player);
        Ok(role)
    }

    /// A name that is taken gets a number. A player's creature from a save waits for its name.
    fn free_name(&self, host: &Host, wanted: &str) -> Result<Name> {
        let is_free = |name: &Name| {
            // `expect world` would mean the creature.
            !name.matches("world")
                && self.players.values().all(|player| player.name != *name)
                && Player::may_be_called(&host.world, name)
        };
        let wanted = Name::new(wanted)?;
        let numbered = (2..).map(|number: u32| {
            Name::from_label(&format!("{}_{number}", &wanted[..wanted.floor_char_boundary(24)]))
        });
        Ok([wanted].into_iter().chain(numbered).find(is_free).unwrap_or(wanted))
    }
}

/// Gives a player a body, if it has none: at first, and after a `despawn` or a `load`.
fn embody(host: &mut Host, client: ClientId, player: &mut Player) -> Result<()> {
    if let Some(body) = player.find_new_body(&mut host.world)? {
        host.server.set_player(client, Some(body))?;
        notify(host, client, &Notice::Body(player.name));
    }
    Ok(())
}
