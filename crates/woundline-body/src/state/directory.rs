//! Finding bodies and loose parts by name, tag and origin, at a cost that does not grow with the
//! world.

use woundline_core::{Name, Result};

use super::{State, body::Body, index::Index, names::hash_name};
use crate::{
    settings::Pools,
    values::{BodyId, WoundKind},
};

/// From this many bodies with one name or tag, the first of them is found sooner in the pool.
const MANY: usize = 64;

/// A cache, which is kept up to date by each change and rebuilt when a state is read.
pub(crate) struct Directory {
    bodies_by_name: Index,
    bodies_by_tag: Index,
    origins_by_name: Index,
    loose_by_origin: Index,
    /// In order, the names that parts have had and that their anatomies may lack.
    pub(crate) given_names: Vec<Name>,
}

/// `None` for the empty name, which is not listed.
fn name_key(name: &Name) -> Option<u64> {
    (!name.is_empty()).then(|| hash_name(name))
}

impl Directory {
    pub(super) fn new(pools: &Pools) -> Result<Self> {
        let origins = pools.origin_capacity();
        Ok(Self {
            bodies_by_name: Index::new(pools.capacity, pools.capacity)?,
            bodies_by_tag: Index::new(pools.capacity, pools.capacity)?,
            origins_by_name: Index::new(origins, origins)?,
            loose_by_origin: Index::new(origins, pools.part_capacity)?,
            // So that rolling back a rename does not allocate.
            given_names: Vec::with_capacity(64),
        })
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.bodies_by_name.copy_from(&other.bodies_by_name);
        self.bodies_by_tag.copy_from(&other.bodies_by_tag);
        self.origins_by_name.copy_from(&other.origins_by_name);
        self.loose_by_origin.copy_from(&other.loose_by_origin);
        self.given_names.clone_from(&other.given_names);
    }

    pub(super) fn add_body(&mut self, slot: u32, body: &Body) {
        name_key(&body.name).into_iter().for_each(|key| self.bodies_by_name.push_back(key, slot));
        self.bodies_by_tag.push_back(body.tag, slot);
    }

    pub(super) fn remove_body(&mut self, slot: u32, body: &Body) {
        name_key(&body.name).into_iter().for_each(|key| self.bodies_by_name.remove(key, slot));
        self.bodies_by_tag.remove(body.tag, slot);
    }

    pub(super) fn add_origin(&mut self, slot: u32, name: &Name) {
        name_key(name).into_iter().for_each(|key| self.origins_by_name.push_back(key, slot));
    }

    pub(super) fn remove_origin(&mut self, slot: u32, name: &Name) {
        name_key(name).into_iter().for_each(|key| self.origins_by_name.remove(key, slot));
    }

    pub(super) fn add_loose(&mut self, slot: u32, origin: u32) {
        self.loose_by_origin.push_back(origin.into(), slot);
    }

    pub(super) fn remove_loose(&mut self, slot: u32, origin: u32) {
        self.loose_by_origin.remove(origin.into(), slot);
    }

    fn add_given_name(&mut self, name: Name) {
        if let Err(place) = self.given_names.binary_search(&name) {
            self.given_names.insert(place, name);
        }
    }
}

impl State {
    /// Fills the empty directory of a state that has been read.
    pub(crate) fn fill_directory(&mut self) {
        let directory = &mut self.directory;
        self.bodies.iter().for_each(|(slot, body)| directory.add_body(slot, body));
        self.origins.iter().for_each(|(slot, each)| directory.add_origin(slot, &each.owner.name));
        self.loose.iter().for_each(|(slot, loose)| directory.add_loose(slot, loose.origin));
        for part in 0..self.parts.end() {
            if self.parts.get(part).is_some() {
                self.list_given_names(part);
            }
        }
    }

    /// Lists a part's name if it was renamed, and the names of the parts that left stumps on it.
    pub(crate) fn list_given_names(&mut self, part: u32) {
        if *self.name(part) != self.kind(part).name {
            self.directory.add_given_name(*self.name(part));
        }
        let mut next = self.parts[part].first_wound;
        while let Some(wound) = next.map(|at| &self.wounds[at]) {
            if wound.kind == WoundKind::Stump {
                self.directory.add_given_name(self.names[wound.stump_of as usize]);
            }
            next = wound.next;
        }
    }

    pub(crate) fn find_body(&self, word: &str) -> Option<BodyId> {
        let listed = self.directory.bodies_by_name.get(name_key(&Name::lookup(word))?);
        self.first_body(listed, |body| body.name.matches(word))
    }

    pub(crate) fn find_tagged(&self, tag: u64) -> Option<BodyId> {
        self.first_body(self.directory.bodies_by_tag.get(tag), |body| body.tag == tag)
    }

    fn first_body(
        &self,
        listed: impl Iterator<Item = u32> + Clone,
        wanted: impl Fn(&Body) -> bool,
    ) -> Option<BodyId> {
        let slot = match listed.clone().nth(MANY) {
            None => listed.filter(|slot| wanted(&self.bodies[*slot])).min(),
            Some(_) => self.bodies.iter().find(|(_, body)| wanted(body)).map(|(slot, _)| slot),
        };
        slot.map(|slot| self.body_id(slot))
    }

    pub(crate) fn origins_named(&self, name: Name) -> impl Iterator<Item = u32> {
        let listed = name_key(&name).map(|key| self.directory.origins_by_name.get(key));
        listed.into_iter().flatten().filter(move |slot| self.origins[*slot].owner.name == name)
    }

    /// The roots of the loose parts that came from these origins, in the order of their pool.
    pub(crate) fn pieces(&self, origins: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let mut slots = Vec::from_iter(origins.into_iter().flat_map(|origin| {
            let listed = self.directory.loose_by_origin.get(origin.into());
            listed.filter(move |slot| self.loose[*slot].origin == origin)
        }));
        slots.sort_unstable();
        slots.into_iter().map(|slot| self.loose[slot].root).collect()
    }
}
