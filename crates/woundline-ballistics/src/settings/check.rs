//! The range of every setting, and the names that settings use of each other.

use std::{collections::BTreeMap, iter, ops::RangeInclusive};

use woundline_core::{
    Error, ErrorKind, Name, Result,
    check::{MAX_COORDINATE, Table},
    math,
    source::MAX_SHATTERINGS,
};

use super::{ClassEntry, ExplosiveEntry, MaterialKind, Mix, PhysicalEntry, Settings};

/// The most shards in a world, or in one burst.
pub const MAX_SHARDS: u32 = 4_000_000;
/// The most tiles along either side of a map.
pub const MAX_MAP_SIDE: u32 = 8192;
/// The most ricochets, or broken tiles, that a shard can count. It has four bits for each.
pub(crate) const MAX_CONTACT_COUNT: u8 = 15;
pub(crate) const MAX_RANGE: f32 = 128.0;
pub(crate) const MAX_TILE_DAMAGE: f32 = 1e6;
pub(crate) const TEMPERATURES: RangeInclusive<f32> = -273.15..=10_000.0;
const MAX_MISSILE_MPS: f32 = 20_000.0;
/// The longest flight or fuse.
pub const MAX_FLIGHT_S: f32 = 600.0;
pub(crate) const BULLET_G: RangeInclusive<f32> = 0.001..=1e6;
pub(crate) const BULLET_MM: RangeInclusive<f32> = 0.1..=1000.0;
/// The side of a voxel.
pub(crate) const VOXEL_M: RangeInclusive<f32> = 0.05..=100.0;
pub(crate) const SPREAD: RangeInclusive<f32> = 0.0..=80.0;

const DENSITY: RangeInclusive<f32> = 0.0..=1e5;
const SHARE: RangeInclusive<f32> = 0.0..=1.0;
const SPEED: RangeInclusive<f32> = 0.0..=1e5;
const SECONDS: RangeInclusive<f32> = 0.0..=86_400.0;
const DAMAGE: RangeInclusive<f32> = 0.0..=1e6;

impl Settings {
    pub(crate) fn check(&self) -> Result<()> {
        self.check_terrain()?;
        self.check_flight()?;
        self.check_impacts()?;
        self.check_classes()?;
        self.check_explosions()?;
        self.check_shots()?;
        self.check_missiles()?;
        self.check_cartridges()?;
        self.check_hits()
    }

    fn check_shots(&self) -> Result<()> {
        let (table, shots) = (Table::new("shots"), &self.shots);
        table.within("range", shots.range, 0.0..=1e5)?;
        table.within("full_range", shots.full_range, 0.0..=1e5)?;
        table.within("wound_damage", shots.wound_damage, 0.0..=1000.0)?;
        table.within("chip_above", shots.chip_above, 1.0..=1e9)?;
        table.within("max_chips", shots.max_chips, 0..=1000)?;
        table.within("chip_speed", shots.chip_speed, SPEED)?;
        table.within("chip_damage", shots.chip_damage, 0.0..=2.5)?;
        check_name(
            &table,
            "chip_material",
            "shard material",
            shots.chip_material,
            &self.shard_materials,
        )?;
        self.check_mix(&table, "chip_mix", &shots.chip_mix)?;

        // A shard's `weapon` is one byte: 126 guns, 128 explosives, `custom` and none.
        check_count("weapons", &self.weapons, 126)
    }

    fn check_missiles(&self) -> Result<()> {
        let (table, cover) = (Table::new("cover"), &self.cover);
        table.within("solid_density", cover.solid_density, DENSITY)?;
        table.within("liquid_density", cover.liquid_density, DENSITY)?;
        table.within("ricochet_keeps", cover.ricochet_keeps, SHARE)?;
        table.within("max_ricochets", cover.max_ricochets, 0..=MAX_CONTACT_COUNT)?;
        table.within("blast_halved_by", cover.blast_halved_by, 0.0..=1e9)?;

        let (table, projectiles) = (Table::new("projectiles"), &self.projectiles);
        table.within("capacity", projectiles.capacity, 0..=MAX_SHARDS)?;
        table.within("gravity_mps2", projectiles.gravity_mps2, 0.0..=1000.0)?;
        table.within("air_density", projectiles.air_density, 0.0..=2000.0)?;
        let slowest_sound = if projectiles.air_density > 0.0 { 1.0 } else { 0.0 };
        table.within("sound_mps", projectiles.sound_mps, slowest_sound..=1e5)?;
        table.within("max_speed_mps", projectiles.max_speed_mps, 0.0..=MAX_MISSILE_MPS)?;
        table.within("max_flight_s", projectiles.max_flight_s, 0.0..=MAX_FLIGHT_S)?;
        table.within("spent_below_mps", projectiles.spent_below_mps, 0.0..=MAX_MISSILE_MPS)?;
        table.within("tile_damage_per_j", projectiles.tile_damage_per_j, 0.0..=1e6)?;

        let (table, thrown) = (Table::new("thrown"), &self.thrown);
        table.within("capacity", thrown.capacity, 0..=1_000_000)?;
        table.within("fuse_s", thrown.fuse_s, 0.0..=MAX_FLIGHT_S)?;
        table.within("max_speed_mps", thrown.max_speed_mps, 0.0..=1000.0)?;
        table.within("restitution", thrown.restitution, SHARE)?;
        table.within("friction", thrown.friction, 0.0..=100.0)?;
        table.within("rolling_friction", thrown.rolling_friction, 0.0..=100.0)?;
        table.within("water_drag", thrown.water_drag, 0.0..=100.0)
    }

