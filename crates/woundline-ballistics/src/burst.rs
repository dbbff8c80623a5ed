//! Bringing shards into the world, a numbered burst at a time.

use std::f32::consts::{FRAC_PI_2, TAU};

use bytemuck::Zeroable;
use serde::{Deserialize, Serialize};
use woundline_core::{
    Error, ErrorKind, Name, Result, check,
    math::{self, Vec2},
    name,
    random::Random,
    source::ShardId,
};

use crate::{
    Ballistics, MAX_SHARDS,
    shard::{BREAKS_TILES, Purpose, Record, Shard},
    tuning::Weights,
};

/// Who is behind an explosion or a burst of shards, and what it can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub(crate) instigator: u64,
    pub(crate) tag: u64,
    pub(crate) mask: u32,
}

impl Default for Attack {
    fn default() -> Self {
        Self::by(0)
    }
}

impl Attack {
    /// An attack that can hit every shape. `instigator` is the game's own number for whoever is
    /// to blame, and comes back in every hit and wound.
    pub fn by(instigator: u64) -> Self {
        Self { instigator, tag: 0, mask: u32::MAX }
    }

    /// The game's own number for this one attack.
    #[must_use]
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// It passes through shapes whose mask shares no bit with this one.
    #[must_use]
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }
}

/// The shards that one call added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Burst {
    /// Its number, which is part of each shard's id.
    pub number: u32,
    /// How many shards took off.
    pub shards: u32,
    /// How many more did not, because the pool was full of flying shards.
    pub refused: u32,
}

/// One shard that the game throws itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ShardDef {
    class: Name,
    material: Name,
    position: [f32; 2],
    velocity: [f32; 2],
    heat: Option<f32>,
    damage_share: f32,
}

impl ShardDef {
    /// A metal shard of a weight class such as `medium`.
    pub fn new(class: &str, position: [f32; 2], velocity: [f32; 2]) -> Self {
        let (class, material) = (Name::lookup(class), Name::lookup("metal"));
        Self { class, material, position, velocity, heat: None, damage_share: 1.0 }
    }

    /// Another material, such as `stone`.
    #[must_use]
    pub fn material(self, material: &str) -> Self {
        Self { material: Name::lookup(material), ..self }
    }

    /// A heat from 0 to 1, in place of its class's.
    #[must_use]
    pub fn heat(self, heat: f32) -> Self {
        Self { heat: Some(heat), ..self }
    }

    /// A share of its class's damage, from 0 to 2.5, in steps of a hundredth.
    #[must_use]
    pub fn damage_share(self, damage_share: f32) -> Self {
        Self { damage_share, ..self }
    }
}

/// Loose shards thrown from a point, without an explosion.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scatter {
    origin: [f32; 2],
    count: u32,
    speed: f32,
    material: Option<Name>,
    attack: Attack,
}

impl Scatter {
    /// `count` shards of every material. Each class multiplies `speed` by its own factor.
    pub fn new(origin: [f32; 2], count: u32, speed: f32) -> Self {
        Self { origin, count, speed, material: None, attack: Attack::default() }
    }

    /// Makes them all of one material.
    #[must_use]
    pub fn material(self, material: &str) -> Self {
        Self { material: Some(Name::lookup(material)), ..self }
    }

    /// Says who is behind it, and what it can hit.
    #[must_use]
    pub fn attack(self, attack: Attack) -> Self {
        Self { attack, ..self }
    }
}

/// A burst while it is being thrown.
pub(crate) struct Thrower {
    /// What its shards have in common.
    pub(crate) template: Record,
    pub(crate) burst: Burst,
}

impl Thrower {
    /// A refused shard uses up its index too, so that the state of the pool shifts no id.
    pub(crate) fn next_id(&self) -> ShardId {
        ShardId::new(self.burst.number, self.burst.shards + self.burst.refused)
    }
}

/// One shard of an even spread.
pub(crate) struct Throw<'a> {
    pub(crate) from: Vec2,
    /// In radians, centred on straight up.
    pub(crate) arc: f32,
    /// Which sector of how many. One shard a sector leaves no gap in the spread.
    pub(crate) sector: (u32, u32),
    pub(crate) speed: f32,
    pub(crate) mix: &'a Weights,
    /// `None` for any.
    pub(crate) material: Option<u8>,
}

impl Ballistics {
    pub(crate) fn begin_burst(
        &mut self,
        attack: Attack,
        weapon: u8,
        breaks_tiles: bool,
    ) -> Thrower {
        let number = self.next_burst;
        self.next_burst = number.wrapping_add(1);
        let template = Record {
            id: ShardId::new(number, 0).to_bits(),
            tag: attack.tag,
            instigator: attack.instigator,
            mask: attack.mask,
            weapon,
            damage_percent: 100,
            flags: if breaks_tiles { BREAKS_TILES } else { 0 },
            ..Record::zeroed()
        };
        Thrower { template, burst: Burst { number, shards: 0, refused: 0 } }
    }

