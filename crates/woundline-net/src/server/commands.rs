//! Commands on the server: its own console's, and its clients'.

use std::io;

use woundline::{
    Error, ErrorKind, Result, World,
    console::{Command, Console, Record, Reply, Role, Script},
    internal::{Network, NetworkReport, write_record},
};
use woundline_core::{
    codec::Writer,
    text::{printable, quote},
};

use super::{ClientId, Server, ServerEvent, watch::Watcher};
use crate::protocol::{self, Entity};

/// The files that administrators' commands may name, such as `save`'s and `map`'s. A path is as a
/// client typed it, so keep it from reaching what it should not.
pub trait Files: Send + Sync {
    /// Reads a whole file.
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>>;

    /// Writes a whole file.
    fn write(&mut self, path: &str, bytes: &[u8]) -> io::Result<()>;
}

fn no_files() -> io::Error {
    io::Error::other("this server gives its clients no files")
}

/// Whether a word names a body whose full state a client gets, or a part of the client's own.
fn may_read(world: &World, watcher: &Watcher, word: &str) -> bool {
    let Ok(bodies) = world.bodies() else { return false };
    let Some(body) = bodies.find_body(word) else {
        return watcher.player.is_some_and(|own| bodies.find_part(own, word).is_ok());
    };
    watcher.cares_for(body)
        || (watcher.interest.full_state && watcher.find(Entity::Body(body)).is_some())
}

impl protocol::Reply {
    pub(super) fn new(request: u32, records: &[Record]) -> Self {
        let mut out = Writer::default();
        records.iter().for_each(|record| write_record(record, &mut out));
        Self { request, records: out.bytes, error: None, unmet: None }
    }
}

impl Server {
    /// Lets administrators' commands read and write files. Until then, none can.
    pub fn set_files(&mut self, files: impl Files + 'static) {
        self.files = Some(Box::new(files));
    }

    /// As [`Console::run`], for the server's own console, whose `shrapnel_net` then knows of the
    /// network. The findings of `diag` come later, as [`ServerEvent::Diagnosed`].
    pub fn run(
        &mut self,
        world: &mut World,
        console: &mut Console,
        command: &Command,
    ) -> Result<Reply> {
        console.set_network(Network::Server);
        let mut reply = console.run(world, command)?;
        match reply.report.take() {
            Some(NetworkReport::Traffic) => reply.records.extend(self.report(world.seconds())),
            Some(NetworkReport::Diagnosis) => self.diagnoses.ask(None, Vec::new()),
            None => {}
        }
        Ok(reply)
    }

    fn report(&self, seconds: f64) -> impl Iterator<Item = Record> {
        let (mode, clients) = (self.options.mode.name(), self.clients().count());
        let record = Record::new(seconds, "net")
            .with("role", "server")
            .with("mode", mode)
            .with("clients", clients);
        let lead = record.saying(format!("server, in {mode} mode; clients: {clients}"));
        [lead].into_iter().chain(self.traffic.records(seconds))
    }

    /// Runs a client's command. There is no reply yet if a diagnosis is to follow.
    pub(super) fn answer(
        &mut self,
        world: &mut World,
        client: ClientId,
        request: u32,
        line: &str,
        cursor: Option<woundline_core::point::Point>,
    ) -> Option<protocol::Reply> {
        let outcome = self.run_for(world, client, line, cursor);
        let error = outcome.as_ref().err().cloned();
        self.events.push_back(ServerEvent::Command { client, line: printable(line), error });
        match outcome {
            Ok(reply) if reply.report == Some(NetworkReport::Diagnosis) => {
                self.diagnoses.ask(Some((client, request)), reply.records);
                None
            }
            Ok(reply) => Some(protocol::Reply {
                unmet: reply.unmet.as_ref().map(Into::into),
                ..protocol::Reply::new(request, &reply.records)
            }),
            Err(error) => Some(protocol::Reply {
                error: Some((&error).into()),
                ..protocol::Reply::new(request, &[])
            }),
        }
    }

    fn run_for(
        &mut self,
        world: &mut World,
        client: ClientId,
        line: &str,
        cursor: Option<woundline_core::point::Point>,
    ) -> Result<Reply> {
        let refuse = |why: &str| Error::new(ErrorKind::Refused, why);
        let peer = self
            .peers
            .get_mut(&client)
            .filter(|_| self.options.commands)
            .ok_or_else(|| refuse("this server takes no commands"))?;
        let role = peer.role().ok_or_else(|| refuse("you have not been admitted"))?;
        Script::check_role(line, role)?;
        // Even the error from a command could name a hidden body.
        if role != Role::Admin && peer.has_hidden_bodies {
            return Err(refuse(
                "some bodies are hidden from you, so commands need the `admin` role",
            ));
        }
        let (watcher, interest) = (&peer.watcher, &peer.watcher.interest);
        let is_limited = role != Role::Admin && (!interest.full_state || interest.range.is_some());
        if is_limited {
            Script::check_subjects(line, |word| may_read(world, watcher, word))?;
        }
        let read = |path: &str| self.files.as_mut().ok_or_else(no_files)?.read(path);
        let script = Script::parse(world, line, read).map_err(|error| match error.kind() {
            // It would list the names of bodies that are out of range.
            ErrorKind::UnknownName if is_limited && interest.range.is_some() => Error::new(
                ErrorKind::UnknownName,
                "the command has a word or a name that is not known",
            ),
            _ => error,
        })?;
        let [command] = script.commands() else {
            return Err(Error::new(ErrorKind::Syntax, "send one command at a time"));
        };
        peer.console.set_network(Network::Server);
        cursor.into_iter().try_for_each(|point| peer.console.put_cursor(point))?;
        let mut reply = peer.console.run(world, command)?;
        if let Some(file) = reply.saved.take() {
            let written = self
                .files
                .as_mut()
                .ok_or_else(no_files)
                .and_then(|files| files.write(&file.path, &file.bytes));
            let unwritable = |error: io::Error| {
                Error::new(
                    ErrorKind::Unavailable,
                    format!("cannot write {}: {error}", quote(&file.path)),
                )
            };
            written.map_err(|error| command.blame(unwritable(error)))?;
        }
        Ok(reply)
    }
}
