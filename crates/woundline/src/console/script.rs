//! Checking a whole text before any of it runs.

use std::{
    collections::BTreeSet,
    fmt, io,
    ops::{Deref, Range},
};

use woundline_body::internal::PRESETS;
use woundline_core::{Error, ErrorKind, Name, Result, text};

use super::{
    Role, Session, commands,
    words::{Word, Words},
};
use crate::{Creature, World};

/// A checked command, ready to run.
pub(super) type Action = Box<dyn Fn(&mut Session<'_>) -> Result<()> + Send + Sync>;

/// One checked line.
pub struct Command {
    pub(super) action: Action,
    line: usize,
    text: String,
    span: Range<usize>,
}

impl Command {
    /// Its line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Lays an error of the host's own at this line, such as a [file](super::Reply::saved) that it
    /// could not write.
    pub fn blame(&self, error: Error) -> Error {
        error.on_line(self.line, &self.text, self.span.clone())
    }
}

impl fmt::Debug for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {:?}", self.line, &self.text[self.span.clone()])
    }
}

/// A scenario, or one line typed at a console, with every word checked.
#[derive(Debug)]
pub struct Script {
    commands: Vec<Command>,
    seconds: f64,
}

impl Script {
    /// Checks a text, in UTF-8 or UTF-16, against what `world` has and what the text itself
    /// spawns. `read_file` is given each path that the text names, as it was typed.
    pub fn parse(
        world: &World,
        file: impl AsRef<[u8]>,
        mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let mut scope = Scope::new(world, &mut read_file)?;
        let mut commands = Vec::new();
        for (line, text) in (1..).zip(text::decode(file.as_ref())?.lines()) {
            let mut words =
                Words::split(text).map_err(|(error, span)| error.on_line(line, text, span))?;
            if words.peek().is_some() {
                let action = commands::parse(&mut words, &mut scope)
                    .map_err(|error| error.on_line(line, text, words.latest.clone()))?;
                commands.push(Command { action, line, text: text.to_owned(), span: words.span });
            }
        }
        Ok(Self { commands, seconds: scope.seconds })
    }

    /// Refuses a text with a command that `role` may not run. It reads no file, so a server calls
    /// it before [`parse`](Self::parse).
    pub fn check_role(file: impl AsRef<[u8]>, role: Role) -> Result<()> {
        for (line, text) in (1..).zip(text::decode(file.as_ref())?.lines()) {
            let mut words =
                Words::split(text).map_err(|(error, span)| error.on_line(line, text, span))?;
            if let Some(word) = words.optional() {
                commands::check_role(&word.text, role)
                    .map_err(|error| error.on_line(line, text, words.latest))?;
            }
        }
        Ok(())
    }

    /// Whether a line is blank, or has a command that a client runs on its own view.
    #[doc(hidden)]
    pub fn is_local(line: &str) -> bool {
        let text = text::decode(line.as_bytes()).unwrap_or_default();
        Words::split(&text)
            .is_ok_and(|words| words.peek().is_none_or(|word| commands::is_local(&word.text)))
    }

    /// Its commands, in order.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The time that it waits in all.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }
}

/// The world that a line will run in, as far as its settings go.
pub(super) enum Stage<'a> {
    Given(&'a World),
    Loaded(Box<World>),
}

impl Deref for Stage<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        match self {
            Self::Given(world) => world,
            Self::Loaded(world) => world,
        }
    }
}

/// The words that are valid at one line of a text.
pub(super) struct Scope<'a> {
    pub(super) world: Stage<'a>,
    /// Of bodies, and of parts that were spawned loose.
    pub(super) names: BTreeSet<Name>,
    pub(super) part_names: BTreeSet<Name>,
    /// Of the latest map, in the game's units.
    pub(super) places: Vec<(Name, [f32; 2])>,
    pub(super) seconds: f64,
    pub(super) saves: Vec<commands::Handover>,
    /// Each with the path that it came from, or else nothing. The first of a name has that name.
    creatures: Vec<(String, Creature)>,
    pub(super) read_file: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
}

