//! Replication over bytes. The game carries them, on a WebSocket or any other reliable, ordered channel.

mod client;
mod server;

use std::time::Duration;

use js_sys::Uint8Array;
use wasm_bindgen::JsValue;
use woundline_core::check;

use crate::js::{Result, read};

/// The most bytes that one `transmit` gives.
const PACKET_BYTES: usize = 1 << 16;

fn duration(what: &str, milliseconds: f64) -> Result<Duration> {
    Ok(Duration::from_secs_f64(check::within(what, milliseconds, 0.0..=1e15)? / 1000.0))
}

fn milliseconds(what: &str, value: &JsValue) -> Result<Duration> {
    duration(what, read::number(what, value)?)
}

fn array(bytes: &[u8]) -> JsValue {
    Uint8Array::from(bytes).into()
}

fn packet(buffer: &[u8], length: usize) -> Option<Vec<u8>> {
    (length > 0).then(|| buffer[..length].to_vec())
}
