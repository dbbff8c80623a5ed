//! What a bullet came through on its way to a hit.

use std::fmt;

use arrayvec::ArrayString;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{
    Name,
    describe::{FieldType, Kind, Value},
};

/// Room for the longest name, or for five or six short ones.
const BYTES: usize = 36;

/// The materials and bodies that a bullet has come through, in order. Of a long list, the latest
/// five or so are kept. It displays as an autopsy reads: "came through glass and alice".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Through {
    /// With a space between each two.
    names: ArrayString<BYTES>,
    ricocheted: bool,
}

impl Through {
    /// The names. A body that has none goes by the name of its creature.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.names.split_ascii_whitespace()
    }

    /// Whether it has glanced off anything.
    pub fn ricocheted(&self) -> bool {
        self.ricocheted
    }

    /// Whether it came straight through the air.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && !self.ricocheted
    }

    /// Adds a name, unless it is the latest already, as it is for each tile of a thick wall.
    #[doc(hidden)]
    pub fn push(&mut self, name: &Name) {
        if name.is_empty() || self.iter().next_back() == Some(name.as_str()) {
            return;
        }
        let old = self.names;
        let mut kept = old.as_str();
        while kept.len() + 1 + name.len() > BYTES {
            kept = kept.split_once(' ').map_or("", |(_, later)| later);
        }
        self.names.clear();
        for piece in [kept, if kept.is_empty() { "" } else { " " }, name] {
            self.names.push_str(piece);
        }
    }

    #[doc(hidden)]
    pub fn add_ricochet(&mut self) {
        self.ricocheted = true;
    }

    /// The names with spaces between, as files hold them.
    #[doc(hidden)]
    pub fn names(&self) -> ArrayString<BYTES> {
        self.names
    }

    /// The reverse of [`names`](Self::names), for text from a file or a message.
    #[doc(hidden)]
    pub fn parse(names: &str, ricocheted: bool) -> crate::Result<Self> {
        let mut through = Self { ricocheted, ..Self::default() };
        for word in names.split_ascii_whitespace() {
            through.push(&Name::new(word)?);
        }
        Ok(through)
    }
}

impl fmt::Display for Through {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.iter().count();
        if self.ricocheted {
            f.write_str(if count > 0 { "ricocheted, " } else { "ricocheted" })?;
        }
        self.iter().enumerate().try_for_each(|(index, name)| match index {
            0 => write!(f, "came through {name}"),
            _ if index + 1 == count => write!(f, " and {name}"),
            _ => write!(f, ", {name}"),
        })
    }
}

impl<'de> Deserialize<'de> for Through {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (names, ricocheted): (ArrayString<BYTES>, bool) = Deserialize::deserialize(input)?;
        Self::parse(&names, ricocheted).map_err(de::Error::custom)
    }
}

#[doc(hidden)]
impl FieldType for &Through {
    const KIND: Kind = Kind::Names;

    fn value(&self) -> Value<'_> {
        Value::Names(&self.names)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_merges_repeats_and_keeps_the_latest_names_that_fit() {
        let read = |names: &str| Through::parse(names, false).unwrap().to_string();
        assert_eq!(read("wood wood al wood"), "came through wood, al and wood");
        let longest = "x".repeat(32);
        assert_eq!(read(&format!("glass al {longest}")), format!("came through al and {longest}"));
        assert_eq!(Through::parse("", true).unwrap().to_string(), "ricocheted");
    }
}