impl<'a> Scope<'a> {
    fn new(
        world: &'a World,
        read_file: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let mut scope = Self {
            world: Stage::Given(world),
            names: BTreeSet::new(),
            part_names: BTreeSet::new(),
            places: Vec::new(),
            seconds: 0.0,
            saves: Vec::new(),
            creatures: Vec::new(),
            read_file,
        };
        let preset = |name: &&str| Creature::preset(name).expect("the presets are valid");
        for creature in world.presets.get_or_init(|| PRESETS.iter().map(preset).collect()) {
            scope.learn(String::new(), creature.clone());
        }
        scope.survey(world).map(|()| scope)
    }

    /// Learns the names in a world.
    pub(super) fn survey(&mut self, world: &World) -> Result<()> {
        self.places = world.places().to_vec();
        // Newest first, since a file may have been edited and read again.
        world
            .rigs
            .creatures
            .iter()
            .rev()
            .for_each(|creature| self.learn(String::new(), creature.clone()));
        let Some(bodies) = &world.bodies else { return Ok(()) };
        let mut roots: Vec<_> = bodies.loose_parts().collect();
        for body in bodies.bodies() {
            self.names.insert(bodies.vitals(body)?.name);
            roots.extend(bodies.parts(body)?.next());
        }
        for root in roots {
            for part in bodies.subtree(root)? {
                let part = bodies.part(part)?.part;
                self.names.insert(part.body_name);
                self.part_names.insert(part.name);
            }
        }
        self.names.remove("");
        Ok(())
    }

    pub(super) fn read(&mut self, path: &str) -> Result<Vec<u8>> {
        let unreadable = |error: io::Error| {
            let lost = error.kind() == io::ErrorKind::NotFound;
            let hint = if lost { "; a path starts from the scenario's own folder" } else { "" };
            let why = format!("cannot read {}: {error}{hint}", text::quote(path));
            Error::new(ErrorKind::Unavailable, why)
        };
        (self.read_file)(path).map_err(unreadable)
    }

    fn learn(&mut self, path: String, creature: Creature) {
        self.part_names.extend(creature.anatomy().part_names());
        self.creatures.push((path, creature));
    }

    pub(super) fn default_creature(&self) -> Creature {
        self.creatures[0].1.clone()
    }

    pub(super) fn creature_named(&self, name: &str) -> Result<Creature> {
        let known = || self.creatures.iter().map(|(_, creature)| creature);
        let unknown = || {
            Error::unknown("preset", name, known().map(Creature::name).collect::<BTreeSet<Name>>())
        };
        known().find(|creature| creature.name() == name).cloned().ok_or_else(unknown)
    }

    /// The first creature of this name that has this part: a user's file may share a preset's name.
    pub(super) fn creature_with(&self, name: &str, part: Name) -> Option<Creature> {
        let mut named = self
            .creatures
            .iter()
            .map(|(_, creature)| creature)
            .filter(|creature| creature.name() == name);
        named.find(|creature| creature.anatomy().part_names().any(|each| *each == part)).cloned()
    }

    /// A preset, or a file, which later lines then know by its name without `.toml`.
    pub(super) fn creature(&mut self, word: &Word) -> Result<Creature> {
        let Some(stem) = word.text.strip_suffix(".toml") else {
            return self.creature_named(&word.text);
        };
        if let Some((_, creature)) = self.creatures.iter().find(|(path, _)| *path == word.typed) {
            return Ok(creature.clone());
        }
        let file = self.read(&word.typed)?;
        let name = Name::from_label(stem.rsplit(['/', '\\']).next().unwrap_or(stem));
        let creature =
            Creature::from_toml(&name, file).map_err(|error| error.in_file(&word.typed))?;
        self.learn(word.typed.clone(), creature.clone());
        Ok(creature)
    }
}
