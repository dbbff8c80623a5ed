//! Applying the outcomes of flight, one by one, once every shard has moved.

use woundline_core::{
    math::{self, Vec3},
    source::SourceKind,
};

use super::{
    editor::{Editor, is_supported},
    fragments, hits,
    launch::{launch, turned},
};
use crate::{
    events::{Cue, CueKind},
    flight::space::pierce,
    level::skin_at,
    rules::impact,
    shards::{ContactCue, Normal, OFFSET_STEPS, Outcome, RandomStream, Shard, ShardData, Support},
    state::{Config, Output, State, Targets},
    terrain::safe_direction,
};

/// Of the fragments that lodge or bounce, one in so many is shown. A thousand puffs would hide each other.
const FRAGMENTS_PER_CUE: u64 = 8;

/// `count` is how many outcomes flight wrote into the pool.
pub(crate) fn apply(
    config: &Config,
    state: &mut State,
    targets: &mut Targets,
    output: &mut Output,
    count: u32,
) {
    state.pool.queue_outcomes(count);
    let mut has_broken = false;
    while let Some(packed) = state.pool.next_outcome() {
        let outcome = packed.unpack();
        if output.cues.enabled
            && let Some(cue) = cue(state, &state.pool.get(packed.index), outcome)
        {
            output.cues.push(cue);
        }
        if matches!(outcome, Outcome::FliesOn(..) | Outcome::Rebounds(..)) {
            continue;
        }
        let shard = state.pool.take_flying(packed.index);
        match outcome {
            Outcome::Hit(slot) => match shard.data.fragment(&config.tuning) {
                Some(size) => fragments::hit(config, state, targets, &shard, size, slot),
                None => hits::by_shard(config, state, targets, &shard, slot, SourceKind::Shard),
            },
            Outcome::Vanish
            | Outcome::Splinter(_)
            | Outcome::FliesOn(..)
            | Outcome::Rebounds(..) => {}
            Outcome::Settle => come_to_rest(config, state, shard, None, has_broken),
            Outcome::Stick(normal) => come_to_rest(config, state, shard, Some(normal), has_broken),
            Outcome::Break(normal) => {
                has_broken = true;
                break_through(config, state, output, shard, normal.vector());
            }
            Outcome::Shatter(normal) if config.owns_shards => {
                shatter(config, state, &shard, normal.vector())
            }
            // The server sends the pieces.
            Outcome::Shatter(_) => {}
        }
    }
}

fn cue(state: &State, shard: &Shard, outcome: Outcome) -> Option<Cue> {
    let strike = CueKind::Strike(state.cooling.heat(&shard.data));
    let of_contact = |cue: ContactCue| [CueKind::Ricochet, strike, CueKind::Quench][cue as usize];
    let (kind, normal, offset) = match outcome {
        Outcome::Hit(_) | Outcome::Vanish | Outcome::Settle => return None,
        _ if shard.data.is_fragment()
            && !(shard.data.id >> 10).is_multiple_of(FRAGMENTS_PER_CUE) =>
        {
            return None;
        }
        Outcome::Stick(normal) | Outcome::Splinter(normal) => (strike, normal, Vec3::ZERO),
        Outcome::Break(normal) => (CueKind::Break, normal, Vec3::ZERO),
        Outcome::Shatter(normal) => (CueKind::Shatter, normal, Vec3::ZERO),
        Outcome::FliesOn(cue, side, offset) => (of_contact(cue), side.into(), offset.extend(0.0)),
        Outcome::Rebounds(cue, normal) => (of_contact(cue), normal, Vec3::ZERO),
    };
    let (scenery, normal) = (state.scenery(), normal.vector());
    let [position, velocity] =
        [shard.position, shard.velocity].map(|each| scenery.frame().direction_out(each).vec3());
    // One step out from the face, since the rounded offset could end inside the tile.
    let point = position + offset + normal / OFFSET_STEPS;
    let material = match scenery.level {
        Some(_) => scenery
            .first_solid([point, position - normal * (8.0 * skin_at(point))])
            .map(|surface| surface.material),
        None => state
            .terrain
            .material((scenery.cell_of(point) - normal.as_ivec3()).truncate())
            .map(|material| material.id),
    };
    Some(Cue { kind, point, normal, direction: velocity.normalize_or_zero(), material })
}

