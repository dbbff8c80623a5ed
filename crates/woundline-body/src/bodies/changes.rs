//! The methods that change bodies. Each resolves its ids, and hands over to the rule.

use woundline_core::{Name, Result, source::Source};

use super::Bodies;
use crate::{
    anatomy::Anatomy,
    assembly::{attach, spawn},
    care::{air, dosing, heart, treatment},
    injury::{
        damage,
        effect::{self, EffectFn, Effects},
        loss, opening,
    },
    settings::Fluid,
    state::EffectState,
    values::{Air, BodyDef, BodyId, Exposure, Harm, PartId, Treatment, WoundKind},
};

/// Spawning and assembly.
impl Bodies {
    /// Adds a healthy body.
    pub fn spawn(&mut self, anatomy: &Anatomy, def: BodyDef) -> Result<BodyId> {
        spawn::body(&mut self.state, anatomy, def)
    }

    /// Adds one of an anatomy's parts, loose, with the organs that belong in it. It starts to use
    /// up its reserve at once. The name and tag of `def` stand in for a body's in its events.
    pub fn spawn_part(&mut self, anatomy: &Anatomy, part: &str, def: BodyDef) -> Result<PartId> {
        spawn::loose_part(&mut self.state, anatomy, part, def)
    }

    /// Attaches a loose part to `parent`, or puts a loose organ into it. The parent may itself be
    /// loose. A cycle, a repeated name or a second parent is refused.
    ///
    /// It closes the stump that it, or a part that it `replaces`, left there. A part whose bone is
    /// spent stays on until that bone is hurt again.
    pub fn attach(&mut self, part: PartId, parent: PartId) -> Result<()> {
        let (part, parent) = (self.state.part_slot(part)?, self.state.part_slot(parent)?);
        attach::loose_part(&mut self.state, part, parent)
    }

    /// Makes one of an anatomy's parts, with its organs, and attaches it to `parent`.
    pub fn attach_new(&mut self, anatomy: &Anatomy, part: &str, parent: PartId) -> Result<PartId> {
        let parent = self.state.part_slot(parent)?;
        spawn::attached_part(&mut self.state, anatomy, part, parent)
    }

    /// Gives a part another name, so that one body can have two of a kind.
    pub fn rename(&mut self, part: PartId, name: Name) -> Result<()> {
        let part = self.state.part_slot(part)?;
        attach::rename(&mut self.state, part, name)
    }

    /// Sets a part's tag: the game's own number for it, which its events include.
    pub fn set_part_tag(&mut self, part: PartId, tag: u64) -> Result<()> {
        let part = self.state.part_slot(part)?;
        self.state.parts[part].tag = tag;
        Ok(())
    }

    /// Stops or restarts a body's metabolism, so that organs which arrive late do no harm.
    pub fn set_suspended(&mut self, body: BodyId, suspended: bool) -> Result<()> {
        let body = self.state.body_slot(body)?;
        self.state.bodies[body].suspended = suspended;
        Ok(())
    }

    /// Sets what a body has to breathe, until it is set again.
    pub fn set_air(&mut self, body: BodyId, air: Air) -> Result<()> {
        let body = self.state.body_slot(body)?;
        air::set(&mut self.state, body, air, None)
    }

    /// Sets what warms or cools a body with a physiology, until it is set again.
    pub fn set_exposure(&mut self, body: BodyId, exposure: Exposure) -> Result<()> {
        let body = self.state.body_slot(body)?;
        air::expose(&mut self.state, body, exposure)
    }

    /// Has a part wear or hold one of the game's items, known by the game's own number. When the
    /// part leaves, [`ItemLost`](crate::BodyEvent::ItemLost) says what became of it.
    pub fn give_item(&mut self, part: PartId, item: u64) -> Result<()> {
        let part = self.state.part_slot(part)?;
        attach::item(&mut self.state, part, item)
    }

    /// Takes an item back, and says whether the part had it.
    pub fn take_item(&mut self, part: PartId, item: u64) -> Result<bool> {
        let part = self.state.part_slot(part)?;
        Ok(self.state.remove_attachments(part, |kind| kind.is_item(item)))
    }
}

/// Injury.
impl Bodies {
    /// Deals harms to one part, past its armour and organs, and returns the damage taken after
    /// susceptibility. For an attack, see [`strike`](Self::strike).
    ///
    /// Harms to layers that the part lacks are skipped,
    /// so that one list suits every part. In a body with a physiology, it
    /// opens [wounds](Self::wounds) by its types of damage. A part that it severs or destroys
    /// has left by the time this returns.
    pub fn hurt(&mut self, part: PartId, harms: &[Harm], source: Source) -> Result<f32> {
        let part = self.state.part_slot(part)?;
        damage::hurt(&mut self.state, &mut self.events, part, harms, source)
    }

    /// Removes damage, never below 0. Susceptibility plays no part in healing, and wounds stay:
    /// [`treat`](Self::treat) those.
    pub fn heal(&mut self, part: PartId, harm: Harm) -> Result<()> {
        let part = self.state.part_slot(part)?;
        damage::heal(&mut self.state, part, harm)
    }

