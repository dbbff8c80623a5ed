//! Splitting a line into words, and reading numbers and points from them.

use std::{collections::VecDeque, ops::Range};

use woundline_core::{
    Error, ErrorKind, Name, Result, check,
    point::{MAX_METRES, Point},
    text::{self, quote},
};

/// A word, and where on its line it was.
#[derive(Clone, Debug)]
pub(super) struct Word {
    /// In lower case.
    pub(super) text: String,
    /// As typed, for a path.
    pub(super) typed: String,
    span: Range<usize>,
}

/// The words of one line that are still to be read. Its errors point at the latest word.
pub(super) struct Words {
    rest: VecDeque<Word>,
    pub(super) latest: Range<usize>,
    /// From the first word to the last.
    pub(super) span: Range<usize>,
    pub(super) usage: String,
}

fn is_operator(c: char) -> bool {
    matches!(c, '<' | '>' | '=' | '!')
}

impl Words {
    pub(super) fn split(line: &str) -> Result<Self, (Error, Range<usize>)> {
        let mut rest: VecDeque<Word> = VecDeque::new();
        let mut start = 0;
        while let Some(first) = line[start..].chars().next().filter(|c| *c != '#') {
            let tail = &line[start..];
            let until = |stop: &dyn Fn(char) -> bool| tail.find(stop).unwrap_or(tail.len());
            let length = match first {
                ' ' => {
                    start += 1;
                    continue;
                }
                '"' | '\'' => match tail[1..].find(first) {
                    Some(inside) => inside + 2,
                    None => {
                        return Err((
                            Error::new(ErrorKind::Syntax, "this quote is never closed"),
                            start..line.len(),
                        ));
                    }
                },
                first if is_operator(first) => until(&|c| !is_operator(c)),
                _ => until(&|c| c == ' ' || c == '#' || is_operator(c)),
            };
            let typed =
                if matches!(first, '"' | '\'') { &tail[1..length - 1] } else { &tail[..length] };
            let (text, span) = (text::fold(typed), start..start + length);
            start = span.end;
            // A point may have spaces around its comma, and Unity puts one before "(Clone)".
            match rest.back_mut().filter(|last| {
                last.text.ends_with(',') || text.starts_with(',') || text == "(clone)"
            }) {
                Some(last) => {
                    last.text += &text;
                    last.typed += typed;
                    last.span.end = span.end;
                }
                None => rest.push_back(Word { text, typed: typed.to_owned(), span }),
            }
        }
        let span = rest.front().map_or(0, |word| word.span.start)
            ..rest.back().map_or(0, |word| word.span.end);
        Ok(Self { rest, latest: span.clone(), span, usage: String::new() })
    }

    pub(super) fn peek(&self) -> Option<&Word> {
        self.rest.front()
    }

    pub(super) fn optional(&mut self) -> Option<Word> {
        let word = self.rest.pop_front()?;
        self.latest = word.span.clone();
        Some(word)
    }

    /// `what` is its name in the command's usage.
    pub(super) fn required(&mut self, what: &str) -> Result<Word> {
        self.optional().ok_or_else(|| {
            self.latest = self.span.clone();
            Error::new(ErrorKind::Syntax, format!("{what} is missing; write `{}`", self.usage))
        })
    }

    /// Reads a word that may come next, and says whether it did. Any other word is an error.
    pub(super) fn flag(&mut self, flag: &str) -> Result<bool> {
        match self.optional() {
            Some(word) if word.text != flag => Err(Error::unknown("word", &word.text, [flag])),
            word => Ok(word.is_some()),
        }
    }

    /// The next word, unless it starts `by NAME`.
    pub(super) fn before_attacker(&mut self) -> Option<Word> {
        self.peek().is_some_and(|word| word.text != "by").then(|| self.optional())?
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        match self.optional() {
            Some(word) => Err(self.extra_word(&word)),
            None => Ok(()),
        }
    }

    pub(super) fn extra_word(&self, word: &Word) -> Error {
        Error::new(
            ErrorKind::Syntax,
            format!("{} is one word too many; write `{}`", quote(&word.typed), self.usage),
        )
    }
}

