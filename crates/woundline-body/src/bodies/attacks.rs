//! The methods for blows and armour, and for other harm that names who is to blame.

use woundline_core::{Name, Result, armour::Armour, random::Random, source::Source};

use super::Bodies;
use crate::{
    care::{air, dosing},
    injury::{effect::Effects, loss},
    state::EffectState,
    tracks::{
        aim, armour, land,
        passage::Trace,
        posing::{AtRest, Posing},
        trace,
    },
    values::{Aim, Air, Blow, BodyId, PartId, Track},
};

// Keys of random streams. They differ from every key that a world's ballistics uses with a shard's id.
const STRIKE: u64 = u64::MAX - 8;
const LINE: u64 = u64::MAX - 7;
const ORGAN: u64 = u64::MAX;
const ARTERY: u64 = u64::MAX - 2;

/// Blows and armour.
///
/// ```
#[doc = include_str!("../../examples/own_hits.rs")]
/// ```
impl Bodies {
    /// Lands a blow on a part or an organ: "my attack hit this". It goes through the part's armour,
    /// tissue, bones and organs, and on through any other part in its line, until it is spent or
    /// comes out. The body is taken to stand at rest.
    ///
    /// It raises [`Track`](crate::BodyEvent::Track), and then the events of its wounds. A part that
    /// it severs or destroys has left by the time this returns.
    pub fn strike(&mut self, part: PartId, blow: Blow, aim: Aim) -> Result<Track> {
        self.strike_posed(part, &blow, &aim, None, &AtRest)
    }

    /// The track that [`strike`](Self::strike) would make if it were called now. It changes nothing.
    pub fn trace(&self, part: PartId, blow: Blow, aim: Aim) -> Result<Track> {
        self.trace_posed(part, &blow, &aim, None, &AtRest)
    }

    /// As [`strike`](Self::strike), for a body in any pose. `key` seeds its draws in place of the
    /// count of strikes, so that one shard's draws cannot shift another's.
    #[doc(hidden)]
    pub fn strike_posed(
        &mut self,
        part: PartId,
        blow: &Blow,
        aim: &Aim,
        key: Option<u64>,
        posing: &impl Posing,
    ) -> Result<Track> {
        let (blow, mut trace) = (blow.checked()?, Trace::default());
        self.follow(part, &blow, aim, key, posing, &mut trace)?;
        self.deal(&blow, &trace, key);
        Ok(trace.track)
    }

    /// The second half of a strike. Since the blow was [followed](Self::follow), no part or armour
    /// may have left the body.
    #[doc(hidden)]
    pub fn deal(&mut self, blow: &Blow, trace: &Trace, key: Option<u64>) {
        let random = self.random(key, ARTERY);
        self.state.strikes = self.state.strikes.wrapping_add(key.is_none().into());
        land::deal(&mut self.state, &mut self.events, blow, trace, random);
    }

    /// As [`trace`](Self::trace), for a body in any pose.
    #[doc(hidden)]
    pub fn trace_posed(
        &self,
        part: PartId,
        blow: &Blow,
        aim: &Aim,
        key: Option<u64>,
        posing: &impl Posing,
    ) -> Result<Track> {
        let mut trace = Trace::default();
        self.follow(part, &blow.checked()?, aim, key, posing, &mut trace).map(|()| trace.track)
    }

    /// The random stream from which the line of the next strike, or of the hit with `key`, is drawn.
    #[doc(hidden)]
    pub fn line_draws(&self, key: Option<u64>) -> Random {
        self.random(key, LINE)
    }

    /// Puts new armour, such as `vest`, on each part that it covers, in place of any other.
    pub fn wear(&mut self, body: BodyId, armour: &str) -> Result<()> {
        let body = self.state.body_slot(body)?;
        armour::wear(&mut self.state, &self.settings, body, Name::lookup(armour))
    }

