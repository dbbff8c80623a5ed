//! Reloads each file when it is saved. A broken one is reported, and its last good version stays in
//! use.

use std::{
    io,
    path::{Path, PathBuf},
};

use woundline::Creature;
use woundline_host::{diagnostic::Failure, files};

use super::App;
use crate::{
    game::Game,
    render::{Renderer, Shaders},
    watch::FileKind,
};

fn watched(game: &Game, shaders: Option<&Path>) -> Vec<(PathBuf, FileKind)> {
    let mut files = Vec::from_iter(
        shaders.into_iter().flat_map(Shaders::paths_in).map(|path| (path, FileKind::Shader)),
    );
    if let Game::Local(local) = game {
        // An open save is not watched: the `save` command may write it, which must not restart the
        // scene.
        let scenario = local.scene_files.scene.iter().filter(|_| local.playback.is_scenario());
        files.extend(
            scenario
                .chain(&local.scene_files.map_files)
                .map(|path| (path.clone(), FileKind::Scene)),
        );
        files.extend(
            local.settings_flags.config.iter().map(|path| (path.clone(), FileKind::Settings)),
        );
        files.extend(
            local.scene_files.creature_paths().map(|path| (path.clone(), FileKind::Creature)),
        );
    }
    files
}

impl App {
    pub(crate) fn set_renderer(&mut self, renderer: Renderer) {
        self.renderer = Some(renderer);
        self.load_shaders()
            .into_iter()
            .for_each(|(path, failure)| self.report_broken(&path, &failure));
    }

    /// Tries all the shaders together, since one file may need another's change, and then each
    /// alone. Returns those that failed.
    fn load_shaders(&mut self) -> Vec<(PathBuf, Failure)> {
        let (Some(renderer), Some(folder)) = (&mut self.renderer, &self.shader_folder) else {
            return Vec::new();
        };
        let (mut sources, mut failures) = (Vec::new(), Vec::new());
        for path in Shaders::paths_in(folder) {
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
        let sound = Shaders::paths_in(folder)
            .filter(|path| failures.iter().all(|(broken, _)| broken != path));
        sound.for_each(|path| self.interface.notices.clear_error(&path));
        failures
    }

    pub(crate) fn reload_saved_files(&mut self) {
        if let Err(error) = self.watcher.watch(watched(&self.game, self.shader_folder.as_deref())) {
            self.show_error(&Failure::io("watch for saved files", &io::Error::other(error)));
        }
        for (path, kind) in self.watcher.saved() {
            let outcome = match (kind, self.game.local()) {
                (FileKind::Settings, Some(local)) => {
                    local.reload_settings().map(|()| String::new())
                }
                (FileKind::Creature, Some(local)) => local
                    .reload_creature(&path)
                    .map(|count| format!("; creatures made anew: {count}")),
                (FileKind::Scene, Some(local)) => {
                    let (scene, view) =
                        (local.scene_files.scene.clone(), self.interface.view.clone());
                    let opened = local.open(scene.as_deref());
                    self.sync_views();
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
                Ok(more) => self.report_loaded("reloaded", &path, &more),
                Err(failure) => self.report_broken(&path, &failure),
            }
        }
    }

    fn report_broken(&mut self, path: &Path, failure: &Failure) {
        self.show_error(failure);
        self.interface.notices.pin(path, failure);
    }

    /// Uses a settings or creature file from now on, and watches it.
    pub(super) fn open_toml(&mut self, path: &Path) -> Result<(), Failure> {
        let (file, Some(local)) = (files::input(path)?, self.game.local()) else { return Ok(()) };
        if Creature::is_likely(&file) {
            return local.reload_creature(path).map(drop);
        }
        files::settings(Some(path))?;
        local.settings_flags.config = Some(path.to_owned());
        local.reload_settings()
    }
}
