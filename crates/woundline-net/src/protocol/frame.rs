//! Messages in a stream of bytes: each is its length, then itself.

use std::sync::Arc;

use woundline::{Error, ErrorKind, Result};
use woundline_core::codec::{Reader, Writer, deflate, ensure, inflate};

use super::{MAX_TICKS_PER_FRAME, ToClient, traffic::Kind};

/// A shorter message gains too little from compression.
const COMPRESS_ABOVE: usize = 256;

/// A server's message, encoded once for every client that gets it.
#[derive(Clone)]
pub(crate) struct Encoded {
    pub(crate) kind: Kind,
    deflated: bool,
    pub(crate) body: Arc<[u8]>,
}

fn encode(message: &ToClient) -> Vec<u8> {
    let mut out = Writer { bytes: Vec::with_capacity(COMPRESS_ABOVE) };
    out.put(message);
    out.bytes
}

impl Encoded {
    pub(crate) fn new(message: &ToClient) -> Self {
        Self::from_plain(Kind::of(message), encode(message))
    }

    /// For a message that is packed already, and would gain nothing from compression.
    pub(crate) fn packed(message: &ToClient) -> Self {
        Self { kind: Kind::of(message), deflated: false, body: encode(message).into() }
    }

    pub(crate) fn from_plain(kind: Kind, plain: Vec<u8>) -> Self {
        let packed = (plain.len() > COMPRESS_ABOVE)
            .then(|| deflate(&plain))
            .filter(|packed| packed.len() < plain.len());
        Self { kind, deflated: packed.is_some(), body: packed.unwrap_or(plain).into() }
    }

    pub(crate) fn from_deflated(kind: Kind, packed: Vec<u8>) -> Self {
        Self { kind, deflated: true, body: packed.into() }
    }

    /// Writes the frame's header, which tells a client how many ticks to run before it reads the
    /// body.
    pub(crate) fn write_header(&self, ticks: u64, out: &mut Writer) {
        let lead = ticks << 1 | u64::from(self.deflated);
        let lead_bytes = u64::from(lead.max(1).ilog2() / 7 + 1);
        out.put(&(lead_bytes + self.body.len() as u64, lead));
    }

    /// Decodes a frame into the ticks to run first, and the message.
    pub(crate) fn open(frame: &[u8], limit: usize) -> Result<(u64, ToClient)> {
        let mut input = Reader(frame);
        let lead: u64 = input.take()?;
        ensure(lead >> 1 <= MAX_TICKS_PER_FRAME, "it closes too many ticks")?;
        let message = if lead & 1 == 1 {
            Reader::decode(&inflate(input.0, limit)?)
        } else {
            Reader::decode(input.0)
        };
        Ok((lead >> 1, message?))
    }
}

/// Bytes that have been received, and not yet read.
#[derive(Default)]
pub(crate) struct Inbox {
    bytes: Vec<u8>,
    read: usize,
}

impl Inbox {
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.read));
        self.bytes.extend_from_slice(bytes);
    }

    pub(crate) fn unread(&self) -> usize {
        self.bytes.len() - self.read
    }

    /// The next whole frame, without its length. A frame of more than `limit` bytes is refused as
    /// soon as its length arrives.
    pub(crate) fn next(&mut self, limit: usize) -> Result<Option<&[u8]>> {
        const LONGEST_LENGTH: usize = 5;
        let rest = &self.bytes[self.read..];
        if rest.len() < LONGEST_LENGTH && rest.iter().all(|byte| *byte >= 0x80) {
            return Ok(None);
        }
        let mut input = Reader(rest);
        let length = input.take::<u32>()? as usize;
        if length > limit {
            let why = format!("its {length} bytes are past the limit of {limit}");
            return Err(Error::new(ErrorKind::Limit, why));
        }
        let frame = input.0.get(..length);
        if frame.is_some() {
            self.read += rest.len() - input.0.len() + length;
        }
        Ok(frame)
    }
}

/// Copies as much as fits, and returns how much that was.
pub(crate) fn copy_prefix(from: &[u8], into: &mut [u8]) -> usize {
    let length = from.len().min(into.len());
    into[..length].copy_from_slice(&from[..length]);
    length
}
