//! Explosions: first the crater, then the pressure, then the shards.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Name, Result, check,
    math::{self, Vec2},
    name,
    source::{Source, SourceKind},
};

use crate::{
    Attack, Ballistics, Cue, CueKind, Event,
    burst::{Throw, Thrower},
    settings::{MAX_RANGE, MAX_TILE_DAMAGE},
    shard::Purpose,
    tuning::Explosive,
};

/// An explosion to set off.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Explosion {
    charge: Charge,
    origin: [f32; 2],
    attack: Attack,
    tile_damage: bool,
    pressure: bool,
    shards: bool,
    effects: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Charge {
    Named(Name),
    Custom { range: f32, tile_damage: f32 },
}

impl Explosion {
    /// An explosive from the settings: by default `mine`, `dynamite`, `turret` or `gravbag`.
    pub fn new(kind: &str, origin: [f32; 2]) -> Self {
        Self::of(Charge::Named(Name::lookup(kind)), origin)
    }

    /// One whose pressure and shards follow from its range, in the game's units, and its damage
    /// to the tile at its centre. A range of 0 does nothing.
    pub fn custom(range: f32, tile_damage: f32, origin: [f32; 2]) -> Self {
        Self::of(Charge::Custom { range, tile_damage }, origin)
    }

    fn of(charge: Charge, origin: [f32; 2]) -> Self {
        let attack = Attack::default();
        Self {
            charge,
            origin,
            attack,
            tile_damage: true,
            pressure: true,
            shards: true,
            effects: true,
        }
    }

    /// Says who is behind it, and what it can hit.
    #[must_use]
    pub fn attack(self, attack: Attack) -> Self {
        Self { attack, ..self }
    }

    /// Whether the blast and its shards damage tiles.
    #[must_use]
    pub fn tile_damage(self, tile_damage: bool) -> Self {
        Self { tile_damage, ..self }
    }

    /// Whether the blast itself hits shapes.
    #[must_use]
    pub fn pressure(self, pressure: bool) -> Self {
        Self { pressure, ..self }
    }

    /// Whether it throws shards.
    #[must_use]
    pub fn shards(self, shards: bool) -> Self {
        Self { shards, ..self }
    }

    /// Whether it shows a flash, sparks and smoke.
    #[must_use]
    pub fn effects(self, effects: bool) -> Self {
        Self { effects, ..self }
    }
}

/// An explosion that went off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Detonation {
    /// Its kind, as `weapon`, the number of its burst, and who is behind it.
    pub source: Source,
    /// Where.
    pub origin: [f32; 2],
    /// How far its blast reached, in the game's units.
    pub range: f32,
    /// The shards of its own that took off.
    pub shards: u32,
    /// The further shards that broken tiles threw.
    pub secondary_shards: u32,
    /// The shards that did not take off, because the pool was full of flying ones.
    pub refused_shards: u32,
    /// The tiles that the blast broke.
    pub broken_tiles: u32,
    /// Whether it should be shown with a flash, sparks and smoke.
    pub effects: bool,
}

