//! A player's inputs.

use std::time::Duration;

use woundline::{Error, ErrorKind, Name, Posture, Result, internal::direction};
use woundline_core::text::{fold, tidy};

/// The least time between a client's commands. It keeps a piped script or the sandbox's brush under
/// the server's limit of 25 a second.
pub const COMMAND_INTERVAL: Duration = Duration::from_millis(45);

/// The name, usage and summary of each action.
pub const ACTIONS: [[&str; 3]; 10] = [
    ["walk", "walk L|R [TILES]", "walks your creature, by default 4 tiles; 0 stops it"],
    ["jump", "jump", "makes your creature jump, or stand up if it is not standing"],
    ["crouch", "crouch", "makes your creature crouch, which halves its speed"],
    ["lie", "lie", "lays your creature on its front, to crawl at a quarter of its speed"],
    ["stand", "stand", "stands your creature up"],
    ["fire", "fire L|R|U|D|X,Y", "fires your creature's weapon that way, or at that point"],
    ["equip", "equip WEAPON", "takes up a gun, such as pistol, carbine, rifle or shotgun"],
    [
        "lob",
        "lob EXPLOSIVE L|R|U|D|X,Y",
        "throws an explosive, such as dynamite, that way or at that point",
    ],
    [
        "swing",
        "swing BLOW L|R|U|D|X,Y",
        "swings a blade or a club, such as knife, at what is in reach",
    ],
    [
        "tend",
        "tend [NAME]",
        "shows you a creature's full state while you are beside it; without a name, nobody's",
    ],
];

/// A player's input. It travels as the line that was typed.
#[derive(Clone, Copy)]
pub enum Action {
    /// The distance in tiles. Positive is to the right.
    Walk(f32),
    Jump,
    Posture(Posture),
    Fire(Target),
    Swing(Name, Target),
    Equip(Name),
    Lob(Name, Target),
    Tend(Option<Name>),
}

#[derive(Clone, Copy)]
pub enum Target {
    Direction([f32; 2]),
    Point([f32; 2]),
    Point3d([f32; 3]),
}

/// Splits a typed line into lower-case words, and drops its comment.
pub fn words(line: &str) -> Vec<String> {
    let line = fold(&tidy(line.split('#').next().unwrap_or_default())).replace(',', " , ");
    line.split_whitespace().map(str::to_owned).collect()
}

/// An attack as it is sent, with the tick that its player was being shown.
pub fn seen_at(tick: f64, line: &str) -> String {
    format!("@{tick:.3} {line}")
}

/// The reverse of [`seen_at`]. Any other line is returned whole.
pub fn split_seen(line: &str) -> (Option<f64>, &str) {
    let split = line.strip_prefix('@').and_then(|rest| rest.split_once(' '));
    let parsed = split.and_then(|(tick, rest)| Some((tick.parse::<f64>().ok()?, rest)));
    parsed
        .filter(|(tick, _)| tick.is_finite())
        .map_or((None, line), |(tick, rest)| (Some(tick), rest))
}

impl Action {
    /// Whether it is resolved as its player saw the world.
    pub fn is_aimed(self) -> bool {
        matches!(self, Self::Fire(_) | Self::Swing(..))
    }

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
        let target = |words: &[&str]| match *words {
            [side] => direction(side).map(Target::Direction),
            [x, ",", y] => Some(Target::Point([number(x)?, number(y)?])),
            [x, ",", y, ",", z] => Some(Target::Point3d([number(x)?, number(y)?, number(z)?])),
            _ => None,
        };
        let action = match words[..] {
            ["walk", side] => walk(side, Some(4.0)),
            ["walk", side, tiles] => walk(side, number(tiles)),
            ["jump"] => Some(Self::Jump),
            ["crouch"] => Some(Self::Posture(Posture::Crouching)),
            ["lie"] => Some(Self::Posture(Posture::Prone)),
            ["stand"] => Some(Self::Posture(Posture::Standing)),
            ["fire", ref rest @ ..] => target(rest).map(Self::Fire),
            ["tend"] => Some(Self::Tend(None)),
            ["tend", name] => Name::new(name).ok().map(Some).map(Self::Tend),
            ["equip", gun] => Name::new(gun).ok().map(Self::Equip),
            ["lob", kind, ref rest @ ..] => {
                Name::new(kind).ok().zip(target(rest)).map(|(kind, at)| Self::Lob(kind, at))
            }
            ["swing", blow, ref rest @ ..] => {
                Name::new(blow).ok().zip(target(rest)).map(|(blow, at)| Self::Swing(blow, at))
            }
            _ => None,
        };
        let in_3d = if usage.ends_with("X,Y") { ", with X,Y,Z in a 3D world" } else { "" };
        Some(action.ok_or_else(|| Error::new(ErrorKind::Syntax, format!("write `{usage}`{in_3d}"))))
    }
}
