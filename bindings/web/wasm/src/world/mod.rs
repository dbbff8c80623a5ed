//! The class `World`: making one, its clock, its events and what it draws.

pub(crate) mod attacks;
pub(crate) mod bodies;
mod care;
mod lag;
mod level;
mod saves;
mod shapes;

use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;
use woundline::{Name, Settings, Treatment, console::Record};

use crate::{
    drawing::Buffers,
    js::{
        Result, ToJs, Typed, object,
        read::{self, Options},
        types,
    },
    scenery::scenery_calls,
};

/// A simulation, in 2D or 3D. A point is `[x, y]` or `[x, y, z]`, to suit it.
#[wasm_bindgen]
pub struct World {
    pub(crate) inner: woundline::World,
    buffers: Buffers,
    /// Stands for every empty list of events, so that a quiet frame makes no garbage.
    nothing: JsValue,
    skipped_ticks: u64,
}

/// The options that a world and a client share.
pub(crate) const SETTINGS: &[&str] =
    &["settings", "seed", "tick_rate", "ballistics", "bodies", "particles"];

pub(crate) fn settings(options: &Options) -> Result<Settings> {
    let file = options.get("settings", read::bytes)?;
    let mut settings = file.map_or_else(|| Ok(Settings::default()), Settings::from_toml)?;
    settings = options.apply(settings, "seed", read::count, Settings::with_seed)?;
    settings = options.apply(settings, "tick_rate", read::number, Settings::with_tick_rate)?;
    let subsystems = [
        ("ballistics", Settings::without_ballistics as fn(Settings) -> Settings),
        ("bodies", Settings::without_bodies),
        ("particles", Settings::without_particles),
    ];
    for (key, without) in subsystems {
        if options.get(key, read::flag)? == Some(false) {
            settings = without(settings);
        }
    }
    Ok(settings)
}

pub(crate) fn records(world: &woundline::World) -> impl Iterator<Item = Record> {
    world.events().iter().filter_map(|event| Record::of_event(world, event))
}

impl World {
    fn world(&self) -> Result<&woundline::World> {
        Ok(&self.inner)
    }
}

scenery_calls!(World);

