//! Moving a creature among tiles: it steps up ledges, stops at walls and falls.

use woundline::{Result, Terrain};
use woundline_core::math::{self, Vec2};

use super::ground::GRAVITY;

/// In tiles a second.
pub const MAX_FALL_SPEED: f32 = 60.0;
/// The highest ledge that can be walked up, in tiles.
const STEP_HEIGHT: f32 = 1.05;

#[derive(Clone)]
pub(super) struct Walking {
    /// In tiles a second.
    pub(super) upward_speed: f32,
    pub(super) grounded: bool,
}

impl Walking {
    /// Where feet that are at `from` end a tick. `size` and `stride` are in tiles.
    pub(super) fn step(
        &mut self,
        terrain: &Terrain,
        from: [f32; 2],
        size: Vec2,
        stride: f32,
        seconds: f32,
    ) -> Result<[f32; 2]> {
        let (walker, mut feet) =
            (Walker { terrain, tile: terrain.tile_size(), size }, Vec2::from(from));
        if stride != 0.0 {
            let lifted =
                if self.grounded { walker.slide(feet, Vec2::Y * STEP_HEIGHT)?.0 } else { feet };
            let (across, blocked) = walker.slide(lifted, Vec2::X * stride)?;
            let (level, stopped) = walker.slide(feet, Vec2::X * stride)?;
            feet = if stopped && !blocked {
                walker.slide(across, (feet - lifted) / walker.tile)?.0
            } else {
                level
            };
        }
        self.upward_speed = math::max(self.upward_speed - GRAVITY * seconds, -MAX_FALL_SPEED);
        let (landed, stopped) = walker.slide(feet, Vec2::Y * self.upward_speed * seconds)?;
        // The edges of the map are walls.
        let [low, high] = [Vec2::ZERO, Vec2::from(terrain.size().map(|side| side as f32 - 0.5))]
            .map(|corner| Vec2::from(terrain.origin()) + corner * terrain.tile_size());
        let stopped = stopped || landed.y < low.y;
        self.grounded = stopped && self.upward_speed <= 0.0;
        self.upward_speed *= f32::from(!stopped);
        Ok(landed.clamp(low, high).into())
    }
}

/// The box that a creature walks in.
struct Walker<'a> {
    terrain: &'a Terrain,
    tile: f32,
    /// In tiles.
    size: Vec2,
}

impl Walker<'_> {
    /// Moves the feet by `tiles` until they meet a solid. Returns where they end, and whether they
    /// were stopped.
    fn slide(&self, feet: Vec2, tiles: Vec2) -> Result<(Vec2, bool)> {
        let (size, motion) = (self.size * self.tile, tiles * self.tile);
        let cast = self.terrain.cast_box(
            (feet + Vec2::Y * size.y / 2.0).into(),
            size.into(),
            motion.into(),
        )?;
        // At a contact, rounding can leave a tiny move, which would make a standing body jitter.
        let moved = cast.map_or(motion, |cast| motion * cast.fraction);
        Ok((
            if cast.is_some() && moved.length() < 1e-3 * self.tile { feet } else { feet + moved },
            cast.is_some(),
        ))
    }
}
