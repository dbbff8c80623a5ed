//! The subsystem as its caller sees it. This file has its making, and the order of a tick.

mod inputs;
mod output;
mod queries;
mod storage;

pub use storage::UnwrittenShards;
use woundline_core::{Result, check, digest::Digest, workers::Workers};

use crate::{
    flight::{Executor, Scene, SimdLevel},
    journal::ChangeLog,
    level::Aabb,
    save,
    settings::Settings,
    shapes::{PartTurn, ShapeId},
    state::{Config, Output, State, Targets},
    systems::{
        crater::Crater,
        hits, outcomes,
        passage::{Flesh, Passage},
        projectiles, thrown,
    },
};

/// Terrain, shards, missiles and hit shapes on one fixed tick.
///
/// Every change goes through [`apply`](Self::apply). A tick is [`begin_step`](Self::begin_step),
/// after which the hits can be reviewed, and [`finish_step`](Self::finish_step).
pub struct Ballistics {
    pub(crate) config: Config,
    pub(crate) state: State,
    pub(crate) targets: Targets,
    pub(crate) output: Output,
    settings_digest: Digest,
    crater: Crater,
    executor: Executor,
    log: Option<ChangeLog>,
}

impl Ballistics {
    /// Reserves the map and the pools that `settings` asks for.
    pub fn new(settings: &Settings, seed: u64, tick_rate: f64) -> Result<Self> {
        settings.check()?;
        check::within("the tick rate", tick_rate, 1.0..=1000.0)?;
        let config = Config::new(settings, seed, tick_rate);
        let state = State::new(&config)?;
        Ok(Self {
            settings_digest: Digest::default().value(&(settings, seed, tick_rate)),
            targets: Targets::new(&config, &state.terrain)?,
            output: Output::new(&config)?,
            crater: Crater::new(),
            executor: Executor::new(),
            log: None,
            config,
            state,
        })
    }

    /// Flies the shards and missiles, and applies what they do to the terrain and to themselves.
    pub fn begin_step(&mut self, flesh: &dyn Flesh) {
        let (first_event, is_cold) = (self.output.events.len(), self.is_cold());
        let Self { config, state, targets, output, executor, crater, log, .. } = self;
        let tuning = &config.tuning;
        targets.spent.clear();
        targets.history.lag = None;
        hits::tread_on_debris(config, state, targets);
        state.tick += 1;
        let chill = if is_cold { tuning.shards.cold_cooling } else { 1.0 };
        state.cooling.advance(tuning.shards.cooling * chill * tuning.tick_s);
        if !state.pool.resting().is_empty() {
            state.pool.expire(state.now(), &tuning.lifetimes);
        }
        if !state.pool.flying().is_empty() {
            let level = state.level.as_deref();
            let mut shape_bounds = Aabb::EMPTY;
            if level.is_some() {
                shape_bounds = targets.shapes.index_volumes();
            } else {
                targets.shapes.index_into(&mut targets.grid);
                // Fragments reach too far for the grid.
                if state.pool.has_depth() {
                    targets.shapes.update_index();
                }
            }
            let scene = Scene {
                level,
                shape_bounds,
                level_bounds: level.map_or(Aabb::EMPTY, |level| level.extent()),
                bottom: level.map_or(f32::MIN, |level| level.bottom()),
                takes_short_cuts: executor.token.is_some(),
                settings: &config.settings,
                wind: state.missiles.air_velocity * tuning.tiles_per_metre,
                terrain: &state.terrain,
                shapes: &targets.shapes,
                grid: &targets.grid,
                tuning,
                cooling: state.cooling,
                seed: config.seed,
                now: state.now(),
                wants_cues: output.cues.enabled,
            };
            let count = executor.fly(&scene, state.pool.lanes());
            outcomes::apply(config, state, targets, output, count as u32);
        }
        // After the shards: a replica removes those that will hit a shape before it steps, and so
        // none may be both thrown and used up in one step.
        if !state.missiles.projectiles.is_empty() {
            projectiles::step(
                &mut Passage { config, state, targets, output, flesh },
                executor.token,
            );
        }
        if !state.missiles.thrown.is_empty() {
            thrown::step(config, state, targets, crater, output);
        }
        targets.relay.incoming.clear();
        targets.deflected.iter().for_each(|fragment| _ = state.pool.launch(fragment, tuning));
        if let Some(log) = log {
            log.log_step(config, state, targets, &output.events[first_event..]);
        }
        targets.deflected.clear();
    }

    /// Puts each pending hit through its shape's armour, and reports it.
    pub fn finish_step(&mut self) {
        hits::land(&self.config, &mut self.targets, &mut self.output.events);
    }

    /// Adds the shapes as they are to the history, if one is kept. Call it last in a tick.
    pub fn record_history(&mut self, turn_of: impl Fn(ShapeId) -> Option<PartTurn>) {
        self.targets.history.record(&self.targets.shapes, turn_of);
    }

    /// Runs a whole tick.
    pub fn step(&mut self) {
        self.begin_step(&());
        self.finish_step();
    }

    /// Stops damaging tiles and launching shards, for a client whose server sends it both.
    pub fn defer_to_server(&mut self) {
        (self.config.owns_tiles, self.config.owns_shards) = (false, false);
    }

    /// Uses other vector instructions, if the machine has them.
    pub fn set_simd_level(&mut self, level: SimdLevel) -> Result<()> {
        self.executor.set_level(level)
    }

    /// Flies shards on these threads.
    pub fn set_workers(&mut self, workers: Workers) {
        self.executor.workers = workers;
    }

    /// Takes over the threads and vector instructions of the subsystem that this one replaces.
    pub fn take_executor(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.executor, &mut other.executor);
    }

    /// Checksums of the scenery, of all that flies or rests, and of the shapes. After the first call,
    /// they take no time for a resting shard or a shape that has stayed as it was.
    pub fn checksums(&mut self) -> [u64; 3] {
        let Self { state, targets, .. } = self;
        let shards = Digest::default().value(&(state.next_burst, state.temperature));
        let shards = state.missiles.add_to(shards.word(state.pool.checksum()));
        [state.scenery_digest(), shards.finish(), save::checksum_targets(state, targets)]
    }

    /// Starts the counters of an empty subsystem late, to test what happens where they wrap.
    pub fn skip_to(&mut self, tick: u64, next_burst: u32) {
        (self.state.tick, self.state.next_burst) = (tick, next_burst);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        input::{Explosion, Input},
        terrain::{Tile, TileRect},
    };

    #[test]
    fn ticks_and_bursts_wrap_without_a_trace() {
        let [from_zero, near_limit] = [0, u64::from(u32::MAX) - 30].map(|start| {
            let mut world = Ballistics::new(&Settings::default(), 1, 60.0).unwrap();
            (world.state.tick, world.state.next_burst) = (start, u32::MAX);
            let tile = Tile::new(world.state.terrain.material_id("dirt").unwrap());
            world.apply(&Input::Fill(TileRect::between([0, 0], [255, 20]), tile)).unwrap();
            let mut counts = vec![];
            for tick in 0..7000 {
                if tick % 20 == 0 && tick < 60 {
                    world.apply(&Input::Explode(Explosion::new("mine", [100.0, 22.0]))).unwrap();
                }
                world.step();
                counts.push(world.shard_counts());
            }
            counts
        });
        assert_eq!(from_zero, near_limit);
        let (landed, expired) = (from_zero[1000], from_zero[6999]);
        assert!(landed.stuck > 0 && expired.stuck == 0, "{landed:?} {expired:?}");
    }
}
