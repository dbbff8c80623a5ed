//! Diseases, poisons and whatever else a game attaches to a part.

use std::collections::BTreeMap;

use woundline_core::{Error, ErrorKind, Name, Result, clock::ROUNDING_SLACK, math};

use super::fault::isolate;
use crate::{
    anatomy::PartKind,
    bodies::Bodies,
    settings::{DataEffect, Settings},
    state::{Attachment, AttachmentKind, EffectState},
    values::{BodyEvent, Damage, Harm, Layer, PartId},
};

/// An effect's code. It runs once a metabolic tick for each part that has the effect.
///
/// To keep machines in agreement it must read nothing but its argument, and avoid the standard
/// library's `sin`, `exp` and the like.
pub type EffectFn = fn(&mut EffectStep<'_>);

/// The functions that the game has registered, by name.
pub(crate) type EffectCode = BTreeMap<Name, EffectFn>;

/// Every effect that a part can have: those from the settings, then the registered ones.
pub(crate) fn names<'a>(
    settings: &'a Settings,
    code: &'a EffectCode,
) -> impl Iterator<Item = &'a Name> + Clone {
    settings.effects.keys().chain(code.keys())
}

/// One tick of one effect on one part.
///
/// Its changes take hold together when the effect returns. If it panics, or yields a number that
/// is not finite, none does: the effect is removed and [`Fault`](BodyEvent::Fault) is raised.
#[derive(Debug)]
pub struct EffectStep<'a> {
    kind: &'a PartKind,
    damage: Damage,
    state: EffectState,
    seconds: f64,
    perfused: bool,
    finished: bool,
    error: Option<Error>,
}

impl EffectStep<'_> {
    /// The length of the tick, to scale rates by.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The effect's memory on this part.
    pub fn state(&mut self) -> &mut EffectState {
        &mut self.state
    }

    /// Whether the part is joined to a body's circulation.
    pub fn is_perfused(&self) -> bool {
        self.perfused
    }

    /// The damage on one of the part's layers.
    pub fn damage(&self, layer: Layer) -> f32 {
        self.damage.on(layer)
    }

    /// Damages the part, through its susceptibility.
    pub fn hurt(&mut self, harm: Harm) {
        if self.accepts(harm) {
            self.kind.inflict(&mut self.damage, harm);
        }
    }

    /// Removes damage, never below 0.
    pub fn heal(&mut self, harm: Harm) {
        if self.accepts(harm) {
            self.damage.change(harm.layer, harm.kind, -harm.amount);
        }
    }

    /// Removes the effect from the part after this tick.
    pub fn finish(&mut self) {
        self.finished = true;
    }

    fn accepts(&mut self, harm: Harm) -> bool {
        harm.check().map_err(|error| self.error = Some(error)).is_ok()
    }

    /// The first number of the state is the seconds that the effect has run.
    fn run_data(&mut self, effect: &DataEffect) {
        let left = effect.duration_s.map_or(f64::INFINITY, |duration| duration - self.state[0]);
        let seconds = math::max(math::min(self.seconds, left), 0.0) as f32;
        effect.harms.iter().for_each(|harm| self.hurt(harm.scaled(seconds)));
        effect.heals.iter().for_each(|harm| self.heal(harm.scaled(seconds)));
        self.state[0] += self.seconds;
        self.finished = left <= self.seconds + ROUNDING_SLACK;
    }

    fn problem(&self) -> Option<String> {
        let bad_state = self.state.iter().find(|value| !value.is_finite());
        let bad_harm = self.error.as_ref().map(Error::to_string);
        bad_harm.or(bad_state.map(|value| format!("its state became {value}")))
    }
}

impl Bodies {
    /// Makes `code` available to [`add_effect`](Self::add_effect) under `name`.
    pub fn register_effect(&mut self, name: &str, code: EffectFn) -> Result<()> {
        let name = Name::new(name)?;
        if self.effect_names().any(|known| *known == name) {
            let why = format!("there is already an effect called `{name}`");
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        self.effect_code.insert(name, code);
        Ok(())
    }

    /// The effects from the settings, then the registered ones.
    pub fn effect_names(&self) -> impl Iterator<Item = &Name> + Clone {
        names(&self.settings, &self.effect_code)
    }

    /// Starts an effect on a part, or starts it again if the part has it. It stays through
    /// severing. For an effect from the settings, pass a `state` of zeros.
    pub fn add_effect(&mut self, part: PartId, effect: &str, state: EffectState) -> Result<()> {
        let part = self.state.part_slot(part)?;
        let known = self.effect_names().find(|name| name.matches(effect));
        let name = *known.ok_or_else(|| Error::unknown("effect", effect, self.effect_names()))?;
        if !state.iter().all(|value| value.is_finite()) {
            return Err(Error::new(
                ErrorKind::NotFinite,
                "an effect's state must be finite numbers",
            ));
        }
        self.state.remove_attachments(part, |what| what.is_effect(effect));
        self.state.add_attachment(part, AttachmentKind::Effect { name, state })
    }

    /// Ends an effect, and says whether the part had it.
    pub fn remove_effect(&mut self, part: PartId, effect: &str) -> Result<bool> {
        let part = self.state.part_slot(part)?;
        Ok(self.state.remove_attachments(part, |what| what.is_effect(effect)))
    }

    /// The effects on a part, in the order in which they run, with their state.
    pub fn effects(&self, part: PartId) -> Result<impl Iterator<Item = (Name, EffectState)>> {
        Ok(self.state.attachments_on(self.state.part_slot(part)?).filter_map(
            |(_, what)| match what {
                AttachmentKind::Effect { name, state } => Some((*name, *state)),
                _ => None,
            },
        ))
    }

    /// Says whether the part had any effect.
    pub(crate) fn run_effects(&mut self, part: u32, seconds: f64) -> bool {
        let mut any = false;
        let mut next = self.state.parts[part].first_attachment;
        while let Some(at) = next {
            let Attachment { next: following, kind: what } = self.state.attachments[at];
            next = following;
            let AttachmentKind::Effect { name, state } = what else { continue };
            any = true;
            match self.run_effect(part, name, state, seconds) {
                Ok(Some(state)) => {
                    self.state.attachments[at].kind = AttachmentKind::Effect { name, state }
                }
                ended => {
                    self.state.remove_attachments(part, |what| what.is_effect(&name));
                    if let Err(problem) = ended {
                        let message = format!("effect `{name}`: {problem}");
                        self.emit(BodyEvent::Fault { part: self.state.part_ref(part), message });
                    }
                }
            }
        }
        any
    }

    /// Returns the next state, or `None` if the effect has finished.
    fn run_effect(
        &mut self,
        part: u32,
        name: Name,
        state: EffectState,
        seconds: f64,
    ) -> Result<Option<EffectState>, String> {
        let part = &mut self.state.parts[part];
        let mut step = EffectStep {
            kind: self.state.anatomies.kind(part.kind),
            damage: part.damage.clone(),
            state,
            seconds,
            perfused: part.perfused,
            finished: false,
            error: None,
        };
        isolate(|| {
            match self.settings.effects.get(&name) {
                Some(data) => step.run_data(data),
                None => self.effect_code[&name](&mut step),
            }
            step.problem().map_or(Ok(()), Err)
        })?;
        part.damage = step.damage;
        Ok((!step.finished).then_some(step.state))
    }
}
