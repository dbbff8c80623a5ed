//! Shards: one as a value, and the pool whose columns hold them all.

mod info;
mod outcome;
mod pool;
mod support;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use woundline_core::{
    checksum::Checksum,
    digest::Digest,
    math::{self, IVec2, Vec2, Vec3},
    random::Random,
    source::{ShardId, Source, SourceKind},
};

pub use info::{ShardCounts, ShardInfo, ShardInstance, ShardInstance3d, ShardState};
pub(crate) use info::{ShardView, opacity};
pub(crate) use outcome::{ContactCue, Normal, OFFSET_STEPS, Outcome, PackedOutcome};
pub(crate) use pool::{Chunks, Lanes, Pool, Transition};
pub(crate) use support::Support;

use crate::{
    settings::{FragmentSize, MAX_CONTACT_COUNT, Tuning},
    terrain::MaterialId,
};

/// Each use of random numbers has a stream of its own for each shard, so no draw shifts another.
#[derive(Clone, Copy)]
pub(crate) enum RandomStream {
    Burst,
    Launch,
    Appearance,
    Impact,
    Shatter,
    Hit,
    Armour,
    Spread,
    Ricochet,
}

impl RandomStream {
    /// `occasion` tells apart the times that one shard opens the same stream.
    #[inline]
    pub(crate) fn random(self, seed: u64, id: ShardId, occasion: u64) -> Random {
        Random::new(seed, id.to_bits(), occasion << 8 | self as u64)
    }
}

/// A shard's cold data: all that flight through open air does not read, packed into 40 bytes.
#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct ShardData {
    pub(crate) id: u64,
    pub(crate) tag: u64,
    pub(crate) instigator: u64,
    pub(crate) mask: u32,
    /// The reading of the [`CoolingClock`] clock at which its heat is gone.
    pub(crate) cold_at: u32,
    pub(crate) class: u8,
    pub(crate) material: u8,
    pub(crate) weapon: u8,
    /// From the least size of its class at 0 to the greatest at 255. It is also the step of a
    /// fragment's mass.
    pub(crate) size: u8,
    /// In 256ths of a turn, when it last took off or came to rest.
    pub(crate) rotation: u8,
    /// A fragment wounds by its energy, and keeps here the material that it last came through.
    pub(crate) damage_percent: u8,
    /// Ricochets in the low four bits, broken tiles in the high four.
    pub(crate) counts: u8,
    /// The side of its support in the low two bits, then the flags below.
    pub(crate) flags: u8,
}

/// The support's third bit is for the two sides that only 3D has.
const SIDE: u8 = 3 | 1 << 4;
const STUCK: u8 = 1 << 2;
pub(crate) const BREAKS_TILES: u8 = 1 << 3;
/// It is a piece of a physical explosive, and flies in real units.
pub(crate) const FRAGMENT: u8 = 1 << 5;
pub(crate) const BALL: u8 = 1 << 6;

impl ShardData {
    #[inline]
    pub(crate) fn id(&self) -> ShardId {
        ShardId::from_bits(self.id)
    }

    pub(crate) fn ricochets(&self) -> u8 {
        self.counts & MAX_CONTACT_COUNT
    }

    pub(crate) fn count_ricochet(&mut self) {
        self.counts += 1;
    }

    pub(crate) fn breaks(&self) -> u8 {
        self.counts >> 4
    }

    pub(crate) fn count_break(&mut self) {
        self.counts += 1 << 4;
    }

    pub(crate) fn breaks_tiles(&self) -> bool {
        self.flags & BREAKS_TILES != 0
    }

    pub(crate) fn is_stuck(&self) -> bool {
        self.flags & STUCK != 0
    }

    #[inline]
    pub(crate) fn is_fragment(&self) -> bool {
        self.flags & FRAGMENT != 0
    }

