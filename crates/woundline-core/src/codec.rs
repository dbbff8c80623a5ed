//! Values as bytes, in postcard's encoding, for saves, replays and messages.

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use serde::{Deserialize, Serialize};

use crate::{Error, ErrorKind, Result, scalars::is_finite};

/// An error for bytes that are damaged or impossible.
pub fn corrupt(why: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Corrupt, why)
}

/// Returns a [`corrupt`] error with the message `otherwise`, unless the condition holds.
pub fn ensure(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(corrupt(otherwise)) }
}

/// Encodes values one after another.
#[derive(Debug, Default)]
pub struct Writer {
    /// All that has been put.
    pub bytes: Vec<u8>,
}

impl Writer {
    /// Encodes a single value.
    pub fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
        let mut out = Self::default();
        out.put(value);
        out.bytes
    }

    /// Appends a value.
    pub fn put<T: Serialize + ?Sized>(&mut self, value: &T) {
        postcard::serialize_with_flavor(value, Append(&mut self.bytes))
            .expect("our types have only sized sequences");
    }

    /// Appends bytes that [`Reader::take`] can borrow as `&[u8]`.
    pub fn put_bytes(&mut self, bytes: &[u8]) {
        self.put(&(bytes.len() as u64));
        self.bytes.extend_from_slice(bytes);
    }
}

/// Postcard's own way of appending goes through an iterator for each field.
struct Append<'a>(&'a mut Vec<u8>);

impl postcard::ser_flavors::Flavor for Append<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    /// An integer is a few bytes, for which a call to copy memory would cost far more. A float's
    /// length is known when this is compiled.
    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match bytes.len() {
            1..=3 | 5..=7 => bytes.iter().for_each(|byte| self.0.push(*byte)),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// Decodes what a [`Writer`] wrote. The bytes are not trusted.
#[derive(Clone, Debug)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// One value that fills `bytes`.
    pub fn decode<T: Deserialize<'a> + Serialize>(bytes: &'a [u8]) -> Result<T> {
        let mut input = Self(bytes);
        let value = input.take()?;
        input.finish().map(|()| value)
    }

    /// The next value. All its numbers are finite.
    pub fn take<T: Deserialize<'a> + Serialize>(&mut self) -> Result<T> {
        let (value, rest): (T, _) =
            postcard::take_from_bytes(self.0).map_err(|error| match error {
                postcard::Error::DeserializeUnexpectedEnd => {
                    corrupt("it ends in the middle of a value")
                }
                _ => corrupt("it holds a value that cannot be read"),
            })?;
        self.0 = rest;
        ensure(is_finite(&value), "it holds a number that is not finite").map(|()| value)
    }

    /// Appends a list to `list`, refusing one longer than `most` before reading it.
    pub fn take_list<T: Deserialize<'a> + Serialize>(
        &mut self,
        list: &mut Vec<T>,
        most: u32,
    ) -> Result<()> {
        (0..self.take_count(most)?).try_for_each(|_| self.take().map(|value| list.push(value)))
    }

    /// The length of the list that follows, which may be at most `most`.
    pub fn take_count(&mut self, most: u32) -> Result<u64> {
        let count: u64 = self.take()?;
        ensure(count <= most.into(), "it holds more than its settings have room for")
            .map(|()| count)
    }

    /// Refuses whatever is left.
    pub fn finish(self) -> Result<()> {
        ensure(self.0.is_empty(), "it goes on past its end")
    }
}

/// Compresses with DEFLATE, at its fastest, since a tick may be waiting.
pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(bytes, 1)
}

/// As [`deflate`], a piece at a time.
pub struct Deflater {
    compressor: Box<CompressorOxide>,
    /// The result so far.
    pub packed: Vec<u8>,
}

impl Default for Deflater {
    fn default() -> Self {
        let compressor = CompressorOxide::new(create_comp_flags_from_zip_params(1, 0, 0));
        Self { compressor: Box::new(compressor), packed: Vec::new() }
    }
}

impl Deflater {
    /// Compresses the next piece.
    pub fn push(&mut self, piece: &[u8], is_last: bool) {
        let flush = if is_last { TDEFLFlush::Finish } else { TDEFLFlush::None };
        compress_to_output(&mut self.compressor, piece, flush, |bytes| {
            self.packed.extend_from_slice(bytes);
            true
        });
    }
}

/// Decompresses, and fails if the result would be longer than `most` bytes.
pub fn inflate(bytes: &[u8], most: usize) -> Result<Vec<u8>> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, most)
        .map_err(|_| corrupt("it does not decompress, or is too large"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_is_not_finite_is_refused_at_any_depth() {
        type Deep = Vec<(u8, Option<std::result::Result<[f32; 2], f64>>)>;
        let decodes = |inner| {
            Reader::decode::<Deep>(&Writer::encode::<Deep>(&vec![(1, Some(inner))])).is_ok()
        };
        assert_eq!(
            [Ok([1.0, 2.0]), Ok([1.0, f32::NAN]), Err(f64::INFINITY)].map(decodes),
            [true, false, false]
        );
    }
}
