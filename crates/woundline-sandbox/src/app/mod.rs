//! One frame of the sandbox: input, ticks, then the picture.

mod commands;
mod reload;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use woundline::{Event, console::Record};
use woundline_core::math::vec2;
use woundline_host::{
    diagnostic::{self, Failure},
    output::Output,
};

use crate::{
    game::{BodyViews, Game, GameEvent},
    render::{Overlay, Renderer},
    scene::Scene,
    time_control::{Ticks, TimeControl},
    ui::{Interface, Request, UiContext},
    watch::Watcher,
};

/// The time that each frame may spend on the ticks of a typed `wait`.
const FAST_FORWARD_BUDGET: Duration = Duration::from_millis(25);

pub(crate) struct App {
    pub(crate) game: Game,
    pub(crate) scene: Scene,
    pub(crate) interface: Interface,
    pub(crate) overlay: Overlay,
    pub(crate) egui: egui::Context,
    /// `None` until the window is there.
    pub(crate) renderer: Option<Renderer>,
    pub(crate) views: BodyViews,
    pub(crate) quitting: bool,
    time_control: TimeControl,
    /// Kept to notice a pause or a resume, which ends a typed `wait`.
    was_running: bool,
    /// Standard output, which gets all that the console shows.
    echo: Option<Output>,
    watcher: Watcher,
    shader_folder: Option<PathBuf>,
    now_s: f64,
}

/// The input of a frame in which the user does nothing.
pub(crate) fn idle_input(size: [u32; 2], seconds: f64) -> egui::RawInput {
    let screen =
        egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(size[0] as f32, size[1] as f32));
    egui::RawInput { screen_rect: Some(screen), time: Some(seconds), ..Default::default() }
}

impl App {
    pub(crate) fn new(game: Game, echo: Option<Output>, shader_folder: Option<PathBuf>) -> Self {
        let egui = egui::Context::default();
        let mut app = Self {
            game,
            scene: Scene::default(),
            interface: Interface::new(&egui),
            overlay: Overlay::default(),
            egui,
            renderer: None,
            views: BodyViews::default(),
            quitting: false,
            time_control: TimeControl::default(),
            was_running: true,
            echo,
            watcher: Watcher::default(),
            shader_folder,
            now_s: 0.0,
        };
        app.sync_views();
        app
    }

    /// Runs a frame at the input's time, and leaves it ready to [draw](Self::draw).
    pub(crate) fn frame(&mut self, input: egui::RawInput, size: [u32; 2]) -> egui::PlatformOutput {
        self.run_world(input.time.unwrap_or(self.now_s));
        self.present(input, size)
    }

    /// The part of a frame that also runs while the window is hidden.
    pub(crate) fn run_world(&mut self, now_s: f64) {
        let passed = now_s - std::mem::replace(&mut self.now_s, now_s);
        self.reload_saved_files();
        if let Some(local) = self.game.local() {
            let before = local.world.tick();
            if std::mem::replace(&mut self.was_running, self.time_control.is_running())
                != self.was_running
                || self.time_control.rewinding
            {
                local.fast_forward_ticks = 0;
            }
            match self.time_control.due(passed, local.world.settings().tick_rate()) {
                Ticks::Forward(ticks) => (0..ticks).for_each(|_| self.tick()),
                Ticks::Back(ticks) => {
                    local.rewind(ticks);
                    self.time_control.went_back(before.saturating_sub(local.world.tick()));
                }
            }
        }
        let started = Instant::now();
        while let Some(local) = self
            .game
            .local()
            .filter(|local| local.fast_forward_ticks > 0 && started.elapsed() < FAST_FORWARD_BUDGET)
        {
            local.tick();
            if local.world.tick().is_multiple_of(30) {
                self.sync_views();
            }
        }
        if let Some(local) = self.game.local() {
            local.tick_fraction = self.time_control.tick_fraction();
            if !self.time_control.is_running() {
                local.run_due_commands();
            }
        }
        self.game.exchange(Duration::from_secs_f64(now_s));
        self.sync_views();
    }

    fn tick(&mut self) {
        self.game.local().into_iter().for_each(|local| local.tick());
        self.sync_views();
    }

