//! A blow, and where it is aimed.

use woundline_core::{
    Name, Result,
    armour::Side,
    check, math,
    penetration::{JOULES_PER_POINT, PLAIN_BULLET_G, PLAIN_BULLET_MM},
    source::{Source, SourceKind},
    through::Through,
};

use super::keywords::keywords;

const MAX_POINTS: f32 = 1e6;
const MAX_MPS: f32 = 2e5;

keywords! {
    /// What makes a blow.
    BlowKind, "kind of blow" {
        /// It pierces, and lodges or comes out.
        Bullet = "bullet",
        /// A shard, which pierces as a bullet does.
        Fragment = "fragment",
        /// It cuts, and is the best at cutting through bone.
        Blade = "blade",
        /// It crushes and breaks bones, and leaves the skin whole.
        Club = "club",
        /// It half pierces and half crushes.
        Bite = "bite",
        /// The ground, which crushes as a club does.
        Fall = "fall",
        /// Pressure on the whole of one part. It leaves no track.
        Blast = "blast",
        /// Something sharp underfoot. It leaves no track, and any armour stops it.
        Debris = "debris",
    }
}

impl BlowKind {
    pub(crate) fn is_missile(self) -> bool {
        matches!(self, Self::Bullet | Self::Fragment)
    }

    pub(crate) fn is_blunt(self) -> bool {
        matches!(self, Self::Club | Self::Fall)
    }

    pub(crate) fn leaves_track(self) -> bool {
        !matches!(self, Self::Blast | Self::Debris)
    }
}

/// One blow, for [`Bodies::strike`](crate::Bodies::strike), which checks its figures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    pub(crate) kind: BlowKind,
    pub(crate) strength: Strength,
    pub(crate) width_m: f32,
    pub(crate) heat: f32,
    pub(crate) distance_m: Option<f32>,
    pub(crate) embeds: bool,
    pub(crate) breaks_bone: bool,
    pub(crate) source: Source,
    pub(crate) through: Through,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Strength {
    Physical { mass_kg: f32, speed_mps: f32 },
    Points { points: f32, depth_m: f32 },
    Tumbling { mass_kg: f32, speed_mps: f32, after_m: f32 },
}

impl Blow {
    /// A blow of so many points of damage, which it spends evenly over `depth_m` of flesh. A point
    /// stands for 50 J. A knife has about 6 points and 0.11 m.
    pub fn new(kind: BlowKind, points: f32, depth_m: f32) -> Self {
        Self {
            kind,
            strength: Strength::Points { points, depth_m },
            width_m: 0.0,
            heat: 0.0,
            distance_m: None,
            embeds: false,
            breaks_bone: false,
            source: Source::default(),
            through: Through::default(),
        }
    }

    /// A bullet, at the speed at which it arrives.
    pub fn bullet(mass_g: f32, calibre_mm: f32, speed_mps: f32) -> Self {
        Self { kind: BlowKind::Bullet, ..Self::fragment(mass_g, calibre_mm, speed_mps) }
    }

    /// A fragment, at the speed at which it arrives.
    pub fn fragment(mass_g: f32, width_mm: f32, speed_mps: f32) -> Self {
        let strength = Strength::Physical { mass_kg: mass_g / 1000.0, speed_mps };
        Self { strength, ..Self::new(BlowKind::Fragment, 0.0, 0.0).width_mm(width_mm) }
    }

    /// The ground, to a body of this mass. Strike the part that lands first; a person who lands on
    /// both feet takes half on each, from [`Side::Below`].
    pub fn fall(mass_kg: f32, speed_mps: f32) -> Self {
        /// A body's legs and arms absorb a landing at up to this speed: a drop of about 1.8 m.
        const HARMLESS_MPS: f32 = 6.0;
        if !(mass_kg > 0.0 && speed_mps >= 0.0) {
            // It keeps the bad figure, for `strike` to name.
            return Self::fragment(mass_kg * 1000.0, 100.0, speed_mps);
        }
        let excess = math::max(speed_mps * speed_mps - HARMLESS_MPS * HARMLESS_MPS, 0.0);
        let points = mass_kg * excess / 2.0 / JOULES_PER_POINT;
        Self::new(BlowKind::Fall, points, 0.2 + 0.005 * points).width_mm(100.0)
    }

    /// The bullet of a weapon that has only a size in points.
    #[doc(hidden)]
    pub fn plain_bullet(points: f32) -> Self {
        Self::bullet_of(points, PLAIN_BULLET_G, PLAIN_BULLET_MM)
    }

    /// A bullet at the speed that gives it this size in points.
    #[doc(hidden)]
    pub fn bullet_of(points: f32, mass_g: f32, calibre_mm: f32) -> Self {
        let joules = math::min(points, MAX_POINTS) * JOULES_PER_POINT;
        let speed_mps = math::min((2.0 * joules / (mass_g / 1000.0)).sqrt(), MAX_MPS);
        Self::bullet(mass_g, calibre_mm, speed_mps)
    }

