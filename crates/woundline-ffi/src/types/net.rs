//! What a server or a client reports to the game.

use woundline::{Name, console::Record};
use woundline_net::{Role, Traffic};

use crate::{
    boundary::{arguments::enum_value, status::CallResult},
    types::common::{WlArray, WlName},
};

/// What a client may do.
#[repr(u32)]
pub enum WlRole {
    /// Sends the game's own inputs, and runs the commands that only look.
    Player,
    /// May also run every other command.
    Admin,
}

pub(crate) fn role_of(number: u32) -> CallResult<Role> {
    enum_value("WlRole", number, &[Role::Player, Role::Admin])
}

impl From<Role> for WlRole {
    fn from(role: Role) -> Self {
        if role == Role::Admin { Self::Admin } else { Self::Player }
    }
}

/// A client that has been admitted.
#[repr(C)]
pub struct WlAdmitted {
    /// The number that `wl_server_connect` returned.
    pub client: u64,
    /// What it may do.
    pub role: WlRole,
}

/// The server's messages of one kind.
#[repr(C)]
pub struct WlTraffic {
    /// How many there have been.
    pub messages: u64,
    /// Their bytes, with their framing and without the transport's.
    pub bytes: u64,
    /// Such as "bodies", "tiles" or "snapshot".
    pub kind: WlName,
}

impl From<Traffic> for WlTraffic {
    fn from(row: Traffic) -> Self {
        Self { messages: row.messages, bytes: row.bytes, kind: Name::lookup(row.kind).into() }
    }
}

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
    /// With `WL_SERVER_FLAGS_REPORT_COMMANDS`: `client` has run the command in `bytes`.
    Command,
    /// With that flag: a command of `client` did not run. `bytes` are the command, a line break and
    /// the reason.
    RefusedCommand,
    /// With `WL_CLIENT_FLAGS_REPORT_SETTINGS`: it has adopted settings of the server's. `bytes`
    /// have a line for each, with both values.
    SettingsDiffer,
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
    /// In the answer to a `wait`, the ticks to let pass before the next command.
    pub wait_ticks: u64,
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
        self.events.push(WlNetEvent {
            kind,
            request,
            client,
            bytes: bytes.as_ptr(),
            length,
            wait_ticks: 0,
        });
    }

    pub(crate) fn push_answer(&mut self, answer: woundline_net::Answer) {
        let (kind, text) = match answer.error.or(answer.unmet) {
            Some(error) => (WlNetEventKind::Refusal, error.message().to_owned()),
            None => (WlNetEventKind::Answer, as_text(&answer.records)),
        };
        self.push(kind, 0, answer.request, text);
        self.events.last_mut().expect("it was just pushed").wait_ticks = answer.wait_ticks;
    }

    pub(crate) fn as_array(&self) -> WlArray {
        WlArray::of(&self.events)
    }
}

pub(crate) fn as_text(records: &[Record]) -> String {
    Vec::from_iter(records.iter().map(Record::to_string)).join("\n")
}
