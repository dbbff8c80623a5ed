//! What a server or a client reports to the game.

use woundline::console::Record;

use crate::types::common::WlArray;

/// The kinds of network event. Skip any that you do not know.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum WlNetEventKind {
    /// On a server: `client` waits to be admitted or dismissed. `bytes` are its credentials.
    Hello,
    /// `bytes` are an input or a message of the game's own, on a server from `client`.
    Message,
    /// The connection is over, on a server that of `client`. `bytes` say why, as text.
    Left,
    /// On a client: it has been admitted, and has a world.
    Joined,
    /// On a client: its state was replaced, and events may have been missed.
    Resynchronised,
    /// `bytes` are the output of a command, as text: on a client of the one numbered `request`, and
    /// on a server of `shrapnel_net diag`.
    Answer,
    /// On a client: the command numbered `request` did not run, or its `expect` did not hold. `bytes` say why, as text.
    Refusal,
}

/// A network event for the game to act on.
#[repr(C)]
pub struct WlNetEvent {
    /// What happened.
    pub kind: WlNetEventKind,
    /// The number that `wl_client_command` returned.
    pub request: u32,
    /// The number that `wl_server_connect` returned.
    pub client: u64,
    /// The payload, valid as long as the array. A zero follows it, so that text can be printed.
    pub bytes: *const u8,
    /// The payload's length, without that zero.
    pub length: usize,
}

/// The network events of the latest update, with the bytes that they point to.
#[derive(Default)]
pub(crate) struct NetEventBuffer {
    events: Vec<WlNetEvent>,
    bytes: Vec<Vec<u8>>,
}

impl NetEventBuffer {
    pub(crate) fn clear(&mut self) {
        self.events.clear();
        self.bytes.clear();
    }

    pub(crate) fn push(
        &mut self,
        kind: WlNetEventKind,
        client: u64,
        request: u32,
        bytes: impl Into<Vec<u8>>,
    ) {
        let bytes = self.bytes.push_mut(bytes.into());
        let length = bytes.len();
        bytes.push(0);
        self.events.push(WlNetEvent { kind, request, client, bytes: bytes.as_ptr(), length });
    }

    pub(crate) fn as_array(&self) -> WlArray {
        WlArray::of(&self.events)
    }
}

pub(crate) fn as_text(records: &[Record]) -> String {
    Vec::from_iter(records.iter().map(Record::to_string)).join("\n")
}
