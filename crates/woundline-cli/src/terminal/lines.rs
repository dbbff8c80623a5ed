//! Splits piped input into lines as they arrive.

use std::{
    io::{BufReader, Read},
    iter, mem,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use woundline_net::MAX_INPUT_BYTES;

/// A line that is too long is cut just past the limit, so that it is refused without filling the
/// memory.
pub(super) fn read(input: impl Read) -> impl Iterator<Item = String> {
    let utf8 = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(input);
    let (mut bytes, mut after_return) = (BufReader::new(utf8).bytes().map_while(Result::ok), false);
    let lines = iter::from_fn(move || {
        let mut line = Vec::new();
        for byte in bytes.by_ref() {
            // The LF of a CRLF is skipped when it comes, since looking ahead for it could block.
            match (mem::replace(&mut after_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\r' | b'\n') => return Some(line),
                _ if line.len() <= MAX_INPUT_BYTES => line.push(byte),
                _ => {}
            }
        }
        Some(line).filter(|line| !line.is_empty())
    });
    lines.map(|line| String::from_utf8_lossy(&line).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_lines() {
        let long = "x".repeat(MAX_INPUT_BYTES + 1);
        // One byte of U+010A is a line feed.
        let clean = ["walk R", "", &long, "spawn \u{10A}"];
        for end in ["\n", "\r\n", "\r"] {
            let text = clean.join(end).replace(&long, &long.repeat(2));
            let marked = format!("\u{FEFF}{text}");
            let [little, big] = [u16::to_le_bytes, u16::to_be_bytes]
                .map(|bytes| Vec::from_iter(marked.encode_utf16().flat_map(bytes)));
            for saved in [text.as_bytes(), marked.as_bytes(), &little, &big] {
                assert_eq!(Vec::from_iter(read(saved)), clean);
            }
        }
    }
}
