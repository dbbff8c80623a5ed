//! Delta compression: the difference between two encodings of one body.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Result,
    codec::{Writer, corrupt},
};

/// Starting a new splice costs as much as sending this many equal bytes.
const SPLICE_COST: usize = 2;

/// An encoding made of keyed pieces. Old and new pieces are matched by key, so that a new wound or
/// a lost limb does not make all that follows it differ.
#[derive(Default)]
pub(crate) struct KeyedBytes {
    out: Writer,
    /// Each key, with where its piece ends.
    ends: Vec<(Key, usize)>,
}

/// For a piece of a part, that part's id and a number within it.
pub(crate) type Key = (u64, usize);

impl KeyedBytes {
    /// With room for a little more than `like` holds.
    pub(crate) fn sized_for(like: Option<&Self>) -> Self {
        let (bytes, pieces) = like.map_or((0, 0), |it| (it.bytes().len(), it.ends.len()));
        let out = Writer { bytes: Vec::with_capacity(bytes + 256) };
        Self { out, ends: Vec::with_capacity(pieces + 8) }
    }

    pub(crate) fn put(&mut self, key: Key, value: &impl Serialize) {
        self.out.put(value);
        self.ends.push((key, self.out.bytes.len()));
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.out.bytes
    }

    fn spans(&self) -> impl Iterator<Item = (Key, std::ops::Range<usize>)> + Clone {
        self.ends
            .iter()
            .scan(0, |start, (key, end)| Some((*key, std::mem::replace(start, *end)..*end)))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Delta {
    Whole(Vec<u8>),
    /// Each is how many bytes to keep, how many to remove after those, and what to insert there.
    Splices(Vec<(u32, u32, Vec<u8>)>),
}

/// Splices, built from left to right.
#[derive(Default)]
struct Splicer {
    splices: Vec<(u32, u32, Vec<u8>)>,
    /// Where the last one ended in the old bytes.
    end: usize,
}

impl Splicer {
    fn replace(&mut self, old: &[u8], span: std::ops::Range<usize>, new: &[u8]) {
        if span.is_empty() && new.is_empty() {
            return;
        }
        match self.splices.last_mut() {
            Some((_, gone, bytes)) if span.start - self.end <= SPLICE_COST => {
                bytes.extend(old[self.end..span.start].iter().chain(new));
                *gone += (span.end - self.end) as u32;
            }
            _ => {
                self.splices.push(((span.start - self.end) as u32, span.len() as u32, new.to_vec()))
            }
        }
        self.end = span.end;
    }
}

impl Delta {
    pub(crate) fn between(old: &KeyedBytes, new: &KeyedBytes) -> Self {
        let (from, to) = (old.bytes(), new.bytes());
        let (mut unread, mut splicer, mut read) = (old.spans(), Splicer::default(), 0);
        for (key, span) in new.spans() {
            // Pieces keep their order, so the same one is mostly the next.
            let mut ahead = unread.clone();
            match ahead.find(|(each, _)| *each == key).filter(|(_, it)| it.len() == span.len()) {
                Some((_, same_key)) => {
                    splicer.replace(from, read..same_key.start, &[]);
                    if from[same_key.clone()] != to[span.clone()] {
                        let pairs = same_key.clone().zip(span);
                        for (before, after) in pairs.filter(|(a, b)| from[*a] != to[*b]) {
                            splicer.replace(from, before..before + 1, &to[after..=after]);
                        }
                    }
                    (unread, read) = (ahead, same_key.end);
                }
                None => splicer.replace(from, read..read, &to[span]),
            }
        }
        splicer.replace(from, read..from.len(), &[]);
        Self::Splices(splicer.splices)
    }

    /// How many bytes it brings in runs, as against single changed ones.
    pub(crate) fn inserted(&self) -> usize {
        match self {
            Self::Whole(bytes) => bytes.len(),
            Self::Splices(all) => {
                all.iter().map(|(.., bytes)| bytes.len()).filter(|it| *it > 16).sum()
            }
        }
    }

    pub(crate) fn apply(self, bytes: &mut Vec<u8>) -> Result<()> {
        *bytes = match self {
            Self::Whole(whole) => whole,
            Self::Splices(splices) => {
                let (mut rest, mut edited) = (bytes.as_slice(), Vec::with_capacity(bytes.len()));
                for (kept, gone, new) in splices {
                    let mut take = |count: u32| {
                        rest.split_off(..count as usize)
                            .ok_or_else(|| corrupt("an edit runs past the end of a body"))
                    };
                    edited.extend(take(kept)?.iter().chain(&new));
                    take(gone)?;
                }
                edited.extend(rest);
                edited
            }
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use woundline_core::random::Random;

    use super::*;

    #[test]
    fn an_edit_turns_the_old_into_the_new_however_pieces_come_go_or_move() {
        let mut random = Random::new(1, 0, 0);
        for _ in 0..3000 {
            let [old, new] = [(); 2].map(|()| {
                let mut pieces = KeyedBytes::default();
                for _ in 0..random.count([0, 6]) {
                    let value =
                        Vec::from_iter((0..random.count([5, 6])).map(|_| random.chance(0.2)));
                    pieces.put((random.count([0, 5]).into(), 0), &value);
                }
                pieces
            });
            let mut bytes = old.bytes().to_vec();
            Delta::between(&old, &new).apply(&mut bytes).unwrap();
            assert_eq!(bytes, new.bytes());
        }
    }
}
