//! A body's vitals over time, and their plots.

use std::collections::VecDeque;

use egui::{Color32, RichText, Ui};
use egui_plot::{Line, Plot};
use woundline::Vitals;

use super::theme;

const PERIOD_S: f64 = 0.25;
/// The plots reach back this far.
const SPAN_S: f64 = 300.0;

/// Each plot's name, unit, least height of its axis, and colour.
const SERIES: [(&str, &str, f64, Color32); 4] = [
    ("Blood", "mL", 0.0, theme::BAD),
    ("Pulse", "a minute", 160.0, theme::ACCENT),
    ("Pressure", "mmHg", 110.0, theme::GOOD),
    ("Saturation", "%", 100.0, theme::OXYGEN),
];

fn figures(vitals: &Vitals) -> [Option<f64>; 4] {
    [Some(vitals.blood_ml), Some(vitals.heart_rate), vitals.mean_pressure, vitals.saturation]
}

#[derive(Default)]
pub(super) struct Chart {
    samples: VecDeque<(f64, [Option<f64>; 4])>,
}

impl Chart {
    pub(super) fn note(&mut self, seconds: f64, vitals: &Vitals) {
        while self.samples.pop_back_if(|(at, _)| *at > seconds).is_some() {}
        // Recording stops at death, so that what led to it stays on the plot.
        if !vitals.alive && !self.samples.is_empty() {
            return;
        }
        while self.samples.pop_front_if(|(at, _)| *at < seconds - SPAN_S).is_some() {}
        if self.samples.back().is_none_or(|(at, _)| seconds - at >= PERIOD_S) {
            self.samples.push_back((seconds, figures(vitals)));
        }
    }

    pub(super) fn show(&self, ui: &mut Ui, seconds: f64, vitals: &Vitals) {
        let seconds =
            self.samples.back().filter(|_| !vitals.alive).map_or(seconds, |(at, _)| at + PERIOD_S);
        let now = figures(vitals);
        let shown =
            Vec::from_iter((0..SERIES.len()).filter_map(|series| Some((series, now[series]?))));
        let start = self.samples.front().map_or(seconds, |(at, _)| *at).min(seconds - 20.0);
        for pair in shown.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, &(series, value)) in columns.iter_mut().zip(pair) {
                    let (name, unit, top, colour) = SERIES[series];
                    ui.horizontal(|ui| {
                        ui.spacing_mut().item_spacing.x = 4.0;
                        ui.label(theme::faint(name));
                        ui.label(RichText::new(format!("{value:.0}")).color(colour).size(15.0));
                        ui.label(theme::faint(unit).size(11.0));
                    });
                    let past = self
                        .samples
                        .iter()
                        .filter_map(|(at, figures)| Some([*at, figures[series]?]));
                    let points = Vec::from_iter(past.chain([[seconds, value]]));
                    let highest =
                        points.iter().fold(top, |top, [_, value]| top.max(*value)).max(1.0);
                    let plot = Plot::new(name)
                        .height(44.0)
                        .min_size(egui::vec2(20.0, 20.0))
                        .show_axes(false)
                        .show_grid(false);
                    plot.allow_zoom(false)
                        .allow_drag(false)
                        .allow_scroll(false)
                        .allow_boxed_zoom(false)
                        .show(ui, |plot| {
                            plot.set_plot_bounds_x(start..=seconds);
                            plot.set_plot_bounds_y(-0.03 * highest..=highest * 1.1);
                            plot.line(
                                Line::new(name, points)
                                    .color(colour)
                                    .width(1.5)
                                    .fill(0.0)
                                    .fill_alpha(0.12),
                            );
                        });
                }
            });
        }
        ui.label(
            theme::faint(format!(
                "the last {}{}",
                theme::span(seconds - start),
                if vitals.alive { "" } else { " of life" }
            ))
            .size(10.0),
        );
    }
}
