//! One frame's tracers. A world keeps its own only for a tick, and a frame may run several.

use bevy::prelude::*;
use woundline::Tracer;

/// The stretches that rays and projectiles have flown in this frame, on a server and on its clients
/// alike. It is emptied in `First`.
#[derive(Debug, Default, Resource, Deref)]
pub struct Tracers(Vec<Tracer>);

impl Tracers {
    pub(crate) fn add(&mut self, world: &woundline::World) {
        self.0.extend_from_slice(world.tracers());
    }
}

pub(crate) fn clear(mut tracers: ResMut<Tracers>) {
    tracers.0.clear();
}
