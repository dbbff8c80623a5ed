//! The settings, precomputed for a tick: names become indices, and rates become amounts a tick.

use std::collections::BTreeMap;

use woundline_core::{Name, math, random::Random};

use super::{
    ArcadeEntry, ClassEntry, ExplosiveEntry, FragmentSize, HitSettings, ImpactSettings, MAX_RANGE,
    Mix, Physical, Round, Settings, ShardSettings,
};

/// The fewest steps in a second of a projectile's flight. Longer ones would cut the corners of its arc.
const LEAST_SUBSTEP_RATE: f64 = 50.0;

/// The range of a physical explosive's crater and dust, in metres for a charge of 1 kg, and the speed
/// of the rubble that it throws before `blast.secondary_speed`, in metres a second.
const CRATER_M: f32 = 4.6;
const RUBBLE_MPS: f32 = 35.0;

pub(crate) struct Tuning {
    pub(crate) tick_s: f32,
    pub(crate) shards: ShardSettings,
    pub(crate) impacts: ImpactSettings,
    pub(crate) hits: HitSettings,
    /// The speed that full gravity adds in a tick.
    pub(crate) full_fall: f32,
    pub(crate) full_gravity_after: u32,
    pub(crate) max_flight: u32,
    pub(crate) water_damping: f32,
    pub(crate) ricochet_sine: f32,
    pub(crate) largest_radius: f32,
    pub(crate) classes: Vec<Class>,
    pub(crate) shard_materials: Vec<Name>,
    /// Ticks of rest for each queue of the pool: stuck shards, then debris by material and class.
    pub(crate) lifetimes: Vec<u32>,
    pub(crate) explosives: Vec<Explosive>,
    /// The names that a shard's `weapon` indexes: none, `custom`, the explosives, then the guns.
    pub(crate) weapons: Vec<Name>,
    pub(crate) custom_explosive: Explosive,
    pub(crate) secondary_mix: Weights,
    pub(crate) scatter_mix: Weights,
    pub(crate) chip_mix: Weights,
    pub(crate) chip_material: u8,
    /// In the order of [`Settings::rounds`].
    pub(crate) rounds: Vec<Round>,
    pub(crate) metres_per_tile: f32,
    pub(crate) tiles_per_metre: f32,
    /// Projectiles and thrown things take this many straight steps in a tick.
    pub(crate) substeps: u32,
    pub(crate) substep_s: f32,
    fragment_sizes: Vec<FragmentSize>,
    /// The speed that gravity adds to a fragment in a tick.
    pub(crate) fragment_fall: f32,
    pub(crate) fragment_class: u8,
    /// How thick a triangle is if its material does not say: as thick as a tile. Settings that were
    /// put in metres no longer have that, so their owner sets it.
    pub(crate) sheet_m: f32,
}

pub(crate) struct Class {
    pub(crate) name: Name,
    pub(crate) entry: ClassEntry,
    pub(crate) fall: f32,
    /// The share of its velocity that drag leaves after a tick.
    pub(crate) damping: f32,
    pub(crate) shatters_into: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Explosive {
    pub(crate) weapon: u8,
    pub(crate) range: f32,
    pub(crate) tile_damage: f32,
    pub(crate) pressure: f32,
    pub(crate) shards: [u32; 2],
    pub(crate) speed: f32,
    pub(crate) material: u8,
    pub(crate) mix: Weights,
    /// With this, `tile_damage` is 1 or 0, and `pressure` and `shards` are not read.
    pub(crate) physical: Option<Physical>,
}

/// Running sums of a mix, by class.
#[derive(Clone, Copy)]
pub(crate) struct Weights([f32; 32]);

impl Weights {
    fn new(mix: &Mix, settings: &Settings) -> Self {
        let mut classes = settings.classes.keys();
        let mut sum = 0.0;
        let sums = [(); 32].map(|()| {
            sum += classes.next().and_then(|class| mix.get(class)).unwrap_or(&0.0);
            sum
        });
        // The last class with any weight ends at exactly 1, above every draw.
        Self(sums.map(|each| each / sum))
    }

