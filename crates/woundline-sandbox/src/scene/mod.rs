//! Turns the library's public views into a [`Picture`]. Nothing here changes the world, and all
//! lengths are in tiles unless they come straight from it.

mod actor;
mod actors;
mod appearance;
mod camera;
mod gore;
mod ground;
mod holes;
mod props;
mod shape;
mod tracers;

use bytemuck::{Pod, Zeroable};
use woundline::{
    Event, EventKind, ImpactKind, ParticleInstance, ParticlePool, ShardInstance, Terrain, Tracer,
    World,
};
use woundline_core::math::{Vec2, vec2};

pub(crate) use actors::Actors;
pub(crate) use camera::Camera;
pub(crate) use ground::Tiles;
#[cfg(test)]
pub(crate) use holes::MAX_HOLES;
pub(crate) use shape::Shape;

use crate::game::{BodyViews, Game};
use gore::Gore;
use ground::Ground;
use holes::Holes;
use shape::Style;
use tracers::Tracers;

const MAX_LIGHTS: usize = 8;

/// As `Globals` in common.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Globals {
    centre: [f32; 2],
    screen: [f32; 2],
    origin: [f32; 2],
    tile_size: f32,
    zoom: f32,
    window: [f32; 2],
    map: [f32; 2],
    seconds: f32,
    lag_s: f32,
    highlight: f32,
    horizon: f32,
    lights: [[f32; 4]; MAX_LIGHTS],
    materials: [[f32; 4]; 256],
    shard_colours: [[f32; 4]; 256],
}

impl Default for Globals {
    fn default() -> Self {
        Self { zoom: 1.0, tile_size: 1.0, ..Self::zeroed() }
    }
}

/// All that a frame shows. Its buffers are kept from frame to frame.
#[derive(Default)]
pub(crate) struct Picture {
    /// In pixels.
    pub(crate) size: [u32; 2],
    pub(crate) globals: Globals,
    pub(crate) tiles: Tiles,
    /// Drawn behind the terrain.
    pub(crate) figures: Vec<Shape>,
    /// Drawn over the terrain.
    pub(crate) marks: Vec<Shape>,
    /// Drawn as light.
    pub(crate) beams: Vec<Shape>,
    pub(crate) shards: Vec<ShardInstance>,
    /// Lit, glowing and sparks.
    pub(crate) particles: [Vec<ParticleInstance>; 3],
}

/// Converts between the game's units and tiles.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    origin: Vec2,
    tile: f32,
}

impl Grid {
    pub(crate) fn of(world: &World) -> Self {
        let terrain = world.terrain().ok();
        Self {
            origin: terrain.map_or(Vec2::ZERO, |terrain| terrain.origin().into()),
            tile: terrain.map_or(1.0, Terrain::tile_size),
        }
    }

    pub(crate) fn tiles(self, point: [f32; 2]) -> Vec2 {
        (Vec2::from(point) - self.origin) / self.tile
    }

    pub(crate) fn units(self, tiles: Vec2) -> [f32; 2] {
        (tiles * self.tile + self.origin).into()
    }
}

/// A passing light.
struct Flash {
    point: Vec2,
    reach: f32,
    strength: f32,
    life_s: f32,
    age_s: f32,
}

#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) picture: Picture,
    pub(crate) actors: Actors,
    pub(crate) shows_hit_shapes: bool,
    ground: Ground,
    gore: Gore,
    pub(crate) holes: Holes,
    tracers: Tracers,
    flashes: Vec<Flash>,
    seconds: f64,
}

impl Scene {
    /// Forgets the old world, when another is opened or loaded.
    pub(crate) fn clear(&mut self) {
        (self.actors, self.ground, self.gore, self.holes, self.tracers) = Default::default();
        self.flashes.clear();
    }

    pub(crate) fn on_event(&mut self, world: &World, event: &Event) {
        let grid = Grid::of(world);
        let mut flash = |point: [f32; 2], reach: f32, strength: f32, life_s: f32| {
            self.flashes.push(Flash {
                point: grid.tiles(point),
                reach,
                strength,
                life_s,
                age_s: 0.0,
            });
        };
        match &event.kind {
            EventKind::Explosion(blast) if blast.effects => {
                let range = blast.range / grid.tile;
                flash(blast.origin, range * 1.8, range * 0.6, 0.6);
            }
            EventKind::Shot(shot) => flash(shot.origin, 7.0, 4.0, 0.12),
            EventKind::Impact(impact)
                if impact.kind != ImpactKind::Exit && ground::is_metal(world, impact.material) =>
            {
                flash(impact.point, 6.0, 5.0, 0.3)
            }
            EventKind::TileDamaged(damage) if damage.broken => {
                self.ground.on_tile_broken(damage.tile)
            }
            EventKind::TerrainChanged(rect) => self.ground.on_event(world, *rect),
            _ => {}
        }
        self.actors.on_event(grid, event);
        self.gore.on_event(world, event, &self.actors);
        self.holes.on_event(world, event);
    }

