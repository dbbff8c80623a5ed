//! Replaces the settings and presets inside binary inputs with short markers. Those texts have
//! targets of their own, and would otherwise take nine mutations in ten.

use std::sync::LazyLock;

use woundline_body::internal::preset_text;
use woundline_core::{codec::Writer, config::Text};

use crate::scene;

/// Stands for one of `PASSAGES`, whose index is the next byte.
const PASSAGE: [u8; 2] = [0xF7, 0xF7];
/// Between the blocks of a file, or the messages of a stream.
const BREAK: [u8; 2] = [0xF7, 0xF6];

/// The texts that are left out, as a file holds them.
static PASSAGES: LazyLock<[Vec<u8>; 5]> = LazyLock::new(|| {
    let preset =
        |name| Writer::encode(Text::new(preset_text(name).unwrap().as_bytes()).unwrap().as_str());
    let spider = Writer::encode(include_str!("../../creatures/spider.toml"));
    let settings = Writer::encode(&scene::empty().settings().to_toml());
    [settings, preset("human"), preset("classic"), preset("action"), spider]
});

fn split<'a>(mut bytes: &'a [u8], mark: &[u8]) -> Vec<&'a [u8]> {
    let mut pieces = Vec::new();
    while let Some(at) = bytes.windows(mark.len()).position(|window| window == mark) {
        pieces.push(&bytes[..at]);
        bytes = &bytes[at + mark.len()..];
    }
    pieces.push(bytes);
    pieces
}

pub fn shorten(pieces: &[Vec<u8>]) -> Vec<u8> {
    (0..).zip(&*PASSAGES).fold(pieces.join(&BREAK[..]), |bytes, (number, passage)| {
        split(&bytes, passage).join(&[PASSAGE[0], PASSAGE[1], number][..])
    })
}

pub fn expand(input: &[u8]) -> Vec<Vec<u8>> {
    let piece = |piece: &[u8]| {
        let mut runs = split(piece, &PASSAGE).into_iter();
        let mut whole = runs.next().unwrap_or_default().to_vec();
        for (number, rest) in runs.filter_map(<[u8]>::split_first).take(8) {
            whole.extend(&PASSAGES[usize::from(*number) % PASSAGES.len()]);
            whole.extend(rest);
        }
        whole
    };
    split(input, &BREAK).into_iter().map(piece).collect()
}
