//! Runs the sandbox under a scripted mouse and keyboard, without a window.

mod app;
mod figures;
mod guns;
mod renderer;

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use clap::Parser;
use egui::{Event, Key, Modifiers, PointerButton};
use woundline::World;
use woundline_core::math::{Vec2, vec2};
use woundline_host::files::AtomicFile;
use woundline_net::BodyView;

use crate::{
    app::{App, idle_input},
    options::Options,
};

const SIZE: [u32; 2] = [1280, 720];
const FIELD: &str = "map 96 48\nfill rock 0,0 95,7\nspawn bob 58,8\n";

struct Harness {
    app: App,
    folder: tempfile::TempDir,
    size: [u32; 2],
    frames: u32,
}

fn options(arguments: &[&str]) -> Options {
    Options::parse_from(["woundline-sandbox"].iter().chain(arguments))
}

impl Harness {
    /// Writes `files` to a new folder and opens the first. `@` in an argument stands for that
    /// folder.
    fn with(files: &[(&str, &str)], arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let opened = files.first().map(|(name, _)| format!("@/{name}"));
        let arguments = opened.into_iter().chain(arguments.iter().map(|each| each.to_string()));
        let arguments = Vec::from_iter(
            arguments.map(|each| each.replace('@', folder.path().to_str().unwrap())),
        );
        let options = options(&Vec::from_iter(arguments.iter().map(String::as_str)));
        let shaders = options.shaders.as_ref().and_then(|_| options.shader_folder().unwrap());
        let mut harness = Self {
            app: App::new(options.game().unwrap(), None, shaders),
            folder,
            size: SIZE,
            frames: 0,
        };
        harness.run(3);
        harness
    }

    fn field() -> Self {
        Self::with(&[("a.wl", FIELD)], &[])
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.frames += 1;
        self.app.frame(
            egui::RawInput { events, ..idle_input(self.size, f64::from(self.frames) / 60.0) },
            self.size,
        );
    }

    fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    fn hold(&mut self, key: Key, frames: u32) {
        self.frame(vec![key_event(key, true)]);
        self.run(frames);
        self.frame(vec![key_event(key, false)]);
    }

    fn press(&mut self, key: Key) {
        self.hold(key, 0);
    }

    fn point_at(&mut self, tile: Vec2) -> egui::Pos2 {
        let pos =
            self.app.interface.view.camera.point_over(tile, vec2(1280.0, 720.0)).to_array().into();
        self.frame(vec![Event::PointerMoved(pos)]);
        pos
    }

    fn button(&mut self, tile: Vec2, button: PointerButton, pressed: bool) {
        let pos = self.point_at(tile);
        self.frame(vec![Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }]);
    }

    fn click(&mut self, tile: Vec2) {
        [true, false]
            .into_iter()
            .for_each(|pressed| self.button(tile, PointerButton::Primary, pressed));
    }

    /// Types a console command. All the keys arrive in one frame, as they would in a slow one.
    fn command(&mut self, line: &str) {
        let tap = |key| [key_event(key, true), key_event(key, false)];
        self.frame(
            [&tap(Key::F12)[..], &[Event::Text(line.into())], &tap(Key::Enter), &tap(Key::F12)]
                .concat(),
        );
        self.run(5);
    }

    /// Saves a file, and waits until the sandbox has reloaded it or said what is wrong with it.
    fn save(&mut self, name: &str, text: &str) {
        self.run(8);
        let (before, started) = ((self.log(), self.pinned()), Instant::now());
        AtomicFile::store(self.folder.path().join(name), text.as_bytes()).unwrap();
        while (self.log(), self.pinned()) == before {
            assert!(started.elapsed() < Duration::from_secs(60), "{name} was not reloaded");
            thread::sleep(Duration::from_millis(10));
            self.app.reload_saved_files();
        }
        self.run(20);
    }

    /// Joins this one, which hosts with `--state @`.
    fn guest(&self) -> Self {
        let log = self.log();
        let address = log.split("listening on ").nth(1).unwrap().split(',').next().unwrap();
        Self::with(&[], &["--connect", address, "--state", self.folder.path().to_str().unwrap()])
    }

    /// Runs this host and its guest until something holds of the two.
    #[track_caller]
    fn until(&mut self, guest: &mut Self, done: impl Fn(&Self, &Self) -> bool) {
        for _ in 0..3000 {
            self.run(1);
            guest.run(1);
            if guest.app.game.world().is_some() && done(self, guest) {
                return;
            }
            thread::sleep(Duration::from_millis(10));
        }
        panic!("{}\n{}", self.log(), guest.log());
    }

    fn world(&self) -> &World {
        self.app.game.world().unwrap()
    }

    fn body(&self, name: &str) -> &BodyView {
        self.app.views.named(name).unwrap()
    }

    fn feet(&self, name: &str) -> Vec2 {
        self.body(name).position.unwrap().into()
    }

    fn log(&self) -> String {
        self.app.interface.console.log.iter().map(|(line, _)| format!("{line}\n")).collect()
    }

    fn pinned(&self) -> String {
        self.app.interface.notices.pinned.values().cloned().collect()
    }
}

fn key_event(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}
