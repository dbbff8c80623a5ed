//! Putting a wound on a part.

use woundline_core::{Error, Name, Result, check, math, source::Source};

use super::{
    blame::{self, Cause},
    incapacity,
    merging::{MAX_WOUND_SIZE, absorb, is_alike, nearest},
    past_wounds, room,
};
use crate::{
    anatomy::{PartKind, SolidKind},
    state::{Site, State, VitalOrgans, Wound, WoundDetail, WoundList, intern_short},
    values::{BodyEvent, Event, Layer, WoundKind},
};

/// From this many wounds on a part, a new one merges into a similar one.
const MERGE_FROM: usize = 4;

/// A wound to open.
#[derive(Clone, Copy)]
pub(crate) struct NewWound {
    pub(crate) kind: WoundKind,
    /// `None` is its kind's usual size.
    pub(crate) size: Option<f32>,
    /// In mL a minute, in place of what its size gives.
    pub(crate) bleed_rate: Option<f64>,
    pub(crate) site: Site,
    pub(crate) structure: Option<Name>,
    /// No bandage reaches it, though it is not in an organ.
    pub(crate) deep: bool,
    pub(crate) is_silent: bool,
}

impl NewWound {
    pub(crate) fn of(kind: WoundKind) -> Self {
        let site = Site::Unknown;
        Self {
            kind,
            size: None,
            bleed_rate: None,
            site,
            structure: None,
            deep: false,
            is_silent: false,
        }
    }
}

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
    let cause = blame::begin_attack(state, part, source);
    open(state, events, part, NewWound { size, ..NewWound::of(kind) }, &cause);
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
    if bleeds && state.wounds.room() == 0 {
        room::make_room(state);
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
        let cause = blame::begin_attack(state, part, source);
        let wound = Wound { bleed_rate, fixed_rate: true, ..blank(state, part, kind, &cause) };
        insert(state, events, part, &wound);
        events.push(opened(state, part, kind, source));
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
        WoundKind::Spinal => {
            kind.solid.of_kind(SolidKind::Spine).next().is_none().then_some("has no spine")
        }
        WoundKind::Pneumothorax => {
            let is_off = state.physiology_of(part).is_some_and(|it| it.paces.pneumothorax == 0.0);
            match kind.is_lung() || state.organs_meant_for(part).any(PartKind::is_lung) {
                true => is_off.then_some("is of a creature that has `pneumothorax` turned off"),
                false => Some("is neither a lung nor the part round one"),
            }
        }
        WoundKind::Fracture => {
            (!kind.has(Layer::Bone) || kind.need_mmol_per_s == 0.0).then_some("has no living bone")
        }
        _ => (!kind.has(Layer::Circulatory)).then_some("has no blood vessels"),
    }
}

/// Opens a wound if the part can take it.
pub(crate) fn open(
    state: &mut State,
    events: &mut Vec<Event>,
    part: u32,
    new: NewWound,
    cause: &Cause,
) {
    let NewWound { kind, site, .. } = new;
    let Some(figures) = state.physiology_of(part).map(|figures| figures.wound(kind)) else {
        return;
    };
    // A part has one main artery, one bone and one spine. Only a closed artery can be opened again.
    let is_duplicate =
        |old: &Wound| old.kind == kind && (kind != WoundKind::Arterial || old.is_open());
    let is_single = matches!(kind, WoundKind::Fracture | WoundKind::Spinal | WoundKind::Arterial);
    if why_not(state, part, kind).is_some() || (is_single && state.has_wound(part, is_duplicate)) {
        return;
    }
    let (size, artery) =
        (new.size.unwrap_or(figures.size as f32), state.kind(part).artery_ml_per_min);
    let usual_rate = f64::from(size) * figures.ml_per_min + artery * figures.artery_share;
    let bleed_rate = math::min(new.bleed_rate.unwrap_or(usual_rate), artery);
    let clot_rate = (bleed_rate / figures.clot_s) as f32;
    let mut wound = Wound { size, bleed_rate, clot_rate, ..blank(state, part, kind, cause) };
    let structure = new.structure.and_then(|name| intern_short(&mut state.names, name));
    wound.detail = WoundDetail { site, structure, repaid_ml: 0.0 };
    wound.deep |= new.deep;
    if kind == WoundKind::Spinal {
        wound.organs = wound.organs.union(incapacity::organs_below_spine(state, part));
    }
    if kind == WoundKind::Pneumothorax {
        // A track leaves a hole in the wall, which a seal can cover.
        wound.deep &= site == Site::Unknown;
        wound.organs = wound.organs.union(VitalOrgans::LUNG);
    }
    if insert(state, events, part, &wound) && !new.is_silent {
        events.push(opened(state, part, kind, cause.source));
    }
    if let Some(body) = blame::living_victim(state, part).filter(|_| kind == WoundKind::Spinal) {
        incapacity::update(state, events, body);
    }
}

