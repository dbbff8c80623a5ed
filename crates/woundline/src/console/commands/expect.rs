//! `expect`: a check that a scenario carries with it.

use std::cmp::Ordering;

use serde_json::Value;
use woundline_core::{Error, ErrorKind, Name, Result, text::quote};

use super::{
    fields::{
        Field, FieldKind, PART_FIELDS, body_field_kind, body_fields, examine_body, examine_part,
    },
    status::{PARTICLE_FIELDS, WORLD_FIELDS},
};
use crate::console::{
    scope::Scope,
    session::{Action, Session, action},
    target::Subject,
    words::{Word, Words},
};

const OPERATORS: [(&str, &[Ordering]); 7] = [
    ("=", &[Ordering::Equal]),
    ("==", &[Ordering::Equal]),
    ("!=", &[Ordering::Less, Ordering::Greater]),
    ("<", &[Ordering::Less]),
    ("<=", &[Ordering::Less, Ordering::Equal]),
    (">", &[Ordering::Greater]),
    (">=", &[Ordering::Greater, Ordering::Equal]),
];

type Reader = Box<dyn Fn(&Session<'_>) -> Result<Value> + Send + Sync>;

pub(super) fn expect(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let subject = words.required("NAME")?;
    let (field, kind, read) = reader(&subject, words, scope)?;
    scope.checks_particles |= PARTICLE_FIELDS.contains(&field);
    let absence = if scope.names.contains(subject.text.as_str()) {
        "it has no physiology"
    } else {
        "the part is gone"
    };
    let operator = words.required("OP")?.text;
    let valid = &OPERATORS[..if matches!(kind, FieldKind::Number) { OPERATORS.len() } else { 3 }];
    let Some(&(_, accepted)) = valid.iter().find(|(word, _)| *word == operator) else {
        return Err(Error::unknown(
            &format!("operator for `{field}`:"),
            &operator,
            valid.iter().map(|(word, _)| word),
        ));
    };
    let word = words.required("VALUE")?;
    let expected = expected(&word, kind, scope)?;
    let is_equality = accepted.contains(&Ordering::Less) == accepted.contains(&Ordering::Greater);
    let slack = if is_equality { last_digit(&word.text) / 2.0 } else { 0.0 };
    let claim = format!("{} {field} {operator} {}", subject.text, word.text);
    let percent = required_percent(words)?;

    action(move |session| {
        let found = read(session)?;
        let ordering = match (found.as_f64(), expected.as_f64()) {
            (Some(found), Some(expected))
                if (found - expected).abs() <= slack + expected.abs() * 1e-9 =>
            {
                Ordering::Equal
            }
            (Some(found), Some(expected)) => found.total_cmp(&expected),
            _ if found == expected => Ordering::Equal,
            _ => Ordering::Less,
        };
        let passed = !found.is_null() && accepted.contains(&ordering);
        let finding = if found.is_null() {
            String::from(absence)
        } else {
            format!("it is {}", found.to_string().trim_matches('"'))
        };
        let text = match (passed, percent) {
            (true, None) => format!("ok: {claim}"),
            (false, None) => format!("FAILED: {claim}, as {finding}"),
            (true, Some(percent)) => {
                format!("held: {claim}; a trial needs it in {percent}% of seeds")
            }
            (false, Some(percent)) => format!(
                "did not hold: {claim}, as {finding}; a trial needs it in {percent}% of seeds"
            ),
        };
        session.reply.unmet = (!passed && percent.is_none())
            .then(|| Error::new(ErrorKind::OutOfRange, format!("expected {claim}, but {finding}")));
        let record = session
            .record("expect")
            .with("claim", claim.as_str())
            .with("found", found)
            .with("passed", passed)
            .with_all(percent.map(|percent| ("required_percent", percent.into())));
        session.reply.records.push(record.saying(text));
        Ok(())
    })
}

/// Reads `in PERCENT%`, if that comes next.
fn required_percent(words: &mut Words) -> Result<Option<f64>> {
    if words.peek().is_none_or(|word| word.text != "in") {
        return Ok(None);
    }
    words.optional();
    let mut word = words.required("PERCENT%")?;
    let has_sign = word.text.ends_with('%');
    word.text.truncate(word.text.len() - usize::from(has_sign));
    let percent = word.number("the percentage of seeds", 0.0..=100.0)?;
    if !has_sign && words.optional().is_none_or(|sign| sign.text != "%") {
        // Without the sign, `in 30` could as well mean 30 seeds or 30 seconds.
        let why = format!("{} needs a percent sign, as in `in 80%`", quote(&word.typed));
        return Err(Error::new(ErrorKind::Syntax, why));
    }
    Ok(Some(percent))
}

fn reader(
    subject: &Word,
    words: &mut Words,
    scope: &Scope<'_>,
) -> Result<(&'static str, FieldKind, Reader)> {
    if subject.text == "world" && !scope.names.contains("world") {
        let (name, kind, read) = field(words, WORLD_FIELDS)?;
        return Ok((name, kind, Box::new(move |session| Ok(read(session.world)))));
    }
    Ok(match Subject::read(subject, scope)? {
        Subject::Body(body) => {
            let word = words.required("FIELD")?.text;
            if word == "killer" {
                let read = move |session: &Session<'_>| killer(session, body);
                return Ok(("killer", FieldKind::NameOrNone, Box::new(read)));
            }
            let unknown = || Error::unknown("field", &word, body_fields().chain(["killer"]));
            let name = body_fields().find(|name| *name == word).ok_or_else(unknown)?;
            let read = move |session: &Session<'_>| Ok(examine_body(session, body)?.value(name));
            (name, body_field_kind(name), Box::new(read))
        }
        Subject::Part(word) => {
            let (name, kind, read) = field(words, PART_FIELDS)?;
            let reader = move |session: &Session<'_>| match session.find_parts(word)? {
                [Some(part), _] | [_, Some(part)] => {
                    Ok(read(&examine_part(session.world.bodies()?, part)?))
                }
                _ => Ok((name == "state").then_some("gone").into()),
            };
            (name, kind, Box::new(reader))
        }
    })
}

