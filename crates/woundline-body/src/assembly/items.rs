//! The game's items that parts wear or hold.

use woundline_core::{Error, ErrorKind, Result};

use crate::{
    bodies::Bodies,
    state::AttachmentKind,
    values::{BodyEvent, ItemFate, PartId, PartRef},
};

impl Bodies {
    /// Has a part wear or hold one of the game's items, known by the game's own number. When the
    /// part leaves, [`BodyEvent::ItemLost`] says what became of it.
    pub fn give_item(&mut self, part: PartId, item: u64) -> Result<()> {
        let part = self.state.part_slot(part)?;
        if self.state.attachments_on(part).any(|(_, what)| what.is_item(item)) {
            let why = format!("`{}` already has item {item}", self.state.name(part));
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        self.state.add_attachment(part, AttachmentKind::Item(item))
    }

    /// Takes an item back, and says whether the part had it.
    pub fn take_item(&mut self, part: PartId, item: u64) -> Result<bool> {
        let part = self.state.part_slot(part)?;
        Ok(self.state.remove_attachments(part, |what| what.is_item(item)))
    }

    /// What a part wears or holds.
    pub fn items(&self, part: PartId) -> Result<impl Iterator<Item = u64>> {
        Ok(self.state.attachments_on(self.state.part_slot(part)?).filter_map(
            |(_, what)| match what {
                AttachmentKind::Item(item) => Some(*item),
                _ => None,
            },
        ))
    }

    pub(crate) fn lose_items(&mut self, slot: u32, part: PartRef, fate: ItemFate) {
        let mut next = self.state.parts[slot].first_attachment;
        while let Some(at) = next {
            next = self.state.attachments[at].next;
            if let AttachmentKind::Item(item) = self.state.attachments[at].kind {
                self.emit(BodyEvent::ItemLost { part, item, fate });
            }
        }
        self.state.remove_attachments(slot, |what| matches!(what, AttachmentKind::Item(_)));
    }
}
