//! What part of the map is in view.

use woundline_core::math::{Vec2, vec2};

/// Limits zooming out, since every tile in view is read again when one changes.
const MAX_TILES_ACROSS: f32 = 1024.0;
const MAX_ZOOM: f32 = 400.0;

#[derive(Clone, Copy)]
pub(crate) struct Camera {
    pub(crate) centre: Vec2,
    /// Points on the screen for each tile.
    pub(crate) zoom: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { centre: Vec2::ZERO, zoom: 20.0 }
    }
}

impl Camera {
    /// A camera that shows the whole of a box of tiles.
    pub(crate) fn framing([low, high]: [Vec2; 2], screen: Vec2) -> Self {
        Self { centre: low.midpoint(high), zoom: (screen / (high - low)).min_element() }
            .limited(screen)
    }

    pub(crate) fn limited(self, screen: Vec2) -> Self {
        Self { zoom: self.zoom.min(MAX_ZOOM).max(screen.max_element() / MAX_TILES_ACROSS), ..self }
    }

    /// `point` is from the top left of the screen.
    pub(crate) fn tile_under(&self, point: Vec2, screen: Vec2) -> Vec2 {
        self.centre + (point - screen / 2.0) * vec2(1.0, -1.0) / self.zoom
    }

    pub(crate) fn point_over(&self, tile: Vec2, screen: Vec2) -> Vec2 {
        (tile - self.centre) * vec2(1.0, -1.0) * self.zoom + screen / 2.0
    }

    /// Zooms so that what is under `point` stays there.
    pub(crate) fn zoom_at(&mut self, point: Vec2, screen: Vec2, factor: f32) {
        let held = self.tile_under(point, screen);
        *self = Self { zoom: self.zoom * factor, ..*self }.limited(screen);
        self.centre += held - self.tile_under(point, screen);
    }
}
