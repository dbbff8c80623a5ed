//! The last stage: what becomes of the weapon and shape of a part that leaves its body.

use woundline_ballistics::TileRect;
use woundline_body::{BodyEvent, ItemFate, PartRef};

use crate::{
    event::{Event, EventKind},
    output::Output,
    state::State,
};

/// Handles the game's events from `first` on, and journals each. One that removes a part is followed
/// by the loss of its weapon.
pub(super) fn apply(first: usize, state: &mut State, output: &mut Output) {
    use BodyEvent::{Despawned, Destroyed, Severed};
    let (mut next, mut terrain_changed) = (first, false);
    while next < output.events.len() {
        output.log_event(next);
        let departure = match output.events[next].kind {
            EventKind::Body(Severed { part, .. }) => Some((part, ItemFate::Dropped)),
            EventKind::Body(Destroyed { part, .. } | Despawned { part, .. }) => {
                Some((part, ItemFate::Destroyed))
            }
            EventKind::TerrainChanged(rect) => {
                terrain_changed |= !is_only_a_scratch(rect, &output.events[first..next]);
                None
            }
            EventKind::LevelChanged(voxels) => {
                let last = output.events[first..next].last().map(|event| &event.kind);
                let is_one = voxels.is_some_and(|voxels| voxels.size == [1; 3]);
                terrain_changed |= !(is_one
                    && matches!(last, Some(EventKind::LevelDamaged(damage)) if !damage.broken));
                None
            }
            _ => None,
        };
        next += 1;
        if let Some(kind) = departure.and_then(|(part, fate)| on_part_removed(part, fate, state)) {
            output.events.insert(next, Event { tick: state.tick, kind });
        }
    }
    if let Some(bodies) = state.bodies.as_ref().filter(|_| terrain_changed) {
        state.rigs.wake_loose_parts(bodies);
    }
}

/// Whether a change of terrain is the damage just before it, to one tile that still stands.
fn is_only_a_scratch(rect: TileRect, earlier: &[Event]) -> bool {
    matches!(earlier.last(), Some(Event { kind: EventKind::TileDamaged(damage), .. })
        if !damage.broken && rect == TileRect::between(damage.tile, damage.tile))
}

/// Returns the event for the weapon that the part held, if it held one.
fn on_part_removed(part: PartRef, fate: ItemFate, state: &mut State) -> Option<EventKind> {
    let (severed, weapon) = (fate == ItemFate::Dropped, state.weapon_in(part.id));
    state.rigs.placement_mut(part.id).weapon = None;

    let State { bodies, ballistics, rigs, .. } = state;
    if !severed {
        rigs.remove_shape(ballistics.as_mut(), part.id);
    } else if let Some(bodies) = bodies.as_ref().filter(|bodies| bodies.has_part(part.id)) {
        // A part that a later hit has destroyed is skipped. That event is further down the list.
        let old = *rigs.placement(part.id);
        rigs.update_shapes(bodies, ballistics.as_mut(), part.id, old.anchor(), old.mask)
            .expect("the part exists");
    }
    weapon.map(|weapon| EventKind::WeaponLost { part, weapon, fate })
}
