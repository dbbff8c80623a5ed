//! Carrying the state over to other settings, whose lists may count their entries differently.

use woundline_core::{Error, ErrorKind, Name, Result, format::SectionWriter};

use crate::{
    ballistics::Ballistics,
    settings::{Settings, Tuning},
    terrain::{Terrain, Tile},
};

/// The place of an entry in the new settings' list.
pub fn renumber<'a>(
    what: &str,
    name: &Name,
    mut names: impl Iterator<Item = &'a Name>,
) -> Result<u8> {
    let place = names.position(|each| each == name);
    place.map(|place| place as u8).ok_or_else(|| {
        Error::new(ErrorKind::NotApplicable, format!("the {what} `{name}` is still in use"))
    })
}

impl Ballistics {
    /// As [`write_state`](Self::write_state), for a half with `settings` to read.
    pub fn write_retuned(&self, settings: &Settings, out: &mut SectionWriter) -> Result<()> {
        settings.check()?;
        let place = |settings: &Settings| (settings.terrain.origin, settings.terrain.tile_size);
        if place(settings) != place(&self.config.settings) {
            let why = "`terrain.origin` and `terrain.tile_size` are fixed for a world's life";
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        let (terrain, mut runs) =
            (Terrain::new(settings, 1, 1)?, self.state.terrain.runs(self.state.terrain.whole()));
        for tile in runs.each_mut() {
            let (old, all) =
                (self.state.terrain.materials()[tile.material.index()], terrain.materials());
            let names = all.iter().map(|material| &material.name);
            let new = all[usize::from(renumber("material", &old.name, names)?)];
            // Shards would be left inside it, or resting on nothing.
            if new.kind.is_solid() != old.kind.is_solid() {
                let why =
                    format!("`{}` is on the map, so it must stay as solid as it is", old.name);
                return Err(Error::new(ErrorKind::NotApplicable, why));
            }
            *tile = Tile::new(new.id).damaged(tile.damage.min(new.health.map_or(0, |all| all - 1)));
        }

        // Only its names are read, so any rate will do.
        let (old, new, mut shards) =
            (&self.config.tuning, Tuning::new(settings, 1.0), self.shards_by_id());
        for data in shards.iter_mut().map(|(shard, _)| &mut shard.data) {
            let material = &old.shard_materials[usize::from(data.material)];
            data.material = renumber("shard material", material, new.shard_materials.iter())?;
            data.class = renumber("class", &old.class(data.class).name, settings.classes())?;
            // A shard outlives the name of what threw it.
            let weapon = &old.weapons[usize::from(data.weapon)];
            data.weapon = renumber("weapon", weapon, new.weapons.iter()).unwrap_or(0);
        }
        self.write_with(&runs, &shards, out);
        Ok(())
    }
}
