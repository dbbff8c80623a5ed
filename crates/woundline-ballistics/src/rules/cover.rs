//! What a material does to a bullet or a blast that crosses it.

use woundline_core::{math, penetration::Resistance, random::Random};

use crate::settings::{CoverSettings, MaterialEntry, MaterialKind};

/// The least and the most of its speed into a surface that a ricochet takes back out. It is
/// little, so a ricochet leaves at a flatter angle than it came.
const REBOUND: [f32; 2] = [0.2, 0.5];

/// A material, as missiles and blasts find it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cover {
    /// In kg/m³.
    density: f32,
    /// `None` if nothing pierces it.
    strength_pa: Option<f32>,
    thickness_m: Option<f32>,
    ricochet_sine: f32,
    pub(crate) brittle: bool,
}

impl Cover {
    pub(crate) fn new(entry: &MaterialEntry, rules: &CoverSettings) -> Self {
        let (density, strength_mpa) = match entry.kind {
            MaterialKind::Empty => (0.0, Some(0.0)),
            MaterialKind::Liquid => {
                (entry.density.unwrap_or(rules.liquid_density), entry.strength_mpa.or(Some(0.0)))
            }
            _ => (entry.density.unwrap_or(rules.solid_density), entry.strength_mpa),
        };
        Self {
            density: math::snap(density),
            strength_pa: strength_mpa.map(|strength| math::snap(strength) * 1e6),
            thickness_m: entry.thickness_m,
            ricochet_sine: libm::sinf(entry.ricochet_angle.to_radians()),
            brittle: entry.brittle,
        }
    }

    /// Whether a missile glances off. `sine` is that of the angle between its path and the surface.
    #[inline]
    pub(crate) fn deflects(&self, sine: f32) -> bool {
        self.ricochet_sine > 0.0 && sine < self.ricochet_sine
    }

    /// The share of a tile or voxel that it fills.
    #[inline]
    pub(crate) fn fill(&self, cell_m: f32) -> f32 {
        self.thickness_m.map_or(1.0, |thickness_m| math::min(thickness_m / cell_m, 1.0))
    }

    /// How much of it lies along a chord through a shape. A thin material is one sheet.
    pub(crate) fn in_shape_m(&self, chord_m: f32, sine: f32) -> f32 {
        let slanted = |thickness_m: f32| thickness_m / math::max(sine, 0.01);
        self.thickness_m.map_or(chord_m, |thickness_m| math::min(slanted(thickness_m), chord_m))
    }

    /// How much of it is crossed in a triangle, which is at most `sheet_m` thick.
    #[inline]
    pub(crate) fn in_sheet_m(&self, sheet_m: f32, sine: f32) -> f32 {
        self.thickness_m.unwrap_or(sheet_m) / math::max(sine, 0.01)
    }

    /// Whether a piece of steel digs in: it does if the pressure of its impact is above the strength.
    #[inline]
    pub(crate) fn takes_in(&self, closing_mps: f32) -> bool {
        const STEEL: f32 = 7850.0;
        const ROCK_PA: f32 = 1.1e9;
        STEEL / 2.0 * closing_mps * closing_mps > self.strength_pa.unwrap_or(ROCK_PA)
    }

    /// The energy with which a missile of this mass and area comes out of so much of it.
    #[inline]
    pub(crate) fn energy_after(
        &self,
        [mass_kg, area_m2]: [f32; 2],
        joules: f32,
        length_m: f32,
    ) -> f32 {
        self.strength_pa.map_or(0.0, |strength_pa| {
            let resistance = Resistance::new(strength_pa, self.density, mass_kg, area_m2);
            // Most walls stop most bullets by their strength alone.
            if resistance.force * length_m >= joules {
                return 0.0;
            }
            math::min(resistance.energy_after(joules, length_m), joules)
        })
    }

    /// The mass in each square metre of so much of it.
    pub(crate) fn kg_per_m2(&self, length_m: f32) -> f32 {
        self.density * length_m
    }
}

/// The speeds away from a surface and along it after a ricochet.
pub(crate) fn ricochet(
    rules: &CoverSettings,
    closing: f32,
    sliding: f32,
    mut random: Random,
) -> (f32, f32) {
    (closing * random.between(REBOUND) * rules.ricochet_keeps, sliding * rules.ricochet_keeps)
}

/// The share of a blast that gets past cover that it breaks. Cover that holds lets none past.
pub(crate) fn blast_share(rules: &CoverSettings, kg_per_m2: f32) -> f32 {
    if rules.blast_halved_by == 0.0 {
        return 1.0;
    }
    math::snap(rules.blast_halved_by / (rules.blast_halved_by + kg_per_m2))
}

/// A shape never breaks, and so holds back all of a blast that a tile of its material could bear.
pub(crate) fn share_past_shape(health: Option<u16>, damage: u32) -> f32 {
    health.map_or(0.0, |health| damage.saturating_sub(health.into()) as f32 / damage.max(1) as f32)
}
