//! A cartridge as flight wants it.

use woundline_core::{
    Name, math,
    penetration::{PLAIN_BULLET_G, PLAIN_BULLET_MM, area_m2},
};

use super::{Bullet, CartridgeEntry, DragModel, ProjectileSettings, Weapon};

/// The energy that a point of a weapon's power stands for.
pub(crate) const JOULES_PER_POWER: f32 = 12.5;

/// A ballistic coefficient of 1 lb/in², in kg/m².
const KG_PER_M2: f32 = 703.07;

/// Past this, a weapon's power no longer makes its ray pierce more.
const MOST_JOULES: f32 = 5e7;

#[derive(Clone, Copy)]
pub(crate) struct Round {
    /// The name that its shots go by: its cartridge's, or its weapon's.
    pub(crate) name: Name,
    pub(crate) cartridge: Name,
    pub(crate) bullet: Bullet,
    pub(crate) mass_kg: f32,
    pub(crate) area_m2: f32,
    pub(crate) muzzle_mps: f32,
    pub(crate) pellets: u32,
    /// In degrees from the bore.
    pub(crate) spread: f32,
    pub(crate) drag: DragModel,
    /// The share of its speed that it loses in each metre, for a drag coefficient of 1.
    pub(crate) drag_per_m: f32,
    pub(crate) mach_per_mps: f32,
}

impl Round {
    pub(super) fn new(
        [name, cartridge]: [Name; 2],
        entry: &CartridgeEntry,
        air: &ProjectileSettings,
    ) -> Self {
        Self {
            name,
            cartridge,
            bullet: entry.bullet(),
            mass_kg: entry.mass_g / 1000.0,
            area_m2: area_m2(entry.calibre_mm / 1000.0),
            muzzle_mps: entry.muzzle_mps,
            pellets: entry.pellets,
            spread: entry.spread,
            drag: entry.drag,
            drag_per_m: air.air_density * std::f32::consts::PI
                / (8.0 * KG_PER_M2 * entry.ballistic_coefficient),
            mach_per_mps: 1.0 / math::max(air.sound_mps, 1.0),
        }
    }

    /// A pistol's bullet, at the speed that gives it the power of a weapon that has no cartridge.
    pub(crate) fn plain(weapon: &Weapon, air: &ProjectileSettings) -> Self {
        let joules = math::min(weapon.power() * JOULES_PER_POWER, MOST_JOULES);
        let entry = CartridgeEntry {
            mass_g: PLAIN_BULLET_G,
            calibre_mm: PLAIN_BULLET_MM,
            muzzle_mps: (2000.0 * joules / PLAIN_BULLET_G).sqrt(),
            drag: DragModel::G1,
            ballistic_coefficient: 0.165,
            pellets: 1,
            spread: 0.0,
            tumbles_after_m: None,
        };
        Self::new([weapon.name(), Name::default()], &entry, air)
    }

    /// Its mass and area, which are all that cover asks of it.
    #[inline]
    pub(crate) fn bulk(&self) -> [f32; 2] {
        [self.mass_kg, self.area_m2]
    }

    /// The energy of one of its pellets at this speed.
    #[inline]
    pub(crate) fn joules(&self, speed_mps: f32) -> f32 {
        self.mass_kg * speed_mps * speed_mps / 2.0
    }

    /// The reverse of [`joules`](Self::joules).
    #[inline]
    pub(crate) fn speed_mps(&self, joules: f32) -> f32 {
        (2.0 * joules / self.mass_kg).sqrt()
    }
}
