//! Working out a body's [`PartSummary`] from its parts and how they are joined.

use woundline_core::math;

use crate::{
    anatomy::Physiology,
    conditions::{chest, drugs, fluids},
    injury::incapacity,
    state::{AttachmentKind, Cavity, Holder, PartSummary, Rhythm, State, Wound},
    values::{Layer, WoundKind},
};

/// Whether every part from here to the root of a body has open blood vessels. It does not say that
/// blood is flowing.
pub(crate) fn is_perfused(state: &State, part: u32) -> bool {
    matches!(state.parts[part].holder, Holder::Body(_))
        && state.ancestors(part).all(|each| is_open(state, each))
}

fn is_open(state: &State, part: u32) -> bool {
    state.kind(part).has(Layer::Circulatory) && !state.parts[part].tourniquet
}

/// Whether a part of a body with a physiology is stepped only in rounds.
#[inline(always)]
fn waits(state: &State, body: u32, slot: u32, perfused: bool) -> bool {
    let is_dead = state.bodies[body].death.is_some();
    (is_dead || !perfused) && starves_slowly(state, body, slot, is_dead)
}

fn starves_slowly(state: &State, body: u32, slot: u32, is_dead: bool) -> bool {
    let (kind, mut attachments) = (state.kind(slot), state.attachments_on(slot));
    let long_s = state.plan(body).physiology().map_or(0.0, |figures| figures.tissue.long_reserve_s);
    long_s > 0.0
        && (is_dead || kind.reserve_s >= long_s)
        && kind.need_mmol_per_s > 0.0
        && !(kind.brain || state.parts[slot].faulted)
        && !attachments.any(|(_, each)| matches!(each, AttachmentKind::Effect { .. }))
}

/// A walk over a body's parts, parents first, that gives each one's [`is_perfused`] without
/// climbing to the root. It does not borrow the state, so the caller may change that as it goes.
pub(crate) struct PerfusionWalk {
    root: Option<u32>,
    next: Option<u32>,
    perfused: bool,
    /// While it is beyond a closed vessel, the first part that is not.
    resumes_at: Option<u32>,
}

impl PerfusionWalk {
    pub(crate) fn of(state: &State, body: u32) -> Self {
        let root = state.bodies[body].root;
        Self { root, next: root, perfused: true, resumes_at: None }
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, state: &State) -> Option<(u32, bool)> {
        let (part, root) = self.next.zip(self.root)?;
        self.perfused |= self.resumes_at == Some(part);
        if self.perfused && !is_open(state, part) {
            (self.perfused, self.resumes_at) = (false, state.next_after(root, part));
        }
        self.next = state.next_in(root, part);
        Some((part, self.perfused))
    }
}

/// Fills the caches of a body, of its parts and of their wounds.
pub(super) fn rebuild(state: &mut State, body: u32) -> PartSummary {
    let (mut summary, mut walk) = (of(state, body), PerfusionWalk::of(state, body));
    while let Some((part, perfused)) = walk.next(state) {
        (state.parts[part].perfused, state.parts[part].waits) =
            (perfused, waits(state, body, part, perfused));
        let mut link = state.parts[part].first_wound;
        while let Some(at) = link {
            link = state.wounds[at].next;
            if state.wounds[at].is_open() {
                let figures = state.plan(body).physiology();
                let cavity =
                    figures.and_then(|it| chest::cavity_of(state, part, &state.wounds[at], it));
                let wound = &mut state.wounds[at];
                (wound.perfused, wound.cavity) = (perfused, cavity);
                wound.next_open = summary.first_open.replace(at);
            }
        }
    }
    state.bodies[body].summary = Some(summary);
    summary
}

/// Neither reads nor writes a cache, and so leaves out the list of open wounds.
pub(crate) fn of(state: &State, body: u32) -> PartSummary {
    let figures = state.plan(body).physiology();
    let mut summary = PartSummary { min_supply_ratios: [f64::MAX; 2], ..PartSummary::default() };
    let mut walk = PerfusionWalk::of(state, body);
    while let Some((slot, perfused)) = walk.next(state) {
        let (part, kind) = (&state.parts[slot], state.kind(slot));
        let health = || figures.map_or(1.0, |_| f64::from(kind.health(&part.damage)));
        summary.parts += 1;
        if perfused {
            summary.perfused += 1;
            summary.demand_mmol_per_s += kind.need_mmol_per_s;
        }
        // With a physiology, an organ works only in its place, and if the blood that it needs comes.
        let works = || {
            figures.is_none()
                || ((perfused || kind.need_mmol_per_s == 0.0) && state.is_in_its_place(slot))
        };
        if kind.is_lung() && works() {
            summary.lungs_mmol_per_s += kind.lung_mmol_per_s * health();
        }
        if let Some(resting_bpm) = kind.heart_bpm.filter(|_| works()) {
            let is_free = part.rhythm == Rhythm::Free;
            let hearts = if is_free { &mut summary.free_hearts } else { &mut summary.held_hearts };
            let fastest = figures.map_or(f64::MAX, |figures| figures.reflex.fastest_pulse);
            hearts.fastest_bpm = math::max(hearts.fastest_bpm, part.heart_bpm);
            hearts.strength += health() * useful_rate(part.heart_bpm, resting_bpm, fastest);
            summary.has_heart = true;
            summary.fibrillating |= part.rhythm == Rhythm::Fibrillating;
        }
        if let Some(figures) = figures {
            add_tissue(&mut summary, state, (body, slot), perfused, figures);
        }
    }
    if let Some(figures) = figures {
        summary.ache = math::min(summary.ache, figures.mind.most_ache);
        summary.needs_healing |= state.bodies[body].history.past_wounds.is_some();
        summary.has_conditions |= summary.has_doses
            || summary.has_freed_doses
            || summary.fibrillating
            || !state.bodies[body].conditions.is_idle();
        add_brains(&mut summary, state, body, figures);
    }
    summary
}

