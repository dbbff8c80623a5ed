//! TOML files that override built-in defaults, with errors that point at the user's line.

use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use crate::{Error, ErrorKind, Result, check, encoding, text};

/// The text of a TOML file in lower case. Every key and string in our formats is a name or a
/// keyword, so case never matters.
#[derive(Debug)]
pub struct Text(String);

impl Text {
    /// The text, which [`new`](Self::new) reads back the same.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Decodes a file as [`encoding::decode`] does.
    pub fn new(bytes: &[u8]) -> Result<Self> {
        Ok(Self(text::fold(&encoding::decode(bytes)?)))
    }

    /// Parses the file and refuses a `version` later than `newest`. No version means 1.
    pub fn parse(&self, newest: u32) -> Result<Document<'_>> {
        let table = DeTable::parse(&self.0).map_err(|error| from_toml(&self.0, &error))?;
        let document = Document { text: &self.0, table: table.into_inner(), is_stored: false };
        let version = document.section("version", None)?.unwrap_or(1);
        check::version(version, newest)
            .map_err(|error| document.locate(error.at_key("version".into())))?;
        Ok(document)
    }
}

/// A parsed TOML file.
pub struct Document<'a> {
    text: &'a str,
    pub(crate) table: DeTable<'a>,
    pub(crate) is_stored: bool,
}

impl<'a> Document<'a> {
    /// Marks settings that a world wrote out in full, and that so take nothing from the defaults.
    #[must_use]
    pub fn stored(self) -> Self {
        Self { is_stored: true, ..self }
    }

    /// Refuses any top-level key but `version` and those in `known`.
    pub fn allow_only(&self, known: &[&str]) -> Result<()> {
        let valid = || known.iter().copied().chain(["version"]);
        match self.table.keys().find(|key| valid().all(|name| name != key.get_ref())) {
            Some(key) => {
                Err(Error::unknown("section", key.get_ref(), valid()).within(self.text, key.span()))
            }
            None => Ok(()),
        }
    }

    /// Whether the file has this top-level key.
    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// Whether the file has a key, given as the keys of the tables around it and then its own.
    pub fn has_path(&self, path: &[&str]) -> bool {
        path.split_last().is_some_and(|(key, tables)| self.keys(tables).any(|each| each == *key))
    }

    /// The keys of the table at a path, or none if there is no such table.
    pub fn keys(&self, path: &[&str]) -> impl Iterator<Item = &str> {
        let table =
            path.iter().try_fold(&self.table, |table, key| table.get(*key)?.get_ref().as_table());
        table.into_iter().flat_map(|table| table.keys()).map(|key| key.get_ref().as_ref())
    }

    /// Removes a key, if it is there.
    pub fn remove(&mut self, path: &[&str]) {
        let Some((last, tables)) = path.split_last() else { return };
        let table = tables.iter().try_fold(&mut self.table, |table, key| {
            if let DeValue::Table(inner) = table.get_mut(*key)?.get_mut() {
                Some(inner)
            } else {
                None
            }
        });
        table.and_then(|table| table.remove(*last));
    }

    /// The text of a file that has all of this one, and from `base` whatever this does not name.
    pub fn merged_text(&self, base: &Document<'a>) -> Result<String> {
        let mut all = toml::Table::new();
        for key in self.keys(&[]).chain(base.keys(&[])) {
            all.insert(key.into(), self.require(key, Some(base))?);
        }
        Ok(all.to_string())
    }

    /// Reads the top-level `key`, taking from `base` whatever this file does not name.
    pub fn section<T: DeserializeOwned>(
        &self,
        key: &str,
        base: Option<&Document<'a>>,
    ) -> Result<Option<T>> {
        self.section_with_choices(key, base, &[])
    }

