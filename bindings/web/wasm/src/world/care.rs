//! Wounds, conditions, treatments, forecasts and autopsies.

use wasm_bindgen::prelude::*;
use woundline::{Air, BodyId, EffectState, Exposure, Name, PartId, Treatment};

use super::{
    World,
    attacks::{blame, harm},
};
use crate::js::{
    Id, Result, Typed,
    read::{self, Options},
    types,
};

const HORIZON_S: f64 = 1800.0;

impl World {
    /// A user's drug wins over a treatment of the same name, as at the console.
    fn treatment(&self, word: &JsValue) -> Result<Treatment> {
        let drugs =
            self.inner.settings().drugs().map(|drug| (drug.as_str(), Treatment::Drug(*drug)));
        read::among(
            "treatment",
            word,
            &Vec::from_iter(drugs.chain(Treatment::WORDS.iter().copied())),
        )
    }

    fn planned(&self, step: &JsValue) -> Result<(PartId, Treatment)> {
        let step = Options::new(Some(step), &[&["part", "treatment", "ml", "fluid", "urgency"]])?;
        let treatment = match step.get("ml", read::number)? {
            Some(ml) => match step.get("fluid", read::text)? {
                Some(fluid) => Treatment::Fluid(Name::new(&fluid)?, ml),
                None => Treatment::Transfusion(ml),
            },
            None => self.treatment(&step.need("treatment", read::any)?)?,
        };
        Ok((PartId::read(step.need("part", read::number)?)?, treatment))
    }
}

#[wasm_bindgen]
impl World {
    /// Gives a part a treatment, such as `bandage`, or its body a drug or `cpr`.
    pub fn treat(&mut self, part: f64, treatment: &types::Text) -> Result<()> {
        Ok(self.inner.treat(PartId::read(part)?, self.treatment(treatment)?)?)
    }

    /// Takes a treatment back.
    #[wasm_bindgen(js_name = undoTreatment)]
    pub fn undo_treatment(&mut self, part: f64, treatment: &types::Text) -> Result<()> {
        Ok(self.inner.undo_treatment(PartId::read(part)?, self.treatment(treatment)?)?)
    }

    /// Gives a body blood, or another fluid such as `saline`, and returns how much it had room for.
    pub fn transfuse(&mut self, body: f64, ml: f64, fluid: Option<types::Text>) -> Result<f64> {
        let fluid = fluid.map(|fluid| read::text("the fluid", &fluid)).transpose()?;
        Ok(self.inner.infuse(BodyId::read(body)?, fluid.as_deref().unwrap_or("blood"), ml)?)
    }

    /// Sets what warms or cools a body, until it is set again.
    #[wasm_bindgen(js_name = setExposure)]
    pub fn set_exposure(
        &mut self,
        body: f64,
        exposure: &types::Exposure,
        celsius: Option<f32>,
    ) -> Result<()> {
        let celsius = celsius.unwrap_or(f32::NAN);
        let kinds = [
            ("air", Exposure::Air(celsius)),
            ("water", Exposure::Water(celsius)),
            ("none", Exposure::None),
        ];
        Ok(self
            .inner
            .set_exposure(BodyId::read(body)?, read::among("exposure", exposure, &kinds)?)?)
    }

    /// What a medic could find out without instruments.
    pub fn signs(&self, body: f64) -> Result<types::Signs> {
        Ok(self.inner.bodies()?.signs(BodyId::read(body)?)?.typed())
    }

    /// The treatments that would help a body now, best first. `forecast` takes them as they are.
    pub fn advice(&self, body: f64) -> Result<types::Advice> {
        Ok(self.inner.bodies()?.advice(BodyId::read(body)?)?.typed())
    }

    /// Removes damage from one layer of a part.
    pub fn heal(
        &mut self,
        part: f64,
        layer: &types::Layer,
        kind: &types::DamageType,
        amount: f32,
    ) -> Result<()> {
        Ok(self.inner.heal(PartId::read(part)?, harm(layer, kind, amount)?)?)
    }

    /// Opens a wound, with no damage to the layers.
    #[wasm_bindgen(js_name = addWound)]
    pub fn add_wound(
        &mut self,
        part: f64,
        kind: &types::WoundKind,
        size: Option<f32>,
        options: Option<types::Blame>,
    ) -> Result<()> {
        Ok(self.inner.add_wound(
            PartId::read(part)?,
            read::word("the kind of wound", kind)?,
            size,
            blame(options)?,
        )?)
    }

    /// Starts a bleed of fixed rate, which never clots. 0 ends it.
    #[wasm_bindgen(js_name = setBleed)]
    pub fn set_bleed(
        &mut self,
        part: f64,
        ml_per_min: f64,
        options: Option<types::Blame>,
    ) -> Result<()> {
        Ok(self.inner.set_bleed(PartId::read(part)?, ml_per_min, blame(options)?)?)
    }

    /// Sets what a body has to breathe. A number is the percentage of oxygen.
    #[wasm_bindgen(js_name = setAir)]
    pub fn set_air(
        &mut self,
        body: f64,
        air: &types::Air,
        options: Option<types::Blame>,
    ) -> Result<()> {
        let kinds = [("room", Air::default()), ("blocked", Air::Blocked), ("vacuum", Air::Vacuum)];
        let air = air
            .as_f64()
            .map_or_else(|| read::among("air", air, &kinds), |it| Ok(Air::Oxygen(it)))?;
        Ok(self.inner.set_air_by(BodyId::read(body)?, air, blame(options)?)?)
    }

    /// Starts one of the settings' effects on a part, such as `burning`.
    #[wasm_bindgen(js_name = addEffect)]
    pub fn add_effect(
        &mut self,
        part: f64,
        effect: &types::Text,
        options: Option<types::Blame>,
    ) -> Result<()> {
        let effect = read::text("the effect", effect)?;
        Ok(self.inner.add_effect_by(
            PartId::read(part)?,
            &effect,
            EffectState::default(),
            blame(options)?,
        )?)
    }

    /// Returns whether the part had the effect.
    #[wasm_bindgen(js_name = removeEffect)]
    pub fn remove_effect(&mut self, part: f64, effect: &types::Text) -> Result<bool> {
        Ok(self.inner.remove_effect(PartId::read(part)?, &read::text("the effect", effect)?)?)
    }

    /// When a body would collapse and die, with these treatments, within `horizon_s` or else half an hour.
    pub fn forecast(
        &self,
        body: f64,
        plan: Option<types::Plan>,
        horizon_s: Option<f64>,
    ) -> Result<types::Forecast> {
        let plan = plan
            .map(|plan| read::list("the plan", &plan, |_, step| self.planned(step)))
            .transpose()?;
        let (body, horizon_s) = (BodyId::read(body)?, horizon_s.unwrap_or(HORIZON_S));
        Ok(self.inner.bodies()?.forecast(body, &plan.unwrap_or_default(), horizon_s)?.typed())
    }

    /// Who and what a body died of, or has suffered so far.
    pub fn autopsy(&self, body: f64) -> Result<types::Autopsy> {
        Ok(self.inner.bodies()?.autopsy(BodyId::read(body)?)?.typed())
    }
}
