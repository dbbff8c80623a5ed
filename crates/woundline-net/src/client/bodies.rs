//! The bodies and loose parts that a client has been sent, and where it shows them.

use std::{collections::BTreeMap, sync::Arc};

use woundline::{BodyId, EventKind, PartId, Result, Solid, World, internal};
use woundline_ballistics::TELEPORT_MPS;
use woundline_core::codec::{Reader, corrupt};

use super::timeline::{Pace, PoseKind, Timeline};
use crate::{
    pose::Pose,
    protocol::{
        Entity,
        bits::BitReader,
        delta::Delta,
        hits::HitCodec,
        samples::{Packet, Sample, Stamp},
    },
    state::{BodyState, Detail},
    view::{BodyView, PartView},
};

/// How long an entity goes on by itself when its next pose has not come.
const COASTING_S: f64 = 0.5;
/// The most samples that wait for the reliable channel to bring their exact poses.
const MAX_WAITING: usize = 1 << 14;

struct Received {
    entity: Entity,
    /// Its state and exact pose as the server last encoded them. Its next deltas apply to these bytes.
    state: Vec<u8>,
    pose: Vec<u8>,
    /// That pose and its figure, which give the parts of the samples that follow.
    exact: Option<(u64, Pose)>,
    timeline: Timeline,
    /// Whether its view already has the pose that it will keep.
    is_settled: bool,
}

#[derive(Default)]
pub(super) struct RemoteBodies {
    /// By number.
    received: BTreeMap<u32, Received>,
    anatomies: BTreeMap<u64, Arc<[Solid]>>,
    pub(super) bodies: BTreeMap<BodyId, BodyView>,
    pub(super) loose: BTreeMap<PartId, Vec<PartView>>,
    /// Whether a body has come or gone since this was last cleared.
    pub(super) changed: bool,
    /// Samples that have not been put on a timeline yet, each with its entity's number.
    waiting: Vec<(u32, Stamp, Sample)>,
    hit_codec: HitCodec,
    /// The ticks from one round of poses to the next.
    pub(super) period: f64,
    /// The tick that is being shown, with its fraction.
    pub(super) moment: f64,
}

impl RemoteBodies {
    pub(super) fn at(tick: u64) -> Self {
        Self { moment: tick as f64, ..Self::default() }
    }

    pub(super) fn add_anatomy(&mut self, key: u64, solids: Vec<Solid>) {
        self.anatomies.insert(key, solids.into());
    }

    pub(super) fn apply_state(
        &mut self,
        entity: Entity,
        detail: Detail,
        delta: Delta,
    ) -> Result<()> {
        let received = self.entry(entity)?;
        let is_new = received.state.is_empty();
        delta.apply(&mut received.state)?;
        received.is_settled = false;
        let BodyState { health, parts, anatomy, tracks } =
            BodyState::decode(&received.state, detail)?;
        self.changed |= is_new;
        match (entity, health) {
            (Entity::Body(id), Some((vitals, signs))) => {
                let solids = anatomy
                    .map_or_else(|| Some(Arc::default()), |key| self.anatomies.get(&key).cloned());
                let view = BodyView {
                    id,
                    vitals,
                    signs,
                    is_outward_only: detail == Detail::Outward,
                    position: None,
                    position_3d: None,
                    parts,
                    facing: None,
                    posture: None,
                    tracks,
                    solids: solids.ok_or_else(|| corrupt("a body's anatomy has not been sent"))?,
                };
                self.bodies.insert(id, view);
            }
            (Entity::Body(_), None) => return Err(corrupt("a body has no vitals")),
            (Entity::Loose(root), _) => _ = self.loose.insert(root, parts),
        }
        Ok(())
    }

    pub(super) fn apply_exact_pose(
        &mut self,
        world: &World,
        (entity, stamp, figure): (Entity, Stamp, u64),
        delta: Delta,
    ) -> Result<()> {
        // The samples of its old figure can be read only until that is replaced.
        if self.waiting.iter().any(|(number, ..)| *number == entity.number()) {
            self.place_samples(world);
        }
        let showing = (self.moment, self.pace(world));
        let received = self.entry(entity)?;
        delta.apply(&mut received.pose)?;
        let pose: Pose = Reader::decode(&received.pose)?;
        received.timeline.insert(stamp, pose.clone(), PoseKind::Exact, showing);
        (received.exact, received.is_settled) = (Some((figure, pose)), false);
        Ok(())
    }

