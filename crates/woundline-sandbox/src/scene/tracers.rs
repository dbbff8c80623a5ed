//! The paths of bullets. One crosses the window in a tick or two, so its path lingers and fades.

use std::collections::VecDeque;

use woundline::Tracer;

use super::{Grid, Shape, shape::Style};

const MAX_TRACERS: usize = 8192;
const LIFE_S: f64 = 0.22;
/// A slower bullet is dimmer, which shows what cover took from it.
const BRIGHTEST_MPS: f32 = 850.0;
const RADIUS_PER_MM: f32 = 0.003;
const COLOUR: [u8; 3] = [255, 208, 140];

#[derive(Default)]
pub(super) struct Tracers {
    /// Oldest first, each with the time at which it was flown.
    stretches: VecDeque<(f64, Tracer)>,
}

impl Tracers {
    pub(super) fn add(&mut self, seconds: f64, tracers: &[Tracer]) {
        self.stretches.extend(tracers.iter().map(|tracer| (seconds, *tracer)));
        self.stretches.drain(..self.stretches.len().saturating_sub(MAX_TRACERS));
    }

    /// Drops those that have faded, and after a rewind those that have yet to be flown.
    pub(super) fn follow(&mut self, seconds: f64) {
        self.stretches.retain(|(flown_s, _)| (0.0..LIFE_S).contains(&(seconds - flown_s)));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.stretches.is_empty()
    }

    pub(super) fn draw(&self, grid: Grid, seconds: f64, into: &mut Vec<Shape>) {
        let [red, green, blue] = COLOUR;
        into.extend(self.stretches.iter().map(|(flown_s, tracer)| {
            let left = (1.0 - (seconds - flown_s) / LIFE_S).clamp(0.0, 1.0) as f32;
            let strength = (tracer.speed_mps / BRIGHTEST_MPS).clamp(0.08, 1.0) * left * left;
            let radius = (tracer.calibre_mm * RADIUS_PER_MM).min(0.15);
            Shape::line(grid.tiles(tracer.from), grid.tiles(tracer.to), radius)
                .styled(Style::Beam, [red, green, blue, (strength * 220.0) as u8])
        }));
    }
}
