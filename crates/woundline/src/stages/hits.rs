//! The first stage: which part each hit struck.

use woundline_ballistics::{Ballistics, Event as Raised};
use woundline_body::{ArmourFate, Bodies};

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
    let kind = |event| match event {
        Raised::Explosion(detonation) => EventKind::Explosion(detonation),
        Raised::Shot(fired) => EventKind::Shot(fired),
        Raised::Impact(impact) => EventKind::Impact(impact),
        Raised::Thrown(thrown) => EventKind::Thrown(thrown),
        Raised::TileDamaged(damage) => EventKind::TileDamaged(damage),
        Raised::TerrainChanged(rect) => EventKind::TerrainChanged(rect),
        Raised::Hit(hit) => EventKind::Hit { hit, part: part_of(hit.shape) },
        Raised::ArmourWornOut(shape, armour) => {
            EventKind::ArmourLost { shape, part: part_of(shape), armour, fate: ArmourFate::WornOut }
        }
    };
    hits.extend(ballistics.drain_events().map(|event| Event { tick, kind: kind(event) }));
}