    fn check_cartridges(&self) -> Result<()> {
        check_count("cartridges", &self.cartridges, 4096)?;
        for (name, cartridge) in &self.cartridges {
            let table = Table::new("cartridges").child(name);
            table.within("mass_g", cartridge.mass_g, BULLET_G)?;
            table.within("calibre_mm", cartridge.calibre_mm, BULLET_MM)?;
            let fastest = self.projectiles.max_speed_mps;
            table.within("muzzle_mps", cartridge.muzzle_mps, 0.1..=fastest)?;
            table.within("ballistic_coefficient", cartridge.ballistic_coefficient, 1e-4..=1e6)?;
            table.within("pellets", cartridge.pellets, 1..=1000)?;
            table.within("spread", cartridge.spread, SPREAD)?;
            table.within(
                "tumbles_after_m",
                cartridge.tumbles_after_m.unwrap_or(0.0),
                0.0..=100.0,
            )?;
        }
        self.weapons.iter().try_for_each(|(name, weapon)| {
            let Some(cartridge) = weapon.cartridge else { return Ok(()) };
            let table = Table::new("weapons").child(name);
            check_name(&table, "cartridge", "cartridge", cartridge, &self.cartridges)
        })
    }

    fn check_terrain(&self) -> Result<()> {
        let (table, terrain) = (Table::new("terrain"), &self.terrain);
        table.within("width", terrain.width, 1..=MAX_MAP_SIDE)?;
        table.within("height", terrain.height, 1..=MAX_MAP_SIDE)?;
        table.within("tile_size", terrain.tile_size, 0.001..=10_000.0)?;
        // Further out, the game's own `f32` coordinates could no longer tell tiles apart.
        let farthest = math::min(1e6 * terrain.tile_size, MAX_COORDINATE / 2.0);
        for coordinate in terrain.origin {
            table.within("origin", coordinate, -farthest..=farthest)?;
        }
        table.within("temperature", terrain.temperature, TEMPERATURES)?;
        table.within("metres_per_tile", self.metres_per_tile(), 0.01..=100.0)?;
        table.within("voxel_m", self.voxel_m(), VOXEL_M)?;

        check_count("materials", &self.materials, 256)?;
        check_name(
            &Table::new("materials"),
            "air",
            "material",
            Name::lookup("air"),
            &self.materials,
        )?;
        for (name, material) in &self.materials {
            let table = Table::new("materials").child(name);

            if *name == "air" && material.kind != MaterialKind::Empty {
                let why = "must stay `empty`, as broken tiles turn into it";
                return Err(table.refuse("kind", ErrorKind::NotApplicable, why));
            }
            if material.health > 0 && !material.kind.is_solid() {
                return Err(table.refuse(
                    "health",
                    ErrorKind::NotApplicable,
                    "must be set to 0, as only solids have health",
                ));
            }
            table.within("density", material.density.unwrap_or(0.0), DENSITY)?;
            table.within("strength_mpa", material.strength_mpa.unwrap_or(0.0), 0.0..=1e6)?;
            table.within("thickness_m", material.thickness_m.unwrap_or(1.0), 1e-5..=100.0)?;
            table.within("ricochet_angle", material.ricochet_angle, 0.0..=90.0)?;
            if let Some(shards) = material.shards {
                check_name(&table, "shards", "shard material", shards, &self.shard_materials)?;
            }
        }
        Ok(())
    }

