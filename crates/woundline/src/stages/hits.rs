//! The first stage: which part each hit struck.

use woundline_ballistics::{BlastWave, Event, Hit};
use woundline_body::{Bodies, PartRef};

use crate::rig::Rigs;

/// Replaces `parts` with the part of each event's shape, if it has one.
///
/// No wound has been dealt yet, so a hit names its part even if an earlier one will destroy it.
pub(super) fn find_parts(
    raised: &[Event],
    bodies: &Bodies,
    rigs: &Rigs,
    parts: &mut Vec<Option<PartRef>>,
) {
    parts.clear();
    parts.extend(raised.iter().map(|event| match *event {
        Event::Hit(Hit { shape, .. })
        | Event::ArmourWornOut(shape, _)
        | Event::Blast(BlastWave { shape, .. }) => bodies.part_ref(rigs.owner(shape)?),
        _ => None,
    }));
}
