//! Copying one body from one pool into another, for forecasts and for saves of a single body.

use std::collections::BTreeMap;

use woundline_core::{Error, ErrorKind, Result};

use crate::{
    anatomy::MAX_PARTS,
    settings::Settings,
    state::{
        Attachment, Body, Culprit, Holder, PackedSource, Part, State, Step, TrackRecord, Worn,
        Wound, WoundList, intern, intern_short,
    },
    values::{BodyId, PartId},
};

/// Each part of the original, with its copy, in the order of the originals.
pub(crate) type PartMap = Vec<(PartId, PartId)>;

/// How many parts, wounds and attachments go with a body.
struct SlotsNeeded {
    parts: u32,
    wounds: u32,
    attachments: u32,
}

/// Settings for a pool that is large enough for any one body.
pub(crate) fn settings_for_any_body(base: &Settings) -> Settings {
    let mut settings = base.clone().with_capacity(1, 9 * MAX_PARTS as u32);
    settings.bodies.wound_capacity = base.bodies.wound_capacity.max(1 << 16);
    settings.bodies.attachment_capacity = base.bodies.attachment_capacity.max(1 << 16);
    settings
}

/// Settings for a pool in which a copy of this body can run on.
pub(crate) fn settings_for(
    state: &State,
    base: &Settings,
    body: BodyId,
    spare_attachments: u32,
) -> Result<Settings> {
    let slot = state.body_slot(body)?;
    let needed = slots_needed(state, slot, &roots_of(state, slot)?);
    let mut settings = base.clone().with_capacity(1, needed.parts);
    // Each part may yet leave a stump or a leak, each effect four wounds, and each wound a past wound.
    settings.bodies.wound_capacity =
        2 * (needed.wounds + 2 * needed.parts + 4 * needed.attachments);
    settings.bodies.attachment_capacity = needed.attachments + spare_attachments;
    Ok(settings)
}

/// Adds a copy of a body, with each loose part that holds one of its brains. The times in its
/// history are shifted to the new state's clock, so that they are as long ago as they were.
pub(crate) fn copy_body(
    state: &mut State,
    from: &State,
    body: BodyId,
) -> Result<(BodyId, PartMap)> {
    let slot = from.body_slot(body)?;
    let (original, roots) = (&from.bodies[slot], roots_of(from, slot)?);
    let needed = slots_needed(from, slot, &roots);
    for (fits, what, capacity, setting) in [
        (state.bodies.room() > 0, "bodies", state.bodies.capacity(), "bodies.capacity"),
        (
            state.parts.room() >= needed.parts,
            "parts",
            state.parts.capacity(),
            "bodies.part_capacity",
        ),
        (
            state.wounds.room() >= needed.wounds,
            "wounds",
            state.wounds.capacity(),
            "bodies.wound_capacity",
        ),
        (
            state.attachments.room() >= needed.attachments,
            "items, effects and doses",
            state.attachments.capacity(),
            "bodies.attachment_capacity",
        ),
    ] {
        if !fits {
            return Err(Error::full(what, capacity, setting));
        }
    }
    let origin = state.add_origin(original.name, original.tag, 1)?;

    let anatomy = state.anatomies.register(from.anatomies.get(original.anatomy));
    let mut body = Body {
        anatomy,
        origin,
        root: None,
        summary: None,
        steady: false,
        compacted: false,
        ..original.clone()
    };
    let history = &mut body.history;
    let past_wounds = copy_wounds(state, from, history.past_wounds.take());
    history.acquitted_at = None;
    history.first_track = copy_tracks(state, from, slot);
    history.last_attack = history
        .last_attack
        .map(|source| PackedSource::new(source.unpack(&from.names), &mut state.names));
    for tick in history.lost_at.iter_mut().chain([&mut history.died_at]).filter(|tick| **tick > 0) {
        *tick = state.tick.saturating_sub(from.tick.saturating_sub(*tick)).max(1);
    }
    let id = state.add_body(body);
    past_wounds
        .into_iter()
        .for_each(|wound| state.prepend_wound(WoundList::Past(id.index()), wound));

    let mut slots = BTreeMap::new();
    for &root in &roots {
        let copy = copy_tree(state, from, root, id.index(), &mut slots);
        if Some(root) == original.root {
            state.bodies[id.index()].root = Some(copy);
        } else {
            let holder = state.add_loose(copy, origin);
            state.set_holder(copy, holder);
        }
    }
    // Linking clears `bleeding`, but the copy must not announce it a second time.
    for (&part, &copy) in &slots {
        state.parts[copy].bleeding = from.parts[part].bleeding;
    }
    // Linking also wakes a body, which would change its future.
    state.bodies[id.index()].physiology = original.physiology;
    let brains = original.brains.iter().map(|brain| slots[brain]);
    brains.clone().for_each(|brain| state.parts[brain].brain_of = Some(id));
    state.bodies[id.index()].brains = brains.collect();
    state.names.reserve_for_weapons();
    Ok((id, slots.iter().map(|(part, copy)| (from.part_id(*part), state.part_id(*copy))).collect()))
}

