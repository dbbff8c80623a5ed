//! The columns of shards. Flying ones fill them from the front, without gaps, for the vector path.
//! Resting ones fill them from the back, so the two share one capacity.

mod chunks;
mod digest;
mod resting;

use std::ops::Range;

use woundline_core::{
    Result,
    math::{Vec3, vec3},
    memory::{self, Aligned},
    source::ShardId,
};

use super::{PackedOutcome, Shard, ShardData};
use crate::{level::Aabb, settings::Tuning};
pub(crate) use chunks::Chunks;
use resting::{Links, Lists};

pub(crate) struct Pool {
    x: Aligned<f32>,
    y: Aligned<f32>,
    vx: Aligned<f32>,
    vy: Aligned<f32>,
    /// These two are empty until a shard can have a third coordinate.
    z: Vec<f32>,
    vz: Vec<f32>,
    /// A cache, in a 3D world: a box around each flying shard with nothing of the level in it. The
    /// columns are its low x, y and z, and then the high.
    open: [Vec<f32>; 6],
    /// Copies of the `fall` and `damping` of each shard's class, since a vector load is cheaper
    /// than a look-up for each lane. A fragment's `damping` is negative, and is its drag.
    fall: Aligned<f32>,
    damping: Aligned<f32>,
    since: Aligned<u32>,
    data: Vec<ShardData>,
    links: Vec<Links>,
    /// Scratch with room for every shard, as each can have one outcome in a tick.
    outcomes: Vec<PackedOutcome>,
    /// The outcomes that are still to be applied.
    pending: Range<u32>,
    lists: Lists,
    flying: u32,
    resting: u32,
    pub(crate) stuck: u32,
    /// How many resting shards have been removed to make room for new ones.
    pub(crate) evicted: u64,
    /// How many new shards have been refused because the pool was full of flying ones.
    pub(crate) refused: u64,
    /// A cache, if it has been asked for: the sum of the resting shards' digests.
    resting_digest: Option<u64>,
    /// Each shard that came or went, if they are tracked for explicit replication.
    transitions: Option<Vec<(Transition, Shard)>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Transition {
    IntoFlight,
    OutOfFlight,
    IntoRest,
    OutOfRest,
}

/// A run of flying shards. All slices have one length, but for the columns that the pool lacks.
pub(crate) struct Lanes<'a> {
    /// The index in the pool of the first.
    pub(crate) first: u32,
    pub(crate) x: &'a mut [f32],
    pub(crate) y: &'a mut [f32],
    pub(crate) vx: &'a mut [f32],
    pub(crate) vy: &'a mut [f32],
    pub(crate) z: &'a mut [f32],
    pub(crate) vz: &'a mut [f32],
    pub(crate) open: [&'a mut [f32]; 6],
    pub(crate) fall: &'a [f32],
    pub(crate) damping: &'a [f32],
    pub(crate) since: &'a [u32],
    pub(crate) data: &'a mut [ShardData],
    /// Filled from the front.
    pub(crate) outcomes: &'a mut [PackedOutcome],
}

impl Lanes<'_> {
    #[inline]
    pub(crate) fn open_box(&self, lane: usize) -> Aabb {
        let [a, b, c, d, e, f] = &self.open;
        Aabb { low: vec3(a[lane], b[lane], c[lane]), high: vec3(d[lane], e[lane], f[lane]) }
    }

    #[inline]
    pub(crate) fn set_open_box(&mut self, lane: usize, Aabb { low, high }: Aabb) {
        let [a, b, c, d, e, f] = &mut self.open;
        ([a[lane], b[lane], c[lane]], [d[lane], e[lane], f[lane]]) = (low.into(), high.into());
    }
}

impl Pool {
    pub(crate) fn new(tuning: &Tuning, chunks: Chunks) -> Result<Self> {
        let capacity = tuning.shards.capacity;
        Ok(Self {
            x: Aligned::zeroed(capacity)?,
            y: Aligned::zeroed(capacity)?,
            vx: Aligned::zeroed(capacity)?,
            vy: Aligned::zeroed(capacity)?,
            z: Vec::new(),
            vz: Vec::new(),
            open: Default::default(),
            fall: Aligned::zeroed(capacity)?,
            damping: Aligned::zeroed(capacity)?,
            since: Aligned::zeroed(capacity)?,
            data: memory::zeroed(capacity)?,
            links: memory::zeroed(capacity)?,
            outcomes: memory::zeroed(capacity)?,
            pending: 0..0,
            lists: Lists::new(tuning, chunks),
            flying: 0,
            resting: 0,
            stuck: 0,
            evicted: 0,
            refused: 0,
            resting_digest: None,
            transitions: None,
        })
    }

    /// Makes room for a third coordinate, and in a 3D world also for the open boxes.
    pub(crate) fn reserve_depth(&mut self, is_3d: bool) -> Result<()> {
        let (capacity, boxes) = (self.capacity(), if is_3d { &mut self.open[..] } else { &mut [] });
        for column in
            [&mut self.z, &mut self.vz].into_iter().chain(boxes).filter(|column| column.is_empty())
        {
            *column = memory::zeroed(capacity)?;
        }
        Ok(())
    }

