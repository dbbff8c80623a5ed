//! The panels, and what the mouse and keys do.

mod bar;
mod body;
mod chart;
mod completion;
mod console;
mod keys;
mod meters;
mod notices;
mod opener;
mod theme;
mod tools;
mod view;

use std::path::PathBuf;

use woundline::{World, console::Record};
use woundline_core::math::Vec2;
use woundline_host::diagnostic::Failure;

use crate::{
    game::{Game, Order, Sight},
    pace::Pace,
    render::Renderer,
    scene::{Camera, Scene},
};
pub(crate) use body::WIDTH as BODY_PANEL_WIDTH;

pub(crate) enum Request {
    Order(Order),
    /// A line from the console, with the cursor in the game's units.
    Typed(String, Option<[f32; 2]>),
    Open(PathBuf),
    Restart,
}

/// All that a panel may look at or ask for.
pub(crate) struct Desk<'a> {
    pub(crate) game: &'a Game,
    pub(crate) sight: &'a Sight,
    pub(crate) scene: &'a mut Scene,
    pub(crate) pace: &'a mut Pace,
    pub(crate) renderer: Option<&'a Renderer>,
    pub(crate) requests: &'a mut Vec<Request>,
    /// In points.
    pub(crate) screen: Vec2,
    pub(crate) now_s: f64,
}

impl Desk<'_> {
    fn order(&mut self, order: Order) {
        self.requests.push(Request::Order(order));
    }
}

#[derive(Default)]
pub(crate) struct Interface {
    pub(crate) view: view::View,
    pub(crate) body: body::BodyPanel,
    pub(crate) meters: meters::Meters,
    pub(crate) notices: notices::Notices,
    pub(crate) console: console::Console,
    tools: tools::Tools,
    opener: opener::Opener,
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

    pub(crate) fn follow(&mut self, world: &World, sight: &Sight) {
        self.body.follow(world, sight);
    }

    pub(crate) fn say(&mut self, records: &[Record], now_s: f64) {
        self.console.say(records);
        self.notices.say(records, now_s);
    }

    /// Says whether it is news, and not the same failure again.
    pub(crate) fn complain(&mut self, failure: &Failure, now_s: f64) -> bool {
        let is_news = self.notices.complain(failure, now_s) || self.console.is_open;
        if is_news {
            self.console.complain(failure);
        }
        is_news
    }

    pub(crate) fn show(&mut self, ui: &mut egui::Ui, desk: &mut Desk<'_>) {
        let egui = &ui.ctx().clone();
        if let Some(clock) = self.recording {
            self.view.show_names(ui, desk, None);
            if clock {
                bar::show_clock(ui, desk);
            }
            return self.body.show(egui, desk, false);
        }
        self.read_keys(egui, desk);
        let world = ui.allocate_rect(ui.max_rect(), egui::Sense::CLICK | egui::Sense::DRAG);
        let cursor = self.view.steer(&world, desk);
        self.view.show_names(ui, desk, self.body.selected);
        if let Some(picked) = self.tools.wield(&world, desk, &self.view.camera, cursor) {
            self.body.selected = Some(picked);
        }
        self.show_bar(egui, desk);
        self.tools.show(egui, desk);
        self.keys.show(egui, self.console.is_open);
        self.meters.show(egui, desk, self.body.selected.is_some());
        self.body.show(egui, desk, true);
        self.notices.show(egui, desk);
        self.console.show(egui, desk, cursor);
        self.opener.show(egui, desk);
    }
}
