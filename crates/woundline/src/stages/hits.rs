//! The first stage: which part each hit struck.

use woundline_ballistics::Ballistics;
use woundline_body::Bodies;

use crate::{
    event::{Event, EventKind},
    rig::Rigs,
};

/// Moves the ballistics' events to `hits`, those that are no hit included, to keep their order.
///
/// No wound has been dealt yet, so a hit names its part even if an earlier one will destroy it.
pub(super) fn find_parts(
    ballistics: &mut Ballistics,
    bodies: Option<&Bodies>,
    rigs: &Rigs,
    tick: u64,
    hits: &mut Vec<Event>,
) {
    let part_of = |shape| bodies?.part_ref(rigs.owner(shape)?);
    let kind = |event| EventKind::of(event, part_of);
    hits.extend(
        ballistics.drain_events().filter_map(|event| Some(Event { tick, kind: kind(event)? })),
    );
}
