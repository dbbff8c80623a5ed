//! Layers, damage types and the damage that one part holds.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use woundline_core::{Result, check, math};

use super::keywords::keywords;

keywords! {
    /// A kind of tissue. A part has each at most once.
    Layer, "layer" {
        /// Flesh.
        Muscle = "muscle",
        /// Holds the part on: when it is spent, the part is severed.
        Bone = "bone",
        /// Carries blood to the part and beyond it, and bleeds when damaged.
        Circulatory = "circulatory",
        /// Nerves.
        Nerve = "nerve",
        /// The working tissue of an organ.
        Organ = "organ",
    }
}

keywords! {
    /// A kind of damage. Each layer has its own susceptibility to each.
    DamageType, "damage type" {
        /// Blunt force.
        Crush = "crush",
        /// Cuts.
        Slash = "slash",
        /// Stabs, shards and bullets.
        Puncture = "puncture",
        /// Blast waves and vacuum.
        Pressure = "pressure",
        /// Burns.
        Heat = "heat",
        /// Frostbite.
        Cold = "cold",
        /// Electricity.
        Shock = "shock",
        /// Radiation.
        Rad = "rad",
        /// Corrosion.
        Acid = "acid",
        /// Poison.
        Toxic = "toxic",
        /// Lack of oxygen.
        Oxy = "oxy",
    }
}

pub(crate) const LAYERS: usize = Layer::ALL.len();
pub(crate) const DAMAGE_TYPES: usize = DamageType::ALL.len();

/// The largest amount in one call: past any capacity, yet sums of it cannot overflow.
const MAX_AMOUNT: f32 = 1e12;

/// An amount of one type of damage to one layer, before susceptibility.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Harm {
    /// The layer that takes it.
    pub layer: Layer,
    /// The type of damage.
    #[serde(rename = "type")]
    pub kind: DamageType,
    /// How much.
    pub amount: f32,
}

impl Harm {
    /// `amount` of `kind` to `layer`.
    pub fn new(layer: Layer, kind: DamageType, amount: f32) -> Self {
        Self { layer, kind, amount }
    }

    /// The same harm, `factor` times as large.
    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
        Self { amount: self.amount * factor, ..self }
    }

    pub(crate) fn check(self) -> Result<()> {
        check::within("the amount", self.amount, 0.0..=MAX_AMOUNT).map(drop)
    }
}

/// Checks a list of harms in a file.
pub(crate) fn check_harms(table: &check::Table, key: &str, harms: &[Harm]) -> Result<()> {
    harms.iter().enumerate().try_for_each(|(index, harm)| {
        table.child(key).child(index).within("amount", harm.amount, 0.0..=1e4)
    })
}

/// Whether a stored amount could be real. Sums and products of such amounts stay finite.
pub(crate) fn is_plausible(amount: impl Into<f64>) -> bool {
    (0.0..=1e18).contains(&amount.into())
}

/// How many pairs of a layer and a type a part holds without allocating. The presets' hits, effects
/// and starvation never need more.
const PAIRS_IN_PLACE: usize = 24;

/// A part's damage by layer and type. Only the pairs that hold any are stored, as a table of all
/// would be most of a body's memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Damage {
    /// One bit for each pair, by layer and then type.
    pub(crate) present: u64,
    pub(crate) amounts: SmallVec<[f32; PAIRS_IN_PLACE]>,
}

fn pair(layer: Layer, kind: DamageType) -> usize {
    layer as usize * DAMAGE_TYPES + kind as usize
}

impl Damage {
    pub(crate) fn is_none(&self) -> bool {
        self.present == 0
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.present >> (LAYERS * DAMAGE_TYPES) == 0
            && self.present.count_ones() as usize == self.amounts.len()
            && self.amounts.iter().all(|amount| *amount > 0.0 && is_plausible(*amount))
    }

    pub(crate) fn total(&self) -> f32 {
        if self.is_none() { 0.0 } else { Layer::ALL.iter().map(|layer| self.on(*layer)).sum() }
    }

    /// Summed at each call. A running total could be left just above 0 by healing, and go on bleeding.
    pub(crate) fn on(&self, layer: Layer) -> f32 {
        let first = layer as usize * DAMAGE_TYPES;
        let amounts = &self.amounts[self.place(first)..self.place(first + DAMAGE_TYPES)];
        amounts.iter().fold(0.0, |sum, amount| sum + amount)
    }

    pub(crate) fn of(&self, layer: Layer, kind: DamageType) -> f32 {
        let pair = pair(layer, kind);
        if self.present >> pair & 1 == 0 { 0.0 } else { self.amounts[self.place(pair)] }
    }

    /// Each pair that holds any damage, with its amount.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = Harm> {
        let mut left = self.present;
        self.amounts.iter().map(move |amount| {
            let pair = left.trailing_zeros() as usize;
            left &= left - 1;
            Harm::new(
                Layer::ALL[pair / DAMAGE_TYPES],
                DamageType::ALL[pair % DAMAGE_TYPES],
                *amount,
            )
        })
    }

    /// The `oxy` damage on all layers.
    pub(crate) fn oxygen_debt(&self) -> f32 {
        Layer::ALL.iter().map(|layer| self.of(*layer, DamageType::Oxy)).sum()
    }

    /// Adds `change`, which heals when it is negative. Damage never falls below 0.
    pub(crate) fn change(&mut self, layer: Layer, kind: DamageType, change: f32) {
        let amount = math::snap(math::max(self.of(layer, kind) + change, 0.0));
        let (bit, place) = (1 << pair(layer, kind), self.place(pair(layer, kind)));
        match (self.present & bit != 0, amount > 0.0) {
            (true, true) => self.amounts[place] = amount,
            (true, false) => _ = self.amounts.remove(place),
            (false, true) => self.amounts.insert(place, amount),
            (false, false) => {}
        }
        self.present = if amount > 0.0 { self.present | bit } else { self.present & !bit };
    }

    /// The index in `amounts` at which a pair is, or would be.
    fn place(&self, pair: usize) -> usize {
        (self.present & ((1 << pair) - 1)).count_ones() as usize
    }
}
