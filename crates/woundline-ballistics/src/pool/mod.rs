//! The columns of shards. Flying ones fill them from the front, without gaps, for the vector path.
//! Resting ones fill them from the back, so the two share one capacity.

mod resting;

use std::ops::Range;

use woundline_core::{
    Result,
    math::{Vec2, vec2},
    memory,
};

use crate::{
    flight::Lanes,
    outcome::Outcome,
    shard::{Record, Shard},
    terrain::ChunkGrid,
    tuning::Tuning,
};
use resting::{Links, Lists};

pub(crate) struct Pool {
    x: Vec<f32>,
    y: Vec<f32>,
    vx: Vec<f32>,
    vy: Vec<f32>,
    /// The `fall` and `damping` of each shard's class: a load is cheaper than a look-up by lane.
    fall: Vec<f32>,
    damping: Vec<f32>,
    since: Vec<u32>,
    records: Vec<Record>,
    links: Vec<Links>,
    /// Scratch with room for every shard, as each can have one outcome in a tick.
    outcomes: Vec<Outcome>,
    /// The outcomes that are still to be applied.
    pending: Range<u32>,
    lists: Lists,
    flying: u32,
    resting: u32,
    pub(crate) stuck: u32,
    /// Resting shards that gave way to new ones.
    pub(crate) evicted: u64,
    /// New shards that found every place taken by a flying one.
    pub(crate) refused: u64,
    /// Each shard that came or went, for explicit replication.
    pub(crate) moves: Option<Vec<(Move, Shard)>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Move {
    IntoFlight,
    OutOfFlight,
    IntoRest,
    OutOfRest,
}

impl Pool {
    pub(crate) fn new(tuning: &Tuning, chunks: ChunkGrid) -> Result<Self> {
        let capacity = tuning.shards.capacity;
        Ok(Self {
            x: memory::zeroed(capacity)?,
            y: memory::zeroed(capacity)?,
            vx: memory::zeroed(capacity)?,
            vy: memory::zeroed(capacity)?,
            fall: memory::zeroed(capacity)?,
            damping: memory::zeroed(capacity)?,
            since: memory::zeroed(capacity)?,
            records: memory::zeroed(capacity)?,
            links: memory::zeroed(capacity)?,
            outcomes: memory::zeroed(capacity)?,
            pending: 0..0,
            lists: Lists::new(tuning, chunks),
            flying: 0,
            resting: 0,
            stuck: 0,
            evicted: 0,
            refused: 0,
            moves: None,
        })
    }

    /// Removes every shard, for a map with these chunks.
    pub(crate) fn clear(&mut self, chunks: ChunkGrid) {
        (self.flying, self.resting, self.stuck) = (0, 0, 0);
        self.lists.reset(chunks);
    }

    /// Takes the shards of a pool of the same capacity.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        for span in
            [other.flying(), other.resting()].map(|span| span.start as usize..span.end as usize)
        {
            macro_rules! copy {
                ($($column:ident),*) => { $(self.$column[span.clone()].copy_from_slice(&other.$column[span.clone()]);)* };
            }
            copy!(x, y, vx, vy, fall, damping, since, records, links);
        }
        self.lists.copy_from(&other.lists);
        (self.flying, self.resting, self.stuck) = (other.flying, other.resting, other.stuck);
        (self.evicted, self.refused) = (other.evicted, other.refused);
    }

    /// Each shard, and whether it rests.
    pub(crate) fn all(&self) -> impl Iterator<Item = (Shard, bool)> {
        self.flying().chain(self.resting()).map(|index| (self.get(index), index >= self.flying))
    }

