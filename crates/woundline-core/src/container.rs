//! The frame of every binary file: a magic number, a version, then compressed blocks with checksums.

use crate::{
    Error, ErrorKind, Result,
    codec::{corrupt, deflate, ensure, inflate},
    config::check_version,
};

/// Starts the magic number of each kind. No text file starts so.
pub const MAGIC: &[u8; 3] = b"\x89WL";

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole world.
    Save,
    /// One body.
    Body,
    /// A world and all that was done to it.
    Replay,
}

impl Kind {
    /// The line feed shows a transfer that has changed line endings.
    fn magic(self) -> &'static [u8; 8] {
        match self {
            Self::Save => b"\x89WLSAVE\n",
            Self::Body => b"\x89WLBODY\n",
            Self::Replay => b"\x89WLPLAY\n",
        }
    }

    fn newest_version(self) -> u32 {
        1
    }

    pub(crate) fn opener(self) -> &'static str {
        match self {
            Self::Save => "the command `load FILE` opens it",
            Self::Body => "`World::load_body` opens it",
            Self::Replay => "`woundline replay FILE` plays it",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Save => "a saved world",
            Self::Body => "a saved body",
            Self::Replay => "a replay",
        }
    }

    /// The kind that a file starts as.
    pub fn of(file: &[u8]) -> Option<Self> {
        [Self::Save, Self::Body, Self::Replay]
            .into_iter()
            .find(|kind| file.starts_with(kind.magic()))
    }
}

/// Refuses a block that is past `world.max_save_mib`.
fn check_size(bytes: usize, limit_mib: u32) -> Result<()> {
    if bytes as u64 > u64::from(limit_mib) << 20 {
        let why = format!(
            "{} MiB of state is past the limit of {limit_mib}; raise `world.max_save_mib`",
            bytes.div_ceil(1 << 20)
        );
        return Err(Error::new(ErrorKind::Limit, why));
    }
    Ok(())
}

/// Writes a file a block at a time.
#[derive(Debug)]
pub struct Packer {
    /// What has been written and not yet taken away.
    pub bytes: Vec<u8>,
    /// Of the whole file so far, so that blocks cannot be dropped or swapped.
    checksum: crc32fast::Hasher,
}

impl Packer {
    /// A file of one block.
    pub fn whole(kind: Kind, block: &[u8], limit_mib: u32) -> Result<Vec<u8>> {
        let mut packer = Self::new(kind);
        packer.block(block, limit_mib)?;
        Ok(packer.finish())
    }

    /// Starts with the header.
    pub fn new(kind: Kind) -> Self {
        let mut packer = Self { bytes: Vec::new(), checksum: crc32fast::Hasher::new() };
        packer.append(kind.magic());
        packer.append(&kind.newest_version().to_le_bytes());
        packer
    }

    /// Adds a block.
    pub fn block(&mut self, block: &[u8], limit_mib: u32) -> Result<()> {
        check_size(block.len(), limit_mib)?;
        self.frame(block.len(), &deflate(block));
        Ok(())
    }

    /// Marks the end, and returns the rest of the file.
    pub fn finish(mut self) -> Vec<u8> {
        self.frame(0, &[]);
        self.bytes
    }

    fn frame(&mut self, unpacked: usize, packed: &[u8]) {
        self.append(&(packed.len() as u32).to_le_bytes());
        self.append(&(unpacked as u32).to_le_bytes());
        self.append(packed);
        self.bytes.extend(self.checksum.clone().finalize().to_le_bytes());
    }

    fn append(&mut self, bytes: &[u8]) {
        self.checksum.update(bytes);
        self.bytes.extend_from_slice(bytes);
    }
}

/// A block whose checksum holds.
#[derive(Debug)]
pub struct Block {
    packed: Vec<u8>,
    unpacked: usize,
}

impl Block {
    /// Its contents.
    pub fn unpack(&self) -> Result<Vec<u8>> {
        let bytes = inflate(&self.packed, self.unpacked)?;
        ensure(bytes.len() == self.unpacked, "a block is shorter than it says").map(|()| bytes)
    }
}

/// Checks the whole of a file, and returns its blocks.
pub fn blocks(kind: Kind, file: &[u8], limit_mib: u32) -> Result<Vec<Block>> {
    let cut_off = || {
        corrupt(format!(
            "the file is cut off after {} bytes, or a length in it is damaged",
            file.len()
        ))
    };
    match Kind::of(file) {
        Some(found) if found == kind => {}
        Some(found) => {
            return Err(corrupt(format!("the file is {}, not {}", found.name(), kind.name())));
        }
        None if kind.magic().starts_with(file) => return Err(cut_off()),
        None => {
            return Err(corrupt(format!(
                "the file is not {}: it lacks the magic number",
                kind.name()
            )));
        }
    }
    let word = |at: usize| {
        let bytes = file.get(at..).and_then(|rest| rest.first_chunk()).ok_or_else(cut_off)?;
        Ok::<u32, Error>(u32::from_le_bytes(*bytes))
    };
    check_version(word(8)?, kind.newest_version())?;

    let (mut checksum, mut blocks, mut start) = (crc32fast::Hasher::new(), Vec::new(), 12);
    checksum.update(&file[..start]);
    loop {
        let (end, unpacked) =
            ((start + 8).saturating_add(word(start)? as usize), word(start + 4)? as usize);
        let stated = word(end)?;
        checksum.update(&file[start..end]);
        if checksum.clone().finalize() != stated {
            return Err(corrupt(format!(
                "the file is damaged: the checksum at byte {end} does not match"
            )));
        }
        if end == start + 8 {
            return ensure(end + 4 == file.len(), "the file goes on past its end").map(|()| blocks);
        }
        check_size(unpacked, limit_mib)?;
        blocks.push(Block { packed: file[start + 8..end].to_vec(), unpacked });
        start = end + 4;
    }
}

/// The contents of a file of one block.
pub fn unpack_whole(kind: Kind, file: &[u8], limit_mib: u32) -> Result<Vec<u8>> {
    match blocks(kind, file, limit_mib)?.as_slice() {
        [only] => only.unpack(),
        _ => Err(corrupt("the file does not have exactly one block")),
    }
}
