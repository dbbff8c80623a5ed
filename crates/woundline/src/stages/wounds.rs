//! The second stage: each hit on a part's shape becomes a blow along a line through the body.

use woundline_ballistics::Hit;
use woundline_body::{
    Blow, BlowKind, Bodies, BodyEvent, PartRef, ShardId, SourceKind, WoundKind,
    internal::RIG_METRES_PER_TILE,
};
use woundline_core::{
    Result,
    math::{self, Vec2},
};

use crate::{
    event::{Event, EventKind},
    rig::{
        Rigs,
        lines::{FlatLine, Posed},
        loose,
    },
};

/// How far a shard goes into flesh for each point of its damage. By their mass and speed the
/// shard classes would not break skin, so they are given in points.
const SHARD_DEPTH_M: f32 = 0.01;

/// Moves each of `hits` to `events`, and follows each hit with the body events that it causes.
pub(super) fn apply(
    hits: impl Iterator<Item = Event>,
    bodies: &mut Bodies,
    rigs: &mut Rigs,
    (tick, tile_size): (u64, f32),
    events: &mut Vec<Event>,
) {
    // An input or a metabolic tick has raised these.
    take_body_events(bodies, rigs, tick, events);
    for event in hits {
        if let EventKind::Hit { hit, part: Some(part) } = &mut events.push_mut(event).kind
            && bodies.has_part(part.id)
        {
            land(bodies, rigs, tile_size, hit, part)
                .expect("the part exists, and the hit is within range");
            take_body_events(bodies, rigs, tick, events);
        }
    }
}

/// Deals a hit, and corrects its report by what the track found.
fn land(
    bodies: &mut Bodies,
    rigs: &mut Rigs,
    tile_size: f32,
    hit: &mut Hit,
    part: &mut PartRef,
) -> Result<()> {
    // A bullet has no shard id, so it borrows the first of its shot. Only chips would use that id,
    // and a bullet that wounds throws none.
    let missile = hit.source.shard.or(hit.source.burst.map(|shot| ShardId::new(shot, 0)));
    let (key, blow) = (Some(missile.map_or(0, ShardId::to_bits)), blow_of(hit, tile_size));
    // Debris has no direction, nor has a blast from inside the shape.
    let unit = |vector: [f32; 2]| math::snap2(Vec2::from(vector)).try_normalize();
    let direction =
        unit(hit.direction).or(unit(hit.normal).map(|normal| -normal)).unwrap_or(Vec2::Y);
    let line = FlatLine {
        point: hit.point.into(),
        direction,
        is_aimed: blow.kind() != BlowKind::Fragment,
    };

    let (posed, mut random) = (Posed { rigs, tile_size }, bodies.line_draws(key));
    if matches!(blow.kind(), BlowKind::Bullet | BlowKind::Fragment) {
        let met = posed.part_at_depth(bodies, part.id, line, &mut random);
        if met != part.id
            && let Some((met, shape)) = bodies.part_ref(met).zip(rigs.placement(met).shape)
        {
            (*part, hit.shape) = (met, shape);
        }
    }
    let aim = posed.aim(part.id, line, &mut random);
    let track = bodies.strike_posed(part.id, &blow, &aim, key, &posed)?;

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

fn blow_of(hit: &Hit, tile_size: f32) -> Blow {
    let points = math::min(hit.damage, 1e6);
    let blow = match hit.source.kind {
        SourceKind::Bullet => Blow::plain_bullet(points),
        SourceKind::Debris => Blow::new(BlowKind::Debris, points, 0.0),
        SourceKind::Blast => {
            let blast = Blow::new(BlowKind::Blast, points, 0.0);
            let metres = |distance: f32| math::min(distance / tile_size * RIG_METRES_PER_TILE, 1e6);
            hit.distance.map_or(blast, |distance| blast.distance_m(metres(distance)))
        }
        _ => Blow::new(BlowKind::Fragment, points, points * SHARD_DEPTH_M)
            .width_mm(math::min(2.0 + points / 2.0, 50.0)),
    };
    blow.heat(hit.heat).of_shard(hit.embeds, hit.breaks_bone).source(hit.source)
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
