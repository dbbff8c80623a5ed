//! The frame of every binary file: a magic number, a version, then compressed blocks with checksums.

use crate::{
    Error, ErrorKind, Result, check,
    codec::{corrupt, deflate, ensure, inflate},
};

/// The first bytes of every magic number. No text file starts with them.
pub const MAGIC: &[u8; 3] = b"\x89WL";

/// The version that is written.
pub const NEWEST_VERSION: u32 = 2;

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

    /// The kind that a file's magic number names.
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

/// Whether a block's lengths have their own checksum, which tells a damaged length from a file that
/// is cut off.
fn checks_lengths(version: u32) -> bool {
    version > 1
}

/// Writes a file a block at a time.
#[derive(Debug)]
pub struct Packer {
    /// What has been written and not yet taken away.
    pub bytes: Vec<u8>,
    version: u32,
    /// Covers the whole file so far, so that blocks cannot be dropped or swapped.
    checksum: crc32fast::Hasher,
}

impl Packer {
    /// A file of one block.
    pub fn whole(kind: Kind, block: &[u8], limit_mib: u32) -> Result<Vec<u8>> {
        let mut packer = Self::new(kind, NEWEST_VERSION);
        packer.block(block, limit_mib)?;
        Ok(packer.finish())
    }

    /// Starts with the header. Only tests of the readers write an older version.
    pub fn new(kind: Kind, version: u32) -> Self {
        let mut packer = Self { bytes: Vec::new(), version, checksum: crc32fast::Hasher::new() };
        packer.append(kind.magic());
        packer.append(&version.to_le_bytes());
        packer
    }

    /// Adds a block.
    pub fn block(&mut self, block: &[u8], limit_mib: u32) -> Result<()> {
        check_size(block.len(), limit_mib)?;
        self.deflated_block(block.len(), &deflate(block), limit_mib)
    }

    /// Adds a block of `length` bytes that has been compressed already.
    pub fn deflated_block(&mut self, length: usize, deflated: &[u8], limit_mib: u32) -> Result<()> {
        check_size(length, limit_mib).map(|()| self.frame(length, deflated))
    }

    /// Marks the end, and returns the rest of the file.
    pub fn finish(mut self) -> Vec<u8> {
        self.frame(0, &[]);
        self.bytes
    }

    fn frame(&mut self, unpacked: usize, packed: &[u8]) {
        self.append(&(packed.len() as u32).to_le_bytes());
        self.append(&(unpacked as u32).to_le_bytes());
        if checks_lengths(self.version) {
            self.append_checksum();
        }
        self.append(packed);
        self.append_checksum();
    }

    fn append(&mut self, bytes: &[u8]) {
        self.checksum.update(bytes);
        self.bytes.extend_from_slice(bytes);
    }

    fn append_checksum(&mut self) {
        self.bytes.extend(self.checksum.clone().finalize().to_le_bytes());
    }
}

/// A block whose checksum holds.
#[derive(Debug)]
pub struct Block {
    packed: Vec<u8>,
    unpacked: usize,
    limit_mib: u32,
}

impl Block {
    /// Refuses a block that is larger than its reader allows.
    pub fn check_size(&self) -> Result<()> {
        check_size(self.unpacked, self.limit_mib)
    }

    /// Its contents.
    pub fn unpack(&self) -> Result<Vec<u8>> {
        self.check_size()?;
        let bytes = inflate(&self.packed, self.unpacked)?;
        ensure(bytes.len() == self.unpacked, "a block is shorter than it says").map(|()| bytes)
    }
}

/// A file whose frame has been checked.
#[derive(Debug)]
pub struct Container {
    /// The version of its format.
    pub version: u32,
    /// Its whole blocks.
    pub blocks: Vec<Block>,
    /// If the file stops before its end mark, the error for a reader that needs more of it.
    pub cut_off: Option<Error>,
}

impl Container {
    /// Refuses a file that is damaged, of another kind, or of a later version.
    pub fn open(kind: Kind, file: &[u8], limit_mib: u32) -> Result<Self> {
        let cut_off =
            |or: &str| corrupt(format!("the file is cut off after {} bytes{or}", file.len()));
        if let Some(found) = Kind::of(file).filter(|found| *found != kind) {
            return Err(corrupt(format!("the file is {}, not {}", found.name(), kind.name())));
        }
        if !kind.magic().starts_with(&file[..file.len().min(8)]) {
            let why = format!("the file is not {}: it lacks the magic number", kind.name());
            return Err(corrupt(why));
        }
        let mut input = Unpacker { file, at: 0, checksum: crc32fast::Hasher::new() };
        let version = input.bytes(8).and_then(|_| input.word()).ok_or_else(|| cut_off(""))?;
        check::version(version, NEWEST_VERSION)?;

        let mut blocks = Vec::new();
        while let Some(block) = input.block(version, limit_mib).transpose()? {
            if block.packed.is_empty() {
                ensure(input.at == file.len(), "the file goes on past its end")?;
                return Ok(Self { version, blocks, cut_off: None });
            }
            blocks.push(block);
        }
        let or = if checks_lengths(version) { "" } else { ", or a length in it is damaged" };
        Ok(Self { version, blocks, cut_off: Some(cut_off(or)) })
    }

    /// The contents of a whole file of one block.
    pub fn only_block(&self) -> Result<Vec<u8>> {
        match (&self.cut_off, self.blocks.as_slice()) {
            (Some(cut_off), _) => Err(cut_off.clone()),
            (None, [only]) => only.unpack(),
            (None, _) => Err(corrupt("the file does not have exactly one block")),
        }
    }
}

/// Reads what a [`Packer`] wrote. Each method returns `None` if the file stops too soon.
struct Unpacker<'a> {
    file: &'a [u8],
    at: usize,
    checksum: crc32fast::Hasher,
}

impl<'a> Unpacker<'a> {
    fn block(&mut self, version: u32, limit_mib: u32) -> Option<Result<Block>> {
        let (length, unpacked) = (self.word()? as usize, self.word()? as usize);
        if checks_lengths(version)
            && let Err(error) = self.verify()?
        {
            return Some(Err(error));
        }
        let packed = self.bytes(length)?.to_vec();
        Some(self.verify()?.map(|()| Block { packed, unpacked, limit_mib }))
    }

    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        let bytes = self.file[self.at..].get(..count)?;
        self.at += count;
        self.checksum.update(bytes);
        Some(bytes)
    }

    fn word(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(*self.bytes(4)?.first_chunk()?))
    }

    fn verify(&mut self) -> Option<Result<()>> {
        let (at, stated) = (self.at, *self.file[self.at..].first_chunk()?);
        self.at += 4;
        Some(match self.checksum.clone().finalize().to_le_bytes() == stated {
            true => Ok(()),
            false => Err(corrupt(format!(
                "the file is damaged: the checksum at byte {at} does not match"
            ))),
        })
    }
}
