//! Admits clients, gives each a role and a creature, and carries out their inputs.

mod admission;
mod commands;
mod roster;

use std::{collections::VecDeque, path::Path};

use woundline::{
    BodyId, Creature, Error, ErrorKind, Name, Result, World,
    console::{Record, Role, Script},
};
use woundline_core::text::printable;
use woundline_net::{ClientId, Credentials, Interest, Server, ServerEvent};
use woundline_quic::{Fingerprint, Identity, Listener};

use super::{
    action::{Action, split_seen},
    cover::{self, CoverShape, cover_shapes},
    lobby_command::LobbyCommand,
    login::Token,
    message::ServerMessage,
    player::Player,
};
use crate::flags::HostFlags;
use roster::Roster;

/// How long a creature waits for a player who has left, by default.
pub const GRACE_S: f64 = 300.0;

/// How many administrators can join a full server.
pub const ADMIN_PLACES: u32 = 4;

/// The most inputs of one client that an update carries out. At 60 updates a second, that is more
/// than a client may send.
const MAX_INPUTS_PER_UPDATE: usize = 8;
/// More wait only if the server cannot keep up.
const MAX_WAITING_INPUTS: usize = 1024;

pub struct Lobby {
    token: Token,
    fingerprint: Fingerprint,
    /// The creature that every player gets, if the server has chosen one.
    pub creature: Option<Creature>,
    pub grace_s: f64,
    history_s: f64,
    /// What a player is sent, if not all.
    interest: Option<Interest>,
    roster: Roster,
    /// The clients that have said hello. One is let in at each update.
    waiting: VecDeque<(ClientId, Credentials)>,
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

fn give_body(server: &mut Server, client: ClientId, body: BodyId, name: Name) -> Result<()> {
    server.set_player(client, Some(body))?;
    notify(server, client, &ServerMessage::Body(name));
    Ok(())
}

impl Lobby {
    pub fn new(token: Token, fingerprint: Fingerprint, flags: &HostFlags) -> Self {
        let mut lobby = Self {
            token,
            fingerprint,
            creature: None,
            grace_s: GRACE_S,
            history_s: flags.history,
            interest: flags.interest(),
            roster: Roster::default(),
            waiting: VecDeque::new(),
            answers: Vec::new(),
            cover: Vec::new(),
        };
        // A creature called `world` would hide the subject of `expect world`.
        lobby.reserve([Name::lookup("world")]);
        lobby
    }

    /// Keeps names from every client.
    pub fn reserve(&mut self, names: impl IntoIterator<Item = Name>) {
        self.roster.reserved.extend(names);
    }

    /// The players whose creatures it moves, absent ones included.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        let absent = self.roster.absent.iter().map(|absentee| &absentee.player);
        self.roster.seats.values().map(|seat| &seat.player).chain(absent)
    }

    /// Moves the players by one tick.
    pub fn step(&mut self, world: &mut World, server: &mut Server) {
        self.roster.step_absent(world, self.grace_s);
        // A world that has been loaded may keep no history. One without ballistics cannot.
        if !self.roster.seats.is_empty() && self.history_s > 0.0 && world.history_s() == 0.0 {
            _ = world.set_history_s(self.history_s);
        }
        for client in Vec::from_iter(self.roster.seats.keys().copied()) {
            if let Err(error) = self.step_seat(world, server, client) {
                server.dismiss(client, error.message());
            }
        }
    }

    fn step_seat(
        &mut self,
        world: &mut World,
        server: &mut Server,
        client: ClientId,
    ) -> Result<()> {
        if let Some((body, name)) = self.roster.find_new_body(world, client)? {
            give_body(server, client, body, name)?;
        }
        let seat = self.roster.seats.get_mut(&client).expect("it is one of the keys");
        seat.ticks_played += 1;
        seat.player.step(world)?;
        self.set_interest(world, server, client)
    }

    /// An administrator gets all.
    fn set_interest(&self, world: &World, server: &mut Server, client: ClientId) -> Result<()> {
        let seat = &self.roster.seats[&client];
        let Some(interest) = self.interest.clone().filter(|_| seat.role != Role::Admin) else {
            return Ok(());
        };
        server.set_interest(client, interest.patients(seat.player.patient(world).as_slice()))
    }

    /// Acts on all that the server's latest update has brought, and returns the records to print.
    pub fn update(
        &mut self,
        world: &mut World,
        server: &mut Server,
        listener: &Listener,
    ) -> Vec<Record> {
        self.share_cover(world, server);
        self.answers.drain(..).for_each(|(client, message)| notify(server, client, &message));
        let mut records = Vec::new();
        self.handle_events(world, server, &mut records);
        self.admit_next(world, server, listener, &mut records);
        for client in Vec::from_iter(self.roster.seats.keys().copied()) {
            self.carry_out_inputs(world, server, client, &mut records);
        }
        self.handle_events(world, server, &mut records);
        records
    }

    /// Tells the clients of the cover shapes, if those have changed.
    fn share_cover(&mut self, world: &World, server: &mut Server) {
        let cover = Vec::from_iter(cover_shapes(world).take(cover::MAX_SENT));
        if cover != self.cover {
            let message = ServerMessage::Cover(cover.clone());
            self.roster.seats.keys().for_each(|client| notify(server, *client, &message));
            self.cover = cover;
        }
    }

