//! The server's record of each body and loose part. It is encoded once, for all who watch it.

use std::{sync::Arc, time::Duration};

use woundline::{BodyId, PartId, PartRef, Through, World, internal};
use woundline_core::math::Vec3;

use super::{jumps::JumpDetector, motion::Motion};
use crate::{
    id::ClientId,
    pose::Pose,
    protocol::{
        Entity, ToClient,
        delta::{Delta, KeyedBytes},
        frame::Encoded,
        samples::{Sample, SampleKind, Stamp},
    },
    state::{BodyState, Detail, Scratch},
};

/// An entity that has been still for this long is sent exactly, and then no more.
const REST: Duration = Duration::from_millis(200);
const EXISTS: &str = "the world has just listed it";

/// One encoding of a state or of an exact pose.
pub(super) struct Version {
    bytes: KeyedBytes,
    /// The parts that a state lists.
    pub(super) parts: Vec<PartRef>,
}

/// The version that one client holds.
pub(super) type Held = Option<Arc<Version>>;

/// The latest version, and the ways to it.
#[derive(Default)]
struct Versions {
    latest: Held,
    is_current: bool,
    /// The messages that have been made in one look, by the version that they start from. Most
    /// clients hold the same.
    messages: Vec<(Held, Encoded)>,
}

fn is_same(a: &Held, b: &Held) -> bool {
    a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr)
}

impl Versions {
    fn set(&mut self, new: Version) {
        self.is_current = true;
        if self.latest.as_ref().is_none_or(|old| old.bytes.bytes() != new.bytes.bytes()) {
            self.latest = Some(Arc::new(new));
            self.messages.clear();
        }
    }

    /// The message that brings a client from what it holds to the latest.
    fn update(&mut self, held: &mut Held, wrap: impl FnOnce(Delta) -> ToClient) -> Encoded {
        let latest = self.latest.as_ref().expect("it is set before it is sent");
        let old = held.replace(latest.clone());
        if let Some((_, message)) = self.messages.iter().find(|(from, _)| is_same(from, &old)) {
            return message.clone();
        }
        let delta = match &old {
            Some(old) => Delta::between(&old.bytes, &latest.bytes),
            None => Delta::Whole(latest.bytes.bytes().to_vec()),
        };
        // Changed digits hardly compress, and starting a compressor costs more than all else here.
        let encode = if delta.inserted() > 48 { Encoded::new } else { Encoded::packed };
        let message = encode(&wrap(delta));
        self.messages.push((old, message.clone()));
        message
    }
}

pub(super) struct Tracked {
    pub(super) entity: Entity,
    /// The body that decides which clients see it.
    pub(super) owner: Option<BodyId>,
    /// Those that get its full state, while the game hides bodies. Its tracks name none that is
    /// hidden from any of them.
    pub(super) carers: Vec<ClientId>,
    /// By [`Detail`].
    states: [Versions; 2],
    pose: Pose,
    exact: Versions,
    /// The serial at which its parts or their sizes last changed.
    figure: u64,
    /// The serial at which it came to rest.
    rested: u64,
    pub(super) motion: Motion,
    jumps: JumpDetector,
    sampled_tick: u64,
    still: Duration,
    /// Whether its pose, and whether more than its anchor, has changed since it was last sampled.
    has_moved: bool,
    has_bent: bool,
}

impl Tracked {
    fn new(world: &World, entity: Entity) -> Self {
        let owner = match entity {
            Entity::Body(body) => Some(body),
            Entity::Loose(root) => world.bodies().expect(EXISTS).part_ref(root).expect(EXISTS).body,
        };
        Self {
            entity,
            owner,
            carers: Vec::new(),
            states: Default::default(),
            pose: Pose::default(),
            exact: Versions::default(),
            figure: 0,
            rested: 0,
            motion: Motion::default(),
            jumps: JumpDetector::default(),
            sampled_tick: 0,
            still: Duration::ZERO,
            has_moved: false,
            has_bent: false,
        }
    }

    pub(super) fn place(&self) -> Vec3 {
        self.pose.anchor.vec3()
    }

