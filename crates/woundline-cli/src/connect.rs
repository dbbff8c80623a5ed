//! `woundline connect`.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use clap::Args;
use woundline::{Error, ErrorKind, Event, EventKind, Name, PartRef, World, console::Record};
use woundline_host::{
    diagnostic::{ExitStatus, Failure},
    files, flags,
    output::Output,
    play::{
        action::{ACTIONS, Action, COMMAND_INTERVAL, seen_at},
        lobby_command::LobbyCommand,
        login::{DEFAULT_NAME, Login},
        message::ServerMessage,
    },
    secrets::Secrets,
};
use woundline_net::{Answer, Client, ClientEvent};
use woundline_quic::{Connection, Fingerprint};

use crate::{
    interrupt,
    terminal::{Terminal, Typed, WhenFull, own_help},
};

const FRAME: Duration = Duration::from_millis(10);

#[derive(Args)]
pub(crate) struct Options {
    /// The server, as HOST:PORT, HOST or PORT
    address: String,
    /// What the server printed; not needed for one that you run on this machine
    #[arg(long, value_name = "HEX")]
    fingerprint: Option<Fingerprint>,
    /// Your creature's name
    #[arg(long, value_parser = Name::new, default_value = DEFAULT_NAME)]
    name: Name,
    /// Your creature, `human`, `action` or `classic`, unless the server has chosen
    #[arg(long, value_name = "PRESET")]
    creature: Option<String>,
    #[command(flatten)]
    secrets: Secrets,
    /// Settings that the server must have too; without them, the server's are adopted
    #[arg(long, value_name = "FILE.toml")]
    config: Option<PathBuf>,
    /// Have `fire` and `swing` meet bodies where this client has them, and not where they are on arrival
    #[arg(long)]
    lag_compensation: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

/// A client's console. It sends one line at a time, each when the last has been answered.
struct Session {
    client: Client,
    terminal: Terminal,
    output: Output,
    /// It is off unless asked for, since a script that has a body moved and then fires means the present.
    compensates_lag: bool,
    /// Whether the latest line has yet to be answered.
    waiting: bool,
    resume_at: Instant,
    /// The name of a newly given body. The server sends it before the world, so it waits here to be
    /// printed.
    new_body: Option<Name>,
    status: ExitStatus,
}

pub(crate) fn connect(options: &Options) -> Result<ExitStatus, Failure> {
    let address = flags::address(&options.address)?;
    let fingerprint = options.secrets.fingerprint(options.fingerprint, address)?;
    let (key, _lock) = options.secrets.player_key((address, fingerprint), options.name)?;
    let login = Login {
        name: Some(options.name.to_string()),
        key,
        creature: options.creature.clone(),
        token: options.secrets.given_token()?.map(|token| token.0),
    };
    let settings = files::settings(options.config.as_deref())?.without_particles();
    let client = login.client(&settings, options.config.is_some())?;
    let (mut connection, started) = (Connection::open(address, fingerprint)?, Instant::now());
    let terminal = Terminal::open(WhenFull::Wait)?;
    let mut session = Session {
        client,
        output: Output::writing_to(terminal.printer.clone(), options.json),
        terminal,
        compensates_lag: options.lag_compensation,
        waiting: false,
        resume_at: started,
        new_body: None,
        status: ExitStatus::Passed,
    };

    let outcome = loop {
        connection.exchange(&mut session.client);
        session.client.update(started.elapsed());
        match session.update() {
            Ok(None) => connection.exchange(&mut session.client),
            Ok(Some(status)) => break Ok(status),
            Err(failure) => break Err(failure),
        }
        thread::sleep(FRAME);
    };
    session.client.leave("its user quit");
    connection.close(&mut session.client);
    outcome
}

impl Session {
    /// Prints what has happened and sends the next line. Returns the exit status once it is time to
    /// leave.
    fn update(&mut self) -> Result<Option<ExitStatus>, Failure> {
        self.print_events()?;
        if let Some(why) = self.client.farewell() {
            self.terminal.printer.print_error(&why.clone().into());
            return Ok(Some(ExitStatus::Unavailable));
        }
        // Only a script fails on a bad line: someone at the keyboard has already seen the error.
        let status = Some(if io::stdin().is_terminal() { ExitStatus::Passed } else { self.status });
        if interrupt::is_requested() {
            return Ok(status);
        }
        if self.client.world().is_none() || self.waiting || Instant::now() < self.resume_at {
            return Ok(None);
        }
        match self.terminal.next() {
            Typed::Line(line) => self.run(&line)?,
            Typed::Nothing => {}
            Typed::End | Typed::Quit => return Ok(status),
        }
        Ok(None)
    }

