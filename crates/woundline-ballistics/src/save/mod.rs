//! The state as a whole: copied for a rollback, written to a file, and read back checked.

pub(crate) mod retune;
mod shared;
mod stored;

use woundline_core::{
    Result,
    codec::ensure,
    format::{SectionReader, SectionWriter, Storable, v1, v2},
};

pub(crate) use shared::{Counters, Shared, check_shard, replace_shards};

use crate::{
    events::Hit,
    shapes::Grid,
    state::{Config, State, Targets},
    terrain::TileRect,
};

/// Returns where the tiles differed.
pub(crate) fn copy(
    config: &Config,
    (state, targets): (&mut State, &mut Targets),
    (other, other_targets): (&State, &Targets),
) -> Result<Option<TileRect>> {
    if state.terrain.size() != other.terrain.size() {
        targets.grid = Grid::new(other.terrain.dimensions(), &config.tuning)?;
    }
    (state.tick, state.next_burst) = (other.tick, other.next_burst);
    (state.temperature, state.cooling) = (other.temperature, other.cooling);
    state.pool.copy_from(&other.pool);
    targets.shapes.all.copy_from(&other_targets.shapes.all);
    targets.shapes.mark_replaced();
    targets.hits.clone_from(&other_targets.hits);
    Ok(state.terrain.copy_from(&other.terrain))
}

pub(crate) fn write(shared: &Shared, targets: &Targets, out: &mut SectionWriter) {
    out.value(v2::COUNTERS, &shared.counters.to_stored());
    out.value(v2::TERRAIN, &v1::Terrain { size: shared.size, runs: shared.runs.to_stored() });
    out.list(v2::SHARDS, &shared.shards);
    out.pool(v2::SHAPES, &targets.shapes.all);
    out.list(v2::HITS, &targets.hits);
    out.extras(v2::HIT_DISTANCES, distances(targets));
}

pub(crate) fn distances(targets: &Targets) -> impl Iterator<Item = (u32, &Option<f32>)> {
    (0..).zip(targets.hits.iter().map(|hit| &hit.distance))
}

/// `fresh` is the state of a new subsystem, which stands for each section that is missing.
pub(crate) fn read_shared(fresh: &State, input: &mut SectionReader<'_>) -> Result<Shared> {
    let empty = v1::Terrain { size: fresh.terrain.size(), runs: None };
    let v1::Terrain { size, runs } = input.value(v2::TERRAIN)?.unwrap_or(empty);
    Ok(Shared {
        counters: Option::from_stored(input.value(v2::COUNTERS)?)?.unwrap_or(Counters::of(fresh)),
        size,
        runs: Option::from_stored(runs)?,
        shards: input.list(v2::SHARDS, fresh.pool.capacity())?,
    })
}

pub(crate) fn read_targets(
    config: &Config,
    targets: &mut Targets,
    input: &mut SectionReader<'_>,
) -> Result<()> {
    input.pool(v2::SHAPES, &mut targets.shapes.all)?;
    targets.shapes.mark_replaced();
    for (_, shape) in targets.shapes.all.iter() {
        ensure(shape.outline.is_valid(), "a hit shape is out of range")?;
        let kinds = &config.settings.armour;
        shape.armour.map(|worn| kinds.piece(worn.kind, Some(worn.durability))).transpose()?;
    }
    targets.hits.append(&mut input.list(v2::HITS, u32::MAX)?);
    input.extras(v2::HIT_DISTANCES, |index, distance| {
        targets.hits.get_mut(index as usize).map(|hit| hit.distance = distance)
    })?;
    let in_range = |hit: &Hit| {
        [hit.damage, hit.distance.unwrap_or(0.0)].iter().all(|each| (0.0..=1e12).contains(each))
            && (0.0..=1.0).contains(&hit.heat)
    };
    ensure(targets.hits.iter().all(in_range), "a pending hit is out of range")
}
