//! One entity's latest samples, and their codes. Most clients hold the same sample, and so share a code.

use std::collections::VecDeque;

use crate::protocol::{bits::BitWriter, samples::Sample};

/// A client that has none of these is sent the next in full.
const KEPT: usize = 80;

#[derive(Default)]
pub(super) struct Motion {
    /// Oldest first, each with the serial at which it was taken. It is empty while the entity rests.
    samples: VecDeque<(u64, Sample)>,
    /// The serial of the newest, or 0.
    pub(super) serial: u64,
    /// Codes of the newest, each with the serial of the sample that it starts from, or 0.
    codes: Vec<(u64, BitWriter)>,
}

impl Motion {
    pub(super) fn newest(&self) -> Option<&Sample> {
        self.samples.back().map(|(_, sample)| sample)
    }

    pub(super) fn push(&mut self, serial: u64, sample: Sample) {
        if self.samples.len() == KEPT {
            self.samples.pop_front();
        }
        self.samples.push_back((serial, sample));
        self.codes.clear();
        self.serial = serial;
    }

    /// The newest, coded against the sample of the serial `known` if that is still kept. Returns
    /// whether it is.
    #[inline]
    pub(super) fn code(&mut self, known: u64) -> (bool, &BitWriter) {
        let index = self.codes.iter().position(|(from, _)| *from == known);
        let index = index.unwrap_or_else(|| self.add_code(known));
        let (from, code) = &self.codes[index];
        (*from != 0, code)
    }

    fn add_code(&mut self, known: u64) -> usize {
        let base = self.samples.iter().rfind(|(serial, _)| *serial == known);
        let from = base.map_or(0, |(serial, _)| *serial);
        if let Some(index) = self.codes.iter().position(|(each, _)| *each == from) {
            return index;
        }
        let newest = self.newest().expect("only a moving entity is coded");
        self.codes.push((from, newest.code(base.map(|(_, sample)| sample))));
        self.codes.len() - 1
    }
}
