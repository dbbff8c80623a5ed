//! What has been sent of each body, and to whom.

use std::collections::{BTreeMap, BTreeSet};

use woundline::{BodyId, World};

use super::{
    ClientId,
    broadcast::Sight,
    peer::{Peer, SyncState},
};
use crate::{
    edit::{Edit, Pieces},
    frame::Parcel,
    view::{Pose, Sheet},
    wire::{Down, Subject},
};

/// All its watchers hold the same bytes, so one edit serves them all.
#[derive(Default)]
struct Page {
    sheet: Pieces,
    pose: Pieces,
    /// In order.
    watchers: Vec<ClientId>,
}

#[derive(Default)]
pub(super) struct Ledger {
    pages: BTreeMap<Subject, Page>,
    /// The owners of events, whose sheets go out with those events and not at the next beat.
    touched: BTreeSet<Option<BodyId>>,
}

impl Ledger {
    pub(super) fn touch(&mut self, owner: Option<BodyId>) {
        self.touched.insert(owner);
    }

    pub(super) fn is_touched(&self) -> bool {
        !self.touched.is_empty()
    }

    pub(super) fn is_watched_by(&self, body: BodyId, client: ClientId) -> bool {
        self.pages
            .get(&Subject::Body(body))
            .is_some_and(|page| page.watchers.binary_search(&client).is_ok())
    }

    pub(super) fn refresh(
        &mut self,
        world: &World,
        peers: &mut BTreeMap<ClientId, Peer>,
        sees: &mut Sight<'_>,
        all_sheets: bool,
        poses: bool,
    ) {
        let (mut old_pages, touched) =
            (std::mem::take(&mut self.pages), std::mem::take(&mut self.touched));
        let mut peers = Vec::from_iter(peers.iter_mut().filter(|(_, peer)| peer.follows()));
        if peers.is_empty() {
            return;
        }
        peers.iter_mut().for_each(|(_, peer)| peer.blinkered = false);
        let tick = world.tick();
        for (subject, owner) in subjects(world) {
            let mut page = old_pages.remove(&subject).unwrap_or_default();
            let watched = std::mem::take(&mut page.watchers);
            let (mut edits, mut whole) = (None, None);
            for (client, peer) in &mut peers {
                let has =
                    peer.sync == SyncState::Following && watched.binary_search(client).is_ok();
                if owner.is_some_and(|body| !sees(**client, body)) {
                    peer.blinkered = true;
                    if has {
                        peer.outbox.push(Parcel::new(&Down::Forget(subject)), Some(tick));
                    }
                    continue;
                }
                page.watchers.push(**client);
                let edits = edits.get_or_insert_with(|| {
                    page.revise(world, subject, all_sheets || touched.contains(&owner), poses)
                });
                let parcels = if has {
                    edits
                } else {
                    whole.get_or_insert_with(|| page.whole(subject, poses))
                };
                for parcel in parcels.iter().flatten().cloned() {
                    match peer.sync {
                        SyncState::Fresh => peer.outbox.push_baseline(parcel, tick),
                        _ => peer.outbox.push(parcel, Some(tick)),
                    }
                }
            }
            if !page.watchers.is_empty() {
                self.pages.insert(subject, page);
            }
        }
        for (subject, page) in old_pages {
            let parcel = Parcel::new(&Down::Forget(subject));
            for (client, peer) in &mut peers {
                if peer.sync == SyncState::Following && page.watchers.binary_search(client).is_ok()
                {
                    peer.outbox.push(parcel.clone(), Some(tick));
                }
            }
        }
    }
}

/// Each with the body whose visibility it shares.
fn subjects(world: &World) -> impl Iterator<Item = (Subject, Option<BodyId>)> {
    world.bodies().into_iter().flat_map(|bodies| {
        let loose = bodies.loose_parts().map(|root| {
            (Subject::Loose(root), bodies.part(root).ok().and_then(|info| info.part.body))
        });
        bodies.bodies().map(|body| (Subject::Body(body), Some(body))).chain(loose)
    })
}

impl Page {
    /// Brings it up to date, and returns what does the same for its watchers.
    fn revise(
        &mut self,
        world: &World,
        subject: Subject,
        sheet: bool,
        pose: bool,
    ) -> [Option<Parcel>; 2] {
        const EXISTS: &str = "the world has just listed it";
        let revise =
            |old: &mut Pieces, new: Pieces| Edit::between(old, &new).inspect(|_| *old = new);
        let sheet = (sheet || self.sheet.bytes().is_empty())
            .then(|| Sheet::encode(world, subject).expect(EXISTS));
        let pose = pose.then(|| Pose::encode(world, subject).expect(EXISTS));
        [
            sheet
                .and_then(|new| revise(&mut self.sheet, new))
                .map(|edit| Parcel::new(&Down::Sheet(subject, edit))),
            pose.and_then(|new| revise(&mut self.pose, new))
                .map(|edit| Parcel::new(&Down::Pose(subject, edit))),
        ]
    }

    fn whole(&self, subject: Subject, pose: bool) -> [Option<Parcel>; 2] {
        [
            Some(Parcel::new(&Down::Sheet(subject, Edit::Whole(self.sheet.bytes().to_vec())))),
            pose.then(|| {
                Parcel::new(&Down::Pose(subject, Edit::Whole(self.pose.bytes().to_vec())))
            }),
        ]
    }
}
