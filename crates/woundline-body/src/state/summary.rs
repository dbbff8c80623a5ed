//! The totals over a body's parts that each tick needs.

use woundline_core::math;

/// A cache that saves a tick from visiting every part. It depends on nothing but the state, so
/// dropping it changes no result.
#[derive(Clone, Copy, Default)]
pub(crate) struct PartSummary {
    pub(crate) parts: u32,
    pub(crate) perfused: u32,
    pub(crate) demand_mmol_per_s: f64,
    /// With a physiology, each lung counts in proportion to its health.
    pub(crate) lungs_mmol_per_s: f64,
    /// The hearts that follow the reflex.
    pub(crate) free_hearts: Hearts,
    /// The hearts that are held at a rate, or have stopped.
    pub(crate) held_hearts: Hearts,
    pub(crate) has_heart: bool,

    // The rest is filled in only for a body with a physiology.
    /// The lowest supply ratio among ordinary parts, and the lowest among brains and hearts.
    pub(crate) min_supply_ratios: [f64; 2],
    /// The lasting pain of all wounds.
    pub(crate) ache: f64,
    /// The head of the list of open wounds.
    pub(crate) first_open: Option<u32>,
    /// Some part would change in a tick even if it were offered plenty of oxygen.
    pub(crate) parts_changing: bool,
    pub(crate) needs_healing: bool,
    /// Some part is stepped only in rounds.
    pub(crate) parts_wait: bool,
    pub(crate) has_doses: bool,
    /// Blood has reached a dose that was waiting beyond a tourniquet.
    pub(crate) has_freed_doses: bool,
    /// It has a condition, or something that can bring one on.
    pub(crate) has_conditions: bool,
    /// The air that leaks into its chest, in points of wounds.
    pub(crate) air_leak: f32,
    /// Some of that comes through an unsealed hole in the wall.
    pub(crate) sucks_air: bool,
    pub(crate) bleeds_into_chest: bool,
    /// The points of the wounds that could block its airway.
    pub(crate) face_wounds: f32,
    /// The share of its skin that is burned.
    pub(crate) burned: f32,
    pub(crate) fibrillating: bool,
    /// Damage to its brain keeps it unconscious.
    pub(crate) is_comatose: bool,
    /// Some brain has oxygen, and is healthy enough to be conscious.
    pub(crate) brain_works: bool,
    /// Such a brain also has a full reserve. Waking needs this, so that a body on the edge does not
    /// wake and faint in alternate ticks.
    pub(crate) brain_recovered: bool,
    /// Some brain is on this body's circulation, and so can drive its breathing.
    pub(crate) brain_connected: bool,
    /// The spine is cut above the nerves of the breath.
    pub(crate) breath_paralysed: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Hearts {
    pub(crate) fastest_bpm: f64,
    /// What they can pump, where a healthy heart at its resting rate is 1.
    pub(crate) strength: f64,
}

impl PartSummary {
    pub(crate) fn heart_rate(&self, heart_rate_factor: f64) -> f64 {
        math::max(self.free_hearts.fastest_bpm * heart_rate_factor, self.held_hearts.fastest_bpm)
    }

    pub(crate) fn heart_strength(&self, heart_rate_factor: f64) -> f64 {
        self.free_hearts.strength * heart_rate_factor + self.held_hearts.strength
    }
}
