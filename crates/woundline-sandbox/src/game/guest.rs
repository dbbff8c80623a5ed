//! A world that another window, or `woundline serve`, runs.

use std::{
    collections::{BTreeMap, VecDeque},
    net::SocketAddr,
    time::Duration,
};

use woundline::{
    BodyId, Error, ErrorKind, Name, Posture, Treatment,
    console::{Record, Role},
};
use woundline_host::{
    diagnostic::Failure,
    play::{
        action::{COMMAND_INTERVAL, seen_at},
        cover::CoverShape,
        lobby_command::LobbyCommand,
        message::ServerMessage,
        weapons::{self, RELOAD_S},
    },
    secrets::InstanceLock,
};
use woundline_net::{Answer, Client, ClientEvent};
use woundline_quic::{Connection, Fingerprint};

use super::{GameCommand, GameEvent, Prognosis, RENDERER, free_name};

const MAX_WAITING: usize = 256;

struct QueuedCommand {
    line: String,
    cursor: Option<[f32; 2]>,
    /// Set if the answer is this body's prognosis.
    about: Option<BodyId>,
}

pub(crate) struct Guest {
    pub(super) client: Client,
    connection: Connection,
    address: SocketAddr,
    _lock: Option<InstanceLock>,
    waiting: VecDeque<QueuedCommand>,
    resume_at: Duration,
    prognoses: BTreeMap<u32, BodyId>,
    /// The name of the latest spawn, which counts as taken before the server has answered.
    latest_spawn: Option<Name>,
    /// The world's time at the latest predicted shot.
    fired_s: f64,
    pub(super) cover: Vec<CoverShape>,
    pub(super) game_events: Vec<GameEvent>,
}

impl Guest {
    pub(crate) fn join(
        address: SocketAddr,
        fingerprint: Fingerprint,
        mut client: Client,
        lock: Option<InstanceLock>,
    ) -> Result<Self, Failure> {
        client.set_renderer(Name::lookup(RENDERER));
        Ok(Self {
            client,
            connection: Connection::open(address, fingerprint)?,
            address,
            _lock: lock,
            waiting: VecDeque::new(),
            resume_at: Duration::ZERO,
            prognoses: BTreeMap::new(),
            latest_spawn: None,
            fired_s: f64::MIN,
            cover: Vec::new(),
            game_events: Vec::new(),
        })
    }

    pub(super) fn status(&self) -> String {
        match (self.client.farewell(), self.client.role()) {
            (Some(why), _) => format!("not connected: {why}"),
            (None, Some(role)) => format!("guest of {}, as {}", self.address, role.name()),
            (None, None) => format!("joining {}", self.address),
        }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.client.farewell().is_none() && self.client.world().is_some()
    }

    pub(super) fn send(&mut self, command: GameCommand) {
        if let Err(error) = self.translate(command) {
            self.game_events.push(GameEvent::Failed(error.into()));
        }
    }

    fn translate(&mut self, command: GameCommand) -> woundline::Result<()> {
        let player = self.client.player().and_then(|body| self.client.body(body));
        let (line, cursor, about) = match command {
            GameCommand::Walk(way) => {
                return self.client.send(
                    format!("walk {} {}", if way < 0.0 { "l" } else { "r" }, way.abs() * 1e6)
                        .as_bytes(),
                );
            }
            GameCommand::Jump => return self.client.send(b"jump"),
            GameCommand::Posture(Posture::Standing) => return self.client.send(b"stand"),
            GameCommand::Posture(Posture::Crouching) => return self.client.send(b"crouch"),
            GameCommand::Posture(_) => return self.client.send(b"lie"),
            GameCommand::Swing(blow, [x, y]) => {
                return self.attack(&format!("swing {blow} {x},{y}"));
            }
            GameCommand::Throw(kind, [x, y]) => {
                return self.client.send(format!("lob {kind} {x},{y}").as_bytes());
            }
            GameCommand::Fire(weapon, point) => {
                let Some((player, world)) = player.zip(self.client.world()) else { return Ok(()) };
                let held = player.parts.iter().find_map(|part| part.weapon);
                if held == Some(weapon)
                    || weapons::guns(world).any(|gun| *gun == weapon)
                    || self.client.role() != Some(Role::Admin)
                {
                    return self.fire(weapon, held, point);
                }
                // A shot sent now would overtake the queued `hold`, so firing waits for the next
                // click.
                (format!("hold {} {weapon}", player.vitals.name), None, None)
            }
            GameCommand::Line(line, cursor) => match LobbyCommand::parse(&line) {
                Some(command) => return command.and_then(|_| self.client.send(line.as_bytes())),
                None => (line, cursor, None),
            },
            GameCommand::Spawn(kind, point) => {
                let name = free_name(kind, |name| {
                    self.latest_spawn == Some(*name)
                        || self.client.bodies().any(|body| body.vitals.name == *name)
                });
                self.latest_spawn = Some(name);
                (format!("spawn {name} {kind}"), Some(point), None)
            }
            GameCommand::Respawn => (
                format!("despawn {}", player.map_or(Name::default(), |player| player.vitals.name)),
                None,
                None,
            ),
            GameCommand::Treat { part, treatment, undo } => {
                let parts = self.client.bodies().flat_map(|body| &body.parts);
                let Some(part) = parts.map(|each| each.info.part).find(|each| each.id == part)
                else {
                    return Ok(());
                };
                let line = match treatment {
                    Treatment::Transfusion(ml) => format!("transfuse {} {ml}", part.body_name),
                    Treatment::Fluid(fluid, ml) => {
                        format!("transfuse {} {ml} {fluid}", part.body_name)
                    }
                    _ => format!(
                        "treat {}.{} {treatment}{}",
                        part.body_name,
                        part.name,
                        if undo { " off" } else { "" }
                    ),
                };
                (line, None, None)
            }
            GameCommand::Prognosis(body) => {
                let Some(view) = self.client.body(body) else { return Ok(()) };
                let vitals = view.vitals;
                if view.is_outward_only {
                    return self.client.send(format!("tend {}", vitals.name).as_bytes());
                }
                (
                    format!(
                        "{} {}",
                        if vitals.alive { "forecast" } else { "autopsy" },
                        vitals.name
                    ),
                    None,
                    Some(body),
                )
            }
        };
        if self.waiting.len() >= MAX_WAITING {
            return Err(Error::new(ErrorKind::Limit, "the server takes only 25 commands a second"));
        }
        self.waiting.push_back(QueuedCommand { line, cursor, about });
        Ok(())
    }

