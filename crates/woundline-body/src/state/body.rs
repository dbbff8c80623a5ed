//! The state of a whole body: its blood, its physiology and its history.

use arrayvec::ArrayVec;
use woundline_core::{Name, math};

use super::{conditions::Conditions, names::PackedSource, summary::PartSummary};
use crate::{
    anatomy::{MAX_BRAINS, Physiology},
    values::{Air, DeathCause, Faculty, is_plausible},
};

/// The largest venous return, over the resting one. Overfull veins collapse where they enter the
/// chest, which limits the flow.
pub(crate) const MAX_RETURN: f64 = 1.1;

/// A tick is limited by memory, so what each tick reads comes first, in as few cache lines as it can.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Body {
    pub(crate) anatomy: u32,
    pub(crate) root: Option<u32>,
    pub(crate) death: Option<DeathCause>,
    pub(crate) suspended: bool,
    /// Its last step failed, so another failure raises no second event.
    pub(crate) faulted: bool,
    /// A cache: it cannot act, and `Downed` has said so.
    pub(crate) down: bool,
    /// Stays at rest if its anatomy has no physiology.
    pub(crate) physiology: PhysiologyState,
    pub(crate) air: Air,
    pub(crate) blood: Blood,
    /// A cache. A change to the parts clears it, and the next tick rebuilds it.
    pub(crate) summary: Option<PartSummary>,
    pub(crate) history: History,
    /// For the pulse model: the last tick only advanced the heartbeat, so the next need do no more.
    pub(crate) steady: bool,
    /// A cache: its wounds have been merged as far as they can be, and have not changed since.
    pub(crate) compacted: bool,
    pub(crate) origin: u32,
    pub(crate) name: Name,
    pub(crate) tag: u64,
    /// The brains that keep it alive. They may be loose, or in another body.
    pub(crate) brains: ArrayVec<u32, MAX_BRAINS>,
    pub(crate) conditions: Conditions,
}

impl Body {
    pub(crate) fn is_conscious(&self) -> bool {
        self.death.is_none() && self.history.has(Faculty::Consciousness)
    }
}

/// These are `f64`, since an `f32` would round away one tick's change to a slow sum.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Blood {
    pub(crate) volume_ml: f64,
    pub(crate) lost_ml: f64,
    pub(crate) gained_ml: f64,
    /// For the pulse model: the oxygen that the blood holds.
    pub(crate) oxygen_mmol: f64,
    /// For the pulse model: the progress to the next heartbeat, from 0 to 1.
    pub(crate) beat: f64,
}

impl Blood {
    pub(crate) fn is_valid(&self, full_ml: f64) -> bool {
        (0.0..=full_ml).contains(&self.volume_ml)
            && self.beat.abs() <= 1.0
            && [self.lost_ml, self.gained_ml, self.oxygen_mmol].into_iter().all(is_plausible)
    }

    /// Loses `ml`, or all that is left, and returns what was lost.
    pub(crate) fn spill(&mut self, ml: f64) -> f64 {
        let ml = math::min(ml, self.volume_ml);
        (self.volume_ml, self.lost_ml) = (self.volume_ml - ml, self.lost_ml + ml);
        ml
    }

    /// Gains `ml`, or as much as fits, and returns what was gained.
    pub(crate) fn gain(&mut self, ml: f64, full_ml: f64) -> f64 {
        let volume_ml = math::min(self.volume_ml + ml, full_ml);
        let ml = volume_ml - self.volume_ml;
        (self.volume_ml, self.gained_ml) = (volume_ml, self.gained_ml + ml);
        ml
    }
}

/// The variables of the pressure model. Flows, pressures and rates are ratios to their resting values.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PhysiologyState {
    /// Cardiac output.
    pub(crate) output: f64,
    /// Mean arterial pressure.
    pub(crate) pressure: f64,
    /// How far the reflex has narrowed the blood vessels, from 0 to 1.
    pub(crate) tone: f64,
    /// Multiplies the rate of each heart that follows the reflex.
    pub(crate) heart_rate_factor: f64,
    pub(crate) breath_rate_factor: f64,
    /// The partial pressure of oxygen in the lungs, in mmHg.
    pub(crate) oxygen_tension: f64,
    /// The sharp pain of fresh wounds, which fades.
    pub(crate) pang: f64,
    /// The pain that is felt, from 0 to 1.
    pub(crate) pain: f64,
    /// The time since the last round, which does all the slow work.
    pub(crate) since_healing_s: f64,
    /// While it is so calm that it is stepped only in rounds, the time since its last step.
    pub(crate) dozed_s: Option<f32>,
    pub(crate) cpr: bool,
}

impl PhysiologyState {
    pub(crate) fn at_rest(figures: Option<&Physiology>) -> Self {
        Self {
            output: 1.0,
            pressure: 1.0,
            tone: 0.0,
            heart_rate_factor: 1.0,
            breath_rate_factor: 1.0,
            oxygen_tension: figures.map_or(0.0, |figures| figures.resting_tension),
            pang: 0.0,
            pain: 0.0,
            since_healing_s: 0.0,
            dozed_s: None,
            cpr: false,
        }
    }

    /// A corpse has no flow, pressure or breath, and keeps the oxygen that it had.
    pub(crate) fn after_death(self) -> Self {
        Self {
            output: 0.0,
            pressure: 0.0,
            breath_rate_factor: 0.0,
            oxygen_tension: self.oxygen_tension,
            ..Self::at_rest(None)
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        // Naming every field makes a new one a compile error here until it is checked.
        let Self {
            output,
            pressure,
            tone,
            heart_rate_factor,
            breath_rate_factor,
            oxygen_tension,
            pang,
            pain,
            since_healing_s,
            dozed_s,
            cpr: _,
        } = *self;
        (0.0..=MAX_RETURN).contains(&output)
            && dozed_s.is_none_or(|seconds| (0.0..=60.0).contains(&seconds))
            && [tone, pain].iter().all(|share| (0.0..=1.0).contains(share))
            && [
                pressure,
                heart_rate_factor,
                breath_rate_factor,
                oxygen_tension,
                pang,
                since_healing_s,
            ]
            .into_iter()
            .all(is_plausible)
    }
}

/// What a body remembers for its autopsy. As in [`Body`], what each tick touches comes first.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct History {
    /// By faculty, the tick in which it was lost, or 0 while the body has it.
    pub(crate) lost_at: [u64; Faculty::ALL.len()],
    /// A cache: its closed wounds were acquitted in this tick, and none has gained blame since.
    pub(crate) acquitted_at: Option<u64>,
    /// The head of the list of wounds that have healed, or have left with their parts.
    pub(crate) past_wounds: Option<u32>,
    pub(crate) died_at: u64,
    /// Without a physiology, the last attacker, as there are no wounds to blame. With one, whoever
    /// took its air while it lives, and once it is dead the killer that no wound records.
    pub(crate) last_attack: Option<PackedSource>,
    pub(crate) first_track: Option<u32>,
    /// A cache: it has no more tracks than this. Counting them would miss the CPU's cache for each.
    pub(crate) most_tracks: Option<u8>,
}

impl History {
    pub(crate) fn has(&self, faculty: Faculty) -> bool {
        self.lost_at[faculty as usize] == 0
    }

    pub(crate) fn has_every_faculty(&self) -> bool {
        Faculty::ALL.iter().all(|faculty| self.has(*faculty))
    }
}
