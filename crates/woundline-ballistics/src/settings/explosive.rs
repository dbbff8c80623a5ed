//! The schema of explosives, of either kind, and of the fragments that physical ones throw.

use serde::{Deserialize, Serialize};
use woundline_core::{Name, stable_order};

use super::Mix;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, try_from = "Keys")]
pub(crate) enum ExplosiveEntry {
    Arcade(ArcadeEntry),
    Physical(PhysicalEntry),
}

/// An explosive that is given by its range and its count of shards.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ArcadeEntry {
    pub(crate) range: f32,
    pub(crate) tile_damage: f32,
    pub(crate) pressure: f32,
    pub(crate) shards: [u32; 2],
    pub(crate) speed: f32,
    pub(crate) material: Name,
    pub(crate) mix: Mix,
}

/// One that is given by its charge and its casing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PhysicalEntry {
    pub(crate) charge_kg: f32,
    pub(crate) casing_kg: f32,
    pub(crate) fragments: Option<u32>,
    pub(crate) speed_mps: Option<f32>,
    pub(crate) balls: Option<bool>,
    pub(crate) fan: Option<[f32; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    range: Option<f32>,
    tile_damage: Option<f32>,
    pressure: Option<f32>,
    shards: Option<[u32; 2]>,
    speed: Option<f32>,
    material: Option<Name>,
    mix: Option<Mix>,
    charge_kg: Option<f32>,
    casing_kg: Option<f32>,
    fragments: Option<u32>,
    speed_mps: Option<f32>,
    balls: Option<bool>,
    fan: Option<[f32; 2]>,
}

impl TryFrom<Keys> for ExplosiveEntry {
    type Error = String;

    fn try_from(keys: Keys) -> Result<Self, String> {
        macro_rules! first_given {
            ($($key:ident),*) => { None$(.or(keys.$key.is_some().then_some(stringify!($key))))* };
        }
        macro_rules! required {
            ($key:ident) => {
                keys.$key.ok_or(concat!("missing field `", stringify!($key), "`"))?
            };
        }
        let arcade = first_given!(range, tile_damage, pressure, shards, speed, material, mix);
        match (arcade, first_given!(charge_kg, casing_kg, fragments, speed_mps, balls, fan)) {
            (Some(arcade), Some(physical)) => Err(format!(
                "`{arcade}` does not go with `{physical}`: an explosive is given by its range and shards, or by its charge and casing"
            )),
            (_, Some(_)) => Ok(Self::Physical(PhysicalEntry {
                charge_kg: required!(charge_kg),
                casing_kg: required!(casing_kg),
                fragments: keys.fragments,
                speed_mps: keys.speed_mps,
                balls: keys.balls,
                fan: keys.fan,
            })),
            _ => Ok(Self::Arcade(ArcadeEntry {
                range: required!(range),
                tile_damage: required!(tile_damage),
                pressure: required!(pressure),
                shards: required!(shards),
                speed: required!(speed),
                material: required!(material),
                mix: required!(mix),
            })),
        }
    }
}

/// Stored settings that lack it have no physical explosive, and so never read it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FragmentSettings {
    pub(crate) class: Option<Name>,
    pub(crate) material: Option<Name>,
    pub(crate) drag: f32,
    pub(crate) ricochet_keeps: f32,
}

stable_order! {
    ArcadeEntry { range, tile_damage, pressure, shards, speed, material, mix };
    PhysicalEntry { charge_kg, casing_kg, fragments, speed_mps, balls, fan };
    FragmentSettings { class, material, drag, ricochet_keeps };
}
