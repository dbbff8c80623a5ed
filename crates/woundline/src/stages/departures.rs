//! The last stage: what becomes of the weapon and shape of a part that leaves its body.

use woundline_ballistics::TileRect;
use woundline_body::{BodyEvent, ItemFate, PartRef};
use woundline_core::describe::{Audience, DescribeEvent};

use crate::{
    event::{Event, EventKind},
    journal::{Entry, Journal},
    output::Output,
    state::State,
};

/// Handles the game's events from `first` on, and journals each. One that removes a part is followed
/// by the loss of its weapon. `lost_weapons` is empty before and after.
pub(super) fn apply(
    first: usize,
    state: &mut State,
    output: &mut Output,
    lost_weapons: &mut Vec<(usize, Event)>,
) {
    use BodyEvent::{Despawned, Destroyed, Severed};
    let mut terrain_changed = false;
    for next in first..output.events.len() {
        log_event(&mut output.journal, &output.events[next].kind);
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
        if let Some(kind) = departure.and_then(|(part, fate)| on_part_removed(part, fate, state)) {
            log_event(&mut output.journal, &kind);
            lost_weapons.push((next + 1, Event { tick: state.tick, kind }));
        }
    }
    insert_all(&mut output.events, lost_weapons);
    if let Some(bodies) = state.bodies.as_ref().filter(|_| terrain_changed) {
        state.rigs.wake_loose_parts(bodies);
    }
}

/// Writes one of the game's events in the journal, if there is one and clients cannot derive it.
#[inline]
fn log_event(journal: &mut Option<Journal>, kind: &EventKind) {
    let Some(journal) = journal else { return };
    let is_sent = match kind.event_type().audience {
        Audience::Nobody => false,
        Audience::ExplicitClients => journal.explicit,
        Audience::Viewers | Audience::Carers => true,
    };
    journal.entries.extend(is_sent.then(|| Entry::Event(kind.clone())));
}

/// Moves each of `new` to before the item that has its index, and moves each old item only once.
/// The indices must be in order.
fn insert_all<T: Clone>(items: &mut Vec<T>, new: &mut Vec<(usize, T)>) {
    let mut end = items.len();
    items.extend(new.iter().map(|(_, item)| item.clone()));
    while let Some((at, item)) = new.pop() {
        (at..end).rev().for_each(|index| items.swap(index, index + new.len() + 1));
        (items[at + new.len()], end) = (item, at);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_items_go_in_before_their_indices() {
        let mut items = vec!['a', 'b', 'c', 'd'];
        insert_all(&mut items, &mut vec![(1, '1'), (2, '2'), (4, '3')]);
        assert_eq!(String::from_iter(items), "a1b2cd3");
    }
}
