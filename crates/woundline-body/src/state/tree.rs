//! Walking and relinking the tree of parts, without a stack or an allocation.

use std::iter;

use woundline_core::{Error, Name, Result};

use super::{
    State,
    body::Body,
    part::{Holder, LoosePart, Origin, Owner},
    wound::WoundList,
};
use crate::values::{BodyId, PartId};

impl State {
    /// The part after `part` in a walk of `root`'s tree that meets parents first.
    pub(crate) fn next_in(&self, root: u32, part: u32) -> Option<u32> {
        if let Some(child) = self.parts[part].first_child {
            return Some(child);
        }
        self.next_after(root, part)
    }

    /// As [`next_in`](Self::next_in), but skips everything that is on `part` or in it.
    pub(crate) fn next_after(&self, root: u32, part: u32) -> Option<u32> {
        self.ancestors(part).take_while(|at| *at != root).find_map(|at| self.parts[at].next_sibling)
    }

    /// `root` and everything on it or in it, parents first.
    pub(crate) fn subtree(
        &self,
        root: impl Into<Option<u32>>,
    ) -> impl Iterator<Item = u32> + Clone {
        let root = root.into();
        iter::successors(root, move |part| self.next_in(root?, *part))
    }

    /// `part`, its parent, and so on up to the root.
    pub(crate) fn ancestors(&self, part: u32) -> impl Iterator<Item = u32> {
        iter::successors(Some(part), |at| self.parts[*at].parent)
    }

    fn children(&self, part: u32) -> impl Iterator<Item = u32> + Clone {
        iter::successors(self.parts[part].first_child, |at| self.parts[*at].next_sibling)
    }

    pub(crate) fn organs(&self, part: u32) -> impl Iterator<Item = u32> + Clone {
        self.children(part).filter(|child| self.kind(*child).organ)
    }

    pub(crate) fn find_part(&self, body: u32, name: &str) -> Result<PartId> {
        let parts = self.subtree(self.bodies[body].root);
        match parts.clone().find(|part| self.name(*part).matches(name)) {
            Some(part) => Ok(self.part_id(part)),
            None => Err(Error::unknown("part", name, parts.map(|part| self.name(part)))),
        }
    }

    pub(crate) fn root_of(&self, holder: Holder) -> Option<u32> {
        match holder {
            Holder::Body(body) => self.bodies[body].root,
            Holder::Loose(loose) => Some(self.loose[loose].root),
        }
    }

    /// Makes `part`, which has no parent, the last child of `parent`.
    pub(crate) fn link(&mut self, part: u32, parent: u32) {
        match self.children(parent).last() {
            Some(last) => self.parts[last].next_sibling = Some(part),
            None => self.parts[parent].first_child = Some(part),
        }
        self.parts[part].parent = Some(parent);
        self.set_holder(part, self.parts[parent].holder);
    }

    /// Takes `part` off its parent, or else out of its holder, which its caller then replaces.
    pub(crate) fn unlink(&mut self, part: u32) {
        let holder = self.parts[part].holder;
        self.invalidate(holder);
        let next = self.parts[part].next_sibling;
        match (self.parts[part].parent, holder) {
            (Some(parent), _) => match self.children(parent).take_while(|at| *at != part).last() {
                Some(previous) => self.parts[previous].next_sibling = next,
                None => self.parts[parent].first_child = next,
            },
            (None, Holder::Body(body)) => self.bodies[body].root = None,
            (None, Holder::Loose(loose)) => {
                let origin = self.loose.remove(loose).origin;
                self.directory.remove_loose(loose, origin);
                self.leave_origin(origin);
            }
        }
        (self.parts[part].parent, self.parts[part].next_sibling) = (None, None);
    }

    pub(crate) fn set_holder(&mut self, root: u32, holder: Holder) {
        let mut next = Some(root);
        while let Some(at) = next {
            let part = &mut self.parts[at];
            (part.holder, part.perfused, part.waits, part.bleeding) = (holder, false, false, false);
            next = self.next_in(root, at);
        }
        self.invalidate(holder);
        self.forget_acquittal(WoundList::Part(root));
    }

    /// Wakes a body and clears its summary. The next tick rebuilds that once, however many changes
    /// come before it.
    pub(crate) fn invalidate(&mut self, holder: Holder) {
        if let Holder::Body(body) = holder {
            (self.bodies[body].summary, self.bodies[body].physiology.dozed_s) = (None, None);
            (self.bodies[body].steady, self.bodies[body].compacted) = (false, false);
            self.asleep[body as usize] = false;
        }
    }

    /// As [`invalidate`](Self::invalidate), for whatever holds `part`.
    pub(crate) fn wake(&mut self, part: u32) {
        self.invalidate(self.parts[part].holder);
    }

    /// Adds a body that has no parts yet, as the owner of its origin.
    pub(crate) fn add_body(&mut self, body: Body) -> BodyId {
        let origin = body.origin;
        let id = BodyId(self.bodies.insert(body));
        self.origins[origin].owner.body = Some(id);
        self.asleep.resize(self.bodies.end() as usize, false);
        self.asleep[id.index() as usize] = false;
        self.directory.add_body(id.index(), &self.bodies[id.index()]);
        id
    }

    /// Removes a body that has no parts, wounds or tracks left.
    pub(crate) fn remove_body(&mut self, slot: u32) {
        let body = self.bodies.remove(slot);
        self.directory.remove_body(slot, &body);
        self.leave_origin(body.origin);
    }

    pub(crate) fn add_origin(&mut self, name: Name, tag: u64, users: u32) -> Result<u32> {
        if self.origins.room() == 0 {
            return Err(self.crowded(
                "bodies and spawned parts",
                self.origins.capacity(),
                "bodies.capacity",
            ));
        }
        let slot =
            self.origins.insert(Origin { owner: Owner { body: None, name, tag }, users }).index;
        self.directory.add_origin(slot, &name);
        Ok(slot)
    }

    /// The error for a full pool, which points at the loose parts if they take up some of it.
    pub(crate) fn crowded(&self, what: &str, capacity: u32, setting: &str) -> Error {
        let (full, loose) = (Error::full(what, capacity, setting), self.loose.count());
        if loose == 0 {
            return full;
        }
        let why = format!(
            "{}. Loose parts take up room, and there are {loose}: despawn bodies with their pieces, or \
             set `bodies.loose_life_s`",
            full.message()
        );
        Error::new(full.kind(), why)
    }

    /// Makes a holder for a part that has none.
    pub(crate) fn add_loose(&mut self, root: u32, origin: u32) -> Holder {
        self.origins[origin].users += 1;
        let slot = self.loose.insert(LoosePart { root, origin, since: None }).index;
        self.directory.add_loose(slot, origin);
        Holder::Loose(slot)
    }

    pub(crate) fn origin_of(&self, holder: Holder) -> u32 {
        match holder {
            Holder::Body(body) => self.bodies[body].origin,
            Holder::Loose(loose) => self.loose[loose].origin,
        }
    }

    /// Drops one reference to an origin, and the origin with the last.
    fn leave_origin(&mut self, origin: u32) {
        self.origins[origin].users -= 1;
        if self.origins[origin].users == 0 {
            let name = self.origins.remove(origin).owner.name;
            self.directory.remove_origin(origin, &name);
        }
    }
}
