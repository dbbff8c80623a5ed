//! The buffers that a renderer reads in place. Each keeps its room and its JavaScript object, so
//! that a frame makes no garbage.

use wasm_bindgen::prelude::*;
use woundline::{
    ParticleInstance, ParticleInstance3d, ParticlePool, ShardInstance, ShardInstance3d, World,
    internal,
};

use crate::js::{Result, read, types};

#[wasm_bindgen(raw_module = "../instances.js")]
extern "C" {
    #[derive(Clone)]
    type Instances;

    #[wasm_bindgen(constructor)]
    fn new(kind: &str, memory: JsValue) -> Instances;

    #[wasm_bindgen(method, js_name = pointAt)]
    fn point_at(this: &Instances, address: u32, capacity: u32, count: u32, is_3d: bool);
}

struct Buffer<T> {
    items: Vec<T>,
    view: Instances,
}

impl<T> Buffer<T> {
    fn new(kind: &str) -> Self {
        Self { items: Vec::new(), view: Instances::new(kind, wasm_bindgen::memory()) }
    }

    fn filled<V: JsCast>(&mut self, is_3d: bool, fill: impl FnOnce(&mut Vec<T>)) -> V {
        self.items.clear();
        fill(&mut self.items);
        let (address, capacity) = (self.items.as_ptr() as u32, self.items.capacity() as u32);
        self.view.point_at(address, capacity, self.items.len() as u32, is_3d);
        self.view.clone().unchecked_into()
    }
}

/// A buffer for each dimension.
struct Pair<Flat, Deep>(Buffer<Flat>, Buffer<Deep>);

impl<Flat, Deep> Pair<Flat, Deep> {
    fn new(kind: &str) -> Self {
        Self(Buffer::new(kind), Buffer::new(kind))
    }

    fn filled<V: JsCast>(
        &mut self,
        is_3d: bool,
        flat: impl FnOnce(&mut Vec<Flat>),
        deep: impl FnOnce(&mut Vec<Deep>),
    ) -> V {
        if is_3d { self.1.filled(true, deep) } else { self.0.filled(false, flat) }
    }
}

pub(crate) struct Buffers {
    shards: Pair<ShardInstance, ShardInstance3d>,
    shard_ids: Buffer<u64>,
    particles: [Pair<ParticleInstance, ParticleInstance3d>; 3],
    tracers: Pair<woundline::Tracer, woundline::Tracer3d>,
}

impl Buffers {
    pub(crate) fn new() -> Self {
        Self {
            shards: Pair::new("shards"),
            shard_ids: Buffer::new("ids"),
            particles: [(); 3].map(|()| Pair::new("particles")),
            tracers: Pair::new("tracers"),
        }
    }

    /// A client eases its shards, so it has its own ways to fill these.
    pub(crate) fn shards(
        &mut self,
        is_3d: bool,
        flat: impl FnOnce(&mut Vec<ShardInstance>),
        deep: impl FnOnce(&mut Vec<ShardInstance3d>),
    ) -> types::Shards {
        self.shards.filled(is_3d, flat, deep)
    }

    pub(crate) fn shard_ids(&mut self, world: &World) -> types::ShardIds {
        let shards = internal::ballistics(world).into_iter().flat_map(|all| all.shard_instances());
        self.shard_ids.filled(world.is_3d(), |ids| ids.extend(shards.map(|(id, _)| id.to_bits())))
    }

    /// A client that has not joined has no world, and nothing to draw.
    pub(crate) fn particles(
        &mut self,
        world: Option<&World>,
        pool: &JsValue,
    ) -> Result<types::Particles> {
        let pools = [
            ("lit", ParticlePool::Lit),
            ("glowing", ParticlePool::Glowing),
            ("sparks", ParticlePool::Sparks),
        ];
        let pool = read::among_in_place("pool", pool, &pools)?;
        Ok(self.particles[pool as usize].filled(
            world.is_some_and(World::is_3d),
            |items| world.iter().for_each(|world| _ = world.particle_instances(pool, items)),
            |items| world.iter().for_each(|world| _ = world.particle_instances_3d(pool, items)),
        ))
    }

    pub(crate) fn tracers(&mut self, world: Option<&World>) -> types::Tracers {
        self.tracers.filled(
            world.is_some_and(World::is_3d),
            |items| items.extend(world.into_iter().flat_map(World::tracers)),
            |items| items.extend(world.into_iter().flat_map(World::tracers_3d)),
        )
    }
}
