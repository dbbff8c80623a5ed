//! What all parts made from one entry of a file have in common.

use std::{collections::BTreeMap, sync::Arc};

use woundline_core::{Name, math, stable_order};

use super::{
    CirculationModel,
    figures::Pacing,
    file::{LayerEntry, PartEntry, Tissue},
    solid::PartSolid,
    wound_rules::WoundRules,
};
use crate::values::{DAMAGE_TYPES, Damage, DamageType, Harm, LAYERS, Layer};

/// The intake that `lung = true` gives. With a physiology, only the ratios between lungs count.
const LUNG_MMOL_PER_S: f64 = 0.5;

/// Sizes the artery of a `classic` part, in case it is attached to a body with a physiology.
const PULSE_ARTERY_PER_ML: f64 = 0.1;

/// Rounding can leave clamped damage just short of the capacity, so this share counts as full.
const NEARLY: f32 = 1.0 - 1e-6;

/// Slow starvation is dealt in this many steps, as an `f32` would round away one tick's worth.
const STARVATION_STEPS: f32 = 4096.0;

#[derive(Clone, Debug)]
pub(crate) struct PartKind {
    pub(crate) name: Name,
    pub(crate) parent: Option<u32>,
    pub(crate) organ: bool,
    pub(crate) spare: bool,
    pub(crate) severable: bool,
    pub(crate) brain: bool,
    pub(crate) foot: bool,
    pub(crate) hand: bool,
    pub(crate) eye: bool,
    pub(crate) efficiency: f32,
    pub(crate) replaces: Arc<[Name]>,
    pub(crate) heart_bpm: Option<f64>,
    pub(crate) lung_mmol_per_s: f64,
    pub(crate) need_mmol_per_s: f64,
    pub(crate) supply_ratio: f64,
    pub(crate) artery_ml_per_min: f64,
    pub(crate) reserve_s: f64,
    pub(crate) starvation_per_s: f32,
    /// The seconds without oxygen that add up before they are dealt as damage.
    pub(crate) starvation_step_s: f64,
    /// The `oxy` damage at which a starving heart stops.
    pub(crate) arrests_at: Option<f32>,
    pub(crate) destroyed_at: f32,
    pub(crate) clamped: bool,
    /// Zero for a layer that the part lacks.
    pub(crate) capacity: [f32; LAYERS],
    /// Susceptibility less resistance.
    factors: [[f32; DAMAGE_TYPES]; LAYERS],
    /// Losing it kills at once.
    pub(crate) vital: bool,
    /// Wounds in its lower half can choke its body.
    pub(crate) airway: bool,
    pub(crate) solid: Arc<PartSolid>,
    /// Its own creature's, even when it is grafted onto another.
    pub(crate) wounds: Arc<WoundRules>,
}

stable_order! {
    PartKind {
        name, parent, organ, spare, severable, brain, foot, hand, eye, efficiency, replaces,
        heart_bpm, lung_mmol_per_s, need_mmol_per_s, supply_ratio, artery_ml_per_min, reserve_s,
        starvation_per_s, starvation_step_s, arrests_at, destroyed_at, clamped, capacity, factors,
        solid, wounds,
    } + later { vital, airway };
}

/// The tables of a creature file that apply to all its parts.
pub(super) struct Common<'a> {
    pub(super) order: &'a [Name],
    pub(super) tissue: Tissue,
    pub(super) layers: &'a BTreeMap<Layer, LayerEntry>,
    pub(super) pacing: Pacing,
    pub(super) model: &'a CirculationModel,
    pub(super) wounds: &'a Arc<WoundRules>,
}

