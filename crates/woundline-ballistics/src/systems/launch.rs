//! Bringing shards into the world, one numbered burst at a time.

use std::f32::consts::{FRAC_PI_2, TAU};

use bytemuck::Zeroable;
use woundline_core::{
    Error, ErrorKind, Name, Result, check,
    math::{self, IVec2, Vec2},
    name,
    source::ShardId,
};

use crate::{
    input::{Attack, Burst, Scatter, ShardDef},
    settings::{MAX_SHARDS, Weights},
    shards::{BREAKS_TILES, RandomStream, Shard, ShardData, limit_speed},
    state::{Config, State},
    terrain::Terrain,
};

/// Launches the shards of one burst, and counts them.
pub(crate) struct Emitter {
    /// What its shards have in common.
    pub(crate) template: ShardData,
    pub(crate) burst: Burst,
}

/// Shards spread evenly over an arc. Each has a sector of its own, so the spread has no gaps.
pub(crate) struct Spread<'a> {
    /// In radians, centred on straight up.
    pub(crate) arc: f32,
    pub(crate) count: u32,
    pub(crate) speed: f32,
    pub(crate) mix: &'a Weights,
}

/// How one shard of a [`Spread`] starts.
pub(crate) struct Start {
    pub(crate) from: Vec2,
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
        start: impl Fn(&Terrain, u32, Vec2) -> Start,
    ) {
        let last_material = config.tuning.shard_materials.len() as u32 - 1;
        for sector in 0..spread.count {
            let mut random = RandomStream::Launch.random(config.seed, self.next_id(), 0);
            let class = spread.mix.pick(&mut random);
            let entry = &config.tuning.class(class).entry;
            let share = (sector as f32 + random.unit()) / spread.count as f32;
            let direction = math::direction(FRAC_PI_2 + spread.arc * (share - 0.5));
            let velocity = direction * (spread.speed * random.between(entry.speed));
            let Start { from, material, strength } = start(&state.terrain, sector, direction);
            let material = material.unwrap_or_else(|| random.count([0, last_material]) as u8);
            let cold_at = state.cooling.cold_at(entry.heat);
            let damage_percent = (strength * 100.0 + 0.5) as u8;
            let data = ShardData { class, material, cold_at, damage_percent, ..self.template };
            self.emit(config, state, data, from, velocity);
        }
    }

    /// Launches one shard under the next id.
    pub(crate) fn emit(
        &mut self,
        config: &Config,
        state: &mut State,
        data: ShardData,
        from: Vec2,
        velocity: Vec2,
    ) {
        let data = ShardData { id: self.next_id().to_bits(), ..data };
        // Where a server owns the shards, it sends each one that it launched.
        let launched = !config.owns_shards || launch(config, state, data, from, velocity);
        self.burst.shards += u32::from(launched);
        self.burst.refused += u32::from(!launched);
    }
}

/// Gives a new shard its size and rotation, and returns whether the pool had room for it.
pub(crate) fn launch(
    config: &Config,
    state: &mut State,
    mut data: ShardData,
    position: Vec2,
    velocity: Vec2,
) -> bool {
    [data.size, data.rotation, _, _] =
        RandomStream::Appearance.random(config.seed, data.id(), 0).bits().to_le_bytes();
    let velocity = limit_speed(math::snap2(velocity), &config.tuning);
    state.pool.launch(&Shard { position, velocity, since: state.now(), data }, &config.tuning)
}

/// The arc that a burst at `origin` covers, and the ground tile under it, if one is near. The arc
/// is the whole circle in the air, and its upper part on or in the ground.
pub(crate) fn arc_and_ground(
    config: &Config,
    terrain: &Terrain,
    origin: Vec2,
) -> (f32, Option<IVec2>) {
    let blast = &config.settings.blast;
    let ground = terrain.ray(origin, origin - Vec2::Y * blast.ground_reach);
    ground.map_or((TAU, None), |ground| (blast.ground_arc.to_radians(), Some(ground.tile)))
}

pub(crate) fn scatter(config: &Config, state: &mut State, scatter: &Scatter) -> Result<Burst> {
    let count = check::within("the number of shards", scatter.count, 0..=MAX_SHARDS)?;
    let speed = state.terrain.frame.length_in("the speed", scatter.speed, 1e5)?;
    let material = scatter.material.map(|name| shard_material(config, name)).transpose()?;
    let from = open_point(&state.terrain, scatter.origin)?;
    let (arc, _) = arc_and_ground(config, &state.terrain, from);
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
) -> Result<(ShardData, Vec2, Vec2)> {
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
    let position = open_point(&state.terrain, def.position)?;
    Ok((data, position, state.terrain.frame.vector_in("the velocity", def.velocity)?))
}

fn shard_material(config: &Config, name: Name) -> Result<u8> {
    Ok(name::position("shard material", &name, config.tuning.shard_materials.iter())? as u8)
}

fn open_point(terrain: &Terrain, point: [f32; 2]) -> Result<Vec2> {
    let in_tiles = terrain.start_point(point)?;
    if terrain.is_solid(math::floor2(in_tiles)) {
        let why = format!("the point {},{} is inside a solid tile", point[0], point[1]);
        return Err(Error::new(ErrorKind::OutOfRange, why));
    }
    Ok(in_tiles)
}
