//! The methods that only a 3D world has, and the 3D twins of those that take or give points.

use woundline_ballistics::{
    AnyGeometry, Applied, Geometry3d, Input, Level, LevelInput, Mesh, MeshId, ShapeId,
    ShardInstance3d, Tile, Tracer3d, VoxelBox, VoxelGrid, Weapon,
};
use woundline_body::{Blow, BodyDef, BodyId, PartId, Track};
use woundline_core::{
    Name, Result,
    point::{Point, check_dimension},
};
use woundline_fx::{ParticleInstance3d, ParticlePool};

use super::World;
use crate::{
    creature::Creature,
    input::{self, AttackInput, BodyInput},
    map::{Map3d, find_place},
    rig::mount::Pose3d,
};

/// The level of a 3D world. Lengths are in metres, with y up, and the axes are right-handed.
///
/// ```
#[doc = include_str!("../../examples/space.rs")]
/// ```
impl World {
    /// Makes the world 3D, with a level that has no mesh and whose voxels are air. It removes all
    /// that flies. A 2D world must have no bodies or shapes, and a 3D one keeps them.
    pub fn new_level(&mut self, grid: VoxelGrid) -> Result<()> {
        self.apply_to_level(LevelInput::New(grid)).map(drop)
    }

    /// As [`new_level`](Self::new_level), with the meshes, voxels and places of a file.
    pub fn load_map_3d(&mut self, map: &Map3d) -> Result<()> {
        let inputs = map.inputs_for(self.materials()?, &self.settings().ballistics)?;
        inputs.into_iter().try_for_each(|input| self.apply_to_level(input).map(drop))
    }

    /// Whether it has a level, and takes points of three coordinates. Each kind of world refuses the
    /// points and shapes of the other.
    pub fn is_3d(&self) -> bool {
        self.state.is_3d()
    }

    /// The meshes, voxels and places, to read and to cast rays against.
    pub fn level(&self) -> Result<&Level> {
        self.state.ballistics()?.level()
    }

    /// Adds a piece of the level. Damage to it is reported, and never applied.
    pub fn add_mesh(&mut self, mesh: &Mesh) -> Result<MeshId> {
        applied!(self.apply_to_level(LevelInput::AddMesh(mesh.into())), Applied::Mesh(id) => id)
    }

    /// Removes a piece of the level. The shards that rested on it fall.
    pub fn remove_mesh(&mut self, mesh: MeshId) -> Result<()> {
        self.apply_to_level(LevelInput::RemoveMesh(mesh)).map(drop)
    }

    /// Sets a box to undamaged voxels of a material. Shards that it buries are removed.
    pub fn fill_voxels(&mut self, area: VoxelBox, material: &str) -> Result<()> {
        let voxel = Tile::new(self.level()?.material_id(material)?);
        self.apply_to_level(LevelInput::Fill(area, voxel)).map(drop)
    }

    /// Sets a box's voxels: x changes fastest, then z, then y. A game that owns the terrain mirrors
    /// its voxels with this.
    pub fn write_voxels(&mut self, area: VoxelBox, voxels: &[Tile]) -> Result<()> {
        self.apply_to_level(LevelInput::Write(area, voxels.into())).map(drop)
    }

    /// The one of the level's [places](Level::places) with this name.
    pub fn place_3d(&self, name: &str) -> Result<[f32; 3]> {
        find_place(self.level()?.places().iter().copied(), name)
    }

    fn apply_to_level(&mut self, input: LevelInput<'_>) -> Result<Applied> {
        self.apply_to_ballistics(Input::Level(input))
    }
}

/// The 3D twins of the calls that take or give points. A call that takes a request, such as
/// [`explode`](Self::explode), needs none: its request has a constructor `new_3d`.
impl World {
    /// As [`spawn`](Self::spawn). A `human` looks towards +z.
    pub fn spawn_3d(
        &mut self,
        creature: &Creature,
        feet: [f32; 3],
        def: BodyDef,
    ) -> Result<BodyId> {
        self.spawn_at(creature, feet.into(), def)
    }

    /// As [`spawn_part`](Self::spawn_part).
    pub fn spawn_part_3d(
        &mut self,
        creature: &Creature,
        part: &str,
        point: [f32; 3],
        def: BodyDef,
    ) -> Result<PartId> {
        self.spawn_part_at(creature, part, point.into(), def)
    }

    /// As [`load_body`](Self::load_body). The body may come from either kind of world, and takes the
    /// pose of its facing and posture.
    pub fn load_body_3d(&mut self, file: &[u8], feet: [f32; 3]) -> Result<BodyId> {
        self.load_body_at(file, feet.into())
    }

    /// As [`move_body`](Self::move_body).
    pub fn move_body_3d(&mut self, body: BodyId, feet: [f32; 3]) -> Result<()> {
        self.move_body_to(body, feet.into())
    }

    /// As [`pose_body`](Self::pose_body).
    pub fn pose_body_3d(&mut self, body: BodyId, pose: Pose3d<'_>) -> Result<()> {
        self.apply(input::Input::Pose3d(body, pose)).map(drop)
    }

    /// As [`place_part`](Self::place_part).
    pub fn place_part_3d(
        &mut self,
        part: PartId,
        point: [f32; 3],
        velocity: [f32; 3],
    ) -> Result<()> {
        self.apply(input::Input::PlacePart(part, point.into(), velocity.into())).map(drop)
    }

    /// As [`body_position`](Self::body_position).
    pub fn body_position_3d(&self, body: BodyId) -> Result<[f32; 3]> {
        self.expect_3d(self.feet(body)?)
    }