    fn note(&mut self, what: Move, shard: &Shard) {
        if let Some(moves) = &mut self.moves {
            moves.push((what, *shard));
        }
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

    pub(crate) fn record(&self, index: u32) -> &Record {
        &self.records[index as usize]
    }

    pub(crate) fn record_mut(&mut self, index: u32) -> &mut Record {
        &mut self.records[index as usize]
    }

    pub(crate) fn position(&self, index: u32) -> Vec2 {
        vec2(self.x[index as usize], self.y[index as usize])
    }

    pub(crate) fn get(&self, index: u32) -> Shard {
        let at = index as usize;
        let velocity = vec2(self.vx[at], self.vy[at]);
        Shard {
            position: self.position(index),
            velocity,
            since: self.since[at],
            record: self.records[at],
        }
    }

    fn put(&mut self, index: u32, shard: &Shard) {
        let at = index as usize;
        (self.x[at], self.y[at]) = shard.position.into();
        (self.vx[at], self.vy[at]) = shard.velocity.into();
        (self.since[at], self.records[at]) = (shard.since, shard.record);
    }

    /// Adds a flying shard, if need be in place of the one that has rested longest. Says whether
    /// there was room.
    pub(crate) fn launch(&mut self, shard: &Shard, tuning: &Tuning) -> bool {
        if self.flying + self.resting == self.capacity() {
            let Some(oldest) = self.longest_rested(shard.since) else {
                self.refused += 1;
                return false;
            };
            self.take_resting(oldest);
            self.evicted += 1;
        }
        let (index, class) = (self.flying, tuning.class(shard.record.class));
        self.put(index, shard);
        (self.fall[index as usize], self.damping[index as usize]) = (class.fall, class.damping);
        self.flying += 1;
        self.note(Move::IntoFlight, shard);
        true
    }

    /// Removes a flying shard. The last one takes its place.
    pub(crate) fn take_flying(&mut self, index: u32) -> Shard {
        let (shard, last) = (self.get(index), self.flying - 1);
        self.put(index, &self.get(last));
        let (to, from) = (index as usize, last as usize);
        (self.fall[to], self.damping[to]) = (self.fall[from], self.damping[from]);
        self.flying = last;
        self.note(Move::OutOfFlight, &shard);

        let place = self.links[from].outcome();
        if self.pending.contains(&place) && self.outcomes[place as usize].index == last {
            self.outcomes[place as usize].index = index;
            self.links[to].set_outcome(place);
        }
        shard
    }

    /// Removes the flying shards that `unwanted` picks.
    pub(crate) fn remove_flying(&mut self, mut unwanted: impl FnMut(Vec2, &Record) -> bool) {
        for index in self.flying().rev() {
            if unwanted(self.position(index), self.record(index)) {
                self.take_flying(index);
            }
        }
    }

    pub(crate) fn lanes(&mut self) -> Lanes<'_> {
        let end = self.flying as usize;
        Lanes {
            first: 0,
            x: &mut self.x[..end],
            y: &mut self.y[..end],
            vx: &mut self.vx[..end],
            vy: &mut self.vy[..end],
            fall: &self.fall[..end],
            damping: &self.damping[..end],
            since: &self.since[..end],
            records: &mut self.records[..end],
            outcomes: &mut self.outcomes[..end],
        }
    }

    /// Puts the first `count` outcomes in an order that does not depend on the columns: hits, then
    /// the rest, each by id. Hits go first because a replica removes those shards before it flies,
    /// and must find the same room for the pieces of a shattering.
    pub(crate) fn queue_outcomes(&mut self, count: u32) {
        let outcomes = &mut self.outcomes[..count as usize];
        outcomes.sort_unstable_by_key(|outcome| {
            (!outcome.is_hit(), self.records[outcome.index as usize].id)
        });
        for (place, outcome) in (0..).zip(outcomes) {
            self.links[outcome.index as usize].set_outcome(place);
        }
        self.pending = 0..count;
    }

    /// The next outcome, with the index that its shard has by now.
    pub(crate) fn next_outcome(&mut self) -> Option<Outcome> {
        self.pending.next().map(|place| self.outcomes[place as usize])
    }

    /// A sum, so that the order of the columns plays no part.
    pub(crate) fn digest(&self) -> [u64; 4] {
        let sum = |indices: Range<u32>| {
            indices.fold(0, |sum: u64, index| sum.wrapping_add(self.get(index).digest()))
        };
        [sum(self.flying()), sum(self.resting()), self.evicted, self.refused]
    }
}