    fn attack(&mut self, line: &str) -> woundline::Result<()> {
        self.client.send(seen_at(self.client.pose_tick(), line).as_bytes())
    }

    /// Takes up the weapon if it is a gun that any player may have, and fires what is then held.
    fn fire(
        &mut self,
        wanted: Name,
        held: Option<Name>,
        [x, y]: [f32; 2],
    ) -> woundline::Result<()> {
        let Some(world) = self.client.world() else { return Ok(()) };
        let (now_s, is_gun) = (world.seconds(), weapons::guns(world).any(|gun| *gun == wanted));
        if is_gun && held != Some(wanted) {
            self.client.send(format!("equip {wanted}").as_bytes())?;
        }
        self.attack(&format!("fire {x},{y}"))?;
        // The server will refuse a shot that follows another too soon.
        if let Some(held) = held.filter(|_| (now_s - self.fired_s).abs() >= f64::from(RELOAD_S)) {
            self.fired_s = now_s;
            // It fails only for a shot that the server will refuse too.
            _ = weapons::predict_fire(&mut self.client, if is_gun { wanted } else { held }, [x, y]);
        }
        Ok(())
    }

    pub(super) fn exchange(&mut self, now: Duration) {
        self.connection.exchange(&mut self.client);
        self.client.update(now);
        if let Some(QueuedCommand { line, cursor, about }) =
            self.waiting.pop_front_if(|_| now >= self.resume_at)
        {
            self.resume_at = now + COMMAND_INTERVAL;
            match cursor
                .map_or(Ok(()), |point| self.client.set_cursor(point))
                .and_then(|()| self.client.command(&line))
            {
                Ok(request) => self.prognoses.extend(about.map(|body| (request, body))),
                Err(error) => self.game_events.push(GameEvent::Failed(error.into())),
            }
        }
        while let Some(event) = self.client.poll() {
            let seconds = self.client.world().map_or(0.0, |world| world.seconds());
            match event {
                ClientEvent::World(event) => {
                    self.game_events.push(GameEvent::World(Box::new(event)))
                }
                ClientEvent::Joined => {
                    let role = self.client.role().map(Role::name);
                    let record =
                        Record::new(seconds, "joined").with("role", role).saying(self.status());
                    self.game_events.extend([GameEvent::Opened, GameEvent::Output(vec![record])]);
                }
                ClientEvent::Answer(answer) => self.handle_answer(answer),
                ClientEvent::Message(bytes) => match serde_json::from_slice(&bytes) {
                    Ok(ServerMessage::Cover(cover)) => self.cover = cover,
                    Ok(ServerMessage::Report(report)) => self.game_events.push(match report {
                        Ok(report) => GameEvent::Output(report.records(seconds)),
                        Err(why) => GameEvent::Failed(Error::new(ErrorKind::Refused, why).into()),
                    }),
                    _ => {}
                },
                ClientEvent::Left(why) => self.game_events.push(GameEvent::Failed(why.into())),
                _ => {}
            }
        }
        self.game_events.extend(self.client.world().and_then(GameEvent::tracers));
        self.connection.exchange(&mut self.client);
    }

    fn handle_answer(&mut self, Answer { request, records, error, unmet, .. }: Answer) {
        let Some(body) = self.prognoses.remove(&request) else {
            self.game_events.push(GameEvent::Output(records));
            return self
                .game_events
                .extend(error.or(unmet).map(|error| GameEvent::Failed(error.into())));
        };
        let prognosis = match (records.first(), error) {
            (Some(record), _) if record.event() == "forecast" => {
                let at =
                    |field: &str| record.number(field).map(|seconds| record.seconds() + seconds);
                let cause = record.text("cause").map(str::to_owned);
                Prognosis::Forecast {
                    collapse_s: at("collapse_s"),
                    death: at("death_s").zip(cause),
                    horizon_s: record.number("horizon_s").unwrap_or(0.0),
                }
            }
            (Some(record), _) => Prognosis::Text(record.to_string()),
            (None, error) => {
                Prognosis::Text(error.map_or(String::new(), |error| error.message().to_owned()))
            }
        };
        self.game_events.push(GameEvent::Prognosis(body, prognosis));
    }

    pub(super) fn close(mut self) {
        self.client.leave("its window was closed");
        self.connection.close(&mut self.client);
    }
}
