//! Names that can be copied into events without allocating.

use std::{borrow::Borrow, fmt, ops::Deref};

use arrayvec::ArrayString;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{Error, ErrorKind, Result, text};

const MAX_BYTES: usize = 32;

/// The name of a body, part, material or the like, in lower case: at most 32 bytes of letters,
/// digits, `_` and `-`, starting with a letter or `_`. It derefs to `str`.
///
/// The default is the empty name, which stands for "unnamed".
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Name(ArrayString<MAX_BYTES>);

impl Name {
    /// Checks `name` and folds its case.
    pub fn new(name: &str) -> Result<Self> {
        let refuse = |why: &str| {
            Error::new(ErrorKind::Syntax, format!("{} cannot be a name: {why}", text::quote(name)))
        };
        if name.contains(char::REPLACEMENT_CHARACTER) {
            return Err(refuse("the file is not valid UTF-8 or UTF-16; save it as UTF-8"));
        }
        if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return Err(refuse("start it with a letter"));
        }
        let mut folded = ArrayString::new();
        for c in name.chars().flat_map(char::to_lowercase) {
            if !is_allowed(c) {
                return Err(refuse("use only letters, digits, `_` and `-`"));
            }
            folded.try_push(c).map_err(|_| refuse("it is longer than 32 bytes"))?;
        }
        Ok(Self(folded))
    }

    /// The nearest valid name to a label from another program, such as `player_start` for
    /// "Player Start".
    #[doc(hidden)]
    pub fn from_label(label: &str) -> Self {
        let label = label.trim();
        let lead = (!label.starts_with(|c: char| c.is_alphabetic() || c == '_')).then_some('_');
        let letters =
            label.chars().flat_map(char::to_lowercase).map(|c| if is_allowed(c) { c } else { '_' });
        let mut name = ArrayString::new();
        _ = lead.into_iter().chain(letters).try_for_each(|c| name.try_push(c));
        Self(name)
    }

    /// Any word, unchecked, as a key to look up. An invalid word then matches no entry.
    #[doc(hidden)]
    pub fn lookup(word: &str) -> Self {
        if let Ok(mut ascii) = ArrayString::from(word)
            && word.is_ascii()
        {
            ascii.make_ascii_lowercase();
            return Self(ascii);
        }
        let mut folded = ArrayString::new();
        if word.chars().flat_map(char::to_lowercase).any(|c| folded.try_push(c).is_err()) {
            // No valid name holds a dot, so what is left matches none.
            folded.pop();
            folded.push('.');
        }
        Self(folded)
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether `word` is this name in any letter case.
    pub fn matches(&self, word: &str) -> bool {
        if word.is_ascii() {
            return self.eq_ignore_ascii_case(word);
        }
        self.chars().eq(word.chars().flat_map(char::to_lowercase))
    }
}

/// Beyond ASCII, many scripts need marks that Unicode does not class as letters.
fn is_allowed(c: char) -> bool {
    let odd = c.is_whitespace() || text::is_unprintable(c) || c == char::REPLACEMENT_CHARACTER;
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-') || !(c.is_ascii() || odd)
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        self
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return Self::new(&String::deserialize(deserializer)?).map_err(de::Error::custom);
        }
        // State also holds the empty name, and inputs hold look-ups that matched nothing.
        let stored = ArrayString::<MAX_BYTES>::deserialize(deserializer)?;
        let mut name = ArrayString::new();
        stored.chars().for_each(|c| name.push(if is_allowed(c) { c } else { '.' }));
        Ok(Self(name))
    }
}

/// The position of `word` among `names`, or an error that offers the nearest.
pub fn position<'a>(
    what: &str,
    word: &str,
    names: impl Iterator<Item = &'a Name> + Clone,
) -> Result<usize> {
    names
        .clone()
        .position(|name| name.matches(word))
        .ok_or_else(|| Error::unknown(what, word, names))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_is_folded_and_odd_names_are_refused() {
        assert_eq!(Name::new("ZOË_2").unwrap(), "zoë_2");
        for bad in ["", "7", "-e", "a.b", "a,b", "a b", "a\u{1b}", "a\u{FFFD}", &"x".repeat(33)] {
            assert_eq!(Name::new(bad).unwrap_err().kind(), ErrorKind::Syntax, "{bad}");
        }
    }
}
