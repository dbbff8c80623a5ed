//! Turns the bytes of a user's file into text.

use crate::{Error, ErrorKind, Result, container::Kind, text::tidy};

/// The largest scenario, settings or creature file, in bytes.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// Turns a file's bytes into text whose lines end in `\n` and whose spaces, quotes and minus
/// signs are ASCII. See [`to_unicode`] for the encodings.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::new(ErrorKind::Limit, "the file is past the limit of 16 MiB"));
    }
    if let Some(kind) = Kind::of(bytes) {
        return Err(Error::new(
            ErrorKind::Syntax,
            format!("this is {}, not text; {}", kind.name(), kind.opener()),
        ));
    }
    Ok(tidy(&to_unicode(bytes)?))
}

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark, and leaves spaces and quotes alone.
/// Invalid bytes become U+FFFD, which is harmless in a comment and is refused in a name.
pub fn to_unicode(bytes: &[u8]) -> Result<String> {
    // No text that we read has a zero here, but an ASCII letter in UTF-16 does.
    if let [0, ..] | [_, 0, ..] = bytes {
        let why =
            "this is not text, or is UTF-16 without a byte-order mark; save it again as UTF-8";
        return Err(Error::new(ErrorKind::Syntax, why));
    }
    let mut text = by_mark(bytes);
    // A converter such as `iconv` keeps a file's old mark behind the one that it adds.
    text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
    Ok(text)
}

#[cfg(not(target_family = "wasm"))]
fn by_mark(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// `decode` links the tables of every legacy encoding, which would be a seventh of a page's download.
#[cfg(target_family = "wasm")]
fn by_mark(bytes: &[u8]) -> String {
    let unit = match bytes {
        [0xFF, 0xFE, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(bytes).into_owned(),
    };
    let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xFFFD, unit));
    String::from_utf16_lossy(&Vec::from_iter(units))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str) -> [Vec<u8>; 2] {
        [u16::to_le_bytes, u16::to_be_bytes]
            .map(|unit| text.encode_utf16().flat_map(unit).collect())
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let saved = "map\u{A0}9\t9\r\nwait\u{3000}1 # é\r";
        let marked = format!("\u{FEFF}{saved}");
        let [little, big] = utf16(&marked);
        for bytes in [saved.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(decode(bytes).unwrap(), "map 9 9\nwait 1 # é\n");
        }
        assert_eq!(to_unicode(&utf16(&format!("\u{FEFF}{marked}"))[0]).unwrap(), saved);
        assert_eq!(decode(b"wait 1 # \xE9\0").unwrap(), "wait 1 # \u{FFFD}\0");
    }

    #[test]
    fn utf16_without_its_mark_is_refused_with_the_remedy() {
        for bytes in utf16("wait 1") {
            assert!(decode(&bytes).unwrap_err().message().ends_with("save it again as UTF-8"));
        }
    }

    #[test]
    fn a_binary_file_is_named_for_what_it_is() {
        assert!(decode(b"\x89WLSAVE\n\x01").unwrap_err().message().contains("a saved world"));
    }

    #[test]
    fn the_size_limit_is_exact() {
        assert!(decode(&vec![b' '; MAX_FILE_BYTES]).is_ok());
        assert_eq!(decode(&vec![b' '; MAX_FILE_BYTES + 1]).unwrap_err().kind(), ErrorKind::Limit);
    }
}