    fn check_flight(&self) -> Result<()> {
        let (table, shards) = (Table::new("shards"), &self.shards);
        table.within("capacity", shards.capacity, 0..=MAX_SHARDS)?;
        table.within("gravity", shards.gravity, 0.0..=1000.0)?;
        table.within("max_speed", shards.max_speed, 1.0..=10_000.0)?;
        table.within("full_gravity_after_s", shards.full_gravity_after_s, SECONDS)?;
        table.within("max_flight_s", shards.max_flight_s, SECONDS)?;
        table.within("water_drag", shards.water_drag, 0.0..=20.0)?;
        table.within("cooling", shards.cooling, 0.0..=10.0)?;
        table.within("cold_below", shards.cold_below, TEMPERATURES)?;
        table.within("cold_cooling", shards.cold_cooling, 0.0..=10.0)?;
        table.within("stuck_life_s", shards.stuck_life_s, SECONDS)?;
        table.within("fade_share", shards.fade_share, SHARE)?;

        check_count("shard_materials", &self.shard_materials, 32)?;
        self.shard_materials.iter().try_for_each(|(name, material)| {
            Table::new("shard_materials").child(name).within("life_s", material.life_s, SECONDS)
        })
    }

    fn check_impacts(&self) -> Result<()> {
        let (table, impacts) = (Table::new("impacts"), &self.impacts);
        table.within("settle_below", impacts.settle_below, SPEED)?;
        table.within("ricochet_angle", impacts.ricochet_angle, 0.0..=90.0)?;
        table.within("ricochet_above", impacts.ricochet_above, SPEED)?;
        table.within("ricochet_keeps", impacts.ricochet_keeps, SHARE)?;
        table.within("max_ricochets", impacts.max_ricochets, 0..=MAX_CONTACT_COUNT)?;
        table.within("shatter_keeps", impacts.shatter_keeps, SHARE)?;
        table.within("shatter_spread", impacts.shatter_spread, 0.0..=180.0)?;
        table.within("break_factor", impacts.break_factor, 0.0..=1e6)?;
        table.within("break_keeps", impacts.break_keeps, SHARE)?;
        table.within("max_breaks", impacts.max_breaks, 0..=MAX_CONTACT_COUNT)?;
        table.within("stick_in_soft_above", impacts.stick_in_soft_above, SPEED)?;
        table.within("stick_above", impacts.stick_above, SPEED)?;
        table.within("restitution", impacts.restitution, SHARE)?;
        table.within("friction", impacts.friction, 0.0..=100.0)
    }

    fn check_classes(&self) -> Result<()> {
        check_count("classes", &self.classes, 32)?;
        for (name, class) in &self.classes {
            let table = Table::new("classes").child(name);
            table.within("mass_kg", class.mass_kg, 1e-6..=1e6)?;
            table.within("gravity", class.gravity, 0.0..=100.0)?;
            table.within("drag", class.drag, 0.0..=20.0)?;
            table.span("speed", class.speed, 0.0..=100.0)?;
            table.span("size", class.size, 0.0..=8.0)?;
            table.span("damage", class.damage, DAMAGE)?;
            table.within("heat", class.heat, SHARE)?;
            table.within("glancing", class.glancing, SHARE)?;
            table.within("embeds", class.embeds, SHARE)?;
            table.within("breaks_bone", class.breaks_bone, SHARE)?;
            table.within("life", class.life, 0.0..=10.0)?;
            self.check_shattering(&table.child("shatters"), class)?;
        }
        Ok(())
    }

    /// A chain of shatterings must end within `MAX_SHATTERINGS`, which is all that an id can hold.
    fn check_shattering(&self, table: &Table, class: &ClassEntry) -> Result<()> {
        let Some(shatters) = class.shatters else { return Ok(()) };
        table.within("above", shatters.above, SPEED)?;
        table.within("chance", shatters.chance, SHARE)?;
        check_name(table, "into", "class", shatters.into, &self.classes)?;
        if self.classes[&shatters.into].mass_kg >= class.mass_kg {
            return Err(table.refuse("into", ErrorKind::OutOfRange, "must name a lighter class"));
        }
        // Stops at a class that shatters into no lighter one. That class's own check reports it.
        let lighter = |class: &&ClassEntry| {
            self.classes.get(&class.shatters?.into).filter(|next| next.mass_kg < class.mass_kg)
        };
        let mut cascade = iter::successors(Some(class), lighter);
        if cascade.nth(MAX_SHATTERINGS as usize + 1).is_some() {
            let why = format!("starts a chain of more than {MAX_SHATTERINGS} shatterings");
            return Err(table.refuse("into", ErrorKind::Limit, why));
        }
        Ok(())
    }

    fn check_physical(&self, table: &Table, entry: &PhysicalEntry) -> Result<()> {
        table.within("charge_kg", entry.charge_kg, 1e-4..=1e4)?;
        table.within("casing_kg", entry.casing_kg, 0.0..=1e5)?;
        table.within("fragments", entry.fragments.unwrap_or(0), 0..=MAX_SHARDS)?;
        table.within("speed_mps", entry.speed_mps.unwrap_or(0.0), 0.0..=5000.0)?;
        let [width, height] = entry.fan.unwrap_or_default();
        table.within("fan", width, 0.0..=360.0)?;
        table.within("fan", height, 0.0..=180.0)?;

        let (table, fragments) = (Table::new("fragments"), &self.fragments);
        table.within("drag", fragments.drag, 0.0..=100.0)?;
        table.within("ricochet_keeps", fragments.ricochet_keeps, SHARE)?;
        check_name(&table, "class", "class", fragments.class.unwrap_or_default(), &self.classes)?;
        let material = fragments.material.unwrap_or_default();
        check_name(&table, "material", "shard material", material, &self.shard_materials)
    }

