//! Stepping bodies on several threads. Parts and wounds lie in shared pools, and events have an
//! order, so the threads take only the steps that change no part and raise no event. Those are most
//! steps of most wounded bodies. The ordinary tick then takes the rest, with the same bits.

use arrayvec::ArrayVec;
use woundline_core::{arena::Arena, workers::Workers};

use super::{
    bleeding, faculties,
    pressure::{self, Stepped},
    rounds,
};
use crate::{
    anatomy::{Physiology, Plan},
    conditions::Factors,
    state::{Body, PartSummary, State, Wound},
};

/// Fewer bodies than this take less time than waking a thread.
const GRAIN: usize = 256;

/// A body with more open wounds than this is left to the ordinary tick.
const MOST_WOUNDS: usize = 8;

/// An open wound's slot, and its new `lost_ml` and `bleed_rate`.
type Bled = (u32, f64, f64);

/// What the threads have done in this tick. It is kept between ticks for its memory.
#[derive(Default)]
pub(crate) struct ParallelStep {
    /// By a body's slot. It is empty if they have done nothing.
    is_done: Vec<bool>,
    /// For each run of bodies.
    bled: Vec<Vec<Bled>>,
}

impl ParallelStep {
    #[inline]
    pub(super) fn is_done(&self, body: u32) -> bool {
        self.is_done.get(body as usize) == Some(&true)
    }

    pub(super) fn run(&mut self, state: &mut State, workers: &Workers, tick_s: f64) {
        self.is_done.clear();
        let count = state.bodies.end() as usize;
        let awake = (0..).zip(&state.asleep).filter(|(_, is_asleep)| !**is_asleep);
        let mut awake = awake.filter_map(|(at, _)| state.bodies.get(at));
        if !workers.is_parallel() || awake.nth(GRAIN).is_none() {
            return;
        }
        self.is_done.resize(count, false);
        self.bled.resize_with(count.div_ceil(GRAIN), Vec::new);
        let State { bodies, asleep, wounds, anatomies, .. } = state;
        let flags = asleep.chunks_mut(GRAIN).zip(self.is_done.chunks_mut(GRAIN));
        let runs = bodies.runs_mut(GRAIN).zip(flags).zip(&mut self.bled);
        workers.for_each(runs, |((bodies, (asleep, is_done)), bled)| {
            for ((body, asleep), is_done) in bodies.zip(asleep).zip(is_done) {
                if let Some(body) = body.filter(|_| !*asleep)
                    && let plan = &anatomies.get(body.anatomy).plan
                    && let Some(sleeps) = try_step(body, plan, wounds, tick_s, bled)
                {
                    (*asleep, *is_done) = (sleeps, true);
                }
            }
        });
        (0..count as u32).filter(|at| self.is_done(*at)).for_each(|at| bodies.checksum.mark(at));
        for (at, lost_ml, bleed_rate) in self.bled.iter_mut().flat_map(|run| run.drain(..)) {
            let wound = &mut wounds[at];
            (wound.lost_ml, wound.bleed_rate) = (lost_ml, bleed_rate);
        }
    }
}

/// Returns whether the body now sleeps, or `None`, having changed nothing, if its step is not a quiet one.
fn try_step(
    body: &mut Body,
    plan: &Plan,
    wounds: &Arena<Wound>,
    tick_s: f64,
    bled: &mut Vec<Bled>,
) -> Option<bool> {
    let (figures, summary) = (plan.physiology()?, body.summary?);
    // A brain that is in another body is stepped with that one, which could wake this in mid-tick.
    let has_own_brain = body.brains.len() == usize::from(summary.brain_connected);
    let is_plain = !(summary.has_conditions || summary.has_doses || summary.has_freed_doses);
    let is_able = body.death.is_none() && !(body.down || body.suspended || body.faulted);
    if !(has_own_brain && is_plain && is_able && body.root.is_some()) || summary.parts_changing {
        return None;
    }
    let (blood, physiology) = (body.blood, body.physiology);
    let outcome = step(body, (plan, figures), &summary, wounds, tick_s, bled);
    match outcome {
        Some(_) => body.history.acquitted_at = None,
        None => (body.blood, body.physiology) = (blood, physiology),
    }
    outcome
}

/// [`pressure::step`], which gives up wherever that would change more than the blood, the
/// physiology and the flow from open wounds.
fn step(
    body: &mut Body,
    kind @ (plan, figures): (&Plan, &Physiology),
    summary: &PartSummary,
    wounds: &Arena<Wound>,
    tick_s: f64,
    bled: &mut Vec<Bled>,
) -> Option<bool> {
    let Some(seconds) = rounds::step_length(&mut body.physiology, tick_s) else {
        return Some(false);
    };
    let (blood, before, could_bleed) = (body.blood, body.physiology, pressure::can_bleed(body));
    let factors = &Factors::NONE;
    let flow = pressure::circulate(body, kind, summary, factors, seconds);
    let is_finite =
        (blood.volume_ml + before.pressure + before.oxygen_tension + before.pang).is_finite();
    (flow.is_plenty && is_finite).then_some(())?;
    pressure::breathe(body, kind, flow.lungs, summary.demand_mmol_per_s, seconds);

    let (mut own, mut next) = (ArrayVec::<Bled, MOST_WOUNDS>::new(), summary.first_open);
    while let Some(at) = next {
        let mut wound = Some(wounds[at]).filter(|wound| wound.cavity.is_none())?;
        let times = [seconds, seconds * factors.clotting];
        (!bleeding::bleed_from(body, &mut wound, plan, figures, times)).then_some(())?;
        own.try_push((at, wound.lost_ml, wound.bleed_rate)).ok()?;
        next = wound.next_open;
    }
    bleeding::regrow(body, blood.lost_ml, plan, figures, seconds);

    let faculties = faculties::due(body, plan, summary, factors.stupor);
    let has_rounds = summary.parts_wait || summary.needs_healing;
    let is_quiet = faculties.iter().all(|(faculty, has)| body.history.has(*faculty) == *has)
        && could_bleed == pressure::can_bleed(body)
        && !(has_rounds && rounds::count(&mut body.physiology, tick_s).is_some());
    is_quiet.then(|| {
        bled.extend(own);
        pressure::settle(body, figures, summary, &Stepped { blood, before, has_rounds, seconds })
    })
}
