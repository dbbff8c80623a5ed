//! Drawing for a 2D camera, in the game's units: one sprite for the terrain, and one mesh for all that flies.

mod flying;
mod terrain;
mod upload;

use bevy::{prelude::*, sprite_render::Material2dPlugin};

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
        let draw = WoundlineSystems::Draw
            .after(WoundlineSystems::Replicate)
            .before(TransformSystems::Propagate);
        app.insert_resource(*self)
            .add_plugins((Material2dPlugin::<flying::Premultiplied>::default(), upload::plugin))
            .configure_sets(PostUpdate, draw.before(bevy::asset::AssetEventSystems))
            .add_systems(Startup, flying::spawn)
            .add_systems(PostUpdate, (terrain::draw, flying::draw).in_set(WoundlineSystems::Draw));
    }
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
