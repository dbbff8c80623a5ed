//! Walking and changing the linked lists of tracks and attachments.

use std::iter;

use woundline_core::{Error, Result};

use super::{
    State,
    attachment::{Attachment, AttachmentKind, Culprit},
    track::TrackRecord,
};

impl State {
    /// Newest first, each with its slot.
    pub(crate) fn tracks_of(&self, body: u32) -> impl Iterator<Item = (u32, &TrackRecord)> + Clone {
        iter::successors(self.bodies[body].history.first_track, |at| self.tracks[*at].next)
            .map(|at| (at, &self.tracks[at]))
    }

    /// Oldest first, each with its slot.
    pub(crate) fn attachments_on(&self, part: u32) -> impl Iterator<Item = (u32, &AttachmentKind)> {
        iter::successors(self.parts[part].first_attachment, |at| self.attachments[*at].next)
            .map(|at| (at, &self.attachments[at].kind))
    }

    pub(crate) fn items_on(&self, part: u32) -> impl Iterator<Item = u64> {
        self.attachments_on(part).filter_map(|(_, kind)| match kind {
            AttachmentKind::Item(item) => Some(*item),
            _ => None,
        })
    }

    pub(crate) fn check_attachment_room(&self) -> Result<()> {
        if self.attachments.room() == 0 {
            let (what, capacity) = ("items, effects and doses", self.attachments.capacity());
            return Err(Error::full(what, capacity, "bodies.attachment_capacity"));
        }
        Ok(())
    }

    pub(crate) fn add_attachment(
        &mut self,
        part: u32,
        kind: AttachmentKind,
        culprit: Option<Culprit>,
    ) -> Result<()> {
        self.check_attachment_room()?;
        let last = self.attachments_on(part).last().map(|(at, _)| at);
        let added = self.attachments.insert(Attachment { next: None, kind, culprit }).index;
        *self.attachment_link(part, last) = Some(added);
        self.wake(part);
        Ok(())
    }

    /// Returns whether any was removed.
    pub(crate) fn remove_attachments(
        &mut self,
        part: u32,
        unwanted: impl Fn(&AttachmentKind) -> bool,
    ) -> bool {
        let (mut previous, mut removed) = (None, false);
        while let Some(at) = *self.attachment_link(part, previous) {
            if unwanted(&self.attachments[at].kind) {
                *self.attachment_link(part, previous) = self.attachments.remove(at).next;
                removed = true;
            } else {
                previous = Some(at);
            }
        }
        removed
    }

    /// Makes those of a part's attachments that are `wanted` the last of another's.
    pub(crate) fn move_attachments(
        &mut self,
        from: u32,
        to: u32,
        wanted: impl Fn(&AttachmentKind) -> bool,
    ) {
        let (mut previous, mut last) = (None, self.attachments_on(to).last().map(|(at, _)| at));
        while let Some(at) = *self.attachment_link(from, previous) {
            if wanted(&self.attachments[at].kind) {
                *self.attachment_link(from, previous) = self.attachments[at].next.take();
                *self.attachment_link(to, last.replace(at)) = Some(at);
            } else {
                previous = Some(at);
            }
        }
        self.wake(to);
    }

    /// The link to the attachment after `previous`, or to the part's first.
    fn attachment_link(&mut self, part: u32, previous: Option<u32>) -> &mut Option<u32> {
        match previous {
            Some(previous) => &mut self.attachments[previous].next,
            None => &mut self.parts[part].first_attachment,
        }
    }
}
