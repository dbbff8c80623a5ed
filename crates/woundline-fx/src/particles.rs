//! The three pools, and which effect each cue plays.

use fearless_simd::Level;
use woundline_ballistics::{Cue, CueKind, MaterialKind, Scenery};
use woundline_core::{Result, math::Vec3, random::Random};

use crate::{
    ParticleInstance, ParticleInstance3d, ParticlePool, Settings,
    batch::{Batch, Conditions},
    draw::{self, View},
    effect::{BuiltIn, Effects},
    emit::Emission,
    kernel::{self, STAGGER, StepParams},
    noise::PERIOD,
    ring::Ring,
    scan::{Face, MAX_FACES, probe, scan},
    settings::{Conduction, General, MAX_PARTICLES},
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
    general: General,
    effects: Effects,
    /// One for each emitter. They are empty between calls.
    batches: Vec<Batch>,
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
struct EffectRequest {
    effect: Option<usize>,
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
        let mut random = Random::new(seed, 0, u64::MAX - 1);
        let batches = settings.emitters.values().map(|emitter| Batch::new(*emitter, random.bits()));
        Ok(Self {
            batches: batches.collect(),
            general: *general,
            effects: Effects::new(settings),
            rings: [lit?, glowing?, sparks?],
            faces: Vec::with_capacity(MAX_FACES),
            random,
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
        self.params.drift =
            (self.params.drift + self.general.eddy_drift * self.params.tick_s) % PERIOD as f32;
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

    /// Appends a pool's visible particles, oldest first, in the game's units.
    pub fn draw(&self, pool: ParticlePool, scenery: Scenery<'_>, out: &mut Vec<ParticleInstance>) {
        draw::flat(self.level, &self.rings[pool as usize], self.view(scenery), out);
    }

    /// As [`draw`](Self::draw), in a 3D world.
    pub fn draw_3d(
        &self,
        pool: ParticlePool,
        scenery: Scenery<'_>,
        out: &mut Vec<ParticleInstance3d>,
    ) {
        draw::solid(self.level, &self.rings[pool as usize], self.view(scenery), out);
    }

    fn view(&self, scenery: Scenery<'_>) -> View {
        View {
            origin: scenery.terrain().origin().into(),
            tile_size: self.tile_m(scenery).unwrap_or(scenery.terrain().tile_size()),
            tick_s: self.params.tick_s,
            wind_z: self.wind_z,
        }
    }

    /// Makes room for the third coordinate of a world that has become 3D, or gives it back.
    pub fn set_3d(&mut self, is_3d: bool) {
        self.rings.iter_mut().for_each(|ring| ring.set_3d(is_3d));
    }

    fn tile_m(&self, scenery: Scenery<'_>) -> Option<f32> {
        scenery.level().map(|_| self.tile_m)
    }

    /// Plays the effect that each cue calls for.
    pub fn show(&mut self, scenery: Scenery<'_>, cues: impl Iterator<Item = Cue>, cold: bool) {
        let before = self.made;
        cues.for_each(|cue| self.show_one(scenery, &cue, cold));
        if self.made > before {
            self.flush();
        }
    }

    fn conditions(&self) -> Conditions {
        Conditions { level: self.level, tick_s: self.params.tick_s, gravity: self.gravity }
    }

    fn flush(&mut self) {
        let conditions = self.conditions();
        for batch in &mut self.batches {
            batch.flush(&mut self.rings[batch.emitter.pool as usize], conditions);
        }
    }

    fn show_one(&mut self, scenery: Scenery<'_>, cue: &Cue, cold: bool) {
        let tile_m = self.tile_m(scenery).unwrap_or(1.0);
        let (general, effects) = (&self.general, &self.effects);
        let by_power = |power: f32| (power / general.reference_power).sqrt();
        let small = |effect: BuiltIn| EffectRequest {
            effect: effects.built_in(effect),
            reach: general.impact_reach,
            density: 1.0,
        };
        let request = match &cue.kind {
            CueKind::Explosion(kind, range) if let effect @ Some(_) = effects.named(kind) => {
                EffectRequest { effect, reach: range / tile_m, density: 1.0 }
            }
            CueKind::Explosion(_, range) => EffectRequest {
                effect: effects.built_in(BuiltIn::Explosion),
                reach: range / tile_m,
                density: range / tile_m / REFERENCE_RANGE,
            },
            CueKind::Muzzle(power, reach) => EffectRequest {
                effect: effects.built_in(BuiltIn::Muzzle),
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
                let effect = effects.built_in(impact_effect(scenery, cue));
                EffectRequest {
                    effect: effect.or(effects.built_in(BuiltIn::Impact)),
                    reach: general.impact_reach * conduction.reach,
                    density: by_power(*power) * conduction.density,
                }
            }
            CueKind::Splash(power) => {
                EffectRequest { density: by_power(*power), ..small(BuiltIn::Splash) }
            }
            CueKind::Quench => small(BuiltIn::Quench),
            CueKind::Ricochet => small(BuiltIn::ShardRicochet),
            CueKind::Strike(_) => small(BuiltIn::ShardStrike),
            CueKind::Shatter => small(BuiltIn::ShardShatter),
            CueKind::Break => small(BuiltIn::ShardBreak),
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
            &EffectRequest {
                effect: self.effects.named(effect),
                reach: self.general.muzzle_reach,
                density: 1.0,
            },
        );
        self.flush();
    }

    fn play(&mut self, scenery: Scenery<'_>, cue: &Cue, cold: bool, request: &EffectRequest) {
        match scenery.level() {
            Some(_) => self.play_in::<true>(scenery, cue, cold, request),
            None => self.play_in::<false>(scenery, cue, cold, request),
        }
    }

    fn play_in<const IS_3D: bool>(
        &mut self,
        scenery: Scenery<'_>,
        cue: &Cue,
        cold: bool,
        request: &EffectRequest,
    ) {
        // Making many more particles in one tick than the pools hold would only evict them unseen.
        let limit =
            (self.general.capacities().iter().sum::<u32>().max(1024) * 2).min(MAX_PARTICLES);
        if self.made >= limit {
            self.dropped_effects += 1;
            return;
        }
        let Some(effect) = request.effect.map(|index| self.effects.get(index)) else { return };
        let point = if IS_3D { cue.point / self.tile_m } else { cue.point };
        self.faces.clear();
        if effect.needs_faces {
            match scenery.level() {
                Some(level) => {
                    probe(level, self.tile_m, [point, cue.normal], request.reach, &mut self.faces)
                }
                None => scan(scenery.terrain(), point.truncate(), request.reach, &mut self.faces),
            }
        }
        let emission = Emission::<IS_3D> {
            scenery,
            tile_m: self.tile_m,
            faces: &self.faces,
            reach: request.reach,
            point,
            normal: cue.normal,
            direction: cue.direction,
            material: cue
                .material
                .and_then(|material| scenery.terrain().materials().get(material.index())),
            density: request.density,
            delay_s_per_tile: 1.0 / self.general.front_speed,
            conditions: self.conditions(),
            cold,
            hot: !matches!(cue.kind, CueKind::Strike(heat) if heat < 0.2),
            metallic: surface(scenery, cue) == Some(MaterialKind::Metallic),
        };
        self.made +=
            emission.play(effect, limit, &mut self.random, &mut self.batches, &mut self.rings);
    }
}

/// Cues are shown after their damage is done, so a pane that a bullet broke is no longer there.
fn impact_effect(scenery: Scenery<'_>, cue: &Cue) -> BuiltIn {
    let behind = cue.point - cue.normal * 0.04;
    let is_gone = match scenery.level() {
        Some(level) => matches!(level.cast_ray(cue.point.into(), behind.into()), Ok(None)),
        None => !scenery.is_solid(behind),
    };
    match surface(scenery, cue) {
        Some(MaterialKind::Hard) if is_gone => BuiltIn::Shatter,
        _ if cue.direction.dot(cue.normal) > 0.0 => BuiltIn::Spall,
        _ => BuiltIn::Impact,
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
