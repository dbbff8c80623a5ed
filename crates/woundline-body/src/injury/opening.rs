//! Putting a wound on a part, and merging it with an older one when there are too many.

use woundline_core::{Error, Result, check, math, source::Source};

use super::{blame, past_wounds};
use crate::{
    state::{PackedSource, State, VitalOrgans, Wound},
    values::{BodyEvent, Event, Layer, WoundKind},
};

/// From this many wounds on a part, a new one merges into a similar one.
const MERGE_FROM: usize = 4;

pub(crate) const MAX_WOUND_SIZE: f32 = 1e6;

/// Opens a wound that the game asked for.
pub(crate) fn add(
    state: &mut State,
    events: &mut Vec<Event>,
    part: u32,
    kind: WoundKind,
    size: Option<f32>,
    source: Source,
) -> Result<()> {
    size.map_or(Ok(0.0), |size| check::within("the size", size, 0.001..=MAX_WOUND_SIZE))?;
    if let Some(why) = why_not(state, part, kind) {
        return Err(state.refusal(part, why));
    }
    if open(state, part, kind, size, source) {
        events.push(opened(state, part, kind, source));
    }
    Ok(())
}

/// Replaces a part's wound of fixed rate.
pub(crate) fn set_bleed(
    state: &mut State,
    events: &mut Vec<Event>,
    part: u32,
    ml_per_min: f64,
    source: Source,
) -> Result<()> {
    check::within("the rate of bleeding", ml_per_min, 0.0..=f64::MAX)?;
    let bleeds = ml_per_min >= 1e-6;
    if bleeds && !state.kind(part).has(Layer::Circulatory) {
        return Err(state.refusal(part, "has no blood vessels"));
    }
    if bleeds && state.wounds.room() == 0 && !state.has_wound(part, |wound| wound.fixed_rate) {
        return Err(Error::full("wounds", state.wounds.capacity(), "bodies.wound_capacity"));
    }
    past_wounds::retire(state, part, |wound| wound.fixed_rate);
    if bleeds {
        if state.wounds.room() == 0 {
            past_wounds::forget_latest(state, part);
        }
        let kind = if state.kind(part).organ { WoundKind::Internal } else { WoundKind::Cut };
        // The cap is far more than any body holds, and keeps products of the rate finite.
        let bleed_rate = math::min(ml_per_min, 1e15);
        let wound = Wound { bleed_rate, fixed_rate: true, ..blank(state, part, kind, source) };
        insert(state, part, wound);
        events.push(opened(state, part, kind, source));
        blame::note_attack(state, part, source);
    }
    Ok(())
}

/// Why a part cannot have this kind of wound, as the end of a sentence that begins with its name.
pub(crate) fn why_not(state: &State, part: u32, wound: WoundKind) -> Option<&'static str> {
    let kind = state.kind(part);
    match wound {
        _ if state.physiology_of(part).is_none() => {
            Some("is of a body without a physiology, which has no wounds")
        }
        WoundKind::Stump => Some("gets a stump only when a part on it is severed or destroyed"),
        WoundKind::Fracture => {
            (!kind.has(Layer::Bone) || kind.need_mmol_per_s == 0.0).then_some("has no living bone")
        }
        _ => (!kind.has(Layer::Circulatory)).then_some("has no blood vessels"),
    }
}

/// Opens a wound if the part can take it, and returns whether it did. It raises no event.
pub(super) fn open(
    state: &mut State,
    part: u32,
    kind: WoundKind,
    size: Option<f32>,
    source: Source,
) -> bool {
    let Some(figures) = state.physiology_of(part).map(|figures| *figures.wound(kind)) else {
        return false;
    };
    // A part has one main artery and one bone. Only a closed artery can be opened again.
    let is_duplicate = |old: &Wound| {
        old.kind == kind
            && (kind == WoundKind::Fracture || kind == WoundKind::Arterial && old.is_open())
    };
    if why_not(state, part, kind).is_some() || state.has_wound(part, is_duplicate) {
        return false;
    }
    let (size, artery) = (size.unwrap_or(figures.size as f32), state.kind(part).artery_ml_per_min);
    let bleed_rate =
        math::min(f64::from(size) * figures.ml_per_min + artery * figures.artery_share, artery);
    let clot_rate = (bleed_rate / figures.clot_s) as f32;
    let wound = Wound { size, bleed_rate, clot_rate, ..blank(state, part, kind, source) };
    insert(state, part, wound);
    true
}

/// The event that announces a new wound.
pub(super) fn opened(state: &State, part: u32, kind: WoundKind, source: Source) -> Event {
    state.event(BodyEvent::WoundOpened { part: state.part_ref(part), kind, source })
}

