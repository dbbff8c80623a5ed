//! Diseases, poisons and whatever else a game attaches to a part.

use std::collections::BTreeMap;

use woundline_core::{
    Error, ErrorKind, Name, Result, clock::ROUNDING_SLACK, format::release_1_shipped, math,
};

use crate::{
    anatomy::PartKind,
    fault,
    settings::{DataEffect, Settings},
    state::{AttachmentKind, EffectState, Part, State},
    values::{BodyEvent, Damage, Event, Harm, Layer},
};

/// An effect's code. It runs once a metabolic tick for each part that has the effect.
///
/// To keep machines in agreement it must read nothing but its argument, and avoid the standard
/// library's `sin`, `exp` and the like.
pub type EffectFn = fn(&mut EffectStep<'_>);

/// The functions that the game has registered, by name.
pub(crate) type EffectCode = BTreeMap<Name, Registered>;

#[derive(Clone)]
pub(crate) struct Registered {
    function: EffectFn,
    /// Its name is also that of an effect that was built in after release 1. The game's code then
    /// wins, since the game may be older than that effect.
    shadows_built_in: bool,
}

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

    /// Runs an effect from the settings. The first number of its state is the seconds that the effect has run.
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

/// The effects that a part can be given.
#[derive(Clone, Copy)]
pub(crate) struct Effects<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) code: &'a EffectCode,
}

impl Effects<'_> {
    /// Starts an effect on a part, in place of any of the same name.
    pub(crate) fn add(
        self,
        state: &mut State,
        part: u32,
        effect: &str,
        memory: EffectState,
    ) -> Result<()> {
        let known = || names(self.settings, self.code);
        let name = known().find(|name| name.matches(effect));
        let name = *name.ok_or_else(|| Error::unknown("effect", effect, known()))?;
        if !memory.iter().all(|value| value.is_finite()) {
            let why = "an effect's state must be finite numbers";
            return Err(Error::new(ErrorKind::NotFinite, why));
        }
        state.remove_attachments(part, |kind| kind.is_effect(effect));
        state.add_attachment(part, AttachmentKind::Effect { name, state: memory })
    }

    /// Runs one tick of each effect on a part, and returns whether it had any.
    pub(crate) fn run(
        self,
        state: &mut State,
        events: &mut Vec<Event>,
        part: u32,
        seconds: f64,
    ) -> bool {
        let mut any = false;
        let mut next = state.parts[part].first_attachment;
        while let Some(at) = next {
            next = state.attachments[at].next;
            let AttachmentKind::Effect { name, state: memory } = &mut state.attachments[at].kind
            else {
                continue;
            };
            any = true;
            let (name, kind) = (*name, state.anatomies.kind(state.parts[part].kind));
            let finished = self.run_one(name, memory, &mut state.parts[part], kind, seconds);
            if finished != Ok(false) {
                state.remove_attachments(part, |kind| kind.is_effect(&name));
            }
            if let Err(problem) = finished {
                let message = format!("effect `{name}`: {problem}");
                events.push(state.event(BodyEvent::Fault { part: state.part_ref(part), message }));
            }
        }
        any
    }

    /// Returns whether the effect has finished. It works on copies, so a fault changes nothing.
    fn run_one(
        self,
        name: Name,
        memory: &mut EffectState,
        part: &mut Part,
        kind: &PartKind,
        seconds: f64,
    ) -> Result<bool, String> {
        let mut step = EffectStep {
            kind,
            damage: part.damage.clone(),
            state: *memory,
            seconds,
            perfused: part.perfused,
            finished: false,
            error: None,
        };
        fault::isolate(|| {
            let is_shadowed = self.code.get(&name).is_some_and(|code| code.shadows_built_in);
            match self.settings.effects.get(&name).filter(|_| !is_shadowed) {
                Some(data) => step.run_data(data),
                None => (self.code[&name].function)(&mut step),
            }
            step.problem().map_or(Ok(()), Err)
        })?;
        (part.damage, *memory) = (step.damage, step.state);
        Ok(step.finished)
    }
}

pub(crate) fn register(
    settings: &Settings,
    code: &mut EffectCode,
    name: &str,
    function: EffectFn,
) -> Result<()> {
    let name = Name::new(name)?;
    let shadows_built_in =
        !release_1_shipped("effects", &name) && Settings::default().effects.contains_key(&name);
    if code.contains_key(&name) || (settings.effects.contains_key(&name) && !shadows_built_in) {
        let why = format!("there is already an effect called `{name}`");
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    code.insert(name, Registered { function, shadows_built_in });
    Ok(())
}
