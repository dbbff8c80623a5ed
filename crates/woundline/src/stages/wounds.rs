//! The second stage: each hit on a part's shape becomes a blow along a line through the body.

use std::{collections::BTreeSet, iter::zip};

use woundline_ballistics::{Ballistics, Event as Raised, Hit};
use woundline_body::{BlowKind, Bodies, BodyEvent, PartRef, WoundKind, internal::Trace};
use woundline_core::{Result, math, workers::Workers};

use crate::{
    event::{Event, EventKind},
    rig::{Rigs, blows::AimedBlow, lines::Posed, loose, tile_size},
};

/// Fewer hits than this take less time to trace than to hand to a thread.
const GRAIN: usize = 32;

/// The events whose hits are traced ahead at once. Their traces then still fit in the cache.
const BATCH: usize = 256;

const IN_RANGE: &str = "the part exists, and the hit is within range";

/// The stage, with what it borrows.
pub(super) struct Wounds<'a> {
    pub(super) bodies: &'a mut Bodies,
    pub(super) rigs: &'a mut Rigs,
    pub(super) ballistics: Option<&'a Ballistics>,
    pub(super) tick: u64,
    pub(super) events: &'a mut Vec<Event>,
}

/// What a thread has traced for one event. `aimed` is `None` if that was no hit on a part.
#[derive(Default)]
pub(super) struct Traced {
    aimed: Option<AimedBlow>,
    trace: Trace,
}

impl Wounds<'_> {
    /// Adds each of `raised` to `events`, and follows each hit with the body events that it causes.
    /// `parts` has the part of each.
    pub(super) fn apply(
        &mut self,
        raised: &[Raised],
        parts: &[Option<PartRef>],
        workers: &Workers,
        traced: &mut Vec<Traced>,
    ) {
        // An input or a metabolic tick has raised these.
        self.take_body_events();
        for (raised, parts) in zip(raised.chunks(BATCH), parts.chunks(BATCH)) {
            if !workers.is_parallel() || parts.iter().flatten().count() < 2 * GRAIN {
                zip(raised, parts).for_each(|(event, part)| self.land(event, part, None));
                continue;
            }
            traced.resize_with(BATCH, Traced::default);
            self.trace_ahead(raised, parts, traced, workers);
            // A trace holds until its body loses a part or a piece of armour.
            let mut changed = BTreeSet::new();
            for ((event, part), Traced { aimed, trace }) in zip(raised, parts).zip(&*traced) {
                let is_current = part.is_some_and(|part| !changed.contains(&part.body));
                let first = self.events.len();
                self.land(event, part, aimed.as_ref().zip(is_current.then_some(trace)));
                changed.extend(self.events[first..].iter().filter_map(loss).map(|part| part.body));
            }
        }
    }

    /// Tracing changes nothing, so threads can share it. Dealing must keep the order of the hits.
    fn trace_ahead(
        &self,
        raised: &[Raised],
        parts: &[Option<PartRef>],
        traced: &mut [Traced],
        workers: &Workers,
    ) {
        let (bodies, rigs, ballistics) = (&*self.bodies, &*self.rigs, self.ballistics);
        let jobs = zip(raised.chunks(GRAIN), parts.chunks(GRAIN)).zip(traced.chunks_mut(GRAIN));
        workers.for_each(jobs, |((raised, parts), traced)| {
            for ((event, part), Traced { aimed, trace }) in zip(raised, parts).zip(traced) {
                *aimed = match (event, part) {
                    (Raised::Hit(hit), Some(part)) if bodies.has_part(part.id) => {
                        *trace = Trace::default();
                        Some(follow(bodies, rigs, ballistics, hit, part, trace))
                    }
                    _ => None,
                };
            }
        });
    }

    #[inline]
    fn land(
        &mut self,
        event: &Raised,
        part: &Option<PartRef>,
        traced: Option<(&AimedBlow, &Trace)>,
    ) {
        let Self { bodies, rigs, ballistics, tick, events } = self;
        let Some(kind) = EventKind::of(event, part) else { return };
        if let EventKind::Hit { hit, part: Some(part) } =
            &mut events.push_mut(Event { tick: *tick, kind }).kind
            && bodies.has_part(part.id)
        {
            let (aimed, mut trace);
            let traced = match traced {
                Some(traced) => traced,
                None => {
                    trace = Trace::default();
                    aimed = follow(bodies, rigs, *ballistics, hit, part, &mut trace);
                    (&aimed, &trace)
                }
            };
            deal(bodies, rigs, tile_size(*ballistics), traced, hit, part).expect(IN_RANGE);
            self.take_body_events();
        }
    }

    fn take_body_events(&mut self) {
        let (first, tick) = (self.events.len(), self.tick);
        let raised = self.bodies.drain_events();
        self.events.extend(raised.map(|event| Event { tick, kind: EventKind::Body(event.kind) }));
        for Event { kind, .. } in &mut self.events[first..] {
            if let EventKind::Body(BodyEvent::ArmourLost { part, armour, fate, .. }) = *kind
                && let Some(shape) = self.rigs.placement(part.id).shape
            {
                *kind = EventKind::ArmourLost { shape, part: Some(part), armour, fate };
            }
        }
    }
}

