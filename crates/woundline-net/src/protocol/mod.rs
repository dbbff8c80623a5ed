//! The messages and their encoding. Variants and fields are encoded in the order that they have
//! here, which `docs/protocol.md` describes.

pub(crate) mod bits;
pub(crate) mod delta;
pub(crate) mod frame;
pub(crate) mod hits;
pub(crate) mod samples;
pub(crate) mod traffic;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use woundline::{
    BodyId, Error, ErrorKind, EventKind, PartId, Solid,
    console::Role,
    internal::{Cosmetic, Places},
};
use woundline_ballistics::{Change, Patch, RepairRequest, StateHashes, StateSummary};
use woundline_core::{format::v2_space, point::Point};

use crate::options::Mode;
use delta::Delta;

/// Rises with each release that encodes a message differently. Both ends must have the same.
pub const PROTOCOL_VERSION: u32 = 2;

/// The most bytes in a client's credentials, input or command.
pub const MAX_INPUT_BYTES: usize = 4096;

/// The fewest bytes that a transport's datagrams must hold.
pub(crate) const MIN_DATAGRAM_BYTES: usize = 256;
/// The most that the server puts in one.
pub(crate) const MAX_DATAGRAM_BYTES: usize = 1 << 16;

/// Starts a client's first message, before the two versions and the credentials.
pub(crate) const MAGIC: [u8; 4] = *b"WLNT";

/// The server tells its tick at least this often.
pub(crate) const CLOCK_PERIOD: Duration = Duration::from_millis(100);
/// The most ticks that one frame can make a client run, so that no frame stalls it for long.
pub(crate) const MAX_TICKS_PER_FRAME: u64 = 1024;

/// The most bytes that a server sends past those that are acknowledged.
pub(crate) const WINDOW: u64 = 256 << 10;

/// A client acknowledges at once when it has this many more bytes.
pub(crate) const ACK_BYTES: u64 = WINDOW / 8;

/// From the server to a client.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToClient {
    /// This stays first in every version, so that any client can learn why it is turned away.
    Goodbye(String),
    Clock,
    Checksum([u8; 4]),
    Change(Change),
    Cosmetic(Cosmetic),
    Places(Places),
    Events(Vec<EventKind>),
    BodyState(Entity, Delta),
    /// An exact pose, with the serial of the server's look at it, and its figure.
    Pose {
        entity: Entity,
        serial: u64,
        figure: u64,
        delta: Delta,
    },
    Forget(Entity),
    Admitted(Role, Option<BodyId>),
    Snapshot(Box<Snapshot>),
    Hashes(StateHashes),
    Patch(Patch),
    Reply(Box<Reply>),
    Game(Vec<u8>),
    Probe(u32),
    /// A creature's solids, and the key by which the states that follow name them.
    Anatomy(u64, Vec<Solid>),
    /// A mesh, which the snapshots and changes that follow name by its digest.
    Mesh(v2_space::Mesh),
    /// A mesh that was sent is no longer in the level.
    ForgetMesh(u64),
    /// As `BodyState`, with only what shows.
    OutwardState(Entity, Delta),
    /// Follows a snapshot: the number of the first packet of poses that belongs to it, and the ticks
    /// from one round of poses to the next.
    PoseStream {
        first: u64,
        period: u32,
    },
    /// A packet of poses that does not go as a datagram.
    Poses(Vec<u8>),
    /// Rounded hits.
    Hits(Vec<u8>),
}

/// From a client to the server, after its hello.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToServer {
    Goodbye(String),
    /// How many bytes have been received in all.
    Ack(u64),
    Input(Vec<u8>),
    Command {
        request: u32,
        line: String,
        cursor: Option<Point>,
    },
    Diverged,
    RepairRequest(RepairRequest),
    Diagnose(u32),
    ProbeReply(u32, Option<StateSummary>),
    /// The digests of meshes that the client has. It may come before the client is admitted.
    HaveMeshes(Vec<[u8; 8]>),
    /// The latest packet of poses that has come, and a bit for each of the 64 before it.
    PoseAck(u64, [u8; 8]),
}

/// A thing whose state and pose are replicated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Entity {
    Body(BodyId),
    /// A part outside any body, with all the parts on it or in it.
    Loose(PartId),
}

impl Entity {
    pub(crate) fn body(self) -> Option<BodyId> {
        if let Self::Body(body) = self { Some(body) } else { None }
    }

    /// A small number that no other entity has at the same time.
    pub(crate) fn number(self) -> u32 {
        match self {
            Self::Body(body) => body.index() << 1,
            Self::Loose(root) => root.index() << 1 | 1,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub(crate) mode: Mode,
    pub(crate) settings: String,
    pub(crate) tick: u64,
    pub(crate) places: Places,
    pub(crate) wind: Point,
    /// The tiles and shards, as a save has them.
    pub(crate) shared: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reply {
    pub(crate) request: u32,
    /// The records of the output, encoded one after another.
    pub(crate) records: Vec<u8>,
    pub(crate) error: Option<WireError>,
    pub(crate) unmet: Option<WireError>,
}

/// An [`Error`] on the wire.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct WireError {
    kind: u8,
    message: String,
    /// The command's text, and the bytes of it that are at fault.
    place: Option<(String, u32, u32)>,
}

const KINDS: [ErrorKind; 11] = {
    use ErrorKind::*;
    [
        Refused,
        StaleId,
        NotFinite,
        OutOfRange,
        UnknownName,
        Syntax,
        Limit,
        Anatomy,
        NotApplicable,
        Unavailable,
        Corrupt,
    ]
};

impl From<&Error> for WireError {
    fn from(error: &Error) -> Self {
        let place = error.location().filter(|place| place.file.is_none());
        Self {
            kind: KINDS.iter().position(|kind| *kind == error.kind()).unwrap_or(0) as u8,
            message: if place.is_some() { error.message().to_owned() } else { error.to_string() },
            place: place
                .map(|place| (place.text.clone(), place.span.start as u32, place.span.end as u32)),
        }
    }
}

impl From<WireError> for Error {
    fn from(sent: WireError) -> Self {
        let error =
            Self::new(*KINDS.get(usize::from(sent.kind)).unwrap_or(&KINDS[0]), sent.message);
        match sent.place.map(|(text, start, end)| (text, start as usize..end as usize)) {
            Some((text, span)) if text.get(span.clone()).is_some() => error.on_line(1, &text, span),
            _ => error,
        }
    }
}
