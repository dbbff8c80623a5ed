//! Enforces the limits on a Tiled file, in one streaming pass, before the `tiled` crate reads it.
//!
//! That crate decompresses without a cap, trusts the sizes that a file states, recurses as deep as
//! it nests, and reports no lines. It also lacks Tiled's oldest encoding, which is rewritten here.

use std::{io::Read, ops::Range};

use base64::{Engine, engine::general_purpose::STANDARD};
use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};
use woundline_ballistics::check_map_size;
use woundline_core::{Error, ErrorKind, Result, encoding, memory, text};

use super::Map;

const MAX_DEPTH: usize = 64;

/// The most tiles in all the tilesets of one map.
const MAX_TILESET_TILES: u32 = 1 << 20;

// What the `tiled` crate allocates for each cell of a layer and each tile of a tileset.
const TILED_BYTES_PER_CELL: usize = 24;
const TILED_BYTES_PER_TILE: usize = 512;

/// The top four bits of a cell are flips and turns.
const GID_MASK: u32 = 0x0FFF_FFFF;

fn malformed(why: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Syntax, why)
}

/// Returns the file as UTF-8 that is safe to hand over. `tiles` is the running count of tileset
/// tiles over all the files of one map.
pub(super) fn precheck(bytes: &[u8], tiles: &mut u32) -> Result<String> {
    if bytes.len() > Map::MAX_BYTES {
        return Err(Error::new(ErrorKind::Limit, "the file is past the limit of 256 MiB"));
    }
    let source = &encoding::to_unicode(bytes)?;
    let mut reader = Reader::from_str(source);
    reader.expand_empty_elements(true);
    let mut checker = Checker { tiles_so_far: *tiles, ..Checker::default() };
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event();
        let span = start..reader.buffer_position();
        let checked = match event {
            Ok(Event::Start(tag)) => checker.open(&tag, span.clone()),
            Ok(Event::Text(text)) => checker.take_text(&text),
            Ok(Event::CData(text)) => checker.take_text(&text),
            Ok(Event::End(tag)) => checker.close(tag.local_name().as_ref(), span.clone()),
            Ok(Event::Eof) if checker.depth == 0 => {
                // `tiled` aborts if memory runs out, so first try to reserve what it will need.
                drop(std::hint::black_box((
                    memory::reserved::<[u8; TILED_BYTES_PER_CELL]>(checker.cells_so_far as u32)?,
                    memory::reserved::<[u8; TILED_BYTES_PER_TILE]>(checker.tiles_so_far - *tiles)?,
                )));
                *tiles = checker.tiles_so_far;
                return Ok(checker.rewritten(source));
            }
            Ok(Event::Eof) => Err(malformed("the file is cut off")),
            Ok(_) => Ok(()),
            Err(error) => Err(malformed(format!("this is not valid XML: {error}"))),
        };
        // An error in a layer's data points at its tag, to avoid quoting a line of a million cells.
        checked.map_err(|error| {
            error.within(source, checker.data.as_ref().map_or(span, |data| data.tag.clone()))
        })?;
    }
}

#[derive(Default)]
struct Checker {
    depth: usize,
    infinite: bool,
    in_layer: bool,
    size: [u32; 2],
    first_gid: Option<u32>,
    cells_so_far: u64,
    tiles_so_far: u32,
    data: Option<Data>,
    /// Spans of the source, in order, each with its replacement.
    edits: Vec<(Range<usize>, String)>,
}

/// The `data` element that is open.
struct Data {
    tag: Range<usize>,
    encoding: Option<String>,
    compression: Option<String>,
    /// Where the element's content starts, or that of its open chunk.
    content_start: usize,
    cells: u64,
    text: Vec<u8>,
    /// The cells of the oldest encoding, which has one `tile` element for each.
    listed: Vec<u32>,
}

/// Reads an attribute as `tiled` does: the last with that name, whatever its prefix.
fn attribute(tag: &BytesStart<'_>, key: &str) -> Result<Option<String>> {
    let invalid = |error: quick_xml::Error| malformed(format!("this is not valid XML: {error}"));
    let mut found = None;
    for each in tag.attributes().with_checks(false) {
        let each = each.map_err(|error| invalid(error.into()))?;
        if each.key.local_name().as_ref() == key.as_bytes() {
            found = Some(each.unescape_value().map_err(invalid)?.into_owned());
        }
    }
    Ok(found)
}