    fn run(&mut self, line: &str) -> Result<(), Failure> {
        let help = own_help(self.seconds(), line, &ACTIONS);
        self.output.records(&help)?;
        if help.len() == 1 {
            return Ok(());
        }
        let is_aimed = Action::parse(line).map(|action| action.map(Action::is_aimed));
        let sent = match is_aimed.or_else(|| Some(LobbyCommand::parse(line)?.map(|_| false))) {
            Some(Ok(true)) if self.compensates_lag => {
                self.client.send(seen_at(self.client.pose_tick(), line).as_bytes())
            }
            Some(parsed) => parsed.and_then(|_| self.client.send(line.as_bytes())),
            None => self.client.command(line).map(drop),
        };
        match sent {
            Ok(()) => (self.waiting, self.resume_at) = (true, Instant::now() + COMMAND_INTERVAL),
            Err(error) => self.print_error(&error, ExitStatus::BadInput),
        }
        Ok(())
    }

    fn print_events(&mut self) -> Result<(), Failure> {
        let (mut records, mut tick) = (Vec::new(), 0);
        while let Some(event) = self.client.poll() {
            // Similar events are merged into one line only within a tick.
            if !matches!(&event, ClientEvent::World(event) if std::mem::replace(&mut tick, event.tick) == event.tick)
            {
                self.output.records(&std::mem::take(&mut records))?;
            }
            let record = |name: &'static str| Record::new(self.seconds(), name);
            match event {
                ClientEvent::World(event) => records.extend(self.narrate(&event)),
                ClientEvent::Joined => {
                    let role = self.client.role().map_or("", |role| role.name());
                    records.push(record("joined").with("role", role).saying(format!(
                        "you have joined with the role `{role}`; `help` lists the commands"
                    )));
                }
                ClientEvent::SettingsDiffer(named) => {
                    let text =
                        format!("the server's settings are adopted:\n    {}", named.join("\n    "));
                    records
                        .push(record("settings_adopted").with("differences", named).saying(text));
                }
                ClientEvent::Resynchronised => records.push(
                    record("resynchronised").saying("the server has sent its whole state again"),
                ),
                ClientEvent::Repaired { chunks, shards, .. } => {
                    records.push(
                        record("repaired")
                            .with("chunks", chunks)
                            .with("shards", shards)
                            .saying("a divergence from the server is repaired"),
                    );
                }
                ClientEvent::Answer(answer) => self.handle_answer(answer)?,
                ClientEvent::Message(bytes) => match serde_json::from_slice(&bytes) {
                    Ok(ServerMessage::Body(name)) => self.new_body = Some(name),
                    Ok(ServerMessage::Done) => self.waiting = false,
                    Ok(ServerMessage::Report(Ok(report))) => {
                        records.extend(report.records(self.seconds()));
                        self.waiting = false;
                    }
                    Ok(ServerMessage::Refused(why) | ServerMessage::Report(Err(why))) => {
                        self.print_error(&Error::new(ErrorKind::Refused, why), ExitStatus::BadInput)
                    }
                    Ok(ServerMessage::Cover(_)) | Err(_) => {}
                },
                _ => {}
            }
        }
        if let Some(name) = self.new_body.take_if(|_| self.client.world().is_some()) {
            let record = Record::new(self.seconds(), "player").with("body", name.as_str());
            records.push(record.saying(format!("your creature is {name}")));
        }
        self.output.records(&records)
    }

    /// A hit is mostly told by its track, but an onlooker is sent none.
    fn narrate(&self, event: &Event) -> Option<Record> {
        let is_outward = |part: PartRef| {
            part.body.and_then(|body| self.client.body(body)).is_some_and(|it| it.is_outward_only)
        };
        match event.kind {
            EventKind::Hit { part: Some(part), .. } if is_outward(part) => {
                Record::of_hit(self.client.world()?, event)
            }
            _ => Record::of_event(self.client.world()?, event),
        }
    }

    fn handle_answer(&mut self, answer: Answer) -> Result<(), Failure> {
        let rate = self.client.world().map_or(1.0, |world| world.settings().tick_rate());
        let waited = Instant::now() + Duration::from_secs_f64(answer.wait_ticks as f64 / rate);
        (self.waiting, self.resume_at) = (false, self.resume_at.max(waited));
        self.output.records(&answer.records)?;
        answer.error.iter().for_each(|error| self.print_error(error, ExitStatus::BadInput));
        answer.unmet.iter().for_each(|error| self.print_error(error, ExitStatus::CheckFailed));
        Ok(())
    }

    fn print_error(&mut self, error: &Error, status: ExitStatus) {
        self.terminal.print_error(error);
        (self.waiting, self.status) = (false, self.status.max(status));
    }

    fn seconds(&self) -> f64 {
        self.client.world().map_or(0.0, World::seconds)
    }
}