fn add_tissue(
    summary: &mut PartSummary,
    state: &State,
    (body, slot): (u32, u32),
    perfused: bool,
    figures: &Physiology,
) {
    let (part, kind) = (&state.parts[slot], state.kind(slot));
    if waits(state, body, slot, perfused) {
        summary.parts_wait = true;
    } else if kind.need_mmol_per_s > 0.0 {
        let lowest = &mut summary.min_supply_ratios[usize::from(kind.is_spared_by_reflex())];
        *lowest = math::min(*lowest, kind.supply_ratio);
        let is_fed = perfused && state.bodies[body].death.is_none();
        summary.parts_changing |=
            !is_fed || part.reserve_s != kind.reserve_s || part.starving.is_some();
    }
    summary.parts_changing |= part.faulted;
    summary.needs_healing |= perfused && !(part.damage.is_none() && part.first_wound.is_none());
    for (_, attachment) in state.attachments_on(slot) {
        summary.parts_changing |= matches!(attachment, AttachmentKind::Effect { .. });
        if attachment.drug().is_some() {
            summary.has_doses |= part.parent.is_none();
            summary.has_freed_doses |= part.parent.is_some() && !drugs::is_held_back(state, slot);
        }
    }
    let mut is_burned = false;
    for (_, wound) in state.wounds_on(slot) {
        summary.ache += wound.ache(figures);
        summary.breath_paralysed |= wound.kind == WoundKind::Spinal
            && incapacity::cut_spines(state, slot).any(|spine| spine.stops_breath);
        is_burned |= wound.kind == WoundKind::Burn;
        add_dangers(summary, state, slot, wound, figures);
    }
    if is_burned {
        summary.burned =
            math::min(summary.burned + fluids::burned_skin(state, body, slot, |_| 1.0) as f32, 1.0);
        summary.has_conditions = true;
    }
}

/// Notes the conditions that a wound can bring on.
fn add_dangers(
    summary: &mut PartSummary,
    state: &State,
    part: u32,
    wound: &Wound,
    figures: &Physiology,
) {
    let cavity = chest::cavity_of(state, part, wound, figures).filter(|_| wound.is_open());
    summary.bleeds_into_chest |= cavity == Some(Cavity::Chest);
    if wound.leaks_air() {
        summary.air_leak += wound.size * wound.dressing_factor(figures) as f32;
        summary.sucks_air |= !(wound.deep || wound.dressed);
    }
    let kind = state.kind(part);
    let is_skull = wound.kind == WoundKind::Fracture && wound.detail.structure.is_some();
    let can_choke = kind.airway
        && (wound.kind == WoundKind::Burn
            || (wound.is_open() && wound.kind != WoundKind::Internal && !is_skull))
        && wound.detail.site.point().is_none_or(|[_, y, _]| y < kind.solid.shape.centre.y);
    summary.face_wounds += if can_choke { wound.size } else { 0.0 };
    summary.has_conditions |=
        cavity.is_some() || wound.leaks_air() || can_choke || figures.paces.infection > 0.0;
}

fn add_brains(summary: &mut PartSummary, state: &State, body: u32, figures: &Physiology) {
    if state.plan(body).brains == 0 {
        (summary.brain_works, summary.brain_recovered, summary.brain_connected) =
            (true, true, true);
    }
    for &brain in &state.bodies[body].brains {
        let (part, kind) = (&state.parts[brain], state.kind(brain));
        let share = |damage: f32| f64::from(damage / kind.destroyed_at);
        let debt = part.damage.oxygen_debt();
        let here = part.holder == Holder::Body(body);
        // A severed head stays awake for a moment. A bare brain, or one in another body, does not.
        let is_housed =
            state.is_in_its_place(brain) && (here || matches!(part.holder, Holder::Loose(_)));
        let works = is_housed
            && part.starving.is_none()
            && share(debt) <= figures.mind.wakes_below
            && share(part.damage.total() - debt) <= figures.mind.coma_above;
        summary.is_comatose |= share(part.damage.total() - debt) > figures.mind.coma_above
            && figures.paces.concussion > 0.0;
        summary.brain_works |= works;
        summary.brain_recovered |= works && part.reserve_s == kind.reserve_s;
        summary.brain_connected |=
            here && is_housed && (is_perfused(state, brain) || kind.need_mmol_per_s == 0.0);
        // A change to a brain that is elsewhere does not wake this body, so it must not sleep.
        summary.parts_changing |= !here;
    }
    summary.is_comatose &= !summary.brain_works;
    summary.has_conditions |= summary.is_comatose;
}

/// A heart's rate over its resting one. Past `fastest` it has no time to fill, and pumps less.
fn useful_rate(bpm: f64, resting_bpm: f64, fastest: f64) -> f64 {
    let rate = if resting_bpm > 0.0 { bpm / resting_bpm } else { bpm / 60.0 };
    if rate <= fastest { rate } else { fastest * (fastest / rate) * (fastest / rate) }
}
