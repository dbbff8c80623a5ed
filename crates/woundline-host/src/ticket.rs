//! What a server and its players say to each other beyond replication.

use std::{
    io,
    net::{IpAddr, SocketAddr, ToSocketAddrs},
};

use serde::{Deserialize, Serialize};
use woundline::{Error, ErrorKind, Name, Result, console::Record};
use woundline_core::text::{fold, quote};

use crate::diagnostic::Failure;

const DEFAULT_PORT: u16 = 7413;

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
        let way = |word: &str| match word {
            "l" | "left" => Some([-1.0, 0.0]),
            "r" | "right" => Some([1.0, 0.0]),
            "u" | "up" => Some([0.0, 1.0]),
            "d" | "down" => Some([0.0, -1.0]),
            _ => None,
        };
        let walk = |side: &str, tiles: Option<f32>| {
            Some(Self::Walk(
                way(side).filter(|[_, up]| *up == 0.0)?[0] * tiles.filter(|tiles| *tiles >= 0.0)?,
            ))
        };
        let action = match words[..] {
            ["walk", side] => walk(side, Some(4.0)),
            ["walk", side, tiles] => walk(side, number(tiles)),
            ["jump"] => Some(Self::Jump),
            ["fire", side] => way(side).map(Self::Fire),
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
