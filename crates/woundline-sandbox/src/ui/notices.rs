//! Brief notices, and the errors in files, which stay until the file is fixed.

use std::{
    collections::{BTreeMap, VecDeque},
    path::{Path, PathBuf},
};

use egui::{Align2, Area, Color32, Context, Frame, Id, RichText};
use woundline::{World, console::Record};
use woundline_host::diagnostic::{self, Failure};

use super::{UiContext, theme};
use crate::game::CANNOT_SHOW_3D;

const LINGER_S: f64 = 6.0;
const MAX_SHOWN: usize = 6;
/// The events that get a notice. The others are too many to read as they pass, and go only to the
/// console.
const HEADLINES: [&str; 12] = [
    "died",
    "unconscious",
    "conscious",
    "heart_stopped",
    "heart_started",
    "joined",
    "left",
    "opened",
    "reloaded",
    "replayed",
    "saved",
    "warning",
];

#[derive(Default)]
pub(crate) struct Notices {
    recent: VecDeque<(String, Color32, f64)>,
    pub(crate) pinned: BTreeMap<PathBuf, String>,
}

impl Notices {
    /// Returns false if the notice was showing already.
    fn add(&mut self, text: String, colour: Color32, now_s: f64) -> bool {
        self.recent.retain(|(.., since)| now_s - since < LINGER_S);
        let same = self
            .recent
            .iter()
            .position(|(each, ..)| *each == text)
            .and_then(|index| self.recent.remove(index));
        self.recent.push_back((text, colour, now_s));
        self.recent.drain(..self.recent.len().saturating_sub(MAX_SHOWN));
        same.is_none()
    }

    pub(super) fn print(&mut self, records: &[Record], now_s: f64) {
        for record in records.iter().filter(|record| HEADLINES.contains(&record.event())) {
            self.add(record.to_string(), theme::TEXT, now_s);
        }
    }

    pub(super) fn show_error(&mut self, failure: &Failure, now_s: f64) -> bool {
        self.add(failure.without_line_number().to_string(), theme::BAD, now_s)
    }

    pub(crate) fn pin(&mut self, path: &Path, failure: &Failure) {
        self.recent.retain(|(text, ..)| *text != failure.to_string());
        self.pinned.insert(path.to_owned(), diagnostic::render(failure, false));
    }

    pub(crate) fn clear_error(&mut self, path: &Path) {
        self.pinned.remove(path);
    }

    pub(super) fn show(&self, egui: &Context, cx: &UiContext<'_>) {
        let area =
            Area::new(Id::unique("notices")).anchor(Align2::LEFT_BOTTOM, [theme::MARGIN, -108.0]);
        area.interactable(false).fade_in(false).show(egui, |ui| {
            ui.set_max_width(cx.screen.x * 0.6);
            let frame =
                Frame::new().fill(theme::PANEL).corner_radius(4).inner_margin(egui::vec2(7.0, 3.0));
            for (text, colour, _) in
                self.recent.iter().filter(|(.., since)| cx.now_s - since < LINGER_S)
            {
                frame.show(ui, |ui| ui.colored_label(*colour, text));
            }
            if cx.game.world().is_some_and(World::is_3d) {
                frame
                    .stroke((1.0, theme::BAD))
                    .inner_margin(8)
                    .show(ui, |ui| ui.colored_label(theme::BAD, CANNOT_SHOW_3D));
            }
            for text in self.pinned.values() {
                frame.stroke((1.0, theme::BAD)).inner_margin(8).show(ui, |ui| {
                    ui.label(RichText::new(text).monospace().color(theme::BAD));
                    ui.label(theme::faint("The last good version is still in use."));
                });
            }
        });
    }
}