/// The part that an event says has left its body, or has lost its armour.
fn loss(event: &Event) -> Option<&PartRef> {
    use BodyEvent::{ArmourLost, Destroyed, Severed};
    match &event.kind {
        EventKind::Body(
            Severed { part, .. } | Destroyed { part, .. } | ArmourLost { part, .. },
        ) => Some(part),
        EventKind::ArmourLost { part, .. } => part.as_ref(),
        _ => None,
    }
}

/// Aims a hit, and fills a new `trace` with what it meets.
fn follow(
    bodies: &Bodies,
    rigs: &Rigs,
    ballistics: Option<&Ballistics>,
    hit: &Hit,
    part: &PartRef,
    trace: &mut Trace,
) -> AimedBlow {
    let moment = ballistics.and_then(|it| it.moment(hit.bullet?.lag));
    let posed = Posed::new(rigs, ballistics).at(moment, part.id);
    let mut aimed = AimedBlow::new(bodies, posed, hit, part.id);
    aimed.blow = aimed.blow.checked().expect(IN_RANGE);
    bodies.follow(aimed.part, &aimed.blow, &aimed.aim, aimed.key, &posed, trace).expect(IN_RANGE);
    aimed
}

/// Deals a hit, and corrects its report by what the track found.
fn deal(
    bodies: &mut Bodies,
    rigs: &mut Rigs,
    tile_size: f32,
    (aimed, trace): (&AimedBlow, &Trace),
    hit: &mut Hit,
    part: &mut PartRef,
) -> Result<()> {
    let (&AimedBlow { part: met, ref blow, key, direction, .. }, track) = (aimed, &trace.track);
    if met != part.id
        && let Some((met, shape)) = bodies.part_ref(met).zip(rigs.placement(met).shape)
    {
        (*part, hit.shape) = (met, shape);
    }
    bodies.deal(blow, trace, key);

    let push = loose::push_of(direction, hit.damage, tile_size);
    rigs.throw_severed(bodies, push);
    if !part.attached && blow.kind() == BlowKind::Blast && bodies.has_part(part.id) {
        rigs.throw(bodies.root_of(part.id)?, push);
    }
    hit.absorbed = if track.stopped_by.is_some() && track.energy_j == 0.0 {
        hit.damage
    } else {
        math::min(track.absorbed, hit.damage)
    };
    hit.damage -= hit.absorbed;
    let opened = |wanted| {
        bodies.events().iter().any(
            |event| matches!(event.kind, BodyEvent::WoundOpened { kind, .. } if kind == wanted),
        )
    };
    if track.length_m > 0.0 || hit.absorbed > 0.0 {
        hit.embeds = opened(WoundKind::Embedded);
        hit.breaks_bone = opened(WoundKind::Fracture);
    }
    Ok(())
}
