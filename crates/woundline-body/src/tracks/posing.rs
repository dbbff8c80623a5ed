//! Finding the other parts of a posed body that lie on a line.

use arrayvec::ArrayVec;
use woundline_core::solid::Line;

use super::passage::MAX_PASSAGES;
use crate::{state::State, values::PartId};

/// How the parts of a body lie. A world knows that, and bodies alone stand at rest.
pub trait Posing {
    /// A line in a part's frame, in a frame that all the parts share.
    fn to_shared(&self, part: PartId, line: Line) -> Line;
    /// The reverse.
    fn to_part(&self, part: PartId, line: Line) -> Line;
}

pub(crate) struct AtRest;

impl Posing for AtRest {
    fn to_shared(&self, _: PartId, line: Line) -> Line {
        line
    }

    fn to_part(&self, _: PartId, line: Line) -> Line {
        line
    }
}

/// The other parts of the same body that the line leaves after `reached`, nearest first.
pub(super) fn parts_ahead(
    state: &State,
    first: u32,
    line: Line,
    reached: f32,
    posing: &impl Posing,
) -> ArrayVec<(u32, Line, [f32; 2]), { MAX_PASSAGES - 1 }> {
    let (shared, mut ahead) = (posing.to_shared(state.part_id(first), line), ArrayVec::new());
    for part in state.subtree(state.root_of(state.parts[first].holder)) {
        let kind = state.kind(part);
        if part == first || kind.organ || !kind.solid.placed {
            continue;
        }
        let line = posing.to_part(state.part_id(part), shared);
        if kind.solid.shape.is_clear_of(&line, 0.0) {
            continue;
        }
        if let Some(chord) = kind.solid.shape.chord(&line).filter(|chord| chord[1] > reached) {
            let place = ahead
                .partition_point(|(_, _, [from, _]): &(u32, Line, [f32; 2])| *from <= chord[0]);
            if ahead.is_full() && place < ahead.len() {
                ahead.pop();
            }
            _ = ahead.try_insert(place, (part, line, chord));
        }
    }
    ahead
}
