//! How a blow loses its energy in tissue.

use woundline_core::{
    math,
    penetration::{JOULES_PER_POINT, Resistance, area_m2},
};

use crate::values::{Blow, Strength};

// The figures are fitted to 10% gelatin, and the test below gives the two points.
const STRENGTH_PA: f32 = 1.55e6;
const DENSITY: f32 = 1030.0;

/// A long bullet that has turned sideways shows this many times its area.
const TUMBLED: f32 = 4.0;

/// A missile with less energy than this for its area does not pierce the skin: 15 J/cm².
const SKIN_J_PER_M2: f32 = 15e4;

/// A missile that loses energy faster than this, as a rifle's bullet does and a pistol's does not,
/// stretches the tissue beside its path until that tears.
const TEARING_J_PER_M: f32 = 2500.0;
/// The energy that tears a cubic metre so.
const TEARING_J_PER_M3: f32 = 2e7;

/// The energy that a blow has left.
#[derive(Clone, Copy)]
pub(super) struct Energy {
    pub(super) joules: f32,
    in_flesh: Resistance,
    /// How much more flesh it crosses before it tumbles, if it is going to.
    pub(super) tumbles_in_m: Option<f32>,
    mass_kg: Option<f32>,
    area_m2: f32,
}

impl Energy {
    pub(super) fn of(blow: &Blow) -> Self {
        let joules = math::snap(blow.points() * JOULES_PER_POINT);
        let (mass_kg, tumbles_in_m) = match blow.strength {
            Strength::Physical { mass_kg, .. } => (mass_kg, None),
            Strength::Tumbling { mass_kg, after_m, .. } => (mass_kg, Some(after_m)),
            Strength::Points { depth_m, .. } => {
                let force = math::max(joules, 1e-3) / math::max(depth_m, 1e-6);
                let in_flesh = Resistance { force, decay: 0.0 };
                return Self { joules, in_flesh, tumbles_in_m: None, mass_kg: None, area_m2: 0.0 };
            }
        };
        let area_m2 = area_m2(blow.width_m);
        let in_flesh = Resistance::new(STRENGTH_PA, DENSITY, mass_kg, area_m2);
        Self { joules, in_flesh, tumbles_in_m, mass_kg: Some(mass_kg), area_m2 }
    }

    pub(super) fn pierces_skin(&self) -> bool {
        self.joules >= SKIN_J_PER_M2 * self.area_m2
    }

    /// How far beyond its own width it tears tissue.
    pub(super) fn cavity_m(&self) -> f32 {
        let excess = math::max(self.in_flesh.decay * self.joules - TEARING_J_PER_M, 0.0);
        (excess / (std::f32::consts::PI * TEARING_J_PER_M3)).sqrt()
    }

    /// The same missile, turned sideways.
    pub(super) fn tumbled(self) -> Self {
        let Resistance { force, decay } = self.in_flesh;
        let in_flesh = Resistance { force: force * TUMBLED, decay: decay * TUMBLED };
        Self { in_flesh, tumbles_in_m: None, ..self }
    }

    pub(super) fn speed_mps(&self) -> f32 {
        self.mass_kg.map_or(0.0, |mass_kg| (2.0 * self.joules / mass_kg).sqrt())
    }

    /// Goes up to `length_m` through something `resistance` times as hard as flesh. Returns the
    /// energy lost and the length gone.
    #[inline]
    pub(super) fn advance(&mut self, length_m: f32, resistance: f32) -> (f32, f32) {
        let Some(steady_m) = self.tumbles_in_m.map(|flesh_m| flesh_m / resistance) else {
            return self.advance_steadily(length_m, resistance);
        };
        let (lost_j, gone) = self.advance_steadily(math::min(steady_m, length_m), resistance);
        if length_m <= steady_m || self.joules == 0.0 {
            self.tumbles_in_m = Some(math::max(steady_m - gone, 0.0) * resistance);
            return (lost_j, gone);
        }
        *self = self.tumbled();
        let (more_j, further) = self.advance_steadily(length_m - gone, resistance);
        (lost_j + more_j, gone + further)
    }

    #[inline]
    fn advance_steadily(&mut self, length_m: f32, resistance: f32) -> (f32, f32) {
        let before = self.joules;
        self.joules = self.in_flesh.energy_after(before, length_m * resistance);
        if self.joules > 0.0 {
            return (before - self.joules, length_m);
        }
        (before, math::min(self.in_flesh.depth_m(before) / resistance, length_m))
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
    fn a_bullet_that_tumbles_loses_more_only_past_that_depth() {
        let steady = Blow::bullet(4.02, 5.69, 922.0);
        let lost = |blow: Blow, length_m: f32| Energy::of(&blow).advance(length_m, 1.0).0;
        let tumbling = steady.tumbles_after_m(0.12);
        assert_eq!(lost(tumbling, 0.1), lost(steady, 0.1));
        assert!(lost(tumbling, 0.25) > 1.5 * lost(steady, 0.25));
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
