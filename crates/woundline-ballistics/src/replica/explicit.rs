//! Shards one by one, for a replica that cannot derive them.

use bytemuck::Zeroable;
use serde::{Deserialize, Serialize};
use woundline_core::{
    Result,
    codec::{corrupt, ensure},
    math::Vec2,
    source::ShardId,
};

use super::{Change, Duty};
use crate::{
    Ballistics,
    pool::Move,
    shard::{BREAKS_TILES, Record, Shard},
};

/// An id, by the one before it in a sorted batch. The first counts from 0.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum IdStep {
    /// The next index of the same burst.
    Next,
    /// This index of the same burst.
    Index(u32),
    /// So many bursts on, with this index.
    Whole(u32, u32),
    /// The same, with this path of shatterings.
    Piece(u32, u32, u16),
    /// This path, from the same burst and index.
    Sibling(u16),
}

impl IdStep {
    pub(super) fn trace(ids: impl IntoIterator<Item = ShardId>) -> impl Iterator<Item = Self> {
        ids.into_iter().scan((0, 0), |last, id| {
            let (burst, index, path) = id.split();
            let (before, next) = std::mem::replace(last, (burst, index + 1));
            Some(match (burst.wrapping_sub(before), path) {
                (0, 0) if index == next => Self::Next,
                (0, 0) => Self::Index(index),
                (bursts, 0) => Self::Whole(bursts, index),
                (0, path) if index + 1 == next => Self::Sibling(path),
                (bursts, path) => Self::Piece(bursts, index, path),
            })
        })
    }

    pub(super) fn follow(steps: impl Iterator<Item = Self>) -> impl Iterator<Item = ShardId> {
        steps.scan((0_u32, 0_u32), |last, step| {
            let (bursts, index, path) = match step {
                Self::Next => (0, last.1, 0),
                Self::Index(index) => (0, index, 0),
                Self::Whole(bursts, index) => (bursts, index, 0),
                Self::Piece(bursts, index, path) => (bursts, index, path),
                Self::Sibling(path) => (0, last.1.wrapping_sub(1), path),
            };
            *last = (last.0.wrapping_add(bursts), index.wrapping_add(1));
            Some(ShardId::join(last.0, index, path))
        })
    }
}

/// A new shard. Its size and rotation follow from its id by integer arithmetic.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Spawn {
    id: IdStep,
    start: Start,
    /// Two little-endian `i16`, where 32,767 is `shards.max_speed`.
    velocity: [[u8; 2]; 2],
    class: u8,
    material: u8,
    /// In 255ths.
    heat: u8,
}

/// Where a shard starts, and from what, as far as that differs from the shard before it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Start {
    Same,
    At([f32; 2]),
    From([f32; 2], Cause),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Cause {
    weapon: u8,
    instigator: u64,
    tag: u64,
    breaks_tiles: bool,
}

/// A shard that has come to rest.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rest {
    id: IdStep,
    position: [f32; 2],
    /// Its footing, under the high five bits of its rotation.
    stance: u8,
}

const FOOTING: u8 = 0b111;
const FULL_SPEED: f32 = i16::MAX as f32;

impl Ballistics {
    /// Notes what the moves of one input or step come to for each shard.
    pub(super) fn note_moves(&mut self) {
        let (mut gone, mut risen, mut rested, mut new) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (first, last, shard) in self.net_moves() {
            match (first, last) {
                (Move::IntoFlight, Move::IntoFlight) => new.push(shard),
                (Move::IntoFlight, _) | (Move::OutOfFlight, Move::IntoFlight) => {}
                (_, Move::IntoFlight) => risen.push(shard.record.id()),
                (_, Move::IntoRest) => rested.push(shard),
                _ => gone.push(shard.record.id()),
            }
        }
        // Removals go first, so that the replica's pool has room for the rest.
        if !gone.is_empty() {
            self.note(|| Change::Destroy(IdStep::trace(gone).collect()));
        }
        if !risen.is_empty() {
            self.note(|| Change::Fly(IdStep::trace(risen).collect()));
        }
        if !rested.is_empty() {
            let ids = IdStep::trace(rested.iter().map(|shard| shard.record.id()));
            let rests = ids.zip(&rested).map(|(id, Shard { position, record, .. })| Rest {
                id,
                position: (*position).into(),
                stance: record.rotation & !FOOTING | record.footing(),
            });
            self.note(|| Change::Rest(rests.collect()));
        }
        if !new.is_empty() {
            let spawns = self.describe_spawns(&new);
            self.note(|| Change::Spawn(spawns));
        }
    }

    /// For each shard that moved, in order of id: its first move, its last, and what it then was.
    fn net_moves(&mut self) -> Vec<(Move, Move, Shard)> {
        let Some(moves) = &mut self.pool.moves else { return Vec::new() };
        moves.sort_by_key(|(_, shard)| shard.record.id);
        let each = moves.chunk_by(|a, b| a.1.record.id == b.1.record.id);
        let net = each.map(|own| (own[0].0, own[own.len() - 1].0, own[own.len() - 1].1)).collect();
        moves.clear();
        net
    }

