//! Text as people save and type it.

use crate::{Error, ErrorKind, Result, container::Kind};

/// The largest scenario, settings or creature file, in bytes.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// Turns a file's bytes into text whose lines end in `\n` and whose spaces, quotes and minus
/// signs are ASCII. It reads UTF-8 and UTF-16, with or without a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::new(ErrorKind::Limit, "the file is past the limit of 16 MiB"));
    }
    if let Some(kind) = Kind::of(bytes) {
        return Err(Error::new(
            ErrorKind::Syntax,
            format!("this is {}, not text; {}", kind.name(), kind.opener()),
        ));
    }
    Ok(tidy(&to_unicode(bytes)))
}

/// Only the decoding of [`decode`], for a format with its own rules on spaces and quotes.
pub fn to_unicode(bytes: &[u8]) -> String {
    Encoding::of(bytes).read(bytes)
}

/// How a text is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8, or a legacy code page.
    Utf8,
    /// UTF-16, low byte first.
    Utf16Le,
    /// UTF-16, high byte first.
    Utf16Be,
}

impl Encoding {
    /// Tells it from a text, or from the start of one.
    pub fn of(bytes: &[u8]) -> Self {
        let zeros_from =
            |first: usize| bytes.iter().skip(first).step_by(2).filter(|byte| **byte == 0).count();
        match bytes {
            [0xFF, 0xFE, ..] => Self::Utf16Le,
            [0xFE, 0xFF, ..] => Self::Utf16Be,
            // Commands and keys are ASCII, so UTF-16 shows as a zero in many of its units.
            _ if zeros_from(1) * 8 > bytes.len() => Self::Utf16Le,
            _ if zeros_from(0) * 8 > bytes.len() => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    /// Decodes, with a replacement character for what is not valid.
    pub fn read(self, bytes: &[u8]) -> String {
        match self {
            // A legacy code page in a comment is harmless; in a name, the replacement is refused.
            Self::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
            Self::Utf16Le => from_utf16(bytes, u16::from_le_bytes),
            Self::Utf16Be => from_utf16(bytes, u16::from_be_bytes),
        }
    }
}

/// Lower case, letter by letter. `str::to_lowercase` gives a Greek sigma by its place in the word.
pub fn fold(text: &str) -> String {
    text.chars().flat_map(char::to_lowercase).collect()
}

/// A typed path in one spelling, whatever its letter case and slashes.
pub fn path_key(path: &str) -> String {
    let path = fold(path);
    let mut steps = Vec::from_iter(path.starts_with(['/', '\\']).then_some(""));
    for step in path.split(['/', '\\']).filter(|step| !["", "."].contains(step)) {
        if step != ".." || steps.pop_if(|last| !["", ".."].contains(last)).is_none() {
            steps.push(step);
        }
    }
    steps.join("/")
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    let mut text = String::from_utf16_lossy(&units);
    if !odd_byte.is_empty() {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    text
}

fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\r' if matches!(chars.peek(), Some('\n')) => {}
            '\r' | '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => tidied.push('\n'),
            // Invisible marks that editors and web pages leave behind, and DOS's end of file.
            '\u{FEFF}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{AD}'
            | '\u{1A}' => {}
            '\u{2018}' | '\u{2019}' => tidied.push('\''),
            '\u{201C}' | '\u{201D}' => tidied.push('"'),
            '\u{2212}' | '\u{2013}' => tidied.push('-'),
            c if c.is_whitespace() => tidied.push(' '),
            c => tidied.push(c),
        }
    }
    tidied
}

/// Whether `c` could steer a terminal or reorder the text around it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` with its unprintable characters written as escapes.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

const LONGEST_QUOTE: usize = 60;

/// A user's word in backticks, cut short if it would swamp the message.
pub fn quote(word: &str) -> String {
    let end = word.floor_char_boundary(LONGEST_QUOTE);
    format!("`{}{}`", &word[..end], if end < word.len() { "..." } else { "" })
}

/// The tail of a message about an unknown `word`: the nearest valid one, and the whole choice
/// when none is close.
pub fn suggest<S: AsRef<str>>(word: &str, valid: impl IntoIterator<Item = S>) -> String {
    const CLOSE: f64 = 0.75;
    let word = &word[..word.floor_char_boundary(LONGEST_QUOTE)];
    let valid: Vec<S> = valid.into_iter().collect();
    let likeness = |candidate: &S| {
        let candidate = candidate.as_ref();
        // Such as `left_leg` for `leg_left`, or `explode` for `shrapnel_explode`.
        if word != candidate
            && word.split('_').all(|part| candidate.split('_').any(|own| own == part))
        {
            return CLOSE + 0.1 / candidate.len() as f64;
        }
        (strsim::jaro_winkler(word, candidate)
            + strsim::normalized_damerau_levenshtein(word, candidate))
            / 2.0
    };
    match valid.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => String::from("; there is none yet"),
        Some(nearest) if likeness(nearest) >= CLOSE || valid.len() == 1 => {
            format!("; did you mean `{}`?", nearest.as_ref())
        }
        Some(nearest) => format!("; the nearest is `{}` (of {})", nearest.as_ref(), list(&valid)),
    }
}

/// Words joined by commas, the first few dozen of them.
pub fn list<S: AsRef<str>>(words: &[S]) -> String {
    const SHOWN: usize = 32;
    let shown: Vec<&str> = words.iter().take(SHOWN).map(AsRef::as_ref).collect();
    match words.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let saved = "map\u{A0}9\t9\r\nwait\u{3000}1 # é\r";
        let marked = format!("\u{FEFF}{saved}");
        for text in [saved, marked.as_str()] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(decode(bytes).unwrap(), "map 9 9\nwait 1 # é\n");
            }
        }
    }

    #[test]
    fn a_binary_file_is_named_for_what_it_is() {
        assert!(decode(b"\x89WLSAVE\n\x01").unwrap_err().message().contains("a saved world"));
    }

    #[test]
    fn a_path_has_one_key_however_it_is_typed() {
        let keys =
            ["a/B.save", ".\\A\\b.SAVE", "a/c/..//b.save", "/a/b.save", "../a"].map(path_key);
        assert_eq!(keys, ["a/b.save", "a/b.save", "a/b.save", "/a/b.save", "../a"]);
    }

    #[test]
    fn the_size_limit_is_exact() {
        assert!(decode(&vec![b' '; MAX_FILE_BYTES]).is_ok());
        assert_eq!(decode(&vec![b' '; MAX_FILE_BYTES + 1]).unwrap_err().kind(), ErrorKind::Limit);
    }

    #[test]
    fn suggestions_name_the_nearest_word() {
        assert_eq!(suggest("left_leg", ["peg_leg", "leg_left"]), "; did you mean `leg_left`?");
        assert_eq!(suggest("rokc", ["sand", "rock"]), "; did you mean `rock`?");
        assert_eq!(suggest("stone", ["snow", "ice"]), "; the nearest is `snow` (of snow, ice)");
    }

    #[test]
    fn escapes_cannot_reach_a_terminal() {
        assert_eq!(printable("a\u{1b}[2J\u{202E}"), "a\\u{1b}[2J\\u{202e}");
    }
}
