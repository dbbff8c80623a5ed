//! The commands that only the sandbox has.

use std::path::Path;

use woundline::{Error, ErrorKind, console::Record};
use woundline_host::{diagnostic::Failure, files, ticket};

use super::App;
use crate::game::Order;

/// Each with its usage and what it does.
pub(crate) const OWN_COMMANDS: [[&str; 3]; 4] = [
    [
        "open",
        "open FILE",
        "opens a scenario, save or replay, or takes up a settings or creature file",
    ],
    ["restart", "restart", "starts the scene again"],
    [
        "sabotage",
        "sabotage device|shader|pipeline [WHICH]",
        "breaks a piece of the renderer, to show it heal",
    ],
    ["quit", "quit", "closes the window"],
];

impl App {
    pub(super) fn run_typed(&mut self, line: String, cursor: Option<[f32; 2]>) {
        let words = ticket::words(&line);
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let own = OWN_COMMANDS.iter().find(|[name, ..]| words.first() == Some(name));
        match words[..] {
            ["open", _, ..] => {
                let typed = line.trim().split_once(char::is_whitespace).unwrap_or_default().1;
                let base = self.game.own().map_or(Path::new("-"), |own| own.shelf.base());
                let (typed, beside) =
                    (Path::new(typed.trim().trim_matches(['"', '\''])), base.to_owned());
                let path = Some(files::beside(&beside, &typed.to_string_lossy()))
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
                    self.complain(&error.into());
                }
            }
            ["help", topic] if OWN_COMMANDS.iter().any(|[name, ..]| *name == topic) => {
                self.help(Some(topic))
            }
            _ => match own {
                Some([_, usage, _]) => {
                    self.complain(&Error::new(ErrorKind::Syntax, format!("write `{usage}`")).into())
                }
                None => {
                    if words == ["help"] {
                        self.help(None);
                    }
                    self.game.order(Order::Line(line, cursor));
                }
            },
        }
    }

    fn help(&mut self, topic: Option<&str>) {
        let wanted =
            OWN_COMMANDS.into_iter().filter(|[name, ..]| topic.is_none_or(|topic| topic == *name));
        self.say(wanted.map(|entry| ticket::help(self.seconds(), entry)).collect());
    }

    pub(super) fn seconds(&self) -> f64 {
        self.game.world().map_or(0.0, |world| world.seconds())
    }

    pub(super) fn open(&mut self, path: &Path) {
        let opened = match self.game.own() {
            None => Err(Error::new(ErrorKind::Refused, "only the host can open a file").into()),
            Some(_) if files::has_extension(path, "toml") => self.take_up(path),
            Some(own) => own.open(Some(path)),
        };
        self.conclude("opened", path, opened);
    }

    pub(super) fn restart(&mut self) {
        let Some(own) = self.game.own() else { return self.open(Path::new("")) };
        let (scene, title) = (own.shelf.scene.clone(), own.shelf.title().to_owned());
        let opened = own.open(scene.as_deref());
        // The designer is looking at the spot that they are working on.
        let view = self.interface.view.clone();
        self.conclude("restarted", &title, opened);
        self.interface.view = view;
    }

    fn conclude(&mut self, event: &'static str, path: &Path, outcome: Result<(), Failure>) {
        self.observe();
        match outcome {
            Ok(()) => {
                // Settings that had to wait for a new world may now be in use.
                let config =
                    self.game.own().and_then(|own| own.config_in_use()).map(Path::to_owned);
                config.iter().for_each(|config| self.interface.notices.mend(config));
                self.announce(event, path, "");
            }
            Err(failure) => self.complain(&failure),
        }
    }

    /// Says that all is well with a file.
    pub(super) fn announce(&mut self, event: &'static str, path: &Path, more: &str) {
        self.interface.notices.mend(path);
        let file = woundline_core::text::printable(&path.display().to_string());
        let text = format!("{event} {file}{more}");
        self.say(vec![Record::new(self.seconds(), event).with("file", file).saying(text)]);
    }
}
