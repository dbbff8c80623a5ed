//! A world that another window, or `woundline serve`, runs.

use std::{
    collections::{BTreeMap, VecDeque},
    net::SocketAddr,
    time::Duration,
};

use woundline::{
    BodyId, Error, ErrorKind, Name, Treatment,
    console::{Record, Role},
};
use woundline_host::{diagnostic::Failure, ticket::BETWEEN_COMMANDS};
use woundline_net::{Answer, Client, ClientEvent};
use woundline_quic::{Connection, Fingerprint};

use super::{News, Order, Prognosis, RENDERER, free_name};

const MOST_WAITING: usize = 256;

struct Waiting {
    line: String,
    cursor: Option<[f32; 2]>,
    /// Its answer is this body's prognosis.
    about: Option<BodyId>,
}

pub(crate) struct Guest {
    pub(super) client: Client,
    connection: Connection,
    address: SocketAddr,
    waiting: VecDeque<Waiting>,
    resume_at: Duration,
    prognoses: BTreeMap<u32, BodyId>,
    /// The server may not have answered yet.
    latest_spawn: Option<Name>,
    pub(super) news: Vec<News>,
}

impl Guest {
    pub(crate) fn join(
        address: SocketAddr,
        fingerprint: Fingerprint,
        mut client: Client,
    ) -> Result<Self, Failure> {
        client.set_renderer(Name::lookup(RENDERER));
        Ok(Self {
            client,
            connection: Connection::open(address, fingerprint)?,
            address,
            waiting: VecDeque::new(),
            resume_at: Duration::ZERO,
            prognoses: BTreeMap::new(),
            latest_spawn: None,
            news: Vec::new(),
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

    pub(super) fn order(&mut self, order: Order) {
        if let Err(error) = self.translate(order) {
            self.news.push(News::Failed(error.into()));
        }
    }

    fn translate(&mut self, order: Order) -> woundline::Result<()> {
        let own = self.client.player().and_then(|body| self.client.body(body));
        let (line, cursor, about) = match order {
            Order::Walk(way) => {
                return self.client.send(
                    format!("walk {} {}", if way < 0.0 { "l" } else { "r" }, way.abs() * 1e6)
                        .as_bytes(),
                );
            }
            Order::Jump => return self.client.send(b"jump"),
            Order::Fire(weapon, [x, y]) => {
                let is_admin = self.client.role() == Some(Role::Admin);
                if let Some(own) = own.filter(|own| {
                    is_admin && own.parts.iter().all(|part| part.weapon != Some(weapon))
                }) {
                    // It would overtake the command, so the shot waits for the next press.
                    (format!("hold {} {weapon}", own.vitals.name), None, None)
                } else {
                    return self.client.send(format!("fire {x},{y}").as_bytes());
                }
            }
            Order::Line(line, cursor) => (line, cursor, None),
            Order::Spawn(kind, point) => {
                let name = free_name(kind, |name| {
                    self.latest_spawn == Some(*name)
                        || self.client.bodies().any(|body| body.vitals.name == *name)
                });
                self.latest_spawn = Some(name);
                (format!("spawn {name} {kind}"), Some(point), None)
            }
            Order::Respawn => (
                format!("despawn {}", own.map_or(Name::default(), |own| own.vitals.name)),
                None,
                None,
            ),
            Order::Treat { part, treatment, undo } => {
                let parts = self.client.bodies().flat_map(|body| &body.parts);
                let Some(part) = parts.map(|each| each.info.part).find(|each| each.id == part)
                else {
                    return Ok(());
                };
                let line = match treatment {
                    Treatment::Transfusion(ml) => format!("transfuse {} {ml}", part.body_name),
                    _ => format!(
                        "treat {}.{} {treatment}{}",
                        part.body_name,
                        part.name,
                        if undo { " off" } else { "" }
                    ),
                };
                (line, None, None)
            }
            Order::Prognosis(body) => {
                let Some(vitals) = self.client.body(body).map(|body| body.vitals) else {
                    return Ok(());
                };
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
        if self.waiting.len() >= MOST_WAITING {
            return Err(Error::new(ErrorKind::Limit, "the server takes only 25 commands a second"));
        }
        self.waiting.push_back(Waiting { line, cursor, about });
        Ok(())
    }

    pub(super) fn exchange(&mut self, now: Duration) {
        self.connection.exchange(&mut self.client);
        self.client.update(now);
        if let Some(Waiting { line, cursor, about }) =
            self.waiting.pop_front_if(|_| now >= self.resume_at)
        {
            self.resume_at = now + BETWEEN_COMMANDS;
            match cursor
                .map_or(Ok(()), |point| self.client.set_cursor(point))
                .and_then(|()| self.client.command(&line))
            {
                Ok(request) => self.prognoses.extend(about.map(|body| (request, body))),
                Err(error) => self.news.push(News::Failed(error.into())),
            }
        }
        while let Some(event) = self.client.poll() {
            let seconds = self.client.world().map_or(0.0, |world| world.seconds());
            match event {
                ClientEvent::World(event) => self.news.push(News::Event(Box::new(event))),
                ClientEvent::Joined => {
                    let role = self.client.role().map(Role::name);
                    let record =
                        Record::new(seconds, "joined").with("role", role).saying(self.status());
                    self.news.extend([News::Opened, News::Said(vec![record])]);
                }
                ClientEvent::Answer(answer) => self.hear(answer),
                ClientEvent::Left(why) => self.news.push(News::Failed(why.into())),
                _ => {}
            }
        }
        self.connection.exchange(&mut self.client);
    }

    fn hear(&mut self, Answer { request, records, error, unmet, .. }: Answer) {
        let Some(body) = self.prognoses.remove(&request) else {
            self.news.push(News::Said(records));
            return self.news.extend(error.or(unmet).map(|error| News::Failed(error.into())));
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
        self.news.push(News::Prognosis(body, prognosis));
    }

    pub(super) fn close(mut self) {
        self.client.leave("its window was closed");
        self.connection.close(&mut self.client);
    }
}
