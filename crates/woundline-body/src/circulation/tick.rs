//! One tick of every body and loose part. The lungs fill the blood, parts draw on it and the heart
//! beats, all in one pass. With separate timers, consumption could run just ahead of delivery.

use woundline_core::workers::Workers;

use super::{
    parallel::ParallelStep,
    pressure, pulse,
    tissue::{OxygenOffer, Pending, TissueStep},
};
use crate::{
    anatomy::CirculationModel,
    fault,
    injury::{
        effect::{EffectCode, Effects},
        incapacity, loss,
    },
    settings::Settings,
    state::State,
    values::{BodyEvent, DeathCause, Event},
};

/// `ticks` is 1, except in a forecast, which takes several as one.
pub(crate) fn step(
    state: &mut State,
    events: &mut Vec<Event>,
    settings: &Settings,
    code: &EffectCode,
    pending: &mut Pending,
    (parallel, workers): (&mut ParallelStep, &Workers),
    ticks: u64,
) {
    state.tick += ticks;
    let (effects, seconds) = (Effects { settings, code }, ticks as f64 / settings.metabolic_rate());
    let mut tissue = TissueStep { effects, pending, seconds };
    parallel.run(state, workers, seconds);
    for body in 0..state.bodies.end() {
        if !state.asleep[body as usize]
            && !parallel.is_done(body)
            && state.bodies.get(body).is_some_and(|body| !body.suspended)
        {
            step_body(state, events, &mut tissue, settings, body);
            tissue.seconds = seconds;
        }
    }
    for loose in 0..state.loose.end() {
        if let Some(root) = state.loose.get(loose).map(|loose| loose.root) {
            tissue.step_tree(state, events, root, OxygenOffer::CUT_OFF);
        }
    }
    pending.harms.iter().for_each(|harm| harm.apply(state, events));
    // Parts are removed only now, since one that came loose earlier would be stepped twice.
    for loss in pending.losses.drain(..) {
        let theirs = pending
            .harms
            .iter()
            .filter(|harm| harm.part == loss.part && loss.cause == DeathCause::Trauma);
        let source = theirs.filter_map(|harm| harm.named_source(state)).next_back();
        loss.apply(state, events, source);
    }
    pending.harms.clear();
    for body in pending.dying.drain(..) {
        let cause = incapacity::failure(state, body).unwrap_or(DeathCause::BloodLoss);
        loss::end_life(state, events, body, cause);
    }
    if settings.bodies.loose_life_s > 0.0 {
        let ticks = settings.bodies.loose_life_s * settings.metabolic_rate();
        loss::expire_loose_parts(state, events, ticks as u64);
    }
}

fn step_body(
    state: &mut State,
    events: &mut Vec<Event>,
    tissue: &mut TissueStep<'_>,
    settings: &Settings,
    body: u32,
) {
    let root = state.bodies[body].root;
    let fault = fault::isolate(|| match (&state.plan(body).model, root) {
        (CirculationModel::Pressure(_), _) => pressure::step(state, events, tissue, settings, body),
        (&CirculationModel::Pulse(circulation), Some(root)) => {
            pulse::step(state, events, tissue, &circulation, body, root)
        }
        (CirculationModel::Pulse(_), None) => Ok(()),
    })
    .err();
    state.bodies[body].history.acquitted_at = None;
    let was_faulted = std::mem::replace(&mut state.bodies[body].faulted, fault.is_some());
    if let Some((message, root)) = fault.filter(|_| !was_faulted).zip(root) {
        events.push(state.event(BodyEvent::Fault { part: state.part_ref(root), message }));
    }
}
