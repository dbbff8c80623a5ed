//! Replacing the map or the level, and the inputs that change a 3D level.

use woundline_core::{Error, ErrorKind, Result, codec::corrupt};

use super::editor::Editor;
use crate::{
    events::Event,
    input::{Applied, LevelInput},
    level::{BrickRuns, Level, cells_between, including},
    shapes::Grid,
    state::{Config, EVENT_CAPACITY_3D, Output, State, Targets},
    terrain::Terrain,
};

/// What takes the place of the old map or level.
pub(crate) enum Replacement {
    /// Air, of this width and height.
    Map([u32; 2]),
    Level(Box<Level>),
}

/// Removes all that flies, and drops the pending hits. Hit shapes must be gone if the dimension changes.
pub(crate) fn replace(
    config: &mut Config,
    (state, targets, output): (&mut State, &mut Targets, &mut Output),
    replacement: Replacement,
) -> Result<()> {
    let ([width, height], level) = match replacement {
        Replacement::Map(size) => (size, None),
        Replacement::Level(level) => ([1, 1], Some(level)),
    };
    let is_3d = level.is_some();
    let mut terrain = Terrain::new(&config.given, width, height)?;
    if is_3d {
        terrain.frame = crate::terrain::Frame::METRES;
        state.pool.reserve_depth(true)?;
        output.events.reserve(EVENT_CAPACITY_3D);
    }
    if is_3d != state.level.is_some() {
        output.tracers = Output::room_for_tracers(config, is_3d)?;
        config.set_3d(is_3d);
        targets.shapes.set_depth(is_3d.then_some(config.tuning.largest_radius))?;
        state.missiles.air_velocity.z = 0.0;
        targets.hits.clear();
    }
    targets.grid = Grid::new(terrain.dimensions(), &config.tuning)?;
    targets.shapes.mark_grid_replaced();
    targets.hits.iter_mut().for_each(|hit| hit.dropped = true);
    output.events.push(if is_3d {
        Event::LevelChanged(None)
    } else {
        Event::TerrainChanged(terrain.whole())
    });
    (state.terrain, state.level) = (terrain, level);
    state.clear_shards();
    state.missiles.clear();
    targets.deflected.clear();
    Ok(())
}

/// Refuses to take a world that has bodies or hit shapes from 2D to 3D, or back.
pub(crate) fn check_can_become(
    state: &State,
    targets: &Targets,
    is_3d: bool,
    has_bodies: bool,
) -> Result<()> {
    if is_3d != state.level.is_some() && (has_bodies || targets.shapes.all.count() > 0) {
        let [old, new] = if is_3d { [2, 3] } else { [3, 2] };
        let why = format!(
            "a world with {old}D bodies or shapes cannot become {new}D; remove them, or give the map first"
        );
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    Ok(())
}

fn level_mut(state: &mut State) -> Result<&mut Level> {
    state.level()?;
    Ok(state.level.as_deref_mut().expect("it was just checked"))
}

pub(crate) fn apply(
    config: &mut Config,
    (state, targets, output): (&mut State, &mut Targets, &mut Output),
    input: &LevelInput<'_>,
) -> Result<Applied> {
    match input {
        LevelInput::New(grid) => {
            check_can_become(state, targets, true, false)?;
            let level = Level::new(*grid, config.given.voxel_m(), state.terrain.materials())?;
            replace(config, (state, targets, output), Replacement::Level(level.into()))?;
        }
        LevelInput::Fill(area, tile) => {
            let level = level_mut(state)?;
            level.voxels.check_box(*area)?;
            tile.check(&level.materials)?;
            if area.count() > 0 && level.voxels.fill(area.corners(), *tile) {
                Editor::new(config, state, output).finish_write(area.corners(), true);
            }
        }
        LevelInput::Write(area, tiles) => {
            let level = level_mut(state)?;
            level.voxels.check_box(*area)?;
            if area.count() != tiles.len() as u64 {
                let [x, y, z] = area.size;
                let why = format!(
                    "a box of {x} x {y} x {z} takes {} voxels, not {}",
                    area.count(),
                    tiles.len()
                );
                return Err(Error::new(ErrorKind::OutOfRange, why));
            }
            tiles.iter().try_for_each(|tile| tile.check(&level.materials))?;
            let written = cells_between(area.corners()).zip(tiles.iter());
            let changed = written.filter(|(cell, tile)| level.voxels.set(*cell, **tile));
            if let Some(changed) = changed.fold(None, |all, (cell, _)| Some(including(all, cell))) {
                Editor::new(config, state, output).finish_write(changed, true);
            }
        }
        LevelInput::AddMesh(mesh) => {
            let mesh =
                mesh.mesh.as_ref().ok_or_else(|| corrupt("a mesh of the level is missing"))?;
            let Level { pieces, materials, .. } = level_mut(state)?;
            let id = pieces.add(mesh, materials)?;
            state.pool.forget_open_boxes();
            output.events.push(Event::LevelChanged(None));
            return Ok(Applied::Mesh(id));
        }
        LevelInput::RemoveMesh(mesh) => {
            let bounds = level_mut(state)?.pieces.remove(*mesh)?;
            state.pool.forget_open_boxes();
            output.events.push(Event::LevelChanged(None));
            Editor::new(config, state, output).update_resting(bounds);
        }
        LevelInput::SetPlaces(places) => level_mut(state)?.set_places(places)?,
    }
    Ok(Applied::Done)
}

/// Sets bricks of voxels as a server has them.
pub(crate) fn write_bricks(
    config: &Config,
    state: &mut State,
    output: &mut Output,
    bricks: &[BrickRuns],
) -> Result<()> {
    let (level, mut changed) = (level_mut(state)?, None);
    for brick in bricks {
        if level.overwrite(brick)? {
            let [first, last] = level.voxels.brick_corners(brick.index);
            changed =
                Some(including(Some(including(changed, first)), last.min(level.voxels.size - 1)));
        }
    }
    changed
        .into_iter()
        .for_each(|changed| Editor::new(config, state, output).finish_write(changed, true));
    Ok(())
}
