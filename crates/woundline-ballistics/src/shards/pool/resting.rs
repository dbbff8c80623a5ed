//! Resting shards, which a tick never has to visit.
//!
//! Each is on two linked lists. Its chunk's list finds it when a tile changes or a foot comes down.
//! A chunk lists apart the shards that can cut a foot, so that a step passes over the rest.
//! Its queue holds all shards of one lifetime in the order in which they came to rest, so only the
//! head of a queue can be the next to expire or be evicted.

use std::iter;

use bytemuck::{Pod, Zeroable};

use super::{Chunks, Pool, Transition};
use crate::{
    settings::Tuning,
    shards::{CoolingClock, Shard},
};

const NONE: u32 = u32::MAX;

const QUEUE: usize = 0;
const CHUNK: usize = 1;

const PREVIOUS: usize = 0;
const NEXT: usize = 1;

/// A resting shard's neighbours on its two lists. A flying shard uses the space for the index of
/// its outcome.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Links([[u32; 2]; 2]);

impl Links {
    /// This is stale unless that outcome points back at this shard.
    pub(super) fn outcome(self) -> u32 {
        self.0[0][0]
    }

    pub(super) fn set_outcome(&mut self, place: u32) {
        self.0[0][0] = place;
    }
}

pub(super) struct Lists {
    pub(super) chunks: Chunks,
    classes: usize,
    /// For the queues and for the chunks: each list's last shard at `PREVIOUS` and first at `NEXT`,
    /// as if the list were a ring closed by this entry.
    ends: [Vec<[u32; 2]>; 2],
}

impl Lists {
    pub(super) fn new(tuning: &Tuning, chunks: Chunks) -> Self {
        let ends = [tuning.lifetimes.len(), 2 * chunks.count() as usize]
            .map(|count| vec![[NONE; 2]; count]);
        Self { chunks, classes: tuning.classes.len(), ends }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.chunks = other.chunks;
        iter::zip(&mut self.ends, &other.ends).for_each(|(ours, theirs)| ours.clone_from(theirs));
    }

    pub(super) fn reset(&mut self, chunks: Chunks) {
        self.chunks = chunks;
        self.ends[CHUNK].resize(2 * chunks.count() as usize, [NONE; 2]);
        self.ends.iter_mut().for_each(|ends| ends.fill([NONE; 2]));
    }
}

fn list_in(chunk: u32, is_underfoot: bool) -> usize {
    2 * chunk as usize + usize::from(is_underfoot)
}

fn some(index: u32) -> Option<u32> {
    (index != NONE).then_some(index)
}

impl Pool {
    /// Adds a shard that was just taken out of flight, so there is room.
    pub(crate) fn rest(&mut self, shard: &Shard) {
        self.track(Transition::IntoRest, shard);
        self.count_resting(shard, 1);
        self.resting += 1;
        self.stuck += u32::from(shard.data.is_stuck());
        let index = self.resting().start;
        self.put(index, shard);
        for (kind, list) in self.lists_of(index) {
            let last = self.lists.ends[kind][list][PREVIOUS];
            self.join(kind, list, last, index);
            self.join(kind, list, index, NONE);
        }
    }

    /// Removes a resting shard. The first one takes its place.
    pub(crate) fn take_resting(&mut self, index: u32) -> Shard {
        let (shard, first) = (self.get(index), self.resting().start);
        for (kind, list) in self.lists_of(index) {
            let [previous, next] = self.links[index as usize].0[kind];
            self.join(kind, list, previous, next);
        }
        if first != index {
            self.put(index, &self.get(first));
            for (kind, list) in self.lists_of(index) {
                let [previous, next] = self.links[first as usize].0[kind];
                self.join(kind, list, previous, index);
                self.join(kind, list, index, next);
            }
        }
        self.track(Transition::OutOfRest, &shard);
        self.count_resting(&shard, -1);
        self.resting -= 1;
        self.stuck -= u32::from(shard.data.is_stuck());
        shard
    }

    /// Cools a resting shard that a liquid has covered.
    pub(crate) fn quench_resting(&mut self, index: u32, cooling: CoolingClock) {
        self.count_resting(&self.get(index), -1);
        cooling.quench(&mut self.data[index as usize]);
        self.count_resting(&self.get(index), 1);
    }

    /// The shards that `chunk` supports, and that can cut a foot.
    pub(crate) fn underfoot_in(&self, chunk: u32) -> impl Iterator<Item = u32> {
        let first = some(self.lists.ends[CHUNK][list_in(chunk, true)][NEXT]);
        iter::successors(first, |index| some(self.links[*index as usize].0[CHUNK][NEXT]))
    }

    /// Calls `visit` with each shard that `chunk` supports. If it returns true, it has removed that
    /// shard with [`take_resting`](Self::take_resting), and no other.
    pub(crate) fn visit_chunk(
        &mut self,
        chunk: u32,
        mut visit: impl FnMut(&mut Self, u32) -> bool,
    ) {
        for is_underfoot in [false, true] {
            let mut next = self.lists.ends[CHUNK][list_in(chunk, is_underfoot)][NEXT];
            while let Some(index) = some(next) {
                next = self.links[index as usize].0[CHUNK][NEXT];
                let first = self.resting().start;
                if visit(self, index) && next == first {
                    next = index;
                }
            }
        }
    }

    /// Removes the shards whose life is over at the tick `now`.
    pub(crate) fn expire(&mut self, now: u32, lifetimes: &[u32]) {
        for (queue, life) in lifetimes.iter().enumerate() {
            while let Some(head) = some(self.lists.ends[QUEUE][queue][NEXT])
                && now.wrapping_sub(self.since[head as usize]) >= *life
            {
                self.take_resting(head);
            }
        }
    }

    /// The shard that has rested longest. A tie goes to the lowest id.
    pub(super) fn longest_rested(&self, now: u32) -> Option<u32> {
        let heads = self.lists.ends[QUEUE].iter().filter_map(|ends| some(ends[NEXT]));
        heads
            .max_by_key(|head| (now.wrapping_sub(self.since[*head as usize]), !self.data(*head).id))
    }

    fn lists_of(&self, index: u32) -> impl Iterator<Item = (usize, usize)> + use<> {
        let data = self.data(index);
        let chunk = self.lists.chunks.of(self.position(index), data);
        iter::zip(
            [QUEUE, CHUNK],
            [data.queue(self.lists.classes), list_in(chunk, data.is_underfoot())],
        )
    }

    fn join(&mut self, kind: usize, list: usize, previous: u32, next: u32) {
        for (from, direction, to) in [(previous, NEXT, next), (next, PREVIOUS, previous)] {
            match some(from) {
                Some(from) => self.links[from as usize].0[kind][direction] = to,
                None => self.lists.ends[kind][list][direction] = to,
            }
        }
    }
}
