//! A client's console. Commands that only read its own view run here, and the rest on the server.

use std::{collections::BTreeMap, io, time::Duration};

use woundline::{
    Error, ErrorKind, Name, Result,
    console::{Console, Record, Reply, Script},
    internal::{Network, NetworkReport, read_record},
};
use woundline_core::codec::Reader;
use woundline_core::point::Point;

use super::{Client, ClientEvent, check_size, session::Session};
use crate::{
    protocol::{self, ToServer},
    report::{DiagnosisReport, PROBE_TIMEOUT},
};

/// The server waits for its own probes first, so a client waits twice as long.
const DIAGNOSIS_TIMEOUT: Duration = PROBE_TIMEOUT.saturating_mul(2);

/// The outcome of a [command](Client::command).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Answer {
    /// The number that the call returned.
    pub request: u32,
    /// Its output.
    pub records: Vec<Record>,
    /// Why it did not run.
    pub error: Option<Error>,
    /// For an `expect` that did not hold, what was found instead.
    pub unmet: Option<Error>,
    /// For a `wait`, the ticks to let pass before the next command.
    pub wait_ticks: u64,
}

#[derive(Default)]
pub(super) struct CommandState {
    console: Console,
    latest_request: u32,
    cursor: Option<Point>,
    /// How long each diagnosis has waited for the server.
    diagnoses: BTreeMap<u32, Duration>,
}

impl Client {
    /// Runs one line of the console's language, here or on the server, and returns a number. Its
    /// outcome comes as the [`ClientEvent::Answer`] with that number.
    pub fn command(&mut self, line: &str) -> Result<u32> {
        check_size("a command", line.len())?;
        self.session()?;
        let request = self.commands.latest_request.wrapping_add(1);
        if !Script::is_local(line) {
            let cursor = self.commands.cursor;
            self.queue_request(&ToServer::Command { request, line: line.to_owned(), cursor })?;
            self.commands.cursor = None;
        } else {
            let answer = match self.run_here(line) {
                Ok(Reply { report: Some(NetworkReport::Diagnosis), .. }) => {
                    self.queue_request(&ToServer::Diagnose(request))?;
                    self.commands.diagnoses.insert(request, Duration::ZERO);
                    None
                }
                Ok(Reply { report: Some(NetworkReport::Traffic), .. }) => {
                    Some(Answer { records: self.report(), ..Answer::default() })
                }
                Ok(Reply { records, wait_ticks, .. }) => {
                    Some(Answer { records, wait_ticks, ..Answer::default() })
                }
                Err(error) => Some(Answer { error: Some(error), ..Answer::default() }),
            };
            self.events
                .extend(answer.map(|answer| ClientEvent::Answer(Answer { request, ..answer })));
        }
        self.commands.latest_request = request;
        Ok(request)
    }

    /// Sets where commands act when they are given no point.
    pub fn set_cursor(&mut self, point: [f32; 2]) -> Result<()> {
        self.put_cursor(point.into())
    }

    /// As [`set_cursor`](Self::set_cursor), for a 3D world.
    pub fn set_cursor_3d(&mut self, point: [f32; 3]) -> Result<()> {
        self.put_cursor(point.into())
    }

    fn put_cursor(&mut self, point: Point) -> Result<()> {
        point.checked("the cursor", point.z().is_some())?;
        self.commands.cursor = Some(point);
        Ok(())
    }

    /// As [`Console::set_renderer`].
    pub fn set_renderer(&mut self, name: Name) {
        self.commands.console.set_renderer(name);
    }

    /// As [`Console::highlight_seconds`].
    pub fn highlight_seconds(&self) -> f64 {
        self.world().map_or(0.0, |world| self.commands.console.highlight_seconds(world))
    }

    fn run_here(&mut self, line: &str) -> Result<Reply> {
        let Some(Session { replica, .. }) = &mut self.session else { return Ok(Reply::default()) };
        let (parts, wounds) = self
            .remote
            .parts()
            .fold((0, 0), |(parts, wounds), part| (parts + 1, wounds + part.wounds.len() as u32));
        self.commands.console.set_network(Network::Client {
            bodies: self.remote.bodies.len(),
            parts,
            wounds,
        });
        match Script::parse(replica.world(), line, |_| Err(io::ErrorKind::NotFound.into()))?
            .commands()
        {
            [] => Ok(Reply::default()),
            [command] => replica.run(&mut self.commands.console, command),
            _ => Err(Error::new(ErrorKind::Syntax, "send one command at a time")),
        }
    }

    fn report(&self) -> Vec<Record> {
        let Some(session) = &self.session else { return Vec::new() };
        let (seconds, mode, counts) =
            (session.replica.world().seconds(), session.mode.name(), self.counts);
        let lead = Record::new(seconds, "net")
            .with("role", "client")
            .with("mode", mode)
            .with("eased", counts.eased)
            .with("repairs", counts.repairs)
            .with("snapshots", counts.snapshots)
            .saying(format!(
                "client, in {mode} mode; shards eased: {}, repairs: {}, snapshots: {}",
                counts.eased, counts.repairs, counts.snapshots
            ));
        [lead].into_iter().chain(self.traffic.records(seconds)).collect()
    }

    pub(super) fn on_reply(&mut self, reply: protocol::Reply) -> Result<()> {
        let (mut input, mut records) = (Reader(&reply.records), Vec::new());
        while !input.0.is_empty() {
            records.push(read_record(&mut input)?);
        }
        // A diagnosis that has timed out was answered then, so a late reply to it is dropped.
        let waited = self.commands.diagnoses.remove(&reply.request);
        if waited.is_none_or(|waited| waited < DIAGNOSIS_TIMEOUT) {
            let (error, unmet) = (reply.error.map(Into::into), reply.unmet.map(Into::into));
            self.events.push_back(ClientEvent::Answer(Answer {
                request: reply.request,
                records,
                error,
                unmet,
                wait_ticks: 0,
            }));
        }
        Ok(())
    }

    pub(super) fn time_out_diagnoses(&mut self, time: Duration) {
        let seconds = self.world().map_or(0.0, |world| world.seconds());
        for (request, waited) in
            self.commands.diagnoses.iter_mut().filter(|(_, waited)| **waited < DIAGNOSIS_TIMEOUT)
        {
            *waited = waited.saturating_add(time);
            if *waited < DIAGNOSIS_TIMEOUT {
                continue;
            }
            let (mut report, is_receiving) =
                (DiagnosisReport::new(seconds), self.silence < PROBE_TIMEOUT);
            let detail = format!("its last bytes came {:.1} s ago", self.silence.as_secs_f64());
            report.add("from_server", is_receiving, &detail);
            if !self.unsent.bytes.is_empty() {
                report.broken(
                    "queue",
                    "messages wait on the client: the transport is not taking them",
                );
            } else if is_receiving {
                report.broken("to_server", "the server does not answer what it is sent");
            }
            self.events.push_back(ClientEvent::Answer(Answer {
                request: *request,
                records: report.finish(),
                ..Answer::default()
            }));
        }
    }
}
