//! Shards, thrown things, tracers and particles, as one mesh. Its colours are premultiplied, so one
//! with no alpha adds its light.

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use woundline::{
    ParticleInstance, ParticleInstance3d, ParticlePool, ShardInstance, ShardInstance3d,
};

use super::VisibleWorld;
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

/// The size that stands for a tile's in a 3D world, in metres.
const UNIT_3D: f32 = 0.2;

#[derive(Default, Component)]
pub(super) struct Flying {
    shards: Vec<ShardInstance>,
    shards_3d: Vec<ShardInstance3d>,
    particles: Vec<ParticleInstance>,
    particles_3d: Vec<ParticleInstance3d>,
}

impl Flying {
    pub(super) fn empty_mesh() -> Mesh {
        Triangles::default().into_mesh()
    }
}

#[derive(Default)]
struct Triangles {
    /// The camera's rotation. Each shape lies in its plane.
    view: Quat,
    positions: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Triangles {
    fn corner(&mut self, centre: Vec3, on_screen: Vec2, colour: Vec4) {
        self.positions.push((centre + self.view * on_screen.extend(0.0)).to_array());
        self.colours.push(colour.to_array());
    }

    /// A soft disc, drawn out behind its head by `trail`.
    fn disc(&mut self, head: Vec3, radius: f32, trail: Vec3, colour: Vec4) {
        self.fan(head, radius, trail, [colour, Vec4::ZERO]);
    }

    fn ball(&mut self, centre: Vec3, radius: f32, colour: Vec4) {
        self.fan(centre, radius, Vec3::ZERO, [colour, colour]);
    }

    fn fan(&mut self, head: Vec3, radius: f32, trail: Vec3, [colour, rim]: [Vec4; 2]) {
        let first = self.positions.len() as u32;
        let axis = (self.view.inverse() * trail).xy().normalize_or(Vec2::X);
        self.corner(head, Vec2::ZERO, colour);
        for (index, [x, y]) in (0..).zip(RIM) {
            self.corner(
                head + trail * x.clamp(-1.0, 0.0),
                axis.rotate(Vec2::new(x, y)) * radius,
                rim,
            );
            self.indices.extend([
                first,
                first + 1 + index,
                first + 1 + (index + 1) % RIM.len() as u32,
            ]);
        }
    }

    fn splinter(&mut self, centre: Vec3, shard: &ShardInstance, colour: Vec4) {
        let (first, axis) =
            (self.positions.len() as u32, Vec2::from_angle(shard.rotation) * shard.size * 0.8);
        SPLINTER
            .into_iter()
            .for_each(|corner| self.corner(centre, axis.rotate(corner.into()), colour));
        self.indices.extend(first..first + 3);
    }

    fn into_mesh(mut self) -> Mesh {
        // Bevy cannot handle an empty mesh, so there is always one invisible triangle.
        self.splinter(Vec3::ZERO, &ShardInstance::default(), Vec4::ZERO);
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

/// Two points or vectors, such as a position and a velocity.
type Pair = [Vec3; 2];

fn lifted(pair: [[f32; 2]; 2]) -> Pair {
    pair.map(|each| Vec2::from(each).extend(0.0))
}

#[derive(SystemParam)]
pub(super) struct FlyingThings<'w> {
    visible: VisibleWorld<'w>,
    time: Res<'w, Time<Fixed>>,
    tracers: Res<'w, Tracers>,
}

impl FlyingThings<'_> {
    /// For a 3D camera with this rotation, or else for a 2D one. A world of the other kind shows nothing.
    pub(super) fn mesh(&self, buffers: &mut Flying, camera: Option<Quat>) -> Mesh {
        let mut triangles = Triangles { view: camera.unwrap_or_default(), ..default() };
        let Some(world) = self.visible.world().filter(|it| it.is_3d() == camera.is_some()) else {
            return triangles.into_mesh();
        };
        // The other dimension's lists are empty.
        let Flying { shards, shards_3d, particles, particles_3d } = buffers;
        let (flat, solid, fraction) = match &self.visible.client {
            Some(it) => {
                (it.shard_instances(shards), it.shard_instances_3d(shards_3d), it.tick_fraction())
            }
            None => (
                world.shard_instances(shards),
                world.shard_instances_3d(shards_3d),
                self.time.overstep_fraction_f64(),
            ),
        };
        let lag_s = ((1.0 - fraction) / world.settings().tick_rate()) as f32;
        let place = |[position, velocity]: Pair| position - velocity * lag_s;
        let mut add_pool = |triangles: &mut Triangles, pool: ParticlePool| {
            let flat = world.particle_instances(pool, particles).iter();
            let flat = flat.map(|it| (*it, lifted([it.position, it.velocity])));
            let solid = world.particle_instances_3d(pool, particles_3d).iter();
            let solid = solid.map(|it| (it.flat(), [it.position, it.velocity].map(Vec3::from)));
            for (particle, motion) in flat.chain(solid) {
                let [red, green, blue, alpha] = particle.colour;
                let colour = premultiplied([red, green, blue], f32::from(alpha) / 255.0);
                let colour =
                    if pool == ParticlePool::Lit { colour } else { (colour * 1.5).with_w(0.0) };
                triangles.disc(
                    place(motion),
                    particle.size * 0.8,
                    motion[1] * particle.stretch_s,
                    colour,
                );
            }
        };

        add_pool(&mut triangles, ParticlePool::Lit);
        let palette = Vec::from_iter(
            world.settings().shard_materials().map(|name| premultiplied(shard_colour(name), 1.0)),
        );
        let flat = flat.iter().map(|it| (*it, lifted([it.position, it.velocity])));
        let solid = solid.iter().map(|it| (it.flat(), [it.position, it.velocity].map(Vec3::from)));
        for (shard, motion) in flat.chain(solid) {
            let (centre, heat) = (place(motion), shard.heat);
            let colour = palette.get(shard.material as usize).unwrap_or(&Vec4::ONE);
            triangles.splinter(centre, &shard, colour * shard.opacity);
            if heat > 0.0 {
                let glow = Vec4::new(2.0 * heat, heat * heat, 0.3 * heat * heat * heat, 0.0)
                    * shard.opacity;
                triangles.disc(centre, shard.size * 1.2, motion[1] * 0.02, glow);
            }
        }
        let unit = world.terrain().map_or(UNIT_3D, |terrain| terrain.tile_size());
        for thrown in world.thrown() {
            let motion = [thrown.position_3d(), thrown.velocity_3d()].map(Vec3::from);
            triangles.ball(place(motion), unit * 0.2, premultiplied([96, 112, 64], 1.0));
        }
        let flat = self.tracers.iter().map(|it| (lifted([it.from, it.to]), it.speed_mps));
        let solid =
            self.tracers.in_3d().iter().map(|it| ([it.from, it.to].map(Vec3::from), it.speed_mps));
        for ([from, to], speed_mps) in flat.chain(solid) {
            let glow = premultiplied([255, 214, 140], 0.3 + speed_mps / 1000.0).with_w(0.0);
            triangles.disc(to, unit * 0.1, to - from, glow);
        }
        for pool in [ParticlePool::Glowing, ParticlePool::Sparks] {
            add_pool(&mut triangles, pool);
        }
        triangles.into_mesh()
    }
}
