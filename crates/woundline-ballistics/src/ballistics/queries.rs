//! The methods that only read.

use woundline_core::{
    Result,
    digest::Digest,
    format::{hash_extras, hashed_pool, stored_list, v2},
    math::Vec2,
    source::ShardId,
};

use super::Ballistics;
use crate::{
    events::{Cue, Hit},
    flight::SimdLevel,
    input::Shot,
    save,
    settings::Weapon,
    shapes::{Armour, ShapeHit, ShapeId, Sweep},
    shards::{ShardCounts, ShardInfo, ShardInstance, ShardView},
    systems::shot,
    terrain::{Frame, Terrain},
};

impl Ballistics {
    /// A hash of the settings, the terrain and the shards: all that a replica shares.
    pub fn hash(&self) -> u64 {
        let clocks =
            (self.state.tick, self.state.next_burst, self.state.temperature, self.state.cooling.0);
        self.settings_digest
            .value(&(clocks, self.state.terrain.digest(), self.state.pool.digest()))
            .finish()
    }

    /// A hash of the rest of the state: the shapes, and the hits that have yet to land.
    pub fn shapes_hash(&self) -> u64 {
        let (shapes, hits) =
            (hashed_pool(&self.targets.shapes.all), stored_list(&self.targets.hits));
        let digest = Digest::default().value(&shapes).value(&hits);
        hash_extras(digest, v2::HIT_DISTANCES, save::distances(&self.targets)).finish()
    }

    /// Hashes of the terrain and of the shards that stay the same while nothing happens.
    pub fn digests(&self) -> [u64; 2] {
        let shards = (self.state.next_burst, self.state.temperature, self.state.pool.digest());
        [self.state.terrain.digest(), Digest::default().value(&shards).finish()]
    }

    /// Whether any event, cue or logged change waits to be drained.
    #[inline]
    pub fn has_output(&self) -> bool {
        !(self.output.events.is_empty() && self.output.cues.waiting.is_empty())
            || self.log.as_ref().is_some_and(|log| !log.changes.is_empty())
    }

    /// How many steps have begun.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The tiles.
    pub fn terrain(&self) -> &Terrain {
        &self.state.terrain
    }

    /// Where the grid lies in the game's units.
    pub fn frame(&self) -> Frame {
        self.state.terrain.frame
    }

    /// The ambient temperature, in degrees Celsius.
    pub fn temperature(&self) -> f32 {
        self.state.temperature
    }

    /// Whether it is cold enough for shards to cool faster, and for steam to show.
    pub fn is_cold(&self) -> bool {
        self.state.temperature < self.config.tuning.shards.cold_below
    }

    /// The vector instructions in use.
    pub fn simd_level(&self) -> SimdLevel {
        self.executor.level
    }

    /// How many cosmetic events have ever been dropped because their buffer was full.
    pub fn dropped_cues(&self) -> u64 {
        self.output.cues.dropped
    }

    /// The hits that [`finish_step`](Self::finish_step) will land: blasts and shots in the
    /// order of their calls, steps on debris by shape, then shards by id.
    pub fn pending_hits(&self) -> &[Hit] {
        &self.targets.hits
    }

    /// The shards that hits used up in the last step, dropped hits included.
    pub fn spent_shards(&self) -> &[ShardId] {
        &self.targets.spent
    }

    /// Whether the id still stands for a shape.
    pub fn has_shape(&self, shape: ShapeId) -> bool {
        self.targets.shapes.all.resolve(shape.0).is_some()
    }

    /// The game's own number for a shape.
    pub fn shape_tag(&self, shape: ShapeId) -> Result<u64> {
        Ok(self.targets.shapes.all[self.targets.shapes.slot(shape)?].properties.tag)
    }

    /// The armour on a shape.
    pub fn armour(&self, shape: ShapeId) -> Result<Option<Armour>> {
        Ok(self.targets.shapes.all[self.targets.shapes.slot(shape)?].armour)
    }

    /// The first hit shape that a sweep meets, unless a solid tile is in its way.
    pub fn cast_shapes(&self, sweep: &Sweep) -> Result<Option<ShapeHit>> {
        sweep.first_hit(&self.targets.shapes, self.terrain())
    }

    /// Refuses if fewer than `count` more shapes fit.
    pub fn check_shape_room(&self, count: u32) -> Result<()> {
        self.targets.shapes.check_room(count)
    }

    /// A weapon from the settings.
    pub fn weapon(&self, name: &str) -> Result<Weapon> {
        self.config.settings.weapon(name)
    }

    /// The flash of a shot, without firing it.
    pub fn muzzle_cue(&self, shot: &Shot) -> Result<Cue> {
        shot::muzzle_cue(self.terrain(), shot)
    }

    /// Checks a point on the map, and returns it in tiles, on the open side of a face.
    pub fn start_point(&self, point: [f32; 2]) -> Result<Vec2> {
        self.terrain().start_point(point)
    }

    /// The use of the shard pool.
    pub fn shard_counts(&self) -> ShardCounts {
        self.shard_view().counts()
    }

    /// Every shard, in no particular order.
    pub fn shards(&self) -> impl Iterator<Item = ShardInfo> {
        self.shard_view().infos()
    }

    /// Every shard as a renderer wants it, the flying ones first.
    pub fn shard_instances(&self) -> impl Iterator<Item = ShardInstance> {
        self.shard_instances_by_id().map(|(_, instance)| instance)
    }

    /// The same, each with its id.
    pub fn shard_instances_by_id(&self) -> impl Iterator<Item = (ShardId, ShardInstance)> {
        self.shard_view().instances()
    }

    fn shard_view(&self) -> ShardView<'_> {
        let (state, tuning, frame) = (&self.state, &self.config.tuning, self.frame());
        ShardView { pool: &state.pool, tuning, frame, cooling: state.cooling, now: state.now() }
    }
}
