//! Bringing shards into the world, one numbered burst at a time.

use std::f32::consts::{FRAC_PI_2, TAU};

use bytemuck::Zeroable;
use woundline_core::{
    Error, ErrorKind, Name, Result, check,
    math::{self, Vec3},
    name,
    point::Point,
    random::Random,
    source::ShardId,
};

use crate::{
    input::{Attack, Burst, Scatter, ShardDef},
    scenery::Scenery,
    settings::{MAX_SHARDS, Weights},
    shards::{BREAKS_TILES, RandomStream, Shard, ShardData, slowing},
    state::{Config, State},
    terrain::MaterialId,
};

/// Launches the shards of one burst, and counts them.
pub(crate) struct Emitter {
    /// What its shards have in common.
    pub(crate) template: ShardData,
    pub(crate) burst: Burst,
}

/// Shards spread evenly over an arc, or in 3D over the part of a sphere that the arc sweeps out. Each
/// has a sector of its own, so the spread has no gaps.
pub(crate) struct Spread<'a> {
    /// In radians, centred on straight up.
    pub(crate) arc: f32,
    pub(crate) count: u32,
    pub(crate) speed: f32,
    pub(crate) mix: &'a Weights,
}

/// Directions that are even over a sphere from its top down to some height. It is cut into level
/// bands of one area, and each band into sectors, so that neighbours in a burst fly side by side.
pub(super) struct Sphere {
    bands: u32,
    bands_per_index: f32,
    band_height: f32,
    /// Where the first sector starts, in turns.
    start: f32,
}

impl Sphere {
    /// `lowest` is -1 for the whole sphere.
    pub(super) fn new(count: u32, lowest: f32, mut random: Random) -> Self {
        let bands = ((count as f32 / 3.0).sqrt() as u32).max(1);
        let bands_per_index = bands as f32 / count.max(1) as f32;
        Self {
            bands,
            bands_per_index,
            band_height: (1.0 - lowest) / bands as f32,
            start: random.unit(),
        }
    }

    #[inline]
    pub(super) fn direction(&self, index: u32, random: &mut Random) -> Vec3 {
        let along = (index as f32 + random.unit()) * self.bands_per_index;
        let band = (along as u32).min(self.bands - 1) as f32;
        let y = 1.0 - (band + random.unit()) * self.band_height;
        let level =
            math::rough_direction(along - band + self.start) * math::max(1.0 - y * y, 0.0).sqrt();
        Vec3::new(level.x, y, level.y)
    }
}

/// A vector turned by an angle: anticlockwise in 2D, and to a random side in 3D.
pub(super) fn turned(direction: Vec3, radians: f32, is_3d: bool, random: &mut Random) -> Vec3 {
    let turn = math::direction(radians);
    if !is_3d {
        return turn.rotate(direction.truncate()).extend(0.0);
    }
    let (unit, length) = direction.normalize_and_length();
    let ([level, up], side) = (math::across(unit), math::rough_direction(random.unit()));
    direction * turn.x + (level * side.x + up * side.y) * (length * turn.y)
}

/// How one shard of a [`Spread`] starts.
pub(crate) struct Start {
    pub(crate) from: Vec3,
    /// With `None`, it is random.
    pub(crate) material: Option<u8>,
    /// The share of its class's damage that it does.
    pub(crate) strength: f32,
}

impl Emitter {
    pub(crate) fn new(number: u32, attack: Attack, weapon: u8, breaks_tiles: bool) -> Self {
        let template = ShardData {
            id: ShardId::new(number, 0).to_bits(),
            tag: attack.tag,
            instigator: attack.instigator,
            mask: attack.mask,
            weapon,
            damage_percent: 100,
            flags: if breaks_tiles { BREAKS_TILES } else { 0 },
            ..ShardData::zeroed()
        };
        Self { template, burst: Burst { number, shards: 0, refused: 0 } }
    }

    /// A refused shard uses up its index too, so that ids do not depend on how full the pool is.
    pub(crate) fn next_id(&self) -> ShardId {
        ShardId::new(self.burst.number, self.burst.shards + self.burst.refused)
    }

