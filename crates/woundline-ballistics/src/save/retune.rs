//! Carrying the state over to other settings, whose lists may number their entries differently.

use woundline_core::{Error, ErrorKind, Name, Result};

use super::Shared;
use crate::{
    input::Charge,
    settings::{Round, Settings, Tuning},
    state::{Config, State, Targets},
    terrain::{MaterialId, Terrain, Tile, TileRuns},
};

/// The index of an entry in the new settings' list.
pub fn renumber<'a>(
    what: &str,
    name: &Name,
    mut names: impl Iterator<Item = &'a Name>,
) -> Result<u8> {
    names.position(|each| each == name).map(|index| index as u8).ok_or_else(|| in_use(what, name))
}

fn in_use(what: &str, name: &Name) -> Error {
    Error::new(ErrorKind::NotApplicable, format!("the {what} `{name}` is still in use"))
}

/// A tile or voxel of the terrain `from`, with the materials of `to`.
pub(crate) fn renumber_tile(tile: Tile, from: &Terrain, to: &Terrain) -> Result<Tile> {
    let (old, all) = (from.materials()[tile.material.index()], to.materials());
    let names = all.iter().map(|material| &material.name);
    let new = all[usize::from(renumber("material", &old.name, names)?)];
    // Shards would be left inside it, or resting on nothing.
    if new.kind.is_solid() != old.kind.is_solid() {
        let why = format!("`{}` is on the map, so it must stay as solid as it is", old.name);
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    Ok(Tile::new(new.id).damaged(tile.damage.min(new.health.map_or(0, |all| all - 1))))
}

/// The state, with its materials, classes and weapons numbered as `settings` numbers them.
pub(crate) fn renumbered(config: &Config, state: &State, settings: &Settings) -> Result<Shared> {
    settings.check()?;
    let grid = |settings: &Settings| (settings.terrain.origin, settings.terrain.tile_size);
    if grid(settings) != grid(&config.given) {
        let why = "`terrain.origin` and `terrain.tile_size` are fixed for a world's life";
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    let (mut shared, terrain) = (Shared::of(state, true), Terrain::new(settings, 1, 1)?);
    for tile in shared.runs.iter_mut().flat_map(TileRuns::each_mut) {
        *tile = renumber_tile(*tile, &state.terrain, &terrain)?;
    }
    if state.level.is_some() && settings.metres_per_tile() != config.given.metres_per_tile() {
        let why = "`terrain.metres_per_tile` is fixed while a world is 3D";
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }

    // Only the names in the new tuning are read, so any tick rate will do.
    let (old, new) = (&config.tuning, Tuning::new(settings, 1.0));
    for data in shared.shards.iter_mut().map(|(shard, _)| &mut shard.data) {
        let material = &old.shard_materials[usize::from(data.material)];
        data.material = renumber("shard material", material, new.shard_materials.iter())?;
        data.class = renumber("class", &old.class(data.class).name, settings.classes())?;
        if data.is_fragment() {
            let name = &state.terrain.materials()[data.came_through().index()].name;
            data.set_came_through(terrain.material_id(name).unwrap_or_default());
        }
        // A weapon may be removed while its shards remain. They then have no weapon's name.
        let weapon = &old.weapons[usize::from(data.weapon)];
        data.weapon = renumber("weapon", weapon, new.weapons.iter()).unwrap_or(0);
    }
    let mut projectiles = Vec::from_iter(shared.missiles.projectiles.iter());
    for projectile in &mut projectiles {
        // A weapon may be removed while its cartridge remains.
        let Round { name, cartridge, .. } = old.rounds[usize::from(projectile.round)];
        let find = |name: Name| {
            new.rounds.iter().position(|each| (each.name, each.cartridge) == (name, cartridge))
        };
        let index =
            find(name).or(find(cartridge)).ok_or_else(|| in_use("cartridge", &cartridge))?;
        projectile.round = index as u16;
    }
    shared.missiles.projectiles.replace(projectiles);
    for thrown in &shared.missiles.thrown {
        if let Charge::Named(name) = &thrown.explosion.charge {
            renumber("explosive", name, settings.explosives())?;
        }
    }
    Ok(shared)
}

/// Each shape's slot, and its material as `settings` numbers it.
pub(crate) fn shape_materials(
    state: &State,
    targets: &Targets,
    settings: &Settings,
) -> Result<Vec<(u32, Option<MaterialId>)>> {
    let (old, new) = (state.terrain.materials(), Terrain::new(settings, 1, 1)?);
    let renumbered = |id: MaterialId| {
        let name = &old[id.index()].name;
        new.material_id(name).map_err(|_| in_use("material", name))
    };
    let each = targets.shapes.all.iter();
    each.map(|(slot, shape)| Ok((slot, shape.material.map(renumbered).transpose()?))).collect()
}
