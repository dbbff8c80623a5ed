//! Physical explosives and their fragments, as an explosion and flight want them.

use std::f32::consts::PI;

use woundline_core::math;

use super::{FragmentSettings, PhysicalEntry};

/// Of steel, in kg/m³.
const DENSITY: f32 = 7850.0;

/// Gurney's constant for TNT, and the share of his speed that fragments really reach.
const GURNEY_MPS: f32 = 2440.0;
const GURNEY_SHARE: f32 = 0.8;

/// A casing of this mass breaks into this many fragments. A heavier one is thicker, and breaks into
/// larger ones.
const GRENADE: (f32, f32) = (0.21, 1000.0);

/// The drag coefficient of a ball, at the speeds at which it wounds.
const BALL_DRAG: f32 = 0.92;

#[derive(Clone, Copy)]
pub(crate) struct Physical {
    /// The cube root of its charge in kg, by which every distance and time scales.
    pub(crate) scale: f32,
    pub(crate) tiles_per_metre: f32,
    pub(crate) fragments: u32,
    pub(crate) mean_kg: f32,
    pub(crate) speed_mps: f32,
    pub(crate) balls: bool,
    /// Its width and height, in degrees.
    pub(crate) fan: Option<[f32; 2]>,
}

impl Physical {
    pub(super) fn new(entry: &PhysicalEntry, tiles_per_metre: f32) -> Self {
        let PhysicalEntry { charge_kg, casing_kg, .. } = *entry;
        let usual = (GRENADE.1 * libm::cbrtf(casing_kg / GRENADE.0) + 0.5) as u32;
        let fragments = if casing_kg > 0.0 { entry.fragments.unwrap_or(usual) } else { 0 };
        let gurney_mps = GURNEY_MPS / (casing_kg / charge_kg + 0.6).sqrt();
        Self {
            scale: libm::cbrtf(charge_kg),
            tiles_per_metre,
            fragments,
            mean_kg: casing_kg / fragments.max(1) as f32,
            speed_mps: entry.speed_mps.unwrap_or(GURNEY_SHARE * gurney_mps),
            balls: entry.balls.unwrap_or(false),
            fan: entry.fan,
        }
    }
}

/// A fragment keeps its mass in one byte, with eight steps to each doubling from about 1 mg.
#[derive(Clone, Copy)]
pub(crate) struct FragmentSize {
    pub(crate) mass_kg: f32,
    pub(crate) area_m2: f32,
    /// The share of its speed that it loses to the air in each tile.
    pub(crate) drag: f32,
}

impl FragmentSize {
    /// The bits of the mass at step 0, and of one step.
    const LEAST: u32 = (1.125_f32 / (1 << 20) as f32).to_bits();
    const STEP: u32 = 1 << 20;

    /// The step that is nearest to a mass.
    #[inline]
    pub(crate) fn step_of(mass_kg: f32) -> u8 {
        ((mass_kg.to_bits() + Self::STEP / 2).saturating_sub(Self::LEAST) / Self::STEP).min(255)
            as u8
    }

    /// Every step of ragged fragments, and then of balls.
    pub(super) fn table(rules: &FragmentSettings, air_density: f32, tile_m: f32) -> Vec<Self> {
        let size = |index: u32| {
            let mass_kg = f32::from_bits(Self::LEAST + index % 256 * Self::STEP);
            let side_m = libm::cbrtf(mass_kg / DENSITY);
            let (shape, coefficient) = match index < 256 {
                true => (2.0, rules.drag),
                false => (libm::cbrtf(9.0 * PI / 16.0), BALL_DRAG),
            };
            let area_m2 = shape * side_m * side_m;
            let per_m = air_density * coefficient * area_m2 / (2.0 * mass_kg);
            // Flight knows a fragment by its drag, so that is never quite 0.
            Self { mass_kg, area_m2, drag: math::max(per_m * tile_m, 1e-9) }
        };
        (0..512).map(size).collect()
    }

    /// The diameter of a disc of its area.
    pub(crate) fn width_mm(&self) -> f32 {
        2000.0 * (self.area_m2 / PI).sqrt()
    }
}
