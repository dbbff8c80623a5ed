//! The game's calls on wounds, air and treatment. Each change is only a name for an input.

use woundline_body::{Air, BodyId, PartId, Source, Treatment, WoundKind};
use woundline_core::Result;

use crate::{
    World,
    input::{Applied, BodyInput},
};

/// Wounds and their treatment. [`Bodies`](crate::Bodies) gives the rules of these calls, and has the
/// queries: [`wounds`](crate::Bodies::wounds), [`forecast`](crate::Bodies::forecast) and
/// [`autopsy`](crate::Bodies::autopsy).
impl World {
    /// Opens one wound, with no damage to the layers: of `size` points, or else of its kind's usual size.
    pub fn add_wound(
        &mut self,
        part: PartId,
        kind: WoundKind,
        size: Option<f32>,
        source: Source,
    ) -> Result<()> {
        self.change(BodyInput::Wound(part, kind, size, source)).map(drop)
    }

    /// Gives a part a bleed that neither follows the pressure nor clots. A rate of 0 ends it.
    pub fn set_bleed(&mut self, part: PartId, ml_per_min: f64, source: Source) -> Result<()> {
        self.change(BodyInput::Bleed(part, ml_per_min, source)).map(drop)
    }

    /// Sets what a body has to breathe. The world never does this itself, not even under water.
    pub fn set_air(&mut self, body: BodyId, air: Air) -> Result<()> {
        self.change(BodyInput::Air(body, air)).map(drop)
    }

    /// Treats a part, or the body that it is in. A treatment that has nothing to act on is refused.
    pub fn treat(&mut self, part: PartId, treatment: Treatment) -> Result<()> {
        self.change(BodyInput::Treat(part, treatment)).map(drop)
    }

    /// Takes off a bandage, tourniquet or splint, stops CPR, or removes a drug.
    pub fn undo_treatment(&mut self, part: PartId, treatment: Treatment) -> Result<()> {
        self.change(BodyInput::UndoTreatment(part, treatment)).map(drop)
    }

    /// Gives a body blood, and returns the mL that it had room for.
    pub fn transfuse(&mut self, body: BodyId, ml: f64) -> Result<f64> {
        applied!(self.change(BodyInput::Transfuse(body, ml)), Applied::Volume(ml) => ml)
    }
}
