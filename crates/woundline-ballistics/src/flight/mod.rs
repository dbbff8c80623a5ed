//! One tick of flight. It reads the terrain and shapes as they were when the tick began, and writes
//! only each shard's own place in the columns, called its lane. So lanes can run in any order, at
//! any vector width and on any thread.

pub(crate) mod legs;
mod level;
mod parallel;
pub(crate) mod space;
mod space_vector;
mod sweep;
mod vector;

use std::hint::black_box;

pub use level::SimdLevel;
use vector::{Deferred, for_each_lane};
use woundline_core::{
    Error, ErrorKind, Result,
    math::{Vec3, vec2},
    workers::Workers,
};

use crate::{
    level::{Aabb, Level},
    settings::{Settings, Tuning},
    shapes::{Grid, Shapes},
    shards::{CoolingClock, Lanes, PackedOutcome},
    terrain::Terrain,
};

/// What flight reads.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) level: Option<&'a Level>,
    pub(crate) settings: &'a Settings,
    pub(crate) shapes: &'a Shapes,
    pub(crate) grid: &'a Grid,
    pub(crate) tuning: &'a Tuning,
    pub(crate) cooling: CoolingClock,
    pub(crate) seed: u64,
    /// The low bits of the tick that is being run.
    pub(crate) now: u32,
    /// Whether a shard that keeps flying writes an outcome for a contact that is worth showing.
    pub(crate) wants_cues: bool,
    /// The velocity of the air, which fragments feel, in tiles a second.
    pub(crate) wind: Vec3,
    /// The boxes around a 3D world's level and around its shapes.
    pub(crate) level_bounds: Aabb,
    pub(crate) shape_bounds: Aabb,
    /// The height below which nothing flies in 3D.
    pub(crate) bottom: f32,
    /// Whether a shard in 3D may skip the level while it stays in its open box.
    pub(crate) takes_short_cuts: bool,
}

/// The shards that one pass of the vector path takes. Their columns are still in the first-level
/// cache when the sweeps follow.
const BLOCK: usize = 512;

/// The vector instructions and threads that flight runs on. They never change the result.
pub(crate) struct Executor {
    pub(crate) level: SimdLevel,
    /// `None` for the scalar path.
    pub(crate) token: Option<fearless_simd::Level>,
    pub(crate) workers: Workers,
}

impl Executor {
    pub(crate) fn new() -> Self {
        let level = SimdLevel::best();
        Self { level, token: level.token(), workers: Workers::default() }
    }

    pub(crate) fn set_level(&mut self, level: SimdLevel) -> Result<()> {
        if !level.is_available() {
            let why = format!("this machine or build lacks `{}`", level.name());
            return Err(Error::new(ErrorKind::Unavailable, why));
        }
        (self.level, self.token) = (level, level.token());
        Ok(())
    }

    /// Returns how many outcomes it wrote.
    pub(crate) fn fly(&self, scene: &Scene<'_>, mut lanes: Lanes<'_>) -> usize {
        match self.workers.is_parallel() {
            true => self.fly_in_parallel(scene, &mut lanes),
            false => self.fly_serially(scene, &mut lanes),
        }
    }

    fn fly_serially(&self, scene: &Scene<'_>, lanes: &mut Lanes<'_>) -> usize {
        if scene.level.is_some() {
            return space_vector::fly(self.token, scene, lanes);
        }
        let (mut written, mut deferred, mut list) = (0, Deferred::new(), [0; BLOCK]);
        for start in (0..lanes.x.len()).step_by(BLOCK) {
            let block = start..lanes.x.len().min(start + BLOCK);
            deferred.reset(block.len());
            if let Some(token) = self.token {
                vector::advance(token, scene, lanes, block, &mut deferred);
            }
            let (mut swept, mut end) = (0, 0);
            for set in [&deferred.needs_sweep, &deferred.near_shapes] {
                swept = end;
                for_each_lane(set, |lane| (list[end], end) = (lane as u16, end + 1));
            }
            // The shards' data is seldom in the cache. Touching it all first lets the cache misses
            // overlap.
            let data = list[..end].iter().map(|lane| &lanes.data[start + usize::from(*lane)]);
            black_box(data.fold(0, |all, data| all | data.class));

            for (place, lane) in list[..end].iter().map(|lane| usize::from(*lane)).enumerate() {
                let outcome = if place < swept {
                    sweep::fly(scene, lanes, start + lane)
                } else {
                    let from = vec2(deferred.before[0][lane], deferred.before[1][lane]);
                    sweep::hit_shapes(scene, lanes, start + lane, from)
                };
                if let Some(outcome) = outcome {
                    lanes.outcomes[written] =
                        PackedOutcome::new(lanes.first + (start + lane) as u32, outcome);
                    written += 1;
                }
            }
        }
        written
    }
}
