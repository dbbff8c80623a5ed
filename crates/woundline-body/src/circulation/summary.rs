//! Working out a body's [`PartSummary`] from its parts and how they are joined.

use woundline_core::math;

use crate::{
    anatomy::Physiology,
    injury::incapacity,
    state::{AttachmentKind, Holder, PartSummary, Rhythm, State},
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

    #[inline]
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
        state.parts[part].perfused = perfused;
        let mut link = state.parts[part].first_wound;
        while let Some(at) = link {
            let wound = &mut state.wounds[at];
            link = wound.next;
            if wound.is_open() {
                (wound.perfused, wound.next_open) = (perfused, summary.first_open.replace(at));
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
        // With a physiology, an organ that needs blood works only if blood reaches it.
        let works = perfused || figures.is_none() || kind.need_mmol_per_s == 0.0;
        if kind.lung_mmol_per_s > 0.0 && works {
            summary.lungs_mmol_per_s += kind.lung_mmol_per_s * health();
        }
        if let Some(resting_bpm) = kind.heart_bpm.filter(|_| works) {
            let is_free = part.rhythm == Rhythm::Free;
            let hearts = if is_free { &mut summary.free_hearts } else { &mut summary.held_hearts };
            let fastest = figures.map_or(f64::MAX, |figures| figures.reflex.fastest_pulse);
            hearts.fastest_bpm = math::max(hearts.fastest_bpm, part.heart_bpm);
            hearts.strength += health() * useful_rate(part.heart_bpm, resting_bpm, fastest);
            summary.has_heart = true;
        }
        if let Some(figures) = figures {
            add_tissue(&mut summary, state, slot, perfused, figures);
        }
    }
    if let Some(figures) = figures {
        summary.ache = math::min(summary.ache, figures.mind.most_ache);
        summary.needs_healing |= state.bodies[body].history.past_wounds.is_some();
        add_brains(&mut summary, state, body, figures);
    }
    summary
}

fn add_tissue(
    summary: &mut PartSummary,
    state: &State,
    slot: u32,
    perfused: bool,
    figures: &Physiology,
) {
    let (part, kind) = (&state.parts[slot], state.kind(slot));
    if kind.need_mmol_per_s > 0.0 {
        let lowest = &mut summary.min_supply_ratios[usize::from(kind.is_spared_by_reflex())];
        *lowest = math::min(*lowest, kind.supply_ratio);
        summary.parts_changing |=
            !perfused || part.reserve_s != kind.reserve_s || part.starving.is_some();
    }
    summary.parts_changing |= part.faulted;
    summary.needs_healing |= perfused && !(part.damage.is_none() && part.first_wound.is_none());
    for (_, attachment) in state.attachments_on(slot) {
        summary.parts_changing |= matches!(attachment, AttachmentKind::Effect { .. });
        summary.has_doses |= matches!(attachment, AttachmentKind::Dose { .. });
    }
    for (_, wound) in state.wounds_on(slot) {
        summary.ache += wound.ache(figures);
        summary.breath_paralysed |= wound.kind == WoundKind::Spinal
            && incapacity::cut_spines(state, slot).any(|spine| spine.stops_breath);
    }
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
        let works = part.starving.is_none()
            && share(debt) <= figures.mind.wakes_below
            && share(part.damage.total() - debt) <= figures.mind.coma_above;
        let here = part.holder == Holder::Body(body);
        summary.brain_works |= works;
        summary.brain_recovered |= works && part.reserve_s == kind.reserve_s;
        summary.brain_connected |=
            here && (is_perfused(state, brain) || kind.need_mmol_per_s == 0.0);
        // A change to a brain that is elsewhere does not wake this body, so it must not sleep.
        summary.parts_changing |= !here;
    }
}

/// A heart's rate over its resting one. Past `fastest` it has no time to fill, and pumps less.
fn useful_rate(bpm: f64, resting_bpm: f64, fastest: f64) -> f64 {
    let rate = if resting_bpm > 0.0 { bpm / resting_bpm } else { bpm / 60.0 };
    if rate <= fastest { rate } else { fastest * (fastest / rate) * (fastest / rate) }
}
