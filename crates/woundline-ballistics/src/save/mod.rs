//! The state as a whole: copied for a rollback, written to a file, and read back checked.

pub(crate) mod retune;
mod shared;
mod stored;

use woundline_core::{
    Result,
    codec::ensure,
    digest::Digest,
    format::{
        SectionReader, SectionWriter, Storable, hash_extras, hashed_pool, is_neutral, stored_list,
        v1, v2,
    },
    math::{Vec2, Vec3},
    point::Point,
};

pub(crate) use shared::{
    Counters, Shared, check_missiles, check_shard, replace_missiles, replace_shards,
};

use crate::{
    events::{Event, Hit},
    level::{Level, MeshStore},
    missiles::{Missiles, Projectile, Thrown},
    settings::{BULLET_G, BULLET_MM},
    shapes::{Grid, History},
    shards::Shard,
    state::{Config, Output, State, Targets},
    systems::level::{self, Replacement},
    terrain::MaterialId,
};

/// Returns the event for the tiles or the level, if they differed.
pub(crate) fn copy(
    config: &mut Config,
    (state, targets, output): (&mut State, &mut Targets, &mut Output),
    (other, other_targets): (&State, &Targets),
) -> Result<Option<Event>> {
    let grid = |state: &State| state.level.as_ref().map(|level| level.voxels.grid());
    let mut replaced = None;
    if grid(state) != grid(other) {
        let empty =
            grid(other).map(|grid| Level::new(grid, 1.0, other.terrain.materials())).transpose()?;
        let new = empty.map_or(Replacement::Map(other.terrain.size()), |level| {
            Replacement::Level(level.into())
        });
        level::replace(config, (state, targets, output), new)?;
        replaced = output.events.pop();
    } else if state.terrain.size() != other.terrain.size() {
        targets.grid = Grid::new(other.terrain.dimensions(), &config.tuning)?;
    }
    (state.tick, state.next_burst) = (other.tick, other.next_burst);
    (state.temperature, state.cooling) = (other.temperature, other.cooling);
    state.pool.copy_from(&other.pool)?;
    state.missiles.copy_from(&other.missiles);
    targets.relay.incoming.clone_from(&other_targets.relay.incoming);
    targets.shapes.all.copy_from(&other_targets.shapes.all);
    targets.shapes.volumes.clone_from(&other_targets.shapes.volumes);
    targets.history.copy_from(&other_targets.history);
    targets.deflected.clone_from(&other_targets.deflected);
    targets.shapes.mark_replaced();
    targets.hits.clone_from(&other_targets.hits);
    let changed = match state.level.as_mut().zip(other.level.as_ref()) {
        Some((own, theirs)) => match own.copy_from(theirs) {
            (true, _) => Some(Event::LevelChanged(None)),
            (false, voxels) => voxels.map(|voxels| Event::LevelChanged(Some(voxels))),
        },
        None => state.terrain.copy_from(&other.terrain).map(Event::TerrainChanged),
    };
    Ok(replaced.or(changed))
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

fn projectile_lags(missiles: &Missiles) -> impl Iterator<Item = (u32, &Option<f32>)> {
    missiles.projectiles.pasts().map(|(index, past)| (index, &past.lag))
}

fn hit_lags(hits: &[Hit]) -> impl Iterator<Item = (u32, &Option<f32>)> {
    (0..).zip(hits).filter_map(|(index, hit)| Some((index, &hit.bullet.as_ref()?.lag)))
}

/// A hash of the state that a replica does not share.
pub(crate) fn hash_targets(state: &State, targets: &Targets) -> u64 {
    let digest = Digest::default().value(&hashed_pool(&targets.shapes.all));
    targets.history.add_to(hash_hits(digest, state, targets, true)).finish()
}

/// A checksum of what [`hash_targets`] covers. Of the history it takes only the length, since each
/// of its ticks was checked when that was the present.
pub(crate) fn checksum_targets(state: &State, targets: &mut Targets) -> u64 {
    let Targets { shapes, hits, history, .. } = targets;
    let mut table = std::mem::take(&mut shapes.all.checksum);
    let sum = table.update(shapes.all.end(), |sum, slot| {
        let material = shapes.all.get(slot).and_then(|shape| shape.material);
        let volume = shapes.volumes.get(slot as usize).unwrap_or(&None);
        shapes.all.add_slot_to(sum, slot).extra(&material).extra(volume)
    });
    shapes.all.checksum = table;
    let sums = (sum, shapes.all.checksum_of_free_slots());
    let digest = Digest::default().value(&(sums, history.seconds, history.lag));
    if hits.is_empty() && state.missiles.projectiles.is_empty() {
        return digest.finish();
    }
    hash_hits(digest, state, targets, false).finish()
}

/// Adds the pending hits, what projectiles know of shapes, and if asked the shapes' own sections.
fn hash_hits(mut digest: Digest, state: &State, targets: &Targets, with_shapes: bool) -> Digest {
    let hits = &targets.hits;
    digest = digest.value(&stored_list(hits));
    digest = hash_extras(digest, v2::HIT_DISTANCES, column(hits, |hit| &hit.distance));
    digest = hash_extras(digest, v2::HIT_BULLETS, column(hits, |hit| &hit.bullet));
    digest = hash_extras(digest, v2::HITS_THROUGH, column(hits, |hit| &hit.through));
    if with_shapes {
        digest = hash_extras(digest, v2::SHAPE_MATERIALS, shape_materials(targets));
    }
    digest = hash_extras(digest, v2::HIT_DEPTHS, column(hits, |hit| &hit.depth));
    if with_shapes {
        digest = hash_extras(digest, v2::VOLUMES, (0..).zip(&targets.shapes.volumes));
    }
    digest = hash_extras(digest, v2::PROJECTILE_PASTS, state.missiles.projectiles.pasts());
    digest = hash_extras(digest, v2::PROJECTILE_LAGS, projectile_lags(&state.missiles));
    hash_extras(digest, v2::HIT_LAGS, hit_lags(hits))
}

/// Writes shards that are in order of id, each with whether it rests.
pub(crate) fn write_shards(
    shards: impl ExactSizeIterator<Item = (Shard, bool)> + Clone,
    out: &mut SectionWriter,
) {
    out.each(v2::SHARDS, shards.clone().map(|shard| shard.to_stored()));
    let depths = (0_u32..).zip(shards.map(|(shard, _)| [shard.position.z, shard.velocity.z]));
    out.list(v2::SHARD_DEPTHS, &Vec::from_iter(depths.filter(|(_, depth)| !is_neutral(depth))));
}

/// Writes all but the shards and the level.
pub(crate) fn write<'a>(
    shared: &Shared,
    targets: &Targets,
    shape_materials: impl Iterator<Item = (u32, &'a Option<MaterialId>)>,
    out: &mut SectionWriter,
) {
    out.value(v2::COUNTERS, &shared.counters.to_stored());
    out.value(v2::TERRAIN, &v1::Terrain { size: shared.size, runs: shared.runs.to_stored() });
    out.pool(v2::SHAPES, &targets.shapes.all);
    out.extras(v2::VOLUMES, (0..).zip(&targets.shapes.volumes));
    out.extras(v2::HIT_DEPTHS, column(&targets.hits, |hit| &hit.depth));
    out.extras(v2::SHAPE_MATERIALS, shape_materials);
    out.list(v2::HITS, &targets.hits);
    out.extras(v2::HIT_DISTANCES, column(&targets.hits, |hit| &hit.distance));
    out.extras(v2::HIT_BULLETS, column(&targets.hits, |hit| &hit.bullet));
    out.extras(v2::HITS_THROUGH, column(&targets.hits, |hit| &hit.through));

    out.extras(v2::HIT_LAGS, hit_lags(&targets.hits));
    out.extras(v2::PROJECTILE_LAGS, projectile_lags(&shared.missiles));
    targets.history.stored().iter().for_each(|history| out.lazy_value(v2::HISTORY, history));
    let Missiles { projectiles, thrown, air_velocity, refused } = &shared.missiles;
    out.list(v2::PROJECTILES, &Vec::from_iter(projectiles.iter()));
    out.extras(v2::PROJECTILE_PASTS, projectiles.pasts());
    out.list(v2::THROWN, thrown);
    out.extras(
        v2::PROJECTILE_DEPTHS,
        (0..).zip(&Vec::from_iter(projectiles.iter().map(|each| each.depth()))),
    );
    let depths = Vec::from_iter(thrown.iter().map(|each| [each.position.z, each.velocity.z]));
    out.extras(v2::THROWN_DEPTHS, (0..).zip(&depths));
    let aims = Vec::from_iter(
        thrown.iter().map(|each| each.explosion.aim.map(|aim| aim.vec3().to_array())),
    );
    out.extras(v2::THROWN_AIMS, (0..).zip(&aims));
    if air_velocity.truncate() != Vec2::ZERO {
        out.value(v2::AIR_VELOCITY, &air_velocity.to_stored());
    }
    if air_velocity.z != 0.0 {
        out.value(v2::AIR_DEPTH, &air_velocity.z);
    }
    if *refused > 0 {
        out.value(v2::REFUSED_PROJECTILES, refused);
    }
}

fn read_missiles(input: &mut SectionReader<'_>, is_3d: bool) -> Result<Missiles> {
    let mut projectiles: Vec<Projectile> = input.list(v2::PROJECTILES, u32::MAX)?;
    input.extras(v2::PROJECTILE_PASTS, |index, past| {
        projectiles.get_mut(index as usize).map(|each| each.past = past)
    })?;
    input.extras(v2::PROJECTILE_LAGS, |index, lag| {
        projectiles.get_mut(index as usize).map(|each| each.past.lag = lag)
    })?;
    input.extras(v2::PROJECTILE_DEPTHS, |index, depth| {
        projectiles.get_mut(index as usize).map(|each| each.set_depth(depth))
    })?;
    let mut thrown: Vec<Thrown> = input.list(v2::THROWN, u32::MAX)?;
    input.extras(v2::THROWN_DEPTHS, |index, depth: [f32; 2]| {
        thrown.get_mut(index as usize).map(|each| [each.position.z, each.velocity.z] = depth)
    })?;
    input.extras(v2::THROWN_AIMS, |index, aim: Option<[f32; 3]>| {
        thrown
            .get_mut(index as usize)
            .map(|each| each.explosion.aim = aim.map(|aim| Point::new(aim.into(), is_3d)))
    })?;
    let air: Vec3 = Storable::from_stored(input.value(v2::AIR_VELOCITY)?.unwrap_or_default())?;
    Ok(Missiles {
        projectiles: projectiles.into(),
        thrown,
        air_velocity: air.with_z(input.value(v2::AIR_DEPTH)?.unwrap_or_default()),
        refused: input.value(v2::REFUSED_PROJECTILES)?.unwrap_or_default(),
    })
}

/// `fresh` is the state of a new subsystem, which stands for each section that is missing.
pub(crate) fn read_shared(
    fresh: &State,
    input: &mut SectionReader<'_>,
    meshes: &MeshStore,
) -> Result<Shared> {
    let empty = v1::Terrain { size: fresh.terrain.size(), runs: None };
    let v1::Terrain { size, runs } = input.value(v2::TERRAIN)?.unwrap_or(empty);
    let level = Level::read(input, fresh.terrain.materials(), meshes)?;
    let mut shards: Vec<(Shard, bool)> = input.list(v2::SHARDS, fresh.pool.capacity())?;
    input.extras(v2::SHARD_DEPTHS, |index, depth: [f32; 2]| {
        shards
            .get_mut(index as usize)
            .map(|(shard, _)| [shard.position.z, shard.velocity.z] = depth)
    })?;
    Ok(Shared {
        counters: Option::from_stored(input.value(v2::COUNTERS)?)?.unwrap_or(Counters::of(fresh)),
        size,
        runs: Option::from_stored(runs)?,
        shards,
        missiles: read_missiles(input, level.is_some())?,
        level,
    })
}

pub(crate) fn read_targets(
    config: &Config,
    is_3d: bool,
    targets: &mut Targets,
    input: &mut SectionReader<'_>,
) -> Result<()> {
    input.pool(v2::SHAPES, &mut targets.shapes.all)?;
    input.extras(v2::SHAPE_MATERIALS, |slot, material: Option<MaterialId>| {
        let is_known = material.is_none_or(|id| id.index() < config.settings.materials.len());
        targets.shapes.all.get_mut(slot).filter(|_| is_known).map(|shape| shape.material = material)
    })?;
    input.extras(v2::VOLUMES, |slot, volume| {
        targets.shapes.all.get(slot).filter(|_| is_3d)?;
        targets.shapes.put_volume(slot, volume);
        Some(())
    })?;
    targets.shapes.mark_replaced();
    for (slot, shape) in targets.shapes.all.iter() {
        let is_valid = match targets.shapes.volumes.get(slot as usize).copied().flatten() {
            Some(volume) => volume.is_valid() && volume.is_shadowed_by(&shape.outline),
            None => !is_3d && shape.outline.is_valid(),
        };
        ensure(is_valid, "a hit shape is out of range")?;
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
    input.extras(v2::HIT_LAGS, |index, lag| {
        targets.hits.get_mut(index as usize)?.bullet.as_mut().map(|bullet| bullet.lag = lag)
    })?;
    if let Some(history) = input.value(v2::HISTORY)? {
        targets.history = History::from_stored(history, &config.tuning)?;
    }
    input.extras(v2::HITS_THROUGH, |index, through| {
        targets.hits.get_mut(index as usize).map(|hit| hit.through = through)
    })?;
    input.extras(v2::HIT_DEPTHS, |index, depth| {
        targets.hits.get_mut(index as usize).map(|hit| hit.depth = depth)
    })?;
    let in_range = |hit: &Hit| {
        hit.depth.is_some() == is_3d
            && [hit.damage, hit.distance.unwrap_or(0.0)]
                .iter()
                .all(|each| (0.0..=1e12).contains(each))
            && (0.0..=1.0).contains(&hit.heat)
            && hit.bullet.map(|hit| hit.bullet).is_none_or(|bullet| {
                BULLET_G.contains(&bullet.mass_g)
                    && BULLET_MM.contains(&bullet.calibre_mm)
                    && (0.0..=100.0).contains(&bullet.tumbles_after_m.unwrap_or(0.0))
            })
    };
    ensure(targets.hits.iter().all(in_range), "a pending hit is out of range")
}
