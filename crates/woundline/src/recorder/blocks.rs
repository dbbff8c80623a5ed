//! Finishing a replay's blocks a piece at a time, so that no one tick pays for a whole keyframe.

use std::collections::VecDeque;

use woundline_core::{
    Error,
    codec::Deflater,
    container::{Kind, NEWEST_VERSION, Packer},
};

use crate::save::HalfWritten;

/// The least that one piece holds. It takes about a millisecond.
const PIECE_BYTES: usize = 64 << 10;

/// The most that a block's length can state. `world.max_save_mib` holds only for the first state:
/// later, a block that its reader refuses is better than none.
const MAX_BLOCK_MIB: u32 = 4000;

pub(super) enum Block {
    Whole(Vec<u8>),
    /// With the most pieces that compressing it is to take.
    Keyframe(HalfWritten, usize),
    /// In place of one that could not be made.
    Failed(Error),
}

pub(super) struct Blocks {
    pub(super) packer: Packer,
    /// The blocks that are not yet in the file.
    pub(super) waiting: VecDeque<Block>,
    /// How much of the first has been compressed, and into what.
    started: Option<(usize, Deflater)>,
    piece_bytes: usize,
    /// The first error. A step cannot return it, so draining and finishing do.
    pub(super) failure: Option<Error>,
}

impl Blocks {
    pub(super) fn new() -> Self {
        let (packer, waiting) = (Packer::new(Kind::Replay, NEWEST_VERSION), VecDeque::new());
        Self { packer, waiting, started: None, piece_bytes: PIECE_BYTES, failure: None }
    }

    #[inline]
    pub(super) fn compress_a_piece(&mut self) {
        if !self.waiting.is_empty() {
            self.compress(self.piece_bytes);
        }
    }

    /// Compresses up to so many `bytes` of what waits. Each step of writing a keyframe counts as a piece.
    pub(super) fn compress(&mut self, mut bytes: usize) {
        while bytes > 0
            && self.failure.is_none()
            && let Some(block) = self.waiting.pop_front()
        {
            let unfinished = match block {
                Block::Whole(block) => self.compress_from(block, &mut bytes).map(Block::Whole),
                Block::Keyframe(mut state, pieces) => {
                    bytes = bytes.saturating_sub(self.piece_bytes);
                    Some(state.advance().map_or(Block::Keyframe(state, pieces), |block| {
                        self.piece_bytes =
                            self.piece_bytes.max(block.len().div_ceil(pieces.max(1)));
                        Block::Whole(block)
                    }))
                }
                Block::Failed(error) => {
                    self.failure = Some(error);
                    None
                }
            };
            unfinished.into_iter().for_each(|block| self.waiting.push_front(block));
        }
        if self.failure.is_some() || self.waiting.is_empty() {
            self.waiting.clear();
            self.piece_bytes = PIECE_BYTES;
        }
    }

    /// Takes what it compresses off `bytes`, and gives the block back unless it is now in the file.
    fn compress_from(&mut self, block: Vec<u8>, bytes: &mut usize) -> Option<Vec<u8>> {
        let (done, deflater) = self.started.get_or_insert_default();
        let piece = &block[*done..][..(block.len() - *done).min(*bytes)];
        (*done, *bytes) = (*done + piece.len(), *bytes - piece.len());
        deflater.push(piece, *done == block.len());
        if *done < block.len() {
            return Some(block);
        }
        self.failure =
            self.packer.deflated_block(block.len(), &deflater.packed, MAX_BLOCK_MIB).err();
        self.started = None;
        None
    }
}