    /// Opens one wound, with no damage to the layers: of `size` points, or else of its kind's usual
    /// size. The body must have a physiology. Stumps come only from losing a part.
    pub fn add_wound(
        &mut self,
        part: PartId,
        kind: WoundKind,
        size: Option<f32>,
        source: Source,
    ) -> Result<()> {
        let part = self.state.part_slot(part)?;
        opening::add(&mut self.state, &mut self.events, part, kind, size, source)
    }

    /// Gives a part a bleed that neither follows the pressure nor clots, in place of any that it
    /// has. A rate of 0 ends it. It is listed as a cut, or in an organ as internal.
    pub fn set_bleed(&mut self, part: PartId, ml_per_min: f64, source: Source) -> Result<()> {
        let part = self.state.part_slot(part)?;
        opening::set_bleed(&mut self.state, &mut self.events, part, ml_per_min, source)
    }

    /// Cuts a part off, or takes an organ out. Its bone is damaged up to its capacity, but never so
    /// far as to destroy the part. It and each part beyond it become separate loose parts, with their
    /// organs.
    pub fn sever(&mut self, part: PartId) -> Result<()> {
        let part = self.state.part_slot(part)?;
        loss::sever(&mut self.state, &mut self.events, part, None)
    }

    /// Destroys a part with its organs. The parts on it fall off.
    pub fn destroy(&mut self, part: PartId) -> Result<()> {
        let part = self.state.part_slot(part)?;
        loss::destroy(&mut self.state, &mut self.events, part, None);
        Ok(())
    }

    /// Destroys a creature's brains, wherever they are. The body keeps the blame that it has. It does
    /// nothing to a dead one.
    pub fn kill(&mut self, body: BodyId) -> Result<()> {
        let body = self.state.body_slot(body)?;
        loss::kill(&mut self.state, &mut self.events, body, None);
        Ok(())
    }

    /// Removes a body with its attached parts, without a death. Parts that it lost earlier stay.
    pub fn despawn(&mut self, body: BodyId) -> Result<()> {
        let body = self.state.body_slot(body)?;
        loss::despawn_body(&mut self.state, &mut self.events, body, false);
        Ok(())
    }

    /// As [`despawn`](Self::despawn), and also removes the loose parts that came from it. One that
    /// holds another creature's living brain stays.
    pub fn despawn_with_pieces(&mut self, body: BodyId) -> Result<()> {
        let body = self.state.body_slot(body)?;
        loss::despawn_body(&mut self.state, &mut self.events, body, true);
        Ok(())
    }

    /// Removes a part with all that is on it or in it. A creature whose last brain goes dies.
    pub fn despawn_part(&mut self, part: PartId) -> Result<()> {
        let part = self.state.part_slot(part)?;
        loss::despawn_part(&mut self.state, &mut self.events, part);
        Ok(())
    }

    /// Makes `code` available to [`add_effect`](Self::add_effect) under `name`.
    pub fn register_effect(&mut self, name: &str, code: EffectFn) -> Result<()> {
        effect::register(&self.settings, &mut self.effect_code, name, code)
    }

    /// Starts an effect on a part, or starts it again if the part has it. It stays through
    /// severing. For an effect from the settings, pass a `state` of zeros.
    pub fn add_effect(&mut self, part: PartId, effect: &str, state: EffectState) -> Result<()> {
        let part = self.state.part_slot(part)?;
        let effects = Effects { settings: &self.settings, code: &self.effect_code };
        effects.add(&mut self.state, part, effect, state, None)
    }

    /// Ends an effect, and says whether the part had it.
    pub fn remove_effect(&mut self, part: PartId, effect: &str) -> Result<bool> {
        let part = self.state.part_slot(part)?;
        Ok(self.state.remove_attachments(part, |kind| kind.is_effect(effect)))
    }
}

/// Care.
impl Bodies {
    /// Treats a part. A treatment that has nothing to act on is refused, so that a game can keep
    /// the item. Giving a dressing, a tourniquet or CPR that is already in place is no error.
    pub fn treat(&mut self, part: PartId, treatment: Treatment) -> Result<()> {
        let part = self.state.part_slot(part)?;
        treatment::give(&mut self.state, &self.settings, part, treatment)
    }

    /// Takes off a treatment that stays in place, such as a bandage, a needle or CPR, or removes a
    /// drug. It is an error if the treatment is not in place, or is of another kind.
    pub fn undo_treatment(&mut self, part: PartId, treatment: Treatment) -> Result<()> {
        let part = self.state.part_slot(part)?;
        treatment::undo(&mut self.state, &self.settings, part, treatment)
    }

    /// Gives a body blood, and returns the mL that it had room for. A corpse takes none.
    pub fn transfuse(&mut self, body: BodyId, ml: f64) -> Result<f64> {
        self.infuse(body, Fluid::BLOOD, ml)
    }

    /// As [`transfuse`](Self::transfuse), with any fluid from the settings: by default `blood`,
    /// `plasma` or `saline`.
    pub fn infuse(&mut self, body: BodyId, fluid: &str, ml: f64) -> Result<f64> {
        let body = self.state.body_slot(body)?;
        dosing::infuse(&mut self.state, &self.settings, body, fluid, ml)
    }

    /// Sets a heart's beats a minute, and holds them there until it starves or is
    /// [restarted](Treatment::Restart).
    pub fn set_heart_rate(&mut self, heart: PartId, bpm: f64) -> Result<()> {
        let heart = self.state.part_slot(heart)?;
        heart::hold_rate(&mut self.state, heart, bpm)
    }
}