/// Opens a stump on the parent of a part that is about to leave. A dry one raises no event.
pub(super) fn leave_stump(
    state: &mut State,
    events: &mut Vec<Event>,
    part: u32,
    bleeds: bool,
    source: Source,
) {
    let (lost, kind) = (&state.parts[part], state.kind(part));
    let has_vessels = |part: u32| state.kind(part).has(Layer::Circulatory);
    let Some(parent) = lost.parent.filter(|parent| has_vessels(*parent) && has_vessels(part))
    else {
        return;
    };
    let Some(figures) = state.physiology_of(parent) else { return };
    let figures = figures.wound(WoundKind::Stump);
    let bleed_rate = if bleeds { kind.artery_ml_per_min * figures.artery_share } else { 0.0 };
    let clot_rate = (bleed_rate / figures.clot_s) as f32;
    let size = if bleeds { figures.size as f32 } else { 1.0 };
    let (stump_of, tied, deep) = (lost.name, lost.tourniquet, kind.organ);
    let blank = blank(state, parent, WoundKind::Stump, source);
    insert(state, parent, Wound { stump_of, tied, deep, size, bleed_rate, clot_rate, ..blank });
    if bleeds {
        events.push(opened(state, parent, WoundKind::Stump, source));
    }
}

/// A wound of no size, which is not yet on its part.
fn blank(state: &mut State, part: u32, kind: WoundKind, source: Source) -> Wound {
    let name = state.parts[part].name;
    Wound {
        next: None,
        kind,
        part_name: name,
        stump_of: name,
        size: 0.0,
        size_dealt: 0.0,
        bleed_rate: 0.0,
        clot_rate: 0.0,
        lost_ml: 0.0,
        source: PackedSource::new(source, &mut state.names),
        organs: VitalOrgans::of(state.kind(part)),
        opened_s: state.seconds_at(state.tick) as f32,
        count: 1,
        dressed: false,
        tied: false,
        fixed_rate: false,
        deep: state.kind(part).organ,
        perfused: false,
        next_open: None,
    }
}

/// Adds a wound to a part's list or merges it into one that is there, and gives its victim a pang.
fn insert(state: &mut State, part: u32, mut wound: Wound) {
    if let Some(body) = blame::living_victim(state, part) {
        let figures = state.plan(body).physiology();
        let pang = figures.map_or(0.0, |figures| wound.ache(figures) * figures.mind.pang);
        state.bodies[body].physiology.pang += pang;
        wound.size_dealt = wound.size;
    }
    match merge_target(state, part, &wound) {
        Some(at) => {
            let older = &mut state.wounds[at];
            older.size = math::min(older.size + wound.size, MAX_WOUND_SIZE);
            older.size_dealt += wound.size_dealt;
            // A closed wound has nothing left to clot, so its clotting must not speed the new one's.
            older.clot_rate = wound.clot_rate + if older.is_open() { older.clot_rate } else { 0.0 };
            older.bleed_rate += wound.bleed_rate;
            older.count = older.count.saturating_add(1);
            older.dressed &= wound.dressed;
            older.tied &= wound.tied;
        }
        None if state.wounds.room() == 0 => state.refused_wounds += 1,
        None => {
            let last = state.wounds_on(part).last().map(|(at, _)| at);
            let added = Some(state.wounds.insert(wound).index);
            match last {
                Some(last) => state.wounds[last].next = added,
                None => state.parts[part].first_wound = added,
            }
        }
    }
    state.wake(part);
}

/// On a part with many wounds, the target must be undressed and of the same kind and attacker, so
/// that the sum bleeds as the two would and the blame does not move. If the whole pool is full, the
/// nearest match will do.
fn merge_target(state: &State, part: u32, new: &Wound) -> Option<u32> {
    let pool_is_full = state.wounds.room() == 0;
    let listed = state.wounds_on(part);
    let stays_separate = new.fixed_rate || new.kind == WoundKind::Stump;
    if !pool_is_full && (stays_separate || listed.clone().count() < MERGE_FROM) {
        return None;
    }
    let similarity = |old: &Wound| {
        let (kind, attacker) =
            (old.kind == new.kind, old.source.instigator == new.source.instigator);
        [kind && attacker && !old.dressed, attacker, kind, old.source.burst == new.source.burst]
    };
    let (at, best) =
        listed.filter(|(_, old)| !old.fixed_rate).max_by_key(|(_, old)| similarity(old))?;
    (pool_is_full || similarity(best)[0]).then_some(at)
}
