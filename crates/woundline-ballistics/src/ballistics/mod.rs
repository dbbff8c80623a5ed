//! The subsystem as its caller sees it: the input function, and the order of a tick.

mod queries;
mod storage;

use woundline_core::{
    Result, check,
    digest::Digest,
    math::{self, Vec3},
};

use crate::{
    events::{Cue, Event, Tracer3d},
    flight::{Executor, Scene, SimdLevel},
    input::{Applied, Input},
    journal::{Change, ChangeLog},
    level::Aabb,
    missiles::check_air_velocity,
    scenery::Scenery,
    settings::{Settings, TEMPERATURES},
    shapes::{PartTurn, ShapeDef, ShapeId},
    state::{Config, Output, State, Targets},
    systems::{
        crater::Crater,
        editor::Editor,
        explosion, hits, launch,
        level::{self, Replacement},
        outcomes,
        passage::{Flesh, Passage},
        projectiles, shot, thrown,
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

    /// Checks an input and applies it. After an error nothing has changed.
    pub fn apply(&mut self, input: &Input<'_>) -> Result<Applied> {
        self.apply_among(input, &())
    }

    /// As [`apply`](Self::apply), where some shapes stand for bodies that a ray can go through.
    pub fn apply_among(&mut self, input: &Input<'_>, flesh: &dyn Flesh) -> Result<Applied> {
        let first_event = self.output.events.len();
        let applied = self.dispatch(input, flesh)?;
        self.reserve();
        if let Self { config, state, targets, output, log: Some(log), .. } = self {
            log.log_input(config, state, &mut targets.relay, input, &output.events[first_event..]);
        }
        Ok(applied)
    }

    /// Makes the room that a step may need for the history, and among voxels.
    #[inline]
    pub(crate) fn reserve(&mut self) {
        self.targets.history.reserve(&self.targets.shapes);
        if let Some(level) =
            self.state.level.as_mut().filter(|level| level.voxels.brick_count() > 0)
        {
            level.voxels.reserve();
            self.crater.reserve_voxels();
        }
    }

    fn dispatch(&mut self, input: &Input<'_>, flesh: &dyn Flesh) -> Result<Applied> {
        let Self { config, state, targets, output, crater, .. } = self;
        let (frame, shapes) = (state.terrain.frame, &mut targets.shapes);
        let material_of =
            |def: ShapeDef| def.material.map(|name| state.terrain.material_id(&name)).transpose();
        match *input {
            Input::NewMap(size) => {
                level::check_can_become(state, targets, false, false)?;
                level::replace(config, (state, targets, output), Replacement::Map(size))?
            }
            Input::Level(ref input) => {
                return level::apply(config, (state, targets, output), input);
            }
            Input::Fill(rect, tile) => Editor::new(config, state, output).fill(rect, tile)?,
            Input::WriteTiles(rect, ref tiles) => {
                Editor::new(config, state, output).write_rect(rect, tiles)?
            }
            Input::Temperature(celsius) => {
                let celsius = check::within("the temperature", celsius, TEMPERATURES)?;
                state.temperature = math::snap(celsius);
            }
            Input::Explode(ref explosion) => {
                let report = explosion::explode(config, state, targets, crater, output, explosion)?;
                return Ok(Applied::Explosion(report));
            }
            Input::Shoot(ref shot) => {
                let mut passage = Passage { config, state, targets, output, flesh };
                return shot::shoot(&mut passage, shot).map(Applied::Shot);
            }
            Input::Fire(ref def) => {
                return projectiles::fire(config, state, targets, output, def).map(Applied::Shot);
            }
            Input::Throw(ref throw) => {
                return thrown::throw(config, state, targets, output, throw).map(Applied::Thrown);
            }
            Input::AirVelocity(velocity) => {
                state.missiles.air_velocity = check_air_velocity(velocity, frame.is_3d)?
            }
            Input::Impact(ref impact) => {
                return shot::impact(config, state, output, impact).map(Applied::Chips);
            }
            Input::Scatter(ref scatter) => {
                return launch::scatter(config, state, scatter).map(Applied::Burst);
            }
            Input::AddShards(ref shards, attack) => {
                return launch::add_shards(config, state, shards, attack).map(Applied::Burst);
            }
            Input::RemoveShards(ref ids) => state.pool.remove_by_id(ids, &mut targets.spent),
            Input::ClearShards => {
                state.clear_shards();
                state.missiles.clear();
            }
            Input::AddShape(def) => {
                return shapes.add(def, material_of(def)?, frame).map(Applied::Shape);
            }
            Input::MoveShape(shape, geometry) => shapes.place(shape, geometry, frame)?,
            Input::RedefineShape(shape, def) => {
                shapes.redefine(shape, def, material_of(def)?, frame)?
            }
            Input::RemoveShape(shape) => shapes.remove(shape)?,
            Input::SetArmour(shape, kind) => {
                let slot = shapes.slot(shape)?;
                let armour = kind.map(|kind| config.settings.armour.piece(kind, None));
                shapes.all[slot].armour = armour.transpose()?;
            }
            Input::PutArmour(shape, armour) => {
                let slot = shapes.slot(shape)?;
                shapes.all[slot].armour =
                    Some(config.settings.armour.piece(armour.kind, Some(armour.durability))?);
            }
            Input::SetHitDamage(hit, damage) => {
                let damage = check::within("the damage of a hit", damage, 0.0..=1e6)?;
                targets.pending_hit(hit)?.damage = math::snap(damage);
            }
            Input::KeepHistory(seconds) => targets.history.set_seconds(seconds, &config.tuning)?,
            Input::Lag(ticks) => {
                let reach = targets.history.reach();
                check::within("the lag in ticks", ticks.unwrap_or(0.0), 0.0..=reach)?;
                targets.history.lag = ticks.filter(|_| targets.history.seconds > 0.0);
            }
            Input::DropHit(hit) => targets.pending_hit(hit)?.dropped = true,
        }
        Ok(Applied::Done)
    }

    /// Moves live shapes without turning them, each to a centre within the bounds of a creature's
    /// position. It is [`Input::MoveShape`] without the checks, and no replica needs to know of it.
    #[inline]
    pub fn recentre_shapes(&mut self, centres: impl Iterator<Item = (ShapeId, Vec3)>) {
        let frame = self.state.terrain.frame;
        for (shape, centre) in centres {
            self.targets
                .shapes
                .recentre(shape, (centre - frame.origin.extend(0.0)) / frame.tile_size);
        }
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

    /// Whether any of the events that wait is a hit.
    pub fn has_hits(&self) -> bool {
        self.output.events.iter().any(|event| matches!(event, Event::Hit(_)))
    }

    /// Hands over the events since the last call.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.output.events.drain(..)
    }

    /// Hands over the tracers since the last call.
    pub fn drain_tracers(&mut self) -> impl Iterator<Item = Tracer3d> {
        self.output.tracers.drain()
    }

    /// Replaces the tracers with as many of these as fit.
    pub fn set_tracers(&mut self, tracers: &[Tracer3d]) {
        self.output.tracers.clear();
        tracers.iter().for_each(|tracer| self.output.tracers.push(*tracer));
    }

    /// Starts raising cosmetic events. They change no result.
    pub fn enable_cues(&mut self) {
        self.output.cues.enabled = true;
    }

    /// Raises a cosmetic event from outside.
    pub fn cue(&mut self, cue: Cue) {
        self.output.cues.push(cue);
    }

    /// Hands over the cosmetic events since the last call, with the scenery that they happened in.
    pub fn drain_cues(&mut self) -> (Scenery<'_>, impl Iterator<Item = Cue>) {
        (self.state.scenery(), self.output.cues.waiting.drain(..))
    }

    /// Starts a new, empty log of changes for replicas, in explicit or seeded mode.
    pub fn start_log(&mut self, explicit: bool) {
        self.log = Some(ChangeLog { changes: Vec::new(), explicit });
        self.state.pool.track_transitions(explicit);
        let relay = &mut self.targets.relay;
        (relay.outgoing, relay.changed) = (Some(Vec::new()), explicit.then(Vec::new));
    }

    /// Stops logging changes.
    pub fn stop_log(&mut self) {
        self.log = None;
        self.state.pool.track_transitions(false);
        (self.targets.relay.outgoing, self.targets.relay.changed) = (None, None);
    }

    /// Hands over the changes that have been logged since the last call.
    pub fn drain_changes(&mut self) -> impl Iterator<Item = Change> {
        self.log.iter_mut().flat_map(|log| log.changes.drain(..))
    }

    /// Stops damaging tiles and launching shards, for a client whose server sends it both.
    pub fn defer_to_server(&mut self) {
        (self.config.owns_tiles, self.config.owns_shards) = (false, false);
    }

    /// Uses other vector instructions, if the machine has them.
    pub fn set_simd_level(&mut self, level: SimdLevel) -> Result<()> {
        self.executor.set_level(level)
    }

    /// Flies shards on this many threads. With 1, no thread is started.
    pub fn set_threads(&mut self, count: u32) -> Result<()> {
        self.executor.set_threads(count)
    }

    /// Takes over the threads and vector instructions of the subsystem that this one replaces.
    pub fn take_executor(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.executor, &mut other.executor);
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
        input::Explosion,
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