fn killer(session: &Session<'_>, name: Name) -> Result<Value> {
    let killer = session.console.killer(session.world, session.body(name)?)?;
    Ok(killer.as_deref().unwrap_or("none").into())
}

fn field<T>(words: &mut Words, fields: &[Field<T>]) -> Result<Field<T>> {
    let word = words.required("FIELD")?.text;
    let found = fields.iter().find(|(name, ..)| *name == word);
    found
        .copied()
        .ok_or_else(|| Error::unknown("field", &word, fields.iter().map(|(name, ..)| name)))
}

fn expected(word: &Word, kind: FieldKind, scope: &Scope<'_>) -> Result<Value> {
    let one_of = |valid: &[&str]| {
        if valid.contains(&word.text.as_str()) {
            Ok(word.text.as_str())
        } else {
            Err(Error::unknown("value", &word.text, valid))
        }
    };
    Ok(match kind {
        FieldKind::Number => word.number("the value", f64::MIN..=f64::MAX)?.into(),
        FieldKind::Flag => (one_of(&["true", "false"])? == "true").into(),
        FieldKind::Word(valid) => one_of(valid)?.into(),
        FieldKind::WordOrNone(valid) => one_of(&[&["none"], valid].concat())?.into(),
        FieldKind::NameOrNone if word.text == "none" || scope.names.contains(&word.text) => {
            word.text.as_str().into()
        }
        FieldKind::NameOrNone => {
            return Err(Error::unknown(
                "creature",
                &word.text,
                scope.names.candidates().chain(["none"]),
            ));
        }
    })
}

/// The place value of the last decimal written, or 0 for a number without decimals. Equality is
/// tested to the digits that were written, so `0.164538` needs no more of them, and `0` means
/// exactly 0.
fn last_digit(number: &str) -> f64 {
    let (digits, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let worth = |decimals: &str| {
        format!("1e{}", exponent.parse::<i64>().ok()?.checked_sub(decimals.len() as i64)?)
            .parse()
            .ok()
    };
    digits.split_once('.').and_then(|(_, decimals)| worth(decimals)).unwrap_or(0.0)
}
