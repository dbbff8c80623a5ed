//! Diseases, poisons and whatever else a game attaches to a part.

use std::collections::BTreeMap;

use woundline_core::{
    Error, ErrorKind, Name, Result, clock::ROUNDING_SLACK, format::release_1_shipped, math,
    source::Source,
};

use super::{
    blame::{self, Cause},
    damage::{self, Sizes},
};
use crate::{
    anatomy::PartKind,
    fault,
    settings::{DataEffect, Settings},
    state::{AttachmentKind, Culprit, EffectState, PackedSource, Part, State, VitalOrgans},
    values::{BodyEvent, Damage, Event, Harm, Layer, PartId},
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
    dealt: Sizes,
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

    /// Damages the part, through its susceptibility. The harms of many ticks add up to wounds.
    pub fn hurt(&mut self, harm: Harm) {
        if self.accepts(harm) {
            self.kind.inflict(&mut self.damage, harm);
            self.dealt.add(self.kind, harm);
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

/// The harm of one tick of an effect. Its wounds are opened after the tick, which must not relink them.
#[derive(Clone, Copy)]
pub(crate) struct PendingHarm {
    pub(crate) part: PartId,
    effect: Name,
    dealt: Sizes,
    source: Option<PackedSource>,
}

impl PendingHarm {
    /// Who gave the effect, if the game said.
    pub(crate) fn named_source(&self, state: &State) -> Option<Source> {
        self.source.map(|source| source.unpack(&state.names))
    }

    pub(crate) fn apply(&self, state: &mut State, events: &mut Vec<Event>) {
        let Some(part) = state.parts.resolve(self.part.0) else { return };
        let cause = match self.named_source(state) {
            Some(source) if state.physiology_of(part).is_none() => {
                blame::begin_attack(state, part, source)
            }
            Some(source) => Cause::new(state, source),
            None if state.physiology_of(part).is_none() => return,
            None => Cause::new(state, with_name(Source::default(), self.effect)),
        };
        damage::add_up(state, events, part, &self.dealt, &cause);
    }
}

/// Names a source after its effect or drug, unless it names a weapon.
pub(crate) fn with_name(mut source: Source, name: Name) -> Source {
    if source.weapon.is_empty() {
        source.weapon = name;
    }
    source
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
        source: Option<Source>,
    ) -> Result<()> {
        let known = || names(self.settings, self.code);
        let name = known().find(|name| name.matches(effect));
        let name = *name.ok_or_else(|| Error::unknown("effect", effect, known()))?;
        if !memory.iter().all(|value| value.is_finite()) {
            let why = "an effect's state must be finite numbers";
            return Err(Error::new(ErrorKind::NotFinite, why));
        }
        state.remove_attachments(part, |kind| kind.is_effect(effect));
        state.check_attachment_room()?;
        let culprit = source.map(|source| Culprit {
            source: blame::begin_attack(state, part, with_name(source, name)).packed,
            organs: VitalOrgans::of(state.kind(part)),
        });
        state.add_attachment(part, AttachmentKind::Effect { name, state: memory }, culprit)
    }

    /// Runs one tick of each effect on a part, and returns whether it had any.
    pub(crate) fn run(
        self,
        state: &mut State,
        events: &mut Vec<Event>,
        harms: &mut Vec<PendingHarm>,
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
            let result = self.run_one(name, memory, &mut state.parts[part], kind, seconds);
            if let Some((_, dealt)) = result.as_ref().ok().filter(|(_, dealt)| !dealt.is_none()) {
                let source = state.attachments[at].culprit.map(|culprit| culprit.source);
                harms.push(PendingHarm {
                    part: state.part_id(part),
                    effect: name,
                    dealt: *dealt,
                    source,
                });
            }
            let finished = result.map(|(finished, _)| finished);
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

    /// Returns whether the effect has finished, and what it dealt. It works on copies, so a fault
    /// changes nothing.
    fn run_one(
        self,
        name: Name,
        memory: &mut EffectState,
        part: &mut Part,
        kind: &PartKind,
        seconds: f64,
    ) -> Result<(bool, Sizes), String> {
        let mut step = EffectStep {
            kind,
            damage: part.damage.clone(),
            dealt: Sizes::default(),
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
        Ok((step.finished, step.dealt))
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
