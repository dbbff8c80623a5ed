//! A block of tagged sections: each a tag, a length, and that many bytes.

use std::{collections::BTreeMap, marker::PhantomData};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    stable_order::is_neutral,
    storable::{Lazy, Storable, stored_pool},
    v1::Slot,
};
use crate::{
    Error, ErrorKind, Result,
    arena::Arena,
    codec::{Reader, Writer, corrupt, ensure},
    digest::Digest,
    text::quote,
};

/// The tag of a section that holds one `T`.
pub struct Value<T>(pub(super) &'static str, pub(super) PhantomData<T>);

/// The tag of a section that holds a list of `T`. An empty list is left out.
pub struct List<T>(pub(super) &'static str, pub(super) PhantomData<T>);

/// The tag of a section that holds a pool of `T`. A pool that was never used is left out.
pub struct Pool<T>(pub(super) &'static str, pub(super) PhantomData<T>);

/// Writes sections one after another.
#[derive(Debug, Default)]
pub struct SectionWriter(Writer);

impl SectionWriter {
    /// Adds a section of one value.
    pub fn value<T: Serialize>(&mut self, section: Value<T>, value: &T) {
        self.encode(section.0, value);
    }

    /// Adds a list.
    pub fn list<T: Storable>(&mut self, section: List<T::Stored>, list: &[T]) {
        self.each(section, list.iter().map(T::to_stored));
    }

    /// Adds a list whose entries are made as they are written.
    pub fn each<T: Serialize>(
        &mut self,
        section: List<T>,
        entries: impl ExactSizeIterator<Item = T> + Clone,
    ) {
        if entries.len() > 0 {
            self.encode(section.0, &Lazy(entries));
        }
    }

    /// Adds a value that serialises as a `T` does, and need not be built whole.
    pub fn lazy_value<T>(&mut self, section: Value<T>, value: &impl Serialize) {
        self.encode(section.0, value);
    }

    /// Adds a pool.
    pub fn pool<T: Storable>(&mut self, section: Pool<T::Stored>, pool: &Arena<T>) {
        if pool.end() > 0 {
            self.encode(section.0, &stored_pool(pool));
        }
    }

    /// Adds what the entries of another section have gained since, each by its index. Those that
    /// are idle, which is to say the default, are left out.
    pub fn extras<'a, T: Storable + Default + PartialEq + 'a>(
        &mut self,
        section: List<(u32, T::Stored)>,
        all: impl Iterator<Item = (u32, &'a T)>,
    ) {
        let busy = Vec::from_iter(without_idle(all));
        if !busy.is_empty() {
            self.encode(section.0, &busy);
        }
    }

    /// Adds a section that is already encoded.
    pub fn bytes(&mut self, tag: &str, contents: &[u8]) {
        self.0.put(tag);
        self.0.put_bytes(contents);
    }

    /// Encodes in place, since fresh memory for a large section costs more than the encoding does.
    fn encode(&mut self, tag: &str, contents: &impl Serialize) {
        self.0.put(tag);
        let start = self.0.bytes.len();
        self.0.put(contents);
        let length = Writer::encode(&((self.0.bytes.len() - start) as u64));
        self.0.bytes.splice(start..start, length);
    }

    /// The block.
    pub fn finish(self) -> Vec<u8> {
        self.0.bytes
    }
}

/// Adds to a hash what [`SectionWriter::extras`] would write. It allocates nothing.
pub fn hash_extras<'a, T: Storable + Default + PartialEq + 'a>(
    digest: Digest,
    section: List<(u32, T::Stored)>,
    all: impl Iterator<Item = (u32, &'a T)>,
) -> Digest {
    let tag = Digest::default().value(section.0).finish();
    without_idle(all).fold(digest, |digest, each| digest.word(tag).value(&each))
}

fn without_idle<'a, T: Storable + Default + PartialEq + 'a>(
    all: impl Iterator<Item = (u32, &'a T)>,
) -> impl Iterator<Item = (u32, T::Stored)> {
    all.filter(|(_, each)| !is_neutral(*each)).map(|(index, each)| (index, each.to_stored()))
}

/// The sections of a block that have yet to be read. The block is not trusted.
#[derive(Debug)]
pub struct SectionReader<'a>(pub BTreeMap<&'a str, &'a [u8]>);

impl<'a> SectionReader<'a> {
    /// Refuses a section that is not `known`, since skipping it would lose part of a user's world.
    pub fn new(block: &'a [u8], known: &[&str]) -> Result<Self> {
        let (mut input, mut sections) = (Reader(block), BTreeMap::new());
        while !input.0.is_empty() {
            let (tag, contents): (&str, &[u8]) = input.take()?;
            if !known.contains(&tag) {
                let why = format!("the file has a section {}, from a later Woundline", quote(tag));
                return Err(Error::new(ErrorKind::Unavailable, why));
            }
            if sections.insert(tag, contents).is_some() {
                return Err(corrupt(format!("it has two `{tag}` sections")));
            }
        }
        Ok(Self(sections))
    }

    /// Hands over each entry of a list in its stored form.
    pub fn each<T: Serialize + DeserializeOwned>(
        &mut self,
        section: List<T>,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        self.read(section.0, |input| {
            (0..input.take_count(u32::MAX)?).try_for_each(|_| take(input.take()?))
        })
        .map(drop)
    }

    /// The value of a section, if the block has it.
    pub fn value<T: Serialize + DeserializeOwned>(
        &mut self,
        section: Value<T>,
    ) -> Result<Option<T>> {
        self.read(section.0, Reader::take)
    }

    /// A list. One longer than `most` is refused before it is read.
    pub fn list<T: Storable>(&mut self, section: List<T::Stored>, most: u32) -> Result<Vec<T>> {
        let list = self.read(section.0, |input| {
            (0..input.take_count(most)?).map(|_| T::from_stored(input.take()?)).collect()
        });
        list.map(Option::unwrap_or_default)
    }

    /// The reverse of [`SectionWriter::extras`]. `put` returns `None` for an index that has no entry.
    pub fn extras<T: Storable>(
        &mut self,
        section: List<(u32, T::Stored)>,
        mut put: impl FnMut(u32, T) -> Option<()>,
    ) -> Result<()> {
        let read = self.read(section.0, |input| {
            (0..input.take_count(u32::MAX)?).try_for_each(|_| {
                let (index, stored) = input.take()?;
                put(index, T::from_stored(stored)?)
                    .ok_or_else(|| corrupt("a link leads to nothing"))
            })
        });
        read.map(drop)
    }

    /// Fills an empty pool.
    pub fn pool<T: Storable>(
        &mut self,
        section: Pool<T::Stored>,
        pool: &mut Arena<T>,
    ) -> Result<()> {
        let filled = self.read(section.0, |input| {
            for _ in 0..input.take_count(pool.capacity())? {
                let (generation, value): Slot<T::Stored> = input.take()?;
                pool.restore_slot(generation, Option::from_stored(value)?)?;
            }
            let mut free = Vec::new();
            input.take_list(&mut free, pool.capacity())?;
            pool.restore_free_slots(&free)
        });
        filled.map(drop)
    }

    /// Refuses any section that was not read.
    pub fn finish(self) -> Result<()> {
        let unread = self.0.keys().next().unwrap_or(&"");
        ensure(self.0.is_empty(), &format!("its `{unread}` section belongs to nothing"))
    }

    fn read<T>(
        &mut self,
        tag: &str,
        read: impl FnOnce(&mut Reader<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(mut input) = self.0.remove(tag).map(Reader) else { return Ok(None) };
        let value = read(&mut input).and_then(|value| input.finish().map(|()| Some(value)));
        value.map_err(|error| Error::new(error.kind(), format!("in `{tag}`, {}", error.message())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: List<u32> = List("old", PhantomData);
    const NEW: List<u32> = List("new", PhantomData);

    fn block(old: &[u32], new: &[u32]) -> Vec<u8> {
        let mut out = SectionWriter::default();
        out.list(NEW, new);
        out.list(OLD, old);
        out.finish()
    }

    #[test]
    fn a_missing_section_is_idle_and_an_idle_one_is_left_out() {
        let block = block(&[7], &[]);
        assert!(SectionReader::new(&block, &["old"]).is_ok());
        let mut input = SectionReader::new(&block, &["old", "new"]).unwrap();
        assert_eq!((input.list::<u32>(NEW, 9), input.list(OLD, 9)), (Ok(vec![]), Ok(vec![7_u32])));
    }

    #[test]
    fn an_unknown_repeated_overfull_or_unread_section_is_refused_by_name() {
        let (once, twice) = (block(&[7], &[8]), block(&[7], &[]).repeat(2));
        let open = |block| SectionReader::new(block, &["old", "new"]);
        for (error, words) in [
            (SectionReader::new(&once, &["old"]).unwrap_err(), "section `new`, from a later"),
            (open(&twice).unwrap_err(), "two `old` sections"),
            (open(&once).unwrap().list::<u32>(OLD, 0).unwrap_err(), "in `old`, it holds more"),
            (open(&once).unwrap().finish().unwrap_err(), "`new` section belongs to nothing"),
        ] {
            assert!(error.message().contains(words), "{error}");
        }
    }
}
