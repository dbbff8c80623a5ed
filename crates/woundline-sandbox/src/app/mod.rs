//! One frame of the sandbox: input, ticks, then the picture.

mod commands;
mod reload;
#[cfg(test)]
pub(crate) mod tests;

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
    game::{Game, News, Sight},
    pace::{Due, Pace},
    render::{Overlay, Renderer},
    scene::Scene,
    ui::{Desk, Interface, Request},
    watch::Watcher,
};
pub(crate) use commands::OWN_COMMANDS;

/// Of each frame, for the ticks of a typed `wait`.
const HURRY: Duration = Duration::from_millis(25);

pub(crate) struct App {
    pub(crate) game: Game,
    pub(crate) scene: Scene,
    pub(crate) interface: Interface,
    pub(crate) overlay: Overlay,
    pub(crate) egui: egui::Context,
    /// `None` until the window is there.
    pub(crate) renderer: Option<Renderer>,
    pub(crate) sight: Sight,
    pub(crate) quitting: bool,
    pace: Pace,
    /// A change of it ends a typed `wait`.
    was_running: bool,
    /// Standard output, which gets all that the console shows.
    echo: Option<Output>,
    watcher: Watcher,
    shader_folder: Option<PathBuf>,
    now_s: f64,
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
            sight: Sight::default(),
            quitting: false,
            pace: Pace::default(),
            was_running: true,
            echo,
            watcher: Watcher::default(),
            shader_folder,
            now_s: 0.0,
        };
        app.observe();
        app
    }

    /// Runs a frame at the input's time, and leaves it ready to [draw](Self::draw).
    pub(crate) fn frame(&mut self, input: egui::RawInput, size: [u32; 2]) -> egui::PlatformOutput {
        self.run_world(input.time.unwrap_or(self.now_s));
        self.present(input, size)
    }

    /// All of a frame that goes on while the window is hidden.
    pub(crate) fn run_world(&mut self, now_s: f64) {
        let passed = now_s - std::mem::replace(&mut self.now_s, now_s);
        self.reload_saved_files();
        if let Some(own) = self.game.own() {
            let before = own.world.tick();
            if std::mem::replace(&mut self.was_running, self.pace.is_running()) != self.was_running
                || self.pace.rewinding
            {
                own.hurry = 0;
            }
            match self.pace.due(passed, own.world.settings().tick_rate()) {
                Due::Forward(ticks) => (0..ticks).for_each(|_| self.tick()),
                Due::Back(ticks) => {
                    own.rewind(ticks);
                    self.pace.went_back(before.saturating_sub(own.world.tick()));
                }
            }
        }
        let started = Instant::now();
        while let Some(own) =
            self.game.own().filter(|own| own.hurry > 0 && started.elapsed() < HURRY)
        {
            own.tick();
            if own.world.tick().is_multiple_of(30) {
                self.observe();
            }
        }
        if let Some(own) = self.game.own() {
            own.tick_fraction = self.pace.tick_fraction();
            if !self.pace.is_running() {
                own.prepare();
            }
        }
        self.game.exchange(Duration::from_secs_f64(now_s));
        self.observe();
    }

    fn tick(&mut self) {
        self.game.own().into_iter().for_each(|own| own.tick());
        self.observe();
    }

    /// Brings all that is shown up to the world.
    pub(crate) fn observe(&mut self) {
        self.hear();
        self.sight = self.game.sight();
        if let Some(world) = self.game.world() {
            self.scene.follow(world, &self.sight);
            self.interface.follow(world, &self.sight);
        }
    }

    /// Passes on the news, and says whether there was any.
    pub(crate) fn hear(&mut self) -> bool {
        let (news, mut events) = (self.game.take_news(), Vec::new());
        let any = !news.is_empty();
        for news in news {
            // Like events are joined into one line only within a tick.
            if !matches!(&news, News::Event(event) if events.last().is_none_or(|last: &Event| last.tick == event.tick))
            {
                self.narrate(&std::mem::take(&mut events));
            }
            match news {
                News::Event(event) => events.push(*event),
                News::Said(records) => self.say(records),
                News::Failed(failure) => self.complain(&failure),
                News::Prognosis(body, prognosis) => self.interface.body.hear(body, prognosis),
                News::Opened => {
                    self.scene.clear();
                    self.interface.open_scene();
                }
            }
        }
        self.narrate(&events);
        any
    }

    fn narrate(&mut self, events: &[Event]) {
        if let Some(world) = self.game.world().filter(|_| !events.is_empty()) {
            events.iter().for_each(|event| self.scene.notice(world, event));
            self.say(events.iter().filter_map(|event| Record::of_event(world, event)).collect());
        }
    }

    pub(crate) fn say(&mut self, mut records: Vec<Record>) {
        let asks =
            records.iter().find(|record| record.text("renderer").is_some()).map(Record::seconds);
        if let (Some(seconds), Some(renderer)) = (asks, &mut self.renderer) {
            records.extend(renderer.report(seconds));
        }
        if records.iter().any(|record| record.event() == "loaded") {
            self.scene.clear();
        }
        self.interface.say(&records, self.now_s);
        // With nobody to read it, the window goes on.
        self.echo.take_if(|echo| echo.records(&records).is_err());
    }

    pub(crate) fn complain(&mut self, failure: &Failure) {
        if self.interface.complain(failure, self.now_s) && self.echo.is_some() {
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
                &mut Desk {
                    game: &self.game,
                    sight: &self.sight,
                    scene: &mut self.scene,
                    pace: &mut self.pace,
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
        self.scene.compose(&self.game, &self.sight, &self.interface.view.camera, size, scale);
        self.interface.meters.composing = started.elapsed();
        for request in requests {
            match request {
                Request::Order(order) => self.game.order(order),
                Request::Typed(line, cursor) => self.run_typed(line, cursor),
                Request::Open(path) => self.open(&path),
                Request::Restart => self.restart(),
            }
        }
        output.platform_output
    }

    /// Says whether a frame went out.
    pub(crate) fn draw(&mut self) -> bool {
        let drawn = self
            .renderer
            .as_mut()
            .map(|renderer| renderer.draw(&self.scene.picture, &self.overlay));
        drawn.unwrap_or(Ok(false)).unwrap_or_else(|error| {
            self.complain(&error.into());
            false
        })
    }
}
