//! A glTF file's buffers, each read when it is first needed, and the numbers in them. The `gltf`
//! crate's own reader trusts a file's offsets and counts, and panics on bad ones.

use std::{collections::BTreeMap, path::Path};

use base64::{Engine, prelude::BASE64_STANDARD};
use gltf::json::{
    Accessor, Buffer, Index, Root,
    accessor::{ComponentType, GenericComponentType},
    validation::Checked,
};
use woundline_core::{Error, ErrorKind, Result, text::quote};

use super::find;
use crate::map::{
    Map,
    space::{ReadFile, malformed, read_whole},
};

pub(super) struct Buffers<'a, 'r> {
    root: &'a Root,
    path: &'a str,
    /// The one inside a binary file, until it is needed.
    attached: Option<Vec<u8>>,
    read_file: &'a mut ReadFile<'r>,
    read: BTreeMap<usize, Vec<u8>>,
    bytes: usize,
}

impl<'a, 'r> Buffers<'a, 'r> {
    pub(super) fn new(
        root: &'a Root,
        path: &'a str,
        attached: Option<Vec<u8>>,
        read_file: &'a mut ReadFile<'r>,
    ) -> Self {
        Self { root, path, attached, read_file, read: BTreeMap::new(), bytes: 0 }
    }

    fn open(&mut self, index: Index<Buffer>) -> Result<&[u8]> {
        if !self.read.contains_key(&index.value()) {
            let bytes = match &find(&self.root.buffers, index, "buffer")?.uri {
                Some(uri) => self.fetch(uri)?,
                None => self
                    .attached
                    .take()
                    .ok_or_else(|| malformed(format!("buffer {index} has no data")))?,
            };
            self.bytes += bytes.len();
            if self.bytes > Map::MAX_BYTES {
                return Err(Error::new(
                    ErrorKind::Limit,
                    "the buffers together are past the limit of 256 MiB",
                ));
            }
            self.read.insert(index.value(), bytes);
        }
        Ok(&self.read[&index.value()])
    }

    fn fetch(&mut self, uri: &str) -> Result<Vec<u8>> {
        if let Some(data) = uri.strip_prefix("data:") {
            let bytes =
                data.split_once(";base64,").and_then(|(_, text)| BASE64_STANDARD.decode(text).ok());
            return bytes.ok_or_else(|| malformed("a buffer's data is not valid base64"));
        }
        if uri.contains("://") {
            return Err(Error::new(
                ErrorKind::Unavailable,
                format!("the buffer {} is no file beside it", quote(uri)),
            ));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        let path = Path::new(self.path).parent().unwrap_or(Path::new("")).join(&*name);
        let bytes = read_whole(&path.to_string_lossy(), self.read_file);
        bytes.map_err(|error| {
            Error::new(error.kind(), format!("the buffer {} cannot be read: {error}", quote(&name)))
        })
    }

    /// Each of an accessor's elements, which must have `N` numbers.
    pub(super) fn read<const N: usize>(
        &mut self,
        accessor: &Accessor,
    ) -> Result<impl Iterator<Item = [f64; N]>> {
        let (Checked::Valid(GenericComponentType(kind)), Checked::Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return Err(malformed("an accessor has an unknown type"));
        };
        let Some(view) = accessor.buffer_view.filter(|_| accessor.sparse.is_none()) else {
            return Err(Error::new(
                ErrorKind::Unavailable,
                "an accessor is sparse or compressed, which is not supported",
            ));
        };
        if shape.multiplicity() != N {
            return Err(malformed(format!(
                "an accessor has {} numbers in each element, and not {N}",
                shape.multiplicity()
            )));
        }
        let (view, size) = (find(&self.root.buffer_views, view, "buffer view")?, kind.size());
        let stride = view.byte_stride.map_or(0, |stride| stride.0).clamp(size * N, 4096);
        let whole = |number: u64| usize::try_from(number).ok();
        let count = whole(accessor.count.0).unwrap_or(usize::MAX);
        let buffer = self.open(view.buffer)?;
        let slice = || {
            let viewed = buffer
                .get(whole(view.byte_offset.unwrap_or_default().0)?..)?
                .get(..whole(view.byte_length.0)?)?;
            let length = count
                .checked_sub(1)
                .map_or(Some(0), |gaps| gaps.checked_mul(stride)?.checked_add(size * N))?;
            viewed.get(whole(accessor.byte_offset.unwrap_or_default().0)?..)?.get(..length)
        };
        let bytes = slice().ok_or_else(|| {
            malformed("an accessor runs past the end of its buffer, which may be cut off")
        })?;
        let normalized = accessor.normalized;
        Ok(bytes.chunks(stride).map(move |element| {
            std::array::from_fn(|at| number(&element[at * size..][..size], kind, normalized))
        }))
    }
}

fn number(bytes: &[u8], kind: ComponentType, normalized: bool) -> f64 {
    let bits = bytes.iter().rfold(0, |bits: u32, byte| bits << 8 | u32::from(*byte));
    let (value, most): (f64, f64) = match kind {
        ComponentType::F32 => return f32::from_bits(bits).into(),
        ComponentType::U32 => return bits.into(),
        ComponentType::I8 => ((bits as i8).into(), 127.0),
        ComponentType::U8 => (bits.into(), 255.0),
        ComponentType::I16 => ((bits as i16).into(), 32_767.0),
        ComponentType::U16 => (bits.into(), 65_535.0),
    };
    if normalized { woundline_core::math::max(value / most, -1.0) } else { value }
}
