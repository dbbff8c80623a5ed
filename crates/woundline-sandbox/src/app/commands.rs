//! The commands that only the sandbox has.

use std::path::Path;

use woundline::{Error, ErrorKind, console::Record};
use woundline_host::{diagnostic::Failure, files, output::help_record, play::action::words};

use super::App;
use crate::{game::GameCommand, ui::SANDBOX_COMMANDS};

impl App {
    pub(super) fn run_typed(&mut self, line: String, cursor: Option<[f32; 2]>) {
        let words = words(&line);
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let entry = SANDBOX_COMMANDS.iter().find(|[name, ..]| words.first() == Some(name));
        match words[..] {
            ["open", _, ..] => {
                let typed = line.trim().split_once(char::is_whitespace).unwrap_or_default().1;
                let base =
                    self.game.local().map_or(Path::new("-"), |local| local.scene_files.base());
                let (typed, beside) =
                    (Path::new(typed.trim().trim_matches(['"', '\''])), base.to_owned());
                let path = Some(files::resolve(&beside, &typed.to_string_lossy()))
                    .filter(|path| path.exists());
                self.open(path.as_deref().unwrap_or(typed));
            }
            ["restart"] => self.restart(),
            ["quit" | "exit"] => self.quitting = true,
            ["sabotage", kind] | ["sabotage", kind, _] => {
                let name = words.get(2).unwrap_or(&"");
                if let Some(Err(error)) =
                    self.renderer.as_mut().map(|renderer| renderer.sabotage(kind, name))
                {
                    self.show_error(&error.into());
                }
            }
            ["help", topic] if SANDBOX_COMMANDS.iter().any(|[name, ..]| *name == topic) => {
                self.help(Some(topic))
            }
            _ => match entry {
                Some([_, usage, _]) => self
                    .show_error(&Error::new(ErrorKind::Syntax, format!("write `{usage}`")).into()),
                None => {
                    if words == ["help"] {
                        self.help(None);
                    }
                    self.game.send(GameCommand::Line(line, cursor));
                }
            },
        }
    }

    fn help(&mut self, topic: Option<&str>) {
        let wanted = SANDBOX_COMMANDS
            .into_iter()
            .filter(|[name, ..]| topic.is_none_or(|topic| topic == *name));
        self.print(wanted.map(|entry| help_record(self.seconds(), entry)).collect());
    }

    pub(super) fn seconds(&self) -> f64 {
        self.game.world().map_or(0.0, |world| world.seconds())
    }

    pub(super) fn open(&mut self, path: &Path) {
        let opened = match self.game.local() {
            None => Err(Error::new(ErrorKind::Refused, "only the host can open a file").into()),
            Some(_) if files::has_extension(path, "toml") => self.open_toml(path),
            Some(local) => local.open(Some(path)),
        };
        self.report_opened("opened", path, opened);
    }

    pub(super) fn restart(&mut self) {
        let Some(local) = self.game.local() else { return self.open(Path::new("")) };
        let (scene, title) =
            (local.scene_files.scene.clone(), local.scene_files.title().to_owned());
        let opened = local.open(scene.as_deref());
        // The camera stays, since the user is looking at the spot that they are working on.
        let view = self.interface.view.clone();
        self.report_opened("restarted", &title, opened);
        self.interface.view = view;
    }

    fn report_opened(&mut self, event: &'static str, path: &Path, outcome: Result<(), Failure>) {
        self.sync_views();
        match outcome {
            Ok(()) => {
                // Settings that had to wait for a new world may now be in use.
                let config =
                    self.game.local().and_then(|local| local.config_in_use()).map(Path::to_owned);
                config.iter().for_each(|config| self.interface.notices.clear_error(config));
                self.report_loaded(event, path, "");
            }
            Err(failure) => self.show_error(&failure),
        }
    }

    /// Reports that a file has loaded, and clears its error.
    pub(super) fn report_loaded(&mut self, event: &'static str, path: &Path, more: &str) {
        self.interface.notices.clear_error(path);
        let file = woundline_core::text::printable(&path.display().to_string());
        let text = format!("{event} {file}{more}");
        self.print(vec![Record::new(self.seconds(), event).with("file", file).saying(text)]);
    }
}