    pub(crate) fn has_depth(&self) -> bool {
        !self.vz.is_empty()
    }

    pub(crate) fn chunks(&self) -> Chunks {
        self.lists.chunks
    }

    /// Call when something has been added to the level.
    pub(crate) fn forget_open_boxes(&mut self) {
        self.open[0].iter_mut().take(self.flying as usize).for_each(|low| *low = Aabb::EMPTY.low.x);
    }

    /// Removes every shard, for a map with these chunks.
    pub(crate) fn clear(&mut self, chunks: Chunks) {
        (self.flying, self.resting, self.stuck) = (0, 0, 0);
        self.resting_digest = self.resting_digest.map(|_| 0);
        self.lists.reset(chunks);
        self.forget_transitions();
    }

    /// Copies the shards of a pool of the same capacity.
    pub(crate) fn copy_from(&mut self, other: &Self) -> Result<()> {
        if other.has_depth() {
            self.reserve_depth(matches!(other.chunks(), Chunks::Space))?;
        }
        for span in
            [other.flying(), other.resting()].map(|span| span.start as usize..span.end as usize)
        {
            macro_rules! copy {
                ($($column:ident),*) => { $(self.$column[span.clone()].copy_from_slice(&other.$column[span.clone()]);)* };
            }
            copy!(x, y, vx, vy, fall, damping, since, data, links);
            if other.has_depth() {
                copy!(z, vz);
            } else if self.has_depth() {
                [&mut self.z, &mut self.vz]
                    .into_iter()
                    .for_each(|column| column[span.clone()].fill(0.0));
            }
        }
        self.lists.copy_from(&other.lists);
        (self.flying, self.resting, self.stuck) = (other.flying, other.resting, other.stuck);
        (self.evicted, self.refused) = (other.evicted, other.refused);
        self.resting_digest = self.resting_digest.map(|_| other.digest_of_resting());
        self.forget_open_boxes();
        Ok(())
    }

    /// Each shard, and whether it rests.
    pub(crate) fn all(&self) -> impl Iterator<Item = (Shard, bool)> {
        self.flying().chain(self.resting()).map(|index| (self.get(index), index >= self.flying))
    }

    /// The index of each shard, in order of id.
    pub(crate) fn order_of_id(&self) -> Vec<u32> {
        let mut order = Vec::from_iter(self.resting().rev().chain(self.flying()));
        order.sort_by_cached_key(|index| self.data(*index).id);
        order
    }

    /// As [`all`](Self::all), for these indices.
    pub(crate) fn shards_at(
        &self,
        indices: &[u32],
    ) -> impl ExactSizeIterator<Item = (Shard, bool)> + Clone {
        indices.iter().map(|index| (self.get(*index), *index >= self.flying))
    }

    pub(crate) fn track_transitions(&mut self, enabled: bool) {
        self.transitions = enabled.then(Vec::new);
    }

    pub(crate) fn forget_transitions(&mut self) {
        self.transitions.iter_mut().for_each(Vec::clear);
    }

    /// For each shard that came or went, in order of id: its first transition, its last, and the
    /// shard as it was at the last.
    pub(crate) fn take_transitions(&mut self) -> Vec<(Transition, Transition, Shard)> {
        let Some(all) = &mut self.transitions else { return Vec::new() };
        all.sort_by_key(|(_, shard)| shard.data.id);
        let each = all.chunk_by(|a, b| a.1.data.id == b.1.data.id);
        let net = each.map(|own| (own[0].0, own[own.len() - 1].0, own[own.len() - 1].1)).collect();
        all.clear();
        net
    }

    fn track(&mut self, transition: Transition, shard: &Shard) {
        if let Some(transitions) = &mut self.transitions {
            transitions.push((transition, *shard));
        }
    }

    pub(crate) fn len(&self) -> u32 {
        self.flying + self.resting
    }

    pub(crate) fn capacity(&self) -> u32 {
        self.x.len() as u32
    }

    pub(crate) fn flying(&self) -> Range<u32> {
        0..self.flying
    }

    pub(crate) fn resting(&self) -> Range<u32> {
        self.capacity() - self.resting..self.capacity()
    }

    pub(crate) fn data(&self, index: u32) -> &ShardData {
        &self.data[index as usize]
    }

    #[inline]
    pub(crate) fn position(&self, index: u32) -> Vec3 {
        let at = index as usize;
        vec3(self.x[at], self.y[at], self.z.get(at).copied().unwrap_or(0.0))
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: u32) -> Shard {
        let at = index as usize;
        let velocity = vec3(self.vx[at], self.vy[at], self.vz.get(at).copied().unwrap_or(0.0));
        Shard {
            position: self.position(index),
            velocity,
            since: self.since[at],
            data: self.data[at],
        }
    }

