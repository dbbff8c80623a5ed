//! The names of bodies, parts and places that a line may use. Those of the world are looked up
//! one by one, since listing them would make each line cost as much as the world is large.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use woundline_body::Bodies;
use woundline_core::{Name, text::MAX_SUGGESTIONS};

/// The names of bodies, and of parts that were spawned loose.
pub(super) struct OwnerNames<'a> {
    in_world: Option<&'a Bodies>,
    /// Those that earlier lines will spawn or load.
    added: BTreeSet<Name>,
}

impl<'a> OwnerNames<'a> {
    pub(super) fn new(in_world: Option<&'a Bodies>) -> Self {
        Self { in_world, added: BTreeSet::new() }
    }

    pub(super) fn insert(&mut self, name: Name) {
        self.added.extend(Some(name).filter(|name| !name.is_empty()));
    }

    pub(super) fn get(&self, word: &str) -> Option<Name> {
        let is_in_world =
            |name: &Name| self.in_world.is_some_and(|each| each.has_owner_name(*name));
        Some(Name::lookup(word))
            .filter(|name| *name == word && (self.added.contains(name) || is_in_world(name)))
    }

    pub(super) fn contains(&self, word: &str) -> bool {
        self.get(word).is_some()
    }

    /// For an error: all of them in order, or else too many to suggest one.
    pub(super) fn candidates(&self) -> impl Iterator<Item = &str> {
        let in_world = self.in_world.into_iter().flat_map(Bodies::owner_names);
        let names =
            in_world.take(MAX_SUGGESTIONS + 1).chain(self.added.iter().take(MAX_SUGGESTIONS + 1));
        BTreeSet::from_iter(names.map(Name::as_str).filter(|name| !name.is_empty())).into_iter()
    }
}

/// The names of parts.
pub(super) struct PartNames<'a> {
    /// Those that the world's parts were given, in order.
    in_world: &'a [Name],
    /// Those of every known creature, and those that earlier lines will give.
    added: BTreeSet<Name>,
}

impl<'a> PartNames<'a> {
    pub(super) fn new(in_world: Option<&'a Bodies>) -> Self {
        Self { in_world: in_world.map_or(&[], Bodies::given_part_names), added: BTreeSet::new() }
    }

    pub(super) fn insert(&mut self, name: Name) {
        self.added.insert(name);
    }

    /// Also takes Space Station 3D's spelling, such as `HumanArmLeft(Clone)`.
    pub(super) fn get(&self, word: &str) -> Option<Name> {
        let given = || self.in_world.binary_search_by(|name| name.as_str().cmp(word)).ok();
        let bare = word.strip_suffix("(clone)").unwrap_or(word);
        let bare = bare.strip_prefix("human").unwrap_or(bare);
        let is_spelled = |name: &&Name| name.bytes().filter(|byte| *byte != b'_').eq(bare.bytes());
        let spelled = || self.added.iter().chain(self.in_world).filter(is_spelled).min();
        self.added
            .get(word)
            .or_else(|| given().map(|at| &self.in_world[at]))
            .or_else(spelled)
            .copied()
    }

    /// As [`OwnerNames::candidates`].
    pub(super) fn candidates(&self) -> BTreeSet<Name> {
        let given = self.in_world.iter().take(MAX_SUGGESTIONS + 1);
        given.chain(self.added.iter().take(MAX_SUGGESTIONS + 1)).copied().collect()
    }
}

pub(super) type Place = (Name, woundline_core::point::Point);

/// The named places that an earlier `map` or `load` will bring, in the game's units. Cloning is cheap.
#[derive(Clone)]
pub(super) struct Places {
    all: Arc<[Place]>,
    by_name: Arc<BTreeMap<Name, Vec<Place>>>,
}

impl Places {
    /// Those of a world, of either kind.
    pub(super) fn in_world(world: &crate::World) -> impl Iterator<Item = Place> + Clone {
        let solid = world
            .level()
            .map_or(&[][..], |level| level.places())
            .iter()
            .map(|(name, point)| (*name, (*point).into()));
        world.places().iter().map(|(name, point)| (*name, (*point).into())).chain(solid)
    }

    pub(super) fn new(all: Vec<Place>) -> Self {
        let mut by_name: BTreeMap<Name, Vec<Place>> = BTreeMap::new();
        all.iter().for_each(|place| by_name.entry(place.0).or_default().push(*place));
        Self { all: all.into(), by_name: Arc::new(by_name) }
    }

    pub(super) fn all(&self) -> &[Place] {
        &self.all
    }

    pub(super) fn named(&self, name: Name) -> Option<&[Place]> {
        self.by_name.get(&name).map(Vec::as_slice)
    }
}
