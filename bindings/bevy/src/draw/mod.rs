//! Drawing, in the game's units: one mesh for all that flies, and in 2D one sprite for the terrain.

mod flat;
mod flying;
#[cfg(feature = "draw_3d")]
mod space;
mod terrain;
mod upload;

use bevy::{prelude::*, sprite_render::Material2dPlugin};
#[cfg(feature = "draw_3d")]
pub use space::Draw3dPlugin;

use crate::{net::NetClient, plugin::WoundlineSystems, simulation::Simulation};

/// Draws a simulation's or a client's terrain and all that flies, in two batches. Add it after `DefaultPlugins`.
#[derive(Clone, Copy, Debug, Resource)]
#[non_exhaustive]
pub struct DrawPlugin {
    /// The z of shards, thrown things, tracers and particles; 10 by default.
    pub flying_z: f32,
    /// The z of the terrain, by default 11, which hides the particles that pass through it. With
    /// `None`, the game draws its own.
    pub terrain_z: Option<f32>,
}

impl Default for DrawPlugin {
    fn default() -> Self {
        Self { flying_z: 10.0, terrain_z: Some(11.0) }
    }
}

impl Plugin for DrawPlugin {
    fn build(&self, app: &mut App) {
        order(app)
            .insert_resource(*self)
            .add_plugins((Material2dPlugin::<flat::Premultiplied>::default(), upload::plugin))
            .add_systems(Startup, flat::spawn)
            .add_systems(PostUpdate, (terrain::draw, flat::draw).in_set(WoundlineSystems::Draw));
    }
}

fn order(app: &mut App) -> &mut App {
    let draw = WoundlineSystems::Draw
        .after(WoundlineSystems::Replicate)
        .before(TransformSystems::Propagate);
    app.configure_sets(PostUpdate, draw.before(bevy::asset::AssetEventSystems))
}

/// The world to draw: the simulation's, or the client's.
#[derive(bevy::ecs::system::SystemParam)]
struct VisibleWorld<'w> {
    simulation: Option<Res<'w, Simulation>>,
    client: Option<Res<'w, NetClient>>,
}

impl VisibleWorld<'_> {
    fn world(&self) -> Option<&woundline::World> {
        self.simulation
            .as_deref()
            .map(|simulation| &simulation.0)
            .or_else(|| self.client.as_ref()?.world())
    }
}
