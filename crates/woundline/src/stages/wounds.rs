//! The second stage: each hit on a part's shape becomes a blow along a line through the body.

use woundline_ballistics::{Ballistics, Hit};
use woundline_body::{BlowKind, Bodies, BodyEvent, PartRef, WoundKind};
use woundline_core::{Result, math};

use crate::{
    event::{Event, EventKind},
    rig::{Rigs, blows::AimedBlow, lines::Posed, loose},
};

/// Moves each of `hits` to `events`, and follows each hit with the body events that it causes.
pub(super) fn apply(
    hits: impl Iterator<Item = Event>,
    bodies: &mut Bodies,
    rigs: &mut Rigs,
    (tick, ballistics): (u64, Option<&Ballistics>),
    events: &mut Vec<Event>,
) {
    // An input or a metabolic tick has raised these.
    take_body_events(bodies, rigs, tick, events);
    for event in hits {
        if let EventKind::Hit { hit, part: Some(part) } = &mut events.push_mut(event).kind
            && bodies.has_part(part.id)
        {
            land(bodies, rigs, ballistics, hit, part)
                .expect("the part exists, and the hit is within range");
            take_body_events(bodies, rigs, tick, events);
        }
    }
}

/// Deals a hit, and corrects its report by what the track found.
fn land(
    bodies: &mut Bodies,
    rigs: &mut Rigs,
    ballistics: Option<&Ballistics>,
    hit: &mut Hit,
    part: &mut PartRef,
) -> Result<()> {
    let moment = ballistics.and_then(|it| it.moment(hit.bullet?.lag));
    let posed = Posed::new(rigs, ballistics).at(moment, part.id);
    let AimedBlow { part: met, blow, aim, key, direction } =
        AimedBlow::new(bodies, posed, hit, part.id);
    if met != part.id
        && let Some((met, shape)) = bodies.part_ref(met).zip(rigs.placement(met).shape)
    {
        (*part, hit.shape) = (met, shape);
    }
    let track = bodies.strike_posed(part.id, &blow, &aim, key, &posed)?;

    let push = loose::push_of(direction, hit.damage, posed.tile_size);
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

fn take_body_events(bodies: &mut Bodies, rigs: &Rigs, tick: u64, events: &mut Vec<Event>) {
    let first = events.len();
    events.extend(
        bodies.drain_events().map(|event| Event { tick, kind: EventKind::Body(event.kind) }),
    );
    for Event { kind, .. } in &mut events[first..] {
        if let EventKind::Body(BodyEvent::ArmourLost { part, armour, fate, .. }) = *kind
            && let Some(shape) = rigs.placement(part.id).shape
        {
            *kind = EventKind::ArmourLost { shape, part: Some(part), armour, fate };
        }
    }
}