    #[inline(always)]
    fn put(&mut self, index: u32, shard: &Shard) {
        let at = index as usize;
        (self.x[at], self.y[at]) = shard.position.truncate().into();
        (self.vx[at], self.vy[at]) = shard.velocity.truncate().into();
        (self.since[at], self.data[at]) = (shard.since, shard.data);
        if self.has_depth() {
            (self.z[at], self.vz[at]) = (shard.position.z, shard.velocity.z);
        }
    }

    /// Adds a flying shard, and returns whether there was room. A full pool evicts the shard that
    /// has rested longest.
    pub(crate) fn launch(&mut self, shard: &Shard, tuning: &Tuning) -> bool {
        if self.len() == self.capacity() {
            let Some(oldest) = self.longest_rested(shard.since) else {
                self.refused += 1;
                return false;
            };
            self.take_resting(oldest);
            self.evicted += 1;
        }
        let (index, class) = (self.flying, tuning.class(shard.data.class));
        self.put(index, shard);
        (self.fall[index as usize], self.damping[index as usize]) =
            match shard.data.fragment(tuning) {
                Some(size) => (tuning.fragment_fall, -size.drag),
                None => (class.fall, class.damping),
            };
        self.open[0].get_mut(index as usize).into_iter().for_each(|low| *low = Aabb::EMPTY.low.x);
        self.flying += 1;
        self.track(Transition::IntoFlight, shard);
        true
    }

    /// Removes a flying shard. The last one takes its place.
    pub(crate) fn take_flying(&mut self, index: u32) -> Shard {
        let (shard, last) = (self.get(index), self.flying - 1);
        self.put(index, &self.get(last));
        let (to, from) = (index as usize, last as usize);
        (self.fall[to], self.damping[to]) = (self.fall[from], self.damping[from]);
        if matches!(self.chunks(), Chunks::Space) {
            self.open.iter_mut().for_each(|column| column[to] = column[from]);
        }
        self.flying = last;
        self.track(Transition::OutOfFlight, &shard);

        let place = self.links[from].outcome();
        if self.pending.contains(&place) && self.outcomes[place as usize].index == last {
            self.outcomes[place as usize].index = index;
            self.links[to].set_outcome(place);
        }
        shard
    }

    /// Removes the flying shards that `unwanted` picks.
    pub(crate) fn remove_flying(&mut self, mut unwanted: impl FnMut(Vec3, &ShardData) -> bool) {
        for index in self.flying().rev() {
            if unwanted(self.position(index), self.data(index)) {
                self.take_flying(index);
            }
        }
    }

    /// Removes those of `ids` that exist. It sorts them in the spare room of `scratch`, whose
    /// contents stay. There is no index by id, since this is seldom called, and mostly by replicas.
    pub(crate) fn remove_by_id(&mut self, ids: &[ShardId], scratch: &mut Vec<ShardId>) {
        let (kept, flying) = (scratch.len(), self.flying);
        scratch.extend_from_slice(ids);
        scratch[kept..].sort_unstable();
        let listed = |data: &ShardData| scratch[kept..].binary_search(&data.id()).is_ok();
        if !ids.is_empty() {
            self.remove_flying(|_, data| listed(data));
        }
        if ((flying - self.flying) as usize) < ids.len() {
            for index in self.resting() {
                if listed(self.data(index)) {
                    self.take_resting(index);
                }
            }
        }
        scratch.truncate(kept);
    }

    pub(crate) fn lanes(&mut self) -> Lanes<'_> {
        fn front(column: &mut [f32], count: usize) -> &mut [f32] {
            column.get_mut(..count).unwrap_or_default()
        }
        let end = self.flying as usize;
        Lanes {
            first: 0,
            x: &mut self.x[..end],
            y: &mut self.y[..end],
            vx: &mut self.vx[..end],
            vy: &mut self.vy[..end],
            z: front(&mut self.z, end),
            vz: front(&mut self.vz, end),
            open: self.open.each_mut().map(|column| front(column, end)),
            fall: &self.fall[..end],
            damping: &self.damping[..end],
            since: &self.since[..end],
            data: &mut self.data[..end],
            outcomes: &mut self.outcomes[..end],
        }
    }

    /// Puts the first `count` outcomes in an order that does not depend on the columns: hits, then
    /// the rest, each by id. Hits go first because a replica removes those shards before it flies,
    /// and must find the same room for the pieces of a shattering.
    pub(crate) fn queue_outcomes(&mut self, count: u32) {
        let outcomes = &mut self.outcomes[..count as usize];
        outcomes.sort_unstable_by_key(|outcome| {
            u128::from(!outcome.is_hit()) << 64 | u128::from(self.data[outcome.index as usize].id)
        });
        for (place, outcome) in (0..).zip(outcomes) {
            self.links[outcome.index as usize].set_outcome(place);
        }
        self.pending = 0..count;
    }

    /// The next outcome, with the index that its shard has by now.
    pub(crate) fn next_outcome(&mut self) -> Option<PackedOutcome> {
        self.pending.next().map(|place| self.outcomes[place as usize])
    }
}
