//! What a part carries: the game's items, effects and doses, in one shared pool, as most parts have none.

use std::iter;

use serde::{Deserialize, Serialize};
use woundline_core::{Error, ErrorKind, Name, Result};

use crate::{Bodies, BodyEvent, EffectState, ItemFate, PartId, PartRef};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Attachment {
    pub(crate) next: Option<u32>,
    pub(crate) what: Carried,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Carried {
    Item(u64),
    Effect {
        name: Name,
        state: EffectState,
    },
    /// On the root of a body.
    Dose {
        drug: Name,
        age_s: f64,
    },
}

impl Carried {
    pub(crate) fn is_item(&self, wanted: u64) -> bool {
        matches!(self, Self::Item(item) if *item == wanted)
    }

    pub(crate) fn is_effect(&self, wanted: &str) -> bool {
        matches!(self, Self::Effect { name, .. } if name.matches(wanted))
    }
}

impl Bodies {
    /// Has a part wear or hold one of the game's items, known by the game's own number. When the
    /// part leaves, [`BodyEvent::ItemLost`] says what became of it.
    pub fn give_item(&mut self, part: PartId, item: u64) -> Result<()> {
        let part = self.part_slot(part)?;
        if self.carried(part).any(|(_, what)| what.is_item(item)) {
            let why = format!("`{}` already has item {item}", self.name(part));
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        self.add_attachment(part, Carried::Item(item))
    }

    /// Takes an item back, and says whether the part had it.
    pub fn take_item(&mut self, part: PartId, item: u64) -> Result<bool> {
        let part = self.part_slot(part)?;
        Ok(self.remove_attachments(part, |what| what.is_item(item)))
    }

    /// What a part wears or holds.
    pub fn items(&self, part: PartId) -> Result<impl Iterator<Item = u64>> {
        Ok(self.carried(self.part_slot(part)?).filter_map(|(_, what)| match what {
            Carried::Item(item) => Some(*item),
            _ => None,
        }))
    }

    pub(crate) fn carried(&self, part: u32) -> impl Iterator<Item = (u32, &Carried)> {
        let pool = &self.state.attachments;
        iter::successors(self.state.parts[part].first_attachment, |at| pool[*at].next)
            .map(|at| (at, &pool[at].what))
    }

    pub(crate) fn add_attachment(&mut self, part: u32, what: Carried) -> Result<()> {
        if self.state.attachments.room() == 0 {
            let capacity = self.state.attachments.capacity();
            return Err(Error::full(
                "items, effects and doses",
                capacity,
                "bodies.attachment_capacity",
            ));
        }
        let last = self.carried(part).last().map(|(at, _)| at);
        let added = self.state.attachments.insert(Attachment { next: None, what }).index;
        *self.link_after(part, last) = Some(added);
        self.state.wake(part);
        Ok(())
    }

    /// Says whether any was removed.
    pub(crate) fn remove_attachments(
        &mut self,
        part: u32,
        unwanted: impl Fn(&Carried) -> bool,
    ) -> bool {
        let (mut previous, mut removed) = (None, false);
        while let Some(at) = *self.link_after(part, previous) {
            if unwanted(&self.state.attachments[at].what) {
                *self.link_after(part, previous) = self.state.attachments.remove(at).next;
                removed = true;
            } else {
                previous = Some(at);
            }
        }
        removed
    }

    pub(crate) fn lose_items(&mut self, slot: u32, part: PartRef, fate: ItemFate) {
        let mut next = self.state.parts[slot].first_attachment;
        while let Some(at) = next {
            next = self.state.attachments[at].next;
            if let Carried::Item(item) = self.state.attachments[at].what {
                self.emit(BodyEvent::ItemLost { part, item, fate });
            }
        }
        self.remove_attachments(slot, |what| matches!(what, Carried::Item(_)));
    }

    fn link_after(&mut self, part: u32, previous: Option<u32>) -> &mut Option<u32> {
        match previous {
            Some(previous) => &mut self.state.attachments[previous].next,
            None => &mut self.state.parts[part].first_attachment,
        }
    }
}
