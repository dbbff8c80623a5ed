//! How a blow loses its energy in tissue.

use woundline_core::math;

use crate::values::{Blow, JOULES_PER_POINT, Strength};

// Poncelet's law: a missile of area A at speed v is slowed by a force of A × (STRENGTH + DRAG × v² / 2).
// The figures are fitted to 10% gelatin, and the test below gives the two points.
const STRENGTH_PA: f32 = 1.55e6;
/// The density of tissue times a drag coefficient of 0.5.
const DRAG_KG_PER_M3: f32 = 515.0;

/// A missile with less energy than this for its area does not pierce the skin: 15 J/cm².
const SKIN_J_PER_M2: f32 = 15e4;

/// A missile that loses energy faster than this, as a rifle's bullet does and a pistol's does not,
/// stretches the tissue beside its path until that tears.
const TEARING_J_PER_M: f32 = 2500.0;
/// The energy that tears a cubic metre so.
const TEARING_J_PER_M3: f32 = 2e7;

/// The energy that a blow has left. Along a metre of flesh it loses `force + decay × joules`.
#[derive(Clone, Copy)]
pub(super) struct Energy {
    pub(super) joules: f32,
    force: f32,
    decay: f32,
    mass_kg: Option<f32>,
    area_m2: f32,
}

impl Energy {
    pub(super) fn of(blow: &Blow) -> Self {
        let joules = math::snap(blow.points() * JOULES_PER_POINT);
        match blow.strength {
            Strength::Physical { mass_kg, .. } => {
                let area_m2 = std::f32::consts::FRAC_PI_4 * blow.width_m * blow.width_m;
                let (force, decay) = (area_m2 * STRENGTH_PA, area_m2 * DRAG_KG_PER_M3 / mass_kg);
                Self { joules, force, decay, mass_kg: Some(mass_kg), area_m2 }
            }
            Strength::Points { depth_m, .. } => {
                let force = math::max(joules, 1e-3) / math::max(depth_m, 1e-6);
                Self { joules, force, decay: 0.0, mass_kg: None, area_m2: 0.0 }
            }
        }
    }

    pub(super) fn pierces_skin(&self) -> bool {
        self.joules >= SKIN_J_PER_M2 * self.area_m2
    }

    /// How far beyond its own width it tears tissue.
    pub(super) fn cavity_m(&self) -> f32 {
        let excess = math::max(self.decay * self.joules - TEARING_J_PER_M, 0.0);
        (excess / (std::f32::consts::PI * TEARING_J_PER_M3)).sqrt()
    }

    pub(super) fn speed_mps(&self) -> f32 {
        self.mass_kg.map_or(0.0, |mass_kg| (2.0 * self.joules / mass_kg).sqrt())
    }

    /// Goes up to `length_m` through something `resistance` times as hard as flesh. Returns the
    /// energy lost and the length gone.
    #[inline]
    pub(super) fn advance(&mut self, length_m: f32, resistance: f32) -> (f32, f32) {
        let (before, flesh_m) = (self.joules, length_m * resistance);
        let left = if self.decay > 0.0 {
            let floor = self.force / self.decay;
            before + (before + floor) * libm::expm1f(-self.decay * flesh_m)
        } else {
            before - self.force * flesh_m
        };
        self.joules = math::snap(math::max(left, 0.0));
        if self.joules > 0.0 {
            return (before - self.joules, length_m);
        }
        let range_m = if self.decay > 0.0 {
            libm::log1pf(before * self.decay / self.force) / self.decay
        } else {
            before / self.force
        };
        (before, math::min(range_m / resistance, length_m))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missiles_go_as_deep_as_in_gelatin() {
        for (blow, depth_m, tolerance_m) in [
            (Blow::fragment(0.375, 4.5, 180.0), 0.085, 0.01),
            (Blow::bullet(14.9, 11.5, 265.0), 0.66, 0.165),
        ] {
            let (_, gone) = Energy::of(&blow).advance(10.0, 1.0);
            assert!((gone - depth_m).abs() <= tolerance_m, "{gone}");
        }
    }

    #[test]
    fn skin_is_pierced_between_12_and_19_joules_a_square_centimetre() {
        let pierces = |joules: f32| {
            let one_cm2 = Blow::fragment(2.0, 11.284, (joules * 1000.0).sqrt());
            Energy::of(&one_cm2).pierces_skin()
        };
        assert!(!pierces(12.0) && pierces(19.0));
    }
}
