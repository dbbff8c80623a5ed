//! The state of the ballistics half, and the order of its tick.

use woundline_core::{Result, check, digest::Digest, source::ShardId};

use crate::{
    Cue, Event, Frame, Hit, Settings, SimdLevel, Terrain,
    crater::Crater,
    cue::Cues,
    flight::{Engine, Scene},
    pool::Pool,
    replica::Duty,
    shapes::{Grid, Shapes},
    shard::Cooling,
    tuning::Tuning,
};

/// Room for the events of a few explosions, so that the buffers seldom have to grow.
const EVENT_ROOM: usize = 2048;
const HIT_ROOM: usize = 512;

/// Terrain, shards and hit shapes on one fixed tick.
///
/// Every change goes through [`apply`](Self::apply). A tick is [`begin_step`](Self::begin_step),
/// after which the hits can be reviewed, and [`finish_step`](Self::finish_step).
pub struct Ballistics {
    // Fixed at creation.
    pub(crate) settings: Settings,
    pub(crate) tuning: Tuning,
    pub(crate) seed: u64,
    settings_digest: Digest,

    // State that a replica shares.
    pub(crate) tick: u64,
    pub(crate) terrain: Terrain,
    pub(crate) pool: Pool,
    pub(crate) next_burst: u32,
    pub(crate) temperature: f32,
    pub(crate) cooling: Cooling,

    // State that only the server has.
    pub(crate) shapes: Shapes,
    pub(crate) hits: Vec<Hit>,

    // Caches, scratch and results.
    pub(crate) grid: Grid,
    pub(crate) crater: Crater,
    pub(crate) spent: Vec<ShardId>,
    pub(crate) events: Vec<Event>,
    pub(crate) cues: Cues,
    pub(crate) engine: Engine,
    pub(crate) duty: Duty,
}

impl Ballistics {
    /// Reserves the map and the pools that `settings` asks for.
    pub fn new(settings: &Settings, seed: u64, tick_rate: f64) -> Result<Self> {
        settings.check()?;
        check::within("the tick rate", tick_rate, 1.0..=1000.0)?;
        let tuning = Tuning::new(settings, tick_rate);
        let terrain = Terrain::new(settings, settings.terrain.width, settings.terrain.height)?;
        Ok(Self {
            settings: settings.clone(),
            seed,
            settings_digest: Digest::default().value(&(settings, seed, tick_rate)),
            tick: 0,
            pool: Pool::new(&tuning, terrain.chunks())?,
            next_burst: 1,
            temperature: settings.terrain.temperature,
            cooling: Cooling::default(),
            shapes: Shapes::new(settings.hits.shape_capacity)?,
            hits: Vec::with_capacity(HIT_ROOM),
            grid: Grid::new(terrain.dimensions(), &tuning)?,
            crater: Crater::new(),
            spent: Vec::with_capacity(HIT_ROOM),
            events: Vec::with_capacity(EVENT_ROOM),
            cues: Cues::new(),
            engine: Engine::new(),
            duty: Duty::Alone,
            terrain,
            tuning,
        })
    }

    /// Flies the shards and applies what they do to the terrain and to themselves.
    pub fn begin_step(&mut self) {
        let first_event = self.events.len();
        self.spent.clear();
        self.tread_on_debris();
        self.tick += 1;
        let shards = &self.tuning.shards;
        let chill = if self.is_cold() { shards.cold_cooling } else { 1.0 };
        self.cooling.advance(shards.cooling * chill * self.tuning.tick_s);
        if !self.pool.resting().is_empty() {
            self.pool.expire(self.now(), &self.tuning.lifetimes);
        }
        if !self.pool.flying().is_empty() {
            self.shapes.index_into(&mut self.grid);
            let scene = Scene {
                terrain: &self.terrain,
                shapes: &self.shapes,
                grid: &self.grid,
                tuning: &self.tuning,
                cooling: self.cooling,
                seed: self.seed,
                now: self.now(),
                cosmetic: self.cues.wanted,
            };
            let outcomes = self.engine.fly(&scene, self.pool.lanes());
            self.apply_outcomes(outcomes as u32);
        }
        self.note_step(first_event);
    }

    /// Both halves of a tick.
    pub fn step(&mut self) {
        self.begin_step();
        self.finish_step();
    }

    /// The shards that hits used up in the last step, dropped hits included. A replica without
    /// shapes that removes them before its own step stays the same to the bit.
    pub fn spent_shards(&self) -> &[ShardId] {
        &self.spent
    }

    /// Hands over what has happened since the last call.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    /// Starts raising cosmetic events. They change no result.
    pub fn want_cues(&mut self) {
        self.cues.wanted = true;
    }

    /// Raises a cosmetic event from outside.
    pub fn cue(&mut self, cue: Cue) {
        self.cues.push(cue);
    }

    /// Hands over the cosmetic events since the last call, with the tiles to show them among.
    pub fn drain_cues(&mut self) -> (&Terrain, impl Iterator<Item = Cue>) {
        (&self.terrain, self.cues.waiting.drain(..))
    }

    /// The cosmetic events that found their buffer full, ever.
    pub fn dropped_cues(&self) -> u64 {
        self.cues.dropped
    }

    /// Whether it is cold enough for shards to cool faster, and for steam to show.
    pub fn is_cold(&self) -> bool {
        self.temperature < self.tuning.shards.cold_below
    }

    /// A hash of the settings, the terrain and the shards: all that a replica shares.
    pub fn hash(&self) -> u64 {
        let clocks = (self.tick, self.next_burst, self.temperature, self.cooling.0);
        self.settings_digest.value(&(clocks, self.terrain.digest(), self.pool.digest())).finish()
    }

    /// A hash of the rest of the state: the shapes, and the hits that have yet to land.
    pub fn shapes_hash(&self) -> u64 {
        Digest::default().value(&self.shapes.all).value(&self.hits).finish()
    }

    /// Hashes of the terrain and of the shards that stay the same while nothing happens.
    pub fn digests(&self) -> [u64; 2] {
        let shards = (self.next_burst, self.temperature, self.pool.digest());
        [self.terrain.digest(), Digest::default().value(&shards).finish()]
    }

    /// How many steps have begun.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The tiles.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Where the grid lies in the game's units.
    pub fn frame(&self) -> Frame {
        self.terrain.frame
    }

    /// In degrees Celsius.
    pub fn temperature(&self) -> f32 {
        self.temperature
    }

    /// The vector instructions in use.
    pub fn simd_level(&self) -> SimdLevel {
        self.engine.level
    }

    /// Uses other vector instructions, if the machine has them.
    pub fn set_simd_level(&mut self, level: SimdLevel) -> Result<()> {
        self.engine.set_level(level)
    }

    /// Flies shards on this many threads. One starts none.
    pub fn set_threads(&mut self, count: u32) -> Result<()> {
        self.engine.set_threads(count)
    }

    /// Shards keep only these bits of a tick, and compare them by wrapping subtraction.
    pub(crate) fn now(&self) -> u32 {
        self.tick as u32
    }

    pub(crate) fn host_owned(&self) -> bool {
        self.settings.terrain.host_owned || self.follows()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Explosion, Input, Tile, TileRect};

    #[test]
    fn ticks_and_bursts_wrap_without_a_trace() {
        let [from_zero, near_limit] = [0, u64::from(u32::MAX) - 30].map(|start| {
            let mut world = Ballistics::new(&Settings::default(), 1, 60.0).unwrap();
            (world.tick, world.next_burst) = (start, u32::MAX);
            let tile = Tile::new(world.terrain.material_id("dirt").unwrap());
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
