//! The bodies and loose parts that a client has been sent.

use std::collections::BTreeMap;

use woundline::{BodyId, PartId, Result};
use woundline_core::codec::{Reader, corrupt};

use crate::{
    BodyView, PartView,
    edit::Edit,
    view::{Pose, Sheet},
    wire::Subject,
};

/// As the server last encoded them, for its edits to apply to.
#[derive(Default)]
struct Page {
    sheet: Vec<u8>,
    pose: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Roster {
    pages: BTreeMap<Subject, Page>,
    pub(super) bodies: BTreeMap<BodyId, BodyView>,
    pub(super) loose: BTreeMap<PartId, Vec<PartView>>,
    /// Whether a body has come or gone since this was last cleared.
    pub(super) changed: bool,
}

impl Roster {
    pub(super) fn edit_sheet(&mut self, subject: Subject, edit: Edit) -> Result<()> {
        let page = self.pages.entry(subject).or_default();
        self.changed |= page.sheet.is_empty();
        edit.apply(&mut page.sheet)?;
        match (subject, Reader::decode(&page.sheet)?) {
            (Subject::Body(id), Sheet { vitals: Some(vitals), parts }) => {
                _ = self.bodies.insert(id, BodyView { id, vitals, position: None, parts })
            }
            (Subject::Body(_), _) => return Err(corrupt("a body has no vitals")),
            (Subject::Loose(root), Sheet { parts, .. }) => _ = self.loose.insert(root, parts),
        }
        self.place(subject)
    }

    pub(super) fn edit_pose(&mut self, subject: Subject, edit: Edit) -> Result<()> {
        edit.apply(&mut self.pages.entry(subject).or_default().pose)?;
        self.place(subject)
    }

    pub(super) fn forget(&mut self, subject: Subject) {
        self.changed |= self.pages.remove(&subject).is_some();
        match subject {
            Subject::Body(body) => _ = self.bodies.remove(&body),
            Subject::Loose(root) => _ = self.loose.remove(&root),
        }
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &PartView> {
        self.bodies.values().map(|body| &body.parts).chain(self.loose.values()).flatten()
    }

    fn place(&mut self, subject: Subject) -> Result<()> {
        let Some(page) = self.pages.get(&subject).filter(|page| !page.pose.is_empty()) else {
            return Ok(());
        };
        let pose: Pose = Reader::decode(&page.pose)?;
        match subject {
            Subject::Body(body) => self.bodies.get_mut(&body).into_iter().for_each(|body| {
                body.position = Some(pose.anchor);
                pose.place(&mut body.parts);
            }),
            Subject::Loose(root) => {
                self.loose.get_mut(&root).into_iter().for_each(|parts| pose.place(parts))
            }
        }
        Ok(())
    }
}
