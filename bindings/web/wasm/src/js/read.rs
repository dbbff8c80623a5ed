//! Reading arguments. JavaScript would turn a wrong one into a zero in silence, so each is checked,
//! and the error names it.

use std::{cell::RefCell, collections::BTreeMap, io, str::FromStr};

use js_sys::{Array, ArrayBuffer, Function, Map, Object, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use woundline::{Error, ErrorKind};
use woundline_core::{check, memory, point::Point, text::quote};

use super::error::{Result, Thrown, bad};

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

/// A value as an error tells of it.
fn told(value: &JsValue) -> String {
    match (value.as_string(), value.as_f64()) {
        (Some(text), _) => format!("the text {}", quote(&text)),
        (_, Some(number)) => number.to_string(),
        _ if value.is_null() => String::from("null"),
        _ if value.is_undefined() => String::from("undefined"),
        _ => format!("this {}", value.js_typeof().as_string().unwrap_or_default()),
    }
}

fn wrong(what: &str, wanted: &str, value: &JsValue) -> Thrown {
    bad(format!("{what} must be {wanted}, not {}", told(value)))
}

/// The message of something that JavaScript threw.
pub(crate) fn message_of(thrown: &JsValue) -> String {
    let message = thrown.dyn_ref::<js_sys::Error>().and_then(|error| error.message().as_string());
    message.unwrap_or_else(|| told(thrown))
}

pub(crate) fn whole<T: TryFrom<u64>>(what: &str, number: f64) -> Result<T> {
    if number.is_nan() {
        return Err(bad(format!("{what} must be a number, and is undefined, text or NaN")));
    }
    check::within(what, number, 0.0..=MAX_SAFE_INTEGER)?;
    let found = T::try_from(number as u64).ok().filter(|_| number.fract() == 0.0);
    let why = || format!("{what} must be a whole number within its limit, not {number}");
    found.ok_or_else(|| Error::new(ErrorKind::OutOfRange, why()).into())
}

pub(crate) fn number(what: &str, value: &JsValue) -> Result<f64> {
    value.as_f64().ok_or_else(|| wrong(what, "a number", value))
}

pub(crate) fn float(what: &str, value: &JsValue) -> Result<f32> {
    number(what, value).map(|number| number as f32)
}

pub(crate) fn count<T: TryFrom<u64>>(what: &str, value: &JsValue) -> Result<T> {
    whole(what, number(what, value)?)
}

pub(crate) fn flag(what: &str, value: &JsValue) -> Result<bool> {
    value.as_bool().ok_or_else(|| wrong(what, "true or false", value))
}

pub(crate) fn text(what: &str, value: &JsValue) -> Result<String> {
    value.as_string().ok_or_else(|| wrong(what, "a string", value))
}

pub(crate) fn word<T: FromStr<Err = Error>>(what: &str, value: &JsValue) -> Result<T> {
    Ok(text(what, value)?.parse()?)
}

/// The choice that a word names.
pub(crate) fn among<T: Copy>(what: &str, value: &JsValue, choices: &[(&str, T)]) -> Result<T> {
    let word = text(&format!("the {what}"), value)?;
    let found = choices.iter().find(|(name, _)| *name == word).map(|(_, choice)| *choice);
    found.ok_or_else(|| Error::unknown(what, &word, choices.iter().map(|(name, _)| name)).into())
}

/// As [`among`], for a call in every frame. Copying a string out of JavaScript makes garbage, so
/// this compares it there.
pub(crate) fn among_in_place<T: Copy>(
    what: &str,
    value: &JsValue,
    choices: &[(&'static str, T)],
) -> Result<T> {
    thread_local!(static WORDS: RefCell<BTreeMap<&'static str, JsValue>> = RefCell::default());
    let is_given = |word: &'static str| {
        WORDS.with_borrow_mut(|words| words.entry(word).or_insert_with(|| word.into()) == value)
    };
    let found = choices.iter().find(|(word, _)| is_given(word));
    found.map_or_else(|| among(what, value, choices), |(_, choice)| Ok(*choice))
}

pub(crate) fn bytes(what: &str, value: &JsValue) -> Result<Vec<u8>> {
    let array = match value.as_string() {
        Some(text) => return Ok(text.into_bytes()),
        None if value.is_instance_of::<ArrayBuffer>() => &Uint8Array::new(value),
        None => value
            .dyn_ref()
            .ok_or_else(|| wrong(what, "a string, a Uint8Array or an ArrayBuffer", value))?,
    };
    let mut bytes = memory::zeroed(array.length())?;
    // One whose buffer was sent to a worker is empty, and throws if it is read.
    if !bytes.is_empty() {
        array.copy_to(&mut bytes);
    }
    Ok(bytes)
}

/// Reads each element of an array or a typed array.
pub(crate) fn list<T>(
    what: &str,
    value: &JsValue,
    read: impl Fn(&str, &JsValue) -> Result<T>,
) -> Result<Vec<T>> {
    let is_list = Array::is_array(value) || ArrayBuffer::is_view(value);
    let length = Reflect::get(value, &"length".into()).ok().and_then(|length| length.as_f64());
    let length = length.filter(|_| is_list).ok_or_else(|| wrong(what, "an array", value))? as u32;
    let (mut list, each) = (memory::reserved(length)?, format!("each element of {what}"));
    for index in 0..length {
        list.push(read(&each, &Reflect::get_u32(value, index).unwrap_or_default())?);
    }
    Ok(list)
}

pub(crate) fn point_of(what: &str, coordinates: &[f32]) -> Result<Point> {
    match *coordinates {
        [x, y] => Ok([x, y].into()),
        [x, y, z] => Ok([x, y, z].into()),
        _ => Err(bad(format!("{what} must be [x, y] or [x, y, z]"))),
    }
}

pub(crate) fn point(what: &str, value: &JsValue) -> Result<Point> {
    point_of(what, &list(what, value, float)?)
}

/// The place of a tile or a voxel, or a count of them along each axis.
pub(crate) fn cell(what: &str, value: &JsValue) -> Result<Vec<u32>> {
    list(what, value, count)
}

/// A method of a builder.
pub(crate) type Setter<B, T> = fn(B, T) -> B;

/// An object of named options. A name that it does not know is an error, since it is likely misspelt.
pub(crate) struct Options(JsValue);

impl Options {
    pub(crate) fn new(value: Option<&JsValue>, known: &[&[&str]]) -> Result<Self> {
        let Some(value) = value else { return Ok(Self(JsValue::UNDEFINED)) };
        if !value.is_object() || Array::is_array(value) {
            return Err(wrong("the options", "an object", value));
        }
        let known = || known.iter().copied().flatten();
        let keys = Object::keys(value.unchecked_ref::<Object>());
        let mut keys = keys.iter().filter_map(|key| key.as_string());
        match keys.find(|key| !known().any(|each| each == key)) {
            Some(key) => Err(Error::unknown("option", &key, known()).into()),
            None => Ok(Self(value.clone())),
        }
    }

    fn value(&self, key: &str) -> Option<JsValue> {
        let value = self.0.is_object().then(|| Reflect::get(&self.0, &key.into()).ok())??;
        Some(value).filter(|value| !value.is_null_or_undefined())
    }

    pub(crate) fn get<T>(
        &self,
        key: &str,
        read: fn(&str, &JsValue) -> Result<T>,
    ) -> Result<Option<T>> {
        self.value(key).map(|value| read(&format!("`{key}`"), &value)).transpose()
    }

    pub(crate) fn need<T>(&self, key: &str, read: fn(&str, &JsValue) -> Result<T>) -> Result<T> {
        read(&format!("`{key}`"), &self.value(key).unwrap_or_default())
    }

    /// Hands an option to a builder's method, if it is given.
    pub(crate) fn apply<B, T>(
        &self,
        builder: B,
        key: &str,
        read: fn(&str, &JsValue) -> Result<T>,
        set: Setter<B, T>,
    ) -> Result<B> {
        Ok(match self.get(key, read)? {
            Some(value) => set(builder, value),
            None => builder,
        })
    }
}

pub(crate) fn any(_: &str, value: &JsValue) -> Result<JsValue> {
    Ok(value.clone())
}

/// Reads a file that a text names, from a function, a `Map` or an object of the caller's.
pub(crate) fn file(files: Option<&JsValue>, path: &str) -> io::Result<Vec<u8>> {
    let key = JsValue::from(path);
    let found = match files {
        Some(files) if files.is_function() => {
            files.unchecked_ref::<Function>().call1(&JsValue::NULL, &key)
        }
        Some(files) if files.is_instance_of::<Map>() => Ok(files.unchecked_ref::<Map>().get(&key)),
        Some(files)
            if files.is_object() && Object::has_own(files.unchecked_ref::<Object>(), &key) =>
        {
            Reflect::get(files, &key)
        }
        _ => Ok(JsValue::UNDEFINED),
    };
    let found = found.map_err(|thrown| io::Error::other(message_of(&thrown)))?;
    if found.is_null_or_undefined() {
        return Err(io::Error::new(
            io::ErrorKind::NotFound,
            "it is not among the files that were given",
        ));
    }
    bytes("a file", &found).map_err(|error| io::Error::other(message_of(&error.into())))
}
