//! The methods by which the `woundline` crate, which owns the files, copies, writes and reads bodies.

use woundline_core::{
    Result,
    codec::ensure,
    format::{SectionReader, SectionWriter},
};

use super::Bodies;
use crate::{
    anatomy::{Anatomy, PartKind},
    save::{
        self,
        transplant::{self, PartMap},
    },
    settings::Settings,
    values::{BodyId, PartId},
};

#[doc(hidden)]
impl Bodies {
    /// Takes the state of a pool with the same settings.
    pub fn copy_from(&mut self, other: &Self) {
        self.state.copy_from(&other.state);
    }

    /// Refuses the state of a pool that runs an effect whose code this one lacks.
    pub fn check_effects_of(&self, other: &Self) -> Result<()> {
        let mut attachments = other.state.attachments.iter();
        attachments.try_for_each(|(_, each)| {
            save::check_known(&self.settings, &self.effect_code, &each.kind)
        })
    }

    /// Registers the effects that another pool has registered.
    pub fn copy_effect_code(&mut self, other: &Self) {
        self.effect_code = other.effect_code.clone();
    }

    /// A checksum for a replay.
    pub fn checksum(&mut self) -> u64 {
        let settings =
            *self.settings_digest.get_or_insert_with(|| super::digest_of(&self.settings));
        settings.word(save::checksum(&mut self.state)).finish()
    }

    /// Sets the tick of an empty pool.
    pub fn skip_to(&mut self, tick: u64) {
        self.state.tick = tick;
    }

    /// `index_of` gives the index of an anatomy among those that [`read`](Self::read) will be given.
    pub fn write(&self, out: &mut SectionWriter, index_of: impl Fn(&Anatomy) -> u32) {
        save::write(&self.state, out, index_of);
    }

    /// Fills an empty pool. After an error it must be dropped.
    pub fn read(&mut self, input: &mut SectionReader<'_>, anatomies: &[&Anatomy]) -> Result<()> {
        save::read(&mut self.state, input, anatomies)?;
        save::audit(&self.state, &self.settings, &self.effect_code)?;
        save::finish_reading(&mut self.state);
        Ok(())
    }

    /// Makes a part's kind that of `anatomy`. Release 1 stored one anatomy for all the creatures
    /// that differed only in their `[rig]` or `[wounds]`.
    pub fn adopt_anatomy(&mut self, part: PartId, anatomy: &Anatomy) -> Result<()> {
        let part = self.state.part_slot(part)?;
        let (old, place) = self.state.anatomies.of_kind(self.state.parts[part].kind);
        if old.digest != anatomy.digest {
            let same = |old: &PartKind, new: &PartKind| {
                (old.name, old.reserve_s) == (new.name, new.reserve_s)
            };
            let new = anatomy.plan.parts.get(place as usize);
            ensure(
                new.is_some_and(|new| same(self.state.kind(part), new)),
                "a part has another's rig",
            )?;
            self.state.parts[part].kind = self.state.anatomies.register_kinds(anatomy) + place;
        }
        Ok(())
    }

    /// The digests of the anatomies that its bodies, parts and tracks refer to.
    pub fn anatomy_digests(&self) -> impl Iterator<Item = u64> {
        self.state.anatomies.iter().map(|anatomy| anatomy.digest)
    }

    /// An empty pool that is large enough for any one body, to read it into.
    pub fn scratch_pool(&self) -> Result<Self> {
        self.empty_pool(&transplant::settings_for_any_body(&self.settings))
    }

    /// A pool that holds only a copy of this body, in its first slot.
    pub fn extract(&self, body: BodyId, spare_attachments: u32) -> Result<(Self, PartMap)> {
        let settings =
            transplant::settings_for(&self.state, &self.settings, body, spare_attachments)?;
        let mut alone = self.empty_pool(&settings)?;
        alone.state.tick = self.state.tick;
        let (_, parts) = alone.transplant(self, body)?;
        Ok((alone, parts))
    }

    /// Adds a copy of another pool's body.
    pub fn transplant(&mut self, from: &Self, body: BodyId) -> Result<(BodyId, PartMap)> {
        transplant::copy_body(&mut self.state, &from.state, body)
    }

    fn empty_pool(&self, settings: &Settings) -> Result<Self> {
        let mut pool = Self::new(settings)?;
        pool.copy_effect_code(self);
        Ok(pool)
    }
}
