//! Walking and changing the linked lists of wounds. Only different attackers' wounds pile up
//! without merging, so each list is also indexed by attacker.

use std::iter;

use super::{
    State,
    part::Holder,
    wound::{Wound, WoundList},
};

/// How many parts' last wounds are remembered. It is more than one body has.
pub(super) const HINTS: usize = 512;

fn key(list: u32, attacker: u64) -> u64 {
    attacker ^ u64::from(list) << 32
}

impl State {
    pub(crate) fn wound_list(
        &self,
        first: Option<u32>,
    ) -> impl Iterator<Item = (u32, &Wound)> + Clone {
        iter::successors(first, |at| self.wounds[*at].next).map(|at| (at, &self.wounds[at]))
    }

    /// Oldest first, each with its slot.
    pub(crate) fn wounds_on(&self, part: u32) -> impl Iterator<Item = (u32, &Wound)> + Clone {
        self.wound_list(self.parts[part].first_wound)
    }

    pub(crate) fn has_wound(&self, part: u32, wanted: impl Fn(&Wound) -> bool) -> bool {
        self.wounds_on(part).any(|(_, wound)| wanted(wound))
    }

    pub(crate) fn visit_wounds(&mut self, part: u32, mut visit: impl FnMut(&mut Wound)) {
        self.forget_acquittal(WoundList::Part(part));
        let mut next = self.parts[part].first_wound;
        while let Some(at) = next {
            visit(&mut self.wounds[at]);
            next = self.wounds[at].next;
        }
    }

    /// As [`visit_wounds`](Self::visit_wounds), for every wound of a body, past ones included.
    pub(crate) fn visit_all_wounds(&mut self, body: u32, mut visit: impl FnMut(&mut Wound)) {
        self.forget_acquittal(WoundList::Past(body));
        let root = self.bodies[body].root;
        let mut next = root;
        while let Some((part, root)) = next.zip(root) {
            self.visit_wounds(part, &mut visit);
            next = self.next_in(root, part);
        }
        let mut next = self.bodies[body].history.past_wounds;
        while let Some(at) = next {
            visit(&mut self.wounds[at]);
            next = self.wounds[at].next;
        }
    }

    pub(crate) fn first_wound(&self, list: WoundList) -> Option<u32> {
        match list {
            WoundList::Part(part) => self.parts[part].first_wound,
            WoundList::Past(body) => self.bodies[body].history.past_wounds,
        }
    }

    /// One attacker's wounds in a list, in its order, each with its slot.
    pub(crate) fn wounds_by(
        &self,
        list: WoundList,
        attacker: u64,
    ) -> impl Iterator<Item = (u32, &Wound)> + Clone {
        let list = list.pack();
        let listed = self.wounds_by_attacker.get(key(list, attacker));
        let is_wanted =
            move |wound: &Wound| (wound.list, wound.source.instigator) == (list, attacker);
        listed.map(|at| (at, &self.wounds[at])).filter(move |(_, wound)| is_wanted(wound))
    }

    /// Makes a wound the last on a part, and returns its slot. The pool must have room.
    pub(crate) fn append_wound(&mut self, part: u32, wound: Wound) -> u32 {
        let (list, hint) = (WoundList::Part(part).pack(), part as usize % HINTS);
        let is_last = |wound: &Wound| wound.list == list && wound.next.is_none();
        let last = Some(self.last_wounds[hint])
            .filter(|at| self.wounds.get(*at).is_some_and(is_last))
            .or_else(|| self.wounds_on(part).last().map(|(at, _)| at));
        let at = self.wounds.insert(Wound { next: None, list, ..wound }).index;
        self.wounds_by_attacker.push_back(key(list, wound.source.instigator), at);
        match last {
            Some(last) => self.wounds[last].next = Some(at),
            None => self.parts[part].first_wound = Some(at),
        }
        self.last_wounds[hint] = at;
        at
    }

    /// Makes a wound the first of a list. The pool must have room.
    pub(crate) fn prepend_wound(&mut self, list: WoundList, wound: Wound) {
        let wound = Wound { next: self.first_wound(list), list: list.pack(), ..wound };
        let at = self.wounds.insert(wound).index;
        self.wounds_by_attacker.push_front(key(wound.list, wound.source.instigator), at);
        match list {
            WoundList::Part(part) => self.parts[part].first_wound = Some(at),
            WoundList::Past(body) => self.bodies[body].history.past_wounds = Some(at),
        }
    }

    /// Frees a wound's slot. The caller takes it out of its list.
    pub(crate) fn free_wound(&mut self, at: u32) -> Wound {
        let wound = self.wounds.remove(at);
        self.wounds_by_attacker.remove(key(wound.list, wound.source.instigator), at);
        wound
    }

    /// Merges each wound of a list into the first by the same attacker that `is_same` as it, and
    /// returns whether there was any.
    pub(crate) fn merge_wounds(
        &mut self,
        list: WoundList,
        is_same: impl Fn(&Wound, &Wound) -> bool,
        merge: impl Fn(&mut Wound, Wound),
    ) -> bool {
        let twin = |state: &Self, at: u32| {
            let wound = &state.wounds[at];
            let mut theirs = state.wounds_by(list, wound.source.instigator);
            theirs.find(|(other, old)| *other != at && is_same(old, wound)).map(|(at, _)| at)
        };
        let repeats = |state: &Self, at: u32| {
            let wound = &state.wounds[at];
            let theirs = state.wounds_by(list, wound.source.instigator);
            theirs.take_while(|(other, _)| *other != at).any(|(_, old)| is_same(old, wound))
        };
        // The index finds a wound but not the link to it, so all are unlinked before any is merged.
        let (mut next, mut any) = (self.first_wound(list), false);
        while let Some(kept) = next {
            while let Some(at) = self.wounds[kept].next.filter(|at| repeats(self, *at)) {
                (self.wounds[kept].next, any) = (self.wounds[at].next, true);
            }
            next = self.wounds[kept].next;
        }
        let mut next = self.first_wound(list).filter(|_| any);
        while let Some(kept) = next {
            while let Some(at) = twin(self, kept) {
                let other = self.free_wound(at);
                merge(&mut self.wounds[kept], other);
            }
            next = self.wounds[kept].next;
        }
        self.forget_acquittal(list);
        any
    }

    /// Call when a closed wound of a list may have gained some blame.
    pub(crate) fn forget_acquittal(&mut self, list: WoundList) {
        let holder = match list {
            WoundList::Part(part) => self.parts[part].holder,
            WoundList::Past(body) => Holder::Body(body),
        };
        if let Holder::Body(body) = holder {
            self.bodies[body].history.acquitted_at = None;
        }
    }

    /// Fills the empty index of a state that has been read.
    pub(crate) fn index_wounds(&mut self) {
        let parts = self.parts.iter().map(|(at, part)| (WoundList::Part(at), part.first_wound));
        let past =
            self.bodies.iter().map(|(at, body)| (WoundList::Past(at), body.history.past_wounds));
        for (list, mut next) in parts.chain(past) {
            while let Some(at) = next {
                let wound = &mut self.wounds[at];
                (wound.list, next) = (list.pack(), wound.next);
                self.wounds_by_attacker.push_back(key(wound.list, wound.source.instigator), at);
            }
        }
    }
}