    fn handle_events(&mut self, world: &mut World, server: &mut Server, records: &mut Vec<Record>) {
        while let Some(event) = server.poll() {
            match event {
                ServerEvent::Hello { client, credentials, .. } => {
                    self.waiting.push_back((client, credentials))
                }
                ServerEvent::Input { client, bytes, .. } => {
                    match self.roster.seats.get_mut(&client) {
                        Some(seat) if seat.inputs.len() < MAX_WAITING_INPUTS => {
                            seat.inputs.push_back(bytes)
                        }
                        _ => server.dismiss(client, "the client sends too often for this server"),
                    }
                }
                ServerEvent::Command { client, line, error, .. } => {
                    records.push(self.command_record(world, client, &line, error.as_ref()))
                }
                ServerEvent::Left { client, reason, .. } => {
                    let ((record, who), reason) =
                        (self.client_record(world, "left", client), self.token.redact(&reason));
                    self.waiting.retain(|(other, _)| *other != client);
                    self.roster.leave(world, client);
                    let text = format!("{who} is gone: {reason}");
                    records.push(record.with("reason", reason).saying(text));
                }
                ServerEvent::Diagnosed(findings) => records.extend(findings),
                _ => {}
            }
        }
    }

    fn admit_next(
        &mut self,
        world: &mut World,
        server: &mut Server,
        listener: &Listener,
        records: &mut Vec<Record>,
    ) {
        let Some((client, credentials)) = self.waiting.pop_front() else { return };
        let address = listener.client_address(client).map(|address| address.to_string());
        let seated = self.check_login(&credentials).and_then(|applicant| {
            // After a crash, the server may still count the old connection as open.
            let mut seats = self.roster.seats.iter();
            if let Some((old, _)) = seats.find(|(_, seat)| Some(seat.owner) == applicant.owner) {
                server.dismiss(*old, "the same key and name have joined again");
                self.handle_events(world, server, records);
            }
            self.seat(world, server, (client, address.unwrap_or_default()), applicant)
        });
        if let Err(error) = seated {
            return server.dismiss(client, error.message());
        }
        let ((record, who), seat) =
            (self.client_record(world, "joined", client), &self.roster.seats[&client]);
        let (role, address) = (seat.role.name(), seat.address.as_str());
        let text = format!("{who} joins from {address}, with the role `{role}`");
        records.push(record.with("role", role).with("address", address).saying(text));
    }

    fn carry_out_inputs(
        &mut self,
        world: &mut World,
        server: &mut Server,
        client: ClientId,
        records: &mut Vec<Record>,
    ) {
        for _ in 0..MAX_INPUTS_PER_UPDATE {
            let seat = self.roster.seats.get_mut(&client).expect("it is one of the keys");
            let Some(bytes) = seat.inputs.pop_front() else { return };
            let (line, role) = (String::from_utf8_lossy(&bytes), seat.role);
            let (seen, typed) = split_seen(&line);
            if let Some(Ok(action)) = Action::parse(typed) {
                let refused = |error: Error| ServerMessage::Refused(error.to_string());
                let answer = seat
                    .player
                    .act_as_seen(world, action, seen)
                    .map_or_else(refused, |()| ServerMessage::Done);
                self.answers.push((client, answer));
            } else if let Some(Ok(command)) = LobbyCommand::parse(&line) {
                let report = self.run(world, server, &command, role);
                records.push(self.command_record(
                    world,
                    client,
                    &printable(&line),
                    report.as_ref().err(),
                ));
                let report = report.map_err(|error| error.to_string());
                // It costs far more than an input, and so is the last in this update.
                return self.answers.push((client, ServerMessage::Report(report)));
            } else {
                let why = "an input is malformed: the inputs are `walk`, `jump`, `crouch`, `lie`, \
                           `stand`, `fire`, `equip`, `lob`, `swing`, `tend`, `players` and `kick`";
                return server.dismiss(client, why);
            }
        }
    }

    fn command_record(
        &self,
        world: &World,
        client: ClientId,
        line: &str,
        error: Option<&Error>,
    ) -> Record {
        let ((record, who), line) =
            (self.client_record(world, "command", client), self.token.redact(line));
        let error = error.map(|error| self.token.redact(error.message()));
        let text = error.as_ref().map_or_else(
            || format!("{who} runs `{line}`"),
            |error| format!("{who} is refused `{line}`: {error}"),
        );
        record.with("line", line).with("error", error).saying(text)
    }

    /// Starts a record about a client, and returns it with the client's name for messages.
    fn client_record(
        &self,
        world: &World,
        event: &'static str,
        client: ClientId,
    ) -> (Record, String) {
        let name = self.roster.seats.get(&client).map(|seat| seat.player.name.to_string());
        let who =
            name.as_ref().map_or_else(|| client.to_string(), |name| format!("{name} ({client})"));
        (
            Record::new(world.seconds(), event).with("client", client.to_bits()).with("body", name),
            who,
        )
    }
}

/// The names that a scenario gives to what it spawns.
pub fn spawned_names(script: &Script) -> impl Iterator<Item = Name> {
    script.commands().iter().filter_map(|command| {
        Name::new(&command.argument_of("spawn").or_else(|| command.argument_of("spawnpart"))?).ok()
    })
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
