//! Taking in each file as it is saved. A broken one is reported, and the last good version stays.

use std::path::{Path, PathBuf};

use woundline::Creature;
use woundline_host::{diagnostic::Failure, files};

use super::App;
use crate::{
    game::Game,
    render::Renderer,
    watch::{Role, shader_files},
};

fn watched(game: &Game, shaders: Option<&Path>) -> Vec<(PathBuf, Role)> {
    let mut files =
        Vec::from_iter(shaders.into_iter().flat_map(shader_files).map(|path| (path, Role::Shader)));
    if let Game::Own(own) = game {
        // A save that is open is written by `save`, which is no reason to start again.
        let scenario = own.shelf.scene.iter().filter(|_| own.programme.is_scenario());
        files.extend(scenario.chain(&own.shelf.scenery).map(|path| (path.clone(), Role::Scene)));
        files.extend(own.rules.config.iter().map(|path| (path.clone(), Role::Settings)));
        files.extend(own.shelf.creature_paths().map(|path| (path.clone(), Role::Creature)));
    }
    files
}

impl App {
    pub(crate) fn adopt_renderer(&mut self, renderer: Renderer) {
        self.renderer = Some(renderer);
        self.load_shaders()
            .into_iter()
            .for_each(|(path, failure)| self.report_broken(&path, &failure));
    }

    /// Takes the whole folder if it can, since one file may need another's change, and else each that
    /// it can. It returns those that are left out.
    fn load_shaders(&mut self) -> Vec<(PathBuf, Failure)> {
        let (Some(renderer), Some(folder)) = (&mut self.renderer, &self.shader_folder) else {
            return Vec::new();
        };
        let (mut sources, mut failures) = (Vec::new(), Vec::new());
        for path in shader_files(folder) {
            match files::input(&path) {
                Ok(file) => sources.push((
                    path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                    file,
                )),
                Err(failure) => failures.push((path, failure)),
            }
        }
        if renderer.reload(&sources).is_err() {
            for source in sources {
                let path = folder.join(&source.0).with_extension("wgsl");
                failures.extend(
                    renderer
                        .reload(&[source])
                        .err()
                        .map(|error| (path.clone(), Failure::in_file(&path, error))),
                );
            }
        }
        let sound =
            shader_files(folder).filter(|path| failures.iter().all(|(broken, _)| broken != path));
        sound.for_each(|path| self.interface.notices.mend(&path));
        failures
    }

    pub(super) fn reload_saved_files(&mut self) {
        for (path, role) in
            self.watcher.saved(self.now_s, || watched(&self.game, self.shader_folder.as_deref()))
        {
            let outcome = match (role, self.game.own()) {
                (Role::Settings, Some(own)) => own.reload_settings().map(|()| String::new()),
                (Role::Creature, Some(own)) => own
                    .reload_creature(&path)
                    .map(|count| format!("; creatures made anew: {count}")),
                (Role::Scene, Some(own)) => {
                    let (scene, view) = (own.shelf.scene.clone(), self.interface.view.clone());
                    let opened = own.open(scene.as_deref());
                    self.observe();
                    self.interface.view = view;
                    opened.map(|()| String::new())
                }
                _ => self
                    .load_shaders()
                    .into_iter()
                    .find(|(broken, _)| *broken == path)
                    .map_or(Ok(String::new()), |(_, failure)| Err(failure)),
            };
            match outcome {
                Ok(more) => self.announce("reloaded", &path, &more),
                Err(failure) => self.report_broken(&path, &failure),
            }
        }
    }

    fn report_broken(&mut self, path: &Path, failure: &Failure) {
        self.complain(failure);
        self.interface.notices.pin(path, failure);
    }

    /// Uses a settings or creature file from now on, and watches it.
    pub(super) fn take_up(&mut self, path: &Path) -> Result<(), Failure> {
        let (file, Some(own)) = (files::input(path)?, self.game.own()) else { return Ok(()) };
        if Creature::is_likely(&file) {
            return own.reload_creature(path).map(drop);
        }
        files::settings(Some(path))?;
        own.rules.config = Some(path.to_owned());
        own.reload_settings()
    }
}
