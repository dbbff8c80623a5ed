//! The state as a whole: copied for a rollback, written to a file, and read back checked.

pub(crate) mod retune;
mod shared;
mod stored;

use woundline_core::{
    Result,
    codec::ensure,
    digest::Digest,
    format::{
        SectionReader, SectionWriter, Storable, hash_extras, hashed_pool, stored_list, v1, v2,
    },
    math::Vec2,
};

pub(crate) use shared::{
    Counters, Shared, check_missiles, check_shard, replace_missiles, replace_shards,
};

use crate::{
    events::Hit,
    missiles::{Missiles, Projectile},
    settings::{BULLET_G, BULLET_MM},
    shapes::Grid,
    state::{Config, State, Targets},
    terrain::{MaterialId, TileRect},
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
    state.missiles.copy_from(&other.missiles);
    targets.relay.incoming.clone_from(&other_targets.relay.incoming);
    targets.shapes.all.copy_from(&other_targets.shapes.all);
    targets.shapes.mark_replaced();
    targets.hits.clone_from(&other_targets.hits);
    Ok(state.terrain.copy_from(&other.terrain))
}

/// One field of each entry of a list, with the entry's index.
fn column<'a, T, F: 'a>(all: &'a [T], field: fn(&T) -> &F) -> impl Iterator<Item = (u32, &'a F)> {
    (0..).zip(all.iter().map(field))
}

/// Each shape's slot and material.
pub(crate) fn shape_materials(
    targets: &Targets,
) -> impl Iterator<Item = (u32, &Option<MaterialId>)> {
    targets.shapes.all.iter().map(|(slot, shape)| (slot, &shape.material))
}

/// A hash of the state that a replica does not share.
pub(crate) fn hash_targets(state: &State, targets: &Targets) -> u64 {
    let (hits, projectiles) = (&targets.hits, &state.missiles.projectiles);
    let mut digest =
        Digest::default().value(&hashed_pool(&targets.shapes.all)).value(&stored_list(hits));
    digest = hash_extras(digest, v2::HIT_DISTANCES, column(hits, |hit| &hit.distance));
    digest = hash_extras(digest, v2::HIT_BULLETS, column(hits, |hit| &hit.bullet));
    digest = hash_extras(digest, v2::HITS_THROUGH, column(hits, |hit| &hit.through));
    digest = hash_extras(digest, v2::SHAPE_MATERIALS, shape_materials(targets));
    hash_extras(digest, v2::PROJECTILE_PASTS, projectiles.pasts()).finish()
}

pub(crate) fn write<'a>(
    shared: &Shared,
    targets: &Targets,
    shape_materials: impl Iterator<Item = (u32, &'a Option<MaterialId>)>,
    out: &mut SectionWriter,
) {
    out.value(v2::COUNTERS, &shared.counters.to_stored());
    out.value(v2::TERRAIN, &v1::Terrain { size: shared.size, runs: shared.runs.to_stored() });
    out.list(v2::SHARDS, &shared.shards);
    out.pool(v2::SHAPES, &targets.shapes.all);
    out.extras(v2::SHAPE_MATERIALS, shape_materials);
    out.list(v2::HITS, &targets.hits);
    out.extras(v2::HIT_DISTANCES, column(&targets.hits, |hit| &hit.distance));
    out.extras(v2::HIT_BULLETS, column(&targets.hits, |hit| &hit.bullet));
    out.extras(v2::HITS_THROUGH, column(&targets.hits, |hit| &hit.through));

    let Missiles { projectiles, thrown, air_velocity, refused } = &shared.missiles;
    out.list(v2::PROJECTILES, &Vec::from_iter(projectiles.iter()));
    out.extras(v2::PROJECTILE_PASTS, projectiles.pasts());
    out.list(v2::THROWN, thrown);
    if *air_velocity != Vec2::ZERO {
        out.value(v2::AIR_VELOCITY, &air_velocity.to_array());
    }
    if *refused > 0 {
        out.value(v2::REFUSED_PROJECTILES, refused);
    }
}

fn read_missiles(input: &mut SectionReader<'_>) -> Result<Missiles> {
    let mut projectiles: Vec<Projectile> = input.list(v2::PROJECTILES, u32::MAX)?;
    input.extras(v2::PROJECTILE_PASTS, |index, past| {
        projectiles.get_mut(index as usize).map(|each| each.past = past)
    })?;
    Ok(Missiles {
        projectiles: projectiles.into(),
        thrown: input.list(v2::THROWN, u32::MAX)?,
        air_velocity: input.value(v2::AIR_VELOCITY)?.unwrap_or_default().into(),
        refused: input.value(v2::REFUSED_PROJECTILES)?.unwrap_or_default(),
    })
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
        missiles: read_missiles(input)?,
    })
}

pub(crate) fn read_targets(
    config: &Config,
    targets: &mut Targets,
    input: &mut SectionReader<'_>,
) -> Result<()> {
    input.pool(v2::SHAPES, &mut targets.shapes.all)?;
    input.extras(v2::SHAPE_MATERIALS, |slot, material: Option<MaterialId>| {
        let is_known = material.is_none_or(|id| id.index() < config.settings.materials.len());
        targets.shapes.all.get_mut(slot).filter(|_| is_known).map(|shape| shape.material = material)
    })?;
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
    input.extras(v2::HIT_BULLETS, |index, bullet| {
        targets.hits.get_mut(index as usize).map(|hit| hit.bullet = bullet)
    })?;
    input.extras(v2::HITS_THROUGH, |index, through| {
        targets.hits.get_mut(index as usize).map(|hit| hit.through = through)
    })?;
    let in_range = |hit: &Hit| {
        [hit.damage, hit.distance.unwrap_or(0.0)].iter().all(|each| (0.0..=1e12).contains(each))
            && (0.0..=1.0).contains(&hit.heat)
            && hit.bullet.map(|hit| hit.bullet).is_none_or(|bullet| {
                BULLET_G.contains(&bullet.mass_g)
                    && BULLET_MM.contains(&bullet.calibre_mm)
                    && (0.0..=100.0).contains(&bullet.tumbles_after_m.unwrap_or(0.0))
            })
    };
    ensure(targets.hits.iter().all(in_range), "a pending hit is out of range")
}
