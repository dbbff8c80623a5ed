//! The panel of times, pools and traffic.

use std::{collections::BTreeMap, time::Duration};

use egui::{Align2, Context, Grid, RichText};

use super::{BODY_PANEL_WIDTH, UiContext, theme};
use crate::game::Game;

/// The figures are updated only this often, so that they can be read.
const PERIOD_S: f64 = 0.5;

#[derive(Default)]
pub(crate) struct StatsPanel {
    pub(crate) is_open: bool,
    /// How long the latest picture took to compose.
    pub(crate) composing: Duration,
    pub(crate) rows: Vec<(String, String)>,
    since_s: f64,
    frames: u32,
    /// The traffic of each kind of message, at the last update.
    bytes: BTreeMap<&'static str, u64>,
}

fn millis(time: Duration) -> String {
    format!("{:.3} ms", time.as_secs_f64() * 1e3)
}

impl StatsPanel {
    fn read(&mut self, cx: &UiContext<'_>, seconds: f64) {
        self.rows.clear();
        let mut row = |name: &str, value: String| self.rows.push((name.to_owned(), value));
        row("frames", format!("{:.0} a second", f64::from(self.frames) / seconds));
        if let Game::Local(local) = cx.game {
            let times = local.step_times.iter().copied();
            let mean = times.clone().sum::<Duration>() / local.step_times.len().max(1) as u32;
            row(
                "tick",
                format!("{}; worst {}", millis(mean), millis(times.max().unwrap_or_default())),
            );
        }
        if let Some(renderer) = cx.renderer {
            row("frame's CPU", millis(self.composing + renderer.cost.encoding));
            row(
                "draw calls",
                format!("{}; repairs {}", renderer.cost.draw_calls, renderer.repairs()),
            );
        }
        if let Some(world) = cx.game.world() {
            let (shards, particles) = (world.shard_counts(), world.particle_counts());
            row(
                "shards",
                format!("{} of {}", shards.flying + shards.stuck + shards.debris, shards.capacity),
            );
            row("", format!("{} flying, {} stuck", shards.flying, shards.stuck));
            row("", format!("{} gave way, {} refused", shards.evicted, shards.refused));
            let (flying, thrown) = (world.projectiles().count(), world.thrown().count());
            row("projectiles", format!("{flying} flying, {thrown} thrown"));
            row("particles", format!("{} of {}", particles.live, particles.capacity));
            row("", format!("{} gave way", particles.evicted));
        }
        let wounds: usize = cx.views.parts().map(|part| part.wounds.len()).sum();
        row(
            "bodies",
            format!(
                "{}; {} parts, {wounds} wounds",
                cx.views.bodies.len(),
                cx.views.parts().count()
            ),
        );
        let (place, traffic) = cx.game.network();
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

    pub(super) fn show(&mut self, egui: &Context, cx: &UiContext<'_>, beside_body: bool) {
        self.frames += 1;
        if cx.now_s - self.since_s >= PERIOD_S {
            self.read(cx, cx.now_s - self.since_s);
            (self.since_s, self.frames) = (cx.now_s, 0);
        }
        if !self.is_open {
            return;
        }
        let right = theme::MARGIN + if beside_body { BODY_PANEL_WIDTH } else { 0.0 };
        theme::panel(egui, "stats", Align2::RIGHT_BOTTOM, [-right, -theme::MARGIN], |ui| {
            Grid::new("stats").min_row_height(14.0).spacing([10.0, 1.0]).show(ui, |ui| {
                for (name, value) in &self.rows {
                    ui.label(theme::faint(name).size(12.0));
                    ui.label(RichText::new(format!("{value:30}")).monospace().size(11.0));
                    ui.end_row();
                }
            });
        });
    }
}
