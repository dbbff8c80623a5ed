//! Replication: bytes and time in, bytes out, over any reliable and ordered channel.

pub mod client;
pub mod server;

use std::{mem::MaybeUninit, time::Duration};

use woundline::console::Record;

use crate::{context::Outcome, handle::Arrays, types::WlArray};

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

/// Something for the game to act on.
#[repr(C)]
pub struct WlNetEvent {
    /// What happened.
    pub kind: WlNetEventKind,
    /// As `wl_client_command` gave it.
    pub request: u32,
    /// As `wl_server_connect` gave it.
    pub client: u64,
    /// They are followed by a zero, so that text can be printed, and are valid as long as the array.
    pub bytes: *const u8,
    /// How many, without that zero.
    pub length: usize,
}

/// What a client may do.
#[repr(u32)]
pub enum WlRole {
    /// Sends the game's own inputs, and runs the commands that only look.
    Player,
    /// May also run every other command.
    Admin,
}

impl Arrays {
    fn begin_news(&mut self) {
        self.net_events.clear();
        self.net_bytes.clear();
    }

    fn tell(&mut self, kind: WlNetEventKind, client: u64, request: u32, bytes: impl Into<Vec<u8>>) {
        let bytes = self.net_bytes.push_mut(bytes.into());
        bytes.push(0);
        self.net_events.push(WlNetEvent {
            kind,
            request,
            client,
            bytes: bytes.as_ptr(),
            length: bytes.len() - 1,
        });
    }

    fn news(&self) -> WlArray {
        WlArray::of(&self.net_events)
    }
}

fn lines(records: &[Record]) -> String {
    Vec::from_iter(records.iter().map(Record::to_string)).join("\n")
}

fn moment(now_s: f64) -> Outcome<Duration> {
    Ok(Duration::from_secs_f64(woundline_core::check::within(
        "the time in seconds",
        now_s,
        0.0..=1e12,
    )?))
}

/// Lets the library write into C's buffer, which may hold anything.
fn cleared(buffer: &mut [MaybeUninit<u8>]) -> &mut [u8] {
    buffer.fill(MaybeUninit::new(0));
    // SAFETY: every byte has just been written.
    unsafe { buffer.assume_init_mut() }
}