    /// `start` is given each sector, with the way that its shard flies.
    pub(crate) fn spread(
        &mut self,
        config: &Config,
        state: &mut State,
        spread: &Spread<'_>,
        start: impl Fn(Scenery<'_>, u32, Vec3) -> Start,
    ) {
        let last_material = config.tuning.shard_materials.len() as u32 - 1;
        let sphere = state.level.as_ref().map(|_| {
            let random = RandomStream::Burst.random(config.seed, self.next_id(), 1);
            Sphere::new(spread.count, libm::cosf(spread.arc / 2.0), random)
        });
        for sector in 0..spread.count {
            let mut random = RandomStream::Launch.random(config.seed, self.next_id(), 0);
            let class = spread.mix.pick(&mut random);
            let entry = &config.tuning.class(class).entry;
            let direction = match &sphere {
                Some(sphere) => sphere.direction(sector, &mut random),
                None => {
                    let share = (sector as f32 + random.unit()) / spread.count as f32;
                    math::direction(FRAC_PI_2 + spread.arc * (share - 0.5)).extend(0.0)
                }
            };
            let velocity = direction * (spread.speed * random.between(entry.speed));
            let Start { from, material, strength } = start(state.scenery(), sector, direction);
            let material = material.unwrap_or_else(|| random.count([0, last_material]) as u8);
            let cold_at = state.cooling.cold_at(entry.heat);
            let damage_percent = (strength * 100.0 + 0.5) as u8;
            let data = ShardData { class, material, cold_at, damage_percent, ..self.template };
            self.emit(config, state, data, from, velocity);
        }
    }

    /// Launches one shard under the next id.
    #[inline]
    pub(crate) fn emit(
        &mut self,
        config: &Config,
        state: &mut State,
        data: ShardData,
        from: Vec3,
        velocity: Vec3,
    ) {
        let data = ShardData { id: self.next_id().to_bits(), ..data };
        // Where a server owns the shards, it sends each one that it launched.
        let launched = !config.owns_shards || launch(config, state, data, from, velocity);
        self.burst.shards += u32::from(launched);
        self.burst.refused += u32::from(!launched);
    }
}

/// Gives a new shard its size and rotation, and returns whether the pool had room for it. A fragment
/// has its size already, and keeps its speed.
#[inline]
pub(crate) fn launch(
    config: &Config,
    state: &mut State,
    mut data: ShardData,
    position: Vec3,
    velocity: Vec3,
) -> bool {
    let mut velocity = math::snap3(velocity);
    if data.is_fragment() {
        data.rotation = data.size.reverse_bits();
    } else {
        [data.size, data.rotation, _, _] =
            RandomStream::Appearance.random(config.seed, data.id(), 0).bits().to_le_bytes();
        velocity = slowing(velocity.length_squared(), &config.tuning)
            .map_or(velocity, |by| math::snap3(velocity * by));
    }
    state.pool.launch(&Shard { position, velocity, since: state.now(), data }, &config.tuning)
}

/// The arc that a burst at `origin` covers, and the material of the ground under it, if that is near. The arc
/// is the whole circle in the air, and its upper part on or in the ground.
pub(crate) fn arc_and_ground(
    config: &Config,
    scenery: Scenery<'_>,
    origin: Vec3,
) -> (f32, Option<MaterialId>) {
    let blast = &config.settings.blast;
    let ground = scenery.ray([origin, origin - Vec3::Y * blast.ground_reach]);
    (ground.map_or(TAU, |_| blast.ground_arc.to_radians()), ground)
}

pub(crate) fn scatter(config: &Config, state: &mut State, scatter: &Scatter) -> Result<Burst> {
    let count = check::within("the number of shards", scatter.count, 0..=MAX_SHARDS)?;
    let speed = state.terrain.frame.length_in("the speed", scatter.speed, 1e5)?;
    let material = scatter.material.map(|name| shard_material(config, name)).transpose()?;
    let from = open_point(state.scenery(), scatter.origin)?;
    let (arc, _) = arc_and_ground(config, state.scenery(), from);
    let mut emitter = Emitter::new(state.take_burst(), scatter.attack, 0, true);
    let spread = Spread { arc, count, speed, mix: &config.tuning.scatter_mix };
    emitter.spread(config, state, &spread, |_, _, _| Start { from, material, strength: 1.0 });
    Ok(emitter.burst)
}

pub(crate) fn add_shards(
    config: &Config,
    state: &mut State,
    shards: &[ShardDef],
    attack: Attack,
) -> Result<Burst> {
    check::within("the number of shards", shards.len(), 0..=MAX_SHARDS as usize)?;
    for (index, def) in shards.iter().enumerate() {
        resolve(config, state, def, ShardData::zeroed())
            .map_err(|error| Error::new(error.kind(), format!("shard {index}: {error}")))?;
    }
    let mut emitter = Emitter::new(state.take_burst(), attack, 0, true);
    for def in shards {
        let (data, position, velocity) = resolve(config, state, def, emitter.template)?;
        emitter.emit(config, state, data, position, velocity);
    }
    Ok(emitter.burst)
}

/// Checks a definition, and returns the shard's data, position and velocity.
fn resolve(
    config: &Config,
    state: &State,
    def: &ShardDef,
    template: ShardData,
) -> Result<(ShardData, Vec3, Vec3)> {
    let class = name::position("class", &def.class, config.settings.classes())? as u8;
    let heat = def.heat.unwrap_or(config.tuning.class(class).entry.heat);
    let damage_share = check::within("the share of damage", def.damage_share, 0.0..=2.5)?;
    let data = ShardData {
        class,
        material: shard_material(config, def.material)?,
        cold_at: state.cooling.cold_at(check::within("the heat", heat, 0.0..=1.0)?),
        damage_percent: (damage_share * 100.0 + 0.5) as u8,
        ..template
    };
    let position = open_point(state.scenery(), def.position)?;
    Ok((data, position, state.terrain.frame.offset_in("the velocity", def.velocity)?))
}

fn shard_material(config: &Config, name: Name) -> Result<u8> {
    Ok(name::position("shard material", &name, config.tuning.shard_materials.iter())? as u8)
}

fn open_point(scenery: Scenery<'_>, point: Point) -> Result<Vec3> {
    let start = scenery.start_point(point)?;
    if scenery.medium(start).is_solid() {
        let why = format!(
            "the point {point} is inside a solid {}",
            if scenery.level.is_some() { "voxel" } else { "tile" }
        );
        return Err(Error::new(ErrorKind::OutOfRange, why));
    }
    Ok(start)
}