/// Adds `size` to the same attacker's newest undressed wound of a kind, without an event. Returns
/// whether there was one.
pub(super) fn widen(
    state: &mut State,
    part: u32,
    kind: WoundKind,
    size: f32,
    cause: &Cause,
) -> bool {
    let is_like = |old: &Wound| {
        (old.kind, old.source.weapon) == (kind, cause.packed.weapon)
            && !(old.dressed || old.fixed_rate)
            && old.detail.structure.is_none()
    };
    let theirs = state.wounds_by(WoundList::Part(part), cause.packed.instigator);
    let newest = theirs.filter(|(_, old)| is_like(old)).last();
    let (Some((at, old)), Some(figures)) = (newest, state.physiology_of(part)) else {
        return false;
    };
    let (figures, room) =
        (figures.wound(kind), state.kind(part).artery_ml_per_min - old.bleed_rate);
    let bleed_rate = math::min(f64::from(size) * figures.ml_per_min, math::max(room, 0.0));
    let clot_rate = (bleed_rate / figures.clot_s) as f32;
    let mut more =
        Wound { size, bleed_rate, clot_rate, count: 0, ..blank(state, part, kind, cause) };
    feel(state, part, &mut more);
    absorb(&mut state.wounds[at], &more);
    blame::note_change(state, at);
    state.wake(part);
    true
}

/// The event that announces a new wound.
fn opened(state: &State, part: u32, kind: WoundKind, source: Source) -> Event {
    state.event(BodyEvent::WoundOpened { part: state.part_ref(part), kind, source })
}

/// Opens a stump on the parent of a part that is about to leave, and returns whether it did. A dry
/// one raises no event. It takes the blame for `organs`.
pub(super) fn leave_stump(
    state: &mut State,
    events: &mut Vec<Event>,
    part: u32,
    bleeds: bool,
    (source, organs): (Source, VitalOrgans),
) -> bool {
    let (lost, kind) = (&state.parts[part], state.kind(part));
    let has_vessels = |part: u32| state.kind(part).has(Layer::Circulatory);
    let Some(parent) = lost.parent.filter(|parent| has_vessels(*parent) && has_vessels(part))
    else {
        return false;
    };
    let Some(figures) = state.physiology_of(parent) else { return false };
    let figures = figures.wound(WoundKind::Stump);
    let bleed_rate = if bleeds { kind.artery_ml_per_min * figures.artery_share } else { 0.0 };
    let clot_rate = (bleed_rate / figures.clot_s) as f32;
    let size = if bleeds { figures.size as f32 } else { 1.0 };
    let (stump_of, tied, deep) = (lost.name, lost.tourniquet, kind.organ);
    let cause = Cause::new(state, source);
    let blank = blank(state, parent, WoundKind::Stump, &cause);
    let organs = blank.organs.union(organs);
    let stump = Wound { stump_of, tied, deep, size, bleed_rate, clot_rate, organs, ..blank };
    let is_kept = insert(state, events, parent, &stump);
    if bleeds && is_kept {
        events.push(opened(state, parent, WoundKind::Stump, source));
    }
    is_kept
}

