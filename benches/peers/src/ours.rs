//! Woundline through its public API, and a bare loop as the lower bound for any engine.

use std::hint::black_box;

use fearless_simd::{Level, dispatch};
use woundline::{Attack, Result, Settings, ShardDef, SimdLevel, TileRect, World};

use crate::arena::{Arena, DRAG, Engine, GRAVITY, HEIGHT, Shard, TICK_S, WIDTH};

pub struct Woundline(pub World);

impl Woundline {
    /// With `None` for `level`, it uses the vector instructions that a game gets by default.
    pub fn new(arena: &Arena, level: Option<SimdLevel>) -> Result<Self> {
        let settings = Settings::from_toml("classes.medium.on_tiles = 'bounce'")?;
        let settings = settings.with_shard_capacity(arena.shards.len() as u32);
        let mut engine = Self::with(arena, settings, "bedrock")?;
        level.map_or(Ok(()), |level| engine.0.set_simd_level(level)).map(|()| engine)
    }

    /// With any rules, and with walls of any material.
    pub fn with(arena: &Arena, settings: Settings, walls: &str) -> Result<Self> {
        let mut world = World::new(&settings.with_map_size(WIDTH, HEIGHT))?;
        for block in &arena.blocks {
            let ([x, y], [width, height]) = (block.corner, block.size);
            world.fill(TileRect { x, y, width, height }, walls)?;
        }
        let shards: Vec<ShardDef> = arena
            .shards
            .iter()
            .map(|shard| ShardDef::new("medium", shard.position, shard.velocity))
            .collect();
        world.add_shards(&shards, Attack::default())?;
        Ok(Self(world))
    }
}

impl Engine for Woundline {
    fn step(&mut self) -> u32 {
        let flying = self.0.shard_counts().flying;
        self.0.step();
        self.0.clear_events();
        flying
    }

    fn shards(&self) -> Vec<Shard> {
        self.0
            .shards()
            .map(|shard| Shard { position: shard.position, velocity: shard.velocity })
            .collect()
    }
}

/// Gravity and drag on four columns, with no collision, and the widest vectors that the machine has.
pub struct BareLoop([Vec<f32>; 4]);

impl BareLoop {
    pub fn new(arena: &Arena) -> Self {
        Self([0, 1, 2, 3].map(|column| {
            arena
                .shards
                .iter()
                .map(|shard| [shard.position, shard.velocity].as_flattened()[column])
                .collect()
        }))
    }
}

impl Engine for BareLoop {
    fn step(&mut self) -> u32 {
        // Inlined into the dispatcher, which is what enables the instructions.
        #[inline(always)]
        fn integrate([x, y, vx, vy]: &mut [Vec<f32>; 4]) {
            let damping = 1.0 / (1.0 + DRAG * TICK_S);
            for (((x, y), vx), vy) in x.iter_mut().zip(y).zip(vx).zip(vy) {
                (*vx, *vy) = (*vx * damping, (*vy - GRAVITY * TICK_S) * damping);
                (*x, *y) = (*x + *vx * TICK_S, *y + *vy * TICK_S);
            }
        }
        dispatch!(Level::new(), _simd => integrate(black_box(&mut self.0)));
        self.0[0].len() as u32
    }

    fn shards(&self) -> Vec<Shard> {
        let [x, y, vx, vy] = &self.0;
        (0..x.len())
            .map(|at| Shard { position: [x[at], y[at]], velocity: [vx[at], vy[at]] })
            .collect()
    }
}