    /// Takes armour of this kind off, and says whether the body wore any.
    pub fn take_off(&mut self, body: BodyId, armour: &str) -> Result<bool> {
        let body = self.state.body_slot(body)?;
        Ok(armour::take_off(&mut self.state, body, Name::lookup(armour)))
    }

    /// The armour on a part.
    pub fn armour(&self, part: PartId) -> Result<Option<Armour>> {
        Ok(self.state.armour_on(self.state.part_slot(part)?))
    }

    /// Puts a piece on one part, whatever its kind covers. Without a durability, it is new.
    #[doc(hidden)]
    pub fn put_armour(&mut self, part: PartId, piece: Option<(Name, Option<f32>)>) -> Result<()> {
        let part = self.state.part_slot(part)?;
        let piece = piece.map(|(kind, left)| self.settings.armour.piece(kind, left)).transpose()?;
        armour::put(&mut self.state, part, piece);
        Ok(())
    }

    /// The first half of a strike, for a blow that has been checked. It fills a new `trace`.
    #[doc(hidden)]
    pub fn follow(
        &self,
        part: PartId,
        blow: &Blow,
        aim: &Aim,
        key: Option<u64>,
        posing: &impl Posing,
        trace: &mut Trace,
    ) -> Result<()> {
        let course =
            aim::course(&self.state, self.state.part_slot(part)?, aim, self.random(key, LINE))?;
        trace::follow(
            (&self.state, &self.settings),
            blow,
            course,
            posing,
            self.random(key, ORGAN),
            trace,
        );
        Ok(())
    }

    fn random(&self, key: Option<u64>, purpose: u64) -> Random {
        let seed = self.settings.seed;
        key.map_or_else(
            || Random::new(seed ^ STRIKE, self.state.strikes, purpose),
            |key| Random::new(seed, key, purpose),
        )
    }
}

/// Harm that names who is to blame for what follows from it.
impl Bodies {
    /// As [`sever`](Self::sever). Whoever takes a head or a heart has the kill.
    pub fn sever_by(&mut self, part: PartId, source: Source) -> Result<()> {
        let part = self.state.part_slot(part)?;
        loss::sever(&mut self.state, &mut self.events, part, Some(source))
    }

    /// As [`destroy`](Self::destroy).
    pub fn destroy_by(&mut self, part: PartId, source: Source) -> Result<()> {
        let part = self.state.part_slot(part)?;
        loss::destroy(&mut self.state, &mut self.events, part, Some(source));
        Ok(())
    }

    /// As [`kill`](Self::kill). The source has all the blame.
    pub fn kill_by(&mut self, body: BodyId, source: Source) -> Result<()> {
        let body = self.state.body_slot(body)?;
        loss::kill(&mut self.state, &mut self.events, body, Some(source));
        Ok(())
    }

    /// As [`add_effect`](Self::add_effect). The wounds that the effect makes are the source's.
    pub fn add_effect_by(
        &mut self,
        part: PartId,
        effect: &str,
        state: EffectState,
        source: Source,
    ) -> Result<()> {
        let part = self.state.part_slot(part)?;
        let effects = Effects { settings: &self.settings, code: &self.effect_code };
        effects.add(&mut self.state, part, effect, state, Some(source))
    }

    /// As [`set_air`](Self::set_air). The source has the blame if the body suffocates.
    pub fn set_air_by(&mut self, body: BodyId, air: Air, source: Source) -> Result<()> {
        let body = self.state.body_slot(body)?;
        air::set(&mut self.state, body, air, Some(source))
    }

    /// As [`treat`](Self::treat) with a [drug](crate::Treatment::Drug). The source has the blame if
    /// the dose stops the body's breath or heart, and no wound explains that.
    pub fn give_drug_by(&mut self, part: PartId, drug: &str, source: Source) -> Result<()> {
        let part = self.state.part_slot(part)?;
        dosing::dose(&mut self.state, &self.settings, part, Name::lookup(drug), Some(source))
    }
}
