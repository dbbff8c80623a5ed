//! Catches a panic or a bad number in one part or body, so that the tick goes on for the others.

use std::panic::{AssertUnwindSafe, catch_unwind};

use woundline_core::Result;

/// Runs `work`, and turns a panic into its message where the target can unwind.
///
/// Steps change only numbers, never links, so a step that is cut short leaves a valid tree.
#[inline]
pub(crate) fn isolate<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<&str>().copied();
        let message = text.or(panic.downcast_ref::<String>().map(String::as_str));
        Err(format!("panicked: {}", message.unwrap_or("no message")))
    })
}

pub(crate) fn finite(what: &str, value: f64) -> Result<f64, String> {
    if value.is_finite() { Ok(value) } else { Err(format!("{what} is {value}")) }
}
