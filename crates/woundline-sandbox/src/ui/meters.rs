//! The panel of times, pools and traffic.

use std::{collections::BTreeMap, time::Duration};

use egui::{Align2, Context, Grid, RichText};

use super::{BODY_PANEL_WIDTH, Desk, theme};
use crate::game::Game;

/// Figures that changed with each frame could not be read.
const PERIOD_S: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Meters {
    pub(crate) is_open: bool,
    /// Of the latest picture.
    pub(crate) composing: Duration,
    pub(crate) rows: Vec<(String, String)>,
    since_s: f64,
    frames: u32,
    /// By kind, at the last reading.
    bytes: BTreeMap<&'static str, u64>,
}

fn millis(time: Duration) -> String {
    format!("{:.3} ms", time.as_secs_f64() * 1e3)
}

impl Meters {
    fn read(&mut self, desk: &Desk<'_>, seconds: f64) {
        self.rows.clear();
        let mut row = |name: &str, value: String| self.rows.push((name.to_owned(), value));
        row("frames", format!("{:.0} a second", f64::from(self.frames) / seconds));
        if let Game::Own(own) = desk.game {
            let times = own.step_times.iter().copied();
            let mean = times.clone().sum::<Duration>() / own.step_times.len().max(1) as u32;
            row(
                "tick",
                format!("{}; worst {}", millis(mean), millis(times.max().unwrap_or_default())),
            );
        }
        if let Some(renderer) = desk.renderer {
            row("frame's CPU", millis(self.composing + renderer.cost.encoding));
            row(
                "draw calls",
                format!("{}; repairs {}", renderer.cost.draw_calls, renderer.repairs()),
            );
        }
        if let Some(world) = desk.game.world() {
            let (shards, particles) = (world.shard_counts(), world.particle_counts());
            row(
                "shards",
                format!("{} of {}", shards.flying + shards.stuck + shards.debris, shards.capacity),
            );
            row("", format!("{} flying, {} stuck", shards.flying, shards.stuck));
            row("", format!("{} gave way, {} refused", shards.evicted, shards.refused));
            row("particles", format!("{} of {}", particles.live, particles.capacity));
            row("", format!("{} gave way", particles.evicted));
        }
        let wounds: usize = desk.sight.parts().map(|part| part.wounds.len()).sum();
        row(
            "bodies",
            format!(
                "{}; {} parts, {wounds} wounds",
                desk.sight.bodies.len(),
                desk.sight.parts().count()
            ),
        );
        let (place, traffic) = desk.game.network();
        row("network", place);
        for kind in traffic.into_iter().filter(|kind| kind.bytes > 0) {
            let new = kind
                .bytes
                .saturating_sub(self.bytes.insert(kind.kind, kind.bytes).unwrap_or(kind.bytes));
            row(
                &format!("  {}", kind.kind),
                format!("{:.0} B/s; {} B in all", new as f64 / seconds, kind.bytes),
            );
        }
    }

    pub(super) fn show(&mut self, egui: &Context, desk: &Desk<'_>, beside_body: bool) {
        self.frames += 1;
        if desk.now_s - self.since_s >= PERIOD_S {
            self.read(desk, desk.now_s - self.since_s);
            (self.since_s, self.frames) = (desk.now_s, 0);
        }
        if !self.is_open {
            return;
        }
        let right = theme::MARGIN + if beside_body { BODY_PANEL_WIDTH } else { 0.0 };
        theme::panel(egui, "meters", Align2::RIGHT_BOTTOM, [-right, -theme::MARGIN], |ui| {
            Grid::new("meters").min_row_height(14.0).spacing([10.0, 1.0]).show(ui, |ui| {
                for (name, value) in &self.rows {
                    ui.label(theme::faint(name).size(12.0));
                    ui.label(RichText::new(format!("{value:30}")).monospace().size(11.0));
                    ui.end_row();
                }
            });
        });
    }
}