fn number<T: std::str::FromStr>(tag: &BytesStart<'_>, key: &str) -> Result<T> {
    let text = attribute(tag, key)?.unwrap_or_default();
    text.parse().map_err(|_| {
        malformed(format!(
            "`{key}` must be a whole number within range, not {}",
            text::quote(&text)
        ))
    })
}

fn size(tag: &BytesStart<'_>) -> Result<[u32; 2]> {
    let size = [number(tag, "width")?, number(tag, "height")?];
    check_map_size(size[0], size[1]).map(|()| size)
}

impl Checker {
    fn open(&mut self, tag: &BytesStart<'_>, span: Range<usize>) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("elements are nested more than {MAX_DEPTH} deep"),
            ));
        }
        let after_name = span.start + "<".len() + tag.name().as_ref().len();
        match (tag.local_name().as_ref(), &mut self.data) {
            (b"map", _) => self.open_map(tag)?,
            (b"tileset", _) => self.open_tileset(tag, after_name)?,
            (b"layer", _) if !self.infinite && size(tag)? != self.size => {
                return Err(malformed("the layer's size is not the map's"));
            }
            (b"layer", _) => self.in_layer = true,
            // An embedded image has a `data` element too.
            (b"data", _) if self.in_layer => {
                let (encoding, compression) =
                    (attribute(tag, "encoding")?, attribute(tag, "compression")?);
                if encoding.is_none() {
                    self.edits.push((after_name..after_name, String::from(" encoding=\"csv\"")));
                }
                let cells = if self.infinite { 0 } else { self.reserve(self.size)? };
                let (content_start, text, listed) = (span.end, Vec::new(), Vec::new());
                self.data = Some(Data {
                    tag: span,
                    encoding,
                    compression,
                    content_start,
                    cells,
                    text,
                    listed,
                });
            }
            (b"chunk", Some(_)) => {
                if [number::<i32>(tag, "x")?, number(tag, "y")?]
                    .iter()
                    .any(|at| at.unsigned_abs() > 1 << 20)
                {
                    return Err(Error::new(
                        ErrorKind::Limit,
                        "a chunk lies more than a million tiles from the origin",
                    ));
                }
                // `tiled` stores whole chunks of 16 x 16, however small the file's are.
                let size = size(tag)?;
                self.reserve(size.map(|side| side.next_multiple_of(16)))?;
                if let Some(data) = &mut self.data {
                    (data.cells, data.content_start) = (u64::from(size[0] * size[1]), span.end);
                    data.text.clear();
                    data.listed.clear();
                }
            }
            (b"tile", Some(data)) => {
                data.listed.push(attribute(tag, "gid")?.map_or(Ok(0), |_| number(tag, "gid"))?)
            }
            _ => {}
        }
        Ok(())
    }

    fn open_tileset(&mut self, tag: &BytesStart<'_>, after_name: usize) -> Result<()> {
        if attribute(tag, "firstgid")?.is_some() {
            let first = number::<u32>(tag, "firstgid")?;
            self.first_gid = Some(first.min(self.first_gid.unwrap_or(u32::MAX)));
        }
        if attribute(tag, "tilecount")?.is_none() {
            return Ok(());
        }
        self.tiles_so_far = self.tiles_so_far.saturating_add(number(tag, "tilecount")?);
        if self.tiles_so_far > MAX_TILESET_TILES {
            let why = format!("the tilesets together have more than {MAX_TILESET_TILES} tiles");
            return Err(Error::new(ErrorKind::Limit, why));
        }
        // Without it, `tiled` divides by sizes that the file states. No image is read, so any will do.
        if attribute(tag, "columns")?.is_none() {
            self.edits.push((after_name..after_name, String::from(" columns=\"1\"")));
        }
        Ok(())
    }

    fn open_map(&mut self, tag: &BytesStart<'_>) -> Result<()> {
        let orientation = attribute(tag, "orientation")?.unwrap_or_default();
        if orientation != "orthogonal" {
            let why = format!(
                "the orientation {} is not supported; the map must be orthogonal",
                text::quote(&orientation)
            );
            return Err(Error::new(ErrorKind::Unavailable, why));
        }
        if number::<u32>(tag, "tilewidth")? == 0 || number::<u32>(tag, "tileheight")? == 0 {
            return Err(malformed("`tilewidth` and `tileheight` must be above 0"));
        }
        self.infinite = attribute(tag, "infinite")?.is_some_and(|value| value == "1");
        if !self.infinite {
            self.size = size(tag)?;
        }
        Ok(())
    }

    fn reserve(&mut self, [width, height]: [u32; 2]) -> Result<u64> {
        let cells = u64::from(width) * u64::from(height);
        self.cells_so_far += cells;
        if self.cells_so_far * 4 > Map::MAX_BYTES as u64 {
            return Err(Error::new(
                ErrorKind::Limit,
                "the layers together are past the limit of 256 MiB, at 4 bytes a cell",
            ));
        }
        Ok(cells)
    }

    fn take_text(&mut self, text: &[u8]) -> Result<()> {
        if let Some(data) = &mut self.data {
            data.text.extend_from_slice(text);
        }
        Ok(())
    }

    fn close(&mut self, name: &[u8], span: Range<usize>) -> Result<()> {
        self.depth = self.depth.saturating_sub(1);
        if let Some(data) = self
            .data
            .as_mut()
            .filter(|_| name == if self.infinite { &b"chunk"[..] } else { b"data" })
        {
            let first = self.first_gid.unwrap_or(u32::MAX);
            let (mut found, mut stray, wanted) = (0, None, data.cells);
            data.decode(|gid| {
                found += 1;
                stray = stray.or(Some(gid & GID_MASK).filter(|gid| (1..first).contains(gid)));
            })?;
            if found != wanted {
                let found = if found > wanted { String::from("more") } else { found.to_string() };
                return Err(malformed(format!(
                    "the layer's data should hold {wanted} cells, and holds {found}"
                )));
            }
            if let Some(gid) = stray {
                return Err(malformed(format!(
                    "the layer uses tile {gid}, whose tileset is missing"
                )));
            }
            if data.encoding.is_none() {
                let cells: Vec<String> = data.listed.iter().map(u32::to_string).collect();
                self.edits.push((data.content_start..span.start, cells.join(",")));
            }
        }
        self.in_layer &= name != b"layer";
        if name == b"data" {
            self.data = None;
        }
        Ok(())
    }

    fn rewritten(&self, source: &str) -> String {
        let (mut text, mut copied) = (String::with_capacity(source.len()), 0);
        for (span, replacement) in &self.edits {
            text.extend([&source[copied.min(span.start)..span.start], replacement]);
            copied = span.end;
        }
        text + &source[copied..]
    }
}

