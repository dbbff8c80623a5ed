//! Range checks whose errors name the value at fault.

use std::{fmt::Display, ops::RangeInclusive};

use crate::{Error, ErrorKind, Result};

/// A number that can be checked against a range.
pub trait Number: Copy + PartialOrd + Display {
    /// False for NaN and the infinities.
    fn is_finite(self) -> bool {
        true
    }
}

impl Number for f32 {
    fn is_finite(self) -> bool {
        f32::is_finite(self)
    }
}

impl Number for f64 {
    fn is_finite(self) -> bool {
        f64::is_finite(self)
    }
}

impl Number for u8 {}
impl Number for u16 {}
impl Number for u32 {}
impl Number for usize {}

/// Returns `value` if it is finite and within `range`.
pub fn within<T: Number>(what: impl Display, value: T, range: RangeInclusive<T>) -> Result<T> {
    if !value.is_finite() {
        let message = format!("{what} must be a finite number, not {value}");
        Err(Error::new(ErrorKind::NotFinite, message))
    } else if range.contains(&value) {
        Ok(value)
    } else {
        let message =
            format!("{what} must be from {} to {}, not {value}", range.start(), range.end());
        Err(Error::new(ErrorKind::OutOfRange, message))
    }
}

/// Refuses a format version that this release cannot read.
pub fn version(version: u32, newest: u32) -> Result<()> {
    if (1..=newest).contains(&version) {
        return Ok(());
    }
    let message = format!("the file has version {version}, and this Woundline reads 1 to {newest}");
    Err(Error::new(ErrorKind::Unavailable, message))
}

/// The largest coordinate, length or speed in a call. Its square is still far from overflowing.
pub const MAX_COORDINATE: f32 = 1e9;

/// Checks both coordinates of a point or vector.
pub fn point(what: &str, point: [f32; 2]) -> Result<()> {
    point
        .into_iter()
        .try_for_each(|value| within(what, value, -MAX_COORDINATE..=MAX_COORDINATE).map(drop))
}

/// Checks the values of one TOML table. Its errors carry the key, which leads to the line.
pub struct Table(String);

impl Table {
    /// The table at this dotted path.
    pub fn new(path: impl Display) -> Self {
        Self(path.to_string())
    }

    /// The table under `key`.
    pub fn child(&self, key: impl Display) -> Self {
        Self(format!("{}.{key}", self.0))
    }

    /// Checks the number under `key`.
    pub fn within<T: Number>(&self, key: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
        within(format_args!("`{}.{key}`", self.0), value, range)
            .map(drop)
            .map_err(|error| self.blame(key, error))
    }

    /// Checks a pair of the form `[least, most]`.
    pub fn span<T: Number>(&self, key: &str, span: [T; 2], range: RangeInclusive<T>) -> Result<()> {
        self.within(key, span[0], range.clone())?;
        self.within(key, span[1], range)?;
        if span[0] > span[1] {
            return Err(self.refuse(key, ErrorKind::OutOfRange, "must give the lower bound first"));
        }
        Ok(())
    }

    /// Attaches `key` to `error`, so that it can point at the key's line.
    pub fn blame(&self, key: &str, error: Error) -> Error {
        error.at_key(self.child(key).0)
    }

    /// An error that reads "`table.key` `why`". An empty key stands for the table itself.
    pub fn refuse(&self, key: &str, kind: ErrorKind, why: impl Display) -> Error {
        let path = if key.is_empty() { self.0.clone() } else { self.child(key).0 };
        Error::new(kind, format!("`{path}` {why}")).at_key(path)
    }
}