    pub(crate) fn throw(&mut self, thrower: &mut Thrower, throw: &Throw<'_>) {
        let mut random = Purpose::Launch.random(self.seed, thrower.next_id(), 0);
        let class = throw.mix.pick(&mut random);
        let entry = self.tuning.class(class).entry;
        let share = (throw.sector.0 as f32 + random.unit()) / throw.sector.1 as f32;
        let velocity = math::direction(FRAC_PI_2 + throw.arc * (share - 0.5))
            * (throw.speed * random.between(entry.speed));
        let any = |random: &mut Random| {
            random.count([0, self.tuning.shard_materials.len() as u32 - 1]) as u8
        };
        let material = throw.material.unwrap_or_else(|| any(&mut random));
        let record = Record {
            class,
            material,
            cold_at: self.cooling.cold_at(entry.heat),
            ..thrower.template
        };
        self.launch_next(thrower, record, throw.from, velocity);
    }

    pub(crate) fn launch_next(
        &mut self,
        thrower: &mut Thrower,
        record: Record,
        position: Vec2,
        velocity: Vec2,
    ) {
        let launched =
            self.launch(Record { id: thrower.next_id().to_bits(), ..record }, position, velocity);
        thrower.burst.shards += u32::from(launched);
        thrower.burst.refused += u32::from(!launched);
    }

    /// Gives a new shard its size and rotation, and says whether the pool had room for it.
    pub(crate) fn launch(&mut self, record: Record, position: Vec2, velocity: Vec2) -> bool {
        self.follows() || self.launch_anyway(record, position, velocity)
    }

    pub(crate) fn launch_anyway(
        &mut self,
        mut record: Record,
        position: Vec2,
        velocity: Vec2,
    ) -> bool {
        [record.size, record.rotation, _, _] =
            Purpose::Looks.random(self.seed, record.id(), 0).bits().to_le_bytes();
        let velocity = self.tuning.limit_speed(math::snap2(velocity));
        self.pool.launch(&Shard { position, velocity, since: self.now(), record }, &self.tuning)
    }

    /// The whole circle in the air, and the upper part of it on or in the ground.
    pub(crate) fn arc_at(&self, origin: Vec2) -> f32 {
        self.ground_under(origin).map_or(TAU, |_| self.settings.blast.ground_arc.to_radians())
    }

    pub(crate) fn ground_under(&self, origin: Vec2) -> Option<math::IVec2> {
        self.terrain
            .ray(origin, origin - Vec2::Y * self.settings.blast.ground_reach)
            .map(|ground| ground.tile)
    }

    pub(crate) fn scatter(&mut self, scatter: &Scatter) -> Result<Burst> {
        let count = check::within("the number of shards", scatter.count, 0..=MAX_SHARDS)?;
        let speed = self.frame().length_in("the speed", scatter.speed, 1e5)?;
        let material =
            scatter.material.map(|material| self.shard_material(material)).transpose()?;
        let from = self.open_point(scatter.origin)?;
        let (arc, mix) = (self.arc_at(from), self.tuning.scatter_mix);
        let mut thrower = self.begin_burst(scatter.attack, 0, true);
        for sector in 0..count {
            self.throw(
                &mut thrower,
                &Throw { from, arc, sector: (sector, count), speed, mix: &mix, material },
            );
        }
        Ok(thrower.burst)
    }

    pub(crate) fn add_shards(&mut self, shards: &[ShardDef], attack: Attack) -> Result<Burst> {
        check::within("the number of shards", shards.len(), 0..=MAX_SHARDS as usize)?;
        for (index, def) in shards.iter().enumerate() {
            self.prepare(def, Record::zeroed())
                .map_err(|error| Error::new(error.kind(), format!("shard {index}: {error}")))?;
        }
        let mut thrower = self.begin_burst(attack, 0, true);
        for def in shards {
            let (record, position, velocity) = self.prepare(def, thrower.template)?;
            self.launch_next(&mut thrower, record, position, velocity);
        }
        Ok(thrower.burst)
    }

    fn prepare(&self, def: &ShardDef, template: Record) -> Result<(Record, Vec2, Vec2)> {
        let class = name::position(
            "class",
            &def.class,
            self.tuning.classes.iter().map(|class| &class.name),
        )? as u8;
        let heat = def.heat.unwrap_or(self.tuning.class(class).entry.heat);
        let damage_share = check::within("the share of damage", def.damage_share, 0.0..=2.5)?;
        let record = Record {
            class,
            material: self.shard_material(def.material)?,
            cold_at: self.cooling.cold_at(check::within("the heat", heat, 0.0..=1.0)?),
            damage_percent: (damage_share * 100.0 + 0.5) as u8,
            ..template
        };
        Ok((
            record,
            self.open_point(def.position)?,
            self.frame().vector_in("the velocity", def.velocity)?,
        ))
    }

    fn shard_material(&self, material: Name) -> Result<u8> {
        Ok(name::position("shard material", &material, self.tuning.shard_materials.iter())? as u8)
    }

    fn open_point(&self, point: [f32; 2]) -> Result<Vec2> {
        let in_tiles = self.terrain.air_side(self.terrain.point_on_map(point)?);
        if self.terrain.is_solid(math::floor2(in_tiles)) {
            let why = format!("the point {},{} is inside a solid tile", point[0], point[1]);
            return Err(Error::new(ErrorKind::OutOfRange, why));
        }
        Ok(in_tiles)
    }
}
