//! The look of shards, particles, thrown things and tracers, in Godot's coordinates.

use godot::{classes::Engine, prelude::*};
use woundline::{
    ParticleInstance, ParticleInstance3d, ParticlePool, ShardInstance, ShardInstance3d, World,
};
use woundline_core::point::Point;

use crate::{frame::Frame, simulation::Simulation};

/// The size that stands for a tile's in a 3D world, in metres.
const UNIT_3D: f32 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Quad {
    pub(super) centre: Vector3,
    pub(super) half_trail: Vector3,
    pub(super) radius: f32,
    pub(super) angle: f32,
    pub(super) colour: Color,
    pub(super) is_splinter: bool,
}

#[derive(Default)]
pub(super) struct Quads {
    all: Vec<Quad>,
    /// Each one's ends and speed.
    tracers: Vec<([Point; 2], f32)>,
    shards: (Vec<ShardInstance>, Vec<ShardInstance3d>),
    particles: (Vec<ParticleInstance>, Vec<ParticleInstance3d>),
}

/// Places things between two ticks.
struct Painter<'a> {
    quads: &'a mut Vec<Quad>,
    frame: Frame,
    lag_s: f32,
}

impl Painter<'_> {
    /// A soft disc, drawn out behind its head by so many seconds of its flight.
    fn disc(
        &mut self,
        [position, velocity]: [Point; 2],
        size: f32,
        trail_s: f32,
        colour: Color,
    ) -> &mut Quad {
        let velocity = self.frame.vector_back(velocity);
        let (half_trail, radius) = (velocity * trail_s / 2.0, size * self.frame.pixels);
        let centre = self.frame.point_back(position) - velocity * self.lag_s - half_trail;
        self.quads.push_mut(Quad {
            centre,
            half_trail,
            radius,
            angle: 0.0,
            colour,
            is_splinter: false,
        })
    }
}

fn light(colour: Color, strength: f32) -> Color {
    (colour * strength).with_alpha(0.0)
}

fn shard_colour(material: &str) -> Color {
    match material {
        "stone" => Color::from_rgba8(150, 138, 124, 255),
        "wood" => Color::from_rgba8(170, 122, 70, 255),
        "electronic" => Color::from_rgba8(70, 176, 120, 255),
        _ => Color::from_rgba8(176, 184, 198, 255),
    }
}

impl Quads {
    pub(super) fn keep_tracers(&mut self, world: &World) {
        let flat =
            world.tracers().iter().map(|it| ([it.from, it.to].map(Point::from), it.speed_mps));
        let solid =
            world.tracers_3d().iter().map(|it| ([it.from, it.to].map(Point::from), it.speed_mps));
        self.tracers.extend(flat.chain(solid));
    }

    /// From the back: dust and smoke, shards and thrown things, and all that glows. The other
    /// dimension's lists are empty.
    pub(super) fn gather(&mut self, simulation: &Simulation) -> &[Quad] {
        let Self { all, tracers, shards, particles } = self;
        all.clear();
        let Some(world) = simulation.shown() else { return all };
        let (flat, solid, fraction) = match simulation.network.client() {
            Some(it) => (
                it.shard_instances(&mut shards.0),
                it.shard_instances_3d(&mut shards.1),
                it.tick_fraction(),
            ),
            None => {
                let engine = Engine::singleton();
                let ahead = engine.get_physics_interpolation_fraction() * engine.get_time_scale();
                let fraction = (world.tick_fraction() + ahead).clamp(0.0, 1.0);
                (
                    world.shard_instances(&mut shards.0),
                    world.shard_instances_3d(&mut shards.1),
                    fraction,
                )
            }
        };
        let (frame, lag_s) =
            (simulation.frame, ((1.0 - fraction) / world.settings().tick_rate()) as f32);
        let mut painter = Painter { quads: all, frame, lag_s };
        let mut paint_pool = |painter: &mut Painter<'_>, pool: ParticlePool| {
            let flat = world.particle_instances(pool, &mut particles.0).iter();
            let flat = flat.map(|it| (*it, [it.position, it.velocity].map(Point::from)));
            let solid = world.particle_instances_3d(pool, &mut particles.1).iter();
            for (it, motion) in
                flat.chain(solid.map(|it| (it.flat(), [it.position, it.velocity].map(Point::from))))
            {
                let [red, green, blue, alpha] = it.colour;
                let colour = Color::from_rgba8(red, green, blue, 255) * (f32::from(alpha) / 255.0);
                let colour = if pool == ParticlePool::Lit { colour } else { light(colour, 1.0) };
                painter.disc(motion, it.size * 0.75, it.stretch_s, colour);
            }
        };

        paint_pool(&mut painter, ParticlePool::Lit);
        let palette =
            Vec::from_iter(world.settings().shard_materials().map(|name| shard_colour(name)));
        let flat = flat.iter().map(|it| (*it, [it.position, it.velocity].map(Point::from)));
        for (it, motion) in flat
            .chain(solid.iter().map(|it| (it.flat(), [it.position, it.velocity].map(Point::from))))
        {
            let colour = *palette.get(it.material as usize).unwrap_or(&Color::WHITE) * it.opacity;
            let quad = painter.disc(motion, it.size * 0.7, 0.0, colour);
            (quad.angle, quad.is_splinter) = (it.rotation, true);
            if it.heat > 0.0 {
                let glow = Color::from_rgb(1.0, 0.25 + it.heat * 0.6, it.heat * it.heat * 0.6);
                painter.disc(
                    motion,
                    it.size * 1.1,
                    0.02,
                    light(glow, (2.0 * it.heat).clamp(0.0, 1.0) * it.opacity),
                );
            }
        }
        let unit = world.terrain().map_or(UNIT_3D, |terrain| terrain.tile_size());
        for thrown in world.thrown() {
            painter.disc(thrown.points(), unit * 0.5, 0.0, Color::from_rgba8(96, 112, 64, 255));
        }
        for ([from, to], speed_mps) in tracers.drain(..) {
            let colour = light(Color::from_rgba8(255, 214, 140, 255), 0.3 + speed_mps / 1000.0);
            let quad = painter.disc([to, to], unit * 0.1, 0.0, colour);
            let [from, to] = [from, to].map(|end| frame.point_back(end));
            (quad.centre, quad.half_trail) = ((from + to) / 2.0, (to - from) / 2.0);
        }
        for pool in [ParticlePool::Glowing, ParticlePool::Sparks] {
            paint_pool(&mut painter, pool);
        }
        all
    }
}
