//! Requests for loose shards, and the attacker that every request names.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Name,
    point::Point,
    source::{Source, SourceKind},
};

/// Who is behind an explosion or a burst of shards, and what it can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub(crate) instigator: u64,
    pub(crate) tag: u64,
    pub(crate) mask: u32,
}

impl Default for Attack {
    fn default() -> Self {
        Self::by(0)
    }
}

impl Attack {
    /// An attack that can hit every shape. `instigator` is the game's own number for whoever is
    /// to blame, and comes back in every hit and wound.
    pub fn by(instigator: u64) -> Self {
        Self { instigator, tag: 0, mask: u32::MAX }
    }

    pub(crate) fn source(self, kind: SourceKind, weapon: Name, burst: u32) -> Source {
        let mut source = Source::direct(self.instigator, self.tag);
        (source.kind, source.weapon, source.burst) = (kind, weapon, Some(burst));
        source
    }

    /// The game's own number for this one attack.
    #[must_use]
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// It passes through shapes whose mask shares no bit with this one.
    #[must_use]
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }
}

/// The shards that one call added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Burst {
    /// Its number, which is part of each shard's id.
    pub number: u32,
    /// How many shards took off.
    pub shards: u32,
    /// How many more did not, because the pool was full of flying shards.
    pub refused: u32,
}

/// One shard that the game throws itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ShardDef {
    pub(crate) class: Name,
    pub(crate) material: Name,
    pub(crate) position: Point,
    pub(crate) velocity: Point,
    pub(crate) heat: Option<f32>,
    pub(crate) damage_share: f32,
}

impl ShardDef {
    /// A metal shard of a weight class such as `medium`. A velocity past `shards.max_speed` is
    /// slowed to that; for anything faster, fire a [projectile](crate::ProjectileDef).
    pub fn new(class: &str, position: [f32; 2], velocity: [f32; 2]) -> Self {
        Self::of(class, position.into(), velocity.into())
    }

    /// As [`new`](Self::new), in a 3D world.
    pub fn new_3d(class: &str, position: [f32; 3], velocity: [f32; 3]) -> Self {
        Self::of(class, position.into(), velocity.into())
    }

    #[doc(hidden)]
    pub fn of(class: &str, position: Point, velocity: Point) -> Self {
        let (class, material) = (Name::lookup(class), Name::lookup("metal"));
        Self { class, material, position, velocity, heat: None, damage_share: 1.0 }
    }

    /// Another material, such as `stone`.
    #[must_use]
    pub fn material(self, material: &str) -> Self {
        Self { material: Name::lookup(material), ..self }
    }

    /// A heat from 0 to 1, in place of its class's.
    #[must_use]
    pub fn heat(self, heat: f32) -> Self {
        Self { heat: Some(heat), ..self }
    }

    /// A share of its class's damage, from 0 to 2.5, in steps of a hundredth.
    #[must_use]
    pub fn damage_share(self, damage_share: f32) -> Self {
        Self { damage_share, ..self }
    }
}

/// Loose shards thrown from a point, without an explosion.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scatter {
    pub(crate) origin: Point,
    pub(crate) count: u32,
    pub(crate) speed: f32,
    pub(crate) material: Option<Name>,
    pub(crate) attack: Attack,
}

impl Scatter {
    /// `count` shards of every material. Each class multiplies `speed` by its own factor.
    pub fn new(origin: [f32; 2], count: u32, speed: f32) -> Self {
        Self::of(origin.into(), count, speed)
    }

    /// As [`new`](Self::new), in a 3D world.
    pub fn new_3d(origin: [f32; 3], count: u32, speed: f32) -> Self {
        Self::of(origin.into(), count, speed)
    }

    #[doc(hidden)]
    pub fn of(origin: Point, count: u32, speed: f32) -> Self {
        Self { origin, count, speed, material: None, attack: Attack::default() }
    }

    /// Makes them all of one material.
    #[must_use]
    pub fn material(self, material: &str) -> Self {
        Self { material: Some(Name::lookup(material)), ..self }
    }

    /// Says who is behind it, and what it can hit.
    #[must_use]
    pub fn attack(self, attack: Attack) -> Self {
        Self { attack, ..self }
    }
}
