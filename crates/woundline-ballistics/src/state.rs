//! The data of the simulation, in the four groups that the systems borrow.

use woundline_core::{Error, ErrorKind, Result, memory, source::ShardId};

use crate::{
    events::{CueBuffer, Event, Hit, Tracers},
    level::Level,
    missiles::{Missiles, Relay},
    scenery::Scenery,
    settings::{Settings, Tuning},
    shapes::{Grid, History, Shapes},
    shards::{Chunks, CoolingClock, Pool, Shard},
    terrain::Terrain,
};

/// Room for the events of a few explosions, so that the buffers seldom have to grow.
const EVENT_CAPACITY: usize = 2048;

/// A crater raises an event for each of its voxels, so a 3D world keeps room for more.
pub const EVENT_CAPACITY_3D: usize = 16_384;
const HIT_CAPACITY: usize = 512;

/// What no step changes, and no input but one that takes the world from 2D to 3D or back.
pub(crate) struct Config {
    /// As the game gave them.
    pub(crate) given: Settings,
    tick_rate: f64,
    /// As the systems read them, which in a 3D world is in metres.
    pub(crate) settings: Settings,
    pub(crate) tuning: Tuning,
    pub(crate) seed: u64,
    /// Whether damage to tiles is applied. If the game or a server owns them, it is only reported.
    pub(crate) owns_tiles: bool,
    /// Whether shards and missiles are launched here. If a server owns them, it sends each one.
    pub(crate) owns_shards: bool,
}

impl Config {
    /// `settings` has been checked.
    pub(crate) fn new(settings: &Settings, seed: u64, tick_rate: f64) -> Self {
        Self {
            given: settings.clone(),
            tick_rate,
            settings: settings.clone(),
            tuning: Tuning::new(settings, tick_rate),
            seed,
            owns_tiles: !settings.terrain.host_owned,
            owns_shards: true,
        }
    }

    pub(crate) fn set_3d(&mut self, is_3d: bool) {
        self.settings = if is_3d { self.given.in_metres() } else { self.given.clone() };
        self.tuning = Tuning::new(&self.settings, self.tick_rate);
        self.tuning.sheet_m = self.given.metres_per_tile();
    }

    /// The length that a tile of the released settings has here: 1, or in 3D its size in metres.
    pub(crate) fn released_tile(&self) -> f32 {
        self.tuning.sheet_m / self.tuning.metres_per_tile
    }
}

/// The clocks, tiles, shards and missiles: the state that a client's replica shares with the server.
pub(crate) struct State {
    pub(crate) tick: u64,
    pub(crate) next_burst: u32,
    pub(crate) temperature: f32,
    pub(crate) cooling: CoolingClock,
    /// A 3D world's has one tile of air.
    pub(crate) terrain: Terrain,
    /// `None` in a 2D world.
    pub(crate) level: Option<Box<Level>>,
    pub(crate) pool: Pool,
    pub(crate) missiles: Missiles,
}

impl State {
    pub(crate) fn new(Config { settings, tuning, .. }: &Config) -> Result<Self> {
        let terrain = Terrain::new(settings, settings.terrain.width, settings.terrain.height)?;
        Ok(Self {
            tick: 0,
            next_burst: 1,
            temperature: settings.terrain.temperature,
            cooling: CoolingClock::default(),
            pool: Pool::new(tuning, Chunks::Tiles(terrain.chunks()))?,
            level: None,
            missiles: Missiles::new(settings)?,
            terrain,
        })
    }

    #[inline]
    pub(crate) fn scenery(&self) -> Scenery<'_> {
        Scenery { terrain: &self.terrain, level: self.level.as_deref() }
    }

    pub(crate) fn level(&self) -> Result<&Level> {
        let why = "this world is 2D, and has tiles in place of a level";
        self.level.as_deref().ok_or_else(|| Error::new(ErrorKind::NotApplicable, why))
    }

    pub(crate) fn tiles(&self) -> Result<&Terrain> {
        let why = "this world is 3D, and has a level in place of tiles";
        Some(&self.terrain)
            .filter(|_| self.level.is_none())
            .ok_or_else(|| Error::new(ErrorKind::NotApplicable, why))
    }

    /// Removes every shard.
    pub(crate) fn clear_shards(&mut self) {
        self.pool.clear(if self.level.is_some() {
            Chunks::Space
        } else {
            Chunks::Tiles(self.terrain.chunks())
        });
    }

    /// A hash of the tiles or of the level.
    pub(crate) fn scenery_digest(&self) -> u64 {
        self.level.as_ref().map_or_else(|| self.terrain.digest(), |level| level.digest())
    }

    /// Takes the number for an explosion, a shot or any other burst.
    pub(crate) fn take_burst(&mut self) -> u32 {
        let number = self.next_burst;
        self.next_burst = number.wrapping_add(1);
        number
    }

    /// The low bits of the tick. Shards store only these, and compare them by wrapping subtraction.
    pub(crate) fn now(&self) -> u32 {
        self.tick as u32
    }
}

/// The hit shapes and the hits on them: the state that only the server has.
pub(crate) struct Targets {
    pub(crate) shapes: Shapes,
    pub(crate) history: History,
    /// The hits that will land when the step finishes.
    pub(crate) hits: Vec<Hit>,
    /// A cache: the broad phase over `shapes`.
    pub(crate) grid: Grid,
    /// The shards that hits used up in the last step. It is not saved.
    pub(crate) spent: Vec<ShardId>,
    /// The fragments that go on from a shape. They are out of the pool until the end of the step, as
    /// they are on a replica, which is sent them before it.
    pub(crate) deflected: Vec<Shard>,
    pub(crate) relay: Relay,
    /// Scratch for a blast: the slots of the shapes in its range, and of those that are cover.
    pub(crate) in_blast: [Vec<u32>; 2],
}

impl Targets {
    pub(crate) fn new(config: &Config, terrain: &Terrain) -> Result<Self> {
        let capacity = config.settings.hits.shape_capacity;
        Ok(Self {
            shapes: Shapes::new(capacity)?,
            history: History::default(),
            deflected: Vec::with_capacity(HIT_CAPACITY),
            relay: Relay::default(),
            in_blast: [memory::reserved(capacity)?, memory::reserved(capacity)?],
            hits: Vec::with_capacity(HIT_CAPACITY),
            grid: Grid::new(terrain.dimensions(), &config.tuning)?,
            spent: Vec::with_capacity(HIT_CAPACITY),
        })
    }

    pub(crate) fn pending_hit(&mut self, index: u32) -> Result<&mut Hit> {
        let count = self.hits.len();
        let why = || format!("there is no hit {index}: {count} are pending");
        self.hits.get_mut(index as usize).ok_or_else(|| Error::new(ErrorKind::OutOfRange, why()))
    }
}

/// What has happened since the caller last drained it.
pub(crate) struct Output {
    pub(crate) events: Vec<Event>,
    pub(crate) cues: CueBuffer,
    pub(crate) tracers: Tracers,
}

impl Output {
    pub(crate) fn new(config: &Config) -> Result<Self> {
        Ok(Self {
            events: Vec::with_capacity(EVENT_CAPACITY),
            cues: CueBuffer::new(),
            tracers: Self::room_for_tracers(config, false)?,
        })
    }

    pub(crate) fn room_for_tracers(config: &Config, is_3d: bool) -> Result<Tracers> {
        Tracers::new(2 * config.settings.projectiles.capacity + 1024, is_3d)
    }
}