    fn check_explosions(&self) -> Result<()> {
        let (table, blast) = (Table::new("blast"), &self.blast);
        table.within("falloff", blast.falloff, 0.0..=8.0)?;
        table.within("least_pressure", blast.least_pressure, DAMAGE)?;
        table.within("impulse", blast.impulse, 0.0..=1e6)?;
        table.within("points_per_kpa", blast.points_per_kpa, 0.0..=1000.0)?;
        table.within("tile_damage_per_kpa", blast.tile_damage_per_kpa, 0.0..=1000.0)?;
        table.within("room_gain", blast.room_gain, 0.0..=100.0)?;
        table.within("ground_reach", blast.ground_reach, 0.0..=MAX_RANGE)?;
        table.within("ground_arc", blast.ground_arc, 0.0..=360.0)?;
        table.within("secondary_shards", blast.secondary_shards, 0..=100_000)?;
        table.within("secondary_speed", blast.secondary_speed, 0.0..=100.0)?;
        self.check_mix(&table, "secondary_mix", &blast.secondary_mix)?;
        self.check_mix(&Table::new("scatter"), "mix", &self.scatter.mix)?;

        let (table, custom) = (Table::new("custom_explosion"), &self.custom_explosion);
        table.within("shards", custom.shards, 0.0..=1000.0)?;
        table.within("max_shards", custom.max_shards, 0..=MAX_SHARDS)?;
        table.within("speed", custom.speed, 0.0..=1000.0)?;
        table.within("pressure", custom.pressure, 0.0..=1.0)?;
        check_name(&table, "material", "shard material", custom.material, &self.shard_materials)?;
        self.check_mix(&table, "mix", &custom.mix)?;

        check_count("explosives", &self.explosives, 128)?;
        for (name, explosive) in &self.explosives {
            let table = Table::new("explosives").child(name);
            let explosive = match explosive {
                ExplosiveEntry::Arcade(entry) => entry,
                ExplosiveEntry::Physical(entry) => {
                    self.check_physical(&table, entry)?;
                    continue;
                }
            };
            table.within("range", explosive.range, 0.0..=MAX_RANGE)?;
            table.within("tile_damage", explosive.tile_damage, 0.0..=MAX_TILE_DAMAGE)?;
            table.within("pressure", explosive.pressure, DAMAGE)?;
            table.span("shards", explosive.shards, 0..=MAX_SHARDS)?;
            table.within("speed", explosive.speed, SPEED)?;
            check_name(
                &table,
                "material",
                "shard material",
                explosive.material,
                &self.shard_materials,
            )?;
            self.check_mix(&table, "mix", &explosive.mix)?;
        }
        Ok(())
    }

    fn check_mix(&self, table: &Table, key: &str, mix: &Mix) -> Result<()> {
        for (class, weight) in mix {
            check_name(&table.child(key), class, "class", *class, &self.classes)?;
            table.child(key).within(class, *weight, 0.0..=1e6)?;
        }
        if mix.values().sum::<f32>() < 1e-6 {
            return Err(table.refuse(key, ErrorKind::OutOfRange, "must give some class a weight"));
        }
        Ok(())
    }

    fn check_hits(&self) -> Result<()> {
        let (table, hits) = (Table::new("hits"), &self.hits);
        table.within("shape_capacity", hits.shape_capacity, 0..=32_000_000)?;
        table.within("harmless_below", hits.harmless_below, SPEED)?;
        table.within("tread_damage", hits.tread_damage, 0.0..=100.0)?;
        table.within("full_damage_above", hits.full_damage_above, SPEED)?;
        table.within("tread_reach", hits.tread_reach, 0.0..=8.0)
    }
}

fn check_count<T>(section: &str, entries: &BTreeMap<Name, T>, limit: usize) -> Result<()> {
    if entries.len() > limit {
        let why = format!("has {} entries, past the limit of {limit}", entries.len());
        return Err(Table::new(section).refuse("", ErrorKind::Limit, why));
    }
    Ok(())
}

fn check_name<T>(
    table: &Table,
    key: &str,
    what: &str,
    name: Name,
    known: &BTreeMap<Name, T>,
) -> Result<()> {
    if known.contains_key(&name) {
        return Ok(());
    }
    Err(table.blame(key, Error::unknown(what, &name, known.keys())))
}
