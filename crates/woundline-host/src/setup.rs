//! The flags that make a world, which several commands share.

use std::path::PathBuf;

use clap::Args;
use woundline::{Settings, SimdLevel, World};

use crate::{diagnostic::Failure, files};

/// What changes the speed, and never a result.
#[derive(Args, Clone)]
pub struct Engine {
    /// Threads that fly shards; the result is the same on any number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=256))]
    threads: u32,
    /// Turn the vector path off; the result is the same
    #[arg(long)]
    scalar: bool,
}

impl Engine {
    pub fn world(&self, settings: &Settings) -> Result<World, Failure> {
        let mut world = World::new(settings)?;
        world.set_threads(self.threads)?;
        if self.scalar {
            world.set_simd_level(SimdLevel::Scalar)?;
        }
        Ok(world)
    }
}

#[derive(Args, Clone)]
pub struct Rules {
    /// The seed of all randomness [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Ticks a second, from 1 to 1000 [default: 60]
    #[arg(long, value_name = "HZ")]
    tick_rate: Option<f64>,
    /// A settings file, which overrides only what it names
    #[arg(long, value_name = "FILE.toml")]
    pub config: Option<PathBuf>,
}

impl Rules {
    pub fn settings(&self) -> Result<Settings, Failure> {
        let mut settings = files::settings(self.config.as_deref())?;
        if let Some(seed) = self.seed {
            settings = settings.with_seed(seed);
        }
        if let Some(rate) = self.tick_rate {
            settings = settings.with_tick_rate(rate);
        }
        Ok(settings)
    }
}
