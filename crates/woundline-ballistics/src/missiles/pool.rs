//! The projectiles in flight. What every tick reads is packed apart from what only a contact needs,
//! since a tick's cost is mostly that of the memory that it touches.

use serde::{Deserialize, Serialize};
use woundline_core::{Result, math::Vec2, memory, source::ShardId};

use super::{Past, Projectile};

/// The part of a projectile that free flight among tiles reads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    pub(crate) id: ShardId,
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) since: u32,
    pub(crate) round: u16,
    pub(crate) has_lag: bool,
    slot: u32,
}

/// Whole projectiles, by slot. The x and y of their positions and velocities are stale until [`get`](Self::get).
#[derive(Clone, Debug, Default)]
pub(crate) struct Records {
    slots: Vec<Projectile>,
    free: Vec<u32>,
}

impl Records {
    /// The caller copies a new position and velocity back to the flight.
    #[inline]
    pub(crate) fn get(&mut self, flight: &Flight) -> &mut Projectile {
        let record = &mut self.slots[flight.slot as usize];
        record.position = flight.position.extend(record.position.z);
        record.velocity = flight.velocity.extend(record.velocity.z);
        record
    }

    /// Reads a little of a record, so that the waits for memory of many overlap.
    #[inline]
    pub(crate) fn prefetch(&self, flight: &Flight) {
        let Projectile { id, attack, past, .. } = &self.slots[flight.slot as usize];
        std::hint::black_box((*id, attack.mask, past.contacts));
    }

    #[inline]
    pub(crate) fn release(&mut self, flight: &Flight) {
        self.free.push(flight.slot);
    }
}

/// Slots are no part of the state: it is stored and hashed as a list of projectiles.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Projectile>", into = "Vec<Projectile>")]
pub(crate) struct Pool {
    /// In the order of launch.
    pub(crate) flights: Vec<Flight>,
    pub(crate) records: Records,
}

impl Pool {
    pub(crate) fn new(capacity: u32) -> Result<Self> {
        let records =
            Records { slots: memory::reserved(capacity)?, free: memory::reserved(capacity)? };
        Ok(Self { flights: memory::reserved(capacity)?, records })
    }

    pub(crate) fn len(&self) -> usize {
        self.flights.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.flights.is_empty()
    }

    pub(crate) fn push(&mut self, projectile: Projectile) {
        let Records { slots, free } = &mut self.records;
        let Projectile { id, position, velocity, since, round, .. } = projectile;
        let slot = free.pop().unwrap_or(slots.len() as u32);
        let (position, velocity) = (position.truncate(), velocity.truncate());
        let has_lag = projectile.past.lag.is_some();
        self.flights.push(Flight { id, position, velocity, since, round, has_lag, slot });
        match slots.get_mut(slot as usize) {
            Some(record) => *record = projectile,
            None => slots.push(projectile),
        }
    }

    /// It keeps the room that has been reserved.
    pub(crate) fn replace(&mut self, projectiles: impl IntoIterator<Item = Projectile>) {
        self.flights.clear();
        self.records.slots.clear();
        self.records.free.clear();
        projectiles.into_iter().for_each(|projectile| self.push(projectile));
    }

    /// A copy of each, oldest first.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = Projectile> {
        self.flights.iter().map(|&Flight { position, velocity, slot, .. }| {
            let record = &self.records.slots[slot as usize];
            let (position, velocity) =
                (position.extend(record.position.z), velocity.extend(record.velocity.z));
            Projectile { position, velocity, ..record.clone() }
        })
    }

    /// Each one's place in the order of launch, and what it has met.
    pub(crate) fn pasts(&self) -> impl Iterator<Item = (u32, &Past)> {
        (0..).zip(self.flights.iter().map(|flight| &self.records.slots[flight.slot as usize].past))
    }
}

impl From<Vec<Projectile>> for Pool {
    fn from(projectiles: Vec<Projectile>) -> Self {
        let mut pool = Self::default();
        pool.replace(projectiles);
        pool
    }
}

impl From<Pool> for Vec<Projectile> {
    fn from(pool: Pool) -> Self {
        pool.iter().collect()
    }
}