    pub(crate) fn on_tracers(&mut self, seconds: f64, tracers: &[Tracer]) {
        self.actors.on_tracers(tracers);
        self.tracers.add(seconds, tracers);
    }

    /// Advances or rewinds the cosmetic state to the world's time.
    pub(crate) fn follow(&mut self, world: &World, views: &BodyViews) {
        let passed =
            (world.seconds() - std::mem::replace(&mut self.seconds, world.seconds())) as f32;
        if passed < 0.0 {
            self.gore.rewind(world.tick());
            self.flashes.clear();
        }
        world.terrain().into_iter().for_each(|terrain| self.ground.measure_skyline(terrain));
        self.actors.follow(world, views, passed);
        self.gore.follow(world, views, &self.actors, passed.max(0.0));
        self.holes.follow(world, &views.cover);
        self.tracers.follow(world.seconds());
        self.flashes.retain_mut(|flash| {
            flash.age_s += passed;
            flash.age_s < flash.life_s
        });
    }

    /// Whether a cosmetic animation is still running.
    pub(crate) fn is_busy(&self) -> bool {
        !self.flashes.is_empty() || !self.tracers.is_empty() || self.actors.is_moving()
    }

    /// Fills the picture for a frame. `scale` is the number of pixels in one of the camera's
    /// points.
    pub(crate) fn compose(
        &mut self,
        game: &Game,
        views: &BodyViews,
        camera: &Camera,
        size: [u32; 2],
        scale: f32,
    ) {
        let picture = &mut self.picture;
        picture.size = size;
        [&mut picture.figures, &mut picture.marks, &mut picture.beams]
            .into_iter()
            .for_each(Vec::clear);
        let (globals, screen) = (&mut picture.globals, vec2(size[0] as f32, size[1] as f32));
        (globals.centre, globals.screen, globals.zoom) =
            (camera.centre.into(), screen.into(), camera.zoom * scale);
        let reach = screen / globals.zoom / 2.0;
        self.ground.show(
            game.world(),
            [camera.centre - reach, camera.centre + reach],
            &mut picture.tiles,
            globals,
        );
        let Some(world) = game.world() else { return };

        let (grid, fraction) = (Grid::of(world), game.tick_fraction() as f32);
        (globals.origin, globals.tile_size) = (grid.origin.into(), grid.tile);
        globals.lag_s = (1.0 - fraction) / world.settings().tick_rate() as f32;
        // Wrapped, so that an `f32` can still tell frames apart after days.
        globals.seconds = (world.seconds() % 3600.0) as f32 - globals.lag_s;
        globals.highlight = game.highlight_seconds().min(1.0) as f32;
        for (slot, name) in globals.shard_colours.iter_mut().zip(world.settings().shard_materials())
        {
            *slot = ground::linear(shard_colour(name), 1.0);
        }
        globals.lights = Default::default();
        for (slot, flash) in globals.lights.iter_mut().zip(self.flashes.iter().rev()) {
            let left = 1.0 - flash.age_s / flash.life_s;
            *slot = [flash.point.x, flash.point.y, flash.reach, flash.strength * left * left];
        }
        self.tracers.draw(grid, world.seconds() - f64::from(globals.lag_s), &mut picture.beams);

        game.shard_instances(&mut picture.shards);
        let pools = [ParticlePool::Lit, ParticlePool::Glowing, ParticlePool::Sparks];
        for (pool, buffer) in pools.into_iter().zip(&mut picture.particles) {
            world.particle_instances(pool, buffer);
        }
        self.gore.draw(globals.lag_s, &mut picture.figures, &mut picture.marks);
        self.holes.draw(&mut picture.marks);
        self.actors.draw(views, fraction, &mut picture.figures);
        props::draw_cover(world, &views.cover, &mut picture.figures);
        props::draw_thrown(world, globals.lag_s, &mut picture.figures, &mut picture.beams);
        if self.shows_hit_shapes {
            let outlines = views.parts().filter_map(|part| Shape::of(part.geometry?, grid));
            picture
                .marks
                .extend(outlines.map(|shape| shape.styled(Style::Outline, [90, 255, 170, 255])));
        }
    }
}

fn shard_colour(material: &str) -> [u8; 3] {
    match material {
        "metal" => [176, 184, 198],
        "heavy" => [120, 122, 140],
        "stone" => [150, 138, 124],
        "wood" => [170, 122, 70],
        "electronic" => [70, 176, 120],
        _ => [180, 165, 190],
    }
}