impl PartKind {
    pub(super) fn new(
        name: Name,
        entry: &PartEntry,
        solid: PartSolid,
        common: &Common<'_>,
    ) -> Self {
        let Common { order, tissue, layers, pacing, model, wounds } = *common;
        let size_factor =
            libm::pow(entry.volume_ml / tissue.capacity_volume_ml, tissue.capacity_exponent) as f32;
        let mut capacity = [0.0; LAYERS];
        let mut factors = [[0.0; DAMAGE_TYPES]; LAYERS];
        let mut needs: Vec<f64> = Vec::new();
        // In the layers' own order, so that the order in the file cannot change a sum.
        for (layer, figures) in layers.iter().filter(|(layer, _)| entry.layers.contains(layer)) {
            capacity[*layer as usize] = math::max(figures.capacity * size_factor, 1.0);
            needs.extend(figures.oxygen_need);
            for (kind, susceptibility) in &figures.susceptibility {
                let resistance = figures.resistance.get(kind).copied().unwrap_or(0.0);
                factors[*layer as usize][*kind as usize] =
                    math::max(susceptibility - resistance, 0.0);
            }
        }
        let mean_need = needs.iter().fold(0.0, |sum, need| sum + need) / needs.len().max(1) as f64;
        let destroyed_at = capacity.iter().sum::<f32>()
            * tissue.destroyed_at
            * if tissue.clamped { NEARLY } else { 1.0 };

        let pace = match (entry.brain, entry.inside) {
            (true, _) => pacing.brain,
            (_, None) => pacing.limbs,
            _ => 1.0,
        };
        let oxy_susceptibility: f32 =
            factors.iter().map(|layer| layer[DamageType::Oxy as usize]).sum();
        let survival_s =
            entry.survival_s.or(tissue.survival_s).filter(|_| oxy_susceptibility > 0.0);
        let starvation_per_s = survival_s
            .map_or(tissue.starvation_per_s, |seconds| destroyed_at / oxy_susceptibility / seconds);

        let (supply_ratio, artery_per_ml, arrest_above) = match model {
            CirculationModel::Pulse(circulation) => {
                (circulation.supply_ratio, PULSE_ARTERY_PER_ML, None)
            }
            CirculationModel::Pressure(figures) => (
                figures.blood.supply_ratio,
                figures.blood.artery_per_ml,
                Some(figures.blood.arrest_above),
            ),
        };
        let has_vessels = entry.layers.contains(&Layer::Circulatory);
        let artery = entry.artery_ml_per_min.unwrap_or(entry.volume_ml * artery_per_ml);
        Self {
            name,
            parent: order
                .iter()
                .position(|other| Some(*other) == entry.parent())
                .map(|index| index as u32),
            organ: entry.inside.is_some(),
            spare: entry.spare,
            severable: entry.severable.unwrap_or(true),
            brain: entry.brain,
            foot: entry.foot,
            hand: entry.hand,
            eye: entry.eye,
            efficiency: entry.efficiency.unwrap_or(1.0),
            replaces: entry.replaces.as_slice().into(),
            heart_bpm: entry.heart_bpm,
            lung_mmol_per_s: match entry.lung_mmol_per_s {
                0.0 if entry.lung => LUNG_MMOL_PER_S,
                given => given,
            },
            need_mmol_per_s: mean_need * entry.volume_ml,
            supply_ratio: entry.supply_ratio.unwrap_or(supply_ratio),
            artery_ml_per_min: if has_vessels { artery } else { 0.0 },
            reserve_s: entry.reserve_s / pace,
            starvation_per_s: starvation_per_s * pace as f32,
            starvation_step_s: f64::from(survival_s.unwrap_or(0.0) / STARVATION_STEPS) / pace,
            arrests_at: entry.heart_bpm.and(arrest_above).map(|share| share as f32 * destroyed_at),
            destroyed_at,
            clamped: tissue.clamped,
            capacity,
            factors,
            vital: entry.vital,
            airway: entry.airway,
            solid: Arc::new(solid),
            wounds: Arc::clone(wounds),
        }
    }

    pub(crate) fn has(&self, layer: Layer) -> bool {
        self.capacity[layer as usize] > 0.0
    }

    pub(crate) fn is_lung(&self) -> bool {
        self.lung_mmol_per_s > 0.0
    }

    pub(crate) fn is_heart(&self) -> bool {
        self.heart_bpm.is_some()
    }

    /// A measure of its size that follows its area, as a layer's capacity does.
    pub(crate) fn largest_capacity(&self) -> f32 {
        self.capacity.into_iter().fold(0.0, math::max)
    }

    pub(crate) fn factor(&self, layer: Layer, kind: DamageType) -> f32 {
        self.factors[layer as usize][kind as usize]
    }

    /// Whether it is a brain or a heart. Their vessels stay open when the reflex narrows the rest, so
    /// their flow follows the pressure.
    pub(crate) fn is_spared_by_reflex(&self) -> bool {
        self.brain || self.heart_bpm.is_some()
    }

    /// Whether the damage on a layer has reached its capacity.
    pub(crate) fn is_spent(&self, damage: &Damage, layer: Layer) -> bool {
        damage.on(layer) >= self.capacity[layer as usize] * if self.clamped { NEARLY } else { 1.0 }
    }

    /// From 1 when whole to 0 at destruction.
    pub(crate) fn health(&self, damage: &Damage) -> f32 {
        math::max(1.0 - damage.total() / self.destroyed_at, 0.0)
    }

    /// Deals a harm through the susceptibility, and returns what its layer took.
    pub(crate) fn inflict(&self, damage: &mut Damage, Harm { layer, kind, amount }: Harm) -> f32 {
        let mut amount = math::snap(amount * self.factor(layer, kind));
        if self.clamped {
            amount =
                math::min(amount, math::max(self.capacity[layer as usize] - damage.on(layer), 0.0));
        }
        damage.change(layer, kind, amount);
        amount
    }
}
