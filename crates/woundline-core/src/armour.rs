//! The kinds of armour, which both bodies and the game's own hit shapes wear.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Error, ErrorKind, Name, Result, check,
    check::Table,
    config::{Document, Text},
    format::defaults_for,
    math::Vec3,
    stable_order,
};

const DEFAULTS: &str = include_str!("../data/armour.toml");
const MAX_KINDS: usize = 256;

/// A side of a body, which is the same however the body faces or lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Side {
    /// Where its face is: towards -z.
    #[default]
    Front,
    /// Towards +z.
    Back,
    /// Its own left: towards -x.
    Left,
    /// Its own right: towards +x.
    Right,
    /// Towards +y.
    Above,
    /// Towards -y.
    Below,
}

impl Side {
    /// Every one, in order.
    pub const ALL: &'static [Self] =
        &[Self::Front, Self::Back, Self::Left, Self::Right, Self::Above, Self::Below];

    /// Its word in files and commands.
    pub fn name(self) -> &'static str {
        ["front", "back", "left", "right", "above", "below"][self as usize]
    }

    /// The way that a blow from this side travels.
    #[doc(hidden)]
    pub fn inward(self) -> [f32; 3] {
        [Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X, Vec3::NEG_Y, Vec3::Y][self as usize].into()
    }
}

impl std::str::FromStr for Side {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|side| side.name().eq_ignore_ascii_case(word));
        let words = Self::ALL.iter().map(|side| side.name());
        found.copied().ok_or_else(|| Error::unknown("side", word, words))
    }
}

/// A piece of armour on a part or a hit shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Armour {
    /// Its kind in the settings.
    pub kind: Name,
    /// The damage that it can still absorb.
    pub durability: f32,
}

impl Armour {
    #[doc(hidden)]
    pub fn new(kind: Name, durability: f32) -> Self {
        Self { kind, durability }
    }
}

/// One entry of `[armour]`. `data/armour.toml` explains the keys.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the data file explains them")]
pub struct ArmourKind {
    #[serde(default)]
    pub covers: Vec<Name>,
    pub divisor: Option<f32>,
    pub durability: f32,
    pub stops_j: Option<f32>,
    pub band: Option<[f32; 2]>,
    #[serde(default)]
    pub sides: Vec<Side>,
}

stable_order! {
    ArmourKind { covers, divisor, durability } + later { stops_j, band, sides };
}

impl ArmourKind {
    /// What it divides damage by, where its rating does not apply.
    pub fn divisor(&self) -> f32 {
        self.divisor.unwrap_or(1.0)
    }

    fn check(&self, table: &Table) -> Result<()> {
        if self.divisor.is_none() && self.stops_j.is_none() {
            return Err(table.refuse("", ErrorKind::Syntax, "needs `stops_j` or `divisor`"));
        }
        table.within("divisor", self.divisor(), 1.0..=1e6)?;
        table.within("durability", self.durability, 0.001..=1e9)?;
        table.within("stops_j", self.stops_j.unwrap_or(0.0), 0.0..=1e12)?;
        table.span("band", self.band.unwrap_or_default(), 0.0..=1.0)
    }
}

/// The `[armour]` of a settings file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ArmourKinds(pub BTreeMap<Name, ArmourKind>);

impl ArmourKinds {
    /// The built-in kinds, overridden by whatever the file names.
    pub fn read(file: &Document<'_>) -> Result<Self> {
        let text = Text::new(DEFAULTS.as_bytes())?;
        let mut defaults = defaults_for(file, &text)?;
        // A rating would hide the user's divisor, and a region would not suit the user's parts.
        for (older, newer) in
            [("divisor", &["stops_j", "band", "sides"][..]), ("covers", &["band"])]
        {
            for kind in file.keys(&["armour"]) {
                let has = |key: &str| file.has_path(&["armour", kind, key]);
                if let Some(defaults) = defaults.as_mut().filter(|_| has(older) && !has("stops_j"))
                {
                    newer.iter().for_each(|key| defaults.remove(&["armour", kind, key]));
                }
            }
        }
        let kinds: Self = file.require("armour", defaults.as_ref())?;
        kinds.check().map_err(|error| file.locate(error))?;
        Ok(kinds)
    }

    /// The kind of this name.
    pub fn get(&self, kind: &str) -> Result<&ArmourKind> {
        self.0.get(kind).ok_or_else(|| Error::unknown("armour", kind, self.0.keys()))
    }

    /// A piece that has this much durability left, or else all of it.
    pub fn piece(&self, kind: Name, durability: Option<f32>) -> Result<Armour> {
        let durability = durability.unwrap_or(self.get(&kind)?.durability);
        check::within("the durability of armour", durability, 0.0..=f32::MAX)?;
        Ok(Armour { kind, durability })
    }

    fn check(&self) -> Result<()> {
        let table = Table::new("armour");
        if self.0.len() > MAX_KINDS {
            let why = format!("has {} entries, past the limit of {MAX_KINDS}", self.0.len());
            return Err(table.refuse("", ErrorKind::Limit, why));
        }
        self.0.iter().try_for_each(|(name, kind)| kind.check(&table.child(name)))
    }
}