    pub(super) fn add_samples(&mut self, packet: &Packet) {
        let each = packet.samples.iter().map(|(number, it)| (*number, packet.stamp, it.clone()));
        self.waiting.extend(each);
        self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING));
    }

    /// Reads rounded hits, whose parts are in the states that it has.
    pub(super) fn read_hits(&mut self, world: &World, bytes: &[u8]) -> Result<Vec<EventKind>> {
        let (mut input, mut hits) = (BitReader::new(bytes), Vec::new());
        while let Some(((number, place), rough)) = self.hit_codec.read(&mut input)? {
            let parts = self.received.get(&number).and_then(|received| match received.entity {
                Entity::Body(body) => self.bodies.get(&body).map(|body| &body.parts),
                Entity::Loose(root) => self.loose.get(&root),
            });
            let part = parts.and_then(|parts| parts.get(place));
            let part = part.ok_or_else(|| corrupt("a hit is on a part that has not been sent"))?;
            let hit = rough.hit(&part.info.part, internal::units_per_metre(world))?;
            hits.push(EventKind::hit(hit, Some(part.info.part)));
        }
        Ok(hits)
    }

    pub(super) fn forget(&mut self, entity: Entity) {
        self.changed |= self.received.remove(&entity.number()).is_some();
        match entity {
            Entity::Body(body) => _ = self.bodies.remove(&body),
            Entity::Loose(root) => _ = self.loose.remove(&root),
        }
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &PartView> {
        self.bodies.values().map(|body| &body.parts).chain(self.loose.values()).flatten()
    }

    /// Puts every view where it was at a moment.
    pub(super) fn show(&mut self, world: &World, moment: f64) {
        self.place_samples(world);
        let pace = self.pace(world);
        self.moment = moment;
        for received in self.received.values_mut().filter(|received| !received.is_settled) {
            received.is_settled = received.timeline.is_settled(moment, pace);
            let Some(pose) = received.timeline.at(moment, pace) else { continue };
            let parts = match received.entity {
                Entity::Body(body) => self.bodies.get_mut(&body).map(|body| {
                    body.place(pose.anchor);
                    (body.facing, body.posture) = pose.stance.unzip();
                    &mut body.parts
                }),
                Entity::Loose(root) => self.loose.get_mut(&root),
            };
            // States are a little ahead of poses, so a part may be newer than this one.
            let latest = |part: PartId| received.exact.as_ref()?.1.outline(part);
            for part in parts.into_iter().flatten() {
                let outline = pose.outline(part.info.part.id).or_else(|| latest(part.info.part.id));
                part.place(outline.map(|outline| outline.moved(pose.anchor.vec3())));
            }
        }
    }

    /// Moves each sample to its timeline, once the exact pose of its figure has come.
    fn place_samples(&mut self, world: &World) {
        let (showing, units) = ((self.moment, self.pace(world)), internal::units_per_metre(world));
        let oldest = self.moment - showing.1.coasting;
        self.waiting.retain(|(number, stamp, sample)| {
            let received = self.received.get_mut(number);
            let Some(Received { exact: Some((figure, exact)), timeline, is_settled, .. }) =
                received
            else {
                return stamp.tick as f64 > oldest;
            };
            let pose = (*figure == sample.kind.figure).then(|| exact.with_sample(sample, units));
            if let Some(pose) = pose.flatten() {
                timeline.insert(*stamp, pose, PoseKind::Sample(sample.kind), showing);
                *is_settled = false;
            }
            *figure < sample.kind.figure && stamp.tick as f64 > oldest
        });
    }

    fn pace(&self, world: &World) -> Pace {
        let rate = world.settings().tick_rate();
        let stride = TELEPORT_MPS * internal::units_per_metre(world) / rate as f32;
        Pace { period: self.period, coasting: COASTING_S * rate, stride }
    }

    fn entry(&mut self, entity: Entity) -> Result<&mut Received> {
        let received = self.received.entry(entity.number()).or_insert_with(|| Received {
            entity,
            state: Vec::new(),
            pose: Vec::new(),
            exact: None,
            timeline: Timeline::default(),
            is_settled: false,
        });
        let is_it = received.entity == entity;
        is_it.then_some(received).ok_or_else(|| corrupt("two bodies have one number"))
    }
}
