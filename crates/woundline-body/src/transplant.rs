//! Copying one body from one pool into another, for forecasts and for saves of a single body.

use std::collections::BTreeMap;

use woundline_core::{Error, ErrorKind, Result};

use crate::{
    Bodies, BodyDef, BodyId, PartId,
    assembly::ROOM_FOR_WEAPONS,
    attachment::Attachment,
    state::{Body, Holder, Part},
    wound::{Blame, Wound},
};

/// Each part of the original, with its copy.
type Twins = Vec<(PartId, PartId)>;

/// How many parts, wounds and attachments go with a body.
struct Load {
    parts: u32,
    wounds: u32,
    attachments: u32,
}

impl Bodies {
    /// A pool that holds only a copy of this body, in its first slot.
    #[doc(hidden)]
    pub fn extract(&self, body: BodyId, spare_attachments: u32) -> Result<(Self, Twins)> {
        let slot = self.body_slot(body)?;
        let load = self.load_of(slot, &self.roots_of(slot)?);
        let mut settings = self.settings.clone().with_capacity(1, load.parts);
        // Each part may yet leave a stump, and each wound a record.
        settings.bodies.wound_capacity = 2 * (load.wounds + load.parts);
        settings.bodies.attachment_capacity = load.attachments + spare_attachments;
        let mut alone = Self::new(&settings)?;
        (alone.effect_code, alone.state.tick) = (self.effect_code.clone(), self.state.tick);
        let (_, twins) = alone.transplant(self, body)?;
        Ok((alone, twins))
    }

    /// Adds a copy of another pool's body, with each loose part that holds a brain of its. Its
    /// past keeps its distance from the present.
    #[doc(hidden)]
    pub fn transplant(&mut self, from: &Self, body: BodyId) -> Result<(BodyId, Twins)> {
        let slot = from.body_slot(body)?;
        let (original, roots) = (&from.state.bodies[slot], from.roots_of(slot)?);
        let (load, state) = (from.load_of(slot, &roots), &self.state);
        for (fits, what, capacity, setting) in [
            (state.bodies.room() > 0, "bodies", state.bodies.capacity(), "bodies.capacity"),
            (
                state.parts.room() >= load.parts,
                "parts",
                state.parts.capacity(),
                "bodies.part_capacity",
            ),
            (
                state.wounds.room() >= load.wounds,
                "wounds",
                state.wounds.capacity(),
                "bodies.wound_capacity",
            ),
            (
                state.attachments.room() >= load.attachments,
                "items, effects and doses",
                state.attachments.capacity(),
                "bodies.attachment_capacity",
            ),
        ] {
            if !fits {
                return Err(Error::full(what, capacity, setting));
            }
        }
        let origin = self.add_origin(BodyDef::new().name(original.name).tag(original.tag), 1)?;

        let anatomy = self.register(&from.anatomies[original.anatomy as usize].0);
        let mut body =
            Body { anatomy, origin, root: None, supply: None, asleep: false, ..original.clone() };
        let record = &mut body.record;
        record.past_wounds = self.copy_wounds(from, record.past_wounds);
        record.last_attack =
            record.last_attack.map(|blame| Blame::new(blame.source(&from.state), &mut self.state));
        for tick in record.lost_at.iter_mut().chain([&mut record.died]).filter(|tick| **tick > 0) {
            *tick = self.state.tick.saturating_sub(from.state.tick.saturating_sub(*tick)).max(1);
        }
        let id = BodyId(self.state.bodies.insert(body));
        self.state.origins[origin].owner.body = Some(id);
        self.state.dormant.resize(self.state.bodies.end() as usize, false);
        self.state.dormant[id.index() as usize] = false;

        let mut slots = BTreeMap::new();
        for &root in &roots {
            let twin = self.copy_tree(from, root, id.index(), &mut slots);
            if Some(root) == original.root {
                self.state.bodies[id.index()].root = Some(twin);
            } else {
                let holder = self.state.add_loose(twin, origin);
                self.state.set_holder(twin, holder);
            }
        }
        // Linking has cleared it, as it does for a part that is attached.
        for (&part, &twin) in &slots {
            self.state.parts[twin].bleeding = from.state.parts[part].bleeding;
        }
        let brains = original.brains.iter().map(|brain| slots[brain]);
        brains.clone().for_each(|brain| self.state.parts[brain].mind = Some(id));
        self.state.bodies[id.index()].brains = brains.collect();
        self.state.names.reserve(ROOM_FOR_WEAPONS);
        Ok((
            id,
            slots.iter().map(|(part, twin)| (from.part_id(*part), self.part_id(*twin))).collect(),
        ))
    }

    fn roots_of(&self, slot: u32) -> Result<Vec<u32>> {
        let body = &self.state.bodies[slot];
        let mut roots = Vec::from_iter(body.root);
        for &brain in &body.brains {
            let holder = self.state.parts[brain].holder;
            if matches!(holder, Holder::Body(other) if other != slot) {
                let why = "its brain is in another body, and shares that body's future";
                return Err(Error::new(ErrorKind::NotApplicable, why));
            }
            roots.extend(self.state.root_of(holder).filter(|root| !roots.contains(root)));
        }
        Ok(roots)
    }

    fn load_of(&self, slot: u32, roots: &[u32]) -> Load {
        let state = &self.state;
        let parts = || roots.iter().flat_map(|root| state.subtree(*root));
        let past = state.wound_chain(state.bodies[slot].record.past_wounds);
        Load {
            parts: parts().count() as u32,
            wounds: parts().flat_map(|part| state.wounds_on(part)).chain(past).count() as u32,
            attachments: parts().flat_map(|part| self.carried(part)).count() as u32,
        }
    }

    fn copy_wounds(&mut self, from: &Self, first: Option<u32>) -> Option<u32> {
        let later_s = self.seconds_at(self.state.tick) - from.seconds_at(from.state.tick);
        Vec::from_iter(from.state.wound_chain(first)).into_iter().rfold(None, |next, (_, wound)| {
            let mut wound: Wound = wound.moved(&from.state, &mut self.state, later_s);
            wound.next = next;
            Some(self.state.wounds.insert(wound).index)
        })
    }

    fn copy_tree(
        &mut self,
        from: &Self,
        root: u32,
        body: u32,
        slots: &mut BTreeMap<u32, u32>,
    ) -> u32 {
        for slot in from.state.subtree(root) {
            let original = &from.state.parts[slot];
            let (anatomy, place) = from.anatomy_of(original.kind);
            let anatomy = self.register(anatomy);
            let carried = Vec::from_iter(from.carried(slot)).into_iter();
            let part = Part {
                kind: self.anatomies[anatomy as usize].1 + place,
                name: self.state.intern(*from.name(slot)),
                holder: Holder::Body(body),
                parent: None,
                first_child: None,
                next_sibling: None,
                first_attachment: carried.rfold(None, |next, (_, &what)| {
                    Some(self.state.attachments.insert(Attachment { next, what }).index)
                }),
                first_wound: self.copy_wounds(from, original.first_wound),
                mind: None,
                ..original.clone()
            };
            let twin = self.state.parts.insert(part).index;
            slots.insert(slot, twin);
            if let Some(parent) = original.parent {
                self.state.link(twin, slots[&parent]);
            }
        }
        slots[&root]
    }
}
