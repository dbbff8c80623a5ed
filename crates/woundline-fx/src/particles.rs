//! The three pools, and which effect each cue plays.

use fearless_simd::Level;
use woundline_ballistics::{Cue, CueKind, MaterialKind, Scenery};
use woundline_core::{Result, math::Vec3, random::Random};

use crate::{
    ParticleInstance3d, ParticlePool, Settings,
    emit::Emission,
    kernel::{self, STAGGER, StepParams},
    noise::PERIOD,
    ring::{Ring, View},
    scan::{Face, MAX_FACES, probe, scan},
    settings::{Conduction, MAX_PARTICLES, Start},
};

/// The count of the effect `explosion` is for a blast of this range, a mine's, and scales with it.
const REFERENCE_RANGE: f32 = 12.0;

/// How full the particle pools are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParticleCounts {
    /// The particles in all pools, including those that have yet to start.
    pub live: u32,
    /// The capacity of all pools.
    pub capacity: u32,
    /// How many particles have ever been removed early to make room for newer ones.
    pub evicted: u64,
    /// How many effects have ever been skipped because too many came in one tick.
    pub dropped_effects: u64,
}

/// Every particle of a world.
pub struct Particles {
    settings: Settings,
    rings: [Ring; 3],
    faces: Vec<Face>,
    random: Random,
    level: Level,
    params: StepParams,
    gravity: f32,
    wind_z: f32,
    /// The metres in a tile. Particles keep their figures in tiles in a 3D world too.
    tile_m: f32,
    /// The particles made since the last tick.
    made: u32,
    dropped_effects: u64,
}

/// Which effect a cue plays, and at what scale.
struct EffectRequest<'a> {
    effect: &'a str,
    reach: f32,
    density: f32,
}

impl Particles {
    /// Reserves the pools. `gravity` is in tiles a second squared.
    pub fn new(
        settings: &Settings,
        seed: u64,
        tick_rate: f64,
        gravity: f32,
        tile_m: f32,
    ) -> Result<Self> {
        let general = &settings.particles;
        let [lit, glowing, sparks] = general.capacities().map(Ring::new);
        Ok(Self {
            settings: settings.clone(),
            rings: [lit?, glowing?, sparks?],
            faces: Vec::with_capacity(MAX_FACES),
            random: Random::new(seed, 0, u64::MAX - 1),
            level: Level::new(),
            params: StepParams {
                tick_s: (1.0 / tick_rate) as f32,
                wind: general.wind.into(),
                eddies_per_tile: 1.0 / general.eddy_size,
                drift: 0.0,
                phase: 0,
            },
            gravity,
            wind_z: 0.0,
            tile_m,
            made: 0,
            dropped_effects: 0,
        })
    }

    /// Runs one tick. It allocates nothing.
    pub fn step(&mut self) {
        self.made = 0;
        self.params.phase = (self.params.phase + 1) % (2 * STAGGER);
        self.params.drift = (self.params.drift
            + self.settings.particles.eddy_drift * self.params.tick_s)
            % PERIOD as f32;
        for ring in &mut self.rings {
            kernel::step::<STAGGER>(self.level, ring, &self.params);
        }
    }

    /// In tiles a second.
    pub fn set_wind(&mut self, wind: Vec3) {
        (self.params.wind, self.wind_z) = (wind.truncate(), wind.z);
    }

    /// Removes every particle.
    pub fn clear(&mut self) {
        self.made = 0;
        self.rings.iter_mut().for_each(Ring::clear);
    }

    /// `dropped_effects` is the number of cues that the ballistics subsystem dropped.
    pub fn counts(&self, dropped_effects: u64) -> ParticleCounts {
        ParticleCounts {
            live: self.rings.iter().map(Ring::count).sum(),
            capacity: self.rings.iter().map(|ring| ring.capacity() as u32).sum(),
            evicted: self.rings.iter().map(|ring| ring.evicted).sum(),
            dropped_effects: dropped_effects + self.dropped_effects,
        }
    }

    /// Visits a pool's visible particles, oldest first, in the game's units.
    #[inline]
    pub fn draw(
        &self,
        pool: ParticlePool,
        scenery: Scenery<'_>,
        visit: impl FnMut(ParticleInstance3d),
    ) {
        let ([x, y], tile_size) = (
            scenery.terrain().origin(),
            self.tile_m(scenery).unwrap_or(scenery.terrain().tile_size()),
        );
        let view = View {
            origin: Vec3::new(x, y, 0.0),
            tile_size,
            tick_s: self.params.tick_s,
            wind_z: self.wind_z,
        };
        self.rings[pool as usize].draw(view, visit);
    }

    /// Makes room for the third coordinate of a world that has become 3D, or gives it back.
    pub fn set_3d(&mut self, is_3d: bool) {
        self.rings.iter_mut().for_each(|ring| ring.set_3d(is_3d));
    }

    fn tile_m(&self, scenery: Scenery<'_>) -> Option<f32> {
        scenery.level().map(|_| self.tile_m)
    }