    /// Has a state encoded again when it is next wanted.
    pub(super) fn expire(&mut self, detail: Detail) {
        self.states[detail as usize].is_current = false;
    }

    /// Whether a client's state of it is out of date.
    #[inline]
    pub(super) fn has_newer_state(
        &mut self,
        (world, scratch): (&World, &mut Scratch),
        (held, detail): (&Held, Detail),
        mut filter: impl FnMut(Through, &[ClientId]) -> Through,
    ) -> bool {
        if !self.states[detail as usize].is_current {
            self.encode((world, scratch), detail, &mut filter);
        }
        !is_same(held, &self.states[detail as usize].latest)
    }

    fn encode(
        &mut self,
        (world, scratch): (&World, &mut Scratch),
        detail: Detail,
        filter: &mut dyn FnMut(Through, &[ClientId]) -> Through,
    ) {
        let state = &mut self.states[detail as usize];
        let mut bytes = KeyedBytes::sized_for(state.latest.as_ref().map(|it| &it.bytes));
        let filter = |through: Through| filter(through, &self.carers);
        let parts = BodyState::encode(world, (self.entity, detail), filter, (scratch, &mut bytes));
        state.set(Version { bytes, parts: parts.expect(EXISTS) });
    }

    /// Call after [`has_newer_state`](Self::has_newer_state).
    pub(super) fn state_message(&mut self, held: &mut Held, detail: Detail) -> Encoded {
        self.states[detail as usize].update(held, |delta| match detail {
            Detail::Outward => ToClient::OutwardState(self.entity, delta),
            Detail::Full => ToClient::BodyState(self.entity, delta),
        })
    }

    /// Whether a client that had its exact pose at the serial `sent` needs it again.
    #[inline]
    pub(super) fn has_newer_exact_pose(&self, sent: u64) -> bool {
        sent < self.figure || (sent < self.rested && self.motion.serial == 0)
    }

    pub(super) fn exact_pose_message(&mut self, held: &mut Held, serial: u64) -> Encoded {
        if !self.exact.is_current {
            self.exact.set(Version { bytes: self.pose.encode(), parts: Vec::new() });
        }
        let (entity, figure) = (self.entity, self.figure);
        self.exact.update(held, |delta| ToClient::Pose { entity, serial, figure, delta })
    }

    /// Reads its pose into `scratch`, and takes it. Returns whether it has a new figure.
    fn measure(&mut self, world: &World, serial: u64, scratch: &mut Pose) -> bool {
        scratch.measure(world, self.entity).expect(EXISTS);
        let is_new = self.figure == 0;
        let is_bent = scratch.outlines != self.pose.outlines || scratch.stance != self.pose.stance;
        if !is_new && !is_bent && scratch.anchor == self.pose.anchor {
            return false;
        }
        let has_new_figure = is_new || (is_bent && !scratch.has_figure_of(&self.pose));
        // A body that has only lost a part is sent exactly, and need not be sampled.
        let is_kept =
            |(part, it): &(PartId, _)| self.pose.outline(*part).is_none_or(|old| old == *it);
        let is_still = has_new_figure
            && self.motion.serial == 0
            && (scratch.anchor, scratch.stance) == (self.pose.anchor, self.pose.stance)
            && scratch.outlines.iter().all(is_kept);
        self.has_moved |= !is_new && !is_still;
        self.has_bent |= is_bent;
        std::mem::swap(&mut self.pose, scratch);
        self.exact.is_current = false;
        if has_new_figure {
            self.figure = serial;
        }
        has_new_figure
    }