impl Data {
    /// Visits the cells without storing them. It stops one past the expected count, so that data
    /// that decompresses without end is caught.
    fn decode(&self, mut visit: impl FnMut(u32)) -> Result<()> {
        let text = self.text.trim_ascii();
        match self.encoding.as_deref() {
            None => self.listed.iter().copied().for_each(visit),
            Some("csv") => {
                let text = String::from_utf8_lossy(text);
                let cell = |cell: &str| {
                    cell.trim().parse().map_err(|_| {
                        malformed(format!(
                            "the cell {} is not a tile's number",
                            text::quote(cell.trim())
                        ))
                    })
                };
                for written in text.split(',').take(self.cells as usize + 1) {
                    visit(cell(written)?);
                }
            }
            Some("base64") => {
                let packed = STANDARD.decode(text).map_err(|error| {
                    malformed(format!("the layer's data is not base64: {error}"))
                })?;
                let corrupt = |error: std::io::Error| {
                    malformed(format!("the layer's data cannot be decompressed: {error}"))
                };
                let stream: Box<dyn Read + '_> = match self.compression.as_deref() {
                    None => Box::new(packed.as_slice()),
                    Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(packed.as_slice())),
                    Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(packed.as_slice())),
                    Some("zstd") => {
                        Box::new(zstd::Decoder::with_buffer(packed.as_slice()).map_err(corrupt)?)
                    }
                    Some(other) => {
                        return Err(Error::unknown("compression", other, ["zlib", "gzip", "zstd"]));
                    }
                };
                let (mut stream, mut piece) = (stream.take((self.cells + 1) * 4), Vec::new());
                while stream.by_ref().take(1 << 16).read_to_end(&mut piece).map_err(corrupt)? > 0 {
                    piece.as_chunks().0.iter().for_each(|cell| visit(u32::from_le_bytes(*cell)));
                    piece.clear();
                }
            }
            Some(other) => return Err(Error::unknown("encoding", other, ["csv", "base64"])),
        }
        Ok(())
    }
}
