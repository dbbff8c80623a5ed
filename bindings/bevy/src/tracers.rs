//! One frame's tracers. A world keeps its own only for a tick, and a frame may run several.

use bevy::prelude::*;
use woundline::{Tracer, Tracer3d};

/// The stretches that rays and projectiles have flown in this frame, on a server and on its clients
/// alike. It is emptied in `First`.
#[derive(Debug, Default, Resource, Deref)]
pub struct Tracers(#[deref] Vec<Tracer>, Vec<Tracer3d>);

impl Tracers {
    /// Those of a 3D world, whose 2D list is empty.
    pub fn in_3d(&self) -> &[Tracer3d] {
        &self.1
    }

    pub(crate) fn add(&mut self, world: &woundline::World) {
        self.0.extend_from_slice(world.tracers());
        self.1.extend_from_slice(world.tracers_3d());
    }
}

pub(crate) fn clear(mut tracers: ResMut<Tracers>) {
    tracers.0.clear();
    tracers.1.clear();
}
