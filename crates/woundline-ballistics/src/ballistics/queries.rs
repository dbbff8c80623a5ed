//! The methods that only read.

use woundline_core::{Result, digest::Digest, math::Vec3, point::Point, source::ShardId};

use super::Ballistics;
use crate::{
    events::{Cue, Hit, ThrownInfo, Tracer, Tracer3d},
    flight::SimdLevel,
    input::{ProjectileDef, Shot},
    level::Level,
    missiles::{ProjectileCounts, ProjectileInfo},
    save,
    scenery::Scenery,
    settings::Weapon,
    shapes::{AnyGeometry, Armour, Moment, ShapeHit, ShapeId, Sweep},
    shards::{ShardCounts, ShardInfo, ShardInstance3d, ShardView},
    systems::{projectiles::Muzzle, shot},
    terrain::{Frame, Material, MaterialId, Terrain},
};

impl Ballistics {
    /// A hash of the settings, the terrain, the shards and the missiles: all that a replica shares.
    pub fn hash(&self) -> u64 {
        let state = &self.state;
        let clocks = (state.tick, state.next_burst, state.temperature, state.cooling.0);
        let digest =
            self.settings_digest.value(&(clocks, state.scenery_digest(), state.pool.digest()));
        state.missiles.add_to(digest).finish()
    }

    /// A hash of the rest of the state: the shapes, and the hits that have yet to land.
    pub fn shapes_hash(&self) -> u64 {
        save::hash_targets(&self.state, &self.targets)
    }

    /// Hashes of the terrain and of all that flies, which stay the same while nothing happens.
    pub fn digests(&self) -> [u64; 2] {
        let state = &self.state;
        let shards =
            Digest::default().value(&(state.next_burst, state.temperature, state.pool.digest()));
        [state.scenery_digest(), state.missiles.add_to(shards).finish()]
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

    /// The tiles. It is an error in a 3D world.
    pub fn terrain(&self) -> Result<&Terrain> {
        self.state.tiles()
    }

    /// The meshes and voxels.
    pub fn level(&self) -> Result<&Level> {
        self.state.level()
    }

    /// Either of those.
    pub fn scenery(&self) -> Scenery<'_> {
        self.state.scenery()
    }

    /// Every material, air first.
    pub fn materials(&self) -> &[Material] {
        self.state.terrain.materials()
    }

    /// The length of a tile in the game's units. In 3D, where there are none, it is the scale of
    /// whatever is given in tiles.
    #[inline]
    pub fn tile_size(&self) -> f32 {
        let frame = self.frame();
        if frame.is_3d { self.config.tuning.sheet_m } else { frame.tile_size }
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
    /// order of their calls, steps on debris by shape, shards by id, and then projectiles and thrown
    /// things, oldest first.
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

    /// Every shape.
    pub fn shape_ids(&self) -> impl Iterator<Item = ShapeId> {
        let shapes = &self.targets.shapes.all;
        shapes.iter().map(|(slot, _)| ShapeId(shapes.key(slot)))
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
        sweep.first_hit(&self.targets.shapes, self.moment(self.lag()), self.scenery())
    }

    /// The length that the history of the shapes was given, in seconds.
    pub fn history_s(&self) -> f32 {
        self.targets.history.seconds
    }

    /// How many ticks that history reaches back from its newest.
    pub fn history_reach(&self) -> f32 {
        self.targets.history.reach()
    }

    /// How many ticks into that history the attacks that come now are resolved.
    pub fn lag(&self) -> Option<f32> {
        self.targets.history.lag
    }

    /// The shapes so many ticks into that history. `None` is the present.
    #[inline]
    pub fn moment(&self, lag: Option<f32>) -> Option<Moment<'_>> {
        self.targets.history.at(lag, &self.config.tuning, self.frame())
    }

    /// Refuses to go from 2D to 3D, or back, while there are shapes or bodies.
    pub fn check_can_become(&self, is_3d: bool, has_bodies: bool) -> Result<()> {
        crate::systems::level::check_can_become(&self.state, &self.targets, is_3d, has_bodies)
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
        shot::muzzle_cue(self.scenery(), shot)
    }

    /// The flash of a cartridge, without firing it.
    pub fn cartridge_cue(&self, def: &ProjectileDef) -> Result<Cue> {
        Muzzle::new(&self.config, self.scenery(), def).map(|muzzle| muzzle.flash)
    }

    /// The projectiles in flight, oldest first.
    pub fn projectiles(&self) -> impl Iterator<Item = ProjectileInfo> {
        self.state
            .missiles
            .projectiles
            .iter()
            .map(|each| each.info(&self.config.tuning, self.frame()))
    }

    /// The thrown things, oldest first.
    pub fn thrown(&self) -> impl Iterator<Item = ThrownInfo> {
        self.state.missiles.thrown.iter().map(|each| each.info(&self.config.tuning, self.frame()))
    }

    /// The use of their pools.
    pub fn projectile_counts(&self) -> ProjectileCounts {
        let missiles = &self.state.missiles;
        ProjectileCounts {
            flying: missiles.projectiles.len() as u32,
            capacity: self.config.settings.projectiles.capacity,
            refused: missiles.refused,
            thrown: missiles.thrown.len() as u32,
        }
    }

    /// The wind that projectiles feel, in metres a second.
    pub fn air_velocity(&self) -> Point {
        self.frame().direction_out(self.state.missiles.air_velocity)
    }

    /// What bullets have flown since the tracers were last cleared.
    pub fn tracers(&self) -> &[Tracer] {
        &self.output.tracers.flat
    }

    /// The same, in a 3D world.
    pub fn tracers_3d(&self) -> &[Tracer3d] {
        &self.output.tracers.solid
    }

    /// Each shape that has a material, with its tag, its outline and that material.
    pub fn cover_shapes(&self) -> impl Iterator<Item = (ShapeId, u64, AnyGeometry, MaterialId)> {
        let shapes = &self.targets.shapes.all;
        shapes.iter().filter_map(|(slot, shape)| {
            let (material, geometry) =
                (shape.material?, self.targets.shapes.form(slot).geometry(self.frame()));
            Some((ShapeId(shapes.key(slot)), shape.properties.tag, geometry, material))
        })
    }

    /// The first of the [`cover_shapes`](Self::cover_shapes) with this tag.
    pub fn find_cover(&self, tag: u64) -> Option<ShapeId> {
        self.targets.shapes.find_cover(tag)
    }

    /// Checks a point on the map, and returns it in tiles, on the open side of a face.
    pub fn start_point(&self, point: Point) -> Result<Vec3> {
        self.scenery().start_point(point)
    }

    /// The use of the shard pool.
    pub fn shard_counts(&self) -> ShardCounts {
        self.shard_view().counts()
    }

    /// Every shard, in no particular order.
    pub fn shards(&self) -> impl Iterator<Item = ShardInfo> {
        self.shard_view().infos()
    }

    /// Every shard as a renderer wants it, the flying ones first, each with its id.
    pub fn shard_instances(&self) -> impl Iterator<Item = (ShardId, ShardInstance3d)> {
        self.shard_view().instances()
    }

    fn shard_view(&self) -> ShardView<'_> {
        let (state, tuning, frame) = (&self.state, &self.config.tuning, self.frame());
        ShardView { pool: &state.pool, tuning, frame, cooling: state.cooling, now: state.now() }
    }
}
