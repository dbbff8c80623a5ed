//! The last stage: what becomes of the weapon and shape of a part that leaves its body.

use woundline_body::{BodyEvent, ItemFate, PartRef};

use crate::{event::EventKind, output::Output, state::State};

/// Emits each event. One that removes a part is followed by the loss of its weapon.
pub(super) fn apply(
    outcomes: impl Iterator<Item = EventKind>,
    state: &mut State,
    output: &mut Output,
) {
    use BodyEvent::{Despawned, Destroyed, Severed};
    let mut terrain_changed = false;
    for event in outcomes {
        terrain_changed |= matches!(event, EventKind::TerrainChanged(_));
        let departure = match event {
            EventKind::Body(Severed { part, .. }) => Some((part, ItemFate::Dropped)),
            EventKind::Body(Destroyed { part, .. } | Despawned { part, .. }) => {
                Some((part, ItemFate::Destroyed))
            }
            _ => None,
        };
        output.emit(state.tick, event);
        if let Some((part, fate)) = departure {
            on_part_removed(part, fate, state, output);
        }
    }
    if let Some(bodies) = state.bodies.as_ref().filter(|_| terrain_changed) {
        state.rigs.wake_loose_parts(bodies);
    }
}

fn on_part_removed(part: PartRef, fate: ItemFate, state: &mut State, output: &mut Output) {
    let severed = fate == ItemFate::Dropped;
    if let Some(weapon) = state.weapon_in(part.id) {
        state.rigs.placement_mut(part.id).weapon = None;
        output.emit(state.tick, EventKind::WeaponLost { part, weapon, fate });
    }

    let State { bodies, ballistics, rigs, .. } = state;
    if !severed {
        rigs.remove_shape(ballistics.as_mut(), part.id);
    } else if let Some(bodies) = bodies.as_ref().filter(|bodies| bodies.has_part(part.id)) {
        // A part that a later hit has destroyed is skipped. That event is further down the list.
        let old = *rigs.placement(part.id);
        rigs.update_shapes(bodies, ballistics.as_mut(), part.id, old.anchor, old.mask)
            .expect("the part exists");
    }
}
