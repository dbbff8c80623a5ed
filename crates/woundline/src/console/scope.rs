//! The names that are valid at one line of a script. A script is checked before it runs, so these
//! include what its earlier lines will spawn or load.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    ops::Deref,
    sync::{Arc, Mutex},
};

use woundline_body::{PartId, Solid, SolidKind, internal::PRESETS};
use woundline_core::{Error, ErrorKind, Name, Result, format::v1, text};

use super::{
    names::{OwnerNames, PartNames, Place, Places},
    words::Word,
};
use crate::{creature::Creature, world::World};

/// The world whose settings a line is checked against: the given one, or the one that an earlier
/// `load` will bring.
pub(super) enum ScopeWorld<'a> {
    Given(&'a World),
    Loaded(Box<World>),
}

impl Deref for ScopeWorld<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        match self {
            Self::Given(world) => world,
            Self::Loaded(world) => world,
        }
    }
}

/// Passes the bytes from a `save` to a later `load` in the same script. The `load` is checked
/// before the file exists, so it cannot read it from the host.
#[derive(Clone)]
pub(super) struct PendingSave {
    pub(super) key: String,
    pub(super) places: Option<Places>,
    pub(super) is_3d: bool,
    pub(super) contents: Arc<Mutex<SaveContents>>,
}

/// A saved world, and the names that only the console knew when it was saved.
#[derive(Default)]
pub(super) struct SaveContents {
    pub(super) file: Vec<u8>,
    pub(super) spawned_loose: BTreeMap<Name, PartId>,
    pub(super) tag_names: BTreeMap<u64, Name>,
}

/// The words that are valid at one line of a text.
pub(super) struct Scope<'a> {
    pub(super) world: ScopeWorld<'a>,
    pub(super) names: OwnerNames<'a>,
    pub(super) part_names: PartNames<'a>,
    /// `None` until a line replaces those of the given world.
    pub(super) places: Option<Places>,
    /// Whether the world will be 3D when this line runs.
    pub(super) is_3d: bool,
    given: &'a World,
    pub(super) seconds: f64,
    pub(super) checks_particles: bool,
    pub(super) saves: Vec<PendingSave>,
    /// Each creature with the path of its file, or an empty path. Where names clash, the first
    /// wins.
    creatures: Vec<(String, Creature)>,
    presets: &'a [Creature],
    pub(super) read_file: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(
        world: &'a World,
        read_file: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let preset = |name: &&str| Creature::preset(name).expect("the presets are valid");
        let mut scope = Self {
            world: ScopeWorld::Given(world),
            names: OwnerNames::new(world.state.bodies.as_ref()),
            part_names: PartNames::new(world.state.bodies.as_ref()),
            places: None,
            is_3d: world.is_3d(),
            given: world,
            seconds: 0.0,
            checks_particles: false,
            saves: Vec::new(),
            creatures: Vec::new(),
            presets: world.presets.get_or_init(|| PRESETS.iter().map(preset).collect()),
            read_file,
        };
        for creature in scope.presets {
            scope.add_creature(String::new(), creature.clone());
        }
        scope.learn_creatures(world);
        Ok(scope)
    }

    /// Learns the names in a world that a line will load.
    pub(super) fn learn_names(&mut self, world: &World) -> Result<()> {
        (self.places, self.is_3d) =
            (Some(Places::new(Places::in_world(world).collect())), world.is_3d());
        self.learn_creatures(world);
        if let Some(bodies) = &world.state.bodies {
            bodies.owner_names().for_each(|name| self.names.insert(*name));
            bodies.given_part_names().iter().for_each(|name| self.part_names.insert(*name));
        }
        Ok(())
    }

    fn learn_creatures(&mut self, world: &World) {
        // Newest first, since a file may have been edited and read again.
        for creature in world.state.rigs.creatures.iter().rev() {
            self.add_creature(String::new(), creature.clone());
        }
    }

    /// The named places of the latest map, in the game's units.
    pub(super) fn all_places(&self) -> impl Iterator<Item = Place> + Clone {
        let given =
            Places::in_world(self.given).take(if self.places.is_some() { 0 } else { usize::MAX });
        given.chain(self.places.iter().flat_map(|places| places.all().iter().copied()))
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

    fn add_creature(&mut self, path: String, creature: Creature) {
        creature.anatomy().part_names().for_each(|name| self.part_names.insert(*name));
        let is_later_preset = |(_, each): &(String, Creature)| self.is_later_preset(each);
        let before = self.creatures.iter().position(is_later_preset);
        self.creatures.insert(before.unwrap_or(self.creatures.len()), (path, creature));
    }

    /// Whether it is a preset that release 1 did not have. A user's creature, body or place of that
    /// name wins over it, since the script may be older than the preset.
    fn is_later_preset(&self, creature: &Creature) -> bool {
        let is_it = |preset: &Creature| Arc::ptr_eq(&preset.0, &creature.0);
        self.presets.iter().skip(v1::names::PRESETS.len()).any(is_it)
    }

    /// Whether a word means a creature even if it is also the name of a body or a place.
    pub(super) fn is_creature_first(&self, name: &str) -> bool {
        let first = self.creatures.iter().find(|(_, creature)| creature.name() == name);
        first.is_some_and(|(_, creature)| !self.is_later_preset(creature))
    }

    /// The names of the bones, arteries and other structures of every known creature.
    pub(super) fn structure_names(&self) -> BTreeSet<Name> {
        let solids = self.creatures.iter().flat_map(|(_, creature)| creature.anatomy().solids());
        let is_structure =
            |solid: &Solid| !matches!(solid.kind, SolidKind::Part | SolidKind::Organ);
        solids.filter(is_structure).map(|solid| solid.name).collect()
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
        self.add_creature(word.typed.clone(), creature.clone());
        Ok(creature)
    }
}
