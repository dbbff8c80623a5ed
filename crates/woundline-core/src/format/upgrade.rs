//! Turns what a file of any released version holds into the newest version's form.
//!
//! A block of version 1 is version 2's sections in a fixed order, without tags or lengths. So
//! upgrading it only has to find where each ends.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    sections::{List, Pool, SectionWriter, Value},
    v1, v2,
};
use crate::{Result, codec::Reader, config::Text};

/// The sections of a saved world, or of a state in a replay.
pub fn world(version: u32, block: Vec<u8>) -> Result<Vec<u8>> {
    if version > 1 {
        return Ok(block);
    }
    let mut old = Splitter::new(&block);
    old.value(v2::SIMULATION)?;
    let settings = Text::new(old.value(v2::SETTINGS)?.as_bytes())?;
    let has: Subsystems = settings.parse(1)?.require("world", None)?;
    old.value(v2::CLOCK)?;
    old.list(v2::PLACES)?;
    if has.ballistics {
        old.value(v2::COUNTERS)?;
        old.value(v2::TERRAIN)?;
        old.list(v2::SHARDS)?;
        old.pool(v2::SHAPES)?;
        old.list(v2::HITS)?;
    }
    if has.bodies {
        old.bodies()?;
        old.list(v2::FEET)?;
        old.list(v2::PLACEMENTS)?;
    }
    old.finish()
}

/// The sections of a saved body.
pub fn body(version: u32, block: Vec<u8>) -> Result<Vec<u8>> {
    if version > 1 {
        return Ok(block);
    }
    let mut old = Splitter::new(&block);
    old.value(v2::SIMULATION)?;
    old.value(v2::TILE_SIZE)?;
    old.list(v2::CARRIED_PLACEMENTS)?;
    old.bodies()?;
    old.finish()
}

/// The next entry of a replay.
pub fn entry(version: u32, input: &mut Reader<'_>) -> Result<v2::Entry> {
    if version > 1 {
        return input.take();
    }
    Ok(match input.take()? {
        v1::Entry::Start(simulation) => v2::Entry::Start(simulation),
        v1::Entry::Load => v2::Entry::Load,
        v1::Entry::Keyframe => v2::Entry::Keyframe,
        v1::Entry::Begin => v2::Entry::Begin,
        v1::Entry::Step(changes) => v2::Entry::Step(changes),
        v1::Entry::End(changes) => v2::Entry::End(changes),
        v1::Entry::Input(v1::Input::LoadBody(block, feet)) => {
            v2::Entry::LoadBody(body(version, block)?, feet)
        }
        v1::Entry::Input(input) => v2::Entry::Input(input),
    })
}

/// The keys of `[world]` that say which sections a world of version 1 has.
#[derive(Deserialize)]
struct Subsystems {
    bodies: bool,
    ballistics: bool,
}

/// Cuts a block into sections. It keeps no list, so a forged count cannot exhaust the memory.
struct Splitter<'a> {
    input: Reader<'a>,
    /// From the start of the section that is being read.
    uncut: &'a [u8],
    out: SectionWriter,
}

impl<'a> Splitter<'a> {
    fn new(block: &'a [u8]) -> Self {
        Self { input: Reader(block), uncut: block, out: SectionWriter::default() }
    }

    fn bodies(&mut self) -> Result<()> {
        self.list(v2::CREATURES)?;
        self.list(v2::ANATOMIES)?;
        self.value(v2::BODY_COUNTERS)?;
        self.list(v2::NAMES)?;
        self.pool(v2::BODIES)?;
        self.pool(v2::LOOSE)?;
        self.pool(v2::PARTS)?;
        self.pool(v2::ATTACHMENTS)?;
        self.pool(v2::WOUNDS)?;
        self.pool(v2::ORIGINS)
    }

    fn value<T: Serialize + DeserializeOwned>(&mut self, section: Value<T>) -> Result<T> {
        self.input.take().inspect(|_| self.cut(section.0))
    }

    fn list<T: Serialize + DeserializeOwned>(&mut self, section: List<T>) -> Result<()> {
        self.skip_list::<T>().map(|()| self.cut(section.0))
    }

    fn pool<T: Serialize + DeserializeOwned>(&mut self, section: Pool<T>) -> Result<()> {
        self.skip_list::<v1::Slot<T>>()?;
        self.skip_list::<u32>().map(|()| self.cut(section.0))
    }

    fn skip_list<T: Serialize + DeserializeOwned>(&mut self) -> Result<()> {
        (0..self.input.take_count(u32::MAX)?).try_for_each(|_| self.input.take::<T>().map(drop))
    }

    fn cut(&mut self, tag: &str) {
        self.out.bytes(tag, &self.uncut[..self.uncut.len() - self.input.0.len()]);
        self.uncut = self.input.0;
    }

    fn finish(self) -> Result<Vec<u8>> {
        self.input.finish().map(|()| self.out.finish())
    }
}