    /// Makes a [bullet](Self::bullet) turn sideways after this much flesh, and so lose its energy
    /// four times as fast. It does nothing to a blow that is given in points.
    #[must_use]
    pub fn tumbles_after_m(mut self, after_m: f32) -> Self {
        if let Strength::Physical { mass_kg, speed_mps }
        | Strength::Tumbling { mass_kg, speed_mps, .. } = self.strength
        {
            self.strength = Strength::Tumbling { mass_kg, speed_mps, after_m };
        }
        self
    }

    /// How wide it is. A wider blow meets more organs, bones and arteries.
    #[must_use]
    pub fn width_mm(self, width_mm: f32) -> Self {
        Self { width_m: width_mm / 1000.0, ..self }
    }

    /// How hot it is, from 0 to 1. A hot blow also burns.
    #[must_use]
    pub fn heat(self, heat: f32) -> Self {
        Self { heat, ..self }
    }

    /// For a [blast](BlowKind::Blast), how far the part is from the charge. One that almost touches
    /// the part does far more.
    #[must_use]
    pub fn distance_m(self, distance_m: f32) -> Self {
        Self { distance_m: Some(distance_m), ..self }
    }

    /// Says who struck it. If the source names no weapon, the blow keeps the name that it has.
    #[must_use]
    pub fn source(self, mut source: Source) -> Self {
        if source.weapon.is_empty() {
            source.weapon = self.source.weapon;
        }
        Self { source, ..self }
    }

    /// Names the weapon, for events and the autopsy.
    #[must_use]
    pub fn weapon(mut self, weapon: Name) -> Self {
        self.source.weapon = weapon;
        self
    }

    /// What the class of a shard has already decided.
    #[doc(hidden)]
    #[must_use]
    pub fn of_shard(self, embeds: bool, breaks_bone: bool) -> Self {
        Self { embeds, breaks_bone, ..self }
    }

    /// What a bullet came through, for the autopsy.
    #[doc(hidden)]
    #[must_use]
    pub fn through(self, through: Through) -> Self {
        Self { through, ..self }
    }

    /// Its kind.
    pub fn kind(&self) -> BlowKind {
        self.kind
    }

    /// Its size in points of damage.
    pub fn points(&self) -> f32 {
        match self.strength {
            Strength::Physical { mass_kg, speed_mps }
            | Strength::Tumbling { mass_kg, speed_mps, .. } => {
                mass_kg * speed_mps * speed_mps / 2.0 / JOULES_PER_POINT
            }
            Strength::Points { points, .. } => points,
        }
    }

    #[doc(hidden)]
    pub fn checked(mut self) -> Result<Self> {
        match self.strength {
            Strength::Physical { mass_kg, speed_mps }
            | Strength::Tumbling { mass_kg, speed_mps, .. } => {
                check::within("the blow's mass in g", mass_kg * 1000.0, 0.0001..=1e7)?;
                check::within("the blow's speed", speed_mps, 0.0..=MAX_MPS)?;
                check::within("the blow's width in mm", self.width_m * 1000.0, 0.01..=1e4)?;
            }
            Strength::Points { depth_m, .. } => {
                check::within("the blow's size in points", self.points(), 0.0..=MAX_POINTS)?;
                check::within("the blow's depth", depth_m, 0.0..=1e5)?;
                check::within("the blow's width in mm", self.width_m * 1000.0, 0.0..=1e4)?;
            }
        }
        check::within("the blow's size in points", self.points(), 0.0..=2.0 * MAX_POINTS)?;
        if let Strength::Tumbling { after_m, .. } = self.strength {
            check::within("the depth at which the blow tumbles", after_m, 0.0..=1e5)?;
        }
        check::within("the blow's heat", self.heat, 0.0..=1.0)?;
        check::within("the blast's distance", self.distance_m.unwrap_or(0.0), 0.0..=1e12)?;
        if self.source.kind == SourceKind::Direct && self.kind == BlowKind::Bullet {
            self.source.kind = SourceKind::Bullet;
        }
        Ok(self)
    }
}

/// Where a blow meets a part. The default is from the front.
///
/// Points and directions are in the part's frame, which is that of its creature standing at rest:
/// metres from the point between the feet, with x to its right, y up and z behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub(crate) approach: Approach,
    pub(crate) structure: Name,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Approach {
    Side(Side),
    Line { point: [f32; 3], direction: [f32; 3] },
}

impl Default for Aim {
    fn default() -> Self {
        Self::side(Side::Front)
    }
}

impl Aim {
    /// From one side, at a point that is drawn by seed from the middle half of the target's outline.
    pub fn side(side: Side) -> Self {
        Self { approach: Approach::Side(side), structure: Name::default() }
    }

    /// Along the line through a point. `direction` may have any length but 0. If the line misses the
    /// target, the blow takes the nearest parallel line that runs just under its surface.
    pub fn line(point: [f32; 3], direction: [f32; 3]) -> Self {
        Self { approach: Approach::Line { point, direction }, structure: Name::default() }
    }

    /// Makes a structure, such as `spine`, the target. It may be in any part of the same body.
    #[must_use]
    pub fn at_structure(self, structure: &str) -> Self {
        Self { structure: Name::lookup(structure), ..self }
    }
}
