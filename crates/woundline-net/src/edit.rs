//! The difference between two encodings of one body.

use serde::{Deserialize, Serialize};
use woundline_core::{Result, codec::corrupt};

/// Starting a new run costs as much as sending this many equal bytes.
const RUN_COST: usize = 2;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Edit {
    Whole(Vec<u8>),
    /// Each is how many bytes stay, and then those that are overwritten.
    Runs(Vec<(u32, Vec<u8>)>),
}

impl Edit {
    /// `None` if they are the same.
    pub(crate) fn between(old: &[u8], new: &[u8]) -> Option<Self> {
        if old.len() != new.len() {
            return Some(Self::Whole(new.to_vec()));
        }
        if old == new {
            return None;
        }
        let (mut runs, mut end): (Vec<(u32, Vec<u8>)>, usize) = (Vec::new(), 0);
        for at in (0..new.len()).filter(|at| old[*at] != new[*at]) {
            match runs.last_mut() {
                Some((_, bytes)) if at - end <= RUN_COST => bytes.extend(&new[end..=at]),
                _ => runs.push(((at - end) as u32, vec![new[at]])),
            }
            end = at + 1;
        }
        Some(Self::Runs(runs))
    }

    pub(crate) fn apply(self, bytes: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::Whole(whole) => *bytes = whole,
            Self::Runs(runs) => {
                let mut rest = bytes.as_mut_slice();
                for (kept, new) in runs {
                    let split = rest
                        .get_mut(kept as usize..)
                        .and_then(|rest| rest.split_at_mut_checked(new.len()));
                    let (place, after) =
                        split.ok_or_else(|| corrupt("an edit runs past the end of a body"))?;
                    place.copy_from_slice(&new);
                    rest = after;
                }
            }
        }
        Ok(())
    }
}
