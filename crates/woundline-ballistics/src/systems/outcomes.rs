//! Applying the outcomes of flight, one by one, once every shard has moved.

use woundline_core::{
    math::{self, Vec2},
    source::SourceKind,
};

use super::{hits, launch::launch, tiles::TileEditor};
use crate::{
    events::{Cue, CueKind},
    rules::impact,
    shards::{ContactCue, OFFSET_STEPS, Outcome, RandomStream, Shard, ShardData},
    state::{Config, Output, State, Targets},
    terrain::{Side, safe_direction},
};

/// `count` is how many outcomes flight wrote into the pool.
pub(crate) fn apply(
    config: &Config,
    state: &mut State,
    targets: &mut Targets,
    output: &mut Output,
    count: u32,
) {
    state.pool.queue_outcomes(count);
    while let Some(packed) = state.pool.next_outcome() {
        let outcome = packed.unpack();
        if output.cues.enabled
            && let Some(cue) = cue(state, &state.pool.get(packed.index), outcome)
        {
            output.cues.push(cue);
        }
        if matches!(outcome, Outcome::FliesOn(..)) {
            continue;
        }
        let shard = state.pool.take_flying(packed.index);
        match outcome {
            Outcome::Hit(slot) => {
                hits::by_shard(config, state, targets, &shard, slot, SourceKind::Shard)
            }
            Outcome::Vanish | Outcome::Splinter(_) | Outcome::FliesOn(..) => {}
            Outcome::Settle => come_to_rest(config, state, shard, Side::Below, false),
            Outcome::Stick(side) => come_to_rest(config, state, shard, side, true),
            Outcome::Break(side) => break_through(config, state, output, shard, side),
            Outcome::Shatter(side) if config.owns_shards => shatter(config, state, &shard, side),
            // The server sends the pieces.
            Outcome::Shatter(_) => {}
        }
    }
}

fn cue(state: &State, shard: &Shard, outcome: Outcome) -> Option<Cue> {
    let strike = CueKind::Strike(state.cooling.heat(&shard.data));
    let (kind, side, offset) = match outcome {
        Outcome::Hit(_) | Outcome::Vanish | Outcome::Settle => return None,
        Outcome::Stick(side) | Outcome::Splinter(side) => (strike, side, Vec2::ZERO),
        Outcome::Break(side) => (CueKind::Break, side, Vec2::ZERO),
        Outcome::Shatter(side) => (CueKind::Shatter, side, Vec2::ZERO),
        Outcome::FliesOn(ContactCue::Ricochet, side, offset) => (CueKind::Ricochet, side, offset),
        Outcome::FliesOn(ContactCue::Bounce, side, offset) => (strike, side, offset),
        Outcome::FliesOn(ContactCue::Quench, side, offset) => (CueKind::Quench, side, offset),
    };
    let (normal, direction) = (side.normal(), shard.velocity.normalize_or_zero());
    // One step out from the face, since the rounded offset could end inside the tile.
    let point = shard.position + offset + normal / OFFSET_STEPS;
    let material = state.terrain.material(math::floor2(point) + side.offset());
    Some(Cue { kind, point, normal, direction, material: material.map(|material| material.id) })
}

fn come_to_rest(config: &Config, state: &mut State, mut shard: Shard, side: Side, stuck: bool) {
    // An earlier outcome of this tick may have broken the tile.
    if !state.terrain.is_solid(math::floor2(shard.position) + side.offset()) {
        state.pool.launch(&shard, &config.tuning);
        return;
    }
    let seconds = state.now().wrapping_sub(shard.since) as f32 * config.tuning.tick_s;
    shard.data.rotation = (shard.data.turns_after(seconds) * 256.0) as u8;
    shard.data.set_support(side, stuck);
    state.pool.rest(&Shard { velocity: Vec2::ZERO, since: state.now(), ..shard });
}

fn break_through(
    config: &Config,
    state: &mut State,
    output: &mut Output,
    mut shard: Shard,
    side: Side,
) {
    shard.data.count_break();
    shard.velocity = math::snap2(shard.velocity * config.tuning.impacts.break_keeps);
    state.pool.launch(&shard, &config.tuning);
    let tile = math::floor2(shard.position) + side.offset();
    let source = shard.data.source(SourceKind::Shard, &config.tuning);
    TileEditor::new(config, state, output).damage_one(tile, u32::MAX, source);
}

fn shatter(config: &Config, state: &mut State, parent: &Shard, side: Side) {
    let (tuning, id) = (&config.tuning, parent.data.id());
    let (rules, whole) = (&tuning.impacts, tuning.class(parent.data.class));
    let class = whole.shatters_into;
    let mut random = RandomStream::Shatter.random(config.seed, id, 0);
    let (pieces, keeps) =
        impact::shatter(rules, whole.entry.mass_kg, tuning.class(class).entry.mass_kg, &mut random);
    let mirrored = parent.velocity.reflect(side.normal()) * keeps;
    for piece in 1..=pieces {
        let turn = random.between([-rules.shatter_spread, rules.shatter_spread]).to_radians();
        let velocity = safe_direction(math::direction(turn).rotate(mirrored), side.normal());
        let data = ShardData { id: id.piece(piece).to_bits(), class, ..parent.data };
        launch(config, state, data, parent.position, velocity);
    }
}
