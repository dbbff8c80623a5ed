//! The bodies and loose parts that a client has been sent.

use std::{collections::BTreeMap, sync::Arc};

use woundline::{BodyId, PartId, Result, Solid};
use woundline_core::codec::{Reader, corrupt};

use crate::{
    protocol::{Entity, delta::Delta},
    view::{BodyState, BodyView, PartView, Pose},
};

/// An entity's state and pose as the server last encoded them. Its next deltas apply to these
/// bytes.
#[derive(Default)]
struct Received {
    state: Vec<u8>,
    pose: Vec<u8>,
}

#[derive(Default)]
pub(super) struct RemoteBodies {
    received: BTreeMap<Entity, Received>,
    anatomies: BTreeMap<u64, Arc<[Solid]>>,
    pub(super) bodies: BTreeMap<BodyId, BodyView>,
    pub(super) loose: BTreeMap<PartId, Vec<PartView>>,
    /// Whether a body has come or gone since this was last cleared.
    pub(super) changed: bool,
}

impl RemoteBodies {
    pub(super) fn add_anatomy(&mut self, key: u64, solids: Vec<Solid>) {
        self.anatomies.insert(key, solids.into());
    }

    pub(super) fn apply_state(&mut self, entity: Entity, delta: Delta) -> Result<()> {
        let received = self.received.entry(entity).or_default();
        self.changed |= received.state.is_empty();
        delta.apply(&mut received.state)?;
        match (entity, Reader::decode(&received.state)?) {
            (Entity::Body(id), BodyState { vitals: Some(vitals), parts, anatomy, tracks }) => {
                let solids = anatomy
                    .map_or_else(|| Some(Arc::default()), |key| self.anatomies.get(&key).cloned());
                let solids = solids.ok_or_else(|| corrupt("a body's anatomy has not been sent"))?;
                let (position, facing, posture) = (None, None, None);
                let view = BodyView {
                    id,
                    vitals,
                    position,
                    position_3d: None,
                    parts,
                    facing,
                    posture,
                    tracks,
                    solids,
                };
                self.bodies.insert(id, view);
            }
            (Entity::Body(_), _) => return Err(corrupt("a body has no vitals")),
            (Entity::Loose(root), BodyState { parts, .. }) => _ = self.loose.insert(root, parts),
        }
        self.place(entity)
    }

    pub(super) fn apply_pose(&mut self, entity: Entity, delta: Delta) -> Result<()> {
        delta.apply(&mut self.received.entry(entity).or_default().pose)?;
        self.place(entity)
    }

    pub(super) fn forget(&mut self, entity: Entity) {
        self.changed |= self.received.remove(&entity).is_some();
        match entity {
            Entity::Body(body) => _ = self.bodies.remove(&body),
            Entity::Loose(root) => _ = self.loose.remove(&root),
        }
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &PartView> {
        self.bodies.values().map(|body| &body.parts).chain(self.loose.values()).flatten()
    }

    fn place(&mut self, entity: Entity) -> Result<()> {
        let Some(received) =
            self.received.get(&entity).filter(|received| !received.pose.is_empty())
        else {
            return Ok(());
        };
        let pose: Pose = Reader::decode(&received.pose)?;
        match entity {
            Entity::Body(body) => self.bodies.get_mut(&body).into_iter().for_each(|body| {
                body.place(pose.anchor);
                (body.facing, body.posture) = pose.stance.unzip();
                pose.place(&mut body.parts);
            }),
            Entity::Loose(root) => {
                self.loose.get_mut(&root).into_iter().for_each(|parts| pose.place(parts))
            }
        }
        Ok(())
    }
}