    pub(crate) fn pick(&self, random: &mut Random) -> u8 {
        let draw = random.unit();
        self.0.partition_point(|sum| *sum <= draw) as u8
    }
}

impl Tuning {
    /// `settings` must have passed its checks.
    pub(crate) fn new(settings: &Settings, tick_rate: f64) -> Self {
        let shards = settings.shards;
        let tick_s = (1.0 / tick_rate) as f32;
        let ticks = |seconds: f32| (f64::from(seconds) * tick_rate + 0.5) as u32;
        let full_fall = math::snap(shards.gravity * tick_s);
        let classes = settings.classes.iter().map(|(name, entry)| Class {
            name: *name,
            entry: *entry,
            fall: math::snap(full_fall * entry.gravity),
            damping: libm::expf(-entry.drag * tick_s),
            shatters_into: entry.shatters.map_or(0, |each| index_of(&settings.classes, each.into)),
        });
        let debris_lives = settings.shard_materials.values().flat_map(|material| {
            settings.classes.values().map(|class| material.life_s * class.life)
        });
        let explosive = |weapon: u8, entry: &ArcadeEntry| Explosive {
            weapon,
            range: entry.range,
            tile_damage: entry.tile_damage,
            pressure: entry.pressure,
            shards: entry.shards,
            speed: entry.speed,
            material: index_of(&settings.shard_materials, entry.material),
            mix: Weights::new(&entry.mix, settings),
            physical: None,
        };
        let custom = ArcadeEntry {
            range: 0.0,
            tile_damage: 0.0,
            pressure: 0.0,
            shards: [0; 2],
            speed: 0.0,
            material: settings.custom_explosion.material,
            mix: settings.custom_explosion.mix.clone(),
        };
        let (fragments, tile_m) = (&settings.fragments, settings.metres_per_tile());
        let either = |weapon: u8, entry: &ExplosiveEntry| match entry {
            ExplosiveEntry::Arcade(entry) => explosive(weapon, entry),
            ExplosiveEntry::Physical(entry) => {
                let physical = Physical::new(entry, 1.0 / tile_m);
                Explosive {
                    range: math::min(CRATER_M * physical.scale / tile_m, MAX_RANGE),
                    tile_damage: 1.0,
                    speed: RUBBLE_MPS / tile_m,
                    material: index_of(
                        &settings.shard_materials,
                        fragments.material.unwrap_or_default(),
                    ),
                    physical: Some(physical),
                    ..explosive(weapon, &custom)
                }
            }
        };
        let unlisted = [Name::default(), Name::lookup("custom")];
        let rounds = settings.rounds().enumerate().map(|(index, name)| {
            let of_weapon =
                (index >= settings.cartridges.len()).then(|| settings.cartridge_of(name));
            let cartridge = of_weapon.flatten().unwrap_or(*name);
            Round::new([*name, cartridge], &settings.cartridges[&cartridge], &settings.projectiles)
        });
        let substeps = libm::ceil(LEAST_SUBSTEP_RATE / tick_rate) as u32;
        Self {
            rounds: rounds.collect(),
            metres_per_tile: settings.metres_per_tile(),
            tiles_per_metre: 1.0 / settings.metres_per_tile(),
            fragment_sizes: FragmentSize::table(
                fragments,
                settings.projectiles.air_density,
                tile_m,
            ),
            sheet_m: tile_m,
            fragment_fall: math::snap(settings.projectiles.gravity_mps2 / tile_m * tick_s),
            fragment_class: index_of(&settings.classes, fragments.class.unwrap_or_default()),
            substeps,
            substep_s: tick_s / substeps as f32,
            tick_s,
            shards,
            impacts: settings.impacts,
            hits: settings.hits,
            full_fall,
            full_gravity_after: ticks(shards.full_gravity_after_s),
            max_flight: ticks(shards.max_flight_s),
            water_damping: libm::expf(-shards.water_drag * tick_s),
            ricochet_sine: libm::sinf(settings.impacts.ricochet_angle.to_radians()),
            largest_radius: settings
                .classes
                .values()
                .map(|class| class.size[1] / 2.0)
                .fold(0.0, math::max),
            classes: classes.collect(),
            shard_materials: settings.shard_materials.keys().copied().collect(),
            lifetimes: [shards.stuck_life_s]
                .into_iter()
                .chain(debris_lives)
                .map(|life| ticks(life).max(1))
                .collect(),
            explosives: (2..)
                .zip(settings.explosives.values())
                .map(|(weapon, entry)| either(weapon, entry))
                .collect(),
            weapons: unlisted
                .into_iter()
                .chain(settings.explosives().chain(settings.weapons()).copied())
                .collect(),
            custom_explosive: explosive(1, &custom),
            secondary_mix: Weights::new(&settings.blast.secondary_mix, settings),
            chip_mix: Weights::new(&settings.shots.chip_mix, settings),
            chip_material: index_of(&settings.shard_materials, settings.shots.chip_material),
            scatter_mix: Weights::new(&settings.scatter.mix, settings),
        }
    }

    /// The whole ticks that are nearest to a time.
    pub(crate) fn ticks(&self, seconds: f32) -> u32 {
        (seconds / self.tick_s + 0.5) as u32
    }

    #[inline]
    pub(crate) fn fragment_size(&self, step: u8, is_ball: bool) -> &FragmentSize {
        &self.fragment_sizes[usize::from(is_ball) << 8 | usize::from(step)]
    }

    #[inline]
    pub(crate) fn class(&self, index: u8) -> &Class {
        &self.classes[usize::from(index)]
    }
}

pub(crate) fn index_of<T>(entries: &BTreeMap<Name, T>, name: Name) -> u8 {
    entries.range(..name).count() as u8
}
