//! The three pools, and which effect each cue plays.

use fearless_simd::Level;
use woundline_ballistics::{Cue, CueKind, Frame, MaterialKind, Terrain};
use woundline_core::{
    Result,
    math::{self, Vec2},
    random::Random,
};

use crate::{
    ParticleInstance, ParticlePool, Settings,
    emit::Stage,
    kernel::{self, Air, STAGGER},
    noise::PERIOD,
    ring::Ring,
    scan::{Face, MAX_FACES, scan},
    settings::{Conduction, MAX_PARTICLES, Start},
};

/// The range at which the effect `explosion` has its own count: a mine's.
const REFERENCE_RANGE: f32 = 12.0;

/// The use of the particle pools.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParticleCounts {
    /// The particles in all pools, with those that have yet to start.
    pub live: u32,
    /// The room in all pools.
    pub capacity: u32,
    /// Particles that gave way to newer ones, ever.
    pub evicted: u64,
    /// Effects that were not played because too many came in one tick, ever.
    pub dropped_effects: u64,
}

/// Every particle of a world.
pub struct Particles {
    settings: Settings,
    rings: [Ring; 3],
    faces: Vec<Face>,
    random: Random,
    level: Level,
    air: Air,
    gravity: f32,
    /// The particles made since the last tick.
    made: u32,
    dropped_effects: u64,
}

/// What a cue asks of its effect.
struct Play<'a> {
    effect: &'a str,
    reach: f32,
    density: f32,
}

impl Particles {
    /// Reserves the pools. `gravity` is in tiles a second squared.
    pub fn new(settings: &Settings, seed: u64, tick_rate: f64, gravity: f32) -> Result<Self> {
        let general = &settings.particles;
        let [lit, glowing, sparks] = general.capacities().map(Ring::new);
        Ok(Self {
            settings: settings.clone(),
            rings: [lit?, glowing?, sparks?],
            faces: Vec::with_capacity(MAX_FACES),
            random: Random::new(seed, 0, u64::MAX - 1),
            level: Level::new(),
            air: Air {
                tick_s: (1.0 / tick_rate) as f32,
                wind: general.wind.into(),
                eddies_per_tile: 1.0 / general.eddy_size,
                drift: 0.0,
                turn: 0,
            },
            gravity,
            made: 0,
            dropped_effects: 0,
        })
    }

    /// Runs one tick. It allocates nothing.
    pub fn step(&mut self) {
        self.made = 0;
        self.air.turn = (self.air.turn + 1) % (2 * STAGGER);
        self.air.drift =
            (self.air.drift + self.settings.particles.eddy_drift * self.air.tick_s) % PERIOD as f32;
        for ring in &mut self.rings {
            kernel::step::<STAGGER>(self.level, ring, &self.air);
        }
    }

    /// In tiles a second.
    pub fn set_wind(&mut self, wind: Vec2) {
        self.air.wind = wind;
    }

    /// Removes every particle.
    pub fn clear(&mut self) {
        self.made = 0;
        self.rings.iter_mut().for_each(Ring::clear);
    }

    /// The use of the pools, with the cues that the ballistics dropped.
    pub fn counts(&self, dropped_effects: u64) -> ParticleCounts {
        ParticleCounts {
            live: self.rings.iter().map(Ring::count).sum(),
            capacity: self.rings.iter().map(|ring| ring.capacity() as u32).sum(),
            evicted: self.rings.iter().map(|ring| ring.evicted).sum(),
            dropped_effects: dropped_effects + self.dropped_effects,
        }
    }

    /// Appends a pool's visible particles, oldest first.
    pub fn draw(&self, pool: ParticlePool, frame: Frame, into: &mut Vec<ParticleInstance>) {
        self.rings[pool as usize].draw(frame, into);
    }

