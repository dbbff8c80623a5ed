//! Shards, thrown things, tracers and particles, as one mesh. Its colours are premultiplied, so one
//! with no alpha adds its light.

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology},
    prelude::*,
    render::render_resource::{
        AsBindGroup, BlendState, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    sprite_render::{AlphaMode2d, Material2d, Material2dKey},
};
use woundline::{ParticleInstance, ParticlePool, ShardInstance};

use super::{DrawPlugin, VisibleWorld};
use crate::tracers::Tracers;

/// The corners of a disc.
const RIM: [[f32; 2]; 8] = [
    [1.0, 0.0],
    [0.7, 0.7],
    [0.0, 1.0],
    [-0.7, 0.7],
    [-1.0, 0.0],
    [-0.7, -0.7],
    [0.0, -1.0],
    [0.7, -0.7],
];
const SPLINTER: [[f32; 2]; 3] = [[1.0, 0.0], [-0.6, 0.55], [-0.35, -0.5]];

#[derive(Clone, Asset, TypePath, AsBindGroup)]
pub(super) struct Premultiplied {}

impl Material2d for Premultiplied {
    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let targets =
            pipeline.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten();
        targets.for_each(|target| target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));
        Ok(())
    }
}

#[derive(Default, Component)]
pub(super) struct Flying {
    shards: Vec<ShardInstance>,
    particles: Vec<ParticleInstance>,
}

#[derive(Default)]
struct Triangles {
    positions: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Triangles {
    fn corner(&mut self, point: Vec2, colour: Vec4) {
        self.positions.push(point.extend(0.0).to_array());
        self.colours.push(colour.to_array());
    }

    /// A soft disc, drawn out behind its head by `trail`.
    fn disc(&mut self, head: Vec2, radius: f32, trail: Vec2, colour: Vec4) {
        self.fan(head, radius, trail, [colour, Vec4::ZERO]);
    }

    fn ball(&mut self, centre: Vec2, radius: f32, colour: Vec4) {
        self.fan(centre, radius, Vec2::ZERO, [colour, colour]);
    }

    fn fan(&mut self, head: Vec2, radius: f32, trail: Vec2, [colour, rim]: [Vec4; 2]) {
        let (first, axis) = (self.positions.len() as u32, trail.normalize_or(Vec2::X));
        self.corner(head, colour);
        for (index, [x, y]) in (0..).zip(RIM) {
            self.corner(
                head + axis.rotate(Vec2::new(x, y)) * radius + trail * x.clamp(-1.0, 0.0),
                rim,
            );
            self.indices.extend([
                first,
                first + 1 + index,
                first + 1 + (index + 1) % RIM.len() as u32,
            ]);
        }
    }

    fn splinter(&mut self, centre: Vec2, shard: &ShardInstance, colour: Vec4) {
        let (first, axis) =
            (self.positions.len() as u32, Vec2::from_angle(shard.rotation) * shard.size * 0.8);
        SPLINTER
            .into_iter()
            .for_each(|corner| self.corner(centre + axis.rotate(corner.into()), colour));
        self.indices.extend(first..first + 3);
    }

    fn into_mesh(mut self) -> Mesh {
        // Bevy cannot handle an empty mesh, so there is always one invisible triangle.
        self.splinter(Vec2::ZERO, &ShardInstance::default(), Vec4::ZERO);
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

fn premultiplied([red, green, blue]: [u8; 3], alpha: f32) -> Vec4 {
    Color::srgb_u8(red, green, blue).to_linear().to_vec4() * alpha
}

fn shard_colour(material: &str) -> [u8; 3] {
    match material {
        "stone" => [150, 138, 124],
        "wood" => [170, 122, 70],
        "electronic" => [70, 176, 120],
        _ => [176, 184, 198],
    }
}

pub(super) fn spawn(
    mut commands: Commands,
    style: Res<DrawPlugin>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Premultiplied>>,
) {
    let (mesh, material) =
        (meshes.add(Triangles::default().into_mesh()), materials.add(Premultiplied {}));
    let place = Transform::from_xyz(0.0, 0.0, style.flying_z);
    commands.spawn((
        Flying::default(),
        Mesh2d(mesh),
        MeshMaterial2d(material),
        NoFrustumCulling,
        place,
    ));
}

pub(super) fn draw(
    visible: VisibleWorld,
    time: Res<Time<Fixed>>,
    tracers: Res<Tracers>,
    flying: Single<(&mut Flying, &Mesh2d)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (Some(world), (mut buffers, mesh)) = (visible.world(), flying.into_inner()) else { return };
    let (Flying { shards, particles }, mut triangles) = (&mut *buffers, Triangles::default());
    let (shards, fraction) = match &visible.client {
        Some(client) => (client.shard_instances(shards), client.tick_fraction()),
        None => (world.shard_instances(shards), time.overstep_fraction_f64()),
    };
    let lag_s = ((1.0 - fraction) / world.settings().tick_rate()) as f32;
    let place = |position: [f32; 2], velocity: [f32; 2]| {
        Vec2::from(position) - Vec2::from(velocity) * lag_s
    };
    let mut add_pool = |triangles: &mut Triangles, pool: ParticlePool| {
        for particle in world.particle_instances(pool, particles) {
            let [red, green, blue, alpha] = particle.colour;
            let colour = premultiplied([red, green, blue], f32::from(alpha) / 255.0);
            let colour =
                if pool == ParticlePool::Lit { colour } else { (colour * 1.5).with_w(0.0) };
            let trail = Vec2::from(particle.velocity) * particle.stretch_s;
            triangles.disc(
                place(particle.position, particle.velocity),
                particle.size * 0.8,
                trail,
                colour,
            );
        }
    };

    add_pool(&mut triangles, ParticlePool::Lit);
    let palette = Vec::from_iter(
        world.settings().shard_materials().map(|name| premultiplied(shard_colour(name), 1.0)),
    );
    for shard in shards {
        let (centre, heat) = (place(shard.position, shard.velocity), shard.heat);
        triangles.splinter(
            centre,
            shard,
            palette.get(shard.material as usize).unwrap_or(&Vec4::ONE) * shard.opacity,
        );
        if heat > 0.0 {
            let glow =
                Vec4::new(2.0 * heat, heat * heat, 0.3 * heat * heat * heat, 0.0) * shard.opacity;
            triangles.disc(centre, shard.size * 1.2, Vec2::from(shard.velocity) * 0.02, glow);
        }
    }
    let tile = world.terrain().map_or(1.0, |terrain| terrain.tile_size());
    for thrown in world.thrown() {
        let olive = premultiplied([96, 112, 64], 1.0);
        triangles.ball(place(thrown.position, thrown.velocity), tile * 0.2, olive);
    }
    for tracer in tracers.iter() {
        let [from, to] = [tracer.from, tracer.to].map(Vec2::from);
        let glow = premultiplied([255, 214, 140], 0.3 + tracer.speed_mps / 1000.0).with_w(0.0);
        triangles.disc(to, tile * 0.1, to - from, glow);
    }
    [ParticlePool::Glowing, ParticlePool::Sparks]
        .into_iter()
        .for_each(|pool| add_pool(&mut triangles, pool));
    if let Some(mut mesh) = meshes.get_mut(mesh) {
        *mesh = triangles.into_mesh();
    }
}
