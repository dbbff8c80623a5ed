//! What a body breathes, and how much of its oxygen blood can hold.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Result, check,
    describe::{FieldType, Kind, Value, WordSet},
};

/// The oxygen in ordinary air.
const ROOM_PERCENT: f64 = 21.0;

/// The partial pressure of oxygen in moist room air, in mmHg.
pub(crate) const ROOM_TENSION: f64 = 150.0;

/// What a body has to breathe.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Air {
    /// A gas with this percentage of oxygen, from 0 to 100. The default is a room's 21. For thin
    /// air, scale that by its pressure.
    Oxygen(f64),
    /// Nothing, as under water or when choked. The body lives on what its lungs hold.
    Blocked,
    /// A vacuum, which also draws out what the lungs hold.
    Vacuum,
}

impl Default for Air {
    fn default() -> Self {
        Self::Oxygen(ROOM_PERCENT)
    }
}

#[doc(hidden)]
impl FieldType for Air {
    const KIND: Kind = Kind::Word(&WordSet {
        name: "Air",
        words: &["room", "thin", "rich", "blocked", "vacuum"],
        docs: &["Ordinary air.", "Less oxygen.", "More oxygen.", "No air.", "A vacuum."],
    });

    fn value(&self) -> Value<'_> {
        Value::Word(match *self {
            Self::Oxygen(percent) if percent < ROOM_PERCENT => "thin",
            Self::Oxygen(percent) if percent > ROOM_PERCENT => "rich",
            Self::Oxygen(_) => "room",
            Self::Blocked => "blocked",
            Self::Vacuum => "vacuum",
        })
    }
}

impl Air {
    pub(crate) fn checked(self) -> Result<Self> {
        let Self::Oxygen(percent) = self else { return Ok(self) };
        let percent = check::within("the percentage of oxygen", percent, 0.0..=100.0)?;
        Ok(Self::Oxygen(if percent < 1e-6 { 0.0 } else { percent }))
    }

    /// Whether it is thin enough to be blamed for a suffocation.
    pub(crate) fn can_suffocate(self) -> bool {
        self.oxygen_ratio() < 0.5
    }

    /// Its oxygen as a ratio to room air's.
    pub(crate) fn oxygen_ratio(self) -> f64 {
        match self {
            Self::Oxygen(percent) => percent / ROOM_PERCENT,
            Self::Blocked | Self::Vacuum => 0.0,
        }
    }
}

/// Severinghaus's fit to the dissociation curve of haemoglobin (1979): the saturation from 0 to 1,
/// and its slope for each mmHg.
pub(crate) fn dissociation(tension: f64) -> (f64, f64) {
    const HALF: f64 = 23_400.0;
    let bound = tension * (tension * tension + 150.0);
    let inverse = 1.0 / (bound + HALF);
    (bound * inverse, HALF * (3.0 * tension * tension + 150.0) * inverse * inverse)
}

/// The inverse of [`dissociation`], by bisection.
pub(crate) fn tension_for(saturation: f64) -> f64 {
    let (mut low, mut high) = (0.0, ROOM_TENSION);
    for _ in 0..64 {
        let middle = (low + high) / 2.0;
        if dissociation(middle).0 < saturation { low = middle } else { high = middle }
    }
    high
}