    /// Plays the effect that a cue calls for.
    pub fn show(&mut self, terrain: &Terrain, cue: &Cue, cold: bool) {
        let general = self.settings.particles;
        let by_power = |power: f32| (power / general.reference_power).sqrt();
        let small =
            |effect: &'static str| Play { effect, reach: general.impact_reach, density: 1.0 };
        let play = match &cue.kind {
            CueKind::Explosion(kind, range)
                if self.settings.particle_effects.contains_key(kind) =>
            {
                Play { effect: kind, reach: *range, density: 1.0 }
            }
            CueKind::Explosion(_, range) => {
                Play { effect: "explosion", reach: *range, density: range / REFERENCE_RANGE }
            }
            CueKind::Muzzle(power, reach) => Play {
                effect: "muzzle",
                reach: general.muzzle_reach * reach,
                density: by_power(*power),
            },
            CueKind::Impact(power, _) => {
                let conduction = match surface(terrain, cue) {
                    Some(MaterialKind::Metallic) => general.metallic,
                    Some(MaterialKind::Hard) => general.hard,
                    Some(MaterialKind::Soft) => general.soft,
                    _ => Conduction { reach: 1.0, density: 1.0 },
                };
                Play {
                    effect: "impact",
                    reach: general.impact_reach * conduction.reach,
                    density: by_power(*power) * conduction.density,
                }
            }
            CueKind::Splash(power) => Play { density: by_power(*power), ..small("splash") },
            CueKind::Quench => small("quench"),
            CueKind::Ricochet => small("shard_ricochet"),
            CueKind::Strike(_) => small("shard_strike"),
            CueKind::Shatter => small("shard_shatter"),
            CueKind::Break => small("shard_break"),
        };
        self.play(terrain, cue, cold, &play);
    }

    /// Plays one of the settings' effects at a point, in tiles. `direction` has a length of 1, or is
    /// zero.
    pub fn show_named(
        &mut self,
        terrain: &Terrain,
        effect: &str,
        point: Vec2,
        direction: Vec2,
        cold: bool,
    ) {
        let behind = terrain
            .material(math::floor2(point - direction * 0.5))
            .filter(|material| material.kind != MaterialKind::Empty);
        let cue = Cue {
            kind: CueKind::Strike(1.0),
            point,
            normal: direction,
            direction,
            material: behind.map(|material| material.id),
        };
        self.play(
            terrain,
            &cue,
            cold,
            &Play { effect, reach: self.settings.particles.muzzle_reach, density: 1.0 },
        );
    }

    fn play(&mut self, terrain: &Terrain, cue: &Cue, cold: bool, play: &Play<'_>) {
        // In one tick, more than the pools hold would only push each other out unseen.
        let limit = (self.settings.particles.capacities().iter().sum::<u32>().max(1024) * 2)
            .min(MAX_PARTICLES);
        if self.made >= limit {
            self.dropped_effects += 1;
            return;
        }
        // A world that was saved before an effect was shipped has none of that name.
        let Some(effect) = self.settings.particle_effects.get(play.effect) else { return };
        self.faces.clear();
        if effect.mix.keys().any(|emitter| self.settings.emitters[emitter].from == Start::Surfaces)
        {
            scan(terrain, cue.point, play.reach, &mut self.faces);
        }
        let stage = Stage {
            terrain,
            faces: &self.faces,
            reach: play.reach,
            point: cue.point,
            normal: cue.normal,
            direction: cue.direction,
            material: cue.material.and_then(|material| terrain.materials().get(material.index())),
            density: play.density,
            front_pace: 1.0 / self.settings.particles.front_speed,
            gravity: self.gravity,
            cold,
            hot: !matches!(cue.kind, CueKind::Strike(heat) if heat < 0.2),
            metallic: surface(terrain, cue) == Some(MaterialKind::Metallic),
        };
        stage.play(&self.settings, effect, limit, &mut self.random, |emitter, particle| {
            self.rings[emitter.pool as usize].push(particle, self.air.tick_s);
            self.made += 1;
        });
    }
}

fn surface(terrain: &Terrain, cue: &Cue) -> Option<MaterialKind> {
    match cue.kind {
        CueKind::Impact(_, true) | CueKind::Ricochet => Some(MaterialKind::Metallic),
        _ => Some(terrain.materials().get(cue.material?.index())?.kind),
    }
}

#[cfg(test)]
mod tests;