    /// `None` unless it is a fragment.
    #[inline]
    pub(crate) fn fragment<'a>(&self, tuning: &'a Tuning) -> Option<&'a FragmentSize> {
        self.is_fragment().then(|| tuning.fragment_size(self.size, self.flags & BALL != 0))
    }

    /// What a fragment last came through, which is air if nothing.
    pub(crate) fn came_through(&self) -> MaterialId {
        MaterialId(self.damage_percent)
    }

    pub(crate) fn set_came_through(&mut self, material: MaterialId) {
        self.damage_percent = material.0;
    }

    /// Whether, once at rest, it can cut a foot. Fragments are too small to cut a sole.
    pub(crate) fn is_underfoot(&self) -> bool {
        self.flags & (STUCK | FRAGMENT) == 0
    }

    pub(crate) fn set_support(&mut self, side: Support, stuck: bool) {
        let bits = side as u8 & 3 | (side as u8 & 4) << 2;
        self.set_support_bits(bits | if stuck { STUCK } else { 0 });
    }

    #[inline]
    pub(crate) fn side(&self) -> Support {
        Support::from_bits(self.flags & 3 | self.flags >> 2 & 4)
    }

    /// The side of its support and whether it is stuck. In 2D they are the lowest three bits.
    pub(crate) fn support_bits(&self) -> u8 {
        self.flags & (SIDE | STUCK)
    }

    pub(crate) fn set_support_bits(&mut self, support_bits: u8) {
        self.flags = self.flags & !(SIDE | STUCK) | support_bits & (SIDE | STUCK);
    }

    /// The tile that holds up a shard resting at `position`.
    pub(crate) fn support(&self, position: Vec2) -> IVec2 {
        math::floor2(position) + self.side().offset().truncate()
    }

    /// The expiry queue that it joins when it rests, as an index into [`Tuning::lifetimes`].
    pub(crate) fn queue(&self, classes: usize) -> usize {
        if self.is_stuck() {
            0
        } else {
            1 + usize::from(self.material) * classes + usize::from(self.class)
        }
    }

    #[inline]
    pub(crate) fn diameter(&self, tuning: &Tuning) -> f32 {
        let [least, most] = tuning.class(self.class).entry.size;
        least + (most - least) * f32::from(self.size) / 255.0
    }

    /// Its rotation in turns after `seconds` of flight. Spin is derived from the id, so no tick has
    /// to update it.
    pub(crate) fn turns_after(&self, seconds: f32) -> f32 {
        const MAX_TURNS_PER_SECOND: f32 = 4.0;
        let spin = f32::from(Digest::default().word(self.id).finish() as i8) / 128.0;
        let turns = f32::from(self.rotation) / 256.0 + spin * MAX_TURNS_PER_SECOND * seconds;
        turns - math::floor(turns) as f32
    }

    pub(crate) fn source(&self, kind: SourceKind, tuning: &Tuning) -> Source {
        let mut source = Source::direct(self.instigator, self.tag);
        source.kind = kind;
        source.shard = matches!(kind, SourceKind::Shard | SourceKind::Debris).then(|| self.id());
        source.burst = Some(self.id().burst());
        source.weapon = tuning.weapons[usize::from(self.weapon)];
        source
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Shard {
    /// In a 2D world, only a flying fragment has a z: how far it has drifted from the plane.
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    /// The low bits of the tick at which it last took off or came to rest.
    pub(crate) since: u32,
    pub(crate) data: ShardData,
}

impl Shard {
    #[inline]
    pub(crate) fn digest(&self) -> u64 {
        self.fold(Digest::default(), Digest::word).finish()
    }

    #[inline]
    pub(crate) fn checksum(&self) -> u64 {
        self.fold(Checksum::default(), Checksum::word).finish()
    }

    /// Adds all its state to a hash, a word at a time.
    #[inline(always)]
    fn fold<H>(&self, hash: H, add: impl Fn(H, u64) -> H) -> H {
        let pair =
            |vector: Vec3| u64::from(vector.x.to_bits()) << 32 | u64::from(vector.y.to_bits());
        let ShardData {
            id,
            tag,
            instigator,
            mask,
            cold_at,
            class,
            material,
            weapon,
            size,
            rotation,
            damage_percent,
            counts,
            flags,
        } = self.data;
        let bytes = [class, material, weapon, size, rotation, damage_percent, counts, flags];
        let words = [
            id,
            tag,
            instigator,
            u64::from(mask) << 32 | u64::from(cold_at),
            u64::from_le_bytes(bytes),
        ];
        let motion = [pair(self.position), pair(self.velocity), self.since.into()];
        let hash = motion.into_iter().fold(words.into_iter().fold(hash, &add), &add);
        match pair(Vec3::new(self.position.z, self.velocity.z, 0.0)) {
            0 => hash,
            depth => add(hash, depth),
        }
    }
}

/// The factor that slows a velocity to `shards.max_speed`, if it is faster.
#[inline]
pub(crate) fn slowing(speed_squared: f32, tuning: &Tuning) -> Option<f32> {
    let limit = tuning.shards.max_speed;
    // Slightly under the limit, so that rounding cannot leave it over.
    (speed_squared > limit * limit).then(|| limit / speed_squared.sqrt() * 0.999_999)
}

/// The total heat that a shard would have lost since the world began. All shards cool at the same
/// rate, so each stores only the reading at which it will be cold, and no tick has to update it.
#[derive(Clone, Copy, Default)]
pub(crate) struct CoolingClock(pub(crate) u64);

impl CoolingClock {
    /// Readings in one unit of heat.
    const FULL: f32 = 4096.0;
    /// The clock keeps this many more bits, so that a tick's share is not rounded away.
    const FRACTION_BITS: u32 = 20;

    pub(crate) fn advance(&mut self, heat: f32) {
        self.0 =
            self.0.wrapping_add((heat * Self::FULL * (1 << Self::FRACTION_BITS) as f32) as u64);
    }

    #[inline]
    pub(crate) fn cold_at(self, heat: f32) -> u32 {
        ((self.0 >> Self::FRACTION_BITS) as u32).wrapping_add((heat * Self::FULL + 0.5) as u32)
    }

    pub(crate) fn heat(self, data: &ShardData) -> f32 {
        let heat = data.cold_at.wrapping_sub(self.cold_at(0.0)) as f32 / Self::FULL;
        if heat <= 1.0 { heat } else { 0.0 }
    }

    #[inline]
    pub(crate) fn quench(self, data: &mut ShardData) {
        if self.heat(data) > 0.0 {
            data.cold_at = self.cold_at(0.0);
        }
    }
}
