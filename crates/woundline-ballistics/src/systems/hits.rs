//! Hits on shapes: making them, and landing them through armour when the step finishes.

use woundline_core::{
    Name,
    math::{self, Vec3},
    point,
    source::{Source, SourceKind},
    through::Through,
};

use crate::{
    events::{Event, Hit},
    rules::{armour, damage},
    settings::MaterialKind,
    shapes::{Armour, Form, ShapeId, Shapes},
    shards::{RandomStream, Shard, opacity},
    state::{Config, State, Targets},
    terrain::Frame,
};

/// A hit without damage, on the side of a shape that faces `from`.
pub(crate) fn blank(shapes: &Shapes, frame: Frame, slot: u32, from: Vec3, source: Source) -> Hit {
    blank_on(shapes, frame, (slot, shapes.form(slot)), from, source)
}

/// As [`blank`], for a shape that has or had this form.
#[inline]
pub(crate) fn blank_on(
    shapes: &Shapes,
    frame: Frame,
    (slot, form): (u32, Form<'_>),
    from: Vec3,
    source: Source,
) -> Hit {
    let shape = &shapes.all[slot];
    let (_, point, normal) = form.nearest(from);
    let outward = || frame.direction_out(from - form.centre()).vec3().normalize_or(Vec3::Y);
    let normal = normal.try_normalize().unwrap_or_else(outward);
    let [normal, direction, zero] = [normal, (point - from).normalize_or_zero(), Vec3::ZERO]
        .map(|each| frame.direction_out(each));
    let ([point, normal, direction, velocity, impulse], depth) =
        point::split([frame.place_out(point), normal, direction, zero, zero]);
    Hit {
        shape: ShapeId(shapes.all.key(slot)),
        shape_tag: shape.properties.tag,
        source,
        point,
        normal,
        direction,
        velocity,
        impulse,
        depth,
        class: Name::default(),
        heat: 0.0,
        damage: 0.0,
        absorbed: 0.0,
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
    let blank = blank(&targets.shapes, frame, slot, shard.position, data.source(kind, tuning));
    let hit = targets.hits.push_mut(Hit {
        class: class.name,
        heat: state.cooling.heat(data),
        damage: dealt.damage,
        embeds: dealt.embeds,
        breaks_bone: dealt.breaks_bone,
        ..blank.with_motion(
            frame.direction_out(shard.velocity.normalize_or_zero()),
            frame.offset_out(shard.velocity),
        )
    });
    hit.set_impulse(frame.offset_out(math::snap3(shard.velocity * dealt.impulse_mass_kg)));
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
    let (tuning, now, mask) =
        (&config.tuning, state.now(), targets.shapes.all[slot].properties.mask);
    let ([low, high], reach) =
        (targets.shapes.form(slot).bounds(), tuning.hits.tread_reach + tuning.largest_radius);
    let cuts = |state: &State, shapes: &Shapes, index: u32| {
        let (data, position) = (state.pool.data(index), state.pool.position(index));
        data.mask & mask != 0
            && shapes.form(slot).nearest(position).0
                <= tuning.hits.tread_reach + data.diameter(tuning) / 2.0
            && state.scenery().medium(position) != MaterialKind::Liquid
            && opacity(&state.pool.get(index), now, tuning) == 1.0
    };
    let (first, first_spent, area) =
        (targets.hits.len(), targets.spent.len(), [low - reach, high + reach]);
    state.pool.chunks().for_each_near(&state.terrain, area, |chunk| {
        for index in state.pool.underfoot_in(chunk) {
            if cuts(state, &targets.shapes, index) {
                by_shard(config, state, targets, &state.pool.get(index), slot, SourceKind::Debris);
            }
        }
    });
    let (State { terrain, pool, .. }, spent) = (state, &targets.spent[first_spent..]);
    if !spent.is_empty() {
        pool.chunks().for_each_near(terrain, area, |chunk| {
            pool.visit_chunk(chunk, |pool, index| {
                spent.contains(&pool.data(index).id()).then(|| pool.take_resting(index)).is_some()
            })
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
