//! Hits on shapes: making them, and landing them through armour when the step finishes.

use woundline_core::{
    Name,
    math::{self, Vec2},
    source::{Source, SourceKind},
    through::Through,
};

use crate::{
    events::{Event, Hit},
    rules::{armour, damage},
    shapes::{Armour, ShapeId, Shapes},
    shards::{Pool, RandomStream, Shard, opacity},
    state::{Config, State, Targets},
    terrain::Frame,
};

/// A hit without damage, on the side of a shape that faces `from`.
pub(crate) fn blank(shapes: &Shapes, frame: Frame, slot: u32, from: Vec2, source: Source) -> Hit {
    let shape = &shapes.all[slot];
    let (_, point, normal) = shape.outline.nearest(from);
    Hit {
        shape: ShapeId(shapes.all.key(slot)),
        shape_tag: shape.properties.tag,
        source,
        point: frame.point_out(point),
        normal: normal.normalize_or((from - shape.outline.centre()).normalize_or(Vec2::Y)).into(),
        direction: (point - from).normalize_or_zero().into(),
        velocity: [0.0; 2],
        class: Name::default(),
        heat: 0.0,
        damage: 0.0,
        absorbed: 0.0,
        impulse: [0.0; 2],
        embeds: false,
        breaks_bone: false,
        dropped: false,
        distance: None,
        through: Through::default(),
        bullet: None,
    }
}

/// Queues the hit of a shard on the shape in `slot`, and lists the shard as spent.
pub(crate) fn by_shard(
    config: &Config,
    state: &State,
    targets: &mut Targets,
    shard: &Shard,
    slot: u32,
    kind: SourceKind,
) {
    let (tuning, frame, data) = (&config.tuning, state.terrain.frame, &shard.data);
    let (class, delicate) =
        (tuning.class(data.class), targets.shapes.all[slot].properties.delicate);
    let random = RandomStream::Hit.random(config.seed, data.id(), 0);
    let (rules, percent, speed) = (&tuning.hits, data.damage_percent, shard.velocity.length());
    let dealt = damage::of_shard(rules, &class.entry, percent, speed, kind, delicate, random);
    targets.hits.push(Hit {
        direction: shard.velocity.normalize_or_zero().into(),
        velocity: frame.vector_out(shard.velocity),
        class: class.name,
        heat: state.cooling.heat(data),
        damage: dealt.damage,
        impulse: frame.vector_out(math::snap2(shard.velocity * dealt.impulse_mass_kg)),
        embeds: dealt.embeds,
        breaks_bone: dealt.breaks_bone,
        ..blank(&targets.shapes, frame, slot, shard.position, data.source(kind, tuning))
    });
    targets.spent.push(data.id());
}

/// Cuts each foot that has moved onto debris. Debris that lands beside a still foot does nothing.
pub(crate) fn tread_on_debris(config: &Config, state: &mut State, targets: &mut Targets) {
    if !std::mem::take(&mut targets.shapes.any_stepped) {
        return;
    }
    for slot in 0..targets.shapes.all.end() {
        if targets.shapes.all.get(slot).is_some_and(|shape| shape.stepped) {
            targets.shapes.all[slot].stepped = false;
            if !state.pool.resting().is_empty() {
                tread(config, state, targets, slot);
            }
        }
    }
}

fn tread(config: &Config, state: &mut State, targets: &mut Targets, slot: u32) {
    let (tuning, terrain, now) = (&config.tuning, &state.terrain, state.now());
    let (foot, mask) = (targets.shapes.all[slot].outline, targets.shapes.all[slot].properties.mask);
    let area = foot.bounds().grown(tuning.hits.tread_reach + tuning.largest_radius + 1.0);
    let Some(area) = terrain.clip(math::floor2(area.low), math::floor2(area.high)) else { return };
    let cuts = |pool: &Pool, index: u32| {
        let (data, position) = (pool.data(index), pool.position(index));
        !data.is_stuck()
            && data.mask & mask != 0
            && foot.nearest(position).0 <= tuning.hits.tread_reach + data.diameter(tuning) / 2.0
            && !terrain.is_liquid(math::floor2(position))
            && opacity(&pool.get(index), now, tuning) == 1.0
    };
    let first = targets.hits.len();
    for chunk in terrain.chunks().under(area) {
        for index in state.pool.in_chunk(chunk).filter(|index| cuts(&state.pool, *index)) {
            by_shard(config, state, targets, &state.pool.get(index), slot, SourceKind::Debris);
        }
        state.pool.visit_chunk(chunk, |pool, index| {
            cuts(pool, index).then(|| pool.take_resting(index)).is_some()
        });
    }
    targets.hits[first..].sort_unstable_by_key(|hit| hit.source.shard);
}

/// Puts each pending hit through its shape's armour, and reports it. A body's armour is not on its
/// shapes, and takes its share later.
pub(crate) fn land(config: &Config, targets: &mut Targets, events: &mut Vec<Event>) {
    for mut hit in targets.hits.drain(..).filter(|hit| !hit.dropped) {
        let worn_out = absorb(config, &mut targets.shapes, &mut hit);
        events.push(Event::Hit(hit));
        events.extend(worn_out.map(|armour| Event::ArmourWornOut(hit.shape, armour)));
    }
}

/// Returns the armour if this hit wore it out.
fn absorb(config: &Config, shapes: &mut Shapes, hit: &mut Hit) -> Option<Armour> {
    let slot = shapes.all.resolve(hit.shape.0)?;
    let worn = &mut shapes.all[slot].armour;
    let piece = worn.as_mut()?;
    let kind = &config.settings.armour.0[&piece.kind];
    let shares = armour::absorb(kind, piece.durability, hit.damage, hit.source.kind);
    (hit.damage, hit.absorbed, piece.durability) =
        (shares.through, shares.absorbed, shares.durability);
    if let Some(shard) = hit.source.shard
        && !armour::is_pierced(kind, hit.damage, RandomStream::Armour.random(config.seed, shard, 0))
    {
        (hit.embeds, hit.breaks_bone) = (false, false);
    }
    worn.take_if(|piece| piece.durability == 0.0)
}