    /// Plays the effect that a cue calls for.
    pub fn show(&mut self, scenery: Scenery<'_>, cue: &Cue, cold: bool) {
        let tile_m = self.tile_m(scenery).unwrap_or(1.0);
        let general = self.settings.particles;
        let by_power = |power: f32| (power / general.reference_power).sqrt();
        let small = |effect: &'static str| EffectRequest {
            effect,
            reach: general.impact_reach,
            density: 1.0,
        };
        let request = match &cue.kind {
            CueKind::Explosion(kind, range)
                if self.settings.particle_effects.contains_key(kind) =>
            {
                EffectRequest { effect: kind, reach: range / tile_m, density: 1.0 }
            }
            CueKind::Explosion(_, range) => EffectRequest {
                effect: "explosion",
                reach: range / tile_m,
                density: range / tile_m / REFERENCE_RANGE,
            },
            CueKind::Muzzle(power, reach) => EffectRequest {
                effect: "muzzle",
                reach: general.muzzle_reach * reach,
                density: by_power(*power),
            },
            CueKind::Impact(power, _) => {
                let conduction = match surface(scenery, cue) {
                    Some(MaterialKind::Metallic) => general.metallic,
                    Some(MaterialKind::Hard) => general.hard,
                    Some(MaterialKind::Soft) => general.soft,
                    _ => Conduction { reach: 1.0, density: 1.0 },
                };
                // A world that was saved before the other two were shipped has only `impact`.
                let effect = Some(impact_effect(scenery, cue))
                    .filter(|effect| self.settings.particle_effects.contains_key(*effect));
                EffectRequest {
                    effect: effect.unwrap_or("impact"),
                    reach: general.impact_reach * conduction.reach,
                    density: by_power(*power) * conduction.density,
                }
            }
            CueKind::Splash(power) => {
                EffectRequest { density: by_power(*power), ..small("splash") }
            }
            CueKind::Quench => small("quench"),
            CueKind::Ricochet => small("shard_ricochet"),
            CueKind::Strike(_) => small("shard_strike"),
            CueKind::Shatter => small("shard_shatter"),
            CueKind::Break => small("shard_break"),
        };
        self.play(scenery, cue, cold, &request);
    }

    /// Plays one of the settings' effects at a point, in tiles or in 3D in metres. `direction` has a length of 1, or is
    /// zero.
    pub fn show_named(
        &mut self,
        scenery: Scenery<'_>,
        effect: &str,
        point: Vec3,
        direction: Vec3,
        cold: bool,
    ) {
        let back = point - direction * 0.5 * self.tile_m(scenery).unwrap_or(1.0);
        let behind = match scenery.level() {
            Some(level) => {
                level.cast_ray(point.into(), back.into()).ok().flatten().map(|cast| cast.material)
            }
            None => (scenery.terrain().material(woundline_core::math::floor2(back.truncate())))
                .filter(|material| material.kind != MaterialKind::Empty)
                .map(|material| material.id),
        };
        let cue = Cue {
            kind: CueKind::Strike(1.0),
            point,
            normal: direction,
            direction,
            material: behind,
        };
        self.play(
            scenery,
            &cue,
            cold,
            &EffectRequest { effect, reach: self.settings.particles.muzzle_reach, density: 1.0 },
        );
    }

    fn play(&mut self, scenery: Scenery<'_>, cue: &Cue, cold: bool, request: &EffectRequest<'_>) {
        // Making many more particles in one tick than the pools hold would only evict them unseen.
        let limit = (self.settings.particles.capacities().iter().sum::<u32>().max(1024) * 2)
            .min(MAX_PARTICLES);
        if self.made >= limit {
            self.dropped_effects += 1;
            return;
        }
        // A world that was saved before an effect was shipped has none of that name.
        let Some(effect) = self.settings.particle_effects.get(request.effect) else { return };
        let tile_m = self.tile_m(scenery);
        let point = cue.point / tile_m.unwrap_or(1.0);
        self.faces.clear();
        if effect.mix.keys().any(|emitter| self.settings.emitters[emitter].from == Start::Surfaces)
        {
            match scenery.level() {
                Some(level) => {
                    probe(level, self.tile_m, [point, cue.normal], request.reach, &mut self.faces)
                }
                None => scan(scenery.terrain(), point.truncate(), request.reach, &mut self.faces),
            }
        }
        let emission = Emission {
            scenery,
            tile_m,
            faces: &self.faces,
            reach: request.reach,
            point,
            normal: cue.normal,
            direction: cue.direction,
            material: cue
                .material
                .and_then(|material| scenery.terrain().materials().get(material.index())),
            density: request.density,
            delay_s_per_tile: 1.0 / self.settings.particles.front_speed,
            gravity: self.gravity,
            cold,
            hot: !matches!(cue.kind, CueKind::Strike(heat) if heat < 0.2),
            metallic: surface(scenery, cue) == Some(MaterialKind::Metallic),
        };
        emission.play(&self.settings, effect, limit, &mut self.random, |emitter, particle| {
            self.rings[emitter.pool as usize].push(particle, self.params.tick_s);
            self.made += 1;
        });
    }
}

/// Cues are shown after their damage is done, so a pane that a bullet broke is no longer there.
fn impact_effect(scenery: Scenery<'_>, cue: &Cue) -> &'static str {
    let behind = cue.point - cue.normal * 0.04;
    let is_gone = match scenery.level() {
        Some(level) => matches!(level.cast_ray(cue.point.into(), behind.into()), Ok(None)),
        None => !scenery.is_solid(behind),
    };
    match surface(scenery, cue) {
        Some(MaterialKind::Hard) if is_gone => "shatter",
        _ if cue.direction.dot(cue.normal) > 0.0 => "spall",
        _ => "impact",
    }
}

fn surface(scenery: Scenery<'_>, cue: &Cue) -> Option<MaterialKind> {
    match cue.kind {
        CueKind::Impact(_, true) | CueKind::Ricochet => Some(MaterialKind::Metallic),
        _ => Some(scenery.terrain().materials().get(cue.material?.index())?.kind),
    }
}

#[cfg(test)]
mod tests;