    /// As [`part_geometry`](Self::part_geometry). A part's hit shape is the solid of its anatomy.
    pub fn part_geometry_3d(&self, part: PartId) -> Result<Option<Geometry3d>> {
        check_dimension("a solid", true, self.is_3d())?;
        self.bodies()?
            .part(part)
            .map(|_| self.state.rigs.geometry(part).and_then(AnyGeometry::solid))
    }

    /// As [`strike_at`](Self::strike_at).
    pub fn strike_at_3d(
        &mut self,
        part: PartId,
        blow: Blow,
        point: [f32; 3],
        direction: [f32; 3],
    ) -> Result<Track> {
        let input = AttackInput::StrikeAt(part, blow, point.into(), direction.into());
        applied!(self.attack(input), input::Applied::Track(Some(track)) => track)
    }

    /// As [`move_shape`](Self::move_shape).
    pub fn move_shape_3d(&mut self, shape: ShapeId, geometry: Geometry3d) -> Result<()> {
        self.apply_to_ballistics(Input::MoveShape(shape, AnyGeometry::Solid(geometry))).map(drop)
    }

    /// As [`air_velocity`](Self::air_velocity).
    pub fn air_velocity_3d(&self) -> Result<[f32; 3]> {
        self.expect_3d(self.state.ballistics()?.air_velocity())
    }

    /// As [`set_air_velocity`](Self::set_air_velocity).
    pub fn set_air_velocity_3d(&mut self, velocity_mps: [f32; 3]) -> Result<()> {
        self.set_air_velocity_to(velocity_mps.into())
    }

    /// As [`set_wind`](Self::set_wind).
    pub fn set_wind_3d(&mut self, wind: [f32; 3]) -> Result<()> {
        self.set_wind_to(wind.into())
    }

    /// As [`muzzle_blast`](Self::muzzle_blast).
    pub fn muzzle_blast_3d(
        &mut self,
        weapon: Weapon,
        point: [f32; 3],
        direction: [f32; 3],
    ) -> Result<()> {
        self.show_muzzle(weapon, point.into(), direction.into())
    }

    /// As [`play_effect`](Self::play_effect).
    pub fn play_effect_3d(
        &mut self,
        effect: &str,
        point: [f32; 3],
        direction: [f32; 3],
    ) -> Result<()> {
        self.show_effect(effect, point.into(), direction.into())
    }

    /// As [`shard_instances`](Self::shard_instances). In a 2D world it is empty.
    pub fn shard_instances_3d<'a>(
        &self,
        buffer: &'a mut Vec<ShardInstance3d>,
    ) -> &'a [ShardInstance3d] {
        buffer.clear();
        if let Some(ballistics) = self.state.ballistics.as_ref().filter(|_| self.is_3d()) {
            buffer.extend(ballistics.shard_instances().map(|(_, instance)| instance));
        }
        buffer
    }

    /// As [`particle_instances`](Self::particle_instances). In a 2D world it is empty.
    pub fn particle_instances_3d<'a>(
        &self,
        pool: ParticlePool,
        buffer: &'a mut Vec<ParticleInstance3d>,
    ) -> &'a [ParticleInstance3d] {
        buffer.clear();
        let ballistics = self.state.ballistics.as_ref().filter(|_| self.is_3d());
        if let Some((particles, ballistics)) = self.output.particles.as_ref().zip(ballistics) {
            particles.draw_3d(pool, ballistics.scenery(), buffer);
        }
        buffer
    }

    /// As [`tracers`](Self::tracers). In a 2D world it is empty.
    pub fn tracers_3d(&self) -> &[Tracer3d] {
        self.state.ballistics.as_ref().map_or(&[], |ballistics| ballistics.tracers_3d())
    }
}

/// What each pair of twins hands over to, and what the console calls.
impl World {
    pub(crate) fn spawn_at(
        &mut self,
        creature: &Creature,
        feet: Point,
        def: BodyDef,
    ) -> Result<BodyId> {
        applied!(self.apply_to_bodies(BodyInput::Spawn(creature.clone(), feet, def)), input::Applied::Body(body) => body)
    }

    pub(crate) fn spawn_part_at(
        &mut self,
        creature: &Creature,
        part: &str,
        point: Point,
        def: BodyDef,
    ) -> Result<PartId> {
        let input = BodyInput::SpawnPart(creature.clone(), Name::lookup(part), point, def);
        applied!(self.apply_to_bodies(input), input::Applied::Part(part) => part)
    }

    #[inline]
    pub(crate) fn move_body_to(&mut self, body: BodyId, feet: Point) -> Result<()> {
        self.apply_to_bodies(BodyInput::Move(body, feet)).map(drop)
    }

    pub(crate) fn set_air_velocity_to(&mut self, velocity_mps: Point) -> Result<()> {
        self.apply_to_ballistics(Input::AirVelocity(velocity_mps)).map(drop)
    }

    pub(crate) fn feet(&self, body: BodyId) -> Result<Point> {
        self.bodies()?.parts(body).map(|_| Point::new(self.state.rigs.feet(body), self.is_3d()))
    }

    pub(super) fn expect_2d(&self, point: Point) -> Result<[f32; 2]> {
        check_dimension("this call", false, self.is_3d()).map(|()| point.xy())
    }

    fn expect_3d(&self, point: Point) -> Result<[f32; 3]> {
        check_dimension("this call", true, self.is_3d()).map(|()| point.vec3().into())
    }
}
