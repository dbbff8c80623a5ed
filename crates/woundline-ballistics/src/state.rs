//! The data of the simulation, in the four groups that the systems borrow.

use woundline_core::{Error, ErrorKind, Result, memory, source::ShardId};

use crate::{
    events::{CueBuffer, Event, Hit, Tracer},
    missiles::{Missiles, Relay},
    settings::{Settings, Tuning},
    shapes::{Grid, Shapes},
    shards::{CoolingClock, Pool},
    terrain::Terrain,
};

/// Room for the events of a few explosions, so that the buffers seldom have to grow.
const EVENT_CAPACITY: usize = 2048;
const HIT_CAPACITY: usize = 512;

/// What no input or step changes.
pub(crate) struct Config {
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
            settings: settings.clone(),
            tuning: Tuning::new(settings, tick_rate),
            seed,
            owns_tiles: !settings.terrain.host_owned,
            owns_shards: true,
        }
    }
}

/// The clocks, tiles, shards and missiles: the state that a client's replica shares with the server.
pub(crate) struct State {
    pub(crate) tick: u64,
    pub(crate) next_burst: u32,
    pub(crate) temperature: f32,
    pub(crate) cooling: CoolingClock,
    pub(crate) terrain: Terrain,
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
            pool: Pool::new(tuning, terrain.chunks())?,
            missiles: Missiles::new(settings)?,
            terrain,
        })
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
    /// The hits that will land when the step finishes.
    pub(crate) hits: Vec<Hit>,
    /// A cache: the broad phase over `shapes`.
    pub(crate) grid: Grid,
    /// The shards that hits used up in the last step. It is not saved.
    pub(crate) spent: Vec<ShardId>,
    pub(crate) relay: Relay,
    /// Scratch for a blast: the slots of the shapes in its range, and of those that are cover.
    pub(crate) in_blast: [Vec<u32>; 2],
}

impl Targets {
    pub(crate) fn new(config: &Config, terrain: &Terrain) -> Result<Self> {
        let capacity = config.settings.hits.shape_capacity;
        Ok(Self {
            shapes: Shapes::new(capacity)?,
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
    /// It never grows: once it is full, later tracers are left out.
    pub(crate) tracers: Vec<Tracer>,
}

impl Output {
    pub(crate) fn new(config: &Config) -> Result<Self> {
        Ok(Self {
            events: Vec::with_capacity(EVENT_CAPACITY),
            cues: CueBuffer::new(),
            tracers: memory::reserved(2 * config.settings.projectiles.capacity + 1024)?,
        })
    }
}