impl Word {
    pub(super) fn name(&self) -> Result<Name> {
        Name::new(&self.typed)
    }

    /// The one of `valid` that this word is.
    pub(super) fn among(
        &self,
        what: &str,
        valid: impl Iterator<Item = Name> + Clone,
    ) -> Result<Name> {
        valid
            .clone()
            .find(|name| *name == self.text.as_str())
            .ok_or_else(|| Error::unknown(what, &self.text, valid))
    }

    pub(super) fn is_point(&self) -> bool {
        self.text.contains(',')
    }

    pub(super) fn is_number(&self) -> bool {
        self.text.parse::<f64>().is_ok()
    }

    pub(super) fn number(&self, what: &str, range: std::ops::RangeInclusive<f64>) -> Result<f64> {
        check::within(what, number(what, &self.text)?, range)
    }

    /// Any finite number from 0 up.
    pub(super) fn amount(&self, what: &str) -> Result<f64> {
        match self.number(what, f64::MIN..=f64::MAX)? {
            amount if amount >= 0.0 => Ok(amount),
            amount => Err(Error::new(
                ErrorKind::OutOfRange,
                format!("{what} must be 0 or more, not {amount}"),
            )),
        }
    }

    pub(super) fn whole(&self, what: &str) -> Result<u32> {
        whole(what, &self.text)
    }

    pub(super) fn point(&self, is_3d: bool) -> Result<Point> {
        let farthest = f64::from(if is_3d { MAX_METRES } else { check::MAX_COORDINATE });
        let read = |text: &str| {
            check::within("a coordinate", number("a coordinate", text)?, -farthest..=farthest)
        };
        let all = self
            .coordinates(is_3d)?
            .into_iter()
            .map(|text| Ok(read(text)? as f32))
            .collect::<Result<Vec<f32>>>()?;
        Ok(Point::join([all[0], all[1]], all.get(2).copied()))
    }

    pub(super) fn tile(&self) -> Result<[u32; 2]> {
        let all = self.coordinates(false)?;
        Ok([whole("a tile's coordinate", all[0])?, whole("a tile's coordinate", all[1])?])
    }

    fn coordinates(&self, is_3d: bool) -> Result<Vec<&str>> {
        let all = Vec::from_iter(self.text.split(','));
        let advice = match (is_3d, all.len()) {
            (false, 2) | (true, 3) => return Ok(all),
            (false, 3) => "this world is 2D, so write X,Y, or give a 3D `map` first",
            (false, _) => "write X,Y, such as `40,8.5`",
            (true, _) => "this world is 3D, so write X,Y,Z, such as `4,0,2.5`",
        };
        Err(Error::new(
            ErrorKind::Syntax,
            format!("{} is not a point; {advice}", quote(&self.typed)),
        ))
    }
}

fn number(what: &str, text: &str) -> Result<f64> {
    let hint =
        if text.contains(',') { "; write decimals with a point, and no separators" } else { "" };
    let refuse = |_| {
        Error::new(ErrorKind::Syntax, format!("{what} must be a number, not {}{hint}", quote(text)))
    };
    // Adding zero turns -0 into 0.
    Ok(text.parse::<f64>().map_err(refuse)? + 0.0)
}

fn whole(what: &str, text: &str) -> Result<u32> {
    let value = check::within(what, number(what, text)?, 0.0..=f64::from(u32::MAX))?;
    if value.fract() != 0.0 {
        return Err(Error::new(
            ErrorKind::Syntax,
            format!("{what} must be a whole number, not {value}"),
        ));
    }
    Ok(value as u32)
}

/// The direction that a lower-case word such as `l` or `left` stands for.
pub fn direction(word: &str) -> Option<[f32; 2]> {
    match word {
        "l" | "left" => Some([-1.0, 0.0]),
        "r" | "right" => Some([1.0, 0.0]),
        "u" | "up" => Some([0.0, 1.0]),
        "d" | "down" => Some([0.0, -1.0]),
        _ => None,
    }
}