/// A lung that is torn to pieces leaves its leak to the part round it.
pub(super) fn leave_leak(state: &mut State, events: &mut Vec<Event>, lung: u32, source: Source) {
    if let Some(chest) = state.parts[lung].parent.filter(|_| state.kind(lung).is_lung()) {
        let cause = Cause::new(state, source);
        open(state, events, chest, NewWound::of(WoundKind::Pneumothorax), &cause);
    }
}

/// Records who took a part that leaves no stump, such as the root, as the blame for `organs`.
pub(super) fn record_loss(state: &mut State, part: u32, source: Source, organs: VitalOrgans) {
    let body =
        blame::living_victim(state, part).filter(|body| state.plan(*body).physiology().is_some());
    if let Some(body) = body.filter(|_| organs != VitalOrgans::default()) {
        if state.wounds.room() == 0 {
            room::make_room(state);
        }
        let cause = Cause::new(state, source);
        let size = state.kind(part).destroyed_at;
        let wound = Wound {
            size,
            size_dealt: size,
            organs,
            ..blank(state, part, WoundKind::Stump, &cause)
        };
        past_wounds::remember(state, body, wound);
    }
}

/// A wound of no size, which is not yet on its part.
#[inline]
fn blank(state: &State, part: u32, kind: WoundKind, cause: &Cause) -> Wound {
    let name = state.parts[part].name;
    let airway = if state.kind(part).airway { VitalOrgans::AIRWAY } else { VitalOrgans::default() };
    Wound {
        next: None,
        list: WoundList::Part(part).pack(),
        kind,
        part_name: name,
        stump_of: name,
        size: 0.0,
        size_dealt: 0.0,
        bleed_rate: 0.0,
        clot_rate: 0.0,
        lost_ml: 0.0,
        source: cause.packed,
        organs: VitalOrgans::of(state.kind(part)).union(airway),
        opened_s: state.seconds_at(state.tick) as f32,
        count: 1,
        dressed: false,
        tied: false,
        fixed_rate: false,
        deep: state.kind(part).organ,
        cleaned: false,
        perfused: false,
        cavity: None,
        next_open: None,
        detail: WoundDetail::default(),
    }
}

/// Gives a wound's victim its pang, and the wound its weight in the blame. Returns whether it has
/// a victim that lives.
fn feel(state: &mut State, part: u32, wound: &mut Wound) -> bool {
    let Some(body) = blame::living_victim(state, part) else { return false };
    let figures = state.plan(body).physiology();
    let pang = figures.map_or(0.0, |figures| wound.ache(figures) * figures.mind.pang);
    state.bodies[body].physiology.pang += pang;
    wound.size_dealt = blame::blamable_victim(state, part).map_or(0.0, |_| wound.size);
    true
}

/// Adds a wound to a part's list or merges it into one that is there. Returns false if it could not.
fn insert(state: &mut State, events: &mut Vec<Event>, part: u32, wound: &Wound) -> bool {
    let mut wound = *wound;
    let is_living = feel(state, part, &mut wound);
    let is_crowded = state.wounds_on(part).nth(MERGE_FROM - 1).is_some();
    let alike = |state: &State| {
        let theirs = state.wounds_by(WoundList::Part(part), wound.source.instigator);
        theirs.filter(|(_, old)| is_alike(old, &wound)).last().map(|(at, _)| at)
    };
    let mut target = if is_crowded || state.wounds.room() == 0 { alike(state) } else { None };
    if target.is_none() && state.wounds.room() == 0 {
        if is_living {
            room::make_room(state);
        }
        target = nearest(state, part, &wound).filter(|_| state.wounds.room() == 0);
    }
    state.wake(part);
    let at = match target {
        Some(at) => {
            absorb(&mut state.wounds[at], &wound);
            at
        }
        None if state.wounds.room() == 0 => {
            state.refused_wounds += 1;
            let refused = BodyEvent::WoundRefused { part: state.part_ref(part), kind: wound.kind };
            events.extend(is_living.then(|| state.event(refused)));
            return false;
        }
        None => state.append_wound(part, wound),
    };
    blame::note_change(state, at);
    true
}
