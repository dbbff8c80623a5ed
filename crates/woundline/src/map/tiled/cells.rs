//! Decodes the cells of a tile layer.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD};
use ruzstd::decoding::StreamingDecoder;
use woundline_core::{Error, Result, text::quote};

use super::document::{Element, malformed};

/// The top four bits of a cell are flips and turns.
const TILE_MASK: u32 = 0x0FFF_FFFF;

pub(super) fn parse_cell(text: &str) -> Result<u32> {
    let text = text.trim();
    text.parse().map_err(|_| malformed(format!("the cell {} is not a tile's number", quote(text))))
}

/// Visits the index and the tile of each cell that has one. `holder` is the layer, or one of its
/// chunks. Nothing is stored, and data that decompresses without end is stopped.
pub(super) fn decode(
    layer: &Element,
    holder: &Element,
    wanted: u32,
    mut visit: impl FnMut(u32, u32) -> Result<()>,
) -> Result<()> {
    let mismatch = |found: &dyn std::fmt::Display| {
        malformed(format!("the layer's data should hold {wanted} cells, and holds {found}"))
    };
    let mut found = 0;
    let mut take = |cell: u32| {
        found += 1;
        match cell & TILE_MASK {
            _ if found > wanted => Err(mismatch(&"more")),
            0 => Ok(()),
            tile => visit(found - 1, tile),
        }
    };
    let text = holder.text.trim();
    match layer.get("encoding").unwrap_or_default() {
        _ if text.is_empty() => holder.cells.iter().try_for_each(|cell| take(*cell))?,
        "" | "csv" => text.split(',').try_for_each(|cell| take(parse_cell(cell)?))?,
        "base64" => unpack(text, layer.get("compression").unwrap_or_default(), take)?,
        other => return Err(Error::unknown("encoding", other, ["csv", "base64"])),
    }
    if found == wanted { Ok(()) } else { Err(mismatch(&found)) }
}

fn unpack(text: &str, compression: &str, mut take: impl FnMut(u32) -> Result<()>) -> Result<()> {
    let packed = STANDARD
        .decode(String::from_iter(text.split_ascii_whitespace()))
        .map_err(|error| malformed(format!("the layer's data is not base64: {error}")))?;
    let corrupt = |error: std::io::Error| {
        malformed(format!("the layer's data cannot be decompressed: {error}"))
    };
    let mut stream: Box<dyn Read + '_> = match compression {
        "" => Box::new(packed.as_slice()),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed.as_slice())),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed.as_slice())),
        "zstd" => Box::new(
            StreamingDecoder::new(packed.as_slice())
                .map_err(std::io::Error::other)
                .map_err(corrupt)?,
        ),
        other => return Err(Error::unknown("compression", other, ["zlib", "gzip", "zstd"])),
    };
    let mut piece = Vec::new();
    while stream.by_ref().take(1 << 16).read_to_end(&mut piece).map_err(corrupt)? > 0 {
        piece.as_chunks().0.iter().try_for_each(|cell| take(u32::from_le_bytes(*cell)))?;
        piece.clear();
    }
    Ok(())
}