    /// Brings its sample up to date, `time` after the round before.
    fn take_sample(&mut self, Stamp { tick, serial }: Stamp, time: Duration, units_per_metre: f32) {
        let jumped = self.jumps.jumped.take();
        if std::mem::take(&mut self.has_moved) {
            let is_bent = std::mem::take(&mut self.has_bent);
            let joints = self.motion.newest().filter(|_| !is_bent).map(|it| it.joints.clone());
            let mut sample = self.pose.sample(self.figure, joints, units_per_metre);
            sample.kind.jump = jumped.map_or(0, |jumped| tick.saturating_sub(jumped) + 1);
            self.motion.push(serial, sample);
            (self.sampled_tick, self.still) = (tick, Duration::ZERO);
        } else if let Some(sample) = self.motion.newest() {
            self.still = self.still.saturating_add(time);
            if self.still >= REST {
                (self.motion, self.rested) = (Motion::default(), serial);
            } else if sample.kind.is_moving && tick != self.sampled_tick {
                let kind = SampleKind { is_moving: false, jump: 0, ..sample.kind };
                self.motion.push(serial, Sample { kind, ..sample.clone() });
            }
        }
    }
}

/// Every entity of the world.
#[derive(Default)]
pub(super) struct Entities {
    /// In order of number.
    pub(super) all: Vec<Tracked>,
    /// By the index of its id, each part that has had an outline, with the entity that it was last in.
    outer_parts: Vec<Option<(PartId, Entity)>>,
    /// Counts the looks at the world. It goes on when the world is replaced, so that no pose from
    /// before can be taken for a new one.
    pub(super) serial: u64,
    scratch: Pose,
    listed: Vec<Entity>,
}

impl Entities {
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.outer_parts.clear();
    }

    pub(super) fn index_of(&self, entity: Entity) -> Option<usize> {
        let index = self.all.binary_search_by_key(&entity.number(), |each| each.entity.number());
        index.ok().filter(|index| self.all[*index].entity == entity)
    }

    /// The entity that a part with an outline was last seen in.
    pub(super) fn holder_of(&self, part: PartId) -> Option<Entity> {
        let (known, entity) = (*self.outer_parts.get(part.index() as usize)?)?;
        (known == part).then_some(entity)
    }

    /// Starts a look at the world. Returns whether any entity has come or gone.
    pub(super) fn list(&mut self, world: &World) -> bool {
        self.serial += 1;
        self.all.iter_mut().for_each(|each| each.exact.messages.clear());
        self.listed.clear();
        if let Ok(bodies) = world.bodies() {
            self.listed.extend(bodies.bodies().map(Entity::Body));
            self.listed.extend(bodies.loose_parts().map(Entity::Loose));
        }
        self.listed.sort_by_key(|entity| entity.number());
        if self.all.iter().map(|each| &each.entity).eq(&self.listed) {
            return false;
        }
        let mut old = std::mem::take(&mut self.all).into_iter().peekable();
        self.all.extend(self.listed.iter().map(|entity| {
            while old.next_if(|each| each.entity.number() < entity.number()).is_some() {}
            let known = old.next_if(|each| each.entity == *entity);
            known.unwrap_or_else(|| Tracked::new(world, *entity))
        }));
        for index in 0..self.all.len() {
            if self.all[index].figure == 0 {
                self.measure(world, index);
            }
        }
        true
    }

    pub(super) fn measure(&mut self, world: &World, index: usize) {
        let tracked = &mut self.all[index];
        if tracked.measure(world, self.serial, &mut self.scratch) {
            [Detail::Outward, Detail::Full].into_iter().for_each(|each| tracked.expire(each));
            for (part, _) in &tracked.pose.outlines {
                let at = part.index() as usize;
                self.outer_parts.resize(self.outer_parts.len().max(at + 1), None);
                self.outer_parts[at] = Some((*part, tracked.entity));
            }
        }
    }

    /// Call it after each tick, and before any look.
    pub(super) fn notice_jumps(&mut self, world: &World) {
        let units_per_metre = internal::units_per_metre(world);
        for tracked in &mut self.all {
            // A body that has been despawned is forgotten in the next look.
            _ = tracked.entity.body().map(|body| tracked.jumps.look(world, body, units_per_metre));
        }
    }

    /// Samples every entity that moves, `time` after the round before.
    pub(super) fn take_samples(&mut self, world: &World, time: Duration) {
        let stamp = Stamp { tick: world.tick(), serial: self.serial };
        let units_per_metre = internal::units_per_metre(world);
        for index in 0..self.all.len() {
            self.measure(world, index);
            self.all[index].take_sample(stamp, time, units_per_metre);
        }
    }
}
