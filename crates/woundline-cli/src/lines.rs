//! Splitting a stream into lines as they come, however it was saved.

use std::{io::BufRead, iter, mem};

use woundline_core::text::Encoding;
use woundline_net::MAX_INPUT_BYTES;

/// Of a line that is too long, it keeps just enough for that to be found.
pub(crate) fn read(mut input: impl BufRead) -> impl Iterator<Item = String> {
    let encoding = Encoding::of(input.fill_buf().unwrap_or_default());
    let (line_feed, carriage_return): (&[u8], &[u8]) = match encoding {
        Encoding::Utf8 => (b"\n", b"\r"),
        Encoding::Utf16Le => (b"\n\0", b"\r\0"),
        Encoding::Utf16Be => (b"\0\n", b"\0\r"),
    };
    let (width, mut after_return) = (line_feed.len(), false);
    let lines = iter::from_fn(move || {
        let (mut line, unit) = (Vec::new(), &mut [0; 2][..width]);
        while input.read_exact(unit).is_ok() {
            // Looking ahead for the second half of a CRLF could block.
            if mem::replace(&mut after_return, unit == carriage_return) && unit == line_feed {
                continue;
            }
            if unit == line_feed || unit == carriage_return {
                return Some(line);
            }
            if line.len() <= MAX_INPUT_BYTES * width {
                line.extend_from_slice(unit);
            }
        }
        Some(line).filter(|line| !line.is_empty())
    });
    lines.map(move |line| encoding.read(&line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_lines() {
        let long = "x".repeat(MAX_INPUT_BYTES + 1);
        // One byte of U+010A is a line feed.
        let clean = ["walk R", "", &long, "spawn \u{10A}"];
        for (mark, end) in [("", "\n"), ("\u{FEFF}", "\r\n"), ("", "\r")] {
            let text = format!("{mark}{}", clean.join(end).replace(&long, &long.repeat(2)));
            let [little, big] = [u16::to_le_bytes, u16::to_be_bytes]
                .map(|bytes| Vec::from_iter(text.encode_utf16().flat_map(bytes)));
            for saved in [text.as_bytes(), &little, &big] {
                let lines = read(saved).map(|line| line.replace('\u{FEFF}', ""));
                assert_eq!(Vec::from_iter(lines), clean);
            }
        }
    }
}
