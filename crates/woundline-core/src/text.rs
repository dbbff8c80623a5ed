//! Normalises the text that users type, and quotes it safely in messages.

/// Lower case, letter by letter. `str::to_lowercase` gives a Greek sigma by its place in the word.
pub fn fold(text: &str) -> String {
    text.chars().flat_map(char::to_lowercase).collect()
}

/// Normalises a path's letter case, slashes and `..` steps, so that paths can be compared.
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

/// Makes line ends, spaces, quotes and minus signs plain, and drops invisible marks.
pub fn tidy(text: &str) -> String {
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

/// Among more valid words than this none is suggested, so that a typo costs a large world no more
/// than a small one.
pub const MAX_SUGGESTIONS: usize = 512;

/// Returns the end of a message about an unknown `word`. It names the nearest valid word, and lists
/// them all when none is close.
pub fn suggest<S: AsRef<str>>(word: &str, valid: impl IntoIterator<Item = S>) -> String {
    const CLOSE: f64 = 0.75;
    let word = &word[..word.floor_char_boundary(LONGEST_QUOTE)];
    let valid: Vec<S> = valid.into_iter().take(MAX_SUGGESTIONS + 1).collect();
    if valid.len() > MAX_SUGGESTIONS {
        return String::new();
    }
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
    list_of(words.len(), words)
}

/// As [`list`], for `count` words of which only those that are shown need be made.
pub fn list_of<S: AsRef<str>>(count: usize, words: impl IntoIterator<Item = S>) -> String {
    const SHOWN: usize = 32;
    let shown = Vec::from_iter(words.into_iter().take(SHOWN));
    let shown = Vec::from_iter(shown.iter().map(AsRef::as_ref));
    match count - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_has_one_key_however_it_is_typed() {
        let keys =
            ["a/B.save", ".\\A\\b.SAVE", "a/c/..//b.save", "/a/b.save", "../a"].map(path_key);
        assert_eq!(keys, ["a/b.save", "a/b.save", "a/b.save", "/a/b.save", "../a"]);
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