impl Ballistics {
    pub(crate) fn explode(&mut self, explosion: &Explosion) -> Result<Option<Detonation>> {
        let explosive = self.explosive(explosion.charge)?;
        let origin = self.terrain.air_side(self.terrain.point_on_map(explosion.origin)?);
        if explosive.range == 0.0 {
            return Ok(None);
        }

        // Judged before the crater takes the ground away.
        let arc = self.arc_at(origin);
        let ground = self
            .ground_under(origin)
            .and_then(|tile| self.terrain.material(tile))
            .map(|material| material.id);
        let mut thrower =
            self.begin_burst(explosion.attack, explosive.weapon, explosion.tile_damage);
        let mut report = Detonation {
            source: thrower.template.source(SourceKind::Blast, &self.tuning),
            origin: self.frame().point_out(origin),
            range: explosive.range * self.frame().tile_size,
            shards: 0,
            secondary_shards: 0,
            refused_shards: 0,
            broken_tiles: 0,
            effects: explosion.effects,
        };
        let announced = self.events.len();
        self.events.push(Event::Explosion(report));

        let tile_damage = if explosion.tile_damage { explosive.tile_damage } else { 0.0 };
        self.carve(origin, explosive.range, tile_damage, report.source);
        report.broken_tiles = self.crater.broken_tiles();
        let breaks_out = self.crater.is_open(&self.terrain, math::floor2(origin));
        if breaks_out && explosion.effects {
            let (kind, normal) = (
                CueKind::Explosion(report.source.weapon, explosive.range),
                ground.map_or(Vec2::ZERO, |_| Vec2::Y),
            );
            self.cues.push(Cue {
                kind,
                point: origin,
                normal,
                direction: Vec2::ZERO,
                material: ground,
            });
        }
        if breaks_out && explosion.pressure {
            self.press_on_shapes(origin, &explosive, explosion.attack.mask, report.source);
        }
        if breaks_out && explosion.shards {
            let count =
                Purpose::Burst.random(self.seed, thrower.template.id(), 0).count(explosive.shards);
            let (speed, mix, material) =
                (explosive.speed, &explosive.mix, Some(explosive.material));
            for sector in 0..count {
                self.throw(
                    &mut thrower,
                    &Throw { from: origin, arc, sector: (sector, count), speed, mix, material },
                );
            }
            report.shards = thrower.burst.shards;
            self.throw_rubble(&mut thrower, arc, explosive.speed);
            report.secondary_shards = thrower.burst.shards - report.shards;
            report.refused_shards = thrower.burst.refused;
        }
        self.events[announced] = Event::Explosion(report);
        Ok(Some(report))
    }

    fn explosive(&self, charge: Charge) -> Result<Explosive> {
        match charge {
            Charge::Named(kind) => Ok(self.tuning.explosives
                [name::position("explosive", &kind, self.settings.explosives())?]),
            Charge::Custom { range, tile_damage } => {
                let range = self.frame().length_in("the range", range, MAX_RANGE)?;
                let tile_damage = math::snap(check::within(
                    "the tile damage",
                    tile_damage,
                    0.0..=MAX_TILE_DAMAGE,
                )?);
                let (rule, strength) =
                    (&self.settings.custom_explosion, range * tile_damage.sqrt());
                Ok(Explosive {
                    range,
                    tile_damage,
                    pressure: tile_damage * rule.pressure,
                    shards: [((strength * rule.shards + 0.5) as u32).min(rule.max_shards); 2],
                    speed: strength.sqrt() * rule.speed,
                    ..self.tuning.custom_explosive
                })
            }
        }
    }

    /// Throws secondary shards from broken tiles, spaced evenly through the crater.
    fn throw_rubble(&mut self, thrower: &mut Thrower, arc: f32, speed: f32) {
        let broken = self.crater.rubble().len() as u32;
        let count = broken.min(self.settings.blast.secondary_shards);
        let (speed, mix) = (speed * self.settings.blast.secondary_speed, self.tuning.secondary_mix);
        for sector in 0..count {
            let (tile, material) = self.crater.rubble()
                [(u64::from(sector) * u64::from(broken) / u64::from(count)) as usize];
            let from = Vec2::from(tile.map(f32::from)) + 0.5;
            self.throw(
                thrower,
                &Throw {
                    from,
                    arc,
                    sector: (sector, count),
                    speed,
                    mix: &mix,
                    material: Some(material),
                },
            );
        }
    }

    /// The share of a blast's strength that is left at `distance`.
    pub(crate) fn falloff(&self, distance: f32, range: f32) -> f32 {
        if distance >= range {
            return 0.0;
        }
        math::snap(libm::powf(1.0 - distance / range, self.settings.blast.falloff))
    }
}