    /// Updates the scene and the panels from the world.
    pub(crate) fn sync_views(&mut self) {
        self.dispatch_events();
        self.views = self.game.views();
        if let Some(world) = self.game.world() {
            self.scene.follow(world, &self.views);
            self.interface.follow(world, &self.views);
        }
    }

    /// Passes the game's events to the scene and the panels, and returns whether there were any.
    pub(crate) fn dispatch_events(&mut self) -> bool {
        let (game_events, mut events) = (self.game.take_events(), Vec::new());
        let any = !game_events.is_empty();
        for game_event in game_events {
            // Similar events are merged into one line only within a tick.
            if !matches!(&game_event, GameEvent::World(event) if events.last().is_none_or(|last: &Event| last.tick == event.tick))
            {
                self.show_events(&std::mem::take(&mut events));
            }
            match game_event {
                GameEvent::World(event) => events.push(*event),
                GameEvent::Tracers(seconds, tracers) => self.scene.on_tracers(seconds, &tracers),
                GameEvent::Output(records) => self.print(records),
                GameEvent::Failed(failure) => self.show_error(&failure),
                GameEvent::Prognosis(body, prognosis) => {
                    self.interface.body.set_prognosis(body, prognosis)
                }
                GameEvent::Opened => {
                    self.scene.clear();
                    self.interface.open_scene();
                }
            }
        }
        self.show_events(&events);
        any
    }

    fn show_events(&mut self, events: &[Event]) {
        if let Some(world) = self.game.world().filter(|_| !events.is_empty()) {
            events.iter().for_each(|event| self.scene.on_event(world, event));
            self.print(events.iter().filter_map(|event| Record::of_event(world, event)).collect());
        }
    }

    pub(crate) fn print(&mut self, mut records: Vec<Record>) {
        let asks =
            records.iter().find(|record| record.text("renderer").is_some()).map(Record::seconds);
        if let (Some(seconds), Some(renderer)) = (asks, &mut self.renderer) {
            records.extend(renderer.report(seconds));
        }
        if records.iter().any(|record| record.event() == "loaded") {
            self.scene.clear();
        }
        self.interface.print(&records, self.now_s);
        // If standard output is closed, the window carries on without it.
        self.echo.take_if(|echo| echo.records(&records).is_err());
    }

    pub(crate) fn show_error(&mut self, failure: &Failure) {
        if self.interface.show_error(failure, self.now_s) && self.echo.is_some() {
            diagnostic::print(failure);
        }
    }

    /// Lays out the panels, carries out what the user has asked of them, and composes the picture.
    pub(crate) fn present(
        &mut self,
        input: egui::RawInput,
        size: [u32; 2],
    ) -> egui::PlatformOutput {
        let mut requests = Vec::new();
        let output = self.egui.run_ui(input, |ui| {
            let screen = ui.max_rect().size();
            self.interface.show(
                ui,
                &mut UiContext {
                    game: &self.game,
                    views: &self.views,
                    scene: &mut self.scene,
                    time_control: &mut self.time_control,
                    renderer: self.renderer.as_ref(),
                    requests: &mut requests,
                    screen: vec2(screen.x, screen.y),
                    now_s: self.now_s,
                },
            );
        });
        let scale = output.pixels_per_point;
        self.overlay.set(self.egui.tessellate(output.shapes, scale), output.textures_delta, scale);
        let started = Instant::now();
        self.scene.compose(&self.game, &self.views, &self.interface.view.camera, size, scale);
        self.interface.stats.composing = started.elapsed();
        for request in requests {
            match request {
                Request::Command(command) => self.game.send(command),
                Request::Typed(line, cursor) => self.run_typed(line, cursor),
                Request::Open(path) => self.open(&path),
                Request::Restart => self.restart(),
            }
        }
        output.platform_output
    }

    /// Returns whether a frame was drawn.
    pub(crate) fn draw(&mut self) -> bool {
        let drawn = self
            .renderer
            .as_mut()
            .map(|renderer| renderer.draw(&self.scene.picture, &self.overlay));
        drawn.unwrap_or(Ok(false)).unwrap_or_else(|error| {
            self.show_error(&error.into());
            false
        })
    }
}
