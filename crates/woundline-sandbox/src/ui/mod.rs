//! The panels, and what the mouse and keys do.

mod bar;
mod body;
mod chart;
mod completion;
mod console;
mod file_picker;
mod keys;
mod notices;
mod stats;
mod theme;
mod tools;
mod view;

use std::path::PathBuf;

use woundline::{World, console::Record};
use woundline_core::math::Vec2;
use woundline_host::diagnostic::Failure;

use crate::{
    game::{BodyViews, Game, GameCommand},
    render::Renderer,
    scene::{Camera, Scene},
    time_control::TimeControl,
};
pub(crate) use body::WIDTH as BODY_PANEL_WIDTH;
pub(crate) use completion::SANDBOX_COMMANDS;

pub(crate) enum Request {
    Command(GameCommand),
    /// A line from the console, with the cursor in the game's units.
    Typed(String, Option<[f32; 2]>),
    Open(PathBuf),
    Restart,
}

/// What a panel may read, and the queue for its requests.
pub(crate) struct UiContext<'a> {
    pub(crate) game: &'a Game,
    pub(crate) views: &'a BodyViews,
    pub(crate) scene: &'a mut Scene,
    pub(crate) time_control: &'a mut TimeControl,
    pub(crate) renderer: Option<&'a Renderer>,
    pub(crate) requests: &'a mut Vec<Request>,
    /// The window's size, in points.
    pub(crate) screen: Vec2,
    pub(crate) now_s: f64,
}

impl UiContext<'_> {
    fn send(&mut self, command: GameCommand) {
        self.requests.push(Request::Command(command));
    }
}

#[derive(Default)]
pub(crate) struct Interface {
    pub(crate) view: view::View,
    pub(crate) body: body::BodyPanel,
    pub(crate) stats: stats::StatsPanel,
    pub(crate) notices: notices::Notices,
    pub(crate) console: console::Console,
    tools: tools::Tools,
    file_picker: file_picker::FilePicker,
    keys: keys::Keys,
    /// For a recording: only the scene and any body's panel are shown, and a clock if this is true.
    recording: Option<bool>,
}

impl Interface {
    pub(crate) fn new(egui: &egui::Context) -> Self {
        theme::apply(egui);
        Self::default()
    }

    pub(crate) fn show_only_the_scene(&mut self, camera: Camera, clock: bool) {
        (self.view, self.recording) = (view::View::fixed(camera), Some(clock));
    }

    pub(crate) fn open_scene(&mut self) {
        (self.view, self.body) = Default::default();
    }

    pub(crate) fn follow(&mut self, world: &World, views: &BodyViews) {
        self.body.follow(world, views);
    }

    pub(crate) fn print(&mut self, records: &[Record], now_s: f64) {
        self.console.print(records);
        self.notices.print(records, now_s);
    }

    /// Shows an error. Returns false if it only repeats one that is on the screen.
    pub(crate) fn show_error(&mut self, failure: &Failure, now_s: f64) -> bool {
        let is_new = self.notices.show_error(failure, now_s) || self.console.is_open;
        if is_new {
            self.console.show_error(failure);
        }
        is_new
    }

    pub(crate) fn show(&mut self, ui: &mut egui::Ui, cx: &mut UiContext<'_>) {
        let egui = &ui.ctx().clone();
        if let Some(clock) = self.recording {
            self.view.show_names(ui, cx, None);
            if clock {
                bar::show_clock(ui, cx);
            }
            return self.body.show(egui, cx, false);
        }
        self.read_keys(egui, cx);
        let world = ui.allocate_rect(ui.max_rect(), egui::Sense::CLICK | egui::Sense::DRAG);
        let cursor = self.view.pan_and_zoom(&world, cx);
        self.view.show_names(ui, cx, self.body.selected);
        if let Some(picked) = self.tools.use_tool(&world, cx, &self.view.camera, cursor) {
            self.body.selected = Some(picked);
        }
        self.show_bar(egui, cx);
        self.tools.show(egui, cx);
        self.keys.show(egui, self.console.is_open);
        self.stats.show(egui, cx, self.body.selected.is_some());
        self.body.show(egui, cx, true);
        self.notices.show(egui, cx);
        self.console.show(egui, cx, cursor);
        self.file_picker.show(egui, cx);
    }
}