/// `stuck_in` is the normal of the surface, unless it lies on a floor. `has_broken` says whether
/// an earlier outcome of this tick may have broken that.
#[inline]
fn come_to_rest(
    config: &Config,
    state: &mut State,
    mut shard: Shard,
    stuck_in: Option<Normal>,
    has_broken: bool,
) {
    let mut data = shard.data;
    data.set_support(
        stuck_in.map_or(Support::Below, |normal| Support::of_normal(normal.vector())),
        stuck_in.is_some(),
    );
    if has_broken && !is_supported(state.scenery(), shard.position, &data) {
        state.pool.launch(&shard, &config.tuning);
        return;
    }
    if state.level.is_none() {
        shard.position.z = 0.0;
    }
    let seconds = state.now().wrapping_sub(shard.since) as f32 * config.tuning.tick_s;
    data.rotation = (data.turns_after(seconds) * 256.0) as u8;
    state.pool.rest(&Shard {
        position: shard.position,
        velocity: Vec3::ZERO,
        since: state.now(),
        data,
    });
}

fn break_through(
    config: &Config,
    state: &mut State,
    output: &mut Output,
    mut shard: Shard,
    normal: Vec3,
) {
    let (tuning, scenery) = (&config.tuning, state.scenery());
    let source = shard.data.source(SourceKind::Shard, tuning);
    let (cell, is_fragment) =
        (scenery.cell_of(shard.position) - normal.as_ivec3(), shard.data.is_fragment());
    // An outcome has no room for the surface, which is the first one on its way.
    let ahead =
        shard.position + shard.velocity * tuning.tick_s + shard.velocity.normalize_or_zero() * 0.1;
    let surface = (scenery.level.is_some() || is_fragment)
        .then(|| scenery.first_solid([shard.position, ahead]));
    let surface = surface
        .map(|surface| surface.filter(|it| (it.point - shard.position).dot(normal).abs() < 0.02));
    let mut goes_on = true;
    match surface {
        // An earlier one has broken it.
        Some(None) => {}
        Some(Some(surface)) if is_fragment => {
            goes_on = pierce(scenery, (&config.settings, tuning), &mut shard, &surface)
        }
        _ => {
            if let Some(surface) = surface.flatten().filter(|surface| surface.cell().is_none()) {
                let beyond = scenery.beyond(
                    shard.position,
                    &surface,
                    shard.velocity.normalize_or_zero(),
                    tuning.sheet_m,
                );
                let point =
                    beyond.filter(|beyond| beyond.layers.is_empty()).map(|beyond| beyond.point);
                (goes_on, shard.position) = (point.is_some(), point.unwrap_or(shard.position));
            }
            shard.data.count_break();
            shard.velocity = math::snap3(shard.velocity * tuning.impacts.break_keeps);
        }
    }
    if goes_on {
        state.pool.launch(&shard, tuning);
    }
    let mut editor = Editor::new(config, state, output);
    match surface {
        Some(Some(surface)) if goes_on => editor.damage_surface(&surface, u32::MAX, source),
        Some(_) => {}
        None => editor.damage_one(cell, u32::MAX, source),
    }
}

fn shatter(config: &Config, state: &mut State, parent: &Shard, normal: Vec3) {
    let (tuning, id, normal) = (&config.tuning, parent.data.id(), normal.normalize_or_zero());
    let (rules, whole) = (&tuning.impacts, tuning.class(parent.data.class));
    let class = whole.shatters_into;
    let mut random = RandomStream::Shatter.random(config.seed, id, 0);
    let (pieces, keeps) =
        impact::shatter(rules, whole.entry.mass_kg, tuning.class(class).entry.mass_kg, &mut random);
    let mirrored = parent.velocity.reflect(normal) * keeps;
    for piece in 1..=pieces {
        let turn = random.between([-rules.shatter_spread, rules.shatter_spread]).to_radians();
        let velocity =
            safe_direction(turned(mirrored, turn, state.level.is_some(), &mut random), normal);
        let data = ShardData { id: id.piece(piece).to_bits(), class, ..parent.data };
        launch(config, state, data, parent.position, velocity);
    }
}