/// The root of the body, and of each loose part that holds one of its brains.
fn roots_of(state: &State, slot: u32) -> Result<Vec<u32>> {
    let body = &state.bodies[slot];
    let mut roots = Vec::from_iter(body.root);
    for &brain in &body.brains {
        let holder = state.parts[brain].holder;
        if matches!(holder, Holder::Body(other) if other != slot) {
            let why = "its brain is in another body, and shares that body's future";
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        roots.extend(state.root_of(holder).filter(|root| !roots.contains(root)));
    }
    Ok(roots)
}

fn slots_needed(state: &State, slot: u32, roots: &[u32]) -> SlotsNeeded {
    let parts = || roots.iter().flat_map(|root| state.subtree(*root));
    let past = state.wound_list(state.bodies[slot].history.past_wounds);
    SlotsNeeded {
        parts: parts().count() as u32,
        wounds: parts().flat_map(|part| state.wounds_on(part)).chain(past).count() as u32,
        attachments: parts().flat_map(|part| state.attachments_on(part)).count() as u32,
    }
}

/// A list of wounds with the names and times of the other state, last first.
fn copy_wounds(state: &mut State, from: &State, first: Option<u32>) -> Vec<Wound> {
    let later_s = state.seconds_at(state.tick) - from.seconds_at(from.tick);
    let copies = Vec::from_iter(from.wound_list(first)).into_iter().rev().map(|(_, wound)| {
        let [part_name, stump_of] = [wound.part_name, wound.stump_of]
            .map(|name| intern(&mut state.names, from.names[name as usize]));
        let source = PackedSource::new(wound.source.unpack(&from.names), &mut state.names);
        let opened_s = wound.opened_s + later_s as f32;
        let mut wound = Wound { part_name, stump_of, source, opened_s, ..*wound };
        let structure = wound.detail.structure.map(|name| from.names[usize::from(name)]);
        wound.detail.structure = structure.and_then(|name| intern_short(&mut state.names, name));
        wound
    });
    copies.collect()
}

/// A kind of part of one state, as a kind of the other.
fn copy_kind(state: &mut State, from: &State, kind: u32) -> u32 {
    let (anatomy, place) = from.anatomies.of_kind(kind);
    state.anatomies.register_kinds(anatomy) + place
}

/// Copies as many of the newest as there is room for.
fn copy_tracks(state: &mut State, from: &State, body: u32) -> Option<u32> {
    let later_s = state.seconds_at(state.tick) - from.seconds_at(from.tick);
    let tracks = Vec::from_iter(from.tracks_of(body).take(state.tracks.room() as usize));
    tracks.into_iter().rfold(None, |next, (_, track)| {
        let armour = track.armour.map(|name| from.names[usize::from(name)]);
        let track = TrackRecord {
            next,
            source: PackedSource::new(track.source.unpack(&from.names), &mut state.names),
            at_s: track.at_s + later_s as f32,
            armour: armour.and_then(|name| intern_short(&mut state.names, name)),
            steps: track
                .steps
                .iter()
                .map(|step| Step { kind: copy_kind(state, from, step.kind), ..*step })
                .collect(),
            ..track.clone()
        };
        Some(state.tracks.insert(track).index)
    })
}

fn copy_tree(
    state: &mut State,
    from: &State,
    root: u32,
    body: u32,
    slots: &mut BTreeMap<u32, u32>,
) -> u32 {
    for slot in from.subtree(root) {
        let original = &from.parts[slot];
        let attachments = Vec::from_iter(from.attachments_on(slot)).into_iter();
        let mut part = Part {
            kind: copy_kind(state, from, original.kind),
            name: intern(&mut state.names, *from.name(slot)),
            holder: Holder::Body(body),
            parent: None,
            first_child: None,
            next_sibling: None,
            first_attachment: attachments.rfold(None, |next, (at, &kind)| {
                let mut culprit = from.attachments[at].culprit;
                if let Some(Culprit { source, .. }) = &mut culprit {
                    *source = PackedSource::new(source.unpack(&from.names), &mut state.names);
                }
                Some(state.attachments.insert(Attachment { next, kind, culprit }).index)
            }),
            first_wound: None,
            brain_of: None,
            ..original.clone()
        };
        let wounds = copy_wounds(state, from, original.first_wound);
        part.armour = from.armour_on(slot).map_or(Worn::default(), |armour| Worn {
            kind: intern(&mut state.names, armour.kind),
            ..original.armour
        });
        let copy = state.parts.insert(part).index;
        wounds.into_iter().for_each(|wound| state.prepend_wound(WoundList::Part(copy), wound));
        state.list_given_names(copy);
        slots.insert(slot, copy);
        if let Some(parent) = original.parent {
            state.link(copy, slots[&parent]);
        }
    }
    slots[&root]
}
