//! Errors, which JavaScript gets as `WoundlineError`.

use wasm_bindgen::prelude::*;
use woundline::{Error, ErrorKind, Location};

use super::write::{ToJs, object, snake_case};

pub(crate) type Result<T> = std::result::Result<T, Thrown>;

pub struct Thrown(Error);

#[wasm_bindgen(raw_module = "../error.js")]
extern "C" {
    type WoundlineError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str, kind: &str, reason: &str, place: JsValue) -> WoundlineError;
}

/// An argument of the wrong type or form.
pub(crate) fn bad(why: impl AsRef<str>) -> Thrown {
    Thrown(Error::new(ErrorKind::Syntax, why))
}

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0.to_js()
    }
}

impl ToJs for Error {
    fn to_js(&self) -> JsValue {
        let (kind, place) = (snake_case(&self.kind()), self.location().to_js());
        WoundlineError::new(&self.to_string(), &kind, self.message(), place).into()
    }
}

impl ToJs for Location {
    fn to_js(&self) -> JsValue {
        // JavaScript counts a string in units of UTF-16.
        let [start, end] = [self.span.start, self.span.end]
            .map(|at| self.text.get(..at).unwrap_or(&self.text).encode_utf16().count());
        object(&[
            ("file", &self.file),
            ("line", &self.line),
            ("text", &self.text),
            ("start", &start),
            ("end", &end),
        ])
    }
}
