//! Poncelet's law: how a missile loses its energy in anything that it pierces, be it flesh or a wall.

use crate::math;

/// The energy that one point of damage stands for. It makes the released pistol a 9 mm bullet.
pub const JOULES_PER_POINT: f32 = 50.0;

/// The mass and calibre of the bullet that stands for a weapon that has only a power.
pub const PLAIN_BULLET_G: f32 = 8.0;
/// See [`PLAIN_BULLET_G`].
pub const PLAIN_BULLET_MM: f32 = 9.0;

/// The drag coefficient of a missile inside a solid or a liquid.
const DRAG_COEFFICIENT: f32 = 0.5;

/// The area that a missile of this width shows.
pub fn area_m2(width_m: f32) -> f32 {
    std::f32::consts::FRAC_PI_4 * width_m * width_m
}

/// What one medium does to one missile: along each metre it takes `force + decay × joules`.
#[derive(Clone, Copy, Debug)]
pub struct Resistance {
    /// From the medium's strength, in newtons.
    pub force: f32,
    /// From its density, for each metre.
    pub decay: f32,
}

impl Resistance {
    /// `density` is in kg/m³.
    #[inline]
    pub fn new(strength_pa: f32, density: f32, mass_kg: f32, area_m2: f32) -> Self {
        Self {
            force: area_m2 * strength_pa,
            decay: area_m2 * (density * DRAG_COEFFICIENT) / mass_kg,
        }
    }

    /// The energy that is left after `length_m`.
    #[inline]
    pub fn energy_after(self, joules: f32, length_m: f32) -> f32 {
        let left = if self.decay > 0.0 {
            let floor = self.force / self.decay;
            joules + (joules + floor) * libm::expm1f(-self.decay * length_m)
        } else {
            joules - self.force * length_m
        };
        math::snap(math::max(left, 0.0))
    }

    /// How far a missile goes before it stops.
    #[inline]
    pub fn depth_m(self, joules: f32) -> f32 {
        if self.decay > 0.0 {
            libm::log1pf(joules * self.decay / self.force) / self.decay
        } else {
            joules / self.force
        }
    }
}
