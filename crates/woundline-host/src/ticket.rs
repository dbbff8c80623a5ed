//! What a server and its players say to each other beyond replication.

use std::{
    io,
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use woundline::{Error, ErrorKind, Name, Result, Settings, console::Record, internal::direction};
use woundline_core::text::{fold, quote};
use woundline_net::{Client, ClientOptions};

use crate::diagnostic::Failure;

const DEFAULT_PORT: u16 = 7413;

/// Keeps a piped script or a held brush under the server's limit of 25 commands a second.
pub const BETWEEN_COMMANDS: Duration = Duration::from_millis(45);

/// `HOST:PORT`, `HOST` or `PORT`. Where a name has both, IPv4 comes first, at either end.
pub fn address(typed: &str) -> Result<SocketAddr, Failure> {
    let typed = typed.trim();
    let found = match (typed.parse::<u16>(), typed.trim_matches(['[', ']']).parse::<IpAddr>()) {
        (Ok(port), _) => return Ok(([127, 0, 0, 1], port).into()),
        (_, Ok(ip)) => return Ok((ip, DEFAULT_PORT).into()),
        _ if typed.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(io::Error::other("a port is from 0 to 65535"))
        }
        _ if typed.contains(':') => typed.to_socket_addrs(),
        _ => (typed, DEFAULT_PORT).to_socket_addrs(),
    };
    let first = found.and_then(|all| {
        all.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| io::ErrorKind::NotFound.into())
    });
    first.map_err(|error| Failure::io(&format!("find the address {}", quote(typed)), &error))
}

/// A client's credentials, as JSON.
#[derive(Default, Serialize, Deserialize)]
pub struct Ticket {
    pub name: Option<String>,
    pub creature: Option<String>,
    pub token: Option<String>,
}

impl Ticket {
    /// Unless the user has given settings of their own, it takes on the server's.
    pub fn client(&self, settings: &Settings, given: bool) -> Result<Client> {
        let credentials = serde_json::to_vec(self).expect("a ticket is text");
        Client::new(settings, &credentials, ClientOptions::default().adopt_settings(!given))
    }
}

/// Each with its usage and what it does.
pub const ACTIONS: [[&str; 3]; 3] = [
    ["walk", "walk L|R [TILES]", "walks your creature, by default 4 tiles; 0 stops it"],
    ["jump", "jump", "makes your creature jump"],
    ["fire", "fire L|R|U|D|X,Y", "fires your creature's weapon that way, or at that point"],
];

/// The server's own messages, as JSON.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    /// The client has been given the creature with this name.
    Body(Name),
    /// Each input gets this or the next.
    Done,
    Refused(String),
}

/// A player's input. It travels as the line that was typed.
#[derive(Clone, Copy)]
pub enum Action {
    /// Rightwards, in tiles.
    Walk(f32),
    Jump,
    Fire([f32; 2]),
    FireAt([f32; 2]),
}

/// In lower case, without a comment.
pub fn words(line: &str) -> Vec<String> {
    let line = fold(line.split('#').next().unwrap_or_default())
        .replace('\u{feff}', "")
        .replace(',', " , ");
    line.split_whitespace().map(str::to_owned).collect()
}

impl Action {
    /// `None` if the line is not one of the actions.
    pub fn parse(line: &str) -> Option<Result<Self>> {
        let words = words(line);
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let [_, usage, _] = ACTIONS.iter().find(|[name, ..]| words.first() == Some(name))?;
        let number = |word: &str| word.parse::<f32>().ok().filter(|number| number.abs() <= 1e9);
        let walk = |side: &str, tiles: Option<f32>| {
            Some(Self::Walk(
                direction(side).filter(|[_, up]| *up == 0.0)?[0]
                    * tiles.filter(|tiles| *tiles >= 0.0)?,
            ))
        };
        let action = match words[..] {
            ["walk", side] => walk(side, Some(4.0)),
            ["walk", side, tiles] => walk(side, number(tiles)),
            ["jump"] => Some(Self::Jump),
            ["fire", side] => direction(side).map(Self::Fire),
            ["fire", x, ",", y] => number(x).zip(number(y)).map(|point| Self::FireAt(point.into())),
            _ => None,
        };
        Some(action.ok_or_else(|| Error::new(ErrorKind::Syntax, format!("write `{usage}`"))))
    }
}

/// As `help` gives it, for a word that only one program knows.
pub fn help(seconds: f64, [name, usage, summary]: [&str; 3]) -> Record {
    let record = Record::new(seconds, "help")
        .with("command", name)
        .with("usage", usage)
        .with("summary", summary)
        .with("role", "player");
    record.saying(format!("{usage}\n    {summary}"))
}
