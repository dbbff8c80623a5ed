//! Weapons, and the power that follows from their fields.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use woundline_core::{Error, ErrorKind, Name, Result, check, math, text::quote};

const LEAST_POWER: f64 = 10.0;

/// A number as a host's weapon object holds it. All three forms give the same result.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum WeaponField<'a> {
    /// A whole number.
    Integer(i64),
    /// Any number.
    Float(f64),
    /// A number as text, with a decimal point.
    Text(&'a str),
}

macro_rules! field_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl<'a> From<$type> for WeaponField<'a> {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

field_from!(i32 => Integer, u32 => Integer, i64 => Integer, f32 => Float, f64 => Float, &'a str => Text);

impl WeaponField<'_> {
    /// Rounded to an `f32`, so that 0.1 is the same in either width and as text.
    fn value(self, what: &str) -> Result<f32> {
        let value = match self {
            Self::Integer(value) => value as f64,
            Self::Float(value) => value,
            Self::Text(text) => text.trim().parse().map_err(|_| {
                Error::new(
                    ErrorKind::Syntax,
                    format!("{what} must be a number with a decimal point, not {}", quote(text)),
                )
            })?,
        };
        Ok(math::snap(check::within(what, value, -1e6..=1e6)? as f32))
    }
}

/// The figures of a gun: one of a world's presets, or the game's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weapon {
    pub(crate) name: Name,
    pub(crate) structure_damage: f32,
    pub(crate) knockback: f32,
    pub(crate) shots_per_fire: f32,
    pub(crate) muzzle_reach: f32,
}

/// An entry of `[weapons]`. Its name is its key.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(crate) struct WeaponEntry {
    #[serde(deserialize_with = "any_form")]
    structure_damage: f32,
    #[serde(default, deserialize_with = "any_form")]
    knockback: f32,
    #[serde(default = "one", deserialize_with = "any_form")]
    shots_per_fire: f32,
    #[serde(default = "one", deserialize_with = "reach")]
    muzzle_reach: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cartridge: Option<Name>,
}

impl WeaponEntry {
    pub(crate) fn named(&self, name: Name) -> Weapon {
        let Self { structure_damage, knockback, shots_per_fire, muzzle_reach, .. } = *self;
        Weapon { name, structure_damage, knockback, shots_per_fire, muzzle_reach }
    }
}

/// The binary form is only hashed. Without a cartridge, it is release 1's.
impl Serialize for WeaponEntry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return Self::serialize(self, serializer);
        }
        self.named(self.cartridge.unwrap_or_default()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for WeaponEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }
}

/// As text it is an entry of `[weapons]`, so only the binary form includes the name.
impl Serialize for Weapon {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { name, structure_damage, knockback, shots_per_fire, muzzle_reach } = *self;
        if serializer.is_human_readable() {
            let cartridge = None;
            return WeaponEntry {
                structure_damage,
                knockback,
                shots_per_fire,
                muzzle_reach,
                cartridge,
            }
            .serialize(serializer);
        }
        (name, [structure_damage, knockback, shots_per_fire, muzzle_reach]).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Weapon {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return WeaponEntry::deserialize(deserializer)
                .map(|entry| entry.named(Name::default()));
        }
        let (name, [damage, knockback, shots, reach]): (Name, [f32; 4]) =
            Deserialize::deserialize(deserializer)?;
        let weapon =
            Self::new(damage, knockback, shots).and_then(|weapon| weapon.with_muzzle_reach(reach));
        weapon.map(|weapon| Self { name, ..weapon }).map_err(de::Error::custom)
    }
}

fn one() -> f32 {
    1.0
}

impl Weapon {
    /// A gun of the game's own, from fields that may each be an integer, a float or text.
    pub fn new<'a>(
        structure_damage: impl Into<WeaponField<'a>>,
        knockback: impl Into<WeaponField<'a>>,
        shots_per_fire: impl Into<WeaponField<'a>>,
    ) -> Result<Self> {
        Ok(Self {
            name: Name::default(),
            structure_damage: structure_damage.into().value("structure_damage")?,
            knockback: knockback.into().value("knockback")?,
            shots_per_fire: shots_per_fire.into().value("shots_per_fire")?,
            muzzle_reach: 1.0,
        })
    }

    /// Multiplies how far its muzzle blast lifts dust, by 0 to 8. A turret's is 1.5.
    pub fn with_muzzle_reach(self, factor: f32) -> Result<Self> {
        Ok(Self { muzzle_reach: check_reach(factor)?, ..self })
    }

    /// `structure_damage × (1 + knockback / 10) × shots_per_fire`, with knockback at least 0, at
    /// least one shot, and a result of at least 10.
    pub fn power(&self) -> f32 {
        let knockback = f64::from(math::max(self.knockback, 0.0));
        math::max(self.damage_to_tiles() * (10.0 + knockback) / 10.0, LEAST_POWER) as f32
    }

    /// Its name in the settings; empty for one of the game's own.
    pub fn name(&self) -> Name {
        self.name
    }

    /// What each of its shots does to a tile.
    pub fn structure_damage(&self) -> f32 {
        self.structure_damage
    }

    /// As it was given.
    pub fn knockback(&self) -> f32 {
        self.knockback
    }

    /// As it was given. Pellets add to the power of one ray.
    pub fn shots_per_fire(&self) -> f32 {
        self.shots_per_fire
    }

    /// The factor on how far its muzzle blast lifts dust.
    pub fn muzzle_reach(&self) -> f32 {
        self.muzzle_reach
    }

    pub(crate) fn damage_to_tiles(&self) -> f64 {
        f64::from(self.structure_damage) * f64::from(math::max(self.shots_per_fire, 1.0))
    }
}

fn check_reach(factor: f32) -> Result<f32> {
    check::within("`muzzle_reach`", factor, 0.0..=8.0)
}

fn reach<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    check_reach(any_form(deserializer)?).map_err(de::Error::custom)
}

fn any_form<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    struct AnyForm;

    impl de::Visitor<'_> for AnyForm {
        type Value = Result<f32>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a number")
        }

        fn visit_i64<E>(self, value: i64) -> Result<Self::Value, E> {
            Ok(WeaponField::Integer(value).value("the field"))
        }

        fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
            Ok(WeaponField::Float(value as f64).value("the field"))
        }

        fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
            Ok(WeaponField::Float(value).value("the field"))
        }

        fn visit_str<E>(self, value: &str) -> Result<Self::Value, E> {
            Ok(WeaponField::Text(value).value("the field"))
        }
    }

    deserializer.deserialize_any(AnyForm)?.map_err(de::Error::custom)
}
