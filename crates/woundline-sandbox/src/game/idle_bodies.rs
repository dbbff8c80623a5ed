//! Creatures that nobody steers: they drop onto the ground, and collapse when they cannot stand.

use std::collections::BTreeMap;

use woundline::{BodyId, Result, World};
use woundline_core::math::{Vec2, vec2};
use woundline_host::play::{
    collapse::Collapse, ground::GRAVITY, ragdoll::LONGEST_S, walking::MAX_FALL_SPEED,
};

const STANCE: Vec2 = vec2(0.9, 0.2);

/// The tiles from a creature's feet down to the ground, if that is within `reach`.
pub(crate) fn gap_below(world: &World, feet: [f32; 2], reach: f32) -> Option<f32> {
    let terrain = world.terrain().ok()?;
    let (size, fall) = (STANCE * terrain.tile_size(), [0.0, -reach * terrain.tile_size()]);
    let cast = terrain.cast_box([feet[0], feet[1] + size.y / 2.0], size.into(), fall).ok()??;
    Some(cast.fraction * reach).map(|gap| if gap < 1e-3 { 0.0 } else { gap })
}

#[derive(Clone, Default)]
pub(super) struct IdleBodies {
    /// Each one's collapse, and how fast it is dropping in tiles a second.
    bodies: BTreeMap<BodyId, (Collapse, f32)>,
    has_begun: bool,
}

impl IdleBodies {
    /// Moves every body but the `steered` ones, which their players move.
    pub(super) fn step(&mut self, world: &mut World, steered: &[BodyId]) -> Result<()> {
        let (Ok(bodies), Ok(terrain)) = (world.bodies(), world.terrain()) else { return Ok(()) };
        let idle = Vec::from_iter(bodies.bodies().filter(|body| !steered.contains(body)));
        let (tile, bottom) = (terrain.tile_size(), terrain.origin()[1]);
        let seconds = 1.0 / world.settings().tick_rate() as f32;
        // Those that fell while a scenario played are already drawn lying, so they catch up at once.
        let falling_s =
            if std::mem::replace(&mut self.has_begun, true) { seconds } else { LONGEST_S };
        let mut before = std::mem::take(&mut self.bodies);
        for body in idle {
            let (collapse, speed) =
                self.bodies.entry(body).or_insert(before.remove(&body).unwrap_or_default());
            let faster = (std::mem::take(speed) + GRAVITY * seconds).min(MAX_FALL_SPEED);
            if collapse.step(world, body, falling_s)? {
                continue;
            }
            let [x, y] = world.body_position(body)?;
            let fall = gap_below(world, [x, y], faster * seconds).unwrap_or(faster * seconds);
            let feet = [x, (y - fall * tile).max(bottom.min(y))];
            if feet[1] != y {
                *speed = faster;
                world.move_body(body, feet)?;
            }
        }
        Ok(())
    }
}