#[wasm_bindgen]
impl World {
    /// A 2D world of air. `newLevel` and `loadMap` can make it 3D.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Option<types::WorldOptions>) -> Result<World> {
        let inner =
            woundline::World::new(&settings(&Options::new(options.as_deref(), &[SETTINGS])?)?)?;
        let nothing = Object::freeze(Array::new().unchecked_ref::<Object>()).into();
        Ok(Self { inner, buffers: Buffers::new(), nothing, skipped_ticks: 0 })
    }

    /// Runs one tick.
    pub fn step(&mut self) {
        self.inner.step();
    }

    /// Runs the ticks that are due after so many seconds, and returns how many ran. It is for a
    /// frame: it runs at most `world.max_catch_up_s` of them, by default a quarter of a second.
    pub fn advance(&mut self, seconds: f64) -> Result<f64> {
        let advanced = self.inner.advance(seconds)?;
        self.skipped_ticks += advanced.skipped;
        Ok(advanced.ticks as f64)
    }

    /// The ticks that `advance` has given up after stalls, as while a tab was hidden.
    #[wasm_bindgen(getter, js_name = skippedTicks)]
    pub fn skipped_ticks(&self) -> f64 {
        self.skipped_ticks as f64
    }

    /// The ticks that have run.
    #[wasm_bindgen(getter)]
    pub fn tick(&self) -> f64 {
        self.inner.tick() as f64
    }

    /// The simulated time.
    #[wasm_bindgen(getter)]
    pub fn seconds(&self) -> f64 {
        self.inner.seconds()
    }

    /// Ticks a second.
    #[wasm_bindgen(getter, js_name = tickRate)]
    pub fn tick_rate(&self) -> f64 {
        self.inner.settings().tick_rate()
    }

    /// The share of a tick that `advance` has left over, for drawing between ticks.
    #[wasm_bindgen(getter, js_name = tickFraction)]
    pub fn tick_fraction(&self) -> f64 {
        self.inner.tick_fraction()
    }

    /// Whether it has a level, and not a map of tiles.
    #[wasm_bindgen(getter)]
    pub fn is3d(&self) -> bool {
        self.inner.is_3d()
    }

    /// How many shards, projectiles and thrown things are in the air.
    #[wasm_bindgen(getter)]
    pub fn flying(&self) -> u32 {
        let missiles = self.inner.projectile_counts();
        self.inner.shard_counts().flying + missiles.flying + missiles.thrown
    }

    /// A hash of all that can affect the future, in hex, as `woundline run` prints it.
    pub fn hash(&self) -> String {
        format!("{:016x}", self.inner.hash())
    }

    /// What has happened since `clearEvents`.
    pub fn events(&self) -> types::Events {
        match self.inner.events() {
            [] => self.nothing.typed(),
            events => events.typed(),
        }
    }

    /// The same events as the console tells them, without the minor ones.
    pub fn records(&self) -> types::Records {
        match self.inner.events() {
            [] => self.nothing.typed(),
            _ => Vec::from_iter(records(&self.inner)).typed(),
        }
    }

    /// Call it once a frame, or the events gather without end.
    #[wasm_bindgen(js_name = clearEvents)]
    pub fn clear_events(&mut self) {
        self.inner.clear_events();
    }

    /// All its settings, as TOML.
    pub fn settings(&self) -> String {
        self.inner.settings().to_toml()
    }

    /// Goes on under other settings, which are given as to the constructor.
    pub fn retune(&mut self, options: &types::WorldOptions) -> Result<()> {
        Ok(self.inner.retune(&settings(&Options::new(Some(options), &[SETTINGS])?)?)?)
    }

    /// The names that its settings give to things.
    pub fn names(&self) -> types::Names {
        let settings = self.inner.settings();
        let list = |names: &mut dyn Iterator<Item = &Name>| Vec::from_iter(names).to_js();
        let names = object(&[
            ("explosives", &list(&mut settings.explosives())),
            ("cartridges", &list(&mut settings.cartridges())),
            ("weapons", &list(&mut settings.weapons())),
            ("blows", &list(&mut settings.blows())),
            ("armour", &list(&mut settings.armour())),
            ("drugs", &list(&mut settings.drugs())),
            ("fluids", &list(&mut settings.fluids())),
            ("treatments", &Vec::from_iter(Treatment::WORDS.iter().map(|(word, _)| *word))),
            ("shard_materials", &list(&mut settings.shard_materials())),
            ("shard_classes", &list(&mut settings.classes())),
        ]);
        names.typed()
    }

    /// How full its pools are.
    pub fn counts(&self) -> types::Counts {
        let (shards, missiles) = (self.inner.shard_counts(), self.inner.projectile_counts());
        let counts = object(&[
            ("flying", &shards.flying),
            ("stuck", &shards.stuck),
            ("debris", &shards.debris),
            ("capacity", &shards.capacity),
            ("evicted", &shards.evicted),
            ("refused", &shards.refused),
            ("projectiles", &missiles.flying),
            ("projectiles_refused", &missiles.refused),
            ("thrown", &missiles.thrown),
            ("particles", &self.inner.particle_counts().live),
        ]);
        counts.typed()
    }

    /// Every shard, the flying ones first.
    pub fn shards(&mut self) -> types::Shards {
        let world = &self.inner;
        self.buffers.shards(
            world.is_3d(),
            |items| _ = world.shard_instances(items),
            |items| _ = world.shard_instances_3d(items),
        )
    }

    /// The id of each of `shards()`, in the same order, by which to draw trails.
    #[wasm_bindgen(js_name = shardIds)]
    pub fn shard_ids(&mut self) -> types::ShardIds {
        self.buffers.shard_ids(&self.inner)
    }

    /// The visible particles of one pool.
    pub fn particles(&mut self, pool: &types::Pool) -> Result<types::Particles> {
        self.buffers.particles(Some(&self.inner), pool)
    }

    /// The stretches that bullets flew in the last tick.
    pub fn tracers(&mut self) -> types::Tracers {
        self.buffers.tracers(Some(&self.inner))
    }
}