    fn describe_spawns(&self, shards: &[Shard]) -> Vec<Spawn> {
        let mut last = (Vec2::ZERO, Cause::default());
        let scale = FULL_SPEED / self.tuning.shards.max_speed;
        let describe = |(id, Shard { position, velocity, record, .. }): (IdStep, &Shard)| {
            let (weapon, instigator, tag) = (record.weapon, record.instigator, record.tag);
            let cause =
                Cause { weapon, instigator, tag, breaks_tiles: record.flags & BREAKS_TILES != 0 };
            let before = std::mem::replace(&mut last, (*position, cause));
            let start = match (before.0 == *position, before.1 == cause) {
                (true, true) => Start::Same,
                (false, true) => Start::At((*position).into()),
                _ => Start::From((*position).into(), cause),
            };
            let velocity =
                velocity.to_array().map(|each| (libm::roundf(each * scale) as i16).to_le_bytes());
            let heat = (self.cooling.heat(record) * 255.0 + 0.5) as u8;
            Spawn { id, start, velocity, class: record.class, material: record.material, heat }
        };
        IdStep::trace(shards.iter().map(|shard| shard.record.id()))
            .zip(shards)
            .map(describe)
            .collect()
    }

    pub(super) fn spawn_each(&mut self, spawns: &[Spawn]) -> Result<()> {
        let (mut position, mut cause) = (Vec2::ZERO, Cause::default());
        let scale = self.tuning.shards.max_speed / FULL_SPEED;
        for (id, spawn) in IdStep::follow(spawns.iter().map(|spawn| spawn.id)).zip(spawns) {
            match spawn.start {
                Start::Same => {}
                Start::At(point) => position = point.into(),
                Start::From(point, new) => (position, cause) = (point.into(), new),
            }
            let record = Record {
                id: id.to_bits(),
                tag: cause.tag,
                instigator: cause.instigator,
                weapon: cause.weapon,
                flags: if cause.breaks_tiles { BREAKS_TILES } else { 0 },
                class: spawn.class,
                material: spawn.material,
                cold_at: self.cooling.cold_at(f32::from(spawn.heat) / 255.0),
                ..Record::zeroed()
            };
            let velocity =
                Vec2::from(spawn.velocity.map(|each| f32::from(i16::from_le_bytes(each)) * scale));
            self.check_shard(&Shard { position, velocity, since: 0, record }, false)?;
            self.launch_anyway(record, position, velocity);
        }
        Ok(())
    }

    pub(super) fn rest_each(&mut self, rests: &[Rest]) -> Result<()> {
        for (mut shard, rest) in self.halt(rests.iter().map(|rest| rest.id))?.into_iter().zip(rests)
        {
            (shard.position, shard.record.rotation) =
                (rest.position.into(), rest.stance & !FOOTING);
            shard.record.set_footing(rest.stance);
            let room = self.pool.flying().len() + self.pool.resting().len()
                < self.pool.capacity() as usize;
            ensure(room, "there are more shards than fit")?;
            self.check_shard(&shard, true)?;
            self.pool.rest(&shard);
        }
        Ok(())
    }

    pub(super) fn fly_each(&mut self, ids: &[IdStep]) -> Result<()> {
        for mut shard in self.halt(ids.iter().copied())? {
            shard.record.set_footing(0);
            self.check_shard(&shard, false)?;
            self.pool.launch(&shard, &self.tuning);
        }
        Ok(())
    }

    /// Takes shards out, to be put back in another state.
    fn halt(&mut self, ids: impl Iterator<Item = IdStep>) -> Result<Vec<Shard>> {
        let (shards, since) = (self.withdraw(&Vec::from_iter(IdStep::follow(ids))), self.now());
        let still =
            shards.into_iter().map(|shard| Some(Shard { velocity: Vec2::ZERO, since, ..shard? }));
        still.collect::<Option<_>>().ok_or_else(|| corrupt("a shard that never was has changed"))
    }

    /// Takes these shards out for good, and returns those that an explicit replica knew of.
    pub(super) fn withdraw(&mut self, ids: &[ShardId]) -> Vec<Option<Shard>> {
        self.remove_shards(ids);
        self.remember_lost();
        match &mut self.duty {
            Duty::Following(lost) => ids.iter().map(|id| lost.remove(id)).collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn remember_lost(&mut self) {
        let moves = self.net_moves().into_iter();
        if let Duty::Following(lost) = &mut self.duty {
            let gone =
                moves.filter(|(_, last, _)| matches!(last, Move::OutOfFlight | Move::OutOfRest));
            lost.extend(gone.map(|(.., shard)| (shard.record.id(), shard)));
        }
    }
}