    /// As [`section`](Self::section). A table under a key in `choices` has one key, its kind, and
    /// inherits nothing from another kind.
    pub fn section_with_choices<T: DeserializeOwned>(
        &self,
        key: &str,
        base: Option<&Document<'a>>,
        choices: &[&str],
    ) -> Result<Option<T>> {
        let inherited = base.and_then(|base| base.table.get(key)).cloned();
        let merged = match (self.table.get(key).cloned(), inherited) {
            (Some(mut own), Some(inherited)) => {
                inherit(&mut own, inherited, choices);
                own
            }
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => return Ok(None),
        };
        T::deserialize(ValueDeserializer::from(merged))
            .map(Some)
            .map_err(|error| from_toml(self.text, &error))
    }

    /// As [`section`](Self::section), for one that this file or `base` must have.
    pub fn require<T: DeserializeOwned>(
        &self,
        key: &str,
        base: Option<&Document<'a>>,
    ) -> Result<T> {
        self.section(key, base)?.ok_or_else(|| {
            Error::new(ErrorKind::Syntax, format!("the file has no `[{key}]` section"))
                .within(self.text, 0..0)
        })
    }

    /// Points an error from [`check::Table`] at its key in this file, or at
    /// the nearest table around it that the file has.
    pub fn locate(&self, error: Error) -> Error {
        let mut span = 0..0;
        let mut value: Option<&Spanned<DeValue<'_>>> = None;
        for step in error.key().unwrap_or_default().split('.') {
            let next = match (value, step.parse::<usize>()) {
                (None, _) => self.table.get(step),
                (Some(array), Ok(index)) => array.get_ref().get(index),
                (Some(table), Err(_)) => table.get_ref().get(step),
            };
            let Some(next) = next else { break };
            span = next.span();
            value = Some(next);
        }
        error.within(self.text, span)
    }
}

fn inherit<'a>(own: &mut Spanned<DeValue<'a>>, base: Spanned<DeValue<'a>>, choices: &[&str]) {
    let (DeValue::Table(own), DeValue::Table(base)) = (own.get_mut(), base.into_inner()) else {
        return;
    };
    for (key, inherited) in base {
        if is_respelt(own, key.get_ref()) {
            continue;
        }
        match own.get_mut(&key) {
            Some(value)
                if choices.contains(&key.get_ref().as_ref())
                    && has_other_key(value, &inherited) => {}
            Some(value) => inherit(value, inherited, choices),
            None => drop(own.insert(key, inherited)),
        }
    }
}

/// Whether the table has the American spelling of a key, which the structs take as an alias.
fn is_respelt(table: &DeTable<'_>, key: &str) -> bool {
    let spellings = [
        ("colour", "color"),
        ("end_colour", "end_color"),
        ("centre", "center"),
        ("calibre_mm", "caliber_mm"),
    ];
    spellings.iter().any(|(ours, theirs)| *ours == key && table.contains_key(*theirs))
}

fn has_other_key(own: &Spanned<DeValue<'_>>, base: &Spanned<DeValue<'_>>) -> bool {
    let (DeValue::Table(own), DeValue::Table(base)) = (own.get_ref(), base.get_ref()) else {
        return false;
    };
    own.keys().any(|key| !base.contains_key(key))
}

fn from_toml(text: &str, error: &toml::de::Error) -> Error {
    let message = error.message();
    // Serde puts the unknown word in backticks, and then each valid one.
    let mut words = message.split('`').skip(1).step_by(2);
    let unknown = [("unknown field", "key"), ("unknown variant", "word")]
        .into_iter()
        .find(|(prefix, _)| message.starts_with(prefix));
    let ours = match (unknown, words.next()) {
        (Some((_, what)), Some(word)) => Error::unknown(what, word, words),
        _ => Error::new(ErrorKind::Syntax, in_plain_words(message)),
    };
    ours.within(text, error.span().unwrap_or(0..0))
}

/// Designers read these messages, and need not know Rust's types.
fn in_plain_words(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return message.replace("missing field", "missing key");
    };
    let expected = match expected {
        "f32" | "f64" => "a number",
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "u64" => "a whole number, 0 or more",
        "a map" => "a table",
        other if other.starts_with("struct ") => "a table",
        other => other,
    };
    format!("{found}, expected {expected}")
}
