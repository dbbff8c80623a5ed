//! The first stage: which part each hit struck.

use woundline_ballistics::{Ballistics, Event};
use woundline_body::{ArmourFate, Bodies};

use crate::{event::EventKind, rig::Rigs};

/// Moves the ballistics' events to `hits`, those that are no hit included, to keep their order.
///
/// No wound has been dealt yet, so a hit names its part even if an earlier one will destroy it.
pub(super) fn find_parts(
    ballistics: &mut Ballistics,
    bodies: Option<&Bodies>,
    rigs: &Rigs,
    hits: &mut Vec<EventKind>,
) {
    let part_of = |shape| bodies?.part_ref(rigs.owner(shape)?);
    hits.extend(ballistics.drain_events().map(|event| match event {
        Event::Explosion(detonation) => EventKind::Explosion(detonation),
        Event::Shot(fired) => EventKind::Shot(fired),
        Event::TileDamaged(damage) => EventKind::TileDamaged(damage),
        Event::TerrainChanged(rect) => EventKind::TerrainChanged(rect),
        Event::Hit(hit) => EventKind::Hit { hit, part: part_of(hit.shape) },
        Event::ArmourWornOut(shape, armour) => {
            EventKind::ArmourLost { shape, part: part_of(shape), armour, fate: ArmourFate::WornOut }
        }
    }));
}
