//! Reading the words that name a body, a part or a point.

use woundline_ballistics::Frame;
use woundline_core::{Error, ErrorKind, Name, Result, format::release_1_shipped, point::Point};

use super::{
    scope::Scope,
    words::{Word, Words},
};
use crate::{map::find_place, settings::Settings};

/// A part as a command names it.
#[derive(Clone, Copy)]
pub(super) enum PartWord {
    /// `alice.arm_left`, or a bare `arm_left`.
    Of { owner: Option<Name>, part: Name },
    /// The name under which a part was spawned loose.
    Spawned(Name),
}

#[derive(Clone, Copy)]
pub(super) enum Origin {
    Point(Point),
    Cursor,
    Player,
    Body(Name),
}

impl Scope<'_> {
    pub(super) fn name(&self, word: &str) -> Result<Name> {
        self.names
            .get(word)
            .ok_or_else(|| Error::unknown("creature", word, self.names.candidates()))
    }

    pub(super) fn part(&self, word: &Word) -> Result<PartWord> {
        match word.text.split_once('.') {
            Some((owner, part)) => {
                Ok(PartWord::Of { owner: Some(self.name(owner)?), part: self.part_name(part)? })
            }
            None => match (self.names.get(&word.text), self.part_names.get(&word.text)) {
                (Some(name), None) => Ok(PartWord::Spawned(name)),
                _ => Ok(PartWord::Of { owner: None, part: self.part_name(&word.text)? }),
            },
        }
    }

    pub(super) fn part_name(&self, word: &str) -> Result<Name> {
        let unknown = || Error::unknown("part", word, self.part_names.candidates());
        self.part_names.get(word).ok_or_else(unknown)
    }

    /// Reads `by NAME`, if that comes next.
    pub(super) fn attacker(&self, words: &mut Words) -> Result<Option<Name>> {
        if words.peek().is_none_or(|word| word.text != "by") {
            return Ok(None);
        }
        words.optional();
        self.name(&words.required("NAME")?.text).map(Some)
    }

    pub(super) fn has_place(&self, word: &Word) -> bool {
        match &self.places {
            Some(places) => places
                .named(Name::lookup(&word.text))
                .is_some_and(|all| all[0].0 == word.text.as_str()),
            None => self.all_places().any(|(name, _)| name == word.text.as_str()),
        }
    }

    /// `X,Y` or `X,Y,Z`, or a named place of the map.
    pub(super) fn point(&self, word: &Word) -> Result<Point> {
        if word.is_point() || word.is_number() || self.all_places().next().is_none() {
            return word.point(self.is_3d);
        }
        match self.places.as_ref().and_then(|places| places.named(Name::from_label(&word.text))) {
            Some(named) => find_place(named.iter().copied(), &word.text),
            None => find_place(self.all_places(), &word.text),
        }
    }

    /// A tile as `X,Y`, or the one that holds a named place.
    pub(super) fn tile(&self, word: &Word) -> Result<[u32; 2]> {
        if word.is_point() {
            return word.tile();
        }
        let in_tiles = Frame::of_tiles(&self.world.settings().ballistics)
            .origin_in("the place", self.point(word)?.xy())?;
        Ok(in_tiles.to_array().map(|coordinate| coordinate as u32))
    }

    /// `None` if the word is no kind of origin. A creature's name comes before any other meaning.
    pub(super) fn origin(&self, word: &Word) -> Result<Option<Origin>> {
        Ok(match (self.names.get(word.text.as_str()), word.text.as_str()) {
            (Some(name), _) => Some(Origin::Body(name)),
            _ if word.is_point() || self.has_place(word) => Some(Origin::Point(self.point(word)?)),
            (_, "cursor") => Some(Origin::Cursor),
            (_, "player") => Some(Origin::Player),
            _ => None,
        })
    }

    /// Whether a word is a user's body or place, and also an entry of `table` that was built in after
    /// release 1. The user's meaning then wins, since the script may be older than the entry.
    pub(super) fn shadows_built_in(&self, table: &str, word: &Word) -> bool {
        let name = word.text.as_str();
        (self.names.contains(name) || self.has_place(word))
            && !release_1_shipped(table, name)
            && Settings::default().has_entry(table, name)
    }

    pub(super) fn origin_words(&self) -> impl Iterator<Item = Name> {
        let words = ["cursor", "player"].into_iter().chain(self.names.candidates());
        words.map(Name::lookup).chain(self.all_places().map(|(name, _)| name))
    }
}

impl PartWord {
    pub(super) fn gone(self) -> Error {
        Error::new(
            ErrorKind::StaleId,
            format!("there is no `{self}`: it was destroyed, removed or never attached"),
        )
    }
}

impl std::fmt::Display for PartWord {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Of { owner: Some(owner), part } => write!(f, "{owner}.{part}"),
            Self::Of { owner: None, part: name } | Self::Spawned(name) => write!(f, "{name}"),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Body(Name),
    Part(PartWord),
}

impl Subject {
    pub(super) fn read(word: &Word, scope: &Scope<'_>) -> Result<Self> {
        if let Some(name) = scope.names.get(&word.text) {
            Ok(Self::Body(name))
        } else if word.text.contains('.') || scope.part_names.get(&word.text).is_some() {
            scope.part(word).map(Self::Part)
        } else {
            scope.name(&word.text).map(Self::Body)
        }
    }
}

/// Stores an argument, or fails if the line has already given it.
pub(super) fn set_once<T>(slot: &mut Option<T>, value: T, what: &str) -> Result<()> {
    match slot.replace(value) {
        None => Ok(()),
        Some(_) => Err(Error::new(ErrorKind::Syntax, format!("the {what} is given twice"))),
    }
}

/// Reads a word as the command's origin. `own` are the command's other words, for the error's
/// suggestions.
pub(super) fn read_origin<'a>(
    slot: &mut Option<Origin>,
    word: &Word,
    scope: &'a Scope<'_>,
    own: impl Iterator<Item = &'a str>,
) -> Result<()> {
    match scope.origin(word)? {
        Some(origin) => set_once(slot, origin, "origin"),
        None if word.is_number() => word.point(scope.is_3d).map(drop),
        None => Err(Error::unknown(
            "word",
            &word.text,
            own.map(Name::lookup).chain(scope.origin_words()),
        )),
    }
}
