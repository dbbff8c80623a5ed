//! Completing a word of a command. Its usage says what kind of word belongs there.

use std::{collections::BTreeSet, fs};

use woundline::{
    DamageType, Layer, Settings, Treatment, World, WoundKind,
    console::{Console, Script},
};
use woundline_host::{files, play::weapons::guns};

use super::UiContext;
use crate::game::Game;

/// The name, usage and summary of each command that only the sandbox has.
pub(crate) const SANDBOX_COMMANDS: [[&str; 3]; 4] = [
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

pub(super) struct Completion {
    /// The usage of every command.
    usages: Vec<String>,
    /// For cycling through choices: the line that the last Tab made, the line before it, and the
    /// index of its choice.
    cycling: Option<(String, String, usize)>,
    /// The latest hint and its line. It is cached, since completing a file name reads the disk.
    hint: (String, String),
}

fn library_usages() -> woundline::Result<Vec<String>> {
    let mut world = World::new(&Settings::default().without_bodies().without_ballistics())?;
    let script = Script::parse(&world, "help", |_| Ok(Vec::new()))?;
    let records = Console::new().run(&mut world, &script.commands()[0])?.records;
    Ok(records.iter().filter_map(|record| record.text("usage")).map(str::to_owned).collect())
}

impl Default for Completion {
    fn default() -> Self {
        let mut usages = library_usages().expect("`help` needs nothing");
        usages.extend(SANDBOX_COMMANDS.map(|[_, usage, _]| usage.to_owned()));
        Self { usages, cycling: None, hint: Default::default() }
    }
}

fn all<T: ToString>(words: impl IntoIterator<Item = T>) -> Vec<String> {
    words.into_iter().map(|word| word.to_string()).collect()
}

fn file_names(partial: &str, cx: &UiContext<'_>) -> Vec<String> {
    let Game::Local(local) = cx.game else { return Vec::new() };
    let folder = &partial[..partial.rfind('/').map_or(0, |slash| slash + 1)];
    let entries = fs::read_dir(files::resolve(local.scene_files.base(), folder))
        .into_iter()
        .flatten()
        .flatten();
    let name = |entry: fs::DirEntry| {
        format!(
            "{folder}{}{}",
            entry.file_name().to_string_lossy(),
            if entry.path().is_dir() { "/" } else { "" }
        )
    };
    entries
        .map(name)
        .filter(|name| !name.contains([' ', '#', '"', '\'']) && !name.contains(char::is_control))
        .collect()
}

impl Completion {
    fn usage(&self, command: &str) -> Option<&String> {
        self.usages.iter().find(|usage| {
            usage.split(' ').next().is_some_and(|name| name.eq_ignore_ascii_case(command))
        })
    }

    /// The words that a placeholder of a usage stands for.
    fn words_for(&self, slot: &str, partial: &str, cx: &UiContext<'_>) -> Vec<String> {
        let Some(world) = cx.game.world() else { return Vec::new() };
        let (settings, names) =
            (world.settings(), all(cx.views.bodies.iter().map(|body| body.vitals.name)));
        let places = all(world.places().iter().map(|(name, _)| name));
        match slot {
            "COMMAND" => all(self.usages.iter().filter_map(|usage| usage.split(' ').next())),
            "NAME" => names,
            "PART" if !partial.contains('.') => all(names.iter().map(|name| format!("{name}."))),
            "PART" => all(cx
                .views
                .parts()
                .map(|part| format!("{}.{}", part.info.part.body_name, part.info.part.name))),
            "ORIGIN" | "FROM" | "TO" => [names, places, all(["cursor", "player"])].concat(),
            "X,Y" => places,
            "PRESET" => all(["human", "classic"]),
            "MATERIAL" if self.hint.0.contains("debris") => all(settings.shard_materials()),
            "MATERIAL" => all(world
                .terrain()
                .iter()
                .flat_map(|terrain| terrain.materials())
                .map(|material| material.name)),
            "WEAPON" | "pistol" => all(settings.weapons()),
            "CARTRIDGE" => all(settings.cartridges().chain(guns(world))),
            "EXPLOSIVE" | "mine" => all(settings.explosives()),
            "saline" => all(settings.fluids()),
            "ITEM" => all(settings.armour()),
            "TREATMENT" => {
                [all(Treatment::WORDS.iter().map(|(word, _)| word)), all(settings.drugs())].concat()
            }
            "LAYER" => all(Layer::ALL),
            "TYPE" => all(DamageType::ALL),
            "KIND" => all(WoundKind::ALL),
            _ if slot.starts_with("FILE") => file_names(partial, cx),
            "or" => Vec::new(),
            _ if slot.chars().all(|letter| !letter.is_uppercase()) || "LRUD".contains(slot) => {
                all([slot])
            }
            _ => Vec::new(),
        }
    }

    /// Where the last word starts, and what it could become.
    fn choices(&mut self, line: &str, cx: &UiContext<'_>) -> (usize, Vec<String>) {
        line.clone_into(&mut self.hint.0);
        let start = line.rfind(' ').map_or(0, |space| space + 1);
        let (before, partial) = (Vec::from_iter(line[..start].split_whitespace()), &line[start..]);
        let arguments = match before.first() {
            None => vec!["COMMAND"],
            Some(command) => {
                let all = Vec::from_iter(
                    self.usage(command).into_iter().flat_map(|usage| usage.split(' ').skip(1)),
                );
                // Until the first optional argument, each has a fixed position.
                let fixed = if all.contains(&"or") && !all.iter().any(|each| each.starts_with('['))
                {
                    0
                } else {
                    all.iter().take_while(|each| !each.starts_with('[')).count()
                };
                if before.len() <= fixed {
                    vec![all[before.len() - 1]]
                } else {
                    all[fixed..].to_vec()
                }
            }
        };
        let slots = arguments
            .iter()
            .flat_map(|each| each.split(['[', ']', '|']))
            .filter(|slot| !slot.trim_matches('.').is_empty());
        let words = slots.flat_map(|slot| self.words_for(slot, partial, cx));
        let fitting = words.filter(|word| {
            !word.is_empty() && word.to_lowercase().starts_with(&partial.to_lowercase())
        });
        (start, BTreeSet::from_iter(fitting).into_iter().collect())
    }

    /// Fills in the prefix that all the choices share. If there is none, each press offers the next
    /// choice.
    pub(super) fn complete(&mut self, line: &str, cx: &UiContext<'_>) -> String {
        let (typed, turn) = match self.cycling.take() {
            Some((made, typed, turn)) if made == line => (typed, turn + 1),
            _ => (line.to_owned(), 0),
        };
        let (start, choices) = self.choices(&typed, cx);
        let Some(first) = choices.first() else { return typed };
        let shared = (0..=first.len())
            .rev()
            .filter_map(|end| first.get(..end))
            .find(|start| choices.iter().all(|each| each.starts_with(start)));
        match shared.unwrap_or_default() {
            word if choices.len() == 1 => format!(
                "{}{word}{}",
                &typed[..start],
                if word.ends_with(['.', '/']) { "" } else { " " }
            ),
            word if word.len() > typed.len() - start => format!("{}{word}", &typed[..start]),
            _ => {
                let made = format!("{}{}", &typed[..start], choices[turn % choices.len()]);
                self.cycling = Some((made.clone(), typed, turn));
                made
            }
        }
    }

    /// The command's usage, and what could come next.
    pub(super) fn hint(&mut self, line: &str, cx: &UiContext<'_>) -> String {
        if self.hint.0 != line || self.hint.1.is_empty() {
            let usage =
                line.trim_start().split_once(' ').and_then(|(command, _)| self.usage(command));
            let usage = usage.map_or(String::new(), |usage| format!("{usage}    "));
            self.hint.1 = format!("{usage}{} ", self.choices(line, cx).1.join(" "));
        }
        self.hint.1.clone()
    }
}
